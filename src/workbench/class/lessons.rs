//! The lessons that a class is graded on: the site's, or the teacher's own, or both.

use std::collections::{BTreeMap, BTreeSet};

use crate::protocol::{Bundle, GradeColumn, Index, IndexEntry};

#[derive(Debug, Default)]
pub struct ClassLessons {
    /// One of these hides a lesson of the site that has its id.
    own: Vec<Bundle>,
    /// Whether the site's count beside the teacher's own.
    with_site: bool,
    /// `None` until it has been fetched.
    index: Option<Vec<IndexEntry>>,
    /// Whether the site has the playground's course, and not one that was packed.
    is_site_built_in: bool,
    /// Only those that someone has work for are fetched.
    from_site: BTreeMap<String, Bundle>,
    ticked: BTreeSet<String>,
}

/// A lesson that can be given a column.
#[derive(Debug, Clone, PartialEq)]
pub struct LessonChoice {
    pub id: String,
    pub title: String,
    pub is_set: bool,
}

impl ClassLessons {
    pub fn own_ids(&self) -> Vec<String> {
        self.own.iter().map(|bundle| bundle.id.clone()).collect()
    }

    pub fn uses_site(&self) -> bool {
        self.own.is_empty() || self.with_site
    }

    /// Whether every lesson gets a column while none is ticked, as with `scd grade --lessons`.
    /// Nobody sets all of the built-in course, so there only those that were attempted do.
    pub fn sets_all_by_default(&self) -> bool {
        !(self.uses_site() && self.is_site_built_in)
    }

    pub fn bundle(&self, id: &str) -> Option<&Bundle> {
        self.own_bundle(id).or_else(|| self.from_site.get(id))
    }

    /// They add up, since a teacher may have given out a link for each. A later edition takes the
    /// place of the earlier.
    pub fn add_own(&mut self, lessons: Vec<Bundle>) {
        for lesson in lessons {
            match self.own.iter_mut().find(|own| own.id == lesson.id) {
                Some(own) => *own = lesson,
                None => self.own.push(lesson),
            }
        }
    }

    pub fn remove_own(&mut self, id: &str) {
        self.own.retain(|own| own.id != id);
    }

    pub fn use_site(&mut self, with_site: bool) {
        self.with_site = with_site;
    }

    pub fn tick(&mut self, id: &str, is_set: bool) {
        if is_set {
            self.ticked.insert(id.to_owned());
        } else {
            self.ticked.remove(id);
        }
    }

    pub(super) fn ids(&self) -> Vec<String> {
        let mut ids = self.own_ids();
        ids.extend(self.site_entries().map(|entry| entry.id.clone()));
        ids
    }

    /// The ticked ones, in the course's order. A tick on a lesson that has gone counts for nothing.
    pub(super) fn set(&self) -> Vec<String> {
        let mut ids = self.ids();
        let has_ticks = ids.iter().any(|id| self.ticked.contains(id));
        if has_ticks || !self.sets_all_by_default() {
            ids.retain(|id| self.ticked.contains(id));
        }
        ids
    }

    pub(super) fn at_hand(&self) -> Vec<Bundle> {
        let ids = self.ids();
        let bundles = ids.iter().filter_map(|id| self.bundle(id));
        bundles.cloned().collect()
    }

    /// The title of one of the teacher's own is known only once it has a column.
    pub(super) fn choices(&self, columns: &[GradeColumn]) -> Vec<LessonChoice> {
        let choice = |id: &String, title: &String| LessonChoice {
            id: id.clone(),
            title: title.clone(),
            is_set: self.ticked.contains(id),
        };

        let mut choices = Vec::new();
        for Bundle { id, .. } in &self.own {
            let column = columns.iter().find(|column| column.exercise == *id);
            choices.push(choice(id, column.map_or(id, |column| &column.title)));
        }
        for entry in self.site_entries() {
            choices.push(choice(&entry.id, &entry.title));
        }
        choices
    }

    pub(super) fn is_of_site(&self, id: &str) -> bool {
        self.site_entries().any(|entry| entry.id == id)
    }

    pub(super) fn needs_index(&self) -> bool {
        self.uses_site() && self.index.is_none()
    }

    pub(super) fn take_index(&mut self, index: Index, is_built_in: bool) {
        self.is_site_built_in = is_built_in;
        let chapters = index.chapters.into_iter();
        self.index = Some(chapters.flat_map(|chapter| chapter.entries).collect());
    }

    /// Its titles are in one language.
    pub(super) fn forget_index(&mut self) {
        self.index = None;
    }

    pub(super) fn take_from_site(&mut self, id: String, bundle: Bundle) {
        self.from_site.insert(id, bundle);
    }

    fn own_bundle(&self, id: &str) -> Option<&Bundle> {
        self.own.iter().find(|own| own.id == id)
    }

    /// Those of the site's that count.
    fn site_entries(&self) -> impl Iterator<Item = &IndexEntry> {
        let entries = self.index.iter().flatten();
        entries.filter(|entry| self.uses_site() && self.own_bundle(&entry.id).is_none())
    }
}
