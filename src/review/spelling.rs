//! Names as the user spells them. A review works in lower case, and shows `EffectiveTo`.

use std::collections::{BTreeMap, BTreeSet};

use super::subject::Subject;
use crate::message::{Argument, Message, Phrases};

/// The variables of a sentence that hold names, with at most SQL literals beside them. Any other
/// may hold prose, in which a word such as "name" is no column.
const NAMING_VARIABLES: [&str; 17] = [
    "cell",
    "column",
    "columns",
    "copy",
    "current",
    "dimension",
    "end",
    "first",
    "flag",
    "null",
    "of",
    "second",
    "source",
    "stamp",
    "table",
    "tables",
    "who",
];

/// Each name of a table or a column, by its lower case.
#[derive(Default)]
pub struct Spellings(BTreeMap<String, String>);

impl Spellings {
    /// Where two tables spell a column differently, `foremost` decides.
    pub fn new(subject: &Subject, foremost: &str) -> Self {
        let mut stored: Vec<String> = Vec::new();
        for (path, _) in subject.database.objects() {
            stored.extend(path.split('.').map(String::from));
        }
        for table in subject.tables.iter().chain(subject.table(foremost)) {
            stored.extend(table.table.columns.iter().map(|it| it.name.clone()));
        }

        let script = format!("{}\n{}", subject.tables_sql, subject.once_sql);
        let mut spellings = BTreeMap::new();
        for name in stored.iter().filter(|name| !name.is_empty()) {
            let lower = name.to_ascii_lowercase();
            let spelling = as_typed(name, &script).unwrap_or(&lower).to_owned();
            spellings.insert(lower, spelling);
        }
        Self(spellings)
    }

    pub fn say(&self, message: &Message, phrases: &Phrases) -> String {
        phrases.say(&self.in_message(message))
    }

    pub fn in_message(&self, message: &Message) -> Message {
        let mut message = message.clone();
        for (variable, argument) in &mut message.args {
            match argument {
                Argument::Message(inner) => *inner = self.in_message(inner),
                Argument::Text(text) if NAMING_VARIABLES.contains(variable) => {
                    *text = self.in_text(text);
                }
                _ => {}
            }
        }
        message
    }

    pub fn in_names(&self, names: &mut [String]) {
        for name in names {
            if let Some(spelling) = self.0.get(name) {
                name.clone_from(spelling);
            }
        }
    }

    /// Its literals stay as they are.
    pub fn in_text(&self, text: &str) -> String {
        let mut parts: Vec<String> = text.split('\'').map(String::from).collect();
        for part in parts.iter_mut().step_by(2) {
            // Backwards, so that "start date" comes before "start".
            for (lower, spelling) in self.0.iter().rev() {
                for at in places_of(lower, part) {
                    part.replace_range(at..at + lower.len(), spelling);
                }
            }
        }
        parts.join("'")
    }
}

/// Some warehouses store a name in a case of their own, so the script has the last word. `None` if
/// it spells the name in several ways, and none is the stored one.
fn as_typed<'s>(stored: &str, script: &'s str) -> Option<&'s str> {
    let places = places_of(&stored.to_ascii_lowercase(), &script.to_ascii_lowercase());
    let typed = places.iter().map(|at| &script[*at..at + stored.len()]);
    let typed: BTreeSet<&str> = typed.collect();
    match typed.len() {
        1 => typed.first().copied(),
        _ => typed.get(stored).copied(),
    }
}

/// Where a text has a name, and not as a part of a longer one.
fn places_of(name: &str, text: &str) -> Vec<usize> {
    let is_of_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let stands_alone = |at: &usize| {
        !text[..*at].ends_with(is_of_name) && !text[at + name.len()..].starts_with(is_of_name)
    };
    let places = text.match_indices(name).map(|(at, _)| at);
    places.filter(stands_alone).collect()
}
