//! Boxes that say something: an error, a notice, a verdict, or a part that folds away.

use leptos::prelude::*;

use crate::protocol::Verdict;
use crate::ui::browser::use_env;

/// An error, which a screen reader says at once.
#[component]
pub fn Alert(
    /// What went wrong.
    message: String,
) -> impl IntoView {
    view! {
        <p class="panel bad" role="alert">
            {message}
        </p>
    }
}

/// Something that the learner should know. Its children are the buttons that deal with it.
#[component]
pub fn Notice(
    /// What it says.
    text: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="notice">
            <span>{text}</span>
            {children.map(|buttons| buttons())}
        </div>
    }
}

/// A line that opens to show its children.
#[component]
pub fn Fold(
    /// The line that is always shown. It is in the interface's language, even inside a lesson.
    summary: String,
    /// Whether it starts open.
    #[prop(optional)]
    open: bool,
    children: Children,
) -> impl IntoView {
    view! {
        <details open=open>
            <summary lang=use_env().language().code() dir="ltr">
                {summary}
            </summary>
            {children()}
        </details>
    }
}

/// A verdict, with the sentence that explains it.
#[derive(Clone)]
pub struct VerdictLine {
    pub verdict: Verdict,
    pub message: String,
}

/// A verdict in its colour. The element is there even with none, so that a screen reader hears it
/// change.
#[component]
pub fn VerdictStatus(
    /// `None` while nothing has been checked.
    line: Signal<Option<VerdictLine>>,
) -> impl IntoView {
    let env = use_env();
    let verdict_name = move || line.get().map(|line| line.verdict.id());

    view! {
        <div class="verdict" role="status" data-verdict=verdict_name>
            <ShowLet some=line let:line>
                <strong>{env.t(headline_id(line.verdict))}</strong>
                " "
                <p dir="auto">{line.message}</p>
            </ShowLet>
        </div>
    }
}

fn headline_id(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "verdict-pass",
        Verdict::Fail => "verdict-fail",
        Verdict::Error => "verdict-error",
        Verdict::Unsupported => "verdict-unsupported",
    }
}
