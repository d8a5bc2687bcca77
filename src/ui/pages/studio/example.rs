//! The example that a learner sees: a card for each day, with the rows that arrive on it.

use leptos::html;
use leptos::prelude::*;

use super::fields::{NewField, Refusal, focus_when_new, hand_focus_to};
use super::files::FileEditor;
use super::state::{StudioState, use_studio};
use crate::msg;
use crate::protocol::{ExampleColumn, ExampleDay, ExampleTable, ExerciseEdit, ExerciseOutline};
use crate::ui::parts::{Button, Checkbox};
use crate::workbench::studio::TABLES_PATH;
use crate::workbench::studio::rows::{self, EMPTY, NULL, Place};

/// The example, which every control reads and changes.
#[derive(Clone, Copy)]
struct Editing {
    state: StudioState,
    exercise: Memo<ExerciseOutline>,
    add_day_button: NodeRef<html::Button>,
}

impl Editing {
    fn edit(self, edit_of: impl FnOnce(&ExerciseOutline) -> Option<ExerciseEdit>) {
        if let Some(edit) = self.exercise.with_untracked(edit_of) {
            self.state.edit(edit);
        }
    }

    fn change_day(self, index: usize, change: impl FnOnce(&mut ExampleDay)) {
        self.edit(|exercise| {
            let mut day = exercise.days.get(index)?.clone();
            change(&mut day);
            Some(ExerciseEdit::SetDay(index, day))
        });
    }

    fn select<T>(self, part: impl Fn(&ExerciseOutline) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| part(&self.exercise.read()))
    }
}

#[component]
pub fn ExampleDays() -> impl IntoView {
    let state = use_studio();
    let env = state.env;
    let outline = state.exercise();
    let editing = Editing {
        state,
        exercise: Memo::new(move |_| outline.get().unwrap_or_default()),
        add_day_button: NodeRef::new(),
    };
    let day_count = editing.select(|exercise| exercise.days.len());

    // A mistake that is typed into the script takes the outline away, and must not take its editor.
    let is_in_script = Memo::new(move |before: Option<&bool>| match &*outline.read() {
        Some(exercise) => exercise.tables.is_empty(),
        None => before == Some(&true),
    });
    let has_no_form = move || outline.read().is_none() && !is_in_script.get();
    let has_days = move || outline.read().is_some() && !is_in_script.get();

    let add_day = move |_| {
        let field = NewField::Day(day_count.get_untracked());
        state.edit(ExerciseEdit::AddDay);
        state.new_field.set(Some(field));
    };

    view! {
        <Show when=has_no_form>
            <p>{env.t("studio-no-form")}</p>
        </Show>
        <Show when=move || is_in_script.get()>
            <p>{env.t("studio-example-in-script")}</p>
            <FileEditor label=env.t("review-tables") path=Signal::stored(TABLES_PATH.to_owned()) />
        </Show>
        <Show when=has_days>
            <For each=move || 0..day_count.get() key=|index| *index let:index>
                <DayCard editing index />
            </For>
            <div class="row">
                <button type="button" node_ref=editing.add_day_button on:click=add_day>
                    {env.t("studio-add-day")}
                </button>
            </div>
        </Show>
    }
}

#[component]
fn DayCard(
    /// The example.
    editing: Editing,
    /// Counted from 0.
    index: usize,
) -> impl IntoView {
    let env = editing.state.env;
    let title = env.say(&msg!("studio-day", number = index + 1));

    let at = editing.select(move |it| {
        it.days
            .get(index)
            .map(|day| day.at.clone())
            .unwrap_or_default()
    });
    let set_at = move |event: web_sys::Event| {
        editing.change_day(index, |day| day.at = event_target_value(&event));
    };
    let at_input = NodeRef::<html::Input>::new();
    focus_when_new(NewField::Day(index), move || at_input.get().map(Into::into));

    let can_be_past = editing.select(|exercise| !exercise.has_own_tables);
    let is_past = editing.select(move |it| it.days.get(index).is_some_and(|day| day.is_past));
    let set_past = move |is_past: bool| editing.change_day(index, |day| day.is_past = is_past);

    let can_go = editing.select(|exercise| exercise.days.len() > 1);
    let remove = move || {
        editing.state.edit(ExerciseEdit::RemoveDay(index));
        hand_focus_to(editing.add_day_button);
    };

    let tables = editing.select(|exercise| exercise.tables.clone());
    let tables = move || {
        let tables = tables.get().into_iter().enumerate();
        let rows = tables.map(|(position, table)| {
            let place = Place {
                day: index,
                table: position,
            };
            view! { <TableRows editing place table /> }
        });
        rows.collect_view()
    };

    view! {
        <div class="studio-card" role="group" aria-label=title.clone()>
            <div class="row">
                <h3>{title.clone()}</h3>
                <input
                    node_ref=at_input
                    aria-label=env.t("studio-day-time")
                    prop:value=at
                    on:input=set_at
                />
                <Show when=move || can_be_past.get()>
                    <Checkbox label=env.t("studio-day-past") is_on=is_past.into() on_set=set_past />
                </Show>
                <span class="grow"></span>
                <Button
                    label=env.t("studio-remove-day")
                    class="small quiet"
                    enabled=can_go
                    on_click=remove
                />
            </div>
            {tables}
        </div>
    }
}

