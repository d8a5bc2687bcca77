//! What can be done to a workspace's tables, and the view of them that results.

use serde::{Deserialize, Serialize};

use super::{Answer, CsvSettings, ErrorReport, GoalView, Grid, ReportView};
use crate::span::Span;

/// Each is done to the attached workspace, or with none to an empty one.
///
/// `now` is the time on the learner's clock, such as `2026-03-15 09:00:00`.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum WorkspaceAction {
    /// Makes the first tables of an exercise.
    Open {},
    /// Shows the tables as they are.
    Show { now: String },
    /// Brings the rows of a load day, counted from 1. They never arrive before `now`.
    Deliver { day: usize, now: String },
    /// Runs an answer.
    Run {
        answer: Answer,
        /// The command line, for a dbt project.
        command: Option<String>,
        now: String,
        /// Shows only what this statement did, counted from 0, and makes no new workspace.
        step: Option<usize>,
    },
    /// Shows one moment of an answer's way through a history. It takes no workspace and makes none.
    Replay {
        /// As a counterexample gave it.
        history: String,
        answer: Answer,
        /// Counted from 0. With none it is the last, which is where a wrong answer goes wrong.
        moment: Option<usize>,
        /// As for a run.
        step: Option<usize>,
    },
    /// Moves the clock some hours past `now`, and runs the tasks that come due.
    Wait { now: String, hours: i64 },
    /// Moves the clock to `now`, and runs the tasks that come due.
    SetClock { now: String },
    /// Makes a table of one of the attached CSV files. All are read, since one may show how to read
    /// another.
    Load {
        settings: CsvSettings,
        /// As for a preview.
        encodings: Vec<Option<String>>,
        /// Which of the files, counted from 0.
        attachment: usize,
        table: String,
        now: String,
    },
}

/// The tables as the learner sees them, with what the action printed.
#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkspaceView {
    /// The time at which the next run on these tables would start.
    pub now: String,
    /// Whether the script that was run looked at the clock.
    #[serde(default)]
    pub has_read_clock: bool,
    /// Given only by the actions that change it.
    pub days: Option<LoadDays>,
    pub tables: Vec<Grid>,
    /// In an exercise, one for each table that is judged, or one for its query.
    pub goals: Vec<GoalView>,
    pub report: Option<ReportView>,
    pub steps: Vec<Step>,
    pub results: Vec<Grid>,
    pub notices: Vec<String>,
    /// The lines that dbt printed.
    pub log: Vec<String>,
    /// The SQL that dbt issued.
    pub sql: Vec<NodeSql>,
    /// An error after which some changes were kept, as when one of dbt's nodes fails.
    pub error: Option<ErrorReport>,
    /// Given only by the action of that name.
    pub replay: Option<Replay>,
}

/// An answer's way through a history, of which a view shows one moment.
#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Replay {
    /// What happens at each, in a few words.
    pub moments: Vec<String>,
    /// Which of them the view shows.
    pub shown: usize,
    /// Whether the answer goes wrong. If so, it does at the last moment.
    pub fails: bool,
    /// The expected rows and then the actual ones at that moment, if it is rows that are wrong.
    pub comparison: Vec<Grid>,
    pub report: Option<ReportView>,
    /// The statement of the answer after which the shown moment has the connection lost.
    pub statement: Option<Span>,
    /// The SQL that the shown moment runs, if that is the exercise's own.
    pub sql: Option<String>,
}

/// How far a history has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LoadDays {
    pub delivered: usize,
    pub total: usize,
}

/// One top-level statement of a script that was run.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step {
    pub span: Span,
    /// Its first word, such as `MERGE`.
    pub word: String,
    /// How many rows it gave, or else changed.
    pub rows: usize,
}

/// The SQL of one of a dbt project's models, snapshots, seeds or tests.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NodeSql {
    pub node: String,
    pub sql: String,
}
