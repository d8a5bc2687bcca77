//! The `scd` command as `docs/cli.md` describes it.

mod common;

use common::Folder;
use serde_json::json;

fn lesson(path: &str) -> String {
    std::fs::read_to_string(common::path("lessons").join(path)).unwrap()
}

#[test]
fn the_exit_status_tells_success_error_misuse_and_unsupported_apart() {
    let status = |sql: &str| common::scd(&["run", "-"], sql).status;
    assert_eq!(
        ["SELECT 1", "SELECT nope", "COPY INTO t FROM @stage"].map(status),
        [0, 1, 3]
    );
    assert_eq!(common::scd(&["run", "no-such-file.sql"], "").status, 2);
}

#[test]
fn json_has_a_line_for_each_statement_up_to_the_first_error() {
    let script =
        "CREATE TABLE t (n INT);\nINSERT INTO t VALUES (1);\nSELECT m FROM t;\nSELECT n FROM t";
    let lines = common::scd(&["run", "-", "--format", "json"], script).json_lines();
    assert_eq!(
        lines[..2],
        [json!({ "affected": 0 }), json!({ "affected": 1 })]
    );
    assert_eq!(
        (
            lines.len(),
            &lines[2]["error"]["line"],
            &lines[2]["error"]["column"]
        ),
        (3, &json!(3), &json!(8))
    );
    let all = common::scd(&["run", "-", "--format", "json", "--keep-going"], script).json_lines();
    assert_eq!(all[3], json!({ "columns": ["N"], "rows": [[1]] }));
}

#[test]
fn a_comment_ends_at_any_kind_of_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let lines = common::scd(
            &["run", "-", "--format", "json"],
            &format!("SELECT 1 -- one{end}+ 1"),
        )
        .json_lines();
        assert_eq!(lines[0]["rows"], json!([[2]]));
    }
}

#[test]
fn exported_text_cannot_start_a_formula() {
    let script = "SELECT '=1+1' AS \"@a\", -5 AS b, '-x' AS c";
    assert_eq!(
        common::scd(&["run", "-", "--format", "csv"], script)
            .stdout
            .replace('\r', ""),
        "'@a,B,C\n'=1+1,-5,'-x\n"
    );
}

#[test]
fn the_frozen_workspace_opens_whole() {
    let folder = Folder::new(&[("db", &common::data("formats/workspace-1.json"))]);
    let script = "INSERT INTO kept (name) VALUES ('Oleg'); CALL tidy(); EXECUTE TASK copy_changes;
        SELECT (SELECT LISTAGG(id || name, ',') WITHIN GROUP (ORDER BY id) FROM names), (SELECT COUNT(*) FROM log), q.NEXTVAL";
    let output = folder.scd(
        "run - --db db --format json --now 2026-03-16T09:00:00",
        script,
    );
    assert_eq!(
        output.json_lines().pop().unwrap()["rows"],
        json!([["1ZOÉ,2OLEG", 2, 11]]),
        "{}",
        output.stderr
    );
}

#[test]
fn the_frozen_lesson_still_verifies() {
    let output = common::scd(
        &[
            "verify",
            "--no-mutants",
            common::path("tests/data/formats/lesson-1")
                .to_str()
                .unwrap(),
        ],
        "",
    );
    assert_eq!(
        (output.status, output.stdout.trim()),
        (0, "ok     lesson-1")
    );
}

#[test]
fn a_damaged_or_newer_workspace_is_reported_and_left_untouched() {
    let whole = common::data("formats/workspace-1.json");
    for (text, word) in [
        (&whole[..200], "damaged"),
        (
            &whole.replace("\"scd_workspace\":1", "\"scd_workspace\":2"),
            "format 2",
        ),
    ] {
        let folder = Folder::new(&[("db", text)]);
        let output = folder.scd("run - --db db", "CREATE TABLE t (n INT)");
        assert!(
            output.status == 2 && output.stderr.contains(word),
            "{}",
            output.stderr
        );
        assert_eq!(folder.read("db"), text);
    }
}

