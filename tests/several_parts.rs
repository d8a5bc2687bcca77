//! Exercises with several sources or dimensions. `answers.rs` runs the answers that come with the
//! two under `tests/data/lessons/`.

mod common;

use std::collections::BTreeSet;

use scd_playground::api::{Attached, Engine};
use scd_playground::course::{Answer, Exercise, Files, Lesson, LessonError};
use scd_playground::diagnosis::Diagnosis;
use scd_playground::dialect::Dialect;
use scd_playground::grade::{self, Outcome, Verdict};
use scd_playground::message::{Language, Phrases};
use scd_playground::protocol::{
    Action, Bundle, Check, Grid, Request, Response, RuleState, WorkspaceAction, WorkspaceView,
};

const STAR: &str = include_str!("data/lessons/star-load/exercise.toml");
const STAR_SOLUTION: &str = include_str!("data/lessons/star-load/solution.sql");
const JOINED: &str = include_str!("data/lessons/joined-dimension/exercise.toml");
const NOW: &str = "2026-03-15 09:00:00";

fn bundle(toml: &str, solution: &str) -> Bundle {
    let files = [
        ("exercise.toml", toml),
        ("en.md", "# Title\n\n<!-- task -->\nLoad it."),
        ("starter.sql", "SELECT 1"),
        ("solution.sql", solution),
    ];
    Bundle {
        id: "parts".to_owned(),
        files: Files::from(files.map(|(name, text)| (name.to_owned(), text.to_owned()))),
    }
}

fn read(toml: &str, solution: &str) -> Result<Exercise, LessonError> {
    match bundle(toml, solution).lesson()? {
        Lesson::Exercise(exercise) => Ok(*exercise),
        Lesson::Quiz(_) => panic!("it is a quiz"),
    }
}

fn check(toml: &str, solution: &str, answer: &str) -> Outcome {
    let exercise = read(toml, solution).unwrap();
    let answer = Answer::Sql(answer.to_owned());
    grade::check(
        &exercise,
        Dialect::Postgres,
        &answer,
        grade::Options::default(),
    )
}

fn say(outcome: &Outcome) -> String {
    outcome.say(&Phrases::of_engine(Language::En))
}

fn lines_in(outcome: &Outcome, wanted: RuleState) -> Vec<String> {
    let phrases = Phrases::of_engine(Language::En);
    let rules = outcome.rules.iter().filter(|(_, state)| *state == wanted);
    rules
        .map(|(rule, _)| phrases.say(&outcome.rule_message(*rule)))
        .collect()
}

fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "{old} is not there");
    text.replacen(old, new, 1)
}

#[test]
fn each_dimension_is_judged_whatever_is_wrong_with_another() {
    let answer = edited(
        STAR_SOLUTION,
        "d.plan IS DISTINCT FROM s.plan",
        "d.plan <> s.plan",
    );
    let answer = edited(
        &answer,
        "s.district, CURRENT_DATE",
        "'Harbour', CURRENT_DATE",
    );
    let outcome = check(STAR, STAR_SOLUTION, &answer);

    assert_eq!(outcome.diagnosis(), Some(Diagnosis::MissedNullChange));
    assert!(
        say(&outcome).starts_with("In dim_rider: "),
        "{}",
        say(&outcome)
    );

    let broken = lines_in(&outcome, RuleState::Broken);
    assert_eq!(
        broken
            .iter()
            .filter(|line| line.ends_with("dim_rider"))
            .count(),
        1
    );
    assert!(
        broken.iter().any(|line| line.ends_with("dim_station")),
        "{broken:?}"
    );
    let untried = lines_in(&outcome, RuleState::Untried);
    assert!(
        untried
            .iter()
            .any(|line| line.starts_with("The other tables")),
        "{untried:?}"
    );
}

#[test]
fn an_error_on_one_source_is_shown_without_the_others() {
    let answer = edited(
        STAR_SOLUTION,
        "s.district, CURRENT_DATE",
        "NULLIF(s.district, 'Unknown'), CURRENT_DATE",
    );
    let outcome = check(STAR, STAR_SOLUTION, &answer);
    assert_eq!(outcome.verdict, Verdict::Error);

    let days = outcome.counterexample.unwrap().history.days;
    let counts: Vec<usize> = days[0].sources.iter().map(Vec::len).collect();
    assert_eq!((days.len(), counts), (1, vec![0, 1]));
}

#[test]
fn every_source_must_be_left_alone() {
    let answer = format!("{STAR_SOLUTION} DELETE FROM stg_stations;");
    let outcome = check(STAR, STAR_SOLUTION, &answer);
    assert_eq!(outcome.diagnosis(), Some(Diagnosis::SourceChanged));
    assert!(say(&outcome).contains("stg_stations"), "{}", say(&outcome));
}

