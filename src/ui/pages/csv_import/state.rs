//! Joins an [`ImportForm`] to the engine, and to the sandbox whose table it may replace.

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::dialect::Dialect;
use crate::protocol::{Action, ErrorReport};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::{Env, File, carried};
use crate::ui::workbench::WorkbenchState;
use crate::workbench::{FileRequest, ImportForm, Job, Outcome};

/// The context of the form's components.
#[derive(Clone, Copy)]
pub struct ImportState {
    pub env: Env,
    pub form: RwSignal<ImportForm>,
    sandbox: WorkbenchState,
}

pub fn use_import() -> ImportState {
    expect_context()
}

impl ImportState {
    /// Takes over the form of the mount before, so that a change of language keeps the files.
    pub fn new(sandbox: WorkbenchState) -> Self {
        let env = sandbox.env;
        let form = carried::signal::<ImportForm>(env);
        form.write().forget_errors();

        let state = Self { env, form, sandbox };
        state.follow_tables();
        state.keep_preview_current();
        state.build_again_in_this_dialect();
        state
    }

    pub fn dialect(self) -> Dialect {
        self.sandbox.dialect
    }

    /// One part of the form, for markup that is drawn again only when that part changes.
    pub fn select<T>(self, part: fn(&ImportForm) -> T) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| part(&self.form.read()))
    }

    /// What keeps the files from being read, or from being made a table.
    pub fn error(self) -> Option<ErrorReport> {
        let form = self.form.read();
        if let Some(Err(error)) = form.preview() {
            return Some(error.clone());
        }

        let load = form.load()?;
        self.sandbox
            .read(|workbench| workbench.screen.error_of(&load).cloned())
    }

    /// Adds these files to the form, or starts a new one with them.
    pub fn choose(self, files: Vec<File>) {
        if files.is_empty() {
            return;
        }

        let mut named = Vec::new();
        for file in files {
            let name = file.name();
            named.push((engine::keep_file(file), name));
        }
        self.form.write().choose(named);
    }

    pub fn build(self) {
        let request = self.form.read_untracked().build_request(self.dialect());
        spawn_local(async move {
            let outcome = self.ask(&request).await;
            self.form.write().was_built(request, outcome);
        });
    }

    pub fn load(self) {
        let load = self.form.read_untracked().load();
        if let Some(load) = load {
            self.form.write().was_loaded = true;
            self.sandbox.start(Job::Load(load));
        }
    }

    /// Tells the form the types of the sandbox's table that it would replace.
    fn follow_tables(self) {
        let files = self.select(ImportForm::file_ids);
        let replaced_types = Memo::new(move |_| {
            let form = self.form.read();
            self.sandbox
                .read(|workbench| form.replaced_types_in(workbench.screen.tables()?))
        });

        Effect::new(move || {
            // A fresh form must be told again, even of the same table.
            files.track();
            let types = replaced_types.get();
            self.form.write().set_replaced_types(types);
        });
    }

    /// Asks for a preview whenever the form has none for its settings.
    fn keep_preview_current(self) {
        let missing_preview = self.select(ImportForm::missing_preview);
        Effect::new(move || {
            let Some(request) = missing_preview.get() else {
                return;
            };
            spawn_local(async move {
                let outcome = self.ask(&request).await;
                self.form.write().previewed(request, outcome);
            });
        });
    }

    /// A dimension that was on show stays through a change of dialect.
    fn build_again_in_this_dialect(self) {
        let is_due = Memo::new(move |_| self.form.read().is_built_for_other_than(self.dialect()));
        Effect::new(move || {
            if is_due.get() {
                self.build();
            }
        });
    }

    async fn ask<A: Action + Clone>(self, request: &FileRequest<A>) -> Outcome<A::Reply> {
        let attached = Attached {
            dialect: request.dialect,
            files: request.files.clone(),
            ..Attached::default()
        };
        let reply = engine::ask(self.env, request.action.clone(), attached).await?;
        Ok(reply.content)
    }
}
