//! All that a user gives to a review, as one [`Draft`] of three files: the tables, the load and the
//! [`Settings`]. So it is saved, shared, exported and kept from two tabs as any other draft is.
//!
//! An exercise has a draft for each dialect. Here people paste their SQL and only then say which
//! dialect it is in, so there is one draft, and the dialect is among its settings.

use serde::{Deserialize, Serialize};

use super::corrections::Settled;
use super::examples::example_in;
use crate::dialect::Dialect;
use crate::protocol::{Answer, Convention, Files, HarderSources, LoadDesign, Review};
use crate::span::with_plain_line_ends;
use crate::stored::{self, fingerprint};
use crate::workbench::{Cause, Draft, DraftSetup, Storage};

const OWNER: &str = ":review";
const PATHS: Paths = Paths {
    tables: "tables.sql",
    load: "load.sql",
    settings: "settings.json",
};

/// What the three files are called. The studio has them among those of an exercise.
#[derive(Debug, Clone, Copy)]
pub struct Paths {
    pub tables: &'static str,
    pub load: &'static str,
    pub settings: &'static str,
}

impl Paths {
    fn of(self, script: Script) -> &'static str {
        match script {
            Script::Tables => self.tables,
            Script::Load => self.load,
        }
    }

    fn files_of(self, scripts: Scripts) -> Files {
        Files::from([
            (self.tables.to_owned(), scripts.tables),
            (self.load.to_owned(), scripts.load),
        ])
    }
}

/// One of the two editors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Tables,
    Load,
}

impl Script {
    pub const ALL: [Self; 2] = [Self::Tables, Self::Load];

