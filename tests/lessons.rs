//! Proofreads the built-in course, and tests the format of its texts. `lessons_verify.rs` runs its
//! answers.

mod common;
mod texts;

use common::Folder;
use scd_playground::course::{Course, Lesson};
use scd_playground::message::Language;

const HINTS: usize = 3;

#[test]
fn every_lesson_is_in_a_chapter() {
    // Lessons that course.toml leaves out are put in a last chapter with no title.
    for chapter in Course::built_in().unwrap().chapters {
        assert_eq!(
            chapter.title.len(),
            Language::ALL.len(),
            "lessons/course.toml needs a chapter for {:?}, with a title in each language",
            chapter.exercises
        );
    }
}

#[test]
fn every_lesson_is_whole_in_every_language() {
    let course = Course::built_in().unwrap();
    assert!(course.ids().count() >= 68);

    let mut complaints = Vec::new();
    for id in course.ids() {
        let lesson = course.lesson(id).unwrap().unwrap();
        for part in lacking_parts(&lesson) {
            complaints.push(format!("lessons/{id} lacks {part}"));
        }
    }
    common::assert_none(complaints);
}

fn lacking_parts(lesson: &Lesson) -> Vec<String> {
    let mut lacking = Vec::new();
    if let Lesson::Exercise(exercise) = lesson
        && exercise.wrong.is_empty()
    {
        lacking.push("an answer in wrong/".to_owned());
    }

    for language in Language::ALL {
        let Some(text) = lesson.texts().get(&language.into()) else {
            lacking.push(format!("{language}.md"));
            continue;
        };
        if text.lesson.trim().is_empty() || text.discussion.trim().is_empty() {
            lacking.push(format!("the lesson or the discussion in {language}.md"));
        }
        if matches!(lesson, Lesson::Exercise(_)) && text.hints.len() != HINTS {
            lacking.push(format!("exactly {HINTS} hints in {language}.md"));
        }
    }
    lacking
}

#[test]
fn an_order_of_a_known_customer_always_has_a_version_to_join() {
    let solution = std::fs::read_to_string("lessons/type7/solution.sql").unwrap();
    let with_outer_joins = solution.replace("\nJOIN ", "\nLEFT JOIN ");
    assert_ne!(with_outer_joins, solution);

    let folder = Folder::new(&[("answer.sql", &with_outer_joins)]);
    let output = folder.scd("check type7 answer.sql", "");
    assert_eq!(output.status, 0, "{}", output.stdout);
}
