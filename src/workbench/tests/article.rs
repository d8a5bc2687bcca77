//! A reader in an article: what each block gives, after those above it.

use std::sync::Arc;

use super::browser::{FakeBrowser, serve_in};
use crate::dialect::Dialect;
use crate::protocol::{BlocksRun, Grid, Mark, ReportedKind};
use crate::workbench::article::{Article, BlockSetup, Outcome};
use crate::workbench::{START_TIME, Storage};

const DIMENSION: &str =
    "CREATE TABLE dim (id INT, city VARCHAR(9), valid_from DATE, valid_to DATE);
    INSERT INTO dim VALUES (1, 'Paris', CURRENT_DATE, NULL);";
const CLOSE: &str = "UPDATE dim SET valid_to = CURRENT_DATE WHERE valid_to IS NULL;";
const ADD_LYON: &str = "INSERT INTO dim VALUES (1, 'Lyon', CURRENT_DATE, NULL);";
const ONE_ROW: &str = "CREATE TABLE t (a INT PRIMARY KEY); INSERT INTO t VALUES (1);";
const COUNT: &str = "SELECT COUNT(*) FROM t";

struct Reader {
    article: Article,
    storage: Storage,
}

/// A block's id is its number. Its marks come first, before a `|`.
fn setups(blocks: &[&str]) -> Vec<BlockSetup> {
    let mut setups = Vec::new();
    for (block, id) in blocks.iter().zip(1..) {
        let (marks, text) = block.split_once('|').unwrap_or(("", block));
        setups.push(BlockSetup {
            id,
            number: Some(id as usize),
            scope: format!("page#{id}"),
            text: text.to_owned(),
            marks: marks.split_whitespace().map(str::to_owned).collect(),
        });
    }
    setups
}

impl Reader {
    fn new(dialect: Dialect, blocks: &[&str]) -> Self {
        Self::in_browser(&FakeBrowser::default(), dialect, blocks)
    }

    fn in_browser(browser: &FakeBrowser, dialect: Dialect, blocks: &[&str]) -> Self {
        let storage = browser.storage();
        let mut article = Article::new(dialect, START_TIME.to_owned());
        article.set_blocks(setups(blocks), &storage);
        Self { article, storage }
    }

    fn edit(&mut self, id: u32, text: &str) {
        let block = self.article.block_mut(id).unwrap();
        block.draft.edit(text.to_owned(), &self.storage);
    }

    fn outcome(&mut self, id: u32) -> Arc<Outcome> {
        if let Some(plan) = self.article.start_run(id) {
            let reply = serve_in(plan.dialect, plan.request.clone()).map(Arc::new);
            self.article.finish(id, plan, reply);
        }
        self.article.block(id).unwrap().outcome().unwrap().clone()
    }

    /// For a block that must not fail.
    fn run(&mut self, id: u32) -> Arc<BlocksRun> {
        let outcome = self.outcome(id);
        assert!(outcome.own_faults.is_empty(), "{:?}", outcome.own_faults);
        outcome.run.clone().unwrap()
    }

    fn result(&mut self, id: u32) -> Vec<String> {
        rows(&self.run(id).view.results[0])
    }

    /// The number of each block above that failed, with the line.
    fn blamed(&mut self, id: u32) -> Vec<(usize, u32)> {
        let mut blamed = Vec::new();
        for fault in &self.outcome(id).faults_above {
            let line = fault.error.span.unwrap_or_default().start.line;
            blamed.push((fault.block.unwrap().number.unwrap(), line));
        }
        blamed
    }
}

fn rows(grid: &Grid) -> Vec<String> {
    let mut rows = Vec::new();
    for row in &grid.rows {
        let cells: Vec<&str> = row
            .cells
            .iter()
            .map(|cell| cell.as_deref().unwrap_or("NULL"))
            .collect();
        rows.push(cells.join(" "));
    }
    rows
}

