//! Where a setting is written in a file, as a line of YAML or as an argument of `config()`. It reads
//! the text alone, so it also finds one that dbt does not see.

use std::ops::Range;

use crate::msg;
use crate::protocol::Files;
use crate::span::{Position, Span};
use crate::sql::{Code, LocatedError};

/// Settings whose values are columns of the snapshot's query.
const COLUMN_SETTINGS: [&str; 3] = ["unique_key", "updated_at", "check_cols"];

pub struct WrittenSetting<'t> {
    text: &'t str,
    /// From its key to the end of its value.
    bytes: Range<usize>,
    /// Whether it is `key=value`, and not `key: value`.
    is_argument: bool,
}

impl<'t> WrittenSetting<'t> {
    pub fn find(text: &'t str, key: &str) -> Option<Self> {
        for (start, _) in text.match_indices(key) {
            let line = text[..start].rsplit('\n').next().unwrap_or_default();
            let is_whole_word = line.is_empty() || line.ends_with([' ', '(', ',']);
            let rest = text[start + key.len()..].trim_start_matches(' ');
            let is_argument = rest.starts_with('=');

            if is_whole_word && !line.contains('#') && (is_argument || rest.starts_with(':')) {
                let end = text.len() - rest.len() + length_of_value(rest);
                return Some(Self {
                    text,
                    bytes: start..end,
                    is_argument,
                });
            }
        }
        None
    }

    pub fn written(&self) -> &str {
        &self.text[self.bytes.clone()]
    }

    pub fn span(&self) -> Span {
        Span {
            start: Position::at(self.text, self.bytes.start),
            end: Position::at(self.text, self.bytes.end),
        }
    }

    /// The file with some settings in this one's place. A value is written as both YAML and Jinja
    /// read it: `'id'` or `['a', 'b']`.
    pub fn replaced_by(&self, settings: &[String]) -> String {
        let (before, after) = (&self.text[..self.bytes.start], &self.text[self.bytes.end..]);
        let indent = before.rsplit('\n').next().unwrap_or_default();
        if !self.is_argument {
            return format!("{before}{}{after}", settings.join(&format!("\n{indent}")));
        }

        let after = match settings {
            [] => after.trim_start().trim_start_matches(','),
            _ => after,
        };
        format!("{before}{}{after}", settings.join(", "))
    }

    /// Another setting, written in the same way as this one.
    pub fn spell(&self, key: &str, value: &str) -> String {
        let sign = if self.is_argument { "=" } else { ": " };
        format!("{key}{sign}{value}")
    }
}

/// Up to the comma, the bracket or the line end that is outside the value's own brackets.
fn length_of_value(rest: &str) -> usize {
    let mut depth = 0;
    for (at, letter) in rest.char_indices() {
        match letter {
            '[' | '(' => depth += 1,
            ']' | ')' if depth > 0 => depth -= 1,
            ',' | ')' | '\n' | '\r' | '#' if depth == 0 => return rest[..at].trim_end().len(),
            _ => {}
        }
    }
    rest.len()
}

fn is_sign(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

/// Points an error at the setting that is behind it, where dbt blames the whole snapshot.
pub fn explain(located: LocatedError, files: &Files) -> LocatedError {
    let LocatedError { error, file } = located;
    let text = file.as_ref().and_then(|file| files.get(file));
    let find = |key: &str| WrittenSetting::find(text?, key);

    let mut found = None;
    if error.message.id == "dbt-missing-config" {
        let key = error.argument("key");
        let mut words = text.into_iter().flat_map(|text| text.split(is_sign));
        found = match words.find(|word| strsim::damerau_levenshtein(word, key) <= 2) {
            Some(word) if word == key => find(key).map(|it| (it, msg!("dbt-indent-under-config"))),
            Some(word) => find(word).map(|it| (it, msg!("did-you-mean", name = key))),
            None => None,
        };
    } else if error.message.id.starts_with("dbt-yaml") {
        let settings = COLUMN_SETTINGS
            .into_iter()
            .chain(["strategy", "hard_deletes"]);
        let with_equals = settings.filter_map(find).find(|it| it.is_argument);
        found = with_equals.map(|it| (it, msg!("dbt-colon-not-equals")));
    } else if error.code() == Some(Code::UnknownColumn) {
        let column = error
            .argument("name")
            .rsplit('.')
            .next()
            .unwrap_or_default();
        let names_it = |setting: &WrittenSetting| {
            let mut values = setting.written().split(is_sign).skip(1);
            values.any(|value| value.eq_ignore_ascii_case(column))
        };
        let naming = COLUMN_SETTINGS.into_iter().filter_map(find).find(names_it);
        found = naming.map(|it| (it, msg!("dbt-setting-names-column")));
    }

    let error = match found {
        Some((setting, help)) => {
            let help = error.help.clone().unwrap_or(help);
            error.unplaced().at(setting.span()).help(help)
        }
        None => error,
    };
    LocatedError { error, file }
}
