//! An exercise once it has been read and found sound: all that the grader needs to know of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use chrono::NaiveDateTime;
use serde::Deserialize;

use super::{
    Answer, Arrival, FactReport, Field, Files, History, KeyList, LessonKind, LessonTables, Parts,
    TableSpec, Text, ValueType,
};
use crate::dialect::Dialect;
use crate::message::LanguageTag;
use crate::scd::{Dimension, Key, Role, Row};
use crate::sql::Database;
use crate::value::Value;

#[derive(Clone)]
pub struct Exercise {
    // What the learner reads, and the answers that come with it.
    pub id: String,
    pub kind: LessonKind,
    /// Never empty. Each has a starter.
    pub dialects: Vec<Dialect>,
    pub texts: BTreeMap<LanguageTag, Text>,
    pub starters: BTreeMap<Dialect, Answer>,
    /// One for each dialect, or none if they are hidden and the check can do without.
    pub solutions: BTreeMap<Dialect, Answer>,
    /// Whether no page may show a solution.
    pub hides_solution: bool,
    /// Those of the files that it was read from, inside its folder.
    pub paths: Vec<String>,
    pub wrong: Vec<WrongAnswer>,
    /// Mutants of the solution that are right too, each with the reason.
    pub equivalent: BTreeMap<String, String>,
    pub report: Option<FactReport>,

    // What an answer runs on.
    pub source: Source,
    pub dimension: Option<Target>,
    /// The tables that are neither the source nor the dimension.
    pub tables: Vec<TableSpec>,
    /// The other sources and dimensions, if it has several.
    pub parts: Parts,
    /// Only if a script of its own makes the tables.
    pub own_tables: Option<Rc<dyn LessonTables>>,
    /// Runs when the tables are made and the past is in them.
    pub setup: BTreeMap<Dialect, String>,
    /// For an answer of dbt files, the files that it is given.
    pub project: Files,
    /// For an answer of dbt files, the command that runs it.
    pub command: Option<String>,
    /// The history that the learner sees.
    pub example: History,

    // How an answer is judged.
    pub oracle: Oracle,
    pub observations: Vec<Observation>,
    /// Keys whose latest past values the task states, so that every variation keeps them.
    pub stated_keys: Vec<Key>,
    /// Dates that the task states, around which hidden data gathers.
    pub stated_dates: Vec<NaiveDateTime>,
    pub may_have: Vec<Extreme>,
    /// Whether values may differ in letter case alone. In T-SQL it also sets the collation.
    pub case_sensitive: bool,
    /// Whether a second run on the same day must change nothing.
    pub reruns: bool,
    /// Whether no commit may show half a load.
    pub atomic: bool,
    /// Whether the order of a query's rows counts.
    pub ordered: bool,
}

impl Exercise {
    /// Whether an answer is a dbt project, and not a script.
    pub fn is_dbt(&self) -> bool {
        self.command.is_some()
    }

    /// The small engine reads no such lesson, and so drops what depends on this.
    pub fn lesson_tables(&self) -> Option<&dyn LessonTables> {
        let tables = self.own_tables.as_deref();
        tables.filter(|_| cfg!(feature = "lessons"))
    }

    /// Whether the answer makes the tables that it fills, so that no past can be put in them.
    pub fn starts_from_nothing(&self) -> bool {
        let needs_answer =
            |target: &Target| target.made_by_answer || target.holds_more_than_the_model_knows();
        self.is_dbt() || self.dimensions().any(needs_answer)
    }

    /// Whether the answer has rows or cells to fill in a table other than the dimension.
    pub fn fills_other_tables(&self) -> bool {
        self.tables.iter().any(|table| {
            table.arrival == Arrival::Never || table.fields.iter().any(|field| field.blank)
        })
    }

    /// Whether the answer must leave one of its other tables as it found it.
    pub fn only_reads(&self, table: &TableSpec) -> bool {
        if self.kind == LessonKind::Query {
            return true;
        }
        let is_left_for_answer = |field: &Field| field.blank && !field.identity;
        table.arrival != Arrival::Never && !table.fields.iter().any(is_left_for_answer)
    }

    /// Whether a check runs the solution, to learn what is expected.
    pub fn needs_solution(&self) -> bool {
        self.oracle == Oracle::Solution
            || !self.observations.is_empty()
            || self.fills_other_tables()
    }

    pub fn has_surrogate_key(&self) -> bool {
        match &self.dimension {
            Some(target) => target.model.position(Role::SurrogateKey).is_some(),
            None => false,
        }
    }
}

/// The rows that arrive each day. If its table has no name, they only shape the dimension's past.
#[derive(Clone)]
pub struct Source {
    pub table: TableSpec,
    pub holds: Holds,
    /// The position of the column that says when a row changed.
    pub stamp: Option<usize>,
    /// The position of the column that says that a row was deleted: a flag, or an operation.
    pub deleted: Option<usize>,
    /// Whether a day can bring several rows for one key.
    pub duplicates: bool,
    /// Whether a day can bring changes older than ones already seen.
    pub late: bool,
    /// Whether a key can be absent from an extract after it was in one.
    pub absences: bool,
    /// Whether it is changed by INSERT, UPDATE and DELETE, as a stream needs, and not reloaded.
    pub live: bool,
    /// Whether those statements each reach several rows, and save some that have not changed.
    pub bulk: bool,
    pub keys: KeyList,
    /// Only if it is a user's own table, in a review.
    pub own: Option<OwnSource>,
}

