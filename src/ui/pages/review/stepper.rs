//! Stepping through a finding's history: by the runs of the load, and by the statements of one.

use leptos::prelude::*;

use super::state::{ReviewState, use_review};
use super::verdict::with_place;
use crate::msg;
use crate::ui::latest::Latest;
use crate::ui::parts::{Alert, Code, GridTable};
use crate::ui::workbench::step_label;
use crate::workbench::review::{Moment, ReviewForm, Stepped};

/// The buttons, and the tables at the moment that is chosen.
#[component]
pub fn Stepper() -> impl IntoView {
    let state = use_review();
    let env = state.env;
    let stepped = state.select(|form| form.stepped().cloned().map(Latest));
    let statement = state.select(ReviewForm::statement);

    let runs = move || Some(run_buttons(state, &*stepped.get()?));
    let steps = move || Some(step_buttons(state, &*stepped.get()?));
    let error = move || {
        let error = stepped.get()?.reply.view.error.clone()?;
        Some(with_place(state, &error.message, Some(&error)))
    };
    let tables = move || {
        let grids = stepped.get()?.reply.view.tables.clone().into_iter();
        Some(
            grids
                .map(|grid| view! { <GridTable grid /> })
                .collect_view(),
        )
    };

    view! {
        <div class="tables stepper">
            <div class="steps" role="group" aria-label=env.t("review-runs")>
                {runs}
            </div>
            <div class="steps" role="group" aria-label=env.t("steps")>
                {steps}
            </div>
            <ShowLet some=statement let:text>
                <Code text />
            </ShowLet>
            <ShowLet some=error let:message>
                <Alert message />
            </ShowLet>
            {tables}
        </div>
    }
}

fn run_buttons(state: ReviewState, stepped: &Stepped) -> Vec<impl IntoView + use<>> {
    let mut buttons = Vec::new();
    for (run, when) in (1_usize..).zip(&stepped.reply.runs) {
        let label = state
            .env
            .say(&msg!("review-run-number", number = run, when = when));
        let moment = Moment {
            run,
            step: None,
            ..stepped.moment
        };
        buttons.push(button(state, label, moment, run == stepped.moment.run));
    }
    buttons
}

fn step_buttons(state: ReviewState, stepped: &Stepped) -> Vec<impl IntoView + use<>> {
    let mut choices = vec![(state.env.t("all-steps"), None)];
    for (index, step) in stepped.reply.view.steps.iter().enumerate() {
        choices.push((step_label(state.env, step, index + 1), Some(index)));
    }

    let mut buttons = Vec::new();
    for (label, step) in choices {
        let moment = Moment {
            step,
            ..stepped.moment
        };
        buttons.push(button(state, label, moment, moment == stepped.moment));
    }
    buttons
}

fn button(state: ReviewState, label: String, moment: Moment, is_chosen: bool) -> impl IntoView {
    view! {
        <button
            type="button"
            class="small"
            aria-pressed=is_chosen.to_string()
            on:click=move |_| state.step_to(moment)
        >
            {label}
        </button>
    }
}