/// The rows of one table on one day.
#[component]
fn TableRows(
    /// The example.
    editing: Editing,
    /// Which those are.
    place: Place,
    /// Its name and its columns.
    table: ExampleTable,
) -> impl IntoView {
    let env = editing.state.env;
    let ExampleTable { name, columns, .. } = table;
    let row_count = editing.select(move |exercise| place.rows(exercise).len());
    let refusal = RwSignal::new(None);
    let add_button = NodeRef::<html::Button>::new();

    let headers = columns
        .iter()
        .map(|it| view! { <th scope="col">{it.name.clone()}</th> })
        .collect_view();
    let row_view = move |row: usize| {
        let cells = columns.iter().cloned().enumerate();
        let cells = cells
            .map(|(position, column)| view! { <Cell editing place row position column refusal /> });
        let remove = move |_| {
            editing.edit(|exercise| place.remove_row(exercise, row));
            hand_focus_to(add_button);
        };
        let label = env.say(&msg!("studio-remove-row", number = row + 1));
        view! {
            <tr>
                {cells.collect_view()} <td>
                    <button
                        type="button"
                        class="small quiet"
                        aria-label=label.clone()
                        title=label
                        on:click=remove
                    >
                        "✕"
                    </button>
                </td>
            </tr>
        }
    };

    let add_row = move |_| {
        let field = NewField::Row(place, row_count.get_untracked());
        editing.edit(|exercise| place.add_row(exercise));
        editing.state.new_field.set(Some(field));
    };

    let is_repeated = editing.select(move |exercise| place.is_repeated(exercise));
    let note = move || is_repeated.get().then(|| env.t("studio-rows-repeated"));

    view! {
        <div class="studio-rows">
            <table>
                <caption>{name}</caption>
                <thead>
                    <tr>{headers} <td></td></tr>
                </thead>
                <tbody>
                    <For each=move || 0..row_count.get() key=|row| *row children=row_view />
                </tbody>
            </table>
        </div>
        <Refusal refusal />
        <div class="row">
            <button type="button" class="small" node_ref=add_button on:click=add_row>
                {env.t("studio-add-row")}
            </button>
            <span class="muted">{note}</span>
        </div>
    }
}

/// A field that says, while it has nothing in it, whether that is NULL or empty text.
#[component]
fn Cell(
    /// The example.
    editing: Editing,
    /// The rows that it is among.
    place: Place,
    /// Counted from 0.
    row: usize,
    /// That of its column.
    position: usize,
    /// Its column.
    column: ExampleColumn,
    /// Where to say that what was typed can't be a cell.
    refusal: RwSignal<Option<String>>,
) -> impl IntoView {
    let env = editing.state.env;
    let label = env.say(&msg!(
        "studio-cell",
        column = &column.name,
        number = row + 1
    ));
    let cell = editing.select(move |exercise| {
        let cell = place
            .rows(exercise)
            .get(row)
            .and_then(|cells| cells.get(position));
        cell.cloned().unwrap_or_default()
    });
    let shown = move || {
        Some(cell.get())
            .filter(|it| it != NULL && it != EMPTY)
            .unwrap_or_default()
    };
    let placeholder = move || match cell.get().as_str() {
        NULL => NULL.to_owned(),
        EMPTY => env.t("studio-cell-empty"),
        _ => String::new(),
    };
    let set = move |cell: String| editing.edit(|it| place.set_cell(it, row, position, cell));

    let null_button = (column.is_text && !column.not_null).then(|| {
        let is_null = move || cell.get() == NULL;
        let toggle = move |_| set(if untrack(is_null) { EMPTY } else { NULL }.to_owned());
        view! {
            <button
                type="button"
                class="null"
                aria-label=format!("NULL: {label}")
                aria-pressed=move || is_null().to_string()
                on:click=toggle
            >
                "NULL"
            </button>
        }
    });

    let input = NodeRef::<html::Input>::new();
    if position == 0 {
        focus_when_new(NewField::Row(place, row), move || {
            input.get().map(Into::into)
        });
    }

    // While it is typed in, the field keeps a space at its end, and the word NULL.
    let column = StoredValue::new(column);
    let spelled = move |typed: &str| rows::spelled(typed, &column.read_value());
    let value = move || {
        let cell = cell.get();
        let typed = input.get_untracked().map(|input| input.value());
        let typed = typed.filter(|typed| spelled(typed) == Ok(cell));
        typed.unwrap_or_else(shown)
    };
    let take_typed = move |event: web_sys::Event| {
        let refused = spelled(&event_target_value(&event)).map(set).err();
        refusal.set(refused.map(|why| env.say(&why)));
    };
    let show_as_saved = move |event: web_sys::Event| {
        event_target::<web_sys::HtmlInputElement>(&event).set_value(&untrack(shown));
    };

    view! {
        <td>
            <div class="cell">
                <input
                    node_ref=input
                    aria-label=label
                    placeholder=placeholder
                    prop:value=value
                    on:input=take_typed
                    on:change=show_as_saved
                />
                {null_button}
            </div>
        </td>
    }
}
