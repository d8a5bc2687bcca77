//! The workbench itself: what its controls show, and what pressing them does. Whatever takes time
//! becomes a [`Job`] in a queue, which [`effects`] works through.

mod effects;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use self::effects::Waiting;
use super::draft::{Draft, DraftSetup};
use super::example::Example;
use super::history::Cause;
use super::job::Job;
use super::journal::{Author, Workspace};
use super::sandbox::Sandbox;
use super::screen::{Marker, Screen};
use super::storage::Storage;
use crate::protocol::Judgement;

/// Where a workbench stands, which decides where its tables come from.
#[derive(Debug, Clone, PartialEq)]
pub enum Mode {
    Exercise,
    /// Plain SQL in someone's page.
    Block,
    /// `tab` tells this tab's steps from those of others, and outlasts a reload.
    Sandbox {
        tab: String,
    },
}

#[derive(Debug)]
pub struct Workbench {
    pub draft: Draft,
    /// The command line of a dbt project.
    command: Option<String>,
    /// The command line that Reset goes back to.
    usual_command: Option<String>,
    pub screen: Screen,
    tables: Tables,
    /// Those that wait for their turn.
    jobs: VecDeque<Job>,
    /// The effect that is under way.
    waiting: Option<Waiting>,
    /// Whether another tab may have saved the journal since this one read it.
    is_journal_stale: bool,
    shown: Shown,
}

/// The tables that the sandbox last showed, or tried to.
#[derive(Debug)]
enum Shown {
    NotYet,
    /// `None` stands for no tables at all.
    Workspace(Option<Workspace>),
}

#[derive(Debug)]
enum Tables {
    Example(Example),
    Sandbox(Sandbox),
}

impl Workbench {
    /// `command` is the usual command line, if the answer is a dbt project.
    pub fn new(mode: Mode, setup: DraftSetup, command: Option<String>, storage: &Storage) -> Self {
        let tables = match mode {
            Mode::Exercise => Tables::Example(Example::of_exercise()),
            Mode::Block => Tables::Example(Example::of_block()),
            Mode::Sandbox { tab } => Tables::Sandbox(Sandbox::new(Author {
                tab,
                is_on_link: setup.link.is_some(),
            })),
        };
        let typed_command = match command {
            Some(_) => storage.load(&command_key(&setup)),
            None => None,
        };

        let mut workbench = Self {
            draft: Draft::open(setup, storage),
            command: typed_command.or(command.clone()),
            usual_command: command,
            screen: Screen::default(),
            tables,
            jobs: VecDeque::new(),
            waiting: None,
            is_journal_stale: true,
            shown: Shown::NotYet,
        };
        workbench.open_if_needed();
        workbench
    }

    /// Goes on under a new mount, as after a change of language. The jobs that were unfinished
    /// ended with the old one.
    pub fn resume(&mut self, setup: DraftSetup, storage: &Storage) {
        self.jobs.clear();
        self.waiting = None;
        self.is_journal_stale = true;
        if self.screen.tables().is_none() {
            self.shown = Shown::NotYet;
        }

        self.screen.forget_sentences();
        let was_checked = self.screen.has_checked(self.draft.answer());
        self.draft.translate(setup);
        let checked = match was_checked {
            true => Some(self.draft.answer()),
            false => self.screen.checked_answer(),
        };

        // The verdict and the moment stay on show until the engine has said them anew.
        self.jobs.extend(checked.cloned().map(Job::Reword));
        if let Some(replay) = self.screen.replay() {
            self.jobs.push_back(Job::Moment(replay.shown));
        }
        self.draft.follow(storage);
        self.open_if_needed();
    }

    // What the controls show.

    /// A history is stepped through with the command that the check runs.
    pub fn command(&self) -> Option<&str> {
        if self.is_stepping() {
            self.usual_command.as_deref()
        } else {
            self.command.as_deref()
        }
    }

    /// Whether the tables are those of a counterexample.
    pub fn is_stepping(&self) -> bool {
        self.screen.replay().is_some()
    }

    pub fn example(&self) -> Option<&Example> {
        match &self.tables {
            Tables::Example(example) => Some(example),
            Tables::Sandbox(_) => None,
        }
    }

    pub fn sandbox(&self) -> Option<&Sandbox> {
        match &self.tables {
            Tables::Sandbox(sandbox) => Some(sandbox),
            Tables::Example(_) => None,
        }
    }

    /// That of the last check, unless it was a pass and the text has changed since.
    pub fn judgement(&self) -> Option<&Arc<Judgement>> {
        self.screen.judgement(self.draft.answer())
    }

    /// Whether the judgement on show is of a text that has been edited since.
    pub fn is_judgement_outdated(&self) -> bool {
        // A change of language translates the starter, which is no edit of the learner's.
        let answer = self.draft.answer();
        let is_being_reworded = matches!(&self.waiting, Some(Waiting::Judgement(it)) if it == answer)
            || matches!(self.jobs.front(), Some(Job::Reword(it)) if it == answer);

        self.judgement().is_some() && !self.screen.has_checked(answer) && !is_being_reworded
    }

    pub fn marker_in_open_file(&self) -> Option<Marker> {
        let marker = self.screen.marker(self.draft.answer())?;
        match &marker.file {
            Some(file) if file != self.draft.open_file() => None,
            _ => Some(marker),
        }
    }

