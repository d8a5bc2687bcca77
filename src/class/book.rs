//! Puts the gradebook together.

use super::cell::{Cells, Filled};
use super::lessons::{GivenLesson, Lessons};
use super::mistakes::Mistakes;
use super::roster::{self, Person};
use super::sheet;
use super::unpack::{Unpacked, unpack};
use crate::course::LessonError;
use crate::message::{Message, Phrases};
use crate::protocol::{
    ClassNote, ClassNoteKind, GradeCell, GradeColumn, Gradebook, Learner, MakeGradebook, Points,
    Standing,
};

/// Fails only for a lesson that can't be read.
pub fn gradebook(request: &MakeGradebook, phrases: &Phrases) -> Result<Gradebook, LessonError> {
    let lessons = Lessons::read(request)?;
    let Unpacked { parcels, strays } = unpack(request, &lessons);
    let people = roster::people(parcels);

    let mut book = Gradebook::default();
    let all_parcels = people.iter().flat_map(|person| &person.parcels);
    let all_work = all_parcels.flat_map(|parcel| &parcel.work);
    let mut columns = Vec::new();
    for id in lessons.wanted(&all_work.map(|work| work.lesson.as_str()).collect()) {
        match lessons.get(id) {
            Some(given) => columns.push((id, given)),
            None => book.missing_lessons.push(id.to_owned()),
        }
    }

    let mut cells = Cells::new(request, phrases);
    let mut mistakes = Mistakes::default();
    for (row, person) in people.iter().enumerate() {
        let mut own_cells = Vec::new();
        for (column, &(id, given)) in columns.iter().enumerate() {
            let filled = fill_cell(&mut cells, person, id, given);
            mistakes.add(row, column, &filled, &cells, phrases);
            own_cells.push(filled.cell);
        }
        book.learners.push(learner(person, own_cells));
    }
    for (position, &(id, given)) in columns.iter().enumerate() {
        let title = &given.text(phrases.language()).title;
        book.columns
            .push(column(id, title, position, &book.learners));
    }

    book.waiting = (0..cells.answers.len()).collect();
    book.waiting
        .retain(|&answer| cells.grade_of(answer).is_none());
    book.answers = cells.answers;
    book.notes = all_notes(cells.notes, &people, &strays, phrases);
    book.mistakes = mistakes.into_commonest_first();
    book.csv = sheet::csv(&book);
    Ok(book)
}

fn fill_cell(cells: &mut Cells, person: &Person, id: &str, given: &GivenLesson) -> Filled {
    let mut own_work = Vec::new();
    for parcel in &person.parcels {
        let on_lesson = parcel.work.iter().filter(|work| work.lesson == id);
        own_work.extend(on_lesson.map(|work| (parcel.file.as_str(), work)));
    }

    let mut filled = cells.fill(given, &own_work);
    if own_work.is_empty() {
        let mut progress = person.parcels.iter().filter_map(|it| it.progress.get(id));
        filled.cell.saw_solution = progress.any(|progress| progress.saw_solution);
    }
    filled
}

fn learner(person: &Person, cells: Vec<GradeCell>) -> Learner {
    let parcels = || person.parcels.iter();
    let scores = cells.iter().filter_map(|cell| cell.score);
    Learner {
        name: person.name.clone(),
        files: parcels().map(|parcel| parcel.file.clone()).collect(),
        exported_at: parcels().filter_map(|parcel| parcel.exported_at).max(),
        total: Points(scores.map(|score| score.0).sum()),
        to_look_at: cells.iter().filter(|cell| cell.to_look_at).count()
            + parcels().filter(|parcel| parcel.to_look_at).count(),
        cells,
    }
}

fn column(id: &str, title: &str, position: usize, learners: &[Learner]) -> GradeColumn {
    let standings = || learners.iter().map(|it| it.cells[position].standing);
    GradeColumn {
        exercise: id.to_owned(),
        title: title.to_owned(),
        attempted: standings()
            .filter(|it| *it != Standing::NotAttempted)
            .count(),
        passed: standings().filter(|it| *it == Standing::Pass).count(),
    }
}

/// The gravest first.
fn all_notes(
    mut notes: Vec<ClassNote>,
    people: &[Person],
    strays: &[(&str, Message)],
    phrases: &Phrases,
) -> Vec<ClassNote> {
    let mut add = |file: &str, kind, message: &Message| {
        notes.push(ClassNote {
            file: file.to_owned(),
            kind,
            message: phrases.say(message),
        });
    };
    for parcel in people.iter().flat_map(|person| &person.parcels) {
        for (kind, message) in &parcel.notes {
            add(&parcel.file, *kind, message);
        }
    }
    for (file, why) in strays {
        add(file, ClassNoteKind::Skipped, why);
    }

    notes.sort_by(|a, b| (a.kind, &a.file, &a.message).cmp(&(b.kind, &b.file, &b.message)));
    notes.dedup();
    notes
}
