//! The first page: the exercises, and how far the learner is.

use leptos::prelude::*;

use super::transfer::ExportAndImport;
use crate::message::LanguageTag;
use crate::msg;
use crate::protocol::{Index, IndexChapter, IndexEntry};
use crate::ui::browser::{Env, use_env};
use crate::ui::parts::{Authored, Loaded, Tick};
use crate::workbench::{Standing, duration_of, where_to_go_on};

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

    let chapters = index.chapters.clone();
    let index = StoredValue::new(index);
    let next = Memo::new(move |_| {
        let index = index.read_value();
        Some(where_to_go_on(&index, &|id| env.solved(id))?.id.clone())
    });

    let has_several = chapters.len() > 1;
    let chapters = (1..).zip(chapters).map(|(number, chapter)| {
        let number = has_several.then_some(number);
        view! { <Chapter chapter number next /> }
    });
    let chapters = chapters.collect_view();

    view! {
        <div class="page">
            <section class="hero">
                <h1>
                    <Authored text=title language />
                </h1>
                {pitch}
                <CourseProgress index />
            </section>
            {tools}
            <Legend />
            <div class="chapters">{chapters}</div>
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

/// How many exercises are solved, and the way to the one to go on with.
#[component]
fn CourseProgress(
    /// The whole course.
    index: StoredValue<Index>,
) -> impl IntoView {
    let env = use_env();

    move || {
        let index = index.read_value();
        let standing = Standing::of(&index.chapters, &|id| env.solved(id));
        let next = where_to_go_on(&index, &|id| env.solved(id)).cloned();
        let Standing {
            alone,
            helped,
            total,
        } = standing;
        let solved = standing.solved();

        let summary = msg!("standing", alone = alone, helped = helped, total = total);
        let go_on = next.map(|entry| {
            let label = match solved {
                0 => env.t("start"),
                _ => env.say(&msg!("continue-with", title = entry.title)),
            };
            view! {
                <a class="button primary" href=format!("?exercise={}", entry.id)>
                    {label}
                </a>
            }
        });

        view! {
            <div class="row">
                {go_on} <progress max=total value=solved aria-label=env.t("progress")></progress>
                <span class="muted">{env.say(&summary)}</span>
            </div>
        }
    }
}

/// What the marks mean. A screen reader is told that by each mark itself.
#[component]
fn Legend() -> impl IntoView {
    let env = use_env();
    let marks = [
        ("tick", "", "unsolved"),
        ("tick alone", "✓", "solved-alone"),
        ("tick helped", "✓", "solved-helped"),
        ("tag", "T-SQL", "legend-tag"),
    ];
    let items = marks.map(|(class, sign, meaning)| {
        view! {
            <li>
                <span class=class>{sign}</span>
                {env.t(meaning)}
            </li>
        }
    });

    view! {
        <ul class="map-legend muted" aria-hidden="true">
            {items.collect_view()}
        </ul>
    }
}

/// A card with a link to each exercise.
#[component]
fn Chapter(
    /// Its title is empty in a course that has no chapters.
    chapter: IndexChapter,
    /// A course's only chapter has none.
    number: Option<usize>,
    /// The id of the lesson to go on with.
    next: Memo<Option<String>>,
) -> impl IntoView {
    let env = use_env();
    let title = if chapter.title.is_empty() {
        env.t("exercises")
    } else {
        chapter.title.clone()
    };
    let language = chapter.language.clone();
    let entries = chapter.entries.iter().cloned();
    let entries = entries.map(|entry| view! { <ExerciseLink entry next /> });
    let entries = entries.collect_view();

    view! {
        <section class="chapter">
            <h2>{number.map(|number| format!("{number}. "))} <Authored text=title language /></h2>
            <p class="muted">{move || chapter_summary(env, &chapter)}</p>
            <ol>{entries}</ol>
        </section>
    }
}

/// As in `3 of 12 solved · about 1 h 30 min`.
fn chapter_summary(env: Env, chapter: &IndexChapter) -> String {
    let standing = Standing::of(std::slice::from_ref(chapter), &|id| env.solved(id));
    let (solved, total) = (standing.solved(), standing.total);
    let progress = env.say(&msg!("chapter-standing", solved = solved, total = total));

    let duration = match duration_of(chapter) {
        None => return progress,
        Some((0, minutes)) => msg!("about-minutes", minutes = minutes),
        Some((hours, 0)) => msg!("about-hours", hours = hours),
        Some((hours, minutes)) => msg!("about-hours-minutes", hours = hours, minutes = minutes),
    };
    format!("{progress} · {}", env.say(&duration))
}

/// An exercise's title, with its tick and its tag.
#[component]
fn ExerciseLink(
    /// An exercise or a quiz.
    entry: IndexEntry,
    /// The id of the lesson to go on with.
    next: Memo<Option<String>>,
) -> impl IntoView {
    let id = entry.id.clone();
    let current = move || (next.read().as_ref() == Some(&id)).then_some("step");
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
            <a href=address aria-current=current>
                <Tick exercise=entry.id />
                <span class="grow">
                    <Authored text=entry.title language=entry.language />
                </span>
                {tag.map(|tag| view! { <span class="tag">{tag}</span> })}
            </a>
        </li>
    }
}
