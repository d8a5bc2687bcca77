//! Reading and writing files, with errors that name them.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::{Result, system};
use crate::dbt::{IGNORE_FILE, Project};
use crate::protocol::{Files, plain_text};

/// What dbt and Python make inside a project's folder.
const GENERATED_FOLDERS: [&str; 4] = ["target", "logs", "dbt_packages", "venv"];
const PROJECT_ENDINGS: [&str; 5] = [".sql", ".yml", ".yaml", ".csv", ".py"];

/// The text of an error about a file or a folder.
pub fn error(path: &Path, reason: impl Display) -> String {
    format!("{}: {reason}", path.display())
}

pub trait InFile<T> {
    /// Makes any error name this file or folder.
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> InFile<T> for std::result::Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|reason| error(path, reason))
    }
}

// Looking. All of these follow symbolic links.

pub fn exists(path: &Path) -> bool {
    system::find(path).is_ok()
}

pub fn is_file(path: &Path) -> bool {
    system::find(path).is_ok_and(|found| found.is_file)
}

pub fn is_folder(path: &Path) -> bool {
    system::find(path).is_ok_and(|found| found.is_folder)
}

/// False if either is missing.
pub fn is_same(one: &Path, other: &Path) -> bool {
    system::is_same(one, other).unwrap_or(false)
}

/// In bytes.
pub fn size(path: &Path) -> Result<u64> {
    Ok(system::find(path).in_file(path)?.size)
}

/// From the root, with no link in it. It must exist.
pub fn full_path(path: &Path) -> Result<PathBuf> {
    system::full_path(path).in_file(path)
}

// Reading.

/// `-` is standard input.
pub fn bytes(path: &Path) -> Result<Vec<u8>> {
    if path == "-" {
        return system::read_input().in_file(path);
    }
    system::read(path).in_file(path)
}

pub fn text(path: &Path) -> Result<String> {
    decode(path, &bytes(path)?)
}

/// UTF-8, or UTF-16 with a byte-order mark, as SQL Server's tools save it.
pub fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let reason = "this is not UTF-8 text. Save it again with the encoding UTF-8.";
        return Err(error(path, reason));
    }
    Ok(plain_text(&text))
}

/// The files of a dbt project. One that can't be read is an error only if dbt would read it.
pub fn project(folder: &Path) -> Result<Files> {
    let mut paths = walk(folder, &GENERATED_FOLDERS)?;
    paths.retain(|path| has_ending(path, &PROJECT_ENDINGS));

    let mut texts = Files::new();
    let mut unreadable = Vec::new();
    for path in paths {
        match text(&folder.join(&path)) {
            Ok(content) => {
                texts.insert(path, content);
            }
            Err(error) => unreadable.push((path, error)),
        }
    }
    let ignore_file = folder.join(IGNORE_FILE);
    if is_file(&ignore_file) {
        texts.insert(IGNORE_FILE.to_owned(), text(&ignore_file)?);
    }

    for (path, error) in unreadable {
        if Project::reads(&texts, &path) {
            return Err(error);
        }
    }
    Ok(texts)
}

/// Of the files that [`walk`] finds, those with one of these endings. `node_modules` is left out,
/// since the command itself may be installed there.
pub fn texts(folder: &Path, endings: &[&str]) -> Result<Files> {
    let mut texts = Files::new();
    for path in walk(folder, &["node_modules"])? {
        if has_ending(&path, endings) {
            let content = text(&folder.join(&path))?;
            texts.insert(path, content);
        }
    }
    Ok(texts)
}

fn has_ending(path: &str, endings: &[&str]) -> bool {
    let lowercase = path.to_lowercase();
    endings.iter().any(|ending| lowercase.ends_with(ending))
}

/// The paths of the files under a folder, relative to it and with `/`. Hidden ones are left out,
/// and so is anything directly inside it that `skipped` names.
pub fn walk(folder: &Path, skipped: &[&str]) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    walk_into(folder, skipped, &[], &mut paths)?;

    let relative = paths
        .iter()
        .filter_map(|path| path.strip_prefix(folder).ok());
    Ok(relative
        .map(|path| path.to_string_lossy().replace('\\', "/"))
        .collect())
}

/// `above` has the folders that the walk is already inside, to which a link could lead back.
fn walk_into(
    folder: &Path,
    skipped: &[&str],
    above: &[&Path],
    paths: &mut Vec<PathBuf>,
) -> Result<()> {
    if above.iter().any(|outer| is_same(outer, folder)) {
        return Err(error(folder, "this link leads back to a folder above it."));
    }
    let above = [above, &[folder]].concat();

    for path in entries(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') || skipped.contains(&name.as_ref()) {
            continue;
        }

        let found = system::find(&path).in_file(&path)?;
        if found.is_folder {
            walk_into(&path, &[], &above, paths)?;
        } else if found.is_file {
            paths.push(path);
        }
    }
    Ok(())
}

/// The paths of all that is directly inside a folder, hidden or not, in order.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = system::names_in(folder).in_file(folder)?;
    names.sort();
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

/// False for a folder that is missing, too.
pub fn has_entries(folder: &Path) -> bool {
    entries(folder).is_ok_and(|entries| !entries.is_empty())
}

pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(parent) if parent != "" => parent,
        _ => Path::new("."),
    }
}

// Writing.

/// A reader finds the old content or the new, even if this process is killed. A symbolic link stays
/// one, and the file keeps its permissions.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    try_replace(path, content).in_file(path)
}

fn try_replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let target = behind_links(path)?;
    if system::find(&target).is_ok_and(|old| old.is_read_only) {
        return Err(io::Error::other(
            "this file is read-only, so nothing was saved.",
        ));
    }

    // Beside the target, since a rename is atomic only within one file system.
    let folder = folder_of(&target);
    system::create_folder(folder)?;
    let new = system::write_temporary(folder, content, &target)?;

    let renamed = system::rename(&new, &target);
    if renamed.is_err() {
        system::remove(&new).ok();
    }
    renamed
}

/// The file that a path leads to, which need not exist.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    // This also refuses links that go round in a circle.
    require_plain_file(path)?;

    let mut target = path.to_owned();
    while let Some(next) = system::follow_link(&target) {
        target = next;
    }
    Ok(target)
}

/// Refuses a folder, a pipe or a device, which a new file must not take the place of.
pub fn require_plain_file(path: &Path) -> io::Result<()> {
    match system::find(path) {
        Ok(found) if !found.is_file => Err(io::Error::other("this is not a plain file.")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

pub fn remove(file: &Path) -> Result<()> {
    system::remove(file).in_file(file)
}
