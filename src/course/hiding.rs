//! A lesson for learners who are not to see its solution.
//!
//! Its `exercise.toml` says `hide_solution = true`, so no page offers one. Where the model is the
//! oracle, the solution also leaves the files, with the mutants that quote it. Where the check must
//! run it, it stays, and a learner who reads the site's files can find it.

use std::collections::BTreeSet;
use std::ops::Range;

use toml::de::DeTable;

use super::markdown::has_code_block;
use super::read::{COMMENTS_FILE, EXERCISE_FILE, is_of_solution};
use super::{Answer, Course, Exercise, Lesson, LessonError, Text};
use crate::message::Message;
use crate::msg;
use crate::protocol::{Bundle, plain_files};

const HIDING_KEY: &str = "hide_solution";
/// A discussion that has so many words of a solution in a row quotes it.
const QUOTE_WORDS: usize = 4;

impl Bundle {
    /// As it is published, with its solution hidden. A quiz has none, and keeps its right choices.
    pub fn with_hidden_solution(&self) -> Result<Self, LessonError> {
        // The mark would move a mistake one line down.
        self.lesson()?;

        let mut bundle = self.clone();
        bundle.mark_solution_hidden();
        bundle.published()
    }

    /// The solution stays in its files until it is published.
    pub fn mark_solution_hidden(&mut self) {
        if matches!(self.lesson(), Ok(Lesson::Quiz(_))) {
            return;
        }
        self.files = plain_files(&self.files);
        if let Some(toml) = self.files.get_mut(EXERCISE_FILE) {
            *toml = format!("{HIDING_KEY} = true\n{}", without_key(toml, HIDING_KEY));
        }
    }

    /// Takes out all that tells of the solution, and that the check can do without.
    pub(super) fn drop_solution(&mut self, exercise: &Exercise) {
        if is_given_away(exercise) {
            for text in exercise.texts.values() {
                let markdown = text.without_discussion();
                self.files.insert(text.file.clone(), markdown);
            }
        }

        if exercise.needs_solution() {
            return;
        }
        self.files.retain(|path, _| !is_of_solution(path));
        if let Some(toml) = self.files.get_mut(EXERCISE_FILE) {
            *toml = without_key(toml, "equivalent");
        }
        if let Ok(comments) = self.comments()
            && let Some(toml) = self.files.get_mut(COMMENTS_FILE)
        {
            for key in comments.only_of_solutions(exercise) {
                *toml = without_key(toml, key);
            }
        }
    }
}

impl Course {
    /// Hides every solution from what is published.
    pub fn hide_solutions(&mut self) -> Result<(), LessonError> {
        let bundles: Vec<Bundle> = self.ids().map(|id| self.bundle(id)).collect();
        for mut bundle in bundles {
            bundle.lesson()?;
            bundle.mark_solution_hidden();
            self.update(bundle);
        }
        Ok(())
    }

    /// What an author should know of the exercises that hide their solutions: which keep them in
    /// their files, and which lose their discussions.
    pub fn notes_on_hiding(&self) -> Result<Vec<Message>, LessonError> {
        let (mut keeping, mut losing) = (Vec::new(), Vec::new());
        for id in self.ids() {
            let lesson = self.bundle(id).lesson()?;
            let Some(exercise) = lesson.as_exercise().filter(|it| it.hides_solution) else {
                continue;
            };
            if exercise.needs_solution() {
                keeping.push(id);
            }
            if is_given_away(exercise) {
                losing.push(id);
            }
        }

        let mut notes = Vec::new();
        if !keeping.is_empty() {
            notes.push(msg!("pack-solution-stays", ids = keeping.join(", ")));
        }
        if !losing.is_empty() {
            notes.push(msg!("discussion-left-out", ids = losing.join(", ")));
        }
        Ok(notes)
    }
}

/// A translation gives away as much, even if it quotes less.
fn is_given_away(exercise: &Exercise) -> bool {
    exercise
        .texts
        .values()
        .any(|text| gives_away(text, exercise))
}

/// Whether its discussion shows code or an image, which may be of the solution, or quotes that.
fn gives_away(text: &Text, exercise: &Exercise) -> bool {
    if has_code_block(&text.discussion) || text.discussion.contains("![") {
        return true;
    }

    let discussed = words_of(&text.discussion);
    let phrases: BTreeSet<&[String]> = discussed.windows(QUOTE_WORDS).collect();
    let is_quoted = |code: &String| {
        let words = words_of(code);
        words.windows(QUOTE_WORDS).any(|it| phrases.contains(it))
    };
    exercise.solutions.values().any(|solution| match solution {
        Answer::Sql(sql) => is_quoted(sql),
        Answer::Project(files) => files.values().any(is_quoted),
    })
}

fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Without the lines of one top-level key or table, and the comments among them. The other lines
/// stay as their author wrote them.
fn without_key(toml: &str, name: &str) -> String {
    let spans = spans_of_key(toml, name);
    let start = spans.iter().map(|span| span.start).min().unwrap_or(0);
    let end = spans.iter().map(|span| span.end).max().unwrap_or(0);

    let mut kept = String::new();
    let mut offset = 0;
    for line in toml.split_inclusive('\n') {
        let own = offset..offset + line.len();
        offset = own.end;

        let is_of_key = spans
            .iter()
            .any(|it| it.start < own.end && own.start < it.end);
        let is_comment = line.trim_start().starts_with('#') && (start..end).contains(&own.start);
        if !is_of_key && !is_comment {
            kept.push_str(line);
        }
    }
    kept
}

fn spans_of_key(toml: &str, name: &str) -> Vec<Range<usize>> {
    let Ok(document) = DeTable::parse(toml) else {
        return Vec::new();
    };
    let Some((key, value)) = document.get_ref().get_key_value(name) else {
        return Vec::new();
    };

    let mut spans = vec![key.span(), value.span()];
    for (key, value) in value.get_ref().as_table().into_iter().flatten() {
        spans.push(key.span().start..value.span().end);
    }
    spans
}

#[cfg(test)]
mod tests {
    use super::without_key;

    #[test]
    fn a_key_is_taken_out_however_it_is_written() {
        for written in [
            "[equivalent]\n# drop: x\n\"drop: a\" = \"\"\"\nwhy\"\"\"\n'b' = 'c' # d\n",
            "equivalent = { \"drop: a\" = \"why\" }\n",
            "equivalent.a = 'why'\nequivalent.b = 'why'\n",
            "",
        ] {
            let toml = format!("format = 1\n{written}[source]\n# Kept.\nequivalent = 1\n");
            assert_eq!(
                without_key(&toml, "equivalent"),
                "format = 1\n[source]\n# Kept.\nequivalent = 1\n"
            );
        }
    }
}
