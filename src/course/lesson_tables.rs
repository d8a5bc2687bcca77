//! The tables of a lesson that has a `tables.sql`. They are made by that script, with its defaults,
//! sequences and helper tables, and not from a description in `exercise.toml`.

use chrono::NaiveDateTime;

use super::{Day, Exercise, History};
use crate::message::Message;
use crate::span::Span;
use crate::sql::{Database, LocatedError, Script};

pub const TABLES_SCRIPT: &str = "tables.sql";

/// `review` implements it, since it is what knows a user's own tables.
pub trait LessonTables {
    /// The text of `tables.sql`.
    fn script(&self) -> &str;

    /// The tables without their sample rows.
    fn empty(&self) -> Database;

    /// Makes an answer's procedures and other definitions, as a review does.
    fn install(&self, answer: &str) -> Result<Installed, LocatedError>;

    /// The same on tables that earlier days' answers have run on. Their code is replaced, and the
    /// tables that they made stay.
    fn install_again(
        &self,
        answer: &str,
        database: Database,
        now: NaiveDateTime,
    ) -> Result<Installed, LocatedError>;

    /// Puts a history's past in the tables.
    fn start(&self, empty: Database, exercise: &Exercise, history: &History) -> Database;

    /// Puts a day's rows in the source, or among the facts.
    fn deliver(
        &self,
        database: Database,
        exercise: &Exercise,
        day: &Day,
    ) -> Result<Database, LocatedError>;

    /// For a statement that was added to an answer, the word that says what it is.
    fn word_if_ours(&self, answer: &str, span: Span) -> Option<&'static str>;

    /// The messages with each name as the script spells it.
    fn spelled(&self, messages: &[Message]) -> Vec<Message>;

    /// What hidden histories put in the facts, in words.
    fn rules_of_facts(&self) -> Vec<Message>;

    /// Which odd values hidden histories have, and which they never have, in words.
    fn rules_of_limits(&self, exercise: &Exercise) -> Vec<Message>;
}

pub struct Installed {
    pub database: Database,
    /// What is left of the answer to run, with a call of its procedure if it has none.
    pub script: Script,
}
