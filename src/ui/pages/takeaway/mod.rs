//! How exercises leave the studio, and how the studio and the class view open them again. The
//! engine makes and reads every form, as it does for `scd pack`.

mod open;
mod site_files;
mod state;

use leptos::prelude::*;

pub use self::open::{FolderButton, OpenLessons, picked_files};
use self::state::{Linked, Status, TakeAwayState};
use crate::msg;
use crate::protocol::{Bundle, ZipForm};
use crate::ui::browser::use_env;
use crate::ui::parts::{Alert, Button, Checkbox, Copyable};
use crate::ui::workbench::{EmbedCode, EmbeddedExercise};
use crate::workbench::takeaway::is_local;

/// A button for each form, and what came of the last one that was pressed.
#[component]
pub fn TakeAway(
    /// All the files of every exercise that the studio holds.
    #[prop(into)]
    lessons: Signal<Vec<Bundle>>,
    /// The place among them of the one on show.
    #[prop(into)]
    current: Signal<usize>,
) -> impl IntoView {
    let env = use_env();
    let state = TakeAwayState::new(env, lessons, current);
    let status = Memo::new(move |_| state.status());
    let enabled = Memo::new(move |_| status.get() != Status::Working);

    let way = move |label: String, about: String, on_click: Callback<()>| {
        view! {
            <li>
                <Button label enabled on_click />
                <span class="muted">{about}</span>
            </li>
        }
    };
    let zip = move |form| Callback::new(move |()| state.download(form));
    let link = move |is_embed| Callback::new(move |()| state.link(is_embed));

    view! {
        <div class="takeaway">
            <ChoiceControls state />
            <ul class="ways">
                {way(env.t("take-folder"), env.t("take-folder-about"), zip(ZipForm::Folder))}
                {way(env.t("take-link"), env.t("take-link-about"), link(false))}
                {way(env.t("take-embed"), env.t("take-embed-about"), link(true))}
                {way(env.t("take-site"), env.t("take-site-about"), zip(ZipForm::Site))}
                {way(env.t("take-scorm"), env.t("take-scorm-about"), zip(ZipForm::Scorm))}
            </ul>
            <div class="taken" aria-live="polite">
                {move || outcome(status.get())}
            </div>
        </div>
    }
}

/// Whether to hide the solution, and with several exercises whether to take them all.
#[component]
fn ChoiceControls(
    /// That of the buttons.
    state: TakeAwayState,
) -> impl IntoView {
    let TakeAwayState { env, choices, .. } = state;
    let count = Memo::new(move |_| state.lessons.with(Vec::len));
    let has_several = move || count.get() > 1;

    let take_all = move || {
        view! {
            <Checkbox
                label=env.say(&msg!("take-all", count = count.get()))
                is_on=Signal::derive(move || choices.read().takes_all)
                on_set=move |is_on| choices.write().takes_all = is_on
            />
        }
    };
    let title = move || choices.read().title.clone();
    let set_title = move |event| choices.write().title = event_target_value(&event);

    view! {
        <div class="row choices">
            <Checkbox
                label=env.t("take-hide")
                is_on=Signal::derive(move || choices.read().hides_solutions)
                on_set=move |is_on| choices.write().hides_solutions = is_on
            />
            <Show when=has_several>{take_all}</Show>
            <Show when=move || choices.read().makes_course(count.get())>
                <label>
                    {env.t("take-title")}
                    <input maxlength="200" prop:value=title on:input=set_title />
                </label>
            </Show>
        </div>
    }
}

fn outcome(status: Status) -> AnyView {
    let env = use_env();
    match status {
        Status::Idle => ().into_any(),
        Status::Working => view! { <p class="muted">{env.t("take-working")}</p> }.into_any(),
        Status::Failed(message) => view! { <Alert message /> }.into_any(),
        Status::Downloaded(packed) => {
            let done = env.say(&msg!("take-downloaded", file = packed.text));
            view! {
                <p>{done}</p>
                <Notes notes=packed.notes />
            }
            .into_any()
        }
        Status::Linked(linked) => view! { <LinkOrEmbed linked /> }.into_any(),
    }
}

/// The link that carries the exercise, by itself or in the code that embeds it.
#[component]
fn LinkOrEmbed(
    /// What the engine made.
    linked: Linked,
) -> impl IntoView {
    let env = use_env();
    let Linked {
        address,
        mut notes,
        is_embed,
        ..
    } = linked;
    if is_local(&address) || env.host().lms_record().is_some() {
        notes.push(env.t("take-link-private"));
    }

    let content = if is_embed {
        let exercise = EmbeddedExercise {
            attribute: ("src", address.clone()),
            address,
            dialect: None,
        };
        view! { <EmbedCode exercise /> }.into_any()
    } else {
        let title = env.say(&msg!("take-link-length", count = address.len()));
        view! {
            <Copyable title text=address.clone()>
                <a href=address target="_blank" rel="noopener">
                    {env.t("take-link-try")}
                </a>
            </Copyable>
        }
        .into_any()
    };

    view! {
        <Notes notes />
        {content}
    }
}

/// What the author should know, though nothing has failed.
#[component]
fn Notes(
    /// A paragraph for each.
    notes: Vec<String>,
) -> impl IntoView {
    let paragraph = |note: String| view! { <p class="panel warn">{note}</p> };
    notes.into_iter().map(paragraph).collect_view()
}
