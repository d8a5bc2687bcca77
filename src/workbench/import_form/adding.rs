//! Files that are chosen when the form has some already.
//!
//! More extracts of the same table add up, as if all had been chosen together. They are told by
//! their names, as `shops_2026-03-01.csv` and `shops_2026-04-01.csv`, or else by their columns, as
//! `march.csv` and `april.csv`. Any others start a fresh form.

use std::mem::take;

use super::file_names::table_name_in;
use super::{ChosenFile, FileId, ImportForm, sort_by_date};

impl ImportForm {
    pub fn choose(&mut self, chosen: Vec<(FileId, String)>) {
        let mut earlier = std::mem::replace(self, Self::of_files(chosen));
        earlier.earlier = None;
        if earlier.files.iter().all(|old| self.has_file(&old.name)) {
            return;
        }

        let is_named_alike = |new: &ChosenFile| {
            let mut names = earlier.files.iter().map(|old| table_name_in(&old.name));
            names.any(|name| name == table_name_in(&new.name))
        };
        // Files that come before the engine has read the last ones are as good as chosen with them.
        let is_unread = earlier.columns.is_empty() && earlier.preview.is_none();
        if self.files.iter().all(is_named_alike) || is_unread {
            self.join(earlier);
        } else if !earlier.was_loaded {
            // Whoever has made a table of one file, and brings another name, means another table.
            self.earlier = Some(Box::new(earlier));
        }
    }

    pub fn remove_file(&mut self, id: FileId) {
        self.files.retain(|file| file.id != id);
    }

    pub(super) fn join_earlier_of_same_columns(&mut self) {
        if self.is_ready()
            && let Some(earlier) = self.earlier.take()
            && earlier.column_names() == self.column_names()
        {
            self.join(*earlier);
        }
    }

    /// Goes back to the earlier form, with its settings, and adds this one's files to it. Each takes
    /// the place of any with its name.
    fn join(&mut self, mut earlier: Self) {
        earlier.files.retain(|old| !self.has_file(&old.name));
        earlier.files.extend(take(&mut self.files));
        sort_by_date(&mut earlier.files);
        *self = earlier;
    }

    fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file.name == name)
    }
}
