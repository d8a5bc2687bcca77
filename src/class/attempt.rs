//! Whether a draft is an attempt at all. Where that is in doubt it is one, and gets its score.

use crate::course::{Answer, Exercise};

/// What starts and ends a comment, in SQL, in YAML and in Jinja.
const COMMENTS: [(&str, &str); 4] = [("--", "\n"), ("#", "\n"), ("/*", "*/"), ("{#", "#}")];

/// False for a starter, and for nothing but comments.
pub fn is_attempt(exercise: &Exercise, answer: &Answer) -> bool {
    match answer {
        Answer::Sql(sql) => {
            let is_starter =
                |starter: &Answer| matches!(starter, Answer::Sql(given) if reads_as(sql, given));
            has_code(sql) && !exercise.starters.values().any(is_starter)
        }
        Answer::Project(files) => {
            let mut given = vec![&exercise.project];
            for starter in exercise.starters.values() {
                if let Answer::Project(starter_files) = starter {
                    given.push(starter_files);
                }
            }
            // In YAML the spaces before a line are part of the answer.
            let is_given = |path: &String, text: &String| {
                let mut texts = given.iter().filter_map(|files| files.get(path));
                texts.any(|given| given.trim_end() == text.trim_end())
            };
            let mut files = files.iter();
            files.any(|(path, text)| has_code(text) && !is_given(path, text))
        }
    }
}

pub fn has_code(text: &str) -> bool {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ';');
        let Some(&(start, end)) = COMMENTS.iter().find(|(start, _)| rest.starts_with(start)) else {
            return !rest.is_empty();
        };
        rest = rest[start.len()..]
            .split_once(end)
            .map_or("", |(_, after)| after);
    }
}

/// Whether two scripts differ only in their spacing, and in lines that are comments.
fn reads_as(one: &str, other: &str) -> bool {
    words_of_code(one).eq(words_of_code(other))
}

fn words_of_code(sql: &str) -> impl Iterator<Item = &str> {
    let code = sql
        .lines()
        .filter(|line| !line.trim_start().starts_with("--"));
    code.flat_map(str::split_whitespace)
}
