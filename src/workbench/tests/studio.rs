//! A teacher in the studio, with the real engine behind its forms.

use std::sync::Arc;

use super::browser::{FakeBrowser, serve_in};
use crate::course::Course;
use crate::dialect::Dialect;
use crate::message::Language;
use crate::msg;
use crate::protocol::{
    Bundle, EXERCISE_PATH, ExerciseEdit, ExerciseOutline, RuleSwitch, Verification, VerifyLesson,
};
use crate::stored::Export;
use crate::workbench::review::{ReviewForm, Script, Work};
use crate::workbench::studio::rows::{self, Place};
use crate::workbench::studio::text::{LessonText, PartKind};
use crate::workbench::studio::{self, Sample, Studio, lesson_files, shelf};
use crate::workbench::{OnConflict, Storage, transfer};

const TABLES: &str = "CREATE TABLE stg (code TEXT NOT NULL, city TEXT);
CREATE TABLE dim (code TEXT NOT NULL, city TEXT);";
const SOLUTION: &str = "UPDATE dim SET city = s.city FROM stg s WHERE s.code = dim.code;
INSERT INTO dim SELECT * FROM stg WHERE code NOT IN (SELECT code FROM dim);";
const FIRST_ROWS: Place = Place { day: 0, table: 0 };
const PNG: &[u8] = b"\x89PNG and so on";

/// One tab. It does for a [`Studio`] what `ui::pages::studio::state` does.
struct Teacher {
    storage: Storage,
    form: ReviewForm,
    studio: Studio,
}

impl Teacher {
    fn new(browser: &FakeBrowser) -> Self {
        Self::at(&shelf::id_to_resume(&browser.storage()), browser)
    }

    fn at(id: &str, browser: &FakeBrowser) -> Self {
        let storage = browser.storage();
        let mut teacher = Self {
            form: ReviewForm::new(shelf::open(id, Dialect::Postgres, &storage)),
            studio: Studio::default(),
            storage,
        };
        teacher.catch_up();
        teacher
    }

    fn with_lesson(id: &str, browser: &FakeBrowser) -> Self {
        Self::at(&shelf::add(&built_in(id), &browser.storage()), browser)
    }

    fn with_load(browser: &FakeBrowser) -> Self {
        let mut teacher = Self::new(browser);
        teacher.type_sql(TABLES, SOLUTION);
        teacher.make();
        teacher
    }

    fn work(&self) -> &Work {
        &self.form.work
    }

    fn file(&self, path: &str) -> String {
        self.work().file(path).unwrap().to_owned()
    }

    fn exercise(&self) -> ExerciseOutline {
        self.studio.exercise().unwrap()
    }

    fn text(&self) -> LessonText {
        LessonText::read(&self.file("en.md"))
    }

    fn type_sql(&mut self, tables: &str, solution: &str) {
        let work = &mut self.form.work;
        work.edit(Script::Tables, tables.to_owned(), &self.storage);
        work.edit(Script::Load, solution.to_owned(), &self.storage);
    }

    fn type_file(&mut self, path: &str, text: String) {
        studio::edit_file(&mut self.form.work, path, text, &self.storage);
    }

    fn make(&mut self) {
        let asked = self.form.start().unwrap();
        let made = serve_in(asked.dialect, self.studio.making(&asked, self.work()));
        self.studio.finish_making(asked, made, &mut self.form);
        self.catch_up();
    }

    fn edit(&mut self, edit: ExerciseEdit) {
        self.studio.edit(edit);
        self.catch_up();
    }

    fn type_cell(&mut self, place: Place, column: usize, typed: &str) {
        let exercise = self.exercise();
        let cell = rows::spelled(typed, &exercise.tables[place.table].columns[column]).unwrap();
        self.edit(place.set_cell(&exercise, 0, column, cell).unwrap());
    }

    fn catch_up(&mut self) {
        self.studio.images.follow(&self.form.work, &self.storage);
        while let Some((inquiry, action)) = self.studio.next_request(&self.form.work) {
            let outline = serve_in(Dialect::default(), action).map(Arc::new);
            self.studio
                .finish(inquiry, outline, &mut self.form.work, &self.storage);
        }
    }

