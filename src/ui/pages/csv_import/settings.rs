//! The controls that say how to read the files. Each can be left for the engine to detect.

use leptos::prelude::*;

use super::choices::{
    DATE_ORDERS, DECIMAL_MARKS, encoding_options, separator_options, with_automatic,
};
use super::errors::{control_label, mends_error};
use super::state::use_import;
use crate::msg;
use crate::protocol::CsvControl;
use crate::ui::parts::{Button, Select, SelectOption};
use crate::workbench::{ChosenFile, ImportForm};

/// Each file with its date and its encoding.
#[component]
pub fn FileControls() -> impl IntoView {
    let file_count = use_import().form.read_untracked().files.len();
    let rows = (0..file_count).map(|index| view! { <FileRow index /> });

    view! { <ol class="extracts">{rows.collect_view()}</ol> }
}

/// The day that one file was extracted on, and its encoding.
#[component]
fn FileRow(
    /// Which of the form's files it is for.
    index: usize,
) -> impl IntoView {
    let import = use_import();
    let env = import.env;
    let ChosenFile { id, name, .. } = import.form.read_untracked().files[index].clone();

    // For a moment after other files are chosen, these controls are still there and their file is
    // not.
    let file = move || import.form.read().files.get(index).cloned();
    let date = move || file().map(|file| file.date).unwrap_or_default();
    let encoding =
        Signal::derive(move || file().and_then(|file| file.encoding).unwrap_or_default());

    let set_date = move |event| import.form.write().files[index].date = event_target_value(&event);
    let set_encoding = move |value: String| {
        let encoding = (!value.is_empty()).then_some(value);
        import.form.write().set_encoding(index, encoding);
    };
    let remove = move || import.form.write().remove_file(id);
    let encodings = with_automatic(env, encoding_options());
    let encoding_label = env.say(&msg!("encoding-of", file = &name));

    view! {
        <li class="row settings">
            <label>
                {env.say(&msg!("extracted-on", file = name))}
                <input type="date" prop:value=date on:input=set_date />
            </label>
            <Labelled control=CsvControl::Encoding file=index>
                <Select
                    label=encoding_label
                    name="encoding"
                    options=encodings
                    value=encoding
                    on_pick=set_encoding
                />
            </Labelled>
            <Button label=env.t("remove-extract") class="small quiet" on_click=remove />
        </li>
    }
}

/// The settings that hold for all the files.
#[component]
pub fn SharedControls() -> impl IntoView {
    let env = use_import().env;

    view! {
        <div class="row settings">
            <Setting
                control=CsvControl::Separator
                name="separator"
                options=separator_options(env)
                read=|form| form.settings.separator.map(String::from).unwrap_or_default()
                write=|form, value| form.set_separator(value.chars().next())
            />
            <Setting
                control=CsvControl::Dates
                name="dates"
                options=DATE_ORDERS.options(env)
                read=|form| DATE_ORDERS.value_of(form.settings.dates)
                write=|form, value| form.settings.dates = DATE_ORDERS.setting_of(value)
            />
            <Setting
                control=CsvControl::Decimal
                name="decimal-mark"
                options=DECIMAL_MARKS.options(env)
                read=|form| DECIMAL_MARKS.value_of(form.settings.decimal)
                write=|form, value| form.settings.decimal = DECIMAL_MARKS.setting_of(value)
            />
            <HeaderLine />
        </div>
    }
}

/// A drop-down list for one setting of all the files.
#[component]
fn Setting(
    /// Which setting it is.
    control: CsvControl,
    /// As for a [`Select`].
    name: &'static str,
    /// All but the automatic one.
    options: Vec<SelectOption>,
    /// Gives the value of the option that the form has.
    read: fn(&ImportForm) -> String,
    /// Puts the value of an option into the form.
    write: fn(&mut ImportForm, &str),
) -> impl IntoView {
    let import = use_import();
    let label = control_label(import.env, &control);
    let options = with_automatic(import.env, options);
    let value = import.select(read);
    let on_pick = move |value: String| write(&mut import.form.write(), &value);

    view! {
        <Labelled control>
            <Select label name options value on_pick />
        </Labelled>
    }
}

/// Sets the line of the files that names the columns.
#[component]
fn HeaderLine() -> impl IntoView {
    let import = use_import();
    let line = move || match import.form.read().settings.header_line {
        Some(line) => line.to_string(),
        None => String::new(),
    };
    let set = move |event: web_sys::Event| {
        let line = event_target_value(&event).parse().ok();
        import.form.write().set_header_line(line);
    };

    view! {
        <Labelled control=CsvControl::HeaderLine>
            <input
                type="number"
                name="header-line"
                min="1"
                placeholder=import.env.t("automatic")
                prop:value=line
                on:input=set
            />
        </Labelled>
    }
}

/// Names its control, and marks it while it is the one that mends the error on show.
#[component]
fn Labelled(
    /// Which setting its control is for.
    control: CsvControl,
    /// The index of the file that it is for, unless it is for all of them.
    #[prop(optional)]
    file: Option<usize>,
    children: Children,
) -> impl IntoView {
    let import = use_import();
    let label = control_label(import.env, &control);

    view! { <label class:blamed=mends_error(import, control, file)>{label} {children()}</label> }
}
