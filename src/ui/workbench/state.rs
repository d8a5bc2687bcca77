//! Joins a [`Workbench`] to the page. Components read it through signals and change it through the
//! methods here, after which [`super::effects`] does whatever that has left to do.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::effects::WorkspaceTexts;
use crate::dialect::Dialect;
use crate::message::LanguageTag;
use crate::msg;
use crate::protocol::{Answer, Bundle, Files};
use crate::stored::{self, Shared};
use crate::ui::browser::{Env, carried, journals, js_function};
use crate::workbench::{Cause, DialectChoice, DraftSetup, Job, Mode, Storage, Workbench};

/// The context of a workbench's components.
#[derive(Clone, Copy)]
pub struct WorkbenchState {
    pub env: Env,
    pub dialect: Dialect,
    dialects: StoredValue<DialectChoice>,
    pub(super) bundle: StoredValue<Option<Bundle>>,
    pub(super) workbench: RwSignal<Workbench>,
    pub(super) texts: StoredValue<WorkspaceTexts, LocalStorage>,
}

pub fn use_workbench() -> WorkbenchState {
    expect_context()
}

/// What a page makes its workbench from.
pub struct WorkbenchSetup {
    pub mode: Mode,
    pub dialects: DialectChoice,
    /// The files of a dbt project that lie under the answer's own.
    pub given: Files,
    /// The usual command line of a dbt project.
    pub command: Option<String>,
    /// The exercise, if it is one.
    pub bundle: Option<Bundle>,
}

/// What a workbench hands on to the next mount in its root.
#[derive(Clone)]
struct Carried {
    /// Two teachers' exercises may have the same name and the same starter.
    src: Option<String>,
    /// That of the comments in an exercise's starter.
    language: LanguageTag,
    workbench: ArcRwSignal<Workbench>,
    texts: WorkspaceTexts,
}

impl WorkbenchState {
    /// Takes over the workbench of the mount before if that was on the same draft, and else opens
    /// one.
    pub fn new(env: Env, setup: WorkbenchSetup) -> Self {
        let storage = env.storage();
        let dialect = setup
            .dialects
            .pick(env.options().chosen_dialect(), &storage);
        let mut draft = DraftSetup {
            owner: setup.dialects.owner.clone(),
            dialect,
            starter: setup.dialects.starter(dialect),
            starter_prints: setup.dialects.starter_prints.clone(),
            given: setup.given,
            link: None,
        };
        draft.link = answer_in_link(env).filter(|answer| draft.accepts(answer));

        let carried = resume_same_work(env, &draft).unwrap_or_else(|| Carried {
            src: env.options().src.clone(),
            language: untrack(|| env.chosen_language()),
            workbench: ArcRwSignal::new(Workbench::new(setup.mode, draft, setup.command, &storage)),
            texts: WorkspaceTexts::default(),
        });
        carried::carry(env, carried.clone());

        let state = Self {
            env,
            dialect,
            dialects: StoredValue::new(setup.dialects),
            bundle: StoredValue::new(setup.bundle),
            workbench: carried.workbench.into(),
            texts: StoredValue::new_local(carried.texts),
        };
        state.follow_other_tabs();
        if state.is_exercise() {
            env.open_exercise.set_value(Some(state.workbench));
        }
        state
    }

    // What never changes.

    /// The exercise's id, if it is one.
    pub fn exercise(self) -> Option<String> {
        Some(self.bundle.read_value().as_ref()?.id.clone())
    }

    pub fn is_exercise(self) -> bool {
        self.bundle.read_value().is_some()
    }

    pub fn is_sandbox(self) -> bool {
        self.workbench.read_untracked().sandbox().is_some()
    }

    /// Whether the answer is a dbt project, and not a script.
    pub fn is_project(self) -> bool {
        self.workbench.read_untracked().command().is_some()
    }

    pub fn offered_dialects(self) -> Vec<Dialect> {
        self.dialects.read_value().offered.clone()
    }

