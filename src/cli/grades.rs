//! What `scd check` prints for each answer, in its three formats. Scripts read the JSON and the
//! CSV, so their keys and columns are released.

use clap::ValueEnum;
use serde_json::json;

use super::json::{json_error, json_points};
use super::output::{print, warn};
use super::submissions::{Held, Submission};
use super::table::text_table;
use super::underline::underlined_at;
use crate::course::Exercise;
use crate::grade::{Counterexample, Outcome};
use crate::message::{Message, Phrases};
use crate::protocol::{Answer, Points, RuleState, Verdict};
use crate::span::Span;
use crate::value::Value;
use crate::{csv, msg};

/// In place of a verdict: for a file that could not be read, and for an export with no attempt.
const UNREADABLE: &str = "unreadable";
const NOT_ATTEMPTED: &str = "not-attempted";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

pub struct GradePrinter<'a> {
    pub format: Format,
    pub exercise: &'a Exercise,
    pub phrases: &'a Phrases,
}

impl GradePrinter<'_> {
    pub fn print_header(&self) {
        if self.format == Format::Csv {
            print(CsvGrade::HEADER);
        }
    }

    /// `score` takes about as long as the check did, and only the JSON has it.
    pub fn print_outcome(
        &self,
        submission: &Submission,
        outcome: &Outcome,
        score: impl FnOnce() -> Option<Points>,
    ) {
        match self.format {
            Format::Text => print(self.text(submission, outcome)),
            Format::Json => {
                let mut line = self.json(submission, outcome);
                line["score"] = json_points(score());
                print(format!("{line}\n"));
            }
            Format::Csv => {
                let grade = CsvGrade {
                    verdict: outcome.verdict.id(),
                    diagnosis: outcome.diagnosis().map(|diagnosis| diagnosis.id()),
                    histories: outcome.histories,
                    message: &outcome.say(self.phrases),
                };
                print(grade.line(submission));
            }
        }
    }

    pub fn print_unreadable(&self, submission: &Submission, reason: &str) {
        if self.format == Format::Text {
            warn(format!("error: {reason}\n"));
        } else {
            self.print_without_outcome(submission, UNREADABLE, reason);
        }
    }

    pub fn print_not_attempted(&self, submission: &Submission) {
        let message = self.phrases.say(&msg!("class-not-attempted"));
        self.print_without_outcome(submission, NOT_ATTEMPTED, &message);
    }

    fn print_without_outcome(&self, submission: &Submission, verdict: &str, message: &str) {
        match self.format {
            Format::Text => print(format!("{}: {verdict}\n{message}\n", submission.name)),
            Format::Json => {
                let line = json!({
                    "file": submission.name,
                    "verdict": verdict,
                    "message": message,
                });
                print(format!("{line}\n"));
            }
            Format::Csv => {
                let grade = CsvGrade {
                    verdict,
                    diagnosis: None,
                    histories: 0,
                    message,
                };
                print(grade.line(submission));
            }
        }
    }

    fn json(&self, submission: &Submission, outcome: &Outcome) -> serde_json::Value {
        let mut line = json!({
            "file": submission.name,
            "dialect": submission.dialect,
            "verdict": outcome.verdict,
            "histories": outcome.histories,
            "message": outcome.say(self.phrases),
        });

        if let Some(diagnosis) = outcome.diagnosis() {
            line["diagnosis"] = diagnosis.id().into();
        }
        if let Some(example) = &outcome.counterexample {
            line["counterexample"] = json!({
                "customers": example.customers,
                "loads": example.history.loads().len(),
            });
        }
        if let Some(located) = &outcome.error {
            line["error"] = json_error(&located.error, self.phrases);
        }
        if let Some(hint) = &outcome.hint {
            let span = hint.span.known();
            line["hint"] = json!({
                "message": self.phrases.say(&hint.message),
                "file": hint.file,
                "line": span.map(|span| span.start.line),
                "column": span.map(|span| span.start.column),
                "end_line": span.map(|span| span.end.line),
                "end_column": span.map(|span| span.end.column),
            });
        }
        if !outcome.warnings.is_empty() {
            let warnings = outcome.warnings.iter().map(|it| self.phrases.say(it));
            line["warnings"] = warnings.collect();
        }

        let mut rules = Vec::new();
        for (rule, state) in &outcome.rules {
            let holds = *state == RuleState::Holds;
            rules.push(json!({ "rule": rule.id(), "holds": holds, "state": state }));
        }
        line["rules"] = rules.into();
        line
    }

    fn text(&self, submission: &Submission, outcome: &Outcome) -> String {
        let mut text = submission.name.clone();
        if submission.is_from_export {
            text += &format!(" ({})", submission.dialect);
        }
        text += &format!(": {}\n", outcome.verdict.id());

        let message = outcome.say(self.phrases);
        match &outcome.error {
            Some(it) => text += &self.placed(submission, &message, &it.file, it.error.span),
            None => text += &format!("{message}\n"),
        }
        if let Some(hint) = &outcome.hint {
            let message = self.phrases.say(&hint.message);
            text += &self.placed(submission, &message, &hint.file, hint.span);
        }
        for warning in &outcome.warnings {
            let warning = msg!("check-warns", warning = warning.clone());
            text += &format!("{}\n", self.phrases.say(&warning));
        }

        if let Some(example) = &outcome.counterexample {
            text += &counterexample_text(example, self.phrases);
        }
        if outcome.verdict != Verdict::Pass && !outcome.rules.is_empty() {
            text += &self.checklist(outcome);
        }
        text
    }

    /// A message, with the lines that it is about if it is known in which file they are.
    fn placed(
        &self,
        submission: &Submission,
        message: &str,
        file: &Option<String>,
        span: Span,
    ) -> String {
        let (file_name, source) = match (&submission.held, file) {
            (Held::Answer(Answer::Sql(sql)), _) => (&submission.name, sql.as_str()),
            (Held::Answer(Answer::Project(own_files)), Some(file)) => {
                let source = own_files.get(file).or(self.exercise.project.get(file));
                (file, source.map_or("", String::as_str))
            }
            _ => return format!("{message}\n"),
        };
        underlined_at(span, message, file_name, source)
    }

    fn checklist(&self, outcome: &Outcome) -> String {
        let mut text = "\n".to_owned();
        for (rule, state) in &outcome.rules {
            let rule = outcome.rule_message(*rule);
            let (mark, words) = match state {
                RuleState::Holds => ('x', rule),
                RuleState::Broken => (' ', rule),
                RuleState::Untried => ('?', msg!("untried-rule", rule = rule)),
            };
            text += &format!("[{mark}] {}\n", self.phrases.say(&words));
        }
        text
    }
}

