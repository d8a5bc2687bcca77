//! Which rows the sources and the facts bring.

use super::naming;
use crate::course::{Arrival, Exercise, Field, Holds, Source, TableSpec};
use crate::message::Message;
use crate::msg;

pub fn rules(exercise: &Exercise) -> Vec<Message> {
    let mut rules = Vec::new();
    for source in exercise.sources() {
        if !source.table.name.is_empty() {
            let own = of_rows(exercise, source)
                .into_iter()
                .chain(of_change_columns(source));
            rules.extend(own.map(|rule| rule.with("table", &source.table.name)));
        }
    }

    let dates = exercise.stated_dates.iter().map(|it| it.date().to_string());
    rules.extend(naming(msg!("rules-stated-dates"), dates));

    if let Some(tables) = exercise.lesson_tables() {
        rules.extend(tables.rules_of_facts());
        return rules;
    }
    for (position, table) in exercise.tables.iter().enumerate() {
        if table.arrival != Arrival::Never {
            let mut own = of_facts(exercise, table);
            let parts = exercise.part_of_each_source().into_iter();
            own.extend(parts.filter_map(|part| of_references(part, &part.tables[position])));
            rules.extend(own.into_iter().map(|it| it.with("table", &table.name)));
        }
    }
    rules
}

fn of_rows(exercise: &Exercise, source: &Source) -> Vec<Message> {
    let mut rules = vec![match source.holds {
        Holds::Extract if source.live => msg!("rules-live"),
        Holds::Extract => msg!("rules-extract"),
        Holds::Changes => msg!("rules-changes"),
        Holds::Log => msg!("rules-log"),
    }];
    if source.bulk {
        rules.push(msg!("rules-bulk"));
    }

    if source.duplicates {
        rules.push(msg!("rules-duplicates"));
    } else if source.holds != Holds::Log {
        rules.push(msg!("rules-no-duplicates"));
    }
    match source.holds {
        Holds::Extract if source.absences && !exercise.kind.repeats() => {
            rules.push(msg!("rules-lacks-keys"));
        }
        Holds::Extract if source.absences => rules.push(msg!("rules-absences")),
        Holds::Extract => rules.push(msg!("rules-no-absences")),
        Holds::Changes | Holds::Log => {}
    }
    rules
}

/// The columns that say when a row changed, and how.
fn of_change_columns(source: &Source) -> Vec<Message> {
    let full_name = |at: usize| format!("{}.{}", source.table.name, source.table.fields[at].name);

    let mut rules = Vec::new();
    if let Some(stamp) = source.stamp {
        // On a teacher's own tables, it rises only with a change.
        let meaning = match source.own {
            Some(_) => msg!("design-stamp"),
            None if source.late => msg!("rules-late-stamp"),
            None => msg!("rules-stamp"),
        };
        rules.push(meaning.with("column", full_name(stamp)));
        if source.duplicates && source.own.is_none() {
            rules.push(msg!("rules-same-stamp", column = full_name(stamp)));
        }
    }
    if source.late {
        rules.push(msg!("rules-late"));
    } else if source.stamp.is_some() {
        rules.push(msg!("rules-never-late"));
    }

    if let Some(deleted) = source.deleted {
        let meaning = match source.has_operations() {
            true => msg!("rules-operations"),
            false => msg!("design-deletion"),
        };
        rules.push(meaning.with("column", full_name(deleted)));
    }
    rules
}

fn of_facts(exercise: &Exercise, table: &TableSpec) -> Vec<Message> {
    let repeats = exercise.kind.repeats();

    let mut rules = Vec::new();
    match table.arrival {
        Arrival::Added if repeats => rules.push(msg!("rules-added-rows")),
        Arrival::Replaced if repeats => rules.push(msg!("rules-replaced-rows")),
        _ => {}
    }

    let keys = table.fields.iter().filter(|it| it.key).map(|it| &it.name);
    if table.unique.is_empty() {
        rules.extend(naming(msg!("rules-twin-facts"), keys));
    }

    let dates = dates_of(table).filter(|it| !it.closed).map(|it| &it.name);
    let message = match repeats {
        true => msg!("rules-past-dates"),
        false => msg!("rules-any-dates"),
    };
    rules.extend(naming(message, dates));
    rules
}

/// What the table's columns that hold this part's keys may name.
fn of_references(part: &Exercise, table: &TableSpec) -> Option<Message> {
    let referring: Vec<&Field> = table.fields.iter().filter(|it| it.refers).collect();
    let has_versions = part.dimension.iter().any(|it| it.model.has_versions());
    let meets_versions = has_versions && dates_of(table).next().is_some();

    let message = match (referring.first()?.known, meets_versions) {
        (true, true) => msg!("rules-known-keys"),
        (false, true) => msg!("rules-any-keys"),
        (true, false) => msg!("rules-present-keys"),
        (false, false) => msg!("rules-unknown-keys"),
    };
    naming(message, referring.iter().map(|it| &it.name))
}

fn dates_of(table: &TableSpec) -> impl Iterator<Item = &Field> {
    let fields = table.fields.iter();
    fields.filter(|field| field.ty.is_time() && !field.refers && !field.blank)
}
