//! `scd new`.

use std::path::Path;

use super::output::print;
use super::{Result, Status, files, lessons};

/// The built-in exercise that a new one starts as.
const TEMPLATE: &str = "product-prices";

pub fn new(folder: &Path) -> Result<Status> {
    if files::has_entries(folder) {
        return Err(files::error(folder, "this folder is not empty."));
    }

    for (path, text) in lessons::read_course(None)?.files_of(TEMPLATE) {
        let is_translation = path.ends_with(".md") && path != "en.md";
        // A new exercise has the usual dialects, and so one solution fewer to keep up.
        if is_translation || path.ends_with(".mysql.sql") {
            continue;
        }
        let lines = text.split_inclusive('\n');
        let text: String = lines
            .filter(|line| !line.starts_with("dialects ="))
            .collect();
        files::replace(&folder.join(path), text.as_bytes())?;
    }

    let folder = folder.display();
    print(format!(
        "Made an exercise in {folder}. Edit en.md, exercise.toml and the SQL files, then run: \
         scd verify {folder}\n"
    ));
    Ok(Status::Success)
}
