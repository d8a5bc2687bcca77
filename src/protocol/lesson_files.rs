//! What the files of a lesson's folder are, and how an image travels among texts.
//!
//! ```text
//! "de.md"          "# Preise\n…"
//! "img/star.png"   "data:image/png;base64,iVBORw0K…"
//! ```

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Bundle;
use crate::message::LanguageTag;

/// The largest image that a lesson may show.
pub const MAX_IMAGE_BYTES: usize = 2 << 20;
/// The most that the images of one text may come to. One that is shown twice counts twice.
pub const MAX_LESSON_IMAGE_BYTES: usize = 4 << 20;

pub const SVG_TYPE: &str = "image/svg+xml";

/// The media type of an image, by the ending of its name.
pub fn image_type(path: &str) -> Option<&'static str> {
    let (_, ending) = path.rsplit_once('.')?;
    match ending.to_ascii_lowercase().as_str() {
        "png" => Some("image/png"),
        "jpg" | "jpeg" => Some("image/jpeg"),
        "gif" => Some("image/gif"),
        "webp" => Some("image/webp"),
        "svg" => Some(SVG_TYPE),
        _ => None,
    }
}

pub fn is_image(path: &str) -> bool {
    image_type(path).is_some()
}

/// An image as a lesson's files hold it, which is as a data URL.
pub fn image_text(path: &str, bytes: &[u8]) -> String {
    let media_type = image_type(path).unwrap_or_default();
    format!("data:{media_type};base64,{}", STANDARD.encode(bytes))
}

/// Any file of a lesson, as it is on a disk. An SVG may also be held as its own text.
pub fn file_bytes(path: &str, text: &str) -> Vec<u8> {
    if is_image(path)
        && text.starts_with("data:")
        && let Some((_, encoded)) = text.split_once(";base64,")
        && let Ok(bytes) = STANDARD.decode(encoded.trim_end())
    {
        return bytes;
    }
    text.as_bytes().to_vec()
}

/// An id goes into addresses and file names, so it has only letters, digits, `-` and `_`.
pub fn is_lesson_id(id: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    !id.is_empty() && id.chars().all(is_allowed)
}

/// The language of a file such as `de.md`. Any other is not one of a lesson's texts.
pub fn text_language(path: &str) -> Option<LanguageTag> {
    path.strip_suffix(".md")?.parse().ok()
}

/// The word, in lower case, of a line of a text that is nothing but a comment.
pub fn comment_in(line: &str) -> Option<String> {
    let inside = line.trim().strip_prefix("<!--")?.strip_suffix("-->")?;
    Some(inside.trim().to_lowercase())
}

impl Bundle {
    /// Those that it has a text in.
    pub fn languages(&self) -> Vec<LanguageTag> {
        let paths = self.files.keys();
        paths.filter_map(|path| text_language(path)).collect()
    }

    /// Drops the texts in other languages.
    pub fn keep_language(&mut self, language: &LanguageTag) {
        self.files
            .retain(|path, _| text_language(path).is_none_or(|own| own == *language));
    }
}
