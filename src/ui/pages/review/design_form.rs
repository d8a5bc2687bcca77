//! The form that corrects a design: its tables, the use of each column, and its conventions.

use leptos::prelude::*;

use super::fields::{NameSelect, TextField, variant_select};
use super::state::{ReviewState, use_review};
use crate::msg;
use crate::protocol::{DesignedColumn, LoadDesign, TableNames};
use crate::ui::browser::use_env;
use crate::ui::parts::{Button, Checkbox};
use crate::workbench::review::{Correction, has_source, is_flag};

/// What every control of the form reads and changes.
#[derive(Clone, Copy)]
struct Editing {
    state: ReviewState,
    design: Memo<LoadDesign>,
    /// The names of the source's columns.
    source_columns: Memo<Vec<String>>,
}

impl Editing {
    fn correct(self, correction: Correction) {
        self.state
            .update(|form, storage| form.correct(correction, storage));
    }

    fn part<T: Send + Sync + 'static>(self, part: fn(&LoadDesign) -> T) -> Signal<T> {
        Signal::derive(move || part(&self.design.read()))
    }
}

#[component]
pub fn DesignForm() -> impl IntoView {
    let state = use_review();
    let env = state.env;
    let reviewed = state.reviewed();
    let tables = move || {
        reviewed
            .get()
            .map(|it| it.tables.clone())
            .unwrap_or_default()
    };
    let design = state.select(|form| form.design().unwrap_or_default());
    let editing = Editing {
        state,
        design,
        source_columns: Memo::new(move |_| columns_of(tables(), &design.read().source)),
    };

    let table_names: Memo<Vec<String>> =
        Memo::new(move |_| tables().into_iter().map(|table| table.name).collect());
    let column_names: Memo<Vec<String>> =
        Memo::new(move |_| columns_of(tables(), &design.read().dimension));

    view! {
        <div class="design-form">
            {move || view! { <TableFields editing names=table_names.get() /> }}
            <ul class="uses" aria-label=env.t("review-columns")>
                <For each=move || column_names.get() key=String::clone let:name>
                    <ColumnFields editing name />
                </For>
            </ul> <ConventionFields editing /> <p class="muted">{env.t("review-more-in-file")}</p>
            <div class="row">
                <Button
                    label=state.t("review-with-design")
                    class="primary"
                    on_click=move || state.review()
                />
            </div>
        </div>
    }
}

fn columns_of(tables: Vec<TableNames>, name: &str) -> Vec<String> {
    let table = tables.into_iter().find(|table| table.name == name);
    table.map(|table| table.columns).unwrap_or_default()
}

/// A control under its name.
#[component]
fn Field(
    /// The id of that name's sentence.
    label: &'static str,
    children: Children,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{use_env().t(label)}</span>
            {children()}
        </label>
    }
}

#[component]
fn TableFields(
    /// The form.
    editing: Editing,
    /// All the user's tables.
    names: Vec<String>,
) -> impl IntoView {
    let env = editing.state.env;
    let select = |label: &'static str, value, correction: fn(String) -> Correction| {
        let names = names.clone();
        let set = move |name: Option<String>| editing.correct(correction(name.unwrap_or_default()));
        view! {
            <Field label>
                <NameSelect label=env.t(label) names value on_set=set />
            </Field>
        }
    };
    let source = editing.part(|design| Some(design.source.clone()));
    let dimension = editing.part(|design| Some(design.dimension.clone()));

    view! {
        <div class="fields">
            {select("review-source", source, Correction::Source)}
            {select("review-dimension", dimension, Correction::Dimension)}
        </div>
    }
}

