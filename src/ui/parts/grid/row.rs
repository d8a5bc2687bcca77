//! One row of a table, with the marks on it and on its cells.

use leptos::prelude::*;

use crate::msg;
use crate::protocol::{GridColumn, GridRow, Mark, Validity};
use crate::ui::browser::use_env;
use crate::ui::parts::timeline::AsOf;

/// A `<tr>`. A cell that has changed shows its old value too.
#[component]
pub fn Row(
    /// Its cells, and how it differs from the row that it is compared with.
    row: GridRow,
    /// One for each of its cells.
    columns: StoredValue<Vec<GridColumn>>,
    /// The moment that the table's slider picks.
    as_of: AsOf,
) -> impl IntoView {
    let period = row.period;
    let holds = move || as_of.holds(period?);

    let mut cells = Vec::new();
    for (index, value) in row.cells.into_iter().enumerate() {
        let difference = row.differences.iter().find(|cell| cell.column == index);
        // In a counterexample the other value is in the table beside this one.
        let old_value = match difference {
            Some(cell) if row.mark == Mark::Changed => Some(view! {
                <del>
                    <CellValue value=cell.other.clone() />
                </del>
                " "
            }),
            _ => None,
        };
        let mut class = column_class(&columns.read_value()[index]).to_owned();
        // A row that the other side has nothing like differs in all its cells.
        if difference.is_some() || (row.mark == Mark::Differs && row.differences.is_empty()) {
            class += " marked";
        }

        cells.push(view! { <td class=class>{old_value} <CellValue value /></td> });
    }

    view! {
        <tr class=mark_name(row.mark) data-holds=holds>
            <td class="sign">
                <Sign mark=row.mark />
            </td>
            {cells}
        </tr>
    }
}

/// Says without colour what the row's colour says.
#[component]
fn Sign(
    /// The row's mark.
    mark: Mark,
) -> impl IntoView {
    let sign = match mark {
        Mark::Same => return None,
        Mark::Inserted => "+",
        Mark::Changed => "~",
        Mark::Deleted => "−",
        Mark::Missing => "!",
        Mark::Extra => "✗",
        Mark::Differs => "≠",
    };
    let label = use_env().say(&msg!(format!("mark-{}", mark_name(mark))));

    Some(view! {
        <span role="img" aria-label=label>
            {sign}
        </span>
    })
}

/// The text of a cell. NULL and the empty text are spelt out, since a blank could be either.
#[component]
fn CellValue(
    /// `None` is NULL.
    value: Option<String>,
) -> impl IntoView {
    let (class, text) = match value {
        None => ("null", "NULL".to_owned()),
        Some(text) if text.is_empty() => ("null", "''".to_owned()),
        Some(text) => ("", text),
    };
    view! { <span class=class>{text}</span> }
}

pub fn column_class(column: &GridColumn) -> &'static str {
    match column.validity {
        Some(Validity::From) => "validity valid-from",
        Some(Validity::To) => "validity valid-to",
        Some(Validity::Flag) => "validity valid-flag",
        None if column.is_number => "number",
        None => "",
    }
}

/// The mark's class in the style sheet, and the end of the ids of its sentences.
pub fn mark_name(mark: Mark) -> &'static str {
    match mark {
        Mark::Inserted => "inserted",
        Mark::Changed => "changed",
        Mark::Deleted => "deleted",
        Mark::Missing => "missing",
        Mark::Extra => "extra",
        Mark::Differs => "differs",
        Mark::Same => "same",
    }
}
