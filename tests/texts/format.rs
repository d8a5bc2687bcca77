//! Sections, folded rules, blocks that run, and translated comments.

use scd_playground::api::{Attached, Engine};
use scd_playground::course::LessonError;
use scd_playground::dialect::Dialect;
use scd_playground::grade::{VerifyOptions, verify_lesson};
use scd_playground::message::Language;
use scd_playground::protocol::{
    Action, Answer, Bundle, Request, Response, RunTextBlock, WorkspaceView,
};
use scd_playground::stored::starter_print;

const EXERCISE: &str = r#"format = 1
kind = "change"
dialects = ["postgres", "tsql"]
stated_keys = [1]

[source]
columns = [{ name = "id", type = "int", key = true }, { name = "label", type = "text" }]

[dimension]
table = "dim"
columns = [{ name = "id", role = "key" }, { name = "label", scd = 1 }]

[[days]]
at = "2026-01-05"
past = true
rows = "1 | Kettle"

[[days]]
at = "2026-01-06"
rows = "1 | Teapot"
"#;
const SOLUTION: &str = "-- The secret.
UPDATE dim SET label = 'Teapot' WHERE id = 1;
CREATE TABLE made (id INT);";
const COMMENTS: &str = "['Look first.']\nfr = 'Regardez.'\n\n['The secret.']\nfr = 'Le secret.'\n";
const TASK: &str = "<!-- task -->\nRename it.\n";

/// `text` starts on the second line of its file.
fn lesson(text: &str) -> Bundle {
    let files = [
        ("exercise.toml", EXERCISE),
        ("solution.sql", SOLUTION),
        ("starter.sql", "-- Look first.\nSELECT 1"),
        ("comments.toml", COMMENTS),
        ("en.md", &format!("# Labels\n{text}")),
        ("fr.md", &format!("# Noms\n{TASK}")),
    ];
    Bundle {
        id: "labels".to_owned(),
        files: files.map(|(path, text)| (path.into(), text.into())).into(),
    }
}

/// The places of its problems, and then those of its notes.
fn places(bundle: &Bundle) -> [Vec<String>; 2] {
    let verified = verify_lesson(bundle, VerifyOptions::default());
    let place = |it: &LessonError| format!("{}:{}", &it.file["labels/".len()..], it.line);
    [
        Vec::from_iter(verified.problems.iter().map(|it| place(&it.error))),
        Vec::from_iter(verified.notes.iter().map(place)),
    ]
}

fn run(bundle: Option<Bundle>, dialect: Dialect, sql: &str) -> WorkspaceView {
    let block = RunTextBlock {
        sql: sql.to_owned(),
        dialect: None,
        is_meant_to_fail: false,
    };
    let request = Request {
        dialect,
        language: Language::En,
        bundle,
        action: block.into(),
        ticket: 0,
    };
    let Response::Answered { reply, workspace } =
        Engine::default().serve(request, Attached::default())
    else {
        panic!("this is the whole engine");
    };
    assert_eq!(workspace, None);
    RunTextBlock::read_reply(&reply).unwrap().unwrap()
}

#[test]
fn a_section_is_marked_with_those_of_its_dialects_that_are_on_offer() {
    let text =
        "[A][a]\n<!-- in tsql mysql -->\nB\n<!-- in duckdb -->\nC\n<!-- in all -->\nD\n\n[a]: #a\n";
    let page = lesson(&format!("{text}{TASK}")).page(Language::En).unwrap();
    assert_eq!(
        page.lesson,
        "<p><a href=\"#a\">A</a></p>\n<div data-in=\"tsql\">\n<p>B</p>\n</div>\n<p>D</p>\n"
    );
}

#[test]
fn the_styles_know_every_dialect() {
    let styles = std::fs::read_to_string("www/styles/base.css").unwrap();
    for dialect in Dialect::ALL {
        let selector = format!("[data-shows='{dialect}'] [data-in]:not([data-in~='{dialect}'])");
        assert!(styles.contains(&selector), "base.css lacks {selector}");
    }
}

#[test]
fn the_rules_are_folded_for_every_reader_with_the_list_that_follows_them() {
    let text = format!("{TASK}<!-- in tsql -->\nT\n<!-- rules -->\n\n- Own\n  rule.\n\nAfter.\n");
    let html = lesson(&text).page(Language::En).unwrap().statement;

    let (before, rest) = html.split_once("<details").unwrap();
    let (folded, after) = rest.split_once("</details>").unwrap();
    assert!(before.ends_with("<p>T</p>\n</div>\n"), "{before}");
    assert!(folded.contains("<li>Own\nrule.</li>"), "{folded}");
    assert!(folded.contains("<code>id = 1</code>"), "{folded}");
    assert_eq!(after.trim(), "<p>After.</p>");
}

