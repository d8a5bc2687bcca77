//! What `scd` needs of the system it runs on, and so could differ between the native command and
//! the npm package's: arguments, streams, the stack, the clock, links and locks.

mod common;

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use common::Folder;
use serde_json::json;

/// The native command, whichever is being tested.
const NATIVE: &str = env!("CARGO_BIN_EXE_scd");

#[test]
fn help_and_version_are_output_and_a_wrong_call_is_an_error() {
    let version = common::scd(&["--version"], "");
    let expected = format!("scd {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!((version.status, version.stdout), (0, expected));

    let help = common::scd(&["run", "--help"], "");
    assert_eq!((help.status, help.stderr.as_str()), (0, ""));
    assert!(help.stdout.contains("Usage: scd run"), "{}", help.stdout);

    let misspelt = common::scd(&["chek"], "");
    assert_eq!((misspelt.status, misspelt.stdout.as_str()), (2, ""));
    assert!(misspelt.stderr.contains("'check'"), "{}", misspelt.stderr);
    assert_eq!(common::scd(&[], "").status, 2);
}

#[test]
fn much_output_on_one_pipe_is_whole_and_in_order() {
    let round = "DO $$ BEGIN RAISE NOTICE 'next'; END $$; SELECT repeat('é', 200000) AS e;";
    let folder = Folder::new(&[("much.sql", &round.repeat(3))]);
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut child = common::command()
        .args("run much.sql --dialect postgres --format csv".split(' '))
        .current_dir(folder.path(""))
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();

    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    assert!(child.wait().unwrap().success());

    let lines: Vec<&str> = printed.lines().collect();
    assert_eq!(lines.len(), 9);
    for round in lines.chunks(3) {
        assert!(round[0].contains("next") && round[1] == "e");
        assert!(round[2] == "é".repeat(200_000));
    }
}

#[test]
fn much_input_is_read_to_its_end() {
    let script = format!("SELECT length('{}')", "é".repeat(300_000));
    let lines = common::scd(&["run", "-", "--format", "json"], &script).json_lines();
    assert_eq!(lines[0]["rows"], json!([[300_000]]));
}

#[test]
fn the_stack_holds_blocks_inside_calls_inside_blocks() {
    let (blocks, ends) = ("BEGIN ".repeat(45), "END; ".repeat(45));
    let script = format!(
        "CREATE FUNCTION deep(n INT) RETURNS INT LANGUAGE plpgsql AS $$ {blocks}
            IF n = 0 THEN RETURN 0; END IF;
            RETURN deep(n - 1) + 1;
        {ends} $$;
        SELECT deep(60)"
    );
    let arguments = ["run", "-", "--dialect", "postgres", "--format", "json"];
    let output = common::scd(&arguments, &script);
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
    assert_eq!(output.json_lines()[1]["rows"], json!([[60]]));
}

#[test]
fn the_clock_is_the_time_in_utc_in_any_time_zone() {
    let query = "SELECT to_char(now(), 'YYYY-MM-DD HH24:MI:SS') AS at";
    let folder = Folder::new(&[("now.sql", query)]);
    let now = || chrono::Utc::now().format("%F %T").to_string();

    let before = now();
    let output = common::command()
        .args("run now.sql --dialect postgres --format csv".split(' '))
        .env("TZ", "Asia/Tokyo")
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();

    let read = printed.lines().last().unwrap().to_owned();
    assert!((before..=now()).contains(&read), "{read}");
}

#[test]
fn a_seed_picks_the_same_histories_as_in_the_native_command() {
    let wrong = common::data("answers/type1-load/wrong/lower_case_compare.sql");
    let folder = Folder::new(&[("a.sql", &wrong)]);
    let arguments = "check type1-load a.sql --dialect postgres --seed 12345678901234567890";

    let native = Command::new(NATIVE)
        .args(arguments.split(' '))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    let tested = folder.scd(arguments, "");
    assert_eq!(tested.status, 1, "{}", tested.stderr);
    assert_eq!(tested.stdout, String::from_utf8(native.stdout).unwrap());
}

#[cfg(unix)]
#[test]
fn a_file_error_names_the_file_and_the_reason() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new(&[("a.sql", "SELECT 1"), ("project/models/m.sql", "")]);
    symlink("circle", folder.path("circle")).unwrap();
    symlink("..", folder.path("project/models/up")).unwrap();

    for (arguments, error) in [
        (
            "run nô.sql",
            "nô.sql: No such file or directory (os error 2)",
        ),
        ("run project", "project: Is a directory (os error 21)"),
        ("run a.sql/b", "a.sql/b: Not a directory (os error 20)"),
        (
            "run a.sql --db project",
            "project: this is not a plain file.",
        ),
        (
            "run a.sql --db circle",
            "circle: Too many levels of symbolic",
        ),
        ("verify project", "project/models/up: this link leads back"),
    ] {
        let output = folder.scd(arguments, "");
        assert_eq!(output.status, 2, "{arguments}");
        assert!(
            output.stderr.starts_with(&format!("error: {error}")),
            "{arguments}: {}",
            output.stderr
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_from_the_folder_that_it_is_really_in() {
    use std::os::unix::fs::symlink;
    let folder = Folder::new(&[("real/inner/note", "")]);
    symlink("real/inner", folder.path("short")).unwrap();
    symlink("../db", folder.path("real/inner/link")).unwrap();

    let output = folder.scd("run - --db short/link", "CREATE TABLE t (n INT)");
    assert_eq!(output.status, 0, "{}", output.stderr);
    assert!(folder.read("real/db").contains("scd_workspace"));
    assert_eq!(folder.path("real").read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_run_waits_for_whoever_has_the_workspace_and_says_so() {
    let folder = Folder::new(&[("db", ""), ("a.sql", "CREATE TABLE t (n INT)")]);
    let holder = File::open(folder.path("db")).unwrap();
    holder.lock().unwrap();

    let mut waiting = common::command()
        .args(["run", "a.sql", "--db", "db"])
        .current_dir(folder.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut said = BufReader::new(waiting.stderr.take().unwrap()).lines();
    assert_eq!(
        said.next().unwrap().unwrap(),
        "Waiting for another scd to finish with db"
    );
    assert_eq!(folder.read("db"), "");

    drop(holder);
    assert!(waiting.wait().unwrap().success());
    assert_eq!(folder.scd("run - --db db", "SELECT n FROM t").status, 0);
}

#[cfg(unix)]
#[test]
fn it_takes_turns_with_the_native_command() {
    // Slow enough for the runs to overlap, though one kind starts later than the other.
    let script = "CREATE TABLE IF NOT EXISTS t (n INT);
        INSERT INTO t SELECT COUNT(*) FROM t; SELECT SUM(n) FROM generate_series(1, 100000) n";
    let folder = Folder::new(&[("add.sql", script)]);

    let mut writers = Vec::new();
    for _ in 0..4 {
        for mut command in [common::command(), Command::new(NATIVE)] {
            command
                .args("run add.sql --db db --dialect postgres".split(' '))
                .current_dir(folder.path(""))
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            writers.push(command.spawn().unwrap());
        }
    }
    for mut writer in writers {
        assert!(writer.wait().unwrap().success());
    }

    let query = "SELECT COUNT(DISTINCT n) FROM t";
    let counted = folder.scd("run - --db db --format json", query);
    assert_eq!(counted.json_lines()[0]["rows"], json!([[8]]));
}

#[test]
fn packages_that_are_installed_beside_a_course_are_no_part_of_it() {
    let folder = Folder::new(&[("node_modules/other/solution.sql", "")]);
    std::fs::write(folder.path("node_modules/other/old.md"), b"Zo\xe9").unwrap();
    assert_eq!(folder.scd("new mine", "").status, 0);

    let output = folder.scd("check mine mine/solution.sql --lessons .", "");
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
}

#[test]
fn scd_site_names_the_site_and_the_option_comes_first() {
    let folder = Folder::new(&[]);
    for site in ["named", "given"] {
        for file in ["index.html", "embed.js", "engine_bg.wasm"] {
            folder.write(&format!("{site}/{file}"), site);
        }
    }
    let copied = |options: &[&str]| {
        let output = common::command()
            .args("pack --only marc-type1 --out out".split(' '))
            .args(options)
            .env("SCD_SITE", "named")
            .current_dir(folder.path(""))
            .output();
        assert!(output.unwrap().status.success());
        folder.read("out/embed.js")
    };

    assert_eq!(copied(&[]), "named");
    assert_eq!(copied(&["--site", "given"]), "given");
}

#[test]
fn the_native_command_says_where_to_get_a_site() {
    let folder = Folder::new(&[]);
    let output = Command::new(NATIVE)
        .args("pack --only marc-type1 --out out".split(' '))
        .current_dir(folder.path(""))
        .output()
        .unwrap();

    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(said.contains("Install the npm package"), "{said}");
}
