//! What the jobs have given. A verdict, an error or a step is kept with the answer that it is
//! about, so that it is never shown as true of a text that has changed since.

use std::sync::Arc;

use super::job::{FileLoad, Job, ViewRequest};
use super::journal::Workspace;
use crate::protocol::{
    Answer, ErrorReport, GridKind, Judgement, Replay, Step, Verdict, WorkspaceAction, WorkspaceView,
};
use crate::span::Span;

#[derive(Debug, Default)]
pub struct Screen {
    /// The view whose tables are shown.
    tables: Option<Arc<WorkspaceView>>,
    /// The view whose results and log are shown. It stays when another tab changes the tables.
    output: Option<Arc<WorkspaceView>>,
    /// The run that the tables came from, to ask again for one of its statements.
    last_run: Option<ViewRequest>,
    /// The statement of that run after which the tables are shown. `None` is the whole script.
    step: Option<usize>,
    error: Option<ShownError>,
    /// It is shown in the form that the files were chosen in, and not under the editor.
    load_error: Option<(FileLoad, ErrorReport)>,
    checked: Option<Checked>,
    /// The screen as the example had it, while a counterexample is in that one's place.
    example: Option<Box<Self>>,
}

#[derive(Debug)]
struct ShownError {
    error: ErrorReport,
    /// The answer whose lines it counts.
    answer: Option<Answer>,
    /// Whether the job still changed the tables, as dbt does when one of its nodes fails.
    is_partial: bool,
}

#[derive(Debug)]
struct Checked {
    answer: Answer,
    judgement: Arc<Judgement>,
}

/// A place in the answer for the editor to point out.
#[derive(Debug, Clone, PartialEq)]
pub struct Marker {
    pub kind: MarkerKind,
    pub file: Option<String>,
    pub span: Option<Span>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkerKind {
    Error,
    Step,
}

impl Screen {
    pub fn tables(&self) -> Option<&Arc<WorkspaceView>> {
        self.tables.as_ref()
    }

    /// Beside a job that failed outright, the output of an earlier one would be taken for its own.
    pub fn output(&self) -> Option<&Arc<WorkspaceView>> {
        if self.has_failed() {
            None
        } else {
            self.output.as_ref()
        }
    }

    pub fn error(&self) -> Option<&ErrorReport> {
        self.error.as_ref().map(|shown| &shown.error)
    }

    /// Why this load failed, if it was the last job.
    pub fn error_of(&self, load: &FileLoad) -> Option<&ErrorReport> {
        let (failed, error) = self.load_error.as_ref()?;
        (failed == load).then_some(error)
    }

    /// Whether the last job ended in an error and changed nothing.
    pub fn has_failed(&self) -> bool {
        self.error.as_ref().is_some_and(|shown| !shown.is_partial)
    }

    /// The statements of the last run, while the tables are still the ones that it left.
    pub fn steps(&self) -> &[Step] {
        match &self.output {
            // On the way through a history, the statements before an error have had their effect.
            Some(view) if view.replay.is_some() && !self.has_failed() => &view.steps,
            Some(view) if self.last_run.is_some() && self.error.is_none() => &view.steps,
            _ => &[],
        }
    }

    pub fn step(&self) -> Option<usize> {
        self.step
    }

    /// The history that is being stepped through, if the tables are of one.
    pub fn replay(&self) -> Option<&Replay> {
        self.tables.as_ref()?.replay.as_ref()
    }

    pub fn has_started_tasks(&self) -> bool {
        let Some(view) = &self.tables else {
            return false;
        };
        view.tables
            .iter()
            .any(|grid| grid.kind == GridKind::StartedTask)
    }

    /// A pass goes as soon as the text changes. A failure stays, since the learner is mending what
    /// it says.
    pub(super) fn judgement(&self, current: &Answer) -> Option<&Arc<Judgement>> {
        let Checked { answer, judgement } = self.checked.as_ref()?;
        if answer != current && judgement.verdict == Verdict::Pass {
            return None;
        }
        Some(judgement)
    }

    pub(super) fn has_checked(&self, current: &Answer) -> bool {
        self.checked
            .as_ref()
            .is_some_and(|checked| checked.answer == *current)
    }

    pub(super) fn has_passed(&self, answer: &Answer) -> bool {
        self.checked.as_ref().is_some_and(|checked| {
            checked.answer == *answer && checked.judgement.verdict == Verdict::Pass
        })
    }

    /// Whether the tables on show came from a run of this answer.
    pub(super) fn has_run(&self, answer: &Answer) -> bool {
        self.last_run.as_ref().and_then(ViewRequest::answer) == Some(answer)
    }

