//! `scd new`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output::print;
use super::review::print::{Printer, Source};
use super::review::status_of;
use super::warehouse::dialect_help;
use super::{Result, Status, english, files, lessons};
use crate::authoring::{self, Made};
use crate::dialect::Dialect;
use crate::message::{Language, Phrases};
use crate::msg;
use crate::protocol::{Files, MakeLesson, Review, is_lesson_id};
use crate::review::DESIGN_FILE;
use crate::review::subject::{LOAD_FILE, TABLES_FILE};

/// The built-in exercise that a new one starts as, if there is no solution to make it of.
const TEMPLATE: &str = "product-prices";

#[derive(Args)]
pub struct NewArgs {
    /// The exercise's folder, whose name is its id
    dir: PathBuf,
    /// The script that makes the tables, with any sample rows
    #[arg(long, value_name = "FILE", requires = "solution")]
    tables: Option<PathBuf>,
    /// A right answer: a daily load, or a query
    #[arg(long, value_name = "FILE", requires = "tables")]
    solution: Option<PathBuf>,
    #[arg(long, requires = "tables", help = dialect_help("The default is the first"))]
    dialect: Option<Dialect>,
    /// What the solution is meant to do, as for `scd review`. What it leaves out is worked out
    #[arg(long, value_name = "FILE", requires = "tables")]
    design: Option<PathBuf>,
    /// The language of the exercise's text: en, fr, pt or ru
    #[arg(long, default_value = "en")]
    lang: Language,
}

pub fn new(args: &NewArgs) -> Result<Status> {
    let id = id_of_new_folder(&args.dir)?;
    let phrases = Phrases::of_engine(args.lang);

    let lesson = match (&args.tables, &args.solution) {
        (Some(tables), Some(solution)) => match args.make(id, tables, solution, &phrases)? {
            Ok(lesson) => lesson,
            Err(refusal) => return Ok(refusal),
        },
        _ => template(args.lang)?,
    };
    for (path, text) in lesson {
        files::replace(&args.dir.join(path), text.as_bytes())?;
    }

    let next = match args.solution {
        Some(_) => msg!("make-next"),
        None => msg!("make-next-of-template"),
    };
    let next = next.with("text", format!("{}.md", args.lang));
    let next = next.with("folder", as_argument(&args.dir));
    print(format!("{}\n", phrases.say(&next)));
    Ok(Status::Success)
}

impl NewArgs {
    /// Prints what was worked out. Gives the lesson's files, or the status of its refusal.
    fn make(
        &self,
        id: String,
        tables: &Path,
        solution: &Path,
        phrases: &Phrases,
    ) -> Result<std::result::Result<Files, Status>> {
        let inputs = [Some(tables), Some(solution), self.design.as_deref()];
        if inputs.iter().flatten().filter(|path| **path == "-").count() > 1 {
            return Err("only one of the files can be standard input.".to_owned());
        }
        let review = Review {
            tables: files::text(tables)?,
            load: files::text(solution)?,
            design_file: self.design.as_deref().map(files::text).transpose()?,
            ..Review::default()
        };
        let request = MakeLesson { id, review };
        let mut made = authoring::make(&request, self.dialect.unwrap_or_default(), phrases, None);

        if let Some(bundle) = made.bundle.take() {
            print(summary(&made, phrases));
            return Ok(Ok(bundle.files));
        }

        // A review would send them to an option that only it has.
        let question = made.report.question.as_ref();
        if let Some(question) = question.filter(|it| it.choices.is_empty()) {
            let how = phrases.say(&msg!("make-answer-freely"));
            print(format!("unclear: {}\n\n{how}\n", question.text));
            return Ok(Err(Status::Misuse));
        }

        let review = &request.review;
        let mut sources = vec![
            Source::new(LOAD_FILE, solution, &review.load),
            Source::new(TABLES_FILE, tables, &review.tables),
        ];
        if let (Some(path), Some(text)) = (&self.design, &review.design_file) {
            sources.push(Source::new(DESIGN_FILE, path, text));
        }
        let printer = Printer {
            report: &made.report,
            sources,
            phrases,
        };
        print(printer.text());

        let mut last = msg!("make-nothing-written");
        if made.report.error.is_some() && self.dialect.is_none() {
            last = msg!("make-which-dialect", dialect = Dialect::default().title());
        }
        print(format!("\n{}\n", phrases.say(&last)));
        Ok(Err(status_of(&made.report, self.design.is_some())))
    }
}

/// The rules that were worked out, and then the notes.
fn summary(made: &Made, phrases: &Phrases) -> String {
    let mut text = format!("{}\n", phrases.say(&msg!("make-heading-design")));
    for sentence in &made.report.description {
        let mark = if sentence.is_surprising { '!' } else { '-' };
        text += &format!("{mark} {}\n", sentence.text);
    }
    if !made.notes.is_empty() {
        text += &format!("\n{}\n", phrases.say(&msg!("make-heading-notes")));
    }
    for note in &made.notes {
        text += &format!("- {note}\n");
    }
    text + "\n"
}

/// Refuses a folder that holds anything, and one whose name `scd verify` would refuse.
fn id_of_new_folder(folder: &Path) -> Result<String> {
    if files::is_file(folder) {
        return Err(files::error(folder, "this is a file. Name a new folder."));
    }
    if files::has_entries(folder) {
        return Err(files::error(folder, "this folder is not empty."));
    }

    // Only its full path tells the name of `.`, or of what a link leads to.
    let path = files::full_path(folder).unwrap_or_else(|_| folder.to_owned());
    let id = path.file_name().unwrap_or_default().to_string_lossy();
    if !is_lesson_id(&id) {
        return Err(files::error(folder, english(&msg!("lesson-id", id = &*id))));
    }
    Ok(id.into_owned())
}

fn template(language: Language) -> Result<Files> {
    let own_text = format!("{language}.md");

    let mut lesson = Files::new();
    for (path, text) in lessons::read_course(None)?.files_of(TEMPLATE) {
        let is_translation = path.ends_with(".md") && path != own_text;
        // A new exercise has the usual dialects, and so one solution fewer to keep up.
        if is_translation || path.ends_with(".mysql.sql") {
            continue;
        }
        let lines = text.split_inclusive('\n');
        let kept = lines.filter(|line| !line.starts_with("dialects ="));
        lesson.insert(path, kept.collect());
    }
    Ok(lesson)
}

/// As it can be pasted in a command.
fn as_argument(folder: &Path) -> String {
    let text = folder.display().to_string();
    if text.contains(' ') {
        return format!("\"{text}\"");
    }
    text
}
