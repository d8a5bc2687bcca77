//! What the streams and tasks of a counterexample did, and the suspects that this points to.

use std::rc::Rc;

use chrono::NaiveDateTime;

use super::Case;
use crate::course::LessonKind;
use crate::diagnosis::Diagnosis;
use crate::grade::checker::Moment;
use crate::grade::{Counterexample, InputTable};
use crate::message::Message;
use crate::msg;
use crate::span::Span;
use crate::sql::mend::slips::end_of_name;
use crate::sql::mend::{Piece, Suspect, Words};
use crate::sql::{Shown, Table};

const MOST_RUNS_SHOWN: usize = 5;

const WRITES: &str = "INSERT UPDATE DELETE MERGE";

/// A task as the last day of a counterexample left it.
struct Task {
    name: String,
    is_resumed: bool,
    /// Its runs, the newest first: their state, their time and their error.
    history: Rc<Table>,
}

/// Adds each stream as the last load found it, and the latest runs of each task.
pub fn show_streams_and_tasks(example: &mut Counterexample, load: &Moment) {
    let now = last_time(example);
    let mut show = |title: Message, table: &Table, most_rows: usize| {
        let mut rows = table.to_rows();
        rows.truncate(most_rows);
        example.inputs.push(InputTable {
            title,
            columns: table
                .columns
                .iter()
                .map(|it| it.name.to_lowercase())
                .collect(),
            rows,
            dimension: None,
        });
    };

    for object in load.before.overview(now) {
        if let (Shown::Stream, Ok(rows)) = (object.shown, &object.rows) {
            let title = msg!(
                "heading-stream",
                table = object.spelling,
                date = now.to_string()
            );
            show(title, rows, usize::MAX);
        }
    }
    for task in tasks_after(load) {
        let title = match task.is_resumed {
            true => msg!("heading-task", task = task.name),
            false => msg!("heading-task-suspended", task = task.name),
        };
        show(title, &task.history, MOST_RUNS_SHOWN);
    }
}

fn last_time(example: &Counterexample) -> NaiveDateTime {
    example.history.days[example.history.days.len() - 1].at
}

fn tasks_after(load: &Moment) -> Vec<Task> {
    let mut tasks = Vec::new();
    for object in load.run.database.overview(load.at) {
        if let (Shown::Task { resumed }, Ok(history)) = (object.shown, object.rows) {
            tasks.push(Task {
                name: object.spelling,
                is_resumed: resumed,
                history,
            });
        }
    }
    tasks
}

/// Why no task has done the load. The tasks' own history is the proof.
pub fn task_never_loads(case: &Case) -> Vec<Suspect> {
    if case.exercise.kind != LessonKind::Pipeline
        || !case.dialect.has_tasks()
        || !case.did_nothing()
    {
        return Vec::new();
    }

    let changed_at = last_time(case.counterexample);
    let tasks = case.load.map(tasks_after).unwrap_or_default();
    if tasks.is_empty() {
        return vec![Suspect {
            span: Span::default(),
            message: msg!("hint-no-task"),
            mended: None,
        }];
    }

    let mut suspects = Vec::new();
    suspects.extend(body_is_one_statement(&case.words));
    for task in &tasks {
        suspects.extend(fault_in_history(case, task, changed_at));
    }
    suspects.extend(stream_on_another_table(case));
    suspects
}

/// `CREATE TASK … AS BEGIN TRANSACTION; UPDATE …`
fn body_is_one_statement(words: &Words) -> Option<Suspect> {
    let task = *words.find("TASK").first()?;
    let statement = words.statement(task);
    let body = *words
        .find_outermost(Piece::new(task, statement.last), "AS")
        .first()?
        + 1;

    let begins_transaction =
        words.is(body, "BEGIN START") && words.is(body + 1, "TRANSACTION WORK ;");
    let leaves_writes_out = words.is(body, WRITES) && words.is(statement.last + 2, WRITES);
    let place = Piece::new(body, statement.last.min(body + 1));
    (begins_transaction || leaves_writes_out)
        .then(|| words.suspect(place, msg!("hint-task-one-statement"), &[]))
}

