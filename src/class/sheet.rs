//! The gradebook as CSV. Spreadsheets and scripts read it, so its columns are released.

use crate::csv;
use crate::protocol::{GradeCell, Gradebook, Learner, Standing};
use crate::value::Value;

/// After the learner's name, and a column for each exercise.
const LAST_COLUMNS: &str = "total out_of to_look_at saw_solution dialects files notes";

pub fn csv(book: &Gradebook) -> String {
    let mut header = vec![Value::from("learner")];
    header.extend(
        book.columns
            .iter()
            .map(|it| Value::from(it.exercise.as_str())),
    );
    header.extend(LAST_COLUMNS.split(' ').map(Value::from));

    let mut text = csv::line(&header);
    for learner in &book.learners {
        text += &csv::line(&row(book, learner));
    }
    text
}

fn row(book: &Gradebook, learner: &Learner) -> Vec<Value> {
    let (mut saw_solution, mut dialects) = (Vec::new(), Vec::new());
    for (column, cell) in book.columns.iter().zip(&learner.cells) {
        if cell.saw_solution {
            saw_solution.push(column.exercise.clone());
        }
        if let Some(attempt) = cell.attempts.first() {
            let dialect = book.answers[attempt.answer].dialect;
            dialects.push(format!("{}: {dialect}", column.exercise));
        }
    }
    let own_notes = book
        .notes
        .iter()
        .filter(|it| learner.files.contains(&it.file));
    let notes: Vec<String> = own_notes
        .map(|note| format!("{}: {}", note.file, note.message))
        .collect();

    let mut row = vec![Value::from(learner.name.as_str())];
    row.extend(learner.cells.iter().map(score));
    row.extend([
        Value::from(learner.total.to_string()),
        Value::from(book.columns.len()),
        Value::from(learner.to_look_at),
        list(&saw_solution),
        list(&dialects),
        list(&learner.files),
        list(&notes),
    ]);
    row
}

/// An answer with no score has a word, so that it is never taken for a zero or for no attempt.
fn score(cell: &GradeCell) -> Value {
    match (cell.score, cell.standing) {
        (Some(score), _) => score.to_string().into(),
        (None, Standing::NotAttempted) => Value::Null,
        (None, Standing::Error) => "limit".into(),
        (None, standing) => <&str>::from(standing).into(),
    }
}

fn list(items: &[String]) -> Value {
    if items.is_empty() {
        return Value::Null;
    }
    items.join("; ").into()
}
