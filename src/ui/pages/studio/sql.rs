//! The first step: tables and a solution become an exercise. It is the review's page, with another
//! purpose.

use leptos::prelude::*;

use super::state::use_studio;
use super::steps::{NextButton, Step};
use crate::dialect::Dialect;
use crate::msg;
use crate::ui::pages::review::{
    Design, Editors, Findings, Purpose, Question, ReviewState, SettledBanner, Verdict,
};
use crate::ui::parts::{Button, Notice};
use crate::workbench::studio::{Sample, is_made};

const WORDING: &[(&str, &str)] = &[
    ("review-tables-help", "studio-tables-help"),
    ("review-load", "studio-solution"),
    ("review-load-help", "studio-solution-help"),
    ("review-open-load", "studio-open-solution"),
    ("review-run", "studio-make"),
    ("review-again", "studio-make-again"),
    ("review-with-design", "studio-make-with-design"),
    ("review-outdated", "studio-outdated"),
    ("review-verdict-pass", "studio-made"),
    ("review-verdict-fail", "studio-solution-fails"),
    ("review-verdict-error", "studio-not-made"),
    ("review-verdict-unsupported", "studio-not-made"),
];

#[component]
pub fn FromSql() -> impl IntoView {
    let state = use_studio();
    let purpose = Purpose {
        run: Callback::new(move |()| state.make()),
        wording: WORDING,
    };
    provide_context(ReviewState::with_purpose(state.env, state.form, purpose));

    let is_made = state.select(|_, work| is_made(work));

    view! {
        <div class="review">
            <Samples />
            <Editors />
            <SettledBanner />
            <Verdict />
            <Question />
            <Notes />
            <Show when=move || is_made.get()>
                <NextButton to=Step::Text />
            </Show>
            <Design />
            <Findings />
        </div>
    }
}

/// Each starts an exercise of its own, and makes it.
#[component]
fn Samples() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let button = move |label: String, sample: Sample| {
        view! { <Button label class="small" on_click=move || state.open_sample(sample) /> }
    };
    let loads = Dialect::ALL.map(|it| button(it.title().to_owned(), Sample::Load(it)));

    view! {
        <div class="row" role="group" aria-label=env.t("studio-samples")>
            <span class="muted" aria-hidden="true">
                {env.t("studio-samples")}
            </span>
            {loads.collect_view()}
            {button(env.t("studio-sample-query"), Sample::Query)}
        </div>
    }
}

/// What the teacher should know of the exercise that was just made.
#[component]
fn Notes() -> impl IntoView {
    let state = use_studio();
    let notes = state.select(|studio, _| studio.notes.clone());
    let kept = state.select(|studio, _| studio.kept_files.join(", "));

    move || {
        let mut texts = notes.get();
        if !kept.read().is_empty() {
            texts.push(state.env.say(&msg!("studio-kept", files = kept.get())));
        }
        texts
            .into_iter()
            .map(|text| view! { <Notice text /> })
            .collect_view()
    }
}
