//! A block's editor, and the ways back from an edit.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::state::{ArticleState, use_article};
use crate::msg;
use crate::ui::browser::{Editor, js_function};
use crate::ui::parts::{Button, Toggle};
use crate::ui::workbench::{DraftHistory, OpenFile, show_file};
use crate::workbench::{Cause, Draft};

/// It takes the place of the author's own block.
#[component]
pub fn BlockEditor(
    /// The block.
    id: u32,
) -> impl IntoView {
    let state = use_article();
    let parent = NodeRef::<Div>::new();
    let dialect = state.select(id, |block| block.dialect());
    let file = Memo::new(move |_| {
        let article = state.article.read();
        Some(OpenFile {
            path: "block.sql".to_owned(),
            text: article.block(id)?.draft.text().to_owned(),
            marker: article.marker(id),
        })
    });

    Effect::new(move |earlier: Option<Option<Editor>>| {
        let (parent, file) = (parent.get()?, file.get()?);
        let earlier = earlier.flatten();
        let is_new = earlier.is_none();

        let editor = earlier.unwrap_or_else(|| create_editor(state, id, &parent));
        show_file(&editor, file, dialect.get_untracked());
        if is_new {
            state.page().show_editor(id, &editor);
        }
        Some(editor)
    });

    view! {
        <div class="editor-panel">
            <div class="editor" node_ref=parent></div>
        </div>
    }
}

fn create_editor(state: ArticleState, id: u32, parent: &web_sys::Element) -> Editor {
    let on_change = Closure::<dyn Fn(String)>::new(move |text| {
        state.update_draft(id, |draft, storage| draft.edit(text, storage));
    });
    let on_run = Closure::<dyn Fn()>::new(move || state.run(id));

    let article = state.article.read_untracked();
    let number = article.block(id).and_then(|block| block.name().number);
    let label = msg!("article-editor", number = number.unwrap_or_default());

    state.env.host().editor(
        parent,
        &state.env.say(&label),
        &js_function(on_change),
        &js_function(on_run),
    )
}

/// Reset and the earlier drafts, for a block that has an editor.
#[component]
pub fn DraftButtons(
    /// The block.
    id: u32,
) -> impl IntoView {
    let state = use_article();
    let env = state.env;
    let is_edited = state.select(id, |block| block.is_edited());
    let can_bring_back = state.select(id, |block| block.draft.can_bring_back());
    let shows_earlier = RwSignal::new(false);

    let texts = Memo::new(move |_| {
        env.storage_changed.track();
        let article = state.article.read();
        let texts = article
            .block(id)
            .map(|block| block.draft.earlier_texts(&env.storage()));
        texts.unwrap_or_default()
    });
    let restore = move |answer| {
        state.update_draft(id, |draft, storage| {
            draft.replace(answer, Cause::Replaced, storage)
        });
    };
    let reset = move || state.update_draft(id, Draft::reset);
    let bring_back = move || state.update_draft(id, Draft::bring_back);

    view! {
        <Show when=move || state.has_editor(id)>
            <div class="row draft-buttons">
                <Button label=env.t("reset") class="small quiet" on_click=reset />
                <Toggle
                    label=env.t("earlier-drafts")
                    is_open=shows_earlier
                    on_toggle=move |is_open| shows_earlier.set(is_open)
                />
                <Show when=move || can_bring_back.get()>
                    <Button label=env.t("bring-back") class="small quiet" on_click=bring_back />
                </Show>
                <Show when=move || is_edited.get()>
                    <span class="tag">{env.t("article-edited")}</span>
                </Show>
            </div>
        </Show>
        <Show when=move || shows_earlier.get()>
            <DraftHistory texts on_restore=restore />
        </Show>
    }
}
