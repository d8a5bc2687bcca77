//! Fetches the course's index and its lessons, which were turned into JSON when the site was built.
//!
//! Each fetch also tells the storage which course it is in, so a lesson must be fetched before
//! anything is stored for it.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;

use super::engine::{self, Attached};
use super::env::Env;
use crate::message::{LanguageTag, choose_language};
use crate::msg;
use crate::protocol::{
    Bundle, ErrorReport, Index, LessonLink, Page, ReadLink, RenderLesson, is_lesson_id,
};
use crate::workbench::{BUILT_IN_COURSE, course_of};

/// `scripts/site.ts` marks the lessons that come with the playground. `scd pack` does not.
#[derive(Deserialize)]
struct BuiltInMark {
    is_built_in: bool,
}

impl Env {
    pub async fn fetch_index(self) -> Result<Index, ErrorReport> {
        let path = |language: &str| format!("lessons/index.{language}.json");
        self.fetch_in_best_language(path, |index: &Index| &index.languages)
            .await
    }

    /// The lesson that the options name.
    pub async fn fetch_lesson(self) -> Result<Page, ErrorReport> {
        let options = self.options();
        if let Some(address) = &options.src {
            return self.fetch_outside_lesson(address).await;
        }

        let id = options.exercise.as_deref().unwrap_or_default();
        if !is_lesson_id(id) {
            return Err(self.error(&msg!("not-found", path = id)));
        }
        let path = |language: &str| format!("lessons/{language}/{id}.json");
        self.fetch_in_best_language(path, |page: &Page| &page.languages)
            .await
    }

    /// The files of one of the site's lessons, to grade by. It leaves the storage in its course.
    pub async fn fetch_bundle(self, id: &str) -> Result<Bundle, ErrorReport> {
        let path = format!("lessons/{id}.json");
        serde_json::from_str(&self.fetch_text(&path).await?)
            .map_err(|_| self.error(&msg!("not-a-lesson", path = path)))
    }

    /// Every course has the file in the language of the interface. That says which languages there
    /// are, and so whether the reader would rather have another.
    async fn fetch_in_best_language<T: DeserializeOwned>(
        self,
        path: impl Fn(&str) -> String,
        languages_of: fn(&T) -> &[LanguageTag],
    ) -> Result<T, ErrorReport> {
        let own = LanguageTag::from(self.language());
        let first: T = self.fetch_from_course(&path(own.as_str())).await?;
        let written = languages_of(&first);
        self.offer_languages(written);

        match self.text_language_among(written) {
            Some(best) if Some(&best) != choose_language(&[own], written) => {
                // An offline copy may have only the first.
                Ok(self
                    .fetch_from_course(&path(best.as_str()))
                    .await
                    .unwrap_or(first))
            }
            _ => Ok(first),
        }
    }

    /// A lesson from another address, or in the address itself. That is untrusted, so only its
    /// files are taken, and the engine makes its HTML.
    async fn fetch_outside_lesson(self, address: &str) -> Result<Page, ErrorReport> {
        self.host().need_whole_engine();
        let bundle = match LessonLink::find(address) {
            Some(link) => {
                self.storage().enter_course(&course_of(address));
                let read = engine::ask(self, ReadLink(link.fragment()), Attached::default());
                Arc::unwrap_or_clone(read.await?.content)
            }
            None => self.fetch_from_course(address).await?,
        };
        self.render_lesson(bundle).await
    }

    /// The page of a lesson's files, in the best of its languages for the reader.
    pub async fn render_lesson(self, mut bundle: Bundle) -> Result<Page, ErrorReport> {
        let written = bundle.languages();
        self.offer_languages(&written);
        if let Some(best) = self.text_language_among(&written) {
            bundle.keep_language(&best);
        }

        let attached = Attached {
            bundle: Some(bundle),
            ..Attached::default()
        };
        let reply = engine::ask(self, RenderLesson, attached).await?;
        Ok(Arc::unwrap_or_clone(reply.content))
    }

    async fn fetch_from_course<T: DeserializeOwned>(self, path: &str) -> Result<T, ErrorReport> {
        let text = self.fetch_text(path).await?;
        let Ok(content) = serde_json::from_str(&text) else {
            return Err(self.error(&msg!("not-a-lesson", path = path)));
        };

        self.storage().enter_course(&self.course_with(&text));
        Ok(content)
    }

    pub async fn fetch_text(self, path: &str) -> Result<String, ErrorReport> {
        match JsFuture::from(self.host().fetch_text(path)).await {
            Ok(text) => Ok(text.as_string().unwrap_or_default()),
            Err(sentence_id) => Err(self.fetch_error(&sentence_id, path)),
        }
    }

    /// `sentence_id` is what the host rejected the fetch with.
    pub fn fetch_error(self, sentence_id: &JsValue, path: &str) -> ErrorReport {
        let sentence_id = sentence_id.as_string().unwrap_or_default();
        self.error(&msg!(sentence_id, path = path))
    }

    /// The course that a fetched file belongs to, as the storage names it.
    fn course_with(self, fetched: &str) -> String {
        if let Some(address) = &self.options().src {
            return course_of(address);
        }
        match serde_json::from_str(fetched) {
            Ok(BuiltInMark { is_built_in: true }) => BUILT_IN_COURSE.to_owned(),
            _ => self.host().address(".", None),
        }
    }
}
