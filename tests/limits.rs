//! Runaway input gets a `limit` error under a memory cap, and the workspace stays as it was.
#![cfg(target_os = "linux")]

mod common;

use std::process::Command;

/// Gives the exit status and all that was printed.
fn capped(folder: &common::Folder, arguments: &str) -> (Option<i32>, String) {
    let line = format!("ulimit -v 2000000 && exec \"$0\" {arguments}");
    let output = Command::new("sh")
        .args(["-c", &line])
        .arg(common::scd_path())
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn runaway_sql_is_refused_and_changes_nothing() {
    let scripts = [
        "SELECT count(*) FROM t a, t b, t c, t d, t e, t f".to_owned(),
        format!("SELECT {}1{}", "(".repeat(10_000), ")".repeat(10_000)),
        format!("SELECT n FROM t WHERE {}", vec!["n = 1"; 5000].join(" OR ")),
        format!("SELECT {}", vec!["1"; 3000].join(" + ")),
        format!("SELECT {}1", "NOT - ".repeat(20_000)),
        format!("SELECT {}1", "CASE WHEN TRUE THEN ".repeat(5_000)),
        "CREATE PROCEDURE p() LANGUAGE plpgsql AS $$ BEGIN CALL p(); END $$; CALL p()".to_owned(),
        "DO $$ BEGIN LOOP END LOOP; END $$".to_owned(),
        "DO $$ BEGIN LOOP RAISE NOTICE '%', repeat('x', 900000); END LOOP; END $$".to_owned(),
        "DO $$ BEGIN LOOP BEGIN PERFORM 1 / 0; EXCEPTION WHEN OTHERS THEN END; END LOOP; END $$".to_owned(),
        "DO $$ BEGIN FOR i IN 1..9999999 LOOP EXECUTE format('CREATE TABLE t%s (k SERIAL)', i); END LOOP; END $$".to_owned(),
        "SET my.sql = $q$DO $$ BEGIN EXECUTE current_setting('my.sql'); END $$ $q$; DO $$ BEGIN EXECUTE current_setting('my.sql'); END $$".to_owned(),
        "SELECT repeat('x', 2000000000)".to_owned(),
        "SELECT repeat('x', 900000) FROM t a, t b".to_owned(),
        "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT max(n) FROM r"
            .to_owned(),
        "SELECT * FROM generate_series(1, 2000000000)".to_owned(),
        format!("SELECT 1 {}", "-- padding\n".repeat(200_000)),
    ];
    let folder = common::Folder::new(&[(
        "setup.sql",
        "CREATE TABLE t AS SELECT n FROM generate_series(1, 100) n",
    )]);
    assert_eq!(
        capped(&folder, "run setup.sql --dialect postgres --db db").0,
        Some(0)
    );
    let before = folder.read("db");
    for script in scripts {
        folder.write("run.sql", &format!("INSERT INTO t VALUES (0); {script}"));
        let (status, printed) = capped(&folder, "run run.sql --db db --format json");
        assert!(
            status == Some(1) && printed.contains(r#""kind":"limit""#),
            "{script:.80}: {status:?} {printed:.300}"
        );
        assert_eq!(folder.read("db"), before);
    }
}

#[test]
fn a_loop_can_fill_a_calendar_of_ten_thousand_days() {
    let script = "CREATE TABLE calendar (day_key INT PRIMARY KEY, day DATE, month VARCHAR(9));
        DECLARE @day DATE = '2000-01-01', @key INT, @month VARCHAR(9);
        WHILE @day < DATEADD(day, 10000, '2000-01-01') BEGIN
            SET @key = CONVERT(CHAR(8), @day, 112);
            SET @month = DATENAME(month, @day);
            INSERT calendar VALUES (@key, @day, @month);
            SET @day = DATEADD(day, 1, @day);
        END
        SELECT COUNT(*) AS days FROM calendar";

    let folder = common::Folder::new(&[("run.sql", script)]);
    let printed = capped(&folder, "run run.sql --dialect tsql --format csv");
    assert_eq!(printed, (Some(0), "days\n10000\n".to_owned()));
}

#[test]
fn runaway_dbt_projects_are_refused() {
    let bomb: String = (1..30)
        .map(|at| format!("a{at}: &a{at} [{}]\n", format!("*a{}, ", at - 1).repeat(9)))
        .collect();
    let projects = [
        (
            "models/m.sql",
            "{% macro f() %}{{ f() }}{% endmacro %}select {{ f() }}".to_owned(),
        ),
        (
            "models/m.sql",
            "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}"
                .to_owned(),
        ),
        ("models/m.sql", "select '{{ 'x' * 2000000000 }}'".to_owned()),
        (
            "models/m.sql",
            "{% for a in range(99999) %}{% do run_query('select 1') %}{% endfor %}".to_owned(),
        ),
        (
            "models/m.sql",
            "{% set text = 'x' * 999999 %}{% for a in range(9999) %}{{ log(text, true) }}{% endfor %}"
                .to_owned(),
        ),
        (
            "models/m.sql",
            "{% set n = namespace(l=[]) %}{% for a in range(9999) %}{% do n.l.append([]) %}\
             {% set n.l = n.l[0] %}{% endfor %}"
                .to_owned(),
        ),
        (
            "models/m.sql",
            "{% set l = [1] %}{% for a in range(99) %}{% do l.extend(l) %}{% endfor %}".to_owned(),
        ),
        ("models/m.yml", format!("a0: &a0 [x]\n{bomb}")),
        ("models/m.yml", format!("a: {}", "[".repeat(10_000))),
        ("models/m.yml", "# padding\n".repeat(60_000)),
    ];
    for (path, text) in projects {
        let (status, printed) = capped(&common::Folder::new(&[(path, &text)]), "dbt build --db db");
        assert!(
            status == Some(1) && printed.contains(path),
            "{text:.80}: {status:?} {printed:.300}"
        );
    }
}
