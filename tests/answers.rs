//! The recorded answers: no wrong one passes, no right one fails, and each wrong one gets the
//! diagnosis of its mistake.
//!
//! ```text
//! tests/data/answers/
//!     EXERCISE/right/NAME.sql    passes the built-in exercise with that id
//!     EXERCISE/wrong/NAME.sql    fails it
//!     diagnoses.tsv              one line for each wrong answer
//! ```
//!
//! An answer's first line is `-- dialect: ` and the dialect's id. A line of `diagnoses.tsv` has
//! three fields with tabs between them: the answer's path under `answers/`, its diagnosis or else
//! `error`, and the ids of the rules that it breaks, in the checklist's order with spaces between.
//!
//! Each answer is a test named by its path, so one can be run alone:
//!
//! ```text
//! cargo test --test answers type2-load/wrong/sf_hash_is_null
//! ```
//!
//! A mistake that no built-in exercise leaves room for has its wrong answer in a lesson of its own,
//! under `tests/data/lessons/`.

mod common;
#[path = "answers/mistakes.rs"]
mod mistakes;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use scd_playground::course::{Answer, Course, Lesson};
use scd_playground::diagnosis::Diagnosis;
use scd_playground::grade::{self, Outcome, Verdict};
use scd_playground::message::{Language, Phrases};
use scd_playground::protocol::RuleState;
use scd_playground::sql::ErrorKind;
use strum::IntoEnumIterator;

const ANSWERS: &str = "tests/data/answers";
const TEST_LESSONS: &str = "tests/data/lessons";

/// Makes a test of each function, under its own name.
macro_rules! tests {
    ($($function:ident),* $(,)?) => {
        vec![$(test(stringify!($function), $function)),*]
    };
}

fn main() -> ExitCode {
    let mut tests = tests![
        every_wrong_answer_is_listed_once,
        most_counterexamples_must_have_one_key,
        every_diagnosis_has_a_sentence_in_every_language,
        every_diagnosis_has_a_wrong_answer,
        the_wrong_answers_of_the_test_lessons_fail_as_named,
        a_plain_comparison_breaks_only_the_rule_about_null,
        a_procedure_that_lacks_only_throw_keeps_the_other_rules,
        a_rule_that_another_mistake_hides_is_neither_ticked_nor_crossed_out,
        a_changed_source_leaves_reruns_untried,
        a_counter_that_the_check_moved_on_is_said_to_be,
        no_rule_is_ticked_for_data_that_cannot_occur,
        the_same_answer_always_gets_the_same_verdict,
    ];

    let right_answers = answers_in("right");
    assert!(right_answers.len() > 30, "the answers were not found");
    for path in right_answers {
        tests.push(test(path.clone(), move || passes(&path)));
    }
    for (path, label) in labels() {
        tests.push(test(path.clone(), move || fails_as_labelled(&path, &label)));
    }
    tests.extend(mistakes::tests());
    libtest_mimic::run(&Arguments::from_args(), tests).exit_code()
}

/// A test that fails by panicking, as a `#[test]` does.
fn test(name: impl Into<String>, body: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        body();
        Ok(())
    })
}

fn passes(path: &str) {
    let outcome = check(path);
    assert_eq!(outcome.verdict, Verdict::Pass, "{}", say(&outcome));
    assert!(
        outcome.histories >= 200,
        "only {} histories",
        outcome.histories
    );
}

fn fails_as_labelled(path: &str, label: &Label) {
    let outcome = check(path);
    let found = Label {
        diagnosis: outcome
            .diagnosis()
            .map_or(outcome.verdict.id(), Diagnosis::id)
            .to_owned(),
        broken_rules: rules_in(&outcome, RuleState::Broken).join(" "),
    };
    assert_eq!(found, *label, "{}", say(&outcome));

    let shown = outcome.counterexample.expect("it has a counterexample");
    let loads = shown.history.loads().len();
    assert!(
        shown.customers <= label.most_keys(),
        "it shows {} keys",
        shown.customers
    );
    assert!(loads <= 2, "it shows {loads} loads");
}

fn every_wrong_answer_is_listed_once() {
    let listed: BTreeSet<String> = labels().into_keys().collect();
    let unlisted = answers_in("wrong")
        .into_iter()
        .filter(|path| !listed.contains(path));
    common::assert_none(unlisted.map(|path| format!("diagnoses.tsv has no line for {path}")));
    assert_eq!(
        common::data("answers/diagnoses.tsv").lines().count(),
        listed.len()
    );
}

