//! Lessons of one's own: what `scd verify` says of them, and their images, languages and hidden
//! solutions once they are published.

mod common;

use std::cell::Cell;

use common::Folder;
use scd_playground::api::{Attached, Engine};
use scd_playground::course::Course;
use scd_playground::dialect::Dialect;
use scd_playground::grade::{self, Options, Verdict};
use scd_playground::message::{Language, LanguageTag, Phrases};
use scd_playground::msg;
use scd_playground::protocol::{
    Action, Answer, Bundle, Files, Index, MAX_IMAGE_BYTES, Page, ProblemKind, Request, Response,
    VerifyLesson, image_text,
};

const EXERCISE: &str = r#"format = 1
kind = "load"
dialects = ["postgres"]

[source]
table = "feed"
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
const SOLUTION: &str = "UPDATE dim SET label = feed.label FROM feed WHERE dim.id = feed.id;
INSERT INTO dim (id, label)
SELECT id, label FROM feed WHERE id NOT IN (SELECT id FROM dim);
";
const TEXT: &str = "# Labels\n\n<!-- task -->\nOverwrite the labels.\n";
const OBSERVATION: &str = "[[observe]]\nname = 'n'\nsql = 'SELECT * FROM labels'\n";
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A sound lesson, with these files laid over it. An empty text takes a file away.
fn lesson(changes: &[(&str, &str)]) -> Bundle {
    let usual = [
        ("exercise.toml", EXERCISE),
        ("solution.sql", SOLUTION),
        ("starter.sql", "SELECT 1"),
        ("en.md", TEXT),
    ];
    let mut files = Files::new();
    for (path, text) in usual.iter().chain(changes) {
        files.insert((*path).to_owned(), (*text).to_owned());
    }
    files.retain(|_, text| !text.is_empty());
    Bundle {
        id: "labels".to_owned(),
        files,
    }
}

fn course_of(bundle: &Bundle, course_toml: &str) -> Course {
    let mut files = Files::from([("course.toml".to_owned(), course_toml.to_owned())]);
    for (path, text) in &bundle.files {
        files.insert(format!("{}/{path}", bundle.id), text.clone());
    }
    Course::new(files).unwrap()
}

/// What `scd verify` prints for a lesson that it fails.
fn complaints_about(bundle: &Bundle) -> String {
    let folder = Folder::new(&[]);
    for (path, text) in &bundle.files {
        folder.write(&format!("labels/{path}"), text);
    }
    let output = folder.scd("verify labels --no-mutants", "");
    assert_eq!(output.status, 1, "{}{}", output.stdout, output.stderr);
    output.stdout
}

fn places_in(complaints: &str) -> Vec<&str> {
    let lines = complaints.lines();
    let problems = lines.filter_map(|line| line.strip_prefix("  labels/")?.split_once(": "));
    problems.map(|(place, _)| place).collect()
}

fn check(bundle: &Bundle, sql: &str) -> grade::Outcome {
    let lesson = bundle.lesson().unwrap();
    let (exercise, answer) = (lesson.as_exercise().unwrap(), Answer::Sql(sql.to_owned()));
    grade::check(exercise, Dialect::Postgres, &answer, Options::default())
}

// Verifying.

#[test]
fn a_failing_solution_is_shown_with_its_own_file_and_its_history() {
    let forgets_new_keys = SOLUTION.lines().next().unwrap();
    let complaints = complaints_about(&lesson(&[("solution.PostgreSQL.sql", forgets_new_keys)]));

    assert_eq!(places_in(&complaints), ["solution.PostgreSQL.sql:1"]);
    for heading in ["feed", "Expected"] {
        assert!(complaints.contains(heading), "{complaints}");
    }
}

