//! What is around every view: the header, and any notice about the storage or the LMS.

use leptos::either::Either;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use super::browser::{js_function, use_env};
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

    let at_hand = RwSignal::new(None);
    let on_change = Closure::<dyn Fn(Option<Vec<String>>)>::new(move |codes| at_hand.set(codes));
    use_env().host().watch_offline(&js_function(on_change));

    Either::Right(view! {
        <Header view at_hand />
        <main tabindex="-1">
            <OfflineNote at_hand />
            <Notices />
            {children()}
        </main>
    })
}

/// While the network is down, the codes of the languages in which the course has been kept.
type AtHand = RwSignal<Option<Vec<String>>>;

/// Says which languages can be read with no network.
#[component]
fn OfflineNote(
    /// It is empty if no copy has been kept.
    at_hand: AtHand,
) -> impl IntoView {
    let env = use_env();

    move || {
        let codes = at_hand.get()?;
        let names: Vec<String> = codes
            .iter()
            .map(|it| env.host().language_name(it))
            .collect();
        let message = match names.is_empty() {
            true => msg!("offline-no-copy"),
            false => msg!("offline", languages = names.join(", ")),
        };
        Some(view! { <p class="muted offline">{env.say(&message)}</p> })
    }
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
    /// See [`LanguageSelect`].
    at_hand: AtHand,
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
                <LanguageSelect at_hand />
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
fn LanguageSelect(
    /// With no network and no copy, not even the interface could be had in another language.
    at_hand: AtHand,
) -> impl IntoView {
    let env = use_env();
    let switch = move |code: String| env.host().navigate(&format!("&lang={code}"));
    let option = move |tag: &LanguageTag| match tag.as_str().parse() {
        Ok(language) => SelectOption::new(tag.as_str(), own_name(language)),
        Err(_) => SelectOption::new(tag.as_str(), env.host().language_name(tag.as_str())),
    };
    let offered = Memo::new(move |_| match at_hand.get() {
        Some(codes) if codes.is_empty() => vec![env.chosen_language()],
        _ => env.languages_on_offer(),
    });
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
