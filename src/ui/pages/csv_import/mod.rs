//! A learner's own CSV files: as a table of the sandbox, or as the extracts that a dimension is
//! built from. This draws an [`ImportForm`]. Each control shows a field of that form and writes it,
//! and holds nothing of its own.

mod choices;
mod columns;
mod errors;
mod results;
mod settings;
mod state;

use leptos::prelude::*;

pub use self::choices::{DATE_ORDERS, encoding_options, separator_options, with_automatic};
use self::columns::ColumnControls;
use self::errors::ImportError;
pub use self::errors::control_label;
use self::results::{Dimension, FirstRows};
use self::settings::{FileControls, SharedControls};
use self::state::{ImportState, use_import};
use crate::ui::parts::{Button, FileButton};
use crate::ui::workbench::use_workbench;
use crate::workbench::ImportForm;

/// The place to choose or drop files, and once there are some, their form. The sandbox's workbench
/// must be in the context.
#[component]
pub fn CsvImport() -> impl IntoView {
    let import = ImportState::new(use_workbench());
    provide_context(import);
    let env = import.env;

    let drop_files = move |event: web_sys::DragEvent| {
        event.prevent_default();
        import.choose(env.host().files_of(&event));
    };
    // Other files get new controls.
    let files = import.select(ImportForm::file_ids);
    let form = move || (!files.read().is_empty()).then(|| view! { <Form /> });

    view! {
        <section class="import" on:dragover=|event| event.prevent_default() on:drop=drop_files>
            <div class="row">
                <FileButton
                    label=env.t("choose-csv")
                    accept=".csv,.tsv,.txt"
                    multiple=true
                    on_pick=move |files| import.choose(files)
                />
                <span class="muted grow">{env.t("drop-csv")}</span>
            </div>
            {form}
        </section>
    }
}

/// The controls for one choice of files, and what has been made of them.
#[component]
fn Form() -> impl IntoView {
    let import = use_import();
    let has_columns = import.select(|form| !form.column_names().is_empty());
    let error = Memo::new(move |_| import.error());

    view! {
        <FileControls />
        <SharedControls />
        <FirstRows />
        <ColumnControls />
        <Show when=move || has_columns.get()>
            <TableControls />
            <Actions />
        </Show>
        <ShowLet some=error let:error>
            <ImportError error />
        </ShowLet>
        <Dimension />
    }
}

/// The name of what is made, and what becomes of a key that an extract lacks.
#[component]
fn TableControls() -> impl IntoView {
    let import = use_import();
    let env = import.env;
    let table = import.select(|form| form.table.clone());
    let closes_missing = import.select(|form| form.closes_missing);

    let set_table = move |event| import.form.write().table = event_target_value(&event);
    let set_closes_missing =
        move |event| import.form.write().closes_missing = event_target_checked(&event);

    view! {
        <div class="row settings">
            <label>{env.t("table-name")} <input prop:value=table on:input=set_table /></label>
            <label class="choice">
                <input type="checkbox" prop:checked=closes_missing on:change=set_closes_missing />
                {env.t("closes-missing")}
            </label>
        </div>
    }
}

/// The buttons that build the dimension and load the table.
#[component]
fn Actions() -> impl IntoView {
    let import = use_import();
    let env = import.env;
    let can_build = import.select(ImportForm::is_ready);
    let can_load = import.select(|form| form.load().is_some());

    let build = move || import.build();
    let load = move || import.load();
    let load_plan = move || env.say(&import.form.read().load_plan());

    view! {
        <div class="row">
            <Button label=env.t("build") class="primary" enabled=can_build on_click=build />
            <Button label=env.t("load-table") enabled=can_load on_click=load />
            <span class="muted grow load-plan">{load_plan}</span>
        </div>
    }
}
