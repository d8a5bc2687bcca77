//! Export and import of all of a learner's work. [`crate::workbench::transfer`] has the rules for
//! the small entries. This adds the file itself, and the sandbox's tables, which take time.

use leptos::prelude::*;

use super::env::Env;
use super::host::File;
use super::journals::{self, OutsideTables};
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;
use crate::stored::{self, Export, clock_key, tables_key};
use crate::workbench::transfer::{self, Imported};
use crate::workbench::{OnConflict, hand_in};

/// What the file may replace, beyond adding what is missing here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replace {
    Nothing,
    Drafts,
    Tables,
}

/// Downloads the file. Of the sandbox it takes the current tables, and not their earlier states.
pub async fn export(env: Env) {
    let mut tables = Vec::new();
    for dialect in Dialect::ALL {
        let journal = journals::read(env, dialect).await;
        let state = &journal.current().state;
        let Some(workspace) = &state.workspace else {
            continue;
        };
        if let Some(text) = journals::workspace_text(env, dialect, workspace).await {
            tables.push((tables_key(dialect), text.into()));
            tables.push((clock_key(dialect), stored::encode(&state.clock)));
        }
    }

    let mut export = untrack(|| without_tables(env));
    export.entries.extend(tables);
    let file_name = hand_in::file_name(export.name.as_deref().unwrap_or_default());
    env.host().download(&file_name, &stored::encode(&export));
}

/// All of an export but the sandbox's tables. A view that reads it is drawn again when it changes.
pub fn without_tables(env: Env) -> Export {
    let storage = env.storage();
    let mut export = transfer::export(&storage, &env.learner_name());

    let open_exercise = env.open_exercise.get_value();
    if let Some(workbench) = open_exercise.and_then(|workbench| workbench.try_read()) {
        workbench.draft.put_in_export(&mut export, &storage);
    }
    export
}

pub async fn read(env: Env, file: &File) -> Result<Export, Message> {
    Export::read(&env.text_of(file).await?)
        .map_err(|why| msg!("import-refused", file = file.name(), why = why))
}

pub async fn import(env: Env, file: &Export, replace: Replace) -> Imported {
    let (for_drafts, for_tables) = match replace {
        Replace::Nothing => (OnConflict::KeepOurs, OnConflict::KeepOurs),
        Replace::Drafts => (OnConflict::TakeTheirs, OnConflict::KeepOurs),
        Replace::Tables => (OnConflict::KeepOurs, OnConflict::TakeTheirs),
    };

    // The tables take time, so they go first. Once the ticks show, a learner may well leave the
    // page.
    let tables = import_tables(env, file, for_tables).await;
    let mut imported = transfer::import(file, for_drafts, &env.storage());
    env.host().announce_entries();

    imported.unreadable.extend(tables.unreadable);
    imported.unsaved += tables.unsaved;
    imported.has_other_tables = tables.has_other_tables;
    imported
}

async fn import_tables(env: Env, file: &Export, on_conflict: OnConflict) -> Imported {
    let mut imported = Imported::default();
    for dialect in Dialect::ALL {
        let Some(text) = file.entries.get(&tables_key(dialect)) else {
            continue;
        };
        let clock = file.entries.get(&clock_key(dialect)).map(String::as_str);
        let Ok(tables) = OutsideTables::read(text, clock) else {
            imported.unreadable.push(tables_key(dialect));
            continue;
        };

        // Tables that the first release left here count as the learner's own, so they go into the
        // journal first.
        journals::migrate_legacy_tables(env, dialect).await;
        let outcome = journals::import(env, dialect, &tables, on_conflict).await;
        if !outcome.is_current {
            imported.has_other_tables = true;
        }
        if !outcome.is_saved {
            imported.unsaved += 1;
        }
    }
    imported
}
