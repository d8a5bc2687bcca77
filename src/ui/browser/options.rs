//! What a mount is asked to show: by the address of a page, or by the attributes of an element.

use serde::Deserialize;

use crate::dialect::Dialect;
use crate::message::{Language, LanguageTag};
use crate::protocol::LessonLink;

/// As `Options` in `www/options.ts`. Names are as they were typed, and may name nothing.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    /// The element that it is in someone else's page. `None` in a page or a frame of its own.
    pub element: Option<Element>,
    /// The `view` in the address.
    pub view: Option<String>,
    pub exercise: Option<String>,
    /// The sandbox's table to audit, and the version of the sandbox if not its current one.
    pub table: Option<String>,
    pub version: Option<String>,
    /// The address of a teacher's own exercise, or a link that carries one.
    pub src: Option<String>,
    /// The dialect that the learner has chosen, or has in the address.
    dialect: Option<String>,
    /// The dialect that an embed starts in.
    suggested_dialect: Option<String>,
    /// That of the interface.
    pub language: Language,
    /// Those in which the reader would have a lesson's text, the best first.
    #[serde(default)]
    wished_languages: Vec<String>,
    /// Whether it goes without the header, as an element or a frame does.
    pub is_embedded: bool,
    /// Whether an exercise goes without its lesson.
    #[serde(default)]
    pub is_compact: bool,
    pub hides_solution: bool,
    /// The text that a share link carried.
    pub shared: Option<String>,
    /// The SQL of a plain block.
    pub text: Option<String>,
    /// Keeps this mount's drafts apart from those of others.
    scope: Option<String>,
    /// The same for all the mounts that follow each other in one shadow root.
    pub root_id: u32,
    /// Whether a teacher is trying an exercise in the studio.
    #[serde(skip)]
    pub is_trial: bool,
}

#[derive(Clone, Copy, Deserialize)]
pub enum Element {
    #[serde(rename = "scd-exercise")]
    Exercise,
    #[serde(rename = "scd-sql")]
    Sql,
    /// The code blocks that the script's `data-blocks` names.
    #[serde(rename = "scd-block")]
    Article,
}

impl Options {
    /// Those of an exercise inside the studio. No two trials have one `name`, so that none takes
    /// over the tables and the verdict of the one before.
    pub fn for_trial(&self, name: String, dialect: Option<String>) -> Self {
        Self {
            element: Some(Element::Exercise),
            src: Some(name),
            dialect,
            suggested_dialect: None,
            is_embedded: true,
            is_compact: false,
            hides_solution: false,
            shared: None,
            is_trial: true,
            ..self.clone()
        }
    }

    /// Whether it is in someone else's page.
    pub fn is_guest(&self) -> bool {
        self.element.is_some()
    }

    pub fn wished_languages(&self) -> Vec<LanguageTag> {
        let names = self.wished_languages.iter();
        let mut wishes: Vec<_> = names.filter_map(|name| name.parse().ok()).collect();
        wishes.push(self.language.into());
        wishes
    }

    pub fn lesson_link(&self) -> Option<LessonLink<'_>> {
        LessonLink::find(self.src.as_ref()?)
    }

    pub fn chosen_dialect(&self) -> Option<Dialect> {
        self.dialect.as_ref()?.parse().ok()
    }

    pub fn suggested_dialect(&self) -> Option<Dialect> {
        self.suggested_dialect.as_ref()?.parse().ok()
    }

    /// The name of the chosen dialect, or else of the suggested one.
    pub fn wanted_dialect_name(&self) -> Option<&str> {
        let name = self.dialect.as_ref().or(self.suggested_dialect.as_ref())?;
        if name.is_empty() { None } else { Some(name) }
    }

    /// The owner of a stored entry, kept apart from that of an element with another `id`.
    pub fn scoped(&self, owner: &str) -> String {
        match &self.scope {
            Some(scope) => format!("{owner}@{scope}"),
            None => owner.to_owned(),
        }
    }
}
