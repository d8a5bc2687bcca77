//! `scd new --tables --solution`, and the exercises that it makes.
//!
//! Each folder of `tests/data/loads/` and `tests/data/queries/` has tables and answers. An exercise
//! is made of `right.sql`. Every other `right*.sql` must pass it, and every `wrong*.sql` must fail.

mod common;

use std::path::Path;

use common::{Folder, Output};
use scd_playground::api::{Attached, Engine};
use scd_playground::dialect::Dialect;
use scd_playground::message::Language;
use scd_playground::protocol::{Action, Answer, Bundle, Request, Response, WorkspaceAction};

const TABLES: &str = "CREATE SEQUENCE item_keys START 500;
CREATE TABLE stg_item (sku VARCHAR(8) PRIMARY KEY, colour VARCHAR(20));
CREATE TABLE dim_item (
    item_key INT DEFAULT nextval('item_keys'), sku VARCHAR(8), colour VARCHAR(20),
    valid_from DATE, valid_to DATE DEFAULT '9999-12-31', is_current CHAR(1) DEFAULT 'Y'
);
INSERT INTO dim_item (sku, colour, valid_from) VALUES ('K1', 'Teal', '2024-01-01');
INSERT INTO stg_item VALUES ('K1', 'Ochre'), ('K2', NULL);
";

const CLOSE: &str =
    "UPDATE dim_item d SET valid_to = CURRENT_DATE, is_current = 'N' FROM stg_item s
WHERE s.sku = d.sku AND d.is_current = 'Y' AND s.colour IS DISTINCT FROM d.colour;
";
const OPEN: &str = "INSERT INTO dim_item (sku, colour, valid_from) SELECT sku, colour, CURRENT_DATE FROM stg_item s
WHERE NOT EXISTS (SELECT 1 FROM dim_item d WHERE d.sku = s.sku AND is_current = 'Y' AND valid_to > CURRENT_DATE);
";

const MAKE: &str = "new made --tables tables.sql --solution solution.sql --dialect postgres";

fn load() -> String {
    format!("{CLOSE}{OPEN}")
}

fn as_procedure(body: &str) -> String {
    format!("CREATE PROCEDURE load_items() LANGUAGE plpgsql AS $$ BEGIN {body} END $$;")
}

fn made_of(tables: &str, solution: &str) -> (Folder, Output) {
    let folder = Folder::new(&[("tables.sql", tables), ("solution.sql", solution)]);
    let output = folder.scd(MAKE, "");
    (folder, output)
}

fn status_of_answer(folder: &Folder, answer: &str) -> i32 {
    folder.write("answer.sql", answer);
    folder
        .scd("check made answer.sql --lessons made", "")
        .status
}

/// A frozen sample of the format.
fn stored_lesson(id: &str) -> Bundle {
    let mut files = std::collections::BTreeMap::new();
    for path in common::files(&format!("tests/data/formats/own-tables-1/{id}"), "") {
        if path.is_file() {
            let name = path.file_name().unwrap().to_str().unwrap().to_owned();
            files.insert(name, std::fs::read_to_string(path).unwrap());
        }
    }
    Bundle {
        id: id.to_owned(),
        files,
    }
}

#[test]
fn a_load_becomes_an_exercise_on_the_teachers_own_tables() {
    let tables = format!("{TABLES}INSERT INTO stg_item VALUES ('K|3', 'Red');");
    let folder = Folder::new(&[
        ("tables.sql", &tables),
        ("solution.sql", &load()),
        ("design.toml", "[tries]\nduplicates = true"),
    ]);
    let output = folder.scd(&format!("{MAKE} --design design.toml"), "");
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
    assert!(output.stdout.contains("leaves out your row ('K|3', 'Red')"));
    assert!(output.stdout.contains("duplicates can't be tried"));
    assert!(output.stdout.ends_with("scd pack made --out site\n"));
    assert!(output.stdout.contains("drop: AND valid_to > CURRENT_DATE"));

    let toml = folder.read("made/exercise.toml");
    for expected in [
        "K1 | Teal",
        "K1 | Ochre",
        "K2 | NULL",
        "is missing",
        "[equivalent]",
    ] {
        assert!(toml.contains(expected), "no {expected} in {toml}");
    }
    assert_eq!(folder.scd("verify made", "").status, 0);

    assert_eq!(status_of_answer(&folder, &as_procedure(&load())), 0);
    let misses_nulls = load().replace("IS DISTINCT FROM", "<>");
    assert_eq!(status_of_answer(&folder, &misses_nulls), 1);
}

