//! How lessons leave the studio, and how they come back.

use serde::{Deserialize, Serialize};

use super::Bundle;

/// The file of a site that lists the others, but for its lessons. `scripts/site.ts` writes it too.
pub const SITE_LIST: &str = "site-files.json";
/// The most files that are opened at once, or looked at in one zip.
pub const MAX_OPENED_FILES: usize = 5_000;
/// The most that is read at once, and the most that is inflated from it.
pub const MAX_OPENED_MB: usize = 100;

/// Asks for lessons as a zip, which comes beside the reply.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackLessons {
    pub lessons: Vec<Bundle>,
    /// The name of the course. It may be empty.
    pub title: String,
    pub form: ZipForm,
    pub hides_solutions: bool,
    /// The path of each attached file in the site. A folder needs none.
    pub site_paths: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ZipForm {
    /// The author's own files.
    Folder,
    Site,
    Scorm,
}

/// Asks for the fragment of a link that carries the lesson.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinkLesson {
    pub bundle: Bundle,
    pub hides_solution: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Packed {
    /// The name for a zip, or the fragment of a link.
    pub text: String,
    /// What the author should know of it.
    pub notes: Vec<String>,
}

/// Asks for the lesson that this address carries.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReadLink(pub String);

/// Asks for the lessons in what an author was given.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum OpenLessons {
    /// The path of each attached file.
    Files(Vec<String>),
    /// Any text with a link in it.
    Link(String),
}

#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenedLessons {
    /// At least one, in the order of their course. They have not been read, and may be broken.
    pub lessons: Vec<Bundle>,
    /// What was left out, or changed.
    pub notes: Vec<String>,
}

/// The part of an address that carries a lesson: `#lesson=FORMAT.NAME.DATA`. `pack::link` says what
/// those are, and `www/link.ts` finds it in the page's own address.
#[derive(Clone, Copy)]
pub struct LessonLink<'a> {
    text: &'a str,
}

impl<'a> LessonLink<'a> {
    pub const START: &'static str = "#lesson=";
    /// The query of the site's page that shows it.
    pub const QUERY: &'static str = "view=link";

    pub fn find(address: &'a str) -> Option<Self> {
        let (_, rest) = address.split_once(Self::START)?;
        let is_foreign = |letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter);
        let text = rest.split(is_foreign).next()?;
        Some(Self { text })
    }

    pub fn fragment(self) -> String {
        format!("{}{}", Self::START, self.text)
    }

    /// The format, the name and the data. A link that was cut short lacks the last ones.
    pub fn parts(self) -> [&'a str; 3] {
        let mut parts = self.text.split('.');
        [(); 3].map(|()| parts.next().unwrap_or_default())
    }
}

/// Whether a file is one that a system or a tool leaves in a folder, and no author means to give.
pub fn is_clutter(path: &str) -> bool {
    const NAMES: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "node_modules"];

    let is_hidden = |name: &str| name.starts_with('.') && name != "." && name != "..";
    path.split(['/', '\\'])
        .any(|name| is_hidden(name) || NAMES.contains(&name))
}