#[test]
fn a_block_shows_only_what_it_changed_and_the_same_each_time() {
    let load = format!("next-day|{CLOSE} {ADD_LYON}");
    let mut reader = Reader::new(Dialect::Snowflake, &[ONE_ROW, DIMENSION, &load]);

    for _ in 0..2 {
        let run = reader.run(3);
        let [dimension] = &run.view.tables[..] else {
            panic!("{:?}", run.view.tables);
        };
        assert_eq!(
            rows(dimension),
            ["1 Paris 2026-03-15 2026-03-16", "1 Lyon 2026-03-16 NULL"]
        );
        let marks: Vec<Mark> = dimension.rows.iter().map(|row| row.mark).collect();
        assert_eq!(marks, [Mark::Changed, Mark::Inserted]);
        assert!(dimension.timeline.is_some());
    }
}

#[test]
fn a_load_in_several_blocks_runs_on_one_day() {
    let mut reader = Reader::new(
        Dialect::Postgres,
        &[
            DIMENSION,
            &format!("next-day|{CLOSE}"),
            "INSERT INTO dim VALUES (2, 'Oslo', CURRENT_DATE, NULL)",
            "INSERT INTO dim SELECT id, 'Lyon', CURRENT_DATE, NULL FROM dim WHERE valid_to = CURRENT_DATE",
            "SELECT city FROM dim WHERE valid_from = CURRENT_DATE ORDER BY id",
        ],
    );
    assert_eq!(reader.result(5), ["Lyon", "Oslo"]);
}

#[test]
fn versions_that_all_start_today_have_a_timeline_at_each_step() {
    let mut reader = Reader::new(
        Dialect::Postgres,
        &[
            "CREATE TABLE dim (sk SERIAL, id INT, city TEXT, valid_from DATE DEFAULT CURRENT_DATE,
                valid_to DATE, is_current BOOLEAN DEFAULT TRUE);
             INSERT INTO dim (id, city) VALUES (1, 'Oslo'), (2, 'Rome');",
            "UPDATE dim SET valid_to = CURRENT_DATE, is_current = FALSE WHERE id = 1",
            "INSERT INTO dim (id, city) VALUES (1, 'Paris'), (3, NULL)",
        ],
    );
    for id in 1..=3 {
        assert!(reader.run(id).view.tables[0].timeline.is_some(), "{id}");
    }
}

#[test]
fn each_block_runs_a_minute_after_the_one_before() {
    let now = "SELECT NOW()";
    let mut reader = Reader::new(Dialect::MySql, &[now, now, now]);
    assert_eq!(reader.result(1), ["2026-03-15 09:00:00"]);
    assert_eq!(reader.result(3), ["2026-03-15 09:02:00"]);
}

#[test]
fn an_error_is_put_down_only_to_a_block_that_may_have_caused_it() {
    let blocks = [
        "WHERE 1",
        "CREATE TABEL u (a INT)",
        "SELECT * FROM U",
        "SELECT * FROM v",
    ];
    let mut reader = Reader::new(Dialect::Snowflake, &blocks);
    assert_eq!(reader.blamed(3), [(2, 1), (1, 1)]);
    assert!(reader.outcome(3).may_be_caused_above);
    assert!(!reader.outcome(4).may_be_caused_above);
}

#[test]
fn an_author_can_ask_for_the_next_day() {
    let blocks = [
        "SELECT CURRENT_DATE",
        "SELECT CURRENT_DATE",
        "next-day|SELECT CURRENT_DATE",
    ];
    let mut reader = Reader::new(Dialect::Duckdb, &blocks);
    assert_eq!(reader.result(2), ["2026-03-15"]);
    assert_eq!(reader.result(3), ["2026-03-16"]);
}

#[test]
fn the_session_lasts_from_block_to_block() {
    let mut reader = Reader::new(
        Dialect::Snowflake,
        &[
            "CREATE SCHEMA s; USE SCHEMA s; SET n = 7; CREATE TEMPORARY TABLE t (a INT);",
            "BEGIN; INSERT INTO t VALUES ($n);",
            "SELECT a, CURRENT_SCHEMA() FROM t",
            "ROLLBACK",
        ],
    );
    assert_eq!(reader.result(3), ["7 S"]);
    assert!(reader.run(3).is_in_transaction);

    let undone = reader.run(4);
    assert!(!undone.is_in_transaction);
    assert_eq!(undone.view.tables[0].rows[0].mark, Mark::Deleted);
}

