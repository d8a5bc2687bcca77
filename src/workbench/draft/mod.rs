//! The answer that is being written. It is saved at each keystroke, and whatever takes its place,
//! be it a button, a paste or another tab, first puts it into the [`History`].

mod changes;
mod files;

use self::changes::{Replacement, only_adds, overwrites};
pub use self::files::new_file_path;
use super::history::{Cause, EarlierDraft, History};
use super::storage::Storage;
use crate::dialect::Dialect;
use crate::protocol::{Answer, Files};
use crate::stored::{Export, draft_key, encode, starter_print};

/// What a draft is opened with.
#[derive(Debug, Clone, PartialEq)]
pub struct DraftSetup {
    /// Whose draft it is: an exercise, a tab of the sandbox, or a block in someone's page.
    pub owner: String,
    pub dialect: Dialect,
    pub starter: Answer,
    /// Those of the starter in each language, any of which may have been stored.
    pub starter_prints: Vec<String>,
    /// The files of a dbt project that lie under the answer's own.
    pub given: Files,
    /// The answer that a share link carried, to show in the draft's place.
    pub link: Option<Answer>,
}

#[derive(Debug)]
pub struct Draft {
    setup: DraftSetup,
    answer: Answer,
    open_file: String,
    /// The stored draft as this tab last read or wrote it. If the storage has another, a second
    /// tab wrote that.
    seen: Option<Answer>,
    /// Whether the answer holds something that this tab wrote, and not only what it read.
    is_own_work: bool,
    /// The entry of the history that [`Self::save_aside`] last wrote. Each keystroke replaces it.
    kept_aside: Option<Answer>,
    /// What "Bring it back" takes back.
    last_replacement: Option<Replacement>,
}

impl DraftSetup {
    /// Whether it is the starter, in this language or another.
    fn is_starter(&self, answer: &Answer) -> bool {
        let print = starter_print(self.dialect, answer);
        *answer == self.starter || self.starter_prints.contains(&print)
    }

    /// What the editor shows for a stored draft. An untouched starter follows the language.
    fn shown_for(&self, stored: Option<&Answer>) -> Answer {
        let own = stored.filter(|answer| !self.is_starter(answer));
        own.unwrap_or(&self.starter).clone()
    }

    /// A script is no answer to a dbt exercise, nor the other way round.
    pub fn accepts(&self, answer: &Answer) -> bool {
        matches!(
            (&self.starter, answer),
            (Answer::Sql(_), Answer::Sql(_)) | (Answer::Project(_), Answer::Project(_))
        )
    }
}

impl Draft {
    pub fn open(setup: DraftSetup, storage: &Storage) -> Self {
        let seen: Option<Answer> = storage.load(&draft_key(&setup.owner, setup.dialect));
        let own = setup.shown_for(seen.as_ref());
        let answer = setup.link.clone().unwrap_or(own);

        let mut draft = Self {
            setup,
            answer: answer.clone(),
            open_file: String::new(),
            seen,
            is_own_work: false,
            kept_aside: None,
            last_replacement: None,
        };
        draft.show(answer);
        draft
    }

    pub fn setup(&self) -> &DraftSetup {
        &self.setup
    }

    pub fn key(&self) -> String {
        draft_key(&self.setup.owner, self.setup.dialect)
    }

    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    pub fn is_from_link(&self) -> bool {
        self.setup.link.is_some()
    }

    /// The newest first, without the text that is in the editor.
    pub fn earlier_texts(&self, storage: &Storage) -> Vec<EarlierDraft> {
        let mut texts = self.history(storage).list();
        texts.retain(|earlier| earlier.answer != self.answer);
        texts
    }

    /// The drafts for an exercise of this name in other courses, each with its course. One that has
    /// moved to another address is another course to the storage, but not to the learner.
    pub fn in_other_courses(&self, storage: &Storage) -> Vec<(String, Answer)> {
        let mut drafts = storage.in_other_courses(&self.key());
        drafts.retain(|(_, draft)| self.setup.accepts(draft));
        drafts
    }

    /// Makes the text in the editor the export's draft. It is not the stored one while a link's
    /// answer is open, and the stored one then goes among the export's earlier drafts.
    pub fn put_in_export(&self, export: &mut Export, storage: &Storage) {
        let stored: Option<Answer> = storage.load(&self.key());
        if self.answer == self.setup.shown_for(stored.as_ref()) {
            return;
        }

        if let Some(stored) = stored {
            self.history(storage).add_to_export(stored, export);
        }
        export.entries.insert(self.key(), encode(&self.answer));
    }

    // Changes of the text.

    /// The editor now holds `text`.
    pub fn edit(&mut self, text: String, storage: &Storage) {
        if overwrites(self.text(), &text) {
            self.keep_in_history(Cause::TypedOver, storage);
        }

        match &mut self.answer {
            Answer::Sql(sql) => *sql = text,
            Answer::Project(own) => {
                own.insert(self.open_file.clone(), text);
            }
        }
        self.save(storage);
    }

