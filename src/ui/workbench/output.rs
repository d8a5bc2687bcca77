//! What the last job said: an error, its steps, dbt's log and the results of its queries.

use leptos::prelude::*;

use super::error::ErrorPanel;
use super::goal::Results;
use super::state::use_workbench;
use super::steps::Steps;
use crate::protocol::WorkspaceView;
use crate::ui::browser::use_env;
use crate::ui::latest::Latest;
use crate::ui::parts::{Code, Fold};

/// Everything between the verdict and the clock.
#[component]
pub fn RunOutput() -> impl IntoView {
    let state = use_workbench();
    // While a history is stepped through, an error is shown beside its moments.
    let error = state.select(|workbench| {
        let error = workbench.screen.error().cloned();
        error.filter(|_| !workbench.is_stepping())
    });
    let output = state.select(|workbench| workbench.screen.output().cloned().map(Latest));

    view! {
        <ShowLet some=error let:error>
            <ErrorPanel error />
        </ShowLet>
        <Steps />
        <ShowLet some=output let:output>
            <Logs output />
        </ShowLet>
        <Results />
    }
}

/// dbt's log and the SQL that it issued, and any notices.
#[component]
fn Logs(
    /// The reply to the last job.
    output: Latest<WorkspaceView>,
) -> impl IntoView {
    let env = use_env();
    let lines = |title: String, lines: &[String]| {
        (!lines.is_empty()).then(|| view! { <Code title text=lines.join("\n") /> })
    };

    let node_sql = output
        .sql
        .iter()
        .map(|issued| view! { <Code title=issued.node.clone() text=issued.sql.clone() /> })
        .collect_view();
    let dbt_sql =
        (!node_sql.is_empty()).then(|| view! { <Fold summary=env.t("dbt-sql")>{node_sql}</Fold> });
    let notices = lines(env.t("notices"), &output.notices)
        .map(|notices| view! { <div class="wrapped">{notices}</div> });

    view! {
        {lines(env.t("dbt-log"), &output.log)}
        {dbt_sql}
        {notices}
    }
}
