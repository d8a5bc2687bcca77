//! When an answer is run, and what it may do.

use super::naming;
use crate::course::{Exercise, LessonKind};
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;
use crate::sql::Writer;

pub fn rules(exercise: &Exercise, dialect: Dialect) -> Vec<Message> {
    let mut rules = how_it_runs(exercise, dialect);
    rules.extend(of_today(exercise, dialect));
    rules.extend(of_stated_keys(exercise));

    let own_source = exercise.source.own.as_ref();
    if own_source.is_some_and(|own| own.twice_a_day) {
        rules.push(msg!("rules-twice-a-day"));
    }
    if exercise.reruns {
        rules.push(msg!("rules-rerun"));
    }
    if exercise.atomic {
        rules.push(msg!("rules-atomic"));
    }

    if own_source.is_some() {
        rules.push(msg!("rules-definitions"));
    } else if exercise.kind != LessonKind::Query && !exercise.is_dbt() {
        rules.push(msg!("rules-any-statements"));
    }
    rules.extend(of_tables_to_leave(exercise, dialect));

    let observed = exercise.observations.iter().map(|it| &it.name);
    rules.extend(naming(msg!("rules-observed"), observed));
    rules
}

fn how_it_runs(exercise: &Exercise, dialect: Dialect) -> Vec<Message> {
    match (&exercise.command, exercise.kind) {
        (Some(command), _) => vec![msg!("rules-dbt", command = command)],
        (None, LessonKind::Load) => vec![msg!("rules-load")],
        (None, LessonKind::Pipeline) if dialect.has_tasks() => {
            vec![msg!("rules-pipeline"), msg!("rules-pipeline-hours")]
        }
        (None, LessonKind::Pipeline) => vec![msg!("rules-standing-script")],
        (None, LessonKind::Change | LessonKind::Script) => vec![msg!("rules-script")],
        (None, LessonKind::Query) if exercise.ordered => {
            vec![msg!("rules-ordered-query"), msg!("rules-last-result")]
        }
        (None, LessonKind::Query) => vec![msg!("rules-query"), msg!("rules-last-result")],
    }
}

/// dbt reads the clock by itself.
fn of_today(exercise: &Exercise, dialect: Dialect) -> Option<Message> {
    if exercise.is_dbt() {
        return None;
    }
    let clock = Writer::new(dialect).current_date();
    if exercise.kind.repeats() {
        return Some(msg!("rules-clock", clock = clock));
    }
    let today = exercise.example.loads()[0].at.date().to_string();
    Some(msg!("rules-today", clock = clock, date = today))
}

fn of_stated_keys(exercise: &Exercise) -> Option<Message> {
    let fields = exercise.source.key_fields();

    let mut keys = Vec::new();
    for key in &exercise.stated_keys {
        let parts = fields.iter().zip(key);
        let parts = parts.map(|(field, cell)| format!("{} = {}", field.name, cell.literal()));
        keys.push(Vec::from_iter(parts).join(" AND "));
    }
    naming(msg!("rules-stated-keys"), keys).filter(|_| exercise.kind == LessonKind::Change)
}

fn of_tables_to_leave(exercise: &Exercise, dialect: Dialect) -> Vec<Message> {
    // What a teacher's own load does to its source is not judged.
    if exercise.lesson_tables().is_some() {
        return Vec::new();
    }
    if exercise.kind == LessonKind::Query {
        return vec![msg!("rules-change-no-table")];
    }

    let mut names = Vec::new();
    // With no tasks, a pipeline is built on its source.
    if exercise.kind != LessonKind::Pipeline || dialect.has_tasks() {
        names.extend(exercise.sources().into_iter().map(|it| &it.table.name));
    }
    let read_only = exercise.tables.iter().filter(|it| exercise.only_reads(it));
    names.extend(read_only.map(|table| &table.name));
    names.retain(|name| !name.is_empty());

    let mut rules = Vec::from_iter(naming(msg!("rules-leave-alone"), names));
    if !exercise.kind.repeats() {
        rules.push(msg!("rules-nothing-else"));
    }
    rules
}
