//! A course as the files that the page fetches, so that a lesson can be read before the engine has
//! loaded.
//!
//! ```text
//! lessons/index.fr.json       the map of the course in one language
//! lessons/fr/type2-load.json  a lesson as a page in one language
//! lessons/type2-load.json     a lesson's own files, for `src=` and the npm package
//! ```
//!
//! There are such files for each language of the interface, and for each that any lesson is in.

use std::collections::{BTreeMap, BTreeSet};

use super::images::Gallery;
use super::markdown::inline_html;
use super::prose::ProseWriter;
use super::read::{PAGE_FILES, is_note};
use super::{Comments, Course, Exercise, Files, LessonError};
use crate::message::{Language, LanguageTag, choose_language};
use crate::protocol::{
    Bundle, Choice, Index, IndexChapter, IndexEntry, Page, Question, Task, is_image, plain_files,
};
use crate::stored::starter_print;

impl Course {
    /// The texts of those files, by their paths.
    pub fn publish(&self) -> Result<Files, LessonError> {
        let bundles = self.ids().map(|id| self.bundle(id).published());
        let bundles: Vec<Bundle> = bundles.collect::<Result<_, _>>()?;
        let written: BTreeSet<LanguageTag> = bundles.iter().flat_map(Bundle::languages).collect();

        let mut site = Files::new();
        let mut minutes = BTreeMap::new();
        for bundle in &bundles {
            // From the lesson as written, which has its solution even if that is hidden.
            minutes.insert(&bundle.id, self.bundle(&bundle.id).lesson()?.minutes());
            site.insert(format!("lessons/{}.json", bundle.id), json(bundle));
        }

        let mut languages = written.clone();
        languages.extend(Language::ALL.map(LanguageTag::from));
        for language in languages {
            let mut entries = BTreeMap::new();
            for bundle in &bundles {
                let page = bundle.page(language.clone())?;
                site.insert(format!("lessons/{language}/{}.json", page.id), json(&page));
                entries.insert(&bundle.id, index_entry(page, minutes[&bundle.id]));
            }

            let mut index = self.index(&language, &entries);
            index.languages.extend(written.iter().cloned());
            site.insert(format!("lessons/index.{language}.json"), json(&index));
        }
        Ok(site)
    }

    fn index(&self, wanted: &LanguageTag, entries: &BTreeMap<&String, IndexEntry>) -> Index {
        let mut chapters = Vec::new();
        for chapter in &self.chapters {
            let (language, title) = entry_for(&chapter.title, wanted).unzip();
            chapters.push(IndexChapter {
                title: title.cloned().unwrap_or_default(),
                language: language.cloned(),
                entries: chapter
                    .exercises
                    .iter()
                    .map(|id| entries[id].clone())
                    .collect(),
            });
        }

        let (language, title) = entry_for(&self.title, wanted).unzip();
        Index {
            title: title.cloned(),
            language: language.cloned(),
            languages: Vec::new(),
            chapters,
        }
    }
}

impl Bundle {
    /// What learners get: no wrong answers, no notes, no images that are not shown, and of a hidden
    /// solution only what the check needs.
    pub fn published(&self) -> Result<Self, LessonError> {
        let mut bundle = Self {
            id: self.id.clone(),
            files: plain_files(&self.files),
        };
        if let Some(exercise) = self.lesson()?.as_exercise()
            && exercise.hides_solution
        {
            bundle.drop_solution(exercise);
        }

        bundle
            .files
            .retain(|path, content| !path.starts_with("wrong/") && !is_note(path, content));
        bundle.drop_unshown_images(&bundle.lesson()?);
        Ok(bundle)
    }

