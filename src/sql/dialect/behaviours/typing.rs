//! Which type a value has, and which conversions happen by themselves.

use crate::sql::types::Type;

#[derive(Debug)]
pub struct Typing {
    pub coercion: Coercion,
    /// Whether text that meets an exact number becomes a NUMBER(18,5), rather than that number's
    /// type.
    pub text_is_own_number: bool,
    /// The types of `INT`, of `COUNT(*)`, of `TIMESTAMP` and of `CURRENT_TIMESTAMP`.
    pub int: Type,
    pub count: Type,
    pub timestamp: Type,
    pub now: Type,
    pub type_names: TypeNames,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coercion {
    /// Text becomes another type only by a cast.
    Strict,
    /// Any cast happens by itself when a value is written to a column.
    OnWrite,
    /// Text converts to and from other types wherever they meet.
    Loose,
    /// Anything converts to anything, and a condition is a number. What does not convert cleanly
    /// has a fallback, which a query takes and a write refuses. The files named `forgiving` have
    /// these rules, which replace most of the others on casts and operators.
    Forgiving,
}

#[derive(Debug)]
pub struct TypeNames {
    pub wide: &'static str,
    pub decimal: &'static str,
    pub double: &'static str,
    pub unbounded: &'static str,
    /// Whether text of any length is TEXT at the head of a column, and not VARCHAR.
    pub shows_text: bool,
    pub bytes: &'static str,
    pub uuid: &'static str,
    pub timestamp: &'static str,
    pub zoned: &'static str,
}