    pub fn is_busy(&self) -> bool {
        let must_catch_up =
            self.sandbox().is_some() && (self.is_journal_stale || self.shows_other_tables());
        self.waiting.is_some() || !self.jobs.is_empty() || must_catch_up
    }

    /// A block shows it only once its SQL has read it, or has started a task. A counterexample has
    /// its own times.
    pub fn shows_clock(&self) -> bool {
        if self.is_stepping() {
            return false;
        }
        !self.example().is_some_and(Example::is_timeless) || self.screen.has_started_tasks()
    }

    /// The time at which a run would start. One that was just typed counts, although its job may
    /// still be waiting.
    pub fn clock(&self) -> &str {
        for job in self.unfinished_jobs().rev() {
            if let Job::SetClock(time) = job {
                return time;
            }
        }

        match &self.tables {
            Tables::Example(example) => example.clock(),
            Tables::Sandbox(sandbox) => &sandbox.position().state.clock,
        }
    }

    /// The workspaces whose texts the driver must keep at hand. Others of the journal are read from
    /// the storage.
    pub fn workspaces_in_use(&self) -> BTreeSet<&str> {
        let mut workspaces: Vec<&Workspace> = self.screen.last_run_start().into_iter().collect();
        match &self.tables {
            Tables::Example(example) => workspaces.extend(example.workspaces()),
            Tables::Sandbox(sandbox) => workspaces.extend(&sandbox.position().state.workspace),
        }
        if let Some(Waiting::Save { next, .. }) = &self.waiting {
            workspaces.extend(&next.position().state.workspace);
        }
        workspaces
            .into_iter()
            .map(|workspace| workspace.id.as_str())
            .collect()
    }

    // What the learner does.

    /// Puts the job in the queue.
    pub fn start(&mut self, job: Job) {
        if matches!(job, Job::Check(_) | Job::Open) {
            // These need no tables, and to do one twice in a row gives nothing new.
            if self.jobs.back() == Some(&job) {
                return;
            }
        } else {
            self.open_if_needed();
        }
        self.jobs.push_back(job);
    }

    pub fn set_command(&mut self, command: String, storage: &Storage) {
        if !self.draft.is_from_link() {
            storage.save(&command_key(self.draft.setup()), &command);
        }
        self.command = Some(command);
    }

    pub fn run(&mut self) {
        self.start(Job::Run {
            answer: self.draft.answer().clone(),
            command: self.command.clone(),
        });
    }

    pub fn check(&mut self) {
        self.start(Job::Check(self.draft.answer().clone()));
    }

    /// Goes back to the starter, and to the example's first day.
    pub fn reset(&mut self, storage: &Storage) {
        self.draft.reset(storage);
        if let Some(usual) = self.usual_command.clone() {
            self.set_command(usual, storage);
        }
        self.screen.forget_verdict();
        self.start(Job::Open);
    }

    /// Puts the history that broke the answer in the example's place.
    pub fn step_through(&mut self, history: String) {
        let answer = self.draft.answer().clone();
        self.start(Job::StepThrough { history, answer });
    }

    /// Drops the jobs that wait. The driver ends the one that runs, which then fails.
    pub fn stop(&mut self) {
        self.jobs.clear();
    }

    /// Whether the link's answer can be left now. A run of it that still waits must not reach the
    /// learner's tables.
    pub fn can_leave_link(&self) -> bool {
        self.sandbox().is_none() || !self.is_busy()
    }

    /// Goes from a link's answer to the learner's own draft and tables.
    pub fn leave_link(&mut self, storage: &Storage) {
        if !self.can_leave_link() {
            return;
        }
        self.draft.leave_link(storage);
        if let Tables::Sandbox(sandbox) = &mut self.tables {
            sandbox.leave_link();
        }
    }

    /// Leaves the link, and makes its answer the learner's draft.
    pub fn adopt_link(&mut self, storage: &Storage) {
        if !self.draft.is_from_link() || !self.can_leave_link() {
            return;
        }
        let from_link = self.draft.answer().clone();
        self.leave_link(storage);
        self.draft.replace(from_link, Cause::Replaced, storage);
    }

    /// Another tab has saved the journal.
    pub fn journal_changed(&mut self) {
        self.is_journal_stale = true;
    }

    /// The one under way, and then those that wait.
    fn unfinished_jobs(&self) -> impl DoubleEndedIterator<Item = &Job> {
        let running = self.waiting.as_ref().and_then(Waiting::job);
        running.into_iter().chain(&self.jobs)
    }

    /// Whether the sandbox has moved on from the tables on the screen, as when another tab ran.
    fn shows_other_tables(&self) -> bool {
        let Some(sandbox) = self.sandbox() else {
            return false;
        };
        match &self.shown {
            Shown::NotYet => true,
            Shown::Workspace(shown) => *shown != sandbox.position().state.workspace,
        }
    }

    /// An example whose opening failed, as when the engine could not be fetched, gets another try
    /// with the next job.
    fn open_if_needed(&mut self) {
        let is_opening = self.unfinished_jobs().any(|job| *job == Job::Open);
        if !is_opening && self.example().is_some_and(|example| !example.is_open()) {
            self.jobs.push_back(Job::Open);
        }
    }
}

fn command_key(setup: &DraftSetup) -> String {
    format!("command/{}/{}", setup.owner, setup.dialect)
}
