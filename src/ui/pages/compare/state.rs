//! Joins a [`Comparison`] to the storage and to the engine.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::protocol::{CompareTypes, ComparedType, Extract};
use crate::ui::browser::Env;
use crate::ui::browser::engine::{self, Attached};
use crate::workbench::{COMPARISON_KEY, Comparison};

/// The context of the page's components.
#[derive(Clone, Copy)]
pub struct CompareState {
    pub env: Env,
    pub comparison: RwSignal<Comparison>,
    /// One for each type, after the extracts that have been loaded.
    pub grids: RwSignal<Arc<Vec<ComparedType>>>,
    /// Why the engine refused its last request.
    pub error: RwSignal<Option<String>>,
    is_loading: RwSignal<bool>,
}

pub fn use_compare() -> CompareState {
    expect_context()
}

impl CompareState {
    pub fn new(env: Env) -> Self {
        let stored = move || env.storage().load(COMPARISON_KEY).unwrap_or_default();
        let state = Self {
            env,
            comparison: RwSignal::new(stored()),
            grids: RwSignal::default(),
            error: RwSignal::new(None),
            is_loading: RwSignal::new(false),
        };

        env.watch_entry(COMPARISON_KEY.to_owned(), move || {
            state.comparison.set(stored());
        });
        state.keep_grids_current();
        state
    }

    /// Changes the comparison, and saves it.
    pub fn update(self, change: impl FnOnce(&mut Comparison)) {
        self.comparison.update(change);
        let comparison = self.comparison.read_untracked();
        self.env.storage().save(COMPARISON_KEY, &*comparison);
    }

    /// Loads the source table. The load is kept only if the engine accepts it, since one with a
    /// date out of order would spoil every later one.
    pub fn load(self) {
        if self.is_loading.get_untracked() {
            return;
        }
        self.is_loading.set(true);

        let before = self.comparison.get_untracked();
        spawn_local(async move {
            let is_accepted = self.ask(before.with_next()).await.is_some();
            // Another tab, or "Start over", may have changed the loads in the meantime.
            let is_still_next = self.comparison.read_untracked().loaded == before.loaded;
            if is_accepted && is_still_next {
                self.update(|comparison| comparison.was_loaded(before.with_next()));
            }
            self.is_loading.set(false);
        });
    }

    /// The engine answers in the order asked, so the last grids are those of the last loads.
    fn keep_grids_current(self) {
        let loaded = Memo::new(move |_| self.comparison.read().loaded.clone());
        Effect::new(move || {
            let extracts = loaded.get();
            spawn_local(async move {
                if let Some(grids) = self.ask(extracts).await {
                    self.grids.set(grids);
                }
            });
        });
    }

    /// Shows the engine's error, or clears an earlier one.
    async fn ask(self, extracts: Vec<Extract>) -> Option<Arc<Vec<ComparedType>>> {
        let action = CompareTypes { extracts };
        match engine::ask(self.env, action, Attached::default()).await {
            Ok(reply) => {
                self.error.set(None);
                Some(reply.content)
            }
            Err(error) => {
                self.error.set(Some(error.message));
                None
            }
        }
    }
}
