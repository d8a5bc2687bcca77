//! The outcome of a check in words, with its counterexample as grids.

use chrono::NaiveDateTime;

use super::listing::Listing;
use super::{Presenter, error_report};
use crate::grade::{self, Difference, InputTable, Outcome};
use crate::message::Message;
use crate::msg;
use crate::protocol::{CheckedRule, Counterexample, ErrorReport, Grid, Judgement, Mark};
use crate::value::Value;

impl Presenter<'_> {
    pub fn judgement(&mut self, outcome: &Outcome) -> Judgement {
        let mut checklist = Vec::new();
        for (rule, state) in &outcome.rules {
            checklist.push(CheckedRule {
                rule: self.phrases.say(&outcome.rule_message(*rule)),
                state: *state,
            });
        }

        let error = outcome.error.as_ref();
        let counterexample = outcome.counterexample.as_ref();
        Judgement {
            verdict: outcome.verdict,
            histories: outcome.histories,
            diagnosis: outcome.diagnosis(),
            message: outcome.say(self.phrases),
            error: error.map(|error| error_report(error, self.phrases)),
            hint: outcome.hint.as_ref().map(|hint| ErrorReport {
                message: self.phrases.say(&hint.message),
                file: hint.file.clone(),
                span: hint.span.known(),
                ..ErrorReport::default()
            }),
            warnings: outcome
                .warnings
                .iter()
                .map(|it| self.phrases.say(it))
                .collect(),
            checklist,
            counterexample: counterexample.map(|example| self.counterexample(example)),
        }
    }

    pub fn counterexample(&mut self, example: &grade::Counterexample) -> Counterexample {
        let history = &example.history;
        let now = history.days[history.days.len() - 1].at;

        let arrivals = example
            .inputs
            .iter()
            .map(|input| self.input_table(input, now))
            .collect();
        let comparison = match &example.difference {
            Some(difference) => self.expected_and_actual(difference, now),
            None => Vec::new(),
        };

        Counterexample {
            customers: example.customers,
            loads: history.loads().len(),
            history: serde_json::to_string(history).unwrap_or_default(),
            arrivals,
            comparison,
            report: example.figures.as_ref().map(|it| self.report(it)),
        }
    }

    fn input_table(&mut self, input: &InputTable, now: NaiveDateTime) -> Grid {
        let title = self.phrases.say(&input.title);
        let mut listing = Listing::of_rows(&title, &input.columns, &input.rows, &input.rows);

        if let Some(target) = input.dimension.as_ref().and_then(|name| self.target(name)) {
            listing.add_timeline(Some(&target.model), now, &self.stated_dates());
        }
        self.grids.keep(listing)
    }

    fn expected_and_actual(&mut self, difference: &Difference, now: NaiveDateTime) -> Vec<Grid> {
        let columns = &difference.columns;
        let mut expected = self.side(Side {
            title: msg!("heading-expected"),
            columns,
            rows: &difference.expected,
            other_rows: &difference.actual,
            unmatched: Mark::Missing,
        });
        let mut actual = self.side(Side {
            title: msg!("heading-actual"),
            columns,
            rows: &difference.actual,
            other_rows: &difference.expected,
            unmatched: Mark::Extra,
        });

        if let Some(target) = self.target(&difference.name) {
            let model = Some(&target.model);
            expected.add_timeline(model, now, &[]);
            actual.add_timeline(model, now, &[]);

            // Both are drawn again with the stops of both, so that they line up.
            let stops = [&expected.stops[..], &actual.stops].concat();
            expected.add_timeline(model, now, &stops);
            actual.add_timeline(model, now, &stops);
        }
        vec![self.grids.keep(expected), self.grids.keep(actual)]
    }

    /// Marks a side as if the other had been changed into it, and then renames the marks.
    fn side(&self, side: Side) -> Listing {
        let title = self.phrases.say(&side.title);
        let mut listing = Listing::of_rows(&title, side.columns, side.other_rows, side.rows);

        // The rows that only the other side has are shown there.
        listing.rows.retain(|row| row.mark != Mark::Deleted);
        for row in &mut listing.rows {
            row.mark = match row.mark {
                Mark::Same => Mark::Same,
                Mark::Changed => Mark::Differs,
                _ => side.unmatched,
            };
        }
        listing
    }
}

/// The expected rows or the actual ones.
struct Side<'d> {
    title: Message,
    columns: &'d [String],
    rows: &'d [Vec<Value>],
    other_rows: &'d [Vec<Value>],
    /// The mark of a row that the other side has nothing like.
    unmatched: Mark,
}
