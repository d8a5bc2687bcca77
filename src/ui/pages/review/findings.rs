//! Each fault of the load, with the smallest history that shows it.

use leptos::prelude::*;

use super::state::use_review;
use super::stepper::Stepper;
use super::verdict::with_place;
use crate::msg;
use crate::protocol::{Counterexample, Finding};
use crate::ui::parts::{Button, Copyable, Fold, Toggle};
use crate::ui::workbench::HistoryTables;
use crate::workbench::review::{Moment, ReviewForm};

#[component]
pub fn Findings() -> impl IntoView {
    let state = use_review();
    let reviewed = state.reviewed();

    move || {
        let findings = reviewed.get()?.findings.clone();
        let total = findings.len();
        let cards = findings.into_iter().enumerate();
        let cards = cards.map(|(index, finding)| view! { <FindingCard index total finding /> });
        Some(cards.collect_view())
    }
}

#[component]
fn FindingCard(
    /// Its place among the findings, counted from 0.
    index: usize,
    /// How many there are.
    total: usize,
    /// One fault.
    finding: Finding,
) -> impl IntoView {
    let state = use_review();
    let env = state.env;
    let number = index + 1;
    let title = env.say(&msg!("review-finding", number = number, total = total));
    let message = with_place(state, &finding.message, finding.error.as_ref());
    let is_outdated = state.select(ReviewForm::is_outdated);

    // A load that fails before its design is known has only a message.
    let Finding {
        counterexample,
        script,
        ..
    } = finding;
    let history =
        (!counterexample.history.is_empty()).then(|| view! { <History index counterexample /> });
    let script = (!script.is_empty()).then(|| view! { <Reproduction number script /> });

    view! {
        <section class="counterexample finding" aria-label=title.clone()>
            <div class="row">
                <h2>{title.clone()}</h2>
                <Show when=move || is_outdated.get()>
                    <span class="tag">{env.t("review-earlier-result")}</span>
                </Show>
            </div>
            <p>{message}</p>
            {history}
            {script}
        </section>
    }
}

/// What arrived, the expected rows beside the load's, and the way to step through it.
#[component]
fn History(
    /// The finding's place among the others, counted from 0.
    index: usize,
    /// Its smallest history.
    counterexample: Counterexample,
) -> impl IntoView {
    let state = use_review();
    let env = state.env;

    let is_stepping = Memo::new(move |_| {
        state.read(|form| form.stepped().is_some_and(|it| it.moment.finding == index))
    });
    let toggle_steps = move |opens: bool| {
        if opens {
            state.step_to(Moment {
                finding: index,
                run: 1,
                step: None,
            });
        } else {
            state.update(|form, _| form.stop_stepping());
        }
    };

    view! {
        <h3>{env.t("review-history")}</h3>
        <HistoryTables counterexample />
        <div class="row">
            <Toggle label=env.t("step-through") is_open=is_stepping on_toggle=toggle_steps />
        </div>
        <Show when=move || is_stepping.get()>
            <Stepper />
        </Show>
    }
}

/// The script to run on a real warehouse.
#[component]
fn Reproduction(
    /// The finding's, counted from 1.
    number: usize,
    /// Plain SQL.
    script: String,
) -> impl IntoView {
    let env = use_review().env;
    let text = script.clone();
    let download = move || {
        env.host()
            .download(&format!("finding-{number}.sql"), &script)
    };

    view! {
        <Fold summary=env.t("review-script")>
            <Copyable title=env.t("review-script-help") text>
                <Button label=env.t("review-save-script") class="small" on_click=download />
            </Copyable>
        </Fold>
    }
}
