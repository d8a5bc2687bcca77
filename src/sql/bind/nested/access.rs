//! The syntax that takes a part out of a value: `(x).town`, `x[1]`, `x[2:3]` and `x:address.town`.

use sqlparser::ast::{self, AccessExpr, Ident, JsonPath, JsonPathElem, Subscript};

use super::apply;
use crate::msg;
use crate::sql::bind::names::{Field, span_of};
use crate::sql::bind::{Binder, OutputColumn};
use crate::sql::dialect::Collections;
use crate::sql::error::{At, Result, invalid, unsupported};
use crate::sql::library::cast::Purpose;
use crate::sql::library::{arrays, items};
use crate::sql::limits::{DEPTH, TYPE_DEPTH, exceeded};
use crate::sql::on_demand::OnDemand;
use crate::sql::parse::ALL_FIELDS;
use crate::sql::plan::{Expr, Op};
use crate::sql::types::{Json, Type};

impl Binder<'_> {
    pub fn access(&mut self, root: &ast::Expr, mut steps: &[AccessExpr]) -> Result<Expr> {
        if let Some(text) = self.xml_value(root, steps)? {
            return Ok(text);
        }

        // In `t.tags[1]`, the parser has `.tags` as a step too.
        let mut value = if let ast::Expr::Identifier(first) = root {
            let mut name = vec![first.clone()];
            while let [AccessExpr::Dot(ast::Expr::Identifier(part)), rest @ ..] = steps {
                name.push(part.clone());
                steps = rest;
            }
            let value = self.reference(&name)?;
            match steps {
                [AccessExpr::Subscript(Subscript::Index { index })]
                    if self.is_trigger_arguments(&name) =>
                {
                    let position = self.position_of_trigger_argument(index)?;
                    return self.item(value, position);
                }
                _ => value,
            }
        } else {
            self.value(root)?
        };

        for step in steps {
            let span = value.span;
            value = match step {
                AccessExpr::Dot(ast::Expr::Identifier(name)) => self.field(value, name)?,
                AccessExpr::Subscript(subscript) => self.subscript(value, subscript).at(span)?,
                AccessExpr::Dot(_) => return Err(unsupported(format!("x{step}")).at(span)),
            };
            self.check_chain(&value)?;
        }
        Ok(value)
    }

    /// `x:address.town` or `x[0]`, on a variant.
    pub fn variant_path(&mut self, root: &ast::Expr, path: &JsonPath) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let mut value = self.value(root)?;
        let span = value.span;
        if !self.rules.nesting.json.is_variant() {
            return Err(unsupported(format!("{root}{path}")).at(span));
        }

        for step in &path.path {
            let key = match step {
                JsonPathElem::Dot { key, quoted: _ } => Expr::constant(key.as_str(), Type::TEXT),
                JsonPathElem::Bracket { key } | JsonPathElem::ColonBracket { key } => {
                    self.value(key)?
                }
            };
            let help = value
                .ty
                .is_text()
                .then(|| msg!("write-instead", sql = "PARSE_JSON(x):key"));
            let found = self.named_call("GET", vec![value, key]);
            value = found.map_err(|error| error.help(help)).at(span)?;
            self.check_chain(&value)?;
        }
        Ok(value)
    }

    /// The parser gives a chain of steps as a list, and each makes the expression deeper.
    fn check_chain(&self, value: &Expr) -> Result<()> {
        let length = std::iter::successors(Some(value), |value| value.args.first()).count();
        if self.depth + length > DEPTH {
            return Err(exceeded(msg!("limit-depth", most = DEPTH)));
        }
        Ok(())
    }

    /// `place.town`, where `place` is no table. It gives `None` unless that is a value with fields.
    pub fn field_of_name(&mut self, owner: &[Ident], name: &Ident) -> Result<Option<Expr>> {
        let Some(value) = self.value_with_fields(owner)? else {
            return Ok(None);
        };
        self.field(value, name).map(Some)
    }

    fn value_with_fields(&mut self, name: &[Ident]) -> Result<Option<Expr>> {
        let is_plausible = (1..=TYPE_DEPTH).contains(&name.len());
        // The one column of `unnest(l) AS u` has its table's name.
        let is_only_table = self.star_fields(name).is_some_and(|fields| {
            let is_namesake = |field: &Field| {
                name.last()
                    .is_some_and(|last| self.rules.same_name(&field.name, &last.value))
            };
            self.collections() != Collections::Named
                || !matches!(&fields[..], [only] if is_namesake(only))
        });
        if !is_plausible || is_only_table {
            return Ok(None);
        }
        let has_fields =
            |value: &Expr| value.ty.is_record() || value.ty.json() == Some(Json::Compact);
        let Some(value) = self.reference(name).ok().filter(has_fields) else {
            return Ok(None);
        };

        // A variable's fields need no brackets, and a column's do.
        if self.collections() != Collections::Named && value.as_column().is_some() {
            let last = name.last().map(ToString::to_string).unwrap_or_default();
            let help = msg!("write-instead", sql = format!("({last}).field"));
            return Err(invalid!(UnknownQualifier, name = last)
                .help(help)
                .at(span_of(name)));
        }
        Ok(Some(value))
    }

    pub(super) fn field(&mut self, value: Expr, written: &Ident) -> Result<Expr> {
        OnDemand::Nested.require()?;
        if written.value == ALL_FIELDS {
            return Err(unsupported("(x).* outside a select list").at(value.span));
        }
        let name = self.rules.name(written);
        if value.ty == Type::Json(Json::Compact) {
            return self.named_call(
                "JSON_EXTRACT",
                vec![value, Expr::constant(name, Type::TEXT)],
            );
        }

        let names = field_names(value.ty);
        let Some(index) = names
            .iter()
            .position(|own| self.rules.same_name(own, &name))
        else {
            let error = invalid!(
                NoSuchField,
                name = &name,
                ty = self.rules.type_name(value.ty)
            );
            return Err(error
                .suggest(&name, names.iter().map(String::as_str))
                .at(written.span));
        };
        Ok(self.field_at(value, index)?.at(written.span))
    }

    pub(super) fn field_at(&self, record: Expr, index: usize) -> Result<Expr> {
        let mut record = self.settle_literals(record)?;
        if record.op == Op::Call(&items::PACK) {
            return Ok(record.args.swap_remove(index));
        }
        let ty = record.ty.item(index);
        Ok(apply(
            &items::FIELD,
            vec![record, Expr::constant(index, Type::BIGINT)],
            ty,
        ))
    }

    /// Each field of a record as a column.
    pub(super) fn all_fields(&self, record: &Expr) -> Result<Vec<OutputColumn>> {
        OnDemand::Nested.require()?;
        if !record.ty.is_record() {
            let ty = self.rules.type_name(record.ty);
            return Err(invalid!(NoSuchField, name = "*", ty = ty).at(record.span));
        }

        let mut columns = Vec::new();
        for (index, name) in field_names(record.ty).into_iter().enumerate() {
            self.budget.spend(record.args.len())?;
            columns.push((name, self.field_at(record.clone(), index)?));
        }
        Ok(columns)
    }

    /// The columns of `(x).*`. It gives `None` for any other expression.
    pub(super) fn starred_fields(&mut self, expr: &ast::Expr) -> Result<Option<Vec<OutputColumn>>> {
        if let ast::Expr::CompoundFieldAccess { root, access_chain } = expr
            && let [steps @ .., AccessExpr::Dot(ast::Expr::Identifier(last))] = &access_chain[..]
            && last.value == ALL_FIELDS
        {
            let record = self.access(root, steps)?;
            return self.all_fields(&record).map(Some);
        }
        Ok(None)
    }

    /// `(x).id, (x).city` for `(x).*`. It gives `None` for any other expression.
    pub fn written_fields(&mut self, expr: &ast::Expr) -> Result<Option<Vec<ast::Expr>>> {
        let ast::Expr::CompoundFieldAccess { root, access_chain } = expr else {
            return Ok(None);
        };
        let Some(columns) = self.starred_fields(expr)? else {
            return Ok(None);
        };

        let mut fields = Vec::new();
        for (name, value) in columns {
            self.budget.spend(value.args.len())?;
            let field = ast::Expr::Identifier(Ident::with_quote('"', name));
            let mut access_chain = access_chain.clone();
            access_chain.pop();
            access_chain.push(AccessExpr::Dot(field));
            let root = root.clone();
            fields.push(ast::Expr::CompoundFieldAccess { root, access_chain });
        }
        Ok(Some(fields))
    }

    /// The columns of `place.*`, if `place` is no table but a value with fields.
    pub fn fields_of_name(&mut self, name: &[Ident]) -> Result<Option<Vec<OutputColumn>>> {
        if self.star_fields(name).is_some() {
            return Ok(None);
        }
        let value = self.value_with_fields(name)?;
        value.map(|record| self.all_fields(&record)).transpose()
    }

    fn subscript(&mut self, value: Expr, subscript: &Subscript) -> Result<Expr> {
        OnDemand::Nested.require()?;
        match (subscript, value.ty) {
            (Subscript::Index { index }, _) => {
                let index = self.value(index)?;
                self.item(value, index)
            }
            (
                Subscript::Slice {
                    lower_bound,
                    upper_bound,
                    stride: None,
                },
                Type::Array(_),
            ) => {
                let start = self.slice_bound(lower_bound.as_ref(), 1)?;
                let end = self.slice_bound(upper_bound.as_ref(), i32::MAX)?;
                let ty = value.ty;
                Ok(apply(&arrays::SLICE, vec![value, start, end], ty))
            }
            _ => Err(unsupported(format!(
                "{}[{subscript}]",
                self.rules.type_name(value.ty)
            ))),
        }
    }

    fn slice_bound(&mut self, bound: Option<&ast::Expr>, otherwise: i32) -> Result<Expr> {
        let bound = match bound {
            Some(bound) => self.value(bound)?,
            None => Expr::constant(otherwise, Type::BIGINT),
        };
        self.for_column(bound, Type::BIGINT)
    }

    pub(super) fn item(&mut self, value: Expr, index: Expr) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let is_named = self.collections() == Collections::Named;
        let constant = index.as_constant().cloned().unwrap_or_default();
        let position = constant
            .as_int()
            .and_then(|position| usize::try_from(position).ok());

        match (value.ty, constant.as_text(), position) {
            (Type::Array(_), ..) => {
                let ty = value.ty.element();
                Ok(apply(
                    &arrays::ITEM,
                    vec![value, self.for_column(index, Type::BIGINT)?],
                    ty,
                ))
            }
            (Type::Record(_), Some(name), _) if is_named => self.field(value, &Ident::new(name)),
            (Type::Record(_), _, Some(position @ 1..))
                if is_named
                    && !value.ty.names_its_fields()
                    && position <= value.ty.fields().len() =>
            {
                self.field_at(value, position - 1)
            }
            (Type::Json(Json::Compact), ..) => self.named_call("JSON_EXTRACT", vec![value, index]),
            (Type::Json(Json::Binary), ..) => {
                let key = self.convert(index, Type::TEXT, Purpose::Cast)?;
                self.named_call("JSONB_EXTRACT_PATH", vec![value, key])
            }
            _ => Err(unsupported(format!(
                "{}[…]",
                self.rules.type_name(value.ty)
            ))),
        }
    }
}

fn field_names(record: Type) -> Vec<String> {
    (0..record.fields().len())
        .map(|index| record.field_name(index))
        .collect()
}
