//! The `scd` command loses no file, no write and no output without saying so.

mod common;

use std::process::{Command, Stdio};

use common::Folder;
use serde_json::{Value, json};

fn rows(folder: &Folder, query: &str) -> Value {
    folder
        .scd("run - --db db --format json", query)
        .json_lines()
        .pop()
        .unwrap()["rows"]
        .take()
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = common::command();
    command
        .args(arguments.split(' '))
        .current_dir(folder.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}

/// A folder whose workspace `db` has an empty table `t`, and whose `add.sql` adds a row to it.
fn with_table() -> Folder {
    let folder = Folder::new(&[(
        "add.sql",
        "INSERT INTO t SELECT COUNT(*) FROM t; SELECT * FROM t",
    )]);
    assert_eq!(
        folder
            .scd("run - --db db --dialect postgres", "CREATE TABLE t (n INT)")
            .status,
        0
    );
    folder
}

#[test]
fn each_csv_case_gives_its_table_or_an_error() {
    for line in common::data("csv-cases.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let folder = Folder::new(&[("t.csv", case["csv"].as_str().unwrap())]);
        if let Some(earlier) = case["loaded_before"].as_str() {
            folder.write("earlier.csv", earlier);
            assert_eq!(
                folder
                    .scd("run - --db db --dialect postgres --load t=earlier.csv", "")
                    .status,
                0
            );
        }
        let options = case["options"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|option| option.as_str().unwrap());
        folder.write("all.sql", "SELECT * FROM t");
        let mut load = command(
            &folder,
            "run all.sql --db db --dialect postgres --format json --load t=t.csv",
        );
        let output = load.args(options).stdout(Stdio::piped()).output().unwrap();

        if output.status.code() == Some(2) {
            assert!(case["error"] == true || case["or_error"] == true, "{line}");
            continue;
        }
        let table: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(table["rows"], case["rows"], "{line}");
        assert!(
            case["columns"].is_null() || table["columns"] == case["columns"],
            "{line}"
        );
    }
}

#[test]
fn one_encoding_is_not_forced_on_every_file() {
    let folder = Folder::new(&[("new.csv", "name\nZoé\n")]);
    std::fs::write(folder.path("old.csv"), b"name\nZo\xe9\n").unwrap();
    let compare = |encoding: &str| {
        let arguments =
            format!("run - --format json --load a=old.csv --load b=new.csv --encoding {encoding}");
        folder.scd(&arguments, "SELECT a.name = b.name FROM a, b")
    };
    assert!(
        compare("windows-1252")
            .stderr
            .contains("new.csv: this file is UTF-8")
    );
    assert_eq!(
        compare("a=windows-1252").json_lines()[0]["rows"],
        json!([[true]])
    );
    assert_eq!(compare("c=windows-1252").status, 2);
}

#[test]
fn runs_on_one_workspace_take_turns() {
    let folder = Folder::new(&[(
        "add.sql",
        "CREATE TABLE IF NOT EXISTS t (n INT); INSERT INTO t SELECT COUNT(*) FROM t",
    )]);
    let writers: Vec<_> = (0..12)
        .map(|_| command(&folder, "run add.sql --db db").spawn().unwrap())
        .collect();
    for mut writer in writers {
        assert!(writer.wait().unwrap().success());
    }
    assert_eq!(
        rows(&folder, "SELECT COUNT(DISTINCT n) FROM t"),
        json!([[12]])
    );
}

#[test]
fn a_query_leaves_the_workspace_file_alone() {
    let folder = with_table();
    let before = same_file::Handle::from_path(folder.path("db")).unwrap();
    assert_eq!(rows(&folder, "SELECT COUNT(*) FROM t"), json!([[0]]));
    assert_eq!(
        same_file::Handle::from_path(folder.path("db")).unwrap(),
        before
    );
}

#[test]
fn a_call_that_is_refused_leaves_no_workspace() {
    let folder = Folder::new(&[("empty.csv", "")]);
    for arguments in ["run - --db db --load t=empty.csv", "dbt run --db db"] {
        assert_eq!(folder.scd(arguments, "SELECT 1").status, 2);
        assert!(!folder.path("db").exists());
    }
}

#[cfg(unix)]
#[test]
fn a_linked_workspace_stays_linked_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = with_table();
    let set_mode = |mode| {
        std::fs::set_permissions(folder.path("db"), PermissionsExt::from_mode(mode)).unwrap()
    };
    symlink("db", folder.path("link")).unwrap();

    set_mode(0o662);
    assert_eq!(folder.scd("run add.sql --db link", "").status, 0);
    assert!(folder.path("link").is_symlink());
    assert_eq!(
        folder.path("db").metadata().unwrap().permissions().mode() & 0o777,
        0o662
    );

    set_mode(0o444);
    assert_eq!(folder.scd("run add.sql --db link", "").status, 2);
    assert_eq!(rows(&folder, "SELECT COUNT(*) FROM t"), json!([[1]]));
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let folder = with_table();
    for arguments in [
        "run add.sql --db db",
        "check marc-type1 add.sql",
        "new mine",
        "--help",
    ] {
        let full_disk = std::fs::File::options()
            .write(true)
            .open("/dev/full")
            .unwrap();
        assert_eq!(
            command(&folder, arguments)
                .stdout(full_disk)
                .status()
                .unwrap()
                .code(),
            Some(2),
            "{arguments}"
        );
    }
    assert_eq!(rows(&folder, "SELECT COUNT(*) FROM t"), json!([[1]]));
}

