//! The course's map.

use crate::course::Course;
use crate::protocol::Index;
use crate::stored::Solved;
use crate::workbench::{Standing, duration_of, where_to_go_on};

/// Chapters `a`, `b` and `c` of two lessons each, as the first release published them.
fn released_index() -> Index {
    let chapters = ["a", "b", "c"].map(|name| {
        let entry = |number| {
            let id = format!("{name}{number}");
            serde_json::json!({ "id": id, "title": id, "dialects": [], "is_dbt": false })
        };
        serde_json::json!({ "title": name, "entries": [entry(1), entry(2)] })
    });
    serde_json::from_value(serde_json::json!({ "chapters": chapters })).unwrap()
}

#[test]
fn a_learner_goes_on_in_the_chapter_begun_and_to_a_skipped_one_last() {
    let index = released_index();
    for (solved, next) in [
        ("", Some("a1")),
        ("a2", Some("a1")),
        ("a1 a2", Some("b1")),
        ("a1 a2 c1", Some("c2")),
        ("b1 b2", Some("c1")),
        ("a1 a2 c1 c2", Some("b1")),
        ("a1 a2 b1 b2 c1 c2", None),
    ] {
        let record = |id: &str| solved.contains(id).then_some(Solved::Alone);
        let found = where_to_go_on(&index, &record).map(|entry| entry.id.as_str());
        assert_eq!(found, next, "after {solved}");

        let standing = Standing::of(&index.chapters, &record);
        assert_eq!(standing.solved(), solved.split_whitespace().count());
    }
}

#[test]
fn a_chapter_has_a_round_duration_unless_it_was_published_with_none() {
    let mut chapter = released_index().chapters.remove(0);
    for (minutes, said) in [
        (0, None),
        (11, Some((0, 15))),
        (58, Some((1, 0))),
        (80, Some((1, 30))),
    ] {
        chapter.entries[0].minutes = minutes;
        assert_eq!(duration_of(&chapter), said);
    }
}

#[test]
fn a_whole_load_is_estimated_to_take_longer_than_one_update() {
    let mut course = Course::built_in().unwrap();
    course.keep(|id| ["marc-type1", "type2-load"].contains(&id));
    let site = course.publish().unwrap();
    let index: Index = serde_json::from_str(&site["lessons/index.fr.json"]).unwrap();

    let [update, load] = [0, 1].map(|chapter| index.chapters[chapter].entries[0].minutes);
    assert!(
        3 <= update && update < load && load <= 30,
        "{update} {load}"
    );
}
