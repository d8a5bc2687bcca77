//! The goal and the reports, as the page gets them.

use crate::api::{Attached, Engine};
use crate::course::{Course, Lesson, LessonKind};
use crate::dialect::Dialect;
use crate::message::Language;
use crate::protocol::{
    Action, Answer, Bundle, Check, CompareTypes, Extract, Grid, Mark, ReportView, Request,
    Response, Verdict, VerifyLesson, WorkspaceAction, WorkspaceView,
};

/// As on the page, each run starts from the day's tables, and the next day keeps the last run.
struct Learner {
    bundle: Bundle,
    dialect: Dialect,
    base: Option<String>,
    latest: Option<String>,
    clock: String,
    day: usize,
    view: WorkspaceView,
}

impl Learner {
    fn at(id: &str) -> Self {
        Self::of(built_in(id), Dialect::Postgres)
    }

    fn of(bundle: Bundle, dialect: Dialect) -> Self {
        let mut learner = Self {
            bundle,
            dialect,
            base: None,
            latest: None,
            clock: String::new(),
            day: 0,
            view: WorkspaceView::default(),
        };
        learner.move_on(WorkspaceAction::Open {});
        learner
    }

    fn ask<A: Action>(&mut self, action: A, workspace: Option<String>) -> A::Reply {
        let request = Request {
            dialect: self.dialect,
            language: Language::En,
            bundle: Some(self.bundle.clone()),
            action: action.into(),
            ticket: 0,
        };
        let attached = Attached {
            workspace: workspace.clone(),
            ..Attached::default()
        };
        let response = Engine::default().serve(request, attached);
        let Response::Answered {
            reply,
            workspace: new,
        } = response
        else {
            panic!("this is the whole engine");
        };

        self.latest = new.or(workspace);
        let reply = A::read_reply(&reply).unwrap();
        reply.unwrap_or_else(|error| panic!("{}: {}", self.bundle.id, error.message))
    }

    fn move_on(&mut self, action: WorkspaceAction) {
        self.view = self.ask(action, self.latest.clone());
        self.base = self.latest.clone();
        self.clock = self.view.now.clone();
        self.day = self.view.days.unwrap().delivered;
    }

    fn next_day(&mut self) {
        self.move_on(WorkspaceAction::Deliver {
            day: self.day + 1,
            now: self.clock.clone(),
        });
    }

    fn run(&mut self, sql: &str) {
        self.run_answer(Answer::Sql(sql.to_owned()));
    }

    fn solve(&mut self) {
        let lesson = built_in(&self.bundle.id).lesson().unwrap();
        self.run_answer(lesson.as_exercise().unwrap().solutions[&self.dialect].clone());
    }

    fn run_answer(&mut self, answer: Answer) {
        let run = WorkspaceAction::Run {
            answer,
            command: None,
            now: self.clock.clone(),
            step: None,
        };
        self.view = self.ask(run, self.base.clone());
    }

    fn has_met_goal(&self) -> bool {
        let goals = &self.view.goals;
        !goals.is_empty()
            && goals
                .iter()
                .all(|it| it.is_met && it.grid.counts.is_empty())
    }

    fn marked_in_goal(&self) -> Vec<String> {
        let mut rows = lines(&self.view.goals[0].grid);
        rows.retain(|row| !row.starts_with("Same"));
        rows
    }
}

fn built_in(id: &str) -> Bundle {
    Course::built_in().unwrap().bundle(id)
}

fn lines(grid: &Grid) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &grid.rows {
        let cells = row
            .cells
            .iter()
            .map(|cell| cell.as_deref().unwrap_or("NULL"));
        lines.push(format!(
            "{:?} {}",
            row.mark,
            Vec::from_iter(cells).join(" ")
        ));
    }
    lines
}

fn captions(report: &ReportView) -> Vec<&str> {
    report.sides.iter().map(|grid| &*grid.name).collect()
}

