//! What a block gave, and what it changed in the tables.

use leptos::prelude::*;

use super::faults::{FaultsAbove, OwnFault};
use super::state::use_article;
use crate::msg;
use crate::protocol::BlocksRun;
use crate::ui::browser::{Env, use_env};
use crate::ui::latest::Latest;
use crate::ui::parts::{Button, Code, GridTable, Notice};
use crate::ui::workbench::step_label;
use crate::workbench::article::Outcome;

/// A line that says what was run, and under it the outcome.
#[component]
pub fn BlockOutput(
    /// The block.
    id: u32,
    /// Whether the engine is working on it.
    is_busy: Memo<bool>,
) -> impl IntoView {
    let state = use_article();
    let env = state.env;
    let outcome = state.select(id, |block| block.outcome().cloned().map(Latest));
    let is_stale = Memo::new(move |_| state.article.read().is_stale(id));

    let status = move || {
        if is_busy.get() {
            return Some(env.t("article-running"));
        }
        let outcome = outcome.get()?;
        summary(env, &outcome)
    };

    view! {
        <div class="row run-line">
            <span class="muted" role="status">
                {status}
            </span>
            <Show when=move || is_busy.get()>
                <Button label=env.t("stop") class="small" on_click=move || env.host().stop() />
            </Show>
        </div>
        <Show when=move || is_stale.get() && !is_busy.get()>
            <Notice text=env.t("article-stale") />
        </Show>
        <ShowLet some=outcome let:outcome>
            <div class="tables" class:stale=is_stale>
                <OutcomeParts outcome />
            </div>
        </ShowLet>
    }
}

/// As in `Snowflake · 2026-03-15 09:00:00 — 1. UPDATE · 1 row, 2. INSERT · 1 row`.
fn summary(env: Env, outcome: &Outcome) -> Option<String> {
    let view = &outcome.run.as_ref()?.view;
    let whole_seconds = view.now.split('.').next().unwrap_or_default();
    let setting = format!("{} · {whole_seconds}", outcome.plan.dialect.title());
    if view.steps.is_empty() {
        return Some(setting);
    }

    let numbered = view.steps.iter().zip(1..);
    let steps: Vec<String> = numbered
        .map(|(step, number)| step_label(env, step, number))
        .collect();
    Some(format!("{setting} — {}", steps.join(", ")))
}

/// The errors come first. Those of earlier blocks go before the block's own only if they may cause it.
#[component]
fn OutcomeParts(
    /// The block's latest.
    outcome: Latest<Outcome>,
) -> impl IntoView {
    let env = use_env();
    let may_be_cause = outcome.may_be_caused_above;
    let faults_above =
        || view! { <FaultsAbove faults=outcome.faults_above.clone() may_be_cause /> };
    let own_faults = outcome
        .own_faults
        .iter()
        .map(|fault| view! { <OwnFault fault=fault.clone() /> })
        .collect_view();

    let run = outcome.run.clone().unwrap_or_default();
    let notices = (!run.view.notices.is_empty())
        .then(|| view! { <Code title=env.t("notices") text=run.view.notices.join("\n") /> });
    let grids = (run.view.results.iter().chain(&run.view.tables))
        .map(|grid| view! { <GridTable grid=grid.clone() /> })
        .collect_view();
    let remarks = remarks(env, &outcome, &run)
        .into_iter()
        .map(|remark| view! { <p class="muted">{remark}</p> })
        .collect_view();

    view! {
        {may_be_cause.then(faults_above)}
        {own_faults}
        {(!may_be_cause).then(faults_above)}
        {notices}
        {grids}
        {remarks}
    }
}

/// What the reader must know of a run, and can't see in its grids.
fn remarks(env: Env, outcome: &Outcome, run: &BlocksRun) -> Vec<String> {
    let mut remarks = Vec::new();

    let shows_nothing = run.view.results.is_empty() && run.view.tables.is_empty();
    if !run.dropped.is_empty() {
        remarks.push(msg!("article-dropped", names = run.dropped.join(", ")));
    } else if shows_nothing && outcome.own_faults.is_empty() {
        remarks.push(msg!("article-no-change"));
    }
    if run.is_in_transaction {
        remarks.push(msg!("article-in-transaction"));
    }
    if run.follows_tasks {
        remarks.push(msg!("article-follows-tasks"));
    }

    let edited = outcome.plan.edited_above();
    let numbers: Vec<String> = edited
        .iter()
        .filter_map(|block| Some(block.number?.to_string()))
        .collect();
    if !numbers.is_empty() {
        remarks.push(msg!("article-edited-above", numbers = numbers.join(", ")));
    }

    remarks.iter().map(|remark| env.say(remark)).collect()
}
