//! `scd verify`, for those who write exercises.

use std::path::PathBuf;

use clap::Args;

use super::output::print;
use super::{Result, Status, lessons};
use crate::course::Lesson;
use crate::grade;

#[derive(Args)]
pub struct VerifyArgs {
    /// A course or a single exercise. The default is the built-in lessons
    dir: Option<PathBuf>,
    /// Leave out the mutants, which take most of the time
    #[arg(long)]
    no_mutants: bool,
}

pub fn verify(args: &VerifyArgs) -> Result<Status> {
    let course = lessons::read_course(args.dir.as_deref())?;

    let mut status = Status::Success;
    for id in course.ids() {
        let errors = match course.lesson(id) {
            Some(Ok(Lesson::Exercise(exercise))) => grade::verify(&exercise, !args.no_mutants),
            Some(Err(error)) => vec![error],
            // A quiz has nothing to run, and was checked as it was read.
            Some(Ok(Lesson::Quiz(_))) | None => Vec::new(),
        };
        if errors.is_empty() {
            print(format!("ok     {id}\n"));
            continue;
        }

        status = Status::Failure;
        print(format!("FAILED {id}\n"));
        for error in errors {
            print(format!("  {}\n", lessons::spell_error(error)));
        }
    }
    Ok(status)
}
