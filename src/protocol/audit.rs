//! An audit of a dimension's rows: what the user may say about them, and what is found.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{CsvSettings, Grid};
use crate::dialect::Dialect;

/// Audits the attached CSV file or, with none, a table of the attached workspace.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Audit {
    /// For a file, this is only what the SQL calls the table.
    pub table: String,
    /// The text of a CSV file, in place of an attached one.
    pub csv: Option<String>,
    pub settings: CsvSettings,
    pub choices: AuditChoices,
    /// Whether the faults are wanted as grids, a page at a time, in place of the report's list.
    pub as_grids: bool,
}

/// Asks for the tables and views of the attached workspace, by their names as a query writes them.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListTables {}

/// What is not set is worked out. For `from`, `to` and `flag`, an empty name says that there is no
/// such column.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct AuditChoices {
    pub key: Vec<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub flag: Option<String>,
    /// What the flag holds on a current version.
    pub current: Option<String>,
    pub ends: Option<AuditEnds>,
    /// An end on this date or later is open, as an empty one is.
    pub open_end: Option<String>,
    /// The columns in which two versions in a row must differ.
    pub attributes: Option<Vec<String>>,
    /// For a dimension whose keys may leave and return.
    pub allow_gaps: bool,
}

/// How long before the next version starts the end of a version is.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, IntoStaticStr, VariantArray,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum AuditEnds {
    #[default]
    HalfOpen,
    Day,
    Minute,
    Second,
    Millisecond,
    // The step of SQL Server's DATETIME.
    ThreeMilliseconds,
    Microsecond,
}

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Audited {
    pub columns: Vec<String>,
    /// What the user must settle, if there is no report.
    pub question: Option<String>,
    pub report: Option<AuditReport>,
    /// A row for each fault.
    pub faults: Option<Grid>,
    /// All the rows of the faulty keys, or of every key if none is faulty, with a timeline.
    pub versions: Option<Grid>,
    pub checks: Vec<AuditSql>,
}

/// What `scd audit --format json` prints.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditReport {
    pub rows: usize,
    pub keys: usize,
    pub faulty_keys: usize,
    /// Those three numbers in a sentence.
    pub summary: String,
    pub design: AuditDesign,
    /// The design in sentences.
    pub description: Vec<String>,
    /// Has each kind that this design lets us look for.
    pub counts: BTreeMap<FaultKind, usize>,
    pub faults: Vec<AuditFault>,
}

/// The columns and conventions that the rows were judged by.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditDesign {
    pub key: Vec<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub flag: Option<String>,
    /// What the flag holds on a current version, and on the others.
    pub current: Option<String>,
    pub past: Option<String>,
    pub ends: AuditEnds,
    /// The ends that open versions have.
    pub open_ends: Vec<Option<String>>,
    /// The start that first versions share, if they do.
    pub first_date: Option<String>,
    pub attributes: Vec<String>,
    /// Surrogate keys, version numbers, hashes, batch ids and audit columns.
    pub bookkeeping: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditFault {
    pub key: Vec<String>,
    pub kind: FaultKind,
    /// Of the file. In a table, the numbers of the rows. Both are counted from 1.
    pub lines: Vec<usize>,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Deserialize,
    Serialize,
    IntoStaticStr,
    VariantArray,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FaultKind {
    Overlap,
    Gap,
    SeveralCurrent,
    Backward,
    FlagMismatch,
    RepeatedVersion,
}

/// The checks as one query.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AuditSql {
    pub dialect: Dialect,
    pub sql: String,
}

impl AuditEnds {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

impl FaultKind {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        self.into()
    }
}
