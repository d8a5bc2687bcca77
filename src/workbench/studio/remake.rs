//! Takes the files that were made from SQL into the draft. What the teacher has edited stays, and
//! the draft as it was goes into its history.

use super::files::{
    RECORD_PATH, Record, SOLUTION_PATH, TABLES_PATH, all_files, is_made, text_for, text_paths,
};
use super::shelf;
use super::text::LessonText;
use crate::message::Language;
use crate::protocol::{Answer, EXERCISE_PATH, Files, text_language};
use crate::stored;
use crate::workbench::review::Work;
use crate::workbench::{Cause, Storage};

/// `exercise_file` is the engine's merge of that file. Gives the paths of the edited files that
/// would have come out otherwise.
pub fn take_in(
    mut fresh: Files,
    exercise_file: &str,
    work: &mut Work,
    storage: &Storage,
) -> Vec<String> {
    let was_made = is_made(work);
    let Record {
        name,
        made: earlier,
    } = Record::of(work);
    let mut files = all_files(work);

    // The interface's language at the time decides that of a made text. A lesson that already has
    // texts in others must not gain one that nobody has read.
    let texts = text_paths(work);
    let has_own_text = texts
        .iter()
        .any(|path| files.get(path) != earlier.get(path));
    if has_own_text {
        fresh.retain(|path, _| text_language(path).is_none() || texts.contains(path));
    } else {
        files.retain(|path, _| !texts.contains(path));
    }

    let mut kept = Vec::new();
    for (path, fresh_text) in &fresh {
        // These are the teacher's own text, and the engine's merge.
        if [EXERCISE_PATH, TABLES_PATH, SOLUTION_PATH].contains(&path.as_str()) {
            files.insert(path.clone(), fresh_text.clone());
            continue;
        }
        let merge = merge(path, files.get(path), earlier.get(path), fresh_text);
        if merge.has_conflict {
            kept.push(path.clone());
        }
        files.insert(path.clone(), merge.text);
    }
    kept.extend(
        texts
            .into_iter()
            .filter(|path| has_own_text && !fresh.contains_key(path)),
    );
    files.insert(EXERCISE_PATH.to_owned(), exercise_file.to_owned());

    let name = name.unwrap_or_else(|| shelf::free_name(&title_of(&fresh, Language::En), storage));
    let mut made = earlier;
    made.extend(fresh);
    let record = Record {
        name: Some(name),
        made,
    };
    files.insert(RECORD_PATH.to_owned(), stored::encode(&record));

    work.draft
        .replace(Answer::Project(files), Cause::Replaced, storage);
    if !was_made {
        work.draft.accept_replacement();
    }
    kept
}

pub struct Merge {
    pub text: String,
    /// Whether the teacher's edit stands where the fresh file has changed too.
    pub has_conflict: bool,
}

fn merge(path: &str, own: Option<&String>, earlier: Option<&String>, fresh: &str) -> Merge {
    match (own, earlier) {
        (Some(own), Some(earlier)) if own != earlier && text_language(path).is_some() => {
            let [own, earlier, fresh] = [own.as_str(), earlier, fresh].map(LessonText::read);
            own.merged(&earlier, &fresh)
        }
        (Some(own), _) if Some(own) != earlier => Merge {
            text: own.clone(),
            has_conflict: own != fresh && earlier.is_none_or(|earlier| earlier != fresh),
        },
        _ => Merge {
            text: fresh.to_owned(),
            has_conflict: false,
        },
    }
}

pub fn title_of(files: &Files, language: Language) -> String {
    text_for(language, files.keys())
        .map(|path| LessonText::read(&files[path]).title)
        .unwrap_or_default()
}
