//! What a learner can ask of a workbench, and what a workbench asks of the browser in turn.

use std::sync::Arc;

use super::journal::{Journal, Workspace};
use crate::protocol::{Answer, CsvSettings, WorkspaceAction, WorkspaceView};

/// Something that a learner asks for, and that may take time. It holds what the form showed at that
/// moment, however long it then waits for its turn.
#[derive(Debug, Clone, PartialEq)]
pub enum Job {
    /// Shows the first tables.
    Open,
    Run {
        answer: Answer,
        command: Option<String>,
    },
    /// Shows the tables after one statement of the last run, or after all of them.
    Step(Option<usize>),
    Check(Answer),
    /// Has a check's verdict said again, in the language of a new mount.
    Reword(Answer),
    /// Puts a counterexample's history in the example's place, at the moment when the answer fails.
    StepThrough {
        history: String,
        answer: Answer,
    },
    /// Shows another moment of that history.
    Moment(usize),
    /// Shows the example again, as it was left.
    BackToExample,
    NextDay,
    Wait {
        hours: i64,
    },
    SetClock(String),

    // Only in the sandbox.
    /// Shows the tables as the journal has them.
    Refresh,
    Load(FileLoad),
    Undo,
    Redo,
    Restore {
        version: u32,
    },
    DropAll,
}

/// One of the chosen files, to be made a table.
#[derive(Debug, Clone, PartialEq)]
pub struct FileLoad {
    pub files: Vec<FileId>,
    pub encodings: Vec<Option<String>>,
    pub settings: CsvSettings,
    /// Which of the files.
    pub position: usize,
    pub table: String,
}

/// A file that the learner has chosen. The browser holds its bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileId(pub u32);

/// One step of a job that the workbench can't take by itself. Each has a method of
/// [`super::Workbench`] that takes its outcome.
#[derive(Debug, Clone)]
pub enum SideEffect {
    /// Ends in `answered`.
    Ask(ViewRequest),
    /// Ends in `judged`.
    Check(Answer),
    /// The same, but it is no new attempt of the learner's, and so is not recorded.
    Reword(Answer),
    /// Ends in `journal_read`.
    ReadJournal,
    /// Ends in `journal_saved`.
    SaveJournal(Journal),
}

/// A request to the engine that it answers with a [`WorkspaceView`].
#[derive(Debug, Clone)]
pub struct ViewRequest {
    pub action: WorkspaceAction,
    /// What it starts from. `None` stands for no tables at all.
    pub workspace: Option<Workspace>,
    pub files: Vec<FileId>,
}

impl ViewRequest {
    pub fn new(action: WorkspaceAction, workspace: Option<Workspace>) -> Self {
        Self {
            action,
            workspace,
            files: Vec::new(),
        }
    }

    /// The answer that it runs, if it is a run.
    pub fn answer(&self) -> Option<&Answer> {
        match &self.action {
            WorkspaceAction::Run { answer, .. } | WorkspaceAction::Replay { answer, .. } => {
                Some(answer)
            }
            _ => None,
        }
    }

    /// With no `moment`, it asks for the one at which the answer fails.
    pub fn replay(history: String, answer: Answer, moment: Option<usize>) -> Self {
        let action = WorkspaceAction::Replay {
            history,
            answer,
            moment,
            step: None,
        };
        Self::new(action, None)
    }

    /// The tables as they are after the reply.
    pub fn workspace_after(&self, reply: &ViewReply) -> Option<Workspace> {
        reply
            .workspace
            .as_ref()
            .or(self.workspace.as_ref())
            .cloned()
    }
}

#[derive(Debug, Clone)]
pub struct ViewReply {
    pub view: Arc<WorkspaceView>,
    /// `None` if the tables are as they were.
    pub workspace: Option<Workspace>,
}

/// How an attempt to save the journal ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaveOutcome {
    Saved,
    /// The storage is full or blocked, so it lasts only as long as the page.
    InMemory,
    /// Another tab saved first, and nothing was written.
    Conflict,
}
