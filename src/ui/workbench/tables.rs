//! The tables as the last job left them.

use leptos::prelude::*;

use super::goal::beside_goal;
use super::state::{WorkbenchState, use_workbench};
use crate::protocol::{GoalView, Grid, GridKind};
use crate::ui::latest::Latest;
use crate::ui::parts::GridTable;
use crate::workbench::Workbench;

/// The tables, or until the first have come, word that the engine is starting.
#[component]
pub fn Tables() -> impl IntoView {
    let state = use_workbench();
    let is_busy = state.select(Workbench::is_busy);
    let shown = state.select(|workbench| workbench.screen.tables().cloned().map(Latest));

    let starting = move || is_busy.get().then(|| state.env.t("starting"));
    let waiting = move || view! { <p class="waiting">{starting}</p> };

    view! {
        <div class="tables">
            <ShowLet some=shown fallback=waiting let:shown>
                <TableList tables=shown.tables.clone() goals=shown.goals.clone() />
            </ShowLet>
        </div>
    }
}

/// A grid for each table, or a sentence if there are none.
#[component]
fn TableList(
    /// Views, streams and tasks count too.
    mut tables: Vec<Grid>,
    /// The tables that have one come first, each beside it.
    goals: Vec<GoalView>,
) -> impl IntoView {
    let state = use_workbench();
    if tables.is_empty() && goals.is_empty() {
        // A block may be a query that needs none.
        let is_block = !state.is_exercise() && !state.is_sandbox();
        let note = (!is_block).then(|| view! { <p class="muted">{state.env.t("no-tables")}</p> });
        return note.into_any();
    }

    let mut views = Vec::new();
    // A query's goal is beside its result.
    for goal in goals.into_iter().filter(|goal| !goal.table.is_empty()) {
        let position = tables
            .iter()
            .position(|grid| grid.name.to_lowercase() == goal.table);
        views.push(beside_goal(position.map(|it| tables.remove(it)), goal));
    }
    for grid in tables {
        let audit_address = untrack(|| audit_address(state, &grid));
        views.push(view! { <GridTable grid audit_address /> }.into_any());
    }
    views.into_any()
}

/// Only the sandbox keeps its tables where another view can read them.
fn audit_address(state: WorkbenchState, grid: &Grid) -> Option<String> {
    if !matches!(grid.kind, GridKind::Table | GridKind::View) || grid.row_count() == 0 {
        return None;
    }
    let (shown, current) = state.read(|workbench| {
        let sandbox = workbench.sandbox()?;
        Some((
            sandbox.position().number,
            sandbox.journal().current().number,
        ))
    })?;

    let table = String::from(js_sys::encode_uri_component(&grid.shown_name()));
    let mut address = format!("?view=audit&dialect={}&table={table}", state.dialect);
    // What a share link ran is not the sandbox's current version.
    if shown != current {
        address += &format!("&version={shown}");
    }
    Some(address)
}
