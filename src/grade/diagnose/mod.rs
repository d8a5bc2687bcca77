//! Names the mistake behind a shrunk counterexample. It never reads the answer's text: it has the
//! rows that differ, and it may play small variations of the scenario to test a guess.
//!
//! Say that the scenario has shrunk to one key, whose city goes from Paris to NULL:
//!
//! ```text
//! before     1 Marc Paris [Jan 5, open)
//! expected   1 Marc Paris [Jan 5, Mar 15)   1 Marc NULL [Mar 15, open)
//! actual     1 Marc Paris [Jan 5, open)
//!
//! circumstances.rs   right with a still clock, or in another order?   no
//! rows.rs            a new key, a deleted one, several rows for it?   no
//!                    a change that left no trace?                     yes, so why?
//! missed_change.rs   to or from '', or a stand-in for NULL?           no
//!                    to or from NULL?                                 yes: missed-null-change
//! ```
//!
//! Had the key's rows been the right ones, `cells.rs` would have looked at the first wrong cell.
//! `results.rs` does the same job for a query.
//!
//! Each of those files has ordered lists of tests, and the first test that holds gives the
//! diagnosis. So a test may take it that those before it do not hold, and the more exact of two
//! tests goes first.
//!
//! CONTRIBUTING.md has the steps to add a diagnosis.

mod cells;
mod circumstances;
mod conventions;
mod dimension;
mod key_evidence;
mod keys;
mod missed_change;
mod results;
mod rows;

use super::checker::{Checker, FailedCheck, Symptom};
use super::scenarios::{Scenario, SuspectValues};
use super::{Difference, Explanation};
use crate::course::{Exercise, History};
use crate::diagnosis::Diagnosis;
use crate::message::Message;
use crate::msg;
use crate::value::Value;

/// Mistakes of a trigger that expects one row, or takes each UPDATE for a change.
const ONE_ROW_AT_A_TIME: [Diagnosis; 8] = [
    Diagnosis::NeedlessVersion,
    Diagnosis::NullSeenAsChange,
    Diagnosis::ComparedWithOldVersion,
    Diagnosis::OnlySomeChanges,
    Diagnosis::DuplicateVersion,
    Diagnosis::NewCustomerForgotten,
    Diagnosis::DeleteMissed,
    Diagnosis::DependsOnOrder,
];

/// What a diagnosis has to go on.
pub struct Evidence<'a> {
    pub checker: &'a Checker<'a>,
    pub suspects: &'a SuspectValues,
    /// Shrunk. There is none if only the exercise's example fails, and so nothing to vary.
    pub scenario: Option<&'a Scenario>,
    /// It ends with the day that goes wrong.
    pub history: &'a History,
    pub failure: &'a FailedCheck,
}

/// `None` for an error, which speaks for itself.
pub fn diagnose(evidence: &Evidence) -> Option<Explanation> {
    let explanation = match &evidence.failure.symptom {
        Symptom::Error(_) => return None,
        Symptom::Obvious(explanation) => return Some(explanation.clone()),
        Symptom::SourceChanged(difference) => {
            Explanation::new(Diagnosis::SourceChanged).with("table", &difference.name)
        }
        Symptom::PartialCommit {
            statement,
            difference,
        } => Explanation::new(Diagnosis::NotAtomic)
            .with("table", &difference.name)
            .with("line", statement.start.line as usize),
        Symptom::WrongDimension(difference) => circumstances::diagnose(evidence, difference)
            .or_else(|| dimension::diagnose(evidence, difference))
            .unwrap_or_else(|| results::diagnose(evidence, difference)),
        Symptom::WrongResult(difference) => circumstances::diagnose(evidence, difference)
            .or_else(|| conventions::diagnose_table(evidence, difference))
            .unwrap_or_else(|| results::diagnose(evidence, difference)),
    };

    let date = evidence.history.days[evidence.failure.day].at.date();
    let mut explanation = explanation.with("date", date.to_string());
    if explanation.diagnosis == Diagnosis::RerunChangesData
        && let Symptom::WrongDimension(difference) = &evidence.failure.symptom
        && let Some(note) = dimension::effect_of_rerun(evidence, difference)
    {
        explanation = note.with("diagnosis", explanation.message);
    }
    let explanation = with_note_for_review(explanation, evidence.exercise());
    Some(with_note_on_bulk(explanation, evidence.exercise()))
}

impl<'a> Evidence<'a> {
    fn exercise(&self) -> &'a Exercise {
        self.checker.exercise()
    }
}

/// The diagnosis of the first test that holds.
fn first_that_holds<E, T>(tests: &[(Diagnosis, T)], evidence: &E) -> Option<Diagnosis>
where
    T: Fn(&E) -> bool,
{
    let (diagnosis, _) = tests.iter().find(|(_, holds)| holds(evidence))?;
    Some(*diagnosis)
}

/// A review has no task, but only a design that was worked out from the load's own habits.
fn with_note_for_review(explanation: Explanation, exercise: &Exercise) -> Explanation {
    let note = match explanation.diagnosis {
        _ if exercise.source.own.is_none() || exercise.own_tables.is_some() => return explanation,
        Diagnosis::MissingCustomerClosed
        | Diagnosis::MissingCustomerDeleted
        | Diagnosis::DeleteMissed => msg!("with-missing-keys-note"),
        Diagnosis::NeedlessVersion => msg!("with-needless-version-note"),
        _ => return explanation,
    };
    Explanation::worded(explanation.diagnosis, note).with("diagnosis", explanation.message)
}

fn with_note_on_bulk(explanation: Explanation, exercise: &Exercise) -> Explanation {
    if !exercise.source.bulk || !ONE_ROW_AT_A_TIME.contains(&explanation.diagnosis) {
        return explanation;
    }
    let note = msg!("with-bulk-note", table = &exercise.source.table.name);
    Explanation::worded(explanation.diagnosis, note).with("diagnosis", explanation.message)
}

/// What a sentence is about: "Your query", or a table's name.
fn subject(difference: &Difference) -> Message {
    if difference.name.is_empty() {
        msg!("subject-query")
    } else {
        msg!("subject-table", table = &difference.name)
    }
}

/// Values as SQL would list them: `(1, 'Marc', NULL)`.
fn as_tuple<'v>(values: impl IntoIterator<Item = &'v Value>) -> String {
    let literals: Vec<String> = values.into_iter().map(Value::literal).collect();
    format!("({})", literals.join(", "))
}
