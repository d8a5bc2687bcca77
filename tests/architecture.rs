//! Holds the source to the rules of `docs/architecture.md` that the compiler can't: modules point
//! one way, code asks for a behaviour and not for a dialect, and the command runs in wasm too.

mod common;

use std::path::Path;

use scd_playground::dialect::Dialect;

/// A module may use only those before it.
const MODULES: &str = "random sorting span dialect message diagnosis protocol stored value sql scd csv dbt \
    course load_script audit extracts program fixture grade pack review authoring class present api wasm cli workbench ui bin";

/// The one exception. A lesson with its own `tables.sql` is read by running that, as a review does.
const READER_OF_LESSONS: &str = "course/read";

/// The same for the modules of `src/sql/`.
const SQL_STAGES: &str = "error limits on_demand types dialect parse mend storage context pipelines \
    library cells catalog_views plan lower bind run session overview workspace explain repeated";

#[test]
fn modules_point_one_way() {
    common::assert_none(backward_uses("src", "crate::", MODULES));
}

#[test]
fn the_stages_of_the_engine_point_one_way() {
    common::assert_none(backward_uses("src/sql", "crate::sql::", SQL_STAGES));
}

#[test]
fn no_code_names_a_dialect_outside_its_own_files() {
    let own_files = ["src/dialect.rs", "src/sql/dialect"].map(common::path);

    let mut complaints = Vec::new();
    for file in common::files("src", ".rs") {
        if own_files.iter().any(|own| file.starts_with(own)) {
            continue;
        }
        let code = code_of(&file);
        for dialect in Dialect::ALL {
            if code.contains(&format!("Dialect::{dialect:?}")) {
                let file = file.display();
                complaints.push(format!("{file} names {dialect}: ask for a behaviour"));
            }
        }
    }
    common::assert_none(complaints);
}

/// In wasm these compile, and then find nothing, print nothing or panic.
const NATIVE_ONLY: &str = "fs:: env:: thread:: process:: io::stdin io::stdout io::stderr IsTerminal \
    print! println! Instant SystemTime .exists() .try_exists() .is_file() .is_dir() .is_symlink() \
    .metadata() .symlink_metadata() .canonicalize() .read_dir() .read_link() .is_absolute() \
    .is_relative() path::absolute env=";

#[test]
fn the_command_reaches_the_system_only_through_its_layer() {
    let mut complaints = Vec::new();
    for file in common::files("src/cli", ".rs") {
        if file.ends_with("system/native.rs") {
            continue;
        }
        let code = code_of(&file).replace(" = ", "=");
        for call in NATIVE_ONLY.split_whitespace() {
            if code.contains(call) {
                let file = file.display();
                complaints.push(format!("{file} has {call}: use `files` or `output`"));
            }
        }
    }
    common::assert_none(complaints);
}

/// `prefix` is how code names the module that `folder` holds.
fn backward_uses(folder: &str, prefix: &str, order: &str) -> Vec<String> {
    let order: Vec<&str> = order.split_whitespace().collect();

    let mut complaints = Vec::new();
    for file in common::files(folder, ".rs") {
        let inside = file.strip_prefix(common::path(folder)).unwrap();
        let first_part = Path::new(inside.iter().next().unwrap());
        let module = first_part.file_stem().unwrap().to_str().unwrap();
        if module == "lib" || module == "mod" {
            continue;
        }
        let Some(position) = order.iter().position(|own| *own == module) else {
            complaints.push(format!("{module} has no place in {}", file!()));
            continue;
        };

        for used in names_after(prefix, &code_of(&file)) {
            let is_excepted = inside.starts_with(READER_OF_LESSONS) && used == "review";
            if order[position + 1..].contains(&used) && !is_excepted {
                complaints.push(format!("{} uses {used}", file.display()));
            }
        }
    }
    complaints
}

/// `a` for `prefix::a::b`, and both for `prefix::{a, b}`.
fn names_after<'c>(prefix: &str, code: &'c str) -> Vec<&'c str> {
    let mut names = Vec::new();
    for rest in code.split(prefix).skip(1) {
        let paths = match rest.strip_prefix('{') {
            Some(list) => list.split('}').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        for path in paths {
            let mut words = path
                .trim()
                .split(|it: char| !it.is_alphanumeric() && it != '_');
            names.extend(words.next());
        }
    }
    names
}

/// A file without its comments and its tests, which may use anything.
fn code_of(file: &Path) -> String {
    if file
        .iter()
        .any(|part| part == "tests" || part == "tests.rs")
    {
        return String::new();
    }

    let text = std::fs::read_to_string(file).unwrap();
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = before_tests.lines();
    let code = lines.filter(|line| !line.trim_start().starts_with("//"));
    code.collect::<Vec<_>>().join("\n")
}