#[test]
fn killing_a_write_leaves_the_old_workspace_or_the_new() {
    let folder = Folder::new(&[(
        "grow.sql",
        "INSERT INTO t SELECT n FROM generate_series(1, 30000) n",
    )]);
    assert_eq!(
        folder
            .scd("run - --db db --dialect postgres", "CREATE TABLE t (n INT)")
            .status,
        0
    );
    let mut writer = common::command();
    let mut child = writer
        .args(["run", "grow.sql", "--db", "db"])
        .current_dir(folder.path(""))
        .spawn()
        .unwrap();
    // The third file is the one being written.
    while folder.path("").read_dir().unwrap().count() < 3 && child.try_wait().unwrap().is_none() {}
    child.kill().and_then(|()| child.wait()).unwrap();
    let counted = folder
        .scd("run - --db db --format json", "SELECT count(*) FROM t")
        .json_lines()
        .remove(0);
    assert!(
        [json!([[0]]), json!([[30000]])].contains(&counted["rows"]),
        "{counted}"
    );
}

#[test]
fn a_csv_file_loads_as_people_save_it_and_an_ambiguous_one_names_its_setting() {
    let saved = "\u{feff}Export\r\n\r\nID;Price;Since\r\n007;1,50;15/03/2026\r\n;;\r\n";
    let folder = Folder::new(&[("saved.csv", saved), ("unsure.csv", "since\n01/02/2026\n")]);
    let select = |options: &str| {
        folder.scd(
            &format!("run - --format json --load {options}"),
            "SELECT * FROM t",
        )
    };
    assert_eq!(
        select("t=saved.csv").json_lines()[0]["rows"],
        json!([["007", 1.5, "2026-03-15"]])
    );
    let unsure = select("t=unsure.csv");
    assert!(
        unsure.status == 2 && unsure.stderr.contains("--dates"),
        "{}",
        unsure.stderr
    );
    assert_eq!(
        select("t=unsure.csv --dates day-first").json_lines()[0]["rows"],
        json!([["2026-02-01"]])
    );
}

#[test]
fn a_class_is_regraded_into_csv() {
    let folder = Folder::new(&[
        ("class/ada.sql", &lesson("marc-type1/solution.sql")),
        ("class/bo.sql", "UPDATE customers SET city = 'Lyon'"),
        ("class/cy.json", &common::data("formats/export-1.json")),
        ("class/di.json", "{"),
    ]);
    let output = folder.scd("check marc-type1 class --format csv", "");
    let verdicts: Vec<&str> = output
        .stdout
        .lines()
        .map(|line| line.split(',').nth(2).unwrap())
        .collect();
    assert_eq!(
        (output.status, verdicts),
        (2, vec!["verdict", "pass", "fail", "pass", "unreadable"])
    );
}

#[test]
fn a_new_exercise_verifies_and_a_mistake_in_it_has_a_file_and_a_line() {
    let folder = Folder::new(&[]);
    assert_eq!(
        [
            folder.scd("new mine", "").status,
            folder.scd("new mine", "").status
        ],
        [0, 2]
    );
    assert_eq!(folder.scd("verify mine --no-mutants", "").status, 0);
    let unpacked = folder.scd("pack mine --out site --site nowhere", "");
    assert!(
        unpacked.status == 2 && unpacked.stderr.contains("--site"),
        "{}",
        unpacked.stderr
    );
    folder.write(
        "mine/exercise.toml",
        &format!("\n\nkynd = 1\n{}", folder.read("mine/exercise.toml")),
    );
    let output = folder.scd("verify mine", "");
    assert!(
        output.status == 1 && output.stdout.contains("mine/exercise.toml:3: "),
        "{}",
        output.stdout
    );
}

