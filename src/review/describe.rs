//! A design in plain words, and what a review under it takes for granted.
//!
//! A load is judged by what it was seen to do, so a column that it forgets passes as a column that
//! it ignores on purpose. These sentences are where its author finds that out.

use super::spelling::Spellings;
use super::subject::Subject;
use crate::course::design_words::{of_column, of_fixed_column, of_missing_keys, overview};
use crate::message::{Message, Phrases};
use crate::msg;
use crate::protocol::{ColumnUse, DesignSentence, DesignedColumn, LoadDesign};

/// What the user's tables add to the assumptions of a design.
#[derive(Debug, Default)]
pub struct Given {
    /// Whether any text of the source is compared without its case or its accents.
    pub ignores_case: bool,
    /// The tables whose sample rows were set aside.
    pub emptied: Vec<String>,
}

/// Their names, in lower case.
#[derive(Default)]
struct SourceColumns {
    all: Vec<String>,
    /// Those that the table numbers or computes. They bring nothing that a load could forget.
    generated: Vec<String>,
}

/// A sentence for each table, column and convention. The design may be only partly known.
pub fn of_load(subject: &Subject, design: &LoadDesign, phrases: &Phrases) -> Vec<DesignSentence> {
    let mut source = SourceColumns::default();
    if let Some(table) = subject.table(&design.source) {
        source.all = table.column_names();
        for column in table.table.columns.iter() {
            if column.identity.is_some() || column.computed.is_some() {
                source.generated.push(column.name.to_lowercase());
            }
        }
    }
    let spellings = Spellings::new(subject, &design.dimension);
    describe(design, &source, &spellings, phrases)
}

fn describe(
    design: &LoadDesign,
    source: &SourceColumns,
    spellings: &Spellings,
    phrases: &Phrases,
) -> Vec<DesignSentence> {
    let sentence = |message: Message, is_surprising| DesignSentence {
        column: None,
        text: spellings.say(&message, phrases),
        is_surprising,
    };

    let mut sentences = Vec::new();
    for message in overview(design) {
        sentences.push(sentence(message, false));
    }
    if design.columns.is_empty() {
        return sentences;
    }

    for column in &design.columns {
        sentences.push(DesignSentence {
            column: Some(column.name.clone()),
            text: spellings.say(&of_column(design, column, &column.name), phrases),
            is_surprising: is_surprising(column, &design.columns, &source.all),
        });
    }
    if let Some(table) = &design.current_table {
        for column in &design.current_columns {
            let message = of_column(design, column, &format!("{table}.{}", column.name));
            let is_surprising = is_surprising(column, &design.current_columns, &source.all);
            sentences.push(sentence(message, is_surprising));
        }
    }

    sentences.push(sentence(of_missing_keys(design), false));
    for name in &source.all {
        if let Some(message) = special_use(design, name) {
            sentences.push(sentence(message, false));
        } else if !is_copied(design, name) {
            let column = format!("{}.{name}", design.source);
            let message = msg!("design-unused", column = column);
            sentences.push(sentence(message, !source.generated.contains(name)));
        }
    }
    sentences
}

/// What was not tried, and so what a pass does not vouch for.
pub fn assumptions(design: &LoadDesign, given: &Given) -> Vec<Message> {
    let tries = design.tries;
    let mut assumed = vec![msg!("assumed-extract", table = &design.source)];
    if !tries.duplicates {
        assumed.push(msg!("assumed-no-duplicates"));
    }
    if !tries.twice_a_day {
        assumed.push(msg!("assumed-once-a-day"));
    }
    if let Some(stamp) = design.stamp.as_ref().filter(|_| !tries.late_rows) {
        assumed.push(msg!("assumed-rising-stamp", column = stamp));
    }
    if !tries.lost_connection {
        assumed.push(msg!("assumed-no-lost-connection"));
    }

    assumed.push(msg!("assumed-values"));
    assumed.push(msg!("assumed-text"));
    if given.ignores_case {
        assumed.push(msg!("assumed-no-case-change"));
    }
    assumed.extend(design.fixed.iter().map(of_fixed_column));

    let mut free = Vec::new();
    for column in &design.columns {
        if column.role == ColumnUse::Free {
            free.push(column.name.as_str());
        }
    }
    if !free.is_empty() {
        assumed.push(msg!("assumed-unchecked", columns = free.join(", ")));
    }
    if !given.emptied.is_empty() {
        let tables = given.emptied.join(", ");
        assumed.push(msg!("assumed-no-samples", tables = tables));
    }
    assumed
}