    pub fn dialect_to_hand_on(self) -> Dialect {
        let asked = self.env.options().chosen_dialect();
        self.dialects.read_value().to_hand_on(asked, self.dialect)
    }

    // Reading.

    /// Reads the workbench. Whatever does so runs again at every change of it, even a keystroke.
    pub fn read<T>(self, part: impl FnOnce(&Workbench) -> T) -> T {
        part(&self.workbench.read())
    }

    /// One part of the workbench, for markup that is drawn again only when that part changes.
    pub fn select<T>(self, part: fn(&Workbench) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.read(part))
    }

    pub fn other_dialects_with_draft(self) -> Vec<Dialect> {
        self.env.storage_changed.track();
        let mut dialects = self.dialects.read_value().with_draft(&self.env.storage());
        dialects.retain(|dialect| *dialect != self.dialect);
        dialects
    }

    // Changing.

    /// Changes the workbench, and gets any job going that this has made.
    pub fn update(self, change: impl FnOnce(&mut Workbench, &Storage)) {
        change(&mut self.workbench.write(), &self.env.storage());
        self.run_effects();
    }

    /// As [`Self::update`], for a change that the learner makes to the draft. It also notes the
    /// dialect, so that they come back to the one that they worked in.
    pub fn update_draft(self, change: impl FnOnce(&mut Workbench, &Storage)) {
        self.update(change);

        if !self.workbench.read_untracked().draft.is_from_link() {
            let dialects = self.dialects.read_value();
            dialects.note_use(self.dialect, &self.env.storage());
        }
    }

    pub fn replace_draft(self, answer: Answer, cause: Cause) {
        self.update_draft(|workbench, storage| workbench.draft.replace(answer, cause, storage));
    }

    pub fn start(self, job: Job) {
        self.update(|workbench, _| workbench.start(job));
    }

    pub fn run(self) {
        self.update(|workbench, _| workbench.run());
    }

    pub fn stop(self) {
        self.update(|workbench, _| workbench.stop());
        self.env.host().stop();
    }

    /// Has the host remount the view, since a mount has one dialect.
    pub fn switch_dialect(self, dialect: Dialect) {
        let dialects = self.dialects.read_value();
        dialects.note_choice(dialect, &self.env.storage());
        self.env.host().navigate(&format!("&dialect={dialect}"));
    }

    fn follow_other_tabs(self) {
        let draft_key = self.workbench.read_untracked().draft.key();
        self.env.watch_entry(draft_key, move || {
            self.update(|workbench, storage| workbench.draft.follow(storage));
        });

        if self.is_sandbox() {
            let on_save = Closure::<dyn Fn()>::new(move || {
                self.update(|workbench, _| workbench.journal_changed());
            });
            let journal = journals::name(self.dialect);
            self.env
                .host()
                .watch_journal(&journal, &js_function(on_save));
        }
    }
}

/// The workbench of the mount before this one, if that was on the same draft.
fn resume_same_work(env: Env, draft: &DraftSetup) -> Option<Carried> {
    let mut earlier: Carried = carried::find(env)?;
    let language = untrack(|| env.chosen_language());

    let mut as_it_was = earlier.workbench.read_untracked().draft.setup().clone();
    if earlier.language != language {
        (as_it_was.starter, as_it_was.given) = (draft.starter.clone(), draft.given.clone());
    }
    if as_it_was != *draft || earlier.src != env.options().src {
        return None;
    }

    earlier.workbench.write().resume(as_it_was, &env.storage());
    earlier.language = language;
    Some(earlier)
}

/// The answer that a share link carried. If that can't be read, the learner is told.
pub fn answer_in_link(env: Env) -> Option<Answer> {
    match stored::decode(env.options().shared.as_ref()?) {
        Ok(Shared { answer }) => Some(answer),
        Err(why) => {
            env.notice.set(Some(msg!("link-unreadable", why = why)));
            None
        }
    }
}
