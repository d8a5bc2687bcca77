//! An exercise with several sources or dimensions, as a list of ordinary ones.
//!
//! ```text
//! stg_customers ──▶ dim_customer     part 0, of source 0
//!               └─▶ dim_contact      part 1, of source 0
//! stg_products  ──▶ dim_product      part 2, of source 1
//! stg_categories                     part 3, of source 2, which has no dimension of its own
//! ```
//!
//! Each part is an [`Exercise`] with one source and at most one dimension. In its other tables, only
//! the columns that hold keys of that source are marked as referring. So whatever makes up a history
//! or names a mistake works on one part, and need not know of the others.
//!
//! The whole exercise is always *focused* on one part: its `source` and `dimension` are that part's,
//! and it has the list of all. A lesson is read with the focus on its first.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Day, Exercise, History, Source, Target};
use crate::scd::Row;

/// Where an exercise stands among the parts. The default is that of one that has no others.
#[derive(Clone, Default)]
pub struct Parts {
    /// Empty in a part, and in an exercise that needs only one.
    all: Rc<Vec<Exercise>>,
    /// The position of the exercise's own source among the sources.
    pub source: usize,
    /// The columns of that source that hold keys of another.
    pub references: Vec<Reference>,
}

/// Columns of a source that together hold a key of another, as a product has a `category_id`.
#[derive(Clone)]
pub struct Reference {
    /// The position of the other source.
    pub source: usize,
    /// In the order of its key.
    pub columns: Vec<usize>,
    /// Whether they hold only keys that the other source has on that day.
    pub known: bool,
}

impl Parts {
    pub(super) fn of_source(source: usize, references: Vec<Reference>) -> Self {
        Self {
            all: Rc::default(),
            source,
            references,
        }
    }
}

impl Exercise {
    /// The whole of some parts, focused on the first.
    pub(super) fn of_parts(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let mut whole = parts[0].clone();
        whole.parts.all = Rc::new(parts);
        whole
    }

    pub fn has_several_parts(&self) -> bool {
        // The small engine reads no such exercise, and is built without the code that checks one.
        cfg!(feature = "whole") && !self.parts.all.is_empty()
    }

    /// An exercise with one source and at most one dimension is its own only part.
    pub fn all_parts(&self) -> &[Self] {
        if self.has_several_parts() {
            &self.parts.all
        } else {
            std::slice::from_ref(self)
        }
    }

    /// The whole exercise, as one of its parts sees it.
    pub fn focused_on(&self, part: &Self) -> Self {
        let mut whole = part.clone();
        whole.parts.all = Rc::clone(&self.parts.all);
        whole
    }

    /// The whole exercise, with the same change made to each of its parts.
    #[cfg(feature = "class")]
    pub fn with_each_part(&self, change: impl Fn(&mut Self)) -> Self {
        let mut parts = self.all_parts().to_vec();
        for part in &mut parts {
            change(part);
        }
        Self::of_parts(parts)
    }

    /// The first part of each source, in the order of the sources.
    pub fn part_of_each_source(&self) -> Vec<&Self> {
        if !self.has_several_parts() {
            return vec![self];
        }
        let first_of = |source| {
            self.parts
                .all
                .iter()
                .find(|part| part.parts.source == source)
        };
        (0..).map_while(first_of).collect()
    }

    pub fn sources(&self) -> Vec<&Source> {
        let parts = self.part_of_each_source();
        parts.into_iter().map(|part| &part.source).collect()
    }

    pub fn dimensions(&self) -> impl Iterator<Item = &Target> {
        let parts = self.all_parts().iter();
        parts.filter_map(|part| part.dimension.as_ref())
    }

    pub fn dimension_named(&self, name: &str) -> Option<&Target> {
        self.dimensions()
            .find(|target| target.table.name.eq_ignore_ascii_case(name))
    }

    /// Whether a column of one of the other tables holds keys of any source.
    pub fn refers_to_a_source(&self, table: usize, column: usize) -> bool {
        let mut parts = self.all_parts().iter();
        parts.any(|part| part.tables[table].fields[column].refers)
    }

    /// Whether another source holds keys of a part's.
    pub fn is_referred_to(&self, part: &Self) -> bool {
        let parts = self.all_parts().iter();
        let mut references = parts.flat_map(|other| &other.parts.references);
        references.any(|reference| reference.source == part.parts.source)
    }

    /// What arrives in the exercise's own source on a day of the whole.
    pub fn own_rows<'d>(&self, day: &'d Day) -> &'d [Row] {
        day.sources.get(self.parts.source).unwrap_or(&day.rows)
    }

    /// A history of the whole, with the rows of the exercise's own source as each day's `rows`.
    pub fn own_history<'h>(&self, history: &'h History) -> Cow<'h, History> {
        if history.days.iter().all(|day| day.sources.is_empty()) {
            return Cow::Borrowed(history);
        }
        let mut own = history.clone();
        for day in &mut own.days {
            day.rows = self.own_rows(day).to_vec();
        }
        Cow::Owned(own)
    }
}
