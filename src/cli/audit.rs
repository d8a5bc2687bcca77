//! `scd audit`.

use std::path::{Path, PathBuf};

use chrono::Utc;
use clap::{Args, ValueEnum};
use serde_json::json;

use super::files::{self, InFile};
use super::load::CsvArgs;
use super::output::print;
use super::table::{printable, text_table};
use super::warehouse::dialect_help;
use super::workspace::WorkspaceFile;
use super::{Result, Status, english};
use crate::audit::{Findings, Source};
use crate::dialect::Dialect;
use crate::message::{Language, Phrases};
use crate::protocol::{AuditChoices, AuditEnds, AuditReport};
use crate::{csv, msg};

/// The other formats have them all.
const MOST_FAULTS_AS_TEXT: usize = 50;

#[derive(Args)]
pub struct AuditArgs {
    /// A CSV file, or - for standard input. With --db, the name of a table
    file: PathBuf,
    /// A workspace file, as scd run keeps
    #[arg(long)]
    db: Option<PathBuf>,
    /// A column of the business key. Give it once for each
    #[arg(long, value_name = "COLUMN")]
    key: Vec<String>,
    /// The column that starts a version
    #[arg(long, value_name = "COLUMN")]
    from: Option<String>,
    /// The column that ends a version
    #[arg(long, value_name = "COLUMN")]
    to: Option<String>,
    /// The column that marks the current version
    #[arg(long, value_name = "COLUMN")]
    flag: Option<String>,
    /// Versions have no dates
    #[arg(long, conflicts_with_all = ["from", "to"])]
    no_dates: bool,
    /// Versions have no end
    #[arg(long, conflicts_with = "to")]
    no_end: bool,
    /// No column marks the current version
    #[arg(long, conflicts_with_all = ["flag", "current"])]
    no_flag: bool,
    /// What the flag holds on a current version
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    current: Option<String>,
    /// Whether a version ends as the next starts, or how long before
    #[arg(long)]
    ends: Option<AuditEnds>,
    /// An end on this date or later is open, as an empty one is
    #[arg(long, value_name = "YYYY-MM-DD")]
    open_end: Option<String>,
    /// A column in which two versions in a row may differ. Give it once for each
    #[arg(long, value_name = "COLUMN")]
    attribute: Vec<String>,
    /// Keys may leave and return, so a gap is no fault
    #[arg(long)]
    allow_gaps: bool,
    #[command(flatten)]
    csv: CsvArgs,
    #[arg(long, default_value = "text")]
    format: Format,
    #[arg(long, help = dialect_help("It is that of --format sql. The default is the first, or the workspace's"))]
    dialect: Option<Dialect>,
    /// The language of the sentences
    #[arg(long, default_value = "en")]
    lang: Language,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    /// The checks as a query, to run on the real table
    Sql,
}

pub fn audit(args: &AuditArgs) -> Result<Status> {
    let phrases = Phrases::of_engine(args.lang);
    let source = match &args.db {
        Some(workspace) => read_table(workspace, &args.file.to_string_lossy())?,
        None => args
            .csv
            .read_to_audit(&args.file, &table_name(&args.file))?,
    };

    let findings = match Findings::new(&source, &args.choices()) {
        Ok(findings) => findings,
        Err(question) => {
            let question = phrases.say(&question);
            if args.format == Format::Json {
                print(format!("{}\n", json!({ "question": question })));
            }
            let options = phrases.say(&msg!("audit-options"));
            let text = format!("{}\n{options}", printable(&question));
            return Err(files::error(&args.file, text));
        }
    };

    let report = findings.report(&phrases);
    print(match args.format {
        Format::Text => as_text(&findings, &report, &phrases),
        Format::Json => serde_json::to_string(&report).in_file(&args.file)? + "\n",
        Format::Csv => {
            let (names, rows) = findings.fault_table(&report);
            csv::write(
                names.iter().map(String::as_str),
                rows.iter().map(Vec::as_slice),
            )
        }
        Format::Sql => {
            let dialect = args.dialect.or(source.dialect).unwrap_or_default();
            findings.sql(dialect, &phrases)
        }
    });

    if report.faults.is_empty() {
        Ok(Status::Success)
    } else {
        Ok(Status::Failure)
    }
}

impl AuditArgs {
    fn choices(&self) -> AuditChoices {
        let column = |name: &Option<String>, is_absent: bool| {
            if is_absent {
                Some(String::new())
            } else {
                name.clone()
            }
        };
        AuditChoices {
            key: self.key.clone(),
            from: column(&self.from, self.no_dates),
            to: column(&self.to, self.no_dates || self.no_end),
            flag: column(&self.flag, self.no_flag),
            current: self.current.clone(),
            ends: self.ends,
            open_end: self.open_end.clone(),
            attributes: Some(self.attribute.clone()).filter(|names| !names.is_empty()),
            allow_gaps: self.allow_gaps,
        }
    }
}

fn read_table(workspace: &Path, name: &str) -> Result<Source> {
    // Opening one that is missing would make it.
    files::size(workspace)?;
    let file = WorkspaceFile::open(workspace)?;
    let Some(database) = file.stored() else {
        return Err(files::error(workspace, "this workspace is empty."));
    };
    Source::of_table(database, name, Utc::now().naive_utc())
        .map_err(|message| files::error(workspace, english(&message)))
}

/// An export is usually named after its table.
fn table_name(file: &Path) -> String {
    match file.file_stem() {
        Some(stem) if file != "-" => stem.to_string_lossy().into_owned(),
        _ => "dimension".to_owned(),
    }
}

fn as_text(findings: &Findings, report: &AuditReport, phrases: &Phrases) -> String {
    let mut text = String::new();
    for sentence in &report.description {
        text += &format!("{}\n", printable(sentence));
    }

    if !report.faults.is_empty() {
        let (names, rows) = findings.fault_table(report);
        let (shown, others) = rows.split_at(rows.len().min(MOST_FAULTS_AS_TEXT));
        text += &format!("\n{}", text_table(&names, shown));
        if !others.is_empty() {
            text += &phrases.say(&msg!("audit-more-faults", count = others.len()));
            text += "\n";
        }
    }

    text += "\n";
    for (kind, count) in &report.counts {
        let meaning = phrases.say(&msg!("audit-meaning", kind = kind.id()));
        text += &format!("{count:>6}  {:<16}  {meaning}\n", kind.id());
    }
    format!("{text}\n{}\n", report.summary)
}
