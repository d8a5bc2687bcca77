//! The sandbox's tables and clock, and an exercise's days.

use std::collections::BTreeSet;

use super::browser::{FakeBrowser, STARTER, project, setup, sql};
use super::tab::Tab;
use crate::workbench::journal::MOST_WORKSPACES;
use crate::workbench::{
    Author, Change, DraftSetup, Job, Journal, START_TIME, SandboxState, Workspace,
};

fn names<const N: usize>(names: [&str; N]) -> BTreeSet<String> {
    names.map(str::to_owned).into()
}

#[test]
fn a_second_snapshot_straight_after_the_first_gives_marc_a_new_version() {
    let seed = include_str!("../../../www/samples/customers.csv");
    let snapshot = include_str!("../../../www/samples/snapshot.yml");
    let starter = project(&[
        ("seeds/customers.csv", seed),
        ("snapshots/customers.yml", snapshot),
    ]);
    let mut tab = FakeBrowser::default().sandbox_with("a", setup(":dbt", starter));
    tab.run(seed);
    tab.run(&seed.replace("Paris", "Lyon"));

    let rows = tab.rows("dev.customers_snapshot");
    let marcs: Vec<&String> = rows.iter().filter(|row| row.contains("Marc")).collect();
    assert_eq!(marcs.len(), 2, "{rows:?}");
    assert!(
        marcs[0].ends_with("2026-03-15 09:00:00,2026-03-15 09:00:01"),
        "{marcs:?}"
    );
    assert!(
        marcs[1].contains("Lyon") && marcs[1].ends_with("2026-03-15 09:00:01,NULL"),
        "{marcs:?}"
    );
}

#[test]
fn each_run_starts_at_the_time_shown_and_after_the_one_before() {
    let mut tab = FakeBrowser::default().sandbox("a");
    tab.run("SELECT CURRENT_TIMESTAMP::TIMESTAMP_NTZ");
    assert_eq!(tab.result(), vec![START_TIME.to_owned()]);
    assert_eq!(tab.workbench.clock(), "2026-03-15 09:00:01");
    tab.run("CALL SYSTEM$WAIT(90)");
    assert_eq!(tab.workbench.clock(), "2026-03-15 09:01:32");
    tab.run("CREATE TABLE a (n INT)");
    tab.press(Job::DropAll);
    assert_eq!(tab.workbench.clock(), "2026-03-15 09:01:33");
}

#[test]
fn a_clock_that_is_set_back_is_said_to_be_and_goes_on_from_there() {
    let mut tab = FakeBrowser::default().sandbox("a");
    tab.run("CREATE TABLE a (n INT)");
    tab.press(Job::SetClock("2024-01-01 00:00:00".to_owned()));
    assert!(tab.workbench.screen.output().unwrap().notices[0].contains(START_TIME));
    tab.run("INSERT INTO a VALUES (1)");
    assert_eq!(tab.workbench.clock(), "2024-01-01 00:00:01");
}

#[test]
fn next_day_never_turns_the_clock_back_so_a_right_task_runs() {
    let mut tab = FakeBrowser::default().exercise("stream-task");
    tab.run(include_str!("../../../lessons/stream-task/solution.sql"));
    tab.press(Job::Wait { hours: 24 });
    let before = tab.workbench.clock().to_owned();
    let rows_before = tab.rows("customers_dim").len();

    tab.press(Job::NextDay);
    assert!(tab.workbench.clock() > before.as_str());
    assert!(tab.rows("customers_dim").len() > rows_before);
}

