//! Makes the hidden histories of a check. Nothing here runs the answer, or knows how it is judged.
//!
//! Each history starts as a [`Scenario`], which says what happened to each key and when:
//!
//! ```text
//! day 0   key 1 is (Marc, Paris)   key 2 is (Ada, Oslo)
//! day 1   key 1 is (Marc, Lyon)
//! day 2                            key 2 is gone
//! ```
//!
//! That does not depend on the form in which a source gives its rows, so one scenario serves every
//! exercise, and is easy to shrink. `history.rs` turns it into the rows of each day:
//!
//! ```text
//!         a full extract                 only the changes
//! day 0   1 Marc Paris, 2 Ada Oslo       1 Marc Paris, 2 Ada Oslo
//! day 1   1 Marc Lyon,  2 Ada Oslo       1 Marc Lyon
//! day 2   1 Marc Lyon                    2 Ada Oslo (deleted)
//! ```
//!
//! The generators propose freely, and `allowed.rs` drops what the task rules out: if it says that
//! no key ever goes, this scenario is never played. They are, in order:
//!
//! 1. `directed/`, with scenarios that each catch one kind of mistake. They go from simple to
//!    complex, so the first that fails is near the cause.
//! 2. `random.rs`, which mixes everything that the task allows.
//! 3. `extremes/`, at the edges of what the columns can hold.
//!
//! A review has its own list of directed scenarios, and `own/` fits each to the user's DDL.
//!
//! A teacher who passes a seed expects the same histories from every release. So the order of the
//! draws from the random generator matters, even that of a draw whose result is not used.

mod allowed;
mod beside;
mod builder;
mod calendar;
mod chance;
mod collisions;
mod directed;
mod extremes;
mod facts;
mod hash_calls;
mod history;
mod own;
mod random;
mod references;
mod scenario;
mod suspects;
mod values;

pub use self::beside::cases_of_parts;
pub use self::calendar::Calendar;
pub use self::own::is_review;
use self::random::RandomScenarios;
pub use self::scenario::{Event, Fact, LoadDay, RERUN_DELAY, Scenario, rerun_time};
pub use self::suspects::SuspectValues;
pub use self::values::{PLAIN_VALUES, SYMBOL_PAIRS, USUAL_LENGTH, is_natural, natural};
use super::{TaskRule, task};
use crate::course::{Exercise, LessonKind};
use crate::random::Rng;

/// The fewest scenarios before the extremes, and the fewest random ones among them.
const FEWEST_SCENARIOS: usize = 200;
const FEWEST_RANDOM_SCENARIOS: usize = 80;
/// Each day of these is a load, and their rows may be wide.
const RANDOM_SCENARIOS_IN_REVIEW: usize = 50;
/// A task may rule out most random scenarios, so the search for them must end.
const TRIES_PER_SCENARIO: usize = 20;

/// A scenario that the task allows, and the rule that it was made to test.
pub struct TestCase {
    pub rule: TaskRule,
    pub scenario: Scenario,
}

/// Every hidden case of a check, in the order in which they are played.
pub fn test_cases(exercise: &Exercise, seed: u64, suspects: &SuspectValues) -> Vec<TestCase> {
    let mut rng = Rng::with_seed(seed);
    let mut cases = directed_cases(exercise, suspects, &mut rng);
    if matches!(exercise.kind, LessonKind::Query | LessonKind::Script) {
        cases.extend(cases_on_stated_dates(exercise, &cases, &mut rng));
    }
    add_random_cases(exercise, &mut cases, &mut rng);
    cases.extend(extremes::cases(exercise, seed, &suspects.separators));

    for collision in &suspects.collisions {
        let colliding = extremes::of_collision(exercise, collision);
        if collision.is_exact {
            // These go first. A very short hash also fails other scenarios by chance, and those
            // would point at the wrong cause.
            cases.splice(..0, colliding);
        } else {
            cases.extend(colliding);
        }
    }
    cases
}

/// The history in which keys 1, 2 and so on have these attributes on each day, or are absent. `None`
/// if the task rules it out.
#[cfg(feature = "whole")]
pub fn history_of_states(
    exercise: &Exercise,
    keys: &[builder::DailyStates],
) -> Option<crate::course::History> {
    let scenario = builder::ScenarioBuilder::new(exercise).scenario(0, keys);
    let is_allowed = scenario.is_allowed(exercise);
    is_allowed.then(|| scenario.history(exercise))
}

impl TestCase {
    /// `None` if the task rules the scenario out.
    fn if_allowed(exercise: &Exercise, rule: TaskRule, scenario: Scenario) -> Option<Self> {
        if !scenario.is_allowed(exercise) {
            return None;
        }

        let fields = task::attribute_fields(exercise);
        let rule = if !exercise.kind.repeats() {
            TaskRule::Variations
        } else if rule == TaskRule::Nulls && fields.iter().all(|field| field.not_null) {
            // With no NULL in it, the scenario tests only its odd values.
            TaskRule::Exact
        } else {
            rule
        };
        Some(Self { rule, scenario })
    }
}

fn directed_cases(exercise: &Exercise, suspects: &SuspectValues, rng: &mut Rng) -> Vec<TestCase> {
    let mut cases = Vec::new();
    for (rule, scenario) in directed::scenarios(exercise, suspects) {
        let scenario = scenario.completed(exercise, rng);
        cases.extend(TestCase::if_allowed(exercise, rule, scenario));
    }
    cases
}

/// A query about 1 March most often goes wrong when a version starts on or next to 1 March. So a
/// few simple scenarios are played again, with their second day at each such time.
fn cases_on_stated_dates(
    exercise: &Exercise,
    directed: &[TestCase],
    rng: &mut Rng,
) -> Vec<TestCase> {
    let scenarios = || directed.iter().map(|case| &case.scenario);
    let with_change = scenarios().filter(|scenario| {
        scenario.days.len() >= 3 && scenario.events.iter().any(|event| event.day == 1)
    });
    let with_absence = scenarios().filter(|scenario| {
        scenario.days.len() == 4 && scenario.events.iter().any(Event::is_delete)
    });

    let mut cases = Vec::new();
    for simple in with_change.take(3).chain(with_absence.take(1)) {
        for calendar in Calendar::on_stated_dates(exercise, simple.days.len()) {
            let mut scenario = simple.clone();
            scenario.move_to(&calendar);
            scenario.facts = facts::random(exercise, &scenario, rng);
            cases.extend(TestCase::if_allowed(
                exercise,
                TaskRule::Variations,
                scenario,
            ));
        }
    }
    cases
}

fn add_random_cases(exercise: &Exercise, cases: &mut Vec<TestCase>, rng: &mut Rng) {
    let wanted = if own::is_review(exercise) {
        cases.len() + RANDOM_SCENARIOS_IN_REVIEW
    } else {
        FEWEST_SCENARIOS.max(cases.len() + FEWEST_RANDOM_SCENARIOS)
    };
    let generator = RandomScenarios::new(exercise);

    for _ in 0..wanted * TRIES_PER_SCENARIO {
        if cases.len() >= wanted {
            break;
        }
        let scenario = generator.draw(rng).completed(exercise, rng);
        cases.extend(TestCase::if_allowed(exercise, TaskRule::Mixed, scenario));
    }
}
