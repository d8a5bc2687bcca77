//! The tables of an exercise, in terms that no dialect owns.

use std::fmt::Debug;
use std::rc::Rc;

use chrono::{NaiveDate, NaiveDateTime};
use rust_decimal::Decimal;
use serde::Deserialize;

use super::read_time;
use crate::value::Value;

/// T-SQL needs a length for text, and gets this one where the exercise gives none.
const DEFAULT_TEXT_LENGTH: u32 = 200;

const UUID_LENGTH: usize = 36;

#[derive(Debug, Clone)]
pub struct TableSpec {
    /// In lower case, and perhaps with a schema. Empty for a source that is no table.
    pub name: String,
    pub fields: Vec<Field>,
    pub arrival: Arrival,
    /// Groups of columns, by position, whose values no two rows share.
    pub unique: Vec<Vec<usize>>,
}

impl TableSpec {
    pub fn names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.name.clone()).collect()
    }
}

/// A column, with what the grader needs to make up its values.
#[derive(Debug, Clone)]
pub struct Field {
    pub name: String,
    pub ty: ValueType,
    pub not_null: bool,
    /// Unique in the table.
    pub key: bool,
    /// Numbered by the database.
    pub identity: bool,
    /// Holds keys of the source.
    pub refers: bool,
    /// Of one that `refers`, whether it holds only keys that the source has.
    pub known: bool,
    /// Left NULL in the rows that arrive, for the answer to fill.
    pub blank: bool,
    /// Natural values, the most natural first.
    pub values: Vec<Value>,
    /// Whether it holds no value but those and the rare ones.
    pub closed: bool,
    /// In a lesson on a teacher's own tables, further values that are tried in a few histories.
    pub rare: Vec<Value>,
    /// Whether no two keys ever have the same value in it.
    pub unique: bool,
    /// For a column of a user's own table, what its DDL says.
    pub declared: Option<Rc<dyn Declared>>,
}

/// What the DDL of a user's own column says, beyond the kind of its values. A history has `'AB'`
/// where a CHAR(4) stores `'AB  '`, and `true` where a BIT stores 1.
pub trait Declared: Debug {
    /// Whether the column takes a value that is not NULL, and gives it back unchanged. So must each
    /// column that it is copied to.
    fn holds(&self, value: &Value) -> bool;
    /// What two values share if any of those columns takes them for equal.
    fn likeness(&self, value: &Value) -> Value;
    fn stored(&self, value: &Value) -> Value;
    fn read_back(&self, cell: &Value) -> Value;
}

impl Field {
    /// A column that may hold any value of its type, and NULL.
    pub fn new(name: impl Into<String>, ty: ValueType) -> Self {
        Self {
            name: name.into(),
            ty,
            not_null: false,
            key: false,
            identity: false,
            refers: false,
            known: false,
            blank: false,
            values: Vec::new(),
            closed: false,
            rare: Vec::new(),
            unique: false,
            declared: None,
        }
    }

    /// A value of a history as a user's own column holds it.
    pub fn stored(&self, value: &Value) -> Value {
        match &self.declared {
            Some(declared) => declared.stored(value),
            None => value.clone(),
        }
    }

    /// A stored cell as a history has it. A flag is true or false, however it is stored.
    pub fn read_back(&self, cell: &Value) -> Value {
        match (&self.declared, cell) {
            (Some(declared), _) => declared.read_back(cell),
            (None, Value::Int(bit @ (0 | 1))) if self.ty == ValueType::Flag => (*bit == 1).into(),
            (None, other) => other.clone(),
        }
    }
}

/// How rows reach a table that is neither the source nor the dimension.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrival {
    /// Each day adds rows.
    #[default]
    Added,
    /// Each day's rows replace the day before's.
    Replaced,
    /// Only the answer fills it.
    Never,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum ValueType {
    Int,
    /// With the declared length, if it has one.
    Text(Option<u32>),
    /// With its precision and its scale.
    Decimal(u32, u32),
    Date,
    Timestamp,
    Flag,

    // Only a user's own tables have these.
    Float,
    Time,
    Uuid,
    /// A type for which no values are made up, such as JSON.
    Other,
}

impl ValueType {
    /// A cell as a lesson file spells it: `NULL`, `''` for empty text, and anything else bare.
    /// `None` if it is not of this type, or does not fit it.
    pub fn read(self, text: &str) -> Option<Value> {
        if text == "NULL" {
            return Some(Value::Null);
        }
        match self {
            Self::Int => text.parse::<i32>().ok().map(Value::from),
            Self::Text(length) => read_text(text, length),
            Self::Decimal(_, scale) => read_decimal(text, scale),
            Self::Date => text.parse::<NaiveDate>().ok().map(Value::from),
            Self::Timestamp => read_time(text).map(Value::from),
            Self::Flag => text.to_lowercase().parse::<bool>().ok().map(Value::from),
            Self::Float => text.parse().ok().map(Value::Float),
            Self::Time => text.parse().ok().map(Value::Time),
            Self::Uuid => (text.len() == UUID_LENGTH).then(|| text.into()),
            Self::Other => None,
        }
    }

    /// For text, the bytes that its column holds in every dialect.
    pub fn longest_text(self) -> Option<usize> {
        match self {
            Self::Text(length) => Some(length.unwrap_or(DEFAULT_TEXT_LENGTH) as usize),
            _ => None,
        }
    }

    pub fn is_time(self) -> bool {
        matches!(self, Self::Date | Self::Timestamp)
    }

    /// A time as a value of this type, which is a date or a timestamp.
    pub fn at(self, time: NaiveDateTime) -> Value {
        match self {
            Self::Date => time.date().into(),
            _ => time.into(),
        }
    }
}

fn read_text(text: &str, length: Option<u32>) -> Option<Value> {
    if text == "''" {
        return Some("".into());
    }
    match length {
        Some(length) if text.chars().count() > length as usize => None,
        _ => Some(text.into()),
    }
}

fn read_decimal(text: &str, scale: u32) -> Option<Value> {
    let mut number: Decimal = text.parse().ok()?;
    if number.scale() > scale {
        return None;
    }
    number.rescale(scale);
    Some(number.into())
}

/// Reads a type's name, such as `text` or `decimal(10, 2)`.
impl TryFrom<String> for ValueType {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        const EXPECTED: &str =
            "expected int, text, text(n), decimal(p,s), date, timestamp or boolean";

        let text = text.to_lowercase();
        let mut parts = text
            .split(['(', ',', ')', ' '])
            .filter(|part| !part.is_empty());
        let name = parts.next().ok_or(EXPECTED)?;
        let numbers: Result<Vec<u32>, _> = parts.map(str::parse).collect();
        let numbers = numbers.map_err(|_| EXPECTED)?;

        match (name, numbers.as_slice()) {
            ("int" | "integer", []) => Ok(Self::Int),
            ("text" | "varchar", []) => Ok(Self::Text(None)),
            ("text" | "varchar", &[length @ 1..=8000]) => Ok(Self::Text(Some(length))),
            ("decimal", &[precision @ 1..=28, scale]) if scale < precision => {
                Ok(Self::Decimal(precision, scale))
            }
            ("date", []) => Ok(Self::Date),
            ("timestamp", []) => Ok(Self::Timestamp),
            ("boolean", []) => Ok(Self::Flag),
            _ => Err(EXPECTED),
        }
    }
}
