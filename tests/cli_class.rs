//! `scd grade`: who gets a row, what gets a column, and that nothing is left out in silence. The
//! scores themselves are in `credit.rs`.

mod common;

use std::collections::BTreeMap;
use std::path::Path;

use common::Folder;
use scd_playground::course::are_of_one_exercise;
use scd_playground::pack;
use scd_playground::protocol::Bundle;
use scd_playground::stored::encode;
use serde_json::{Value, json};

const RIGHT: &str = "UPDATE customers SET city = 'Lyon', segment = 'Premium' WHERE customer_id = 1";
const HALF_RIGHT: &str = "UPDATE customers SET city = 'Lyon' WHERE customer_id = 1";
const DRAFT: &str = "draft/marc-type1/postgres";

#[test]
fn a_class_is_regraded_from_its_answers_and_never_from_its_progress() {
    let solved = json!({ "saw_solution": false, "solved": "alone" });
    let starter = std::fs::read_to_string(common::path("lessons/marc-type1/starter.sql")).unwrap();
    let book = grade(&[
        (
            "class/a.json",
            &named(
                "Ada",
                json!({ DRAFT: "SELECT 1", "draft/marc-type1@top/tsql": RIGHT }),
            ),
        ),
        (
            "class/b.json",
            &named(
                "Bo",
                json!({ DRAFT: HALF_RIGHT, "progress/marc-type1": solved }),
            ),
        ),
        (
            "class/c.json",
            &named(
                "Cy",
                json!({ DRAFT: starter, "draft/type7/tsql": "-- later" }),
            ),
        ),
        (
            "class/d.json",
            &named(
                "Di",
                json!({ DRAFT: HALF_RIGHT, "draft/:sql/tsql": "SELECT 1" }),
            ),
        ),
        ("class/eve.json", &common::data("formats/export-1.json")),
    ]);

    assert_eq!(book.status, 0);
    assert_eq!(
        book.verdicts(),
        [
            "Ada pass",
            "Bo fail",
            "Cy not-attempted",
            "Di fail",
            "eve pass"
        ]
    );
    assert_eq!(book.json["exercises"].as_array().unwrap().len(), 1);
    assert_eq!(book.cell(0)["dialect"], "tsql");
    assert_eq!(
        [&book.cell(0)["saw_solution"], &book.cell(4)["saw_solution"]],
        [false, true]
    );

    let mistake = &book.json["mistakes"][0];
    assert_eq!(mistake["diagnosis"], "value-not-overwritten");
    assert_eq!(mistake["learners"], json!(["Bo", "Di"]));
    assert_eq!(mistake["example"]["answer"], HALF_RIGHT);
}

#[test]
fn an_answer_that_passed_before_the_solution_was_seen_still_counts_as_the_learners_own() {
    let entries = json!({
        DRAFT: format!("-- The solution.\n{RIGHT}"),
        "passed/marc-type1/postgres": { "answer": RIGHT, "way": "alone" },
        "progress/marc-type1": { "saw_solution": true, "solved": "alone" },
    });
    let book = grade(&[("class/a.json", &named("Ada", entries))]);
    assert_eq!(
        [
            &book.cell(0)["is_earlier_pass"],
            &book.cell(0)["saw_solution"]
        ],
        [true, false]
    );
}

#[test]
fn a_quiz_is_regraded_from_its_picks() {
    let text = std::fs::read_to_string(common::path("lessons/choose-a-type/en.md")).unwrap();
    let right_choice = |question: &str| {
        let (before, _) = question.split_once("<!-- right -->").unwrap();
        before.matches("<!-- wrong -->").count()
    };
    let right: Vec<usize> = text
        .split("<!-- question -->")
        .skip(1)
        .map(right_choice)
        .collect();
    let mut one_wrong = right.clone();
    one_wrong[0] = 99;

    let book = grade(&[
        (
            "class/a.json",
            &named("Ada", json!({ "quiz/choose-a-type": right })),
        ),
        (
            "class/b.json",
            &named("Bo", json!({ "quiz/choose-a-type": one_wrong })),
        ),
        (
            "class/c.json",
            &named("Cy", json!({ "quiz/choose-a-type": [0] })),
        ),
    ]);
    assert_eq!(book.verdicts(), ["Ada pass", "Bo fail", "Cy ungraded"]);
    let hundredths = 100 * (right.len() - 1) / right.len();
    assert_eq!(book.cell(1)["score"], hundredths as f64 / 100.0);
}