#[test]
fn a_bad_dbt_project_is_refused_with_its_file_and_line() {
    let snapshot = "{% snapshot s %}\n{{ config(strategy='check', check_cols='all') }}\nselect 1 as id\n{% endsnapshot %}";
    let projects: [(&[(&str, &str)], &str); 13] = [
        (
            &[
                ("dbt_project.yml", "name: p\nvars:\n  a: '{{ graph }}'"),
                ("models/m.sql", "select {{ var('a') }}"),
            ],
            "dbt_project.yml:3",
        ),
        (
            &[
                ("models/m.sql", "select 1"),
                (
                    "models/m.yml",
                    "models: [{name: m, config: {alias: \"{{ var('x') }}\"}}]",
                ),
            ],
            "variable x",
        ),
        (
            &[(
                "models/m.sql",
                "select 1\n{% call statement('s') %}select nope{% endcall %}",
            )],
            "models/m.sql:2",
        ),
        (
            &[(
                "snapshots/s.yml",
                "snapshots: [{name: s, relation: ref('m'), config: {+strategy: check}}]",
            )],
            "+strategy",
        ),
        (
            &[("models/m.sql", "select '{{ model.raw_code }}'")],
            "can't run this: model.raw_code",
        ),
        (
            &[
                ("dbt_project.yml", "vars: {a: \"{{ var('a') }}\"}"),
                ("models/m.sql", "select {{ var('a') }}"),
            ],
            "deep",
        ),
        (
            &[(
                "models/m.sql",
                "select {{ dbt_utils.generate_surrogate_key(['a']) }}",
            )],
            "packages.yml",
        ),
        (
            &[("models/m.yml", "models:\n  - name: m\n   bad: 1")],
            "models/m.yml:3",
        ),
        (&[("models/m.sql", "select 1\n{% if %}")], "models/m.sql:2"),
        (
            &[("models/m.sql", "select 1\n\nfrom {{ ref('nope') }}")],
            "models/m.sql:3",
        ),
        (
            &[
                ("models/a.sql", "select * from {{ ref('b') }}"),
                ("models/b.sql", "select * from {{ ref('a') }}"),
            ],
            "models/a.sql:1",
        ),
        (&[("snapshots/s.sql", snapshot)], "unique_key"),
        (
            &[("models/m.sql", "{{ config(sql_header='x') }} select 1")],
            "sql_header",
        ),
    ];
    for (files, wanted) in projects {
        let output = Folder::new(files).scd("dbt build --db db", "");
        assert!(
            output.status != 0 && output.stderr.contains(wanted),
            "{wanted}: {}{}",
            output.stdout,
            output.stderr
        );
    }
}

#[test]
fn keep_going_passes_a_limit_of_one_statement_but_not_that_of_the_script() {
    let kinds = |runaway: &str| {
        let arguments = [
            "run",
            "-",
            "--dialect",
            "postgres",
            "--format",
            "json",
            "--keep-going",
        ];
        let lines = common::scd(&arguments, &format!("{runaway}; SELECT 1")).json_lines();
        lines
            .iter()
            .map(|line| line["error"]["kind"].as_str().unwrap_or("rows").to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds("SELECT repeat('x', 2000000000)"), ["limit", "rows"]);
    assert_eq!(
        kinds("WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT max(n) FROM r"),
        ["limit"]
    );
}

#[test]
fn a_failing_dbt_test_is_reported_in_dbt_s_words() {
    let folder = Folder::new(&[("tests/no_rows.sql", "select 1 as id")]);
    let output = folder.scd("dbt test --db db", "");

    assert_eq!(output.status, 1);
    let printed = output.stdout + &output.stderr;
    assert!(printed.contains("Failure in test no_rows"), "{printed}");
}

#[test]
fn an_upsert_with_no_key_to_clash_on_gets_a_remark() {
    let upserts = [
        "INSERT INTO t (id) VALUES (1) ON DUPLICATE KEY UPDATE id = 1",
        "REPLACE INTO t (id) VALUES (1)",
        "INSERT IGNORE INTO t (id) VALUES (1)",
    ];
    let has_remark = |columns: &str, write: &str| {
        let script = format!("CREATE TABLE t ({columns}); {write}");
        let output = common::scd(&["run", "-", "--dialect", "mysql"], &script);
        assert_eq!(output.status, 0, "{}", output.stderr);
        (output.stdout + &output.stderr).contains("t has no primary or unique key")
    };

    for upsert in upserts {
        assert!(has_remark("id INT", upsert));
        assert!(has_remark(
            "sk INT AUTO_INCREMENT PRIMARY KEY, id INT",
            upsert
        ));
        assert!(has_remark("id INT, n INT, UNIQUE (id, n)", upsert));
        assert!(!has_remark(
            "id INT, n INT DEFAULT 0, UNIQUE (id, n)",
            upsert
        ));
        assert!(!has_remark("id INT PRIMARY KEY", upsert));
    }
    assert!(!has_remark("id INT", "INSERT INTO t VALUES (1)"));
}

#[test]
fn a_counterexample_shows_flags_as_the_dialect_s_tables_do() {
    let folder = Folder::new(&[("answer.sql", "SELECT 1")]);
    for (dialect, has_words) in [("mysql", false), ("tsql", false), ("postgres", true)] {
        let arguments = format!("check type2-load answer.sql --dialect {dialect}");
        let shown = folder.scd(&arguments, "").stdout;

        assert!(shown.contains("is_current"), "{shown}");
        assert_eq!(shown.to_lowercase().contains("true"), has_words, "{shown}");
    }
}
