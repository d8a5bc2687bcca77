//! The built site with another course in it.

use md5::{Digest, Md5};

use super::{Tree, scorm};
use crate::course::{Course, LessonError};
use crate::protocol::SITE_LIST;

const SERVICE_WORKER: &str = "sw.js";
/// Starts the comment that is added to the service worker.
const LESSONS_MARK: &str = "// lessons ";

/// `built` is the site as it was released, or as it was packed with some other course.
pub fn site(built: Tree, course: &Course) -> Result<Tree, LessonError> {
    let mut site = built;
    site.retain(|path, _| is_of_every_site(path));
    let worker = site.remove(SERVICE_WORKER).unwrap_or_default();
    let lessons = course.publish()?;

    let mut fingerprint = Md5::new();
    for text in lessons.values() {
        fingerprint.update(text);
    }
    let worker = marked_worker(&worker, &hex::encode(fingerprint.finalize()));
    site.insert(SERVICE_WORKER.to_owned(), worker.into_bytes());

    // With this list, the studio of the packed site can pack it again.
    let list = serde_json::to_vec(&Vec::from_iter(site.keys())).unwrap_or_default();
    site.insert(SITE_LIST.to_owned(), list);

    for (path, text) in lessons {
        site.insert(path, text.into_bytes());
    }
    Ok(site)
}

/// The example of embedding shows built-in lessons, so it goes with them.
fn is_of_every_site(path: &str) -> bool {
    let top = path.split('/').next().unwrap_or_default();
    !["lessons", "example", SITE_LIST, scorm::MANIFEST].contains(&top)
}

/// A browser refreshes its offline copy when the service worker's file changes.
fn marked_worker(worker: &[u8], fingerprint: &str) -> String {
    let worker = String::from_utf8_lossy(worker);
    let lines = worker.split_inclusive('\n');
    let code: String = lines
        .filter(|line| !line.starts_with(LESSONS_MARK))
        .collect();
    format!("{code}{LESSONS_MARK}{fingerprint}\n")
}
