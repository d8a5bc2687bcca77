//! What is around every view: the header, and any notice about the storage or the LMS.

use leptos::either::Either;
use leptos::prelude::*;

use super::browser::use_env;
use super::pages::{HEADER_LINKS, View};
use super::parts::{ExportButton, Select, SelectOption};
use crate::message::{Language, LanguageTag};
use crate::msg;

/// The header and the notices around a view. An embed goes without the header.
#[component]
pub fn Frame(
    /// The view inside it.
    view: View,
    children: Children,
) -> impl IntoView {
    let options = use_env().options();

    if options.is_embedded {
        // Someone else's page has a main part of its own.
        let role = (!options.is_guest()).then_some("main");
        return Either::Left(view! {
            <div class="embedded" role=role>
                <Notices />
                {children()}
            </div>
        });
    }

    Either::Right(view! {
        <Header view />
        <main tabindex="-1">
            <Notices />
            {children()}
        </main>
    })
}

/// Says when work is not being saved, or is not reaching the LMS. The notices stay at the top of
/// the screen, since what brings one about may be far down the page.
#[component]
fn Notices() -> impl IntoView {
    let env = use_env();
    let about_lms = Memo::new(move |_| Some(env.say(&msg!(env.lms_problem()?))));
    let about_storage = Memo::new(move |_| Some(env.say(&env.notice.get()?)));

    view! {
        <div class="notices" aria-live="polite">
            <ShowLet some=about_lms let:text>
                <div class="notice" role="note">
                    <span>{text}</span>
                </div>
            </ShowLet>
            <ShowLet some=about_storage let:text>
                <div class="notice" role="note">
                    <span>{text}</span>
                    <ExportButton class="small" />
                </div>
            </ShowLet>
        </div>
    }
}

/// The links to the views, and the switches for the language and the theme.
#[component]
fn Header(
    /// The view whose link is marked.
    view: View,
) -> impl IntoView {
    let env = use_env();
    let links = HEADER_LINKS.iter().map(|link| {
        let current = link.marked_in.contains(&view).then_some("page");
        view! {
            <a href=link.address aria-current=current>
                {env.t(link.label)}
            </a>
        }
    });

    view! {
        <header class="top">
            <a class="brand" href="?">
                <span class="logo" aria-hidden="true">
                    <i></i>
                    <i></i>
                </span>
                "SCD Playground"
            </a>
            <nav aria-label=env.t("views")>{links.collect_view()}</nav>
            <div class="row">
                <LanguageSelect />
                <button
                    type="button"
                    class="quiet"
                    aria-label=env.t("theme")
                    title=env.t("theme")
                    on:click=move |_| env.host().switch_theme()
                >
                    <span class="theme-icon"></span>
                </button>
            </div>
        </header>
    }
}

/// Remounts the view in the language that is picked.
#[component]
fn LanguageSelect() -> impl IntoView {
    let env = use_env();
    let switch = move |code: String| env.host().navigate(&format!("&lang={code}"));
    let option = move |tag: &LanguageTag| match tag.as_str().parse() {
        Ok(language) => SelectOption::new(tag.as_str(), own_name(language)),
        Err(_) => SelectOption::new(tag.as_str(), env.host().language_name(tag.as_str())),
    };
    let offered = Memo::new(move |_| env.languages_on_offer());
    let chosen = Memo::new(move |_| env.chosen_language().as_str().to_owned());

    move || {
        let options: Vec<_> = offered.read().iter().map(option).collect();
        view! { <Select label=env.t("language") name="language" options value=chosen on_pick=switch /> }
    }
}

/// The language as its speakers call it, so that they find it whichever one is on show.
fn own_name(language: Language) -> &'static str {
    match language {
        Language::En => "English",
        Language::Fr => "Français",
        Language::Pt => "Português",
        Language::Ru => "Русский",
    }
}
