use super::Figures;
use crate::course::Files;
use crate::message::{Language, Phrases};
use crate::protocol::Bundle;

const ORDERS: &str = r#"
[move]
caption = { en = "Orders", fr = "Commandes" }

[[move.lanes]]
label = "orders"
meets_next = true
points = [{ label = "1", at = "2023-12-31" }, { label = "2", at = "2026-03-15" }]

[[move.lanes]]
label = "Marc"
bars = [{ label = "Paris", from = "2024-01-01", to = "2026-03-15" }, { label = "Lyon", from = "2026-03-15" }]
"#;

fn drawn(toml: &str, language: Language) -> String {
    Figures::read(toml)
        .unwrap()
        .html("move", &language.into())
        .unwrap()
}

#[test]
fn a_point_meets_the_bars_that_hold_at_its_time() {
    let half_open = drawn(ORDERS, Language::En);
    assert!(half_open.contains("<li>1, at 2023-12-31, meets nothing.</li>"));
    assert!(half_open.contains("<li>2, at 2026-03-15, meets Lyon.</li>"));
    assert!(half_open.contains("Paris: from 2024-01-01 up to, but not including, 2026-03-15."));

    let inclusive = drawn(&format!("{ORDERS}ends = 'inclusive'"), Language::En);
    assert!(inclusive.contains("<li>2, at 2026-03-15, meets Paris, Lyon.</li>"));
}

#[test]
fn bars_share_a_row_unless_they_overlap() {
    let rows_of_bars = |toml: &str| {
        let html = drawn(toml, Language::En);
        let bars = html.split(r#"<rect class="span"#).skip(1);
        let tops = bars.map(|bar| bar.split(r#" y=""#).nth(1).unwrap().split('"').next());
        std::collections::BTreeSet::from_iter(tops).len()
    };

    assert_eq!(rows_of_bars(ORDERS), 1);
    assert_eq!(rows_of_bars(&format!("{ORDERS}ends = 'inclusive'")), 2);
}

#[test]
fn words_are_in_the_language_of_the_text_or_else_in_english() {
    assert!(drawn(ORDERS, Language::Fr).contains("<figcaption>Commandes</figcaption>"));
    assert!(drawn(ORDERS, Language::Ru).contains("<figcaption>Orders</figcaption>"));
}

#[test]
fn nothing_of_an_authors_is_markup() {
    let table = "{ table = '<i>', says = '<i>', columns = ['<i>'] }";
    for drawing in [
        "lanes = [{ label = '<i>', points = [{ label = '<i>', at = '2026-01-01' }], \
         bars = [{ label = '<i>', from = '2026-01-01' }] }]",
        "tables = [{ step = '<i>', title = '<i>', columns = ['<i>'], rows = '[A] <i>' }]",
        &format!("star = {{ facts = {table}, dimensions = [{table}] }}"),
    ] {
        let html = drawn(&format!("[move]\ncaption = '<i>'\n{drawing}"), Language::En);
        assert!(
            html.contains("&lt;i&gt;") && !html.contains("<i>"),
            "{html}"
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let days = (1..=8).map(|day| format!("{{ label = 'a', at = '2026-01-0{day}' }}"));
    let eight_points = Vec::from_iter(days).join(", ");

    for (drawing, line, words) in [
        ("", 2, "one of"),
        ("lanes = []", 2, "different times"),
        (
            &format!("lanes = [{{ label = 'a', points = [{eight_points}] }}]"),
            2,
            "different times",
        ),
        (
            "lanes = [{ label = 'a', bars = [{ label = 'b', from = '2026-01-02', to = '2026-01-02' }] }]",
            2,
            "covers no time",
        ),
        (
            "lanes = [{ label = 'a', points = [{ label = 'b', at = '15/03/2026' }] }]",
            4,
            "2026-03-15",
        ),
        (
            "tables = [{ title = 't', columns = ['a'], rows = '1 | 2' }]",
            2,
            "1 | 2",
        ),
    ] {
        let error = Figures::read(&format!("\n[move]\ncaption = 'c'\n{drawing}"))
            .err()
            .unwrap();
        let sentence = Phrases::of_engine(Language::En).say(&error.message);
        assert!(sentence.contains(words), "{sentence}");
        assert_eq!(error.line, line, "{sentence}");
    }
}

#[test]
fn a_text_shows_only_figures_that_there_are_and_not_too_many() {
    let page_with = |lines: &str| {
        let quiz =
            "<!-- task -->\nPick.\n<!-- question -->\n?\n<!-- right -->\na\n<!-- wrong -->\nb";
        let files = Files::from([
            ("exercise.toml".into(), "format = 1\nkind = 'quiz'".into()),
            ("figures.toml".into(), ORDERS.into()),
            ("en.md".into(), format!("# Title\n{lines}{quiz}")),
        ]);
        let id = "quiz".into();
        let page = Bundle { id, files }.page(Language::En);
        page.map_err(|error| (error.file, error.line))
    };

    let page = page_with("Look:\n<!-- Figure Move -->\nSo.\n").unwrap();
    assert!(
        page.lesson.contains("<figcaption>Orders"),
        "{}",
        page.lesson
    );

    let error = page_with("\n<!-- figure moves -->\n").unwrap_err();
    assert_eq!(error, ("quiz/en.md".into(), 3));
    let error = page_with(&"<!-- figure move -->\n".repeat(21)).unwrap_err();
    assert_eq!(error, ("quiz/en.md".into(), 22));
}