fn most_counterexamples_must_have_one_key() {
    let labels = labels();
    let held_to_one = labels.values().filter(|label| label.most_keys() == 1);
    assert!(held_to_one.count() * 2 > labels.len());
}

fn every_diagnosis_has_a_sentence_in_every_language() {
    let mut complaints = Vec::new();
    for language in Language::ALL {
        // Not the engine's own phrases, where English stands in for what a language lacks.
        let folder = format!("locales/{language}");
        let mut sentences = String::new();
        for file in common::files(&folder, ".ftl") {
            sentences += &std::fs::read_to_string(file).unwrap();
        }
        let phrases = Phrases::new(language, &[&sentences]);

        for id in Diagnosis::iter().map(Diagnosis::sentence_id) {
            if !phrases.has(&id) {
                complaints.push(format!("{folder} has no sentence {id}"));
            }
        }
    }
    common::assert_none(complaints);
}

/// That each of these answers does get its diagnosis is for its own test to show, or for `scd verify`.
fn every_diagnosis_has_a_wrong_answer() {
    let mut given: BTreeSet<String> = labels()
        .into_values()
        .map(|label| label.diagnosis)
        .collect();
    for folder in ["lessons", TEST_LESSONS] {
        given.extend(
            common::files(folder, "")
                .iter()
                .filter_map(|path| diagnosis_named_by(path)),
        );
    }

    let lacking = Diagnosis::iter()
        .map(Diagnosis::id)
        .filter(|id| !given.contains(*id));
    common::assert_none(lacking.map(|id| {
        format!("no answer gets {id}: add one under {ANSWERS}/, with its line in diagnoses.tsv")
    }));
}

/// A lesson's `wrong/rows-dropped.tsql.sql` names `rows-dropped`.
fn diagnosis_named_by(path: &Path) -> Option<String> {
    if !path.parent()?.ends_with("wrong") {
        return None;
    }
    Some(path.file_prefix()?.to_str()?.to_owned())
}

fn the_wrong_answers_of_the_test_lessons_fail_as_named() {
    let folder = common::path(TEST_LESSONS);
    let output = common::scd(&["verify", folder.to_str().unwrap(), "--no-mutants"], "");
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
}

fn a_plain_comparison_breaks_only_the_rule_about_null() {
    let outcome = check("type2-load/wrong/sf_not_equal_misses_null.sql");
    assert_eq!(rules_in(&outcome, RuleState::Broken), ["nulls"]);
    assert_eq!(rules_in(&outcome, RuleState::Untried), ["mixed"]);
    assert!(rules_in(&outcome, RuleState::Holds).contains(&"missing"));
}

fn a_procedure_that_lacks_only_throw_keeps_the_other_rules() {
    let outcome = check("cliente-procedure/wrong/no_throw.sql");
    assert_eq!(rules_in(&outcome, RuleState::Broken), ["rest"]);
    assert!(rules_in(&outcome, RuleState::Untried).is_empty());
}

/// Through the command, whose JSON says it twice: by `state`, and by `holds`.
fn a_rule_that_another_mistake_hides_is_neither_ticked_nor_crossed_out() {
    let report = check_by_command("type2-load/wrong/sf_closes_yesterday.sql");
    let mut states = BTreeMap::new();
    for rule in report["rules"].as_array().unwrap() {
        assert_eq!(rule["holds"], rule["state"] == "holds");
        states.insert(rule["rule"].as_str().unwrap(), &rule["state"]);
    }

    assert_eq!(states["changes"], "broken");
    for rule in ["nulls", "again", "rerun"] {
        assert_eq!(states[rule], "untried", "{rule}");
    }
}

fn a_changed_source_leaves_reruns_untried() {
    let outcome = check("type2-load/wrong/sf_truncates_staging.sql");
    assert_eq!(rules_in(&outcome, RuleState::Untried), ["rerun"]);
}

fn a_counter_that_the_check_moved_on_is_said_to_be() {
    let is_said = |path| say(&check(path)).contains("on by about a billion");
    assert!(is_said("cliente-hash/wrong/smallint_key.sql"));
    assert!(is_said("cliente-table/wrong/steps_of_ten.sql"));
    assert!(!is_said("cliente-hash/wrong/four_bytes_padded.sql"));
}

