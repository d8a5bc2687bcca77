//! Drafts, their history, their dialects and their verdicts.

use super::browser::{FakeBrowser, STARTER, project, setup, sql};
use super::tab::Tab;
use crate::dialect::Dialect;
use crate::protocol::Answer;
use crate::stored;
use crate::workbench::history::MOST_TEXTS;
use crate::workbench::{Browser, Cause, DialectChoice, Draft, DraftSetup, Mode};

fn block(browser: &FakeBrowser, starter: Answer) -> Tab {
    browser.open(Mode::Block, setup("lesson", starter), None)
}

#[test]
fn a_second_reset_or_solution_keeps_the_way_back() {
    for replacement in [sql(STARTER), sql("-- solution")] {
        let mut tab = block(&FakeBrowser::default(), sql(STARTER));
        tab.type_text("-- mine");
        for _ in 0..2 {
            tab.workbench
                .draft
                .replace(replacement.clone(), Cause::Solution, &tab.storage);
        }
        tab.workbench.draft.bring_back(&tab.storage);
        assert_eq!(tab.text(), "-- mine");
    }
}

#[test]
fn the_history_survives_a_reload_and_any_number_of_the_same_replacements() {
    let browser = FakeBrowser::default();
    let mut tab = block(&browser, sql(STARTER));
    tab.type_text("-- mine");
    for _ in 0..2 * MOST_TEXTS {
        tab.workbench
            .draft
            .replace(sql("-- solution"), Cause::Solution, &tab.storage);
        tab.workbench.reset(&tab.storage);
    }
    assert_eq!(
        block(&browser, sql(STARTER)).earlier_answers(),
        [sql("-- solution"), sql("-- mine")]
    );
}

#[test]
fn an_untouched_starter_follows_the_language_and_is_never_taken_for_work() {
    let (english, french) = ("-- Close it.", "-- Fermez-la.");
    let prints = [english, french].map(|it| stored::starter_print(Dialect::Snowflake, &sql(it)));
    let browser = FakeBrowser::default();
    let open_with = |starter| {
        let setup = DraftSetup {
            starter_prints: prints.to_vec(),
            ..setup("lesson", sql(starter))
        };
        browser.open(Mode::Block, setup, None)
    };

    // Reset stores the starter, as it always has.
    let mut in_english = open_with(english);
    in_english.type_text("-- Close it. Mine");
    assert_eq!(open_with(french).text(), "-- Close it. Mine");
    in_english.workbench.reset(&in_english.storage);

    let mut in_french = open_with(french);
    assert_eq!(in_french.text(), french);
    let choice = DialectChoice {
        owner: "lesson".to_owned(),
        offered: vec![Dialect::Snowflake],
        starters: [(Dialect::Snowflake, sql(french))].into(),
        starter_prints: prints.to_vec(),
        suggested: None,
    };
    assert_eq!(choice.with_draft(&in_french.storage), []);

    in_french.type_text("-- Close it. Mine");
    in_french.workbench.reset(&in_french.storage);
    in_english.workbench.draft.follow(&in_english.storage);
    assert_eq!(in_french.text(), french);
    assert_eq!(in_english.text(), english);
    assert_eq!(in_english.earlier_answers(), [sql("-- Close it. Mine")]);
}

#[test]
fn the_history_keeps_the_newest_texts() {
    let mut tab = block(&FakeBrowser::default(), sql(STARTER));
    for number in 0..MOST_TEXTS + 5 {
        tab.type_text(&format!("-- draft {number}"));
        tab.workbench.reset(&tab.storage);
    }
    let earlier = tab.earlier_answers();
    assert_eq!(earlier.len(), 20);
    assert_eq!(earlier[0], sql("-- draft 24"));
    assert_eq!(earlier[MOST_TEXTS - 1], sql("-- draft 5"));
}

#[test]
fn a_paste_over_the_text_is_kept_and_a_correction_is_not() {
    let mut tab = block(&FakeBrowser::default(), sql(STARTER));
    tab.type_text("SELECT name, citi FROM customers");
    tab.type_text("SELECT name, city FROM customers");
    assert_eq!(tab.earlier_answers(), []);
    tab.type_text("x");
    assert_eq!(
        tab.earlier_answers(),
        [sql("SELECT name, city FROM customers")]
    );
}

