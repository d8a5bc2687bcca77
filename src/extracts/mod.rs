//! Dimensions built straight from dated extracts by the SCD model: the five types side by side, and
//! one that a learner designs for their own CSV files.
//!
//! No SQL is run, and nothing here knows how the rows are drawn.

mod compare;
#[cfg(feature = "csv")]
mod design;
mod revenue;

use chrono::NaiveDateTime;

pub use self::compare::compare_types;
#[cfg(feature = "csv")]
pub use self::design::DesignedDimension;
pub use self::revenue::Revenue;
use crate::message::Message;
use crate::msg;
use crate::scd::{Dimension, Ledger, Row};

/// A dimension after all its extracts.
pub struct DimensionTable {
    pub name: String,
    pub model: Dimension,
    pub rows: Vec<Row>,
    /// The rows before the last extract, if what that one changed is to be shown.
    pub rows_before: Option<Vec<Row>>,
    /// The time of the last extract.
    pub loaded_at: NaiveDateTime,
}

/// All the rows of the source at one time.
struct DatedRows {
    time: NaiveDateTime,
    rows: Vec<Row>,
}

impl DimensionTable {
    /// `extracts` are in the order of their times.
    fn load(name: String, model: Dimension, extracts: &[DatedRows]) -> Self {
        Self {
            name,
            rows: rows_after(&model, extracts),
            model,
            rows_before: None,
            loaded_at: extracts.last().map(|last| last.time).unwrap_or_default(),
        }
    }
}

fn rows_after(model: &Dimension, extracts: &[DatedRows]) -> Vec<Row> {
    let mut ledger = Ledger::new(model);
    for extract in extracts {
        ledger.apply_extract(&extract.rows, extract.time);
    }
    ledger.rows()
}

/// The extract after this one is not dated later.
fn out_of_order(extract: &DatedRows) -> Message {
    msg!("extract-order", date = extract.time.date().to_string())
}
