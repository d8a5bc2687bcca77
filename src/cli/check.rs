//! `scd check`.

use std::path::PathBuf;

use clap::Args;

use super::grades::{Format, GradePrinter};
use super::output::Progress;
use super::submissions::{Held, Submission, gather};
use super::warehouse::dialect_help;
use super::{Result, Status, english, lessons};
use crate::course::{Course, Exercise, Lesson};
use crate::dialect::Dialect;
use crate::message::{Language, Phrases};
use crate::{grade, msg};

#[derive(Args)]
pub struct CheckArgs {
    /// The exercise's id
    exercise: String,
    /// Answers: SQL files, dbt project folders or exported progress files, or folders of those
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(long, help = dialect_help("The default is the first that the exercise offers"))]
    dialect: Option<Dialect>,
    /// en, fr, pt or ru
    #[arg(long, default_value = "en")]
    lang: Language,
    /// Picks other random histories
    #[arg(long, default_value = "0")]
    seed: u64,
    /// A folder of your own exercises
    #[arg(long)]
    lessons: Option<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn check(args: &CheckArgs) -> Result<Status> {
    let course = lessons::read_course(args.lessons.as_deref())?;
    let exercise = find_exercise(&course, &args.exercise)?;
    let dialect = args.dialect.unwrap_or(exercise.dialects[0]);
    if !exercise.dialects.contains(&dialect) {
        return Err(english(&msg!(
            "dialect-not-offered",
            dialect = dialect.title()
        )));
    }

    let mut submissions = Vec::new();
    for path in &args.files {
        submissions.extend(gather(path, &exercise, dialect));
    }

    let printer = GradePrinter {
        format: args.format,
        exercise: &exercise,
        phrases: &Phrases::of_engine(args.lang),
    };
    printer.print_header();

    let progress = Progress::new(submissions.len());
    let mut worst = None;
    for submission in &submissions {
        worst = worst.max(Some(grade_and_print(submission, args.seed, &printer)));
        progress.advance();
    }
    worst.ok_or_else(|| "there are no answers in that folder.".to_owned())
}

fn find_exercise(course: &Course, id: &str) -> Result<Box<Exercise>> {
    match course.lesson(id) {
        Some(Ok(Lesson::Exercise(exercise))) => Ok(exercise),
        Some(Ok(Lesson::Quiz(_))) => Err(format!("{id} is a quiz, which is answered in the page.")),
        Some(Err(error)) => Err(lessons::spell_error(error)),
        None => Err(lessons::no_such_exercise(course, id)),
    }
}

fn grade_and_print(submission: &Submission, seed: u64, printer: &GradePrinter) -> Status {
    let answer = match &submission.held {
        Held::Answer(answer) => answer,
        Held::Nothing => {
            printer.print_not_attempted(submission);
            return Status::Success;
        }
        Held::Unreadable(reason) => {
            printer.print_unreadable(submission, reason);
            return Status::Misuse;
        }
    };

    let options = grade::Options {
        seed,
        ..grade::Options::default()
    };
    let mut outcome = grade::check(printer.exercise, submission.dialect, answer, options);
    grade::advise(printer.exercise, submission.dialect, answer, &mut outcome);
    let score = || grade::score(printer.exercise, submission.dialect, answer, &outcome, seed);
    printer.print_outcome(submission, &outcome, score);
    outcome.verdict.into()
}
