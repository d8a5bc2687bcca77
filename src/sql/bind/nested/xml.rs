//! T-SQL's FOR XML, which here gives text. We have no XML type, so a query that says TYPE must be
//! followed at once by `.value('.', …)`.

use sqlparser::ast::{self, AccessExpr, ForClause, ForXml};

use super::apply;
use super::calls::plain_arguments;
use crate::msg;
use crate::sql::bind::{Binder, OutputColumn, Rows, TypePosition};
use crate::sql::dialect::features;
use crate::sql::error::{Error, Result, invalid, unsupported};
use crate::sql::library::cast::Purpose;
use crate::sql::library::for_xml::{FOR_XML, SPACED_TEXT, XML_TEXT};
use crate::sql::on_demand::OnDemand;
use crate::sql::parse;
use crate::sql::plan::Expr;
use crate::sql::types::Type;

/// The heading that SQL Server gives the one column of FOR XML.
const DOCUMENT_COLUMN: &str = "XML_F52E2B61-18A1-11d1-B105-00805F49916B";

impl Binder<'_> {
    pub(super) fn for_xml(&mut self, clause: &ForClause, rows: Rows) -> Result<Rows> {
        OnDemand::Nested.require()?;
        self.rules.require(features::FOR_XML)?;
        let ForClause::Xml {
            for_xml: mode @ (ForXml::Path(row_name) | ForXml::Raw(row_name)),
            elements,
            binary_base64,
            root,
            r#type: false,
        } = clause
        else {
            return Err(unsupported(clause));
        };
        let is_raw = matches!(mode, ForXml::Raw(_));
        let has_attributes = is_raw && !elements;
        let row_name = row_name.as_deref().unwrap_or("row");
        if has_attributes && row_name.is_empty() {
            return Err(self.rules.lacks("FOR XML RAW('')", &[]));
        }

        let source = self.source(rows, None)?;
        let mut columns = source.columns();
        name_nodes(&mut columns, is_raw)?;
        if is_raw && !binary_base64 && columns.iter().any(|(_, value)| value.ty.is_bytes()) {
            return Err(unsupported("FOR XML RAW of bytes, without BINARY BASE64"));
        }

        let options = [
            Expr::constant(row_name, Type::TEXT),
            Expr::flag(has_attributes),
            Expr::constant(root.clone().unwrap_or_default(), Type::TEXT),
        ];
        self.as_document(source.plan, columns, &FOR_XML, options, DOCUMENT_COLUMN)
    }

    /// `(SELECT … FOR XML PATH(''), TYPE).value('.', 'NVARCHAR(MAX)')`. It gives `None` for any
    /// other access.
    pub(super) fn xml_value(
        &mut self,
        root: &ast::Expr,
        steps: &[AccessExpr],
    ) -> Result<Option<Expr>> {
        let (ast::Expr::Subquery(query), [AccessExpr::Dot(ast::Expr::Function(method))]) =
            (root, steps)
        else {
            return Ok(None);
        };
        let mut query = query.clone();
        let Some(ForClause::Xml { r#type, .. }) = &mut query.for_clause else {
            return Ok(None);
        };
        if !std::mem::take(r#type) {
            let error = invalid!(ArgumentTypes, name = ".value()", types = "NVARCHAR(MAX)");
            return Err(error.help(msg!("write-instead", sql = "FOR XML PATH(''), TYPE")));
        }

        let refusal = || -> Error { unsupported(format!(".{method}")) };
        let Some([path, ty]) = plain_arguments(method) else {
            return Err(refusal());
        };
        let (path, ty) = (self.unnamed_argument(path)?, self.unnamed_argument(ty)?);
        let text_of = |arg: &Expr| arg.as_constant().map(ToString::to_string);
        let (Some(path), Some(ty), "value") =
            (text_of(&path), text_of(&ty), &*method.name.to_string())
        else {
            return Err(refusal());
        };
        let is_first_run = match path.replace(['(', ')', ' '], "").as_str() {
            "." | ".[1]" | "/" => false,
            "text[1]" | "./text[1]" | "/text[1]" => true,
            _ => return Err(refusal()),
        };
        let ty = parse::data_type(&ty, self.rules).map_err(Error::unplaced)?;
        let ty = self.data_type(&ty, TypePosition::Declaration)?;

        let document = self.value(&ast::Expr::Subquery(query))?;
        let args = vec![document, Expr::flag(is_first_run)];
        let text = apply(&XML_TEXT, args, Type::NATIONAL);
        self.convert(text, ty, Purpose::Cast).map(Some)
    }
}

/// Takes the names from the columns that are plain text, and refuses those that ask for attributes,
/// nesting or escapes.
fn name_nodes(columns: &mut [OutputColumn], is_raw: bool) -> Result<()> {
    let mut seen = Vec::new();
    for (position, (name, _)) in columns.iter_mut().enumerate() {
        let is_plain = name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.chars().all(|it| it.is_alphanumeric() || it == '_')
            && !name.contains("_x");
        match name.as_str() {
            "" if is_raw => return Err(invalid!(ColumnNeedsName, position = position + 1)),
            "" | "*" | "text()" | "node()" if !is_raw => name.clear(),
            SPACED_TEXT if !is_raw => {}
            _ if is_plain && !seen.contains(name) => seen.push(name.clone()),
            _ => return Err(unsupported(format!("[{name}] … FOR XML"))),
        }
    }
    Ok(())
}
