//! A script cut into its words, its comments and what lies between, as its dialect reads it. So a
//! `--` inside a string is no comment, and `#t` is one only in MySQL.

use std::ops::Range;

use crate::dialect::Dialect;
use crate::span::Position;
use crate::sql::lexemes;

/// After one of these, a string in dollar quotes is a body of code.
const WORDS_BEFORE_BODY: [&str; 3] = ["AS", "DO", "IMMEDIATE"];
/// Each body is read again, so one inside more than this many others is left as a string.
const DEEPEST_BODY: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece {
    /// A word, a number, a string or a sign.
    Lexeme,
    /// From `--` or `#` to the end of its line.
    LineComment,
    BlockComment,
}

/// The bytes of each, in order. The script's lines end in `\n`.
pub fn pieces_of(sql: &str, dialect: Dialect) -> Vec<(Piece, Range<usize>)> {
    let mut pieces = Vec::new();
    add_pieces(sql, 0..sql.len(), 0, dialect, &mut pieces);
    pieces
}

fn add_pieces(
    sql: &str,
    within: Range<usize>,
    depth: usize,
    dialect: Dialect,
    pieces: &mut Vec<(Piece, Range<usize>)>,
) {
    let mut previous = within.start..within.start;
    for lexeme in lexeme_ranges(&sql[within.clone()], dialect) {
        let lexeme = within.start + lexeme.start..within.start + lexeme.end;
        if lexeme.start < previous.end || lexeme.is_empty() {
            continue;
        }
        add_comments(sql, previous.end..lexeme.start, pieces);

        let is_before_body = |word: &&str| word.eq_ignore_ascii_case(&sql[previous.clone()]);
        match length_of_dollar_quote(&sql[lexeme.clone()]) {
            Some(quote) if depth < DEEPEST_BODY && WORDS_BEFORE_BODY.iter().any(is_before_body) => {
                let body = lexeme.start + quote..lexeme.end - quote;
                add_pieces(sql, body, depth + 1, dialect, pieces);
            }
            _ => pieces.push((Piece::Lexeme, lexeme.clone())),
        }
        previous = lexeme;
    }
    add_comments(sql, previous.end..within.end, pieces);
}

/// It walks the text once, where `Span::text` would start again for each lexeme.
fn lexeme_ranges(sql: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let mut letters = sql.chars();
    let mut here = Position { line: 1, column: 1 };
    let mut offset_of = |wanted: Position| {
        while here < wanted {
            match letters.next() {
                Some('\n') => (here.line, here.column) = (here.line + 1, 1),
                Some(_) => here.column += 1,
                None => break,
            }
        }
        sql.len() - letters.as_str().len()
    };

    let mut ranges = Vec::new();
    for span in lexemes(sql, dialect) {
        ranges.push(offset_of(span.start)..offset_of(span.end));
    }
    ranges
}

/// 2 for `$$ … $$`, and 6 for `$body$ … $body$`.
fn length_of_dollar_quote(lexeme: &str) -> Option<usize> {
    let length = lexeme.strip_prefix('$')?.find('$')? + 2;
    let is_closed = lexeme[length..].ends_with(&lexeme[..length]);
    is_closed.then_some(length)
}

/// Those between two lexemes. Any other line there is for the client, as DELIMITER is.
fn add_comments(sql: &str, gap: Range<usize>, pieces: &mut Vec<(Piece, Range<usize>)>) {
    let mut rest = sql[gap.clone()].trim_start();
    while !rest.is_empty() {
        let start = gap.end - rest.len();
        let mut length = rest.find('\n').unwrap_or(rest.len());
        if let Some(comment) = rest.strip_prefix("/*") {
            length = comment.find("*/").map_or(rest.len(), |inside| inside + 4);
            pieces.push((Piece::BlockComment, start..start + length));
        } else if rest.starts_with("--") || rest.starts_with('#') {
            pieces.push((Piece::LineComment, start..start + length));
        }
        rest = rest[length..].trim_start();
    }
}