/// What a review knows of its source, and a lesson has no need to.
#[derive(Clone)]
pub struct OwnSource {
    /// Has the table, as the user's DDL made it.
    pub database: Database,
    /// Whether the load may run again on the same day, with other values.
    pub twice_a_day: bool,
    /// Only if its DDL says anything about several columns together.
    pub row_rules: Option<RowRules>,
}

/// Gives a row with its computed columns filled in, or `None` if a constraint refuses it.
pub type RowRules = Rc<dyn Fn(&Row) -> Option<Row>>;

impl Source {
    // The values in a column of operations.
    pub const INSERT: &str = "I";
    pub const UPDATE: &str = "U";
    pub const DELETE: &str = "D";

    pub fn key_of(&self, row: &[Value]) -> Key {
        let cells = self.table.fields.iter().zip(row);
        cells
            .filter(|(field, _)| field.key)
            .map(|(_, cell)| cell.clone())
            .collect()
    }

    /// The columns of the business key.
    pub fn key_fields(&self) -> Vec<&Field> {
        self.table.fields.iter().filter(|field| field.key).collect()
    }

    /// The positions of the columns that describe a key.
    pub fn attributes(&self) -> Vec<usize> {
        let mut attributes = Vec::new();
        for (position, field) in self.table.fields.iter().enumerate() {
            let is_about_change = Some(position) == self.stamp || Some(position) == self.deleted;
            if !field.key && !is_about_change {
                attributes.push(position);
            }
        }
        attributes
    }

    pub fn row_rules(&self) -> Option<&RowRules> {
        self.own.as_ref()?.row_rules.as_ref()
    }

    pub fn stamp_of(&self, row: &[Value]) -> Option<NaiveDateTime> {
        row[self.stamp?].as_timestamp()
    }

    pub fn is_deletion(&self, row: &[Value]) -> bool {
        self.deleted.is_some_and(|position| {
            let cell = &row[position];
            cell.is_true() || cell.as_text() == Some(Self::DELETE)
        })
    }

    /// Whether the column that marks a deletion also tells an insert from an update, as in change
    /// data capture.
    pub fn has_operations(&self) -> bool {
        let fields = &self.table.fields;
        self.deleted
            .is_some_and(|position| matches!(fields[position].ty, ValueType::Text(_)))
    }
}

/// What the source table holds on a load day.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holds {
    /// Every current row.
    #[default]
    Extract,
    /// The changes since the last load.
    Changes,
    /// All changes so far.
    Log,
}

/// The exercise's dimension.
#[derive(Clone)]
pub struct Target {
    pub table: TableSpec,
    pub model: Dimension,
    /// What the model was made of, to put it in words.
    #[cfg(feature = "lessons")]
    pub design: Rc<crate::protocol::LoadDesign>,
    /// Whether versions start at the source's stamp, and not at the load.
    pub dated_by_source: bool,
    /// Whether the answer makes the table, as a dbt snapshot does.
    pub made_by_answer: bool,
    /// Rows that belong to no key of the source, such as an unknown member. They must be there after
    /// each load, and no load may change them.
    pub standing: Vec<Row>,
    /// Of a Type 4 pair, the table with one row for each key.
    pub current: Option<CurrentTable>,
}

#[derive(Clone)]
pub struct CurrentTable {
    pub table: TableSpec,
    pub model: Dimension,
}

impl Target {
    /// The model of the dimension or of its current table, if either has this name.
    pub fn model_of(&self, table: &str) -> Option<&Dimension> {
        match &self.current {
            _ if self.table.name == table => Some(&self.model),
            Some(current) if current.table.name == table => Some(&current.model),
            _ => None,
        }
    }

    /// Whether a key is that of a standing row.
    pub fn is_standing(&self, key: &Key) -> bool {
        let mut rows = self.standing.iter();
        rows.any(|row| self.model.key_of(row) == *key)
    }

    /// Whether only the answer can make the rows of earlier loads, as with its own hashes.
    pub fn holds_more_than_the_model_knows(&self) -> bool {
        self.model.has(Role::Hash) || self.current.is_some()
    }
}

/// Where the expected tables come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Oracle {
    /// The SCD model, which runs no SQL.
    Model,
    Solution,
}

/// SQL whose result must be the same after the answer as after the solution.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Observation {
    pub name: String,
    pub sql: String,
    /// What to tell a learner whose answer it fails on.
    #[serde(default)]
    pub says: BTreeMap<LanguageTag, String>,
    /// Where it starts in `exercise.toml`.
    #[serde(skip)]
    pub line: u32,
}

/// Data that a check makes only if the exercise asks for it, because its task must then say that it
/// can occur.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extreme {
    /// Timestamps down to a microsecond.
    Fractions,
    /// Text that fills its column.
    LongText,
    /// Text with a space at one end.
    PaddedText,
    /// Numbers that fill their type, and surrogate keys above a billion.
    LargeNumbers,
    /// Dates from 1753 to 9999.
    FarDates,
    /// Surrogate keys that do not rise with time.
    UnorderedKeys,
}

/// A mistake that the author expects, which the grader must catch and name.
#[derive(Clone)]
pub struct WrongAnswer {
    /// Inside the exercise's folder, with no `.sql`.
    pub path: String,
    pub dialect: Dialect,
    /// The id of the diagnosis, or of the verdict, that it must get.
    pub diagnosis: String,
    pub answer: Answer,
}
