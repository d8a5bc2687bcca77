//! An exercise's images. A draft is saved at each keystroke, and copied into its history, so it
//! holds only the fingerprint of each. The image itself is an entry of its own:
//!
//! ```text
//! draft/:studio/17/snowflake   { "img/star.png": "9f3c…", … }
//! image/:studio/17/9f3c…       "data:image/png;base64,…"
//! ```

use std::collections::BTreeMap;

use super::files::{lesson_files, remove_file};
use crate::message::Message;
use crate::msg;
use crate::protocol::{Bundle, MAX_IMAGE_BYTES, image_text, is_image};
use crate::stored::fingerprint;
use crate::workbench::Storage;
use crate::workbench::review::Work;

/// The texts of all the images that this tab has seen in an exercise, by their fingerprints. One
/// that was removed is no longer stored, and comes back from here.
#[derive(Default)]
pub struct Images(BTreeMap<String, String>);

impl Images {
    /// Reads those of the draft that are new to this tab, and stores those that the storage lacks.
    pub fn follow(&mut self, work: &Work, storage: &Storage) {
        let mut files = lesson_files(work);
        files.retain(|path, _| is_image(path));
        if files.is_empty() {
            return;
        }

        let stored_keys = storage.keys();
        // Another tab may have deleted the whole exercise.
        let is_kept = stored_keys.contains(&work.draft.key());
        for name in files.into_values() {
            let key = key_of(work, &name);
            match self.0.get(&name) {
                Some(text) if is_kept && !stored_keys.contains(&key) => {
                    storage.save(&key, text);
                }
                Some(_) => {}
                None => self.0.extend(storage.load(&key).map(|text| (name, text))),
            }
        }
    }

    /// An image that is lost is left out, and verifying then says that the text misses it.
    pub fn put_in(&self, mut bundle: Bundle) -> Bundle {
        bundle.files.retain(|path, text| {
            if !is_image(path) {
                return true;
            }
            let image = self.0.get(text);
            *text = image.cloned().unwrap_or_default();
            image.is_some()
        });
        bundle
    }

    /// Whether a file may be added, which is known before it is read.
    pub fn check(file_name: &str, size: usize) -> Result<(), Message> {
        if !is_image(file_name) {
            return Err(msg!("studio-not-an-image", file = file_name));
        }
        if size > MAX_IMAGE_BYTES {
            let limit = MAX_IMAGE_BYTES >> 20;
            return Err(msg!(
                "studio-image-too-large",
                file = file_name,
                limit = limit
            ));
        }
        Ok(())
    }

    /// Gives its path, which is never that of another image.
    pub fn add(
        &mut self,
        file_name: &str,
        bytes: &[u8],
        work: &mut Work,
        storage: &Storage,
    ) -> String {
        let text = image_text(file_name, bytes);
        let name = store(work, &text, storage);

        let is_plain = |letter: char| letter.is_alphanumeric() || ".-_".contains(letter);
        let file_name = file_name.replace(|letter| !is_plain(letter), "-");
        let (stem, ending) = file_name.rsplit_once('.').unwrap_or_default();
        // A name that starts with a dot is that of a hidden file.
        let stem = stem.replace('.', "-");

        let mut path = format!("img/{stem}.{ending}");
        let mut number = 1;
        while work.file(&path).is_some_and(|it| it != name) {
            number += 1;
            path = format!("img/{stem}-{number}.{ending}");
        }

        work.draft.write_file(&path, name.clone(), storage);
        self.0.insert(name, text);
        path
    }

    /// Frees its room in the storage at once.
    pub fn remove(&self, path: &str, work: &mut Work, storage: &Storage) {
        let name = work.file(path).unwrap_or_default().to_owned();
        remove_file(work, path, storage);

        if !lesson_files(work).values().any(|other| *other == name) {
            storage.remove(&key_of(work, &name));
        }
    }
}

/// Gives what the draft holds in its place.
pub fn store(work: &Work, text: &str, storage: &Storage) -> String {
    let name = fingerprint(text);
    storage.save(&key_of(work, &name), &text);
    name
}

fn key_of(work: &Work, name: &str) -> String {
    format!("image/{}/{name}", work.draft.setup().owner)
}

/// What shows the image in a text. Its name stands in for a description, to be typed over.
pub fn image_markdown(path: &str) -> String {
    let file_name = path.rsplit('/').next().unwrap_or_default();
    let (stem, _) = file_name.rsplit_once('.').unwrap_or_default();
    if path.contains([' ', '(', ')']) {
        format!("![{stem}](<{path}>)")
    } else {
        format!("![{stem}]({path})")
    }
}
