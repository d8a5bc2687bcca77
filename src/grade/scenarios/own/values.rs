//! The odd values of a user's own column.
//!
//! A load may put a value that can't occur in the place of NULL. So no number here is negative or
//! all nines, and no date is before 1971 or after 2050. `''`, `'Unknown'`, 0 and today are real.
//! A lesson adds each column's rare values, of which one is negative, but not -1.

use std::ops::RangeInclusive;

use chrono::{Datelike, NaiveDateTime, TimeDelta};
use rust_decimal::Decimal;

use crate::course::{Field, ValueType, spelled};
use crate::grade::scenarios::values::{self, SYMBOL_PAIRS, fits, natural};
use crate::value::Value;

const REAL_YEARS: RangeInclusive<i32> = 1971..=2050;

/// Any other is tried if the load quotes it.
const LIKELIEST_WORDS: [&str; 5] = ["", "Unknown", "N/A", "NULL", "-"];

/// Numbers that are the same once cut to fewer digits, cast to a REAL, or read without their point
/// or their last zero.
const NUMBER_PAIRS: [(&str, &str); 7] = [
    ("10", "100"),
    ("12345", "12346"),
    ("16777216", "16777217"),
    ("12.5", "125"),
    ("0.25", "0.75"),
    ("1234567.25", "1234567.5"),
    ("48.8566", "48.85661"),
];

/// Real values that a load may put in the place of NULL. `words` are those that it quotes, and they
/// come first, since a collation may allow only one of `'UNKNOWN'` and `'Unknown'`.
pub fn stand_ins(field: &Field, words: &[Value], today: NaiveDateTime) -> Vec<Value> {
    let mut values = Vec::new();
    match field.ty {
        ValueType::Text(_) => {
            values.push("".into());
            values.extend_from_slice(words);
            values.extend(LIKELIEST_WORDS.map(Value::from));
        }
        ValueType::Date | ValueType::Timestamp => {
            let quoted = words
                .iter()
                .filter_map(|word| spelled(field, word.as_text()?));
            values.extend(quoted.filter(is_real_date));
            values.push(field.ty.at(today));
        }
        _ => {
            let spellings = ["0", "1", "false", "true", "00:00:00"];
            values.extend(spellings.iter().filter_map(|text| spelled(field, text)));
        }
    }

    let mut distinct = Vec::new();
    for value in values {
        if fits(field, &value) && !distinct.contains(&value) {
            distinct.push(value);
        }
    }
    distinct
}

/// Pairs that differ only a little, but enough for the column's collation.
pub fn near_misses(field: &Field) -> Vec<(Value, Value)> {
    let usual = natural(field, 0);
    let mut pairs = values::near_misses(field, true).concat();
    pairs.extend(neighbours(field, &usual).map(|other| (usual.clone(), other)));

    pairs.extend(long_in_its_form(field));
    for [first, second] in field.rare.array_windows() {
        pairs.push((first.clone(), second.clone()));
    }

    let spelt_pairs = match field.ty {
        ValueType::Text(_) => SYMBOL_PAIRS,
        _ => NUMBER_PAIRS,
    };
    for (first, second) in spelt_pairs {
        pairs.extend(spelled(field, first).zip(spelled(field, second)));
    }

    let are_apart = |first: &Value, second: &Value| match &field.declared {
        Some(declared) => declared.likeness(first) != declared.likeness(second),
        None => first != second,
    };
    pairs.retain(|(first, second)| {
        fits(field, first) && fits(field, second) && are_apart(first, second)
    });
    pairs
}

/// All the odd values of a column that depend on no load.
pub fn unusual_values(field: &Field, today: NaiveDateTime) -> Vec<Value> {
    let mut values = stand_ins(field, &[], today);
    for (first, second) in near_misses(field) {
        values.extend([first, second]);
    }
    values
}

/// For a column whose CHECK wants a form, such as an e-mail's: long texts that have a natural value
/// at one end, and differ late.
fn long_in_its_form(field: &Field) -> Vec<(Value, Value)> {
    let (usual, stem) = (natural(field, 0), values::long_stem(field));
    let Some(usual) = usual
        .as_text()
        .filter(|_| !fits(field, &stem.as_str().into()))
    else {
        return Vec::new();
    };
    let filling = &stem[..stem.len().saturating_sub(usual.len())];

    let ending_in = |last: char| Value::from(format!("{usual}{filling}{last}"));
    let with_before = |last: char| Value::from(format!("{filling}{last}{usual}"));
    vec![
        (ending_in('a'), ending_in('b')),
        (with_before('a'), with_before('b')),
    ]
}

/// Values that differ from one in a single part: the last decimal, the minute, the year.
fn neighbours(field: &Field, usual: &Value) -> impl Iterator<Item = Value> {
    let steps = [
        TimeDelta::milliseconds(10),
        TimeDelta::seconds(1),
        TimeDelta::minutes(1),
        TimeDelta::hours(12),
        TimeDelta::days(1),
        TimeDelta::days(31),
        TimeDelta::days(365),
    ];

    let mut values: Vec<Value> = Vec::new();
    match (usual, usual.as_timestamp()) {
        (_, Some(time)) => values.extend(steps.map(|step| field.ty.at(time + step))),
        (Value::Time(time), _) => values.extend(steps.map(|step| Value::Time(*time + step))),
        (Value::Decimal(amount), _) => {
            values.push((amount + Decimal::new(1, amount.scale())).into())
        }
        _ => {}
    }
    if !usual.is_null() && usual.as_text().is_none() {
        values.extend(spelled(field, "0"));
    }
    values.dedup();
    values.into_iter()
}

fn is_real_date(value: &Value) -> bool {
    let time = value.as_timestamp();
    time.is_some_and(|time| REAL_YEARS.contains(&time.year()))
}
