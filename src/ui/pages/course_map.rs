//! The first page: the exercises, and how far the learner is.

use leptos::prelude::*;

use super::transfer::ExportAndImport;
use crate::message::LanguageTag;
use crate::msg;
use crate::protocol::{Index, IndexChapter, IndexEntry};
use crate::stored::Solved;
use crate::ui::browser::{Env, use_env};
use crate::ui::parts::{Authored, Loaded, Tick};

/// Fetches the course's index, and shows it.
#[component]
pub fn CoursePage() -> impl IntoView {
    let env = use_env();
    let index = LocalResource::new(move || env.fetch_index());

    view! {
        <Loaded resource=index let:index>
            <CourseMap index />
        </Loaded>
    }
}

/// The title, the progress, the chapters, and the export and import.
#[component]
fn CourseMap(
    /// The course, in the learner's language.
    index: Index,
) -> impl IntoView {
    let env = use_env();
    // The page of a teacher's course is about that alone.
    let is_built_in = env.storage().is_in_built_in_course();
    let pitch = is_built_in.then(|| view! { <p>{env.t("pitch")}</p> });
    let tools = is_built_in.then(|| view! { <Tools /> });
    let (title, language) = match own_title(&index) {
        Some(own) => own,
        None if is_built_in => (env.t("headline"), None),
        None => (env.t("course"), None),
    };
    env.host().set_title(&title);

    let entries = index.chapters.iter().flat_map(|chapter| &chapter.entries);
    let exercises = entries.map(|entry| entry.id.clone()).collect();
    let chapters = index
        .chapters
        .into_iter()
        .map(|chapter| view! { <Chapter chapter /> });

    view! {
        <div class="page">
            <section class="hero">
                <h1>
                    <Authored text=title language />
                </h1>
                {pitch}
                <CourseProgress exercises />
            </section>
            {tools}
            <div class="chapters">{chapters.collect_view()}</div>
            <ExportAndImport />
        </div>
    }
}

/// With its language. One exercise in a course with no name goes by its own.
fn own_title(index: &Index) -> Option<(String, Option<LanguageTag>)> {
    if let Some(title) = &index.title {
        return Some((title.clone(), index.language.clone()));
    }
    if let [chapter] = &index.chapters[..]
        && let [only] = &chapter.entries[..]
    {
        return Some((only.title.clone(), only.language.clone()));
    }
    None
}

/// What there is for those who come with a load, a table or a class of their own.
#[component]
fn Tools() -> impl IntoView {
    let env = use_env();
    let pitches = [
        ("review", "home-review"),
        ("audit", "home-audit"),
        ("studio", "home-studio"),
        ("class", "home-class"),
    ];
    let cards = pitches.map(|(name, pitch)| {
        view! {
            <section class="tool">
                <h2>
                    <a href=format!("?view={name}")>{env.t(name)}</a>
                </h2>
                <p>{env.t(pitch)}</p>
            </section>
        }
    });

    view! { <div class="side-by-side tools">{cards.collect_view()}</div> }
}

/// How many exercises are solved, and the way to the first that is not.
#[component]
fn CourseProgress(
    /// Their ids, in the course's order.
    exercises: Vec<String>,
) -> impl IntoView {
    let env = use_env();
    let total = exercises.len();

    move || {
        let Tally {
            alone,
            helped,
            next,
        } = Tally::of(env, &exercises);
        let solved = alone + helped;

        let label = if solved == 0 { "start" } else { "continue" };
        let summary = msg!("standing", alone = alone, helped = helped, total = total);

        view! {
            <div class="row">
                <ShowLet some=next let:id>
                    <a class="button primary" href=format!("?exercise={id}")>
                        {env.t(label)}
                    </a>
                </ShowLet>
                <progress max=total value=solved aria-label=env.t("progress")></progress>
                <span class="muted">{env.say(&summary)}</span>
            </div>
        }
    }
}

/// How many exercises are solved, and in which way.
#[derive(Default)]
struct Tally {
    alone: usize,
    /// How many were solved after a look at the solution.
    helped: usize,
    /// The first exercise that is not solved.
    next: Option<String>,
}

impl Tally {
    fn of(env: Env, exercises: &[String]) -> Self {
        let mut tally = Self::default();
        for id in exercises {
            match env.solved(id) {
                Some(Solved::Alone) => tally.alone += 1,
                Some(Solved::WithSolution) => tally.helped += 1,
                None if tally.next.is_none() => tally.next = Some(id.clone()),
                None => {}
            }
        }
        tally
    }
}

/// A card with a link to each exercise.
#[component]
fn Chapter(
    /// Its title is empty in a course that has no chapters.
    chapter: IndexChapter,
) -> impl IntoView {
    let title = if chapter.title.is_empty() {
        use_env().t("exercises")
    } else {
        chapter.title
    };
    let entries = chapter
        .entries
        .into_iter()
        .map(|entry| view! { <ExerciseLink entry /> });

    view! {
        <section class="chapter">
            <h2>
                <Authored text=title language=chapter.language />
            </h2>
            <ol>{entries.collect_view()}</ol>
        </section>
    }
}

/// An exercise's title, with its tick and its tag.
#[component]
fn ExerciseLink(
    /// An exercise or a quiz.
    entry: IndexEntry,
) -> impl IntoView {
    // An exercise for several dialects is the usual kind, and has no tag.
    let tag = match entry.dialects[..] {
        [] => Some(use_env().t("quiz")),
        _ if entry.is_dbt => Some("dbt".to_owned()),
        [only] => Some(only.title().to_owned()),
        _ => None,
    };
    let address = format!("?exercise={}", entry.id);

    view! {
        <li>
            <a href=address>
                <Tick exercise=entry.id />
                <span class="grow">
                    <Authored text=entry.title language=entry.language />
                </span>
                {tag.map(|tag| view! { <span class="tag">{tag}</span> })}
            </a>
        </li>
    }
}
