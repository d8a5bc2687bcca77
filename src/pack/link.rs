//! A whole lesson in the fragment of an address, which is sent to no server.
//!
//! ```text
//! #lesson=1.6c1f0a9be2d47735.eNqtVm1v2zYQ…
//!         │ │                └ its bundle as JSON, compressed by zlib, in base 64
//!         │ └ its name: learners' work is stored under that
//!         └ the format
//! ```
//!
//! The name is the lesson's edition, so a second link with a typo or a comment mended finds
//! the same work.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::course::LessonError;
use crate::message::Message;
use crate::msg;
use crate::protocol::{Bundle, LessonLink, is_lesson_id};

const FORMAT: u32 = 1;
/// Browsers take longer addresses, though Safari not by much.
const MAX_CHARACTERS: usize = 60_000;
const MAX_INFLATED_MB: usize = 1;
const BEST_COMPRESSION: u8 = 9;

/// A link that was cut may end in the middle of a byte.
const BASE_64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// The fragment that carries what learners get of a lesson.
pub fn link(lesson: &Bundle) -> Result<String, Message> {
    let bundle = lesson.published().map_err(LessonError::in_words)?;
    let json = serde_json::to_vec(&bundle).unwrap_or_default();
    let mut data = BASE_64.encode(compress_to_vec_zlib(&json, BEST_COMPRESSION));
    // Programs that find links in a text leave out any punctuation at the end.
    if data.ends_with(['-', '_']) {
        data.push('A');
    }

    if data.len() > MAX_CHARACTERS || json.len() > MAX_INFLATED_MB * 1_000_000 {
        return Err(msg!(
            "link-would-be-too-long",
            characters = MAX_CHARACTERS,
            megabytes = MAX_INFLATED_MB
        ));
    }
    let name = bundle.edition();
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
