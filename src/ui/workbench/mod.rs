//! The workbench: the editor with its buttons, and under it all that they give.
//!
//! A page makes a [`WorkbenchState`], provides it as a context, and puts in a [`WorkbenchPanel`].
//! Every component here reads that state and hands it what the learner does. None keeps a copy of
//! its own, and none knows which page it is on.

mod banners;
mod clock;
mod dialects;
mod earlier;
mod editor;
mod effects;
mod embed_code;
mod error;
mod files;
mod goal;
mod output;
mod remarks;
mod replay;
mod share;
mod state;
mod steps;
mod tables;
mod text_blocks;
mod verdict;

use leptos::prelude::*;

use self::banners::{LinkBanner, ReplacedBanner};
use self::clock::ClockBar;
use self::dialects::{DialectBanner, DialectSelect, OtherDrafts};
pub use self::earlier::DraftHistory;
use self::earlier::EarlierDrafts;
use self::editor::DraftEditor;
pub use self::editor::{OpenFile, show_file};
pub use self::embed_code::{EmbedCode, EmbeddedExercise};
pub use self::error::{panel_class, place_of, title_id};
use self::files::{CommandLine, FileList};
use self::output::RunOutput;
pub use self::share::Share;
pub use self::state::{WorkbenchSetup, WorkbenchState, answer_in_link, use_workbench};
pub use self::steps::step_label;
use self::tables::Tables;
pub use self::text_blocks::RunnableProse;
use self::verdict::CheckResult;
pub use self::verdict::{Checklist, HistoryTables, verdict_line};
use super::browser::use_env;
use super::parts::{Button, Toggle};
use crate::workbench::Workbench;

/// The whole workbench. A [`WorkbenchState`] must be in the context.
#[component]
pub fn WorkbenchPanel(
    /// What goes under the tables, such as a [`Share`].
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let state = use_workbench();
    let is_project = move || state.is_project();
    let is_busy = state.select(Workbench::is_busy);
    let shows_clock = state.select(Workbench::shows_clock);
    let shows_earlier = RwSignal::new(false);

    view! {
        <div class="workbench" data-busy=move || is_busy.get().to_string()>
            <LinkBanner />
            <DialectBanner />
            <div class="editor-panel">
                <Show when=is_project>
                    <FileList />
                </Show>
                <DraftEditor />
                <Show when=is_project>
                    <CommandLine />
                </Show>
                <Toolbar is_busy shows_earlier />
                <div class="busy">
                    <Show when=move || is_busy.get()>
                        <ProgressBar />
                    </Show>
                </div>
            </div>
            <ReplacedBanner />
            <Show when=move || shows_earlier.get()>
                <EarlierDrafts />
            </Show>
            <OtherDrafts />
            <Show when=move || state.is_exercise()>
                <CheckResult />
            </Show>
            <RunOutput />
            <Show when=move || shows_clock.get()>
                <ClockBar />
            </Show>
            <Tables />
            {children.map(|children| children())}
        </div>
    }
}

/// The buttons under the editor.
#[component]
fn Toolbar(
    /// Whether there is a job to stop.
    is_busy: Memo<bool>,
    /// Whether the list of earlier drafts is open.
    shows_earlier: RwSignal<bool>,
) -> impl IntoView {
    let state = use_workbench();
    let env = state.env;

    let check = move || state.update(|workbench, _| workbench.check());
    let check_button = state
        .is_exercise()
        .then(|| view! { <Button label=env.t("check") class="primary" on_click=check /> });
    let reset = move || state.update_draft(Workbench::reset);
    let reset_button = (!state.is_sandbox())
        .then(|| view! { <Button label=env.t("reset") class="quiet" on_click=reset /> });

    view! {
        <div class="toolbar">
            <button
                type="button"
                class:primary=!state.is_exercise()
                title=env.t("run-keys")
                on:click=move |_| state.run()
            >
                {env.t("run")}
            </button>
            {check_button}
            <button
                type="button"
                disabled=move || !is_busy.get()
                data-then-focus=".toolbar button"
                on:click=move |_| state.stop()
            >
                {env.t("stop")}
            </button>
            {reset_button}
            <span class="grow"></span>
            <Toggle
                label=env.t("earlier-drafts")
                is_open=shows_earlier
                on_toggle=move |is_open| shows_earlier.set(is_open)
            />
            <DialectSelect />
        </div>
    }
}

/// Shows that a job is under way. Only a check says how far it is, so for any other the bar has no
/// value, and just moves. A long wait for the whole engine is put in words.
#[component]
pub fn ProgressBar() -> impl IntoView {
    let env = use_env();
    let done = move || env.check_progress.get().map(|progress| progress.done);
    let total = move || env.check_progress.get().map(|progress| progress.total);

    let wait = move || {
        env.awaits_whole_engine
            .get()
            .then(|| env.t("fetching-engine"))
    };

    view! {
        <progress aria-label=env.t("working") max=total value=done></progress>
        <p class="muted download" aria-live="polite">
            {wait}
        </p>
    }
}
