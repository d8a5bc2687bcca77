//! `exercise.toml` as it is written. `docs/authoring.md` says what each key means, and these names
//! are released.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::dimension::DimensionEntry;
use super::spanned::Spanned;
use crate::course::{Arrival, Extreme, Holds, LessonKind, Observation, Oracle, ValueType};
use crate::dialect::Dialect;

/// The version of the files that we read.
pub const FORMAT: usize = 1;

/// The keys that say how to read the rest of a file.
#[derive(Deserialize)]
pub struct Header {
    pub format: usize,
    kind: Option<String>,
}

impl Header {
    /// A quiz has no other key. The other kinds are read with the rest of the file.
    pub fn is_quiz(&self) -> bool {
        self.kind.as_deref() == Some("quiz")
    }
}

/// For serde, whose defaults are functions.
fn yes() -> bool {
    true
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExerciseFile {
    #[serde(rename = "format")]
    _format: usize,
    pub kind: Spanned<LessonKind>,
    pub dialects: Option<Vec<Dialect>>,
    pub command: Option<String>,
    pub expect: Option<Oracle>,
    #[serde(default = "yes")]
    pub case_sensitive: bool,
    #[serde(default = "yes")]
    pub reruns: bool,
    #[serde(default)]
    pub atomic: bool,
    #[serde(default)]
    pub ordered: bool,
    #[serde(default)]
    pub hide_solution: bool,
    #[serde(default)]
    pub stated_keys: Vec<Spanned<StatedKey>>,
    #[serde(default)]
    pub stated_dates: Vec<Spanned<String>>,
    #[serde(default)]
    pub may_have: Vec<Spanned<Extreme>>,
    pub source: Option<Spanned<SourceEntry>>,
    #[serde(default)]
    pub sources: Vec<Spanned<SourceEntry>>,
    pub dimension: Option<Spanned<DimensionEntry>>,
    #[serde(default)]
    pub dimensions: Vec<Spanned<DimensionEntry>>,
    #[serde(default)]
    pub tables: Vec<TableEntry>,
    pub days: Spanned<Vec<DayEntry>>,

    // Those of an exercise with its own `tables.sql`. The small engine does not know them, and so
    // leaves it to the whole one.
    #[cfg(feature = "lessons")]
    pub design: Option<Spanned<crate::review::DesignFile>>,
    #[cfg(feature = "lessons")]
    pub standing: Option<Spanned<String>>,
    #[cfg(feature = "lessons")]
    #[serde(default)]
    pub facts: Vec<crate::review::lesson::FactsEntry>,
    #[cfg(feature = "lessons")]
    #[serde(default)]
    pub may_be_null: Vec<String>,
    #[cfg(feature = "lessons")]
    #[serde(default)]
    pub plain_columns: Vec<String>,

    #[serde(default)]
    pub observe: Vec<Spanned<Observation>>,
    #[serde(default)]
    pub equivalent: BTreeMap<String, String>,
}

/// The names of columns that are unique together.
pub type UniqueEntry = Spanned<Vec<String>>;

/// A number, or the key's cells as a row of a day spells them: `"A1 | FR"`.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum StatedKey {
    Number(i32),
    Cells(String),
}

/// `[source]`, or one of the `[[sources]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SourceEntry {
    /// For one of several that has no table.
    pub name: Option<Spanned<String>>,
    pub table: Option<Spanned<String>>,
    pub columns: Vec<FieldEntry>,
    #[serde(default)]
    pub unique: Vec<UniqueEntry>,
    #[serde(default)]
    pub holds: Holds,
    pub stamp: Option<Spanned<String>>,
    pub deleted: Option<Spanned<String>>,
    #[serde(default)]
    pub duplicates: bool,
    #[serde(default)]
    pub late: bool,
    #[serde(default = "yes")]
    pub absences: bool,
    #[serde(default)]
    pub live: bool,
    #[serde(default)]
    pub bulk: bool,
}

/// One of the `[[tables]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableEntry {
    pub table: Spanned<String>,
    pub columns: Vec<FieldEntry>,
    #[serde(default)]
    pub rows_are: Arrival,
    #[serde(default)]
    pub unique: Vec<UniqueEntry>,
}

/// A column of the source, or of one of the other tables.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldEntry {
    pub name: Spanned<String>,
    #[serde(rename = "type")]
    pub ty: ValueType,
    #[serde(default)]
    pub not_null: bool,
    #[serde(default)]
    pub key: bool,
    #[serde(default)]
    pub identity: bool,
    pub refers: Option<Refers>,
    /// The source that it refers to.
    pub source: Option<Spanned<String>>,
    #[serde(default)]
    pub blank: bool,
    #[serde(default)]
    pub values: Vec<Spanned<String>>,
    #[serde(default)]
    pub only: bool,
}

#[derive(Deserialize, PartialEq, Eq, Clone, Copy)]
#[serde(rename_all = "kebab-case")]
pub enum Refers {
    AnyKey,
    KnownKey,
}

/// One of the `[[days]]`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DayEntry {
    pub at: Spanned<String>,
    #[serde(default)]
    pub past: bool,
    pub rows: Option<Spanned<String>>,
    #[serde(default)]
    pub tables: BTreeMap<Spanned<String>, Spanned<String>>,
}
