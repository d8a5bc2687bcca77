//! How to read a CSV file, and a preview of how it was read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Grid;

/// Asks how the attached CSV files would be read.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PreviewCsv {
    pub settings: CsvSettings,
    /// One for each attached file, in place of the encoding in the settings. One that is not set is
    /// told from that file.
    pub encodings: Vec<Option<String>>,
    /// The types of the table that they would replace, by column. These are kept where the values
    /// allow.
    pub replaced_types: BTreeMap<String, CellType>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// What each attached file was read as.
    pub encodings: Vec<String>,
    pub separator: char,
    pub columns: Vec<PreviewColumn>,
    /// The columns that are shown as text only because they have no values.
    pub untyped: Vec<String>,
    /// The first rows of the first file.
    pub grid: Grid,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PreviewColumn {
    pub name: String,
    pub cell_type: CellType,
}

/// What is not set is told from the file.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct CsvSettings {
    pub encoding: Option<String>,
    pub separator: Option<char>,
    pub dates: Option<DateOrder>,
    pub decimal: Option<DecimalMark>,
    /// By column name.
    pub types: BTreeMap<String, CellType>,
    /// The line that names the columns, counted from 1.
    pub header_line: Option<usize>,
}

/// The setting that mends an error. The page shows its control, and the command names its option.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum CsvControl {
    Encoding,
    Separator,
    Dates,
    Decimal,
    /// The type of the column with this name.
    ColumnType(String),
    HeaderLine,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum CellType {
    Text,
    Integer,
    Decimal,
    Date,
    Timestamp,
    Boolean,
}
