//! The folder that `scd pack` writes. An exercise that has left the course must leave the folder
//! too, since its files hold the solution. Nothing else in the folder is ours to remove.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Result, files};
use crate::message::Language;
use crate::pack::Tree;

/// Lists the files that were written, one on each line.
const LIST: &str = ".scd-pack";
/// A folder with these and no list is taken for one that was packed.
const PACKED_FILES: [&str; 3] = ["embed.js", "engine_bg.wasm", "lessons/index.en.json"];

pub fn write(folder: &Path, site: &Tree) -> Result<()> {
    let mut stale = written_before(folder)?;
    stale.retain(|path| !site.contains_key(path));

    // The list comes first, so that the next pack can finish one that was interrupted.
    write_list(folder, site.keys().chain(&stale))?;
    for (path, content) in site {
        files::replace(&folder.join(path), content)?;
    }
    for path in &stale {
        files::remove(&folder.join(path))?;
    }
    write_list(folder, site.keys())
}

fn write_list<'p>(folder: &Path, paths: impl Iterator<Item = &'p String>) -> Result<()> {
    let lines: String = paths.map(|path| format!("{path}\n")).collect();
    files::replace(&folder.join(LIST), lines.as_bytes())
}

/// The files in the folder that an earlier pack wrote.
fn written_before(folder: &Path) -> Result<BTreeSet<String>> {
    if !files::has_entries(folder) {
        return Ok(BTreeSet::new());
    }
    if files::exists(&folder.join(LIST)) {
        return listed_files(folder);
    }

    // A packed folder may have no list: hidden files are easily left behind by a copy.
    if PACKED_FILES
        .iter()
        .all(|file| files::exists(&folder.join(file)))
    {
        return packed_lessons(folder);
    }
    let reason = "this folder holds other files. Give a new one, or one that scd pack made.";
    Err(files::error(folder, reason))
}

/// These may be removed, so a line that leads out of the folder is ignored.
fn listed_files(folder: &Path) -> Result<BTreeSet<String>> {
    let mut listed = BTreeSet::new();
    for path in files::text(&folder.join(LIST))?.lines() {
        // On Windows, `\` and `:` can lead out too.
        let is_inside = !path.contains(['\\', ':'])
            && path.split('/').all(|part| !matches!(part, "" | "." | ".."));
        if is_inside && files::is_file(&folder.join(path)) {
            listed.insert(path.to_owned());
        }
    }
    Ok(listed)
}

fn packed_lessons(folder: &Path) -> Result<BTreeSet<String>> {
    let lessons = folder.join("lessons");

    let mut packed = BTreeSet::new();
    for path in files::walk(&lessons, &[])? {
        if is_packed_lesson(&lessons, &path) {
            packed.insert(format!("lessons/{path}"));
        }
    }
    Ok(packed)
}

/// `ID.json` holds an exercise's files, and `LANGUAGE/ID.json` its page. Both say what their id is.
fn is_packed_lesson(lessons: &Path, path: &str) -> bool {
    let Some(name) = path.strip_suffix(".json") else {
        return false;
    };
    let text = files::text(&lessons.join(path)).unwrap_or_default();
    let Ok(content) = serde_json::from_str::<serde_json::Value>(&text) else {
        return false;
    };

    match name.split_once('/') {
        None => content["id"] == name && content["files"]["exercise.toml"].is_string(),
        Some((language, id)) => {
            language.parse::<Language>().is_ok()
                && content["id"] == id
                && content["title"].is_string()
        }
    }
}