#[test]
fn bringing_a_project_back_leaves_the_files_written_since() {
    let mut tab = block(
        &FakeBrowser::default(),
        project(&[("a.sql", "a"), ("b.sql", "b")]),
    );
    tab.type_text("mine");
    tab.workbench.draft.remove_file(&tab.storage);
    tab.type_text("b, edited");
    tab.workbench.draft.add_file("c.sql", &tab.storage);
    tab.type_text("new");

    tab.workbench.draft.bring_back(&tab.storage);
    assert_eq!(
        *tab.workbench.draft.answer(),
        project(&[("a.sql", "mine"), ("b.sql", "b, edited"), ("c.sql", "new")])
    );
}

#[test]
fn a_file_that_was_still_as_the_starter_had_it_can_be_brought_back() {
    let starter = project(&[("a.sql", "a"), ("b.sql", "b")]);
    let mut tab = block(&FakeBrowser::default(), starter.clone());
    tab.workbench.draft.remove_file(&tab.storage);
    tab.workbench.draft.bring_back(&tab.storage);
    assert_eq!(*tab.workbench.draft.answer(), starter);
}

#[test]
fn a_tab_that_has_not_heard_of_anothers_text_keeps_it() {
    let browser = FakeBrowser::default();
    let (mut first, mut second) = (block(&browser, sql(STARTER)), block(&browser, sql(STARTER)));
    first.type_text("-- first");
    drop(first);
    second.type_text("-- second");
    assert_eq!(second.earlier_answers(), [sql("-- first")]);
}

#[test]
fn what_is_typed_over_a_links_answer_is_kept_beside_the_draft() {
    let browser = FakeBrowser::default();
    block(&browser, sql(STARTER)).type_text("-- mine");
    let link = DraftSetup {
        link: Some(sql("-- theirs")),
        ..setup("lesson", sql(STARTER))
    };
    let mut tab = browser.open(Mode::Block, link, None);
    for text in ["-- theirs,", "-- theirs, mended"] {
        tab.type_text(text);
    }

    let later = block(&browser, sql(STARTER));
    assert_eq!(later.text(), "-- mine");
    assert_eq!(later.earlier_answers(), vec![sql("-- theirs, mended")]);
}

#[test]
fn two_courses_keep_their_drafts_apart_and_both_open_a_released_one() {
    let browser = FakeBrowser::default();
    let released = stored::encode(&sql("-- released"));
    browser.write("draft/prices/snowflake", &released);
    let open = |course: &str| {
        let storage = browser.storage();
        storage.enter_course(course);
        (
            Draft::open(setup("prices", sql(STARTER)), &storage),
            storage,
        )
    };

    let (mut anns, storage) = open("https://host/ann/");
    assert_eq!(anns.text(), "-- released");
    anns.edit("-- released, for Ann".to_owned(), &storage);

    assert_eq!(open("https://host/bob/").0.text(), "-- released");
    assert_eq!(open("https://host/ann/").0.text(), "-- released, for Ann");
    assert_eq!(browser.read("draft/prices/snowflake"), Some(released));
}

