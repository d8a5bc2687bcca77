//! Turns what the engine found into what the page draws: grids, the marks on their rows, and
//! timelines.
//!
//! ```text
//! rows before and after ──marks──▶ Listing ──timeline──▶ Listing ──GridStore──▶ Grid (one page)
//! ```
//!
//! It changes no table and judges nothing, and it knows nothing of requests.

#[cfg(feature = "audit")]
mod audit;
mod goal;
mod judgement;
mod listing;
mod marks;
mod revenue;
mod statements;
mod store;
mod tables;
mod timeline;
mod versions;

use self::listing::Listing;
pub use self::statements::{database_after, name_our_steps, steps};
pub use self::store::GridStore;
use crate::audit::time::{self, Time};
use crate::course::{Exercise, Target};
use crate::extracts::DimensionTable;
use crate::message::Phrases;
use crate::protocol::{ErrorReport, Grid, ReportedKind};
use crate::sql::{ErrorKind, LocatedError};
use crate::value::Value;

pub struct Presenter<'a> {
    pub phrases: &'a Phrases,
    /// Says which table is the dimension, and what its columns mean.
    pub exercise: Option<&'a Exercise>,
    pub grids: &'a mut GridStore,
}

impl<'a> Presenter<'a> {
    /// Rows with no name and no marks.
    pub fn rows(&mut self, columns: &[String], rows: &[Vec<Value>]) -> Grid {
        self.grids.keep(Listing::of_rows("", columns, rows, rows))
    }

    /// A dimension that the SCD model made, with its timeline.
    pub fn dimension(&mut self, table: &DimensionTable) -> Grid {
        let columns = &table.model.columns;
        let names: Vec<String> = columns.iter().map(|column| column.name.clone()).collect();
        let before = table.rows_before.as_ref().unwrap_or(&table.rows);

        let mut listing = Listing::of_rows(&table.name, &names, before, &table.rows);
        listing.add_timeline(Some(&table.model), table.loaded_at, &[]);
        self.grids.keep(listing)
    }

    /// The exercise's dimension of this name, if it has one.
    fn target(&self, name: &str) -> Option<&'a Target> {
        self.exercise?.dimension_named(name)
    }

    /// For rows that are no dimension's, but may have the columns of one of the exercise's.
    fn mark_validity(&self, listing: &mut Listing) {
        for target in self.exercise.into_iter().flat_map(Exercise::dimensions) {
            listing.mark_validity_by_name(&target.model);
        }
    }

    /// The dates that the exercise's task names, which every timeline shows.
    fn stated_dates(&self) -> Vec<Time> {
        let dates = self.exercise.iter().flat_map(|it| &it.stated_dates);
        dates.copied().map(time::of_moment).collect()
    }
}

pub fn error_report(located: &LocatedError, phrases: &Phrases) -> ErrorReport {
    ErrorReport {
        kind: Some(located.error.kind.into()),
        message: located.error.say(phrases),
        file: located.file.clone(),
        span: located.error.span.known(),
        ..ErrorReport::default()
    }
}

impl From<ErrorKind> for ReportedKind {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Sql => Self::Sql,
            ErrorKind::Unsupported | ErrorKind::Internal => Self::Unsupported,
            ErrorKind::Limit => Self::Limit,
        }
    }
}
