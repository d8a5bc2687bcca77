//! Grading while time passes, on a teacher's exercise whose versions start at the time of the load.

mod common;

use common::Folder;
use serde_json::Value;

const EXERCISE: &str = include_str!("data/lessons/load-time/exercise.toml");
const TEXT: &str = include_str!("data/lessons/load-time/en.md");

/// For the exercises whose expected rows come from the SCD model, so that no solution is run.
const UNUSED_SOLUTION: &str = "SELECT 1;";

/// The statement that ends each changed key's version at `time`.
fn close(time: &str) -> String {
    format!(
        "UPDATE dim SET valid_to = {time} WHERE valid_to IS NULL
           AND EXISTS (SELECT 1 FROM staging s WHERE s.id = dim.id AND s.city <> dim.city);\n"
    )
}

/// The statement that starts a version at `time`, for each key that has no open one.
fn open(time: &str) -> String {
    format!(
        "INSERT INTO dim SELECT id, city, {time}, NULL FROM staging s
         WHERE NOT EXISTS (SELECT 1 FROM dim d WHERE d.id = s.id AND d.valid_to IS NULL);\n"
    )
}

fn load(time: &str) -> String {
    close(time) + &open(time)
}

/// The JSON that `scd check` prints for an answer to a variation of the exercise.
fn check_on(exercise: &str, solution: &str, dialect: &str, answer: &str) -> Value {
    let folder = Folder::new(&[
        ("course/timed/exercise.toml", exercise),
        ("course/timed/en.md", TEXT),
        ("course/timed/starter.sql", "SELECT 1;"),
        ("course/timed/solution.sql", solution),
        ("answer.sql", answer),
    ]);
    let output = folder.scd(
        &format!("check timed answer.sql --lessons course --dialect {dialect} --format json"),
        "",
    );
    output
        .json_lines()
        .pop()
        .unwrap_or_else(|| panic!("{}", output.stderr))
}

fn check(dialect: &str, answer: &str) -> Value {
    check_on(EXERCISE, UNUSED_SOLUTION, dialect, answer)
}

fn assert_passes(line: &Value) {
    assert_eq!(line["verdict"], "pass", "{line}");
}

fn assert_diagnosed(line: &Value, code: &str, words: &str) {
    assert_eq!(line["diagnosis"], code, "{line}");
    assert!(line["message"].as_str().unwrap().contains(words), "{line}");
    assert_eq!(line["counterexample"]["customers"], 1, "{line}");
}

#[test]
fn one_reading_passes_whatever_comes_before_it() {
    let log = "DECLARE @log TABLE (at DATETIME);\n";
    let entry = "INSERT INTO @log VALUES (GETDATE());\n";
    for (entries, ty) in [
        (0, "DATETIME2"),
        (1, "DATETIME"),
        (60, "DATETIME2(0)"),
        (110, "DATETIME2"),
    ] {
        let answer = format!(
            "{log}{}DECLARE @now {ty} = SYSDATETIME();\n{}",
            entry.repeat(entries),
            load("@now")
        );
        assert_passes(&check("tsql", &answer));
    }

    let procedure = format!(
        "CREATE OR ALTER PROCEDURE p AS DECLARE @now DATETIME = GETDATE();\n{}",
        load("@now")
    );
    assert_passes(&check(
        "tsql",
        &format!("{procedure}GO\nDECLARE @day DATE = GETDATE(); EXEC p;"),
    ));

    let variable = format!(
        "SELECT CURRENT_TIMESTAMP(); SET now = CURRENT_TIMESTAMP();\n{}",
        load("$now")
    );
    assert_passes(&check("snowflake", &variable));
}

#[test]
fn a_transaction_is_one_reading_only_where_it_holds_the_clock_still() {
    let answer = format!(
        "SELECT CURRENT_TIMESTAMP; BEGIN TRANSACTION;\n{}COMMIT;",
        load("CURRENT_TIMESTAMP")
    );
    for dialect in ["postgres", "duckdb"] {
        assert_passes(&check(dialect, &answer));
    }
    for dialect in ["snowflake", "tsql"] {
        assert_diagnosed(
            &check(dialect, &answer),
            "clock-read-twice",
            "10 ms before the next one starts",
        );
    }
}

#[test]
fn several_readings_pass_if_the_versions_meet() {
    let start = "COALESCE((SELECT MAX(valid_to) FROM dim d WHERE d.id = s.id), CURRENT_TIMESTAMP)";
    for dialect in ["tsql", "postgres"] {
        assert_passes(&check(
            dialect,
            &(close("CURRENT_TIMESTAMP") + &open(start)),
        ));
    }
}