#[test]
fn what_we_cannot_run_is_no_zero() {
    let sql = "CREATE EXTENSION hstore";
    let book = grade(&[("class/a.json", &named("Ada", json!({ DRAFT: sql })))]);
    assert_eq!(
        (book.status, book.verdicts()),
        (3, vec!["Ada unsupported".to_owned()])
    );
    assert_eq!(book.cell(0)["score"], Value::Null);
    assert_eq!(book.json["learners"][0]["to_look_at"], 1);
}

#[test]
fn work_on_another_exercise_is_named_and_not_graded() {
    let other_edition = json!({ DRAFT: RIGHT, "begun/marc-type1": { "edition": "0", "at": 1 } });
    let folder = Folder::new(&[
        ("class/a.json", &named("Ada", other_edition)),
        (
            "class/b.json",
            &named("Bo", json!({ "draft/prices/tsql": RIGHT })),
        ),
    ]);
    let book = Book::of(&folder, "class");
    assert_eq!(book.verdicts(), ["Ada ungraded", "Bo not-attempted"]);
    assert_eq!(
        book.notes(),
        [
            "class/a.json other-edition",
            "class/b.json unknown-exercise"
        ]
    );
    assert_eq!(
        Book::of(&folder, "class --any-edition").verdicts()[0],
        "Ada pass"
    );
}

#[test]
fn work_from_before_a_correction_is_regraded_with_a_note() {
    let mut given = own_lesson("marc-type1", &common::path("lessons/marc-type1"));
    let now = given.edition();
    let rules = given.files.get_mut("exercise.toml").unwrap();
    *rules = format!("case_sensitive = false\n{rules}");
    let before = given.edition();

    let work = |sql: &str, checked_on: &str, passed_on: &str| {
        json!({
            DRAFT: sql,
            "begun/marc-type1": { "edition": checked_on, "at": 1 },
            "passed/marc-type1/postgres": { "answer": sql, "way": "alone", "edition": passed_on },
        })
    };
    let book = grade(&[
        ("class/a.json", &named("Ada", work(RIGHT, &before, &before))),
        (
            "class/b.json",
            &named("Bo", work(HALF_RIGHT, &before, &before)),
        ),
        (
            "class/c.json",
            &named("Cy", work(HALF_RIGHT, &now, &before)),
        ),
        ("class/d.json", &named("Di", work(RIGHT, &now, &now))),
    ]);
    assert_eq!(book.status, 0);
    assert_eq!(
        book.verdicts(),
        ["Ada pass", "Bo fail", "Cy fail", "Di pass"]
    );
    assert_eq!(
        book.notes(),
        [
            "class/a.json regraded",
            "class/b.json regraded",
            "class/c.json regraded"
        ]
    );
    let tells_of_pass = |note: usize| {
        let message = book.json["notes"][note]["message"].as_str().unwrap();
        message.contains("passed another edition")
    };
    assert_eq!([0, 1, 2].map(tells_of_pass), [false, true, true]);
}

#[test]
fn a_comment_makes_no_edition_and_only_other_names_make_another_exercise() {
    for id in ["items", "star-revenue"] {
        let lesson = own_lesson(
            id,
            &common::path("tests/data/formats/own-tables-1").join(id),
        );
        let first = lesson.edition();

        let mut reworded = lesson.clone();
        for file in ["tables.sql", "solution.sql"] {
            let sql = reworded.files.get_mut(file).unwrap();
            *sql = format!(
                "-- Ann's note\n{}\n/* The end. */",
                sql.replace('\n', "\r\n  ")
            );
        }
        assert_eq!(reworded.edition(), first, "{id}");

        let with_table = |columns: &str| {
            let mut lesson = lesson.clone();
            *lesson.files.get_mut("tables.sql").unwrap() +=
                &format!("\nCREATE TABLE log ({columns});");
            lesson.edition()
        };
        let [narrow, wide, renamed] =
            ["a VARCHAR(5)", "a VARCHAR(9)", "b VARCHAR(5)"].map(with_table);
        assert!(
            narrow != wide && are_of_one_exercise(&narrow, &wide),
            "{id}"
        );
        assert!(!are_of_one_exercise(&narrow, &renamed), "{id}");
    }
}

