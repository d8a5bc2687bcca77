//! Makes a lesson of a teacher's tables and solution. `docs/authoring.md` is its manual.
//!
//! ```text
//! load/    a review works out the design, and example days are made up that show each rule
//! query/   an audit of the sample rows works out the design
//! text.rs  the text and the starter
//! ```
//!
//! The lesson keeps the teacher's `tables.sql`, which `review::lesson` runs. It is verified before it
//! is handed over, and the mutants that pass are then listed in it.

mod load;
mod query;
mod text;

use std::collections::BTreeSet;

use crate::course::{Exercise, Lesson, LessonError, TABLES_SCRIPT};
use crate::dialect::Dialect;
use crate::grade::{Verified, VerifyOptions, verify_lesson};
use crate::message::{Message, Phrases};
use crate::msg;
use crate::protocol::{Bundle, MakeLesson, ProblemKind, ReviewVerdict, is_lesson_id, plain_text};
use crate::review::design_file::write::{comment, quoted, setting};
use crate::review::subject::TABLES_FILE;
use crate::review::{Progress, Report};
use crate::sql::{Error, LocatedError, Part, Script, entry_points};

const EXERCISE_FILE: &str = "exercise.toml";

pub struct Made {
    /// It verifies as it is.
    pub bundle: Option<Bundle>,
    /// The design, or why there is no lesson.
    pub report: Report,
    pub notes: Vec<String>,
}

/// The error is the report of a refusal.
type Result<T> = std::result::Result<T, Box<Report>>;

/// What is asked for, and how to answer.
struct Order<'a> {
    request: &'a MakeLesson,
    dialect: Dialect,
    phrases: &'a Phrases,
    progress: Progress<'a>,
}

/// A lesson that has yet to be verified.
struct Draft {
    bundle: Bundle,
    report: Report,
    notes: Vec<Message>,
}

pub fn make(request: &MakeLesson, dialect: Dialect, phrases: &Phrases, progress: Progress) -> Made {
    let mut request = request.clone();
    request.review.tables = plain_text(&request.review.tables);
    request.review.load = plain_text(&request.review.load);
    let order = Order {
        request: &request,
        dialect,
        phrases,
        progress,
    };

    match order.draft().and_then(|draft| order.verified(draft)) {
        Ok(draft) => Made {
            bundle: Some(draft.bundle),
            report: draft.report,
            notes: draft.notes.iter().map(|note| phrases.say(note)).collect(),
        },
        Err(report) => Made {
            bundle: None,
            report: *report,
            notes: Vec::new(),
        },
    }
}

impl Order<'_> {
    fn draft(&self) -> Result<Draft> {
        let MakeLesson { id, review } = self.request;
        if !is_lesson_id(id) {
            return Err(self.refusal(Error::rejected(msg!("lesson-id", id = id))));
        }

        let tables = Script::parse(&review.tables, self.dialect);
        let solution = Script::parse(&review.load, self.dialect);
        if tables.syntax_error().is_some() || solution.syntax_error().is_some() {
            // A review says where it is.
            return load::draft(self);
        }

        // Those that write, and that the caller does not call.
        let uncalled = |script: &Script, caller: &str| {
            let caller = Part {
                script: Script::parse(caller, self.dialect),
                sql: caller.to_owned(),
            };
            entry_points(script, &caller, self.dialect)
        };
        if let Some(routine) = uncalled(&tables, "").first()
            && solution.only_reads_and_calls()
            && (uncalled(&tables, &review.load).is_empty() || !solution.does_work())
        {
            let message = msg!("make-load-is-given", name = routine.name());
            return Err(self.refusal(in_tables(Error::rejected(message))));
        }

        let only_reads = solution.only_reads_and_calls() || !solution.does_more_than_read();
        if only_reads && solution.does_work() && uncalled(&solution, "").is_empty() {
            query::draft(self)
        } else {
            load::draft(self)
        }
    }

    fn verified(&self, mut draft: Draft) -> Result<Draft> {
        let options = VerifyOptions {
            with_mutants: true,
            language: self.phrases.language(),
            progress: self.progress,
        };
        let Verified {
            problems, mutants, ..
        } = verify_lesson(&draft.bundle, options);

        let mut problems = problems.into_iter();
        if let Some(problem) = problems.find(|it| it.kind != ProblemKind::Survivor) {
            let mut error = problem.error;
            let signed = load::signed_columns(&self.read(&draft.bundle)?);
            if problem.kind == ProblemKind::Solution && !signed.is_empty() {
                // It has passed a review, which tries no negative numbers.
                let message = msg!("make-with-negatives", columns = signed.join(", "));
                error.message = message.with("why", error.message);
            }
            return Err(self.unsound(error));
        }

        let mut survivors: Vec<_> = mutants.into_iter().filter(|it| it.survived).collect();
        let mut seen = BTreeSet::new();
        survivors.retain(|mutant| seen.insert(mutant.name.clone()));
        if survivors.is_empty() {
            return Ok(draft);
        }

        let reason = self.phrases.say(&msg!("make-equivalent-reason"));
        let toml = draft.bundle.files.entry(EXERCISE_FILE.to_owned());
        let toml = toml.or_default();
        *toml += "\n[equivalent]\n";
        *toml += &comment(msg!("make-toml-equivalent"), self.phrases);
        for mutant in survivors {
            *toml += &setting(&quoted(&mutant.name), &reason);
            let note = msg!("make-survivor", mutant = mutant.name);
            draft.notes.push(note.with("line", mutant.line as usize));
        }
        Ok(draft)
    }

    /// The keys with which every `exercise.toml` starts.
    fn toml_head(&self, kind: &str) -> String {
        let dialect = serde_json::json!([self.dialect]);
        format!("format = 1\nkind = \"{kind}\"\ndialects = {dialect}\n")
    }

    fn bundle(&self, toml: String, tables: String, starter: String, text: String) -> Bundle {
        let solution = self.request.review.load.clone();
        let files = [
            (EXERCISE_FILE.to_owned(), toml),
            (TABLES_SCRIPT.to_owned(), tables),
            ("solution.sql".to_owned(), solution),
            ("starter.sql".to_owned(), starter),
            (format!("{}.md", self.phrases.language()), text),
        ];
        Bundle {
            id: self.request.id.clone(),
            files: files.into(),
        }
    }

    fn read(&self, bundle: &Bundle) -> Result<Exercise> {
        match bundle.lesson() {
            Ok(Lesson::Exercise(exercise)) => Ok(*exercise),
            Ok(Lesson::Quiz(_)) => unreachable!("its kind is load or query"),
            Err(error) => Err(self.unsound(error)),
        }
    }

    fn refusal(&self, error: impl Into<LocatedError>) -> Box<Report> {
        Box::new(Report::of_error(error.into(), self.phrases))
    }

    /// For SQL that may well be right, but of which we can make no exercise.
    fn unsupported(&self, message: Message) -> Box<Report> {
        let message = self.phrases.say(&message);
        Box::new(Report::new(ReviewVerdict::Unsupported, message))
    }

    fn unsound(&self, error: LessonError) -> Box<Report> {
        self.unsupported(msg!("make-unsound", why = error.message))
    }
}

fn in_tables(error: Error) -> LocatedError {
    LocatedError {
        error,
        file: Some(TABLES_FILE.to_owned()),
    }
}
