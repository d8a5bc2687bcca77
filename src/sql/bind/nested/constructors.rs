//! The syntax that puts values together: rows, structs, arrays and objects.

use sqlparser::ast::{self, DataType, DictionaryField, Ident};

use super::apply;
use crate::msg;
use crate::sql::bind::{Binder, OutputColumn, TypePosition};
use crate::sql::dialect::{Collections, TableAsValue, features};
use crate::sql::error::{At, Result, invalid, unsupported};
use crate::sql::library::cast::Purpose;
use crate::sql::library::items;
use crate::sql::on_demand::OnDemand;
use crate::sql::plan::{ColumnId, Expr, Op, Plan};
use crate::sql::types::Type;
use crate::value::Value;

impl Binder<'_> {
    /// `(a, b)` or `ROW(a, b)`. Its quoted literals have no type yet, since a cast may give them one.
    pub fn written_row(&self, items: Vec<Expr>) -> Result<Expr> {
        let fields = items.iter().map(|item| (String::new(), item.ty)).collect();
        Ok(apply(&items::GATHER, items, Type::record(None, fields)?))
    }

    /// Named values as one.
    pub fn record(&self, columns: Vec<OutputColumn>) -> Result<Expr> {
        let mut fields = Vec::new();
        let mut values = Vec::new();
        for (name, value) in columns {
            let value = self.settle_literals(value)?;
            fields.push((name, value.ty));
            values.push(value);
        }
        Ok(apply(&items::PACK, values, Type::record(None, fields)?))
    }

    /// Makes text of a quoted literal, and of those that a written row holds. A NULL stays untyped.
    pub fn settle_literals(&self, value: Expr) -> Result<Expr> {
        let to = value.ty.with_literals_as_text()?;
        self.convert(value, to, Purpose::Cast)
    }

    /// All of a table's columns as one value, in a dialect that has such values.
    pub fn whole_row(&self, table: &[Ident]) -> Result<Option<Expr>> {
        let as_value = self.rules.naming.table_as_value;
        let Some(fields) = self
            .star_fields(table)
            .filter(|_| as_value != TableAsValue::Refused)
        else {
            return Ok(None);
        };
        if let [only] = &fields[..]
            && only.is_whole_row
        {
            return Ok(Some(only.expr()));
        }

        let columns = fields
            .iter()
            .map(|field| (field.name.clone(), field.expr()));
        let row = self.record(columns.collect())?;
        let presence = fields.first().and_then(|field| field.presence);
        let is_of_all = |id: &ColumnId| fields.iter().all(|field| field.presence == Some(*id));
        let Some(marker) = presence.filter(is_of_all) else {
            return Ok(Some(row));
        };

        // Where an outer join has found no row, the whole value is NULL.
        let is_absent = Expr::column(marker, Type::WIDE).null_test();
        let ty = row.ty;
        Ok(Some(Expr::new(
            Op::Case,
            vec![is_absent, Expr::null(ty), row],
            ty,
        )))
    }

    /// `{'a': 1}`
    pub fn dictionary(&mut self, entries: &[DictionaryField]) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let mut columns = Vec::new();
        for DictionaryField { key, value } in entries {
            columns.push((key.value.clone(), self.value(value)?));
        }

        if self.collections() == Collections::Documents {
            return self.object_of_columns("OBJECT_CONSTRUCT", columns);
        }
        self.structure(columns)
    }

    pub(super) fn structure(&self, columns: Vec<OutputColumn>) -> Result<Expr> {
        OnDemand::Nested.require()?;
        if columns.is_empty() {
            return Err(unsupported("an empty STRUCT"));
        }
        self.refuse_repeated_names(columns.iter().map(|(name, _)| name))?;
        self.record(columns)
    }

    /// Calls a function that takes a key and a value in turn.
    pub(super) fn object_of_columns(
        &mut self,
        name: &str,
        columns: Vec<OutputColumn>,
    ) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let pair = |(name, value): OutputColumn| [Expr::constant(name, Type::TEXT), value];
        self.named_call(name, columns.into_iter().flat_map(pair).collect())
    }

    /// `[a, b]` or `ARRAY[a, b]`.
    pub fn array(&mut self, items: Vec<Expr>) -> Result<Expr> {
        self.rules.require(features::LISTS)?;
        if self.rules.conversions.lists_mix_types {
            return self.named_call("ARRAY_CONSTRUCT", items);
        }

        let mut element = self.common_type(items.iter(), "ARRAY")?;
        if element == Type::Null && self.collections() == Collections::Positional {
            if items.is_empty() {
                return Err(
                    invalid!(ArrayNeedsType).help(msg!("write-instead", sql = "ARRAY[]::text[]"))
                );
            }
            element = Type::TEXT;
        }
        let items = self.convert_all(items, element)?;
        self.settle_literals(apply(&items::GATHER, items, self.array_of(element)?))
    }

    pub fn array_of(&self, element: Type) -> Result<Type> {
        if element.is_array() && self.collections() == Collections::Positional {
            return Err(unsupported("an array of several dimensions"));
        }
        Type::array(element)
    }

    /// `ARRAY(SELECT …)`
    pub(super) fn array_of_query(&mut self, query: &ast::Query) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let rows = self.subquery(query)?;
        let span = rows.span();
        let source = self.source(rows, None)?;
        let [field] = &source.fields[..] else {
            let found = source.fields.len();
            return Err(invalid!(SubqueryColumns, expected = 1, found = found).at(span));
        };
        self.array_of_rows(source.plan, field.expr())
    }

    /// An array with `item` of each of a subquery's rows.
    pub(super) fn array_of_rows(&mut self, rows: Plan, item: Expr) -> Result<Expr> {
        let ty = self.array_of(item.ty)?;
        let (plan, array) = self.gather_rows(rows, item, ty);
        let mut choices = vec![Expr::constant(Value::Items([].into()), ty)];
        if let Some(id) = array.as_column() {
            choices.insert(0, Expr::new(Op::Scalar(plan, id), Vec::new(), ty));
        }
        Ok(Expr::new(Op::Coalesce, choices, ty))
    }

    /// The casts that are more than a conversion: one to a domain checks its rules, and that of
    /// `ARRAY[…]::date[]` is a cast of each item. It gives `None` for any other.
    pub fn cast_by_parts(&mut self, expr: &ast::Expr, written: &DataType) -> Result<Option<Expr>> {
        if let Some((key, domain)) = self.user_type(written)
            && self.has_rules_for_values(&domain)
        {
            let value = self.value(expr)?;
            let value = self.cast(value, domain.ty, Purpose::Cast.into())?;
            return self.within_domain(value, &key).map(Some);
        }

        let (ast::Expr::Array(array), DataType::Array(_)) = (expr, written) else {
            return Ok(None);
        };
        if self.collections() != Collections::Positional {
            return Ok(None);
        }
        let ty = self.data_type(written, TypePosition::Cast)?;
        let mut items = Vec::new();
        for item in self.values(&array.elem)? {
            self.array_of(item.ty).at(item.span)?;
            items.push(self.cast(item, ty.element(), Purpose::Cast.into())?);
        }
        Ok(Some(apply(&items::GATHER, items, ty)))
    }
}