#[test]
fn hidden_rides_are_unique_and_have_known_riders() {
    let exercise = read(STAR, STAR_SOLUTION).unwrap();
    let (mut rides, mut unknown_stations, mut days_when_all_change) = (0, 0, 0);

    for history in grade::histories(&exercise, 0) {
        let mut taken = BTreeSet::new();
        let (mut riders, mut stations) = (BTreeSet::new(), BTreeSet::new());
        for day in &history.days {
            riders.extend(day.sources[0].iter().map(|row| &row[0]));
            stations.extend(day.sources[1].iter().map(|row| &row[0]));
            for ride in &day.others[0] {
                assert!(taken.insert((&ride[0], &ride[1])), "{ride:?} comes twice");
                assert!(riders.contains(&ride[0]), "{ride:?} has no rider");
                unknown_stations += usize::from(!stations.contains(&ride[2]));
                rides += 1;
            }
        }
        for [before, after] in history.days.array_windows() {
            let is_new = |source: usize| {
                let mut rows = after.sources[source].iter();
                rows.any(|row| !before.sources[source].contains(row))
            };
            days_when_all_change += usize::from(is_new(0) && is_new(1));
        }
    }
    assert!(unknown_stations > 50 && unknown_stations * 2 < rides);
    assert!(days_when_all_change > 50);
}

#[test]
fn hidden_books_are_on_shelves_that_are_there() {
    let exercise = read(JOINED, "SELECT 1").unwrap();
    let mut shelves_in_use = BTreeSet::new();

    for day in grade::histories(&exercise, 0)
        .into_iter()
        .flat_map(|history| history.days)
    {
        for book in &day.sources[0] {
            assert!(
                day.sources[1].iter().any(|shelf| shelf[0] == book[2]),
                "{day:?}"
            );
            shelves_in_use.insert(book[2].clone());
        }
    }
    assert!(shelves_in_use.len() > 20);
}

#[test]
fn a_unique_column_of_a_source_never_repeats() {
    let toml = edited(
        STAR,
        "table = \"stg_stations\"",
        "table = \"stg_stations\"\nunique = [[\"district\"]]",
    );
    for history in grade::histories(&read(&toml, "SELECT 1").unwrap(), 0) {
        for day in history.days {
            let districts: BTreeSet<_> = day.sources[1].iter().map(|row| &row[1]).collect();
            assert_eq!(districts.len(), day.sources[1].len());
        }
    }
}

/// One source fills two dimensions, and neither source is a table.
const REPORT: &str = r#"
format = 1
kind = "query"
dialects = ["postgres"]

[[sources]]
name = "people"
columns = [{ name = "id", type = "int", key = true }, { name = "name", type = "text" }, { name = "team", type = "text" }]

[[sources]]
name = "tools"
columns = [{ name = "id", type = "int", key = true }, { name = "rate", type = "int" }]

[[dimensions]]
table = "dim_name"
source = "people"
columns = [{ name = "id", role = "key" }, { name = "name", scd = 1 }]

[[dimensions]]
table = "dim_team"
source = "people"
columns = [{ name = "id", role = "key" }, { name = "team", scd = 0 }]

[[dimensions]]
table = "dim_tool"
source = "tools"
columns = [
    { name = "id", role = "key" },
    { name = "rate", scd = 2 },
    { name = "since", role = "valid-from" },
    { name = "until", role = "valid-to" },
]

[[tables]]
table = "loans"
columns = [
    { name = "loan_id", type = "int", key = true },
    { name = "person", type = "int", not_null = true, refers = "known-key", source = "people" },
    { name = "tool", type = "int", not_null = true, refers = "known-key", source = "tools" },
    { name = "lent_on", type = "date", not_null = true },
]

[[days]]
at = "2026-01-05"
past = true
tables.people = "1 | Ada | Roofs"
tables.tools = "1 | 30"

[[days]]
at = "2026-03-15"
tables.loans = "1 | 1 | 1 | 2026-02-01"
"#;

#[test]
fn a_query_joins_facts_to_every_dimension() {
    let solution = "SELECT loan_id, name, team, rate FROM loans
        JOIN dim_name n ON n.id = person JOIN dim_team t ON t.id = person
        JOIN dim_tool o ON o.id = tool AND since <= lent_on AND (until IS NULL OR lent_on < until)";
    let diagnosis_with =
        |old, new| check(REPORT, solution, &edited(solution, old, new)).diagnosis();

    // Every key is known, so no outer join finds more.
    let with_outer_joins = solution.replace("JOIN", "LEFT JOIN");
    assert_eq!(
        check(REPORT, solution, &with_outer_joins).verdict,
        Verdict::Pass
    );
    assert_eq!(
        diagnosis_with("lent_on < until", "lent_on <= until"),
        Some(Diagnosis::BoundaryDay)
    );
    assert_eq!(
        diagnosis_with("t.id = person", "t.id = tool"),
        Some(Diagnosis::RowsDropped)
    );
}

