//! Operators on arrays and JSON, and the arguments of functions that must agree with an array.

use std::cmp::Ordering;

use sqlparser::ast::{self, BinaryOperator as Sign};

use super::apply;
use crate::msg;
use crate::sql::bind::Binder;
use crate::sql::dialect::Collections;
use crate::sql::dialect::features::ALL;
use crate::sql::error::{At, Error, Result, invalid, unsupported};
use crate::sql::library::cast::Purpose;
use crate::sql::library::{Function, Param, arrays, json};
use crate::sql::on_demand::OnDemand;
use crate::sql::plan::{Comparison, Expr, Op};
use crate::sql::types::{Json, Type};

/// The signs that mean nothing for other types.
const OWN_SIGNS: [&str; 11] = [
    "->", "->>", "#>", "#>>", "#-", "?", "?|", "?&", "@>", "<@", "&&",
];

impl Binder<'_> {
    /// It gives `None` where the operator means what it does for other types.
    pub fn nested_operator(
        &mut self,
        left: &Expr,
        sign: &Sign,
        right: &Expr,
    ) -> Result<Option<Expr>> {
        let is_arrow = matches!(sign, Sign::Arrow | Sign::LongArrow);
        if !left.ty.is_nested() && !right.ty.is_nested() && !is_arrow {
            return Ok(None);
        }
        OnDemand::Nested.require()?;

        let is_column_and_path = left.as_column().is_some() && right.as_constant().is_some();
        if is_arrow && self.rules.nesting.json == Json::Native && !is_column_and_path {
            let instead = [(ALL, "JSON_EXTRACT(x, path)")];
            return Err(self.rules.lacks(
                &format!("{sign} of other than a column and a quoted path"),
                &instead,
            ));
        }

        let written = sign.to_string();
        let (name, operands) = match sign {
            Sign::ArrowAt => ("@>", [right.clone(), left.clone()]),
            _ => (written.as_str(), [left.clone(), right.clone()]),
        };
        if matches!(name, "@>" | "&&") {
            self.require_alike(left.ty, right.ty, name)?;
        }

        let has_array = left.ty.is_array() || right.ty.is_array();
        let has_json = left.ty.json().is_some() || right.ty.json().is_some();
        let mut tables = Vec::new();
        if has_array {
            tables.extend(arrays::OPERATORS);
        }
        // PostgreSQL can't tell which of its two types a literal is.
        if has_json || self.collections() != Collections::Positional {
            tables.extend(json::OPERATORS);
        }
        if let Some(call) = self.call_in(&tables, name, &operands)? {
            return Ok(Some(call));
        }

        if has_array || OWN_SIGNS.contains(&name) {
            return Err(self.no_nested_operator(left.ty, sign, right.ty));
        }
        self.arithmetic_on_contents(left, sign, right)
    }

    /// A call of the first function of this name in these tables that takes the arguments.
    pub(super) fn call_in(
        &self,
        tables: &[&'static [Function]],
        name: &str,
        args: &[Expr],
    ) -> Result<Option<Expr>> {
        let functions = tables.iter().copied().flatten();
        let mut own = functions.filter(|row| self.rules.has_row(*row) && row.is_named(name));
        self.call_among(&mut own, name, args)
    }

    /// Only of PostgreSQL do we know all the operators.
    fn no_nested_operator(&self, left: Type, sign: &Sign, right: Type) -> Error {
        let (left, right) = (self.rules.type_name(left), self.rules.type_name(right));
        if self.collections() != Collections::Positional {
            return unsupported(format!("{left} {sign} {right}"));
        }
        invalid!(
            NoOperator,
            left = left,
            sign = sign.to_string(),
            right = right
        )
    }

    fn holds_number(&self, ty: Type) -> bool {
        match ty {
            Type::Json(kind) => matches!(kind, Json::Variant | Json::Native),
            _ => ty.is_enum() && self.enums_have_positions(),
        }
    }

    /// Where JSON or an enum stands for the number in it, that is a float. Any other value is
    /// given back as it is.
    pub fn number_in(&self, value: Expr) -> Result<Expr> {
        if !self.holds_number(value.ty) {
            return Ok(value);
        }
        self.convert(value, Type::Double, Purpose::Cast)
    }

    fn arithmetic_on_contents(
        &mut self,
        left: &Expr,
        sign: &Sign,
        right: &Expr,
    ) -> Result<Option<Expr>> {
        if *sign == Sign::StringConcat {
            return Ok(None);
        }
        if [left.ty, right.ty].contains(&Type::Json(Json::Compact)) {
            return Err(self.no_nested_operator(left.ty, sign, right.ty));
        }
        if !self.holds_number(left.ty) && !self.holds_number(right.ty) {
            return Ok(None);
        }

        let (left, right) = (
            self.number_in(left.clone())?,
            self.number_in(right.clone())?,
        );
        self.operate(left, sign, right).map(Some)
    }

    /// DuckDB ranks `->` below every other operator, so `j->'a' = 1` is `j -> ('a' = 1)` there.
    pub fn refuse_bare_arrow(&self, expr: &ast::Expr) -> Result<()> {
        use ast::Expr as E;
        if self.rules.nesting.json != Json::Compact {
            return Ok(());
        }

        let operands = match expr {
            E::BinaryOp {
                op: Sign::Arrow | Sign::LongArrow,
                ..
            } => return Ok(()),
            E::BinaryOp { left, right, .. }
            | E::IsDistinctFrom(left, right)
            | E::IsNotDistinctFrom(left, right) => [left, right],
            E::IsNull(expr)
            | E::IsNotNull(expr)
            | E::In { expr, .. }
            | E::Between { expr, .. }
            | E::Like { expr, .. }
            | E::ILike { expr, .. } => [expr, expr],
            _ => return Ok(()),
        };
        match operands.into_iter().find(|operand| has_bare_arrow(operand)) {
            Some(operand) => {
                let help = msg!("write-instead", sql = format!("({operand})"));
                Err(invalid!(ArrowNeedsBrackets).help(help))
            }
            None => Ok(()),
        }
    }

    /// `x = ANY (array)`
    pub fn any_of_array(
        &mut self,
        value: Expr,
        comparison: Comparison,
        array: Expr,
    ) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let span = value.span.to(array.span);
        let element = match array.ty {
            Type::Array(_) => array.ty.element(),
            ty if ty.is_untyped() && self.collections() == Collections::Positional => ty,
            ty => return Err(unsupported(format!("ANY ({})", self.rules.type_name(ty))).at(span)),
        };
        let value = self.beside_nested(value, element)?;
        let ty = match self
            .comparison_type(value.ty, &Op::Compare(comparison), element)
            .at(span)?
        {
            Type::Null => Type::TEXT,
            ty => ty,
        };
        let value = self.key(self.convert(value, ty, Purpose::Cast)?);
        let array = self.convert(array, self.array_of(ty)?, Purpose::Cast)?;

        self.reuse(array, |binder, array| {
            let mut args = vec![value, binder.key(array.clone())];
            for order in [Ordering::Less, Ordering::Equal, Ordering::Greater] {
                args.push(Expr::flag(comparison.holds(order)));
            }
            let found = apply(&arrays::ANY_ITEM, args, Type::Bool);

            // DuckDB unnests the list, and a NULL one gives no rows.
            if binder.collections() == Collections::Named {
                return Ok(found);
            }
            Ok(Expr::test(
                Op::Case,
                vec![array.null_test(), Expr::null(Type::Bool), found],
            ))
        })
    }

    /// Brings a call's arrays and single items to one type of item. It gives `None` if they have
    /// none, or if what should be an array is not.
    pub fn unify_items(&self, function: &Function, given: Vec<Expr>) -> Result<Option<Vec<Expr>>> {
        let mut types = Vec::new();
        for (index, arg) in given.iter().enumerate() {
            match (function.param(index), arg.ty) {
                (Param::List, Type::Array(_)) => types.push(arg.ty.element()),
                (Param::List, Type::Literal) if self.collections() == Collections::Positional => {}
                (Param::List | Param::Item, Type::Null) => {}
                (Param::List, _) => return Ok(None),
                (Param::Item, ty) => types.push(ty),
                // DuckDB's CONCAT_WS joins the items of a list, and does not print it.
                (Param::Printed, Type::Array(_))
                    if function.variadic && self.collections() == Collections::Named =>
                {
                    return Ok(None);
                }
                _ => {}
            }
        }

        let is_of_items = |param: &Param| matches!(param, Param::List | Param::Item);
        if !function.params.iter().any(is_of_items) {
            return Ok(Some(given));
        }

        let is_typed = types.iter().any(|ty| *ty != Type::Literal);
        let common = types
            .into_iter()
            .try_fold(Type::Null, |a, b| self.common(a, b));
        let Some(element) = common.filter(|_| is_typed) else {
            return Ok(None);
        };
        let element = element.with_literals_as_text()?;

        let mut args = Vec::new();
        for (index, arg) in given.into_iter().enumerate() {
            let to = match function.param(index) {
                Param::List => self.array_of(element)?,
                Param::Item => element,
                _ => arg.ty,
            };
            args.push(self.convert(arg, to, Purpose::Cast)?);
        }
        Ok(Some(args))
    }
}

/// Whether it is a chain of arrows, of which one is `->`.
fn has_bare_arrow(mut expr: &ast::Expr) -> bool {
    while let ast::Expr::BinaryOp {
        left,
        op: Sign::LongArrow,
        ..
    } = expr
    {
        expr = left;
    }
    matches!(
        expr,
        ast::Expr::BinaryOp {
            op: Sign::Arrow,
            ..
        }
    )
}
