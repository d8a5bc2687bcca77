//! How a workbench gets through its jobs. They run one at a time, in the order asked.
//!
//! Whoever drives it calls [`Workbench::next_effect`], does what that says, hands back the outcome,
//! and starts again. A run in the sandbox goes like this when another tab gets in its way:
//!
//! ```text
//! Ask          the run, on version 4
//! SaveJournal  a conflict: the other tab has saved version 5
//! ReadJournal
//! Ask          the same run, on version 5
//! SaveJournal  saved, as version 6
//! ```
//!
//! Only then is it shown, so whatever is on the screen has been stored.

use std::sync::Arc;

use super::{Shown, Tables, Workbench};
use crate::protocol::{Answer, ErrorReport, Judgement};
use crate::workbench::{Job, Journal, Sandbox, SaveOutcome, SideEffect, ViewReply, ViewRequest};

/// The effect that is under way, with what is needed to go on from it.
#[derive(Debug)]
pub(super) enum Waiting {
    View(Job, ViewRequest),
    Judgement(Answer),
    Journal,
    /// The engine has replied, and the journal is being saved.
    Save {
        job: Job,
        request: ViewRequest,
        reply: ViewReply,
        /// The sandbox as it will be if that works.
        next: Sandbox,
    },
}

impl Waiting {
    /// The job that it belongs to, unless it is a check or the reading of the journal.
    pub(super) fn job(&self) -> Option<&Job> {
        match self {
            Self::View(job, _) | Self::Save { job, .. } => Some(job),
            Self::Judgement(_) | Self::Journal => None,
        }
    }
}

impl Workbench {
    /// `None` if there is nothing to do, or an effect is still under way.
    pub fn next_effect(&mut self) -> Option<SideEffect> {
        if self.waiting.is_some() {
            return None;
        }
        if self.sandbox().is_some() && self.is_journal_stale {
            self.is_journal_stale = false;
            self.waiting = Some(Waiting::Journal);
            return Some(SideEffect::ReadJournal);
        }

        while let Some(job) = self.jobs.pop_front() {
            if let Some(effect) = self.begin(job) {
                self.screen.forget_error();
                return Some(effect);
            }
        }
        if self.shows_other_tables() {
            self.begin(Job::Refresh)
        } else {
            None
        }
    }

    /// `None` if the job has nothing to do, or needs no effect for it.
    fn begin(&mut self, job: Job) -> Option<SideEffect> {
        // A run tries its answer on whichever history is on show when its turn comes.
        let job = match (job, self.screen.replayed()) {
            (Job::Run { answer, .. }, Some((history, _))) => Job::StepThrough {
                history: history.clone(),
                answer,
            },
            (job, _) => job,
        };

        let request = match (&job, &mut self.tables) {
            (Job::Check(answer), _) => {
                self.screen.back_to_example();
                self.screen.forget_verdict();
                self.waiting = Some(Waiting::Judgement(answer.clone()));
                return Some(SideEffect::Check(answer.clone()));
            }
            (Job::Reword(answer), _) => {
                self.waiting = Some(Waiting::Judgement(answer.clone()));
                return Some(SideEffect::Reword(answer.clone()));
            }
            (Job::StepThrough { history, answer }, _) => {
                ViewRequest::replay(history.clone(), answer.clone(), None)
            }
            (Job::Moment(moment), _) => {
                let (history, answer) = self.screen.replayed()?;
                ViewRequest::replay(history.clone(), answer.clone(), Some(*moment))
            }
            (Job::BackToExample, _) => {
                self.screen.back_to_example();
                return None;
            }
            (Job::SetClock(time), Tables::Example(example)) if !self.screen.has_started_tasks() => {
                example.set_clock(time)?
            }
            (Job::Step(step), _) => self.screen.request_for_step(*step)?,
            (_, Tables::Example(example)) => example.request(&job)?,
            (_, Tables::Sandbox(sandbox)) => sandbox.request(&job)?,
        };

        if let Job::Run { answer, .. } = &job
            && !self.screen.has_passed(answer)
        {
            self.screen.forget_verdict();
        }
        self.waiting = Some(Waiting::View(job, request.clone()));
        Some(SideEffect::Ask(request))
    }

