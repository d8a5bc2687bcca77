//! The page that reviews a user's own load.

use std::sync::Arc;

use super::browser::{FakeBrowser, project, serve_in};
use crate::dialect::Dialect;
use crate::protocol::{
    Answer, ColumnUse, Convention, DesignedColumn, Ends, HarderSources, Missing, ReviewVerdict,
    Reviewed,
};
use crate::workbench::review::{Correction, Moment, ReviewForm, Script, Work};
use crate::workbench::{MarkerKind, OnConflict, Storage, transfer};

fn open(storage: &Storage) -> Work {
    Work::open(None, Dialect::Duckdb, storage)
}

fn with_own_load(storage: &Storage) -> Work {
    let mut work = open(storage);
    work.edit(Script::Load, "-- my load".to_owned(), storage);
    work
}

fn example(dialect: Dialect, storage: &Storage) -> ReviewForm {
    let mut work = open(storage);
    work.open_example(dialect, storage);
    ReviewForm::new(work)
}

fn review(form: &mut ReviewForm) -> Arc<Reviewed> {
    let asked = form.start().unwrap();
    let outcome = serve_in(asked.dialect, asked.action.clone());
    form.finish(asked, outcome.map(Arc::new));
    form.reviewed().unwrap().clone()
}

fn rewrite(form: &mut ReviewForm, script: Script, from: &str, to: &str, storage: &Storage) {
    let text = form.work.text(script);
    assert!(text.contains(from));
    form.work.edit(script, text.replace(from, to), storage);
}

fn role_of(form: &ReviewForm, name: &str) -> ColumnUse {
    let columns = form.design().unwrap().columns;
    columns.iter().find(|it| it.name == name).unwrap().role
}

fn tracking(name: &str) -> Correction {
    Correction::Column(DesignedColumn {
        name: name.to_owned(),
        role: ColumnUse::Type2,
        of: Some(name.to_owned()),
        ..DesignedColumn::default()
    })
}

#[test]
fn every_dialect_has_an_example_with_a_fault_to_find() {
    for dialect in Dialect::ALL {
        let reviewed = review(&mut example(dialect, &FakeBrowser::default().storage()));
        assert_eq!(
            reviewed.verdict,
            ReviewVerdict::Fail,
            "{dialect}: {}",
            reviewed.message
        );
        assert!(!reviewed.findings.is_empty(), "{dialect}");
    }
}

#[test]
fn the_text_stays_through_a_change_of_dialect_and_a_reload() {
    let storage = FakeBrowser::default().storage();
    let mut work = with_own_load(&storage);
    assert_eq!(
        Work::open(None, Dialect::Tsql, &storage).dialect(),
        Dialect::Duckdb
    );

    let tries = HarderSources {
        late_rows: true,
        ..HarderSources::default()
    };
    work.set_dialect(Dialect::MySql, &storage);
    work.set_tries(tries, &storage);

    let reloaded = open(&storage);
    assert_eq!(reloaded.text(Script::Load), "-- my load");
    assert_eq!(
        (reloaded.dialect(), reloaded.tries()),
        (Dialect::MySql, tries)
    );
}

#[test]
fn examples_and_links_leave_the_draft_alone() {
    let storage = FakeBrowser::default().storage();
    let mut work = with_own_load(&storage);
    for dialect in Dialect::ALL {
        work.open_example(dialect, &storage);
        assert_eq!(work.dialect(), dialect);
    }
    work.edit(Script::Tables, "-- over the example".to_owned(), &storage);
    let typed = work.draft.answer().clone();

    let link = project(&[("load.sql", "-- theirs")]);
    let mut work = Work::open(Some(link), Dialect::Tsql, &storage);
    work.edit(Script::Tables, "-- added".to_owned(), &storage);
    assert_eq!(work.text(Script::Load), "-- theirs");
    assert_eq!(open(&storage).text(Script::Load), "-- my load");
    assert!(
        work.draft
            .earlier_texts(&storage)
            .iter()
            .any(|it| it.answer == typed)
    );

    work.adopt_link(&storage);
    assert_eq!(open(&storage).text(Script::Load), "-- theirs");
    work.draft.bring_back(&storage);
    assert_eq!(open(&storage).text(Script::Load), "-- my load");
}

#[test]
fn an_opened_file_can_be_taken_back_and_leaves_the_other_editor_alone() {
    let storage = FakeBrowser::default().storage();
    let mut work = with_own_load(&storage);
    work.open_file(Script::Load, "a\r\nb", &storage);
    assert_eq!(work.text(Script::Load), "a\nb");
    work.edit(Script::Tables, "-- later".to_owned(), &storage);

    work.draft.bring_back(&storage);
    assert_eq!(
        Script::ALL.map(|it| work.text(it)),
        ["-- later", "-- my load"]
    );
}