    fn verify(&mut self, with_mutants: bool) -> Arc<Verification> {
        let files = lesson_files(self.work());
        let bundle = self.studio.bundle(self.work());
        assert!(self.studio.verifying.start(&files));
        let action = VerifyLesson {
            bundle,
            with_mutants,
        };
        let verification = Arc::new(serve_in(Dialect::default(), action).unwrap());
        self.studio
            .verifying
            .finish(files, Ok(verification.clone()));
        verification
    }
}

fn built_in(id: &str) -> Bundle {
    Course::built_in().unwrap().bundle(id)
}

#[test]
fn making_it_again_keeps_the_teachers_text_rows_and_rules_and_has_a_way_back() {
    let mut teacher = Teacher::with_load(&FakeBrowser::default());
    assert_eq!(teacher.studio.problem(), None);
    assert!(!teacher.work().draft.can_bring_back());

    let mut text = teacher.text();
    text.parts[0].markdown = "My own lesson.".to_owned();
    teacher.type_file("en.md", text.write());
    let commented = format!("# My comment\n{}", teacher.file(EXERCISE_PATH));
    teacher.type_file(EXERCISE_PATH, commented);
    teacher.type_cell(FIRST_ROWS, 1, "Ouagadougou");
    teacher.edit(ExerciseEdit::Switch(RuleSwitch::Reruns, false));

    let tables = TABLES.replace("city TEXT", "size INT, city TEXT");
    teacher.type_sql(&tables, &SOLUTION.replace("SET", "SET size = s.size,"));
    assert!(studio::is_made_of_other_sql(teacher.work()));
    let before = lesson_files(teacher.work());
    teacher.make();

    assert_eq!(teacher.studio.problem(), None);
    assert!(!studio::is_made_of_other_sql(teacher.work()));
    let exercise = teacher.exercise();
    assert_eq!(exercise.tables[0].columns[1].name, "size");
    assert_eq!(FIRST_ROWS.rows(&exercise)[0][2], "Ouagadougou");
    assert!(!exercise.switches[&RuleSwitch::Reruns]);
    assert!(teacher.file(EXERCISE_PATH).starts_with("# My comment\n"));
    assert!(teacher.file(EXERCISE_PATH).contains("code | size | city"));
    assert_eq!(teacher.text().parts[0].markdown, "My own lesson.");
    assert!(teacher.studio.outline().unwrap().rules.contains("size"));

    teacher.form.work.draft.bring_back(&teacher.storage);
    assert_eq!(lesson_files(teacher.work()), before);
}

#[test]
fn what_is_typed_while_the_exercise_is_made_is_not_written_over() {
    let mut teacher = Teacher::new(&FakeBrowser::default());
    teacher.type_sql(TABLES, SOLUTION);
    let asked = teacher.form.start().unwrap();
    let made = serve_in(asked.dialect, teacher.studio.making(&asked, teacher.work()));

    teacher.type_sql(TABLES, "-- second thoughts");
    teacher.studio.finish_making(asked, made, &mut teacher.form);
    teacher.catch_up();

    assert_eq!(teacher.file("solution.sql"), "-- second thoughts");
    assert!(teacher.form.is_outdated() && !studio::is_made(teacher.work()));
}

#[test]
fn a_mutant_that_passes_is_marked_as_right_and_the_result_is_then_outdated() {
    let mut teacher = Teacher::with_load(&FakeBrowser::default());
    teacher.type_file(
        "solution.sql",
        format!("{SOLUTION}\nDELETE FROM dim WHERE code IS NULL;"),
    );
    assert!(!teacher.verify(true).problems.is_empty());

    let survivors = teacher.studio.verifying.survivors();
    assert!(survivors.iter().any(|(_, line)| line.starts_with("DELETE")));
    for (mutant, _) in survivors {
        let reason = Some("No key is \"NULL\".".to_owned());
        teacher.edit(ExerciseEdit::Equivalent {
            name: mutant.name,
            reason,
        });
    }
    assert!(
        teacher
            .studio
            .verifying
            .is_outdated(&lesson_files(teacher.work()))
    );
    assert!(teacher.verify(true).problems.is_empty());
}

