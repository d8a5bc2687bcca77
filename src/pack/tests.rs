use std::path::Path;

use super::*;
use crate::course::{Course, Files};
use crate::message::Language;
use crate::protocol::{Bundle, LessonLink, MAX_OPENED_FILES, SITE_LIST, image_text};

fn formats() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/formats"))
}

fn lesson(id: &str) -> Bundle {
    let mut files = Files::new();
    for entry in formats().join("lesson-1").read_dir().unwrap() {
        let entry = entry.unwrap();
        let text = std::fs::read_to_string(entry.path()).unwrap();
        files.insert(entry.file_name().into_string().unwrap(), text);
    }
    Bundle {
        id: id.to_owned(),
        files,
    }
}

fn edited(mut lesson: Bundle, file: &str, from: &str, to: &str) -> Bundle {
    let text = lesson.files.get_mut(file).unwrap();
    assert!(text.contains(from), "{file} has no {from}");
    *text = text.replace(from, to);
    lesson
}

fn ready(lessons: &[Bundle], hides_solutions: bool) -> Course {
    let mut course = course_of(lessons, "").unwrap();
    make_ready(&mut course, hides_solutions).unwrap();
    course
}

fn link_of(lesson: &Bundle, hides_solution: bool) -> String {
    let course = ready(std::slice::from_ref(lesson), hides_solution);
    link(&course.bundle(&lesson.id)).unwrap()
}

fn tree(files: &[(&str, &str)]) -> Tree {
    let file = |(path, text): &(&str, &str)| (path.to_string(), text.as_bytes().to_vec());
    files.iter().map(file).collect()
}

fn built_site() -> Tree {
    tree(&[
        ("index.html", "<p>"),
        ("sw.js", "work();\n"),
        ("lessons/other.json", "{}"),
        ("example/index.html", ""),
    ])
}

/// The lesson's files under this prefix.
fn under(prefix: &str, lesson: &Bundle) -> Tree {
    let file = |(path, text): (&String, &String)| (format!("{prefix}{path}"), text.clone().into());
    lesson.files.iter().map(file).collect()
}

fn open_file(name: &str, content: Vec<u8>) -> Opened {
    open(vec![(name.to_owned(), content)]).unwrap()
}

fn refusal(name: &str, content: Vec<u8>) -> String {
    let refusal = open(vec![(name.to_owned(), content)]).unwrap_err();
    refusal.id.into_owned()
}

fn note_ids(opened: &Opened) -> Vec<&str> {
    opened.notes.iter().map(|note| &*note.id).collect()
}

#[test]
fn every_zip_opens_again_with_its_lessons_in_order() {
    let mut pictured = lesson("zebra");
    let image = image_text("img/star.png", b"\x89PNG\r\n\x1a\n\xff\0");
    pictured.files.insert("img/star.png".to_owned(), image);
    let pictured = edited(
        pictured,
        "en.md",
        "<!-- task -->",
        "![](img/star.png)\n\n<!-- task -->",
    );
    let lessons = [pictured, lesson("ant")];
    let course = ready(&lessons, false);
    let site = site(built_site(), &course).unwrap();

    let folder = folder_zip(&lessons, "A \"quoted\" name").unwrap();
    for zip in [Ok(folder), zip(&site), scorm_zip(&course, site)] {
        let opened = open_file("any.zip", zip.unwrap());
        assert_eq!(opened.notes, []);
        assert_eq!(opened.lessons, lessons);
    }
}

#[test]
fn a_folder_opens_however_it_was_zipped_again() {
    let prices = lesson("prices");
    let clutter = tree(&[
        ("__MACOSX/prices/._exercise.toml", "\0"),
        ("prices/.DS_Store", "\0"),
        ("prices/Thumbs.db", "\0"),
    ]);

    for prefix in [
        "",
        "./",
        "prices/",
        "prices\\",
        "Week 3/prices/",
        "prices/prices/",
    ] {
        let mut files = under(prefix, &prices);
        files.extend(clutter.clone());
        let opened = open_file("prices.zip", zip(&files).unwrap());
        assert_eq!(opened.notes, [], "{prefix}");
        assert_eq!(opened.lessons, [lesson("prices")], "{prefix}");
    }
}

