//! The sentences under `locales/`. The whole engine has all four languages compiled in. The small
//! one has only English, and the page gives it the learner's language.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use include_dir::{Dir, File, include_dir};

use super::{Language, Phrases};

static ENGLISH: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales/en");
static FRENCH: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales/fr");
static PORTUGUESE: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales/pt");
static RUSSIAN: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales/ru");
/// A folder for each language, with the sentences of the code that the small engine lacks.
static WHOLE: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales/whole");

thread_local! {
    /// A language is parsed when it is first needed, and only once.
    static PARSED: RefCell<BTreeMap<Language, Rc<Phrases>>> = RefCell::default();
}

impl Phrases {
    /// The sentences of the SQL engine, the lesson reader and the grader.
    pub fn of_engine(language: Language) -> Rc<Self> {
        PARSED.with_borrow_mut(|parsed| {
            let entry = parsed.entry(language);
            Rc::clone(entry.or_insert_with(|| parse(language, &sources_of(language))))
        })
    }

    /// `translation` is the text of all the files in the language's own folder.
    pub fn add_to_engine(language: Language, translation: &str) {
        PARSED.with_borrow_mut(|parsed| parsed.insert(language, parse(language, &[translation])));
    }
}

/// English stands in for any sentence that a language lacks.
fn parse(language: Language, translation: &[&str]) -> Rc<Phrases> {
    let sources = [&sources_of(Language::En), translation].concat();
    Rc::new(Phrases::new(language, &sources))
}

fn sources_of(language: Language) -> Vec<&'static str> {
    let folder = match language {
        Language::En => &ENGLISH,
        _ if !cfg!(feature = "whole") => return Vec::new(),
        Language::Fr => &FRENCH,
        Language::Pt => &PORTUGUESE,
        Language::Ru => &RUSSIAN,
    };
    let mut files: Vec<&File> = folder.files().collect();
    if cfg!(feature = "whole")
        && let Some(more) = WHOLE.get_dir(language.code())
    {
        files.extend(more.files());
    }
    files.into_iter().filter_map(File::contents_utf8).collect()
}
