//! What the studio's forms show of an `exercise.toml`, and their edits of it.
//!
//! A form must go on showing the example while one of its cells is wrong, or it could not mend that
//! cell. So the days are taken as they are written, and the tables and the rules from a copy of the
//! exercise that has no days and no texts.

mod days;
mod edit;
mod remade;

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item};

pub use self::edit::edited;
use super::{Arrival, Exercise, Extreme, Field, Files, Holds, Lesson, LessonKind, ValueType};
use crate::protocol::{
    Bundle, EXERCISE_PATH, ExampleColumn, ExampleTable, ExerciseOutline, RuleSwitch,
};

/// The switches that are words of `may_have`.
const EXTREMES: [(RuleSwitch, Extreme); 6] = [
    (RuleSwitch::Fractions, Extreme::Fractions),
    (RuleSwitch::LongText, Extreme::LongText),
    (RuleSwitch::PaddedText, Extreme::PaddedText),
    (RuleSwitch::LargeNumbers, Extreme::LargeNumbers),
    (RuleSwitch::FarDates, Extreme::FarDates),
    (RuleSwitch::UnorderedKeys, Extreme::UnorderedKeys),
];

/// The switches that an exercise with its own tables has under `[design.tries]`, with their keys.
const TRIES: [(RuleSwitch, &str); 4] = [
    (RuleSwitch::Duplicates, "duplicates"),
    (RuleSwitch::TwiceADay, "twice_a_day"),
    (RuleSwitch::Late, "late_rows"),
    (RuleSwitch::Atomic, "lost_connection"),
];

/// `None` for a quiz, and if there is a mistake in the tables or the rules.
pub fn outline_of(files: &Files) -> Option<ExerciseOutline> {
    let file = document(files)?;
    let exercise = bare_exercise(&file, files)?;
    let tables = tables_of(&exercise, &file);

    Some(ExerciseOutline {
        has_own_tables: has_own_tables(&file),
        switches: switches_of(&exercise, &file),
        days: days::read(&file, &tables),
        tables,
        dialects: exercise.dialects,
        equivalent: exercise.equivalent,
    })
}

fn document(files: &Files) -> Option<DocumentMut> {
    files.get(EXERCISE_PATH)?.parse().ok()
}

fn has_own_tables(file: &DocumentMut) -> bool {
    file.contains_key("design")
}

/// The exercise with one empty day, and with no file that its tables don't depend on.
fn bare_exercise(file: &DocumentMut, files: &Files) -> Option<Exercise> {
    let mut bare = file.clone();
    for key in ["days", "stated_keys", "command"] {
        bare.remove(key);
    }
    // A switch that the tables rule out must stay on show, or it could not be switched off.
    if let Some(design) = bare.get_mut("design").and_then(Item::as_table_like_mut) {
        design.remove("tries");
    }
    let one_day = format!("\n[[days]]\nat = \"{}\"\n", days::FIRST_DATE);

    let mut bare_files = Files::from([
        (EXERCISE_PATH.to_owned(), bare.to_string() + &one_day),
        ("en.md".to_owned(), "# -\n<!-- task -->\n-".to_owned()),
        ("starter.sql".to_owned(), String::new()),
        ("solution.sql".to_owned(), String::new()),
    ]);
    if has_own_tables(file) {
        for path in ["tables.sql", "solution.sql"] {
            bare_files.extend(files.get(path).map(|text| (path.to_owned(), text.clone())));
        }
    }

    let bundle = Bundle {
        id: "outline".to_owned(),
        files: bare_files,
    };
    match bundle.lesson().ok()? {
        Lesson::Exercise(exercise) => Some(*exercise),
        Lesson::Quiz(_) => None,
    }
}

fn switches_of(exercise: &Exercise, file: &DocumentMut) -> BTreeMap<RuleSwitch, bool> {
    let mut switches = BTreeMap::new();
    let source = &exercise.source;
    let is_stamped = source.stamp.is_some();

    if exercise.kind == LessonKind::Query {
        switches.insert(RuleSwitch::Ordered, exercise.ordered);
    }
    if exercise.kind == LessonKind::Load {
        switches.insert(RuleSwitch::Reruns, exercise.reruns);
        switches.insert(RuleSwitch::Atomic, exercise.atomic);
    }

    if has_own_tables(file) {
        for (switch, key) in TRIES {
            let tried = file["design"].get("tries").and_then(|tries| tries.get(key));
            let is_on = tried.and_then(Item::as_bool).unwrap_or_default();
            let can_be_tried = switch != RuleSwitch::Late || is_stamped || is_on;
            if exercise.kind == LessonKind::Load && can_be_tried {
                *switches.entry(switch).or_default() |= is_on;
            }
        }
        return switches;
    }

    // Several sources each have their own, which are set in the file.
    if file.contains_key("source") {
        if source.holds == Holds::Extract {
            switches.insert(RuleSwitch::Absences, source.absences);
        } else {
            switches.insert(RuleSwitch::Late, source.late);
        }
        if is_stamped && !source.live {
            switches.insert(RuleSwitch::Duplicates, source.duplicates);
        }
    }

    switches.insert(RuleSwitch::CaseSensitive, exercise.case_sensitive);
    for (switch, extreme) in EXTREMES {
        switches.insert(switch, exercise.may_have.contains(&extreme));
    }
    switches
}

fn tables_of(exercise: &Exercise, file: &DocumentMut) -> Vec<ExampleTable> {
    // The example of such a query is the rows that its script inserts.
    if has_own_tables(file) && exercise.kind == LessonKind::Query {
        return Vec::new();
    }

    let mut tables = Vec::new();
    for (position, source) in exercise.sources().into_iter().enumerate() {
        let listed = file
            .get("sources")
            .and_then(|sources| sources.get(position));
        let own_name = listed.and_then(|entry| entry.get("name")?.as_str());
        tables.push(ExampleTable {
            name: own_name.unwrap_or(&source.table.name).to_owned(),
            columns: columns_of(&source.table.fields),
            repeats: listed.is_none() || source.holds != Holds::Changes,
        });
    }

    for table in &exercise.tables {
        if table.arrival != Arrival::Never {
            tables.push(ExampleTable {
                name: table.name.clone(),
                columns: columns_of(&table.fields),
                repeats: false,
            });
        }
    }
    tables
}

fn columns_of(fields: &[Field]) -> Vec<ExampleColumn> {
    let column = |field: &Field| ExampleColumn {
        name: field.name.clone(),
        is_text: matches!(field.ty, ValueType::Text(_)),
        is_key: field.key,
        not_null: field.not_null,
    };
    fields.iter().filter(|it| !it.blank).map(column).collect()
}