#[test]
fn what_is_renamed_or_left_out_is_said() {
    let prices = lesson("prices");
    let open_tree = |files: Tree| open(files.into_iter().collect()).unwrap();

    for (prefix, id) in [("", "exercise"), ("prices - Copy (1)/", "prices-Copy-1")] {
        let opened = open_tree(under(prefix, &prices));
        assert_eq!(opened.lessons, [lesson(id)]);
        assert_eq!(note_ids(&opened), ["open-named"]);
    }

    let mut files = under("a/prices/", &prices);
    files.insert("a/prices/old.zip".to_owned(), zip(&files).unwrap());
    let other = edited(lesson("prices"), "en.md", "# ", "# Old ");
    files.extend(under("b/prices/", &other));
    let opened = open_tree(files);
    assert_eq!(note_ids(&opened), ["open-ignored", "open-same-id"]);
    assert_eq!(opened.lessons, [prices]);
}

#[test]
fn a_hidden_solution_is_in_no_file_and_is_missed_on_opening() {
    let prices = lesson("prices");
    let site = site(built_site(), &ready(&[lesson("prices")], true)).unwrap();
    let lines = prices.files["solution.sql"].lines();
    let line = lines.max_by_key(|line| line.len()).unwrap();
    for (path, content) in &site {
        assert!(!String::from_utf8_lossy(content).contains(line), "{path}");
    }

    let from_site = open_file("prices.json", site["lessons/prices.json"].clone());
    for opened in [from_site, open_link(&link_of(&prices, true)).unwrap()] {
        assert_eq!(note_ids(&opened), ["open-no-solution"]);
    }
}