#[test]
#[ignore = "makes ten exercises, with their mutants"]
fn every_example_makes_an_exercise_that_verifies() {
    for dialect in Dialect::ALL {
        for sample in [Sample::Load(dialect), Sample::Query] {
            let mut teacher = Teacher::new(&FakeBrowser::default());
            teacher.form.work.set_dialect(dialect, &teacher.storage);
            sample.put_in(&mut teacher.form.work, &teacher.storage);
            teacher.make();

            let message = &teacher.form.reviewed().unwrap().message;
            assert!(
                studio::is_made(teacher.work()),
                "{dialect} {sample:?}: {message}"
            );
            let problems = &teacher.verify(true).problems;
            assert!(problems.is_empty(), "{dialect} {sample:?}: {problems:?}");
        }
    }
}

#[test]
fn the_forms_read_every_built_in_lesson_and_write_back_what_they_show() {
    let course = Course::built_in().unwrap();
    for id in course.ids() {
        let mut teacher = Teacher::with_lesson(id, &FakeBrowser::default());
        assert_eq!(teacher.studio.problem(), None, "{id}");
        let page = teacher.studio.outline().unwrap().page.clone().unwrap();

        teacher.type_file("en.md", teacher.text().write());
        teacher.catch_up();
        let rewritten = teacher.studio.outline().unwrap().page.as_ref().unwrap();
        assert_eq!(
            (&rewritten.statement, &rewritten.hints),
            (&page.statement, &page.hints)
        );
        if page.task.is_none() {
            continue;
        }

        // A row is added to each table and removed again, which writes all its rows anew.
        let day = teacher.exercise().days.len() - 1;
        for table in 0..teacher.exercise().tables.len() {
            let place = Place { day, table };
            let rows = place.rows(&teacher.exercise()).to_vec();
            teacher.edit(place.add_row(&teacher.exercise()).unwrap());
            teacher.edit(place.remove_row(&teacher.exercise(), rows.len()).unwrap());
            assert_eq!(place.rows(&teacher.exercise()), rows, "{id}");
        }
        assert_eq!(teacher.studio.problem(), None, "{id}");
    }
}

