//! Makes a form's change in an `exercise.toml`, and leaves its comments and its layout as they are.

use toml_edit::{Array, DocumentMut, Item, TableLike, Value};

use super::{TRIES, days, document, has_own_tables, outline_of, remade};
use crate::course::Files;
use crate::protocol::{EXERCISE_PATH, ExerciseEdit, RuleSwitch};

/// The text of the file after the edit. `None` if it lacks what the edit is about.
pub fn edited(files: &Files, edit: &ExerciseEdit) -> Option<String> {
    let mut file = document(files).unwrap_or_default();
    if file.is_empty() && !matches!(edit, ExerciseEdit::Remade { .. }) {
        return None;
    }

    match edit {
        ExerciseEdit::Switch(switch, is_on) => set_switch(&mut file, *switch, *is_on)?,
        ExerciseEdit::Dialects(dialects) => {
            let ids: Array = dialects.iter().map(|dialect| dialect.id()).collect();
            set(file.as_table_mut(), "dialects", ids);
        }
        ExerciseEdit::SetDay(index, day) => {
            days::set_day(&mut file, &outline_of(files)?, *index, day)?;
        }
        ExerciseEdit::AddDay => days::add_day(&mut file)?,
        ExerciseEdit::RemoveDay(index) => days::remove_day(&mut file, *index)?,
        ExerciseEdit::Equivalent { name, reason } => {
            set_equivalent(&mut file, name, reason.as_deref())?;
        }
        ExerciseEdit::Remade { earlier, fresh } => {
            let merged = remade::merged(files, earlier, fresh).map(|file| file.to_string());
            return merged.or_else(|| fresh.get(EXERCISE_PATH).cloned());
        }
    }
    Some(file.to_string())
}

fn set_switch(file: &mut DocumentMut, switch: RuleSwitch, is_on: bool) -> Option<()> {
    let tried = TRIES.into_iter().find(|(own, _)| *own == switch);
    if let Some((_, key)) = tried.filter(|_| has_own_tables(file)) {
        let design = file.get_mut("design")?.as_table_like_mut()?;
        let tries = design.entry("tries").or_insert(toml_edit::table());
        set(tries.as_table_like_mut()?, key, is_on);

        // Either of its two keys switches this one on.
        if switch != RuleSwitch::Atomic || !file.contains_key("atomic") {
            return Some(());
        }
    }

    let name: &str = switch.into();
    let table: &mut dyn TableLike = match switch {
        RuleSwitch::Reruns
        | RuleSwitch::Atomic
        | RuleSwitch::Ordered
        | RuleSwitch::CaseSensitive => file.as_table_mut(),
        RuleSwitch::Absences | RuleSwitch::Duplicates | RuleSwitch::Late => {
            file.get_mut("source")?.as_table_like_mut()?
        }
        RuleSwitch::TwiceADay => return None,
        _ => return set_extreme(file, name, is_on),
    };
    set(table, &name.replace('-', "_"), is_on);
    Some(())
}

fn set_extreme(file: &mut DocumentMut, word: &str, is_on: bool) -> Option<()> {
    let entry = file.entry("may_have");
    let words = entry.or_insert(Array::new().into()).as_array_mut()?;

    words.retain(|listed| listed.as_str() != Some(word));
    if is_on {
        words.push(word);
    }
    Some(())
}

fn set_equivalent(file: &mut DocumentMut, name: &str, reason: Option<&str>) -> Option<()> {
    let entry = file.entry("equivalent");
    let listed = entry.or_insert(toml_edit::table()).as_table_like_mut()?;

    if let Some(reason) = reason {
        set(listed, name, reason);
    } else {
        listed.remove(name);
    }
    if listed.is_empty() {
        file.remove("equivalent");
    }
    Some(())
}

/// The comments above the key and after its old value stay.
pub fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => {
            table.insert(key, Item::Value(value));
        }
    }
}
