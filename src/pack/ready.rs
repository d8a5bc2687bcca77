//! The steps before learners get a course.

use crate::course::{Course, Lesson, LessonError};
use crate::grade;
use crate::message::Message;
use crate::protocol::Bundle;

/// A lesson with any is not handed out. It is an error if the lesson can't even be read.
pub fn failing_solutions(bundle: &Bundle) -> Result<Vec<LessonError>, LessonError> {
    Ok(match bundle.lesson()? {
        Lesson::Exercise(exercise) => grade::failing_solutions(&exercise),
        Lesson::Quiz(_) => Vec::new(),
    })
}

/// Hides the solutions if that is asked for, and gives what the author should know.
pub fn make_ready(course: &mut Course, hides_solutions: bool) -> Result<Vec<Message>, LessonError> {
    let mut notes = Vec::new();
    for id in course.ids() {
        let errors = course.bundle(id).image_errors();
        notes.extend(errors.into_iter().map(LessonError::in_words));
    }

    if hides_solutions {
        course.hide_solutions()?;
    }
    notes.extend(course.notes_on_hiding()?);
    Ok(notes)
}
