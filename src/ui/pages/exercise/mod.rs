//! A lesson beside its workbench, or beside its questions if it is a quiz.

mod lesson;
mod quiz;

use leptos::either::Either;
use leptos::prelude::*;

use self::lesson::Lesson;
use self::quiz::QuizPanel;
use super::transfer::HandIn;
use crate::protocol::{ErrorReport, Index, IndexEntry, LessonLink, Page, Task};
use crate::ui::browser::{Env, Options, use_env};
use crate::ui::parts::{Authored, Loaded, Sequel};
use crate::ui::workbench::{Share, WorkbenchPanel, WorkbenchSetup, WorkbenchState};
use crate::workbench::{DialectChoice, Mode};

/// Fetches the lesson that the options name, and shows it.
#[component]
pub fn ExercisePage() -> impl IntoView {
    let env = use_env();
    let page = LocalResource::new(move || env.fetch_lesson());

    view! {
        <Loaded resource=page let:page>
            <Exercise page />
        </Loaded>
    }
}

/// The lesson, the place to answer it, and the links to its neighbours.
#[component]
pub fn Exercise(
    /// The lesson, in the learner's language if it has that.
    page: Page,
) -> impl IntoView {
    let env = use_env();
    let options = env.options();
    env.host().set_title(&page.title);
    let owner = options.scoped(&page.id);
    env.storage().enter_lesson(owner, page.edition.clone());

    let is_in_course = !options.is_embedded && options.src.is_none();
    let index = is_in_course.then(|| LocalResource::new(move || env.fetch_index()));
    if let Some(index) = index {
        provide_context(sequel_of(page.id.clone(), index));
    }

    let is_trial = options.is_trial;
    let hand_in = move || (!is_trial).then(|| view! { <HandIn /> });
    let answering = match page.task.clone() {
        Some(task) => {
            provide_context(workbench_for(env, task));
            let share = own_query(&options, &page.id).map(|query| view! { <Share query /> });
            Either::Left(view! { <WorkbenchPanel>{hand_in()} {share}</WorkbenchPanel> })
        }
        None => Either::Right(view! {
            <QuizPanel
                exercise=page.id.clone()
                questions=page.questions.clone()
                language=page.language.clone()
            >
                {hand_in()}
            </QuizPanel>
        }),
    };
    let neighbours = index.map(|index| view! { <Neighbours index exercise=page.id.clone() /> });

    view! {
        <div class="exercise" class:compact=options.is_compact>
            <Lesson page>{answering}</Lesson>
            {neighbours}
        </div>
    }
}

/// The query of the site's page for this lesson. It has none for one from another address.
fn own_query(options: &Options, id: &str) -> Option<String> {
    if options.lesson_link().is_some() {
        return Some(LessonLink::QUERY.to_owned());
    }
    options.src.is_none().then(|| format!("exercise={id}"))
}

fn workbench_for(env: Env, task: Task) -> WorkbenchState {
    if task.needs_whole_engine() {
        env.host().need_whole_engine();
    }

    let options = env.options();
    let dialects = DialectChoice {
        owner: options.scoped(&task.bundle.id),
        offered: task.dialects,
        starters: task.starters,
        starter_prints: task.starter_prints,
        suggested: options.suggested_dialect(),
    };
    let setup = WorkbenchSetup {
        mode: Mode::Exercise,
        dialects,
        given: task.project,
        command: task.command,
        bundle: Some(task.bundle),
    };
    WorkbenchState::new(env, setup)
}

type FetchedIndex = LocalResource<Result<Index, ErrorReport>>;

fn sequel_of(exercise: String, index: FetchedIndex) -> Signal<Sequel> {
    let next = move || neighbour(&index.get()?.ok()?, &exercise, Side::Next).cloned();
    Signal::derive(move || next().map_or(Sequel::Map, Sequel::Lesson))
}

#[derive(Clone, Copy)]
enum Side {
    Previous,
    Next,
}

/// Links to the exercises before and after this one. If the index can't be had, there are none.
#[component]
fn Neighbours(
    /// That of the course.
    index: FetchedIndex,
    /// This one's id.
    exercise: String,
) -> impl IntoView {
    let env = use_env();

    let links = move || {
        let index = index.get()?.ok()?;
        let link = |side| {
            let entry = neighbour(&index, &exercise, side)?.clone();
            Some(view! { <NeighbourLink entry side /> })
        };
        Some(vec![link(Side::Previous), link(Side::Next)])
    };

    view! {
        <nav class="neighbours" aria-label=env.t("exercises")>
            {links}
        </nav>
    }
}

/// A link to the previous exercise, or to the next.
#[component]
fn NeighbourLink(
    /// The exercise that it leads to.
    entry: IndexEntry,
    /// Which way that is.
    side: Side,
) -> impl IntoView {
    let env = use_env();
    let (class, label) = match side {
        Side::Previous => ("previous", env.t("previous")),
        Side::Next => ("next", env.t("next")),
    };

    view! {
        <a class=class href=format!("?exercise={}", entry.id)>
            <small>{label}</small>
            <Authored text=entry.title language=entry.language />
        </a>
    }
}

fn neighbour<'a>(index: &'a Index, exercise: &str, side: Side) -> Option<&'a IndexEntry> {
    let entries = || index.chapters.iter().flat_map(|chapter| &chapter.entries);
    let position = entries().position(|entry| entry.id == exercise)?;

    match side {
        Side::Previous => entries().nth(position.checked_sub(1)?),
        Side::Next => entries().nth(position + 1),
    }
}