    /// Takes the engine's reply. Gives the effect that must follow at once, if any. `now` is the
    /// real time.
    pub fn answered(
        &mut self,
        outcome: Result<ViewReply, ErrorReport>,
        now: u64,
    ) -> Option<SideEffect> {
        let Some(Waiting::View(job, request)) = self.waiting.take() else {
            return None;
        };
        let reply = match outcome {
            Ok(reply) => reply,
            Err(error) => {
                self.fail(&job, &request, error);
                return None;
            }
        };

        match &mut self.tables {
            // These only look at a run that has been made.
            _ if matches!(job, Job::Step(_)) || reply.view.replay.is_some() => {}
            Tables::Example(example) => example.accept(&job, &request, &reply),
            Tables::Sandbox(sandbox) => {
                let next = sandbox.after(&job, &request, &reply, now);
                if next.journal() != sandbox.journal() {
                    let journal = next.journal().clone();
                    self.waiting = Some(Waiting::Save {
                        job,
                        request,
                        reply,
                        next,
                    });
                    return Some(SideEffect::SaveJournal(journal));
                }
                *sandbox = next;
            }
        }
        self.finish(&job, request, reply);
        None
    }

    pub fn journal_saved(&mut self, outcome: SaveOutcome) {
        let Some(Waiting::Save {
            job,
            request,
            reply,
            mut next,
        }) = self.waiting.take()
        else {
            return;
        };

        // Another tab saved first, so the job is done again on its tables.
        if outcome == SaveOutcome::Conflict {
            self.is_journal_stale = true;
            self.jobs.push_front(job);
            return;
        }

        next.count_save();
        self.tables = Tables::Sandbox(next);
        self.finish(&job, request, reply);
    }

    pub fn journal_read(&mut self, journal: Journal) {
        self.waiting = None;
        if let Tables::Sandbox(sandbox) = &mut self.tables {
            sandbox.set_journal(journal);
        }
    }

    pub fn judged(&mut self, outcome: Result<Arc<Judgement>, ErrorReport>) {
        let Some(Waiting::Judgement(answer)) = self.waiting.take() else {
            return;
        };
        // A verdict that is only said in another language had stayed on show.
        let is_new = self.screen.checked_answer().is_none();
        match outcome {
            Ok(judgement) => self.screen.show_verdict(answer, judgement),
            Err(error) => self.screen.show_error(error, None),
        }
        self.open_file_with_error();

        if is_new {
            self.run_what_passed();
        }
    }

    /// Under "Passed", tables that the answer has not run on would say that the goal is not met. A
    /// pipeline is left as it is, since its script would take the example back to its start.
    fn run_what_passed(&mut self) {
        let answer = self.draft.answer();
        if self.screen.has_passed(answer)
            && !self.screen.has_run(answer)
            && self.jobs.is_empty()
            && self.example().is_some_and(|example| !example.is_pipeline())
        {
            self.jobs.push_back(Job::Run {
                answer: answer.clone(),
                command: self.usual_command.clone(),
            });
        }
    }

    fn finish(&mut self, job: &Job, request: ViewRequest, reply: ViewReply) {
        if !matches!(job, Job::Step(_)) {
            self.shown = Shown::Workspace(request.workspace_after(&reply));
        }
        self.screen.show(job, request, reply.view);
        if matches!(job, Job::Run { .. } | Job::StepThrough { .. }) {
            self.open_file_with_error();
        }
    }

    fn fail(&mut self, job: &Job, request: &ViewRequest, error: ErrorReport) {
        if let Job::Load(load) = job {
            self.screen.show_load_error(load.clone(), error);
            return;
        }

        // The tables on the screen are not those that a run would use, and asking again would only
        // fail again.
        if *job == Job::Refresh {
            self.screen.forget_tables();
            self.shown = Shown::Workspace(request.workspace.clone());
        }

        self.screen.show_error(error, request.answer().cloned());
        self.open_file_with_error();
    }

    /// Opens the file of a dbt project that an error is in.
    fn open_file_with_error(&mut self) {
        if let Some(marker) = self.screen.marker(self.draft.answer())
            && let Some(file) = marker.file
        {
            self.draft.switch_to_file(&file);
        }
    }
}
