//! For a dbt answer: its files, and the command line.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::state::use_workbench;
use crate::ui::parts::{Alert, Button};
use crate::workbench::{Workbench, new_file_path};

/// The project's files, and the controls that add and remove one.
#[component]
pub fn FileList() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let paths = state.select(|workbench| workbench.draft.paths());
    let can_remove = state.select(|workbench| workbench.draft.can_remove_file());
    let typed_path = RwSignal::new(String::new());
    let is_refused = RwSignal::new(false);

    let add = move || {
        let path = new_file_path(&typed_path.get_untracked());
        is_refused.set(path.is_none());
        if let Some(path) = path {
            state.update_draft(|workbench, storage| workbench.draft.add_file(&path, storage));
            typed_path.set(String::new());
        }
    };
    let remove =
        move || state.update_draft(|workbench, storage| workbench.draft.remove_file(storage));

    view! {
        <div class="files">
            <ul aria-label=env.t("files")>
                <For each=move || paths.get() key=String::clone let:path>
                    <FileItem path />
                </For>
            </ul>
            <div class="row">
                <input
                    class="grow"
                    aria-label=env.t("new-file")
                    placeholder="models/new_model.sql"
                    prop:value=typed_path
                    on:input=move |event| typed_path.set(event_target_value(&event))
                    on:keydown=on_enter(add)
                />
                <Button label=env.t("add-file") class="small" on_click=add />
                <Button
                    label=env.t("remove-file")
                    class="small quiet"
                    enabled=can_remove
                    on_click=remove
                />
            </div>
            <Show when=move || is_refused.get()>
                <Alert message=env.t("file-name") />
            </Show>
        </div>
    }
}

/// A button that opens one file in the editor.
#[component]
fn FileItem(
    /// From the project's folder, as in `models/customers.sql`.
    path: String,
) -> impl IntoView {
    let state = use_workbench();
    let (folder, name) = match path.rsplit_once('/') {
        Some((folder, name)) => (format!("{folder}/"), name.to_owned()),
        None => (String::new(), path.clone()),
    };
    let path = StoredValue::new(path);

    let is_open = move || state.read(|workbench| workbench.draft.open_file() == *path.read_value());
    let open = move |event: web_sys::MouseEvent| {
        // "Add file" makes the list longer, so the second half of a double click on it lands here.
        let is_second_click = event.detail() >= 2;
        if !is_second_click {
            state.update(|workbench, _| workbench.draft.switch_to_file(&path.read_value()));
        }
    };

    view! {
        <li>
            <button type="button" aria-current=move || is_open().then_some("true") on:click=open>
                <span class="muted">{folder}</span>
                {name}
            </button>
        </li>
    }
}

/// The dbt command that Run runs.
#[component]
pub fn CommandLine() -> impl IntoView {
    let state = use_workbench();
    let command = state.select(|workbench| workbench.command().unwrap_or_default().to_owned());
    let is_stepping = state.select(Workbench::is_stepping);
    let set = move |event: web_sys::Event| {
        let typed = event_target_value(&event);
        state.update(|workbench, storage| workbench.set_command(typed, storage));
    };

    view! {
        <div class="command">
            <span aria-hidden="true">"$"</span>
            <input
                class="grow"
                aria-label=state.env.t("command")
                spellcheck="false"
                autocapitalize="none"
                readonly=is_stepping
                prop:value=command
                on:input=set
                on:keydown=on_enter(move || state.run())
            />
        </div>
    }
}

/// A listener for keys that acts on Enter alone.
fn on_enter(act: impl Fn() + Clone) -> impl Fn(KeyboardEvent) + Clone {
    move |event| {
        if event.key() == "Enter" {
            act();
        }
    }
}
