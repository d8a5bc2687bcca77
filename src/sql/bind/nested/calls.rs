//! The functions of nested values that can't be rows of the library, since their arguments are
//! more than values: they have names, are a `*`, a subquery or a lambda.

use sqlparser::ast::{self, FunctionArg, FunctionArgExpr, FunctionArguments, LambdaFunction};

use crate::sql::bind::names::{Field, idents};
use crate::sql::bind::{Binder, OutputColumn};
use crate::sql::dialect::features::{self, ALL};
use crate::sql::dialect::{Collections, TableAsValue};
use crate::sql::error::{Result, unsupported};
use crate::sql::on_demand::OnDemand;
use crate::sql::plan::{Expr, Node, Op, Plan};
use crate::sql::types::Type;

impl Binder<'_> {
    /// It gives `None` for a call of any other function.
    pub fn nested_function(&mut self, function: &ast::Function) -> Result<Option<Expr>> {
        let name = self.built_in_name(&function.name)?;
        if let FunctionArguments::Subquery(query) = &function.args
            && name == "ARRAY"
            && self.rules.has(features::ARRAY_SUBQUERY)
        {
            return self.array_of_query(query).map(Some);
        }
        let Some(args) = plain_arguments(function) else {
            return Ok(None);
        };

        let has_structs = self.collections() == Collections::Named;
        let bound = match (name.as_str(), args) {
            ("JSON_MODIFY", _) => return self.modify_with_document(args),
            ("ROW", _) if self.rules.naming.table_as_value != TableAsValue::Refused => {
                self.row_of_arguments(args)?
            }
            ("STRUCT_PACK", _) if has_structs => {
                let columns = self.named_arguments(args)?;
                self.structure(columns)?
            }
            ("STRUCT_INSERT", [first, added @ ..]) if has_structs => {
                let record = self.unnamed_argument(first)?;
                let columns = [self.all_fields(&record)?, self.named_arguments(added)?].concat();
                self.structure(columns)?
            }
            ("STRUCT_EXTRACT", [record, key]) if has_structs => {
                let (record, key) = (self.unnamed_argument(record)?, self.unnamed_argument(key)?);
                self.item(record, key)?
            }
            ("LIST_TRANSFORM" | "LIST_APPLY" | "ARRAY_TRANSFORM", [list, lambda])
                if has_structs =>
            {
                self.each_item(list, lambda, false)?
            }
            ("LIST_FILTER" | "ARRAY_FILTER", [list, lambda]) if has_structs => {
                self.each_item(list, lambda, true)?
            }
            ("OBJECT_CONSTRUCT" | "OBJECT_CONSTRUCT_KEEP_NULL", [FunctionArg::Unnamed(star)]) => {
                let Some(columns) = self.starred_columns(star)? else {
                    return Ok(None);
                };
                self.object_of_columns(&name, columns)?
            }
            ("GENERATE_SERIES", _) if self.rules.has(features::ROWS_IN_SELECT) => {
                let series = self.series_as_array(function, args)?;
                if has_structs {
                    series
                } else {
                    self.item_of_each_row(&name, series)?
                }
            }
            ("RANGE", _) if has_structs => self.series_as_array(function, args)?,
            ("JSON_OBJECT" | "JSON_ARRAY" | "JSON_SET" | "JSON_INSERT" | "JSON_REPLACE", _)
                if self.rules.is_forgiving() =>
            {
                let values = self.conditions_kept(args)?;
                self.named_call(&name, values)?
            }
            _ => return self.selected_rows(&name, args),
        };
        Ok(Some(bound))
    }

    /// MySQL's conditions are numbers, but its JSON functions write one as `true` or `false`.
    fn conditions_kept(&mut self, args: &[FunctionArg]) -> Result<Vec<Expr>> {
        let mut bound = Vec::new();
        for arg in args {
            match (label_of(arg), value_of(arg)) {
                (None, Some(expr)) => bound.push(self.expr(expr)?),
                _ => return Err(unsupported(arg)),
            }
        }
        Ok(bound)
    }

    /// The rows that the call would give in a FROM.
    fn series_as_array(&mut self, function: &ast::Function, args: &[FunctionArg]) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let call = ast::TableFactor::Function {
            lateral: false,
            name: function.name.clone(),
            args: args.to_vec(),
            with_ordinality: false,
            alias: None,
        };
        let source = self.single_factor(&call)?;
        let item = source
            .fields
            .first()
            .map_or(Expr::null(Type::Null), Field::expr);
        let array = self.array_of_rows(source.plan.clone(), item)?;

        // DuckDB gives NULL for a NULL bound, which is a series with no rows.
        let Node::Series { range, .. } = &source.plan.node else {
            return Ok(array);
        };
        let lacks_bound = Expr::any(
            range
                .iter()
                .map(|bound| bound.clone().null_test())
                .collect(),
        );
        let ty = array.ty;
        Ok(match self.collections() {
            Collections::Named => Expr::new(Op::Case, vec![lacks_bound, Expr::null(ty), array], ty),
            _ => array,
        })
    }

    pub(super) fn unnamed_argument(&mut self, arg: &FunctionArg) -> Result<Expr> {
        match arg {
            FunctionArg::Unnamed(FunctionArgExpr::Expr(expr)) => self.value(expr),
            _ => Err(unsupported(arg)),
        }
    }

    /// `town := 'Oslo'`, or a column under its own name.
    fn named_arguments(&mut self, args: &[FunctionArg]) -> Result<Vec<OutputColumn>> {
        OnDemand::Nested.require()?;
        let mut columns = Vec::new();
        for arg in args {
            if let Some(expr) = value_of(arg)
                && let Some(unpacked) = self.unpacked_columns(expr)?
            {
                columns.extend(unpacked);
                continue;
            }

            let (name, expr) = match (label_of(arg), value_of(arg)) {
                (Some(label), Some(expr)) => (label, expr),
                (None, Some(expr @ ast::Expr::Identifier(name))) => (name.value.clone(), expr),
                (None, Some(expr @ ast::Expr::CompoundIdentifier(parts))) => (
                    parts
                        .last()
                        .map(|name| name.value.clone())
                        .unwrap_or_default(),
                    expr,
                ),
                _ => return Err(unsupported(format!("STRUCT_PACK({arg})"))),
            };
            columns.push((name, self.value(expr)?));
        }
        Ok(columns)
    }

    fn starred_columns(&mut self, arg: &FunctionArgExpr) -> Result<Option<Vec<OutputColumn>>> {
        let plain = ast::WildcardAdditionalOptions::default();
        let columns = match arg {
            FunctionArgExpr::Wildcard => self.star(None, &plain)?,
            FunctionArgExpr::QualifiedWildcard(table) => match self.record_columns(&idents(table)?)
            {
                Some(columns) => columns,
                None => self.star(Some(table), &plain)?,
            },
            FunctionArgExpr::WildcardWithOptions(options) => self.star(None, options)?,
            FunctionArgExpr::Expr(expr) => match self.star_of_table(expr)? {
                Some(columns) => columns,
                None => return self.starred_fields(expr),
            },
        };
        Ok(Some(columns))
    }

    /// In `ROW(t.*, 1)` the star stands for the columns, where other functions get the row.
    fn row_of_arguments(&mut self, args: &[FunctionArg]) -> Result<Expr> {
        if args.is_empty() {
            return Err(unsupported("ROW()"));
        }

        let mut items = Vec::new();
        for arg in args {
            if let Some(expr) = value_of(arg)
                && let Some(unpacked) = self.star_as_arguments(expr)?
            {
                items.extend(unpacked);
            } else if let FunctionArg::Unnamed(arg) = arg
                && let Some(columns) = self.starred_columns(arg)?
            {
                if self.collections() == Collections::Named {
                    return Err(self.rules.lacks("ROW(t.*)", &[(ALL, "ROW(*COLUMNS(t.*))")]));
                }
                items.extend(columns.into_iter().map(|(_, value)| value));
            } else {
                items.push(self.unnamed_argument(arg)?);
            }
        }
        self.written_row(items)
    }

    /// `list_transform(list, lambda x: …)` is `ARRAY(SELECT … FROM unnest(list) AS t (x))`, and
    /// `list_filter` has the lambda as that query's WHERE.
    fn each_item(
        &mut self,
        list: &FunctionArg,
        lambda: &FunctionArg,
        filters: bool,
    ) -> Result<Expr> {
        OnDemand::Nested.require()?;
        let list = self.unnamed_argument(list)?;
        let Some(ast::Expr::Lambda(LambdaFunction {
            params,
            body,
            syntax: _,
        })) = value_of(lambda)
        else {
            return Err(self.rules.lacks("x -> …", &[(ALL, "lambda x: …")]));
        };
        if !list.ty.is_array() || params.len() > 2 {
            return Err(unsupported(format!(
                "a lambda over {}",
                self.rules.type_name(list.ty)
            )));
        }

        self.reuse(list, |binder, list| {
            let id = binder.fresh_id();
            let item = Expr::column(id, list.ty.element());
            let rows = binder.expand(Plan::unit(), vec![(id, list.clone())]);

            let mut fields = Vec::new();
            for (param, value) in params.iter().zip([&item, &rows.position]) {
                let name = binder.rules.name(&param.name);
                fields.extend(value.as_column().map(|id| Field::new(name, id, value.ty)));
            }
            let result = binder.with_fields(fields, "lambda", |binder| binder.value(body))?;

            // An inner lambda is bound as a subquery too, so only the text tells a written one.
            if result.contains(&|part| matches!(part.op, Op::Exists(_) | Op::Scalar(..)))
                && body.to_string().contains("SELECT ")
            {
                return Err(binder.rules.lacks("a subquery in a lambda", &[]));
            }

            let array = if filters {
                let kept = rows.plan.filter(binder.as_condition(result)?);
                binder.array_of_rows(kept, item)?
            } else {
                let result = binder.settle_literals(result)?;
                binder.array_of_rows(rows.plan, result)?
            };
            let ty = array.ty;
            Ok(Expr::new(
                Op::Case,
                vec![list.null_test(), Expr::null(ty), array],
                ty,
            ))
        })
    }
}

/// The arguments of a call that has no other clause.
pub(super) fn plain_arguments(function: &ast::Function) -> Option<&[FunctionArg]> {
    let FunctionArguments::List(list) = &function.args else {
        return None;
    };
    let is_plain = list.clauses.is_empty()
        && list.duplicate_treatment.is_none()
        && function.over.is_none()
        && function.filter.is_none()
        && function.within_group.is_empty();
    is_plain.then_some(&list.args)
}

/// The `a` of `a := 1` or `a => 1`.
pub(super) fn label_of(arg: &FunctionArg) -> Option<String> {
    match arg {
        FunctionArg::Named { name, .. } => Some(name.value.clone()),
        FunctionArg::ExprNamed { name, .. } => Some(name.to_string()),
        FunctionArg::Unnamed(_) => None,
    }
}

pub(super) fn value_of(arg: &FunctionArg) -> Option<&ast::Expr> {
    let (FunctionArg::Named { arg, .. }
    | FunctionArg::ExprNamed { arg, .. }
    | FunctionArg::Unnamed(arg)) = arg;
    match arg {
        FunctionArgExpr::Expr(expr) => Some(expr),
        _ => None,
    }
}