#[test]
fn null_empty_and_wrong_cells_reach_the_file_and_its_comments_stay() {
    let mut teacher = Teacher::with_lesson("type2-load", &FakeBrowser::default());
    let file = teacher
        .file(EXERCISE_PATH)
        .replacen("[[days]]", "# The story\n[[days]]", 1);
    teacher.type_file(
        EXERCISE_PATH,
        file.replace("past = true", "past = true # loaded"),
    );

    teacher.type_cell(FIRST_ROWS, 1, r#"a \ """ b"#);
    teacher.type_cell(FIRST_ROWS, 2, "");
    teacher.type_cell(FIRST_ROWS, 3, "NULL");
    assert_eq!(
        FIRST_ROWS.rows(&teacher.exercise())[0],
        ["1", r#"a \ """ b"#, "''", "NULL"]
    );
    assert!(teacher.file(EXERCISE_PATH).contains("past = true # loaded"));
    assert!(rows::spelled("a|b", &teacher.exercise().tables[0].columns[1]).is_err());

    teacher.type_cell(FIRST_ROWS, 0, "one");
    let problem = teacher.studio.problem().unwrap();
    let file = teacher.file(&problem.file);
    assert!(
        file.lines()
            .nth(problem.line as usize - 1)
            .unwrap()
            .starts_with("one |")
    );
    teacher.type_cell(FIRST_ROWS, 0, "1");
    assert_eq!(teacher.studio.problem(), None);

    teacher.edit(ExerciseEdit::AddDay);
    assert_eq!(teacher.exercise().days[4].at, "2026-03-21 09:00:00");
    teacher.edit(ExerciseEdit::RemoveDay(0));
    assert!(
        teacher
            .file(EXERCISE_PATH)
            .contains("# The story\n[[days]]\nat = \"2026-03-15")
    );
    teacher.form.work.draft.bring_back(&teacher.storage);
    teacher.catch_up();
    assert_eq!(teacher.exercise().days.len(), 5);
}

#[test]
fn an_edit_outlasts_a_failure_of_the_engine_and_a_change_of_the_file() {
    let mut teacher = Teacher::with_lesson("type2-load", &FakeBrowser::default());
    teacher
        .studio
        .edit(ExerciseEdit::Switch(RuleSwitch::LongText, true));
    assert!(teacher.exercise().switches[&RuleSwitch::LongText]);

    let Teacher {
        studio,
        form,
        storage,
    } = &mut teacher;
    let (inquiry, _) = studio.next_request(&form.work).unwrap();
    studio.finish(inquiry, Err(Default::default()), &mut form.work, storage);
    assert!(studio.next_request(&form.work).is_none());
    studio.try_again();

    let (inquiry, action) = studio.next_request(&form.work).unwrap();
    let typed = format!(
        "# Typed meanwhile\n{}",
        form.work.file(EXERCISE_PATH).unwrap()
    );
    studio::edit_file(&mut form.work, EXERCISE_PATH, typed, storage);
    let outline = serve_in(Dialect::default(), action).map(Arc::new);
    studio.finish(inquiry, outline, &mut form.work, storage);
    teacher.catch_up();

    let file = teacher.file(EXERCISE_PATH);
    assert!(file.starts_with("# Typed meanwhile") && file.contains(r#"may_have = ["long-text"]"#));
}

#[test]
fn a_part_gives_back_just_what_was_typed() {
    let mut text =
        LessonText::read("# Title\nLesson\n<!-- task -->\nTask\n<!-- discussion -->\nWhy");
    let hint = text.add(PartKind::Hint);
    assert_eq!(hint, 2);

    for typed in [
        "",
        "\n",
        "a\n\n\n",
        "\n\n a ",
        "<!-- rules -->",
        "# No title",
    ] {
        text.title = typed.replace('\n', " ");
        for part in &mut text.parts {
            part.markdown = typed.to_owned();
        }
        assert_eq!(LessonText::read(&text.write()), text, "{typed:?}");
    }
}

#[test]
fn a_tab_that_has_not_seen_the_others_text_keeps_it_among_the_earlier_drafts() {
    let browser = FakeBrowser::default();
    let mut first = Teacher::with_lesson("type2-load", &browser);
    let mut second = Teacher::new(&browser);

    first.type_file("starter.sql", "-- first".to_owned());
    second.type_file("solution.sql", "-- second".to_owned());

    let earlier = second.work().draft.earlier_texts(&second.storage);
    assert!(
        earlier
            .iter()
            .any(|it| format!("{:?}", it.answer).contains("-- first"))
    );
    assert_eq!(Teacher::new(&browser).file("solution.sql"), "-- second");
}

#[test]
fn a_hint_that_was_never_written_is_not_published() {
    let mut teacher = Teacher::with_lesson("type2-load", &FakeBrowser::default());
    let hints = |teacher: &Teacher| {
        let page = teacher.studio.bundle(teacher.work()).page(Language::En);
        page.unwrap().hints
    };
    let written = hints(&teacher);

    let mut text = teacher.text();
    text.add(PartKind::Hint);
    teacher.type_file("en.md", text.write());
    assert_eq!(teacher.text(), text);
    assert_eq!(hints(&teacher), written);
}

#[test]
fn the_text_on_show_and_in_the_list_is_in_the_language_of_the_interface() {
    let mut teacher = Teacher::with_lesson("type2-load", &FakeBrowser::default());
    teacher.type_file("de.md", "# Kunden".to_owned());

    for (language, path) in [(Language::En, "en.md"), (Language::Fr, "fr.md")] {
        let shown = Studio::new(language).text_path(teacher.work());
        assert_eq!(shown.as_deref(), Some(path));
        let title = LessonText::read(&teacher.file(path)).title;
        assert_eq!(shelf::entry(teacher.work(), language).title, title);
    }
}

#[test]
fn exercises_with_one_name_are_told_apart() {
    let storage = FakeBrowser::default().storage();
    let whole = built_in("type2-load");
    let mut edited = whole.clone();
    edited
        .files
        .insert("starter.sql".to_owned(), "--".to_owned());
    let mut hidden = whole.clone();
    hidden.files.retain(|path, _| !path.starts_with("solution"));
    for lesson in [whole, edited, hidden, built_in("current-rows")] {
        shelf::add(&lesson, &storage);
    }

    let all = shelf::other_entries("", Language::En, &storage);
    let distinctions: Vec<_> = all.iter().map(|entry| entry.distinction(&all)).collect();
    let copy = msg!("studio-copy", number = 2_usize);
    let unsolved = msg!("studio-without-solution");
    assert_eq!(distinctions, [None, Some(copy), Some(unsolved), None]);
}

#[test]
fn a_rule_that_the_tables_rule_out_can_be_switched_off_again() {
    let mut teacher = Teacher::new(&FakeBrowser::default());
    teacher.type_sql(&TABLES.replacen("NOT NULL", "PRIMARY KEY", 1), SOLUTION);
    teacher.make();

    for is_on in [true, false] {
        teacher.edit(ExerciseEdit::Switch(RuleSwitch::Duplicates, is_on));
        assert_eq!(teacher.exercise().switches[&RuleSwitch::Duplicates], is_on);
    }
    assert!(teacher.studio.problem().is_none());
}

#[test]
fn opening_a_lesson_replaces_nothing_and_deleting_one_leaves_the_others() {
    let browser = FakeBrowser::default();
    let mut first = Teacher::with_lesson("type2-load", &browser);
    let storage = browser.storage();
    shelf::add(&built_in("type2-load"), &storage);
    assert_eq!(shelf::ids(&storage).len(), 1);

    first.type_file("starter.sql", "-- mine".to_owned());
    first
        .studio
        .images
        .add("a.png", PNG, &mut first.form.work, &storage);
    let second = Teacher::with_lesson("type2-load", &browser);
    let lessons = shelf::made_lessons(&storage);
    assert_eq!(lessons[0].1.files["starter.sql"], "-- mine");
    assert_eq!(lessons[1].1, built_in("type2-load"));

    let id = shelf::id_of(first.work()).to_owned();
    shelf::delete(&id, &storage);
    first.catch_up();
    assert!(storage.keys().iter().all(|key| !key.contains(&id)));
    assert_eq!(shelf::ids(&storage), [shelf::id_of(second.work())]);
}

#[test]
fn an_image_is_stored_once_and_comes_back_after_its_removal() {
    let browser = FakeBrowser::default();
    let mut teacher = Teacher::with_lesson("type2-load", &browser);
    let Teacher {
        studio,
        form,
        storage,
    } = &mut teacher;
    let path = studio
        .images
        .add("A star.png", PNG, &mut form.work, storage);
    let other = studio
        .images
        .add("A star.png", b"\x89PNG 2", &mut form.work, storage);
    assert_eq!([&*path, &*other], ["img/A-star.png", "img/A-star-2.png"]);

    let image_count = || {
        storage
            .keys()
            .iter()
            .filter(|it| it.starts_with("image/"))
            .count()
    };
    studio.images.remove(&path, &mut form.work, storage);
    assert_eq!(image_count(), 1);
    form.work.draft.bring_back(storage);
    teacher.catch_up();

    let reloaded = Teacher::new(&browser);
    let text = &reloaded.studio.bundle(reloaded.work()).files[&path];
    assert_eq!(crate::protocol::file_bytes(&path, text), PNG);
}

#[test]
fn a_full_storage_is_said_and_the_work_goes_on() {
    let browser = FakeBrowser::default();
    let mut teacher = Teacher::with_lesson("type2-load", &browser);
    browser.0.is_full.set(true);
    teacher.type_cell(FIRST_ROWS, 2, "Ouagadougou");

    assert!(
        browser
            .0
            .warnings
            .borrow()
            .contains(&"storage-full".to_owned())
    );
    assert!(teacher.file(EXERCISE_PATH).contains("Ouagadougou"));
}

#[test]
fn the_first_format_opens_from_an_export_and_is_exported_again() {
    let frozen = Export::read(include_str!("../../../tests/data/formats/studio-1.json")).unwrap();
    let browser = FakeBrowser::default();
    assert!(transfer::import(&frozen, OnConflict::KeepOurs, &browser.storage()).is_whole());

    let teacher = Teacher::new(&browser);
    assert_eq!(studio::name_of(teacher.work()), "prices");
    assert_eq!(teacher.work().dialect(), Dialect::Postgres);
    assert_eq!(teacher.studio.problem(), None);
    assert!(!studio::is_made_of_other_sql(teacher.work()));
    let page = teacher.studio.outline().unwrap().page.as_ref().unwrap();
    assert!(page.lesson.contains("<img src=\"data:image/png"));
    assert_eq!(
        transfer::export(&teacher.storage, "").entries,
        frozen.entries
    );
}
