//! What is shown beside a learner's tables: what they should hold, and a report that reads them.

use serde::{Deserialize, Serialize};

use super::Grid;

/// What one table of the example should hold, or what its query should give.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GoalView {
    /// The name of the learner's table, in lower case. It is empty for the result of their query.
    pub table: String,
    /// Marked where the learner's rows differ, with any that they have too many at its end.
    pub grid: Grid,
    /// The learner's rows, if they come from a query of the lesson's and are in no one table.
    pub own: Option<Grid>,
    pub is_met: bool,
    pub note: String,
}

/// The figures of an exercise's report.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReportView {
    pub title: String,
    /// One grid, or two that are marked where they differ.
    pub sides: Vec<Grid>,
}
