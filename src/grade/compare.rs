//! Compares lists of rows whose order does not count, and some of whose columns do not.
//!
//! A column is *free* if any values will do in it, as with a surrogate key.

use std::cmp::Ordering;

use crate::course::Exercise;
use crate::scd::{Dimension, Row};
use crate::sorting::Arrange;
use crate::value::Value;

/// Two versions of one table or result that should have been the same.
#[derive(Debug, Clone, Default)]
pub struct Difference {
    /// Empty for the result of a query.
    pub name: String,
    pub columns: Vec<String>,
    /// For a dimension, its rows before the run.
    pub before: Vec<Row>,
    pub expected: Vec<Row>,
    pub actual: Vec<Row>,
}

impl Difference {
    /// The expected rows that the answer lacks.
    pub fn missing_rows(&self) -> Vec<&Row> {
        subtract(&self.expected, &self.actual)
    }

    /// The answer's rows that were not expected.
    pub(super) fn extra_rows(&self) -> Vec<&Row> {
        subtract(&self.actual, &self.expected)
    }

    pub(super) fn first_wrong_row(&self) -> Option<&Row> {
        let missing = self.missing_rows().first().copied();
        missing.or_else(|| self.extra_rows().first().copied())
    }

    /// For showing: a dimension without the columns that were not compared.
    pub(super) fn without_free_columns(mut self, exercise: &Exercise) -> Self {
        let mut targets = exercise.dimensions();
        let Some(model) = targets.find_map(|target| target.model_of(&self.name)) else {
            return self;
        };

        self.remove_columns(&|column| is_free(model, column));
        self
    }

    /// Gives the names of those that it has removed.
    pub(super) fn remove_columns(&mut self, is_removed: &dyn Fn(usize) -> bool) -> Vec<String> {
        let mut names = Vec::new();
        for column in (0..self.columns.len()).rev() {
            if !is_removed(column) {
                continue;
            }
            names.insert(0, self.columns.remove(column));
            for rows in [&mut self.before, &mut self.expected, &mut self.actual] {
                for row in rows {
                    row.remove(column);
                }
            }
        }
        names
    }
}

/// Whether any values will do in a column of a dimension.
pub fn is_free(model: &Dimension, column: usize) -> bool {
    model.columns[column].role.is_free()
}

/// Sorted, with NULL in the free columns, so that equal content is equal.
pub fn comparable(mut rows: Vec<Row>, is_free: impl Fn(usize) -> bool) -> Vec<Row> {
    for row in &mut rows {
        for (column, cell) in row.iter_mut().enumerate() {
            if is_free(column) {
                *cell = Value::Null;
            }
        }
    }
    rows.arrange();
    rows
}

/// The rows of a dimension, comparable, and sorted by key and then from the oldest. Versions with no
/// dates take the order of those in `pattern` that they resemble.
pub fn in_order_of_history(model: &Dimension, rows: Vec<Row>, pattern: &[Row]) -> Vec<Row> {
    let mut rows = comparable(rows, |column| is_free(model, column));
    rows.arrange_by(|row| (model.key_of(row), model.place_of(row)));
    if model.has_dates() || !model.has_versions() {
        return rows;
    }

    let is_same = |a: &Row, b: &Row| {
        let mut columns = 0..a.len();
        columns.all(|column| is_free(model, column) || a[column] == b[column])
    };
    let is_alike = |a: &Row, b: &Row| {
        model.key_of(a) == model.key_of(b) && model.tracked_cells(a) == model.tracked_cells(b)
    };

    let mut ordered = Vec::new();
    for wanted in pattern {
        let same = rows.iter().position(|row| is_same(row, wanted));
        if let Some(found) = same.or_else(|| rows.iter().position(|row| is_alike(row, wanted))) {
            ordered.push(rows.remove(found));
        }
    }
    ordered.extend(rows);
    ordered.arrange_by(|row| model.key_of(row));
    ordered
}

/// Whether the two would be equal once made [`comparable`]. This runs after every load, so it
/// copies no row.
pub fn same_rows(left: &[Row], right: &[Row], is_free: impl Fn(usize) -> bool) -> bool {
    if left.len() != right.len() {
        return false;
    }
    let order = |a: &&Row, b: &&Row| -> Ordering {
        let is_compared = |(column, _): &(usize, &Value)| !is_free(*column);
        let a_cells = a.iter().enumerate().filter(is_compared);
        let b_cells = b.iter().enumerate().filter(is_compared);
        a_cells.cmp(b_cells)
    };

    let mut left: Vec<&Row> = left.iter().collect();
    let mut right: Vec<&Row> = right.iter().collect();
    left.sort_by(order);
    right.sort_by(order);
    left.iter().zip(&right).all(|(a, b)| order(a, b).is_eq())
}

/// The rows of `these` that `those` lacks, counting repeats.
fn subtract<'r>(these: &'r [Row], those: &[Row]) -> Vec<&'r Row> {
    let mut unmatched: Vec<&Row> = those.iter().collect();
    let mut left_over = Vec::new();
    for row in these {
        if let Some(index) = unmatched.iter().position(|other| *other == row) {
            unmatched.swap_remove(index);
        } else {
            left_over.push(row);
        }
    }
    left_over
}
