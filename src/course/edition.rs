//! Tells a lesson from another with its id, and from itself before a correction.
//!
//! Two teachers may give their exercises the same id, and one teacher may mend a rule or a typo
//! after handing one out. So an edition has two halves, and neither stands for any wording:
//!
//! ```text
//! 6c1f0a9b e2d47735
//! │        └ all that is checked. A correction changes it, and the old answers can be regraded
//! └ what an answer is written for: the id, the kind, and the names of the tables and columns
//! ```
//!
//! Links and exports hold editions, so how one is made must not change.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Answer, Exercise, Lesson, Oracle, TABLES_SCRIPT};
use crate::protocol::Bundle;
use crate::sql::Object;
use crate::stored::fingerprint;

/// The keys of `exercise.toml` that don't change which answers are right.
const INCIDENTAL_KEYS: [&str; 4] = ["days", "dialects", "equivalent", "hide_solution"];
/// How many hex digits each half has.
const HALF: usize = 8;
/// What starts and ends a comment in SQL, in YAML and in Jinja. A `#` alone may start a name.
const COMMENTS: [(&str, &str); 4] = [("--", "\n"), ("# ", "\n"), ("/*", "*/"), ("{#", "#}")];

impl Bundle {
    pub fn edition(&self) -> String {
        let lesson = self.lesson().ok();
        let subject = match &lesson {
            Some(Lesson::Exercise(exercise)) => json!([exercise.kind, columns_of(exercise)]),
            // Picks are positions, so they mean nothing once the right choices have moved.
            Some(Lesson::Quiz(texts)) => {
                let questions = texts.values().take(1).flat_map(|text| &text.questions);
                let right = questions.map(|it| it.choices.iter().position(|it| it.is_right));
                json!(Vec::from_iter(right))
            }
            None => json!(null),
        };
        let checked = self.all_that_is_checked(lesson.as_ref().and_then(Lesson::as_exercise));

        let half = |part| fingerprint(&json!([self.id, part]).to_string())[..HALF].to_owned();
        half(subject) + &half(checked)
    }

    fn all_that_is_checked(&self, exercise: Option<&Exercise>) -> serde_json::Value {
        let file = |path: &str| self.files.get(path).map_or("", String::as_str);

        let mut rules: serde_json::Map<_, _> =
            toml::from_str(file("exercise.toml")).unwrap_or_default();
        rules.retain(|key, _| !INCIDENTAL_KEYS.contains(&key.as_str()));
        let mut rules = serde_json::Value::from(rules);
        rules.sort_all_objects();

        let mut scripts = vec![file(TABLES_SCRIPT)];
        if let Some(exercise) = exercise
            && exercise.oracle == Oracle::Solution
        {
            match exercise.solutions.values().next() {
                Some(Answer::Sql(sql)) => scripts.push(sql),
                Some(Answer::Project(files)) => scripts.extend(files.values().map(String::as_str)),
                None => {}
            }
        }
        json!([rules, Vec::from_iter(scripts.into_iter().map(words_of))])
    }
}

/// Whether an answer to one edition is an answer to the other, if perhaps no longer a right one.
pub fn are_of_one_exercise(edition: &str, other: &str) -> bool {
    edition.get(..HALF) == other.get(..HALF)
}

/// Each as `table.column`.
fn columns_of(exercise: &Exercise) -> BTreeSet<String> {
    let mut columns = BTreeSet::new();
    let mut add = |table: &str, column: &str| {
        columns.insert(format!("{table}.{column}").to_lowercase());
    };

    if let Some(own_tables) = exercise.lesson_tables() {
        for (name, object) in own_tables.empty().objects() {
            if let Object::Table(table) = object {
                for column in table.columns.iter() {
                    add(&name, &column.name);
                }
            }
        }
    } else {
        let sources = exercise.sources().into_iter().map(|source| &source.table);
        let dimensions = exercise.dimensions().map(|target| &target.table);
        for table in sources.chain(dimensions).chain(&exercise.tables) {
            for field in &table.fields {
                add(&table.name, &field.name);
            }
        }
    }
    columns
}

/// A script without its comments, its layout, and the letter case of what is not quoted. The
/// engine's tokens would tie an edition to one release of the engine.
fn words_of(script: &str) -> Vec<String> {
    let is_of_word = |letter: char| letter.is_alphanumeric() || letter == '_';

    let mut words = Vec::new();
    let mut rest = script.trim_start_matches('\u{feff}').trim_start();
    while let Some(first) = rest.chars().next() {
        let length_with = |start: &str, end: &str| match rest[start.len()..].find(end) {
            Some(inside) => start.len() + inside + end.len(),
            None => rest.len(),
        };

        let length;
        if let Some(&(start, end)) = COMMENTS.iter().find(|(start, _)| rest.starts_with(start)) {
            length = length_with(start, end);
        } else if matches!(first, '\'' | '"' | '`') {
            length = length_with(&rest[..1], &rest[..1]);
            words.push(rest[..length].to_owned());
        } else {
            let word = rest.find(|letter| !is_of_word(letter));
            length = word.unwrap_or(rest.len()).max(first.len_utf8());
            words.push(rest[..length].to_lowercase());
        }
        rest = rest[length..].trim_start();
    }
    words
}

#[cfg(test)]
mod tests {
    use super::words_of;

    #[test]
    fn only_comments_layout_and_the_case_of_keywords_are_left_out() {
        let plain = words_of("SELECT a, 'x' FROM t");
        for same in [
            "-- Ann's query\nselect a ,\r\n  'x' /* or 'y' */ from t -- end",
            "\u{feff}# Ann's\nSELECT a,'x'{# why #}FROM t\n",
        ] {
            assert_eq!(words_of(same), plain, "{same}");
        }

        for (one, other) in [
            ("'a -- b'", "'a -- c'"),
            ("'a b'", "'a  b'"),
            ("'é'", "'É'"),
            ("FROM #a", "FROM #b"),
            ("a b", "ab"),
            ("a -- b\n+ 1", "a -- b + 1"),
        ] {
            assert_ne!(words_of(one), words_of(other), "{one}");
        }
    }
}
