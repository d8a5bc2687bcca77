//! A teacher with a class's files, and the real engine behind the page.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::api::{Attached, Engine};
use crate::course::Course;
use crate::dialect::Dialect;
use crate::message::Language;
use crate::protocol::{
    Action, Bundle, ClassNoteKind, ErrorReport, Gradebook, Index, IndexChapter, IndexEntry,
    Request, Response, Standing,
};
use crate::stored::{Export, draft_key, encode};
use crate::workbench::FileId;
use crate::workbench::class::{ChosenFile, Classroom, SortBy, Status, Step, StepOutcome};

const LESSON: &str = "marc-type1";
const RIGHT: &str = include_str!("../../../lessons/marc-type1/solution.sql");
const WRONG: &str = "UPDATE customers SET city = 'Lyon', segment = 'Premium'";
const SITE: [&str; 3] = [LESSON, "type1-load", "type2-load"];

/// Does for a classroom what `ui::pages::class::state` does in the page.
struct Teacher {
    class: Classroom,
    course: Course,
    language: Language,
    disk: Vec<String>,
    /// How many answers the engine has been asked to grade.
    gradings: usize,
}

impl Teacher {
    fn new() -> Self {
        let mut teacher = Self {
            class: Classroom::default(),
            course: Course::built_in().unwrap(),
            language: Language::En,
            disk: Vec::new(),
            gradings: 0,
        };
        teacher.come_back(Language::En);
        teacher
    }

    fn with_class() -> Self {
        let mut teacher = Self::new();
        teacher.hand_in("Ada", WRONG);
        teacher.hand_in("Bob", RIGHT);
        teacher.hand_in("Cyd", RIGHT);
        teacher
    }

    fn come_back(&mut self, language: Language) {
        self.language = language;
        self.class.resume(language);
    }

    fn drop_file(&mut self, path: &str, text: String) {
        self.disk.push(text);
        self.class.add_files(vec![ChosenFile {
            id: FileId(self.disk.len() as u32 - 1),
            path: path.to_owned(),
            refusal: None,
        }]);
    }

    fn hand_in(&mut self, name: &str, answer: &str) {
        let export = Export {
            name: Some(name.to_owned()),
            exported_at: None,
            entries: BTreeMap::from([(draft_key(LESSON, Dialect::Postgres), encode(&answer))]),
        };
        self.drop_file(&format!("{name}.json"), encode(&export));
    }

    fn settle(&mut self) {
        assert!(self.work_until(|_| false).is_none());
    }

    /// Leaves the first such step under way, and gives it.
    fn work_until(&mut self, is_wanted: fn(&Step) -> bool) -> Option<Step> {
        while let Some(step) = self.class.next_step(0) {
            if is_wanted(&step) {
                return Some(step);
            }
            self.finish(step);
        }
        None
    }

    fn finish(&mut self, step: Step) {
        let outcome = self.perform(step);
        self.class.finish_step(outcome, 0);
    }

    fn fail_step(&mut self) {
        let error = ErrorReport {
            message: "the worker has ended".to_owned(),
            ..ErrorReport::default()
        };
        self.class.finish_step(Err(error), 0);
    }

    fn perform(&mut self, step: Step) -> Result<StepOutcome, ErrorReport> {
        Ok(match step {
            Step::FetchIndex => StepOutcome::Index {
                index: index(),
                is_built_in: true,
            },
            Step::FetchLesson(id) => StepOutcome::Lesson(id.clone(), self.course.bundle(&id)),
            Step::Open(FileId(file), action) => {
                let bytes = self.disk[file as usize].clone().into_bytes();
                StepOutcome::Opened(self.serve(action, None, vec![bytes])?)
            }
            Step::Make(action) => StepOutcome::Made(Arc::new(self.serve(action, None, vec![])?)),
            Step::Grade(bundle, dialect, action) => {
                self.gradings += 1;
                StepOutcome::Graded(self.serve(action, Some((bundle, dialect)), vec![])?)
            }
        })
    }

