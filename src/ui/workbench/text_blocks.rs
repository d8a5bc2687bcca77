//! A lesson's text, with a Run button under each block of SQL that can be run. A block asks the
//! engine by itself, and the workbench never hears of it.

use js_sys::Array;
use leptos::html::Div;
use leptos::portal::Portal;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

use super::error::{panel_class, place_of, title_id};
use super::state::WorkbenchState;
use super::steps::step_label;
use crate::protocol::{ErrorReport, Grid, RunTextBlock, WorkspaceView};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::{Env, use_env};
use crate::ui::latest::Latest;
use crate::ui::parts::{Button, Code, GridTable};

#[wasm_bindgen]
extern "C" {
    /// An element, for a method that `web_sys` is built without.
    type Parent;

    #[wasm_bindgen(method, js_name = querySelectorAll)]
    fn all_that_match(this: &Parent, selector: &str) -> JsValue;
}

/// Text from a lesson's Markdown. Its blocks run on the tables of the workbench in the context, or
/// with none on an empty database.
#[component]
pub fn RunnableProse(
    /// HTML that the lesson reader made, which holds none of an author's markup.
    html: String,
) -> impl IntoView {
    let root = NodeRef::<Div>::new();

    let runners = move || {
        let blocks = root
            .get()?
            .unchecked_ref::<Parent>()
            .all_that_match(".runnable");
        let mut runners = Vec::new();
        for block in Array::from(&blocks) {
            let block: Element = block.unchecked_into();
            let request = request_of(&block);
            runners.push(view! {
                <Portal mount=block>
                    <Runner request=request.clone() />
                </Portal>
            });
        }
        Some(runners)
    };

    view! {
        <div class="prose" node_ref=root inner_html=html></div>
        {runners}
    }
}

/// `src/course/prose.rs` writes these attributes.
fn request_of(block: &Element) -> RunTextBlock {
    let code = block.first_element_child();
    let dialect = block.get_attribute("data-dialect");
    RunTextBlock {
        sql: code.and_then(|it| it.text_content()).unwrap_or_default(),
        dialect: dialect.and_then(|id| id.parse().ok()),
        is_meant_to_fail: block.has_attribute("data-fails"),
    }
}

/// The button, and what its last press gave.
#[component]
fn Runner(
    /// What the block's markup says.
    request: RunTextBlock,
) -> impl IntoView {
    let env = use_env();
    let workbench = use_context::<WorkbenchState>();
    let root = NodeRef::<Div>::new();
    let outcome = RwSignal::new(None::<Latest<WorkspaceView>>);
    let is_busy = RwSignal::new(false);

    // The button stays enabled, or it would lose the focus.
    let run = move || {
        if is_busy.get_untracked() {
            return;
        }
        is_busy.set(true);

        let request = request.clone();
        let attached = Attached {
            dialect: workbench.map(|it| it.dialect).unwrap_or_default(),
            bundle: workbench.and_then(|it| it.bundle.get_value()),
            ..Attached::default()
        };
        spawn_local(async move {
            let view = match engine::ask(env, request, attached).await {
                Ok(reply) => reply.content,
                Err(error) => with_only(error).into(),
            };
            // A discussion may have been taken away in the meantime.
            outcome.try_set(Some(Latest(view)));
            is_busy.try_set(false);
        });
    };
    let close = move || {
        let button = root
            .get_untracked()
            .and_then(|it| it.query_selector("button").ok()?);
        if let Some(button) = button {
            _ = button.unchecked_ref::<HtmlElement>().focus();
        }
        outcome.set(None);
    };
    let status = move || match is_busy.get() {
        true => Some(env.t("block-running")),
        false => outcome.get().map(|view| summary(env, &view)),
    };

    view! {
        <div
            class="runner"
            class:running=is_busy
            node_ref=root
            lang=env.language().code()
            dir="ltr"
        >
            <div class="row">
                <Button label=env.t("block-run") class="small" on_click=run />
                <span class="muted grow" aria-live="polite">
                    {status}
                </span>
                <Show when=move || outcome.read().is_some()>
                    <Button label=env.t("block-close") class="small quiet" on_click=close />
                </Show>
            </div>
            <ShowLet some=outcome let:reply>
                <Outcome reply />
            </ShowLet>
        </div>
    }
}

fn with_only(error: ErrorReport) -> WorkspaceView {
    WorkspaceView {
        error: Some(error),
        ..WorkspaceView::default()
    }
}

/// As in `1. UPDATE · 1 row, 2. SELECT · 3 rows`.
fn summary(env: Env, view: &WorkspaceView) -> String {
    let mut labels = Vec::new();
    for (index, step) in view.steps.iter().enumerate() {
        labels.push(step_label(env, step, index + 1));
    }
    labels.join(", ")
}

/// In the order in which they came about: results, any error, and the tables that were left.
#[component]
fn Outcome(
    /// The engine's reply.
    reply: Latest<WorkspaceView>,
) -> impl IntoView {
    let env = use_env();
    let grids = |grids: &[Grid]| {
        let tables = grids.iter().map(|grid| {
            let mut grid = grid.clone();
            grid.name = grid.shown_name();
            view! { <GridTable grid is_illustration=true /> }
        });
        tables.collect_view()
    };

    let error = reply.error.as_ref().map(|error| {
        view! {
            <div class=panel_class(error.kind) role="alert">
                <strong>{error.kind.map(|kind| env.t(title_id(kind)))}</strong>
                " "
                <span class="muted">{place_of(env, error)}</span>
                <p>{error.message.clone()}</p>
            </div>
        }
    });
    let notices = (!reply.notices.is_empty())
        .then(|| view! { <Code title=env.t("notices") text=reply.notices.join("\n") /> });
    let remarks =
        (!reply.log.is_empty()).then(|| view! { <p class="muted">{reply.log.join(" ")}</p> });

    view! {
        {grids(&reply.results)}
        {notices}
        {error}
        {grids(&reply.tables)}
        {remarks}
    }
}
