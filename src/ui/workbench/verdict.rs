//! The result of a check: the verdict, the history that broke the answer, and the rules that hold.

use leptos::prelude::*;

use super::error::place_of;
use super::goal::report_view;
use super::remarks::remarks;
use super::replay::Replay;
use super::state::use_workbench;
use crate::msg;
use crate::protocol::{CheckedRule, Counterexample, Grid, Judgement, RuleState, Verdict};
use crate::ui::browser::{Env, use_env};
use crate::ui::latest::Latest;
use crate::ui::parts::{Fold, GridTable, Onward, VerdictLine, VerdictStatus};
use crate::workbench::Workbench;

/// Two tables with more columns than this need more room to stand side by side.
const MOST_NARROW_COLUMNS: usize = 4;

/// The verdict of the last check, and its explanation.
#[component]
pub fn CheckResult() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let judgement = state.select(|workbench| workbench.judgement().cloned().map(Latest));
    let is_outdated = state.select(Workbench::is_judgement_outdated);
    let line = Signal::derive(move || Some(verdict_line(env, &*judgement.get()?)));
    let is_stepping = state.select(Workbench::is_stepping);
    let has_passed =
        Signal::derive(move || line.get().is_some_and(|it| it.verdict == Verdict::Pass));

    // What a mount takes over from the one before is no news, and must not move the page.
    let stage = state.select(|workbench| {
        let screen = &workbench.screen;
        let replay = screen.replay().map(|it| (it.fails, screen.has_failed()));
        (workbench.judgement().is_some(), replay)
    });
    Effect::new(move |before: Option<()>| {
        let (has_verdict, _) = stage.get();
        if has_verdict && before.is_some() {
            env.host().reveal_verdict();
        }
    });
    let explanation = move || judgement.get().filter(|_| !is_stepping.get());

    view! {
        <VerdictStatus line />
        <Onward is_due=has_passed />
        <Show when=move || is_outdated.get()>
            <p class="muted outdated">{env.t("verdict-outdated")}</p>
        </Show>
        {move || judgement.get().map(|judgement| remarks(env, &judgement))}
        <ShowLet some=explanation let:judgement>
            <Explanation judgement />
        </ShowLet>
        <Show when=move || is_stepping.get()>
            <Replay />
        </Show>
    }
}

pub fn verdict_line(env: Env, judgement: &Judgement) -> VerdictLine {
    let mut message = judgement.message.clone();
    if let Some(error) = &judgement.error
        && let Some(place) = place_of(env, error)
    {
        message = format!("{message} ({place})");
    }

    VerdictLine {
        verdict: judgement.verdict,
        message,
    }
}

/// The counterexample and the checklist, where the judgement has them.
#[component]
fn Explanation(
    /// That of the last check.
    judgement: Latest<Judgement>,
) -> impl IntoView {
    let history = judgement.counterexample.clone().map(|counterexample| {
        let is_telling = judgement.error.is_some() || has_rows(&counterexample);
        view! { <BreakingHistory counterexample is_telling /> }
    });
    let checklist = (!judgement.checklist.is_empty()).then(|| view! { <Checklist judgement /> });

    view! {
        {history}
        {checklist}
    }
}

fn has_rows(counterexample: &Counterexample) -> bool {
    let mut grids = counterexample
        .arrivals
        .iter()
        .chain(&counterexample.comparison);
    grids.any(|grid| grid.total > 0)
}

/// The history, and the button that steps through it.
#[component]
fn BreakingHistory(
    /// The smallest history that the grader found.
    counterexample: Counterexample,
    /// Empty tables say nothing of a fault that needs no rows, such as a column too many.
    is_telling: bool,
) -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let history = counterexample.history.clone();
    let step_through =
        move |_| state.update(|workbench, _| workbench.step_through(history.clone()));
    let title = is_telling.then(|| env.t("counterexample"));
    let tables = is_telling.then(|| view! { <HistoryTables counterexample /> });

    view! {
        <section class="counterexample" aria-label=env.t("counterexample")>
            <div class="row">
                <strong class="grow">{title}</strong>
                <button
                    type="button"
                    class="small"
                    data-then-focus=".replay [aria-pressed=true]"
                    on:click=step_through
                >
                    {env.t("step-through")}
                </button>
            </div>
            {tables}
        </section>
    }
}

/// The rows that arrived, and then the expected table beside the learner's.
#[component]
pub fn HistoryTables(
    /// The smallest history that the grader found.
    counterexample: Counterexample,
) -> impl IntoView {
    let Counterexample {
        arrivals,
        comparison,
        report,
        ..
    } = counterexample;

    view! {
        <div class="side-by-side">{illustrations(arrivals)}</div>
        <Comparison grids=comparison />
        {report.map(report_view)}
    }
}

/// The expected table beside the learner's.
#[component]
pub fn Comparison(
    /// Those two, or none if the fault is not in rows.
    grids: Vec<Grid>,
) -> impl IntoView {
    let is_wide = grids
        .first()
        .is_some_and(|grid| grid.columns.len() > MOST_NARROW_COLUMNS || grid.timeline.is_some());

    view! {
        <div class="side-by-side comparison" class:wide=is_wide>
            {illustrations(grids)}
        </div>
    }
}

fn illustrations(grids: Vec<Grid>) -> impl IntoView {
    grids
        .into_iter()
        .map(|grid| view! { <GridTable grid is_illustration=true /> })
        .collect_view()
}

/// The rules that a dimension must keep. After a pass they all hold, so the list starts folded.
#[component]
pub fn Checklist(
    /// It has at least one rule.
    judgement: Latest<Judgement>,
) -> impl IntoView {
    let env = use_env();
    let rules = &judgement.checklist;
    let count = |wanted: RuleState| rules.iter().filter(|rule| rule.state == wanted).count();
    let holding = count(RuleState::Holds);
    let untried = count(RuleState::Untried);

    let mut summary = env.say(&msg!("rules", holding = holding, total = rules.len()));
    if untried > 0 {
        summary += " · ";
        summary += &env.say(&msg!("rules-untried", count = untried));
    }

    let items = rules
        .iter()
        .map(|rule| view! { <RuleItem rule=rule.clone() /> })
        .collect_view();
    let help = (untried > 0).then(|| view! { <p class="muted">{env.t("rules-untried-help")}</p> });

    view! {
        <Fold summary open=judgement.verdict != Verdict::Pass>
            <ul class="rules">{items}</ul>
            {help}
        </Fold>
    }
}

/// One line of the checklist.
#[component]
fn RuleItem(
    /// In words, with whether it holds.
    rule: CheckedRule,
) -> impl IntoView {
    let env = use_env();
    let (class, sign, label) = match rule.state {
        RuleState::Holds => ("holds", "✓", env.t("rule-holds")),
        RuleState::Broken => ("breaks", "✗", env.t("rule-breaks")),
        RuleState::Untried => ("untried", "○", env.t("rule-untried")),
    };

    view! {
        <li class=class>
            <span role="img" aria-label=label.clone() title=label>
                {sign}
            </span>
            {rule.rule}
        </li>
    }
}
