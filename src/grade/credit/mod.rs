//! Partial credit for an answer that does not pass. `docs/grading.md` has the rule in words.
//!
//! The checklist is no measure: `SELECT 1` leaves every unchanged row alone, and one wrong end date
//! hides nine rules. So the answer plays the histories again, beside two that deserve nothing:
//!
//! ```text
//! how much is wrong after    doing nothing    an insert-only load    one that compares with <>
//! a new key                        3                   0                       0
//! a change                         5                   5                       0
//! a change to NULL                 5                   5                       5
//! no change                        0                   0                       0
//! ```
//!
//! `share.rs` turns such distances into a share of the work. The other that deserves nothing is the
//! starter, and the lesser share counts. No distance can fall and lower the score.

mod conventions;
mod share;

use std::collections::BTreeSet;

use self::conventions::Convention;
use self::share::{Baseline, Played};
use super::checker::{Checker, Tally};
use super::scenarios::{self, SuspectValues};
use super::{Outcome, TaskRule, Verdict};
use crate::course::{Answer, Exercise, History};
use crate::dialect::Dialect;
use crate::protocol::Points;
use crate::sql::ErrorKind;

/// The most that an answer gets without a pass.
const BEST_FAILURE: f64 = 0.9;
/// What is left after each convention that the answer has of its own, and after a missing COMMIT.
const OTHER_CONVENTION: f64 = 0.9;
const NO_COMMIT: f64 = 0.75;
const MOST_CONVENTIONS: usize = 4;
/// A finer score would claim more than we know.
const STEP: u32 = 5;
/// They are the longest histories, and together count as one rule.
const MOST_MIXED_HISTORIES: usize = 20;

/// `None` where we can't tell: the answer is unsupported, or hit one of our limits.
pub fn score(
    exercise: &Exercise,
    dialect: Dialect,
    answer: &Answer,
    outcome: &Outcome,
    seed: u64,
) -> Option<Points> {
    let error_kind = outcome.error.as_ref().map(|located| located.error.kind);
    match outcome.verdict {
        Verdict::Pass => return Some(Points::FULL),
        Verdict::Unsupported => return None,
        _ if error_kind == Some(ErrorKind::Limit) => return None,
        // It runs on no history at all.
        Verdict::Error if outcome.counterexample.is_none() => return Some(Points(0)),
        Verdict::Error | Verdict::Fail => {}
    }

    let share = Marking::new(exercise, dialect, seed).best_share(answer);
    let steps = (share * BEST_FAILURE * 100.0 / f64::from(STEP)).round();
    Some(Points(steps as u32 * STEP))
}

/// The histories that every answer to an exercise is measured on.
struct Marking<'e> {
    exercise: &'e Exercise,
    dialect: Dialect,
    trials: Vec<Trial>,
}

struct Trial {
    /// A position among the exercise's parts.
    part: usize,
    rule: TaskRule,
    history: History,
}

impl<'e> Marking<'e> {
    fn new(exercise: &'e Exercise, dialect: Dialect, seed: u64) -> Self {
        // The starter's own fault must show. The answer's text has no say, so that all answers get
        // the same data.
        let parts = exercise.all_parts();
        let suspects_in = |part| match exercise.starters.get(&dialect) {
            Some(starter) => SuspectValues::of(part, dialect, starter),
            None => SuspectValues::default(),
        };
        let suspects: Vec<SuspectValues> = parts.iter().map(suspects_in).collect();
        let cases_of_parts = if exercise.has_several_parts() {
            scenarios::cases_of_parts(exercise, seed, &suspects)
        } else {
            vec![scenarios::test_cases(exercise, seed, &suspects[0])]
        };

        let mut trials = Vec::new();
        for (part, cases) in cases_of_parts.into_iter().enumerate() {
            let whole = exercise.focused_on(&parts[part]);
            let (mixed, directed): (Vec<_>, Vec<_>) = cases
                .into_iter()
                .partition(|case| case.rule == TaskRule::Mixed);
            for case in directed
                .iter()
                .chain(mixed.iter().take(MOST_MIXED_HISTORIES))
            {
                trials.push(Trial {
                    part,
                    rule: case.rule,
                    history: case.scenario.history(&whole),
                });
            }
        }
        Self {
            exercise,
            dialect,
            trials,
        }
    }