#[test]
fn a_mistake_in_a_text_is_told_with_its_line() {
    for (text, line) in [
        ("\n<!-- in oracle -->\n", 3),
        ("<!-- in -->\n", 2),
        ("```sql\nSELECT 1\n<!-- in tsql -->\n```\n", 4),
        ("```sql fails\nSELECT 1\n```\n", 2),
        (
            "<!-- in tsql -->\n```sql\nSELECT 1;\nSELECT now()\n```\n",
            5,
        ),
        ("<!-- in all -->\n```sql\nSELECT now()\n```\n", 4),
    ] {
        let [mut problems, _] = places(&lesson(&format!("{text}{TASK}")));
        problems.dedup();
        assert_eq!(problems, [format!("en.md:{line}")], "{text}");
    }

    let mut quiz = lesson(
        "<!-- in tsql -->\n<!-- task -->\nPick.\n<!-- question -->\nWhich?\n<!-- right -->\nA\n<!-- wrong -->\nB\n",
    );
    quiz.files.retain(|path, _| path == "en.md");
    let header = "format = 1\nkind = 'quiz'".to_owned();
    quiz.files.insert("exercise.toml".to_owned(), header);
    assert_eq!(places(&quiz)[0], ["en.md:2"]);
}

#[test]
fn a_text_for_its_first_dialect_alone_still_verifies_and_runs_there() {
    let blocks = "```sql\nSELECT now()\n```\n```sql fails\nSELECT nothing FROM dim\n```\n";
    let bundle = lesson(&format!(
        "{blocks}{TASK}<!-- hint -->\n```sql\nWHERE a\n```\n"
    ));
    let [problems, notes] = places(&bundle);
    assert!(problems.is_empty(), "{problems:?}");
    assert_eq!(notes[0], "en.md:3");

    let page = bundle.page(Language::En).unwrap();
    assert_eq!(page.lesson.matches("class=\"runnable\"").count(), 2);
    assert!(!page.hints[0].contains("runnable"));

    let view = run(Some(bundle), Dialect::Tsql, "SELECT now()");
    assert_eq!(view.results.len(), 1);
    assert!(view.log[0].contains("written for PostgreSQL"));
}

#[test]
fn a_block_shows_what_it_did_before_an_error_and_may_follow_the_solution() {
    let run_in_lesson = |sql| run(Some(lesson(TASK)), Dialect::Postgres, sql);

    let view = run_in_lesson("SELECT 1; DELETE FROM dim; SELECT 1 / 0");
    assert_eq!((view.results.len(), view.steps.len()), (1, 2));
    assert_eq!(view.tables[0].row_count(), 0);
    assert!(view.error.is_some());

    let view = run_in_lesson("SELECT * FROM made");
    assert!(view.tables.is_empty() && view.error.is_none());
    assert!(view.log[0].contains("after the solution"));

    let view = run_in_lesson("BEGIN; DELETE FROM dim");
    assert!(view.tables.is_empty());
    assert!(view.log[0].contains("rolled back"));
}

#[test]
fn a_block_of_a_quiz_runs_only_if_it_needs_no_tables() {
    let blocks = "```sql\nSELECT * FROM dim\n```\n```sql tsql\nCREATE TABLE t (a INT)\n```\n";
    let question = "<!-- question -->\nWhich?\n<!-- right -->\nA\n<!-- wrong -->\nB\n";
    let mut quiz = lesson(&format!("{blocks}{TASK}{question}"));
    quiz.files.retain(|path, _| path == "en.md");
    let header = "format = 1\nkind = 'quiz'".to_owned();
    quiz.files.insert("exercise.toml".to_owned(), header);

    let html = quiz.page(Language::En).unwrap().lesson;
    assert_eq!(html.matches("runnable").count(), 1);
    assert!(html.contains("class=\"runnable\" data-dialect=\"tsql\""));

    let view = run(None, Dialect::Tsql, "CREATE TABLE t (a INT)");
    assert_eq!(view.tables.len(), 1);
    assert_eq!(view.log, ["This ran in T-SQL, on an empty database."]);
}

#[test]
fn a_block_cannot_bring_markup() {
    let text = format!("```sql\nSELECT '<b>' -- <i>&\n```\n{TASK}");
    let html = lesson(&text).page(Language::En).unwrap().lesson;
    assert!(html.contains("'&lt;b&gt;'") && html.contains("-- &lt;i&gt;&amp;"));
    assert!(!html.contains("<b>"), "{html}");
}

#[test]
fn a_page_has_its_own_languages_comments_and_knows_the_other_starters() {
    let task_in = |language| lesson(TASK).page(language).unwrap().task.unwrap();
    let (english, french) = (task_in(Language::En), task_in(Language::Fr));
    let starter = &french.starters[&Dialect::Tsql];

    assert_eq!(*starter, Answer::Sql("-- Regardez.\nSELECT 1".to_owned()));
    assert_ne!(french.solutions, english.solutions);
    assert!(!french.bundle.files.contains_key("comments.toml"));
    assert_eq!(english.starter_prints, french.starter_prints);
    assert!((english.starter_prints).contains(&starter_print(Dialect::Tsql, starter)));
}

#[test]
fn a_comment_that_is_gone_is_a_problem_and_a_new_one_a_note() {
    let mut bundle = lesson(TASK);
    let solution = SOLUTION.replace("The secret", "Another");
    bundle.files.insert("solution.sql".to_owned(), solution);
    assert_eq!(places(&bundle), [["comments.toml:4"], ["comments.toml:1"]]);
}

#[test]
fn a_hidden_solutions_comments_are_not_published() {
    let hidden = lesson(TASK).with_hidden_solution().unwrap();
    assert!(hidden.files.values().all(|text| !text.contains("secret")));
    assert!(hidden.files["comments.toml"].contains("Regardez"));
}
