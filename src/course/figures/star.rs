//! A star schema: a fact table, with up to two dimensions above it and two below. The boxes are
//! text, and only the lines between them are drawn.

use serde::Deserialize;

use super::words::{Reader, Words};
use crate::course::markdown::escaped;
use crate::message::Message;
use crate::msg;

const IN_A_ROW: usize = 2;
const MOST_DIMENSIONS: usize = 2 * IN_A_ROW;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Star {
    facts: Table,
    dimensions: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    table: String,
    says: Words,
    columns: Vec<String>,
}

impl Star {
    pub fn check(&self) -> Result<(), Message> {
        if !(1..=MOST_DIMENSIONS).contains(&self.dimensions.len()) {
            return Err(msg!("figure-dimensions", most = MOST_DIMENSIONS));
        }
        Ok(())
    }

    pub fn html(&self, reader: &Reader) -> String {
        let (above, below) = self
            .dimensions
            .split_at(self.dimensions.len().min(IN_A_ROW));

        let mut html = self.row(above, reader) + &lines(above.len(), "100%", "0");
        let is_key = |column: &str| self.dimensions.iter().any(|it| it.has(column));
        let facts = self.facts.html(&msg!("figure-facts"), &is_key, reader);
        html += &format!(r#"<div class="boxes facts">{facts}</div>"#);
        if !below.is_empty() {
            html += &(lines(below.len(), "0", "100%") + &self.row(below, reader));
        }
        format!(r#"<div class="star">{html}</div>"#)
    }

    fn row(&self, dimensions: &[Table], reader: &Reader) -> String {
        let is_key = |column: &str| self.facts.has(column);

        let mut boxes = String::new();
        for dimension in dimensions {
            boxes += &dimension.html(&msg!("figure-dimension"), &is_key, reader);
        }
        format!(r#"<div class="boxes">{boxes}</div>"#)
    }
}

impl Table {
    fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|own| own == column)
    }

    /// The columns that join it to another table stand out.
    fn html(&self, kind: &Message, is_key: &dyn Fn(&str) -> bool, reader: &Reader) -> String {
        let mut columns = Vec::new();
        for column in &self.columns {
            columns.push(match is_key(column) {
                true => format!("<b>{}</b>", escaped(column)),
                false => escaped(column),
            });
        }

        let (kind, name) = (reader.say(kind), escaped(&self.table));
        let (says, columns) = (reader.html(&self.says), columns.join(", "));
        format!(
            "<div><small>{kind}</small><strong>{name}</strong><p>{says}</p><samp>{columns}</samp></div>"
        )
    }
}

/// From the middle of the fact table to each of a row's boxes, which share the width evenly.
fn lines(count: usize, y_of_facts: &str, y_of_row: &str) -> String {
    let mut svg = String::new();
    for index in 0..count {
        let x = (100 * index + 50) / count;
        svg += &format!(r#"<line x1="50%" y1="{y_of_facts}" x2="{x}%" y2="{y_of_row}"/>"#);
    }
    format!(r#"<svg width="100%" height="22" aria-hidden="true">{svg}</svg>"#)
}
