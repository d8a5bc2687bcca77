//! Plays a mended answer, to see whether the place that was mended is to blame.

use std::cell::Cell;

use crate::course::{Answer, Exercise, History};
use crate::dialect::Dialect;
use crate::grade::checker::{Checker, FailedCheck, Symptom, has_right_rows};
use crate::grade::histories;
use crate::sql::LocatedError;

/// A long answer has many suspects, and a check must stay quick.
const MOST_TRIES: usize = 120;

/// A guess is played on one in so many of the check's histories.
const SAMPLE_STEP: usize = 4;

/// What a mended answer must do. The likelier a place is to be innocent, the more is asked.
#[derive(Clone, Copy)]
pub enum Proof {
    /// Something else on the counterexample. It is for what is never right, such as `= NULL`.
    Changes,
    /// Get the counterexample right.
    Mends,
    /// Get other histories right too, since almost any edit can mend one by luck.
    Solves,
}

pub struct Prover<'a> {
    exercise: &'a Exercise,
    dialect: Dialect,
    history: &'a History,
    /// Those of the answer as it was written.
    failures: Vec<FailedCheck>,
    tries: Cell<usize>,
}

impl<'a> Prover<'a> {
    pub fn new(
        exercise: &'a Exercise,
        dialect: Dialect,
        answer: &Answer,
        history: &'a History,
    ) -> Self {
        let checker = Checker::new(exercise, dialect, answer);
        Self {
            exercise,
            dialect,
            history,
            failures: checker.map_or(Vec::new(), |checker| checker.play(history)),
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
            Proof::Mends => has_right_rows(&failures),
            Proof::Solves => has_right_rows(&failures) && self.is_right_on_others(&checker),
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

    fn is_right_on_others(&self, checker: &Checker) -> bool {
        let others = histories(self.exercise, 0);
        let mut sample = others.iter().rev().step_by(SAMPLE_STEP);
        sample.all(|history| has_right_rows(&checker.play(history)))
    }
}
