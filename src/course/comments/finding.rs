//! Where the comments are, in a script and in the files of a dbt project.

use std::ops::Range;

use crate::course::lexemes::{Piece, pieces_of};
use crate::dialect::Dialect;
use crate::protocol::plain_text;

/// What Jinja reads even inside a comment of SQL, and dbt inside one of YAML.
const JINJA_TAGS: [(&str, &str); 3] = [("{#", "#}"), ("{{", "}}"), ("{%", "%}")];

/// The bytes of each, with its `--`, `#` or `{# #}`, in order. A script has an empty path.
pub fn comments_in(path: &str, code: &str, dialect: Dialect) -> Vec<Range<usize>> {
    match path.rsplit_once('.') {
        _ if path.is_empty() => in_sql(code, dialect),
        Some((_, "sql")) => in_template(code, dialect),
        Some((_, "yml" | "yaml")) => in_yaml(code),
        _ => Vec::new(),
    }
}

/// What is the same in every translation of a file: its lines without their comments.
pub fn lines_of_code(path: &str, text: &str, dialect: Dialect) -> Vec<String> {
    let text = plain_text(text);
    let mut code = String::new();
    let mut copied = 0;
    for comment in comments_in(path, &text, dialect) {
        code += text.get(copied..comment.start).unwrap_or_default();
        copied = comment.end;
    }
    code += &text[copied..];

    let lines = code.lines().map(str::trim_end).filter(|it| !it.is_empty());
    lines.map(str::to_owned).collect()
}

pub fn has_jinja(text: &str) -> bool {
    JINJA_TAGS.iter().any(|(start, _)| text.contains(start))
}

fn in_sql(sql: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let pieces = pieces_of(sql, dialect).into_iter();
    let comments = pieces.filter(|(piece, _)| *piece == Piece::LineComment);
    comments.map(|(_, range)| range).collect()
}

/// Jinja's own comments, and those of the SQL around its tags.
fn in_template(template: &str, dialect: Dialect) -> Vec<Range<usize>> {
    let mut of_jinja = Vec::new();
    let mut sql = String::new();
    while let Some(letter) = template[sql.len()..].chars().next() {
        let rest = &template[sql.len()..];
        let Some((start, end)) = JINJA_TAGS.iter().find(|(start, _)| rest.starts_with(start))
        else {
            sql.push(letter);
            continue;
        };
        let Some(length) = rest[2..].find(end).map(|inside| inside + 4) else {
            break;
        };

        if *start == "{#" {
            of_jinja.push(sql.len()..sql.len() + length);
        }
        // A word of as many bytes stands in for the tag, so that all else keeps its place.
        let blank = |byte| if byte == b'\n' { '\n' } else { 'x' };
        sql.extend(rest[..length].bytes().map(blank));
    }

    let mut comments = in_sql(&sql, dialect);
    comments.retain(|range| !has_jinja(&template[range.clone()]));
    comments.extend(of_jinja);
    comments.sort_by_key(|range| range.start);
    comments
}

fn in_yaml(yaml: &str) -> Vec<Range<usize>> {
    let mut comments = Vec::new();
    let mut open_quote = None;
    // The indentation of the key whose value is the lines below it, after a `|` or a `>`.
    let mut block_owner = None;

    let mut line_start = 0;
    for line in yaml.split('\n') {
        let own = line_start..line_start + line.len();
        line_start = own.end + 1;

        let indentation = line.len() - line.trim_start().len();
        if block_owner.is_some_and(|owner| indentation > owner || line.trim().is_empty()) {
            continue;
        }

        let hash = hash_of_comment(line, &mut open_quote);
        if let Some(hash) = hash {
            comments.push(own.start + hash..own.end);
        }
        let last_word = line[..hash.unwrap_or(line.len())].split_whitespace().last();
        let opens_block =
            last_word.is_some_and(|word| word.starts_with(['|', '>']) && word.len() <= 3);
        block_owner = opens_block.then_some(indentation);
    }
    comments
}

/// A quote opens a string only where a value starts, so that of `Marc's` does not.
fn hash_of_comment(line: &str, open_quote: &mut Option<char>) -> Option<usize> {
    let mut letters = line.char_indices();
    while let Some((at, letter)) = letters.next() {
        let before = &line[..at];
        match (*open_quote, letter) {
            (Some('"'), '\\') => _ = letters.next(),
            (Some('\''), '\'') if line[at..].starts_with("''") => _ = letters.next(),
            (Some(quote), _) if letter == quote => *open_quote = None,
            (None, '#') if before.is_empty() || before.ends_with([' ', '\t']) => return Some(at),
            (None, '"' | '\'') => {
                let before = before.trim_end();
                if before.is_empty() || before.ends_with([':', '-', '[', '{', ',']) {
                    *open_quote = Some(letter);
                }
            }
            _ => {}
        }
    }
    None
}
