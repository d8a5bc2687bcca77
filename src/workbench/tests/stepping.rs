//! Stepping through the history that broke an answer.

use super::browser::{FakeBrowser, setup, sql};
use super::tab::Tab;
use crate::course::{Course, WrongAnswer};
use crate::diagnosis::Diagnosis;
use crate::protocol::{Grid, Mark, Replay, Verdict, WorkspaceView};
use crate::workbench::{DraftSetup, Job, MarkerKind};

const SOLUTION: &str = include_str!("../../../lessons/type2-load/solution.sql");
const MISSES_NULL: &str = include_str!("../../../lessons/type2-load/wrong/missed-null-change.sql");

/// A lesson, and the diagnosis of one of its wrong answers. Each fails in another way.
const SAMPLE: [(&str, &str); 6] = [
    ("type2-load", "missed-null-change"),
    ("survive-a-crash", "not-atomic"),
    ("stream-task", "new-customer-forgotten"),
    ("as-of-date", "boundary-day"),
    ("cliente-table", "not-built"),
    ("dbt-check", ""),
];

#[test]
fn stepping_shows_each_kind_of_failure() {
    for (id, diagnosis) in SAMPLE {
        let mut answers = wrong_answers(id).into_iter();
        let wrong = answers.find(|wrong| wrong.diagnosis.starts_with(diagnosis));
        assert_is_shown(id, wrong.expect(id));
    }
}

#[test]
#[ignore = "slow"]
fn stepping_shows_the_failure_of_every_wrong_answer() {
    for id in Course::built_in().unwrap().ids() {
        for wrong in wrong_answers(id) {
            assert_is_shown(id, wrong);
        }
    }
}

fn wrong_answers(id: &str) -> Vec<WrongAnswer> {
    let lesson = Course::built_in().unwrap().lesson(id).unwrap().unwrap();
    lesson
        .as_exercise()
        .map_or(Vec::new(), |it| it.wrong.clone())
}

fn assert_is_shown(id: &str, wrong: WrongAnswer) {
    let name = format!("{id}/{}", wrong.path);
    let mut tab = FakeBrowser::default().exercise_with(DraftSetup {
        dialect: wrong.dialect,
        ..setup(id, wrong.answer)
    });
    tab.check();
    let judgement = tab.workbench.judgement().unwrap().clone();
    let Some(counterexample) = &judgement.counterexample else {
        // An error that comes on every history is shown by any run.
        assert_eq!(judgement.verdict, Verdict::Error, "{name}");
        return;
    };

    tab.step_through();
    let view = tab.workbench.screen.tables().unwrap();
    let replay = view.replay.as_ref().expect(&name);
    assert!(replay.fails, "{name}");
    assert_eq!(replay.shown + 1, replay.moments.len(), "{name}");
    assert_eq!(
        tab.workbench.judgement().unwrap().message,
        judgement.message
    );

    if let Some(error) = &judgement.error {
        assert_eq!(view.error.as_ref().expect(&name).message, error.message);
    }
    if let [expected, actual] = &counterexample.comparison[..] {
        assert_eq!(cells(&replay.comparison[0]), cells(expected), "{name}");
        assert_eq!(cells(&replay.comparison[1]), cells(actual), "{name}");
        assert!(
            has_rows_of(view, actual),
            "{name}: no table has the wrong rows"
        );
    }
    if judgement.diagnosis == Some(Diagnosis::NotAtomic) {
        assert!(replay.statement.is_some(), "{name}");
    }
}

fn cells(grid: &Grid) -> Vec<&Vec<Option<String>>> {
    let rows = grid.rows.iter().filter(|row| row.mark != Mark::Deleted);
    rows.map(|row| &row.cells).collect()
}

/// Whether a table or a result on the screen holds what the verdict calls the answer's rows. Those
/// leave out the surrogate keys, and have their numbers and times tidied.
fn has_rows_of(view: &WorkspaceView, actual: &Grid) -> bool {
    let words = |row: &Vec<Option<String>>| -> Vec<String> {
        let texts = row.iter().flatten().cloned();
        texts
            .filter(|text| text.starts_with(char::is_alphabetic))
            .collect()
    };
    let is_in = |wanted: &Vec<Option<String>>, grid: &Grid| {
        let mut rows = cells(grid).into_iter().map(words);
        rows.any(|row| words(wanted).iter().all(|word| row.contains(word)))
    };

    let was_dropped = actual.columns.is_empty();
    let mut grids = view.tables.iter().chain(&view.results);
    was_dropped
        || grids.any(|grid| {
            grid.row_count() == actual.row_count()
                && cells(actual).iter().all(|row| is_in(row, grid))
        })
}

impl Tab {
    fn check(&mut self) {
        self.workbench.check();
        self.settle();
    }

