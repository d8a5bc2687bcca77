//! A site as a SCORM 1.2 package: a zip of its files, with a manifest that lists them.

use super::{Tree, zip};
use crate::course::Course;
use crate::message::{Language, Message};

pub(super) const MANIFEST: &str = "imsmanifest.xml";

pub fn scorm_zip(course: &Course, mut site: Tree) -> Result<Vec<u8>, Message> {
    let manifest = manifest(&title(course), &site);
    site.insert(MANIFEST.to_owned(), manifest.into_bytes());
    zip(&site)
}

/// What the LMS lists it as. One exercise in a course with no name goes by its own.
fn title(course: &Course) -> String {
    if let [id] = course.ids().collect::<Vec<_>>()[..]
        && !course.has_title()
        && let Ok(page) = course.bundle(id).page(Language::En)
    {
        return page.title;
    }
    course.title(Language::En)
}

fn manifest(title: &str, site: &Tree) -> String {
    let mut files = String::new();
    for path in site.keys() {
        files += &format!("      <file href=\"{}\"/>\n", xml_escaped(path));
    }

    include_str!("imsmanifest.xml")
        .replace("{files}", &files)
        .replace("{title}", &xml_escaped(title))
}

/// XML has no way at all to write most control characters.
fn xml_escaped(text: &str) -> String {
    text.replace(char::is_control, " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
