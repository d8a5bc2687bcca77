//! The customers as the source has them, to edit and load.

use leptos::prelude::*;

use super::state::use_compare;
use crate::msg;
use crate::ui::parts::{Alert, Button};
use crate::workbench::Comparison;

/// The columns that can be edited, which are all but the id.
const COLUMNS: [&str; 3] = ["name", "city", "segment"];

/// The rows of the next load, with its date and its buttons.
#[component]
pub fn SourceTable() -> impl IntoView {
    let state = use_compare();
    let headings = COLUMNS.map(|name| view! { <th scope="col">{name}</th> });
    let rows = move || 0..state.comparison.read().next.rows.len();

    // On a phone the dimensions are out of sight, and nothing else shows that Load has worked.
    let loads = move || {
        let comparison = state.comparison.read();
        let dates: Vec<&str> = comparison.loaded.iter().map(|it| &*it.date).collect();
        state
            .env
            .say(&msg!("loaded-so-far", dates = dates.join(", ")))
    };

    view! {
        <section class="of-type source">
            <h2>{state.env.t("source-table")}</h2>
            <table class="editable">
                <thead>
                    <tr>
                        <th scope="col">"id"</th>
                        {headings.collect_view()}
                    </tr>
                </thead>
                <tbody>
                    <For each=rows key=|row| *row let:row>
                        <Customer row />
                    </For>
                </tbody>
            </table>
            <LoadControls />
            <p aria-live="polite">{loads}</p>
            <ShowLet some=state.error let:message>
                <Alert message />
            </ShowLet>
            <p class="loss">{state.env.t("compare-orders")}</p>
            <p class="loss">{state.env.t("compare-names")}</p>
        </section>
    }
}

/// One row of the source table.
#[component]
fn Customer(
    /// Counted from 0.
    row: usize,
) -> impl IntoView {
    let cells = (0..COLUMNS.len()).map(|column| view! { <Cell row column /> });

    view! {
        <tr>
            <th scope="row">{row + 1}</th>
            {cells.collect_view()}
        </tr>
    }
}

/// A field for one value. If it is left empty, that is NULL.
#[component]
fn Cell(
    /// The customer's index.
    row: usize,
    /// An index into [`COLUMNS`].
    column: usize,
) -> impl IntoView {
    let state = use_compare();
    let label = format!("{} {}", COLUMNS[column], row + 1);
    let text = move || state.comparison.read().cell(row, column).to_owned();
    let set = move |event: web_sys::Event| {
        state.update(|comparison| comparison.set_cell(row, column, event_target_value(&event)));
    };

    view! {
        <td>
            <input aria-label=label placeholder="NULL" prop:value=text on:input=set />
        </td>
    }
}

/// The date of the next load, and the buttons under the table.
#[component]
fn LoadControls() -> impl IntoView {
    let state = use_compare();
    let env = state.env;
    let date = move || state.comparison.read().next.date.clone();
    let set_date = move |event: web_sys::Event| {
        state.update(|comparison| comparison.next.date = event_target_value(&event));
    };

    let add_customer = move || state.update(Comparison::add_customer);
    let start_over = move || state.update(Comparison::start_over);
    let bring_back = move || state.update(Comparison::bring_back);

    view! {
        <div class="row">
            <input type="date" aria-label=env.t("load-date") prop:value=date on:change=set_date />
            <Button label=env.t("load") class="primary" on_click=move || state.load() />
            <Button label=env.t("add-customer") on_click=add_customer />
            <Button label=env.t("start-over") class="quiet" on_click=start_over />
            <Show when=move || state.comparison.read().can_bring_back()>
                <Button label=env.t("bring-back") class="quiet" on_click=bring_back />
            </Show>
        </div>
    }
}
