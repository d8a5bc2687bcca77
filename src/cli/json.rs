//! Results and errors as `--format json` prints them. Rows are written here and not by serde, whose
//! numbers cannot hold every decimal.

use serde_json::json;

use crate::message::Phrases;
use crate::protocol::{Points, ReportedKind};
use crate::sql::{Column, Error, Report};
use crate::value::Value;

/// The line for one top-level statement: its error, or its last result, or its count of rows.
pub fn json_report(report: &Report, phrases: &Phrases) -> String {
    if let Some(error) = &report.error {
        return json!({ "error": json_error(error, phrases) }).to_string();
    }
    let Some((columns, rows)) = report.rows() else {
        return format!("{{\"affected\": {}}}", report.affected());
    };

    let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
    let cell = |(column, cell): (&Column, &Value)| {
        column
            .as_json_array(cell)
            .unwrap_or_else(|| json_cell(cell))
    };
    let rows = json_list(
        rows.iter()
            .map(|row| json_list(columns.iter().zip(row).map(cell))),
    );
    format!("{{\"columns\": {}, \"rows\": {rows}}}", json!(names))
}

/// A cell as `scd run --format json` prints it. Numbers keep every digit, and what JSON has no type
/// for is text.
pub fn json_cell(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Bool(_) | Value::Int(_) | Value::Decimal(_) => value.to_string(),
        Value::Float(float) if float.is_finite() => json!(float).to_string(),
        Value::Items(items) => json_list(items.iter().map(json_cell)),
        other => json!(other.to_string()).to_string(),
    }
}

pub fn json_error(error: &Error, phrases: &Phrases) -> serde_json::Value {
    let start = error.span.known().map(|span| span.start);
    json!({
        "kind": ReportedKind::from(error.kind),
        "message": error.say(phrases),
        "line": start.map(|start| start.line),
        "column": start.map(|start| start.column),
    })
}

fn json_list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    format!("[{}]", items.join(", "))
}

/// A score as a number, such as 0.85, or `null` for none.
pub fn json_points(points: Option<Points>) -> serde_json::Value {
    json!(points.map(|points| f64::from(points.0) / f64::from(Points::FULL.0)))
}
