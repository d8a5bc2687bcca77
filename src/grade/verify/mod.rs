//! Turns the grader on an exercise itself, for `scd verify` and the studio: its solutions must
//! pass, its starters and wrong answers must fail, its examples must run, and no mutant of a
//! solution may pass.

mod blocks;
mod places;
mod report;
mod survivors;

use std::rc::Rc;

use self::places::Place;
use super::{Options, Outcome, Verdict, check};
use crate::course::{Answer, Exercise, Lesson, LessonError, WrongAnswer};
use crate::dialect::Dialect;
use crate::message::{Language, Message, Phrases};
use crate::msg;
use crate::program::Program;
use crate::protocol::{Bundle, ProblemKind, TriedMutant};

const VERDICT_ONLY: Options = Options {
    seed: 0,
    verdict_only: true,
    progress: None,
};

#[derive(Clone, Copy, Default)]
pub struct VerifyOptions<'p> {
    /// The mutants take far longer than the rest.
    pub with_mutants: bool,
    /// That of the checks' own sentences, which the problems quote.
    pub language: Language,
    /// Told how many answers have been checked, and how many there are.
    pub progress: Option<&'p dyn Fn(usize, usize)>,
}

#[derive(Default)]
pub struct Verified {
    /// `None` for a quiz, and for a lesson that can't be read.
    pub exercise: Option<Box<Exercise>>,
    pub problems: Vec<Problem>,
    /// What its author may want to mend, and need not.
    pub notes: Vec<LessonError>,
    pub mutants: Vec<TriedMutant>,
}

pub struct Problem {
    pub kind: ProblemKind,
    pub error: LessonError,
    /// The one that it was found in, if anything was run.
    pub dialect: Option<Dialect>,
    /// For a solution that fails, what its check found.
    pub outcome: Option<Outcome>,
}

impl Problem {
    fn new(kind: ProblemKind, error: LessonError) -> Self {
        Self {
            kind,
            error,
            dialect: None,
            outcome: None,
        }
    }
}

/// All that is wrong with a lesson's files.
pub fn verify_lesson(bundle: &Bundle, options: VerifyOptions) -> Verified {
    let mut verified = Verified::default();
    match bundle.lesson() {
        Ok(Lesson::Exercise(exercise)) => {
            let mut verifier = Verifier::new(&exercise, options);
            verifier.equivalent_lines = bundle.lines_of_equivalents();
            verifier.verify_all();
            (verified.problems, verified.mutants) = (verifier.problems, verifier.mutants);
            verified.notes = verifier.notes;
            verified.exercise = Some(exercise);
        }
        // A quiz has nothing to run, and was checked as it was read.
        Ok(Lesson::Quiz(_)) => {}
        Err(error) => verified.problems = vec![Problem::new(ProblemKind::Unreadable, error)],
    }

    let mut errors = bundle.image_errors();
    if let Ok(lesson) = bundle.lesson() {
        errors.extend(bundle.figures(&lesson).err());
        errors.extend(comment_errors(bundle, &mut verified));
    }
    for error in errors {
        let problem = Problem::new(ProblemKind::Text, error);
        verified.problems.push(problem);
    }
    verified
}

/// A comment that lacks a language which others have is only noted.
fn comment_errors(bundle: &Bundle, verified: &mut Verified) -> Vec<LessonError> {
    let comments = match bundle.comments() {
        Ok(comments) => comments,
        Err(error) => return vec![error],
    };
    let exercise = verified.exercise.as_deref();
    if let Some(exercise) = exercise {
        verified.notes.extend(comments.notes(exercise));
    }
    comments.errors(exercise)
}

/// The same for an exercise that has been read, but for its images and comments.
pub fn verify(exercise: &Exercise, with_mutants: bool) -> Vec<LessonError> {
    let options = VerifyOptions {
        with_mutants,
        ..VerifyOptions::default()
    };
    let mut verifier = Verifier::new(exercise, options);
    verifier.verify_all();
    verifier.into_errors()
}

/// Empty if every solution that it has passes. That takes one check for each dialect.
pub fn failing_solutions(exercise: &Exercise) -> Vec<LessonError> {
    let mut verifier = Verifier::new(exercise, VerifyOptions::default());
    verifier.solutions_pass();
    verifier.into_errors()
}

struct Verifier<'e> {
    exercise: &'e Exercise,
    options: VerifyOptions<'e>,
    phrases: Rc<Phrases>,
    /// Where each name under `[equivalent]` is, if that is known.
    equivalent_lines: Vec<(String, u32)>,
    checks_done: usize,
    checks_in_all: usize,
    problems: Vec<Problem>,
    notes: Vec<LessonError>,
    mutants: Vec<TriedMutant>,
}

impl<'e> Verifier<'e> {
    fn new(exercise: &'e Exercise, options: VerifyOptions<'e>) -> Self {
        Self {
            exercise,
            options,
            phrases: Phrases::of_engine(options.language),
            equivalent_lines: Vec::new(),
            checks_done: 0,
            checks_in_all: 0,
            problems: Vec::new(),
            notes: Vec::new(),
            mutants: Vec::new(),
        }
    }