/// Bookings refer to guests by a text key, and twice to voyages, whose key has two parts.
const VOYAGES: &str = r#"
format = 1
kind = "query"
dialects = ["postgres"]

[[sources]]
table = "guests"
absences = false
columns = [{ name = "code", type = "text(8)", key = true }, { name = "name", type = "text" }]

[[sources]]
table = "voyages"
absences = false
columns = [
    { name = "ship", type = "text(10)", key = true },
    { name = "sails_on", type = "date", key = true },
    { name = "port", type = "text" },
]

[[tables]]
table = "bookings"
unique = [["guest", "out_ship", "out_on"]]
columns = [
    { name = "guest", type = "text(8)", not_null = true, refers = "known-key", source = "guests" },
    { name = "out_ship", type = "text(10)", not_null = true, refers = "known-key", source = "voyages" },
    { name = "out_on", type = "date", not_null = true, refers = "known-key", source = "voyages" },
    { name = "back_ship", type = "text(10)", refers = "any-key", source = "voyages" },
    { name = "back_on", type = "date", refers = "any-key", source = "voyages" },
]

[[days]]
at = "2026-03-15"
tables.guests = "G1 | Ada"
tables.voyages = "Alba | 2026-04-01 | Oslo"
tables.bookings = "G1 | Alba | 2026-04-01 | NULL | NULL"
"#;

#[test]
fn facts_hold_text_and_composite_keys_of_several_sources() {
    let solution = "SELECT name, o.port, b.port AS back FROM bookings JOIN guests ON code = guest
        JOIN voyages o ON o.ship = out_ship AND o.sails_on = out_on
        LEFT JOIN voyages b ON b.ship = back_ship AND b.sails_on = back_on";
    let verdict_with = |old, new| check(VOYAGES, solution, &edited(solution, old, new)).verdict;

    assert_eq!(
        verdict_with("JOIN guests", "LEFT JOIN guests"),
        Verdict::Pass
    );
    assert_eq!(
        verdict_with("JOIN voyages o", "LEFT JOIN voyages o"),
        Verdict::Pass
    );
    assert_eq!(verdict_with("LEFT JOIN", "JOIN"), Verdict::Fail);
    assert_eq!(verdict_with(" AND o.sails_on = out_on", ""), Verdict::Fail);
    assert_eq!(verdict_with("b.ship = back_ship AND ", ""), Verdict::Fail);
}

/// The page's side of a conversation with the engine about the star.
#[derive(Default)]
struct Page {
    engine: Engine,
    workspace: Option<String>,
}

impl Page {
    fn ask<A: Action>(&mut self, action: A) -> Result<A::Reply, String> {
        let request = Request {
            dialect: Dialect::Postgres,
            language: Language::En,
            bundle: Some(bundle(STAR, STAR_SOLUTION)),
            action: action.into(),
            ticket: 0,
        };
        let attached = Attached {
            workspace: self.workspace.clone(),
            ..Attached::default()
        };
        let Response::Answered { reply, workspace } = self.engine.serve(request, attached) else {
            panic!("this is the whole engine");
        };
        self.workspace = workspace.or(self.workspace.take());
        A::read_reply(&reply)
            .unwrap()
            .map_err(|error| error.message)
    }

    fn run(&mut self, sql: &str, now: &str) -> Result<WorkspaceView, String> {
        self.ask(WorkspaceAction::Run {
            answer: Answer::Sql(sql.to_owned()),
            command: None,
            now: now.to_owned(),
            step: None,
        })
    }
}

fn row_counts(view: &WorkspaceView) -> [usize; 5] {
    [
        "stg_riders",
        "stg_stations",
        "dim_rider",
        "dim_station",
        "rides",
    ]
    .map(|name| {
        let grid = view.tables.iter().find(|grid| grid.shown_name() == name);
        grid.unwrap().row_count()
    })
}

#[test]
fn the_page_brings_each_source_its_rows_and_draws_each_dimension() {
    let mut page = Page::default();
    let opened = page.ask(WorkspaceAction::Open {}).unwrap();
    assert_eq!(row_counts(&opened), [2, 2, 2, 2, 2]);
    let drawn = opened
        .tables
        .iter()
        .take_while(|grid| grid.timeline.is_some());
    let drawn: BTreeSet<String> = drawn.map(Grid::shown_name).collect();
    assert_eq!(Vec::from_iter(drawn), ["dim_rider", "dim_station"]);

    let loaded = page.run(STAR_SOLUTION, NOW).unwrap();
    assert_eq!(row_counts(&loaded), [2, 2, 3, 2, 2]);

    let next_day = WorkspaceAction::Deliver {
        day: 2,
        now: loaded.now,
    };
    let now = page.ask(next_day).unwrap().now;
    assert_eq!(
        row_counts(&page.run(STAR_SOLUTION, &now).unwrap()),
        [2, 1, 3, 3, 3]
    );

    let twice = "INSERT INTO rides (rider_id, ride_date, station_id) VALUES (1, '2026-03-14', 9)";
    let refusal = page
        .run(twice, &now)
        .map_or_else(Some, |view| Some(view.error?.message));
    assert!(refusal.unwrap().to_lowercase().contains("unique"));
}