#[test]
fn nothing_is_written_of_what_is_refused() {
    let (source, rest) = TABLES.split_at(TABLES.find("CREATE TABLE dim_item").unwrap());
    let (dimension, _) = rest.split_once("INSERT").unwrap();
    let with_procedure = format!("{TABLES}{}", as_procedure(&load()));
    let with_numbers = format!("{source}{dimension}").replace("VARCHAR(20)", "INT");
    let versions = common::data("queries/who-moved/tables.sql");
    let latest = "SELECT member_id FROM members ORDER BY valid_from DESC LIMIT 1";

    for (tables, solution, status, words) in [
        (
            TABLES,
            load().replace("IS DISTINCT FROM", "<>"),
            1,
            "missed-null-change",
        ),
        (
            &with_numbers,
            load().replace(
                "sku, colour, CURRENT_DATE",
                "sku, ABS(colour), CURRENT_DATE",
            ),
            3,
            "negative numbers in colour",
        ),
        (TABLES, "UPDATE".to_owned(), 1, "solution.sql"),
        (
            source,
            format!("{dimension}{}", load()),
            3,
            "creates dim_item",
        ),
        (
            &with_procedure,
            "CALL load_items()".to_owned(),
            1,
            "load_items does the work",
        ),
        (
            TABLES,
            "SELECT sku FROM dim_item".to_owned(),
            2,
            "two versions",
        ),
        (&versions, latest.to_owned(), 3, "tied"),
        (&versions, "SELECT 1".to_owned(), 3, "same rows"),
    ] {
        let (folder, output) = made_of(tables, &solution);
        assert_eq!(output.status, status, "{}", output.stdout);
        assert!(output.stdout.contains(words), "{}", output.stdout);
        assert!(!folder.path("made").exists());
    }
}

#[test]
fn a_name_that_verify_would_refuse_is_refused() {
    let folder = Folder::new(&[]);
    let output = folder.scd("new week.1", "");
    assert_eq!(output.status, 2);
    assert!(output.stderr.contains("only letters"), "{}", output.stderr);
    assert!(!folder.path("week.1").exists());
}

#[test]
fn stored_lessons_with_their_own_tables_still_verify() {
    let course = common::path("tests/data/formats/own-tables-1");
    let output = common::scd(&["verify", "--no-mutants", course.to_str().unwrap()], "");
    assert_eq!(output.status, 0, "{}", output.stdout);
}

#[test]
fn the_rules_in_the_text_follow_the_design() {
    let mut lesson = stored_lesson("items");
    let statement = |lesson: &Bundle| lesson.page(Language::En).unwrap().statement;
    assert!(statement(&lesson).contains("<code>'Y'</code> on the current version"));
    assert!(statement(&lesson).contains("stays as it is"));

    let toml = lesson.files.get_mut("exercise.toml").unwrap();
    *toml = toml.replace("missing = \"keep\"", "missing = \"close\"");
    assert!(statement(&lesson).contains("has its version closed"));
}

/// The page runs the whole answer each day, on tables that have the day before's procedure.
#[test]
fn a_procedure_can_be_run_on_each_day_of_the_example() {
    let lesson = stored_lesson("items").with_hidden_solution().unwrap();
    assert!(!lesson.files.contains_key("solution.sql"));

    let mut workspace = None;
    let mut act = |action: WorkspaceAction| {
        let request = Request {
            dialect: Dialect::Postgres,
            language: Language::En,
            bundle: Some(lesson.clone()),
            action: action.into(),
            ticket: 0,
        };
        let attached = Attached {
            workspace: workspace.clone(),
            ..Attached::default()
        };
        let Response::Answered {
            reply,
            workspace: new,
        } = Engine::default().serve(request, attached)
        else {
            panic!("this is the whole engine");
        };
        workspace = new.or(workspace.take());
        WorkspaceAction::read_reply(&reply).unwrap().unwrap()
    };

    let mut view = act(WorkspaceAction::Open {});
    for day in 2..=3 {
        view = act(WorkspaceAction::Run {
            answer: Answer::Sql(as_procedure(&load())),
            command: None,
            now: view.now,
            step: None,
        });
        let words: Vec<&str> = view.steps.iter().map(|step| step.word.as_str()).collect();
        assert_eq!(words, ["CALL"]);
        assert_eq!(view.tables[0].name, "dim_item");
        assert!(!view.tables[0].counts.is_empty(), "nothing changed");

        view = act(WorkspaceAction::Deliver { day, now: view.now });
    }
}

#[test]
fn a_query_on_facts_becomes_an_exercise() {
    let folder = common::path("tests/data/queries/city-of-order");
    common::assert_none(faults_of_exercise(&folder));
}

#[test]
fn a_query_meets_cents_refunds_zero_and_many_groups() {
    let folder = common::path("tests/data/queries/sales-by-region");
    common::assert_none(faults_of_exercise(&folder));
}

#[test]
fn a_query_is_spared_the_zero_that_its_solution_divides_by() {
    let tables = common::data("queries/sales-by-region/tables.sql");
    let solution = common::data("queries/sales-by-region/right.sql");
    let (folder, output) = made_of(&tables, &solution.replace("(amount)", "(100 / amount)"));

    assert_eq!(output.status, 0, "{}", output.stdout);
    assert!(output.stdout.contains("Always above zero: sales.amount"));
    let toml = folder.read("made/exercise.toml");
    assert!(
        toml.contains("plain_columns = [\"sales.amount\"]"),
        "{toml}"
    );
}

