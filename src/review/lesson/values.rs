//! Has hidden histories use the values of a lesson's example, so that a counterexample looks like
//! the data that the learner knows, and finds the odd numbers that such an example seldom has.

use std::collections::BTreeSet;

use crate::course::{Field, Source, ValueType, fits, numbered, spelled};
use crate::scd::{Key, Row};
use crate::value::Value;

/// A key that can be counted on this far needs no values but the example's.
const ENOUGH_KEYS: usize = 20;

pub fn learn_from_example(source: &mut Source, rows: &[&Row]) {
    let column = |position: usize| rows.iter().map(move |row| row[position].clone());

    // The first value of each column makes a row that a CHECK on several is known to take.
    if source.row_rules().is_none() {
        for position in source.attributes() {
            prefer(&mut source.table.fields[position], column(position));
        }
    }

    let has_one_part = source.key_fields().len() == 1;
    for (position, field) in source.table.fields.iter_mut().enumerate() {
        if !field.key || field.closed || rows.is_empty() {
            continue;
        }
        // After C1, C2 and C3, the next key should be C4.
        let mut counted = field.clone();
        counted.values.clear();
        prefer(&mut counted, column(position));
        let far_key = numbered(&counted, counted.values.len() + ENOUGH_KEYS);
        if has_one_part && !far_key.is_null() && !counted.values.contains(&far_key) {
            *field = counted;
        } else {
            prefer(field, column(position));
        }
    }

    let familiar: Vec<Key> = rows.iter().map(|row| source.key_of(row)).collect();
    source.keys = source.keys.starting_with(&source.key_fields(), &familiar);
}

/// Puts these first among a column's natural values, if it can hold them. No two are left that its
/// collation takes for one.
pub fn prefer(field: &mut Field, values: impl IntoIterator<Item = Value>) {
    let is_natural =
        |value: &Value| !value.is_null() && value.as_text() != Some("") && fits(field, value);
    let mut preferred: Vec<Value> = values.into_iter().filter(is_natural).collect();
    preferred.extend(field.values.iter().cloned());

    let mut seen = BTreeSet::new();
    preferred.retain(|value| match &field.declared {
        Some(declared) => seen.insert(declared.likeness(value)),
        None => seen.insert(value.clone()),
    });
    field.values = preferred;
}

/// A number that needs all the column's decimals, a negative one and zero, as far as its type and
/// its CHECKs take them. None is -1, which a load may put in the place of NULL.
pub fn odd_numbers(field: &Field) -> Vec<Value> {
    let decimals = match field.ty {
        ValueType::Int => String::new(),
        ValueType::Decimal(_, scale) => format!(".{}", &"37".repeat(14)[..scale as usize]),
        // Sums of eighths are exact, and so the same in any order.
        ValueType::Float => ".375".to_owned(),
        _ => return Vec::new(),
    };

    // Ever smaller for a narrow column. A CHECK may take only what is near the natural values.
    let naturals: Vec<String> = field.values.iter().map(Value::to_string).collect();
    let natural_wholes = naturals.iter().filter_map(|it| it.split('.').next());
    let wholes: Vec<&str> = ["137", "37", "7"]
        .into_iter()
        .chain(natural_wholes)
        .collect();

    let first_held = |sign: &str| {
        let texts = wholes
            .iter()
            .map(|whole| format!("{sign}{whole}{decimals}"));
        let mut numbers = texts.filter_map(|text| spelled(field, &text));
        numbers.find(|number| !number.is_zero() && *number != Value::Int(-1))
    };
    let numbers = [first_held(""), first_held("-"), spelled(field, "0")];
    numbers.into_iter().flatten().collect()
}