fn no_rule_is_ticked_for_data_that_cannot_occur() {
    let outcome = check("cliente-insert/right/new_keys_are_higher.sql");
    let ticked = rules_in(&outcome, RuleState::Holds);
    assert!(ticked.contains(&"exact"));
    assert!(!ticked.contains(&"nulls"));
}

/// In two processes, so that nothing that one has drawn or cached can help.
fn the_same_answer_always_gets_the_same_verdict() {
    let path = "type2-load/wrong/sf_hash_is_null.sql";
    assert_eq!(check_by_command(path), check_by_command(path));
}

/// What `diagnoses.tsv` says of a wrong answer.
#[derive(Debug, PartialEq)]
struct Label {
    diagnosis: String,
    broken_rules: String,
}

impl Label {
    /// A load's counterexample needs a second key only if it breaks the rule about several.
    fn most_keys(&self) -> usize {
        let mut rules = self.broken_rules.split(' ');
        if rules.any(|rule| rule == "several" || rule == "variations") {
            2
        } else {
            1
        }
    }
}

/// By the answer's path.
fn labels() -> BTreeMap<String, Label> {
    let mut labels = BTreeMap::new();
    for line in common::data("answers/diagnoses.tsv").lines() {
        let [path, diagnosis, broken_rules] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a line of diagnoses.tsv needs three fields with tabs between them: {line}");
        };
        let label = Label {
            diagnosis: diagnosis.to_owned(),
            broken_rules: broken_rules.to_owned(),
        };
        labels.insert(path.to_owned(), label);
    }
    labels
}

/// The paths under `answers/` of those in the `right` or in the `wrong` folders.
fn answers_in(folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for file in common::files(ANSWERS, ".sql") {
        if file.parent().unwrap().ends_with(folder) {
            let path = file.strip_prefix(common::path(ANSWERS)).unwrap();
            paths.push(path.to_str().unwrap().replace('\\', "/"));
        }
    }
    paths
}

struct RecordedAnswer {
    exercise: String,
    dialect: String,
    sql: String,
}

impl RecordedAnswer {
    fn read(path: &str) -> Self {
        let sql = common::data(&format!("answers/{path}"));
        let first_line = sql.lines().next().unwrap_or_default();
        let dialect = first_line.strip_prefix("-- dialect: ");
        Self {
            exercise: path.split('/').next().unwrap().to_owned(),
            dialect: dialect
                .expect("its first line names its dialect")
                .to_owned(),
            sql,
        }
    }
}

/// Panics if the check meets a bug of ours, whatever the answer should get.
fn check(path: &str) -> Outcome {
    let RecordedAnswer {
        exercise,
        dialect,
        sql,
    } = RecordedAnswer::read(path);
    let Some(Ok(Lesson::Exercise(exercise))) = Course::built_in().unwrap().lesson(&exercise) else {
        panic!("{exercise} is not a built-in exercise");
    };
    let dialect = dialect.parse().unwrap();
    let outcome = grade::check(
        &exercise,
        dialect,
        &Answer::Sql(sql),
        grade::Options::default(),
    );

    if let Some(located) = &outcome.error {
        let is_our_bug = located.error.kind == ErrorKind::Internal
            || located.error.message.id == "lesson-broken";
        assert!(!is_our_bug, "{}", say(&outcome));
    }
    // A variable that a sentence lacks is found only when it is said.
    for language in Language::ALL {
        let sentence = outcome.say(&Phrases::of_engine(language));
        assert!(!sentence.contains("{$"), "{sentence}");
    }
    outcome
}

fn check_by_command(path: &str) -> serde_json::Value {
    let answer = RecordedAnswer::read(path);
    let file = common::path(ANSWERS).join(path);
    let arguments = [
        "check",
        &answer.exercise,
        file.to_str().unwrap(),
        "--dialect",
        &answer.dialect,
        "--format",
        "json",
    ];
    common::scd(&arguments, "").json_lines().remove(0)
}

fn say(outcome: &Outcome) -> String {
    outcome.say(&Phrases::of_engine(Language::En))
}

/// The ids of the rules that are in one state.
fn rules_in(outcome: &Outcome, wanted: RuleState) -> Vec<&'static str> {
    let rules = outcome.rules.iter().filter(|(_, state)| *state == wanted);
    rules.map(|(rule, _)| rule.id()).collect()
}
