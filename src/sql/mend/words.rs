//! A script as a row of words, in which to find a place and try a small edit.
//!
//! It is read by keywords and brackets alone, so it works on SQL that does not parse. A guess about
//! its shape may be wrong, which is why an edit is tried before anything is blamed.

use std::ops::Range;

use super::Suspect;
use crate::dialect::Dialect;
use crate::message::Message;
use crate::span::{Span, with_plain_line_ends};
use crate::sql::parse::lexemes;

/// In bytes. A longer script is given no words, since each edit makes a copy of it.
const LONGEST_SCRIPT: usize = 20_000;

/// Words that end the clause before them.
const CLAUSES: &str = "SELECT FROM WHERE SET ON HAVING QUALIFY GROUP ORDER LIMIT WHEN THEN ELSE \
    JOIN LEFT RIGHT FULL INNER CROSS UNION EXCEPT INTERSECT VALUES INSERT UPDATE DELETE MERGE \
    RETURNING OUTPUT COMMIT BEGIN END GO DECLARE EXEC IF ) ;";

pub struct Words {
    text: String,
    /// The first and the last are semicolons that the text does not have, so that each real word
    /// has two neighbours.
    words: Vec<Word>,
}

struct Word {
    bytes: Range<usize>,
    span: Span,
    /// In upper case, and a name without its quotes.
    upper: String,
}

/// Some words in a row, by the positions of the first and the last.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub first: usize,
    pub last: usize,
}

/// Text to put in place of some bytes.
pub struct Edit(Range<usize>, String);

impl From<usize> for Piece {
    fn from(word: usize) -> Self {
        Self::new(word, word)
    }
}

impl Piece {
    pub fn new(first: usize, last: usize) -> Self {
        Self { first, last }
    }

    pub fn positions(self) -> Range<usize> {
        self.first..self.last + 1
    }
}

impl Words {
    pub fn of(sql: &str, dialect: Dialect) -> Self {
        let text = with_plain_line_ends(sql);
        let edge = |at: usize| Word {
            bytes: at..at,
            span: Span::default(),
            upper: ";".to_owned(),
        };

        let mut words = vec![edge(0)];
        if text.len() <= LONGEST_SCRIPT {
            for span in lexemes(&text, dialect) {
                let bytes = span.start.offset(&text)..span.end.offset(&text);
                let word = span.text(&text).trim_matches(['"', '`', '[', ']']);
                let upper = word.to_ascii_uppercase();
                words.push(Word { bytes, span, upper });
            }
        }
        words.push(edge(text.len()));
        Self { text, words }
    }

    pub fn all(&self) -> Piece {
        Piece::new(1, self.words.len() - 2)
    }

    /// In upper case. It is empty beyond the ends.
    pub fn word(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &word.upper)
    }

    /// Whether a word is one of some choices, which have spaces between them.
    pub fn is(&self, at: usize, choices: &str) -> bool {
        let word = self.word(at);
        choices.split(' ').any(|choice| choice == word) && !word.is_empty()
    }

    /// Whether these words start here, in this order.
    pub fn sees(&self, at: usize, phrase: &str) -> bool {
        let mut words = phrase.split(' ').zip(at..);
        words.all(|(word, at)| self.word(at) == word)
    }

    pub fn is_name(&self, at: usize) -> bool {
        let starts_name = |letter: char| letter.is_alphabetic() || letter == '_';
        self.word(at).starts_with(starts_name) && !self.is(at, "NULL TRUE FALSE")
    }

    /// The positions of the words that are one of some choices.
    pub fn find(&self, choices: &str) -> Vec<usize> {
        let positions = self.all().positions();
        positions.filter(|at| self.is(*at, choices)).collect()
    }

    pub fn mentions(&self, piece: Piece, choices: &str) -> bool {
        piece.positions().any(|at| self.is(at, choices))
    }

    /// The word at which a span starts.
    pub fn at(&self, span: Span) -> Option<usize> {
        let mut positions = self.all().positions();
        positions.find(|at| span.is_known() && self.words[*at].span.end > span.start)
    }

    /// The word at which a span ends.
    pub fn at_end_of(&self, span: Span) -> Option<usize> {
        let mut positions = self.all().positions();
        positions.rfind(|at| self.words[*at].span.start < span.end)
    }

    /// As it was written.
    pub fn text(&self, piece: Piece) -> &str {
        self.text.get(self.bytes(piece)).unwrap_or_default()
    }

    pub fn span(&self, piece: Piece) -> Span {
        let span_of = |at: usize| self.words.get(at).map_or(Span::default(), |word| word.span);
        span_of(piece.first).to(span_of(piece.last))
    }

    pub fn line(&self, at: usize) -> u32 {
        self.span(at.into()).start.line
    }

    fn bytes(&self, piece: Piece) -> Range<usize> {
        let word = |at: usize| &self.words[at.min(self.words.len() - 1)];
        let start = word(piece.first).bytes.start;
        start..word(piece.last).bytes.end.max(start)
    }
}

