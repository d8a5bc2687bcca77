//! A lesson as the studio's forms see it, and the changes that they make to its `exercise.toml`.
//!
//! The files are all that the studio keeps. A form shows what is read from them, and its changes
//! are written back into them, so a form and the text of a file never disagree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Bundle, Files, Page};
use crate::dialect::Dialect;

pub const EXERCISE_PATH: &str = "exercise.toml";

/// Makes the edits, and reads the lesson. It carries its own bundle, since a lesson that is being
/// written often can't be read.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OutlineLesson {
    pub bundle: Bundle,
    pub edits: Vec<ExerciseEdit>,
    /// The path of the text to make a page of, such as `en.md`.
    pub text: Option<String>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outline {
    /// `exercise.toml` after the edits, with its comments and its layout.
    pub exercise_file: String,
    /// There is none for a quiz, or if there is a mistake in the tables or the rules. A wrong cell
    /// or date does not stand in its way, so that the form which made the mistake can mend it.
    pub exercise: Option<ExerciseOutline>,
    /// The first mistake in the files. Unless it is in an image, there is no page and no rules.
    pub problem: Option<FileProblem>,
    pub page: Option<Page>,
    /// What a check holds an answer to, as HTML.
    pub rules: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileProblem {
    /// Inside the lesson's folder.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    pub message: String,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExerciseOutline {
    /// Whether a `tables.sql` makes them. It then has one dialect, and no day is past.
    pub has_own_tables: bool,
    pub dialects: Vec<Dialect>,
    /// Those that mean something in this exercise, each with whether it is on.
    pub switches: BTreeMap<RuleSwitch, bool>,
    /// The tables that rows arrive in, the sources first.
    pub tables: Vec<ExampleTable>,
    pub days: Vec<ExampleDay>,
    /// Mutants that are right too, each with the reason.
    pub equivalent: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExampleTable {
    /// Empty for a source that only shapes the dimension's past.
    pub name: String,
    /// Those that a row has a cell for.
    pub columns: Vec<ExampleColumn>,
    /// Whether a day that gives it no rows has those of the day before, and not none.
    pub repeats: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExampleColumn {
    pub name: String,
    /// Only text can be empty without being NULL.
    pub is_text: bool,
    pub is_key: bool,
    #[serde(default)]
    pub not_null: bool,
}

/// Each cell as the file spells it: `NULL`, `''` for empty text, and anything else bare.
pub type ExampleRows = Vec<Vec<String>>;

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExampleDay {
    pub at: String,
    pub is_past: bool,
    /// For each of the tables, if the day gives it any.
    pub rows: Vec<Option<ExampleRows>>,
}

/// A rule that is on or off. Its name is that of its key, or of its word in `may_have`.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, IntoStaticStr,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum RuleSwitch {
    Reruns,
    Atomic,
    Ordered,
    Absences,
    Duplicates,
    TwiceADay,
    Late,
    CaseSensitive,
    Fractions,
    LongText,
    PaddedText,
    LargeNumbers,
    FarDates,
    UnorderedKeys,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ExerciseEdit {
    Switch(RuleSwitch, bool),
    Dialects(Vec<Dialect>),
    /// Counted from 0.
    SetDay(usize, ExampleDay),
    /// Adds the day after the last, with no rows of its own.
    AddDay,
    RemoveDay(usize),
    /// With no reason, the mutant is taken off the list.
    Equivalent {
        name: String,
        reason: Option<String>,
    },
    /// Takes in what has changed between two lessons that were made from SQL, and keeps the rest.
    /// Of one that was made elsewhere, `earlier` has only the `tables.sql`.
    Remade {
        earlier: Files,
        fresh: Files,
    },
}
