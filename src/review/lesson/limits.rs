//! Which odd values a lesson's hidden histories have, and which they never have, in words.
//!
//! An answer that is wrong only for values that never occur passes, so learners are told. Each rule
//! names the columns of which it is true, since a teacher's own rows or CHECKs may bring any value.

use chrono::Datelike;
use rust_decimal::Decimal;

use crate::course::{Exercise, Field, USUAL_LENGTH, ValueType};
use crate::message::Message;
use crate::msg;
use crate::value::Value;

/// A column's name as a rule gives it, and the column.
type Column<'e> = (String, &'e Field);

pub fn of_load(exercise: &Exercise) -> Vec<Message> {
    let mut columns = attributes(exercise);
    columns.retain(|(_, field)| !field.closed);

    let has_no_negative_sample =
        |field: &Field| is_number(field) && !field.values.iter().any(is_negative);
    let has_usual_dates = |field: &Field| {
        let mut times = field.values.iter().filter_map(Value::as_timestamp);
        field.ty.is_time() && times.all(|time| (1971..=2050).contains(&time.year()))
    };
    let ignores_case = |field: &Field| {
        let declared = field.declared.as_ref().filter(|_| is_text(field));
        declared.is_some_and(|it| it.likeness(&"a".into()) == it.likeness(&"A".into()))
    };

    let mut rules = of_numbers(&columns);
    let further = [
        about(msg!("rules-no-minus-one"), &columns, has_no_negative_sample),
        about(msg!("rules-usual-dates"), &columns, has_usual_dates),
        about(msg!("rules-short-text"), &columns, is_text),
        about(msg!("rules-no-case-change"), &columns, ignores_case),
    ];
    rules.extend(further.into_iter().flatten());
    rules
}

pub fn of_query(exercise: &Exercise) -> Vec<Message> {
    let mut columns = attributes(exercise);
    for table in &exercise.tables {
        for field in &table.fields {
            if !(field.key || field.refers || field.blank) {
                columns.push((format!("{}.{}", table.name, field.name), field));
            }
        }
    }

    let has_more_texts = |field: &Field| is_text(field) && !field.rare.is_empty();
    let has_few_texts = |field: &Field| is_text(field) && field.rare.is_empty();
    let has_plain_text = |field: &Field| {
        let mut texts = all_values(field).filter_map(Value::as_text);
        is_text(field) && texts.all(|it| (1..=USUAL_LENGTH).contains(&it.len()) && it.trim() == it)
    };
    let has_few_dates = |field: &Field| field.ty.is_time() && field.closed;

    let mut rules = of_numbers(&columns);
    let further = [
        about(msg!("rules-more-texts"), &columns, has_more_texts),
        about(msg!("rules-few-values"), &columns, |field| {
            has_few_texts(field) || has_few_dates(field)
        }),
        about(msg!("rules-plain-text"), &columns, has_plain_text),
    ];
    rules.extend(further.into_iter().flatten());
    rules
}

fn of_numbers(columns: &[Column]) -> Vec<Message> {
    let has_negative = |field: &Field| all_values(field).any(is_negative);
    let has_zero = |field: &Field| all_values(field).any(Value::is_zero);
    // In an open column, values next to the listed ones are tried too.
    let is_above_zero = |field: &Field| field.closed && !has_negative(field) && !has_zero(field);
    let has_decimals =
        |field: &Field| matches!(field.ty, ValueType::Decimal(..)) && !field.rare.is_empty();

    let mut numbers = columns.to_vec();
    numbers.retain(|(_, field)| is_number(field));
    let rules = [
        about(msg!("rules-negative"), &numbers, has_negative),
        about(msg!("rules-zero"), &numbers, has_zero),
        about(msg!("rules-above-zero"), &numbers, is_above_zero),
        about(msg!("rules-decimals"), &numbers, has_decimals),
        about(msg!("rules-no-large-numbers"), &numbers, |_| true),
    ];
    rules.into_iter().flatten().collect()
}

/// The rule with the columns that it is true of. `None` if there are none.
fn about(rule: Message, columns: &[Column], is_true: impl Fn(&Field) -> bool) -> Option<Message> {
    let chosen = columns.iter().filter(|(_, field)| is_true(field));
    let names: Vec<&str> = chosen.map(|(name, _)| name.as_str()).collect();
    (!names.is_empty()).then(|| rule.with("columns", names.join(", ")))
}

fn attributes(exercise: &Exercise) -> Vec<Column<'_>> {
    let source = &exercise.source;
    let fields = source
        .attributes()
        .into_iter()
        .map(|at| &source.table.fields[at]);
    let filled = fields.filter(|field| !field.blank);
    filled.map(|field| (field.name.clone(), field)).collect()
}

fn all_values(field: &Field) -> impl Iterator<Item = &Value> {
    field.values.iter().chain(&field.rare)
}

fn is_number(field: &Field) -> bool {
    matches!(
        field.ty,
        ValueType::Int | ValueType::Decimal(..) | ValueType::Float
    )
}

fn is_text(field: &Field) -> bool {
    matches!(field.ty, ValueType::Text(_))
}

pub fn is_negative(value: &Value) -> bool {
    match value {
        Value::Int(number) => *number < 0,
        Value::Decimal(number) => *number < Decimal::ZERO,
        Value::Float(number) => *number < 0.0,
        _ => false,
    }
}
