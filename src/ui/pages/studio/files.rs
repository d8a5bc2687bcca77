//! The files as text: the starter and the solution side by side, and any file by itself.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::fields::AddField;
use super::state::use_studio;
use crate::msg;
use crate::protocol::{EXERCISE_PATH, is_image};
use crate::ui::browser::js_function;
use crate::ui::parts::{Button, Select, SelectOption};
use crate::ui::workbench::{OpenFile, show_file};
use crate::workbench::studio::{add_file, edit_file, lesson_files, marker_on, remove_file};

#[component]
pub fn Answers() -> impl IntoView {
    let env = use_studio().env;

    view! {
        <div class="studio-columns">
            <Answer name="starter" label=env.t("studio-starter") />
            <Answer name="solution" label=env.t("studio-solution") />
        </div>
    }
}

/// The editor of an answer. One that has several files, as for several dialects, lists them.
#[component]
fn Answer(
    /// How the paths of its files start.
    name: &'static str,
    /// Its heading.
    label: String,
) -> impl IntoView {
    let state = use_studio();
    let paths = Memo::new(move |_| {
        let mut paths: Vec<String> = state.read(|_, work| lesson_files(work).into_keys().collect());
        paths.retain(|path| path.starts_with(name) && !is_image(path));
        paths
    });
    let chosen = RwSignal::new(String::new());
    let usual = format!("{name}.sql");
    let path = Memo::new(move |_| shown_path(&paths.read(), chosen.get(), &usual));

    let list_label = state.env.say(&msg!("studio-file-of", what = &label));
    let list = move || {
        let (label, paths) = (list_label.clone(), paths.get());
        (paths.len() > 1).then(|| path_list(label, paths, path, move |path| chosen.set(path)))
    };

    view! {
        <div class="studio-fields">
            <div class="row">
                <h3 class="grow">{label.clone()}</h3>
                {list}
            </div>
            <FileEditor label path />
        </div>
    }
}

#[component]
pub fn AllFiles() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let paths = state.select(|_, work| {
        let paths = lesson_files(work).into_keys();
        paths.filter(|path| !is_image(path)).collect::<Vec<_>>()
    });
    let path = Memo::new(move |_| {
        // A file that is missing can be pointed at, and is made by typing into it.
        let (chosen, line) = state.open_file.get();
        if line.is_some() && !is_image(&chosen) && !chosen.ends_with('/') {
            return chosen;
        }
        shown_path(&paths.read(), chosen, EXERCISE_PATH)
    });
    let choose = move |path: String| state.open_file.set((path, None));

    let listed = Memo::new(move |_| {
        let mut listed = paths.get();
        if !listed.contains(&path.read()) {
            listed.push(path.get());
        }
        listed
    });
    let add = Callback::new(move |typed: String| {
        state
            .update(|_, work, storage| add_file(work, &typed, storage))
            .map(choose)
    });
    let can_go = Memo::new(move |_| path.get() != EXERCISE_PATH);
    let remove = move || {
        let path = path.get_untracked();
        state.update(|_, work, storage| remove_file(work, &path, storage));
        choose(String::new());
    };

    view! {
        <div class="row">
            {move || path_list(env.t("studio-file"), listed.get(), path, choose)}
            <Button
                label=env.t("studio-remove-file")
                class="small quiet"
                enabled=can_go
                on_click=remove
            />
        </div>
        <FileEditor label=env.t("studio-file-text") path />
        <AddField
            label=env.t("studio-file-path")
            placeholder="wrong/rows-dropped.sql"
            action=env.t("studio-add-file")
            on_add=add
        />
    }
}

fn shown_path(paths: &[String], chosen: String, usual: &str) -> String {
    let mut wishes = [chosen.as_str(), usual].into_iter();
    let found = wishes.find(|wish| paths.iter().any(|path| path == wish));
    found
        .or(paths.first().map(String::as_str))
        .unwrap_or(usual)
        .to_owned()
}

fn path_list(
    label: String,
    paths: Vec<String>,
    value: Memo<String>,
    on_pick: impl Fn(String) + Send + Sync + 'static,
) -> AnyView {
    let options = paths
        .iter()
        .map(|path| SelectOption::new(path, path))
        .collect();
    view! { <Select label name="file" options value on_pick /> }.into_any()
}

/// An editor that points out the line of the lesson's mistake, or one that was asked for.
#[component]
pub fn FileEditor(
    /// Its name for screen readers.
    label: String,
    /// The file that it holds.
    #[prop(into)]
    path: Signal<String>,
) -> impl IntoView {
    let state = use_studio();
    let parent = NodeRef::<Div>::new();
    let editor = RwSignal::new_local(None);

    parent.on_load(move |parent| {
        let on_change = Closure::<dyn Fn(String)>::new(move |text| {
            let path = path.get_untracked();
            state.update(|_, work, storage| edit_file(work, &path, text, storage));
            state.open_file.update(|(_, line)| *line = None);
        });
        let on_run = js_function(Closure::<dyn Fn()>::new(|| {}));
        let host = state.env.host();
        editor.set(Some(host.editor(
            &parent,
            &label,
            &js_function(on_change),
            &on_run,
        )));
    });

    let shown = Memo::new(move |_| {
        let path = path.get();
        let (pointed_path, pointed_line) = state.open_file.get();

        state.read(|studio, work| {
            let text = work.file(&path).unwrap_or_default().to_owned();
            let problem = studio
                .problem()
                .filter(|it| it.file == path && studio.is_up_to_date(work));
            let line = pointed_line
                .filter(|_| pointed_path == path)
                .or(problem.map(|it| it.line));
            let file = OpenFile {
                // With another path, the editor forgets what it can undo.
                path: format!("{}/{}/{path}", work.draft.key(), work.dialect()),
                marker: line.map(|line| marker_on(line, &text)),
                text,
            };
            (file, work.dialect())
        })
    });
    Effect::new(move || {
        if let Some(editor) = editor.get() {
            let (file, dialect) = shown.get();
            show_file(&editor, file, dialect);
        }
    });

    view! {
        <div class="editor-panel">
            <div class="editor" node_ref=parent></div>
        </div>
    }
}

/// A place in a file, as a button that shows it.
#[component]
pub fn FileLink(
    /// Inside the lesson's folder.
    file: String,
    /// Counted from 1.
    line: u32,
) -> impl IntoView {
    let state = use_studio();
    let label = state.env.say(&msg!(
        "place-in-file",
        file = &file,
        line = line.to_string()
    ));

    view! { <Button label class="small" on_click=move || state.point_at(file.clone(), line) /> }
}
