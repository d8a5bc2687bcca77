//! Opens what was taken away: files that are chosen or dropped, or a link that is pasted.

use std::sync::Arc;

use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

use super::Notes;
use crate::msg;
use crate::protocol::{
    self, ErrorReport, MAX_OPENED_FILES, MAX_OPENED_MB, OpenedLessons, is_clutter,
};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::{Env, File, use_env};
use crate::ui::parts::{Alert, Button, FileButton};

type Opening = Result<OpenedLessons, ErrorReport>;

/// The place to choose or drop files and to paste a link, and what came of that.
#[component]
pub fn OpenLessons(
    /// Called with what was found. Its notes are shown here.
    #[prop(into)]
    on_open: Callback<OpenedLessons>,
) -> impl IntoView {
    let env = use_env();
    let pasted = RwSignal::new(String::new());
    let outcome: RwSignal<Option<Result<Vec<String>, String>>> = RwSignal::new(None);

    // The view may have been closed by the time that the engine answers.
    let finish = move |opening: Opening| match opening {
        Ok(opened) => {
            pasted.try_set(String::new());
            outcome.try_set(Some(Ok(opened.notes.clone())));
            on_open.try_run(opened);
        }
        Err(error) => {
            outcome.try_set(Some(Err(error.message)));
        }
    };
    let pick = move |files: Vec<File>| {
        // A dialog that is cancelled gives none.
        if !files.is_empty() {
            outcome.set(None);
            spawn_local(async move { finish(open_files(env, files).await) });
        }
    };
    let drop_files = move |event: web_sys::DragEvent| {
        event.prevent_default();
        event.stop_propagation();
        let picking = picked_files(env, &event);
        outcome.set(None);
        spawn_local(async move { finish(open_files(env, picking.await).await) });
    };
    let follow_link = move || {
        let text = pasted.get_untracked();
        outcome.set(None);
        spawn_local(async move { finish(open_link(env, text).await) });
    };
    let follow_on_enter = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" {
            follow_link();
        }
    };

    let result = move || {
        Some(match outcome.get()? {
            Ok(notes) => view! { <Notes notes /> }.into_any(),
            Err(message) => view! { <Alert message /> }.into_any(),
        })
    };

    view! {
        <div class="open-lessons" on:dragover=|event| event.prevent_default() on:drop=drop_files>
            <div class="row">
                <FileButton label=env.t("open-files") accept="" multiple=true on_pick=pick />
                <FolderButton label=env.t("open-folder") on_pick=pick />
                <span class="muted grow">{env.t("open-drop")}</span>
            </div>
            <div class="row">
                <input
                    class="grow"
                    aria-label=env.t("open-paste")
                    placeholder=env.t("open-paste")
                    prop:value=move || pasted.get()
                    on:input=move |event| pasted.set(event_target_value(&event))
                    on:keydown=follow_on_enter
                />
                <Button label=env.t("open-link") on_click=follow_link />
            </div>
            <div class="taken" aria-live="polite">
                {result}
            </div>
        </div>
    }
}

/// An input for a folder that looks like a button.
#[component]
pub fn FolderButton(
    /// Its text.
    label: String,
    /// Called with all the files under the folder.
    #[prop(into)]
    on_pick: Callback<Vec<File>>,
) -> impl IntoView {
    let env = use_env();
    let pick = move |event: web_sys::Event| on_pick.run(env.host().files_of(&event));
    let input = view! { <input type="file" class="unseen" on:change=pick /> };

    view! { <label class="button">{label} {input.attr("webkitdirectory", "")}</label> }
}

/// The files of a drop, with those inside its folders. A browser shows them only during the event,
/// so this must be called then, though it can be waited for later.
pub fn picked_files(env: Env, event: &web_sys::Event) -> impl Future<Output = Vec<File>> + use<> {
    let listing = JsFuture::from(env.host().files_in_folders(event));
    async move {
        let files: Array = listing
            .await
            .map(JsCast::unchecked_into)
            .unwrap_or_default();
        files.iter().map(JsCast::unchecked_into).collect()
    }
}

async fn open_files(env: Env, mut files: Vec<File>) -> Opening {
    files.retain(|file| !is_clutter(&file.path()));

    // The worker would read every one of them before the engine could refuse any.
    let bytes: f64 = files.iter().map(File::size).sum();
    if files.len() > MAX_OPENED_FILES || bytes > MAX_OPENED_MB as f64 * 1e6 {
        return Err(env.error(&msg!(
            "open-too-much",
            files = MAX_OPENED_FILES,
            megabytes = MAX_OPENED_MB
        )));
    }

    let action = protocol::OpenLessons::Files(files.iter().map(File::path).collect());
    let attached = Attached {
        files: files.into_iter().map(engine::keep_file).collect(),
        ..Attached::default()
    };
    open(env, action, attached).await
}

/// `text` is a link, or embed code.
async fn open_link(env: Env, text: String) -> Opening {
    open(env, protocol::OpenLessons::Link(text), Attached::default()).await
}

async fn open(env: Env, action: protocol::OpenLessons, attached: Attached) -> Opening {
    env.host().need_whole_engine();
    let reply = engine::ask(env, action, attached).await?;
    Ok(Arc::unwrap_or_clone(reply.content))
}
