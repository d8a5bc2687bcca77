//! Proofreads the Fluent files: the engine's in `locales/`, and the interface's in `www/locales/`.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use scd_playground::message::Language;
use scd_playground::sql::Code;
use strum::IntoEnumIterator;

/// Each sentence's id, with the variables that it uses.
type Sentences = BTreeMap<String, BTreeSet<String>>;

#[test]
fn every_sentence_is_translated_with_the_same_variables() {
    let mut complaints = Vec::new();
    for sentences_in in [engine_sentences, page_sentences] {
        let english = sentences_in(Language::En);
        for language in Language::ALL {
            let own = sentences_in(language);
            let ids: BTreeSet<&String> = english.keys().chain(own.keys()).collect();
            for id in ids {
                let (wanted, found) = (english.get(id), own.get(id));
                if wanted != found {
                    complaints.push(format!("{id}: en has {wanted:?}, and {language} {found:?}"));
                }
            }
        }
    }
    common::assert_none(complaints);
}

#[test]
fn every_error_code_has_a_sentence() {
    let sentences = engine_sentences(Language::En);
    let ids = Code::iter().map(Code::id);
    let missing = ids.filter(|id| !sentences.contains_key(*id));
    common::assert_none(missing.map(|id| format!("locales/en/sql.ftl has no sentence {id}")));
}

#[test]
fn every_id_in_the_source_has_a_sentence() {
    let (engine, page) = (engine_sentences(Language::En), page_sentences(Language::En));
    let page_sources = ["src/ui", "src/workbench", "src/protocol/error.rs"].map(common::path);

    let mut complaints = Vec::new();
    for file in common::files("src", ".rs") {
        let is_of_page = page_sources.iter().any(|path| file.starts_with(path));
        let known = if is_of_page { &page } else { &engine };
        for id in ids_in(&std::fs::read_to_string(&file).unwrap()) {
            if !known.contains_key(&id) {
                complaints.push(format!("{}: {id} has no sentence", file.display()));
            }
        }
    }
    common::assert_none(complaints);
}

/// The ids that are written out in `msg!("id", …)` and `.t("id")`.
fn ids_in(source: &str) -> Vec<String> {
    let lines = source.lines().map(str::trim_start);
    let code = lines.filter(|line| !line.starts_with("//"));
    // A call may be broken over lines.
    let source: String = code.flat_map(str::split_whitespace).collect();

    let mut ids = Vec::new();
    for opening in ["msg!(\"", ".t(\""] {
        for call in source.split(opening).skip(1) {
            let (id, _) = call.split_once('"').unwrap();
            if !id.is_empty() {
                ids.push(id.to_owned());
            }
        }
    }
    ids
}

fn engine_sentences(language: Language) -> Sentences {
    let mut sentences = read(&format!("locales/{}", language.code()));
    sentences.extend(read(&format!("locales/whole/{}", language.code())));
    sentences
}

fn page_sentences(language: Language) -> Sentences {
    let mut sentences = read(&format!("www/locales/{}.ftl", language.code()));
    for (id, variables) in read(&format!("www/locales/tools/{}", language.code())) {
        assert!(!sentences.contains_key(&id), "a tool redefines {id}");
        sentences.insert(id, variables);
    }
    sentences
}

/// Reads a file, or all those of a folder.
fn read(path: &str) -> Sentences {
    let mut text = String::new();
    for file in common::files(path, ".ftl") {
        text += &std::fs::read_to_string(file).unwrap();
    }
    let parsed = fluent_bundle::FluentResource::try_new(text.clone());
    assert!(parsed.is_ok(), "{path} does not parse");

    let mut sentences = Sentences::new();
    let mut id = "";
    for line in text.lines() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        // Any other line goes on with the sentence above it.
        if line.starts_with(char::is_alphabetic) {
            id = line.split(' ').next().unwrap();
        }

        let variables = sentences.entry(id.to_owned()).or_default();
        for placeable in line.split("{ $").skip(1) {
            variables.insert(placeable.split([' ', '}']).next().unwrap().to_owned());
        }
    }
    sentences
}