    /// The lesson in this language, or else in English, or else in the first that it has.
    pub fn page(&self, wanted: impl Into<LanguageTag>) -> Result<Page, LessonError> {
        let lesson = self.lesson()?;
        let (language, text) =
            entry_for(lesson.texts(), &wanted.into()).expect("a lesson with no text is not read");

        let task = lesson.as_exercise().map(|it| self.task(it, language));
        let mut writer = ProseWriter {
            exercise: lesson.as_exercise(),
            language,
            gallery: Gallery::new(&self.files),
            figures: self.figures(&lesson)?,
        };
        Ok(Page {
            id: self.id.clone(),
            language: language.clone(),
            languages: lesson.texts().keys().cloned().collect(),
            edition: self.edition(),
            title: text.title.clone(),
            lesson: writer.part(&text.lesson),
            statement: writer.part(&text.task),
            hints: text.hints.iter().map(|hint| writer.part(hint)).collect(),
            discussion: writer.part(&text.discussion),
            questions: text
                .questions
                .iter()
                .map(|it| question_as_html(it, &mut writer))
                .collect(),
            task: task.transpose()?,
        })
    }

    fn task(&self, exercise: &Exercise, language: &LanguageTag) -> Result<Task, LessonError> {
        // The bundle goes to the engine with every request. One text is enough for that, and it
        // needs no image.
        let mut bundle = self.clone();
        bundle
            .files
            .retain(|path, content| !is_image(path) && !is_note(path, content));
        for name in PAGE_FILES {
            bundle.files.remove(name);
        }
        bundle.keep_language(language);
        bundle.add_exercise_json();

        // An error in a given file is told by its line, so the engine gets the text that is shown.
        let comments = self.comments()?;
        let project = comments.in_files(&exercise.project, exercise.dialects[0], language);
        for (path, text) in &project {
            if let Some(given) = bundle.files.get_mut(&format!("project/{path}")) {
                given.clone_from(text);
            }
        }

        let mut solutions = comments.in_answers(&exercise.solutions, language);
        if exercise.hides_solution {
            solutions.clear();
        }
        Ok(Task {
            kind: exercise.kind,
            dialects: exercise.dialects.clone(),
            starters: comments.in_answers(&exercise.starters, language),
            starter_prints: starter_prints(exercise, &comments),
            solutions,
            project,
            command: exercise.command.clone(),
            bundle,
        })
    }
}

fn starter_prints(exercise: &Exercise, comments: &Comments) -> Vec<String> {
    let mut translations = Vec::new();
    for language in exercise.texts.keys() {
        translations.push(comments.in_answers(&exercise.starters, language));
    }
    translations.retain(|starters| *starters != exercise.starters);
    if translations.is_empty() {
        return Vec::new();
    }

    let starters = translations.iter().flatten().chain(&exercise.starters);
    let prints = starters.map(|(dialect, starter)| starter_print(*dialect, starter));
    Vec::from_iter(BTreeSet::from_iter(prints))
}

/// What a reader of one language is shown, with the language that it is in.
fn entry_for<'e, T>(
    entries: &'e BTreeMap<LanguageTag, T>,
    wanted: &LanguageTag,
) -> Option<(&'e LanguageTag, &'e T)> {
    let language = choose_language(std::slice::from_ref(wanted), entries.keys())?;
    entries.get_key_value(language)
}

fn question_as_html(question: &Question, writer: &mut ProseWriter) -> Question {
    let prompt = writer.part(&question.prompt);
    let mut choices = Vec::new();
    for choice in &question.choices {
        choices.push(Choice {
            label: inline_html(&choice.label, &mut writer.gallery),
            reason: writer.part(&choice.reason),
            is_right: choice.is_right,
        });
    }
    Question { prompt, choices }
}

fn index_entry(page: Page, minutes: usize) -> IndexEntry {
    let (dialects, is_dbt) = match page.task {
        Some(task) => (task.dialects, task.command.is_some()),
        None => (Vec::new(), false),
    };
    IndexEntry {
        id: page.id,
        title: page.title,
        language: Some(page.language),
        dialects,
        is_dbt,
        minutes,
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
