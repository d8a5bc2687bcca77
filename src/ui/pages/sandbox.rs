//! Any SQL or dbt project on tables that are kept, and the plain runnable block for someone else's
//! page.

use leptos::prelude::*;

use super::csv_import::CsvImport;
use crate::dialect::Dialect;
use crate::protocol::{Answer, Files};
use crate::ui::browser::{Env, use_env};
use crate::ui::workbench::{Share, WorkbenchPanel, WorkbenchSetup, WorkbenchState, use_workbench};
use crate::workbench::{DialectChoice, Mode};

const SAMPLE_SQL: &str = include_str!("../../../www/samples/sandbox.sql");
const SAMPLE_SEED: &str = include_str!("../../../www/samples/customers.csv");
const SAMPLE_SNAPSHOT: &str = include_str!("../../../www/samples/snapshot.yml");

/// The sandbox takes SQL or a dbt project. Each has a draft of its own, and both work on the same
/// tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SandboxTab {
    Sql,
    Dbt,
}

impl SandboxTab {
    fn title(self) -> &'static str {
        match self {
            Self::Sql => "SQL",
            Self::Dbt => "dbt",
        }
    }

    fn query(self) -> &'static str {
        match self {
            Self::Sql => "view=sandbox",
            Self::Dbt => "view=dbt",
        }
    }
}

/// The CSV import, and under it a workbench on tables that are kept.
#[component]
pub fn SandboxPage(
    /// The one that is open.
    tab: SandboxTab,
) -> impl IntoView {
    let env = use_env();
    env.host().set_title(&env.t("sandbox"));
    env.host().need_whole_engine();
    provide_context(WorkbenchState::new(env, sandbox_setup(env, tab)));

    view! {
        <div class="page">
            <h1>{env.t("sandbox")}</h1>
            <p class="lead">{env.t("sandbox-pitch")}</p>
            <CsvImport />
            <nav class="tabs" aria-label=env.t("sandbox")>
                <TabLink tab=SandboxTab::Sql open_tab=tab />
                <TabLink tab=SandboxTab::Dbt open_tab=tab />
            </nav>
            <WorkbenchPanel>
                <Share query=tab.query().to_owned() />
            </WorkbenchPanel>
        </div>
    }
}

/// A link to one of the tabs. It keeps the dialect, since each dialect has tables of its own.
#[component]
fn TabLink(
    /// The one that it leads to.
    tab: SandboxTab,
    /// The one on show.
    open_tab: SandboxTab,
) -> impl IntoView {
    let dialect = use_workbench().dialect_to_hand_on();
    let address = format!("?{}&dialect={dialect}", tab.query());
    let current = (tab == open_tab).then_some("page");

    view! {
        <a href=address aria-current=current>
            {tab.title()}
        </a>
    }
}

/// `<scd-sql>`: its own text, to edit and run in the one dialect that its author chose.
#[component]
pub fn SqlBlock() -> impl IntoView {
    let env = use_env();
    let options = env.options();
    let dialect = options.suggested_dialect().unwrap_or_default();
    let starter = Answer::Sql(options.text.clone().unwrap_or_default());

    let setup = WorkbenchSetup {
        mode: Mode::Block,
        dialects: with_one_starter(env, ":block", vec![dialect], starter),
        given: Files::new(),
        command: None,
        bundle: None,
    };
    provide_context(WorkbenchState::new(env, setup));

    view! { <WorkbenchPanel /> }
}

fn sandbox_setup(env: Env, tab: SandboxTab) -> WorkbenchSetup {
    let mut offered = Dialect::ALL.to_vec();
    let (dialects, command) = match tab {
        SandboxTab::Sql => {
            let starter = Answer::Sql(SAMPLE_SQL.to_owned());
            (with_one_starter(env, ":sql", offered, starter), None)
        }
        SandboxTab::Dbt => {
            offered.retain(|dialect| dialect.has_dbt());
            let dialects = with_one_starter(env, ":dbt", offered, sample_project());
            (dialects, Some("dbt build".to_owned()))
        }
    };

    WorkbenchSetup {
        mode: Mode::Sandbox {
            tab: env.host().tab_id(),
        },
        dialects,
        given: Files::new(),
        command,
        bundle: None,
    }
}

fn sample_project() -> Answer {
    let mut files = Files::new();
    files.insert("seeds/customers.csv".into(), SAMPLE_SEED.into());
    files.insert("snapshots/customers.yml".into(), SAMPLE_SNAPSHOT.into());
    Answer::Project(files)
}

/// With no exercise, the starter is the same in every dialect.
fn with_one_starter(
    env: Env,
    owner: &str,
    offered: Vec<Dialect>,
    starter: Answer,
) -> DialectChoice {
    let options = env.options();
    let starters = offered.iter().map(|dialect| (*dialect, starter.clone()));

    DialectChoice {
        owner: options.scoped(owner),
        starters: starters.collect(),
        offered,
        suggested: options.suggested_dialect(),
        starter_prints: Vec::new(),
    }
}
