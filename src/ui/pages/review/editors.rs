//! The tables and the load, with the examples above them and the buttons below.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::fields::dialect_options;
use super::state::{ReviewState, use_review};
use crate::dialect::Dialect;
use crate::ui::browser::{Editor, File, js_function};
use crate::ui::parts::{Button, FileButton, Select};
use crate::ui::workbench::{OpenFile, ProgressBar, show_file};
use crate::workbench::review::{ReviewForm, Script};

/// A button for each dialect, which opens its example and reviews it.
#[component]
pub fn Examples() -> impl IntoView {
    let state = use_review();
    let buttons = Dialect::ALL.map(|dialect| {
        let open = move || {
            state.switch_work(|work, storage| work.open_example(dialect, storage));
            state.review();
        };
        view! { <Button label=dialect.title().to_owned() class="small" on_click=open /> }
    });

    view! {
        <div class="row" role="group" aria-label=state.env.t("review-examples")>
            <span class="muted" aria-hidden="true">
                {state.env.t("review-examples")}
            </span>
            {buttons.collect_view()}
        </div>
    }
}

#[component]
pub fn Editors() -> impl IntoView {
    let state = use_review();
    let is_busy = state.select(ReviewForm::is_busy);

    view! {
        <div class="editor-panel">
            <DialectChoice />
            <div class="scripts">
                <ScriptEditor script=Script::Tables />
                <ScriptEditor script=Script::Load />
            </div>
            <Toolbar is_busy />
            <div class="busy">
                <Show when=move || is_busy.get()>
                    <ProgressBar />
                </Show>
            </div>
        </div>
    }
}

/// An editor under its name.
#[component]
fn ScriptEditor(
    /// Which of the two it holds.
    script: Script,
) -> impl IntoView {
    let state = use_review();
    let env = state.env;
    let id = script.id();
    let title = state.t(&format!("review-{id}"));

    let parent = NodeRef::<Div>::new();
    let editor = RwSignal::new_local(None);
    let label = title.clone();
    parent.on_load(move |parent| editor.set(Some(create_editor(state, script, &label, &parent))));

    let shown = Memo::new(move |_| state.read(|form| shown_in_editor(form, script)));
    Effect::new(move || {
        if let Some(editor) = editor.get() {
            let (file, dialect) = shown.get();
            show_file(&editor, file, dialect);
        }
    });

    let open = move |files: Vec<File>| {
        if let Some(file) = files.into_iter().next() {
            state.open_script(script, file);
        }
    };

    // Before the editor sees it, which would put the text in at the cursor, and read it as UTF-8.
    let open_dropped = move |event: web_sys::DragEvent| {
        let files = env.host().files_of(&event);
        if !files.is_empty() {
            event.prevent_default();
            event.stop_propagation();
            open(files);
        }
    };

    view! {
        <section
            class="script"
            data-script=id
            on:dragover=|event| event.prevent_default()
            on:drop:capture=open_dropped
        >
            <div class="row">
                <div class="grow">
                    <h2>{title}</h2>
                    <p class="muted">{state.t(&format!("review-{id}-help"))}</p>
                </div>
                <FileButton
                    label=state.t(&format!("review-open-{id}"))
                    accept=".sql,.ddl,.txt"
                    on_pick=open
                />
            </div>
            <div class="editor" node_ref=parent></div>
        </section>
    }
}

fn create_editor(
    state: ReviewState,
    script: Script,
    label: &str,
    parent: &web_sys::Element,
) -> Editor {
    let on_change = Closure::<dyn Fn(String)>::new(move |text| {
        state.update_work(|work, storage| work.edit(script, text, storage));
    });
    let on_run = Closure::<dyn Fn()>::new(move || state.review());

    let host = state.env.host();
    host.editor(parent, label, &js_function(on_change), &js_function(on_run))
}

fn shown_in_editor(form: &ReviewForm, script: Script) -> (OpenFile, Dialect) {
    let dialect = form.work.dialect();
    let file = OpenFile {
        // The editor takes up another dialect, and forgets what it can undo, only with another file.
        path: format!("{}/{dialect}/{}.sql", form.work.draft.key(), script.id()),
        text: form.work.text(script).to_owned(),
        marker: form.marker_in(script),
    };
    (file, dialect)
}

/// It comes before the editors, since SQL that is read in the wrong dialect looks like wrong SQL.
#[component]
fn DialectChoice() -> impl IntoView {
    let state = use_review();
    let env = state.env;

    let dialect = state.select(|form| form.work.dialect().id().to_owned());
    let set_dialect = move |id: String| {
        if let Ok(dialect) = id.parse() {
            state.update_work(|work, storage| work.set_dialect(dialect, storage));
        }
    };

    view! {
        <label class="row dialect-choice">
            {env.t("dialect")}
            <Select
                label=env.t("dialect")
                name="dialect"
                options=dialect_options()
                value=dialect
                on_pick=set_dialect
            />
        </label>
    }
}

#[component]
fn Toolbar(
    /// Whether there is something to stop.
    is_busy: Memo<bool>,
) -> impl IntoView {
    let state = use_review();
    let env = state.env;

    view! {
        <div class="toolbar">
            <button
                type="button"
                class="primary"
                title=env.t("run-keys")
                on:click=move |_| state.review()
            >
                {state.t("review-run")}
            </button>
            <Button label=env.t("stop") enabled=is_busy on_click=move || env.host().stop() />
        </div>
    }
}
