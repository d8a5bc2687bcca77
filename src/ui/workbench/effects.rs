//! Does for a workbench whatever takes time: asking the engine, and reading and saving the journal.
//!
//! The workbench says what is next and is handed the outcome, so nothing is decided here. `Tab` in
//! `src/workbench/tests/tab.rs` is this module's twin for the tests.

use std::collections::BTreeSet;
use std::sync::Arc;

use js_sys::{JsString, Map};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::state::WorkbenchState;
use crate::msg;
use crate::protocol::{Answer, Check, ErrorReport, Judgement};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::journals;
use crate::workbench::{SideEffect, ViewReply, ViewRequest, Workspace, hand_in};

impl WorkbenchState {
    /// Works through the workbench's effects until it has none left. It does nothing while one is
    /// under way, since the loop that waits for that one goes on to the next.
    pub(super) fn run_effects(self) {
        let mut next = self.workbench.write().next_effect();
        if next.is_none() {
            return;
        }

        spawn_local(async move {
            while let Some(effect) = next {
                next = self.perform(effect).await;
                if next.is_none() {
                    self.release_unused_texts();
                    next = self.workbench.write().next_effect();
                }
            }
        });
    }

    /// Gives the effect that must follow at once, if any.
    async fn perform(self, effect: SideEffect) -> Option<SideEffect> {
        match effect {
            SideEffect::Ask(request) => {
                let outcome = self.ask(request).await;
                let now = self.env.storage().now();
                return self.workbench.write().answered(outcome, now);
            }
            SideEffect::Check(answer) => {
                let outcome = self.check(answer).await;
                self.workbench.write().judged(outcome);
            }
            SideEffect::Reword(answer) => {
                let outcome = self.judge(answer).await;
                self.workbench.write().judged(outcome);
            }
            SideEffect::ReadJournal => {
                let journal = journals::read(self.env, self.dialect).await;
                self.workbench.write().journal_read(journal);
            }
            SideEffect::SaveJournal(journal) => {
                let WorkspaceTexts(texts) = self.texts.get_value();
                let outcome = journals::save(self.env, self.dialect, &journal, &texts).await;
                self.workbench.write().journal_saved(outcome);
            }
        }
        None
    }

    async fn ask(self, request: ViewRequest) -> Result<ViewReply, ErrorReport> {
        let mut attached = self.attached();
        attached.files = request.files;
        if let Some(workspace) = &request.workspace {
            attached.workspace = Some(self.text_of(workspace).await?);
        }

        let reply = engine::ask(self.env, request.action, attached).await?;
        Ok(ViewReply {
            view: reply.content,
            workspace: reply.workspace.map(|text| self.name_workspace(&text)),
        })
    }

    async fn judge(self, answer: Answer) -> Result<Arc<Judgement>, ErrorReport> {
        let action = Check { answer, seed: 0 };
        Ok(engine::ask(self.env, action, self.attached())
            .await?
            .content)
    }

    /// Judges the answer, and records that as an attempt.
    async fn check(self, answer: Answer) -> Result<Arc<Judgement>, ErrorReport> {
        let judgement = self.judge(answer.clone()).await?;

        let exercise = self.exercise().unwrap_or_default();
        let verdict = judgement.verdict;
        let draft = self.workbench.read_untracked().draft.setup().clone();
        hand_in::note_check(&exercise, &draft, answer, verdict, &self.env.storage());
        self.env.record_verdict(&exercise, verdict);
        Ok(judgement)
    }

    fn attached(self) -> Attached {
        Attached {
            dialect: self.dialect,
            bundle: self.bundle.get_value(),
            ..Attached::default()
        }
    }

    /// Keeps the text of a new workspace, under the name by which the workbench will ask for it.
    fn name_workspace(self, text: &JsString) -> Workspace {
        let id = self.env.host().new_id();
        self.texts.read_value().insert(&id, text);
        Workspace {
            id,
            bytes: text.length() as usize,
        }
    }

    /// A workspace's text. If it is not at hand, it is read from the sandbox's journal.
    async fn text_of(self, workspace: &Workspace) -> Result<JsString, ErrorReport> {
        let texts = self.texts.get_value();
        if let Some(text) = texts.get(&workspace.id) {
            return Ok(text);
        }

        let Some(text) = journals::workspace_text(self.env, self.dialect, workspace).await else {
            return Err(self.env.error(&msg!("tables-gone")));
        };
        texts.insert(&workspace.id, &text);
        Ok(text)
    }

    fn release_unused_texts(self) {
        let workbench = self.workbench.read_untracked();
        let in_use = workbench.workspaces_in_use();
        self.texts.read_value().keep_only(&in_use);
    }
}

/// The texts of the workspaces in use, by their ids. They can be many megabytes and only the worker
/// reads them, so they stay JavaScript strings. Clones share one map.
#[derive(Clone, Default)]
pub struct WorkspaceTexts(Map);

impl WorkspaceTexts {
    fn get(&self, id: &str) -> Option<JsString> {
        self.0.get(&id.into()).dyn_into().ok()
    }

    fn insert(&self, id: &str, text: &JsString) {
        self.0.set(&id.into(), text);
    }

    fn keep_only(&self, ids: &BTreeSet<&str>) {
        self.0.for_each(&mut |_, id| {
            if !ids.contains(id.as_string().unwrap_or_default().as_str()) {
                self.0.delete(&id);
            }
        });
    }
}