/// What came on each day, then the expected rows and the actual ones, and what they do to the report.
pub fn counterexample_text(example: &Counterexample, phrases: &Phrases) -> String {
    let titled_table = |title: &Message, columns: &[String], rows: &[Vec<Value>]| {
        format!("\n{}\n{}", phrases.say(title), text_table(columns, rows))
    };

    let mut text = String::new();
    for input in &example.inputs {
        text += &titled_table(&input.title, &input.columns, &input.rows);
    }

    if let Some(difference) = &example.difference {
        let columns = &difference.columns;
        text += &titled_table(&msg!("heading-expected"), columns, &difference.expected);
        text += &titled_table(&msg!("heading-actual"), columns, &difference.actual);
    }

    if let Some(figures) = &example.figures {
        text += &format!("\n{}\n", phrases.say(&figures.title));
        for (caption, side) in &figures.sides {
            text += &titled_table(caption, &side.columns, &side.rows);
        }
    }
    text
}

struct CsvGrade<'a> {
    verdict: &'a str,
    diagnosis: Option<&'a str>,
    histories: usize,
    message: &'a str,
}

impl CsvGrade<'_> {
    const HEADER: &'static str = "file,dialect,verdict,diagnosis,histories,message\n";

    fn line(&self, submission: &Submission) -> String {
        csv::line(&[
            submission.name.as_str().into(),
            submission.dialect.id().into(),
            self.verdict.into(),
            self.diagnosis.into(),
            self.histories.into(),
            self.message.into(),
        ])
    }
}
