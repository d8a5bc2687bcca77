//! Finding the built site, which `scd pack` copies.

use std::path::{Path, PathBuf};

use super::{Result, files, system};

/// Where the native command looks for it: in the npm package, and in a checkout.
const SITE_FOLDERS: [&str; 2] = ["node_modules/scd-playground/site", "dist"];
/// A folder with these is taken for the built site.
const SITE_FILES: [&str; 3] = ["index.html", "embed.js", "engine_bg.wasm"];

/// `given` is the folder of `--site`.
pub fn find(given: Option<&Path>) -> Result<PathBuf> {
    if let Some(given) = given.map(Path::to_owned).or_else(from_environment) {
        // It may be the npm package's own folder.
        let found = [given.clone(), given.join("site")]
            .into_iter()
            .find(|it| is_site(it));
        let reason = "scd pack needs the built site, and --site or SCD_SITE names this folder, \
                      which does not hold it.";
        return found.ok_or_else(|| files::error(&given, reason));
    }

    // The command's own site is of the same release, so it can read what the command writes.
    let mut candidates = Vec::from_iter(system::own_site());
    let current_folder = files::full_path(Path::new(".")).unwrap_or_default();
    for folder in current_folder.ancestors() {
        candidates.extend(SITE_FOLDERS.map(|site| folder.join(site)));
    }

    let reason = "scd pack needs the built site, and found none. Install the npm package \
                  scd-playground here, or pass --site with the dist folder that scripts/build \
                  writes.";
    let found = candidates.into_iter().find(|it| is_site(it));
    found.ok_or_else(|| reason.to_owned())
}

fn from_environment() -> Option<PathBuf> {
    let folder = system::variable("SCD_SITE").filter(|folder| !folder.is_empty())?;
    Some(system::path_from_user(folder.into()))
}

fn is_site(folder: &Path) -> bool {
    SITE_FILES
        .iter()
        .all(|file| files::exists(&folder.join(file)))
}
