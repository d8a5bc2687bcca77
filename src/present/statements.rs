//! What the statements of a run gave: their results, their notices, and a step for each.

use chrono::NaiveDateTime;

use super::Presenter;
use super::listing::Listing;
use crate::protocol::{Grid, GridKind, Step, WorkspaceView};
use crate::span::Span;
use crate::sql::{Database, Output, Report, Rules, Table};

const MOST_RESULTS: usize = 10;
const MOST_NOTICES: usize = 200;
const MOST_STEPS: usize = 200;

impl Presenter<'_> {
    /// What some statements did to the tables, and what they gave.
    pub fn statements(
        &mut self,
        reports: &[Report],
        before: &Database,
        after: &Database,
        now: NaiveDateTime,
    ) -> WorkspaceView {
        WorkspaceView {
            results: self.results(reports, after.rules()),
            notices: self.notices(reports),
            ..self.tables(before, after, now)
        }
    }

    /// The same for one statement of a run that began on `start`.
    pub fn one_statement(
        &mut self,
        reports: &[Report],
        step: usize,
        start: &Database,
        now: NaiveDateTime,
    ) -> WorkspaceView {
        let before = database_after(&reports[..step], start);
        let after = database_after(&reports[..=step], start);
        self.statements(&reports[step..=step], before, after, now)
    }

    /// The results of the last few queries.
    pub fn results(&mut self, reports: &[Report], rules: &Rules) -> Vec<Grid> {
        let mut results = Vec::new();
        for output in reports.iter().flat_map(|report| &report.outputs) {
            if let Output::Rows { columns, rows } = output {
                results.push((columns, rows));
            }
        }

        let first_shown = results.len().saturating_sub(MOST_RESULTS);
        let mut grids = Vec::new();
        for (columns, rows) in &results[first_shown..] {
            let table = Table::new(columns.to_vec()).with_rows(rows.to_vec());
            let mut listing = Listing::of_table("", GridKind::Result, None, &table, rules);
            self.mark_validity(&mut listing);
            grids.push(self.grids.keep(listing));
        }
        grids
    }

    pub fn notices(&self, reports: &[Report]) -> Vec<String> {
        reports
            .iter()
            .flat_map(|report| report.remarks(self.phrases))
            .take(MOST_NOTICES)
            .collect()
    }
}

/// A step for each of the first statements of `script`.
pub fn steps(reports: &[Report], script: &str) -> Vec<Step> {
    let mut steps = Vec::new();
    for report in reports.iter().take(MOST_STEPS) {
        let rows = match report.rows() {
            Some((_, rows)) => rows.len(),
            None => report.affected(),
        };
        steps.push(Step {
            span: report.span,
            word: first_word(report.span.text(script)).to_uppercase(),
            rows,
        });
    }
    steps
}

/// A statement that we added to a script has no place in it, and only a word.
pub fn name_our_steps(steps: &mut [Step], word_if_ours: impl Fn(Span) -> Option<&'static str>) {
    for step in steps {
        if let Some(word) = word_if_ours(step.span) {
            (step.span, step.word) = (Span::default(), word.to_owned());
        }
    }
}

/// The tables as these first statements of a run left them.
pub fn database_after<'d>(reports: &'d [Report], start: &'d Database) -> &'d Database {
    let latest = reports
        .iter()
        .rev()
        .find_map(|report| report.after.as_ref());
    latest.unwrap_or(start)
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphabetic())
        .find(|word| !word.is_empty())
        .unwrap_or_default()
}
