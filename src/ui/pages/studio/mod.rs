//! The studio: a teacher's exercises, and for the one on show a step for each part of it.

mod example;
mod fields;
mod files;
mod images;
mod notices;
mod rules;
mod shelf;
mod sql;
mod state;
mod steps;
mod text;
mod trial;
mod verify;

use leptos::prelude::*;

use self::example::ExampleDays;
use self::files::{AllFiles, Answers};
use self::notices::Notices;
use self::rules::Rules;
use self::shelf::Shelf;
use self::sql::FromSql;
use self::state::{StudioState, use_studio};
use self::steps::{NextButton, Panel, Step, StepList};
use self::text::Texts;
use self::trial::Trial;
use self::verify::Verify;
use super::takeaway::TakeAway;
use crate::protocol::Bundle;
use crate::ui::browser::use_env;
use crate::workbench::studio::shelf::{id_of, made_lessons};

#[component]
pub fn StudioPage() -> impl IntoView {
    let env = use_env();
    env.host().set_title(&env.t("studio"));
    env.host().fetch_whole_engine();
    let state = StudioState::new(env);
    provide_context(state);
    let is_busy = Memo::new(move |_| state.is_busy());

    let step = |step: Step, content: fn() -> AnyView, next: Option<Step>| {
        let next = next.map(|to| view! { <NextButton to /> });
        view! { <Panel step>{content()} {next}</Panel> }.into_any()
    };
    let panels = vec![
        step(Step::Sql, || FromSql().into_any(), None),
        step(Step::Text, || Texts().into_any(), Some(Step::Example)),
        step(
            Step::Example,
            || ExampleDays().into_any(),
            Some(Step::Rules),
        ),
        step(Step::Rules, || Rules().into_any(), Some(Step::Answers)),
        step(Step::Answers, || Answers().into_any(), Some(Step::Try)),
        step(Step::Try, || Trial().into_any(), Some(Step::Verify)),
        step(Step::Verify, || Verify().into_any(), Some(Step::TakeAway)),
        step(Step::TakeAway, || WaysOut().into_any(), None),
        step(Step::Files, || AllFiles().into_any(), None),
    ];

    view! {
        <div class="page broad studio" data-busy=move || is_busy.get().to_string()>
            <h1>{env.t("studio")}</h1>
            <p class="lead">
                {env.t("studio-pitch")} " " <strong>{env.t("review-private")}</strong>
            </p>
            <Shelf />
            <StepList />
            {panels}
            <Notices />
        </div>
    }
}

/// The ways to take the exercise, or all of them, out of the browser.
#[component]
fn WaysOut() -> impl IntoView {
    let state = use_studio();
    let env = state.env;

    // All the exercises are read, images and all, so that waits until they are wanted.
    let shelf: Memo<(Vec<Bundle>, usize)> = Memo::new(move |_| {
        if state.step() != Step::TakeAway {
            return Default::default();
        }
        env.storage_changed.track();
        let (shown_id, shown) =
            state.read(|studio, work| (id_of(work).to_owned(), studio.bundle(work)));

        let mut lessons = made_lessons(&env.storage());
        lessons.retain(|(id, _)| *id != shown_id);
        let position = lessons.partition_point(|(id, _)| *id < shown_id);
        lessons.insert(position, (shown_id, shown));
        (
            lessons.into_iter().map(|(_, lesson)| lesson).collect(),
            position,
        )
    });
    let lessons = Signal::derive(move || shelf.read().0.clone());
    let current = Signal::derive(move || shelf.read().1);

    view! {
        <TakeAway lessons current />
        <p>
            <a href="?view=class">{env.t("studio-to-class")}</a>
        </p>
    }
}
