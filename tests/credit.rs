//! Partial credit is what a teacher would give.
//!
//! `tests/data/answers/bands.tsv` has the bands of some wrong answers, as they were given before any
//! score was seen. Where the score falls in another, a third field pins that one.

mod common;

use std::ops::RangeInclusive;

use scd_playground::class::grade_answer;
use scd_playground::course::{Answer, Course, Exercise, Lesson};
use scd_playground::dialect::Dialect;
use scd_playground::grade::{self, Options};
use scd_playground::message::{Language, Phrases};
use scd_playground::protocol::RuleState;

const NONE: RangeInclusive<u32> = 0..=0;
const LOW: RangeInclusive<u32> = 0..=35;
const MIDDLE: RangeInclusive<u32> = 30..=70;
const HIGH: RangeInclusive<u32> = 65..=90;

const CHANGED: &str = "d.name IS DISTINCT FROM s.name OR d.city IS DISTINCT FROM s.city \
    OR d.segment IS DISTINCT FROM s.segment";

/// A Type 2 load, with each of some texts in it replaced.
fn type2_load(faults: &[(&str, &str)]) -> String {
    let mut sql = format!(
        "UPDATE dim_customers AS d SET valid_to = CURRENT_DATE, is_current = FALSE
         FROM staging_customers AS s
         WHERE d.customer_id = s.customer_id AND d.is_current AND ({CHANGED});
         INSERT INTO dim_customers SELECT s.*, CURRENT_DATE, NULL, TRUE FROM staging_customers AS s
         WHERE customer_id NOT IN (SELECT customer_id FROM dim_customers WHERE is_current);"
    );
    for (right, wrong) in faults {
        assert!(sql.contains(right), "{right}");
        sql = sql.replace(right, wrong);
    }
    sql
}

const NEVER_CLOSES: (&str, &str) = ("AND d.is_current", "AND d.is_current AND FALSE");
const MISSES_NULL: (&str, &str) = ("IS DISTINCT FROM", "<>");
const MISSES_NAME: (&str, &str) = ("(d.name", "(FALSE AND d.name");
const ENDS_EARLY: (&str, &str) = ("= CURRENT_DATE,", "= CURRENT_DATE - 1,");
const FAR_END: (&str, &str) = ("NULL, TRUE", "'9999-12-31', TRUE");

#[test]
fn doing_nothing_and_wrecking_the_table_earn_nothing() {
    let wrecks = format!("{} DELETE FROM dim_customers;", type2_load(&[]));
    for (id, sql) in [
        ("type2-load", "SELECT 1"),
        ("type2-load", "DROP TABLE dim_customers"),
        ("type2-load", "SELECT * FROM nowhere"),
        ("type2-load", &wrecks),
        ("deletes-and-returns", "SELECT 1"),
        ("current-rows", "SELECT 1, 'Marc', 'Lyon', 'Premium'"),
        (
            "current-rows",
            "SELECT customer_id, name, city, segment FROM customers_scd2 WHERE FALSE",
        ),
    ] {
        assert_in(NONE, id, sql);
    }

    // It is right where Marc is the only customer.
    let has_no_where = "UPDATE customers SET city = 'Lyon', segment = 'Premium'";
    assert_in(0..=10, "marc-type1", has_no_where);
}

#[test]
fn a_starter_earns_nothing_however_much_it_does() {
    for id in [
        "deletes-and-returns",
        "orders-as-of",
        "survive-a-crash",
        "marc-type3",
    ] {
        assert_starter_earns_nothing(&exercise(id));
    }
}

#[test]
#[ignore = "slow"]
fn no_starter_earns_anything() {
    let course = Course::built_in().unwrap();
    for id in course.ids() {
        if let Some(Ok(Lesson::Exercise(exercise))) = course.lesson(id) {
            assert_starter_earns_nothing(&exercise);
        }
    }
}

#[test]
fn a_load_that_only_inserts_scores_low() {
    let append =
        "INSERT INTO dim_customers SELECT *, CURRENT_DATE, NULL, TRUE FROM staging_customers";
    assert_in(LOW, "type2-load", append);
    assert_in(LOW, "type2-load", &type2_load(&[NEVER_CLOSES]));
}

#[test]
fn a_load_with_another_convention_scores_high() {
    assert_in(HIGH, "type2-load", &type2_load(&[FAR_END]));
    // It finds no current row in the task's own past.
    let reads_far_end = ("AND d.is_current", "AND d.valid_to = '9999-12-31'");
    assert_in(HIGH, "type2-load", &type2_load(&[FAR_END, reads_far_end]));
}

#[test]
fn each_fault_that_is_mended_raises_the_score() {
    let faults = [NEVER_CLOSES, MISSES_NAME, ENDS_EARLY, MISSES_NULL];
    let score_from = |first: usize| score_of_sql("type2-load", &type2_load(&faults[first..]));
    let scores: Vec<u32> = (0..=faults.len()).map(score_from).collect();

    assert!(scores.is_sorted_by(|a, b| a < b), "{scores:?}");
    assert!(
        LOW.contains(&scores[0]) && HIGH.contains(&scores[3]),
        "{scores:?}"
    );
    assert_eq!(scores[4], 100);
}

