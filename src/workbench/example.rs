//! The tables of an exercise, or of a block in someone's page. They are never stored, since they
//! can be made again.
//!
//! Each run starts from the same tables, so that a learner can try a load again and again. Only
//! moving on in time keeps what the last run did.
//!
//! A pipeline is built once, before its first day. Whoever runs its script again wants to try the
//! new script in the old one's place, and not on top of it, so that goes back to the start. A
//! script that builds nothing only looks at the pipeline or steers it, and runs on the day's tables.

use super::job::{Job, ViewReply, ViewRequest};
use super::journal::{START_TIME, Workspace};
use crate::protocol::{Answer, LoadDays, WorkspaceAction};

#[derive(Debug)]
pub struct Example {
    /// A block has no exercise to give it tables, and starts with none.
    is_exercise: bool,
    /// Whether its first tables have come.
    is_open: bool,
    days: Option<LoadDays>,
    clock: String,
    /// Whether any run has looked at the clock.
    has_read_clock: bool,
    /// What each run starts from.
    base: Option<Workspace>,
    /// What the last run left.
    latest: Option<Workspace>,
    /// Only for a pipeline.
    before_building: Option<Start>,
    /// Whether the last job went back there.
    has_started_again: bool,
}

#[derive(Debug)]
struct Start {
    workspace: Option<Workspace>,
    clock: String,
    days: LoadDays,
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
            days: None,
            clock: START_TIME.to_owned(),
            has_read_clock: false,
            base: None,
            latest: None,
            before_building: None,
            has_started_again: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether the last run took a pipeline's example back to its start.
    pub fn has_started_again(&self) -> bool {
        self.has_started_again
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

    pub fn is_pipeline(&self) -> bool {
        self.before_building.is_some()
    }

    /// For when there are no tasks to run. The next run still starts from the day's tables. Until
    /// one is made, the goal is that of a load at the clock's time, and this gives the request that
    /// shows it anew.
    pub fn set_clock(&mut self, time: &str) -> Option<ViewRequest> {
        self.clock = time.to_owned();

        let is_loaded_by_runs = self.is_exercise && self.is_open && !self.is_pipeline();
        if !is_loaded_by_runs || self.latest != self.base {
            return None;
        }
        let now = self.clock.clone();
        Some(ViewRequest::new(
            WorkspaceAction::Show { now },
            self.base.clone(),
        ))
    }

    pub fn workspaces(&self) -> impl Iterator<Item = &Workspace> {
        let start = self.before_building.iter().flat_map(|it| &it.workspace);
        self.base.iter().chain(&self.latest).chain(start)
    }

    /// `None` if the job has nothing to do.
    pub fn request(&self, job: &Job) -> Option<ViewRequest> {
        if *job == Job::Open {
            return Some(ViewRequest::new(self.opening(), None));
        }
        if !self.is_open {
            return None;
        }

        let restart = self.restart_for(job);
        let now = restart.map_or(&self.clock, |start| &start.clock).clone();
        let action = match job.clone() {
            Job::Run { answer, command } => WorkspaceAction::Run {
                answer,
                command,
                now,
                step: None,
            },
            Job::NextDay => WorkspaceAction::Deliver {
                day: self.next_day()?,
                now,
            },
            Job::Wait { hours } => WorkspaceAction::Wait { now, hours },
            Job::SetClock(time) => WorkspaceAction::SetClock { now: time },
            _ => return None,
        };

        let start = match job {
            Job::Run { .. } => restart.map_or(&self.base, |start| &start.workspace),
            _ => &self.latest,
        };
        Some(ViewRequest::new(action, start.clone()))
    }

    /// Where the job starts from, if it builds a pipeline anew after time has moved on.
    fn restart_for(&self, job: &Job) -> Option<&Start> {
        let start = self.before_building.as_ref()?;
        match job {
            Job::Run { answer, .. } if self.base != start.workspace && creates(answer) => {
                Some(start)
            }
            _ => None,
        }
    }

    fn opening(&self) -> WorkspaceAction {
        if self.is_exercise {
            return WorkspaceAction::Open {};
        }
        WorkspaceAction::Show {
            now: START_TIME.to_owned(),
        }
    }

    /// Takes the tables from the engine's reply to a job.
    pub fn accept(&mut self, job: &Job, request: &ViewRequest, reply: &ViewReply) {
        self.latest = request.workspace_after(reply);
        self.has_read_clock |= reply.view.has_read_clock;
        self.has_started_again = false;
        if let Some(start) = self.restart_for(job) {
            (self.clock, self.days) = (start.clock.clone(), Some(start.days));
            self.base = request.workspace.clone();
            self.has_started_again = true;
        }
        if matches!(job, Job::Run { .. }) {
            return;
        }

        self.base = self.latest.clone();
        self.clock = reply.view.now.clone();
        self.days = reply.view.days.or(self.days);
        if *job == Job::Open {
            self.is_open = true;
            let before_first_day = self.days.filter(|days| days.delivered == 0);
            self.before_building = before_first_day.map(|days| Start {
                workspace: self.base.clone(),
                clock: self.clock.clone(),
                days,
            });
        }
    }
}

/// Whether a script has the word CREATE outside its `--` comments.
fn creates(answer: &Answer) -> bool {
    let Answer::Sql(sql) = answer else {
        return true;
    };
    let code = sql.lines().filter_map(|line| line.split("--").next());
    let mut words = code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'));
    words.any(|word| word.eq_ignore_ascii_case("create"))
}
