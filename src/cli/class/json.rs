//! A gradebook as one line of JSON. Scripts read it, so its keys are released.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::cli::json::json_points;
use crate::protocol::{CommonMistake, Grade, GradeCell, Gradebook, Learner};

type Grades = BTreeMap<String, Grade>;

pub fn gradebook(book: &Gradebook, grades: &Grades) -> Value {
    let learners = book.learners.iter().map(|it| learner(it, book, grades));
    let mistakes = book.mistakes.iter().map(|it| mistake(it, book));
    json!({
        "exercises": book.columns,
        "learners": Value::from_iter(learners),
        "mistakes": Value::from_iter(mistakes),
        "notes": book.notes,
    })
}

fn learner(learner: &Learner, book: &Gradebook, grades: &Grades) -> Value {
    let mut cells = serde_json::Map::new();
    for (column, own) in book.columns.iter().zip(&learner.cells) {
        cells.insert(column.exercise.clone(), cell(own, book, grades));
    }
    json!({
        "name": learner.name,
        "files": learner.files,
        "exercises": cells,
        "total": json_points(Some(learner.total)),
        "out_of": book.columns.len(),
        "to_look_at": learner.to_look_at,
    })
}

fn cell(cell: &GradeCell, book: &Gradebook, grades: &Grades) -> Value {
    let mut entry = json!({
        "verdict": cell.standing,
        "score": json_points(cell.score),
        "saw_solution": cell.saw_solution,
        "to_look_at": cell.to_look_at,
        "message": cell.message,
    });
    if let Some(attempt) = cell.attempts.first() {
        let answer = &book.answers[attempt.answer];
        entry["dialect"] = answer.dialect.id().into();
        entry["file"] = attempt.file.as_str().into();
        entry["is_earlier_pass"] = attempt.is_earlier_pass.into();
        if let Some(diagnosis) = grades.get(&answer.key).and_then(|grade| grade.diagnosis) {
            entry["diagnosis"] = diagnosis.id().into();
        }
    }
    entry
}

fn mistake(mistake: &CommonMistake, book: &Gradebook) -> Value {
    let learners = || mistake.learners.iter().map(|&row| &book.learners[row]);
    let first = &book.learners[mistake.learners[0]];

    let mut example = json!({ "learner": first.name, "message": mistake.message });
    if let Some(attempt) = first.cells[mistake.column].attempts.first() {
        let answer = &book.answers[attempt.answer];
        example["dialect"] = answer.dialect.id().into();
        example["answer"] = json!(answer.answer);
    }
    json!({
        "exercise": book.columns[mistake.column].exercise,
        "diagnosis": mistake.diagnosis,
        "count": mistake.learners.len(),
        "learners": Value::from_iter(learners().map(|learner| learner.name.as_str())),
        "example": example,
    })
}
