//! Joins a [`Studio`], and the review's form that holds its draft, to the storage and the engine.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::fields::NewField;
use super::steps::Step;
use crate::protocol::{ExerciseEdit, ExerciseOutline, Outline, VerifyLesson};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::{Env, carried, js_function};
use crate::ui::latest::Latest;
use crate::workbench::review::{ReviewForm, Work};
use crate::workbench::studio::{Sample, Studio, is_made, lesson_files, shelf};
use crate::workbench::{DialectChoice, Storage};

/// The context of the page's components.
#[derive(Clone, Copy)]
pub struct StudioState {
    pub env: Env,
    pub form: RwSignal<ReviewForm>,
    studio: RwSignal<Studio>,
    view: RwSignal<Viewed>,
    /// The file among all the files that is on show, with the line to point out in it.
    pub open_file: RwSignal<(String, Option<u32>)>,
    /// Fires when a step is entered by a control that is then out of sight.
    pub step_needs_focus: Trigger,
    /// The field that is about to get the focus.
    pub new_field: RwSignal<Option<NewField>>,
}

pub fn use_studio() -> StudioState {
    expect_context()
}

/// Where the teacher is, which a change of language keeps.
#[derive(Clone)]
struct Viewed {
    exercise: String,
    step: Option<Step>,
}

impl StudioState {
    pub fn new(env: Env) -> Self {
        let storage = env.storage();
        let view: ArcRwSignal<Viewed> = carried::find(env).unwrap_or_else(|| {
            ArcRwSignal::new(Viewed {
                exercise: shelf::id_to_resume(&storage),
                step: None,
            })
        });
        carried::carry(env, view.clone());

        let dialect = env.options().chosen_dialect();
        let dialect = dialect.or_else(|| DialectChoice::last_chosen(&storage));
        let id = view.read_untracked().exercise.clone();
        let work = shelf::open(&id, dialect.unwrap_or_default(), &storage);
        view.write().step.get_or_insert(first_step(&work));

        let state = Self {
            env,
            form: RwSignal::new(ReviewForm::new(work)),
            studio: RwSignal::new(Studio::new(env.language())),
            view: view.into(),
            open_file: RwSignal::default(),
            step_needs_focus: Trigger::new(),
            new_field: RwSignal::new(None),
        };
        state.follow_other_tabs();
        state.keep_outlined();
        state
    }

    // Reading.

    /// Whatever reads them runs again at every change of either, even a keystroke.
    pub fn read<T>(self, part: impl FnOnce(&Studio, &Work) -> T) -> T {
        part(&self.studio.read(), &self.form.read().work)
    }

