//! `scd review`.

pub mod print;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use self::print::{Printer, Source};
use super::warehouse::dialect_help;
use super::{Result, Status, files, output};
use crate::dialect::Dialect;
use crate::message::{Language, Phrases};
use crate::protocol::{HarderSources, Review, ReviewVerdict};
use crate::review::subject::{LOAD_FILE, TABLES_FILE};
use crate::review::{self, DESIGN_FILE, DesignFile, Report};

#[derive(Args)]
pub struct ReviewArgs {
    /// The load, which runs on each load day
    load: PathBuf,
    /// The script that makes the tables, which runs once
    #[arg(long, value_name = "FILE")]
    tables: PathBuf,
    #[arg(long, help = dialect_help("The default is the first"))]
    dialect: Option<Dialect>,
    /// What the load is meant to do, as TOML. What it leaves out is worked out
    #[arg(long, value_name = "FILE")]
    design: Option<PathBuf>,
    /// Write what was worked out, to edit and give back as --design
    #[arg(long, value_name = "FILE")]
    save_design: Option<PathBuf>,
    /// Write a script for each finding, which shows it on a real warehouse
    #[arg(long, value_name = "DIR")]
    save_scripts: Option<PathBuf>,

    /// Also try extracts with several rows for one key
    #[arg(long)]
    duplicates: bool,
    /// Also try a second load on the same day, with other values
    #[arg(long)]
    twice_a_day: bool,
    /// Also try rows that are older than ones already loaded
    #[arg(long)]
    late_rows: bool,
    /// Also try losing the connection after each statement
    #[arg(long)]
    lost_connection: bool,

    /// en, fr, pt or ru
    #[arg(long, default_value = "en")]
    lang: Language,
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn review(args: &ReviewArgs) -> Result<Status> {
    let request = args.read()?;
    if let Some(path) = &args.save_design {
        args.check_design_may_replace(path)?;
    }

    let phrases = Phrases::of_engine(args.lang);
    let report = review::review(&request, args.dialect.unwrap_or_default(), &phrases, None);

    let mut sources = vec![
        Source::new(LOAD_FILE, &args.load, &request.load),
        Source::new(TABLES_FILE, &args.tables, &request.tables),
    ];
    if let (Some(path), Some(text)) = (&args.design, &request.design_file) {
        sources.push(Source::new(DESIGN_FILE, path, text));
    }
    let printer = Printer {
        report: &report,
        sources,
        phrases: &phrases,
    };
    output::print(match args.format {
        Format::Text => printer.text(),
        Format::Json => format!("{}\n", printer.json()),
    });

    if let Some(path) = &args.save_design {
        save_design(&report, path, &phrases)?;
    }
    if let Some(folder) = &args.save_scripts {
        args.save_scripts(&report, folder)?;
    }
    Ok(status_of(&report, args.design.is_some()))
}

impl ReviewArgs {
    fn read(&self) -> Result<Review> {
        if self.inputs().filter(|path| *path == "-").count() > 1 {
            return Err("only one of the files can be standard input.".to_owned());
        }
        Ok(Review {
            tables: files::text(&self.tables)?,
            load: files::text(&self.load)?,
            design: None,
            conventions: None,
            design_file: self.design.as_deref().map(files::text).transpose()?,
            tries: HarderSources {
                duplicates: self.duplicates,
                twice_a_day: self.twice_a_day,
                late_rows: self.late_rows,
                lost_connection: self.lost_connection,
            },
        })
    }

    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.load, &self.tables].into_iter().chain(&self.design)
    }

    fn check_is_no_input(&self, path: &Path) -> Result<()> {
        let is_it = |input: &PathBuf| files::is_same(input, path);
        if self.inputs().any(is_it) {
            let reason =
                "the review reads this file, so it won't write over it. Choose another name.";
            return Err(files::error(path, reason));
        }
        Ok(())
    }

    /// Only an earlier design is written over.
    fn check_design_may_replace(&self, path: &Path) -> Result<()> {
        self.check_is_no_input(path)?;
        if files::is_file(path) && DesignFile::read(&files::text(path)?).is_err() {
            let reason = "this file is not a design, so it is left as it is. Choose another name.";
            return Err(files::error(path, reason));
        }
        Ok(())
    }

    /// Each is named after its place in the list and its diagnosis: `1-missed-null-change.sql`.
    fn save_scripts(&self, report: &Report, folder: &Path) -> Result<()> {
        for (number, fault) in (1..).zip(&report.findings) {
            if fault.script.is_empty() {
                continue;
            }
            let name = fault.diagnosis.map_or("error", |diagnosis| diagnosis.id());
            let path = folder.join(format!("{number}-{name}.sql"));
            self.check_is_no_input(&path)?;
            files::replace(&path, fault.script.as_bytes())?;
        }
        Ok(())
    }
}

pub fn status_of(report: &Report, has_design_file: bool) -> Status {
    let file = report
        .error
        .as_ref()
        .and_then(|error| error.file.as_deref());
    match report.verdict {
        _ if has_design_file && file == Some(DESIGN_FILE) => Status::Misuse,
        ReviewVerdict::Pass => Status::Success,
        ReviewVerdict::Unclear => Status::Misuse,
        ReviewVerdict::Unsupported => Status::Unsupported,
        ReviewVerdict::Error | ReviewVerdict::Fail => Status::Failure,
    }
}

fn save_design(report: &Report, path: &Path, phrases: &Phrases) -> Result<()> {
    match &report.design {
        Some(design) => files::replace(path, review::write_design(design, phrases).as_bytes()),
        None => {
            let reason = "no design was worked out, so none was saved.\n";
            output::warn(files::error(path, reason));
            Ok(())
        }
    }
}
