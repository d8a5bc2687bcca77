//! A teacher's gradebook, from the files that learners have handed in. This draws a
//! [`Classroom`](crate::workbench::class::Classroom).

mod answer;
mod files;
mod lessons;
mod mark;
mod mistakes;
mod state;
mod table;

use leptos::prelude::*;
use leptos::task::spawn_local;

use self::answer::AnswerDialog;
use self::files::{FileChoice, FileList, Notes};
use self::lessons::{ExerciseChoice, GradingChoices, OwnLessons};
use self::mistakes::Mistakes;
use self::state::{ClassState, use_class};
use self::table::GradeTable;
use super::takeaway::picked_files;
use crate::msg;
use crate::ui::browser::use_env;
use crate::ui::parts::{Button, Checkbox};
use crate::workbench::class::{Classroom, Status};

#[component]
pub fn ClassPage() -> impl IntoView {
    let env = use_env();
    env.host().set_title(&env.t("class"));
    env.host().fetch_whole_engine();
    let class = ClassState::new(env);
    provide_context(class);

    let drop_files = move |event: web_sys::DragEvent| {
        event.prevent_default();
        let picking = picked_files(env, &event);
        spawn_local(async move { class.add_files(picking.await) });
    };
    let has_files = class.select(|classroom| !classroom.files().is_empty());
    let shows_names =
        class.select(|classroom| !classroom.hides_names || classroom.files().is_empty());
    let has_grades = class.select(|classroom| !classroom.awaits_lessons());

    view! {
        <div
            class="page broad class"
            on:dragover=|event| event.prevent_default()
            on:drop=drop_files
        >
            <h1>{env.t("class")}</h1>
            <p class="lead">{env.t("class-pitch")}</p>
            <FileChoice />
            <section>
                <OwnLessons />
                <ExerciseChoice />
                <Show when=move || has_files.get() && shows_names.get()>
                    <FileList />
                </Show>
                <GradingChoices />
            </section>
            <Progress />
            <Show when=move || has_files.get()>
                <Show when=move || has_grades.get() fallback=Notes>
                    <Actions />
                    <Show when=move || shows_names.get()>
                        <Notes />
                        <GradeTable />
                    </Show>
                    <Mistakes />
                </Show>
            </Show>
            <AnswerDialog />
        </div>
    }
}

/// How far the grading is, with the button that stops it or lets it go on.
#[component]
fn Progress() -> impl IntoView {
    let class = use_class();
    let env = class.env;
    let status = class.select(Classroom::status);
    let awaits_lessons = class.select(Classroom::awaits_lessons);

    // A screen reader hears of each stage, and not of each answer.
    let stage = Memo::new(move |_| match status.get() {
        Status::Empty => ("empty", String::new()),
        Status::Opening { .. } => ("working", env.t("class-opening")),
        Status::Grading { .. } => ("working", env.t("class-grading")),
        Status::Stopped => ("stopped", env.t("class-stopped")),
        Status::Failed(why) => ("failed", why),
        Status::Done if awaits_lessons.get() => ("done", env.t("class-awaits-lessons")),
        Status::Done => {
            let count = class.gradebook.get().map_or(0, |book| book.learners.len());
            ("done", env.say(&msg!("class-done", count = count)))
        }
    });
    let stage_name = move || stage.read().0;

    let bar = move || {
        let (Status::Opening { done, total } | Status::Grading { done, total }) = status.get()
        else {
            return None;
        };
        Some(view! {
            <progress aria-label=env.t("working") max=total.max(1) value=done></progress>
            <span class="muted">{format!("{done} / {total}")}</span>
        })
    };

    // One button serves all stages, so that it keeps the focus.
    let label = move || match stage_name() {
        "working" => env.t("stop"),
        "stopped" => env.t("class-go-on"),
        _ => env.t("retry"),
    };
    let press = move |_| match stage.get_untracked().0 {
        "working" => class.stop(),
        _ => class.update(Classroom::go_on),
    };

    view! {
        <div class="row stage" data-stage=stage_name>
            <Show when=move || !matches!(stage_name(), "empty" | "done")>
                <button type="button" on:click=press>
                    {label}
                </button>
            </Show>
            <p role="status">{move || stage.get().1}</p>
            {bar}
        </div>
    }
}

/// The download, and the switch for showing the page to the class.
#[component]
fn Actions() -> impl IntoView {
    let class = use_class();
    let env = class.env;

    let is_settled =
        class.select(|classroom| matches!(classroom.status(), Status::Done | Status::Stopped));
    let download = move || {
        if let Some(book) = class.gradebook.get_untracked() {
            env.host().download("gradebook.csv", &book.csv);
        }
    };
    let hides_names = class.select(|classroom| classroom.hides_names);
    let hide = move |hides| class.update(|classroom| classroom.hides_names = hides);

    view! {
        <div class="row actions">
            <Button label=env.t("download") class="primary" enabled=is_settled on_click=download />
            <Checkbox label=env.t("class-hide-names") is_on=hides_names.into() on_set=hide />
        </div>
    }
}