    fn serve<A: Action>(
        &self,
        action: A,
        exercise: Option<(Bundle, Dialect)>,
        files: Vec<Vec<u8>>,
    ) -> Result<A::Reply, ErrorReport> {
        let (bundle, dialect) = exercise.unzip();
        let request = Request {
            dialect: dialect.unwrap_or_default(),
            language: self.language,
            bundle,
            action: action.into(),
            ticket: 1,
        };
        let attached = Attached {
            files,
            ..Attached::default()
        };
        let Response::Answered { reply, .. } = Engine::default().serve(request, attached) else {
            panic!("the tests have the whole engine");
        };
        A::read_reply(&reply).unwrap()
    }

    fn book(&self) -> &Gradebook {
        self.class.gradebook().unwrap()
    }

    fn names(&self) -> Vec<&str> {
        let rows = self.class.order.rows(self.book()).into_iter();
        rows.map(|row| self.book().learners[row].name.as_str())
            .collect()
    }

    /// Those of the first column.
    fn standings(&self) -> Vec<Standing> {
        let learners = self.book().learners.iter();
        learners.map(|learner| learner.cells[0].standing).collect()
    }

    fn columns(&self) -> Vec<&str> {
        let columns = self.book().columns.iter();
        columns.map(|column| column.exercise.as_str()).collect()
    }
}

fn index() -> Index {
    let entry = |id: &str| IndexEntry {
        minutes: 0,
        id: id.to_owned(),
        title: id.to_owned(),
        language: None,
        dialects: Vec::new(),
        is_dbt: false,
    };
    let entries = SITE.map(entry).to_vec();
    Index {
        chapters: vec![IndexChapter {
            title: String::new(),
            language: None,
            entries,
        }],
        ..Index::default()
    }
}

fn is_grading(step: &Step) -> bool {
    matches!(step, Step::Grade(..))
}

#[test]
fn late_files_add_up_and_no_answer_is_graded_twice() {
    let mut teacher = Teacher::with_class();
    teacher.settle();
    assert_eq!(teacher.class.status(), Status::Done);
    assert_eq!(
        teacher.standings(),
        [Standing::Fail, Standing::Pass, Standing::Pass]
    );

    teacher.hand_in("Bob", RIGHT);
    teacher.hand_in("Dee", WRONG);
    assert_ne!(teacher.class.status(), Status::Done);
    teacher.settle();
    assert_eq!(teacher.names(), ["Ada", "Bob", "Cyd", "Dee"]);
    assert_eq!(teacher.gradings, 2);

    let files = teacher.class.files().list();
    assert_eq!(files.len(), 4);
    teacher.class.remove_file(&files[0]);
    teacher.settle();
    assert_eq!(teacher.names(), ["Bob", "Cyd", "Dee"]);
}

#[test]
fn an_answer_that_ends_the_worker_is_not_held_against_anyone_and_the_rest_go_on() {
    let mut teacher = Teacher::with_class();
    teacher.work_until(
        |step| matches!(step, Step::Grade(_, _, it) if encode(&it.answer) == encode(&WRONG)),
    );
    teacher.fail_step();
    teacher.settle();

    assert_eq!(
        teacher.standings(),
        [Standing::Unsupported, Standing::Pass, Standing::Pass]
    );
    assert_eq!(teacher.book().learners[0].to_look_at, 1);
}

#[test]
fn stop_blames_no_answer_and_the_work_can_go_on() {
    let mut teacher = Teacher::with_class();
    teacher.work_until(is_grading);
    teacher.class.stop();
    teacher.fail_step();
    teacher.settle();
    assert_eq!(teacher.class.status(), Status::Stopped);
    assert_eq!(teacher.standings(), [Standing::Waiting; 3]);

    teacher.class.go_on();
    teacher.settle();
    assert_eq!(
        teacher.standings(),
        [Standing::Fail, Standing::Pass, Standing::Pass]
    );
}

#[test]
fn an_engine_that_does_not_start_is_held_against_no_file() {
    let mut teacher = Teacher::with_class();
    teacher.work_until(|step| !matches!(step, Step::FetchIndex));
    teacher.fail_step();
    teacher.settle();
    assert!(matches!(teacher.class.status(), Status::Failed(_)));

    teacher.class.go_on();
    teacher.settle();
    assert_eq!(teacher.names(), ["Ada", "Bob", "Cyd"]);
    assert_eq!(teacher.book().notes, []);
}

