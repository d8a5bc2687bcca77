//! The errors of a run, each under the name of its block and with the way there.

use leptos::prelude::*;

use super::state::use_article;
use crate::msg;
use crate::ui::browser::{Env, use_env};
use crate::ui::parts::{Button, Fold};
use crate::ui::workbench::{panel_class, place_of, title_id};
use crate::workbench::article::Fault;

/// An article may have a fragment in every section, so the rest are folded away.
const MOST_UNFOLDED: usize = 2;

/// An error in the block that was run.
#[component]
pub fn OwnFault(
    /// The engine's, or the page's own.
    fault: Fault,
) -> impl IntoView {
    let env = use_env();
    let kind = fault.error.kind;
    let title = kind.map(|kind| view! { <strong>{env.t(title_id(kind))}</strong> });
    let way_there =
        place_of(env, &fault.error).map(|label| view! { <GoTo fault=fault.clone() label /> });

    view! {
        <div class=panel_class(kind) role="alert">
            {title}
            " "
            {way_there}
            <p>{explanation(env, &fault)}</p>
        </div>
    }
}

/// The blocks above that did not run whole.
#[component]
pub fn FaultsAbove(
    /// One for each such block.
    faults: Vec<Fault>,
    /// Whether the block that was run has failed too, perhaps for this reason.
    may_be_cause: bool,
) -> impl IntoView {
    let env = use_env();
    if faults.is_empty() {
        return None;
    }

    let mut unfolded = faults;
    let folded = unfolded.split_off(MOST_UNFOLDED.min(unfolded.len()));
    let fold = (!folded.is_empty()).then(|| {
        let summary = env.say(&msg!("article-more-faults", count = folded.len()));
        view! {
            <Fold summary>
                <FaultList faults=folded />
            </Fold>
        }
    });
    let consequence = if may_be_cause {
        env.t("article-faults-may-cause")
    } else {
        env.t("article-faults-may-matter")
    };

    Some(view! {
        <div class="panel warn faults-above" role="alert">
            <FaultList faults=unfolded />
            {fold}
            <p class="muted">{consequence}</p>
        </div>
    })
}

/// A paragraph for each error.
#[component]
fn FaultList(
    /// Of blocks above.
    faults: Vec<Fault>,
) -> impl IntoView {
    let env = use_env();
    let paragraphs = faults.into_iter().map(|fault| {
        let number = fault.block.and_then(|block| block.number);
        let way_there = number.map(|number| {
            let label = env.say(&msg!("article-go-to", number = number));
            view! { <GoTo fault=fault.clone() label /> }
        });

        view! {
            <p>
                <strong>{heading(env, &fault)}</strong>
                " "
                {explanation(env, &fault)}
                " "
                {way_there}
            </p>
        }
    });
    paragraphs.collect_view()
}

/// Puts the cursor where an error is.
#[component]
fn GoTo(
    /// The error.
    fault: Fault,
    /// The button's text.
    label: String,
) -> impl IntoView {
    let state = use_article();
    let id = fault.block?.id;
    let start = fault.error.span.unwrap_or_default().start;
    let go = move || state.page().go_to(id, start.line, start.column);

    Some(view! { <Button label class="small quiet" on_click=go /> })
}

/// As in "Block 3 failed at line 2."
fn heading(env: Env, fault: &Fault) -> String {
    let Some(block) = fault.block else {
        return env.t("article-tasks-failed");
    };
    let name = match block.number {
        Some(number) => msg!("article-block", number = number),
        None => msg!("article-setup-block"),
    };

    env.say(&match fault.error.span {
        _ if fault.is_skip() => msg!("article-skipped", block = name),
        Some(span) => msg!(
            "article-failed-at",
            block = name,
            line = span.start.line.to_string()
        ),
        None => msg!("article-failed", block = name),
    })
}

fn explanation(env: Env, fault: &Fault) -> String {
    let reason = match &fault.reason {
        Some(reason) => env.say(reason),
        None => fault.error.message.clone(),
    };
    if fault.is_rolled_back {
        return format!("{reason} {}", env.t("article-rolled-back"));
    }
    reason
}
