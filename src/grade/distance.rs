//! How much is wrong in a table: 1 for each wrong cell, and 3 for each row too few or too many.
//!
//! ```text
//! expected                 the answer's
//! 1 Paris  Jan Mar false   1 Paris  Jan NULL true    two wrong cells     2
//! 1 Lyon   Mar NULL true                             a missing row       3
//! ```

use super::Difference;
use super::checker::QueryResult;
use crate::scd::{Dimension, Row};
use crate::value::Value;

/// A row counts for this many cells, unless it has fewer beside the one that says which row it is.
const CELLS_FOR_A_ROW: usize = 3;
/// Beyond so many pairs of a missing and an extra row, none is taken for a near miss.
const MOST_PAIRS: usize = 100_000;

pub struct Mismatch {
    pub distance: u32,
    /// Those of the rows that are nearly right.
    pub wrong_cells: Vec<WrongCell>,
}

pub struct WrongCell {
    pub column: usize,
    pub expected: Value,
    pub actual: Value,
}

impl Mismatch {
    /// With a model, a row is only ever taken for another of its key.
    pub fn of(difference: &Difference, model: Option<&Dimension>) -> Self {
        let (missing, extra) = (difference.missing_rows(), difference.extra_rows());
        let row_cost = difference
            .columns
            .len()
            .saturating_sub(1)
            .clamp(1, CELLS_FOR_A_ROW);

        let mut wrong_cells = Vec::new();
        let mut is_missing = vec![true; missing.len()];
        let mut is_extra = vec![true; extra.len()];
        for (count, wanted, found) in near_misses(&missing, &extra, model) {
            if is_missing[wanted] && is_extra[found] && count < 2 * row_cost {
                (is_missing[wanted], is_extra[found]) = (false, false);
                wrong_cells.extend(cells_that_differ(missing[wanted], extra[found]));
            }
        }

        let unmatched = is_missing.iter().chain(&is_extra).filter(|is| **is).count();
        Self {
            distance: (wrong_cells.len() + unmatched * row_cost) as u32,
            wrong_cells,
        }
    }

    /// A result with other columns is read by their names, and each of its rows is a little wrong.
    pub fn of_results(expected: &QueryResult, actual: &QueryResult) -> Self {
        let has_other_columns = actual.columns.len() != expected.columns.len();
        let mut rows = actual.rows.clone();
        if has_other_columns {
            for row in &mut rows {
                let cell_named = |name: &String| {
                    let position = actual.columns.iter().position(|own| own == name);
                    position.map_or(Value::Null, |position| row[position].clone())
                };
                *row = expected.columns.iter().map(cell_named).collect();
            }
        }

        let difference = Difference {
            columns: expected.columns.clone(),
            expected: expected.rows.clone(),
            actual: rows,
            ..Difference::default()
        };
        let mut mismatch = Self::of(&difference, None);
        if has_other_columns && !actual.rows.is_empty() {
            mismatch.distance += 1;
        }
        mismatch
    }
}

/// Each missing row with each extra one that is something like it: in how many cells they differ,
/// and their positions. The nearest come first.
fn near_misses(
    missing: &[&Row],
    extra: &[&Row],
    model: Option<&Dimension>,
) -> Vec<(usize, usize, usize)> {
    let mut pairs = Vec::new();
    if missing.len().saturating_mul(extra.len()) > MOST_PAIRS {
        return pairs;
    }

    let key_of = |row: &&Row| model.map(|model| model.key_of(row));
    let extra_keys: Vec<_> = extra.iter().map(key_of).collect();
    for (wanted, expected) in missing.iter().enumerate() {
        let key = key_of(expected);
        for (found, actual) in extra.iter().enumerate() {
            if extra_keys[found] != key {
                continue;
            }
            let count = cells_that_differ(expected, actual).count();
            if count < expected.len() {
                pairs.push((count, wanted, found));
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

fn cells_that_differ<'r>(expected: &'r Row, actual: &'r Row) -> impl Iterator<Item = WrongCell> {
    let cells = expected.iter().zip(actual).enumerate();
    let different = cells.filter(|(_, (expected, actual))| expected != actual);
    different.map(|(column, (expected, actual))| WrongCell {
        column,
        expected: expected.clone(),
        actual: actual.clone(),
    })
}