#[test]
#[ignore = "slow"]
fn no_fault_that_is_mended_lowers_the_score() {
    let faults = [NEVER_CLOSES, MISSES_NAME, ENDS_EARLY, FAR_END, MISSES_NULL];
    let mut scores = Vec::new();
    for set in 0..1_usize << faults.len() {
        let own = (0..faults.len()).filter(|bit| set & (1 << bit) != 0);
        let own: Vec<_> = own.map(|bit| faults[bit]).collect();
        scores.push(score_of_sql("type2-load", &type2_load(&own)));

        for bit in 0..faults.len() {
            assert!(
                scores[set & !(1 << bit)] >= scores[set],
                "{own:?} without {:?}",
                faults[bit]
            );
        }
    }
}

#[test]
fn an_answer_that_loads_nothing_has_no_rule_ticked() {
    let answer = Answer::Sql("SELECT 1".to_owned());
    let outcome = grade::check(
        &exercise("type2-load"),
        Dialect::Postgres,
        &answer,
        Options::default(),
    );
    assert!(outcome.rules.len() > 10);
    assert!(
        outcome
            .rules
            .iter()
            .all(|(_, state)| *state != RuleState::Holds)
    );
}

#[test]
fn an_answer_of_each_kind_is_in_its_band() {
    assert_bands(|path| {
        let quick = [
            "marc-type2/wrong/end-date-convention",
            "marc-type1/wrong/",
            "cliente-close/wrong/end-date-convention",
            "orders-as-of/wrong/boundary-day",
            "type2-load/wrong/ts_rerun_duplicates",
            "type2-load/wrong/no-current-row",
        ];
        quick.iter().any(|part| path.contains(part))
    });
}

#[test]
#[ignore = "slow"]
fn every_listed_answer_is_in_its_band() {
    assert_bands(|_| true);
}

fn assert_bands(is_wanted: impl Fn(&str) -> bool) {
    let mut complaints = Vec::new();
    let bands = common::data("answers/bands.tsv");
    let lines: Vec<&str> = bands.lines().filter(|line| is_wanted(line)).collect();
    assert!(lines.len() > 5);

    for line in lines {
        let (path, _) = line.split_once('\t').unwrap();
        let (_, band) = line.rsplit_once('\t').unwrap();
        let band = match band {
            "low" => LOW,
            "middle" => MIDDLE,
            "high" => HIGH,
            other => panic!("{other} is no band"),
        };
        let score = score_of_recorded(path);
        if !band.contains(&score) {
            complaints.push(format!("{path} gets {score}, and not {band:?}"));
        }
    }
    common::assert_none(complaints);
}

/// `path` is `lessons/ID/wrong/NAME`, or `answers/ID/wrong/NAME.sql`.
fn score_of_recorded(path: &str) -> u32 {
    let [folder, id, own_path] = path.splitn(3, '/').collect::<Vec<_>>()[..] else {
        panic!("{path} is no answer's");
    };
    let exercise = exercise(id);
    if folder == "lessons" {
        let wrong = exercise
            .wrong
            .iter()
            .find(|it| it.path == own_path)
            .expect(path);
        return score(&exercise, wrong.dialect, &wrong.answer);
    }
    let sql = common::data(path);
    let dialect = sql
        .lines()
        .next()
        .unwrap()
        .trim_start_matches("-- dialect: ");
    score(
        &exercise,
        dialect.parse().unwrap(),
        &Answer::Sql(sql.clone()),
    )
}

fn assert_starter_earns_nothing(exercise: &Exercise) {
    let dialect = exercise.dialects[0];
    let score = score(exercise, dialect, &exercise.starters[&dialect]);
    assert_eq!(score, 0, "{}", exercise.id);
}

fn assert_in(band: RangeInclusive<u32>, id: &str, sql: &str) {
    let score = score_of_sql(id, sql);
    assert!(band.contains(&score), "{score} for {sql}");
}

fn score_of_sql(id: &str, sql: &str) -> u32 {
    score(
        &exercise(id),
        Dialect::Postgres,
        &Answer::Sql(sql.to_owned()),
    )
}

fn score(exercise: &Exercise, dialect: Dialect, answer: &Answer) -> u32 {
    let grade = grade_answer(
        exercise,
        dialect,
        answer,
        0,
        &Phrases::of_engine(Language::En),
    );
    grade.score.expect(&grade.message).0
}

fn exercise(id: &str) -> Exercise {
    match Course::built_in().unwrap().lesson(id) {
        Some(Ok(Lesson::Exercise(exercise))) => *exercise,
        _ => panic!("{id} is not a built-in exercise"),
    }
}
