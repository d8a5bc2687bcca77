//! The error that a job ended in, with its place in the answer.

use leptos::prelude::*;

use super::state::use_workbench;
use crate::msg;
use crate::protocol::{ErrorReport, ReportedKind};
use crate::ui::browser::Env;

/// Says what went wrong and where, and whether the tables are still as they were.
#[component]
pub fn ErrorPanel(
    /// The engine's, or the page's own.
    error: ErrorReport,
) -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let place = place_of(env, &error);

    let class = panel_class(error.kind);
    let title = error
        .kind
        .map(|kind| view! { <strong>{env.t(title_id(kind))}</strong> });

    // Only the engine gives an error a kind. The page's own sentences say for themselves what
    // became of the tables.
    let is_from_engine = error.kind.is_some();
    let has_failed = state.select(|workbench| workbench.screen.has_failed());
    let reassurance =
        move || (is_from_engine && has_failed.get()).then(|| env.t("nothing-changed"));

    view! {
        <div class=class role="alert">
            {title}
            " "
            <span class="muted">{place}</span>
            <p>{error.message}</p>
            <p class="muted">{reassurance}</p>
        </div>
    }
}

/// Only a mistake in the SQL is the learner's own.
pub fn panel_class(kind: Option<ReportedKind>) -> &'static str {
    match kind {
        Some(ReportedKind::Sql) => "panel bad",
        _ => "panel warn",
    }
}

pub fn title_id(kind: ReportedKind) -> &'static str {
    match kind {
        ReportedKind::Sql => "error-sql",
        ReportedKind::Unsupported => "error-unsupported",
        ReportedKind::Limit => "error-limit",
    }
}

/// Where in the answer the error is, in words.
pub fn place_of(env: Env, error: &ErrorReport) -> Option<String> {
    let start = error.span?.start;
    let line = start.line.to_string();
    let place = match &error.file {
        Some(file) => msg!("place-in-file", file = file, line = line),
        None => msg!("place", line = line, column = start.column.to_string()),
    };
    Some(env.say(&place))
}
