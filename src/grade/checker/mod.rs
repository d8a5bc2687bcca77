//! Plays one answer through one history, and checks its tables after every run. It knows nothing of
//! how the history was made, and says only what it saw: the cause is for `diagnose/`.
//!
//! Take a Type 2 load that compares cities with `<>`, and that ends by emptying its staging table.
//!
//! ```text
//!         source         expected              the answer's
//! day 0   1 Marc Paris   Paris                 (the past is put there for it)
//! day 1   1 Marc Lyon    Paris, Lyon           Paris, Lyon     the source has changed: note it
//! day 2   1 Marc NULL    Paris, Lyon, NULL     Paris, Lyon     the dimension is wrong: stop
//! ```
//!
//! That gives two [`FailedCheck`]s. The first leaves the dimension right, and breaks a rule that is
//! plain to see, so the history goes on and the other rules are still judged. After the second,
//! nothing more could be learnt from it.
//!
//! The expected rows come from the SCD model, or from playing the lesson's solution alongside.

mod dimension;
mod goal;
mod hashes;
mod inspection;
mod playthrough;
mod results;
mod surrogate_keys;
mod symptom;
#[cfg(feature = "class")]
mod tally;
mod trace;
mod unchecked;
mod watch;

pub use self::goal::{Attempt, Goal, GoalTable, Standing, VisitedDay};
use self::playthrough::Playthrough;
#[cfg(feature = "whole")]
pub use self::results::sure_digits;
pub use self::results::{QueryResult, last_result};
pub use self::symptom::{FailedCheck, Symptom};
#[cfg(feature = "class")]
pub use self::tally::{Aspect, Pass, Tally};
use self::trace::Trace;
pub use self::trace::{Event, Moment};
pub use self::watch::Watch;
use super::TaskRule;
use super::scenarios::Scenario;
use crate::course::{Answer, Exercise, History, LessonKind, Target};
use crate::dialect::Dialect;
use crate::fixture::Fixture;
#[cfg(feature = "review")]
use crate::fixture::OwnTables;
use crate::program::Program;
use crate::scd::Grain;
use crate::sql::{LocatedError, Options, Script};

/// An answer and its exercise, both read once and ready for any number of histories.
pub struct Checker<'e> {
    fixture: Fixture<'e>,
    answer: Program,
    /// Whether the answer is the exercise's own solution, to the letter.
    is_of_solution: bool,
    /// The SQL of each of the exercise's observations.
    observations: Vec<Script>,
    /// Whether the facts and the observations are checked, and not only the dimension.
    pub judges_rest: bool,
    leniency: Leniency,
    /// Only for a history that a learner steps through.
    trace: Option<Trace>,
}

/// What is let pass, because it has been reported already.
#[derive(Clone, Default)]
pub struct Leniency {
    /// Rules whose failures leave a history to go on.
    pub overlooked: Vec<TaskRule>,
    pub still_clock: bool,
}

impl<'e> Checker<'e> {
    pub fn new(
        exercise: &'e Exercise,
        dialect: Dialect,
        answer: &Answer,
    ) -> Result<Self, LocatedError> {
        Self::of(exercise, dialect, Some(answer))
    }

    /// With no answer, each run does nothing.
    pub fn of(
        exercise: &'e Exercise,
        dialect: Dialect,
        answer: Option<&Answer>,
    ) -> Result<Self, LocatedError> {
        let mut observations = Vec::new();
        for observation in &exercise.observations {
            observations.push(Script::parse(&observation.sql, dialect));
        }
        let mut fixture = Fixture::new(exercise, dialect)?;
        Ok(Self {
            answer: match answer {
                Some(answer) => fixture.install(answer)?,
                None => Program::Sql(Script::parse("", dialect)),
            },
            fixture,
            is_of_solution: answer.is_some() && exercise.solutions.get(&dialect) == answer,
            observations,
            judges_rest: true,
            leniency: Leniency::default(),
            trace: None,
        })
    }

    #[cfg(feature = "review")]
    pub fn on_own_tables(
        exercise: &'e Exercise,
        own: &'e dyn OwnTables,
        leniency: Leniency,
    ) -> Self {
        Self {
            fixture: Fixture::on_own_tables(exercise, own),
            answer: own.load(),
            is_of_solution: false,
            observations: Vec::new(),
            judges_rest: false,
            leniency,
            trace: None,
        }
    }

    pub fn fixture(&self) -> &Fixture<'e> {
        &self.fixture
    }

    pub fn answer(&self) -> &Program {
        &self.answer
    }

    pub fn exercise(&self) -> &'e Exercise {
        self.fixture.exercise
    }

    /// The checks that fail on a history, in order. It is empty if the answer is right.
    pub fn play(&self, history: &History) -> Vec<FailedCheck> {
        Playthrough::new(self, history, self.options(history)).finish()
    }

    /// The same for the part's own dimension, with all else left to a watch.
    pub fn play_watched(&self, history: &History, watch: &Watch) -> Vec<FailedCheck> {
        let mut playthrough = Playthrough::new(self, history, self.options(history));
        playthrough.watch = Some(watch);
        playthrough.finish()
    }

    pub fn play_scenario(&self, scenario: &Scenario) -> Vec<FailedCheck> {
        self.play(&scenario.history(self.exercise()))
    }

    /// Whether the task allows a variation of a counterexample, and the answer gets its rows right.
    pub fn passes(&self, scenario: &Scenario) -> bool {
        scenario.is_allowed(self.exercise()) && has_right_rows(&self.play_scenario(scenario))
    }

    /// Whether the answer gets its rows right if no time passes between statements.
    pub fn passes_with_still_clock(&self, history: &History) -> bool {
        let options = Options {
            still_clock: true,
            ..self.options(history)
        };
        has_right_rows(&Playthrough::new(self, history, options).finish())
    }

    fn options(&self, history: &History) -> Options {
        Options {
            record_commits: self.exercise().atomic,
            still_clock: self.leniency.still_clock,
            slow_clock: history.shuffled && self.dates_versions_by_the_clock(),
            ..Fixture::options_for(history)
        }
    }

    /// Such a load must read the clock once. Two readings in whole seconds nearly always agree, so
    /// the histories that take a warehouse's other choices also take a slow clock.
    fn dates_versions_by_the_clock(&self) -> bool {
        let exercise = self.exercise();
        let is_timed =
            |target: &Target| target.model.grain == Grain::Second && !target.dated_by_source;
        exercise.kind == LessonKind::Load
            && !exercise.is_dbt()
            && !self.fixture.has_own_tables()
            && exercise.dimension.as_ref().is_some_and(is_timed)
    }
}

/// A changed source or a lack of atomicity is another mistake than the one being probed.
pub fn has_right_rows(failures: &[FailedCheck]) -> bool {
    let is_another_mistake =
        |failure: &FailedCheck| matches!(failure.rule, Some(TaskRule::Source | TaskRule::Atomic));
    failures.iter().all(is_another_mistake)
}
