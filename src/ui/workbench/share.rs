//! A link that carries the answer, and the snippets that embed the exercise.

use leptos::either::Either;
use leptos::prelude::*;

use super::state::{WorkbenchState, use_workbench};
use super::{EmbedCode, EmbeddedExercise};
use crate::protocol::LessonLink;
use crate::stored::{self, Shared};
use crate::ui::browser::carried;
use crate::ui::parts::{Copyable, Toggle};

/// A part of [`ShareSections`]. At most one is open.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    Link,
    Snippets,
}

/// The ways to share this workbench. In an embed, that is only a link to the site.
#[component]
pub fn Share(
    /// The query of the site's page that has this workbench, such as `exercise=type2-load`.
    query: String,
) -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let lesson = env.options().lesson_link().map(LessonLink::fragment);
    let page = format!(
        "index.html?{query}&dialect={}&lang={}{}",
        state.dialect,
        env.chosen_language(),
        lesson.unwrap_or_default()
    );
    let page = StoredValue::new(page);

    let answer = state.select(|workbench| workbench.draft.answer().clone());
    let link = Signal::derive(move || {
        let answer = answer.get();
        let shared = stored::encode(&Shared { answer });
        env.host().address(&page.read_value(), Some(shared))
    });

    if env.options().is_embedded {
        Either::Left(view! { <LinkToSite link /> })
    } else {
        Either::Right(view! { <ShareSections page link /> })
    }
}

/// Opens the exercise on the site. That has another storage than the page around an embed, so the
/// draft goes in the link.
#[component]
fn LinkToSite(
    /// The full address of the site's page, with the answer.
    link: Signal<String>,
) -> impl IntoView {
    let env = use_workbench().env;
    // The site would show the solution that this embed hides.
    let anchor = (!env.options().hides_solution).then(|| {
        view! {
            <a href=link target="_blank" rel="noopener">
                {env.t("open-full")}
            </a>
        }
    });

    view! { <p class="share">{anchor}</p> }
}

/// Two buttons, which open the link and the snippets.
#[component]
fn ShareSections(
    /// The page's path on the site, with its query and any lesson that it carries.
    page: StoredValue<String>,
    /// The full address of that page, with the answer.
    link: Signal<String>,
) -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    // It stays open through a change of dialect or language, but not on another exercise.
    let opened = carried::signal::<Option<(Section, Option<String>)>>(env);
    let is_open = move |section| opened.get() == Some((section, state.exercise()));

    let toggle = move |section: Section, label: String| {
        view! {
            <Toggle
                label
                is_open=Signal::derive(move || is_open(section))
                on_toggle=move |opens: bool| opened.set(opens.then(|| (section, state.exercise())))
            />
        }
    };
    let open_link = move || is_open(Section::Link).then(|| link.get());

    view! {
        <div class="share">
            <div class="row">
                {toggle(Section::Link, env.t("share"))}
                {state.is_exercise().then(|| toggle(Section::Snippets, env.t("embed")))}
            </div>
            <ShowLet some=open_link let:text>
                <Copyable title=env.t("share-link") text />
            </ShowLet>
            <Show when=move || is_open(Section::Snippets)>
                <EmbedCode exercise=embedded(state, &page.read_value()) />
            </Show>
        </div>
    }
}

fn embedded(state: WorkbenchState, page: &str) -> EmbeddedExercise {
    let address = state.env.host().address(page, None);
    let attribute = match state.env.options().lesson_link() {
        Some(_) => ("src", address.clone()),
        None => ("exercise", state.exercise().unwrap_or_default()),
    };

    EmbeddedExercise {
        attribute,
        address,
        dialect: Some(state.dialect),
    }
}