#[test]
fn a_file_that_the_browser_cannot_read_is_noted() {
    let mut teacher = Teacher::with_class();
    teacher.work_until(|step| matches!(step, Step::Open(..)));
    teacher.fail_step();
    teacher.settle();

    let note = &teacher.book().notes[0];
    assert_eq!(
        (note.file.as_str(), note.kind),
        ("Ada.json", ClassNoteKind::Unreadable)
    );
    assert_eq!(teacher.class.status(), Status::Done);
}

#[test]
fn another_language_grades_only_the_examples_again() {
    let mut teacher = Teacher::with_class();
    teacher.drop_file("Eve.json", "{\"format\":1,\"val".to_owned());
    teacher.settle();
    let english = teacher.book().clone();

    teacher.come_back(Language::En);
    teacher.settle();
    assert_eq!(teacher.gradings, 2);

    teacher.come_back(Language::Fr);
    teacher.settle();
    assert_eq!(teacher.gradings, 3);
    assert_ne!(
        teacher.book().mistakes[0].message,
        english.mistakes[0].message
    );

    let mut french = Teacher::with_class();
    french.come_back(Language::Fr);
    french.drop_file("Eve.json", "{\"format\":1,\"val".to_owned());
    french.settle();
    assert_eq!(teacher.book().notes, french.book().notes);
    assert_eq!(teacher.book().csv, french.book().csv);
}

#[test]
fn a_gradebook_that_was_asked_for_before_a_change_is_not_shown() {
    let mut teacher = Teacher::with_class();
    teacher.settle();
    teacher.hand_in("Dee", RIGHT);
    let making = teacher.work_until(|step| matches!(step, Step::Make(_)));

    teacher.class.remove_all_files();
    teacher.finish(making.unwrap());
    assert!(teacher.class.gradebook().is_none());
    assert_eq!(teacher.class.status(), Status::Empty);
}

#[test]
fn own_lessons_take_the_place_of_those_of_the_site() {
    let mut teacher = Teacher::with_class();
    let class = &mut teacher.class;
    class.change_lessons(|lessons| lessons.tick("type2-load", true));
    teacher.settle();
    assert_eq!(teacher.columns(), ["type2-load"]);

    let own = [LESSON, "type1-load"]
        .map(|id| teacher.course.bundle(id))
        .to_vec();
    teacher.class.change_lessons(|lessons| lessons.add_own(own));
    teacher.settle();
    assert_eq!(teacher.columns(), [LESSON, "type1-load"]);
    assert_eq!(teacher.class.lesson_choices().len(), 2);

    teacher.class.change_lessons(|it| it.use_site(true));
    assert_eq!(teacher.class.lesson_choices().len(), SITE.len());
}

#[test]
fn scores_sort_from_the_highest_and_ties_stay_by_name() {
    let mut teacher = Teacher::with_class();
    teacher.settle();

    teacher.class.order.choose(SortBy::Name);
    assert_eq!(teacher.names(), ["Cyd", "Bob", "Ada"]);
    teacher.class.order.choose(SortBy::Total);
    assert_eq!(teacher.names(), ["Bob", "Cyd", "Ada"]);
    for _ in 0..2 {
        teacher.class.order.choose(SortBy::Exercise(LESSON.into()));
    }
    assert_eq!(teacher.names(), ["Ada", "Bob", "Cyd"]);
}

#[test]
fn with_names_hidden_an_example_names_no_learner_and_no_file() {
    let mut teacher = Teacher::with_class();
    teacher.settle();
    assert_eq!(
        teacher.class.open_cell(0, 0).unwrap().learner.unwrap(),
        "Ada"
    );

    teacher.class.hides_names = true;
    let opened = teacher.class.open_cell(0, 0).unwrap();
    assert_eq!((opened.learner, &opened.answers[0].file), (None, &None));
}

#[test]
fn the_sample_makes_way_for_real_files() {
    let mut teacher = Teacher::new();
    teacher.settle();
    assert!(teacher.class.offers_sample());
    teacher.class.show_sample();
    teacher.work_until(is_grading);
    assert_eq!(teacher.columns(), ["type1-load", "type2-load"]);

    teacher.hand_in("Ada", RIGHT);
    teacher.fail_step();
    teacher.settle();
    assert_eq!(teacher.names(), ["Ada"]);
}
