//! The written types that are made of others, and those that a script has named.

use std::collections::BTreeSet;
use std::rc::Rc;

use sqlparser::ast::{ArrayElemTypeDef, DataType, EnumMember, Ident, ObjectName};

use super::apply;
use crate::sql::bind::names::Field;
use crate::sql::bind::{Binder, TypePosition};
use crate::sql::context::Name;
use crate::sql::dialect::{Collections, Enums, features};
use crate::sql::error::{Code, Result, invalid, unsupported};
use crate::sql::library::items;
use crate::sql::on_demand::OnDemand;
use crate::sql::plan::{Expr, Op};
use crate::sql::storage::{Namespace, Object, ObjectKey, UserType};
use crate::sql::types::Type;

impl Binder<'_> {
    /// It gives `None` for a type that is written in any other way.
    pub fn nested_type(&self, written: &DataType, position: TypePosition) -> Result<Option<Type>> {
        use ArrayElemTypeDef::{Qualified, SquareBracket};

        let ty = match written {
            DataType::Array(SquareBracket(inner, size) | Qualified(inner, size)) => {
                let inner = self.data_type(inner, position)?;
                match self.collections() {
                    // PostgreSQL ignores sizes, and how many brackets there are.
                    Collections::Positional if inner.is_array() => inner,
                    Collections::Positional => Type::array(inner)?,
                    Collections::Named if size.is_none() => Type::array(inner)?,
                    _ => return Err(unsupported(written)),
                }
            }
            DataType::Struct(fields, _) => {
                let mut named = Vec::new();
                for field in fields {
                    let name = field
                        .field_name
                        .as_ref()
                        .ok_or_else(|| unsupported(written))?;
                    named.push((name, &field.field_type));
                }
                self.record_type(None, &named)?
            }
            DataType::Enum(members, None) => {
                self.rules.require(features::INLINE_ENUM)?;
                let mut labels = Vec::new();
                for member in members {
                    let EnumMember::Name(label) = member else {
                        return Err(unsupported(written));
                    };
                    labels.push(label.clone());
                }
                self.enum_type(None, labels)?
            }
            DataType::NamedTable { .. } => return Err(unsupported("READONLY outside a procedure")),
            _ => return self.plain_user_type(written),
        };
        Ok(Some(ty))
    }

    pub fn record_type(
        &self,
        name: Option<String>,
        fields: &[(&Ident, &DataType)],
    ) -> Result<Type> {
        OnDemand::Nested.require()?;
        let mut typed = Vec::new();
        for (field, written) in fields {
            let ty = self.data_type(written, TypePosition::Declaration)?;
            typed.push((self.rules.name(field), ty));
        }
        self.refuse_repeated_names(typed.iter().map(|(name, _)| name))?;
        Type::record(name, typed)
    }

    pub fn enum_type(&self, name: Option<String>, mut labels: Vec<String>) -> Result<Type> {
        if self.rules.nesting.enums == Enums::TextOrPosition {
            for label in &mut labels {
                label.truncate(label.trim_end_matches(' ').len());
            }
        }

        let ty = Type::enumeration(name, labels)?;
        for (index, label) in ty.labels().iter().enumerate() {
            if ty.labels()[..index].contains(label) {
                return Err(invalid!(LabelTwice, label = label));
            }
        }
        Ok(ty)
    }

    pub(super) fn refuse_repeated_names<'n>(
        &self,
        names: impl Iterator<Item = &'n String>,
    ) -> Result<()> {
        let mut seen = BTreeSet::new();
        for name in names {
            if !seen.insert(self.rules.key(name)) {
                return Err(invalid!(RepeatedName, name = name));
            }
        }
        Ok(())
    }

    /// What CREATE TYPE or CREATE DOMAIN made of this name.
    pub fn user_type(&self, written: &DataType) -> Option<(ObjectKey, Rc<UserType>)> {
        let DataType::Custom(name, modifiers) = written else {
            return None;
        };
        let name = Name::new(name, self.rules).ok()?;
        let (key, entry) = self.context.find_in(&name, Namespace::Type, &self.home)?;
        let user_type = entry.object.as_type().filter(|_| modifiers.is_empty())?;
        Some((key, user_type.clone()))
    }

    /// Only a column and a cast check a domain's rules.
    fn plain_user_type(&self, written: &DataType) -> Result<Option<Type>> {
        let Some((_, user_type)) = self.user_type(written) else {
            return Ok(None);
        };
        if user_type.table.is_some() {
            return Err(invalid!(TableTypeMisplaced, name = written.to_string()));
        }
        if self.has_rules_for_values(&user_type) {
            return Err(unsupported(format!(
                "the domain {written} outside a column or a cast"
            )));
        }
        Ok(Some(user_type.ty))
    }

    /// The NOT NULL of T-SQL's alias is only what its columns are by default.
    pub(super) fn has_rules_for_values(&self, user_type: &UserType) -> bool {
        let has_rules = user_type.not_null || !user_type.checks.is_empty();
        has_rules && self.rules.has(features::DOMAINS)
    }

    /// Where a name is no other type's, it may be a table's, and mean the type of its rows.
    pub fn or_row_type(&self, name: &ObjectName, found: Result<Type>) -> Result<Type> {
        let is_unknown = found
            .as_ref()
            .is_err_and(|error| error.code() == Some(Code::UnknownType));
        if !is_unknown || !self.rules.nesting.tables_are_types {
            return found;
        }

        let object = self.context.find(&Name::new(name, self.rules)?, &self.home);
        let columns = match object.map(|(_, entry)| &entry.object) {
            Some(Object::Table(table)) => table.columns.to_vec(),
            Some(Object::View(view)) => self.view_columns(view)?,
            _ => return found,
        };
        Type::record(
            None,
            columns
                .into_iter()
                .map(|column| (column.name, column.ty))
                .collect(),
        )
    }

    /// A value that fails unless it keeps the rules of the domain under this key.
    pub fn within_domain(&mut self, value: Expr, key: &ObjectKey) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let entry = self.context.catalog().get(key);
        let Some(domain) = entry.and_then(|entry| entry.object.as_type()) else {
            return Ok(value);
        };
        if !self.has_rules_for_values(domain) {
            return Ok(value);
        }

        let ty = value.ty;
        let field = Field::new(self.rules.fold("VALUE"), self.fresh_id(), ty);
        let mut conditions = vec![Expr::flag(true)];
        if domain.not_null {
            conditions.push(field.expr().null_test().negate());
        }
        for check in &domain.checks {
            let fields = std::slice::from_ref(&field);
            let bind =
                |binder: &mut Self| binder.stored_expr(check, fields, "CHECK", Self::condition);
            conditions.push(self.deeper(bind)?);
        }

        let name = Expr::constant(key.name.as_str(), Type::TEXT);
        let checked = apply(
            &items::IN_DOMAIN,
            vec![field.expr(), Expr::all(conditions), name],
            ty,
        );
        Ok(Expr::new(Op::Let(field.id), vec![value, checked], ty))
    }
}
