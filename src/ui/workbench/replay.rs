//! Stepping through the history that broke an answer. It stands right under the verdict, and the
//! tables further down are those of the moment that is chosen.

use leptos::prelude::*;

use super::error::ErrorPanel;
use super::goal::report_view;
use super::state::use_workbench;
use super::verdict::Comparison;
use crate::msg;
use crate::protocol::WorkspaceView;
use crate::ui::latest::Latest;
use crate::ui::parts::Code;
use crate::workbench::Job;

/// A button for each moment, and the rows that were expected where the answer goes wrong.
#[component]
pub fn Replay() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let view = state.select(|workbench| workbench.screen.tables().cloned().map(Latest));
    let error = state.select(|workbench| workbench.screen.error().cloned());
    let moments = state.select(|workbench| Some(workbench.screen.replay()?.moments.clone()));

    // They are drawn again only if the moments are others, so the one that is pressed keeps the focus.
    let buttons = move || {
        let numbered = moments.get()?.into_iter().enumerate();
        let buttons = numbered.map(|(index, label)| view! { <MomentButton index label /> });
        Some(buttons.collect_view())
    };

    view! {
        <section class="counterexample replay" aria-label=env.t("counterexample")>
            <div class="row">
                <strong class="grow">{env.t("counterexample")}</strong>
                <button
                    type="button"
                    class="small"
                    data-then-focus=".counterexample button, .toolbar button"
                    on:click=move |_| state.start(Job::BackToExample)
                >
                    {env.t("to-example")}
                </button>
            </div>
            <div class="steps" role="group" aria-label=env.t("moments")>
                {buttons}
            </div>
            <ShowLet some=error let:error>
                <ErrorPanel error />
            </ShowLet>
            <ShowLet some=view let:view>
                <Outcome view />
            </ShowLet>
        </section>
    }
}

/// Shows the tables at its moment, and stays pressed while it does.
#[component]
fn MomentButton(
    /// Counted from 0.
    index: usize,
    /// What happens then.
    label: String,
) -> impl IntoView {
    let state = use_workbench();
    let is_shown = move || state.read(|it| it.screen.replay().is_some_and(|it| it.shown == index));
    let fails = move || {
        state.read(|workbench| {
            let replay = workbench.screen.replay();
            replay.is_some_and(|replay| replay.fails && index + 1 == replay.moments.len())
        })
    };

    view! {
        <button
            type="button"
            class="small"
            class:fails=fails
            aria-pressed=move || is_shown().to_string()
            on:click=move |_| state.start(Job::Moment(index))
        >
            {format!("{}. {label}", index + 1)}
        </button>
    }
}

/// Where the answer goes wrong and how, or that it no longer does.
#[component]
fn Outcome(
    /// That of one moment.
    view: Latest<WorkspaceView>,
) -> impl IntoView {
    let env = use_workbench().env;
    let replay = view.replay.clone()?;
    let last = replay.moments.len();

    let outcome = if replay.fails {
        msg!("replay-fails", step = last)
    } else {
        msg!("replay-mended")
    };
    let sql = replay
        .sql
        .map(|text| view! { <Code title=env.t("replay-sql") text /> });

    Some(view! {
        <p class="outcome">{env.say(&outcome)}</p>
        {sql}
        <Comparison grids=replay.comparison />
        {replay.report.map(report_view)}
        <p class="muted">{env.say(&msg!("replay-help", step = replay.shown + 1))}</p>
    })
}
