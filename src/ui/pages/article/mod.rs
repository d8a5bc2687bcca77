//! The blocks of SQL in someone's article. One mount draws into the places of them all, so that they
//! share one engine.

mod editor;
mod faults;
mod output;
mod page;
mod state;

use leptos::portal::Portal;
use leptos::prelude::*;

use self::editor::{BlockEditor, DraftButtons};
use self::output::BlockOutput;
use self::state::{ArticleState, use_article};
use crate::ui::browser::use_env;

/// Draws nothing of its own.
#[component]
pub fn ArticleBlocks() -> impl IntoView {
    let state = ArticleState::new(use_env());
    provide_context(state);
    let ids = Memo::new(move |_| state.awake_blocks());

    view! {
        <For each=move || ids.get() key=|id| *id let:id>
            <AwakeBlock id />
        </For>
    }
}

/// The editor above a block's buttons, and what it gave under them.
#[component]
fn AwakeBlock(
    /// A block that has been run or edited.
    id: u32,
) -> impl IntoView {
    let state = use_article();
    let editor_place = state.page().place(id, "editor")?;
    let output_place = state.page().place(id, "output")?;
    let has_editor = Memo::new(move |_| state.has_editor(id));
    let is_busy = state.select(id, |block| block.is_running());

    Some(view! {
        <Portal mount=editor_place>
            <Show when=move || has_editor.get()>
                <BlockEditor id />
            </Show>
        </Portal>
        <Portal mount=output_place>
            <div class="workbench" data-busy=move || is_busy.get().to_string()>
                <DraftButtons id />
                <BlockOutput id is_busy />
            </div>
        </Portal>
    })
}
