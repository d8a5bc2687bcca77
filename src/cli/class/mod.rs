//! `scd grade`.

mod json;
mod text;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use clap::Args;

use super::grades::Format;
use super::output::{Progress, print, warn};
use super::table::printable;
use super::warehouse::dialect_help;
use super::{Result, Status, files, lessons};
use crate::class::{self, HandIns};
use crate::course::{Course, Lesson};
use crate::dialect::Dialect;
use crate::message::{Language, Phrases};
use crate::msg;
use crate::protocol::{
    AnswerToGrade, Bundle, ClassNoteKind, Grade, Gradebook, HandIn, MakeGradebook, is_clutter,
};

/// Deeper than this, a link has led back to a folder above it.
const MOST_FOLDERS_DEEP: usize = 20;

#[derive(Args)]
pub struct GradeArgs {
    /// What the class handed in: a folder, a zip, or single files
    #[arg(required = true, value_name = "FOLDER")]
    paths: Vec<PathBuf>,
    /// Your own exercises, each of which gets a column
    #[arg(long)]
    lessons: Option<PathBuf>,
    /// The exercises that were set, with commas between them
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    #[arg(long, help = dialect_help("For SQL files. Without it, each gets its best"))]
    dialect: Option<Dialect>,
    /// Also grade work that was written for other tables or columns under the same id
    #[arg(long)]
    any_edition: bool,
    /// en, fr, pt or ru
    #[arg(long, default_value = "en")]
    lang: Language,
    /// Picks other random histories
    #[arg(long, default_value = "0")]
    seed: u64,
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn grade(args: &GradeArgs) -> Result<Status> {
    let phrases = &Phrases::of_engine(args.lang);
    let course = lessons::read_course(args.lessons.as_deref())?;
    let mut request = MakeGradebook {
        set: lessons_set(args, &course)?,
        hand_ins: read_hand_ins(&args.paths, phrases)?,
        course: course.ids().map(str::to_owned).collect(),
        any_edition: args.any_edition,
        dialect: args.dialect,
        ..MakeGradebook::default()
    };
    let make = |request: &_| class::gradebook(request, phrases).map_err(lessons::spell_error);

    // Only the lessons that are needed are read, so that a broken one stops nothing else.
    for id in make(&request)?.missing_lessons {
        let files = course.files_of(&id);
        request.lessons.push(Bundle { id, files });
    }
    let answers = make(&request)?.answers;
    let progress = Progress::new(answers.len());
    for answer in answers {
        let grade = grade_one(&answer, &course, args.seed, phrases)?;
        request.grades.insert(answer.key, grade);
        progress.advance();
    }
    drop(progress);

    let book = make(&request)?;
    match args.format {
        Format::Text => print(text::gradebook(&book, phrases)),
        Format::Json => print(format!("{}\n", json::gradebook(&book, &request.grades))),
        Format::Csv => {
            print(&book.csv);
            for note in &book.notes {
                warn(format!(
                    "warning: {}: {}\n",
                    note.file,
                    printable(&note.message)
                ));
            }
        }
    }
    if book.learners.is_empty() {
        return Err("no learner's work was found there.".to_owned());
    }
    Ok(status_of(&book))
}

/// A teacher's own course is what they set, while nobody sets all of the built-in one.
fn lessons_set(args: &GradeArgs, course: &Course) -> Result<Vec<String>> {
    if let Some(unknown) = args.only.iter().find(|id| !course.has(id)) {
        return Err(lessons::no_such_exercise(course, unknown));
    }
    if args.only.is_empty() && args.lessons.is_some() {
        return Ok(course.ids().map(str::to_owned).collect());
    }
    Ok(args.only.clone())
}

/// Their paths start with the last name of the path that was given, as they do in the page.
fn read_hand_ins(paths: &[PathBuf], phrases: &Phrases) -> Result<Vec<HandIn>> {
    let mut hand_ins = HandIns::new(phrases);
    for path in paths {
        let full_path = files::full_path(path)?;
        // Files that are given one by one may be told apart only by their folders.
        let kept = if files::is_folder(path) || paths.len() == 1 {
            1
        } else {
            2
        };
        let mut names = Vec::new();
        for name in full_path.iter().skip(1) {
            names.push(name.to_string_lossy().trim_start_matches('.').to_owned());
        }
        let shown = names[names.len().saturating_sub(kept)..].join("/");
        add(&mut hand_ins, path, &shown, 0);
    }
    Ok(hand_ins.into_list())
}

fn add(hand_ins: &mut HandIns, path: &Path, shown: &str, depth: usize) {
    if !files::is_folder(path) || is_clutter(shown) {
        let read = || {
            files::require_plain_file(path).map_err(|reason| reason.to_string())?;
            files::bytes(path)
        };
        return hand_ins.add(shown, files::size(path).unwrap_or(0), read);
    }

    let entries = match depth {
        MOST_FOLDERS_DEEP => Err("the folders are nested too deeply.".to_owned()),
        _ => files::entries(path),
    };
    match entries {
        Ok(entries) if entries.is_empty() => hand_ins.add_empty_folder(shown),
        Ok(entries) => {
            for entry in entries {
                let name = entry.file_name().unwrap_or_default().to_string_lossy();
                add(hand_ins, &entry, &format!("{shown}/{name}"), depth + 1);
            }
        }
        Err(reason) => hand_ins.add_unreadable(shown, &reason),
    }
}

/// A bug of ours on one answer must not cost the class its grades.
fn grade_one(work: &AnswerToGrade, course: &Course, seed: u64, phrases: &Phrases) -> Result<Grade> {
    let Some(Ok(Lesson::Exercise(exercise))) = course.lesson(&work.exercise) else {
        return Err(lessons::no_such_exercise(course, &work.exercise));
    };
    let grade = || class::grade_answer(&exercise, work.dialect, &work.answer, seed, phrases);
    let our_failure = |_| Grade::of_our_failure(phrases.say(&msg!("class-our-failure")));
    Ok(catch_unwind(AssertUnwindSafe(grade)).unwrap_or_else(our_failure))
}

/// Wrong answers are what a gradebook is for, so only what it lacks is a failure.
fn status_of(book: &Gradebook) -> Status {
    let mut kinds = book.notes.iter().map(|note| note.kind);
    if kinds.any(|kind| kind == ClassNoteKind::Unreadable) {
        Status::Misuse
    } else if book.learners.iter().any(|learner| learner.to_look_at > 0) {
        Status::Unsupported
    } else {
        Status::Success
    }
}
