//! The playground's clock, and the buttons that move through time.

use leptos::prelude::*;

use super::earlier::EarlierTables;
use super::state::use_workbench;
use crate::msg;
use crate::ui::parts::{Button, Notice, Toggle};
use crate::workbench::{Example, Job, Sandbox};

/// The clock, and beside it an exercise's load days or the sandbox's Undo.
#[component]
pub fn ClockBar() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let shows_earlier = RwSignal::new(false);

    // In an exercise, waiting does nothing unless there are tasks to run.
    let can_wait = state
        .select(|workbench| workbench.sandbox().is_some() || workbench.screen.has_started_tasks());
    let has_started_again =
        state.select(|workbench| workbench.example().is_some_and(Example::has_started_again));
    let wait = move |hours| state.start(Job::Wait { hours });
    let undo_buttons = state
        .is_sandbox()
        .then(|| view! { <UndoButtons shows_earlier /> });

    view! {
        <div class="clock">
            <TimeInput />
            <Show when=move || can_wait.get()>
                <Button label=env.t("plus-hour") class="small" on_click=move || wait(1) />
                <Button label=env.t("plus-day") class="small" on_click=move || wait(24) />
            </Show>
            <span class="grow"></span>
            <LoadDays />
            {undo_buttons}
        </div>
        <Show when=move || has_started_again.get()>
            <Notice text=env.t("started-again") />
        </Show>
        <Show when=move || shows_earlier.get()>
            <EarlierTables />
        </Show>
    }
}

/// Shows and sets the time at which the next run starts.
#[component]
fn TimeInput() -> impl IntoView {
    let state = use_workbench();
    let time = state.select(|workbench| workbench.clock().replace(' ', "T"));

    let set = move |event: web_sys::Event| {
        if let Some(time) = engine_time(&event_target_value(&event)) {
            state.start(Job::SetClock(time));
        }
    };
    // A time that was left half typed has set nothing, so the field goes back to the one in force.
    let restore = move |event: web_sys::FocusEvent| {
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&time.get_untracked());
    };

    view! {
        <label>
            {state.env.t("clock")}
            <input
                type="datetime-local"
                step="1"
                max="8999-12-31T23:59"
                prop:value=time
                on:change=set
                on:blur=restore
            />
        </label>
    }
}

/// The field's `2026-03-15T09:00` as `2026-03-15 09:00:00`. `None` while it is half typed, since
/// its value is then empty.
fn engine_time(field_value: &str) -> Option<String> {
    if field_value.is_empty() {
        return None;
    }

    let mut time = field_value.replace('T', " ");
    // A browser leaves out seconds that are zero.
    let has_seconds = time.matches(':').count() == 2;
    if !has_seconds {
        time.push_str(":00");
    }
    Some(time)
}

/// Which of an exercise's load days the tables are on, and the way to the next.
#[component]
fn LoadDays() -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let has_days = state.select(|workbench| workbench.example().is_some_and(Example::has_days));
    let has_next_day =
        state.select(|workbench| workbench.example().and_then(Example::next_day).is_some());
    let days = state.select(|workbench| workbench.example()?.days());

    let position = move || {
        let days = days.get()?;
        Some(env.say(&msg!("day", day = days.delivered, days = days.total)))
    };
    let to_first_day = move || state.start(Job::Open);

    view! {
        <Show when=move || has_days.get()>
            <span class="day">{position}</span>
            <button
                type="button"
                class="small"
                disabled=move || !has_next_day.get()
                title=env.t("next-day-help")
                data-then-focus=".clock .quiet"
                on:click=move |_| state.start(Job::NextDay)
            >
                {env.t("next-day")}
            </button>
            <Button label=env.t("first-day") class="small quiet" on_click=to_first_day />
        </Show>
    }
}

/// The ways from one version of the sandbox's tables to another.
#[component]
fn UndoButtons(
    /// Whether the list of earlier tables is open.
    shows_earlier: RwSignal<bool>,
) -> impl IntoView {
    let state = use_workbench();
    let env = state.env;
    let can_undo =
        state.select(|workbench| workbench.sandbox().and_then(Sandbox::undo_target).is_some());
    let can_redo =
        state.select(|workbench| workbench.sandbox().and_then(Sandbox::redo_target).is_some());

    let undo = move || state.start(Job::Undo);
    let redo = move || state.start(Job::Redo);
    let drop_all = move || state.start(Job::DropAll);

    view! {
        <span class="row" title=env.t("undo-help")>
            <Button label=env.t("undo") class="small" enabled=can_undo on_click=undo />
            <Button label=env.t("redo") class="small" enabled=can_redo on_click=redo />
        </span>
        <Toggle
            label=env.t("earlier-tables")
            is_open=shows_earlier
            on_toggle=move |is_open| shows_earlier.set(is_open)
        />
        <Button label=env.t("empty") class="small quiet" on_click=drop_all />
    }
}