#[test]
fn undo_after_setting_the_clock_undoes_only_that_and_redo_brings_each_step_back() {
    let mut tab = FakeBrowser::default().sandbox("a");
    tab.run("CREATE TABLE a (n INT)");
    tab.run("SELECT * FROM a");
    for time in ["2026-04-15 09:00:00", "2026-04-01 09:00:00"] {
        tab.press(Job::SetClock(time.to_owned()));
    }

    tab.press(Job::Undo);
    assert_eq!(tab.shown_tables(), names(["a"]));
    assert_eq!(tab.workbench.clock(), "2026-03-15 09:00:02");
    tab.press(Job::Undo);
    assert_eq!(tab.shown_tables(), names([]));
    tab.press(Job::Redo);
    tab.press(Job::Redo);
    assert_eq!(tab.shown_tables(), names(["a"]));
    assert_eq!(tab.workbench.clock(), "2026-04-01 09:00:00");
}

#[test]
fn undo_outlasts_a_reload_and_what_was_undone_outlasts_a_new_run() {
    let browser = FakeBrowser::default();
    browser.sandbox("a").run("CREATE TABLE first (n INT)");
    let mut tab = browser.sandbox("a");
    tab.press(Job::Undo);
    tab.run("CREATE TABLE second (n INT)");

    let earlier = tab.workbench.sandbox().unwrap().earlier_tables();
    assert_eq!(earlier[0].state.tables, [("first".to_owned(), 0)]);
    tab.press(Job::Restore {
        version: earlier[0].number,
    });
    assert_eq!(browser.current_tables(), names(["first"]));
    tab.press(Job::Undo);
    assert_eq!(browser.current_tables(), names(["second"]));
}

#[test]
fn a_slow_run_does_not_erase_what_another_tab_made_meanwhile() {
    for (slow, tables) in [
        ("SELECT 1", names(["b"])),
        ("CREATE TABLE a (n INT)", names(["a", "b"])),
    ] {
        let browser = FakeBrowser::default();
        let (mut first, mut second) = (browser.sandbox("a"), browser.sandbox("b"));
        first.type_text(slow);
        first.workbench.run();
        first.begin_effect();
        second.run("CREATE TABLE b (n INT)");

        first.settle();
        assert_eq!(browser.current_tables(), tables);
        assert_eq!(first.shown_tables(), tables);
    }
}

#[test]
fn undo_does_not_reach_another_tabs_step_and_the_clock_does_not_fall_behind() {
    let browser = FakeBrowser::default();
    let (mut first, mut second) = (browser.sandbox("a"), browser.sandbox("b"));
    first.run("CREATE TABLE a (n INT)");
    second.run("CREATE TABLE b (n INT)");
    second.press(Job::Wait { hours: 24 });

    // The first tab has heard of neither.
    first.press(Job::Undo);
    assert_eq!(browser.current_tables(), names(["a", "b"]));
    assert_eq!(first.shown_tables(), names(["a", "b"]));
    assert_eq!(first.workbench.clock(), "2026-03-16 09:00:02");
}

#[test]
fn a_links_answer_runs_on_a_copy_of_the_tables() {
    let browser = FakeBrowser::default();
    browser.sandbox("a").run("CREATE TABLE mine (n INT)");
    let own = browser.journal().current().clone();
    let link = Some(sql("DROP TABLE mine; CREATE TABLE theirs (n INT)"));
    let with_link = DraftSetup {
        link,
        ..setup(":sql", sql(STARTER))
    };
    let mut tab = browser.sandbox_with("a", with_link);

    tab.press(Job::Undo);
    tab.workbench.run();
    tab.settle();
    tab.press(Job::Wait { hours: 1 });
    assert_eq!(tab.shown_tables(), names(["theirs"]));
    assert_eq!(browser.journal().current(), &own);

    tab.workbench.adopt_link(&tab.storage);
    tab.settle();
    assert_eq!(tab.shown_tables(), names(["mine"]));
}

#[test]
fn moving_the_clock_often_crowds_out_no_tables() {
    let browser = FakeBrowser::default();
    let mut tab = browser.sandbox("a");
    tab.run("CREATE TABLE a (n INT)");
    tab.run("DROP TABLE a");
    for _ in 0..150 {
        tab.press(Job::Wait { hours: 1 });
    }
    let earlier = tab.workbench.sandbox().unwrap().earlier_tables();
    assert_eq!(
        browser.tables_in(earlier[0].state.workspace.as_ref()),
        names(["a"])
    );
    assert_eq!(browser.journal().versions().len(), 100);
}

