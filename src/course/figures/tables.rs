//! A figure of small tables, one under the other. Rows that belong together have the same tag, which
//! is shown as a letter and a colour. Being tables, they are their own text form.

use serde::Deserialize;

use super::words::{Reader, Words};
use crate::course::markdown::escaped;
use crate::message::Message;
use crate::msg;

/// Each has a colour in the style sheet.
const TAGS: [&str; 4] = ["A", "B", "C", "D"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    /// What leads to it from the table above.
    step: Option<Words>,
    title: Words,
    columns: Vec<Words>,
    /// A line for each, with `|` between its cells, after any tag: `[A] 1 | Marc`.
    rows: String,
}

impl Table {
    pub fn check(&self) -> Result<(), Message> {
        for line in self.lines() {
            if read_row(line).1.len() != self.columns.len() {
                return Err(msg!("figure-cells", row = line, count = self.columns.len()));
            }
        }
        Ok(())
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.rows.lines().map(str::trim);
        lines.filter(|line| !line.is_empty())
    }

    fn html(&self, reader: &Reader) -> String {
        let mut head = "<td></td>".to_owned();
        for column in &self.columns {
            head += &format!("<th>{}</th>", reader.html(column));
        }
        let rows: String = self.lines().map(row_as_html).collect();

        let title = reader.html(&self.title);
        let table = format!("<table><caption>{title}</caption><tr>{head}</tr>{rows}</table>");
        // A table that scrolls sideways must be within reach of the keyboard.
        format!(r#"<div class="sheet" tabindex="0">{table}</div>"#)
    }
}

pub fn html(tables: &[Table], reader: &Reader) -> String {
    let mut html = String::new();
    for table in tables {
        if let Some(step) = &table.step {
            html += &format!(r#"<p class="step">{}</p>"#, reader.html(step));
        }
        html += &table.html(reader);
    }
    html
}

/// Its tag, which may be empty, and its cells.
fn read_row(line: &str) -> (&str, Vec<&str>) {
    let tagged = TAGS.into_iter().find_map(|tag| {
        let rest = line.strip_prefix(&format!("[{tag}]"))?;
        Some((tag, rest))
    });
    let (tag, cells) = tagged.unwrap_or(("", line));
    (tag, cells.split('|').map(str::trim).collect())
}

fn row_as_html(line: &str) -> String {
    let (tag, cells) = read_row(line);

    let mut html = format!(r#"<tr data-tag="{tag}"><td>{tag}</td>"#);
    for cell in cells {
        html += &match cell {
            "NULL" => r#"<td class="null">NULL</td>"#.to_owned(),
            _ => format!("<td>{}</td>", escaped(cell)),
        };
    }
    html + "</tr>"
}
