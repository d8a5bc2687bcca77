//! The goal beside the learner's own rows, and the exercise's report.

use leptos::html::Div;
use leptos::prelude::*;

use super::state::use_workbench;
use crate::protocol::{GoalView, Grid, Mark, ReportView, WorkspaceView};
use crate::ui::latest::Latest;
use crate::ui::parts::GridTable;

/// The results of the last job's queries. In an exercise, the report and a query's goal go with
/// them.
#[component]
pub fn Results() -> impl IntoView {
    let state = use_workbench();
    let shown = state.select(|workbench| {
        let screen = &workbench.screen;
        let (output, tables) = (screen.output().cloned(), screen.tables().cloned());
        (output.map(Latest), tables.map(Latest))
    });

    // A run that changes the report is to be seen doing so. A new mount keeps its scroll.
    let live_report = NodeRef::<Div>::new();
    Effect::new(move |earlier: Option<()>| {
        let has_changed = shown.get().0.is_some_and(|output| changes_report(&output));
        // A step or a verdict is what the learner asked to see, and must stay in sight.
        let keeps_place =
            untrack(|| state.read(|it| it.screen.step().is_some() || it.judgement().is_some()));
        if let Some(element) = live_report.get_untracked()
            && earlier.is_some()
            && has_changed
            && !keeps_place
        {
            state.env.host().reveal(&element);
        }
    });

    let report_on_tables = move || {
        let tables = shown.get().1.filter(|view| goal_of_query(view).is_none())?;
        tables.report.clone().map(report_view)
    };
    let results = move || {
        let (output, tables) = shown.get();
        let mut results = output.as_ref().map_or(Vec::new(), |it| it.results.clone());

        let mut of_query = Vec::new();
        match (tables.as_deref().and_then(goal_of_query).cloned(), output) {
            (Some(goal), Some(output)) => {
                of_query.push(beside_goal(results.pop(), goal));
                of_query.extend(output.report.clone().map(report_view));
            }
            // The rows that it was compared with have gone, since the last run failed.
            (Some(goal), None) => of_query.push(beside_goal(None, uncompared(goal))),
            (None, _) => {}
        }

        let others = results
            .into_iter()
            .map(|grid| view! { <GridTable grid /> }.into_any());
        others.chain(of_query).collect::<Vec<_>>()
    };

    view! {
        <div class="live-report" tabindex="-1" node_ref=live_report>
            {report_on_tables}
        </div>
        {results}
    }
}

/// Side by side if both fit, and else one above the other.
pub fn beside_goal(own: Option<Grid>, goal: GoalView) -> AnyView {
    let own = own.map(|grid| view! { <GridTable grid /> });
    let observed = goal
        .own
        .map(|grid| view! { <GridTable grid is_illustration=true /> });

    view! {
        <div class="beside">
            {own} {observed} <div class="goal" class:met=goal.is_met>
                <GridTable grid=goal.grid is_illustration=true />
                <p class="muted">{goal.note}</p>
            </div>
        </div>
    }
    .into_any()
}

pub fn report_view(report: ReportView) -> AnyView {
    let sides = report.sides.into_iter();
    let sides = sides.map(|grid| view! { <GridTable grid is_illustration=true /> });

    view! {
        <div class="report">
            <strong dir="auto">{report.title}</strong>
            <div class="beside">{sides.collect_view()}</div>
        </div>
    }
    .into_any()
}

fn goal_of_query(view: &WorkspaceView) -> Option<&GoalView> {
    view.goals.iter().find(|goal| goal.table.is_empty())
}

fn changes_report(view: &WorkspaceView) -> bool {
    let has_two_sides = view.report.as_ref().is_some_and(|it| it.sides.len() > 1);
    has_two_sides && goal_of_query(view).is_none()
}

fn uncompared(mut goal: GoalView) -> GoalView {
    let grid = &mut goal.grid;
    grid.total = grid.row_count();
    grid.counts.clear();
    grid.rows.retain(|row| row.mark != Mark::Extra);
    for row in &mut grid.rows {
        row.mark = Mark::Same;
    }

    goal.is_met = false;
    goal.note.clear();
    goal
}
