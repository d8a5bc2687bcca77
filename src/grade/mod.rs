//! The grader. It judges an answer by what it does to data, and never by its text.
//!
//! ```text
//! scenarios/    make a few hundred histories that the task allows
//! checker/      play the answer through each, and compare its tables with the expected ones
//! shrink/       make the first failing history as small and as plain as it can be
//! diagnose/     name the mistake that is left in it
//! checklist/    say which of the task's rules hold
//! hints/        for someone who is to mend the answer, find the place in it that is to blame
//! findings/     in a review, go on past each mistake to find the next
//! credit/       for a gradebook, say how much of the work a wrong answer has done
//! ```
//!
//! It does not know how an [`Outcome`] is shown, and it asks no question about the dialect.
//! `docs/grading.md` explains the method.

mod checker;
mod checklist;
mod compare;
mod counterexample;
#[cfg(feature = "class")]
mod credit;
mod diagnose;
#[cfg(feature = "class")]
mod distance;
mod explanation;
#[cfg(feature = "review")]
mod findings;
mod hints;
#[cfg(feature = "lessons")]
mod mutants;
mod outcome;
mod parts;
mod read_table;
mod replay;
mod report;
mod run_times;
mod scenarios;
mod shrink;
mod task;
mod task_rule;
#[cfg(feature = "lessons")]
mod verify;

#[cfg(feature = "whole")]
pub use self::checker::sure_digits;
pub use self::checker::{Attempt, Goal, GoalTable, Standing, VisitedDay};
use self::checker::{Checker, FailedCheck, Symptom};
pub use self::checker::{Event, Moment};
use self::checklist::Checklist;
pub use self::compare::Difference;
pub use self::counterexample::{Counterexample, InputTable};
#[cfg(feature = "class")]
pub use self::credit::score;
use self::diagnose::Evidence;
pub use self::explanation::Explanation;
#[cfg(feature = "review")]
pub use self::findings::{Cause, Finding, Findings, findings};
pub use self::hints::{Hint, advise};
pub use self::outcome::Outcome;
pub use self::replay::{Replay, replay};
pub use self::report::Figures;
#[cfg(feature = "whole")]
pub use self::scenarios::history_of_states;
pub use self::scenarios::rerun_time;
use self::scenarios::{Scenario, SuspectValues, TestCase};
use self::shrink::FailureToKeep;
pub use self::task_rule::TaskRule;
#[cfg(feature = "lessons")]
pub use self::verify::{
    Problem, Verified, VerifyOptions, failing_solutions, verify, verify_lesson,
};
use crate::course::{Answer, Exercise, History};
use crate::dialect::Dialect;
pub use crate::protocol::Verdict;
use crate::sql::ErrorKind;

#[derive(Clone, Copy, Default)]
pub struct Options<'p> {
    /// Picks other random histories.
    pub seed: u64,
    /// Stop at the first failure, and neither shrink nor diagnose it.
    pub verdict_only: bool,
    /// Told how many histories have been played, and how many there are.
    pub progress: Option<&'p dyn Fn(usize, usize)>,
}

pub fn check(exercise: &Exercise, dialect: Dialect, answer: &Answer, options: Options) -> Outcome {
    if exercise.has_several_parts() {
        return parts::check(exercise, dialect, answer, options);
    }
    let checker = match Checker::new(exercise, dialect, answer) {
        Ok(checker) => checker,
        Err(error) => return Outcome::of_error(error, 0),
    };
    let suspects = SuspectValues::of(exercise, dialect, answer);
    let cases = scenarios::test_cases(exercise, options.seed, &suspects);

    match Results::gather(&checker, &cases, options) {
        Ok(results) => results.into_outcome(&checker, &suspects),
        Err(early_outcome) => early_outcome,
    }
}

/// The histories that every check plays, whatever the answer.
pub fn histories(exercise: &Exercise, seed: u64) -> Vec<History> {
    if exercise.has_several_parts() {
        return parts::histories(exercise, seed);
    }
    let cases = scenarios::test_cases(exercise, seed, &SuspectValues::default());
    let hidden = cases.iter().map(|case| case.scenario.history(exercise));
    hidden.chain([exercise.example.clone()]).collect()
}