    fn verify_all(&mut self) {
        let exercise = self.exercise;
        if exercise.solutions.is_empty() {
            let place = Place::start_of("exercise.toml");
            self.report(ProblemKind::Solution, place, msg!("verify-no-solution"));
            return;
        }

        let mut mutants = Vec::new();
        if self.options.with_mutants {
            mutants = survivors::mutants_of(exercise);
        }
        self.checks_in_all = 2 * exercise.dialects.len() + exercise.wrong.len() + mutants.len();

        self.solutions_pass();
        let do_solutions_pass = self.problems.is_empty();
        // Where the solution does not even run, all else would only fail for that reason.
        let broken = self.dialects_whose_solution_errs();

        for &dialect in exercise.dialects.iter().filter(|it| !broken.contains(it)) {
            self.starter_fails(dialect);
        }
        for wrong in exercise
            .wrong
            .iter()
            .filter(|it| !broken.contains(&it.dialect))
        {
            self.wrong_answer_fails_as_named(wrong);
        }
        self.code_blocks_run(&broken);
        self.report_runs(&broken);
        if self.options.with_mutants && do_solutions_pass {
            self.only_equivalent_mutants_pass(mutants);
        }
    }

    fn solutions_pass(&mut self) {
        let exercise = self.exercise;
        for (&dialect, solution) in &exercise.solutions {
            // A check would only say that the lesson has a fault, and not where.
            let outcome = match Program::for_exercise(exercise, dialect, solution, None) {
                Ok(_) => self.check(dialect, solution, Options::default()),
                Err(error) => Outcome::of_error(error, 0),
            };
            if outcome.verdict == Verdict::Pass {
                continue;
            }

            let path = exercise.path_of("solution", dialect);
            let place = Place::of_outcome(exercise, dialect, &path, solution, &outcome);
            let why = outcome.say(&self.phrases);
            let message = msg!("verify-solution", dialect = dialect.title(), why = why);
            self.report(ProblemKind::Solution, place, message).outcome = Some(outcome);
        }
    }

    fn dialects_whose_solution_errs(&self) -> Vec<Dialect> {
        let errs = |problem: &&Problem| problem.outcome.iter().any(|it| it.error.is_some());
        let problems = self.problems.iter().filter(errs);
        problems.filter_map(|problem| problem.dialect).collect()
    }

    fn starter_fails(&mut self, dialect: Dialect) {
        let exercise = self.exercise;
        let starter = &exercise.starters[&dialect];
        let outcome = self.check(dialect, starter, VERDICT_ONLY);
        let message = match outcome.verdict {
            Verdict::Fail | Verdict::Error => return,
            Verdict::Pass => msg!("verify-starter"),
            Verdict::Unsupported => {
                let why = outcome.say(&self.phrases);
                msg!("verify-starter-unsupported", why = why)
            }
        };

        let path = exercise.path_of("starter", dialect);
        let place = Place::of_outcome(exercise, dialect, &path, starter, &outcome);
        let message = message.with("dialect", dialect.title());
        self.report(ProblemKind::Starter, place, message);
    }

    /// Its name is that of a diagnosis, or of a verdict that has none. The name stays text, so that
    /// a lesson with one that this version does not know still opens, and is reported here.
    fn wrong_answer_fails_as_named(&mut self, wrong: &WrongAnswer) {
        let outcome = self.check(wrong.dialect, &wrong.answer, Options::default());
        let found = match outcome.diagnosis() {
            Some(diagnosis) => diagnosis.id(),
            None => outcome.verdict.id(),
        };
        if found == wrong.diagnosis && outcome.verdict != Verdict::Pass {
            return;
        }

        let path = match wrong.answer {
            Answer::Sql(_) => format!("{}.sql", wrong.path),
            Answer::Project(_) => wrong.path.clone(),
        };
        let place = Place::of_outcome(self.exercise, wrong.dialect, &path, &wrong.answer, &outcome);
        let why = outcome.say(&self.phrases);
        let message = msg!(
            "verify-wrong",
            expected = &wrong.diagnosis,
            found = found,
            why = why
        );
        self.report(ProblemKind::WrongAnswer, place, message);
    }

    fn check(&mut self, dialect: Dialect, answer: &Answer, options: Options) -> Outcome {
        if let Some(progress) = self.options.progress {
            progress(self.checks_done, self.checks_in_all);
        }
        self.checks_done += 1;
        check(self.exercise, dialect, answer, options)
    }

    fn report(&mut self, kind: ProblemKind, place: Place, message: Message) -> &mut Problem {
        let dialect = place.dialect;
        let error = self.error_at(place, message);
        let position = self.problems.len();
        self.problems.push(Problem {
            dialect,
            ..Problem::new(kind, error)
        });
        &mut self.problems[position]
    }

    fn error_at(&self, place: Place, message: Message) -> LessonError {
        LessonError {
            file: format!("{}/{}", self.exercise.id, place.file),
            line: place.line,
            message,
        }
    }

    fn into_errors(self) -> Vec<LessonError> {
        let problems = self.problems.into_iter();
        problems.map(|problem| problem.error).collect()
    }
}
