//! A teacher's own tables, as those of a lesson.
//!
//! A review makes its tables for one load. Here they are made once, for every learner's answer, and
//! with no need of the solution, which a published lesson may lack.

mod facts;
mod limits;
mod load;
mod mentions;
mod query;
mod values;

use chrono::NaiveDateTime;

pub use self::facts::{FactsEntry, time_in};
pub use self::limits::is_negative;
pub use self::load::{OwnLoad, ruled_out};
pub use self::mentions::Mentions;
pub use self::query::{OwnQuery, QueryPlan};
pub use self::values::{learn_from_example, odd_numbers, prefer};
use super::fields::table_spec;
use super::spelling::Spellings;
use super::subject::{OwnTable, Subject};
use super::validation::{find_table, validated};
use crate::course::{Day, Exercise, History, Installed, LessonTables, TableSpec};
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;
use crate::protocol::LoadDesign;
use crate::span::Span;
use crate::sql::{Database, Error, LocatedError};

type Result<T> = std::result::Result<T, LocatedError>;

/// What `tables.sql` has made, with its sample rows.
pub struct GivenTables {
    pub subject: Subject,
}

impl GivenTables {
    pub fn new(dialect: Dialect, script: &str) -> Result<Self> {
        let subject = Subject::of_tables(dialect, script)?;
        Ok(Self { subject })
    }

    pub fn validated(&self, design: &LoadDesign) -> Result<LoadDesign> {
        validated(&self.subject, design)
    }

    /// With each column's values as its DDL has them.
    pub fn spec_of(&self, table: &OwnTable) -> Result<TableSpec> {
        let spec = table_spec(&self.subject.database, &table.path);
        spec.ok_or_else(|| Error::cannot_run(msg!("fields-no-row", table = &table.name)).into())
    }

    /// For rows that are written with a cell for each column, which may be NULL.
    pub fn every_column_of(&self, name: &str) -> Result<TableSpec> {
        let mut spec = self.spec_of(find_table(&self.subject, name)?)?;
        for field in &mut spec.fields {
            (field.blank, field.not_null) = (false, false);
        }
        Ok(spec)
    }
}

pub struct OwnLesson {
    subject: Subject,
    /// Without the sample rows.
    empty: Database,
    /// Its name in the design.
    dimension: String,
    kind: Kind,
}

enum Kind {
    Load(OwnLoad),
    Query(OwnQuery),
}

impl OwnLesson {
    /// The tables that hidden histories fill with facts.
    pub fn fact_tables(&self) -> Vec<TableSpec> {
        match &self.kind {
            Kind::Load(_) => Vec::new(),
            Kind::Query(query) => query.facts.iter().map(|it| it.spec.clone()).collect(),
        }
    }
}

impl LessonTables for OwnLesson {
    fn script(&self) -> &str {
        &self.subject.tables_sql
    }

    fn empty(&self) -> Database {
        self.empty.clone()
    }

    fn install(&self, answer: &str) -> Result<Installed> {
        match self.kind {
            Kind::Load(_) => self.subject.install(answer, self.empty()),
            Kind::Query(_) => self.subject.as_one_run(answer, self.empty()),
        }
    }

    fn install_again(
        &self,
        answer: &str,
        database: Database,
        now: NaiveDateTime,
    ) -> Result<Installed> {
        match self.kind {
            Kind::Load(_) => {
                // Only on fresh tables does an error in a definition show.
                self.install(answer)?;
                self.subject.install_again(answer, database, now)
            }
            Kind::Query(_) => self.subject.as_one_run(answer, database),
        }
    }

    fn start(&self, empty: Database, exercise: &Exercise, history: &History) -> Database {
        match &self.kind {
            Kind::Load(_) => empty,
            Kind::Query(_) if history.is_sample => self.subject.database.clone(),
            Kind::Query(query) => query.with_past(empty, exercise, history),
        }
    }

    fn deliver(&self, database: Database, exercise: &Exercise, day: &Day) -> Result<Database> {
        match &self.kind {
            Kind::Load(load) => load.deliver(&self.subject, database, exercise, day),
            Kind::Query(query) => Ok(query.with_facts(database, exercise, day)),
        }
    }

    fn word_if_ours(&self, answer: &str, span: Span) -> Option<&'static str> {
        self.subject.word_if_added_to(answer, span)
    }

    fn spelled(&self, messages: &[Message]) -> Vec<Message> {
        let spellings = Spellings::new(&self.subject, &self.dimension);
        messages.iter().map(|it| spellings.in_message(it)).collect()
    }

    fn rules_of_facts(&self) -> Vec<Message> {
        match &self.kind {
            Kind::Load(_) => Vec::new(),
            Kind::Query(query) => query.facts.iter().flat_map(|it| it.rules()).collect(),
        }
    }

    fn rules_of_limits(&self, exercise: &Exercise) -> Vec<Message> {
        match &self.kind {
            Kind::Load(_) => limits::of_load(exercise),
            Kind::Query(_) => limits::of_query(exercise),
        }
    }
}
