//! An export as a teacher gets it: its name, its drafts, and the answers that passed.

use super::browser::{FakeBrowser, STARTER, setup, sql};
use crate::protocol::Verdict;
use crate::stored::{Begun, Passed, Progress, Solved};
use crate::workbench::hand_in::{
    NAME_KEY, file_name, has_changed_since_pass, learner_name, note_check,
};
use crate::workbench::history::History;
use crate::workbench::{Draft, DraftSetup, OnConflict, Storage, transfer};

const PASSED: &str = "passed/prices/snowflake";

fn prices() -> DraftSetup {
    setup("prices", sql(STARTER))
}

fn pass(text: &str, storage: &Storage) {
    note_check("prices", &prices(), sql(text), Verdict::Pass, storage);
}

fn see_solution(storage: &Storage) {
    let progress = Progress {
        saw_solution: true,
        solved: None,
    };
    storage.save("progress/prices", &progress);
}

#[test]
fn a_name_goes_into_the_name_of_the_file_in_its_own_script() {
    let cases = [
        ("", ""),
        (" ../.. ", ""),
        ("Ada Lovelace", "-Ada-Lovelace"),
        ("O’Brien, Zoé", "-O-Brien-Zoé"),
        ("Анна Иванова", "-Анна-Иванова"),
        ("山田\u{3000}太郎", "-山田-太郎"),
        ("लक्ष्मी", "-लक्ष्मी"),
        ("a/b\\c:d*?\"<>|\n\u{202e}e.exe", "-a-b-c-d-e-exe"),
    ];
    for (name, part) in cases {
        assert_eq!(file_name(name), format!("scd-progress{part}.json"));
    }
    assert!(file_name(&"山".repeat(100)).len() < 130);
}

#[test]
fn the_name_from_an_lms_holds_until_one_is_typed_or_it_is_cleared() {
    let storage = FakeBrowser::default().storage();
    let name = || learner_name(&storage, Some("Lovelace, Ada".to_owned()));
    assert_eq!(name(), "Lovelace, Ada");

    storage.save(NAME_KEY, &"");
    assert_eq!(name(), "");
    assert_eq!(transfer::export(&storage, " ").name, None);
}

#[test]
fn an_import_never_names_or_renames_anyone() {
    let (ada, bob) = (
        FakeBrowser::default().storage(),
        FakeBrowser::default().storage(),
    );
    ada.save(NAME_KEY, &"Ada ");
    let mut file = transfer::export(&ada, "Ada ");
    assert_eq!(file.name.as_deref(), Some("Ada"));
    assert!(file.entries.is_empty());

    file.entries
        .insert(NAME_KEY.to_owned(), ada.read(NAME_KEY).unwrap());
    transfer::import(&file, OnConflict::TakeTheirs, &bob);
    assert_eq!(learner_name(&bob, None), "");
}

#[test]
fn a_pass_with_the_solution_never_replaces_one_without() {
    let storage = FakeBrowser::default().storage();
    pass("first", &storage);
    pass("second", &storage);
    see_solution(&storage);
    pass("the solution", &storage);

    let own = Passed {
        answer: sql("second"),
        way: Solved::Alone,
        edition: None,
    };
    assert_eq!(storage.load(PASSED).as_ref(), Some(&own));

    let elsewhere = FakeBrowser::default().storage();
    see_solution(&elsewhere);
    pass("the solution", &elsewhere);
    let (better, worse) = (
        transfer::export(&storage, ""),
        transfer::export(&elsewhere, ""),
    );
    transfer::import(&worse, OnConflict::TakeTheirs, &storage);
    transfer::import(&better, OnConflict::KeepOurs, &elsewhere);
    assert_eq!(storage.load(PASSED).as_ref(), Some(&own));
    assert_eq!(elsewhere.load(PASSED), Some(own));
}

#[test]
fn what_is_typed_over_a_link_is_the_draft_of_an_export_and_the_stored_one_is_not_lost() {
    let storage = FakeBrowser::default().storage();
    Draft::open(prices(), &storage).edit("mine".to_owned(), &storage);
    let on_link = DraftSetup {
        link: Some(sql("shared")),
        ..prices()
    };
    let mut draft = Draft::open(on_link, &storage);
    draft.edit("shared, and mended".to_owned(), &storage);

    let mut file = transfer::export(&storage, "");
    draft.put_in_export(&mut file, &storage);
    assert_eq!(file.drafts("prices")[0].1, sql("shared, and mended"));
    assert_eq!(storage.load(&draft.key()), Some(sql("mine")));

    let elsewhere = FakeBrowser::default().storage();
    transfer::import(&file, OnConflict::KeepOurs, &elsewhere);
    assert!(History::of(&draft.key(), &elsewhere).has(&sql("mine")));
}

#[test]
fn an_untouched_starter_is_no_draft() {
    let storage = FakeBrowser::default().storage();
    let mut file = transfer::export(&storage, "");
    Draft::open(prices(), &storage).put_in_export(&mut file, &storage);
    assert!(file.entries.is_empty());
}

#[test]
fn a_check_records_the_edition_that_is_open_and_a_pass_keeps_its_own() {
    let storage = FakeBrowser::default().storage();
    let open = |edition: &str| storage.enter_lesson("prices".to_owned(), edition.to_owned());
    let begun = || storage.load::<Begun>("begun/prices").unwrap();
    let kept = || {
        let pass: Passed = storage.load(PASSED).unwrap();
        (pass.edition.unwrap(), pass.way)
    };

    open("first");
    pass("mine", &storage);
    let at = begun().at;
    assert!(!has_changed_since_pass("prices", &storage));

    open("second");
    note_check("prices", &prices(), sql("mine"), Verdict::Fail, &storage);
    assert_eq!((begun().edition.as_str(), begun().at), ("second", at));
    assert_eq!(kept(), ("first".to_owned(), Solved::Alone));
    assert!(has_changed_since_pass("prices", &storage));

    see_solution(&storage);
    open("third");
    pass("mine", &storage);
    assert_eq!(kept(), ("third".to_owned(), Solved::Alone));

    open("fourth");
    pass("the solution", &storage);
    assert_eq!(kept(), ("fourth".to_owned(), Solved::WithSolution));
    assert!(!has_changed_since_pass("prices", &storage));
}
