//! The verdict, the question that an unclear one asks, and what a review tries or takes for granted.

use leptos::html::Div;
use leptos::prelude::*;

use super::state::{ReviewState, use_review};
use crate::msg;
use crate::protocol::{ErrorReport, HarderSources, ReviewVerdict, Reviewed};
use crate::ui::parts::{Alert, Button, Checkbox, Fold, Notice};
use crate::workbench::review::{ReviewForm, Script};

type Switch = fn(&mut HarderSources) -> &mut bool;

/// Each with the id of its sentence.
const SWITCHES: [(&str, Switch); 4] = [
    ("review-try-duplicates", |tries| &mut tries.duplicates),
    ("review-try-twice-a-day", |tries| &mut tries.twice_a_day),
    ("review-try-late-rows", |tries| &mut tries.late_rows),
    ("review-try-lost-connection", |tries| {
        &mut tries.lost_connection
    }),
];

#[component]
pub fn Switches() -> impl IntoView {
    let state = use_review();
    let env = state.env;
    let tries = state.select(|form| form.work.tries());

    let checkboxes = SWITCHES.map(|(label, switch)| {
        let is_on = Signal::derive(move || *switch(&mut tries.get()));
        let set = move |is_on: bool| {
            let mut tries = tries.get_untracked();
            *switch(&mut tries) = is_on;
            state.update_work(|work, storage| work.set_tries(tries, storage));
        };
        view! { <Checkbox label=env.t(label) is_on on_set=set /> }
    });

    view! {
        <fieldset class="row switches">
            <legend>{env.t("review-tries")}</legend>
            {checkboxes.collect_view()}
        </fieldset>
    }
}

/// The element is there even with no verdict, so that a screen reader hears it change.
#[component]
pub fn Verdict() -> impl IntoView {
    let state = use_review();
    let env = state.env;
    let reviewed = state.reviewed();
    let failure = state.select(|form| form.failure().map(|error| error.message.clone()));
    let is_outdated = state.select(ReviewForm::is_outdated);
    let name = move || reviewed.get().map(|it| <&str>::from(it.verdict));

    let element = NodeRef::<Div>::new();
    Effect::new(move || {
        if let (Some(_), Some(element)) = (reviewed.get(), element.get()) {
            env.host().reveal(&element);
        }
    });
    Effect::new(move || {
        if let (Some(_), Some(element)) = (failure.get(), element.get()) {
            env.host().reveal(&element);
        }
    });

    view! {
        <ShowLet some=failure let:message>
            <Alert message />
        </ShowLet>
        <div
            class="verdict"
            class:outdated=is_outdated
            role="status"
            tabindex="-1"
            data-verdict=name
            node_ref=element
        >
            <ShowLet some=reviewed let:reviewed>
                <strong>{state.t(headline_id(reviewed.verdict))}</strong>
                " "
                <p>{explanation(state, &reviewed)}</p>
            </ShowLet>
        </div>
        <div class="stale" aria-live="polite">
            <Show when=move || is_outdated.get()>
                <Notice text=state.t("review-outdated")>
                    <Button
                        label=state.t("review-again")
                        class="small"
                        on_click=move || state.review()
                    />
                </Notice>
            </Show>
        </div>
    }
}

fn headline_id(verdict: ReviewVerdict) -> &'static str {
    match verdict {
        ReviewVerdict::Pass => "review-verdict-pass",
        ReviewVerdict::Fail => "review-verdict-fail",
        ReviewVerdict::Unclear => "review-verdict-unclear",
        ReviewVerdict::Error => "review-verdict-error",
        ReviewVerdict::Unsupported => "review-verdict-unsupported",
    }
}

fn explanation(state: ReviewState, reviewed: &Reviewed) -> String {
    with_place(state, &reviewed.message, reviewed.error.as_ref())
}

/// The message, and after it the editor and the line that its error is in.
pub fn with_place(state: ReviewState, message: &str, error: Option<&ErrorReport>) -> String {
    match error.and_then(|error| place_of(state, error)) {
        Some(place) => format!("{message} ({place})"),
        None => message.to_owned(),
    }
}

fn place_of(state: ReviewState, error: &ErrorReport) -> Option<String> {
    let is_its_file = |script: &Script| error.file.as_deref() == Some(script.id());
    let script = Script::ALL.into_iter().find(is_its_file)?;
    let file = state.t(&format!("review-{}", script.id()));
    let line = error.span?.known()?.start.line.to_string();
    Some(
        state
            .env
            .say(&msg!("place-in-file", file = file, line = line)),
    )
}

/// The one thing that experiment could not tell, with a button for each answer.
#[component]
pub fn Question() -> impl IntoView {
    let state = use_review();
    let reviewed = state.reviewed();
    // An answer to a question about an earlier text would settle the design of this one.
    let is_current = state.select(|form| !form.is_outdated() || form.is_reviewing());

    move || {
        let reviewed = reviewed.get()?;
        let question = reviewed.question.clone()?;
        let text = (!reviewed.message.contains(&question.text)).then(|| question.text.clone());
        let choices = question.choices.into_iter().map(|choice| {
            let choose = move || state.review_with(choice.design.clone());
            view! { <Button label=choice.label enabled=is_current on_click=choose /> }
        });

        Some(view! {
            <div class="review-question" role="group" aria-label=question.text>
                <p>{text}</p>
                <div class="row">{choices.collect_view()}</div>
            </div>
        })
    }
}

/// A pass is worth only as much as these, so there they start unfolded.
#[component]
pub fn Assumptions() -> impl IntoView {
    let state = use_review();
    let reviewed = state.reviewed();

    move || {
        let reviewed = reviewed.get().filter(|it| !it.assumptions.is_empty())?;
        let is_pass = reviewed.verdict == ReviewVerdict::Pass;
        let items = reviewed
            .assumptions
            .iter()
            .map(|text| view! { <li>{text.clone()}</li> })
            .collect_view();

        Some(view! {
            <Fold summary=state.env.t("review-assumptions") open=is_pass>
                <ul class="assumptions">{items}</ul>
            </Fold>
        })
    }
}
