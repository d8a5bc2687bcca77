//! A design in plain words, for a review's report and for the rules of a lesson.

use crate::message::Message;
use crate::msg;
use crate::protocol::{
    Cleaning, ColumnUse, DesignedColumn, Ends, FixedColumn, LoadDesign, Missing,
};

pub fn overview(design: &LoadDesign) -> Vec<Message> {
    let mut messages = Vec::new();
    if !design.source.is_empty() && !design.dimension.is_empty() {
        let message = match &design.current_table {
            Some(current) if design.superseded_only => msg!("design-archive", current = current),
            Some(current) => msg!("design-pair", current = current),
            None => msg!("design-tables"),
        };
        let message = message.with("source", &design.source);
        messages.push(message.with("dimension", &design.dimension));
    }
    if !design.key.is_empty() {
        messages.push(msg!("design-key", columns = design.key.join(", ")));
    }
    messages
}

/// "tier (from level): a change makes a new version. Spaces at its ends are removed."
pub fn of_column(design: &LoadDesign, column: &DesignedColumn, shown_name: &str) -> Message {
    let is_copy = !matches!(
        column.role,
        ColumnUse::Previous | ColumnUse::Current | ColumnUse::ChangeDate
    );
    let mut message = match &column.of {
        Some(source) if is_copy && *source != column.name => {
            msg!("design-renamed-column", of = source)
        }
        _ => msg!("design-column"),
    };
    message = message.with("column", shown_name);
    message = message.with("role", of_role(design, column));

    let mut notes: Vec<Message> = column.cleaned.iter().map(of_cleaning).collect();
    if let Some(value) = &column.if_null {
        notes.push(msg!("design-if-null", value = quoted(value)));
    }
    if column.role == ColumnUse::ValidFrom
        && let Some(start) = &design.first_start
    {
        notes.push(msg!("design-first-start", date = start));
    }
    if column.starts_filled {
        notes.push(msg!("design-starts-filled"));
    }
    for note in notes {
        message = msg!("design-with-note", sentence = message, note = note);
    }
    message
}

fn of_role(design: &LoadDesign, column: &DesignedColumn) -> Message {
    let of = column.of.as_ref().unwrap_or(&column.name);
    match column.role {
        ColumnUse::Key if design.key.len() > 1 => msg!("design-part-of-key"),
        ColumnUse::Key => msg!("design-whole-key"),
        ColumnUse::Type0 => msg!("design-type0"),
        ColumnUse::Type1 if has_versions(design) && design.columns.contains(column) => {
            msg!("design-type1-all")
        }
        ColumnUse::Type1 => msg!("design-type1"),
        ColumnUse::Type1Current => msg!("design-type1-current"),
        ColumnUse::Type2 => msg!("design-type2"),
        ColumnUse::Untracked => msg!("design-untracked"),
        ColumnUse::Previous => msg!("design-previous", of = of),
        ColumnUse::Current => msg!("design-current", of = of),

        ColumnUse::SurrogateKey => msg!("design-surrogate-key"),
        ColumnUse::ValidFrom => of_start(design),
        ColumnUse::ValidTo => of_end(design),
        ColumnUse::CurrentFlag => with_flag_values(msg!("design-current-flag"), column),
        ColumnUse::VersionNumber => {
            let first = column.first.unwrap_or(1).to_string();
            msg!("design-version-number", first = first)
        }
        ColumnUse::Hash => msg!("design-hash"),
        ColumnUse::DeletedFlag => with_flag_values(msg!("design-deleted-flag"), column),
        ColumnUse::DeletedAt => msg!("design-deleted-at"),
        ColumnUse::ChangeDate if column.of.is_some() => msg!("design-change-date-of", of = of),
        ColumnUse::ChangeDate => msg!("design-change-date"),
        ColumnUse::Free if column.never_filled => msg!("design-never-filled"),
        ColumnUse::Free => msg!("design-free"),
    }
}

fn of_start(design: &LoadDesign) -> Message {
    match &design.stamp {
        Some(stamp) if design.dated_by_source => msg!("design-start-at-stamp", stamp = stamp),
        _ if design.whole_days => msg!("design-start-on-day"),
        _ => msg!("design-start-at-load"),
    }
}

fn of_end(design: &LoadDesign) -> Message {
    let message = match design.ends {
        Ends::HalfOpen => msg!("design-half-open-end"),
        Ends::Inclusive if design.whole_days => msg!("design-end-day-before"),
        Ends::Inclusive => msg!("design-inclusive-end"),
    };
    if design.superseded_only {
        return message;
    }
    let open = design.open_end.as_deref().unwrap_or("NULL");
    let note = msg!("design-open-end", open = open);
    msg!("design-with-note", sentence = message, note = note)
}

fn with_flag_values(message: Message, column: &DesignedColumn) -> Message {
    match &column.values {
        Some((yes, no)) => message.with("yes", quoted(yes)).with("no", quoted(no)),
        None => message
            .with("yes", msg!("design-true"))
            .with("no", msg!("design-false")),
    }
}

fn of_cleaning(cleaning: &Cleaning) -> Message {
    match cleaning {
        Cleaning::Trim => msg!("design-trim"),
        Cleaning::Upper => msg!("design-upper"),
        Cleaning::Lower => msg!("design-lower"),
        Cleaning::EmptyToNull => msg!("design-empty-to-null"),
    }
}

pub fn of_missing_keys(design: &LoadDesign) -> Message {
    let message = match design.missing {
        Missing::Keep => msg!("design-missing-kept"),
        Missing::Close if has_versions(design) => msg!("design-missing-closed"),
        Missing::Close => msg!("design-missing-deleted"),
        Missing::Flag => msg!("design-missing-flagged"),
        Missing::Marker => msg!("design-missing-marked"),
    };
    message.with("source", &design.source)
}

pub fn of_fixed_column(fixed: &FixedColumn) -> Message {
    let value = fixed.value.as_deref().map_or("NULL".to_owned(), quoted);
    msg!("assumed-fixed", column = &fixed.name, value = value)
}

fn has_versions(design: &LoadDesign) -> bool {
    use ColumnUse::{CurrentFlag, Type2, ValidTo, VersionNumber};
    let mut roles = design.columns.iter().map(|column| column.role);
    roles.any(|role| matches!(role, Type2 | ValidTo | CurrentFlag | VersionNumber))
}

/// A value of a design as SQL has it. Numbers and truth values need no quotes.
fn quoted(value: &str) -> String {
    let is_number = value.parse::<f64>().is_ok_and(f64::is_finite);
    if is_number || matches!(value, "true" | "false" | "NULL") {
        return value.to_owned();
    }
    format!("'{}'", value.replace('\'', "''"))
}
