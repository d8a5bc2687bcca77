//! The draft of an exercise whose answer is a daily load.

mod naturals;
mod rows;
mod samples;
mod story;

use self::story::{ToldDay, tell};
use super::text;
use super::{Draft, Order, Result};
use crate::course::{Day, Exercise, Field, LessonKind};
use crate::fixture::OwnTables;
use crate::msg;
use crate::protocol::{LoadDesign, ReviewVerdict};
use crate::review::design_file::write::{comment, setting};
use crate::review::lesson::{GivenTables, is_negative, ruled_out};
use crate::review::subject::Subject;
use crate::review::{self, Spellings, Trial, write_in_lesson};
use crate::sql::Database;

pub fn draft(order: &Order) -> Result<Draft> {
    let (request, phrases) = (&order.request.review, order.phrases);
    let report = review::review(request, order.dialect, phrases, order.progress);
    let (ReviewVerdict::Pass, Some(mut design)) = (report.verdict, report.design.clone()) else {
        return Err(Box::new(report));
    };

    let subject = Subject::prepare(order.dialect, &request.tables, &request.load);
    let subject = subject.map_err(|error| order.refusal(error))?;
    if subject.is_only_triggers() {
        return Err(order.unsupported(msg!("make-only-triggers")));
    }
    let tables = match &subject.presumed_use {
        Some(opening) => format!("{opening}\n{}", subject.tables_sql),
        None => subject.tables_sql.clone(),
    };
    require_tables(order, &tables, &subject, &design)?;
    let trial = Trial::new(&subject, &design).map_err(|error| order.refusal(error))?;

    let spellings = Spellings::new(&subject, &design.dimension);
    let mut notes = Vec::new();
    for (key, why) in ruled_out(design.tries, &trial.exercise.source) {
        let why = spellings.in_message(&why);
        notes.push(msg!("make-try-ruled-out", key = key, why = why));
    }
    design.tries.duplicates &= trial.exercise.source.duplicates;
    design.tries.late_rows &= trial.exercise.source.late;

    let source = spellings.in_text(&design.source);
    let source_path = spellings.in_text(&trial.exercise.source.table.name);
    let dimension = spellings.in_text(&design.dimension);
    let starter_comment = msg!("make-starter-load", dimension = &dimension);
    let bundle_with = |days: &str| {
        order.bundle(
            toml_before_days(order, &trial, &design) + days,
            tables.clone(),
            text::starter(&starter_comment, &source_path, phrases),
            text::of_load(&source, &dimension, phrases),
        )
    };

    // The example is made for the exercise as a learner's engine will read it.
    let first_day = format!("[[days]]\nat = \"{}\"\n", subject.first_day());
    let mut exercise = order.read(&bundle_with(&first_day))?;
    let samples = samples::extracts(&subject, &mut exercise);
    let days = tell(&exercise, &samples.extracts);
    if days.is_empty() {
        return Err(order.unsupported(msg!("fields-no-row", table = &source)));
    }

    let emptied = subject.emptied_in(&trial.start);
    if emptied.iter().any(|table| table.name == design.dimension) {
        notes.push(msg!("make-samples-loaded", table = &dimension));
    }
    notes.extend(samples.left_out.iter().map(|it| spellings.in_message(it)));
    if !samples.altered.is_empty() {
        let columns: Vec<&str> = samples.altered.iter().map(String::as_str).collect();
        let columns = spellings.in_text(&columns.join(", "));
        notes.push(msg!("make-samples-altered", columns = columns));
    }
    for name in unchecked_tables(&trial, &design, &days[0].day) {
        notes.push(msg!(
            "make-table-unchecked",
            table = spellings.in_text(name)
        ));
    }
    Ok(Draft {
        bundle: bundle_with(&toml_of_days(order, &exercise, &days)),
        report,
        notes,
    })
}

/// The columns in which a load's exercise tries negative numbers. Any other exercise has none.
pub fn signed_columns(exercise: &Exercise) -> Vec<String> {
    let is_signed =
        |field: &&Field| exercise.kind == LessonKind::Load && field.rare.iter().any(is_negative);
    let fields = exercise.source.table.fields.iter().filter(is_signed);
    fields.map(|field| field.name.clone()).collect()
}

/// Learners get the tables' script and not the solution, so that script must make all that is judged.
fn require_tables(
    order: &Order,
    tables: &str,
    solved: &Subject,
    design: &LoadDesign,
) -> Result<()> {
    let given = GivenTables::new(order.dialect, tables).map_err(|error| order.refusal(error))?;

    let judged = [&design.source, &design.dimension].into_iter();
    for name in judged.chain(&design.current_table) {
        let columns_in = |subject: &Subject| subject.table(name).map(|it| it.column_names());
        if columns_in(&given.subject) != columns_in(solved) {
            return Err(order.unsupported(msg!("make-table-of-solution", table = name)));
        }
    }
    Ok(())
}

/// The other tables in which the solution leaves rows, such as a log, or facts.
fn unchecked_tables<'t>(trial: &'t Trial, design: &LoadDesign, first_day: &Day) -> Vec<&'t str> {
    let Ok(before) = trial.deliver(trial.start(), &first_day.rows, first_day.at) else {
        return Vec::new();
    };
    let after = trial.subject.run(before.clone(), first_day.at).database;

    let mut names = Vec::new();
    for table in &trial.subject.tables {
        let is_judged = [&design.source, &design.dimension].contains(&&table.name)
            || design.current_table.as_ref() == Some(&table.name);
        let rows_in = |database: &Database| database.table(&table.path).map(|it| it.to_rows());
        if !is_judged && rows_in(&before) != rows_in(&after) {
            names.push(table.name.as_str());
        }
    }
    names
}

fn toml_before_days(order: &Order, trial: &Trial, design: &LoadDesign) -> String {
    let mut toml = order.toml_head("load");

    for target in trial.exercise.dimensions() {
        let given = trial.start.table(&target.table.name);
        let made = &target.standing[given.map_or(0, |table| table.rows.len())..];
        if !made.is_empty() {
            let columns: Vec<usize> = (0..target.table.fields.len()).collect();
            toml += "\n";
            toml += &comment(msg!("make-toml-standing"), order.phrases);
            toml += &format!("standing = {}\n", rows::as_toml(made, &columns));
        }
    }

    toml += "\n";
    toml += &comment(msg!("make-toml-design"), order.phrases);
    toml + &write_in_lesson(design, order.phrases) + "\n"
}

fn toml_of_days(order: &Order, exercise: &Exercise, days: &[ToldDay]) -> String {
    let fields = &exercise.source.table.fields;
    let columns: Vec<usize> = (0..fields.len()).filter(|at| !fields[*at].blank).collect();
    let written = fields.iter().filter(|field| !field.blank);
    let names: Vec<&str> = written.map(|field| field.name.as_str()).collect();

    let heading = msg!("make-toml-days", columns = names.join(" | "));
    let mut toml = comment(heading, order.phrases);
    for (index, told) in days.iter().enumerate() {
        toml += "\n[[days]]\n";
        for event in &told.events {
            toml += &comment(event.clone(), order.phrases);
        }
        toml += &setting("at", &told.day.at.to_string());
        if index == 0 || told.day.rows != days[index - 1].day.rows {
            toml += &format!("rows = {}\n", rows::as_toml(&told.day.rows, &columns));
        }
    }
    toml
}
