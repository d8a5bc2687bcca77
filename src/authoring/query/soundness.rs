//! A query's expected rows are the solution's. That is fair only if they are the one right result,
//! and of use only if they differ from one history to another.

use std::collections::BTreeSet;

use crate::authoring::{Order, Result};
use crate::course::{Answer, Exercise, History};
use crate::fixture::Fixture;
use crate::grade::{self, Options, Verdict};
use crate::message::Message;
use crate::msg;
use crate::scd::Row;
use crate::sql::{Error, LocatedError, lexemes};
use crate::value::Value;

/// The words that may follow the last ORDER BY.
const AFTER_ORDER: [&str; 6] = ["LIMIT", "FETCH", "OFFSET", "OPTION", "GO", ";"];

/// The columns whose rare values stop the solution, as a zero does that it divides by.
/// `exercise_with` gives the exercise in which some columns have none.
pub fn plain_columns(
    order: &Order,
    exercise_with: impl Fn(&[String]) -> Result<Exercise>,
) -> Result<Vec<String>> {
    let exercise = exercise_with(&[])?;
    if solution_always_runs(order, &exercise) {
        return Ok(Vec::new());
    }

    let mut plain = columns_with_rare_values(&exercise);
    if !solution_always_runs(order, &exercise_with(&plain)?) {
        // It has some other fault, which `require` reports.
        return Ok(plain);
    }
    for position in (0..plain.len()).rev() {
        let column = plain.remove(position);
        if !solution_always_runs(order, &exercise_with(&plain)?) {
            plain.insert(position, column);
        }
    }
    Ok(plain)
}

/// Each is `table.column`.
fn columns_with_rare_values(exercise: &Exercise) -> Vec<String> {
    let dimensions = exercise.dimensions();
    let attributes = dimensions.map(|it| (&it.table.name, &exercise.source.table.fields));
    let facts = exercise.tables.iter().map(|it| (&it.name, &it.fields));

    let mut names = Vec::new();
    for (table, fields) in attributes.chain(facts) {
        for field in fields.iter().filter(|field| !field.rare.is_empty()) {
            names.push(format!("{table}.{}", field.name));
        }
    }
    names
}

fn solution_always_runs(order: &Order, exercise: &Exercise) -> bool {
    let Ok(fixture) = Fixture::new(exercise, order.dialect) else {
        return false;
    };
    let mut histories = grade::histories(exercise, 0).into_iter();
    histories.all(|history| result_on(&fixture, &history, false).is_ok())
}

/// Gives the solution's ORDER BY, if it has one that leaves no two rows tied.
pub fn require(
    order: &Order,
    exercise: &Exercise,
    notes: &mut Vec<Message>,
) -> Result<Option<String>> {
    let has_ties = || order.unsupported(msg!("make-query-ties"));

    let mut results = BTreeSet::new();
    let fixture = Fixture::new(exercise, order.dialect).map_err(|it| order.refusal(it))?;
    for history in grade::histories(exercise, 0) {
        let result = |is_reversed| {
            result_on(&fixture, &history, is_reversed).map_err(|located| {
                let why = located.error.say(order.phrases);
                order.refusal(Error::rejected(msg!("make-query-fails", why = why)))
            })
        };
        let rows = result(false)?;
        if rows != result(true)? {
            return Err(has_ties());
        }
        if !history.is_sample {
            results.insert(rows);
        }
    }
    if results.len() < 2 {
        return Err(order.unsupported(msg!("make-query-constant")));
    }

    let solution = &order.request.review.load;
    let Some(clause) = last_order_by(solution, order) else {
        return Ok(None);
    };
    let width = results.iter().flatten().next().map_or(0, Vec::len);
    let mut sorted = exercise.clone();
    sorted.ordered = true;

    // Where no rows are tied, a further column to sort by changes nothing, whichever way it goes.
    let (head, tail) = solution.split_at(clause.end);
    let mut is_total = true;
    for column in 1..=width {
        for direction in ["ASC", "DESC"] {
            let variant = Answer::Sql(format!("{head}, {column} {direction}{tail}"));
            if fails(&sorted, order, &variant) {
                is_total = false;
                if fails(exercise, order, &variant) {
                    return Err(has_ties());
                }
            }
        }
    }
    if !is_total {
        notes.push(msg!("make-order-is-free"));
    }
    let words: Vec<&str> = solution[clause].split_whitespace().collect();
    Ok(is_total.then(|| words.join(" ")))
}

/// The solution's rows, sorted. A warehouse may read each table in any order.
fn result_on(
    fixture: &Fixture,
    history: &History,
    is_reversed: bool,
) -> std::result::Result<Vec<Row>, LocatedError> {
    let (options, today) = (Fixture::options(), &history.loads()[0]);
    let mut database = fixture.deliver(fixture.start(history, options)?, today, options)?;
    if is_reversed {
        let paths: Vec<String> = database.spellings().map(|(_, path)| path).collect();
        for path in paths {
            if let Some(table) = database.table(&path) {
                let rows = table.to_rows().into_iter().rev().collect();
                database.set_rows(&path, rows);
            }
        }
    }

    let run = fixture.solution()?.run(database, today.at, options);
    if let Some(error) = run.error {
        return Err(error);
    }
    let result = run.reports.iter().rev().find_map(|report| report.rows());
    let rows = result.map(|(_, rows)| rows).unwrap_or_default().iter();
    let sure = |row: &Row| -> Vec<Value> { row.iter().map(grade::sure_digits).collect() };
    let mut rows: Vec<Row> = rows.map(sure).collect();
    rows.sort();
    Ok(rows)
}

fn fails(exercise: &Exercise, order: &Order, answer: &Answer) -> bool {
    let options = Options {
        verdict_only: true,
        ..Options::default()
    };
    grade::check(exercise, order.dialect, answer, options).verdict == Verdict::Fail
}

/// The bytes of the ORDER BY of the last statement, outside all brackets.
fn last_order_by(sql: &str, order: &Order) -> Option<std::ops::Range<usize>> {
    let mut clause = None;
    let mut is_inside = false;
    let mut depth = 0;
    for span in lexemes(sql, order.dialect) {
        let word = span.text(sql).to_uppercase();
        let (start, end) = (span.start.offset(sql), span.end.offset(sql));
        match word.as_str() {
            "(" => depth += 1,
            ")" => depth -= 1,
            _ if depth > 0 => {}
            "SELECT" => (clause, is_inside) = (None, false),
            "ORDER" => (clause, is_inside) = (Some(start..end), true),
            other if AFTER_ORDER.contains(&other) => is_inside = false,
            _ => {}
        }
        if let Some(bytes) = clause.as_mut().filter(|_| is_inside) {
            bytes.end = end;
        }
    }
    clause
}