    /// One part, for markup that is drawn again only when that part changes.
    pub fn select<T>(self, part: fn(&Studio, &Work) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.read(part))
    }

    pub fn outline(self) -> Memo<Option<Latest<Outline>>> {
        self.select(|studio, _| studio.outline().cloned().map(Latest))
    }

    pub fn exercise(self) -> Memo<Option<ExerciseOutline>> {
        Memo::new(move |_| self.studio.read().exercise())
    }

    pub fn is_busy(self) -> bool {
        let is_at_work = self.read(|studio, work| {
            let is_outlining = !studio.is_up_to_date(work) && studio.failure().is_none();
            is_outlining || studio.verifying.is_running()
        });
        is_at_work || self.form.read().is_busy()
    }

    /// Until there is an exercise, there is only its SQL.
    pub fn step(self) -> Step {
        let step = self.view.read().step;
        let is_made = is_made(&self.form.read().work);
        step.filter(|_| is_made).unwrap_or(Step::Sql)
    }

    // Changing.

    pub fn update<T>(self, change: impl FnOnce(&mut Studio, &mut Work, &Storage) -> T) -> T {
        let storage = self.env.storage();
        change(
            &mut self.studio.write(),
            &mut self.form.write().work,
            &storage,
        )
    }

    pub fn edit(self, change: ExerciseEdit) {
        self.studio.write().edit(change);
    }

    pub fn show_step(self, step: Step) {
        self.view.write().step = Some(step);
    }

    /// The same from a control in another step.
    pub fn go_to(self, step: Step) {
        self.show_step(step);
        self.step_needs_focus.notify();
    }

    pub fn point_at(self, file: String, line: u32) {
        self.open_file.set((file, Some(line)));
        self.go_to(Step::Files);
    }

    pub fn open(self, id: &str) {
        // The engine would only be busy with what is no longer on show.
        if untrack(|| self.is_busy()) {
            self.env.host().stop();
        }

        let dialect = self.form.read_untracked().work.dialect();
        let work = shelf::open(id, dialect, &self.env.storage());
        self.view.set(Viewed {
            exercise: id.to_owned(),
            step: Some(first_step(&work)),
        });
        self.form.set(ReviewForm::new(work));
        self.studio.set(Studio::new(self.env.language()));
        self.new_field.set(None);
        self.open_file.set(Default::default());
        self.env.storage_changed.notify();
    }

    /// Starts an exercise, unless the one on show is still blank.
    pub fn open_new(self) {
        let is_blank = lesson_files(&self.form.read_untracked().work).is_empty();
        if !is_blank {
            self.open(&shelf::new_id(&self.env.storage()));
        }
    }

    pub fn open_sample(self, sample: Sample) {
        // A second click starts no second exercise.
        if !sample.is_in(&self.form.read_untracked().work) {
            self.open_new();
            self.update(|_, work, storage| sample.put_in(work, storage));
        }
        self.make();
    }

    // Asking the engine.

    pub fn make(self) {
        let Some(asked) = self.form.write().start() else {
            return;
        };
        self.show_step(Step::Sql);
        let action = untrack(|| self.read(|studio, work| studio.making(&asked, work)));
        let attached = Attached {
            dialect: asked.dialect,
            ..Attached::default()
        };

        spawn_local(async move {
            let reply = engine::ask(self.env, action, attached).await;
            let outcome = reply.map(|reply| Arc::unwrap_or_clone(reply.content));
            self.studio
                .write()
                .finish_making(asked, outcome, &mut self.form.write());
        });
    }

    pub fn verify(self) {
        let (files, bundle) =
            untrack(|| self.read(|studio, work| (lesson_files(work), studio.bundle(work))));
        if !self.studio.write().verifying.start(&files) {
            return;
        }

        let action = VerifyLesson {
            bundle,
            with_mutants: true,
        };
        spawn_local(async move {
            let reply = engine::ask(self.env, action, Attached::default()).await;
            let outcome = reply.map(|reply| reply.content);
            self.studio.write().verifying.finish(files, outcome);
        });
    }

    /// Has the engine make the forms' edits, and read the files after every change. That goes to a
    /// worker of its own, so that an edit never waits for a long proof, and Stop never loses one.
    fn keep_outlined(self) {
        let options = self.env.options().as_ref().clone();
        let aside = self.env.apart("outline", options, |_| {});

        Effect::new(move || {
            self.studio.track();
            let form = self.form.read();
            let mut studio = self.studio.write_untracked();
            studio.images.follow(&form.work, &self.env.storage());
            let Some((inquiry, action)) = studio.next_request(&form.work) else {
                return;
            };

            spawn_local(async move {
                let reply = engine::ask(aside, action, Attached::default()).await;
                let outcome = reply.map(|reply| reply.content);
                self.update(|studio, work, storage| studio.finish(inquiry, outcome, work, storage));
            });
        });
    }

    fn follow_other_tabs(self) {
        let on_write = Closure::<dyn Fn(String)>::new(move |key: String| {
            let is_of_draft = key == self.form.read_untracked().work.draft.key();
            if is_of_draft {
                self.update(|_, work, storage| work.draft.follow(storage));
            }
        });
        self.env.host().watch(&js_function(on_write));
    }
}

fn first_step(work: &Work) -> Step {
    if is_made(work) { Step::Text } else { Step::Sql }
}
