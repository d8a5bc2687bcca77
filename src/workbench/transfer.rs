//! A learner's work as one file, and back. An import adds to what is here, and replaces only when
//! it is asked to.
//!
//! The sandbox's tables are too large for the small entries, so the caller moves them between the
//! file and the journal.

use std::collections::BTreeMap;

use super::comparison::Comparison;
use super::hand_in::NAME_KEY;
use super::history::{Cause, History};
use super::quiz::Picks;
use super::storage::Storage;
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;
use crate::protocol::Answer;
use crate::stored::{self, Export, Passed, Progress, clock_key, tables_key};

/// What an import does where the file and this browser differ. The other side's is never lost: it
/// goes among the earlier drafts or tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OnConflict {
    KeepOurs,
    TakeTheirs,
}

/// What the learner must be told of an import.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Imported {
    /// How many of the file's drafts differ from the ones here, which were kept.
    pub conflicts: usize,
    /// Whether the file's sandbox tables differ from the ones here, which were kept.
    pub has_other_tables: bool,
    /// The keys of the file's entries that can't be read.
    pub unreadable: Vec<String>,
    /// How many entries the browser would not keep beyond this page.
    pub unsaved: usize,
}

/// `name` is the learner's, and may be blank.
pub fn export(storage: &Storage, name: &str) -> Export {
    let mut entries = BTreeMap::new();
    for key in storage.keys() {
        if key != NAME_KEY
            && let Some(text) = storage.read(&key)
        {
            entries.insert(key, text);
        }
    }

    let name = name.trim();
    Export {
        name: (!name.is_empty()).then(|| name.to_owned()),
        exported_at: Some(storage.now()),
        entries,
    }
}

/// Imports all but the sandbox's tables. `on_conflict` is for the drafts, since all else is merged.
pub fn import(export: &Export, on_conflict: OnConflict, storage: &Storage) -> Imported {
    let mut import = Import {
        storage,
        on_conflict,
        imported: Imported::default(),
    };

    for (key, text) in &export.entries {
        if is_of_sandbox_tables(key) || key == NAME_KEY {
            continue;
        }
        match import.merge(key, text) {
            Ok(true) => {}
            Ok(false) => import.imported.unsaved += 1,
            Err(_) => import.imported.unreadable.push(key.clone()),
        }
    }
    import.imported
}

fn is_of_sandbox_tables(key: &str) -> bool {
    Dialect::ALL
        .into_iter()
        .any(|dialect| key == tables_key(dialect) || key == clock_key(dialect))
}

/// Each of its methods gives whether what it wrote will outlive the page.
struct Import<'a> {
    storage: &'a Storage,
    on_conflict: OnConflict,
    imported: Imported,
}

impl Import<'_> {
    /// Fails if the file's entry can't be read.
    fn merge(&mut self, key: &str, text: &str) -> Result<bool, Message> {
        let ours = self.storage.read(key);
        if ours.as_deref() == Some(text) {
            return Ok(true);
        }

        let is_saved = match key.split_once('/') {
            Some(("progress", _)) => self.merge_progress(key, stored::decode(text)?),
            Some(("draft", _)) => self.merge_draft(key, &stored::decode(text)?),
            _ if ours.is_none() => self.storage.write(key, text),
            Some(("passed", _)) => self.merge_pass(key, &stored::decode(text)?),
            Some(("quiz", _)) => self.merge_picks(key, stored::decode(text)?),
            Some(("comparison", _)) => self.merge_comparison(key, stored::decode(text)?),
            // A setting of this browser stays as it is.
            _ => true,
        };
        Ok(is_saved)
    }

    fn merge_progress(&self, key: &str, theirs: Progress) -> bool {
        let ours: Progress = self.storage.load(key).unwrap_or_default();
        self.storage.save(key, &ours.merge(theirs))
    }

    /// Whichever of two drafts loses goes into the history.
    fn merge_draft(&mut self, key: &str, theirs: &Answer) -> bool {
        let storage = self.storage;
        let history = History::of(key, storage);

        match storage.load::<Answer>(key) {
            None if storage.is_unreadable(key) => history.keep(theirs, Cause::Imported),
            None => storage.save(key, theirs),
            Some(ours) if ours == *theirs => true,
            // Ours stays where it is unless its copy in the history is safe.
            Some(ours) if self.on_conflict == OnConflict::TakeTheirs => {
                history.keep(&ours, Cause::Replaced) && storage.save(key, theirs)
            }
            Some(_) => {
                self.imported.conflicts += 1;
                history.keep(theirs, Cause::Imported)
            }
        }
    }

    /// Ours stays, unless only the file's passed before a look at the solution.
    fn merge_pass(&self, key: &str, theirs: &Passed) -> bool {
        match self.storage.load::<Passed>(key) {
            Some(ours) if ours.replaces(theirs) => true,
            _ => self.storage.save(key, theirs),
        }
    }

    /// The file answers only the questions that are still open here.
    fn merge_picks(&self, key: &str, theirs: Picks) -> bool {
        let mut ours: Picks = self.storage.load(key).unwrap_or_default();
        for (our_pick, their_pick) in ours.iter_mut().zip(theirs) {
            *our_pick = our_pick.or(their_pick);
        }
        self.storage.save(key, &ours)
    }

    fn merge_comparison(&self, key: &str, theirs: Comparison) -> bool {
        let mut ours: Comparison = self.storage.load(key).unwrap_or_default();
        ours.import(theirs);
        self.storage.save(key, &ours)
    }
}

impl Imported {
    /// Whether all of the file was read, and is safely stored.
    pub fn is_whole(&self) -> bool {
        self.unsaved == 0 && self.unreadable.is_empty()
    }

    /// The worst news first.
    pub fn messages(&self) -> Vec<Message> {
        let mut messages = Vec::new();
        if self.unsaved > 0 {
            messages.push(msg!("import-unsaved"));
        }
        if !self.unreadable.is_empty() {
            messages.push(msg!("import-unreadable", keys = self.unreadable.join(", ")));
        }
        if self.conflicts > 0 {
            messages.push(msg!("import-conflicts", count = self.conflicts));
        }
        if self.has_other_tables {
            messages.push(msg!("import-other-tables"));
        }

        if messages.is_empty() {
            messages.push(msg!("imported"));
        }
        messages
    }
}
