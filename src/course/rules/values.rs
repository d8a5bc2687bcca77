//! Which values the hidden histories have, and which they never have.

use chrono::TimeDelta;

use super::naming;
use crate::course::design_words::of_fixed_column;
use crate::course::{Arrival, Exercise, Extreme, Field, USUAL_LENGTH, ValueType};
use crate::message::Message;
use crate::msg;
use crate::value::Value;

/// No text that is made up has one, so an answer may join its columns with them.
const SPARE_SIGNS: [&str; 7] = ["|", "^", "~", "<", ">", "#", "@"];

/// A column whose values are made up.
struct Column<'e> {
    /// With its table's, if that is no source.
    name: String,
    field: &'e Field,
    is_of_source: bool,
}

pub fn rules(exercise: &Exercise) -> Vec<Message> {
    let columns = made_up_columns(exercise);
    let about = |rule: Message, is_true: &dyn Fn(&Column) -> bool| {
        let chosen = columns.iter().filter(|column| is_true(column));
        naming(rule, chosen.map(|column| &column.name))
    };

    let mut rules = Vec::from_iter(about(msg!("rules-nulls"), &|it| !it.field.not_null));
    for target in exercise.dimensions() {
        rules.extend(target.design.fixed.iter().map(of_fixed_column));
    }
    if let Some(tables) = exercise.lesson_tables() {
        rules.extend(of_own_text(&columns));
        rules.extend(tables.rules_of_limits(exercise));
        return rules;
    }

    let is_described = |it: &Column| it.is_of_source && !it.field.key;
    rules.extend(about(msg!("rules-never-null"), &|it| {
        is_described(it) && it.field.not_null
    }));
    for column in columns.iter().filter(|it| it.field.closed && !it.field.key) {
        let values = column.field.values.iter().map(Value::literal);
        let rule = msg!("rules-only-values", column = &column.name);
        rules.extend(naming(rule, values));
    }
    rules.extend(of_text(exercise, &columns));

    rules.extend(about(msg!("rules-not-negative"), &|it| {
        let is_number = matches!(it.field.ty, ValueType::Int | ValueType::Decimal(..));
        let has_minus = |value: &Value| value.to_string().starts_with('-');
        is_described(it) && is_number && !it.field.closed && !it.field.values.iter().any(has_minus)
    }));
    rules.extend(about(msg!("rules-refunds"), &|it| {
        !it.is_of_source && matches!(it.field.ty, ValueType::Decimal(..)) && !it.field.closed
    }));
    rules.extend(
        exercise
            .may_have
            .iter()
            .filter_map(|it| of_extreme(exercise, *it)),
    );
    rules
}

/// A source's stamp and its mark of a deletion have rules of their own.
fn made_up_columns(exercise: &Exercise) -> Vec<Column<'_>> {
    let mut columns = Vec::new();
    for source in exercise.sources() {
        for position in source.attributes() {
            let field = &source.table.fields[position];
            columns.push(Column {
                name: field.name.clone(),
                field,
                is_of_source: true,
            });
        }
    }
    let tables = exercise.tables.iter();
    for table in tables.filter(|table| table.arrival != Arrival::Never) {
        for field in &table.fields {
            columns.push(Column {
                name: format!("{}.{}", table.name, field.name),
                field,
                is_of_source: false,
            });
        }
    }
    columns.retain(|column| !column.field.blank);
    columns
}

/// The source's columns that may hold any text.
fn open_texts<'e>(columns: &[Column<'e>]) -> Vec<&'e Field> {
    let of_source = columns.iter().filter(|column| column.is_of_source);
    let fields = of_source.map(|column| column.field);
    fields
        .filter(|field| field.ty.longest_text().is_some() && !field.closed)
        .collect()
}

fn of_own_text(columns: &[Column]) -> Vec<Message> {
    let texts = open_texts(columns);
    if texts.is_empty() {
        return Vec::new();
    }

    let mut rules = vec![msg!("rules-text")];
    let mut declared = texts.iter().filter_map(|field| field.declared.as_ref());
    if declared.any(|it| it.likeness(&"a".into()) != it.likeness(&"A".into())) {
        rules.push(msg!("rules-case-counts"));
    }
    rules
}

/// The example's own values may have what no other has, so each "never" is held against them.
fn of_text(exercise: &Exercise, columns: &[Column]) -> Vec<Message> {
    if open_texts(columns).is_empty() {
        return Vec::new();
    }
    let values = columns.iter().flat_map(|column| &column.field.values);
    let listed: Vec<&str> = values.filter_map(Value::as_text).collect();
    let may_have = |extreme| exercise.may_have.contains(&extreme);

    let mut rules = vec![msg!("rules-odd-text")];
    let mut spare = SPARE_SIGNS.to_vec();
    spare.retain(|sign| !listed.iter().any(|text| text.contains(sign)));
    if !spare.is_empty() {
        rules.push(msg!("rules-spare-signs", signs = spare.join(" ")));
    }

    rules.push(match exercise.case_sensitive {
        true => msg!("rules-case-differs"),
        false => msg!("rules-case-never-differs"),
    });

    if may_have(Extreme::LongText) {
        let lengths = open_texts(columns)
            .into_iter()
            .map(|it| it.ty.longest_text());
        let longest = lengths.flatten().max().unwrap_or(USUAL_LENGTH);
        rules.push(msg!("rules-long-text", length = longest));
    } else if listed.iter().all(|text| text.len() <= USUAL_LENGTH) {
        rules.push(msg!("rules-usual-length", length = USUAL_LENGTH));
    }

    if may_have(Extreme::PaddedText) {
        rules.push(msg!("rules-padded-text"));
    } else if listed.iter().all(|text| text.trim() == *text) {
        rules.push(msg!("rules-no-padding"));
    }
    rules
}

/// Those of text are among the rules for text.
fn of_extreme(exercise: &Exercise, extreme: Extreme) -> Option<Message> {
    match extreme {
        Extreme::LongText | Extreme::PaddedText => None,
        Extreme::Fractions => Some(msg!("rules-fractions")),
        Extreme::LargeNumbers => Some(msg!("rules-large-numbers")),
        Extreme::UnorderedKeys => Some(msg!("rules-unordered-keys")),
        Extreme::FarDates => {
            let mut open_ends = exercise.dimensions().map(|it| &it.model.open_end);
            let latest = match open_ends.find_map(Value::as_timestamp) {
                Some(open_end) => (open_end - TimeDelta::days(1)).date().to_string(),
                None => "9999-12-31".to_owned(),
            };
            Some(msg!("rules-far-dates", date = latest))
        }
    }
}