/// With the solution, in some of each exercise's dialects.
fn walk_the_course(most_dialects: usize) {
    let course = Course::built_in().unwrap();
    let mut faults = Vec::new();
    for id in course.ids() {
        let Lesson::Exercise(exercise) = course.bundle(id).lesson().unwrap() else {
            continue;
        };
        for &dialect in exercise.dialects.iter().rev().take(most_dialects) {
            let mut learner = Learner::of(course.bundle(id), dialect);
            if learner.view.goals.is_empty() {
                faults.push(format!("{id} in {dialect} opens with no goal"));
            }

            let is_pipeline = exercise.kind == LessonKind::Pipeline;
            if is_pipeline {
                learner.solve();
            }
            for day in 1..=exercise.example.loads().len() {
                if learner.day < day {
                    learner.next_day();
                }
                if !is_pipeline {
                    learner.solve();
                }
                if !learner.has_met_goal() {
                    faults.push(format!("{id} in {dialect} misses its goal on day {day}"));
                }
                if exercise.report.is_some() != learner.view.report.is_some() {
                    faults.push(format!("{id} in {dialect} shows no report on day {day}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_solution_meets_its_goal_on_every_day() {
    walk_the_course(1);
}

#[test]
#[ignore = "slow"]
fn every_solution_meets_its_goal_in_every_dialect() {
    walk_the_course(usize::MAX);
}

#[test]
fn the_goal_marks_what_is_still_to_do_and_what_is_too_much() {
    let mut learner = Learner::at("marc-type2");
    assert_eq!(
        learner.marked_in_goal(),
        [
            "Differs 1 Marc Paris Standard 2024-01-01 2026-03-14 false",
            "Missing 1 Marc Lyon Premium 2026-03-15 NULL true"
        ]
    );

    learner.run("INSERT INTO customers_scd2 SELECT * FROM customers_scd2 WHERE customer_id = 2");
    let goal = &learner.view.goals[0];
    assert_eq!(goal.grid.rows.last().unwrap().mark, Mark::Extra);
    assert_eq!(goal.grid.row_count(), goal.grid.rows.len() - 1);
    assert!(!goal.is_met);
}

#[test]
fn a_query_meets_its_goal_with_other_names_and_in_another_order() {
    let mut learner = Learner::at("orders-as-of");
    assert!(learner.marked_in_goal().is_empty() && !learner.has_met_goal());

    learner.run(
        "SELECT order_id AS a, (SELECT city FROM dim_customers d WHERE d.customer_id = o.customer_id
            AND valid_from <= order_date AND order_date < COALESCE(valid_to, '9999-12-31')) AS b
        FROM orders o ORDER BY 1 DESC",
    );
    assert!(learner.has_met_goal());
    assert_eq!(
        captions(learner.view.report.as_ref().unwrap()),
        ["With your answer"]
    );

    learner.run("SELECT order_id FROM orders");
    assert_eq!(
        learner.view.goals[0].note,
        "Columns in your result: 1. In the goal: 2."
    );
    assert!(learner.view.report.is_none());

    // A report on swapped columns would mislead.
    learner.run("SELECT city, order_id FROM orders JOIN dim_customers USING (customer_id)");
    assert!(learner.view.report.is_none());
}

#[test]
fn other_surrogate_keys_meet_the_goal() {
    let mut learner = Learner::at("late-change");
    let lesson = learner.bundle.lesson().unwrap();
    let Answer::Sql(solution) = &lesson.as_exercise().unwrap().solutions[&learner.dialect] else {
        panic!("it is a script");
    };
    learner.run(&format!(
        "INSERT INTO dim_customers (customer_id, valid_from, is_current) VALUES (99, '2020-01-01', TRUE);
        DELETE FROM dim_customers WHERE customer_id = 99; {solution}"
    ));

    assert!(learner.has_met_goal());
    let goals = &learner.view.goals;
    assert!(
        goals[0]
            .note
            .ends_with("Any values will do in: customer_key.")
    );
    assert!(
        goals[1].own.is_some(),
        "the facts are seen through their keys"
    );
}

#[test]
fn the_goal_follows_skipped_days_and_a_moved_clock() {
    let mut learner = Learner::at("type2-load");
    learner.next_day();
    learner.clock = "2026-07-01 10:00:00".to_owned();
    learner.solve();
    assert!(learner.has_met_goal());
    assert_eq!(
        learner.view.goals[0].grid.name,
        "Goal for 2026-07-01 · dim_customers"
    );

    learner.next_day();
    assert!(!learner.has_met_goal());
    learner.solve();
    assert!(learner.has_met_goal());
}

#[test]
fn a_difference_left_by_an_earlier_day_is_said_to_be() {
    let is_said = |learner: &Learner| learner.view.goals[0].note.contains("earlier day");

    let mut learner = Learner::at("type2-load");
    learner.run("DELETE FROM dim_customers");
    assert!(!is_said(&learner));
    learner.next_day();
    learner.solve();
    assert!(is_said(&learner));

    learner.move_on(WorkspaceAction::Open {});
    learner.solve();
    learner.next_day();
    assert!(!is_said(&learner));
}

#[test]
fn a_lesson_published_without_its_solution_has_its_goal() {
    let hidden = built_in("type2-load").with_hidden_solution().unwrap();
    assert!(!hidden.files.contains_key("solution.sql"));

    let mut learner = Learner::of(hidden, Dialect::Postgres);
    assert!(!learner.marked_in_goal().is_empty());
    learner.solve();
    assert!(learner.has_met_goal());
}

#[test]
fn a_report_is_shown_before_and_after_a_run() {
    let mut learner = Learner::at("type7");
    assert_eq!(
        captions(learner.view.report.as_ref().unwrap()),
        ["On your tables"]
    );

    learner.run("SELECT 1");
    let report = learner.view.report.as_ref().unwrap();
    assert_eq!(captions(report), ["The same before and after your SQL"]);

    learner.solve();
    let report = learner.view.report.as_ref().unwrap();
    assert_eq!(report.title, "Report: Revenue by city");
    assert_eq!(captions(report), ["Before your SQL", "After your SQL"]);
    assert!(lines(&report.sides[0])[0].starts_with("Differs NULL"));

    learner.run("DROP TABLE orders");
    assert!(learner.view.report.is_none());
}

#[test]
fn a_counterexample_shows_what_the_mistake_does_to_the_report() {
    let mut learner = Learner::at("orders-as-of");
    let sql = "SELECT order_id, city FROM orders LEFT JOIN dim_customers USING (customer_id)";
    let check = Check {
        answer: Answer::Sql(sql.to_owned()),
        seed: 0,
    };

    let report = learner
        .ask(check, None)
        .counterexample
        .unwrap()
        .report
        .unwrap();
    assert_eq!(
        captions(&report),
        ["With a right answer", "With your answer"]
    );
    assert_ne!(lines(&report.sides[0]), lines(&report.sides[1]));
}

#[test]
fn a_broken_report_fails_verification_and_changes_no_verdict_or_edition() {
    let sound = built_in("orders-as-of");
    let mut bundle = sound.clone();
    let report =
        "title = { en = 'T' }\nsql = 'SELECT 1'\n[dialects]\ntsql = 'SELECT x FROM result'";
    bundle
        .files
        .insert("report.toml".to_owned(), report.to_owned());
    assert_eq!(bundle.edition(), sound.edition());

    bundle.files.retain(|path, _| !path.starts_with("wrong/"));
    let mut learner = Learner::of(bundle.clone(), Dialect::Tsql);
    learner.solve();
    assert!(learner.has_met_goal() && learner.view.report.is_none());

    let check = Check {
        answer: Answer::Sql(bundle.files["solution.sql"].clone()),
        seed: 0,
    };
    assert_eq!(learner.ask(check, None).verdict, Verdict::Pass);

    let verify = VerifyLesson {
        bundle,
        with_mutants: false,
    };
    let problems = learner.ask(verify, None).problems;
    let places: Vec<_> = problems.iter().map(|it| (&*it.file, it.dialect)).collect();
    assert_eq!(places, [("report.toml", Some(Dialect::Tsql))]);
}

#[test]
fn each_type_reports_marcs_two_moves_in_its_own_way() {
    let extract = |(date, city): (&str, &str)| Extract {
        date: date.to_owned(),
        rows: vec![(1, ["Marc", city, "Standard"].map(str::to_owned))],
    };
    let moves = [
        ("2024-01-01", "Paris"),
        ("2025-01-01", "Lyon"),
        ("2026-01-01", "Nice"),
    ];
    let extracts = moves.map(extract).into();

    let types = Learner::at("marc-type1").ask(CompareTypes { extracts }, None);
    let reports: Vec<String> = types
        .iter()
        .map(|it| lines(&it.revenue).join(", "))
        .collect();
    assert_eq!(
        reports,
        [
            "Differs Lyon 0 100, Differs Nice 0 100, Differs Paris 300 100",
            "Differs Lyon 0 100, Differs Nice 300 100, Differs Paris 0 100",
            "Same Lyon 100 100, Same Nice 100 100, Same Paris 100 100",
            "Differs Lyon 0 300 100, Differs Nice 300 0 100, Differs Paris 0 0 100",
            "Differs Lyon 100 0 100, Differs Nice 100 300 100, Differs Paris 100 0 100",
        ]
    );
}

#[test]
fn columns_have_their_types_as_each_dialect_spells_them() {
    for (dialect, types) in [
        (Dialect::Snowflake, ["NUMBER(38,0)", "VARCHAR", "BOOLEAN"]),
        (Dialect::Tsql, ["INT", "VARCHAR(200)", "BIT"]),
        (Dialect::Postgres, ["INT", "TEXT", "BOOLEAN"]),
    ] {
        let learner = Learner::of(built_in("type2-load"), dialect);
        let columns = &learner.view.tables[0].columns;
        assert_eq!([0, 1, 6].map(|it| &*columns[it].type_name), types);
    }
}

#[test]
fn a_days_events_are_not_marked_against_those_of_the_day_before() {
    let is_marked = |learner: &Learner, name: &str| {
        let mut grids = learner.view.tables.iter();
        let grid = grids.find(|grid| grid.name == name).unwrap();
        !grid.counts.is_empty()
    };

    let mut learner = Learner::at("cdc-load");
    assert!(!is_marked(&learner, "customer_cdc"));
    learner.next_day();
    assert!(!is_marked(&learner, "customer_cdc"));
    learner.run("DELETE FROM customer_cdc");
    assert!(is_marked(&learner, "customer_cdc"));

    let mut learner = Learner::at("type2-load");
    learner.next_day();
    assert!(is_marked(&learner, "staging_customers"));
}

#[test]
fn a_day_that_goes_by_with_no_load_says_why() {
    let mut learner = Learner::at("type2-load");
    learner.solve();
    learner.next_day();
    assert!(learner.view.notices.is_empty());
    let skipped = learner.clock[..10].to_owned();
    learner.next_day();
    assert!(learner.view.notices[0].starts_with(&format!("No load ran on the rows of {skipped}")));

    let mut learner = Learner::of(built_in("stream-task"), Dialect::Snowflake);
    learner.run("CREATE TASK nightly SCHEDULE = '60 MINUTES' AS SELECT 1");
    learner.next_day();
    assert_eq!(
        learner.view.notices,
        ["The task nightly is suspended, so it did not run."]
    );
}

#[test]
fn a_timeline_has_one_stop_for_a_load_unless_a_key_turns_on_its_readings() {
    let stops_with = |marc_returns: &str| {
        let mut learner = Learner::at("type2-load");
        learner.run(&format!(
            "CREATE TABLE dim (customer_id INT, city TEXT, valid_from TIMESTAMP, valid_to TIMESTAMP);
            INSERT INTO dim VALUES
                (1, 'Paris', '2026-01-01 09:00:00', '2026-02-01 09:00:00'),
                (1, 'Lyon', '{marc_returns}', NULL),
                (2, 'Nice', '2026-01-01 09:00:00.01', NULL)"
        ));
        let mut grids = learner.view.tables.into_iter();
        let timeline = grids.find(|grid| grid.name == "dim").unwrap().timeline;
        timeline.unwrap().stops.len()
    };

    // Two loads, and today.
    assert_eq!(stops_with("2026-02-01 09:00:00"), 3);
    assert_eq!(stops_with("2026-02-01 09:00:00.01"), 5);
}
