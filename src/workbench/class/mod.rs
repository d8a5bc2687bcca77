//! What the class view has been given, and how far the grading is.
//!
//! The engine makes the gradebook, as it does for `scd grade`. This keeps its inputs, and says in
//! [`steps`] what to ask for next. None of it is stored: it is other people's work.

mod files;
mod lessons;
mod opened;
mod order;
mod sample;
mod steps;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use self::files::{ChosenFile, ClassFiles, ListedFile};
pub use self::lessons::{ClassLessons, LessonChoice};
pub use self::opened::{OpenedAnswer, OpenedCell};
pub use self::order::{Order, SortBy};
use self::steps::{Made, Underway};
pub use self::steps::{Step, StepOutcome};
use crate::dialect::Dialect;
use crate::message::Language;
use crate::protocol::{ClassNoteKind, ErrorReport, Grade, Gradebook};

#[derive(Debug, Default)]
pub struct Classroom {
    files: ClassFiles,
    lessons: ClassLessons,
    any_edition: bool,
    dialect: Option<Dialect>,
    pub order: Order,
    /// Whether only the mistakes are shown, with no names, as on a projector.
    pub hides_names: bool,

    /// By the keys of their answers. They outlast every change of the files and the lessons.
    grades: BTreeMap<String, Grade>,
    /// The keys of the grades that are worded in an earlier language.
    in_other_language: BTreeSet<String>,
    language: Option<Language>,

    /// Counts the changes that call for another gradebook at once.
    revision: u32,
    made: Option<Made>,
    has_new_grades: bool,
    underway: Option<Underway>,
    is_stopped: bool,
    /// Why the work can't go on.
    error: Option<ErrorReport>,
}

/// What the page says of the work.
#[derive(Debug, Clone, PartialEq)]
pub enum Status {
    Empty,
    Opening { done: usize, total: usize },
    Grading { done: usize, total: usize },
    Stopped,
    Failed(String),
    Done,
}

impl Classroom {
    /// Goes on under a new mount. The step that was under way ended with the old one.
    pub fn resume(&mut self, language: Language) {
        self.underway = None;
        self.error = None;

        if self.language.replace(language) != Some(language) {
            self.in_other_language = self.grades.keys().cloned().collect();
            self.files.reword();
            self.lessons.forget_index();
            self.changed();
        }
    }

    // What the page shows.

    pub fn files(&self) -> &ClassFiles {
        &self.files
    }

    pub fn lessons(&self) -> &ClassLessons {
        &self.lessons
    }

    pub fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }

    /// The latest. It may lag behind until [`Self::status`] is `Done` or `Stopped`.
    pub fn gradebook(&self) -> Option<&Arc<Gradebook>> {
        Some(&self.made.as_ref()?.gradebook)
    }

    /// Whether drafts for another exercise with the same id are graded. `None` if there are none.
    pub fn any_edition(&self) -> Option<bool> {
        let is_offered = self.any_edition || self.has_note(ClassNoteKind::OtherEdition);
        is_offered.then_some(self.any_edition)
    }

    /// Whether some work is for an exercise that the teacher has still to give.
    pub fn lacks_lessons(&self) -> bool {
        self.has_note(ClassNoteKind::UnknownExercise)
    }

    /// Whether nothing can be graded until then. A gradebook would give everyone 0 of 0.
    pub fn awaits_lessons(&self) -> bool {
        self.lacks_lessons() && self.gradebook().is_some_and(|book| book.columns.is_empty())
    }

    pub fn lesson_choices(&self) -> Vec<LessonChoice> {
        let columns = self.gradebook().map(|book| book.columns.as_slice());
        self.lessons.choices(columns.unwrap_or_default())
    }

    pub fn offers_sample(&self) -> bool {
        self.files.is_empty() && sample::LESSONS.iter().all(|id| self.lessons.is_of_site(id))
    }

    pub fn status(&self) -> Status {
        if let Some(error) = &self.error {
            return Status::Failed(error.message.clone());
        }
        if self.files.is_empty() {
            return Status::Empty;
        }

        let (opened, file_count) = self.files.progress();
        let total = self.gradebook().map_or(0, |book| book.answers.len());
        let done = total - self.ungraded().count();

        let is_settled = self.underway.is_none() && !self.is_outdated() && !self.has_new_grades;
        let is_all_done = opened == file_count && done == total && self.missing_lesson().is_none();
        if is_settled && is_all_done {
            Status::Done
        } else if is_settled && self.is_stopped {
            Status::Stopped
        } else if opened < file_count {
            Status::Opening {
                done: opened,
                total: file_count,
            }
        } else {
            Status::Grading { done, total }
        }
    }

    // What the teacher does.

    pub fn add_files(&mut self, files: Vec<ChosenFile>) {
        self.change_files(|class| class.add(files));
        self.is_stopped = false;
    }

    pub fn show_sample(&mut self) {
        self.change_files(|class| class.show_sample(sample::hand_ins()));
        self.is_stopped = false;
    }

    pub fn remove_file(&mut self, file: &ListedFile) {
        self.change_files(|class| class.remove(file));
    }

    pub fn remove_all_files(&mut self) {
        self.change_files(|class| *class = ClassFiles::default());
    }

    pub fn change_lessons(&mut self, change: impl FnOnce(&mut ClassLessons)) {
        change(&mut self.lessons);
        self.changed();
    }

    pub fn set_any_edition(&mut self, any_edition: bool) {
        self.any_edition = any_edition;
        self.changed();
    }

    pub fn set_dialect(&mut self, dialect: Option<Dialect>) {
        self.dialect = dialect;
        self.changed();
    }

    /// The driver ends the step that is under way, which then fails.
    pub fn stop(&mut self) {
        self.is_stopped = true;
        if let Some(underway) = &mut self.underway {
            underway.is_interrupted = true;
        }
    }

    /// After Stop, or after an error.
    pub fn go_on(&mut self) {
        self.is_stopped = false;
        self.error = None;
    }

    fn has_note(&self, kind: ClassNoteKind) -> bool {
        let mut notes = self.gradebook().into_iter().flat_map(|book| &book.notes);
        notes.any(|note| note.kind == kind)
    }

    fn change_files(&mut self, change: impl FnOnce(&mut ClassFiles)) {
        let was_sample = self.files.is_sample();
        change(&mut self.files);

        if self.files.is_empty() || was_sample != self.files.is_sample() {
            self.made = None;
        }
        self.changed();
    }

    /// The change may be what mends an error, as when a broken lesson is removed.
    fn changed(&mut self) {
        self.revision += 1;
        self.error = None;
    }
}