/// The use of one column, and what that use needs besides.
#[component]
fn ColumnFields(
    /// The form.
    editing: Editing,
    /// A column of the dimension.
    name: String,
) -> impl IntoView {
    let env = editing.state.env;
    let own_name = name.clone();
    let column = Memo::new(move |_| column_in(&editing.design.read(), &own_name));
    let is_known = Memo::new(move |_| editing.design.read().columns.contains(&column.read()));
    let change = move |change: &dyn Fn(&mut DesignedColumn)| {
        let mut column = column.get_untracked();
        change(&mut column);
        editing.correct(Correction::Column(column));
    };
    let label = move |id: &'static str| env.say(&msg!(id, column = &column.read_untracked().name));

    let set_role = move |role| {
        let source_columns = editing.source_columns.get_untracked();
        change(&|column| {
            column.role = role;
            // The namesake is on show beside it, to be changed if it is not the one.
            if column.of.is_none() && source_columns.contains(&column.name) {
                column.of = Some(column.name.clone());
            }
        });
    };
    let role = move || column.read().role;
    let role_select = move || {
        let blank = (!is_known.get()).then(|| env.t("review-use-unknown"));
        let value = move || is_known.get().then(role);
        variant_select(env, label("use-of"), "review-use", blank, value, set_role)
    };

    let source_select = move || {
        let names = editing.source_columns.get();
        let value = Signal::derive(move || column.get().of);
        let set = move |of: Option<String>| change(&|column| column.of = of.clone());
        view! { <NameSelect label=label("review-column-source") names value on_set=set /> }
    };

    let flag_values = move || {
        let usual = ("true".to_owned(), "false".to_owned());
        column.get().values.unwrap_or(usual)
    };
    let flag_field = move |id: &'static str, pick: fn(&mut (String, String)) -> &mut String| {
        let value = Signal::derive(move || Some(pick(&mut flag_values()).clone()));
        let set = move |text: Option<String>| {
            let mut values = untrack(flag_values);
            *pick(&mut values) = text.unwrap_or_else(|| "NULL".to_owned());
            change(&|column| column.values = Some(values.clone()));
        };
        view! { <TextField label=label(id) placeholder="NULL".to_owned() value on_set=set /> }
    };

    view! {
        <li>
            <code>{name}</code>
            {role_select}
            <div class="row">
                <Show when=move || has_source(role())>
                    <span class="muted" aria-hidden="true">
                        {env.t("review-from")}
                    </span>
                    {source_select}
                </Show>
                <Show when=move || is_flag(role())>
                    <span class="muted" aria-hidden="true">
                        {env.t("review-yes-no")}
                    </span>
                    {flag_field("review-flag-yes", |values| &mut values.0)}
                    {flag_field("review-flag-no", |values| &mut values.1)}
                </Show>
            </div>
        </li>
    }
}

/// One that experiment has not come to starts with nothing but its name.
fn column_in(design: &LoadDesign, name: &str) -> DesignedColumn {
    let known = design.columns.iter().find(|column| column.name == name);
    known.cloned().unwrap_or_else(|| DesignedColumn {
        name: name.to_owned(),
        ..DesignedColumn::default()
    })
}

#[component]
fn ConventionFields(
    /// The form.
    editing: Editing,
) -> impl IntoView {
    let env = editing.state.env;
    let design = editing.design;

    let missing = variant_select(
        env,
        env.t("review-missing"),
        "review-missing",
        None,
        move || Some(design.read().missing),
        move |missing| editing.correct(Correction::Missing(missing)),
    );
    let ends = variant_select(
        env,
        env.t("review-ends"),
        "review-ends",
        None,
        move || Some(design.read().ends),
        move |ends| editing.correct(Correction::Ends(ends)),
    );

    type Make<T> = fn(T) -> Correction;
    let date =
        move |label: &'static str, placeholder: String, value, make: Make<Option<String>>| {
            let set = move |text: Option<String>| editing.correct(make(text));
            view! {
                <Field label>
                    <TextField label=env.t(label) placeholder value on_set=set />
                </Field>
            }
        };
    let source_column = move |label: &'static str, value, make: Make<Option<String>>| {
        let set = move |name: Option<String>| editing.correct(make(name));
        let select = move || {
            let names = editing.source_columns.get();
            view! { <NameSelect label=env.t(label) names value on_set=set /> }
        };
        view! { <Field label>{select}</Field> }
    };
    let switch = move |label: &'static str, is_on, make: Make<bool>| {
        let set = move |is_on: bool| editing.correct(make(is_on));
        view! { <Checkbox label=env.t(label) is_on on_set=set /> }
    };

    let open_end = editing.part(|design| design.open_end.clone());
    let first_start = editing.part(|design| design.first_start.clone());
    let stamp = editing.part(|design| design.stamp.clone());
    let deleted = editing.part(|design| design.deleted.clone());
    let whole_days = editing.part(|design| design.whole_days);
    let dated_by_source = editing.part(|design| design.dated_by_source);
    let load_time = env.t("review-first-start-usual");

    view! {
        <div class="fields">
            <Field label="review-missing">{missing}</Field>
            <Field label="review-ends">{ends}</Field>
            {date("review-open-end", "NULL".to_owned(), open_end, Correction::OpenEnd)}
            {date("review-first-start", load_time, first_start, Correction::FirstStart)}
            {source_column("review-stamp", stamp, Correction::Stamp)}
            {source_column("review-deleted", deleted, Correction::Deleted)}
        </div>
        <div class="row switches">
            {switch("review-whole-days", whole_days, Correction::WholeDays)}
            {switch("review-dated-by-source", dated_by_source, Correction::DatedBySource)}
        </div>
    }
}
