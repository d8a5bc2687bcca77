//! The tables of a finding, as its reader is to see them.

use super::spelling::Spellings;
use super::subject::Subject;
use crate::grade::{Finding, rerun_time};
use crate::msg;

/// After this its columns no longer have the names and places that the exercise gives them.
pub fn make_readable(finding: &mut Finding, subject: &Subject) {
    let source = &finding.exercise.source.table;
    let example = &mut finding.counterexample;
    let spellings = Spellings::new(subject, &source.name);

    // A review has one source, and so one input for each day.
    let extracts = std::mem::take(&mut example.inputs);
    for (mut extract, day) in extracts.into_iter().zip(&example.history.days) {
        spellings.in_names(&mut extract.columns);
        example.inputs.push(extract.clone());

        if day.rerun {
            let time = rerun_time(day.at).to_string();
            extract.title = msg!("review-heading-rerun", table = &source.name, date = time);
            example.inputs.push(extract);
        }
    }
    for input in &mut example.inputs {
        input.title = spellings.in_message(&input.title);
    }

    if let Some(difference) = &mut example.difference {
        Spellings::new(subject, &difference.name).in_names(&mut difference.columns);
    }
}
