//! Plays an answer through one history again, for a learner to step through. The answer need not be
//! the one that the history broke.

use super::Counterexample;
use super::checker::{Checker, Event, FailedCheck, Moment, Symptom};
use crate::course::{Answer, Exercise, History};
use crate::dialect::Dialect;
use crate::sql::LocatedError;

pub struct Replay {
    /// There is at least one. If the answer goes wrong, it does so in the last.
    pub moments: Vec<Moment>,
    /// How it goes wrong.
    pub failure: Option<Counterexample>,
}

/// The error is that of an answer, or a lesson, with which no history can begin.
pub fn replay(
    exercise: &Exercise,
    dialect: Dialect,
    answer: &Answer,
    history: &History,
) -> Result<Replay, LocatedError> {
    if !exercise.has_several_parts() {
        return replay_with(Checker::new(exercise, dialect, answer)?, history);
    }

    // As in a check, a wrong dimension goes before the facts, which depend on it.
    let parts = exercise.all_parts();
    for part in parts.iter().filter(|part| part.dimension.is_some()) {
        let whole = exercise.focused_on(part);
        let mut checker = Checker::new(&whole, dialect, answer)?;
        checker.judges_rest = false;

        let replay = replay_with(checker, &whole.own_history(history))?;
        if replay.failure.is_some() {
            return Ok(replay);
        }
    }
    let whole = exercise.focused_on(&parts[0]);
    let checker = Checker::new(&whole, dialect, answer)?;
    replay_with(checker, &whole.own_history(history))
}

fn replay_with(mut checker: Checker, history: &History) -> Result<Replay, LocatedError> {
    checker.start_trace();
    let failed_checks = checker.play(history);
    let mut moments = checker.take_trace();
    let Some(check) = check_to_show(failed_checks, history) else {
        return Ok(Replay {
            moments,
            failure: None,
        });
    };

    moments.truncate(check.moments);
    if let Symptom::Error(error) = &check.symptom {
        let last = moments.last_mut().ok_or_else(|| error.clone())?;
        last.run.error = Some(error.clone());
    }

    let mut history = history.clone();
    history.days.truncate(check.day + 1);
    let figures = checker.wrong_figures(&history, &check);

    // An author's sentence about an observation comes with no rows.
    let difference = match moments.last().map(|last| &last.event) {
        Some(Event::Observation { difference, .. }) => difference.clone(),
        _ => check.symptom.into_difference(),
    };
    let failure = Counterexample {
        figures,
        ..Counterexample::new(checker.fixture(), history, difference)
    };
    Ok(Replay {
        moments,
        failure: Some(failure),
    })
}

/// A counterexample ends on the day of the failure that its verdict is about.
fn check_to_show(checks: Vec<FailedCheck>, history: &History) -> Option<FailedCheck> {
    let last_day = history.days.len() - 1;
    let position = checks.iter().position(|check| check.day == last_day);
    checks.into_iter().nth(position.unwrap_or(0))
}