/// The script's shape.
impl Words {
    /// What lies between the semicolons around a word.
    pub fn statement(&self, at: usize) -> Piece {
        let mut statement = Piece::from(at);
        while statement.first > 1 && !self.is(statement.first - 1, ";") {
            statement.first -= 1;
        }
        while statement.last < self.all().last && !self.is(statement.last + 1, ";") {
            statement.last += 1;
        }
        statement
    }

    /// The word that closes a bracket or a CASE. Any other word closes itself.
    pub fn closer(&self, opening: usize) -> usize {
        let mut depth = 0;
        for at in opening..=self.all().last {
            if self.is(at, "( CASE") {
                depth += 1;
            } else if self.is(at, ") END") {
                depth -= 1;
            }
            if depth <= 0 {
                return at;
            }
        }
        opening
    }

    /// What follows a keyword or a bracket, up to the next clause.
    pub fn clause(&self, opening: usize) -> Piece {
        let mut next = opening + 1;
        while next <= self.all().last && !self.ends_clause(next) {
            next = self.closer(next) + 1;
        }
        Piece::new(opening + 1, next - 1)
    }

    fn ends_clause(&self, at: usize) -> bool {
        let is_call = self.is(at, "LEFT RIGHT IF VALUES") && self.is(at + 1, "(");
        let is_within = self.is(at - 1, ".") || self.sees(at - 1, "DISTINCT FROM");
        self.is(at, CLAUSES) && !is_call && !is_within
    }

    /// Like [`Self::find`], in one piece and outside its brackets. The AND of a BETWEEN is left out.
    pub fn find_outermost(&self, piece: Piece, choices: &str) -> Vec<usize> {
        let mut found = Vec::new();
        let mut awaits_upper_bound = false;
        let mut at = piece.first;
        while at <= piece.last {
            if awaits_upper_bound && self.is(at, "AND") {
                awaits_upper_bound = false;
            } else if self.is(at, choices) {
                found.push(at);
            }
            awaits_upper_bound |= self.is(at, "BETWEEN");
            at = self.closer(at) + 1;
        }
        found
    }

    /// The parts of a piece between its outermost separators.
    pub fn split(&self, piece: Piece, separators: &str) -> Vec<Piece> {
        let mut ends = self.find_outermost(piece, separators);
        ends.push(piece.last + 1);

        let mut parts = Vec::new();
        let mut first = piece.first;
        for end in ends {
            if end > first {
                parts.push(Piece::new(first, end - 1));
            }
            first = end + 1;
        }
        parts
    }

    /// Each WHERE, ON and the like, and each pair of brackets within one, without its first word.
    pub fn condition_lists(&self) -> Vec<Piece> {
        let mut lists = Vec::new();
        for at in self.find("WHERE ON HAVING QUALIFY WHEN (") {
            let follows_keyword = self.is(at - 1, "WHERE ON HAVING WHEN AND OR NOT (");
            if !self.is(at, "(") || follows_keyword {
                lists.push(self.clause(at));
            }
        }
        lists
    }

    /// All that stands between the ANDs and ORs of those.
    pub fn conditions(&self) -> Vec<Piece> {
        let mut conditions = Vec::new();
        for list in self.condition_lists() {
            conditions.extend(self.split(list, "AND OR"));
        }
        conditions
    }

    /// Whether a condition has an OR beside it.
    pub fn is_choice(&self, condition: Piece) -> bool {
        self.is(condition.first - 1, "OR") || self.is(condition.last + 1, "OR")
    }

    /// The two sides of a condition that has one of these operators between them.
    pub fn sides(&self, condition: Piece, operators: &str) -> Option<(Piece, Piece)> {
        let operator = *self.find_outermost(condition, operators).first()?;
        let first = condition.first + usize::from(self.is(condition.first, "NOT"));
        let sides = (
            Piece::new(first, operator - 1),
            Piece::new(operator + 1, condition.last),
        );
        (first < operator && operator < condition.last).then_some(sides)
    }

    /// Whether a piece is only a name, with or without its table's.
    pub fn is_column(&self, piece: Piece) -> bool {
        let is_qualified = piece.last == piece.first + 2 && self.is(piece.first + 1, ".");
        (piece.first == piece.last || is_qualified) && self.is_name(piece.last)
    }
}

/// Edits.
impl Words {
    pub fn replace(&self, piece: Piece, text: &str) -> Edit {
        Edit(self.bytes(piece), format!(" {text} "))
    }

    pub fn before(&self, at: usize, text: &str) -> Edit {
        let start = self.bytes(at.into()).start;
        Edit(start..start, format!(" {text} "))
    }

    pub fn after(&self, at: usize, text: &str) -> Edit {
        let end = self.bytes(at.into()).end;
        Edit(end..end, format!(" {text} "))
    }

    /// A place, with the edits that would mend it, in the order of the text.
    pub fn suspect(&self, place: Piece, message: Message, edits: &[Edit]) -> Suspect {
        let mut mended = String::new();
        let mut copied = 0;
        for Edit(bytes, text) in edits {
            if let Some(kept) = self.text.get(copied..bytes.start) {
                mended += kept;
                mended += text;
                copied = bytes.end;
            }
        }
        mended += &self.text[copied..];

        Suspect {
            span: self.span(place),
            message,
            mended: (!edits.is_empty()).then_some(mended),
        }
    }
}