#[test]
fn an_unreadable_draft_is_left_alone_and_what_is_typed_is_still_kept() {
    let browser = FakeBrowser::default();
    browser.write("draft/lesson/snowflake", r#"{"format":2,"value":[]}"#);
    block(&browser, sql(STARTER)).type_text("-- typed");

    assert_eq!(*browser.0.warnings.borrow(), ["storage-unreadable"]);
    assert_eq!(
        browser.storage().read("draft/lesson/snowflake").unwrap(),
        r#"{"format":2,"value":[]}"#
    );
    assert_eq!(
        block(&browser, sql(STARTER)).earlier_answers(),
        [sql("-- typed")]
    );
}

#[test]
fn an_exercise_reopens_in_the_dialect_last_used_there() {
    let storage = FakeBrowser::default().storage();
    let choice = |owner: &str, suggested| DialectChoice {
        owner: owner.to_owned(),
        offered: Dialect::ALL.to_vec(),
        starters: Dialect::ALL.map(|dialect| (dialect, sql(STARTER))).into(),
        suggested,
        starter_prints: Vec::new(),
    };
    storage.save("draft/one/tsql", &sql("-- mine"));
    storage.save("draft/one/duckdb", &sql(STARTER));
    choice("two", None).note_choice(Dialect::Postgres, &storage);

    assert_eq!(choice("one", None).with_draft(&storage), [Dialect::Tsql]);
    assert_eq!(choice("one", None).pick(None, &storage), Dialect::Tsql);
    assert_eq!(
        choice("one", None).pick(Some(Dialect::Duckdb), &storage),
        Dialect::Duckdb
    );
    assert_eq!(
        choice("three", None).pick(None, &storage),
        Dialect::Postgres
    );

    let embedded = choice("one", Some(Dialect::Snowflake));
    assert_eq!(embedded.pick(None, &storage), Dialect::Snowflake);
    embedded.note_use(Dialect::Duckdb, &storage);
    assert_eq!(embedded.pick(None, &storage), Dialect::Duckdb);
}

#[test]
fn a_dialect_with_no_dbt_is_kept_for_the_way_back_from_the_dbt_tab() {
    let storage = FakeBrowser::default().storage();
    let dbt_tab = DialectChoice {
        owner: ":dbt".to_owned(),
        offered: vec![Dialect::Snowflake, Dialect::Duckdb],
        starters: [].into(),
        suggested: None,
        starter_prints: Vec::new(),
    };
    let way_back = |asked| dbt_tab.to_hand_on(asked, dbt_tab.pick(asked, &storage));

    assert_eq!(way_back(Some(Dialect::MySql)), Dialect::MySql);
    assert_eq!(way_back(Some(Dialect::Duckdb)), Dialect::Duckdb);
    assert_eq!(way_back(None), Dialect::Snowflake);
}

#[test]
fn a_pass_is_shown_only_for_the_text_that_passed() {
    let solution = include_str!("../../../lessons/marc-type1/solution.sql");
    let mut tab = FakeBrowser::default().exercise("marc-type1");
    let verdict = |tab: &Tab| {
        let verdict = tab.workbench.judgement()?.verdict;
        Some((verdict.id(), tab.workbench.is_judgement_outdated()))
    };

    // The text changes while the check is under way.
    tab.type_text(solution);
    tab.workbench.check();
    tab.begin_effect();
    tab.type_text("DELETE FROM customers");
    tab.settle();
    assert_eq!(verdict(&tab), None);
    tab.type_text(solution);
    assert_eq!(verdict(&tab), Some(("pass", false)));

    tab.type_text("DELETE FROM customers");
    tab.workbench.check();
    tab.settle();
    tab.type_text("DELETE FROM customers WHERE");
    assert_eq!(verdict(&tab), Some(("fail", true)));
}

#[test]
fn a_typed_command_outlasts_a_reload_until_reset() {
    let browser = FakeBrowser::default();
    let open = || block(&browser, project(&[("a.sql", "a")]));
    let mut tab = open();
    tab.workbench
        .set_command("dbt run".to_owned(), &tab.storage);
    assert_eq!(open().workbench.command(), Some("dbt run"));
    tab.workbench.reset(&tab.storage);
    assert_eq!(open().workbench.command(), Some("dbt build"));
}

#[test]
fn a_block_shows_the_clock_once_its_sql_has_read_it() {
    let mut tab = block(&FakeBrowser::default(), sql(STARTER));
    for (text, is_shown) in [("SELECT 1", false), ("SELECT CURRENT_DATE", true)] {
        tab.run(text);
        assert_eq!(tab.workbench.shows_clock(), is_shown, "{text}");
    }
}

#[test]
fn a_given_file_keeps_its_place_in_the_list_when_it_is_edited() {
    let given = [("models/a.sql", "a"), ("models/b.sql", "b")];
    let setup = DraftSetup {
        given: given
            .map(|(path, text)| (path.to_owned(), text.to_owned()))
            .into(),
        ..setup(":dbt", project(&[("snapshots/mine.yml", "")]))
    };
    let mut tab = FakeBrowser::default().sandbox_with("a", setup);
    tab.workbench.draft.switch_to_file("models/b.sql");
    tab.type_text("edited");

    let paths = tab.workbench.draft.paths();
    assert_eq!(
        paths,
        ["snapshots/mine.yml", "models/a.sql", "models/b.sql"]
    );
}