    /// From 0 to 1, as the answer stands or as it would with the COMMIT that it lacks.
    fn best_share(&self, answer: &Answer) -> f64 {
        let tallies = self.play(self.exercise, Some(answer));
        let lacks_commit = tallies.iter().any(|tally| tally.left_transaction_open);
        let yardsticks = Yardsticks {
            nothing: self.play(self.exercise, None),
            starter: self.play(self.exercise, self.starter()),
        };
        let mut best = self.share_by_nearest_conventions(answer, tallies, &yardsticks);

        if lacks_commit && let Answer::Sql(sql) = answer {
            let committed = Answer::Sql(format!("{sql}\n;\nCOMMIT;"));
            let tallies = self.play(self.exercise, Some(&committed));
            let share = self.share_by_nearest_conventions(&committed, tallies, &yardsticks);
            best = best.max(share * NO_COMMIT);
        }
        best
    }

    /// Gives the exercise the answer's own conventions, one by one, for as long as it shows any.
    fn share_by_nearest_conventions(
        &self,
        answer: &Answer,
        mut tallies: Vec<Tally>,
        yardsticks: &Yardsticks,
    ) -> f64 {
        let mut best = self.share(&tallies, yardsticks, &yardsticks.starter);
        let mut adapted = self.exercise.clone();
        let mut adopted: Vec<Convention> = Vec::new();

        while adopted.len() < MOST_CONVENTIONS
            && let Some(convention) = self.own_convention(&adapted, &tallies, &adopted)
        {
            adapted = convention.adopted_by(&adapted);
            adopted.push(convention);
            tallies = self.play_leniently(&adapted, Some(answer), &adopted);

            // The starter keeps what it gets right under either convention, or to change only that
            // would earn something.
            let starter = self.play_leniently(&adapted, self.starter(), &adopted);
            let share = self.share(&tallies, yardsticks, &starter);
            best = best.max(share * OTHER_CONVENTION.powi(adopted.len() as i32));
        }
        best
    }

    fn own_convention(
        &self,
        exercise: &Exercise,
        tallies: &[Tally],
        adopted: &[Convention],
    ) -> Option<Convention> {
        for (position, part) in exercise.all_parts().iter().enumerate() {
            let played = self.trials.iter().zip(tallies);
            let of_part = played.filter(|(trial, _)| trial.part == position);
            let wrong_cells = of_part.flat_map(|(_, tally)| tally.wrong_cells());
            if let Some(convention) = Convention::shown_by(part, wrong_cells, adopted) {
                return Some(convention);
            }
        }
        None
    }

    /// `adapted_starter` is what the starter does under the conventions that `tallies` had.
    fn share(&self, tallies: &[Tally], yardsticks: &Yardsticks, adapted_starter: &[Tally]) -> f64 {
        // A query that ignores its tables is right only by chance.
        let results: BTreeSet<_> = tallies.iter().flat_map(|tally| &tally.results).collect();
        if results.len() == 1 {
            return 0.0;
        }

        let mut histories = Vec::new();
        for (index, trial) in self.trials.iter().enumerate() {
            histories.push(Played {
                rule: trial.rule,
                answer: &tallies[index],
                nothing: &yardsticks.nothing[index],
                starter: [&yardsticks.starter[index], &adapted_starter[index]],
            });
        }
        let beyond_nothing = share::of_work(&histories, Baseline::Nothing);
        beyond_nothing.min(share::of_work(&histories, Baseline::Starter))
    }

    fn starter(&self) -> Option<&'e Answer> {
        self.exercise.starters.get(&self.dialect)
    }

    fn play_leniently(
        &self,
        adapted: &Exercise,
        answer: Option<&Answer>,
        adopted: &[Convention],
    ) -> Vec<Tally> {
        let mut tallies = self.play(adapted, answer);
        for (trial, tally) in self.trials.iter().zip(&mut tallies) {
            let part = &adapted.all_parts()[trial.part];
            tally.forgive(|cell| adopted.iter().any(|it| it.excuses(part, cell)));
        }
        tallies
    }

    /// A tally for each trial. With no answer, it is what doing nothing gets.
    fn play(&self, exercise: &Exercise, answer: Option<&Answer>) -> Vec<Tally> {
        let mut tallies = Vec::new();
        for (position, part) in exercise.all_parts().iter().enumerate() {
            let whole = exercise.focused_on(part);
            let checker = Checker::of(&whole, self.dialect, answer);
            for trial in self.trials.iter().filter(|trial| trial.part == position) {
                tallies.push(match &checker {
                    Ok(checker) => checker.tally(&trial.history),
                    Err(_) => Tally::default(),
                });
            }
        }
        tallies
    }
}

/// What the two answers that deserve nothing get on each trial.
struct Yardsticks {
    nothing: Vec<Tally>,
    starter: Vec<Tally>,
}