/// The stored lesson, in which the colour is a number of this type.
fn lesson_with_numbers(ty: &str) -> Bundle {
    let mut lesson = stored_lesson("items");
    let tables = TABLES.replace("colour VARCHAR(20)", &format!("colour {ty}"));
    let tables = tables.split("INSERT").next().unwrap().to_owned();
    lesson.files.insert("tables.sql".to_owned(), tables);

    let toml = lesson.files.get_mut("exercise.toml").unwrap();
    toml.truncate(toml.find("[[days]]").unwrap());
    *toml += "[[days]]\nat = \"2027-03-02 09:00:00\"\nrows = \"K1 | 5\"\n";
    lesson
}

#[test]
fn a_load_meets_negative_numbers_where_its_tables_allow_them() {
    let drops_the_sign = load().replace(
        "sku, colour, CURRENT_DATE",
        "sku, ABS(colour), CURRENT_DATE",
    );
    let uses_minus_one = load().replace(
        "s.colour IS DISTINCT FROM d.colour",
        "COALESCE(s.colour, -1) <> COALESCE(d.colour, -1)",
    );

    for (ty, answer, status, is_signed) in [
        ("NUMERIC(6, 2)", &drops_the_sign, 1, true),
        ("INT CHECK (colour >= 0)", &drops_the_sign, 0, false),
        ("INT", &uses_minus_one, 0, true),
    ] {
        let lesson = lesson_with_numbers(ty);
        let statement = lesson.page(Language::En).unwrap().statement;
        assert_eq!(statement.contains("May be negative"), is_signed, "{ty}");
        assert!(statement.contains("Never -1"), "{statement}");

        let folder = Folder::new(&[]);
        for (name, text) in &lesson.files {
            folder.write(&format!("made/{name}"), text);
        }
        assert_eq!(status_of_answer(&folder, answer), status, "{ty}");
    }
}

#[test]
fn a_switch_that_the_tables_rule_out_is_a_mistake_on_its_line() {
    for key in ["duplicates", "late_rows"] {
        let mut lesson = stored_lesson("items");
        let toml = lesson.files.get_mut("exercise.toml").unwrap();
        *toml = toml.replace(&format!("{key} = false"), &format!("{key} = true"));
        let line = toml.lines().position(|it| it.starts_with(key)).unwrap() + 1;

        let error = lesson.lesson().err().unwrap();
        assert_eq!(error.file, "items/exercise.toml");
        assert_eq!(error.line as usize, line);
    }
}

#[test]
#[ignore = "slow"]
fn every_sample_becomes_an_exercise_that_tells_right_from_wrong() {
    let mut scripts = common::files("tests/data/queries", "tables.sql");
    scripts.extend(common::files("tests/data/loads", "tables.sql"));
    let folders = scripts.iter().filter_map(|script| script.parent());
    common::assert_none(folders.flat_map(faults_of_exercise));
}

fn faults_of_exercise(samples: &Path) -> Vec<String> {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let tables = read(&samples.join("tables.sql"));
    let dialect = tables
        .lines()
        .next()
        .unwrap()
        .trim_start_matches("-- dialect: ");
    let solution = read(&samples.join("right.sql"));
    let folder = Folder::new(&[("tables.sql", &tables), ("solution.sql", &solution)]);

    for command in [
        &MAKE.replace("postgres", dialect),
        "verify made --no-mutants",
    ] {
        let output = folder.scd(command, "");
        if output.status != 0 {
            return vec![format!("{}: {}", samples.display(), output.stdout)];
        }
    }

    let mut faults = Vec::new();
    for path in common::files(samples.to_str().unwrap(), ".sql") {
        let expected = match path.file_name().unwrap().to_str().unwrap() {
            "tables.sql" | "right.sql" => continue,
            name if name.starts_with("right") => 0,
            _ => 1,
        };
        let status = status_of_answer(&folder, &read(&path));
        if status != expected {
            faults.push(format!("{} has the status {status}", path.display()));
        }
    }
    faults
}

#[test]
fn a_forgotten_dialect_and_a_misspelt_flag_are_named_as_the_cause() {
    let tables = TABLES.replace(
        "item_key INT DEFAULT nextval('item_keys')",
        "item_key SERIAL",
    );
    let (folder, _) = made_of(&tables, &load());

    let output = folder.scd("new other --tables tables.sql --solution solution.sql", "");
    let said = output.stdout + &output.stderr;
    assert!(said.contains("can be read as: postgres"), "{said}");

    folder.write("answer.sql", &load().replace("'N'", "'n'"));
    let said = folder
        .scd("check made answer.sql --lessons made", "")
        .stdout;
    assert!(said.contains("is 'n' in a row"), "{said}");
}
