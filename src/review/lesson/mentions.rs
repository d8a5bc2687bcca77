//! What the text of a query names. `city = 'Lyon'` finds nothing unless some hidden row has Lyon, so
//! the text suggests the data. An answer is still judged only by its rows.

use rust_decimal::Decimal;

use crate::course::{Field, ValueType};
use crate::dialect::Dialect;
use crate::sql::lexemes;
use crate::value::Value;

pub struct Mentions {
    tokens: Vec<Token>,
}

enum Token {
    /// A name, a keyword or a symbol, in lower case and without quotes.
    Word(String),
    /// A text without its quotes, or a number.
    Literal(String),
}

impl Mentions {
    pub fn new(sql: &str, dialect: Dialect) -> Self {
        let spans = lexemes(sql, dialect).into_iter();
        Self {
            tokens: spans.map(|span| Token::read(span.text(sql))).collect(),
        }
    }

    /// Of a table's name, the last part is enough.
    pub fn has(&self, name: &str) -> bool {
        let name = name.rsplit('.').next().unwrap_or(name);
        self.has_words(&[name])
    }

    /// Whether these words, in lower case, follow each other somewhere.
    pub fn has_words(&self, words: &[&str]) -> bool {
        let mut runs = self.tokens.windows(words.len());
        runs.any(|run| run.iter().zip(words).all(|(token, word)| token.is(word)))
    }

    /// Whether the column stands directly after one of these functions' brackets.
    pub fn is_first_argument(&self, column: &str, functions: &[&str]) -> bool {
        let words = self.unqualified_words();
        let is_call = |run: &[&str]| functions.contains(&run[0]) && run[1..] == ["(", column];
        words.windows(3).any(is_call)
    }

    /// The names that stand across an `=` from this one.
    pub fn equated_with(&self, column: &str) -> Vec<&str> {
        let mut others = Vec::new();
        for run in self.unqualified_words().windows(3) {
            match *run {
                [left, "=", right] if left == column => others.push(right),
                [left, "=", right] if right == column => others.push(left),
                _ => {}
            }
        }
        others
    }

    pub fn literals(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter_map(|token| match token {
            Token::Literal(text) => Some(text.as_str()),
            Token::Word(_) => None,
        })
    }

    /// The literals that follow a column, before any other of `columns` does, as values of its type.
    pub fn values_for(&self, field: &Field, columns: &[String]) -> Vec<Value> {
        let mut values = Vec::new();
        let mut follows_it = false;
        for token in &self.tokens {
            match token {
                Token::Word(word) if columns.contains(word) => follows_it = *word == field.name,
                Token::Word(word) if matches!(word.as_str(), "limit" | "then" | "by") => {
                    follows_it = false;
                }
                Token::Literal(text) if follows_it => {
                    values.extend(field.ty.read(text.trim_matches('%')));
                }
                _ => {}
            }
        }
        values
    }

    /// Without the `d.` of `d.city`. A literal is an empty word.
    fn unqualified_words(&self) -> Vec<&str> {
        let mut words = Vec::new();
        for token in &self.tokens {
            match token {
                Token::Word(word) if word == "." => drop(words.pop()),
                Token::Word(word) => words.push(word.as_str()),
                Token::Literal(_) => words.push(""),
            }
        }
        words
    }
}

impl Token {
    fn read(text: &str) -> Self {
        let quoted = text.trim_start_matches(['N', 'n', 'E', 'e']);
        if let Some(inside) = quoted
            .strip_prefix('\'')
            .and_then(|it| it.strip_suffix('\''))
        {
            return Self::Literal(inside.replace("''", "'"));
        }
        if text.starts_with(|first: char| first.is_ascii_digit()) {
            return Self::Literal(text.to_owned());
        }
        Self::Word(text.trim_matches(['"', '`', '[', ']']).to_lowercase())
    }

    fn is(&self, wanted: &str) -> bool {
        matches!(self, Self::Word(word) if word == wanted)
    }
}

/// A number or a date with the values on either side of it, which tell `<` from `<=`.
pub fn with_neighbours(value: Value, ty: ValueType) -> Vec<Value> {
    let day = chrono::TimeDelta::days(1);
    let neighbours: Vec<Value> = match (&value, ty) {
        (Value::Int(number), _) => vec![(number + 1).into(), (number - 1).max(0).into()],
        (Value::Decimal(number), ValueType::Decimal(_, scale)) => {
            let step = Decimal::new(1, scale);
            let below = number.saturating_sub(step).abs();
            vec![number.saturating_add(step).into(), below.into()]
        }
        (Value::Float(number), _) => vec![Value::Float(number + 0.5), Value::Float(number / 2.0)],
        _ => {
            let time = value.as_timestamp().filter(|_| ty.is_time());
            let near = time.map(|it| [it.checked_add_signed(day), it.checked_sub_signed(day)]);
            let near = near.into_iter().flatten().flatten();
            near.map(|time| ty.at(time)).collect()
        }
    };
    [vec![value], neighbours].concat()
}