#[test]
fn only_a_short_example_of_a_mistake_is_printed() {
    let long = "SELECT 'long';\n".repeat(30);
    let folder = Folder::new(&[
        ("class/a.json", &named("Ada", json!({ DRAFT: HALF_RIGHT }))),
        (
            "class/b.json",
            &named("Bo", json!({ DRAFT: long + "SELECT nothing" })),
        ),
    ]);
    let text = folder.scd("grade class", "").stdout;
    assert!(
        text.contains(HALF_RIGHT) && text.contains("31 lines"),
        "{text}"
    );
    assert!(!text.contains("'long'"), "{text}");
}

#[test]
fn an_export_of_this_release_is_still_graded() {
    let book = grade(&[("class/a.json", &common::data("formats/export-1-begun.json"))]);
    assert_eq!(book.verdicts(), ["Ada Lovelace pass"]);
    assert!(book.notes().is_empty(), "{:?}", book.notes());
}

#[test]
fn files_are_joined_only_if_they_may_be_one_learners() {
    let sample: Value = serde_json::from_str(&common::data("formats/export-1-begun.json")).unwrap();
    let begun: Value = serde_json::from_str(
        sample["value"]["entries"]["begun/marc-type1"]
            .as_str()
            .unwrap(),
    )
    .unwrap();
    let edition = &begun["value"]["edition"];
    let work = |sql: &str, at: u64| json!({ DRAFT: sql, "begun/marc-type1": { "edition": edition, "at": at } });

    let book = grade(&[
        ("class/1.json", &named("Ada King", work(HALF_RIGHT, 1))),
        ("class/2.json", &named("king, ada", work(RIGHT, 1))),
        ("class/3.json", &named("Bo", work(RIGHT, 2))),
        ("class/4.json", &named("Bo", work(RIGHT, 3))),
        ("class/5.json", &named("Cy", work(RIGHT, 4))),
        (
            "class/6.json",
            &named("Cy", json!({ "quiz/choose-a-type": [null] })),
        ),
    ]);
    assert_eq!(
        book.names(),
        ["Ada King", "Bo (class/3.json)", "Bo (class/4.json)", "Cy"]
    );
    assert_eq!(book.cell(0)["verdict"], "pass");
    assert_eq!(book.notes().len(), 4);
}

#[test]
fn a_learner_is_told_from_the_layout_of_the_folder() {
    let nameless = &export(Value::Null, json!({ DRAFT: RIGHT }));
    let sql = &format!("-- dialect: postgres\n{RIGHT}");
    for (paths, names) in [
        ("ada/scd-progress.json|bo/scd-progress (1).json", "ada|bo"),
        (
            "ada.json|late/bo.json|scd-progress-Cy-Young.json",
            "ada|bo|Cy Young",
        ),
        ("ada/week1.json|bo/week1.json", "ada|bo"),
        (
            "scd-progress.json|scd-progress (1).json",
            "scd-progress (1).json|scd-progress.json",
        ),
        (
            "Ada K_7_assignsubmission_file/x.json|Ada K_8_assignsubmission_file_/x.json",
            "Ada K (7)|Ada K (8)",
        ),
        (
            "Bo_7_assignsubmission_file_marc-type1.sql|Bo_7_assignsubmission_file_x.json",
            "Bo",
        ),
        (
            "kingada_LATE_4711_998_x.json|kingada_4711_999_marc-type1-1.sql|bo_12_997_x.json",
            "bo|kingada",
        ),
        (
            "ada/marc-type1.sql|bo/sql/Marc_Type1.tsql.sql|cy/marc-type1/answer.sql",
            "ada|bo|cy",
        ),
        ("marc-type1/ada.sql|marc-type1/bo.sql", "ada|bo"),
        ("ada_marc-type1.sql|marc-type1 bo.sql", "ada|bo"),
    ] {
        let folder = Folder::new(&[]);
        for path in paths.split('|') {
            let text = if path.ends_with(".sql") {
                sql
            } else {
                nameless
            };
            folder.write(&format!("class/{path}"), text);
        }
        let wanted: Vec<String> = names
            .split('|')
            .map(|name| format!("{name} pass"))
            .collect();
        assert_eq!(Book::of(&folder, "class").verdicts(), wanted, "{paths}");
    }
}

