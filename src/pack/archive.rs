//! Zip files. One that is read is untrusted, and says of its own size whatever it likes.

use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::Tree;
use crate::message::Message;
use crate::msg;
use crate::protocol::{MAX_OPENED_FILES, MAX_OPENED_MB};

/// Neither the clock nor the system that makes it leaves a trace in it.
pub fn zip(files: &Tree) -> Result<Vec<u8>, Message> {
    try_zip(files).map_err(|error| msg!("zip-unwritten", detail = error.to_string()))
}

fn try_zip(files: &Tree) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        zip.start_file(path, options)?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Inflates any number of zips within one allowance.
pub struct Unzipper {
    bytes_left: u64,
    files_left: usize,
}

impl Default for Unzipper {
    fn default() -> Self {
        Self {
            bytes_left: MAX_OPENED_MB as u64 * 1_000_000,
            files_left: MAX_OPENED_FILES,
        }
    }
}

impl Unzipper {
    pub fn new() -> Self {
        Self::default()
    }

    /// The zip's files. Those that are not wanted are left empty, and cost nothing to inflate.
    pub fn unzip(
        &mut self,
        name: &str,
        bytes: &[u8],
        is_wanted: fn(&str) -> bool,
    ) -> Result<Tree, Message> {
        let unreadable = || msg!("zip-unreadable", file = name);
        let too_large = || {
            msg!(
                "zip-too-large",
                file = name,
                files = MAX_OPENED_FILES,
                megabytes = MAX_OPENED_MB
            )
        };

        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| unreadable())?;
        self.files_left = (self.files_left.checked_sub(archive.len())).ok_or_else(too_large)?;

        let mut files = Tree::new();
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|_| unreadable())?;
            // Windows PowerShell writes paths with its own slashes.
            let path = entry.name().map_err(|_| unreadable())?.replace('\\', "/");
            if !entry.is_file() {
                continue;
            }

            let mut content = Vec::new();
            if is_wanted(&path) {
                if entry.size() > self.bytes_left {
                    return Err(too_large());
                }
                let mut bounded = entry.take(self.bytes_left + 1);
                let size = bounded
                    .read_to_end(&mut content)
                    .map_err(|_| unreadable())?;
                self.bytes_left =
                    (self.bytes_left.checked_sub(size as u64)).ok_or_else(too_large)?;
            }
            files.insert(path.trim_start_matches("./").to_owned(), content);
        }
        Ok(files)
    }
}
