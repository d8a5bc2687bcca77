//! The clauses that go between rows and JSON: Snowflake's FLATTEN, and T-SQL's OPENJSON and
//! FOR JSON.

use sqlparser::ast::{
    self, ForClause, ForJson, FunctionArg, OpenJsonTableColumn, SelectItem, SetExpr,
};

use super::apply;
use super::calls::{label_of, value_of};
use crate::msg;
use crate::sql::bind::{Binder, OutputColumn, Rows, TypePosition};
use crate::sql::dialect::features;
use crate::sql::error::{Result, invalid, unsupported};
use crate::sql::library::cast::Purpose;
use crate::sql::library::{Function, Param, arrays, json};
use crate::sql::on_demand::OnDemand;
use crate::sql::plan::{Expr, Op, Plan};
use crate::sql::types::{Json, Type};

const VARIANT: Type = Type::Json(Json::Variant);

/// The heading that SQL Server gives the one column of FOR JSON.
const DOCUMENT_COLUMN: &str = "JSON_F52E2B61-18A1-11d1-B105-00805F49916B";

impl Binder<'_> {
    /// `FLATTEN(INPUT => x, PATH => 'a.b', OUTER => TRUE, RECURSIVE => TRUE, MODE => 'ARRAY')`
    pub(super) fn flatten(&mut self, args: &[FunctionArg]) -> Result<Rows> {
        OnDemand::Nested.require()?;
        let [input, path, outer, recursive, mode] = self.flatten_arguments(args)?;

        // What is flattened is computed once, and all its rows share it.
        let whole_id = self.fresh_id();
        let whole = Expr::column(whole_id, VARIANT);
        let at_path = self.named_call("GET_PATH", vec![input, path.clone()])?;
        let input = Plan::unit().extend(vec![(whole_id, at_path)]);

        let fields = [
            ("KEY", Type::TEXT),
            ("PATH", Type::TEXT),
            ("INDEX", Type::WIDE),
            ("VALUE", VARIANT),
            ("THIS", VARIANT),
        ];
        let ty = arrays::rows_of(&fields)?;
        let is_recursive = recursive.as_constant().is_none_or(|flag| flag.is_true());
        let rows = apply(
            &json::FLATTEN,
            vec![whole.clone(), path, outer, recursive, mode],
            ty,
        );

        let id = self.fresh_id();
        let expanded = self.expand(input, vec![(id, rows)]);
        let mut columns = vec![("SEQ".to_owned(), expanded.source)];
        columns.extend(self.all_fields(&Expr::column(id, ty.element()))?);
        if let Some((_, this)) = columns.last_mut() {
            *this = if is_recursive {
                Expr::new(Op::Coalesce, vec![this.clone(), whole], VARIANT)
            } else {
                whole
            };
        }
        Ok(Rows::read_only(expanded.plan, columns))
    }

    fn flatten_arguments(&mut self, args: &[FunctionArg]) -> Result<[Expr; 5]> {
        const NAMES: [&str; 5] = ["INPUT", "PATH", "OUTER", "RECURSIVE", "MODE"];
        const PARAMS: [Param; 5] = [
            Param::Json(Json::Variant),
            Param::Text,
            Param::Flag,
            Param::Flag,
            Param::Text,
        ];

        let text = |text: &str| Expr::constant(text, Type::TEXT);
        let mut bound = [
            Expr::null(VARIANT),
            text(""),
            Expr::flag(false),
            Expr::flag(false),
            text("BOTH"),
        ];
        for (position, arg) in args.iter().enumerate() {
            let index = match label_of(arg) {
                Some(label) => NAMES
                    .iter()
                    .position(|name| name.eq_ignore_ascii_case(&label)),
                None => Some(position).filter(|position| *position < NAMES.len()),
            };
            let (Some(index), Some(value)) = (index, value_of(arg)) else {
                return Err(unsupported(format!("FLATTEN({arg})")));
            };

            let value = self.value(value)?;
            let converted = self.argument(value.clone(), PARAMS[index])?;
            bound[index] = converted.ok_or_else(|| self.wrong_arguments("FLATTEN", &[value]))?;
        }
        Ok(bound)
    }

    /// `OPENJSON(text, path)`, and with `columns`, `… WITH (id INT '$.id')`.
    pub(super) fn open_json(
        &mut self,
        text: &ast::Expr,
        path: Option<&ast::ValueWithSpan>,
        columns: &[OpenJsonTableColumn],
    ) -> Result<Rows> {
        OnDemand::Nested.require()?;
        if !self.gives_rows("OPENJSON") {
            return Err(self.rules.lacks("OPENJSON", &[]));
        }
        let mut args = vec![self.value(text)?];
        if let Some(path) = path {
            args.push(match &path.value {
                ast::Value::Placeholder(name) => {
                    self.reference(&[ast::Ident::with_span(path.span, name)])?
                }
                _ => self.value(&ast::Expr::Value(path.clone()))?,
            });
        }

        let mut array = self.rows_as_array("OPENJSON", &args)?;
        if !columns.is_empty() {
            array = apply(&json::OPEN_ITEMS, array.args, Type::array(Type::NATIONAL)?);
        }
        let id = self.fresh_id();
        let item = Expr::column(id, array.ty.element());
        let plan = self.expand(Plan::unit(), vec![(id, array)]).plan;
        if columns.is_empty() {
            return Ok(Rows::read_only(plan, self.all_fields(&item)?));
        }

        let mut outputs = Vec::new();
        for column in columns {
            outputs.push((
                self.rules.name(&column.name),
                self.opened_column(&item, column)?,
            ));
        }
        Ok(Rows::read_only(plan, outputs))
    }

    fn opened_column(&self, item: &Expr, column: &OpenJsonTableColumn) -> Result<Expr> {
        let OpenJsonTableColumn {
            name,
            r#type,
            path,
            as_json,
        } = column;
        let ty = self.data_type(r#type, TypePosition::Declaration)?;
        if *as_json && ty != Type::NATIONAL {
            let types = self.rules.type_name(ty);
            let help = msg!("write-instead", sql = "NVARCHAR(MAX) AS JSON");
            return Err(invalid!(ArgumentTypes, name = "AS JSON", types = types)
                .help(help)
                .at(name.span));
        }
        if ty.is_bytes() {
            return Err(unsupported("OPENJSON … WITH (name VARBINARY)").at(name.span));
        }

        let path = path
            .clone()
            .unwrap_or_else(|| format!("$.\"{}\"", name.value));
        let function = if *as_json {
            &json::OPENED_QUERY
        } else {
            &json::OPENED_VALUE
        };
        let text = apply(
            function,
            vec![item.clone(), Expr::constant(path, Type::TEXT)],
            Type::NATIONAL,
        );
        self.convert(text.at(name.span), ty, Purpose::Cast)
    }

    /// The rows of a query as its FOR clause asks for them, which without one is as they are.
    pub fn for_clause(&mut self, query: &ast::Query, rows: Rows) -> Result<Rows> {
        let Some(clause) = &query.for_clause else {
            return Ok(rows);
        };
        if let ForClause::Xml { .. } = clause {
            return self.for_xml(clause, rows);
        }
        let ForClause::Json {
            for_json,
            root,
            include_null_values,
            without_array_wrapper,
        } = clause
        else {
            return Err(unsupported(clause));
        };
        OnDemand::Nested.require()?;
        self.rules.require(features::FOR_JSON)?;
        if root.is_some() && *without_array_wrapper {
            return Err(self.rules.lacks("ROOT with WITHOUT_ARRAY_WRAPPER", &[]));
        }

        let source = self.source(rows, None)?;
        let mut columns = source.columns();
        if *for_json == ForJson::Auto && !is_same_as_path(query, &columns) {
            return Err(unsupported("FOR JSON AUTO of other than one table"));
        }
        let embedded = embedded_documents(&query.body);
        for (position, (name, value)) in columns.iter_mut().enumerate() {
            if name.is_empty() {
                return Err(invalid!(ColumnNeedsName, position = position + 1));
            }
            if embedded.contains(&name.as_str()) {
                value.ty = Type::Json(Json::Plain);
            }
        }

        let options = [
            Expr::flag(*include_null_values),
            Expr::flag(!without_array_wrapper),
            Expr::constant(root.clone(), Type::TEXT),
        ];
        self.as_document(
            source.plan,
            columns,
            &json::FOR_JSON,
            options,
            DOCUMENT_COLUMN,
        )
    }

    /// One row with the text that `write` makes of all the rows and the options, or none of none.
    pub(super) fn as_document(
        &mut self,
        input: Plan,
        columns: Vec<OutputColumn>,
        write: &'static Function,
        options: [Expr; 3],
        heading: &str,
    ) -> Result<Rows> {
        let row = self.record(columns)?;
        let ty = Type::array(row.ty)?;
        let (plan, array) = self.gather_rows(input, row, ty);
        let mut args = vec![array.clone()];
        args.extend(options);

        let id = self.fresh_id();
        let plan = plan.filter(array.null_test().negate());
        let plan = plan.extend(vec![(id, apply(write, args, Type::NATIONAL))]);
        let column = (heading.to_owned(), Expr::column(id, Type::NATIONAL));
        Ok(Rows::read_only(plan, vec![column]))
    }

    /// JSON_MODIFY with a new value that goes in as JSON, and not as a string. It gives `None` for
    /// any other value.
    pub(super) fn modify_with_document(&mut self, args: &[FunctionArg]) -> Result<Option<Expr>> {
        OnDemand::Nested.require()?;
        if !args.get(2).and_then(value_of).is_some_and(is_document) {
            return Ok(None);
        }
        let mut bound = Vec::new();
        for arg in args {
            bound.push(self.unnamed_argument(arg)?);
        }
        bound[2].ty = Type::Json(Json::Plain);
        self.named_call("JSON_MODIFY", bound).map(Some)
    }
}

