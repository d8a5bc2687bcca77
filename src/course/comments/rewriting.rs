//! A file's comments as paragraphs, each of which can be written anew in other words.

use std::ops::Range;

use super::finding::{comments_in, has_jinja};
use crate::dialect::Dialect;

/// In characters. A translation is wrapped at this, or at its original's width if that is more.
const LINE_WIDTH: usize = 80;

/// One comment, or those of consecutive lines.
pub struct Paragraph<'c> {
    code: &'c str,
    pub range: Range<usize>,
    /// Its words with one space between them, as `comments.toml` has them.
    pub key: String,
}

/// Consecutive lines make one paragraph, unless only some of them together have an entry. So the
/// steps of a numbered list may each have their own.
pub fn paragraphs_of<'c>(
    path: &str,
    code: &'c str,
    dialect: Dialect,
    has_entry: &dyn Fn(&str) -> bool,
) -> Vec<Paragraph<'c>> {
    let mut lines = Vec::new();
    for range in comments_in(path, code, dialect) {
        let key = key_of(marks_and_words(&code[range.clone()]).1);
        if key.contains(char::is_alphabetic) {
            lines.push(Paragraph { code, range, key });
        }
    }

    let mut paragraphs = Vec::new();
    for mut run in lines.chunk_by(Paragraph::goes_on_in) {
        while !run.is_empty() {
            let length = longest_known(run, has_entry).unwrap_or_else(|| {
                let is_known = |start: &usize| longest_known(&run[*start..], has_entry).is_some();
                (1..run.len()).find(is_known).unwrap_or(run.len())
            });
            paragraphs.push(joined(&run[..length]));
            run = &run[length..];
        }
    }
    paragraphs
}

/// How many of the first lines make up a key.
fn longest_known(lines: &[Paragraph], has_entry: &dyn Fn(&str) -> bool) -> Option<usize> {
    const MOST_LINES: usize = 30;
    let mut lengths = (1..=lines.len().min(MOST_LINES)).rev();
    lengths.find(|length| has_entry(&joined(&lines[..*length]).key))
}

fn joined<'c>(lines: &[Paragraph<'c>]) -> Paragraph<'c> {
    let keys: Vec<&str> = lines.iter().map(|line| line.key.as_str()).collect();
    Paragraph {
        code: lines[0].code,
        range: lines[0].range.start..lines[lines.len() - 1].range.end,
        key: keys.join(" "),
    }
}

pub fn key_of(words: &str) -> String {
    Vec::from_iter(words.split_ascii_whitespace()).join(" ")
}

/// `{#-`, the words and `-#}`. Only Jinja has a closing mark.
fn marks_and_words(comment: &str) -> (&str, &str, &str) {
    let (opening, closing) = match comment.starts_with("{#") {
        true => (
            2 + usize::from(comment.starts_with("{#-")),
            2 + usize::from(comment.len() > 5 && comment.ends_with("-#}")),
        ),
        false => (
            comment.len() - comment.trim_start_matches(['-', '#']).len(),
            0,
        ),
    };
    let (opening, rest) = comment.split_at(opening);
    let (words, closing) = rest.split_at(rest.len().saturating_sub(closing));
    (opening, words, closing)
}

impl Paragraph<'_> {
    fn is_of_jinja(&self) -> bool {
        self.code[self.range.clone()].starts_with("{#")
    }

    /// What stands before it on its line, if that is no code.
    fn indentation(&self) -> Option<&str> {
        let before = self.code[..self.range.start].rsplit('\n').next()?;
        before.trim().is_empty().then_some(before)
    }

    fn goes_on_in(&self, next: &Self) -> bool {
        let between = self.code.get(self.range.end..next.range.start);
        let is_next_line = between.is_some_and(|it| it.trim_matches([' ', '\t']) == "\n");
        is_next_line && self.indentation().is_some() && !self.is_of_jinja() && !next.is_of_jinja()
    }

    /// Whether these words would stay inside it. Others would end a comment or a body in dollar
    /// quotes, or be run by Jinja.
    pub fn can_hold(&self, words: &str, is_of_dbt: bool) -> bool {
        if self.is_of_jinja() {
            return !words.contains("#}");
        }
        let mut dollar_quotes = words
            .split('$')
            .skip(1)
            .take(words.matches('$').count().saturating_sub(1));
        let has_dollar_quote = dollar_quotes.any(|tag| !tag.contains(' '));
        let would_be_run = is_of_dbt && has_jinja(words);
        !has_dollar_quote && !would_be_run
    }

    /// What takes the place of its bytes. After code, it stays on one line.
    pub fn with_words(&self, words: &str) -> String {
        let original = &self.code[self.range.clone()];
        let (opening, _, closing) = marks_and_words(original);

        let mut text = format!("{opening} ");
        match self.indentation() {
            None => text += &key_of(words),
            Some(indentation) => {
                let margin = match self.is_of_jinja() {
                    true => format!("{indentation}{} ", " ".repeat(opening.len())),
                    false => format!("{indentation}{opening} "),
                };
                let widths = original.lines().map(|line| line.trim().chars().count());
                let width = (indentation.len() + widths.max().unwrap_or(0)).max(LINE_WIDTH);
                let lines = wrapped(words, width.saturating_sub(margin.len()));
                text += &lines.join(&format!("\n{margin}"));
            }
        }

        if !closing.is_empty() {
            text += &format!(" {closing}");
        }
        text
    }
}

/// The translator's own line breaks stay.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for own_line in text.trim().lines() {
        let mut line = String::new();
        for word in own_line.split_ascii_whitespace() {
            // French has a space before these, and Russian before a dash.
            let can_start_line = !word.starts_with([':', ';', '?', '!', '»', '—']);
            if line.is_empty() {
                line += word;
            } else if can_start_line && line.chars().count() + 1 + word.chars().count() > width {
                lines.push(std::mem::replace(&mut line, word.to_owned()));
            } else {
                line += &format!(" {word}");
            }
        }
        lines.push(line);
    }
    lines
}