#[test]
fn a_rerun_is_never_earlier_than_the_run_before_it() {
    let answer = format!(
        "IF EXISTS (SELECT 1 FROM dim WHERE valid_from > SYSDATETIME())
             THROW 50000, 'A version is in the future.', 1;
         DECLARE @now DATETIME2 = SYSDATETIME();\n{}",
        load("@now")
    );
    assert_passes(&check("tsql", &answer));
}

#[test]
fn an_overlap_is_told_from_a_gap() {
    let answer = format!(
        "DECLARE @early DATETIME2 = SYSDATETIME();\n{}{}",
        close("SYSDATETIME()"),
        open("@early")
    );
    assert_diagnosed(
        &check("tsql", &answer),
        "clock-read-twice",
        "10 ms after the next one starts",
    );
}

#[test]
fn looking_for_the_time_that_was_just_written_is_blamed_on_the_clock() {
    let answer = close("CURRENT_TIMESTAMP")
        + "INSERT INTO dim SELECT id, city, CURRENT_TIMESTAMP, NULL FROM staging s
           WHERE id NOT IN (SELECT id FROM dim)
              OR id IN (SELECT id FROM dim WHERE valid_to = CURRENT_TIMESTAMP);";
    for dialect in ["snowflake", "tsql", "postgres", "duckdb"] {
        assert_diagnosed(
            &check(dialect, &answer),
            "clock-has-moved",
            "only if time stood still",
        );
    }
}

#[test]
fn a_gap_that_the_script_makes_itself_is_not_blamed_on_the_clock() {
    let answer = format!(
        "DECLARE @now DATETIME2 = SYSDATETIME();\n{}{}",
        close("DATEADD(millisecond, -3, @now)"),
        open("@now")
    );
    assert_eq!(check("tsql", &answer)["diagnosis"], "wrong-end-date");
}

#[test]
fn inclusive_ends_are_judged_alike() {
    let exercise = EXERCISE.replace(
        "timestamps = true",
        "timestamps = true\nends = \"inclusive\"",
    );
    let answer = |start: &str| {
        let reading = "SELECT GETDATE(); DECLARE @now DATETIME2 = SYSDATETIME();\n";
        format!(
            "{reading}{}{}",
            close("DATEADD(second, -1, @now)"),
            open(start)
        )
    };
    assert_passes(&check_on(
        &exercise,
        UNUSED_SOLUTION,
        "tsql",
        &answer("@now"),
    ));
    let twice = check_on(&exercise, UNUSED_SOLUTION, "tsql", &answer("SYSDATETIME()"));
    assert_diagnosed(&twice, "clock-read-twice", "10 ms before");
}

#[test]
fn an_answer_need_not_read_the_clock_when_the_solution_does() {
    let exercise = EXERCISE.replace("kind = \"load\"", "kind = \"load\"\nexpect = \"solution\"");
    let reading_after = |count: usize| {
        format!(
            "{}DECLARE @now DATETIME2 = SYSDATETIME();\n{}",
            "SELECT GETDATE();".repeat(count),
            load("@now")
        )
    };
    for count in [0, 5] {
        assert_passes(&check_on(
            &exercise,
            &reading_after(2),
            "tsql",
            &reading_after(count),
        ));
    }
}

#[test]
fn two_readings_in_whole_seconds_are_caught_too() {
    let exercise = EXERCISE.replace("kind = \"load\"", "kind = \"load\"\ndialects = [\"mysql\"]");
    let check = |answer: &str| check_on(&exercise, UNUSED_SOLUTION, "mysql", answer);

    assert_passes(&check(&format!("SET @now = NOW();\n{}", load("@now"))));
    assert_diagnosed(&check(&load("NOW()")), "clock-read-twice", "000 ms before");
}

#[test]
fn a_task_may_read_the_clock_at_its_own_time() {
    let exercise = EXERCISE
        .replace(
            "kind = \"load\"",
            "kind = \"pipeline\"\ndialects = [\"snowflake\"]",
        )
        .replace("table = \"staging\"", "table = \"staging\"\nlive = true");
    let task = |body: String| {
        format!(
            "CREATE STREAM changes ON TABLE staging;
             CREATE TABLE seen (id INT);
             CREATE TASK t SCHEDULE = '50 MINUTE' WHEN SYSTEM$STREAM_HAS_DATA('changes')
             AS EXECUTE IMMEDIATE $$
             BEGIN
                 INSERT INTO seen SELECT id FROM changes;
                 LET now TIMESTAMP := CURRENT_TIMESTAMP();
                 {body}
             END $$;
             ALTER TASK t RESUME;"
        )
    };

    let once = task(load(":now"));
    assert_passes(&check_on(&exercise, UNUSED_SOLUTION, "snowflake", &once));

    let twice = check_on(
        &exercise,
        UNUSED_SOLUTION,
        "snowflake",
        &task(load("CURRENT_TIMESTAMP()")),
    );
    assert_diagnosed(&twice, "clock-read-twice", "10 ms before");
}
