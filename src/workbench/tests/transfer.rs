//! Export and import.

use super::browser::{FakeBrowser, sql};
use crate::protocol::Answer;
use crate::stored::{Export, Progress, Solved};
use crate::workbench::history::History;
use crate::workbench::transfer::{self, Imported};
use crate::workbench::{
    Author, COMPARISON_KEY, Comparison, Journal, OnConflict, START_TIME, SandboxState, Storage,
    Workspace,
};

const DRAFT: &str = "draft/marc-type1/snowflake";

fn released_export() -> Export {
    Export::read(include_str!("../../../tests/data/formats/export-1.json")).unwrap()
}

fn earlier(storage: &Storage) -> Vec<Answer> {
    History::of(DRAFT, storage)
        .list()
        .into_iter()
        .map(|earlier| earlier.answer)
        .collect()
}

#[test]
fn of_two_drafts_the_one_that_loses_goes_into_the_history() {
    let (storage, file) = (FakeBrowser::default().storage(), released_export());
    let (_, theirs) = file.drafts("marc-type1").remove(0);
    storage.save(DRAFT, &sql("-- mine"));

    assert_eq!(
        transfer::import(&file, OnConflict::KeepOurs, &storage),
        Imported {
            conflicts: 1,
            ..Imported::default()
        }
    );
    assert_eq!(storage.load(DRAFT), Some(sql("-- mine")));
    assert_eq!(earlier(&storage), vec![theirs.clone()]);
    assert_eq!(
        storage
            .load::<Progress>("progress/marc-type1")
            .unwrap()
            .solved,
        Some(Solved::WithSolution)
    );

    assert_eq!(
        transfer::import(&file, OnConflict::TakeTheirs, &storage),
        Imported::default()
    );
    assert_eq!(storage.load(DRAFT), Some(theirs));
    assert_eq!(earlier(&storage)[0], sql("-- mine"));
    assert_eq!(storage.read("sandbox/snowflake/tables"), None);
}

#[test]
fn an_import_says_what_it_could_not_read_or_store() {
    let (browser, mut file) = (FakeBrowser::default(), released_export());
    file.entries
        .insert("draft/other/tsql".to_owned(), "{".to_owned());
    browser.0.is_full.set(true);
    let imported = transfer::import(&file, OnConflict::KeepOurs, &browser.storage());
    assert_eq!(
        imported,
        Imported {
            conflicts: 0,
            has_other_tables: false,
            unreadable: vec!["draft/other/tsql".to_owned()],
            unsaved: 3
        }
    );
}

#[test]
fn an_export_holds_one_courses_work_under_the_keys_that_the_command_reads() {
    let storage = FakeBrowser::default().storage();
    for course in ["https://host/ann/", "https://host/bob/"] {
        storage.enter_course(course);
        storage.save(DRAFT, &sql(course));
    }
    let file = transfer::export(&storage, "");
    assert_eq!(file.entries.len(), 1);
    assert_eq!(file.drafts("marc-type1")[0].1, sql("https://host/bob/"));
}

#[test]
fn imported_tables_take_over_only_an_empty_sandbox_or_on_request() {
    let state = |id: &str| SandboxState {
        workspace: Some(Workspace {
            id: id.to_owned(),
            bytes: 1,
        }),
        clock: START_TIME.to_owned(),
        tables: Vec::new(),
    };
    let mut journal = Journal::default();
    assert!(journal.import(state("first"), OnConflict::KeepOurs, Author::default(), 0));
    for _ in 0..2 {
        assert!(!journal.import(state("second"), OnConflict::KeepOurs, Author::default(), 0));
    }
    assert_eq!(journal.versions().len(), 3);
    assert_eq!(journal.current().state, state("first"));

    assert!(journal.import(
        state("second"),
        OnConflict::TakeTheirs,
        Author::default(),
        0
    ));
    assert_eq!(
        journal
            .get(journal.current().parent.unwrap())
            .unwrap()
            .state,
        state("first")
    );
}

#[test]
fn an_import_replaces_no_quiz_pick_and_no_comparison() {
    let (theirs, ours) = (
        FakeBrowser::default().storage(),
        FakeBrowser::default().storage(),
    );
    let mut comparison = Comparison::default();
    comparison.was_loaded(comparison.with_next());
    theirs.save(COMPARISON_KEY, &comparison);
    theirs.save("quiz/types", &[Some(1), None, Some(1)]);
    comparison.was_loaded(comparison.with_next());
    ours.save(COMPARISON_KEY, &comparison);
    ours.save("quiz/types", &[Some(0), Some(2), None]);

    assert_eq!(
        transfer::import(
            &transfer::export(&theirs, ""),
            OnConflict::TakeTheirs,
            &ours
        ),
        Imported::default()
    );
    assert_eq!(ours.load("quiz/types"), Some([Some(0), Some(2), Some(1)]));
    let mut merged: Comparison = ours.load(COMPARISON_KEY).unwrap();
    assert_eq!(merged.loaded.len(), 3);
    merged.bring_back();
    assert_eq!(merged.loaded.len(), 2);
}
