//! `scd verify`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use super::grades::counterexample_text;
use super::output::print;
use super::{Result, Status, lessons};
use crate::grade::{self, Problem, Verified, VerifyOptions};
use crate::message::{Language, Phrases};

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
    let options = VerifyOptions {
        with_mutants: !args.no_mutants,
        ..VerifyOptions::default()
    };

    let mut status = Status::Success;
    for id in course.ids() {
        let Verified {
            problems, notes, ..
        } = grade::verify_lesson(&course.bundle(id), options);
        if problems.is_empty() {
            print(format!("ok     {id}\n"));
        } else {
            status = Status::Failure;
            print(format!("FAILED {id}\n{}", problems_text(problems)));
        }
        for note in notes {
            print(format!("  note: {}\n", lessons::spell_error(note)));
        }
    }
    Ok(status)
}

/// A line for each. The history on which a solution fails follows, once, since a solution that
/// several dialects share mostly fails on the same in all.
fn problems_text(problems: Vec<Problem>) -> String {
    let phrases = Phrases::of_engine(Language::En);

    let mut text = String::new();
    let mut shown = BTreeSet::new();
    for problem in problems {
        text += &format!("  {}\n", lessons::spell_error(problem.error));

        let Some(example) = problem.outcome.and_then(|it| it.counterexample) else {
            continue;
        };
        let history = counterexample_text(&example, &phrases);
        if shown.insert(history.to_lowercase()) {
            for line in history.lines() {
                text += format!("    {line}").trim_end();
                text.push('\n');
            }
            text.push('\n');
        }
    }
    text
}