#[test]
fn the_variables_of_a_batch_last_until_go() {
    let mut reader = Reader::new(
        Dialect::Tsql,
        &[
            "DECLARE @a INT = 1, @b INT = 2; DECLARE @t TABLE (n INT); INSERT INTO @t VALUES (5);",
            "CREATE PROCEDURE p @a INT AS BEGIN DECLARE @b INT = 9; SELECT @a + @b END",
            "DECLARE @a INT = 10; SELECT @a + @b + n FROM @t",
            "DECLARE @t TABLE (n INT); SELECT COUNT(*) FROM @t",
            "SELECT 1 / 0; DECLARE @unreached INT = 1",
            "SELECT @unreached",
            "EXEC p @a\nGO",
            "SELECT @a",
        ],
    );
    assert_eq!(reader.result(3), ["17"]);
    assert_eq!(reader.result(4), ["0"]);
    assert_eq!(reader.result(7), ["19"]);
    assert_eq!(reader.blamed(8), [(5, 1), (6, 1)]);
    assert_eq!(reader.outcome(8).own_faults.len(), 1);
}

#[test]
fn a_task_acts_on_a_stream_between_two_blocks() {
    let mut reader = Reader::new(
        Dialect::Snowflake,
        &[
            ONE_ROW,
            "CREATE TABLE log (a INT); CREATE STREAM s ON TABLE t;
             CREATE TASK copy SCHEDULE = '5 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('s')
                 AS INSERT INTO log SELECT a FROM s WHERE METADATA$ACTION = 'INSERT';
             ALTER TASK copy RESUME;",
            "UPDATE t SET a = 2",
            "SELECT a FROM log",
        ],
    );
    let changed = reader.run(3);
    let names: Vec<String> = changed.view.tables.iter().map(Grid::shown_name).collect();
    assert_eq!(names, ["s", "t"]);

    assert_eq!(reader.result(4), ["2"]);
    let after = reader.run(4);
    assert!(after.follows_tasks && after.view.tables.is_empty());
}

#[test]
fn a_block_that_fails_keeps_what_it_did_and_is_named_below() {
    let mut reader = Reader::new(
        Dialect::Postgres,
        &[
            ONE_ROW,
            "INSERT INTO t VALUES (2);\nINSERT INTO t VALUES (2);\nINSERT INTO t VALUES (3);",
            "WHERE a = 1",
            COUNT,
        ],
    );
    assert_eq!(reader.result(4), ["2"]);
    assert_eq!(reader.blamed(4), [(2, 2), (3, 1)]);
    assert_eq!(
        reader.article.marker(2).unwrap().span.unwrap().start.line,
        2
    );

    reader.edit(3, "\nSELEC 1");
    assert_eq!(reader.article.marker(2), None);
    assert_eq!(reader.blamed(4), [(3, 2), (2, 2)]);
}

#[test]
fn a_transaction_that_fails_before_its_commit_is_rolled_back() {
    let load = "BEGIN; INSERT INTO t VALUES (2); UPDATE missing SET a = 1; COMMIT;";
    for dialect in [Dialect::Postgres, Dialect::Snowflake, Dialect::MySql] {
        let mut reader = Reader::new(dialect, &[ONE_ROW, load, COUNT]);
        assert_eq!(reader.result(3), ["1"], "{dialect}");
        assert!(reader.outcome(3).faults_above[0].is_rolled_back);
    }
}

#[test]
fn a_transaction_that_its_block_leaves_open_stays_spoilt() {
    let blocks = [ONE_ROW, "BEGIN; SELECT 1 / 0;", COUNT, "ROLLBACK", COUNT];
    let mut reader = Reader::new(Dialect::Postgres, &blocks);
    assert_eq!(reader.outcome(3).own_faults.len(), 1);
    assert_eq!(reader.result(5), ["1"]);
}

#[test]
fn a_statement_that_is_unsupported_is_named_and_passed_over() {
    let first = format!("CREATE STAGE w;\n{ONE_ROW}");
    let mut reader = Reader::new(Dialect::Snowflake, &[&first, COUNT]);
    assert_eq!(reader.result(2), ["1"]);
    assert_eq!(reader.blamed(2), [(1, 1)]);
}

