//! The action behind the studio's forms.

use super::{Call, Result, Serve};
use crate::course::{LessonError, edited, outline_of};
use crate::protocol::{EXERCISE_PATH, FileProblem, Outline, OutlineLesson, text_language};

impl Serve for OutlineLesson {
    fn serve(self, call: &mut Call) -> Result<Outline> {
        let mut bundle = self.bundle;
        for edit in &self.edits {
            if let Some(text) = edited(&bundle.files, edit) {
                bundle.files.insert(EXERCISE_PATH.to_owned(), text);
            }
        }

        let language = call.phrases.language();
        let mut outline = Outline {
            exercise_file: bundle.files.get(EXERCISE_PATH).cloned().unwrap_or_default(),
            exercise: outline_of(&bundle.files),
            problem: None,
            page: None,
            rules: String::new(),
        };
        let problem = |error: LessonError| {
            let folder = format!("{}/", bundle.id);
            let file = error.file.strip_prefix(&folder).unwrap_or(&error.file);
            FileProblem {
                file: file.to_owned(),
                line: error.line,
                message: call.phrases.say(&error.message),
            }
        };

        match bundle.lesson() {
            Ok(lesson) => {
                if let Some(exercise) = lesson.as_exercise() {
                    outline.rules = exercise.rules_as_html(language);
                }
                let of_text = self.text.as_deref().and_then(text_language);
                outline.page = bundle.page(of_text.unwrap_or(language.into())).ok();
                outline.problem = bundle.image_errors().into_iter().next().map(problem);
            }
            Err(error) => outline.problem = Some(problem(error)),
        }
        Ok(outline)
    }
}
