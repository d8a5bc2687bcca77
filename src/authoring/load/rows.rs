//! Rows as `exercise.toml` writes them.

use crate::course::Field;
use crate::scd::Row;
use crate::value::Value;

/// A string of several lines, with these columns lined up.
pub fn as_toml(rows: &[Row], columns: &[usize]) -> String {
    let width_of = |&column: &usize| {
        let lengths = rows.iter().map(|row| spelled(&row[column]).chars().count());
        lengths.max().unwrap_or(0)
    };
    let widths: Vec<usize> = columns.iter().map(width_of).collect();

    let mut lines = String::new();
    for row in rows {
        let mut cells = Vec::new();
        for (&column, &width) in columns.iter().zip(&widths) {
            cells.push(format!("{:width$}", spelled(&row[column])));
        }
        lines += cells.join(" | ").trim_end();
        lines += "\n";
    }
    let escaped = lines.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"\"\"\n{escaped}\"\"\"")
}

/// Whether a row can have the value, and be read back with it. A lesson's rules also promise that no
/// text holds the symbols that a load may take for its own.
pub fn can_be_written(field: &Field, value: &Value) -> bool {
    let text = spelled(value);
    let is_barred = |letter: char| letter.is_control() || "|^~".contains(letter);
    !text.contains(is_barred) && field.ty.read(text.trim()).as_ref() == Some(value)
}

fn spelled(value: &Value) -> String {
    match value.as_text() {
        Some("") => "''".to_owned(),
        _ => value.to_string(),
    }
}
