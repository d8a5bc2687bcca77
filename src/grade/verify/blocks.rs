//! The blocks of SQL in a lesson's text must run.

use super::{Place, Verifier};
use crate::course::{Answer, Exercise};
use crate::dialect::Dialect;
use crate::fixture::Fixture;
use crate::msg;
use crate::program::Program;
use crate::protocol::ProblemKind;
use crate::sql::LocatedError;

impl Verifier<'_> {
    pub(super) fn code_blocks_run(&mut self, skipped: &[Dialect]) {
        let exercise = self.exercise;
        for text in exercise.texts.values() {
            for block in text.code_blocks() {
                if let Some(dialect) = dialect_of_block(exercise, &block.label)
                    && !skipped.contains(&dialect)
                    && let Err(located) = run_block(exercise, dialect, block.code)
                {
                    let line = block.line + located.error.span.start.line;
                    let place = Place::in_dialect(text.file.clone(), line, dialect);
                    let message = msg!("verify-block", why = located.error.say(&self.phrases));
                    self.report(ProblemKind::Text, place, message);
                }
            }
        }
    }
}

/// A block that is labelled `sql` is in the exercise's first dialect, and one that is labelled
/// `sql tsql` in that one. No other block is run.
fn dialect_of_block(exercise: &Exercise, label: &str) -> Option<Dialect> {
    let mut words = label.split_whitespace();
    match (words.next(), words.next()) {
        (Some("sql"), None) => Some(exercise.dialects[0]),
        (Some("sql"), Some(word)) => word.parse().ok(),
        _ => None,
    }
}

/// A block must run on the tables that the learner sees, or else on those that the solution leaves.
fn run_block(exercise: &Exercise, dialect: Dialect, sql: String) -> Result<(), LocatedError> {
    let fixture = Fixture::new(exercise, dialect)?;
    let block = Program::new(dialect, &Answer::Sql(sql), None)?;

    let options = Fixture::options_for(&exercise.example);
    let day = &exercise.example.loads()[0];
    let past = fixture.start(&exercise.example, options)?;
    let tables = fixture.deliver(past, day, options)?;
    if block.run(tables.clone(), day.at, options).error.is_none() {
        return Ok(());
    }

    let solved = fixture.solution()?.run(tables, day.at, options).database;
    match block.run(solved, day.at, options).error {
        Some(error) => Err(error),
        None => Ok(()),
    }
}
