//! Lessons and answers. `scd pack` writes these as JSON, so their names and shapes are released.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dialect::Dialect;
use crate::message::LanguageTag;

/// Asks for the request's bundle as a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RenderLesson;

/// Runs a block of a lesson's text on a copy of the tables that the lesson opens with, or with no
/// bundle on none. The reply has only the tables that changed, and its `log` has what the reader
/// must know of the run.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunTextBlock {
    pub sql: String,
    /// The one that its fence names. With none, it is the request's.
    pub dialect: Option<Dialect>,
    pub is_meant_to_fail: bool,
}

/// Asks for a course as the files of a site.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PublishCourse {
    /// All that the course's folder holds.
    pub files: Files,
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub hide_solutions: bool,
}

/// Texts by their paths inside a folder. A lesson's image is a data URL.
pub type Files = BTreeMap<String, String>;

/// A script, or the files of a dbt project.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Answer {
    Sql(String),
    Project(Files),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum LessonKind {
    /// Runs on every load day.
    Load,
    /// Runs once, and leaves tasks that must do each day's load within two hours.
    Pipeline,
    /// Runs once, to make the one change that the task states.
    Change,
    /// Runs once on any data, and is judged by the tables that it leaves.
    Script,
    /// Runs once on any data, and is judged by the rows of its last query.
    Query,
}

impl LessonKind {
    /// Whether an answer works on more than one load day.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Load | Self::Pipeline)
    }
}

/// The files of one exercise's folder, as in the `lessons/ID.json` that `scd pack` writes.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Bundle {
    pub id: String,
    pub files: Files,
}

/// A lesson in one language. Its parts are HTML that holds nothing of the author's own markup.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page {
    pub id: String,
    /// Tells it from another lesson with that id. The first release wrote none.
    #[serde(default)]
    pub edition: String,
    pub language: LanguageTag,
    /// All that the lesson has a text in.
    #[serde(default)]
    pub languages: Vec<LanguageTag>,
    pub title: String,
    pub lesson: String,
    pub statement: String,
    pub hints: Vec<String>,
    pub discussion: String,
    /// A quiz has questions, and an exercise has a task.
    pub questions: Vec<Question>,
    pub task: Option<Task>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Task {
    pub kind: LessonKind,
    pub dialects: Vec<Dialect>,
    pub starters: BTreeMap<Dialect, Answer>,
    /// Those of the starters in all the lesson's languages, if their comments are translated.
    #[serde(default)]
    pub starter_prints: Vec<String>,
    /// Empty if the lesson hides its solution.
    pub solutions: BTreeMap<Dialect, Answer>,
    /// The files of a dbt project that the learner is given and can't edit.
    pub project: Files,
    /// The dbt command line. An exercise in SQL has none.
    pub command: Option<String>,
    pub bundle: Bundle,
}

impl Task {
    /// Whether any right answer needs what the small engine lacks: dbt, or a pipeline that is made
    /// of triggers or temporal tables.
    pub fn needs_whole_engine(&self) -> bool {
        let has_tasks = self.dialects.iter().any(|dialect| dialect.has_tasks());
        self.command.is_some() || (self.kind == LessonKind::Pipeline && !has_tasks)
    }
}

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    pub prompt: String,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    pub label: String,
    /// Why it is right or wrong.
    pub reason: String,
    pub is_right: bool,
}

/// The map of a course in one language.
#[derive(Debug, Clone, Default, Deserialize, Serialize)]
pub struct Index {
    pub title: Option<String>,
    /// That of the title.
    pub language: Option<LanguageTag>,
    /// All that any lesson has a text in.
    #[serde(default)]
    pub languages: Vec<LanguageTag>,
    pub chapters: Vec<IndexChapter>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
pub struct IndexChapter {
    pub title: String,
    /// That of the title.
    pub language: Option<LanguageTag>,
    pub entries: Vec<IndexEntry>,
}

#[derive(Debug, Clone, Deserialize, Serialize)]
pub struct IndexEntry {
    pub id: String,
    pub title: String,
    /// That of the title.
    pub language: Option<LanguageTag>,
    /// Empty for a quiz.
    pub dialects: Vec<Dialect>,
    pub is_dbt: bool,
    /// About how long it takes. It is 0 in a course that was published before this was estimated.
    #[serde(default)]
    pub minutes: usize,
}
