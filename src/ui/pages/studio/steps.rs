//! The steps from SQL to a finished exercise, and the ways from one to another.

use leptos::html;
use leptos::prelude::*;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::state::use_studio;
use crate::msg;
use crate::ui::browser::Env;
use crate::ui::parts::Button;
use crate::workbench::studio::is_made;

/// In the order shown.
#[derive(Clone, Copy, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Step {
    Sql,
    Text,
    Example,
    Rules,
    Answers,
    Try,
    Verify,
    TakeAway,
    /// It is beside the way, for those who know the format.
    Files,
}

impl Step {
    fn id(self) -> &'static str {
        self.into()
    }

    fn title(self, env: Env) -> String {
        env.say(&msg!(format!("studio-step-{}", self.id())))
    }
}

#[component]
pub fn StepList() -> impl IntoView {
    let env = use_studio().env;
    let buttons = Step::iter().map(|step| view! { <StepButton step /> });

    view! {
        <nav class="studio-steps" aria-label=env.t("studio-steps")>
            {buttons.collect_view()}
        </nav>
    }
}

#[component]
fn StepButton(
    /// The one that it shows.
    step: Step,
) -> impl IntoView {
    let state = use_studio();
    let is_made = state.select(|_, work| is_made(work));
    let is_current = Memo::new(move |_| state.step() == step);

    let element = NodeRef::<html::Button>::new();
    let take_focus = move |_: &(), _: Option<&()>, _| {
        if let Some(element) = element
            .get_untracked()
            .filter(|_| is_current.get_untracked())
        {
            element.focus().ok();
        }
    };
    Effect::watch(move || state.step_needs_focus.track(), take_focus, false);

    view! {
        <button
            type="button"
            node_ref=element
            aria-current=move || is_current.get().then_some("step")
            disabled=move || step != Step::Sql && !is_made.get()
            on:click=move |_| state.show_step(step)
        >
            {step.title(state.env)}
        </button>
    }
}

/// A step's part of the page. It is hidden and not dropped, so its editors keep what they can undo.
#[component]
pub fn Panel(
    /// Whose it is.
    step: Step,
    children: Children,
) -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let is_hidden = Memo::new(move |_| state.step() != step);

    view! {
        <section class="studio-panel" data-step=step.id() hidden=is_hidden>
            <h2 class="unseen">{step.title(env)}</h2>
            <p class="muted">{env.say(&msg!(format!("studio-about-{}", step.id())))}</p>
            {children()}
        </section>
    }
}

#[component]
pub fn NextButton(
    /// The step that follows.
    to: Step,
) -> impl IntoView {
    let state = use_studio();
    let label = state
        .env
        .say(&msg!("studio-next", step = to.title(state.env)));

    view! {
        <div class="row">
            <Button label class="primary" on_click=move || state.go_to(to) />
        </div>
    }
}
