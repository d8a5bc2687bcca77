//! Joins a [`ReviewForm`] to the storage and to the engine.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::msg;
use crate::protocol::{Action, ErrorReport, LoadDesign, Reviewed};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::{Env, File, carried};
use crate::ui::latest::Latest;
use crate::ui::workbench::answer_in_link;
use crate::workbench::review::{Asked, Moment, ReviewForm, Script, Work};
use crate::workbench::{DialectChoice, Storage};

/// The context of the page's components.
#[derive(Clone, Copy)]
pub struct ReviewState {
    pub env: Env,
    form: RwSignal<ReviewForm>,
    purpose: Option<Purpose>,
}

/// What another page that draws these components does in place of a plain review.
#[derive(Clone, Copy)]
pub struct Purpose {
    /// Asks the engine, and hands the form its reply.
    pub run: Callback<()>,
    /// The ids of sentences, each with the one that stands in for it.
    pub wording: &'static [(&'static str, &'static str)],
}

pub fn use_review() -> ReviewState {
    expect_context()
}

/// What the page hands on to its next mount, so that a change of language loses nothing that was
/// typed over a link or an example.
#[derive(Clone)]
struct Carried {
    shared: Option<String>,
    form: ArcRwSignal<ReviewForm>,
}

impl ReviewState {
    pub fn new(env: Env) -> Self {
        let earlier = carried::find::<Carried>(env);
        let under_review = earlier.and_then(|it| it.form.read_untracked().work_under_review());
        let carried = resume(env).unwrap_or_else(|| open(env));
        carried::carry(env, carried.clone());
        let state = Self {
            env,
            form: carried.form.into(),
            purpose: None,
        };

        let key = state.form.read_untracked().work.draft.key();
        env.watch_entry(key, move || {
            state.update_work(|work, storage| work.draft.follow(storage));
        });

        // A result is in the language that it was asked in, so it is asked for again.
        if under_review == Some(state.form.read_untracked().request()) {
            state.review();
        }
        state
    }

    pub fn with_purpose(env: Env, form: RwSignal<ReviewForm>, purpose: Purpose) -> Self {
        Self {
            env,
            form,
            purpose: Some(purpose),
        }
    }

    /// What this page says for a sentence of the review.
    pub fn t(self, id: &str) -> String {
        let wording = self.purpose.map_or(&[][..], |purpose| purpose.wording);
        let other = wording.iter().find(|(usual, _)| *usual == id);
        self.env
            .say(&msg!(other.map_or(id, |(_, other)| other).to_owned()))
    }

    /// Whatever reads the form runs again at every change of it, even a keystroke.
    pub fn read<T>(self, part: impl FnOnce(&ReviewForm) -> T) -> T {
        part(&self.form.read())
    }

    /// One part of the form, for markup that is drawn again only when that part changes.
    pub fn select<T>(self, part: fn(&ReviewForm) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.read(part))
    }

    pub fn reviewed(self) -> Memo<Option<Latest<Reviewed>>> {
        self.select(|form| form.reviewed().cloned().map(Latest))
    }

    pub fn update(self, change: impl FnOnce(&mut ReviewForm, &Storage)) {
        change(&mut self.form.write(), &self.env.storage());
    }

    pub fn update_work(self, change: impl FnOnce(&mut Work, &Storage)) {
        self.update(|form, storage| change(&mut form.work, storage));
    }

    /// For a change after which the editors hold another load, and no longer that of a link.
    pub fn switch_work(self, change: impl FnOnce(&mut Work, &Storage)) {
        self.update(|form, storage| {
            change(&mut form.work, storage);
            form.forget_results();
        });
        self.env.host().forget_shared();
    }

    pub fn review(self) {
        if let Some(purpose) = self.purpose {
            return purpose.run.run(());
        }
        let Some(asked) = self.form.write().start() else {
            return;
        };
        spawn_local(async move {
            let outcome = self.ask(asked.clone()).await;
            self.form.write().finish(asked, outcome);
        });
    }

    pub fn review_with(self, design: LoadDesign) {
        self.update(|form, storage| form.answer(&design, storage));
        self.review();
    }

    pub fn step_to(self, moment: Moment) {
        let Some(asked) = self.form.write().step_to(moment) else {
            return;
        };
        spawn_local(async move {
            let outcome = self.ask(asked.clone()).await;
            self.form.write().finish_step(&asked, outcome);
        });
    }

    pub fn open_script(self, script: Script, file: File) {
        spawn_local(async move {
            match self.env.text_of(&file).await {
                Ok(text) => {
                    self.update_work(|work, storage| work.open_file(script, &text, storage))
                }
                Err(why) => self.form.write().fail(self.env.error(&why)),
            }
        });
    }

    pub fn open_design(self, file: File) {
        spawn_local(async move {
            match self.read_design(&file).await {
                Ok(design) => {
                    self.update_work(|work, storage| work.replace_design(Some(design), storage));
                    self.review();
                }
                Err(why) => {
                    let refusal = msg!("review-bad-design", file = file.name(), why = why);
                    self.form.write().fail(self.env.error(&refusal));
                }
            }
        });
    }

    /// A file may leave out anything, so a review with it is what makes it a whole design.
    async fn read_design(self, file: &File) -> Result<LoadDesign, String> {
        let text = self.env.text_of(file).await;
        let text = text.map_err(|why| self.env.say(&why))?;
        let asked = self.form.read_untracked().request_with_file(text);
        let reviewed = self.ask(asked).await.map_err(|error| error.message)?;

        match &reviewed.design {
            Some(design) if reviewed.error.is_none() => Ok(design.clone()),
            _ => Err(reviewed.message.clone()),
        }
    }

    async fn ask<A: Action>(self, asked: Asked<A>) -> Result<Arc<A::Reply>, ErrorReport> {
        let attached = Attached {
            dialect: asked.dialect,
            ..Attached::default()
        };
        Ok(engine::ask(self.env, asked.action, attached).await?.content)
    }
}

fn open(env: Env) -> Carried {
    let storage = env.storage();
    let options = env.options();
    let asked = options.chosen_dialect().or(options.suggested_dialect());
    let dialect = asked.or_else(|| DialectChoice::last_chosen(&storage));

    let work = Work::open(answer_in_link(env), dialect.unwrap_or_default(), &storage);
    Carried {
        shared: options.shared.clone(),
        form: ArcRwSignal::new(ReviewForm::new(work)),
    }
}

fn resume(env: Env) -> Option<Carried> {
    let earlier: Carried = carried::find(env)?;
    // The user's own draft is read afresh, since the storage has all of it.
    let is_from_link = earlier.form.read_untracked().work.draft.is_from_link();
    if !is_from_link || earlier.shared != env.options().shared {
        return None;
    }

    earlier.form.write().forget_results();
    Some(earlier)
}
