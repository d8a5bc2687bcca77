//! The images of a lesson's own folder, as addresses that carry them.
//!
//! ```text
//! ![A star](img/star.png)   ──▶   <img src="data:image/png;base64,iVBORw0K…" alt="A star" />
//! ```
//!
//! So showing a lesson fetches nothing, and a site has no image file whose address could be opened.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{Files, Lesson, LessonError, svg};
use crate::message::Message;
use crate::msg;
use crate::protocol::{
    Bundle, MAX_IMAGE_BYTES, MAX_LESSON_IMAGE_BYTES, SVG_TYPE, file_bytes, image_text, image_type,
    is_image,
};

const MEGABYTE: usize = 1 << 20;
/// How a PNG, a JPEG, a GIF and a WebP start. A browser goes by this, and not by the name.
const SIGNATURES: [&[u8]; 4] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"];
/// In characters. A message quotes so much of an address, which may be a whole data URL.
const LONGEST_QUOTE: usize = 100;

/// The images that one text can show.
pub struct Gallery<'f> {
    files: &'f Files,
    /// Their paths, by [`spelling_aside`].
    paths: BTreeMap<String, &'f str>,
    /// Those that have been asked for, by their paths.
    opened: BTreeMap<&'f str, Result<Image, Message>>,
    /// How many more bytes may be shown.
    room: usize,
}

struct Image {
    source: String,
    size: usize,
}

impl<'f> Gallery<'f> {
    pub fn new(files: &'f Files) -> Self {
        let paths = files.keys().filter(|path| is_image(path));
        Self {
            files,
            paths: paths.map(|path| (spelling_aside(path), &**path)).collect(),
            opened: BTreeMap::new(),
            room: MAX_LESSON_IMAGE_BYTES,
        }
    }

    /// The `src` for an address in the text, or why there is none.
    pub fn show(&mut self, address: &str) -> Result<String, Message> {
        let path = self.find(address)?;
        let text = &self.files[path];
        let opened = self.opened.entry(path).or_insert_with(|| open(path, text));
        let image = opened.as_ref().map_err(Message::clone)?;

        let Some(room) = self.room.checked_sub(image.size) else {
            let limit = MAX_LESSON_IMAGE_BYTES / MEGABYTE;
            return Err(msg!("image-no-room", name = path, limit = limit));
        };
        self.room = room;
        Ok(image.source.clone())
    }

    fn find(&self, address: &str) -> Result<&'f str, Message> {
        let name: String = address.chars().take(LONGEST_QUOTE).collect();
        if is_remote(address) {
            return Err(msg!("image-remote", name = name));
        }

        // As an address, `a%20b.png?raw=true` is the file `a b.png`. But a name may have those
        // signs in it too.
        let without_query = address.split(['?', '#']).next().unwrap_or_default();
        let decoded = percent_decode_str(without_query).decode_utf8_lossy();
        for reading in [&*decoded, address] {
            let Some(path) = inside_folder(reading) else {
                return Err(msg!("image-outside", name = name));
            };
            if let Some(found) = self.path_like(&path) {
                return Ok(found);
            }
        }

        if is_image(&decoded) || is_image(address) {
            Err(msg!("image-missing", name = name))
        } else {
            Err(msg!("image-kind", name = name))
        }
    }

    fn path_like(&self, path: &str) -> Option<&'f str> {
        match self.files.get_key_value(path) {
            Some((exact, _)) if is_image(exact) => Some(exact),
            _ => self.paths.get(&spelling_aside(path)).copied(),
        }
    }
}

/// The author's own system may well overlook letter case, and may store `é` as two characters.
fn spelling_aside(path: &str) -> String {
    path.replace('\\', "/").to_lowercase().nfd().collect()
}

/// A scheme has more than one letter, which tells it from a drive.
fn is_remote(address: &str) -> bool {
    let is_scheme = |word: &str| word.len() > 1 && word.chars().all(|it| it.is_ascii_alphabetic());
    address.starts_with("//") || address.split_once(':').is_some_and(|(it, _)| is_scheme(it))
}

/// The path with no `.` or `..` in it, unless it leaves the folder.
fn inside_folder(path: &str) -> Option<String> {
    if path.starts_with(['/', '\\']) || path.chars().nth(1) == Some(':') {
        return None;
    }

    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => {
                steps.pop()?;
            }
            _ => steps.push(step),
        }
    }
    Some(steps.join("/"))
}

/// The address is made anew from the bytes, so that nothing of the file's text gets into the HTML.
fn open(path: &str, text: &str) -> Result<Image, Message> {
    let bytes = file_bytes(path, text);
    let size = bytes.len();
    if size > MAX_IMAGE_BYTES {
        let limit = MAX_IMAGE_BYTES / MEGABYTE;
        return Err(msg!("image-too-large", name = path, limit = limit));
    }

    let mut source = None;
    if image_type(path) == Some(SVG_TYPE) {
        source = svg::framed(&bytes, &image_text(path, &bytes));
    } else if SIGNATURES.iter().any(|start| bytes.starts_with(start)) {
        source = Some(image_text(path, &bytes));
    }
    match source {
        Some(source) => Ok(Image { source, size }),
        None => Err(msg!("image-damaged", name = path)),
    }
}

impl Bundle {
    /// Why each image that can't be shown can't. The lesson opens without them.
    pub fn image_errors(&self) -> Vec<LessonError> {
        let Ok(lesson) = self.lesson() else {
            return Vec::new();
        };

        let mut errors = Vec::new();
        for text in lesson.texts().values() {
            let mut gallery = Gallery::new(&self.files);
            for (address, line) in text.images() {
                if let Err(message) = gallery.show(&address) {
                    errors.push(LessonError {
                        file: format!("{}/{}", self.id, text.file),
                        line,
                        message,
                    });
                }
            }
        }
        errors
    }

    /// Drops the images that no text of its lesson shows.
    pub(super) fn drop_unshown_images(&mut self, lesson: &Lesson) {
        let mut shown = BTreeSet::new();
        for text in lesson.texts().values() {
            let mut gallery = Gallery::new(&self.files);
            for (address, _) in text.images() {
                if gallery.show(&address).is_ok() {
                    shown.extend(gallery.find(&address).map(str::to_owned));
                }
            }
        }
        self.files
            .retain(|path, _| !is_image(path) || shown.contains(path));
    }
}
