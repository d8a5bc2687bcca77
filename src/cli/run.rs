//! `scd run`.

use std::path::PathBuf;

use chrono::NaiveDateTime;
use clap::{Args, ValueEnum};

use super::json::json_report;
use super::load::{Load, LoadArgs};
use super::output::{print, warn};
use super::table::text_table;
use super::underline::underlined;
use super::warehouse::WarehouseArgs;
use super::workspace::WorkspaceFile;
use super::{Result, Status, english, files};
use crate::message::{Language, Phrases};
use crate::sql::{
    Column, Database, ErrorKind, Options, Output, Report, Rules, Script, Session, mend,
};
use crate::value::Value;
use crate::{csv, msg};

#[derive(Args)]
pub struct RunArgs {
    /// The script, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    warehouse: WarehouseArgs,
    /// A workspace file that keeps the tables between runs. It is made if missing
    #[arg(long)]
    db: Option<PathBuf>,
    #[command(flatten)]
    csv: LoadArgs,
    /// After an error, go on as the dialect's own command-line client would
    #[arg(long)]
    keep_going: bool,
    #[arg(long, default_value = "table")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
}

/// Input is read before the workspace is locked, and output is printed after it is saved. So
/// another scd at either end of a pipe can use the same workspace, and a reader that stops can't
/// cost a write.
pub fn run(args: &RunArgs) -> Result<Status> {
    let sql = files::text(&args.file)?;
    let loads = args.csv.read_files()?;

    let file = args.db.as_deref().map(WorkspaceFile::open).transpose()?;
    let database = args.warehouse.database(file.as_ref())?;
    let rules = database.rules();
    let now = args.warehouse.start_time(&database);
    let (reports, session) = execute(args, &sql, &loads, database, now)?;

    let errors = reports.iter().filter_map(|report| report.error.as_ref());
    let error_kinds: Vec<ErrorKind> = errors.map(|error| error.kind).collect();
    let is_left_open = session.in_transaction() && error_kinds.is_empty();
    let reached_limit = error_kinds.contains(&ErrorKind::Limit);

    let saved = match file {
        Some(file) if !reached_limit => file.save(&session.close()),
        _ => Ok(()),
    };

    for report in &reports {
        print_report(report, args, &sql, rules);
    }
    if is_left_open {
        warn(format!("{}\n", english(&msg!("left-open"))));
    }
    if reached_limit && let Some(path) = &args.db {
        let path = path.display();
        warn(format!(
            "The script reached a limit, so none of it was saved in {path}.\n"
        ));
    }

    saved?;
    let worst = error_kinds.into_iter().map(Status::from).max();
    Ok(worst.unwrap_or(Status::Success))
}

/// Runs the tasks that are due, loads the CSV files, and runs the script.
fn execute(
    args: &RunArgs,
    sql: &str,
    loads: &[Load],
    database: Database,
    now: NaiveDateTime,
) -> Result<(Vec<Report>, Session)> {
    // The tasks were due before the files came, and would date their rows too early if they saw
    // them.
    let mut tasks = Session::new(database, now, Options::default());
    let caught_up = tasks.catch_up();
    let mut database = tasks.close();
    args.csv.load_into(&mut database, loads)?;

    let script = Script::parse(sql, database.dialect());
    let options = Options {
        keep_going: args.keep_going,
        ..Options::default()
    };
    let mut session = Session::new(database.clone(), now, options);
    let mut reports = match caught_up {
        Ok(()) => session.run(&script),
        Err(error) => vec![Report {
            error: Some(error),
            ..Report::default()
        }],
    };

    let dialect = database.dialect();
    let error_of = |mended: &str| {
        let mut session = Session::new(database.clone(), now, Options::default());
        let reports = session.run(&Script::parse(mended, dialect));
        reports.into_iter().find_map(|report| report.error)
    };
    // A later error may only follow from the first.
    if let Some(error) = reports.iter_mut().find_map(|report| report.error.as_mut()) {
        *error = mend::explain(error.clone(), sql, dialect, &error_of);
    }
    Ok((reports, session))
}

/// Results go to standard output. Notices go to standard error, and so does an error unless it is
/// a line of the JSON.
fn print_report(report: &Report, args: &RunArgs, sql: &str, rules: &Rules) {
    let phrases = Phrases::of_engine(Language::En);
    for notice in report.remarks(&phrases) {
        warn(format!("{notice}\n"));
    }

    let spell = match args.format {
        Format::Json => return print(format!("{}\n", json_report(report, &phrases))),
        Format::Table => as_table,
        Format::Csv => as_csv,
    };
    let texts = report.outputs.iter().map(|output| spell(output, rules));
    print(texts.collect::<String>());

    if let Some(error) = &report.error {
        let file_name = args.file.to_string_lossy();
        warn(underlined(error, &error.say(&phrases), &file_name, sql));
    }
}

fn shown(columns: &[Column], rows: &[Vec<Value>], rules: &Rules) -> Vec<Vec<Value>> {
    let show = |(column, cell): (&Column, &Value)| column.shown(cell, rules);
    rows.iter()
        .map(|row| columns.iter().zip(row).map(show).collect())
        .collect()
}

fn as_table(output: &Output, rules: &Rules) -> String {
    match output {
        Output::Rows { columns, rows } => {
            let names: Vec<String> = columns.iter().map(|column| column.name.clone()).collect();
            format!(
                "{}({})\n\n",
                text_table(&names, &shown(columns, rows, rules)),
                count_of_rows(rows.len())
            )
        }
        Output::Affected(count) => format!("{} affected\n\n", count_of_rows(*count)),
    }
}

fn as_csv(output: &Output, rules: &Rules) -> String {
    match output {
        Output::Rows { columns, rows } => {
            let names = columns.iter().map(|column| column.name.as_str());
            csv::write(names, shown(columns, rows, rules).iter().map(Vec::as_slice))
        }
        Output::Affected(_) => String::new(),
    }
}

fn count_of_rows(count: usize) -> String {
    match count {
        1 => "1 row".to_owned(),
        _ => format!("{count} rows"),
    }
}
