//! How far a learner is in a course, and where to go on.

use crate::protocol::{Index, IndexChapter, IndexEntry};
use crate::stored::Solved;

/// How many of some lessons are solved, and in which way.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    pub alone: usize,
    /// How many were solved after a look at the solution.
    pub helped: usize,
    pub total: usize,
}

/// Says how the lesson with an id was solved, if it was.
type Record<'a> = &'a dyn Fn(&str) -> Option<Solved>;

impl Standing {
    pub fn of(chapters: &[IndexChapter], record: Record) -> Self {
        let mut standing = Self::default();
        for entry in chapters.iter().flat_map(|chapter| &chapter.entries) {
            standing.total += 1;
            match record(&entry.id) {
                Some(Solved::Alone) => standing.alone += 1,
                Some(Solved::WithSolution) => standing.helped += 1,
                None => {}
            }
        }
        standing
    }

    pub fn solved(self) -> usize {
        self.alone + self.helped
    }
}

/// The first unsolved lesson of a chapter that is begun, or else the first after all that are
/// solved. So whoever skips the chapter of another vendor is sent back to it only at the very end.
pub fn where_to_go_on<'a>(index: &'a Index, record: Record) -> Option<&'a IndexEntry> {
    let mut first_unsolved = None;
    let mut first_after_solved = None;
    for chapter in &index.chapters {
        let unsolved = chapter.entries.iter().find(|it| record(&it.id).is_none());
        let is_begun = chapter.entries.iter().any(|it| record(&it.id).is_some());
        if is_begun && unsolved.is_some() {
            return unsolved;
        }

        first_unsolved = first_unsolved.or(unsolved);
        first_after_solved = match is_begun {
            true => None,
            false => first_after_solved.or(unsolved),
        };
    }
    first_after_solved.or(first_unsolved)
}

/// About how long a chapter takes, in hours and minutes, as roundly as an estimate should be said.
/// `None` if its course was published with no estimates.
pub fn duration_of(chapter: &IndexChapter) -> Option<(usize, usize)> {
    let minutes: usize = chapter.entries.iter().map(|entry| entry.minutes).sum();
    let unit = if minutes < 60 { 5 } else { 15 };
    let rounded = minutes.next_multiple_of(unit);
    (minutes > 0).then_some((rounded / 60, rounded % 60))
}