#[test]
fn a_closed_pipe_loses_no_write() {
    let folder = with_table();
    folder.write(
        "noisy.sql",
        "DO $$ BEGIN RAISE NOTICE 'hello'; END $$; INSERT INTO t VALUES (1); SELECT * FROM t",
    );
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut run = command(&folder, "run noisy.sql --db db");
    assert!(
        run.stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(rows(&folder, "SELECT COUNT(*) FROM t"), json!([[1]]));
}

#[test]
fn snapshots_straight_after_each_other_make_a_version_each() {
    let snapshot =
        "{% snapshot s %}{{ config(strategy='check', check_cols='all', unique_key='id') }}
        select * from public.customers {% endsnapshot %}";
    let folder = Folder::new(&[("snapshots/s.sql", snapshot)]);
    for city in ["Paris", "Lyon", "Nice"] {
        let source =
            format!("CREATE OR REPLACE TABLE customers AS SELECT 1 AS id, '{city}' AS city");
        assert_eq!(folder.scd("run - --db db", &source).status, 0);
        assert_eq!(folder.scd("dbt snapshot --db db", "").status, 0);
    }
    let versions = rows(
        &folder,
        "SELECT city, dbt_valid_to > dbt_valid_from FROM dev.s ORDER BY dbt_valid_from",
    );
    assert_eq!(
        versions,
        json!([["Paris", true], ["Lyon", true], ["Nice", null]])
    );
}

#[test]
fn everything_in_a_class_folder_is_graded_or_named() {
    let answer = "SELECT 1";
    let folder = Folder::new(&[
        ("class/bob.TXT", answer),
        ("class/cy.docx", answer),
        ("class/di.json", "{"),
    ]);
    std::fs::create_dir(folder.path("class/eve")).unwrap();
    let output = folder.scd("check marc-type1 class --format json", "");
    let verdicts: Vec<Value> = output
        .json_lines()
        .iter()
        .map(|line| line["verdict"].clone())
        .collect();
    assert_eq!(verdicts, ["fail", "unreadable"]);
    for name in ["cy.docx", "eve"] {
        assert!(
            output.stderr.contains(&format!("{name} is not graded")),
            "{}",
            output.stderr
        );
    }
}

/// A course of two exercises, `kept` and `gone`, and the least that passes for a built site.
fn with_course() -> Folder {
    let folder = Folder::new(&[
        ("dist/index.html", ""),
        ("dist/embed.js", ""),
        ("dist/engine_bg.wasm", ""),
    ]);
    for id in ["kept", "gone"] {
        assert_eq!(folder.scd(&format!("new course/{id}"), "").status, 0);
    }
    folder
}

#[test]
fn packing_again_removes_old_exercises_and_nothing_else() {
    // Folders that the first release packed have no list of their files.
    for has_list in [true, false] {
        let folder = with_course();
        assert_eq!(
            folder.scd("pack course --out site --site dist", "").status,
            0
        );
        let own = [
            "site/CNAME",
            "site/lessons/notes.json",
            "site/lessons/en/notes.json",
        ];
        for path in own {
            folder.write(path, "{\"id\": \"notes\"}");
        }
        if !has_list {
            std::fs::remove_file(folder.path("site/.scd-pack")).unwrap();
        }

        assert_eq!(
            folder
                .scd("pack course --out site --site dist --only kept", "")
                .status,
            0
        );
        for path in own
            .into_iter()
            .chain(["site/lessons/kept.json", "site/lessons/ru/kept.json"])
        {
            assert!(folder.path(path).exists(), "{path}");
        }
        for place in ["", "en/", "fr/", "pt/", "ru/"] {
            assert!(
                !folder
                    .path(&format!("site/lessons/{place}gone.json"))
                    .exists(),
                "{place}"
            );
        }
    }
}

#[test]
fn what_was_packed_can_be_graded_against_with_no_solution_in_it() {
    let folder = with_course();
    for out in ["site", "site.ZIP", "lms --scorm"] {
        let command = format!("pack course --only kept --site dist --hide-solutions --out {out}");
        let output = folder.scd(&command, "");
        assert!(
            output.stdout.starts_with("Packed 1 exercise into"),
            "{}",
            output.stderr
        );
    }
    assert!(
        !folder
            .read("site/lessons/kept.json")
            .contains("solution.sql")
    );

    std::fs::rename(folder.path("lms"), folder.path("lms.zip")).unwrap();
    for packed in ["site", "site.ZIP", "lms.zip", "site/lessons/kept.json"] {
        let output = folder.scd(
            &format!("check kept course/kept/starter.sql --lessons {packed}"),
            "",
        );
        assert_eq!(output.status, 1, "{packed}: {}", output.stderr);
        assert!(output.stderr.contains("was left out"), "{}", output.stderr);
    }
    assert!(folder.path("site.ZIP").is_file());
}

#[test]
fn a_course_with_a_broken_solution_is_not_packed() {
    let folder = with_course();
    folder.write("course/gone/solution.sql", "SELECT 1");

    let output = folder.scd("pack course --only gone --out site --site dist", "");
    assert_eq!(output.status, 1);
    assert!(output.stderr.contains("gone/solution"), "{}", output.stderr);
    assert!(!folder.path("site").exists());
}

#[test]
fn pack_does_not_write_over_a_site_that_it_did_not_make() {
    let folder = with_course();
    folder.write("blog/embed.js", "mine");
    for out in ["blog", "dist"] {
        assert_eq!(
            folder
                .scd(&format!("pack course --out {out} --site dist"), "")
                .status,
            2
        );
    }
    assert_eq!(folder.read("blog/embed.js"), "mine");
}

#[test]
fn an_exercise_that_is_left_out_of_a_course_is_named() {
    let folder = with_course();
    std::fs::rename(
        folder.path("course/gone/exercise.toml"),
        folder.path("course/gone/exercice.toml"),
    )
    .unwrap();
    let output = folder.scd("pack course --out site --site dist", "");
    assert!(
        output.stderr.contains("gone is left out"),
        "{}",
        output.stderr
    );
}

#[test]
fn dbt_refuses_what_it_would_otherwise_ignore() {
    let model = (
        "models/m.sql",
        "{{ config(materialized='incremental') }} select 1 as id",
    );
    let projects: [(&[(&str, &str)], &str); 8] = [
        (
            &[(
                "models/m.sql",
                "{{ config(merge_update_condition='1 = 0') }} select 1",
            )],
            "merge_update_condition",
        ),
        (
            &[(
                "models/m.sql",
                "{{ config(on_schema_change='Fail') }} select 1",
            )],
            "on_schema_change must",
        ),
        (
            &[
                model,
                (
                    "dbt_project.yml",
                    "flags: {enable_truthy_nulls_equals_macro: true}",
                ),
            ],
            "truthy_nulls",
        ),
        (
            &[
                model,
                (
                    "selectors.yml",
                    "selectors: [{name: s, default: true, definition: m}]",
                ),
            ],
            "default selector",
        ),
        (
            &[
                model,
                ("macros/m.sql", "{% macro get_merge_sql() %}{% endmacro %}"),
            ],
            "get_merge_sql",
        ),
        (&[("seeds/s.csv", "id,price\n1,\"1,5\"\n")], "column_types"),
        (
            &[("seeds/s.csv", "id,at\n1,2026-03-01T09:00:00+02:00\n")],
            "column_types",
        ),
        (
            &[("seeds/s.csv", "id,note\r\n1,ok\r\n2,\"late\r\n3,ok\r\n")],
            "seeds/s.csv:3",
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
fn a_seed_keeps_its_backslashes_in_snowflake() {
    let folder = Folder::new(&[("seeds/s.csv", "folder\nC:\\new\\\n")]);
    assert_eq!(folder.scd("dbt seed --db db", "").status, 0);
    assert_eq!(
        rows(&folder, "SELECT folder FROM dev.s"),
        json!([["C:\\new\\"]])
    );
}