/// What a column of the source is for, other than to be copied.
fn special_use(design: &LoadDesign, name: &String) -> Option<Message> {
    let column = format!("{}.{name}", design.source);
    if design.stamp.as_ref() == Some(name) {
        return Some(msg!("design-stamp", column = column));
    }
    if design.deleted.as_ref() == Some(name) {
        return Some(msg!("design-deletion", column = column));
    }
    let is_fixed = design.fixed.iter().any(|fixed| fixed.name == *name);
    is_fixed.then(|| msg!("design-fixed", column = column))
}

fn is_surprising(column: &DesignedColumn, all: &[DesignedColumn], source: &[String]) -> bool {
    match column.role {
        ColumnUse::Untracked => true,
        // Beside a column that follows the changes, the first value is kept on purpose.
        ColumnUse::Type0 => {
            let follows = |other: &DesignedColumn| other.role != ColumnUse::Type0;
            !all.iter()
                .any(|other| other.of.is_some() && other.of == column.of && follows(other))
        }
        // It stays empty, or has the name of a column that it is not filled from.
        ColumnUse::Free => column.never_filled || source.contains(&column.name),
        _ => false,
    }
}

fn is_copied(design: &LoadDesign, source_column: &String) -> bool {
    let mut columns = design.columns.iter().chain(&design.current_columns);
    columns.any(|column| column.of.as_ref() == Some(source_column))
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::message::Language;

    fn copy(name: &str, role: ColumnUse, of: &str) -> DesignedColumn {
        DesignedColumn {
            name: name.to_owned(),
            role,
            of: Some(of.to_owned()),
            ..DesignedColumn::default()
        }
    }

    fn design_with(columns: Vec<DesignedColumn>) -> LoadDesign {
        LoadDesign {
            source: "stg".to_owned(),
            dimension: "dim".to_owned(),
            key: vec!["sku".to_owned()],
            columns,
            ..LoadDesign::default()
        }
    }

    #[test]
    fn what_a_load_forgets_is_marked() {
        let design = design_with(vec![
            copy("sku", ColumnUse::Key, "sku"),
            copy("town", ColumnUse::Type2, "city"),
            copy("first_town", ColumnUse::Type0, "city"),
            copy("segment", ColumnUse::Type0, "segment"),
        ]);
        let source = SourceColumns {
            all: ["sku", "city", "segment", "price", "line"]
                .map(String::from)
                .into(),
            generated: vec!["line".to_owned()],
        };

        let phrases = Phrases::of_engine(Language::En);
        let sentences = describe(&design, &source, &Spellings::default(), &phrases);
        let marked = sentences.iter().filter(|sentence| sentence.is_surprising);
        assert_eq!(
            marked.map(|sentence| &sentence.text).collect::<Vec<_>>(),
            [
                "segment: changes are ignored. It keeps its first value (Type 0).",
                "stg.price: its values reach no column that is checked.",
            ]
        );
    }

    #[test]
    fn every_role_has_its_own_words_in_every_language() {
        let columns = ColumnUse::iter().map(|role| copy("a", role, "b"));
        let design = design_with(columns.collect());

        for language in Language::ALL {
            let (source, spellings) = Default::default();
            let sentences = describe(&design, &source, &spellings, &Phrases::of_engine(language));
            let mut texts: Vec<&String> = sentences.iter().map(|it| &it.text).collect();
            texts.sort();
            texts.dedup();
            assert_eq!(texts.len(), sentences.len(), "{language}");
        }
    }

    #[test]
    fn what_was_tried_is_not_assumed() {
        let phrases = Phrases::of_engine(Language::En);
        let mut design = design_with(Vec::new());
        let mentions_duplicates = |design: &LoadDesign| {
            let assumed = assumptions(design, &Given::default());
            assumed
                .iter()
                .any(|it| phrases.say(it).contains("Duplicates"))
        };

        assert!(mentions_duplicates(&design));
        design.tries.duplicates = true;
        assert!(!mentions_duplicates(&design));
    }
}
