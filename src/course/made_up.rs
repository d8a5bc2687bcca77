//! Which values a column can hold, and how to make up as many different ones as are needed.

use chrono::TimeDelta;
use rust_decimal::Decimal;

use super::{Field, ValueType, read_time};
use crate::value::Value;

/// How long a text may be unless the exercise allows more. It is in bytes, which is how T-SQL
/// counts.
pub const USUAL_LENGTH: usize = 60;

/// Whether a column can hold a value, if the exercise asks for no extremes.
pub fn fits(field: &Field, value: &Value) -> bool {
    if value.is_null() {
        return !field.not_null;
    }
    if field.closed {
        return field.values.contains(value) || field.rare.contains(value);
    }
    if let Some(declared) = &field.declared {
        if field.values.contains(value) {
            return true;
        }
        if !declared.holds(value) {
            return false;
        }
    }
    let Value::Text(text) = value else {
        return true;
    };
    let Some(room) = text_room(field) else {
        return field.declared.is_some();
    };

    // The fixture makes room for the bytes of the lesson's own values.
    let length = if field.values.contains(value) {
        text.chars().count()
    } else {
        text.len()
    };
    length <= room && text.trim() == &**text
}

/// The bytes of the longest text that is made up for a column. `None` if it is not for text.
pub fn text_room(field: &Field) -> Option<usize> {
    match field.ty {
        ValueType::Text(None) => Some(USUAL_LENGTH),
        ValueType::Text(Some(length)) => Some(USUAL_LENGTH.min(length as usize)),
        _ => None,
    }
}

/// The value that a text spells, if the column can hold it.
pub fn spelled(field: &Field, text: &str) -> Option<Value> {
    field.ty.read(text).filter(|value| fits(field, value))
}

/// A column's listed values, and then others like the first: C101, C102, … C137. Where the column
/// can hold no more, the listed ones come round again.
pub fn numbered(field: &Field, nth: usize) -> Value {
    if let Some(listed) = field.values.get(nth) {
        return listed.clone();
    }

    let is_new = |value: &Value| fits(field, value) && !field.values.contains(value);
    match followers(field, nth).into_iter().find(is_new) {
        Some(value) => value,
        None if field.values.is_empty() => Value::Null,
        None => field.values[nth % field.values.len()].clone(),
    }
}

/// What might come `steps` after a column's first value, the most natural first.
fn followers(field: &Field, steps: usize) -> Vec<Value> {
    let first = field.values.first().unwrap_or(&Value::Null);
    let count = steps as i64;

    match (field.ty, first) {
        (ValueType::Text(_) | ValueType::Uuid, _) => {
            following_texts(first.as_text().unwrap_or_default(), steps)
        }
        (ValueType::Date | ValueType::Timestamp, _) => {
            let start = first.as_timestamp().or(read_time("2020-01-01"));
            let time = start.unwrap_or_default() + TimeDelta::days(count);
            vec![field.ty.at(time)]
        }
        (_, Value::Int(number)) => vec![(number + steps as i128).into(), (steps + 1).into()],
        (_, Value::Decimal(number)) => vec![
            (number + Decimal::from(count)).into(),
            Decimal::new(count + 1, number.scale()).into(),
        ],
        (_, Value::Float(number)) => vec![Value::Float(number + count as f64)],
        (_, Value::Time(time)) => vec![Value::Time(*time + TimeDelta::minutes(count))],
        (ValueType::Int, _) => vec![(steps + 1).into()],
        _ => Vec::new(),
    }
}

fn following_texts(first: &str, steps: usize) -> Vec<Value> {
    let stem = first.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let digits = &first[stem.len()..];

    let counted_on = match (digits.parse::<usize>(), first.split_once('@')) {
        (Ok(number), _) => format!("{stem}{:01$}", number + steps, digits.len()),
        (_, Some((user, domain))) => format!("{user}{steps}@{domain}"),
        _ => format!("{first} {steps}"),
    };
    let in_letters = letters(steps, first.len().clamp(1, 3));
    vec![counted_on.into(), in_letters.into()]
}

/// A number as so many capitals: AA, AB, … AZ, BA.
fn letters(number: usize, length: usize) -> String {
    let mut text = String::new();
    for place in (0..length as u32).rev() {
        text.push(char::from(b'A' + (number / 26usize.pow(place) % 26) as u8));
    }
    text
}
