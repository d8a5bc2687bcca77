//! A load on a teacher's own tables. It is held to the design just as in a review.

use super::{GivenTables, Kind, OwnLesson, Result};
use crate::course::{Day, Exercise, Source, Target, ValueType};
use crate::message::Message;
use crate::msg;
use crate::protocol::{HarderSources, LoadDesign};
use crate::review::Trial;
use crate::review::subject::{OwnTable, Subject};
use crate::scd::Row;
use crate::sql::{Database, Error, ErrorKind};

pub struct OwnLoad {
    source: OwnTable,
}

impl OwnLoad {
    /// `made` are the standing rows that the answer must add, beyond those of the script.
    pub fn lesson(
        given: GivenTables,
        design: &LoadDesign,
        made: Vec<Row>,
    ) -> Result<(OwnLesson, Source, Target)> {
        let standing = |_: &Database, table: &OwnTable| [table.standing_rows(), made].concat();
        let trial = Trial::with_standing_rows(&given.subject, design, standing)?;
        let load = Self {
            source: trial.source.clone(),
        };
        let (empty, exercise) = (trial.start, trial.exercise);
        let target = exercise.dimension.expect("a trial has a dimension");

        // A row of the example has no cell for a value that can't be chosen, or can't be written.
        let mut source = exercise.source;
        for field in &mut source.table.fields {
            field.blank = field.closed && (field.blank || field.ty == ValueType::Other);
        }

        let lesson = OwnLesson {
            subject: given.subject,
            empty,
            dimension: design.dimension.clone(),
            kind: Kind::Load(load),
        };
        Ok((lesson, source, target))
    }

    pub(super) fn deliver(
        &self,
        subject: &Subject,
        database: Database,
        exercise: &Exercise,
        day: &Day,
    ) -> Result<Database> {
        // To a review this is a load that it can't judge. In a lesson it is the learner's mistake.
        let table = &exercise.source.table;
        let stored = database.table(&table.name);
        if stored.is_none_or(|it| it.columns.len() != table.fields.len()) {
            let message = msg!("cannot-deliver", table = &self.source.name);
            return Err(Error::new(ErrorKind::Sql, message).into());
        }

        let delivered =
            subject.deliver_extract(database, &self.source, &table.fields, &day.rows, day.at);
        // Its place would be in a script that the learner does not see.
        delivered.map_err(|located| located.error.unplaced().into())
    }
}

/// The keys of `[design.tries]` that are on although the source's DDL rules them out, each with why.
pub fn ruled_out(tries: HarderSources, source: &Source) -> Vec<(&'static str, Message)> {
    let table = &source.table.name;
    let mut keys = Vec::new();
    if tries.duplicates && !source.duplicates {
        keys.push(("duplicates", msg!("own-no-duplicates", table = table)));
    }
    if tries.late_rows && !source.late {
        keys.push(("late_rows", msg!("own-no-late-rows", table = table)));
    }
    keys
}