#[test]
fn a_dbt_project_is_one_answer() {
    let file = "snapshots/customers_snapshot.yml";
    let solution = common::path("lessons/dbt-check/solution").join(file);
    let folder = Folder::new(&[
        (
            &format!("class/ada/dbt-check/{file}"),
            &std::fs::read_to_string(solution).unwrap(),
        ),
        ("class/ada/dbt-check/target/run/snapshots/x.sql", "SELECT 1"),
        ("class/bo/dbt-check.yml", "snapshots: []"),
    ]);
    let book = Book::of(&folder, "class --dialect duckdb");
    assert_eq!(book.verdicts(), ["ada pass", "bo not-attempted"]);
    assert_eq!(book.notes().len(), 2);
}

#[test]
fn a_zip_is_a_folder_and_a_byte_order_mark_is_followed() {
    let text = named("Zoé", json!({ DRAFT: RIGHT }));
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let own_zip = zip(vec![(
        "marc-type1.postgres.sql",
        format!("\u{feff}{RIGHT}").into(),
    )]);
    let download = zip(vec![
        ("Zoé Roy_7_assignsubmission_file/work.txt", utf16),
        ("Bo_8_assignsubmission_file/work.zip", own_zip),
        ("Cy_9_assignsubmission_file/work.pdf", Vec::new()),
        ("__MACOSX/a/._work.json", Vec::new()),
        ("__MACOSX/b/._work.json", Vec::new()),
    ]);
    let folder = Folder::new(&[]);
    std::fs::write(folder.path("week1.zip"), download).unwrap();

    let book = Book::of(&folder, "week1.zip");
    assert_eq!(
        book.verdicts(),
        ["Bo pass", "Cy not-attempted", "Zoé Roy pass"]
    );
    assert_eq!(book.json["learners"][1]["to_look_at"], 1);
    assert_eq!(book.notes().len(), 3, "{:?}", book.notes());
}

#[test]
fn no_file_is_skipped_in_silence_in_any_format() {
    let skipped = [
        "b.json", "c.docx", "d.sql", "e.zip", "f.json", "g.csv", ".h.json", "i.json",
    ];
    let folder = Folder::new(&[
        ("class/a.json", &named("Ada", json!({ DRAFT: RIGHT }))),
        ("class/f.json", r#"{"format":2,"value":{}}"#),
        ("class/i.json", &named("Ivy", json!({ DRAFT: 7 }))),
    ]);
    for name in skipped {
        if !folder.path("class").join(name).exists() {
            folder.write(&format!("class/{name}"), "{");
        }
    }
    std::fs::create_dir(folder.path("class/empty")).unwrap();

    for format in ["text", "csv", "json"] {
        let output = folder.scd(&format!("grade class --format {format}"), "");
        let said = output.stdout + &output.stderr;
        assert_eq!(output.status, 2);
        for name in skipped.iter().chain(&["empty"]) {
            assert!(said.contains(&format!("class/{name}")), "{name} in {said}");
        }
    }
}

#[test]
fn a_name_stays_text() {
    let entries = json!({ DRAFT: "SELECT \"\u{1b}[2J\"" });
    let folder = Folder::new(&[("class/a.json", &named("=1+1\u{1b}[31m\n\u{202e}x", entries))]);

    let csv = folder.scd("grade class --format csv", "").stdout;
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        lines,
        [
            "learner,marc-type1,total,out_of,to_look_at,saw_solution,dialects,files,notes",
            "'=1+1 [31m x,0.00,0.00,1,0,,marc-type1: postgres,class/a.json,",
        ]
    );
    for language in ["en", "fr", "pt", "ru"] {
        let text = folder
            .scd(&format!("grade class --lang {language}"), "")
            .stdout;
        assert!(
            text.contains("0.00 / 1") && !text.contains(['\u{1b}', '\u{202e}', '$']),
            "{text}"
        );
    }
}

