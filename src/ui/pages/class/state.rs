//! Joins a [`Classroom`] to the engine, and to the site's lessons.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::msg;
use crate::protocol::{Action, ErrorReport, Gradebook, MAX_OPENED_FILES, MAX_OPENED_MB};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::{Env, File, carried};
use crate::ui::latest::Latest;
use crate::workbench::class::{ChosenFile, ClassLessons, Classroom, OpenedCell, Step, StepOutcome};

/// The context of the page's components.
#[derive(Clone, Copy)]
pub struct ClassState {
    pub env: Env,
    classroom: RwSignal<Classroom>,
    pub gradebook: Memo<Option<Latest<Gradebook>>>,
    /// The cell that is being read.
    pub opened: RwSignal<Option<OpenedCell>>,
    /// Why the last files were not taken.
    pub refusal: RwSignal<Option<String>>,
}

pub fn use_class() -> ClassState {
    expect_context()
}

impl ClassState {
    /// Takes over the class of an earlier mount, so that another language or view loses nothing.
    pub fn new(env: Env) -> Self {
        let carried: ArcRwSignal<Classroom> = carried::find(env).unwrap_or_default();
        carried::carry(env, carried.clone());
        let classroom: RwSignal<Classroom> = carried.into();

        let state = Self {
            env,
            classroom,
            gradebook: Memo::new(move |_| classroom.read().gradebook().cloned().map(Latest)),
            opened: RwSignal::new(None),
            refusal: RwSignal::new(None),
        };
        state.update(|classroom| classroom.resume(env.language()));
        state
    }

    /// One part of the class, for markup that is drawn again only when that part changes.
    pub fn select<T>(self, part: fn(&Classroom) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| part(&self.classroom.read()))
    }

    /// Changes the class, and gets any work going that this has made.
    pub fn update(self, change: impl FnOnce(&mut Classroom)) {
        change(&mut self.classroom.write());
        self.work();
    }

    pub fn change_lessons(self, change: impl FnOnce(&mut ClassLessons)) {
        self.update(|classroom| classroom.change_lessons(change));
    }

    pub fn add_files(self, files: Vec<File>) {
        let env = self.env;
        if files.is_empty() {
            self.refusal.set(Some(env.t("class-no-files")));
            return;
        }
        if files.len() > MAX_OPENED_FILES {
            let refusal = msg!("class-too-many", most = MAX_OPENED_FILES);
            self.refusal.set(Some(env.say(&refusal)));
            return;
        }

        let chosen = files.into_iter().map(|file| {
            // The worker would read all of it before the engine could refuse it.
            let is_too_large = file.size() > MAX_OPENED_MB as f64 * 1e6;
            let why = || env.say(&msg!("class-too-large", most = MAX_OPENED_MB));
            ChosenFile {
                path: file.path(),
                refusal: is_too_large.then(why),
                id: engine::keep_file(file),
            }
        });
        self.refusal.set(None);
        self.update(|classroom| classroom.add_files(chosen.collect()));
    }

    pub fn stop(self) {
        self.classroom.write().stop();
        self.env.host().stop();
    }

    pub fn open_cell(self, row: usize, column: usize) {
        let cell = self.classroom.read_untracked().open_cell(row, column);
        self.opened.set(cell);
    }

    /// Does nothing while a step is under way, since the loop that waits for that one goes on.
    fn work(self) {
        let now = move || self.env.storage().now();
        let mut next = self.classroom.write().next_step(now());

        spawn_local(async move {
            while let Some(step) = next {
                let outcome = self.perform(step).await;
                let mut classroom = self.classroom.write();
                classroom.finish_step(outcome, now());
                next = classroom.next_step(now());
            }
        });
    }

    async fn perform(self, step: Step) -> Result<StepOutcome, ErrorReport> {
        let mut attached = Attached::default();
        Ok(match step {
            Step::FetchIndex => {
                let index = self.env.fetch_index().await?;
                let is_built_in = self.env.storage().is_in_built_in_course();
                StepOutcome::Index { index, is_built_in }
            }
            Step::FetchLesson(id) => {
                let bundle = self.env.fetch_bundle(&id).await?;
                StepOutcome::Lesson(id, bundle)
            }
            Step::Open(file, action) => {
                attached.files.push(file);
                StepOutcome::Opened(self.ask(action, attached).await?)
            }
            Step::Make(action) => StepOutcome::Made(Arc::new(self.ask(action, attached).await?)),
            Step::Grade(bundle, dialect, action) => {
                attached.bundle = Some(bundle);
                attached.dialect = dialect;
                StepOutcome::Graded(self.ask(action, attached).await?)
            }
        })
    }

    /// None of these replies has grids whose rows would be asked for later.
    async fn ask<A>(self, action: A, attached: Attached) -> Result<A::Reply, ErrorReport>
    where
        A: Action<Reply: Clone>,
    {
        let reply = engine::ask(self.env, action, attached).await?;
        Ok(Arc::unwrap_or_clone(reply.content))
    }
}
