//! Small wrong edits of a solution. If one still passes, the exercise does not check what the
//! solution does there.
//!
//! ```text
//! WHERE d.is_current AND d.city IS DISTINCT FROM s.city
//!
//! drop               WHERE 1 = 1        AND d.city IS DISTINCT FROM s.city
//! drop               WHERE d.is_current
//! AND swapped        WHERE d.is_current OR  d.city IS DISTINCT FROM s.city
//! plain comparison   WHERE d.is_current AND d.city <> s.city
//! ```
//!
//! The edits are made on tokens, so that they reach into a dbt template too and leave the rest of
//! the text as it was.

use std::ops::Range;

use crate::course::Answer;
use crate::dialect::Dialect;
use crate::span::{Position, Span};
use crate::sql::{Script, Writer, lexemes};

/// How much of the edited text is in a mutant's name.
const LONGEST_EXCERPT: usize = 70;

/// The first words of the statements that are worth dropping.
const WRITES: &[&str] = &[
    "INSERT", "UPDATE", "DELETE", "MERGE", "WITH", "TRUNCATE", "ALTER",
];

/// Tokens that end a condition, outside brackets.
#[rustfmt::skip]
const CONDITION_ENDS: &[&str] = &[
    "AND", "OR", "THEN", "WHEN", "ELSE", "END", ")", ",", ";",
    "SET", "WHERE", "GROUP", "ORDER", "HAVING", "QUALIFY", "LIMIT", "RETURNING", "OUTPUT",
    "JOIN", "LEFT", "RIGHT", "FULL", "INNER", "CROSS", "UNION", "EXCEPT", "INTERSECT",
    "SELECT", "INSERT", "UPDATE", "DELETE", "MERGE", "COMMIT", "GO",
];

pub struct Mutant {
    /// What was edited. Lessons list their equivalent mutants by name, so names must not change,
    /// and have no line number in them.
    pub name: String,
    /// In a dbt project, the file that was edited.
    pub file: Option<String>,
    pub line: u32,
    pub answer: Answer,
}

/// One file with one edit.
struct EditedText {
    name: String,
    line: u32,
    text: String,
}

pub fn of(solution: &Answer, dialect: Dialect) -> Vec<Mutant> {
    let mut mutants = Vec::new();
    match solution {
        Answer::Sql(sql) => {
            for EditedText { name, line, text } in edits_of_sql(sql, dialect) {
                let answer = Answer::Sql(text);
                mutants.push(Mutant {
                    name,
                    file: None,
                    line,
                    answer,
                });
            }
        }
        Answer::Project(files) => {
            for (path, original) in files {
                for EditedText { name, line, text } in edits_of_file(path, original, dialect) {
                    let mut edited = files.clone();
                    edited.insert(path.clone(), text);
                    let answer = Answer::Project(edited);
                    mutants.push(Mutant {
                        name,
                        file: Some(path.clone()),
                        line,
                        answer,
                    });
                }
            }
        }
    }
    mutants
}

fn edits_of_file(path: &str, text: &str, dialect: Dialect) -> Vec<EditedText> {
    if path.ends_with(".sql") {
        edits_of_sql(text, dialect)
    } else {
        edits_of_yaml(text)
    }
}

/// The file without each of its settings in turn.
fn edits_of_yaml(yaml: &str) -> Vec<EditedText> {
    let lines: Vec<&str> = yaml.lines().collect();
    let mut edits = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let content = line.trim();
        let is_setting = line.starts_with(' ')
            && !content.is_empty()
            && !content.starts_with('#')
            && !content.ends_with(':');
        if !is_setting {
            continue;
        }

        let mut rest = lines.clone();
        rest.remove(index);
        edits.push(EditedText {
            name: format!("drop: {content}"),
            line: index as u32 + 1,
            text: rest.join("\n"),
        });
    }
    edits
}

fn edits_of_sql(sql: &str, dialect: Dialect) -> Vec<EditedText> {
    let mut editor = SqlEditor::new(sql, dialect);
    editor.drop_statements();
    for index in 0..editor.tokens.len() {
        editor.edit_token(index);
    }
    editor.edits
}

struct SqlEditor<'s> {
    sql: &'s str,
    dialect: Dialect,
    tokens: Vec<Token>,
    edits: Vec<EditedText>,
}

struct Token {
    bytes: Range<usize>,
    /// In upper case.
    word: String,
}

impl<'s> SqlEditor<'s> {
    fn new(sql: &'s str, dialect: Dialect) -> Self {
        let mut tokens = Vec::new();
        for span in lexemes(sql, dialect) {
            let bytes = bytes_of(span, sql);
            let word = sql.get(bytes.clone()).unwrap_or_default().to_uppercase();
            tokens.push(Token { bytes, word });
        }
        Self {
            sql,
            dialect,
            tokens,
            edits: Vec::new(),
        }
    }

    /// Each statement that writes, unless it is the only one.
    fn drop_statements(&mut self) {
        let spans: Vec<Span> = Script::parse(self.sql, self.dialect).spans().collect();
        if spans.len() < 2 {
            return;
        }
        for span in spans {
            let bytes = bytes_of(span, self.sql);
            if WRITES.contains(&self.word_starting_at(bytes.start)) {
                self.drop(bytes, "");
            }
        }
    }

    /// Empty if no token starts at that byte.
    fn word_starting_at(&self, byte: usize) -> &str {
        match self.tokens.iter().find(|token| token.bytes.start == byte) {
            Some(token) => &token.word,
            None => "",
        }
    }