#[test]
fn the_exercises_that_were_set_get_the_columns() {
    let folder = Folder::new(&[
        (
            "class/a.json",
            &named("Ada", json!({ "draft/type7/tsql": "SELECT 2" })),
        ),
        ("class/bo.postgres.sql", RIGHT),
    ]);
    let book = Book::of(&folder, "class --only marc-type1");
    assert_eq!(
        (book.status, book.verdicts().join("|")),
        (0, "Ada not-attempted|bo pass".into())
    );
    assert_eq!(book.notes(), ["class/a.json skipped"]);
    assert_eq!(folder.scd("grade class --only nothing", "").status, 2);

    folder.write("class/cy/marc-type1.postgres.sql", RIGHT);
    folder.write("class/cy/prices.sql", RIGHT);
    let book = Book::of(&folder, "class --only marc-type1");
    assert_eq!(book.names(), ["Ada", "bo", "cy"]);
    assert_eq!(book.notes()[0], "class/cy/prices.sql unknown-exercise");
}

#[test]
fn a_check_of_an_export_names_its_dialects_and_forgives_no_attempt() {
    let folder = Folder::new(&[
        (
            "a.json",
            &named(
                "Ada",
                json!({ DRAFT: RIGHT, "draft/marc-type1@top/tsql": RIGHT }),
            ),
        ),
        ("b.json", &named("Bo", json!({}))),
    ]);
    let output = folder.scd("check marc-type1 a.json b.json", "");
    assert_eq!(output.status, 0);
    for line in [
        "a.json (postgres): pass",
        "a.json (tsql): pass",
        "b.json: not-attempted",
    ] {
        assert!(output.stdout.contains(line), "{}", output.stdout);
    }
}

/// Without its subfolders.
fn own_lesson(id: &str, folder: &Path) -> Bundle {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        if let Ok(text) = std::fs::read_to_string(entry.path()) {
            files.insert(entry.file_name().into_string().unwrap(), text);
        }
    }
    let id = id.to_owned();
    Bundle { id, files }
}

fn named(name: &str, entries: Value) -> String {
    export(name.into(), entries)
}

fn export(name: Value, entries: Value) -> String {
    let entries = entries.as_object().unwrap().iter();
    let entries: BTreeMap<_, _> = entries.map(|(key, value)| (key, encode(value))).collect();
    encode(&json!({ "name": name, "entries": entries }))
}

fn zip(files: Vec<(&str, Vec<u8>)>) -> Vec<u8> {
    let files = files
        .into_iter()
        .map(|(path, bytes)| (path.to_owned(), bytes));
    pack::zip(&files.collect()).unwrap()
}

fn grade(files: &[(&str, &str)]) -> Book {
    Book::of(&Folder::new(files), "class")
}

struct Book {
    status: i32,
    json: Value,
}

impl Book {
    fn of(folder: &Folder, arguments: &str) -> Self {
        let output = folder.scd(&format!("grade {arguments} --format json"), "");
        assert_eq!(output.stderr, "");
        Self {
            status: output.status,
            json: output.json_lines().remove(0),
        }
    }

    fn names(&self) -> Vec<&str> {
        let learners = self.json["learners"].as_array().unwrap().iter();
        learners.map(|it| it["name"].as_str().unwrap()).collect()
    }

    /// In the first column.
    fn cell(&self, row: usize) -> &Value {
        let id = self.json["exercises"][0]["exercise"].as_str().unwrap();
        &self.json["learners"][row]["exercises"][id]
    }

    fn verdicts(&self) -> Vec<String> {
        let verdict = |row| self.cell(row)["verdict"].as_str().unwrap();
        let names = self.names().into_iter().enumerate();
        names
            .map(|(row, name)| format!("{name} {}", verdict(row)))
            .collect()
    }

    /// The file and the kind of each.
    fn notes(&self) -> Vec<String> {
        let notes = self.json["notes"].as_array().unwrap().iter();
        let spell = |note: &Value| format!("{} {}", note["file"], note["kind"]).replace('"', "");
        notes.map(spell).collect()
    }
}
