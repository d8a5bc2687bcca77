//! Dimensions that the SCD model makes of extracts, with no SQL of the learner's.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CsvSettings, Grid};
use crate::dialect::Dialect;

/// Asks for a dimension of the attached CSV files, each an extract of the same table.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BuildDimension {
    pub settings: CsvSettings,
    /// As for a preview.
    pub encodings: Vec<Option<String>>,
    pub design: Design,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Design {
    /// What the rows are, such as `customers`.
    pub name: String,
    /// One for each attached file.
    pub extracts: Vec<DatedFile>,
    /// The columns of the business key.
    pub key: Vec<String>,
    /// The SCD type of each column that is kept.
    pub types: BTreeMap<String, u8>,
    /// Whether a key that an extract lacks has been deleted.
    pub closes_missing: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DatedFile {
    pub name: String,
    pub date: String,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BuiltDimension {
    pub grid: Grid,
    pub scripts: Vec<DimensionScripts>,
    /// A dbt snapshot that does the same, if one can.
    pub snapshot: Option<String>,
}

/// The SQL that keeps a dimension in one dialect.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DimensionScripts {
    pub dialect: Dialect,
    /// Creates the tables.
    pub create: String,
    /// Loads one day.
    pub load: String,
}

/// Asks for each of the SCD types 0, 1, 2, 3 and 6, after these extracts.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CompareTypes {
    pub extracts: Vec<Extract>,
}

/// What one SCD type makes of the extracts.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ComparedType {
    pub dimension: Grid,
    /// By city, marked where it is not what was really sold there.
    pub revenue: Grid,
}

/// The customers on one day. Browsers store it in this shape.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Extract {
    pub date: String,
    /// Each is an id, with a name, a city and a segment.
    pub rows: Vec<(i32, [String; 3])>,
}