#[test]
fn a_fault_is_reported_once_and_on_its_line() {
    let block = format!("\n{TEXT}<!-- discussion -->\n\n```sql\nSELECT 1;\nSELECT nope;\n```\n");
    let observed = format!("{EXERCISE}{OBSERVATION}");
    for (path, text, place) in [
        ("exercise.toml", &*observed, "exercise.toml:21"),
        ("solution.sql", "\n\nSELEC 1", "solution.sql:3"),
        ("solution.sql", "\nSELECT nope FROM feed", "solution.sql:2"),
        ("setup.sql", "\n\n\nDROP TABLE nope", "setup.sql:4"),
        ("starter.sql", SOLUTION, "starter.sql:1"),
        ("wrong/overlap.sql", "\nSELECT nope", "wrong/overlap.sql:2"),
        ("de.md", &block, "de.md:10"),
        ("german.md", TEXT, "german.md:1"),
    ] {
        let complaints = complaints_about(&lesson(&[(path, text)]));
        assert_eq!(places_in(&complaints), [place], "{complaints}");
    }
}

#[test]
fn a_solution_that_is_the_oracle_gets_the_history_on_which_it_raises_an_error() {
    let exercise = EXERCISE.replace("\"load\"", "\"query\"");
    let complaints = complaints_about(&lesson(&[
        ("exercise.toml", &exercise),
        ("solution.sql", "\nSELECT (SELECT label FROM dim)"),
    ]));

    assert_eq!(places_in(&complaints), ["solution.sql:2"]);
    assert!(complaints.lines().count() > 5, "{complaints}");
}

#[test]
fn the_studio_is_given_the_mutants_and_the_progress() {
    let exercise = format!("{EXERCISE}[equivalent]\n'drop: AND id > 0' = 'No such mutant.'\n");
    let solution = format!("{SOLUTION}DELETE FROM dim WHERE id IS NULL;\n");
    let action = VerifyLesson {
        bundle: lesson(&[("exercise.toml", &exercise), ("solution.sql", &solution)]),
        with_mutants: true,
    };
    let request = Request {
        dialect: Dialect::Postgres,
        language: Language::En,
        bundle: None,
        action: action.into(),
        ticket: 0,
    };
    let latest = Cell::new((0, 0));
    let attached = Attached {
        progress: Some(&|done, total| latest.set((done, total))),
        ..Attached::default()
    };

    let Response::Answered { reply, .. } = Engine::default().serve(request, attached) else {
        panic!("this is the whole engine");
    };
    let found = VerifyLesson::read_reply(&reply).unwrap().unwrap();

    let problems = found.problems.iter();
    let problems: Vec<_> = problems.map(|it| (it.kind, &*it.file, it.line)).collect();
    assert_eq!(
        problems,
        [
            (ProblemKind::Survivor, "solution.sql", 4),
            (ProblemKind::NotEquivalent, "exercise.toml", 22)
        ]
    );
    assert!(found.mutants.iter().any(|mutant| !mutant.survived));
    let checks = found.mutants.len() + 2;
    assert_eq!(latest.get(), (checks - 1, checks));
}

// Images.

#[test]
fn an_image_is_found_however_its_name_is_written_and_stays_out_of_requests() {
    let image = image_text("a.png", PNG);
    let addresses = [
        "img/Étoile 1.PNG",
        "<./img/Étoile 1.PNG>",
        "img/%C3%89toile%201.PNG?raw=true",
        "img/../img/étoile%201.png",
    ];
    let text = addresses.map(|it| format!("![A star]({it})\n")).concat();
    let bundle = lesson(&[
        ("en.md", &format!("{TEXT}{text}")),
        ("img/E\u{301}toile 1.PNG", &image),
        ("unshown.png", &image),
    ]);

    assert!(bundle.image_errors().is_empty());
    let published = bundle.published().unwrap();
    assert!(!published.files.contains_key("unshown.png"));

    let page = published.page(Language::En).unwrap();
    let tag = format!("<img src=\"{image}\" alt=\"A star\" />");
    assert_eq!(page.statement.matches(&tag).count(), addresses.len());
    let travelling = page.task.unwrap().bundle.files;
    assert!(travelling.values().all(|text| *text != image));
}

