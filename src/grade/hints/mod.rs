//! Finds the place in an answer that is behind its failure. The verdict is settled by then, from data
//! alone, and nothing here can change it.
//!
//! A pattern in the text is only a suspect. It is blamed once the answer has been mended there, and
//! played again:
//!
//! ```text
//! WHERE '2026-02-01' BETWEEN valid_from AND valid_to                        loses Marc's open version
//! WHERE ('2026-02-01' BETWEEN valid_from AND valid_to OR valid_to IS NULL)  is right on that history
//! ```
//!
//! So the same BETWEEN gets no blame in a table whose open end is 9999-12-31. The mended text is
//! never shown: a hint says what the place does, and leaves the writing to the learner.
//!
//! | Module | Suspects |
//! |---|---|
//! | `conditions` | NULL, AND and OR, joins, and guesses at one wrong operator |
//! | `keys` | Rows that are matched by the wrong key, or by none |
//! | `versions` | Conditions that pick the wrong versions of a dimension |
//! | `order` | Writes that come in the wrong order |
//! | `statements` | Their lists, their texts, and what they did |
//! | `streams` | Streams and tasks |
//! | `snapshots` | The settings of a dbt snapshot |

mod conditions;
mod keys;
mod order;
mod proof;
#[cfg(feature = "dbt")]
mod snapshots;
mod statements;
mod streams;
mod versions;

use self::proof::{Proof, Prover};
use super::checker::{Checker, Event, Moment};
use super::{Counterexample, Outcome};
use crate::course::{Answer, Exercise};
use crate::diagnosis::Diagnosis;
use crate::dialect::Dialect;
use crate::message::Message;
use crate::program::explain_error;
use crate::span::Span;
use crate::sql::Script;
use crate::sql::mend::{Piece, Suspect, Words, slips};

type Finder = fn(&Case) -> Vec<Suspect>;

/// The first suspect with its proof is the hint. What is wrong on its face comes first, and guesses
/// come last.
const FINDERS: &[(Proof, Finder)] = &[
    (Proof::Changes, streams::append_only),
    (Proof::Mends, streams::task_never_loads),
    (Proof::Changes, |case| slips::and_in_set(&case.words)),
    (Proof::Changes, |case| slips::bare_dates(&case.words)),
    (Proof::Changes, |case| slips::missing_go(&case.words)),
    (Proof::Changes, conditions::compared_with_null),
    (Proof::Changes, conditions::compared_with_itself),
    (Proof::Changes, keys::business_key_as_surrogate),
    (Proof::Changes, statements::read_after_assignment),
    (Proof::Changes, statements::text_with_no_length),
    (Proof::Changes, statements::unique_business_key),
    (Proof::Changes, streams::no_transaction),
    (Proof::Mends, streams::update_as_action),
    (Proof::Mends, statements::procedure_never_called),
    (Proof::Mends, statements::misspelt_text),
    (Proof::Mends, statements::column_read_as_alias),
    (Proof::Mends, statements::goes_on_after_error),
    (Proof::Mends, versions::history_not_read),
    (Proof::Mends, statements::work_table_unused),
    (Proof::Mends, keys::matched_by_attribute),
    (Proof::Mends, keys::window_without_partition),
    (Proof::Mends, conditions::or_without_brackets),
    (Proof::Mends, conditions::filter_after_left_join),
    (Proof::Mends, conditions::not_in_with_null),
    (Proof::Mends, versions::open_end),
    (Proof::Mends, conditions::blind_to_null),
    (Proof::Mends, conditions::all_must_differ),
    (Proof::Mends, conditions::same_for_different),
    (Proof::Mends, keys::update_without_key),
    (Proof::Mends, keys::joined_by_business_key),
    (Proof::Mends, versions::current_for_a_date),
    (Proof::Mends, versions::dates_not_tested),
    (Proof::Mends, versions::between_half_open),
    (Proof::Mends, keys::target_named_twice),
    (Proof::Mends, versions::closed_versions_too),
    (Proof::Mends, conditions::inner_join),
    (Proof::Mends, statements::union_drops_rows),
    (Proof::Mends, statements::equal_rows_inserted),
    (Proof::Mends, statements::distinct_for_latest),
    (Proof::Harmless, order::swapped),
    (Proof::Solves, order::too_early),
    (Proof::Solves, statements::lag_for_lead),
    (Proof::Solves, statements::sorted_backwards),
    (Proof::Solves, conditions::needless_condition),
    (Proof::Solves, conditions::wrong_operator),
    (Proof::Mends, statements::nothing_written),
    (Proof::Mends, statements::writes_again),
];

/// The data has shown the cause of these, and it is none that a likely suspect or a guess could be.
const KNOWN_CAUSES: [Diagnosis; 14] = [
    Diagnosis::OpenTransaction,
    Diagnosis::ClockReadTwice,
    Diagnosis::ClockHasMoved,
    Diagnosis::HashCollision,
    Diagnosis::SymbolInText,
    Diagnosis::FractionLost,
    Diagnosis::FarDate,
    Diagnosis::KeysRunTogether,
    Diagnosis::KeysConfused,
    Diagnosis::MissedShiftedText,
    Diagnosis::MissedEmptyText,
    Diagnosis::MissedPlaceholder,
    Diagnosis::MissedCaseChange,
    Diagnosis::MissedLongValue,
];