    fn step_through(&mut self) {
        let counterexample = &self.workbench.judgement().unwrap().counterexample;
        let history = counterexample.as_ref().unwrap().history.clone();
        self.workbench.step_through(history);
        self.settle();
    }

    fn replay(&self) -> &Replay {
        self.workbench.screen.replay().unwrap()
    }
}

fn stepping(id: &str, answer: &str) -> Tab {
    let mut tab = FakeBrowser::default().exercise(id);
    tab.type_text(answer);
    tab.check();
    tab.step_through();
    tab
}

#[test]
fn a_second_run_is_a_moment_of_its_own() {
    // It undoes on a second run what it did on the first.
    let undo = "DELETE FROM dim_customers WHERE valid_to = CURRENT_DATE;";
    let mut tab = stepping("type2-load", &format!("{undo}\n{SOLUTION}"));
    let last = tab.replay().shown;
    assert_eq!(tab.replay().moments[last], "It runs again on the same day");
    assert_eq!(tab.rows("dim_customers").len(), 2);
    let deleted = tab.workbench.screen.tables().unwrap().tables[0].counts[0];
    assert_eq!((deleted.mark, deleted.count), (Mark::Deleted, 1));

    tab.press(Job::Moment(last - 1));
    assert_eq!(
        tab.workbench.screen.tables().unwrap().tables[0].row_count(),
        2
    );
    assert_eq!(tab.replay().comparison[0].row_count(), 2);
}

#[test]
fn an_error_on_a_later_day_is_shown_in_its_place_with_the_statements_before_it() {
    let divide = "SELECT 1 / (2 - COUNT(*)) FROM dim_customers WHERE customer_id = 1;";
    let tab = stepping("type2-load", &format!("{SOLUTION}\n{divide}"));

    let error = tab.workbench.screen.error().unwrap();
    assert!(error.message.contains("zero"), "{}", error.message);
    assert!(tab.workbench.screen.steps().len() > 1);
    let marker = tab.workbench.marker_in_open_file().unwrap();
    assert_eq!(marker.kind, MarkerKind::Error);
}

#[test]
fn an_answer_is_mended_inside_the_history_and_the_example_waits_on_its_day() {
    let mut tab = FakeBrowser::default().exercise("type2-load");
    tab.run(MISSES_NULL);
    tab.press(Job::NextDay);
    let example = tab.rows("staging_customers");
    tab.check();
    tab.step_through();
    assert!(!tab.workbench.shows_clock());

    tab.press(Job::Step(Some(0)));
    assert_eq!(tab.workbench.screen.step(), Some(0));
    tab.run("SELEC");
    assert!(tab.workbench.screen.has_failed() && tab.replay().fails);
    tab.run(SOLUTION);
    assert!(!tab.replay().fails && tab.workbench.is_judgement_outdated());

    tab.press(Job::BackToExample);
    assert!(tab.workbench.judgement().is_some());
    assert_eq!(tab.rows("staging_customers"), example);
    tab.step_through();
    tab.check();
    assert!(!tab.workbench.is_stepping());
    tab.run(SOLUTION);
    assert_eq!(tab.workbench.example().unwrap().next_day(), Some(3));
}

#[test]
fn a_change_of_language_keeps_the_verdict_and_the_moment_and_translates_an_untouched_starter() {
    let starting_with = |text: &str| setup("type2-load", sql(text));
    let mut tab = FakeBrowser::default().exercise_with(starting_with(MISSES_NULL));
    tab.check();
    tab.step_through();
    tab.press(Job::Moment(0));

    let translated = format!("-- En français\n{MISSES_NULL}");
    tab.workbench
        .resume(starting_with(&translated), &tab.storage);
    assert!(tab.workbench.judgement().is_some() && !tab.workbench.is_judgement_outdated());
    tab.begin_effect();
    assert!(!tab.workbench.is_judgement_outdated());
    tab.settle();
    assert_eq!((tab.text(), tab.replay().shown), (translated.as_str(), 0));
    assert!(!tab.workbench.is_judgement_outdated());

    tab.type_text("-- mine");
    tab.workbench
        .resume(starting_with(MISSES_NULL), &tab.storage);
    assert_eq!(tab.text(), "-- mine");
}

#[test]
fn a_changed_source_is_shown_with_what_was_done_to_it() {
    let tab = stepping(
        "type2-load",
        &format!("{SOLUTION}\nDELETE FROM staging_customers;"),
    );
    assert_eq!(tab.replay().comparison[0].row_count(), 1);

    let source = &tab.workbench.screen.tables().unwrap().tables[1];
    assert_eq!(
        (source.rows[0].mark, source.row_count()),
        (Mark::Deleted, 0)
    );
}
