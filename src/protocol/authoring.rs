//! Making an exercise of a teacher's own SQL.

use serde::{Deserialize, Serialize};

use super::{Bundle, Review, Reviewed};

/// Asks for an exercise in the request's dialect, with its text in the request's language. A
/// solution that only reads makes a query exercise, and any other a load.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MakeLesson {
    /// The name of its folder.
    pub id: String,
    /// The tables, the solution as its `load`, and what the teacher has settled of the design.
    pub review: Review,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MadeLesson {
    /// It verifies as it is. There is one if the review's verdict is a pass, and only then.
    pub bundle: Option<Bundle>,
    /// The design, or else why there is no exercise: an error, a question or findings.
    pub review: Reviewed,
    /// What the teacher should know of the exercise, such as the mutants that pass.
    pub notes: Vec<String>,
}