#[test]
fn an_image_that_cannot_be_shown_is_an_error_and_the_lesson_opens_without_it() {
    let largest = [PNG, &vec![0; MAX_IMAGE_BYTES - PNG.len()]].concat();
    let cases = [
        ("gone.png", "image-missing"),
        ("https://example.com/a.png", "image-remote"),
        ("//example.com/a.png", "image-remote"),
        ("../other/a.png", "image-outside"),
        ("%2E%2E/a.png", "image-outside"),
        ("C:\\a.png", "image-outside"),
        ("solution.sql", "image-kind"),
        ("page.png", "image-damaged"),
        ("page.svg", "image-damaged"),
        ("huge.png", "image-too-large"),
        ("large.png) ![](large.png) ![](large.png", "image-no-room"),
    ];
    let text = cases.map(|(it, _)| format!("![seen]({it})\n")).concat();
    let bundle = lesson(&[
        ("en.md", &format!("{TEXT}{text}")),
        ("page.png", "data:image/png;base64,\" onerror=\"a()"),
        ("page.svg", "<html><script>a()</script></html>"),
        ("large.png", &image_text("a.png", &largest)),
        ("huge.png", &image_text("a.png", &[&largest, PNG].concat())),
    ]);

    let errors = bundle.image_errors();
    let found: Vec<_> = errors.iter().map(|it| (it.line, &*it.message.id)).collect();
    assert_eq!(found, (5..).zip(cases.map(|it| it.1)).collect::<Vec<_>>());

    let shown = bundle.page(Language::En).unwrap().statement;
    assert_eq!(shown.matches("seen").count(), cases.len());
    assert_eq!(shown.matches("<img").count(), 2);
}

#[test]
fn the_command_reads_the_images_of_the_folder() {
    let text = format!("{TEXT}![](img/a.gif)\n\n![](img/b.gif)\n");
    let bundle = lesson(&[("en.md", &text), ("img/a.gif", "GIF89a")]);
    assert_eq!(places_in(&complaints_about(&bundle)), ["en.md:7"]);
}

// Languages.

#[test]
fn a_course_is_published_in_its_own_languages_and_without_its_notes() {
    let bundle = lesson(&[
        ("en.md", ""),
        ("de.md", &TEXT.replace("Labels", "Namen")),
        ("pt_br.md", &TEXT.replace("Labels", "Nomes")),
        ("README.md", "Private"),
        ("faq.md", "Private"),
    ]);
    let course = course_of(
        &bundle,
        "format = 1\ntitle = { de = 'Kurs', pt-BR = 'Curso' }",
    );
    let site = course.publish().unwrap();

    for (asked, language, course, title) in [
        ("en", "de", "Kurs", "Namen"),
        ("ru", "de", "Kurs", "Namen"),
        ("de", "de", "Kurs", "Namen"),
        ("pt", "pt-BR", "Curso", "Nomes"),
        ("pt-BR", "pt-BR", "Curso", "Nomes"),
    ] {
        let page: Page =
            serde_json::from_str(&site[&format!("lessons/{asked}/labels.json")]).unwrap();
        let index: Index =
            serde_json::from_str(&site[&format!("lessons/index.{asked}.json")]).unwrap();
        assert_eq!((page.language.as_str(), &*page.title), (language, title));
        assert_eq!(index.title.unwrap(), course);
        assert_eq!(index.languages, page.languages);
    }
    assert!(site.values().all(|text| !text.contains("Private")));
}

#[test]
fn an_authors_sentence_is_in_the_language_of_the_text() {
    let says = "says = { de = 'Fehlt.', en = 'Missing.', es = 'Falta.' }\n";
    let view = "CREATE OR REPLACE VIEW labels AS SELECT label FROM dim;";
    let bundle = lesson(&[
        ("exercise.toml", &format!("{EXERCISE}{OBSERVATION}{says}")),
        ("solution.sql", &format!("{SOLUTION}{view}")),
        ("es.md", TEXT),
        ("ja.md", TEXT),
    ]);

    for (language, sentence) in [("es", "Falta."), ("en", "Missing."), ("ja", "Missing.")] {
        let page = bundle.page(language.parse::<LanguageTag>().unwrap());
        let outcome = check(&page.unwrap().task.unwrap().bundle, SOLUTION);
        assert_eq!(outcome.say(&Phrases::of_engine(Language::En)), sentence);
    }
}