    /// Makes the edits that start at one token.
    fn edit_token(&mut self, index: usize) {
        let Token { bytes, word } = &self.tokens[index];
        let (here, word) = (bytes.clone(), word.clone());
        match word.as_str() {
            "AND" if !self.is_inside_between(index) => self.edit_connective(index, "OR"),
            // CREATE OR REPLACE has no condition.
            "OR" if index == 0 || !self.has_words(index - 1, &["CREATE"]) => {
                self.edit_connective(index, "AND");
            }
            "WHERE" => self.drop_first_condition(index),
            "IS" if self.has_words(index, &["IS", "DISTINCT", "FROM"]) => {
                self.replace("plain comparison", self.bytes_from(index, index + 2), "<>");
            }
            "IS" if self.has_words(index, &["IS", "NOT", "DISTINCT", "FROM"]) => {
                self.replace("plain comparison", self.bytes_from(index, index + 3), "=");
            }
            "<=>" => self.replace("plain comparison", here, "="),
            "<" => self.replace("< off by one", here, "<="),
            ">" => self.replace("> off by one", here, ">="),
            "<=" => self.replace("<= off by one", here, "<"),
            ">=" => self.replace(">= off by one", here, ">"),
            "LEFT" if self.has_words(index + 1, &["JOIN"]) => self.replace("inner join", here, ""),
            "CURRENT_DATE" | "CURDATE" | "GETDATE" => self.make_yesterday(index),
            _ => {}
        }
    }

    /// Drops an AND or an OR with the condition after it, and swaps it for the other.
    fn edit_connective(&mut self, index: usize, opposite: &str) {
        let last = self.end_of_condition(index + 1);
        self.drop(self.bytes_from(index, last), "");

        let kind = format!("{} swapped", self.tokens[index].word);
        self.replace(&kind, self.bytes_from(index, index), opposite);
    }

    /// The first condition has no AND or OR to go with it, so one of no effect takes its place.
    fn drop_first_condition(&mut self, where_index: usize) {
        let last = self.end_of_condition(where_index + 1);
        if last > where_index {
            let no_effect = if self.has_words(last + 1, &["OR"]) {
                "1 = 0"
            } else {
                "1 = 1"
            };
            self.drop(self.bytes_from(where_index + 1, last), no_effect);
        }
    }

    fn make_yesterday(&mut self, index: usize) {
        let last = if self.has_words(index + 1, &["(", ")"]) {
            index + 2
        } else {
            index
        };
        let call = self.bytes_from(index, last);
        let yesterday = Writer::new(self.dialect).day_before(&self.sql[call.clone()]);

        let kind = format!("{} a day earlier", self.tokens[index].word);
        self.replace(&kind, call, &yesterday);
    }

    /// The last token of the condition that starts at `first`.
    fn end_of_condition(&self, first: usize) -> usize {
        let mut depth = 0;
        let mut awaits_upper_bound = false;
        for (index, token) in self.tokens.iter().enumerate().skip(first) {
            match token.word.as_str() {
                "(" | "CASE" => depth += 1,
                ")" | "END" if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                "BETWEEN" => awaits_upper_bound = true,
                "AND" if awaits_upper_bound => awaits_upper_bound = false,
                word if CONDITION_ENDS.contains(&word) => return index - 1,
                _ => {}
            }
        }
        self.tokens.len() - 1
    }

    /// Whether an AND is that of `BETWEEN a AND b`.
    fn is_inside_between(&self, index: usize) -> bool {
        for token in self.tokens[..index].iter().rev() {
            match token.word.as_str() {
                "BETWEEN" => return true,
                "AND" | "OR" | "WHERE" | "ON" => return false,
                _ => {}
            }
        }
        false
    }

    /// Whether these words start at a token.
    fn has_words(&self, first: usize, words: &[&str]) -> bool {
        let found = self.tokens.iter().skip(first).take(words.len());
        found
            .map(|token| token.word.as_str())
            .eq(words.iter().copied())
    }

    /// From the start of one token to the end of another.
    fn bytes_from(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].bytes.start..self.tokens[last].bytes.end
    }

    /// Adds an edit that is named for the text that it takes out.
    fn drop(&mut self, bytes: Range<usize>, filler: &str) {
        let name = format!("drop: {}", excerpt(&self.sql[bytes.clone()]));
        self.add(name, bytes, filler);
    }

    /// Adds an edit that is named for its kind and for the line that it is on.
    fn replace(&mut self, kind: &str, bytes: Range<usize>, replacement: &str) {
        let line_start = self.sql[..bytes.start]
            .rfind('\n')
            .map_or(0, |newline| newline + 1);
        let line = self.sql[line_start..].lines().next().unwrap_or_default();
        self.add(format!("{kind}: {}", excerpt(line)), bytes, replacement);
    }

    /// Edits that would have one name are numbered, from the second on.
    fn add(&mut self, mut name: String, bytes: Range<usize>, replacement: &str) {
        let is_namesake = |edit: &&EditedText| edit.name.split(" #").next() == Some(&name);
        let namesakes = self.edits.iter().filter(is_namesake).count();
        if namesakes > 0 {
            name += &format!(" #{}", namesakes + 1);
        }

        let (before, after) = (&self.sql[..bytes.start], &self.sql[bytes.end..]);
        self.edits.push(EditedText {
            name,
            line: Position::at(self.sql, bytes.start).line,
            text: format!("{before} {replacement} {after}"),
        });
    }
}

fn bytes_of(span: Span, sql: &str) -> Range<usize> {
    span.start.offset(sql)..span.end.offset(sql)
}

/// The start of some SQL, on one line.
fn excerpt(sql: &str) -> String {
    let words: Vec<&str> = sql.split_whitespace().collect();
    let start: String = words.join(" ").chars().take(LONGEST_EXCERPT).collect();
    start.trim_end_matches([';', ' ']).to_owned()
}