#[test]
fn a_second_tab_that_has_not_seen_the_first_loses_neither_text() {
    let browser = FakeBrowser::default();
    let (one, two) = (browser.storage(), browser.storage());
    let mut second = open(&two);
    let mut first = with_own_load(&one);
    let typed_first = first.draft.answer().clone();

    second.set_dialect(Dialect::Tsql, &two);
    first.draft.follow(&one);
    assert_eq!(first.dialect(), Dialect::Tsql);
    assert!(
        first
            .draft
            .earlier_texts(&one)
            .iter()
            .any(|it| it.answer == typed_first)
    );
}

#[test]
fn the_work_goes_along_with_an_export() {
    let (here, there) = (
        FakeBrowser::default().storage(),
        FakeBrowser::default().storage(),
    );
    let mut work = with_own_load(&here);
    work.set_dialect(Dialect::Tsql, &here);

    assert!(
        transfer::import(&transfer::export(&here, ""), OnConflict::KeepOurs, &there).is_whole()
    );
    assert_eq!(open(&there).to_review(), work.to_review());
    assert_eq!(open(&there).dialect(), Dialect::Tsql);
}

#[test]
fn settings_from_a_newer_release_are_reported_and_kept() {
    let storage = FakeBrowser::default().storage();
    let newer = r#"{"format":2,"value":[]}"#;
    let mut work = with_own_load(&storage);
    work.draft
        .write_file("settings.json", newer.to_owned(), &storage);
    assert!(work.has_unreadable_settings());

    work.set_dialect(Dialect::Tsql, &storage);
    let earlier = work.draft.earlier_texts(&storage);
    assert!(
        matches!(&earlier[0].answer, Answer::Project(files) if files["settings.json"] == newer)
    );
}

#[test]
fn a_correction_outlasts_edits_and_leaves_new_columns_to_experiment() {
    let storage = FakeBrowser::default().storage();
    let mut form = example(Dialect::MySql, &storage);
    let reviewed = review(&mut form);
    assert_eq!(role_of(&form, "room"), ColumnUse::Untracked);
    assert!(reviewed.description.iter().any(|it| it.is_surprising));

    form.correct(tracking("room"), &storage);
    assert_eq!(role_of(&form, "room"), ColumnUse::Type2);
    assert!(form.is_outdated() && !form.work.is_settled_for_other_text());

    // With the NULLs mended, the forgotten column is the only fault left.
    rewrite(
        &mut form,
        Script::Load,
        "d.teacher = s.teacher",
        "d.teacher <=> s.teacher",
        &storage,
    );
    rewrite(
        &mut form,
        Script::Tables,
        "is_active ",
        "note TEXT, is_active ",
        &storage,
    );
    assert!(form.work.is_settled_for_other_text());
    assert_eq!(review(&mut form).verdict, ReviewVerdict::Fail);
    assert_eq!(role_of(&form, "note"), ColumnUse::Free);

    form.reset_design(&storage);
    assert_eq!(review(&mut form).verdict, ReviewVerdict::Pass);
    form.correct(Correction::Missing(Missing::Close), &storage);
    assert_eq!(role_of(&form, "room"), ColumnUse::Untracked);
    assert_eq!(review(&mut form).verdict, ReviewVerdict::Fail);
}

/// A right Type 2 load, with these dates.
fn staff(start: &str, end: &str, storage: &Storage) -> ReviewForm {
    let tables = "CREATE TABLE stg (nr INT NOT NULL, dept TEXT, full_name TEXT);
        CREATE TABLE dim (nr INT NOT NULL, dept TEXT, full_name TEXT, d1 DATE, d2 DATE)";
    let load = format!(
        "UPDATE dim d SET d2 = {end} FROM stg s
         WHERE d.nr = s.nr AND d.d2 IS NULL AND d.dept IS DISTINCT FROM s.dept;
         INSERT INTO dim SELECT nr, dept, full_name, {start}, NULL FROM stg s
         WHERE NOT EXISTS (SELECT 1 FROM dim d WHERE d.nr = s.nr AND d.d2 IS NULL);
         UPDATE dim d SET full_name = s.full_name FROM stg s WHERE s.nr = d.nr"
    );
    let mut work = Work::open(None, Dialect::Postgres, storage);
    work.edit(Script::Tables, tables.to_owned(), storage);
    work.edit(Script::Load, load, storage);
    ReviewForm::new(work)
}

