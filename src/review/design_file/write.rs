//! Writes a design for a person to edit: a line for each setting and column, with short comments.

use serde_json::json;
use strum::IntoEnumIterator;

use super::{FORMAT, NULL};
use crate::message::{Message, Phrases};
use crate::msg;
use crate::protocol::{ColumnUse, DesignedColumn, Ends, LoadDesign, Missing};

/// How many roles a line of a comment lists.
const ROLES_PER_LINE: usize = 8;

/// Of a partial design, only what is known is written.
pub fn write(design: &LoadDesign, phrases: &Phrases) -> String {
    let title = comment(msg!("design-file-title"), phrases);
    format!("{title}format = {FORMAT}\n\n{}", body(design, "", phrases))
}

/// As the `[design]` of an `exercise.toml`.
pub fn write_in_lesson(design: &LoadDesign, phrases: &Phrases) -> String {
    format!("[design]\n{}", body(design, "design.", phrases))
}

/// `parent` goes before the name of each heading.
fn body(design: &LoadDesign, parent: &str, phrases: &Phrases) -> String {
    let mut text = tables(design);
    if design.columns.is_empty() {
        return text;
    }

    text += "\n";
    text += &conventions(design);
    text += "\n";
    text += &comment(msg!("design-file-roles"), phrases);
    let roles: Vec<&str> = ColumnUse::iter().map(Into::into).collect();
    for line in roles.chunks(ROLES_PER_LINE) {
        text += &format!("#   {}\n", line.join(", "));
    }
    text += &columns(&format!("{parent}columns"), &design.columns);
    if !design.current_columns.is_empty() {
        text += "\n";
        text += &columns(&format!("{parent}current_columns"), &design.current_columns);
    }

    // The dimension of a query has no source.
    if parent.is_empty() || !design.source.is_empty() {
        text += &of_source(design, parent, phrases);
    }
    text
}

fn of_source(design: &LoadDesign, parent: &str, phrases: &Phrases) -> String {
    let mut text = "\n".to_owned();
    text += &comment(msg!("design-file-fixed"), phrases);
    text += &format!("[{parent}fixed]\n");
    for fixed in &design.fixed {
        let value = fixed.value.as_deref().unwrap_or(NULL);
        text += &setting(&bare_or_quoted(&fixed.name), value);
    }

    let tries = design.tries;
    text += "\n";
    text += &comment(msg!("design-file-tries"), phrases);
    text += &format!("[{parent}tries]\n");
    text += &format!("duplicates = {}\n", tries.duplicates);
    text += &format!("twice_a_day = {}\n", tries.twice_a_day);
    text += &format!("late_rows = {}\n", tries.late_rows);
    text + &format!("lost_connection = {}\n", tries.lost_connection)
}

pub fn comment(message: Message, phrases: &Phrases) -> String {
    format!("# {}\n", phrases.say(&message).replace('\n', " "))
}

/// What to put in a file to choose one design over the others, each line under its heading.
pub fn lines_that_differ(design: &LoadDesign, others: &[&LoadDesign], phrases: &Phrases) -> String {
    let others: Vec<String> = others.iter().map(|it| write(it, phrases)).collect();
    let is_shared = |line: &str| others.iter().all(|it| it.lines().any(|own| own == line));

    let text = write(design, phrases);
    let mut differing = String::new();
    let mut heading = None;
    for line in text.lines() {
        if line.starts_with('[') {
            heading = Some(line);
        } else if !line.is_empty() && !line.starts_with('#') && !is_shared(line) {
            for shown in heading.take().into_iter().chain([line]) {
                differing += &format!("{shown}\n");
            }
        }
    }

    // It may differ only by what it leaves out, which no partial file can say.
    if differing.is_empty() {
        text
    } else {
        differing
    }
}

fn tables(design: &LoadDesign) -> String {
    let mut text = String::new();
    for (key, name) in [("source", &design.source), ("dimension", &design.dimension)] {
        if !name.is_empty() {
            text += &setting(key, name);
        }
    }
    if let Some(name) = &design.current_table {
        text += &setting("current_table", name);
    }
    if !design.key.is_empty() {
        text += &format!("key = {}\n", list(design.key.iter().map(String::as_str)));
    }
    text
}

fn conventions(design: &LoadDesign) -> String {
    let has = |role| design.columns.iter().any(|column| column.role == role);

    let mut text = choice("missing", design.missing, Missing::iter());
    if has(ColumnUse::ValidTo) {
        text += &choice("ends", design.ends, Ends::iter());
        text += &setting("open_end", design.open_end.as_deref().unwrap_or(NULL));
    }
    if let Some(step) = design.end_step {
        text += &format!("end_step = {step}\n");
    }

    for (key, value) in [
        ("first_start", &design.first_start),
        ("stamp", &design.stamp),
        ("deleted", &design.deleted),
    ] {
        if let Some(value) = value {
            text += &setting(key, value);
        }
    }
    for (key, is_set) in [
        ("whole_days", design.whole_days),
        ("dated_by_source", design.dated_by_source),
        ("superseded_only", design.superseded_only),
    ] {
        if is_set {
            text += &format!("{key} = true\n");
        }
    }
    text
}

fn columns(heading: &str, columns: &[DesignedColumn]) -> String {
    let names: Vec<String> = columns.iter().map(|it| bare_or_quoted(&it.name)).collect();
    let width = names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);

    let mut text = format!("[{heading}]\n");
    for (name, column) in names.iter().zip(columns) {
        text += &format!(
            "{name:width$} = {{ {} }}\n",
            column_settings(column).join(", ")
        );
    }
    text
}

fn column_settings(column: &DesignedColumn) -> Vec<String> {
    let mut settings = vec![format!("role = {}", quoted(column.role.into()))];
    let goes_without_saying = |of: &&String| column.role.is_copy() && **of == column.name;
    if let Some(name) = column.of.as_ref().filter(|of| !goes_without_saying(of)) {
        settings.push(format!("of = {}", quoted(name)));
    }
    if !column.cleaned.is_empty() {
        let cleanings = column
            .cleaned
            .iter()
            .map(|cleaning| <&str>::from(*cleaning));
        settings.push(format!("cleaned = {}", list(cleanings)));
    }
    if let Some(value) = &column.if_null {
        settings.push(format!("if_null = {}", quoted(value)));
    }
    if let Some((yes, no)) = &column.values {
        settings.push(format!("values = {}", list([yes.as_str(), no.as_str()])));
    }
    if let Some(first) = column.first {
        settings.push(format!("first = {first}"));
    }
    if column.starts_filled {
        settings.push("starts_filled = true".to_owned());
    }
    settings
}

pub fn setting(key: &str, value: &str) -> String {
    format!("{key} = {}\n", quoted(value))
}

/// With all that it could be in a comment.
fn choice<T: Into<&'static str>>(key: &str, chosen: T, all: impl Iterator<Item = T>) -> String {
    let all: Vec<&str> = all.map(Into::into).collect();
    format!("{key} = {}  # {}\n", quoted(chosen.into()), all.join(", "))
}

pub fn list<'t>(texts: impl IntoIterator<Item = &'t str>) -> String {
    let items: Vec<String> = texts.into_iter().map(quoted).collect();
    format!("[{}]", items.join(", "))
}

fn bare_or_quoted(key: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    if !key.is_empty() && key.chars().all(is_bare) {
        return key.to_owned();
    }
    quoted(key)
}

/// TOML has all of JSON's escapes.
pub fn quoted(text: &str) -> String {
    json!(text).to_string()
}
