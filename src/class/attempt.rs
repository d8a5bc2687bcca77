//! Whether a draft is an attempt at all. Where that is in doubt it is one, and gets its score.

use crate::course::{Answer, Exercise, lines_of_code};
use crate::dialect::Dialect;

/// What starts and ends a comment, in SQL, in YAML and in Jinja.
const COMMENTS: [(&str, &str); 4] = [("--", "\n"), ("#", "\n"), ("/*", "*/"), ("{#", "#}")];

/// False for a starter, whatever the language of its comments, and for nothing but comments.
pub fn is_attempt(exercise: &Exercise, answer: &Answer) -> bool {
    match answer {
        Answer::Sql(sql) => {
            let is_starter = |(dialect, starter): (&Dialect, &Answer)| match starter {
                Answer::Sql(given) => {
                    words_of_code(sql, *dialect) == words_of_code(given, *dialect)
                }
                Answer::Project(_) => false,
            };
            has_code(sql) && !exercise.starters.iter().any(is_starter)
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
                let lines = |text: &str| lines_of_code(path, text, exercise.dialects[0]);
                texts.any(|given| lines(given) == lines(text))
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

/// A script without its spacing and its comments.
fn words_of_code(sql: &str, dialect: Dialect) -> Vec<String> {
    let lines = lines_of_code("", sql, dialect);
    let words = lines.iter().flat_map(|line| line.split_whitespace());
    words.map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::is_attempt;
    use crate::course::Course;
    use crate::message::Language;

    #[test]
    fn a_starter_is_no_attempt_in_any_language_and_a_solution_is_one() {
        let course = Course::built_in().unwrap();
        for id in ["type2-load", "late-change", "dbt-check", "dbt-timestamp"] {
            let lesson = course.lesson(id).unwrap().unwrap();
            let exercise = lesson.as_exercise().unwrap();
            let task = course.bundle(id).page(Language::Ru).unwrap().task.unwrap();
            assert!(task.starters.values().all(|it| !is_attempt(exercise, it)));
            assert!(task.solutions.values().all(|it| is_attempt(exercise, it)));
        }
    }
}
