//! The lines of a text that stand for something that is told from the exercise, and so stays true
//! when that is edited.
//!
//! ```text
//! <!-- rules -->    the rules that are checked
//! <!-- tables -->   the definitions in its tables.sql
//! <!-- result -->   what its query gives on the sample rows there
//! ```

use std::collections::BTreeMap;

use strum::VariantArray;

use super::rules::Topic;
use super::text::Insertion;
use super::{Answer, Exercise, LessonKind};
use crate::message::{Argument, Language, Message, Phrases};
use crate::sql::{Options, Script, Session};

const MOST_ROWS_SHOWN: usize = 12;

impl Exercise {
    /// A part of a text, with its tables and its result in the place of their lines.
    pub(super) fn expanded(&self, markdown: &str) -> String {
        let mut expanded = String::new();
        for line in markdown.lines() {
            match Insertion::in_line(line) {
                Some(Insertion::Tables) => expanded += &self.definitions_as_markdown(),
                Some(Insertion::Result) => {
                    expanded += &self.result_as_markdown().unwrap_or_default()
                }
                _ => expanded += line,
            }
            expanded.push('\n');
        }
        expanded
    }

    /// A list under each heading. Where dialects differ, each has a section with its own list.
    pub(super) fn rules_as_markdown(&self, language: Language) -> String {
        let phrases = Phrases::of_engine(language);
        let item = |rule| format!("- {}\n", phrases.say(&with_code_spans(rule)));

        let mut markdown = String::new();
        for &topic in Topic::VARIANTS {
            let mut readers: BTreeMap<String, Vec<&str>> = BTreeMap::new();
            for &dialect in &self.dialects {
                let list = self.rules_on(topic, dialect).into_iter().map(item);
                readers
                    .entry(list.collect())
                    .or_default()
                    .push(dialect.id());
            }

            let heading = phrases.say(&topic.heading());
            for (list, dialects) in readers.iter().filter(|(list, _)| !list.is_empty()) {
                let dialects = dialects.join(" ");
                markdown += &format!("<!-- in {dialects} -->\n**{heading}**\n\n{list}\n");
            }
        }
        markdown
    }

    /// The INSERTs are left out: the page shows the rows that count, and a load's samples don't.
    fn definitions_as_markdown(&self) -> String {
        let Some(tables) = self.lesson_tables() else {
            return String::new();
        };
        let sql = tables.script();

        let mut statements = Vec::new();
        for span in Script::parse(sql, self.dialects[0]).spans() {
            let text = span.text(sql).trim().trim_end_matches(';');
            let opening = text.to_uppercase();
            if !opening.starts_with("INSERT") && !opening.starts_with("SET IDENTITY_INSERT") {
                statements.push(format!("{text};\n"));
            }
        }
        let code = statements.join("\n");
        let fence = "`".repeat(longest_run_of_backticks(&code).max(2) + 1);
        format!("{fence}sql fragment\n{code}{fence}\n")
    }

    fn result_as_markdown(&self) -> Option<String> {
        let tables = self
            .lesson_tables()
            .filter(|_| self.kind == LessonKind::Query)?;
        let Answer::Sql(solution) = self.solutions.values().next()? else {
            return None;
        };
        let installed = tables.install(solution).ok()?;
        let samples = tables.start(installed.database, self, &self.example);
        let today = self.example.loads()[0].at;
        let reports = Session::new(samples, today, Options::default()).run(&installed.script);
        let (columns, rows) = reports.iter().rev().find_map(|report| report.rows())?;

        let mut table = table_row(columns.iter().map(|column| column.name.to_lowercase()));
        table += &format!("|{}\n", "---|".repeat(columns.len()));
        for row in rows.iter().take(MOST_ROWS_SHOWN) {
            table += &table_row(row.iter().map(ToString::to_string));
        }
        if rows.len() > MOST_ROWS_SHOWN {
            table += "| … |\n";
        }
        Some(table)
    }
}

fn table_row(cells: impl Iterator<Item = String>) -> String {
    let mut row = "|".to_owned();
    for cell in cells {
        if !cell.is_empty() {
            row += &format!(" {}", code_span(&cell).replace('|', "\\|"));
        }
        row += " |";
    }
    row + "\n"
}

/// Every text in a rule is a name or a value, in which Markdown must see no markup.
fn with_code_spans(mut message: Message) -> Message {
    for (_, argument) in &mut message.args {
        match argument {
            Argument::Message(inner) => *inner = with_code_spans(inner.clone()),
            Argument::Text(text) => *text = code_span(text),
            _ => {}
        }
    }
    message
}

pub fn code_span(text: &str) -> String {
    let text = text.replace('\n', " ");
    match longest_run_of_backticks(&text) {
        0 => format!("`{text}`"),
        longest => format!("{0} {text} {0}", "`".repeat(longest + 1)),
    }
}

fn longest_run_of_backticks(text: &str) -> usize {
    let runs = text.split(|letter| letter != '`');
    runs.map(str::len).max().unwrap_or(0)
}
