//! The studio, where a teacher makes an exercise.
//!
//! An exercise is one draft that holds the files of its folder, so it is saved, exported and kept
//! from two tabs as any other draft is. Its `tables.sql` and `solution.sql` are also the two
//! scripts of a review's [`Work`], which is how it is made from SQL.
//!
//! Every form shows what is read from those files, and writes into them. Text is cut up here. TOML
//! is the engine's to read and to edit, so a [`Studio`] holds a form's edits until the engine has
//! made them:
//!
//! ```text
//! a cell is typed    edit()           the form shows it at once
//!                    next_request()   the files and the edit go to the engine
//!                    finish()         exercise.toml is saved, and the preview and the rules follow
//! ```

mod examples;
mod files;
mod images;
mod remake;
pub mod rows;
pub mod shelf;
pub mod text;
mod verifying;

use std::sync::Arc;

pub use self::examples::Sample;
pub use self::files::{
    TABLES_PATH, add_file, add_language, edit_file, is_made, is_made_of_other_sql, lesson_files,
    marker_on, name_of, remove_file, rename, text_paths,
};
pub use self::images::{Images, image_markdown};
pub use self::verifying::Verifying;
use super::Storage;
use super::review::{Asked, ReviewForm, Work};
use crate::message::Language;
use crate::protocol::{
    Bundle, EXERCISE_PATH, ErrorReport, ExerciseEdit, ExerciseOutline, FileProblem, Files,
    HarderSources, MadeLesson, MakeLesson, Outline, OutlineLesson, Review, RuleSwitch,
};

/// All that is known of the exercise on show, beyond its draft.
#[derive(Default)]
pub struct Studio {
    pub images: Images,
    pub verifying: Verifying,
    /// That of the interface, which decides the text on show until one is chosen.
    language: Language,
    /// The path of the text that was last chosen.
    chosen_text: Option<String>,
    /// Those that are not in the file yet, the oldest first.
    edits: Vec<Edit>,
    asked: Option<Inquiry>,
    outline: Option<(Basis, Arc<Outline>)>,
    /// Why the last request has no reply. None is made until it is cleared.
    failure: Option<ErrorReport>,
    /// What the engine said of the exercise when it was last made.
    pub notes: Vec<String>,
    /// The files that were then left as the teacher had edited them, although they came out otherwise.
    pub kept_files: Vec<String>,
}

struct Edit {
    change: ExerciseEdit,
    /// Whether it loses something that the teacher may want back.
    is_removal: bool,
}

/// What an outline is of.
#[derive(Debug, Clone, PartialEq)]
struct Basis {
    bundle: Bundle,
    text: Option<String>,
}

/// A request for an outline. Its bundle names the images, and does not hold them.
#[derive(Debug, Clone, PartialEq)]
pub struct Inquiry {
    draft_key: String,
    basis: Basis,
    edits: Vec<ExerciseEdit>,
}

impl Studio {
    pub fn new(language: Language) -> Self {
        Self {
            language,
            ..Self::default()
        }
    }

    // Making the exercise from SQL.

    /// `asked` is what [`ReviewForm::start`] gave.
    pub fn making(&self, asked: &Asked<Review>, work: &Work) -> MakeLesson {
        let mut review = asked.action.clone();
        review.tries = self.harder_sources();
        MakeLesson {
            id: name_of(work),
            review,
        }
    }

    pub fn finish_making(
        &mut self,
        asked: Asked<Review>,
        outcome: Result<MadeLesson, ErrorReport>,
        form: &mut ReviewForm,
    ) {
        if !form.awaits(&asked) {
            return;
        }
        let made = match outcome {
            Ok(made) => made,
            Err(error) => return form.finish(asked, Err(error)),
        };

        // Files that were made of an earlier text would write over what has been typed since.
        if let Some(bundle) = made.bundle.filter(|_| form.request() == asked) {
            self.edit(ExerciseEdit::Remade {
                earlier: files::as_last_made(&form.work),
                fresh: bundle.files,
            });
        }
        self.notes = made.notes;
        self.kept_files.clear();
        form.finish(asked, Ok(Arc::new(made.review)));
    }

    /// They are switched on among the exercise's rules, and must stay so when it is made again.
    fn harder_sources(&self) -> HarderSources {
        let switches = self.exercise().unwrap_or_default().switches;
        let is_on = |switch| switches.get(&switch) == Some(&true);
        HarderSources {
            duplicates: is_on(RuleSwitch::Duplicates),
            twice_a_day: is_on(RuleSwitch::TwiceADay),
            late_rows: is_on(RuleSwitch::Late),
            lost_connection: is_on(RuleSwitch::Atomic),
        }
    }

    // What the forms show.

    /// The path of the text in the editors and the preview.
    pub fn text_path(&self, work: &Work) -> Option<String> {
        let paths = text_paths(work);
        let chosen = self.chosen_text.clone().filter(|path| paths.contains(path));
        chosen.or_else(|| files::text_for(self.language, &paths).cloned())
    }

    pub fn choose_text(&mut self, path: String) {
        self.chosen_text = Some(path);
    }

    pub fn outline(&self) -> Option<&Arc<Outline>> {
        self.outline.as_ref().map(|(_, outline)| outline)
    }

    /// With the edits that are on their way into the file.
    pub fn exercise(&self) -> Option<ExerciseOutline> {
        let mut exercise = self.outline()?.exercise.clone()?;
        for edit in &self.edits {
            anticipate(&mut exercise, &edit.change);
        }
        Some(exercise)
    }

    pub fn problem(&self) -> Option<&FileProblem> {
        self.outline()?.problem.as_ref()
    }

