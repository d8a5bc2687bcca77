//! How the playground spells the SQL that it writes itself: the tables of an exercise, generated
//! loads and mutants. [`Writer`](crate::sql::Writer) puts it together.

use crate::sql::types::Type;

#[derive(Debug)]
pub struct Writing {
    /// What stands before and after a name that needs quotes.
    pub name_quotes: (char, char),
    /// The type of a column such as `is_current`. A number is written as 1 or 0.
    pub flag: Type,
    /// The type that holds any text of a CSV file, however long and in whatever script.
    pub any_text: Type,
    /// The length to give a VARCHAR that a lesson gives none, if a bare VARCHAR would not do.
    pub usual_text_length: Option<u32>,
    /// The collation under which `'a' <> 'A'`, if that is not the default.
    pub exact_collation: Option<&'static str>,
    /// The usual name of a timestamp with no zone.
    pub timestamp: &'static str,
    pub surrogate_keys: SurrogateKeys,
    /// Opens a transaction that any error undoes whole.
    pub begin: &'static str,
    /// The clock's date, as an expression.
    pub current_date: &'static str,
    pub today: Today,
    /// The day before the date `{}`.
    pub day_before: &'static str,
    /// The moment that is `{count}` of a `{unit}` after `{time}`.
    pub later: &'static str,
    /// Whether a millisecond is such a unit.
    pub counts_milliseconds: bool,
    /// The date of a number or a text `{}` such as 20260315.
    pub date_of_digits: &'static str,
    /// What stands before, between and after two values, to say that they differ with NULL as a value.
    pub differs: [&'static str; 3],
    pub joined_update: JoinedUpdate,
}

/// How a column numbers its rows, while it still takes a number that is given by hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SurrogateKeys {
    /// With this clause after its type.
    Identity(&'static str),
    /// With a default that reads a sequence.
    Sequence,
}

/// How every statement of a load gets the same date, even if the load runs across midnight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Today {
    /// The clock stands still in a transaction, so each statement can read CURRENT_DATE.
    Clock,
    /// The load reads the clock once, into a variable.
    Variable {
        assignment: &'static str,
        name: &'static str,
    },
}

/// How an UPDATE of `dim` reads from `staging`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JoinedUpdate {
    /// `UPDATE dim AS d SET … FROM staging AS s WHERE d.id = s.id`
    SourceInFrom,
    /// `UPDATE d SET … FROM dim AS d JOIN staging AS s ON d.id = s.id`
    BothInFrom,
    /// `UPDATE dim AS d JOIN staging AS s ON d.id = s.id SET …`
    JoinBeforeSet,
}