    /// What the editor should point out in this text: an error, or else the chosen step.
    pub fn marker(&self, current: &Answer) -> Option<Marker> {
        if let Some(error) = self.error_in(current) {
            return Some(Marker {
                kind: MarkerKind::Error,
                file: error.file.clone(),
                span: error.span,
            });
        }

        if !self.has_run(current) {
            return None;
        }
        let span = match self.step {
            Some(step) => self.steps().get(step)?.span,
            None => self.replay()?.statement?,
        };
        Some(Marker {
            kind: MarkerKind::Step,
            file: None,
            span: Some(span),
        })
    }

    /// The error of a run or a check of this very text, or else the check's hint.
    fn error_in(&self, current: &Answer) -> Option<&ErrorReport> {
        if let Some(shown) = &self.error
            && shown.answer.as_ref() == Some(current)
        {
            return Some(&shown.error);
        }
        // The statement that the learner has asked to see goes before what the check found.
        if let Some(checked) = &self.checked
            && checked.answer == *current
            && self.step.is_none()
        {
            let judgement = &checked.judgement;
            return judgement.error.as_ref().or(judgement.hint.as_ref());
        }
        None
    }

    /// The workspace that the last run started from, which stepping through it needs.
    pub(super) fn last_run_start(&self) -> Option<&Workspace> {
        self.last_run.as_ref()?.workspace.as_ref()
    }

    /// The last run once more, to show the tables after this statement of it.
    pub(super) fn request_for_step(&self, wanted: Option<usize>) -> Option<ViewRequest> {
        let mut request = self.last_run.clone()?;
        if let WorkspaceAction::Run { step, .. } | WorkspaceAction::Replay { step, .. } =
            &mut request.action
        {
            *step = wanted;
        }
        Some(request)
    }

    /// The history that is being stepped through, with the answer that was last run on it.
    pub(super) fn replayed(&self) -> Option<(&String, &Answer)> {
        match &self.last_run.as_ref()?.action {
            WorkspaceAction::Replay {
                history, answer, ..
            } => Some((history, answer)),
            _ => None,
        }
    }

    pub(super) fn checked_answer(&self) -> Option<&Answer> {
        Some(&self.checked.as_ref()?.answer)
    }

    /// Does nothing if the example is on show already.
    pub(super) fn back_to_example(&mut self) {
        if let Some(example) = self.example.take() {
            let checked = self.checked.take();
            *self = *example;
            self.checked = checked;
        }
    }

    /// Shows the engine's reply to a job.
    pub(super) fn show(&mut self, job: &Job, request: ViewRequest, view: Arc<WorkspaceView>) {
        if view.replay.is_none() {
            self.example = None;
        } else if self.example.is_none() {
            let checked = self.checked.take();
            self.example = Some(Box::new(std::mem::take(self)));
            self.checked = checked;
        }

        self.tables = Some(view.clone());
        self.step = None;
        if *job == Job::Refresh {
            self.last_run = None;
            return;
        }

        if let Some(error) = &view.error {
            let answer = request.answer().cloned();
            self.error = Some(ShownError {
                error: error.clone(),
                answer,
                is_partial: true,
            });
        }
        match job {
            Job::Run { .. } | Job::StepThrough { .. } | Job::Moment(_) => {
                self.last_run = Some(request);
            }
            Job::Step(step) => self.step = *step,
            _ => self.last_run = None,
        }
        self.output = Some(view);
    }

    pub(super) fn show_error(&mut self, error: ErrorReport, answer: Option<Answer>) {
        self.error = Some(ShownError {
            error,
            answer,
            is_partial: false,
        });
    }

    pub(super) fn show_load_error(&mut self, load: FileLoad, error: ErrorReport) {
        self.load_error = Some((load, error));
    }

    pub(super) fn show_verdict(&mut self, answer: Answer, judgement: Arc<Judgement>) {
        self.checked = Some(Checked { answer, judgement });
    }

    pub(super) fn forget_error(&mut self) {
        self.error = None;
        self.load_error = None;
    }

    pub(super) fn forget_verdict(&mut self) {
        self.checked = None;
    }

    pub(super) fn forget_tables(&mut self) {
        self.tables = None;
        self.last_run = None;
    }

    /// Drops the errors, which are in the language of an earlier view.
    pub(super) fn forget_sentences(&mut self) {
        if self.has_failed() {
            self.output = None;
        }
        self.forget_error();
    }
}
