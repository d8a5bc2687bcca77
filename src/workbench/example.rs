//! The tables of an exercise, or of a block in someone's page. They are never stored, since they
//! can be made again.
//!
//! Each run starts from the same tables, so that a learner can try a load again and again. Only
//! moving on in time keeps what the last run did.

use super::job::{Job, ViewReply, ViewRequest};
use super::journal::{START_TIME, Workspace};
use crate::protocol::{LoadDays, WorkspaceAction};

#[derive(Debug)]
pub struct Example {
    /// A block has no exercise to give it tables, and starts with none.
    is_exercise: bool,
    /// Whether its first tables have come.
    is_open: bool,
    /// A counterexample that has taken the example's place.
    history: Option<String>,
    days: Option<LoadDays>,
    clock: String,
    /// Whether any run has looked at the clock.
    has_read_clock: bool,
    /// What each run starts from.
    base: Option<Workspace>,
    /// What the last run left.
    latest: Option<Workspace>,
}

impl Example {
    pub fn of_exercise() -> Self {
        Self {
            is_exercise: true,
            ..Self::of_block()
        }
    }

    pub fn of_block() -> Self {
        Self {
            is_exercise: false,
            is_open: false,
            history: None,
            days: None,
            clock: START_TIME.to_owned(),
            has_read_clock: false,
            base: None,
            latest: None,
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// The counterexample that the tables are of, if they are not of the usual example.
    pub fn history(&self) -> Option<&String> {
        self.history.as_ref()
    }

    pub fn days(&self) -> Option<LoadDays> {
        self.days
    }

    /// Whether there is another day to go to, forward or back.
    pub fn has_days(&self) -> bool {
        match self.days {
            // A pipeline starts before its first day, so even one day is one to go to.
            Some(days) => days.total > 1 || days.delivered < days.total,
            None => false,
        }
    }

    /// The load day that is still to come, counted from 1.
    pub fn next_day(&self) -> Option<usize> {
        let days = self.days?;
        (days.delivered < days.total).then_some(days.delivered + 1)
    }

    pub fn clock(&self) -> &str {
        &self.clock
    }

    /// Whether it is a block that has not yet had any use for the clock.
    pub fn is_timeless(&self) -> bool {
        !self.is_exercise && !self.has_read_clock
    }

    /// With no tasks to run there is nothing to ask the engine, and the next run still starts from
    /// the day's tables.
    pub fn set_clock(&mut self, time: &str) {
        self.clock = time.to_owned();
    }

    pub fn workspaces(&self) -> impl Iterator<Item = &Workspace> {
        self.base.iter().chain(&self.latest)
    }

    /// `None` if the job has nothing to do.
    pub fn request(&self, job: &Job) -> Option<ViewRequest> {
        if let Job::Open { history } = job {
            return Some(ViewRequest::new(self.opening(history.clone()), None));
        }
        if !self.is_open {
            return None;
        }

        let now = self.clock.clone();
        let action = match job.clone() {
            Job::Run { answer, command } => WorkspaceAction::Run {
                answer,
                command,
                now,
                step: None,
            },
            Job::NextDay => WorkspaceAction::Deliver {
                history: self.history.clone(),
                day: self.next_day()?,
                now,
            },
            Job::Wait { hours } => WorkspaceAction::Wait { now, hours },
            Job::SetClock(time) => WorkspaceAction::SetClock { now: time },
            _ => return None,
        };

        let start = match job {
            Job::Run { .. } => &self.base,
            _ => &self.latest,
        };
        Some(ViewRequest::new(action, start.clone()))
    }

    fn opening(&self, history: Option<String>) -> WorkspaceAction {
        if self.is_exercise {
            return WorkspaceAction::Open { history };
        }
        WorkspaceAction::Show {
            now: START_TIME.to_owned(),
        }
    }

    /// Takes the tables from the engine's reply to a job.
    pub fn accept(&mut self, job: &Job, request: &ViewRequest, reply: &ViewReply) {
        self.latest = request.workspace_after(reply);
        self.has_read_clock |= reply.view.has_read_clock;
        if matches!(job, Job::Run { .. }) {
            return;
        }

        self.base = self.latest.clone();
        self.clock = reply.view.now.clone();
        self.days = reply.view.days.or(self.days);
        if let Job::Open { history } = job {
            self.is_open = true;
            self.history = history.clone();
        }
    }
}
