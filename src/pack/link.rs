//! A whole lesson in the fragment of an address, which is sent to no server.
//!
//! ```text
//! #lesson=1.6c1f0a9be2d47735.eNqtVm1v2zYQ…
//!         │ │                └ its bundle as JSON, compressed by zlib, in base 64
//!         │ └ its name: learners' work is stored under that
//!         └ the format
//! ```
//!
//! Two teachers may give their exercises the same id, and one teacher may send a second link with a
//! typo mended. So the name stands for what is checked, and not for the words around it.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::course::{Lesson, LessonError, Oracle};
use crate::message::Message;
use crate::msg;
use crate::protocol::{Bundle, LessonLink, is_lesson_id};
use crate::stored::fingerprint;

const FORMAT: u32 = 1;
/// Browsers take longer addresses, though Safari not by much.
const MAX_CHARACTERS: usize = 60_000;
const MAX_INFLATED_MB: usize = 1;
const BEST_COMPRESSION: u8 = 9;

/// A link that was cut may end in the middle of a byte.
const BASE_64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// The keys of `exercise.toml` that don't change which answers are right.
const INCIDENTAL_KEYS: [&str; 4] = ["days", "dialects", "equivalent", "hide_solution"];

/// The fragment that carries what learners get of a lesson.
pub fn link(lesson: &Bundle) -> Result<String, Message> {
    let bundle = lesson.published().map_err(LessonError::in_words)?;
    let json = serde_json::to_vec(&bundle).unwrap_or_default();
    let data = BASE_64.encode(compress_to_vec_zlib(&json, BEST_COMPRESSION));

    if data.len() > MAX_CHARACTERS || json.len() > MAX_INFLATED_MB * 1_000_000 {
        return Err(msg!(
            "link-would-be-too-long",
            characters = MAX_CHARACTERS,
            megabytes = MAX_INFLATED_MB
        ));
    }
    let name = name_of(&bundle);
    Ok(format!("{}{FORMAT}.{name}.{data}", LessonLink::START))
}

/// The lesson in any text that has such a link. Its files are not yet read.
pub fn read_link(text: &str) -> Result<Bundle, Message> {
    let link = LessonLink::find(text).ok_or_else(|| msg!("link-no-lesson"))?;
    let [format, _, data] = link.parts();

    match format.parse::<u32>() {
        Ok(newer) if newer > FORMAT => return Err(msg!("link-newer")),
        _ if data.is_empty() => return Err(msg!("link-cut-short")),
        Ok(FORMAT) => {}
        _ => return Err(msg!("link-damaged")),
    }

    // Drafts are stored under the id, and any other kind of name could be the sandbox's.
    match serde_json::from_slice::<Bundle>(&inflate(data)?) {
        Ok(bundle) if is_lesson_id(&bundle.id) => Ok(bundle),
        _ => Err(msg!("link-damaged")),
    }
}

fn inflate(data: &str) -> Result<Vec<u8>, Message> {
    let too_long = msg!(
        "link-too-long",
        characters = MAX_CHARACTERS,
        megabytes = MAX_INFLATED_MB
    );
    if data.len() > MAX_CHARACTERS {
        return Err(too_long);
    }

    // One character beyond a group of four is less than a byte.
    let whole_bytes = match data.len() % 4 {
        1 => &data[..data.len() - 1],
        _ => data,
    };
    let compressed = (BASE_64.decode(whole_bytes)).map_err(|_| msg!("link-damaged"))?;

    let inflated = decompress_to_vec_zlib_with_limit(&compressed, MAX_INFLATED_MB * 1_000_000);
    inflated.map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress => msg!("link-cut-short"),
        TINFLStatus::HasMoreOutput => too_long,
        _ => msg!("link-damaged"),
    })
}

/// A fingerprint of the id, the tables and the rules, and of whatever else says what is right.
fn name_of(bundle: &Bundle) -> String {
    let toml = bundle.files.get("exercise.toml").map_or("", String::as_str);
    let mut rules: serde_json::Map<_, _> = toml::from_str(toml).unwrap_or_default();
    rules.retain(|key, _| !INCIDENTAL_KEYS.contains(&key.as_str()));

    let mut rules = serde_json::Value::from(rules);
    rules.sort_all_objects();

    let mut checked = format!("{} {rules}", bundle.id);
    checked += bundle.files.get("tables.sql").map_or("", String::as_str);
    match bundle.lesson() {
        Ok(Lesson::Exercise(exercise)) if exercise.oracle == Oracle::Solution => {
            checked += &serde_json::json!(exercise.solutions.values().next()).to_string();
        }
        Ok(Lesson::Quiz(texts)) => {
            for question in texts.values().take(1).flat_map(|text| &text.questions) {
                let right = question.choices.iter().position(|choice| choice.is_right);
                checked += &format!(" {}", right.unwrap_or_default());
            }
        }
        _ => {}
    }
    fingerprint(&checked)
}
