//! What every component can reach: the mount's options, its sentences, its storage and its host.

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::host::{File, Host, js_function};
use super::options::Options;
use crate::message::{Language, LanguageTag, Message, Phrases};
use crate::msg;
use crate::protocol::ErrorReport;
use crate::workbench::{Browser, Storage, Workbench};

/// It stands in for any sentence that a translation lacks.
const ENGLISH: &str = include_str!("../../../www/locales/en.ftl");

/// The context of a whole mount. Its methods for the course's files are in [`super::course`], and
/// those for progress in [`super::progress`].
#[derive(Clone, Copy)]
pub struct Env {
    host: StoredValue<Host, LocalStorage>,
    phrases: StoredValue<Phrases, LocalStorage>,
    options: StoredValue<Arc<Options>>,
    storage: StoredValue<Rc<Storage>, LocalStorage>,
    /// What the learner must know about their storage.
    pub notice: RwSignal<Option<Message>>,
    /// Fires when another tab has written, or when progress has changed.
    pub storage_changed: Trigger,
    /// How far the engine is with a check.
    pub check_progress: RwSignal<Option<CheckProgress>>,
    /// Whether a request has been waiting a while for the whole engine's download.
    pub awaits_whole_engine: RwSignal<bool>,
    /// Those that the course has texts in, as far as it has been fetched.
    pub(super) course_languages: RwSignal<Vec<LanguageTag>>,
    /// The workbench whose text an export must hold.
    pub open_exercise: StoredValue<Option<RwSignal<Workbench>>>,
}

#[derive(Clone, Copy)]
pub struct CheckProgress {
    pub done: usize,
    pub total: usize,
}

pub fn use_env() -> Env {
    expect_context()
}

impl Env {
    pub fn new(host: Host, options: Options, translation: &str) -> Self {
        let phrases = Phrases::new(options.language, &[ENGLISH, translation]);
        Self::with_phrases(host, options, StoredValue::new_local(phrases))
    }

    /// For a part of a view that has its own engine, and must touch nothing that is stored. See
    /// [`Host::apart`]. It lasts as long as the component that makes it.
    pub fn apart(
        self,
        name: &str,
        options: Options,
        on_navigate: impl Fn(String) + 'static,
    ) -> Self {
        let on_navigate = js_function(Closure::<dyn Fn(String)>::new(on_navigate));
        let env = Self::with_phrases(self.host().apart(name, &on_navigate), options, self.phrases);
        on_cleanup(move || env.host().dispose());
        env
    }

    fn with_phrases(
        host: Host,
        options: Options,
        phrases: StoredValue<Phrases, LocalStorage>,
    ) -> Self {
        let notice = RwSignal::new(None);
        if !host.can_store() {
            notice.set(Some(msg!("storage-blocked")));
        }
        let storage = Storage::new(HostBrowser {
            host: host.clone(),
            notice,
        });

        let storage_changed = Trigger::new();
        let notify = js_function(Closure::<dyn Fn()>::new(move || storage_changed.notify()));
        host.watch(&notify);
        host.watch_lms(&notify);

        let awaits_whole_engine = RwSignal::new(false);
        let on_wait = Closure::<dyn Fn(bool)>::new(move |waits| awaits_whole_engine.set(waits));
        host.watch_whole_engine(&js_function(on_wait));

        Self {
            host: StoredValue::new_local(host),
            phrases,
            options: StoredValue::new(Arc::new(options)),
            storage: StoredValue::new_local(Rc::new(storage)),
            notice,
            storage_changed,
            check_progress: RwSignal::new(None),
            awaits_whole_engine,
            course_languages: RwSignal::default(),
            open_exercise: StoredValue::new(None),
        }
    }

    pub fn host(self) -> Host {
        self.host.get_value()
    }

    pub fn options(self) -> Arc<Options> {
        self.options.get_value()
    }

    pub fn language(self) -> Language {
        self.options().language
    }

    pub fn storage(self) -> Rc<Storage> {
        self.storage.get_value()
    }

    /// The message in the learner's language.
    pub fn say(self, message: &Message) -> String {
        self.phrases.read_value().say(message)
    }

    /// Translates a sentence that takes no arguments. The ids are those of `www/locales/`.
    pub fn t(self, id: &'static str) -> String {
        self.say(&msg!(id))
    }

    /// An error of the page's own. Unlike the engine's, it has no kind and no place.
    pub fn error(self, message: &Message) -> ErrorReport {
        ErrorReport {
            message: self.say(message),
            ..ErrorReport::default()
        }
    }

    /// `time` is in milliseconds since 1970.
    pub fn format_time(self, time: u64) -> String {
        self.host().format_time(time as f64, self.language().code())
    }

    pub async fn text_of(self, file: &File) -> Result<String, Message> {
        match JsFuture::from(self.host().text_of(file)).await {
            Ok(text) => Ok(text.as_string().unwrap_or_default()),
            Err(_) => Err(msg!("file-unreadable")),
        }
    }

    pub async fn bytes_of(self, file: &File) -> Result<Vec<u8>, Message> {
        match JsFuture::from(self.host().bytes_of(file)).await {
            Ok(bytes) => Ok(js_sys::Uint8Array::from(bytes).to_vec()),
            Err(_) => Err(msg!("file-unreadable")),
        }
    }

    /// Calls back when another tab, or another element of this page, has written the entry.
    pub fn watch_entry(self, key: String, on_write: impl Fn() + 'static) {
        let listener = Closure::<dyn Fn(String)>::new(move |written: String| {
            if self.storage().short_key(&written) == Some(&key) {
                on_write();
            }
        });
        self.host().watch(&js_function(listener));
    }
}

/// The real browser behind a [`Storage`].
struct HostBrowser {
    host: Host,
    notice: RwSignal<Option<Message>>,
}

impl Browser for HostBrowser {
    fn read(&self, key: &str) -> Option<String> {
        self.host.read(key)
    }

    fn write(&self, key: &str, text: &str) -> bool {
        self.host.write(key, text)
    }

    fn remove(&self, key: &str) {
        self.host.remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.host.keys()
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn warn(&self, message: Message) {
        // Where nothing can be stored, the notice that says so is the true one.
        if self.host.can_store() {
            self.notice.set(Some(message));
        }
    }
}