/// What playing every history has shown.
struct Results<'c> {
    histories: usize,
    checklist: Checklist<'c>,
    first_failure: Option<Failure>,
    /// Whether any history was played with no error.
    has_run_cleanly: bool,
}

/// A failed check, and the scenario that it failed on. The exercise's example has none.
struct Failure {
    scenario: Option<Scenario>,
    check: FailedCheck,
}

impl<'c> Results<'c> {
    /// Plays every history, unless one of them settles the outcome by itself.
    fn gather(checker: &Checker, cases: &'c [TestCase], options: Options) -> Result<Self, Outcome> {
        let exercise = checker.exercise();
        let mut results = Self {
            histories: cases.len() + 1,
            checklist: Checklist::new(exercise, cases),
            first_failure: None,
            has_run_cleanly: false,
        };

        // The example comes last, since only a scenario can be shrunk.
        let hidden = cases.iter().map(|case| (case.rule, Some(&case.scenario)));
        let example = (TaskRule::of_example(exercise), None);

        for (played, (rule, scenario)) in hidden.chain([example]).enumerate() {
            if let Some(progress) = options.progress {
                progress(played, results.histories);
            }
            let failed_checks = checker.play(&history_of(scenario, exercise));
            results.has_run_cleanly |= !failed_checks.iter().any(FailedCheck::is_error);

            for check in failed_checks {
                if let Some(outcome) = early_outcome(&check.symptom, played + 1, options) {
                    return Err(outcome);
                }
                results.checklist.record(rule, scenario, &check);
                if results.first_failure.is_none() {
                    let scenario = scenario.cloned();
                    results.first_failure = Some(Failure { scenario, check });
                }
            }
        }
        Ok(results)
    }

    fn into_outcome(mut self, checker: &Checker, suspects: &SuspectValues) -> Outcome {
        let Some(mut failure) = self.first_failure else {
            let mut outcome = Outcome::new(Verdict::Pass, self.histories);
            outcome.rules = self.checklist.finish(checker);
            return outcome;
        };

        // An error that comes on every history needs no history to show it.
        if let Symptom::Error(error) = &failure.check.symptom
            && !self.has_run_cleanly
        {
            return Outcome::of_error(error.clone(), self.histories);
        }

        if let Some(scenario) = &mut failure.scenario {
            shrink::shrink(
                checker,
                scenario,
                &mut failure.check,
                FailureToKeep::SameSymptom,
            );
            self.checklist
                .record_shrunk(checker, scenario, &failure.check);
        }

        let mut outcome = failure.explain(checker, suspects, self.histories);
        outcome.rules = self.checklist.finish(checker);
        outcome
    }
}

impl Failure {
    /// An outcome with a counterexample, and with its error or its diagnosis.
    fn explain(self, checker: &Checker, suspects: &SuspectValues, histories: usize) -> Outcome {
        let mut history = history_of(self.scenario.as_ref(), checker.exercise());
        history.days.truncate(self.check.day + 1);

        let evidence = Evidence {
            checker,
            suspects,
            scenario: self.scenario.as_ref(),
            history: &history,
            failure: &self.check,
        };
        let mut outcome = match &self.check.symptom {
            Symptom::Error(error) => Outcome::of_error(error.clone(), histories),
            _ => Outcome::new(Verdict::Fail, histories),
        };
        outcome.explanation = diagnose::diagnose(&evidence);

        let figures = checker.wrong_figures(&history, &self.check);
        let difference = self.check.symptom.into_difference();
        outcome.counterexample = Some(Counterexample {
            figures,
            ..Counterexample::new(checker.fixture(), history, difference)
        });
        outcome
    }
}

/// The outcome, if a symptom leaves no reason to play more histories. What the playground can't
/// run, or what hits a limit, says nothing of the task's rules.
fn early_outcome(symptom: &Symptom, played: usize, options: Options) -> Option<Outcome> {
    match symptom {
        Symptom::Error(error) if options.verdict_only || error.error.kind != ErrorKind::Sql => {
            Some(Outcome::of_error(error.clone(), played))
        }
        _ if options.verdict_only => Some(Outcome::new(Verdict::Fail, played)),
        _ => None,
    }
}

fn history_of(scenario: Option<&Scenario>, exercise: &Exercise) -> History {
    match scenario {
        Some(scenario) => scenario.history(exercise),
        None => exercise.example.clone(),
    }
}
