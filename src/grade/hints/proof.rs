//! Plays a mended answer, to see whether the place that was mended is to blame.

use std::cell::{Cell, OnceCell};

use crate::course::{Answer, Exercise, History};
use crate::dialect::Dialect;
use crate::grade::checker::{Checker, FailedCheck, Symptom, has_right_rows};
use crate::grade::histories;
use crate::sql::LocatedError;

/// A long answer has many suspects, and a check must stay quick.
const MOST_TRIES: usize = 120;

/// A mended answer is played on one in so many of the check's histories.
const SAMPLE_STEP: usize = 4;

/// What a mended answer must do. The likelier a place is to be innocent, the more is asked.
#[derive(Clone, Copy)]
pub enum Proof {
    /// Something else on the counterexample. It is for what is never right, such as `= NULL`.
    Changes,
    /// Get the counterexample right, and no fewer of the other histories than before.
    Mends,
    /// Get the counterexample right, and every other history that was right before.
    Harmless,
    /// Get every history right, since almost any edit can mend one by luck.
    Solves,
}

pub struct Prover<'a> {
    exercise: &'a Exercise,
    dialect: Dialect,
    history: &'a History,
    /// The answer as it was written, unless it can't be read.
    written: Option<Checker<'a>>,
    /// How that fails on the history.
    failures: Vec<FailedCheck>,
    sample: OnceCell<Vec<History>>,
    tries: Cell<usize>,
}

impl<'a> Prover<'a> {
    pub fn new(
        exercise: &'a Exercise,
        dialect: Dialect,
        answer: &Answer,
        history: &'a History,
    ) -> Self {
        let written = Checker::new(exercise, dialect, answer).ok();
        Self {
            exercise,
            dialect,
            history,
            failures: written.as_ref().map_or(Vec::new(), |it| it.play(history)),
            written,
            sample: OnceCell::new(),
            tries: Cell::new(0),
        }
    }

    pub fn proves(&self, proof: Proof, mended: &Answer) -> bool {
        self.tries.set(self.tries.get() + 1);
        if self.tries.get() > MOST_TRIES || has_right_rows(&self.failures) {
            return false;
        }
        let Ok(checker) = Checker::new(self.exercise, self.dialect, mended) else {
            return false;
        };

        let failures = checker.play(self.history);
        match proof {
            Proof::Changes => self.differs_from(&failures),
            _ if !has_right_rows(&failures) => false,
            Proof::Mends => {
                let (gained, lost) = self.gains_and_losses(&checker);
                gained > lost
            }
            Proof::Harmless => self.gains_and_losses(&checker).1 == 0,
            Proof::Solves => self.sample().iter().all(|it| is_right(&checker, it)),
        }
    }

    pub fn error_of(&self, mended: &Answer) -> Option<LocatedError> {
        let checker = match Checker::new(self.exercise, self.dialect, mended) {
            Ok(checker) => checker,
            Err(error) => return Some(error),
        };
        for failure in checker.play(self.history) {
            if let Symptom::Error(error) = failure.symptom {
                return Some(error);
            }
        }
        None
    }

    /// An error does not count, since the edit may have caused it.
    fn differs_from(&self, failures: &[FailedCheck]) -> bool {
        let (Some(before), Some(after)) = (self.failures.last(), failures.last()) else {
            return true;
        };
        match (&before.symptom, &after.symptom) {
            (_, Symptom::Error(_)) => false,
            (Symptom::Obvious(a), Symptom::Obvious(b)) => a.message != b.message,
            (Symptom::WrongDimension(a), Symptom::WrongDimension(b))
            | (Symptom::WrongResult(a), Symptom::WrongResult(b)) => a.actual != b.actual,
            (a, b) => !a.is_like(b),
        }
    }

    /// A load that takes every row for changed mends any missed change, and breaks much else.
    fn gains_and_losses(&self, mended: &Checker) -> (usize, usize) {
        let (mut gained, mut lost) = (1, 0);
        for history in self.sample() {
            let was_right = self
                .written
                .as_ref()
                .is_some_and(|it| is_right(it, history));
            match (was_right, is_right(mended, history)) {
                (false, true) => gained += 1,
                (true, false) => lost += 1,
                _ => {}
            }
        }
        (gained, lost)
    }

    fn sample(&self) -> &[History] {
        self.sample.get_or_init(|| {
            // The example is the last, and so is always among them.
            let all = histories(self.exercise, 0).into_iter();
            all.rev().step_by(SAMPLE_STEP).collect()
        })
    }
}

fn is_right(checker: &Checker, history: &History) -> bool {
    has_right_rows(&checker.play(history))
}
