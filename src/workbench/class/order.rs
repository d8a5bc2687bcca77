//! The order of a gradebook's rows.

use crate::protocol::{Gradebook, Learner, Points, Standing};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum SortBy {
    #[default]
    Name,
    Total,
    /// By its id, since columns come and go.
    Exercise(String),
}

/// Names start from A, and scores from the highest.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Order {
    pub by: SortBy,
    is_reversed: bool,
}

impl Order {
    /// A second click on a heading turns the order around.
    pub fn choose(&mut self, by: SortBy) {
        self.is_reversed = self.by == by && !self.is_reversed;
        self.by = by;
    }

    pub fn is_ascending(&self) -> bool {
        (self.by == SortBy::Name) != self.is_reversed
    }

    /// Places in [`Gradebook::learners`]. Those who tie stay in the order of their names.
    pub fn rows(&self, book: &Gradebook) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..book.learners.len()).collect();
        if self.by == SortBy::Name {
            if self.is_reversed {
                rows.reverse();
            }
            return rows;
        }

        rows.sort_by(|&first, &second| {
            let [first, second] = [first, second].map(|row| self.rank(&book.learners[row], book));
            if self.is_ascending() {
                first.cmp(&second)
            } else {
                second.cmp(&first)
            }
        });
        rows
    }

    /// An answer with no score is below a score of 0, and above none at all.
    fn rank(&self, learner: &Learner, book: &Gradebook) -> (Option<Points>, bool) {
        let SortBy::Exercise(id) = &self.by else {
            return (Some(learner.total), true);
        };
        match book.columns.iter().position(|it| it.exercise == *id) {
            Some(column) => {
                let cell = &learner.cells[column];
                (cell.score, cell.standing != Standing::NotAttempted)
            }
            None => (None, false),
        }
    }
}
