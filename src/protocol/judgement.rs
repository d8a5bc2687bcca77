//! The check of an answer, and what the grader found.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Answer, ErrorReport, Grid, ReportView};
use crate::diagnosis::Diagnosis;

/// Asks for an answer to the request's exercise to be graded.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Check {
    pub answer: Answer,
    /// Picks other random histories.
    pub seed: u32,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judgement {
    pub verdict: Verdict,
    /// How many were run.
    pub histories: usize,
    pub diagnosis: Option<Diagnosis>,
    pub message: String,
    /// Why the answer did not run.
    pub error: Option<ErrorReport>,
    /// What in the answer's text is behind a failure, and where. It has no kind.
    pub hint: Option<ErrorReport>,
    /// What Run would warn of.
    pub warnings: Vec<String>,
    pub checklist: Vec<CheckedRule>,
    pub counterexample: Option<Counterexample>,
}

/// From best to worst.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, IntoStaticStr,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Pass,
    Unsupported,
    Error,
    Fail,
}

impl Verdict {
    /// Its name in JSON.
    pub fn id(self) -> &'static str {
        self.into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckedRule {
    /// One rule of the task, as a sentence.
    pub rule: String,
    pub state: RuleState,
}

/// A rule is untried if it can't be judged until another mistake is mended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum RuleState {
    Holds,
    Broken,
    Untried,
}

/// The smallest history found on which the answer goes wrong.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counterexample {
    pub customers: usize,
    pub loads: usize,
    /// The page hands this back unread, to step through the history.
    pub history: String,
    /// What the answer was given.
    pub arrivals: Vec<Grid>,
    /// The expected rows and then the actual ones, or nothing if the answer gave none.
    pub comparison: Vec<Grid>,
    /// Only if the mistake shows in its figures.
    pub report: Option<ReportView>,
}
