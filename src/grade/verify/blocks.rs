//! The blocks of SQL in a lesson's text must run, in each dialect in which they are shown.
//!
//! A text with no `<!-- in … -->` line may have been written for its first dialect alone, and its
//! hints' blocks only to be read. There, what fails elsewhere is a note and not a problem.

use std::collections::BTreeMap;

use super::{Place, Verifier};
use crate::course::{Example, Exercise, Text};
use crate::dialect::Dialect;
use crate::fixture::Fixture;
use crate::msg;
use crate::protocol::ProblemKind;
use crate::sql::{ErrorKind, LocatedError};

/// The error of a block in a dialect, by whether it is meant to have one. Translations mostly share
/// their blocks, and each is run once.
type Errors = BTreeMap<(String, Dialect, bool), Option<LocatedError>>;

impl Verifier<'_> {
    pub(super) fn code_blocks_run(&mut self, skipped: &[Dialect]) {
        let exercise = self.exercise;
        let mut errors = Errors::new();
        for text in exercise.texts.values() {
            for example in text.examples() {
                let dialects = dialects_of(exercise, &example).into_iter();
                for dialect in dialects.filter(|it| !skipped.contains(it)) {
                    let key = (example.sql.clone(), dialect, example.fence.is_meant_to_fail);
                    let error = errors.entry(key);
                    let error = error.or_insert_with(|| error_of(exercise, dialect, &example));
                    self.judge_block(text, &example, dialect, error.as_ref());
                }
            }
        }
    }

    fn judge_block(
        &mut self,
        text: &Text,
        example: &Example,
        dialect: Dialect,
        error: Option<&LocatedError>,
    ) {
        let is_meant_to_fail = example.fence.is_meant_to_fail;
        let (message, line) = match error.map(|located| &located.error) {
            None if is_meant_to_fail => (msg!("verify-block-runs"), 0),
            None => return,
            // What we can't run says nothing of what a warehouse would do.
            Some(error) if is_meant_to_fail && matches!(error.kind, ErrorKind::Sql) => return,
            Some(error) => {
                let why = error.say(&self.phrases);
                (msg!("verify-block", why = why), error.span.start.line)
            }
        };
        let message = msg!(
            "verify-in-dialect",
            dialect = dialect.title(),
            problem = message
        );
        let place = Place::in_dialect(text.file.clone(), example.line + line, dialect);

        let is_own_dialect = dialect == example.fence.dialect.unwrap_or(self.exercise.dialects[0]);
        if text.has_sections() || is_meant_to_fail || (is_own_dialect && !example.is_aside) {
            self.report(ProblemKind::Text, place, message);
        } else {
            let note = self.error_at(place, message);
            self.notes.push(note);
        }
    }
}

/// Those that a reader can run it in.
fn dialects_of(exercise: &Exercise, example: &Example) -> Vec<Dialect> {
    let mut dialects = exercise.dialects.clone();
    if let Some(shown_in) = &example.shown_in {
        dialects.retain(|dialect| shown_in.contains(dialect));
    }
    match example.fence.dialect {
        Some(named) if !dialects.is_empty() => vec![named],
        _ => dialects,
    }
}

fn error_of(exercise: &Exercise, dialect: Dialect, example: &Example) -> Option<LocatedError> {
    let outcome = Fixture::new(exercise, dialect)
        .and_then(|fixture| fixture.run_block(&example.sql, example.fence.is_meant_to_fail));
    outcome.map_or_else(Some, |block| block.run.error)
}