#[test]
fn the_journal_keeps_within_its_limits_and_keeps_the_last_step() {
    for (bytes, kept) in [(1_000, MOST_WORKSPACES), (60_000_000, 3), (500_000_000, 2)] {
        let mut journal = Journal::default();
        for number in 0..30 {
            let workspace = Some(Workspace {
                id: format!("{number:02}"),
                bytes,
            });
            let state = SandboxState {
                workspace,
                clock: START_TIME.to_owned(),
                tables: Vec::new(),
            };
            let added = journal.add(
                Some(journal.current().number),
                state,
                Change::Run,
                Author::default(),
                0,
            );
            journal.make_current(added);
            journal.drop_oldest();
        }
        let ids: Vec<&str> = journal.workspaces().into_keys().collect();
        assert_eq!(ids.len(), kept);
        assert_eq!(&ids[kept - 2..], &["28", "29"][..]);
    }
}

#[test]
fn a_pipelines_script_starts_again_and_a_query_looks_at_the_day_reached() {
    let script =
        include_str!("../../../lessons/stream-task/solution.sql").replace("OR REPLACE ", "");
    let mut tab = FakeBrowser::default().exercise("stream-task");
    let opening_time = tab.workbench.clock().to_owned();
    tab.run(&script);
    tab.press(Job::NextDay);
    let loaded = tab.rows("customers_dim");

    tab.run("-- CREATE nothing\nSELECT COUNT(*) FROM customers_stream");
    assert_eq!(tab.result(), ["0"]);
    assert_eq!(tab.workbench.example().unwrap().next_day(), Some(2));

    tab.run(&script);
    assert!(tab.workbench.screen.error().is_none());
    assert!(tab.workbench.example().unwrap().has_started_again());
    assert_eq!(tab.workbench.clock(), opening_time);
    tab.press(Job::NextDay);
    assert_eq!(tab.rows("customers_dim"), loaded);
}

#[test]
fn next_day_on_the_last_day_does_nothing() {
    let mut tab = FakeBrowser::default().exercise("type2-load");
    for _ in 0..10 {
        tab.workbench.start(Job::NextDay);
    }
    tab.settle();
    assert!(tab.workbench.screen.error().is_none());
    assert_eq!(tab.workbench.example().unwrap().next_day(), None);
}

#[test]
fn an_answer_that_passes_is_run_so_that_the_goal_agrees_with_the_verdict() {
    let mut tab = FakeBrowser::default().exercise("type1-load");
    let meets_goal = |tab: &Tab| tab.workbench.screen.tables().unwrap().goals[0].is_met;

    tab.type_text(include_str!("../../../lessons/type1-load/solution.sql"));
    tab.workbench.check();
    tab.settle();
    assert!(meets_goal(&tab) && tab.workbench.judgement().is_some());

    tab.press(Job::NextDay);
    tab.change_language();
    tab.settle();
    assert!(!meets_goal(&tab));
}

#[test]
fn the_goal_follows_the_clock_until_the_days_load_has_run() {
    let mut tab = FakeBrowser::default().exercise("type2-load");
    let goal = |tab: &Tab| tab.workbench.screen.tables().unwrap().goals[0].clone();

    for time in ["2027-07-01 10:00:00", "2026-07-01 10:00:00"] {
        tab.press(Job::SetClock(time.to_owned()));
    }
    assert!(tab.workbench.screen.output().unwrap().notices.is_empty());
    assert!(goal(&tab).grid.name.contains("2026-07-01"));
    tab.run(include_str!("../../../lessons/type2-load/solution.sql"));
    assert!(goal(&tab).is_met);

    // The next run still starts from the day's tables.
    tab.press(Job::SetClock("2026-08-01 10:00:00".to_owned()));
    tab.run("SELECT 1");
    assert!(!goal(&tab).is_met);
}