fn fault_in_history(case: &Case, task: &Task, changed_at: NaiveDateTime) -> Option<Suspect> {
    let words = &case.words;
    let runs = task.history.to_rows();
    let in_state = |state: &str| {
        runs.iter()
            .find(|run| run[0].to_string().starts_with(state))
    };
    let has_run_since =
        |state: &str| in_state(state).is_some_and(|run| run[1].as_timestamp() > Some(changed_at));

    let own_name = task
        .name
        .rsplit('.')
        .next()?
        .trim_matches('"')
        .to_ascii_uppercase();
    let name = words
        .find(&own_name)
        .into_iter()
        .find(|at| words.is(at - 1, "TASK EXISTS ."))?;
    let heading = Piece::new(name, words.statement(name).last);
    let setting = |keyword: &str| Some(*words.find_outermost(heading, keyword).first()?);

    let (place, message) = if has_run_since("SUCCEEDED") {
        return None;
    } else if let Some(run) = in_state("FAILED") {
        (
            name.into(),
            msg!("hint-task-failed", error = run[2].to_string()),
        )
    } else if !task.is_resumed {
        (
            name.into(),
            msg!("hint-task-suspended", task = words.text(name.into())),
        )
    } else if has_run_since("SKIPPED") {
        if let Some(suspect) = stream_on_another_table(case) {
            return Some(suspect);
        }
        let when = setting("WHEN")?;
        (
            Piece::new(when, setting("AS")? - 1),
            msg!("hint-task-skipped"),
        )
    } else {
        let next = in_state("SCHEDULED")?[1].as_timestamp()?;
        let schedule = setting("SCHEDULE")?;
        let message = msg!(
            "hint-task-late",
            changed = changed_at.to_string(),
            next = next.to_string()
        );
        (Piece::new(schedule, schedule + 2), message)
    };
    Some(words.suspect(place, message, &[]))
}

/// `CREATE STREAM … ON TABLE` the dimension.
fn stream_on_another_table(case: &Case) -> Option<Suspect> {
    let words = &case.words;
    let source = &case.exercise.source.table.name;
    let on = words
        .find("ON")
        .into_iter()
        .find(|on| words.is(on + 1, "TABLE"))?;
    let table = Piece::new(on + 2, end_of_name(words, on + 2));
    if words.text(table).eq_ignore_ascii_case(source) {
        return None;
    }
    let message = msg!("hint-stream-on-another-table", table = source);
    Some(words.suspect(table, message, &[words.replace(table, source)]))
}

/// Several writes that read one stream. In a transaction they do something else only if the first
/// has emptied it.
pub fn no_transaction(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut writes = words.find(WRITES);
    writes.retain(|at| words.is(at - 1, "; BEGIN"));
    let has_stream = case.exercise.source.live && case.dialect.has_tasks();
    let applies = has_stream && case.diagnosis != Diagnosis::OpenTransaction;
    let (&[first, .., last], true) = (&writes[..], applies) else {
        return Vec::new();
    };

    // Any COMMIT in between would end the transaction that is tried.
    let mut edits = vec![words.before(first, "BEGIN TRANSACTION;")];
    for commit in words.find("COMMIT") {
        if (first..last).contains(&commit) {
            edits.push(words.replace(commit.into(), "BEGIN TRANSACTION"));
        }
    }
    edits.push(words.after(words.statement(last).last, "; COMMIT"));

    let place = Piece::new(first, first + 1);
    vec![words.suspect(place, msg!("hint-no-transaction"), &edits)]
}

pub fn append_only(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for at in words.find("APPEND_ONLY") {
        let edit = words.replace((at + 2).into(), "FALSE");
        suspects.push(words.suspect(Piece::new(at, at + 2), msg!("hint-append-only"), &[edit]));
    }
    suspects
}

/// `METADATA$ACTION = 'UPDATE'`, which no row has.
pub fn update_as_action(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for action in words.find("METADATA$ACTION") {
        let last = match words.word(action + 1) {
            "=" => action + 2,
            "WHEN" => (action..words.all().last)
                .find(|at| words.is(*at, "END"))
                .unwrap_or(action),
            _ => continue,
        };
        for at in action..=last {
            if words.is(at, "'UPDATE'") && words.is(at - 1, "= WHEN") {
                suspects.push(words.suspect(at.into(), msg!("hint-update-as-action"), &[]));
            }
        }
    }
    suspects
}
