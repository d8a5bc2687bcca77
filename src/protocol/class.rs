//! A class's work, and its gradebook.
//!
//! ```text
//! files ──OpenHandIns──▶ hand-ins ──MakeGradebook──▶ Gradebook, with the answers that are `waiting`
//!                                        ▲                │
//!                                        └──── grades ◀── GradeAnswer, one answer at a time
//! ```
//!
//! The caller keeps the hand-ins and the grades, and asks for the gradebook again whenever either
//! has grown. So it can show progress, stop, take more files, and outlive an answer that ends the
//! worker. Only `GradeAnswer` runs any SQL.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{Answer, Bundle, Verdict};
use crate::diagnosis::Diagnosis;
use crate::dialect::Dialect;

/// Asks for the attached files to be read, and for any zip among them to be opened.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenHandIns {
    /// Of each attached file, with the folders that it came in.
    pub paths: Vec<String>,
}

/// One file of a class. Every file gives at least one, even if it can't be read.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HandIn {
    /// A zip counts as a folder: `class.zip/ada.json`.
    pub path: String,
    pub content: HandedIn,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum HandedIn {
    /// A file from "Export my work", with only the entries that are about lessons.
    Export {
        name: Option<String>,
        exported_at: Option<u64>,
        entries: BTreeMap<String, String>,
    },
    /// SQL, or a file of a dbt project.
    Text(String),
    /// It may hold work, and this is why it can't be read.
    Unreadable(String),
    /// It is no answer, and this is why.
    Other(String),
}

/// Asks for the gradebook as far as the grades so far fill it.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MakeGradebook {
    pub hand_ins: Vec<HandIn>,
    /// The ids of all the lessons of the course, in its order.
    pub course: Vec<String>,
    /// Those of them that are at hand. [`Gradebook::missing_lessons`] names any more that it needs.
    pub lessons: Vec<Bundle>,
    /// The lessons that were set, which get a column each. With none, each lesson that someone has
    /// attempted gets one.
    pub set: Vec<String>,
    /// Whether to grade a draft that was written for another exercise with the same id.
    pub any_edition: bool,
    /// Of the SQL files. With none, each gets the best of the dialects that its exercise offers.
    pub dialect: Option<Dialect>,
    /// By [`AnswerToGrade::key`].
    pub grades: BTreeMap<String, Grade>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gradebook {
    pub columns: Vec<GradeColumn>,
    /// By name.
    pub learners: Vec<Learner>,
    /// The commonest first.
    pub mistakes: Vec<CommonMistake>,
    /// Each file or draft that is not graded, and all else that the teacher should know.
    pub notes: Vec<ClassNote>,
    /// The distinct answers that have a cell. Cells and mistakes point into this.
    pub answers: Vec<AnswerToGrade>,
    /// Those of `answers` that have no grade yet.
    pub waiting: Vec<usize>,
    /// Lessons of the course that the hand-ins have work for, and that were not at hand.
    pub missing_lessons: Vec<String>,
    /// The learners' rows, as `scd grade --format csv` prints them.
    pub csv: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradeColumn {
    /// The lesson's id.
    pub exercise: String,
    pub title: String,
    /// How many learners did.
    pub attempted: usize,
    pub passed: usize,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Learner {
    /// No two are the same.
    pub name: String,
    pub files: Vec<String>,
    /// When the latest of them was exported, in milliseconds since 1970, by the learner's clock.
    pub exported_at: Option<u64>,
    /// One for each column.
    pub cells: Vec<GradeCell>,
    /// Each column is worth 1.
    pub total: Points,
    /// How many answers and files have no score, through no known fault of the learner's. They are
    /// not in the total, so this is to be said beside it.
    pub to_look_at: usize,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradeCell {
    pub standing: Standing,
    /// `None` while it waits, if it was not attempted, or if we can't give one.
    pub score: Option<Points>,
    /// The learner's answers, with the one that counts first. A quiz has none.
    pub attempts: Vec<Attempt>,
    /// Whether an answer that we could not grade might be worth more than `score`.
    pub to_look_at: bool,
    /// Whether the learner's own file says that they saw the solution before they had passed.
    pub saw_solution: bool,
    /// What the check said of the answer that counts, or how many picks of a quiz are right.
    pub message: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Standing {
    /// There is no draft, or only the starter, or only comments.
    #[default]
    NotAttempted,
    Waiting,
    Pass,
    Fail,
    Error,
    Unsupported,
    /// The draft is damaged, or for another exercise with the same id. A note says which.
    Ungraded,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Attempt {
    /// Its place in [`Gradebook::answers`].
    pub answer: usize,
    pub file: String,
    /// Whether it is the last answer that passed, and no longer the one in the editor.
    pub is_earlier_pass: bool,
}

/// To see its verdict in full, send a `Check` with the same answer, dialect, bundle and seed.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AnswerToGrade {
    /// Stands for the lesson's files, the dialect and the answer. A grade that is kept under it
    /// stays good for as long as the seed and the language do.
    pub key: String,
    pub exercise: String,
    pub dialect: Dialect,
    pub answer: Answer,
}

/// Asks for an answer to the request's exercise to be checked, and given a score.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GradeAnswer {
    pub answer: Answer,
    pub seed: u32,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grade {
    pub verdict: Verdict,
    /// `None` if it is unsupported, or hit a limit.
    pub score: Option<Points>,
    pub diagnosis: Option<Diagnosis>,
    pub message: String,
}

impl Grade {
    /// For an answer on which the engine itself failed. That is never held against the learner.
    pub fn of_our_failure(message: String) -> Self {
        Self {
            verdict: Verdict::Unsupported,
            score: None,
            diagnosis: None,
            message,
        }
    }
}

/// In hundredths of an exercise. It is shown as `0.85`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Points(pub u32);

impl Points {
    pub const FULL: Self = Self(100);
}

impl fmt::Display for Points {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}.{:02}", self.0 / 100, self.0 % 100)
    }
}

/// A mistake in the answers that count for one exercise.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CommonMistake {
    /// Its place in [`Gradebook::columns`].
    pub column: usize,
    /// `None` for answers that raise an error, and for a question of a quiz.
    pub diagnosis: Option<Diagnosis>,
    /// What the example was told.
    pub message: String,
    /// Their places in [`Gradebook::learners`]. The first one's cell is the example.
    pub learners: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClassNote {
    pub file: String,
    pub kind: ClassNoteKind,
    pub message: String,
}

/// From the gravest.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, IntoStaticStr,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ClassNoteKind {
    /// A file or a draft that may hold work.
    Unreadable,
    /// Work for another exercise with the same id, which `any_edition` would grade.
    OtherEdition,
    /// Work for an exercise that the course lacks, or a file that does not say which it is for.
    UnknownExercise,
    /// A file that is no answer, or work for a lesson that was not set.
    Skipped,
    /// Work that was graded, although it was written for another edition of its exercise.
    Regraded,
    /// Files that were taken for one learner's, or namesakes who were kept apart.
    Learners,
}