    /// Whether the files have all the edits, and the outline is of those files.
    pub fn is_up_to_date(&self, work: &Work) -> bool {
        let outlined = self.outline.as_ref().map(|(basis, _)| basis);
        self.edits.is_empty() && (!is_made(work) || outlined == Some(&self.basis(work)))
    }

    pub fn failure(&self) -> Option<&ErrorReport> {
        self.failure.as_ref()
    }

    pub fn try_again(&mut self) {
        self.failure = None;
    }

    // Their edits.

    pub fn edit(&mut self, change: ExerciseEdit) {
        let is_removal = self.removes_something(&change);
        self.edits.push(Edit { change, is_removal });
        self.failure = None;
    }

    fn removes_something(&self, change: &ExerciseEdit) -> bool {
        match change {
            ExerciseEdit::RemoveDay(_) => true,
            ExerciseEdit::Equivalent { reason, .. } => reason.is_none(),
            ExerciseEdit::SetDay(index, day) => {
                let days = self.exercise().unwrap_or_default().days;
                days.get(*index)
                    .is_some_and(|before| rows::count(day) < rows::count(before))
            }
            _ => false,
        }
    }

    /// What to ask the engine, unless it is at work or there is nothing new.
    pub fn next_request(&mut self, work: &Work) -> Option<(Inquiry, OutlineLesson)> {
        if self.asked.is_some() || self.failure.is_some() || self.is_up_to_date(work) {
            return None;
        }

        let inquiry = Inquiry {
            draft_key: work.draft.key(),
            basis: self.basis(work),
            edits: self.edits.iter().map(|edit| edit.change.clone()).collect(),
        };
        let action = OutlineLesson {
            bundle: self.images.put_in(inquiry.basis.bundle.clone()),
            edits: inquiry.edits.clone(),
            text: inquiry.basis.text.clone(),
        };
        self.asked = Some(inquiry.clone());
        Some((inquiry, action))
    }

    pub fn finish(
        &mut self,
        inquiry: Inquiry,
        outcome: Result<Arc<Outline>, ErrorReport>,
        work: &mut Work,
        storage: &Storage,
    ) {
        if self.asked.take_if(|asked| *asked == inquiry).is_none() {
            return;
        }
        let outline = match outcome {
            Ok(outline) => outline,
            Err(error) => {
                self.failure = Some(error);
                return;
            }
        };

        let Inquiry {
            mut basis, edits, ..
        } = inquiry;
        if !edits.is_empty() {
            // If the file has changed meanwhile, the edits are made again in the newer one.
            let edited_file = basis.bundle.files.get(EXERCISE_PATH);
            if work.file(EXERCISE_PATH) != edited_file.map(String::as_str) {
                return;
            }
            self.save_edits(edits.len(), &outline.exercise_file, work, storage);
            let files = &mut basis.bundle.files;
            files.insert(EXERCISE_PATH.to_owned(), outline.exercise_file.clone());
        }

        // That outline is of the new exercise.toml among the old files.
        let is_remade = |edit: &ExerciseEdit| matches!(edit, ExerciseEdit::Remade { .. });
        if !edits.iter().any(is_remade) {
            adopt_dialect(&outline, work, storage);
            self.outline = Some((basis, outline));
        }
    }

    fn save_edits(&mut self, count: usize, text: &str, work: &mut Work, storage: &Storage) {
        let mut fresh_files: Option<Files> = None;
        let mut has_removal = false;
        for edit in self.edits.drain(..count) {
            has_removal |= edit.is_removal;
            if let ExerciseEdit::Remade { fresh, .. } = edit.change {
                fresh_files = Some(fresh);
            }
        }

        if let Some(fresh) = fresh_files {
            self.kept_files = remake::take_in(fresh, text, work, storage);
        } else if has_removal {
            work.replace_file(EXERCISE_PATH, text.to_owned(), storage);
        } else {
            work.draft
                .write_file(EXERCISE_PATH, text.to_owned(), storage);
        }
    }

    fn basis(&self, work: &Work) -> Basis {
        Basis {
            bundle: files::bundle_of(work),
            text: self.text_path(work),
        }
    }

    /// The exercise as it is verified and taken away.
    pub fn bundle(&self, work: &Work) -> Bundle {
        self.images.put_in(files::bundle_of(work))
    }
}

/// A lesson from outside has no settings yet, and its SQL is in its own first dialect.
fn adopt_dialect(outline: &Outline, work: &mut Work, storage: &Storage) {
    if let Some(exercise) = &outline.exercise
        && work.file(files::PATHS.settings).is_none()
    {
        work.set_dialect(exercise.dialects[0], storage);
    }
}

/// Makes in the outline what the engine is about to make in the file.
fn anticipate(exercise: &mut ExerciseOutline, edit: &ExerciseEdit) {
    match edit {
        ExerciseEdit::Switch(switch, is_on) => {
            exercise.switches.insert(*switch, *is_on);
        }
        ExerciseEdit::Dialects(dialects) => exercise.dialects = dialects.clone(),
        ExerciseEdit::SetDay(index, day) => {
            if let Some(before) = exercise.days.get_mut(*index) {
                *before = day.clone();
            }
        }
        ExerciseEdit::RemoveDay(index) if *index < exercise.days.len() => {
            exercise.days.remove(*index);
        }
        ExerciseEdit::Equivalent { name, reason } => {
            exercise.equivalent.remove(name);
            exercise
                .equivalent
                .extend(reason.clone().map(|reason| (name.clone(), reason)));
        }
        _ => {}
    }
}
