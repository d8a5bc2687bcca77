//! The timelines of tables that no exercise describes.

use scd_playground::api::{Attached, Engine};
use scd_playground::dialect::Dialect;
use scd_playground::message::Language;
use scd_playground::protocol::{
    Action, Answer, Grid, PeriodDefect, Request, Response, WorkspaceAction,
};

fn table_after(sql: &str) -> Grid {
    let action = WorkspaceAction::Run {
        answer: Answer::Sql(sql.to_owned()),
        command: None,
        now: "2026-03-15 09:00:00".to_owned(),
        step: None,
    };
    let request = Request {
        dialect: Dialect::Postgres,
        language: Language::En,
        bundle: None,
        action: action.into(),
        ticket: 1,
    };
    let Response::Answered { reply, .. } = Engine::default().serve(request, Attached::default())
    else {
        panic!("the whole engine runs any SQL");
    };
    let mut view = WorkspaceAction::read_reply(&reply).unwrap().unwrap();
    assert_eq!(view.error, None);
    view.tables.remove(0)
}

/// The label of each lane, with its defects.
fn lanes(grid: Grid) -> Vec<(String, Vec<PeriodDefect>)> {
    let mut lanes = Vec::new();
    for lane in grid.timeline.expect("a timeline").lanes {
        lanes.push((
            lane.label,
            lane.bars.iter().filter_map(|bar| bar.defect).collect(),
        ));
    }
    lanes
}

#[test]
fn the_faulty_keys_are_drawn_first() {
    let grid = table_after(
        "CREATE TABLE d AS
         SELECT k AS ACCT_NBR, v * 10 AS AMT, DATE '2025-01-01' + v * 30 AS EFF_START_DT,
             CASE v WHEN 2 THEN DATE '9999-12-31'
                 ELSE DATE '2025-03-01' + CASE k WHEN 700 THEN 5 WHEN 1100 THEN -5 ELSE 0 END
             END AS EFF_END_DT
         FROM generate_series(1, 1200) AS a (k), generate_series(1, 2) AS b (v)",
    );
    assert_eq!(grid.timeline.as_ref().unwrap().hidden_lanes, 1192);

    let expected = [
        ("700".to_owned(), vec![PeriodDefect::Overlap; 2]),
        ("1100".to_owned(), vec![PeriodDefect::Gap]),
        ("1".to_owned(), vec![]),
    ];
    assert_eq!(lanes(grid)[..3], expected);
}

#[test]
fn a_fault_late_in_a_long_history_is_drawn() {
    let grid = table_after(
        "CREATE TABLE d AS
         SELECT 'A' AS sku, v % 2 AS price, DATE '2025-01-01' + v * 3 AS valid_from,
             DATE '2025-01-01' + v * 3 + CASE v WHEN 70 THEN 1 ELSE 3 END AS valid_to
         FROM generate_series(1, 100) AS b (v)",
    );
    assert_eq!(lanes(grid), [("A".to_owned(), vec![PeriodDefect::Gap])]);
}

#[test]
fn a_bar_has_the_dates_of_its_row() {
    let grid = table_after(
        "CREATE TABLE d (customer_id INT, city TEXT, valid_from DATE, valid_to DATE);
         INSERT INTO d VALUES (7, 'Oslo', NULL, '2025-01-31'), (7, 'Lima', '2025-02-01', '2025-02-28'),
             (7, 'Rome', '2025-03-01', '2025-03-31'), (7, 'Pisa', '2025-05-01', NULL)",
    );
    let bars = grid.timeline.unwrap().lanes.remove(0).bars;
    let dates: Vec<String> = bars.into_iter().map(|bar| bar.dates).collect();
    let expected = [
        "… → 2025-01-31",
        "2025-02-01 → 2025-02-28",
        "2025-03-01 → 2025-03-31",
        "2025-04-01 → 2025-04-30",
        "2025-05-01 → …",
    ];
    assert_eq!(dates, expected);
}

#[test]
fn a_load_that_never_closes_a_version_is_drawn_with_its_fault() {
    let grid = table_after(
        "CREATE TABLE d (sk INT, customer_id INT, city TEXT, valid_from DATE, valid_to DATE);
         INSERT INTO d VALUES (1, 7, 'Oslo', '2025-01-01', NULL), (2, 7, 'Lima', '2025-02-01', NULL)",
    );
    assert_eq!(
        lanes(grid),
        [("7 Lima".to_owned(), vec![PeriodDefect::TwoCurrent; 2])]
    );
}

#[test]
fn a_table_that_is_only_named_like_a_dimension_says_why_it_has_no_timeline() {
    let grid = table_after(
        "CREATE TABLE d (id INT, eff_start_dt TEXT, eff_end_dt TEXT);
         INSERT INTO d VALUES (1, 'last spring', NULL)",
    );
    assert!(grid.timeline.is_none());
    assert!(grid.timeline_note.unwrap().contains("last spring"));
}

#[test]
fn orders_get_neither_a_timeline_nor_a_note() {
    let grid = table_after(
        "CREATE TABLE orders AS
         SELECT n AS order_id, n % 7 AS customer_id, DATE '2025-01-01' + n AS ordered,
             DATE '2025-01-01' + n + NULLIF(n % 4, 0) AS shipped
         FROM generate_series(1, 200) AS a (n)",
    );
    assert!(grid.timeline.is_none() && grid.timeline_note.is_none());
}

#[test]
fn a_bitemporal_table_is_not_drawn_as_overlaps() {
    let grid = table_after(
        "CREATE TABLE d (id INT, city TEXT, valid_from DATE, valid_to DATE,
             recorded_from DATE, recorded_to DATE);
         INSERT INTO d VALUES
             (1, 'Paris', '2024-01-01', NULL, '2024-01-01', '2026-03-05'),
             (1, 'Paris', '2024-01-01', '2026-03-01', '2026-03-05', NULL),
             (1, 'Lyon', '2026-03-01', NULL, '2026-03-05', NULL)",
    );
    assert!(grid.timeline.is_none() && grid.timeline_note.is_none());
}
