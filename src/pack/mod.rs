//! The forms in which lessons are handed out, for `scd pack` and for the studio, and the way back
//! from each.
//!
//! ```text
//! lessons ──folder_zip──▶ a zip of the author's files
//!         ──course_of, make_ready──▶ a course ──site──▶ its files ──zip, or scorm_zip──▶ a zip
//!                                             ──link──▶ the fragment of an address
//!
//! any of those ──open, or open_link──▶ lessons
//! ```
//!
//! Nothing here touches the disk, and the same input gives the same bytes.

mod archive;
mod folder;
mod link;
mod open;
mod ready;
mod scorm;
mod site;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use self::archive::{Unzipper, zip};
pub use self::folder::{course_of, folder_zip};
pub use self::link::{link, read_link};
pub use self::open::{Opened, open, open_link};
pub use self::ready::{failing_solutions, make_ready};
pub use self::scorm::scorm_zip;
pub use self::site::site;

/// The content of each file, by its path.
pub type Tree = BTreeMap<String, Vec<u8>>;

/// Whether a path stays inside the folder that it is unzipped in, on any system.
fn is_plain_path(path: &str) -> bool {
    let is_plain_name = |name: &str| !["", ".", ".."].contains(&name);
    path.split('/').all(is_plain_name) && !path.contains(['\\', ':', '\0'])
}
