//! What there is to read: the lesson, the task, the hints, the solution and the discussion.

use leptos::prelude::*;

use crate::msg;
use crate::protocol::{Answer, Page, Task};
use crate::ui::browser::use_env;
use crate::ui::parts::{Button, Code, Fold, Notice, Tick};
use crate::ui::workbench::{RunnableProse, use_workbench};
use crate::workbench::{Cause, hand_in};

/// The column to read, and beside it the workbench or the quiz.
#[component]
pub fn Lesson(
    /// If it has a task, a workbench must be in the context.
    page: Page,
    /// The place to answer.
    children: Children,
) -> impl IntoView {
    let env = use_env();
    let is_compact = env.options().is_compact;
    let language = page.language.as_str().to_owned();
    let direction = page.language.direction();
    // The styles show only the sections of the text that are for this dialect.
    let dialect = page.task.as_ref().map(|_| use_workbench().dialect.id());
    let shows_solution = RwSignal::new(false);

    let hints = page.hints.into_iter().enumerate().map(|(index, html)| {
        view! {
            <Fold summary=env.say(&msg!("hint", number = index + 1))>
                <RunnableProse html />
            </Fold>
        }
    });
    let solution = match page.task {
        Some(task) if !env.options().hides_solution && !task.solutions.is_empty() => {
            Some(view! { <SolutionOnRequest task is_shown=shows_solution /> })
        }
        _ => None,
    };

    let owner = env.options().scoped(&page.id);
    let exercise = page.id.clone();
    let help = view! {
        {hints.collect_view()}
        {solution}
        <Discussion exercise html=page.discussion shows_solution />
    };
    // In a compact embed, only the task stands between the reader and the editor.
    let (lesson, help_before, help_after) = if is_compact {
        (
            None,
            None,
            Some(view! {
                <div class="lesson help" lang=language.clone() dir=direction data-shows=dialect>
                    {help}
                </div>
            }),
        )
    } else {
        (
            Some(view! { <RunnableProse html=page.lesson /> }),
            Some(help),
            None,
        )
    };

    view! {
        <article class="lesson" lang=language dir=direction data-shows=dialect>
            <div class="title">
                <Tick exercise=page.id />
                <Heading level=1 text=page.title />
            </div>
            <ChangeNotice owner />
            {lesson}
            <section class="task">
                <div lang=env.language().code() dir="ltr">
                    <Heading level=2 text=env.t("task") />
                </div>
                <RunnableProse html=page.statement />
            </section>
            {help_before}
        </article>
        {children()}
        {help_after}
    }
}

/// A tick is never taken back, so this says when it was earned on another edition.
#[component]
fn ChangeNotice(
    /// That of the lesson's drafts.
    owner: String,
) -> impl IntoView {
    let env = use_env();

    move || {
        env.storage_changed.track();
        let has_changed = hand_in::has_changed_since_pass(&owner, &env.storage());
        has_changed.then(|| view! { <Notice text=env.t("changed-since-pass") /> })
    }
}

/// A heading. In someone else's page it is one level down, to continue their outline, and looks the
/// same.
#[component]
fn Heading(
    /// Its level on a page of our own.
    level: u8,
    /// Plain text, not HTML.
    text: String,
) -> impl IntoView {
    let is_guest = use_env().options().is_guest();
    let tag_level = if is_guest { level + 1 } else { level };

    leptos::html::custom(format!("h{tag_level}"))
        .class(format!("h{level}"))
        .child(text)
}

/// A button that shows the solution. From then on, a pass counts as one with the solution.
#[component]
fn SolutionOnRequest(
    /// It has a solution in each dialect on offer.
    task: Task,
    /// Whether the button has been pressed.
    is_shown: RwSignal<bool>,
) -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let answer = task.solutions[&state.dialect].clone();

    let reveal = move || {
        env.record_solution_seen(&state.exercise().unwrap_or_default());
        is_shown.set(true);
    };
    let reveal_button = move || {
        view! { <Button label=env.t("show-solution") class="quiet reveal" on_click=reveal /> }
    };

    view! {
        <div lang=env.language().code() dir="ltr">
            <Show when=move || is_shown.get() fallback=reveal_button>
                <Solution answer=answer.clone() />
            </Show>
        </div>
    }
}

/// The solution's files, and a button that puts them in the editor.
#[component]
fn Solution(
    /// The solution in the workbench's dialect.
    answer: Answer,
) -> impl IntoView {
    let state = use_workbench();

    // A script is one file with no name.
    let files = match answer.clone() {
        Answer::Sql(sql) => vec![(String::new(), sql)],
        Answer::Project(files) => files.into_iter().collect(),
    };
    let files = files
        .into_iter()
        .map(|(title, text)| view! { <Code title text /> });
    let put_in_editor = move || state.replace_draft(answer.clone(), Cause::Solution);

    view! {
        <section class="solution">
            {files.collect_view()}
            <Button label=state.env.t("use-solution") class="small" on_click=put_in_editor />
        </section>
    }
}

/// What there is to say of the solution. It would give the answer away, so it waits for a pass or
/// for the solution to be shown.
#[component]
fn Discussion(
    /// The exercise's id.
    exercise: String,
    /// Empty if the lesson has no discussion.
    html: String,
    /// Whether the solution is on show.
    shows_solution: RwSignal<bool>,
) -> impl IntoView {
    let env = use_env();
    let has_text = !html.is_empty();
    let html = StoredValue::new(html);
    let is_due = move || has_text && (shows_solution.get() || env.has_passed(&exercise));

    view! {
        <Show when=is_due>
            <Fold summary=env.t("discussion") open=true>
                <RunnableProse html=html.get_value() />
            </Fold>
        </Show>
    }
}