#[test]
fn a_packed_site_packs_as_the_built_one_does() {
    let (first, second) = (ready(&[lesson("a")], false), ready(&[lesson("b")], false));
    let package = scorm_zip(&first, site(built_site(), &first).unwrap()).unwrap();
    let unpacked = Unzipper::new().unzip("", &package, |_| true).unwrap();

    let again = site(unpacked, &second).unwrap();
    assert_eq!(again, site(built_site(), &second).unwrap());
    assert_eq!(again[SITE_LIST], br#"["index.html","sw.js"]"#);
}

#[test]
fn a_package_of_one_exercise_has_its_title() {
    let titled = edited(lesson("a"), "en.md", "# ", "# Q&A ");
    let title = titled
        .page(Language::En)
        .unwrap()
        .title
        .replace('&', "&amp;");

    for (name, expected) in [("", title.as_str()), ("<3>", "&lt;3&gt;")] {
        let course = course_of(std::slice::from_ref(&titled), name).unwrap();
        let package = scorm_zip(&course, Tree::new()).unwrap();
        let files = Unzipper::new().unzip("", &package, |_| true).unwrap();
        let manifest = String::from_utf8_lossy(&files["imsmanifest.xml"]);
        assert!(manifest.contains(&format!("<title>{expected}</title>")));
    }
}

#[test]
fn a_zip_that_is_damaged_or_too_large_is_refused() {
    let sound = folder_zip(&[lesson("prices")], "").unwrap();
    assert_eq!(refusal("a.zip", sound[..500].to_vec()), "zip-unreadable");
    let mut changed = sound;
    changed[100] ^= 1;
    assert_eq!(refusal("a.zip", changed), "zip-unreadable");

    let many = (0..=MAX_OPENED_FILES).map(|number| (format!("{number}.sql"), Vec::new()));
    let many = zip(&many.collect()).unwrap();
    assert_eq!(refusal("a.zip", many), "zip-too-large");

    let large = Tree::from([("a.sql".to_owned(), vec![b' '; 100_000_001])]);
    assert_eq!(refusal("a.zip", zip(&large).unwrap()), "zip-too-large");
    assert_eq!(
        refusal("a.zip", zip(&tree(&[("a.txt", "")])).unwrap()),
        "open-nothing"
    );
}

#[test]
fn a_damaged_lesson_of_a_site_is_named() {
    let mut site = site(built_site(), &ready(&[lesson("a"), lesson("b")], false)).unwrap();
    site.get_mut("lessons/b.json").unwrap().pop();

    let opened = open_file("site.zip", zip(&site).unwrap());
    assert_eq!(note_ids(&opened), ["open-not-lesson"]);
    assert_eq!(opened.lessons, [lesson("a")]);
    assert_eq!(
        refusal("b.json", site["lessons/b.json"].clone()),
        "open-not-lesson"
    );
}

#[test]
fn no_path_leads_out_of_a_lessons_folder() {
    for path in ["../a.sql", "/a.sql", "C:/a.sql", "b\\..\\..\\a.sql"] {
        let mut lesson = lesson("prices");
        lesson.files.insert(path.to_owned(), String::new());
        let json = serde_json::to_vec(&lesson).unwrap();
        assert_eq!(refusal("prices.json", json), "pack-path");
        assert_eq!(folder_zip(&[lesson], "").unwrap_err().id, "pack-path");
    }
    for id in ["..", "a/b", ""] {
        assert_eq!(folder_zip(&[lesson(id)], "").unwrap_err().id, "lesson-id");
    }
    let twins = folder_zip(&[lesson("a"), lesson("A")], "");
    assert_eq!(twins.unwrap_err().id, "pack-same-id");
}

#[test]
fn the_first_format_of_link_still_opens_and_names_the_same_drafts() {
    let frozen = std::fs::read_to_string(formats().join("lesson-link-1.txt")).unwrap();
    assert_eq!(read_link(&frozen).unwrap(), lesson("prices"));
    assert_eq!(name(&frozen), name(&link_of(&lesson("prices"), false)));
}

#[test]
fn a_link_opens_from_embed_code_and_from_a_mail() {
    let link = link_of(&lesson("prices"), false);
    let (start, end) = link.split_at(76);

    for text in [
        format!("<iframe src=\"https://example.com/?view=link{link}\"></iframe>"),
        format!("See https://example.com/{start}\r\n  {end}. Thanks"),
        format!("{link}&answer=e30"),
    ] {
        assert_eq!(open_link(&text).unwrap().lessons, [lesson("prices")]);
    }
}

#[test]
fn no_link_ends_in_punctuation() {
    for number in 0..300 {
        let lesson = lesson(&format!("a{}", number * number));
        let link = link(&lesson).unwrap();
        assert!(!link.ends_with(['-', '_']));
        assert_eq!(read_link(&link).unwrap(), lesson);
    }
}

#[test]
fn a_link_that_cannot_be_read_says_why() {
    let link = link_of(&lesson("prices"), false);
    let why = |text: &str| read_link(text).unwrap_err().id;

    for length in LessonLink::START.len()..link.len() {
        assert_eq!(why(&link[..length]), "link-cut-short", "at {length}");
    }
    assert_eq!(why(&link.replacen("=1.", "=2.", 1)), "link-newer");
    assert_eq!(why(&link.replacen(".eN", ".fN", 1)), "link-damaged");
    assert_eq!(why("https://example.com/#answer=e30"), "link-no-lesson");
    assert_eq!(why(&(link + &"A".repeat(60_000))), "link-too-long");

    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(&[b' '; 1_000_001], 1);
    let data = base64::Engine::encode(&base64::prelude::BASE64_URL_SAFE_NO_PAD, compressed);
    assert_eq!(why(&format!("#lesson=1.0.{data}")), "link-too-long");
}

#[test]
fn a_link_that_would_not_open_is_not_made() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..70_000).map(|_| random.alphanumeric()).collect();

    for padding in [noise, "a".repeat(1_000_000)] {
        let long = edited(
            lesson("a"),
            "en.md",
            "<!-- task -->",
            &(padding + "\n<!-- task -->"),
        );
        let refusal = link(&long).unwrap_err();
        assert_eq!(refusal.id, "link-would-be-too-long");
    }
}

fn name(link: &str) -> String {
    LessonLink::find(link).unwrap().parts()[1].to_owned()
}

#[test]
fn a_links_name_changes_with_what_is_checked_and_not_with_its_words() {
    let own = name(&link_of(&lesson("a"), false));
    let after = |file, from, to| name(&link_of(&edited(lesson("a"), file, from, to), false));

    assert_eq!(own, name(&link_of(&lesson("a"), true)));
    assert_eq!(own, after("en.md", "# ", "# Mended "));
    assert_eq!(
        own,
        after("exercise.toml", "[source]", "# A note.\n[source]")
    );
    assert_eq!(own, after("exercise.toml", "Toaster", "Mixer"));

    assert_ne!(own, name(&link_of(&lesson("b"), false)));
    assert_ne!(own, after("exercise.toml", "scd = 1", "scd = 2"));
}
