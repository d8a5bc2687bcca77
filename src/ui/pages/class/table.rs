//! The gradebook: a row for each learner, and a column for each exercise.
//!
//! Its elements stand for places and not for learners. So a new grade or another order changes only
//! texts, and the focus stays where it is.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::mark::Mark;
use super::state::use_class;
use crate::msg;
use crate::workbench::class::SortBy;

#[component]
pub fn GradeTable() -> impl IntoView {
    let class = use_class();
    let env = class.env;

    let order = class.select(|classroom| classroom.order.clone());
    let rows = Memo::new(move |_| match class.gradebook.get() {
        Some(book) => order.read().rows(&book),
        None => Vec::new(),
    });
    let column_count = Memo::new(move |_| class.gradebook.get().map_or(0, |it| it.columns.len()));

    view! {
        <Show when=move || !rows.read().is_empty()>
            <section>
                <h2>{env.t("class-gradebook")}</h2>
                <p class="muted">{env.t("class-gradebook-help")}</p>
                <div class="scroll gradebook">
                    <table aria-label=env.t("class-gradebook")>
                        <thead>
                            <tr>
                                <Heading by=Signal::stored(
                                    SortBy::Name,
                                )>{env.t("class-learner")}</Heading>
                                <Heading by=Signal::stored(
                                    SortBy::Total,
                                )>
                                    {env.t("class-total")}
                                    <small>
                                        {move || {
                                            env.say(&msg!("class-out-of", count = column_count.get()))
                                        }}
                                    </small>
                                </Heading>
                                <For each=move || 0..column_count.get() key=usize::clone let:column>
                                    <ExerciseHeading column />
                                </For>
                            </tr>
                        </thead>
                        <tbody>
                            <For each=move || 0..rows.read().len() key=usize::clone let:place>
                                <Row place rows column_count />
                            </For>
                        </tbody>
                    </table>
                </div>
            </section>
        </Show>
    }
}

/// A column's heading, which sorts by it.
#[component]
fn Heading(
    /// What it sorts by.
    by: Signal<SortBy>,
    children: Children,
) -> impl IntoView {
    let class = use_class();
    let order = class.select(|classroom| classroom.order.clone());
    let direction = move || {
        let order = order.get();
        let name = if order.is_ascending() {
            "ascending"
        } else {
            "descending"
        };
        (order.by == by.get()).then_some(name)
    };
    let sort = move |_| class.update(|classroom| classroom.order.choose(by.get_untracked()));

    view! {
        <th scope="col" aria-sort=direction>
            <button type="button" on:click=sort>
                {children()}
            </button>
        </th>
    }
}

/// An exercise's title, and how many passed it.
#[component]
fn ExerciseHeading(
    /// Its place in the gradebook's columns.
    column: usize,
) -> impl IntoView {
    let class = use_class();
    let heading = Memo::new(move |_| class.gradebook.get()?.columns.get(column).cloned());

    let by = Signal::derive(move || {
        SortBy::Exercise(heading.get().map(|it| it.exercise).unwrap_or_default())
    });
    let tally = move || {
        let heading = heading.get()?;
        let tally = msg!(
            "class-tally",
            passed = heading.passed,
            attempted = heading.attempted
        );
        Some(class.env.say(&tally))
    };

    view! { <Heading by>{move || heading.get().map(|it| it.title)} <small>{tally}</small></Heading> }
}

/// One learner's name, total and cells.
#[component]
fn Row(
    /// Counted from the top.
    place: usize,
    /// Which of the gradebook's learners is at each place.
    rows: Memo<Vec<usize>>,
    /// How many exercises there are.
    column_count: Memo<usize>,
) -> impl IntoView {
    let class = use_class();
    let row = Memo::new(move |_| rows.read().get(place).copied());
    let summary = Memo::new(move |_| {
        let book = class.gradebook.get()?;
        let learner = book.learners.get(row.get()?)?;
        Some((learner.name.clone(), learner.total, learner.to_look_at))
    });

    let first_cells = move || {
        let (name, total, to_look_at) = summary.get()?;
        let caveat = (to_look_at > 0).then(|| {
            let text = class.env.say(&msg!("class-to-look-at", count = to_look_at));
            view! { <small class="caveat">{text}</small> }
        });
        Some(view! {
            <th scope="row">
                <bdi>{name}</bdi>
            </th>
            <td class="total">{total.to_string()} {caveat}</td>
        })
    };

    view! {
        <tr>
            {first_cells} <For each=move || 0..column_count.get() key=usize::clone let:column>
                <Cell place column row />
            </For>
        </tr>
    }
}

/// A button that opens one learner's answer to one exercise. Tab stops only at the first of them.
#[component]
fn Cell(
    /// That of its row, counted from the top.
    place: usize,
    /// Its place in the gradebook's columns.
    column: usize,
    /// Its learner's place in the gradebook.
    row: Memo<Option<usize>>,
) -> impl IntoView {
    let class = use_class();
    let mark = Memo::new(move |_| {
        let book = class.gradebook.get()?;
        let cell = book.learners.get(row.get()?)?.cells.get(column)?;
        Some(Mark::in_gradebook(cell, &book))
    });
    let open = move |_| {
        if let Some(row) = row.get_untracked() {
            class.open_cell(row, column);
        }
    };

    view! {
        <td>
            <button
                type="button"
                data-cell=format!("{place} {column}")
                tabindex=if place == 0 && column == 0 { "0" } else { "-1" }
                on:click=open
                on:keydown=move |event| {
                    follow_arrow(&event, place, column);
                }
            >
                {move || mark.get().map(|mark| mark.draw(class.env))}
            </button>
        </td>
    }
}

/// Moves the focus to the next cell in the arrow's direction, if there is one.
fn follow_arrow(event: &KeyboardEvent, place: usize, column: usize) -> Option<()> {
    let (place, column) = match event.key().as_str() {
        "ArrowUp" => (place.checked_sub(1)?, column),
        "ArrowDown" => (place + 1, column),
        "ArrowLeft" => (place, column.checked_sub(1)?),
        "ArrowRight" => (place, column + 1),
        _ => return None,
    };

    let table = event_target::<HtmlElement>(event).closest("table").ok()??;
    let next = table.query_selector(&format!("[data-cell='{place} {column}']"));
    event.prevent_default();
    next.ok()??.unchecked_into::<HtmlElement>().focus().ok()
}
