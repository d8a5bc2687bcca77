//! What a [`Classroom`] asks for next. Whoever drives it takes a [`Step`], hands back the outcome,
//! and starts again:
//!
//! ```text
//! FetchIndex                 the ids of the site's lessons
//! Make                       an empty gradebook, which shows that the engine starts
//! Open, Open, …              one file each, so that a bad one spoils no other
//! Make, FetchLesson, Make    now it names the answers that wait
//! Grade, Grade, Make, …      one answer each, and the gradebook again now and then
//! ```

use std::sync::Arc;

use super::Classroom;
use crate::dialect::Dialect;
use crate::protocol::{
    AnswerToGrade, Bundle, ErrorReport, Grade, GradeAnswer, Gradebook, HandIn, Index,
    MakeGradebook, OpenHandIns,
};
use crate::workbench::FileId;

/// That of the learners' own checks, and of `scd grade`.
pub(super) const SEED: u32 = 0;

const LEAST_PAUSE_MS: u64 = 1500;
/// Between two gradebooks, grading goes on for this many times as long as one takes to make.
const PAUSE_FACTOR: u64 = 10;

#[derive(Debug)]
pub enum Step {
    FetchIndex,
    FetchLesson(String),
    Open(FileId, OpenHandIns),
    Make(MakeGradebook),
    Grade(Bundle, Dialect, GradeAnswer),
}

#[derive(Debug)]
pub enum StepOutcome {
    Index {
        index: Index,
        is_built_in: bool,
    },
    /// With the id that was asked for.
    Lesson(String, Bundle),
    Opened(Vec<HandIn>),
    Made(Arc<Gradebook>),
    Graded(Grade),
}

#[derive(Debug)]
pub(super) struct Underway {
    subject: Subject,
    revision: u32,
    started_at: u64,
    /// Whether Stop has ended it, so that its failure says nothing of its subject.
    pub is_interrupted: bool,
}

/// What is to blame if a step fails.
#[derive(Debug)]
enum Subject {
    File(FileId),
    /// By its key.
    Answer(String),
    Class,
}

#[derive(Debug)]
pub(super) struct Made {
    pub gradebook: Arc<Gradebook>,
    revision: u32,
    /// When new grades are worth another.
    next_at: u64,
}

impl Classroom {
    /// `None` if there is nothing to do, or a step is still under way. `now` is in milliseconds.
    pub fn next_step(&mut self, now: u64) -> Option<Step> {
        if self.underway.is_some() || self.error.is_some() {
            return None;
        }

        let (step, subject) = self.most_needed(now)?;
        self.underway = Some(Underway {
            subject,
            revision: self.revision,
            started_at: now,
            is_interrupted: false,
        });
        Some(step)
    }

    pub fn finish_step(&mut self, outcome: Result<StepOutcome, ErrorReport>, now: u64) {
        let Some(underway) = self.underway.take() else {
            return;
        };
        match outcome {
            Ok(outcome) => self.accept(underway, outcome, now),
            Err(_) if underway.is_interrupted => {}
            Err(error) => self.fail(underway, error),
        }
    }

    fn most_needed(&self, now: u64) -> Option<(Step, Subject)> {
        if self.lessons.needs_index() {
            return Some((Step::FetchIndex, Subject::Class));
        }
        if self.files.is_empty() {
            return None;
        }

        // An engine that can't be downloaded must not be held against each file in turn.
        let Some(made) = &self.made else {
            return Some(self.making());
        };
        if self.is_stopped {
            return (self.is_outdated() || self.has_new_grades).then(|| self.making());
        }

        if let Some((file, path)) = self.files.next_to_open() {
            let action = OpenHandIns { paths: vec![path] };
            return Some((Step::Open(file, action), Subject::File(file)));
        }
        if let Some(id) = self.missing_lesson() {
            return Some((Step::FetchLesson(id.to_owned()), Subject::Class));
        }
        if self.is_outdated() || (self.has_new_grades && now >= made.next_at) {
            return Some(self.making());
        }

        match self.ungraded().next().or_else(|| self.example_to_reword()) {
            Some(answer) => self.grading(answer),
            None => self.has_new_grades.then(|| self.making()),
        }
    }

