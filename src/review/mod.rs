//! The review of a user's own load on their own tables. It is the grader, given an exercise that
//! nobody wrote. `docs/review.md` is its manual.
//!
//! ```text
//! subject/      runs the tables' script and the load's definitions, once
//! discover/     works out the design by experiment, around what the user has settled
//! trial.rs      makes an exercise of that design, with fields/ for the values that the DDL takes
//! grade         plays the hidden histories, and finds each distinct fault
//! report.rs     puts it in words, with describe.rs and showing.rs, and script/ for the reproductions
//! ```

mod describe;
pub mod design_file;
mod discover;
pub mod fields;
#[cfg(feature = "lessons")]
pub mod lesson;
mod report;
mod script;
mod settling;
mod showing;
mod spelling;
mod stepping;
pub mod subject;
mod trial;
mod validation;

pub use self::design_file::{
    DesignFile, lines_that_differ, write as write_design, write_in_lesson,
};
use self::discover::Discovery;
pub use self::report::{Fault, Report};
pub use self::spelling::Spellings;
use self::subject::Subject;
pub use self::trial::Trial;
pub use self::validation::DESIGN_FILE;
use crate::dialect::Dialect;
use crate::grade;
use crate::message::{Message, Phrases};
use crate::msg;
use crate::protocol::{
    DesignChoice, DesignQuestion, LoadDesign, Review, ReviewVerdict, TableNames,
};

/// Told how many histories have been played, and how many there are.
pub type Progress<'p> = Option<&'p dyn Fn(usize, usize)>;

pub fn review(request: &Review, dialect: Dialect, phrases: &Phrases, progress: Progress) -> Report {
    let subject = match Subject::prepare(dialect, &request.tables, &request.load) {
        Ok(subject) => subject,
        Err(error) => return Report::of_error(error, phrases),
    };

    let (mut report, design) = match settling::settle(&subject, request) {
        Ok(Discovery::Design(design)) => {
            (judge(&subject, &design, phrases, progress), Some(design))
        }
        Ok(Discovery::Question {
            known,
            text,
            choices,
        }) => (ask(&text, choices, phrases), Some(known)),
        Ok(Discovery::Broken { known, message }) => (
            Report::of_load_that_never_inserts(&message, phrases),
            Some(known),
        ),
        Ok(Discovery::Error(error)) | Err(error) => (Report::of_error(error, phrases), None),
    };

    // If the user gave no design, a flaw in one is a doubt of ours, and no error of theirs.
    let has_given_design = request.design.is_some() || request.design_file.is_some();
    if let Some(error) = report.error.as_ref().filter(|_| !has_given_design)
        && error.file.as_deref() == Some(DESIGN_FILE)
    {
        let text = msg!("review-unsound-design", flaw = report.message);
        report = ask(&text, Vec::new(), phrases);
    }

    if matches!(report.verdict, ReviewVerdict::Fail)
        && design.as_ref().is_some_and(|it| it.is_guessed)
    {
        report.message = phrases.say(&msg!("discover-guessed", verdict = &report.message));
    }

    let tables = subject.tables.iter().map(|table| TableNames {
        name: table.name.clone(),
        columns: table.column_names(),
    });
    let description = design
        .as_ref()
        .map(|it| describe::of_load(&subject, it, phrases));
    Report {
        description: description.unwrap_or_default(),
        design,
        tables: tables.collect(),
        ..report
    }
}

fn judge(subject: &Subject, design: &LoadDesign, phrases: &Phrases, progress: Progress) -> Report {
    let trial = match Trial::new(subject, design) {
        Ok(trial) => trial,
        Err(error) => return Report::of_error(error, phrases),
    };

    let sql = format!("{}\n{}", subject.load_sql, subject.tables_sql);
    let options = grade::Options {
        progress,
        ..grade::Options::default()
    };
    let found = grade::findings(&trial.exercise, &trial, &sql, options);
    Report::of_trial(&trial, design, found, phrases)
}

pub fn ask(text: &Message, choices: Vec<(Message, LoadDesign)>, phrases: &Phrases) -> Report {
    let choices = choices.into_iter().map(|(label, design)| DesignChoice {
        label: phrases.say(&label),
        design,
    });
    let question = DesignQuestion {
        text: phrases.say(text),
        choices: choices.collect(),
    };
    Report {
        question: Some(question),
        ..Report::new(ReviewVerdict::Unclear, phrases.say(text))
    }
}
