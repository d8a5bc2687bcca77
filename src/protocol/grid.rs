//! Rows as the page shows them: a page at a time, and marked with what became of each.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{CellType, Period, Timeline};

/// Asks for another page of a grid. The reply is empty if the engine has forgotten that grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridPage {
    pub handle: Handle,
    pub offset: usize,
}

/// Asks for all of a grid as CSV. The reply is empty if the engine has forgotten that grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridCsv {
    pub handle: Handle,
}

/// The name under which the engine keeps all the rows of a grid, of which a reply holds only the
/// first page. The same request gives the same handles, so an engine that has forgotten one, or was
/// restarted, is simply asked again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handle {
    pub ticket: u32,
    /// Which of the request's grids it is.
    pub position: usize,
}

/// One page of a table or of a query's result.
#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grid {
    pub name: String,
    /// For an object of a workspace, its name as a query has to write it.
    pub spelling: Option<String>,
    pub kind: GridKind,
    pub columns: Vec<GridColumn>,
    /// At most a page of the `total`, from `offset`.
    pub rows: Vec<GridRow>,
    pub offset: usize,
    pub total: usize,
    pub handle: Handle,
    /// Of all the rows, on any page, that are not marked as the same.
    pub counts: Vec<MarkCount>,
    /// Why it has no rows, as for a stale stream.
    pub note: Option<String>,
    pub timeline: Option<Timeline>,
    /// Why it has none, though its columns are named as a dimension's are.
    pub timeline_note: Option<String>,
}

impl Grid {
    /// How many rows a page has.
    pub const PAGE: usize = 50;

    /// The name to show for a table.
    pub fn shown_name(&self) -> String {
        match &self.spelling {
            Some(spelling) => spelling.clone(),
            None => self.name.to_lowercase(),
        }
    }

    /// Deleted rows are shown, but are not among the table's. Nor are the learner's extra rows among
    /// a goal's.
    pub fn row_count(&self) -> usize {
        let not_its_own = match self.kind {
            GridKind::Goal => Mark::Extra,
            _ => Mark::Deleted,
        };
        match self.counts.iter().find(|rows| rows.mark == not_its_own) {
            Some(others) => self.total - others.count,
            None => self.total,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum GridKind {
    #[default]
    Result,
    Table,
    View,
    Stream,
    StartedTask,
    SuspendedTask,
    Goal,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridColumn {
    pub name: String,
    pub type_name: String,
    pub is_number: bool,
    /// What a CSV file that replaces the table would be read as. With none, the file decides.
    pub cell_type: Option<CellType>,
    pub validity: Option<Validity>,
}

/// How a column says when a version holds. The page keeps such columns in view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Validity {
    From,
    To,
    Flag,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GridRow {
    pub mark: Mark,
    pub cells: Vec<Option<String>>,
    pub differences: Vec<CellDifference>,
    /// When this version holds, in a grid with a timeline.
    pub period: Option<Period>,
}

/// A cell that differs from that of the row it is compared with.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CellDifference {
    pub column: usize,
    /// What the other row has.
    pub other: Option<String>,
}

/// The first three compare a table with what it was. The next three compare the two sides of a
/// counterexample.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Inserted,
    Changed,
    Deleted,
    Missing,
    Extra,
    Differs,
    Same,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkCount {
    pub mark: Mark,
    pub count: usize,
}

/// A query's whole result, as the npm package gives it. Cells are text, which keeps every digit of
/// a decimal or a hash.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rows {
    pub columns: Vec<String>,
    #[cfg_attr(test, ts(as = "Vec<Vec<Option<String>>>"))]
    pub rows: Vec<Vec<Option<Rc<str>>>>,
}
