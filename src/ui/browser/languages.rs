//! Which language a lesson is read in. That may be any, while the interface has only four.

use leptos::prelude::*;

use super::env::Env;
use crate::message::{Language, LanguageTag, choose_language};

impl Env {
    /// Those of the interface, and then those of the course that none of them leads to.
    pub fn languages_on_offer(self) -> Vec<LanguageTag> {
        let written = self.course_languages.get();
        let spoken = Language::ALL.map(LanguageTag::from);
        let is_reached = |tag| spoken.iter().any(|own| own.nearest(&written) == Some(tag));

        let mut offered = spoken.to_vec();
        offered.extend(written.iter().filter(|tag| !is_reached(*tag)).cloned());
        offered
    }

    /// The one of those that the reader has, which a link to this page should name.
    pub fn chosen_language(self) -> LanguageTag {
        let chosen = self.text_language_among(&self.languages_on_offer());
        chosen.unwrap_or_else(|| self.language().into())
    }

    pub(super) fn text_language_among(self, offered: &[LanguageTag]) -> Option<LanguageTag> {
        choose_language(&self.options().wished_languages(), offered).cloned()
    }

    /// Puts a lesson's languages, or a course's, on offer.
    pub(super) fn offer_languages(self, languages: &[LanguageTag]) {
        // The view may have gone while they were fetched.
        self.course_languages.try_update(|known| {
            for language in languages {
                if let Err(position) = known.binary_search(language) {
                    known.insert(position, language.clone());
                }
            }
        });
    }
}
