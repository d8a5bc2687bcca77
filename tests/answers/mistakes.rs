//! Beginners' mistakes, each with what its author must be told. They are in
//! `tests/data/mistakes.txt`:
//!
//! ```text
//! == current-rows postgres: eq-null
//! SELECT customer_id, name, city, segment FROM customers_scd2 WHERE valid_to = NULL;
//! => says A comparison with NULL is never true
//! => at valid_to = NULL
//! ```
//!
//! `says` is a part of the message, the hint or a warning, and `never` is a part of none. `at` is the
//! first line of what is underlined, and a failure with no `at` must blame no place. `shows` is a part
//! of a title in the counterexample. In a dbt project, each file starts with `-- file: PATH`.

use libtest_mimic::Trial;
use scd_playground::course::{Answer, Course, Lesson};
use scd_playground::grade::{self, Outcome};
use scd_playground::message::{Language, Phrases};

use super::{common, test};

/// Each is a whole check, so the quick run takes one in so many.
const SAMPLE_STEP: usize = 12;

pub fn tests() -> Vec<Trial> {
    let file = common::data("mistakes.txt");
    let mut tests = Vec::new();
    for (index, case) in format!("\n{file}").split("\n== ").skip(1).enumerate() {
        let (heading, body) = case.split_once('\n').unwrap();
        let (heading, body) = (heading.to_owned(), body.to_owned());
        let trial = test(format!("mistakes/{heading}"), move || {
            is_told(&heading, &body)
        });
        tests.push(trial.with_ignored_flag(index % SAMPLE_STEP != 0));
    }
    tests
}

fn is_told(heading: &str, body: &str) {
    let mut parts = body.trim_end().split("\n=> ");
    let answer = answer_in(parts.next().unwrap());
    let outcome = check(heading, &answer);

    for language in Language::ALL {
        let said = all_that_is_said(&outcome, language);
        assert!(!said.contains("{$"), "{said}");
    }

    let said = all_that_is_said(&outcome, Language::En);
    let mut place = "";
    for expectation in parts {
        match expectation.split_once(' ').unwrap() {
            ("says", words) => assert!(said.contains(words), "{said}"),
            ("never", words) => assert!(!said.contains(words), "{said}"),
            ("shows", words) => assert!(titles(&outcome).contains(words), "{}", titles(&outcome)),
            ("at", words) => place = words,
            (other, _) => panic!("{other} is not says, never, shows or at"),
        }
    }
    assert_eq!(underlined(&outcome, &answer), place, "{said}");
}

fn answer_in(text: &str) -> Answer {
    if !text.starts_with("-- file: ") {
        return Answer::Sql(text.to_owned());
    }
    let files = text.split("-- file: ").skip(1).map(|file| {
        let (path, content) = file.split_once('\n').unwrap();
        (path.to_owned(), content.to_owned())
    });
    Answer::Project(files.collect())
}

fn check(heading: &str, answer: &Answer) -> Outcome {
    let (id, rest) = heading.split_once(' ').unwrap();
    let dialect = rest.split_once(':').unwrap().0.parse().unwrap();
    let Some(Ok(Lesson::Exercise(exercise))) = Course::built_in().unwrap().lesson(id) else {
        panic!("{id} is not a built-in exercise");
    };

    let mut outcome = grade::check(&exercise, dialect, answer, grade::Options::default());
    grade::advise(&exercise, dialect, answer, &mut outcome);
    outcome
}

fn all_that_is_said(outcome: &Outcome, language: Language) -> String {
    let phrases = Phrases::of_engine(language);
    let hint = outcome.hint.iter().map(|hint| &hint.message);

    let mut sentences = vec![outcome.say(&phrases)];
    sentences.extend(hint.chain(&outcome.warnings).map(|it| phrases.say(it)));
    sentences.join("\n")
}

fn titles(outcome: &Outcome) -> String {
    let phrases = Phrases::of_engine(Language::En);
    let inputs = outcome.counterexample.iter().flat_map(|it| &it.inputs);
    inputs
        .map(|input| phrases.say(&input.title) + "\n")
        .collect()
}

fn underlined<'a>(outcome: &Outcome, answer: &'a Answer) -> &'a str {
    let (file, span) = match (&outcome.error, &outcome.hint) {
        (Some(located), _) => (&located.file, located.error.span),
        (None, Some(hint)) => (&hint.file, hint.span),
        (None, None) => return "",
    };
    let source = match (answer, file) {
        (Answer::Sql(sql), _) => sql,
        (Answer::Project(files), Some(file)) => &files[file],
        (Answer::Project(_), None) => return "",
    };
    span.text(source).lines().next().unwrap_or_default().trim()
}