#[test]
fn the_page_steps_through_a_counterexample_of_the_second_dimension() {
    let answer = include_str!("data/lessons/star-load/wrong/delete-missed.stations.sql");
    let mut page = Page::default();
    let check = Check {
        answer: Answer::Sql(answer.to_owned()),
        seed: 0,
    };
    let shown = page.ask(check).unwrap().counterexample.unwrap();
    assert!(shown.comparison.iter().all(|grid| grid.timeline.is_some()));

    let replay = WorkspaceAction::Replay {
        history: shown.history,
        answer: Answer::Sql(answer.to_owned()),
        moment: None,
        step: None,
    };
    let replay = page.ask(replay).unwrap().replay.unwrap();
    assert!(replay.fails);
    assert_eq!(replay.comparison[0].counts, shown.comparison[0].counts);
}

/// An exercise, an edit of it, a text on the line that is then at fault, and a part of the message.
const MISTAKES: [(&str, &str, &str, &str, &str); 12] = [
    (
        VOYAGES,
        "\"date\", refers = \"any-key\", source = \"voyages\"",
        "\"date\"",
        "back_ship",
        "(ship, sails_on)",
    ),
    (
        STAR,
        "\nsource = \"stg_stations\"",
        "",
        "table = \"dim_station\"",
        "must name its own",
    ),
    (
        STAR,
        "source = \"stg_stations\" }",
        "source = \"docks\" }",
        "docks",
        "No source is named docks",
    ),
    (
        STAR,
        ", source = \"stg_stations\" }",
        " }",
        "any-key",
        "station_id must name its own",
    ),
    (
        STAR,
        "refers = \"any-key\", ",
        "",
        "\"stg_stations\" }",
        "also needs refers",
    ),
    (
        STAR,
        "\"dim_station\"",
        "\"DIM_rider\"",
        "DIM_rider",
        "already the name",
    ),
    (
        STAR,
        "\"ride_date\"]]",
        "\"day\"]]",
        "\"day\"",
        "no column named day",
    ),
    (
        STAR,
        "2 | 2026-03-16",
        "1 | 2026-03-14",
        "at = \"2026-03-16",
        "(rider_id, ride_date) = (1, '2026-03-14')",
    ),
    (
        STAR,
        "tables.stg_stations = \"1",
        "rows = \"1",
        "Docklands",
        "under its name",
    ),
    (
        STAR,
        "\"load\"",
        "\"change\"",
        "\"change\"",
        "one source and one dimension",
    ),
    (
        JOINED,
        "2 | Basement",
        "3 | Basement",
        "at = \"2026-03-15",
        "(shelf_id) = (2), which is no key of shelves",
    ),
    (
        JOINED,
        "source = \"shelves\"",
        "source = \"books\"",
        "known-key",
        "only to another source",
    ),
];

#[test]
fn a_mistake_in_the_file_is_reported_on_its_line() {
    let phrases = Phrases::of_engine(Language::En);
    for (toml, old, new, at_fault, words) in MISTAKES {
        let toml = edited(toml, old, new);
        let error = read(&toml, "SELECT 1").err().expect(words);

        let message = phrases.say(&error.message);
        assert!(message.contains(words), "{message}");
        let line = toml.lines().nth(error.line as usize - 1).unwrap();
        assert!(line.contains(at_fault), "{message} is reported on: {line}");
    }
}

#[test]
fn a_check_gives_the_warnings_of_run_and_the_help_for_an_error() {
    let exercise = read(STAR, STAR_SOLUTION).unwrap();
    let advised = |sql: String| {
        let (dialect, answer) = (Dialect::Postgres, Answer::Sql(sql));
        let mut outcome = grade::check(&exercise, dialect, &answer, grade::Options::default());
        grade::advise(&exercise, dialect, &answer, &mut outcome);
        outcome
    };

    let any_station = "UPDATE dim_station SET district = s.district FROM stg_stations AS s;";
    let outcome = advised(format!("{STAR_SOLUTION}{any_station}"));
    let warning = Phrases::of_engine(Language::En).say(&outcome.warnings[0]);
    assert!(warning.contains("matched several source rows"), "{warning}");

    let said = say(&advised(edited(STAR_SOLUTION, "WHERE", "WERE")));
    assert!(said.contains("Did you mean WHERE?"), "{said}");
}
