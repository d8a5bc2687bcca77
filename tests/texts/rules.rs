//! What the generated rules of the built-in exercises must say, and what they must not.

use scd_playground::course::Course;
use scd_playground::message::Language;

/// For each exercise, a piece of a rule that is true of it, and of one that would be false.
const TRUE_AND_FALSE: [(&str, &str, &str); 10] = [
    ("type2-load", "makes a new version", "fraction of a second"),
    ("marc-type2", "up to and including", "load day"),
    (
        "cliente-close",
        "CAST(GETDATE() AS DATE)",
        "makes a new version",
    ),
    ("cliente-first-load", "starts empty", "no gaps"),
    (
        "cliente-one-current",
        "Change no table",
        "one current version",
    ),
    ("dbt-legacy-block", "dbt snapshot", "makes a new version"),
    ("dbt-check", "Your answer creates", "The clock moves"),
    ("dbt-price-when-sold", "9999-12-30", "may have gaps"),
    ("rebuild-from-log", "A deletion closes", "stays as it is"),
    ("stream-task", "04:00 to 21:00", "Run again"),
];

#[test]
fn the_rules_say_what_is_checked_and_nothing_false() {
    let course = Course::built_in().unwrap();
    for (id, true_piece, false_piece) in TRUE_AND_FALSE {
        let lesson = course.lesson(id).unwrap().unwrap();
        let rules = lesson.as_exercise().unwrap().rules_as_html(Language::En);
        assert!(rules.contains(true_piece), "{id}: {rules}");
        assert!(!rules.contains(false_piece), "{id}: {rules}");
    }
}

#[test]
fn every_exercise_has_whole_rules_in_every_language() {
    let course = Course::built_in().unwrap();
    for id in course.ids() {
        let lesson = course.lesson(id).unwrap().unwrap();
        for (exercise, language) in lesson.as_exercise().into_iter().cycle().zip(Language::ALL) {
            let rules = exercise.rules_as_html(language);
            let has_a_hole = rules.contains(['`', '$']) || rules.contains("rules-");
            assert!(rules.contains("<li>") && !has_a_hole, "{id}: {rules}");
        }
    }
}