/// AUTO nests by tables, and does not nest by dots.
fn is_same_as_path(query: &ast::Query, columns: &[(String, Expr)]) -> bool {
    let from = query
        .body
        .as_select()
        .map_or(&[][..], |select| &select.from);
    let has_one_table = matches!(from, [only] if only.joins.is_empty());
    has_one_table && !columns.iter().any(|(name, _)| name.contains('.'))
}

/// The aliases of the columns that go into the document as JSON, and not as strings.
fn embedded_documents(body: &SetExpr) -> Vec<&str> {
    let mut aliases = Vec::new();
    for item in body
        .as_select()
        .map_or(&[][..], |select| &select.projection)
    {
        if let SelectItem::ExprWithAlias { expr, alias } = item
            && is_document(expr)
        {
            aliases.push(alias.value.as_str());
        }
    }
    aliases
}

fn is_document(expr: &ast::Expr) -> bool {
    match expr {
        ast::Expr::Nested(inner) => is_document(inner),
        ast::Expr::Function(call) => {
            let name = call.name.to_string().to_uppercase();
            name == "JSON_QUERY" || name == "JSON_MODIFY"
        }
        ast::Expr::Subquery(query) => {
            matches!(
                query.for_clause,
                Some(ForClause::Json {
                    without_array_wrapper: false,
                    ..
                })
            )
        }
        _ => false,
    }
}