#[test]
fn a_correction_settles_nothing_but_itself() {
    let storage = FakeBrowser::default().storage();
    let mut form = staff("CURRENT_DATE", "CURRENT_DATE", &storage);
    review(&mut form);
    let overwritten = DesignedColumn {
        name: "full_name".to_owned(),
        role: ColumnUse::Type1,
        ..DesignedColumn::default()
    };
    form.correct(Correction::Column(overwritten), &storage);
    form.correct(Correction::Missing(Missing::Keep), &storage);

    let mut form = staff("CURRENT_DATE", "CURRENT_DATE - 1", &storage);
    let settled = form.work.settled().unwrap();
    assert_eq!(settled.conventions, [Convention::Missing]);
    assert!(settled.design.key.is_empty() && settled.design.columns.len() == 1);
    assert_eq!(review(&mut form).verdict, ReviewVerdict::Pass);
    assert_eq!(form.design().unwrap().ends, Ends::Inclusive);

    form.correct(Correction::Ends(Ends::HalfOpen), &storage);
    assert_eq!(review(&mut form).verdict, ReviewVerdict::Fail);
}

#[test]
fn an_answer_settles_only_what_was_asked() {
    let storage = FakeBrowser::default().storage();
    let mut form = staff("CURRENT_DATE - 1", "CURRENT_DATE - 1", &storage);
    let question = review(&mut form).question.clone().unwrap();

    for choice in question.choices {
        form.reset_design(&storage);
        review(&mut form);
        form.answer(&choice.design, &storage);

        let settled = form.work.settled().unwrap();
        assert!(settled.design.columns.iter().all(|it| it.name != "dept"));
        assert!(!settled.conventions.contains(&Convention::Missing));
        assert_ne!(review(&mut form).verdict, ReviewVerdict::Unclear);
    }
}

#[test]
fn the_correction_of_a_renamed_column_is_forgotten_by_itself() {
    let storage = FakeBrowser::default().storage();
    let mut form = example(Dialect::MySql, &storage);
    review(&mut form);
    form.correct(tracking("room"), &storage);
    form.correct(tracking("title"), &storage);
    for script in Script::ALL {
        rewrite(&mut form, script, "title", "heading", &storage);
    }
    assert_eq!(review(&mut form).verdict, ReviewVerdict::Error);
    assert_eq!(form.vanished_columns(), ["title"]);

    form.forget_vanished_columns(&storage);
    assert_eq!(review(&mut form).verdict, ReviewVerdict::Fail);
    assert_eq!(role_of(&form, "room"), ColumnUse::Type2);
    assert_eq!(role_of(&form, "heading"), ColumnUse::Type2);
}

#[test]
fn an_error_is_marked_in_its_own_editor_until_that_is_edited() {
    let storage = FakeBrowser::default().storage();
    for (script, other) in [
        (Script::Tables, Script::Load),
        (Script::Load, Script::Tables),
    ] {
        let mut form = example(Dialect::Postgres, &storage);
        form.work
            .edit(script, "\nSELECT nothing".to_owned(), &storage);
        assert_eq!(review(&mut form).verdict, ReviewVerdict::Error);
        assert_eq!(form.marker_in(script).unwrap().span.unwrap().start.line, 2);
        assert_eq!(form.marker_in(other), None);

        form.work
            .edit(script, "SELECT nothing".to_owned(), &storage);
        assert_eq!(form.marker_in(script), None);
    }
}

#[test]
fn a_finding_is_stepped_through_in_the_text_that_it_was_found_in() {
    let storage = FakeBrowser::default().storage();
    let mut form = example(Dialect::Snowflake, &storage);
    review(&mut form);
    let step = |form: &mut ReviewForm, step| {
        let moment = Moment {
            finding: 0,
            run: 1,
            step: Some(step),
        };
        let asked = form.step_to(moment).unwrap();
        form.finish_step(
            &asked,
            serve_in(asked.dialect, asked.action.clone()).map(Arc::new),
        );
        form.statement().unwrap()
    };

    assert!(step(&mut form, 0).starts_with("UPDATE"));
    assert_eq!(form.marker_in(Script::Load).unwrap().kind, MarkerKind::Step);
    form.work.edit(Script::Load, String::new(), &storage);
    assert!(step(&mut form, 1).starts_with("INSERT"));
    assert_eq!(form.marker_in(Script::Load), None);
}

#[test]
fn the_reply_to_an_overtaken_request_is_dropped() {
    let storage = FakeBrowser::default().storage();
    let mut form = ReviewForm::new(with_own_load(&storage));
    let first = form.start().unwrap();
    assert_eq!(form.start(), None);
    form.work.set_dialect(Dialect::Tsql, &storage);
    form.start().unwrap();

    form.finish(first, Err(Default::default()));
    assert!(form.is_busy() && form.failure().is_none());
}