    fn making(&self) -> (Step, Subject) {
        let action = MakeGradebook {
            hand_ins: self.files.hand_ins(),
            course: self.lessons.ids(),
            lessons: self.lessons.at_hand(),
            set: self.lessons.set(),
            any_edition: self.any_edition,
            dialect: self.dialect,
            grades: self.grades.clone(),
        };
        (Step::Make(action), Subject::Class)
    }

    fn grading(&self, answer: &AnswerToGrade) -> Option<(Step, Subject)> {
        let action = GradeAnswer {
            answer: answer.answer.clone(),
            seed: SEED,
        };
        let bundle = self.lessons.bundle(&answer.exercise)?.clone();
        let step = Step::Grade(bundle, answer.dialect, action);
        Some((step, Subject::Answer(answer.key.clone())))
    }

    fn accept(&mut self, underway: Underway, outcome: StepOutcome, now: u64) {
        match (outcome, underway.subject) {
            (StepOutcome::Index { index, is_built_in }, _) => {
                self.change_lessons(|lessons| lessons.take_index(index, is_built_in));
            }
            (StepOutcome::Lesson(id, bundle), _) => {
                self.change_lessons(|lessons| lessons.take_from_site(id, bundle));
            }
            (StepOutcome::Opened(hand_ins), Subject::File(file)) => {
                self.change_files(|files| files.opened(file, hand_ins));
            }
            (StepOutcome::Graded(grade), Subject::Answer(key)) => self.keep_grade(key, grade),
            (StepOutcome::Made(gradebook), _) if underway.revision == self.revision => {
                let pause = PAUSE_FACTOR * now.saturating_sub(underway.started_at);
                self.has_new_grades = false;
                self.made = Some(Made {
                    gradebook,
                    revision: self.revision,
                    next_at: now + pause.max(LEAST_PAUSE_MS),
                });
            }
            // The teacher has changed something since this gradebook was asked for.
            _ => {}
        }
    }

    fn fail(&mut self, underway: Underway, error: ErrorReport) {
        match underway.subject {
            Subject::File(file) => self.change_files(|files| files.failed(file, error.message)),
            // It was only to be worded again, so the grade that it has stands.
            Subject::Answer(key) if self.grades.contains_key(&key) => {
                self.in_other_language.remove(&key);
            }
            Subject::Answer(key) => self.keep_grade(key, Grade::of_our_failure(error.message)),
            Subject::Class if underway.revision == self.revision => self.error = Some(error),
            Subject::Class => {}
        }
    }

    fn keep_grade(&mut self, key: String, grade: Grade) {
        self.in_other_language.remove(&key);
        self.grades.insert(key, grade);
        self.has_new_grades = true;
    }

    pub(super) fn is_outdated(&self) -> bool {
        let revision = self.made.as_ref().map(|made| made.revision);
        revision != Some(self.revision)
    }

    pub(super) fn missing_lesson(&self) -> Option<&str> {
        let mut ids = self.gradebook()?.missing_lessons.iter().map(String::as_str);
        ids.find(|id| self.lessons.is_of_site(id) && self.lessons.bundle(id).is_none())
    }

    pub(super) fn ungraded(&self) -> impl Iterator<Item = &AnswerToGrade> {
        let answers = self.gradebook().into_iter().flat_map(|book| &book.answers);
        answers.filter(|answer| !self.grades.contains_key(&answer.key))
    }

    /// To grade a class again for another language would take minutes. A cell is checked afresh when
    /// it is opened, so only the examples of the mistakes need it.
    fn example_to_reword(&self) -> Option<&AnswerToGrade> {
        let book = self.gradebook()?;
        let mut examples = book.mistakes.iter().filter_map(|mistake| {
            let cell = &book.learners[*mistake.learners.first()?].cells[mistake.column];
            Some(&book.answers[cell.attempts.first()?.answer])
        });
        examples.find(|answer| self.in_other_language.contains(&answer.key))
    }
}
