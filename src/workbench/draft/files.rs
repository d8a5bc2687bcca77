//! The files of a draft that is a dbt project. A script counts as one file with no name.
//!
//! An exercise may give files of its own. They are listed after the answer's, and one becomes part
//! of the answer only when the learner edits it.

use super::Draft;
use crate::protocol::Answer;
use crate::workbench::{Cause, Storage};

/// The endings of the files that dbt reads.
const FILE_ENDINGS: [&str; 4] = [".sql", ".yml", ".yaml", ".csv"];

impl Draft {
    /// The answer's own files first, and then those that the exercise gives, edited or not.
    pub fn paths(&self) -> Vec<String> {
        let Answer::Project(own) = &self.answer else {
            return Vec::new();
        };

        let is_only_given = |path: &String| {
            let is_in_starter =
                matches!(&self.setup.starter, Answer::Project(files) if files.contains_key(path));
            self.setup.given.contains_key(path) && !is_in_starter
        };
        let mut paths: Vec<String> = own.keys().cloned().collect();
        paths.retain(|path| !is_only_given(path));
        for path in self.setup.given.keys() {
            if !paths.contains(path) {
                paths.push(path.clone());
            }
        }
        paths
    }

    /// The path of the file in the editor.
    pub fn open_file(&self) -> &str {
        &self.open_file
    }

    /// What the editor shows.
    pub fn text(&self) -> &str {
        match &self.answer {
            Answer::Sql(sql) => sql,
            Answer::Project(own) => {
                let given = self.setup.given.get(&self.open_file);
                own.get(&self.open_file)
                    .or(given)
                    .map_or("", String::as_str)
            }
        }
    }

    pub fn switch_to_file(&mut self, path: &str) {
        if self.has_file(path) {
            self.open_file = path.to_owned();
        }
    }

    /// Opens the file, and makes it if it is new.
    pub fn add_file(&mut self, path: &str, storage: &Storage) {
        let is_new = !self.has_file(path);
        if let Answer::Project(own) = &mut self.answer
            && is_new
        {
            own.insert(path.to_owned(), String::new());
            self.save(storage);
        }
        self.switch_to_file(path);
    }

    /// Saves a file that a form writes. No typing is lost by it, so it stays out of the history.
    pub fn write_file(&mut self, path: &str, text: String, storage: &Storage) {
        if let Answer::Project(own) = &mut self.answer {
            own.insert(path.to_owned(), text);
            self.save(storage);
        }
    }

    /// Whether the open file can go. The last one stays, and so do those that the exercise gives.
    pub fn can_remove_file(&self) -> bool {
        self.paths().len() > 1 && !self.setup.given.contains_key(&self.open_file)
    }

    pub fn remove_file(&mut self, storage: &Storage) {
        if let Answer::Project(mut own) = self.answer.clone()
            && self.can_remove_file()
        {
            own.remove(&self.open_file);
            self.replace(Answer::Project(own), Cause::FileRemoved, storage);
        }
    }

    fn has_file(&self, path: &str) -> bool {
        self.paths().iter().any(|known| known == path)
    }
}

/// The path of a new file, from what the learner typed. `None` if dbt would not read such a file.
pub fn new_file_path(typed: &str) -> Option<String> {
    let path = typed.trim().trim_start_matches(['.', '/']);
    let has_ending = FILE_ENDINGS.iter().any(|ending| path.ends_with(ending));
    if !has_ending || path.contains(['#', '\\']) {
        return None;
    }
    Some(path.to_owned())
}
