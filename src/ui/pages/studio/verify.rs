//! The proof of the exercise: what is wrong with it, and the mutants of its solution that pass.

use leptos::html::Div;
use leptos::prelude::*;

use super::fields::AddField;
use super::files::FileLink;
use super::state::use_studio;
use crate::msg;
use crate::protocol::{ExerciseEdit, LessonProblem, ProblemKind, TriedMutant, Verification};
use crate::ui::browser::Env;
use crate::ui::latest::Latest;
use crate::ui::parts::{Alert, Button, Code, Notice};
use crate::ui::workbench::{HistoryTables, ProgressBar};
use crate::workbench::studio::lesson_files;

#[component]
pub fn Verify() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let is_running = state.select(|studio, _| studio.verifying.is_running());
    let result = state.select(|studio, _| studio.verifying.result().cloned().map(Latest));
    let failure = state.select(|studio, _| studio.verifying.failure().map(|it| it.message.clone()));
    let is_outdated =
        state.select(|studio, work| studio.verifying.is_outdated(&lesson_files(work)));

    let verdict = move || {
        Some(if result.get()?.problems.is_empty() {
            "pass"
        } else {
            "fail"
        })
    };
    let element = NodeRef::<Div>::new();
    Effect::new(move || {
        if let (Some(_), Some(element)) = (result.get(), element.get()) {
            env.host().reveal(&element);
        }
    });

    let problems = move || {
        let mut problems = result.get()?.problems.clone();
        // Those have cards of their own.
        problems.retain(|problem| problem.kind != ProblemKind::Survivor);
        Some(
            problems
                .into_iter()
                .map(|problem| view! { <Problem problem /> })
                .collect_view(),
        )
    };

    view! {
        <div class="row">
            <Button label=env.t("studio-verify") class="primary" on_click=move || state.verify() />
            <Button label=env.t("stop") enabled=is_running on_click=move || env.host().stop() />
            <Show when=move || is_running.get()>
                <ProgressBar />
            </Show>
        </div>
        <ShowLet some=failure let:message>
            <Alert message />
        </ShowLet>
        <div
            class="verdict"
            class:outdated=is_outdated
            role="status"
            tabindex="-1"
            data-verdict=verdict
            node_ref=element
        >
            {move || result.get().map(|result| summary(env, &result))}
        </div>
        <div aria-live="polite">
            <Show when=move || is_outdated.get()>
                <Notice text=env.t("studio-verified-earlier")>
                    <Button
                        label=env.t("studio-verify-again")
                        class="small"
                        on_click=move || state.verify()
                    />
                </Notice>
            </Show>
        </div>
        {problems}
        <Needless />
        <Survivors />
    }
}

fn summary(env: Env, result: &Verification) -> AnyView {
    let headline = match result.problems.len() {
        0 => env.t("studio-sound"),
        count => env.say(&msg!("studio-problems", count = count)),
    };
    let total = result.mutants.len();
    let caught = result.mutants.iter().filter(|it| !it.survived).count();
    let mutants =
        (total > 0).then(|| env.say(&msg!("studio-caught", caught = caught, total = total)));

    view! {
        <strong>{headline}</strong>
        " "
        <p>{mutants}</p>
    }
    .into_any()
}

#[component]
fn Problem(
    /// For a solution that fails, it has the history that shows it.
    problem: LessonProblem,
) -> impl IntoView {
    let counterexample = problem.judgement.and_then(|it| it.counterexample);
    let history = counterexample.map(|counterexample| view! { <HistoryTables counterexample /> });

    view! {
        <div class="counterexample">
            <div class="row">
                <p class="grow">{problem.message}</p>
                <FileLink file=problem.file line=problem.line />
            </div>
            {history}
        </div>
    }
}

/// Takes off the list those that are marked as right too, and no longer pass or exist.
#[component]
fn Needless() -> impl IntoView {
    let state = use_studio();
    let names = state.select(|studio, _| {
        let listed = studio.exercise().unwrap_or_default().equivalent;
        studio.verifying.needless(listed.keys())
    });
    let unmark = move || {
        for name in names.get_untracked() {
            state.edit(ExerciseEdit::Equivalent { name, reason: None });
        }
    };

    view! {
        <Show when=move || !names.read().is_empty()>
            <div class="row">
                <Button label=state.env.t("studio-unmark-needless") on_click=unmark />
            </div>
        </Show>
    }
}

#[component]
fn Survivors() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let survivors = state.select(|studio, _| studio.verifying.survivors());
    let cards = move || {
        let survivors = survivors.get().into_iter();
        survivors
            .map(|(mutant, line)| view! { <Survivor mutant line /> })
            .collect_view()
    };

    view! {
        <Show when=move || !survivors.read().is_empty()>
            <h3>{env.t("studio-survivors")}</h3>
            <p class="muted">{env.t("studio-survivors-help")}</p>
            {cards}
        </Show>
    }
}

#[component]
fn Survivor(
    /// One that passed.
    mutant: TriedMutant,
    /// The line of the solution that it changes.
    line: String,
) -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let name = StoredValue::new(mutant.name.clone());
    let exercise = state.exercise();
    let reason = Memo::new(move |_| exercise.get()?.equivalent.remove(&name.get_value()));

    let card = NodeRef::<Div>::new();
    let list = move |reason: Option<String>| {
        let name = name.get_value();
        state.edit(ExerciseEdit::Equivalent { name, reason });
        // The control that was used gives way to the other.
        if let Some(card) = card.get_untracked() {
            card.focus().ok();
        }
    };
    let mark = Callback::new(move |typed: String| match typed.trim() {
        "" => Err(msg!("studio-reason-missing")),
        reason => {
            list(Some(reason.to_owned()));
            Ok(())
        }
    });

    let standing = move || {
        match reason.get() {
        Some(reason) => view! {
            <div class="row">
                <p class="grow">{env.say(&msg!("studio-marked", reason = reason))}</p>
                <Button
                    label=env.t("studio-unmark")
                    class="small quiet"
                    on_click=move || list(None)
                />
            </div>
        }
        .into_any(),
        None => view! { <AddField label=env.t("studio-reason") action=env.t("studio-mark") on_add=mark /> }.into_any(),
    }
    };

    view! {
        <div
            class="studio-card survivor"
            role="group"
            tabindex="-1"
            aria-label=name.get_value()
            node_ref=card
        >
            <div class="row">
                <code class="grow">{mutant.name}</code>
                <FileLink file=mutant.file line=mutant.line />
            </div>
            <Code text=line />
            {standing}
        </div>
    }
}
