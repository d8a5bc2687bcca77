//! Joins an [`Article`] to the page and to the engine.

use std::collections::BTreeSet;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

use super::page::ArticlePage;
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::{Env, js_function};
use crate::workbench::article::{Article, Block};
use crate::workbench::{Draft, Storage};

/// The context of an article's components.
#[derive(Clone, Copy)]
pub struct ArticleState {
    pub env: Env,
    pub article: RwSignal<Article>,
    /// The blocks that have an editor. Any other is still its author's markup.
    with_editor: RwSignal<BTreeSet<u32>>,
}

pub fn use_article() -> ArticleState {
    expect_context()
}

impl ArticleState {
    pub fn new(env: Env) -> Self {
        let dialect = env.options().suggested_dialect().unwrap_or_default();
        let page = env.host().article();
        let state = Self {
            env,
            article: RwSignal::new(Article::new(dialect, page.start_time())),
            with_editor: RwSignal::new(BTreeSet::new()),
        };

        let on_blocks = Closure::<dyn Fn(String)>::new(move |json: String| state.set_blocks(&json));
        let on_run = Closure::<dyn Fn(u32)>::new(move |id| state.run(id));
        let on_edit = Closure::<dyn Fn(u32)>::new(move |id| state.open_editor(id));
        page.connect(
            &js_function(on_blocks),
            &js_function(on_run),
            &js_function(on_edit),
        );

        let on_write = Closure::<dyn Fn(String)>::new(move |key: String| state.follow(&key));
        env.host().watch(&js_function(on_write));
        state
    }

    pub fn page(self) -> ArticlePage {
        self.env.host().article()
    }

    /// One part of a block. A block that has just left the page gives the default.
    pub fn select<T>(self, id: u32, part: fn(&Block) -> T) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.article.read().block(id).map(part).unwrap_or_default())
    }

    pub fn has_editor(self, id: u32) -> bool {
        self.with_editor.read().contains(&id)
    }

    /// The ids of the blocks that have anything to draw.
    pub fn awake_blocks(self) -> Vec<u32> {
        let mut ids = Vec::new();
        for block in self.article.read().blocks() {
            if self.has_editor(block.id()) || block.is_running() || block.outcome().is_some() {
                ids.push(block.id());
            }
        }
        ids
    }

    pub fn update_draft(self, id: u32, change: impl FnOnce(&mut Draft, &Storage)) {
        if let Some(block) = self.article.write().block_mut(id) {
            change(&mut block.draft, &self.env.storage());
        }
    }

    pub fn run(self, id: u32) {
        let Some(plan) = self.article.write().start_run(id) else {
            return;
        };

        spawn_local(async move {
            let attached = Attached {
                dialect: plan.dialect,
                ..Attached::default()
            };
            let reply = engine::ask(self.env, plan.request.clone(), attached).await;
            let reply = reply.map(|reply| reply.content);
            self.article.write().finish(id, plan, reply);
        });
    }

    fn open_editor(self, id: u32) {
        self.with_editor.write().insert(id);
    }

    fn set_blocks(self, json: &str) {
        let setups = serde_json::from_str(json).unwrap_or_default();
        self.article.write().set_blocks(setups, &self.env.storage());
        self.show_edits();
    }

    /// Another tab has written this entry.
    fn follow(self, key: &str) {
        let article = self.article.read_untracked();
        let mut blocks = article.blocks().iter();
        let written = blocks.find(|block| block.draft.key() == key).map(Block::id);
        drop(article);

        if let Some(id) = written {
            self.update_draft(id, Draft::follow);
            self.show_edits();
        }
    }

    /// What is run must be what the reader sees, so no draft stays behind its author's text.
    fn show_edits(self) {
        for block in self.article.read_untracked().blocks() {
            if block.is_edited() {
                self.open_editor(block.id());
            }
        }
    }
}