#[test]
fn jinja_is_no_mistake_and_braces_in_quotes_are_no_jinja() {
    let blocks = ["SELECT *\nFROM {{ ref('a') }}", "SELEC '{{1},{2}}'"];
    let mut reader = Reader::new(Dialect::Postgres, &blocks);

    let model = &reader.outcome(1).own_faults[0];
    assert_eq!(model.error.kind, Some(ReportedKind::Unsupported));
    assert_eq!(model.reason.as_ref().unwrap().id, "article-jinja");
    assert_eq!(reader.outcome(2).own_faults[0].reason, None);
}

#[test]
fn an_error_inside_an_earlier_procedure_is_placed_at_its_call() {
    let procedure =
        "CREATE PROCEDURE p() LANGUAGE plpgsql AS $$\nBEGIN\n\n\nDELETE FROM missing;\nEND $$;";
    let mut reader = Reader::new(Dialect::Postgres, &[procedure, "\nCALL p();"]);
    assert_eq!(
        reader.outcome(2).own_faults[0]
            .error
            .span
            .unwrap()
            .start
            .line,
        2
    );
}

#[test]
fn a_table_that_is_dropped_or_made_again_is_shown_as_that() {
    let blocks = [ONE_ROW, "CREATE OR REPLACE TABLE t (a INT)", "DROP TABLE t"];
    let mut reader = Reader::new(Dialect::Snowflake, &blocks);
    assert_eq!(reader.run(2).view.tables[0].rows[0].mark, Mark::Deleted);
    assert_eq!(reader.run(3).dropped, ["t"]);
}

#[test]
fn marks_choose_the_warehouse() {
    let mut reader = Reader::new(
        Dialect::Snowflake,
        &[
            ONE_ROW,
            "t-sql|CREATE TABLE t (a INT); SELECT TOP 1 COUNT(*) FROM t",
            "skp|DELETE FROM t",
            COUNT,
            "new|CREATE TABLE t (a INT)",
            COUNT,
        ],
    );
    assert_eq!(reader.result(2), ["0"]);
    assert!(reader.outcome(3).run.is_none());
    assert_eq!(reader.result(4), ["1"]);
    assert_eq!(reader.blamed(4), [(3, 0)]);
    assert_eq!(reader.result(6), ["0"]);
    assert_eq!(reader.blamed(6), []);
}

#[test]
fn an_edit_makes_stale_what_is_below_it_until_it_is_undone() {
    let mut reader = Reader::new(Dialect::Snowflake, &[ONE_ROW, "SELECT 1", COUNT]);
    for id in 1..=3 {
        reader.run(id);
    }
    let stale = |reader: &Reader| [1, 2, 3].map(|id| reader.article.is_stale(id));

    reader.edit(2, "DELETE FROM t");
    assert_eq!(stale(&reader), [false, true, true]);
    reader.edit(2, "SELECT 1");
    assert_eq!(stale(&reader), [false, false, false]);
}

#[test]
fn an_edit_is_run_on_the_next_visit() {
    let browser = FakeBrowser::default();
    let blocks = [ONE_ROW, "SELECT 1", COUNT];
    Reader::in_browser(&browser, Dialect::Snowflake, &blocks).edit(2, "DELETE FROM t");

    let mut reader = Reader::in_browser(&browser, Dialect::Snowflake, &blocks);
    assert_eq!(reader.result(3), ["0"]);
    assert_eq!(reader.outcome(3).plan.edited_above()[0].number, Some(2));
}

#[test]
fn the_reply_to_an_earlier_text_is_dropped() {
    let mut reader = Reader::new(Dialect::Snowflake, &["SELECT 1"]);
    let first = reader.article.start_run(1).unwrap();
    assert_eq!(reader.article.start_run(1), None);

    reader.edit(1, "SELECT 2");
    reader.run(1);
    reader.article.finish(1, first, Ok(Arc::default()));
    assert!(!reader.article.is_stale(1));
}

#[test]
fn a_block_that_arrives_later_leaves_the_others_their_outcomes() {
    let mut reader = Reader::new(Dialect::Snowflake, &[ONE_ROW]);
    reader.run(1);
    reader
        .article
        .set_blocks(setups(&[ONE_ROW, COUNT]), &reader.storage);

    assert!(reader.article.block(1).unwrap().outcome().is_some());
    assert_eq!(reader.result(2), ["1"]);
}