    /// Puts a whole answer in the place of this one, which goes into the history.
    pub fn replace(&mut self, answer: Answer, cause: Cause, storage: &Storage) {
        // A second click finds nothing to replace, and must leave the first one's way back alone.
        if answer == self.answer {
            return;
        }
        self.keep_in_history(cause, storage);

        // The starter can be had again, so the way back to what it replaced is worth more. But a
        // file that is removed from the starter needs a way back of its own.
        if !self.setup.is_starter(&self.answer) || cause == Cause::FileRemoved {
            self.last_replacement = Some(Replacement {
                before: self.answer.clone(),
                after: answer.clone(),
            });
        }
        self.show(answer);
        self.save(storage);
    }

    pub fn reset(&mut self, storage: &Storage) {
        self.replace(self.setup.starter.clone(), Cause::Reset, storage);
    }

    pub fn can_bring_back(&self) -> bool {
        self.last_replacement.is_some()
    }

    /// Stops offering it. What was replaced is still in the history.
    pub fn accept_replacement(&mut self) {
        self.last_replacement = None;
    }

    /// Takes back the last replacement, and leaves the files that it didn't touch as they are now.
    pub fn bring_back(&mut self, storage: &Storage) {
        let Some(replacement) = self.last_replacement.take() else {
            return;
        };
        let earlier = replacement.taken_back_from(&self.answer);
        self.replace(earlier, Cause::Replaced, storage);
        self.last_replacement = None;
    }

    /// Goes from a link's answer to the learner's own draft.
    pub fn leave_link(&mut self, storage: &Storage) {
        if !self.is_from_link() {
            return;
        }
        self.setup.link = None;

        self.seen = storage.load(&self.key());
        self.show(self.setup.shown_for(self.seen.as_ref()));

        self.is_own_work = false;
        self.kept_aside = None;
        self.last_replacement = None;
    }

    /// Takes the starter and the given files of the same lesson in another language. A starter that
    /// is still untouched follows.
    pub fn translate(&mut self, setup: DraftSetup) {
        let is_untouched = self.setup.is_starter(&self.answer);
        self.setup = setup;
        if is_untouched && !self.is_from_link() {
            self.show(self.setup.starter.clone());
        }
    }

    /// Shows what another tab has saved since this one last looked.
    pub fn follow(&mut self, storage: &Storage) {
        let Some(stored) = storage.load::<Answer>(&self.key()) else {
            return;
        };
        if self.is_from_link() || self.seen.as_ref() == Some(&stored) {
            return;
        }

        // The other tab may have saved before it saw what was typed here.
        if self.is_own_work && !only_adds(&self.answer, &stored) {
            self.keep_in_history(Cause::OtherTab, storage);
        }
        self.show(self.setup.shown_for(Some(&stored)));
        self.seen = Some(stored);
        self.is_own_work = false;
    }

    /// Makes `answer` the one in the editor, without storing it.
    fn show(&mut self, answer: Answer) {
        self.answer = answer;
        let paths = self.paths();
        if !paths.contains(&self.open_file) {
            self.open_file = paths.into_iter().next().unwrap_or_default();
        }
    }

    /// Stores the answer. If another tab has stored one that this tab has not seen, that goes into
    /// the history first.
    fn save(&mut self, storage: &Storage) {
        let key = self.key();
        // Read first, since that is how an entry is found to be unreadable.
        let stored: Option<Answer> = storage.load(&key);
        if self.is_from_link() || storage.is_unreadable(&key) {
            self.save_aside(storage);
            return;
        }

        if stored != self.seen
            && let Some(unseen) = &stored
            && !self.setup.is_starter(unseen)
        {
            self.history(storage).keep(unseen, Cause::OtherTab);
        }
        if storage.save(&key, &self.answer) {
            storage.note_work(&self.setup.owner);
        }
        self.seen = Some(self.answer.clone());
        self.is_own_work = true;
    }

    /// Where the stored draft must stay as it is, what is typed is saved as an entry of its
    /// history.
    fn save_aside(&mut self, storage: &Storage) {
        let history = self.history(storage);
        if let Some(previous) = self.kept_aside.take() {
            history.forget(&previous);
        }
        // An entry that was there already is not ours to forget at the next keystroke.
        if self.is_worth_keeping() && !history.has(&self.answer) {
            history.keep(&self.answer, Cause::TypedAside);
            self.kept_aside = Some(self.answer.clone());
        }
    }

    fn keep_in_history(&mut self, cause: Cause, storage: &Storage) {
        if self.is_worth_keeping() {
            self.history(storage).keep(&self.answer, cause);
        }
        self.kept_aside = None;
    }

    /// The starter and a link's answer can be had again, so they would only crowd out what can't.
    fn is_worth_keeping(&self) -> bool {
        !self.setup.is_starter(&self.answer) && self.setup.link.as_ref() != Some(&self.answer)
    }

    fn history<'a>(&self, storage: &'a Storage) -> History<'a> {
        History::of(&self.key(), storage)
    }
}