pub struct Hint {
    pub message: Message,
    /// In a dbt project, the file that the span is in.
    pub file: Option<String>,
    /// It is nowhere if the hint is about something that the answer lacks.
    pub span: Span,
}

/// A script that has failed, and what is known of how.
struct Case<'a> {
    exercise: &'a Exercise,
    dialect: Dialect,
    sql: &'a str,
    words: Words,
    diagnosis: Diagnosis,
    counterexample: &'a Counterexample,
    /// The counterexample's last load.
    load: Option<&'a Moment>,
    /// The last time that a load was run again.
    rerun: Option<&'a Moment>,
}

impl Case<'_> {
    /// The script's statements, as the dialect divides it. Some need no semicolons.
    fn statements(&self) -> Vec<Piece> {
        let mut statements = Vec::new();
        for span in Script::parse(self.sql, self.dialect).spans() {
            if let (Some(first), Some(last)) = (self.words.at(span), self.words.at_end_of(span)) {
                statements.push(Piece::new(first, last));
            }
        }
        statements
    }

    /// Whether the table that is wrong is just as the last load found it.
    fn did_nothing(&self) -> bool {
        let difference = self.counterexample.difference.as_ref();
        difference.is_some_and(|rows| rows.actual == rows.before)
    }
}

/// Adds to an outcome what helps someone to mend the answer: the warnings that Run gives, the
/// streams and tasks of its counterexample, and a hint or the help for its error.
pub fn advise(exercise: &Exercise, dialect: Dialect, answer: &Answer, outcome: &mut Outcome) {
    // Any one part runs the whole answer, which is all that warnings and errors need. It judges only
    // its own dimension, and so can prove no hint.
    let first_part = exercise
        .has_several_parts()
        .then(|| exercise.focused_on(&exercise.all_parts()[0]));
    let exercise = first_part.as_ref().unwrap_or(exercise);

    let shown = outcome.counterexample.as_ref();
    let history = shown.map_or(&exercise.example, |it| &it.history);
    let history = exercise.own_history(history).into_owned();
    let prover = Prover::new(exercise, dialect, answer, &history);

    // A part may stop at wrong rows before it comes to the error, and any edit would seem to mend it.
    let meets_error = |_: &mut _| first_part.is_none() || prover.error_of(answer).is_some();
    if let Some(error) = outcome.error.take_if(meets_error) {
        let explained = explain_error(error, answer, dialect, &|mended| prover.error_of(mended));
        outcome.error = Some(explained);
    }

    let Ok(mut checker) = Checker::new(exercise, dialect, answer) else {
        return;
    };
    checker.start_trace();
    if shown.is_some() {
        checker.play(&exercise.example);
    }
    checker.play(&history);
    let moments = checker.take_trace();
    outcome.warnings = warnings(&checker, &moments);
    let load = moments
        .iter()
        .rfind(|it| matches!(it.event, Event::Run | Event::Wait));

    if let (Some(diagnosis), Some(counterexample), None) = (outcome.diagnosis(), shown, &first_part)
    {
        outcome.hint = match answer {
            Answer::Sql(sql) => first_proven(
                &prover,
                &Case {
                    exercise,
                    dialect,
                    sql,
                    words: Words::of(sql, dialect),
                    diagnosis,
                    counterexample,
                    load,
                    rerun: moments.iter().rfind(|it| matches!(it.event, Event::Rerun)),
                },
            ),
            #[cfg(feature = "dbt")]
            Answer::Project(files) => snapshots::wrong_setting(exercise, files, &prover),
            #[cfg(not(feature = "dbt"))]
            Answer::Project(_) => None,
        };
    }
    if let (Some(counterexample), Some(load)) = (&mut outcome.counterexample, load) {
        streams::show_streams_and_tasks(counterexample, load);
    }
}

/// Each once, however many runs gave it.
fn warnings(checker: &Checker, moments: &[Moment]) -> Vec<Message> {
    let mut warnings = checker.answer().warnings();
    for report in moments.iter().flat_map(|moment| &moment.run.reports) {
        for warning in report.all_warnings() {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
    warnings
}

fn first_proven(prover: &Prover, case: &Case) -> Option<Hint> {
    for (proof, find) in FINDERS {
        if KNOWN_CAUSES.contains(&case.diagnosis) && !matches!(proof, Proof::Changes) {
            continue;
        }
        for suspect in find(case) {
            let mended = suspect.mended.map(Answer::Sql);
            if mended.is_none_or(|mended| prover.proves(*proof, &mended)) {
                return Some(Hint {
                    message: suspect.message,
                    file: None,
                    span: suspect.span,
                });
            }
        }
    }
    None
}
