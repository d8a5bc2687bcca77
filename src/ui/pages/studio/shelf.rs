//! The teacher's exercises: choosing one, starting, opening and deleting one, and the earlier
//! drafts of the one on show.

use leptos::html;
use leptos::prelude::*;

use super::fields::hand_focus_to;
use super::state::use_studio;
use crate::msg;
use crate::protocol::{Answer, OpenedLessons};
use crate::ui::browser::Env;
use crate::ui::pages::takeaway::OpenLessons;
use crate::ui::parts::{Button, ExportButton, Notice, Select, SelectOption, Toggle};
use crate::ui::workbench::DraftHistory;
use crate::workbench::Cause;
use crate::workbench::studio::shelf::{self, Entry};

/// What is open under the buttons.
#[derive(Clone, Copy, PartialEq)]
enum Drawer {
    Open,
    Earlier,
    Delete,
}

#[component]
pub fn Shelf() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let shown = Memo::new(move |_| state.read(|_, work| shelf::entry(work, env.language())));
    let shown_id = state.select(|_, work| shelf::id_of(work).to_owned());

    let drawer = RwSignal::new(None);
    let is_open = move |own: Drawer| drawer.get() == Some(own);
    let toggle = move |label: String, own: Drawer| {
        let on_toggle = move |opens: bool| drawer.set(opens.then_some(own));
        view! { <Toggle label is_open=Signal::derive(move || is_open(own)) on_toggle /> }
    };

    let others = Memo::new(move |_| {
        env.storage_changed.track();
        shelf::other_entries(&shown_id.read(), env.language(), &env.storage())
    });
    let entries = move || {
        let mut entries = others.get();
        entries.push(shown.get());
        entries.sort_by(|a, b| a.id.cmp(&b.id));
        entries
    };
    let list = move || {
        let entries = entries();
        let option = |entry: &Entry| SelectOption::new(&entry.id, caption(env, entry, &entries));
        let options = entries.iter().map(option).collect();
        let open = move |id: String| state.open(&id);
        view! {
            <Select
                label=env.t("studio-exercises")
                name="exercise"
                options
                value=shown_id
                on_pick=open
            />
        }
    };

    let add = move |opened: OpenedLessons| {
        let storage = env.storage();
        let ids: Vec<String> = opened
            .lessons
            .iter()
            .map(|it| shelf::add(it, &storage))
            .collect();
        if let Some(first) = ids.first() {
            state.open(first);
        }
        if opened.notes.is_empty() {
            drawer.set(None);
            state.step_needs_focus.notify();
        }
    };

    let new_button = NodeRef::<html::Button>::new();
    let close = move || {
        drawer.set(None);
        hand_focus_to(new_button);
    };
    let delete = move || {
        let storage = env.storage();
        shelf::delete(&shown_id.get_untracked(), &storage);
        state.open(&shelf::id_to_resume(&storage));
        close();
    };
    let question = move || {
        let name = caption(env, &shown.get(), &entries());
        view! {
            <Notice text=env.say(&msg!("studio-delete-question", name = name))>
                <Button label=env.t("studio-delete-yes") class="small" on_click=delete />
                <Button label=env.t("studio-delete-no") class="small" on_click=close />
            </Notice>
        }
    };

    view! {
        <div class="row studio-shelf">
            {list} <button type="button" node_ref=new_button on:click=move |_| state.open_new()>
                {env.t("studio-new")}
            </button> {toggle(env.t("studio-open"), Drawer::Open)}
            {toggle(env.t("earlier-drafts"), Drawer::Earlier)}
            {toggle(env.t("studio-delete"), Drawer::Delete)} <ExportButton class="small quiet" />
        </div>
        <Show when=move || is_open(Drawer::Open)>
            <OpenLessons on_open=add />
        </Show>
        <Show when=move || is_open(Drawer::Earlier)>
            <Earlier />
        </Show>
        <Show when=move || is_open(Drawer::Delete)>{question}</Show>
    }
}

fn caption(env: Env, entry: &Entry, all: &[Entry]) -> String {
    let caption = match &entry.name {
        Some(name) if entry.title.trim().is_empty() => name.clone(),
        Some(name) => format!("{} ({name})", entry.title),
        None => {
            let time = env.format_time(entry.id.parse().unwrap_or_default());
            env.say(&msg!("studio-unmade", time = time))
        }
    };
    match entry.distinction(all) {
        Some(distinction) => format!("{caption}, {}", env.say(&distinction)),
        None => caption,
    }
}

#[component]
fn Earlier() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let texts = Memo::new(move |_| {
        env.storage_changed.track();
        state.read(|_, work| work.draft.earlier_texts(&env.storage()))
    });
    let restore = move |answer: Answer| {
        state.update(|_, work, storage| work.draft.replace(answer, Cause::Replaced, storage));
    };

    view! { <DraftHistory texts on_restore=restore /> }
}