// Hidden solutions.

#[test]
fn where_the_model_is_the_oracle_nothing_published_tells_of_the_solution() {
    let exercise = format!("{EXERCISE}[equivalent]\n'drop: id NOT IN (SELECT' = 'Why.'\n");
    let discussed = format!("{TEXT}<!-- discussion -->\nUse `WHERE id NOT IN (…)`.\n");
    let bundle = lesson(&[
        ("exercise.toml", &exercise),
        ("en.md", &discussed),
        ("wrong/error.sql", &format!("{SOLUTION} oops")),
    ]);
    let mut course = course_of(&bundle, "format = 1");
    course.hide_solutions().unwrap();
    let note = msg!("discussion-left-out", ids = "labels");
    assert_eq!(course.notes_on_hiding().unwrap(), [note]);

    let site = course.publish().unwrap();
    assert!(site.values().all(|text| !text.contains("NOT IN")));

    let published: Bundle = serde_json::from_str(&site["lessons/labels.json"]).unwrap();
    assert_eq!(published.with_hidden_solution().unwrap(), published);
    assert_eq!(check(&published, SOLUTION).verdict, Verdict::Pass);
    assert_eq!(check(&published, "SELECT 1").verdict, Verdict::Fail);
    assert!(complaints_about(&published).contains("without its solution"));
}

#[test]
fn a_solution_that_the_check_needs_stays_in_the_files_and_out_of_view() {
    let exercise = format!("{EXERCISE}{OBSERVATION}");
    let discussed = format!("{TEXT}<!-- discussion -->\nType 1 forgets.\n");
    let bundle = lesson(&[("exercise.toml", &exercise), ("en.md", &discussed)]);
    let mut course = course_of(&bundle, "format = 1");
    assert!(course.notes_on_hiding().unwrap().is_empty());
    course.hide_solutions().unwrap();
    let note = msg!("pack-solution-stays", ids = "labels");
    assert_eq!(course.notes_on_hiding().unwrap(), [note]);

    let mut hidden = bundle.with_hidden_solution().unwrap();
    let page = hidden.page(Language::En).unwrap();
    assert!(page.task.unwrap().solutions.is_empty());
    assert_eq!(page.discussion, "<p>Type 1 forgets.</p>\n");

    assert_eq!(hidden.files.remove("solution.sql").unwrap(), SOLUTION);
    assert_eq!(hidden.lesson().err().unwrap().file, "labels/solution.sql");
}

#[test]
fn every_built_in_exercise_can_be_published_with_its_solution_hidden() {
    let course = Course::built_in().unwrap();
    for id in course.ids() {
        let hidden = course.bundle(id).with_hidden_solution().unwrap();
        if let Some(exercise) = hidden.lesson().unwrap().as_exercise() {
            let is_kept = !exercise.solutions.is_empty();
            assert_eq!(is_kept, exercise.needs_solution(), "{id}");
            assert!(is_kept || exercise.equivalent.is_empty(), "{id}");
        }
    }
}

#[test]
fn a_stored_lesson_with_an_image_two_languages_and_no_solution_opens() {
    let stored = common::data("formats/lesson-1-published.json");
    let bundle: Bundle = serde_json::from_str(&stored).unwrap();

    let page = bundle.page("ar".parse::<LanguageTag>().unwrap()).unwrap();
    assert_eq!(page.language.direction(), "rtl");
    assert!(page.lesson.contains("<img src=\"data:image/gif;base64,"));
    assert_eq!(check(&bundle, SOLUTION).verdict, Verdict::Pass);
}