    /// As the engine names it in an error.
    pub fn id(self) -> &'static str {
        match self {
            Self::Tables => "tables",
            Self::Load => "load",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scripts {
    pub tables: String,
    pub load: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    dialect: Dialect,
    tries: HarderSources,
    settled: Option<LoadDesign>,
    /// Those that `settled` settles.
    conventions: Vec<Convention>,
    /// The fingerprint of the two scripts when the user last changed or confirmed `settled`.
    settled_for: String,
}

#[derive(Debug)]
pub struct Work {
    pub draft: Draft,
    paths: Paths,
    /// The dialect of a draft that has no settings yet.
    first_dialect: Dialect,
}

impl Work {
    /// `link` is what a share link carried, to show beside the draft.
    pub fn open(link: Option<Answer>, first_dialect: Dialect, storage: &Storage) -> Self {
        Self::open_at(OWNER, PATHS, link, first_dialect, storage)
    }

    /// The same in the draft of another owner.
    pub fn open_at(
        owner: &str,
        paths: Paths,
        link: Option<Answer>,
        first_dialect: Dialect,
        storage: &Storage,
    ) -> Self {
        let setup = DraftSetup {
            owner: owner.to_owned(),
            dialect: Dialect::default(),
            starter: Answer::Project(paths.files_of(Scripts::default())),
            // So both scripts can be edited even where a link lacks one.
            given: paths.files_of(Scripts::default()),
            link: link.filter(|answer| matches!(answer, Answer::Project(_))),
            starter_prints: Vec::new(),
        };
        Self {
            draft: Draft::open(setup, storage),
            paths,
            first_dialect,
        }
    }

    pub fn text(&self, script: Script) -> &str {
        self.file(self.paths.of(script)).unwrap_or_default()
    }

    pub fn dialect(&self) -> Dialect {
        self.settings().dialect
    }

    pub fn tries(&self) -> HarderSources {
        self.settings().tries
    }

    pub fn settled(&self) -> Option<Settled> {
        let settings = self.settings();
        Some(Settled {
            design: settings.settled?,
            conventions: settings.conventions,
        })
    }

    /// Whether the SQL has changed since the design was settled.
    pub fn is_settled_for_other_text(&self) -> bool {
        let settings = self.settings();
        settings.settled.is_some() && settings.settled_for != self.fingerprint()
    }

    pub fn to_review(&self) -> Review {
        let settled = self.settled();
        let (design, conventions) = settled.map(|it| (it.design, it.conventions)).unzip();
        Review {
            tables: self.text(Script::Tables).to_owned(),
            load: self.text(Script::Load).to_owned(),
            design,
            conventions,
            tries: self.tries(),
            ..Review::default()
        }
    }

    // Changes of the text.

    pub fn edit(&mut self, script: Script, text: String, storage: &Storage) {
        self.draft.switch_to_file(self.paths.of(script));
        self.draft.edit(text, storage);
        self.pin_dialect(storage);
    }

    /// Puts the text of a file that the user chose into one editor.
    pub fn open_file(&mut self, script: Script, text: &str, storage: &Storage) {
        let text = with_plain_line_ends(text);
        if self.text(script).trim().is_empty() {
            self.edit(script, text, storage);
        } else {
            self.replace_file(self.paths.of(script), text, storage);
        }
    }

    /// Shows the example as if it came from a link, so that the user's own draft stays as it is.
    /// Where they have none, it becomes their draft.
    pub fn open_example(&mut self, dialect: Dialect, storage: &Storage) {
        let Some(scripts) = example_in(dialect) else {
            return;
        };
        let settings = Settings {
            dialect,
            ..Settings::default()
        };
        let mut files = PATHS.files_of(scripts);
        files.insert(PATHS.settings.to_owned(), stored::encode(&settings));
        let example = Answer::Project(files);

        *self = Self::open(None, self.first_dialect, storage);
        if self.is_blank() || self.is_example() {
            self.draft.replace(example, Cause::Replaced, storage);
            // Opened afresh, it does not offer to bring back what was nobody's work.
            *self = Self::open(None, self.first_dialect, storage);
        } else {
            *self = Self::open(Some(example), self.first_dialect, storage);
        }
    }

    /// Makes what came from a link, or an example, the user's own draft.
    pub fn adopt_link(&mut self, storage: &Storage) {
        let from_link = self.draft.answer().clone();
        self.draft.leave_link(storage);
        self.draft.replace(from_link, Cause::Replaced, storage);
    }

    /// Whether the scripts are those of an example, and the design is left to experiment.
    pub fn is_example(&self) -> bool {
        let is_unedited = example_in(self.dialect()).is_some_and(|example| {
            example.tables == self.text(Script::Tables) && example.load == self.text(Script::Load)
        });
        is_unedited && self.settled().is_none()
    }

    pub fn is_blank(&self) -> bool {
        Script::ALL
            .iter()
            .all(|it| self.text(*it).trim().is_empty())
    }

    /// Empties both editors, and keeps the dialect.
    pub fn clear(&mut self, storage: &Storage) {
        self.first_dialect = self.dialect();
        self.draft.reset(storage);
    }

    // Changes of the settings.

    pub fn set_dialect(&mut self, dialect: Dialect, storage: &Storage) {
        let mut settings = self.settings();
        settings.dialect = dialect;
        self.save(&settings, storage);
    }

    pub fn set_tries(&mut self, tries: HarderSources, storage: &Storage) {
        let mut settings = self.settings();
        settings.tries = tries;
        self.save(&settings, storage);
    }

    /// Holds the scripts, as they are now, to this design.
    pub fn settle(&mut self, settled: Settled, storage: &Storage) {
        self.save(&self.settings_with(Some(settled)), storage);
    }

    /// Puts another design, or none, in the place of all that was settled, with a way back.
    pub fn replace_design(&mut self, design: Option<LoadDesign>, storage: &Storage) {
        let settings = self.settings_with(design.map(Settled::whole));
        if self.settled().is_some() {
            self.replace_file(self.paths.settings, stored::encode(&settings), storage);
        } else {
            self.save(&settings, storage);
        }
    }

    /// The harder sources that a design asks for go to the switches, where they can be seen.
    fn settings_with(&self, settled: Option<Settled>) -> Settings {
        let (mut design, conventions) = settled.map(|it| (it.design, it.conventions)).unzip();
        let mut settings = self.settings();
        if let Some(design) = &mut design {
            let asked = std::mem::take(&mut design.tries);
            settings.tries.duplicates |= asked.duplicates;
            settings.tries.twice_a_day |= asked.twice_a_day;
            settings.tries.late_rows |= asked.late_rows;
            settings.tries.lost_connection |= asked.lost_connection;
        }
        settings.settled = design;
        settings.conventions = conventions.unwrap_or_default();
        settings.settled_for = self.fingerprint();
        settings
    }

    /// Whether the draft has settings that this release can't read, and so goes without.
    pub fn has_unreadable_settings(&self) -> bool {
        let text = self.file(self.paths.settings);
        text.is_some_and(|text| stored::decode::<Settings>(text).is_err())
    }

    fn settings(&self) -> Settings {
        match self.file(self.paths.settings).map(stored::decode) {
            Some(Ok(settings)) => settings,
            _ => Settings {
                dialect: self.first_dialect,
                ..Settings::default()
            },
        }
    }

    fn save(&mut self, settings: &Settings, storage: &Storage) {
        let text = stored::encode(settings);
        if self.has_unreadable_settings() {
            self.replace_file(self.paths.settings, text, storage);
        } else {
            self.draft.write_file(self.paths.settings, text, storage);
        }
    }

    /// Text stays in the dialect that was on show when it was written.
    fn pin_dialect(&mut self, storage: &Storage) {
        if self.file(self.paths.settings).is_none() {
            self.set_dialect(self.first_dialect, storage);
        }
    }

    /// With a way back.
    pub fn replace_file(&mut self, path: &str, text: String, storage: &Storage) {
        if let Answer::Project(mut files) = self.draft.answer().clone() {
            files.insert(path.to_owned(), text);
            self.draft
                .replace(Answer::Project(files), Cause::Replaced, storage);
        }
    }

    pub fn file(&self, path: &str) -> Option<&str> {
        match self.draft.answer() {
            Answer::Project(files) => files.get(path).map(String::as_str),
            Answer::Sql(_) => None,
        }
    }

    fn fingerprint(&self) -> String {
        Script::ALL.map(|it| fingerprint(self.text(it))).concat()
    }
}
