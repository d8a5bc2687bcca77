//! The proof of a lesson, as `scd verify` makes it.

use serde::{Deserialize, Serialize};

use super::{Bundle, Judgement};
use crate::dialect::Dialect;

/// Asks for all that is wrong with a lesson. It has a bundle of its own, so that a lesson that
/// can't be read is a problem in the reply, and no error.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct VerifyLesson {
    pub bundle: Bundle,
    /// The mutants take far longer than the rest.
    pub with_mutants: bool,
}

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verification {
    /// Empty if the lesson is sound.
    pub problems: Vec<LessonProblem>,
    /// There are none while a solution fails.
    pub mutants: Vec<TriedMutant>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LessonProblem {
    pub kind: ProblemKind,
    /// Its path inside the lesson's folder.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    pub message: String,
    /// The one that it was found in, if anything was run.
    pub dialect: Option<Dialect>,
    /// For a solution that fails, what its check found.
    pub judgement: Option<Judgement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    /// The files make no lesson, so nothing was run.
    Unreadable,
    Solution,
    Starter,
    WrongAnswer,
    /// An image, or a block of SQL.
    Text,
    /// A mutant passes, and is not listed as equivalent.
    Survivor,
    /// What is listed as equivalent is no mutant that passes.
    NotEquivalent,
}

/// A solution with one small change, and what the check made of it.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TriedMutant {
    /// As `[equivalent]` lists it. Several mutants may have the same.
    pub name: String,
    pub file: String,
    pub line: u32,
    pub dialect: Dialect,
    pub survived: bool,
    /// The reason, if the lesson lists it as right too.
    pub equivalent: Option<String>,
}
