//! Writes the pieces of SQL that the dialects spell differently: names, literals, types and a few
//! clauses. Whatever generates SQL asks here, and so never has to know which dialect it writes.

use super::{JoinedUpdate, NameCase, Rules, SurrogateKeys, Today, features, reserved};
use crate::dialect::Dialect;
use crate::sql::types::{Encoding, Type};
use crate::value::{MICROS_PER_DAY, Value};

#[derive(Debug, Clone, Copy)]
pub struct Writer {
    rules: &'static Rules,
}

/// An UPDATE of one table from the rows of another. Its parts call the two `d` and `s`.
pub struct UpdateFrom<'a> {
    pub target: &'a str,
    pub source: &'a str,
    /// What pairs a row of the one with a row of the other.
    pub on: &'a str,
    pub set: &'a str,
    /// Which of the pairs to update.
    pub condition: &'a str,
}

impl Writer {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            rules: Rules::of(dialect),
        }
    }

    /// A name, in quotes if any dialect would need them. So it looks alike in all of them.
    pub fn name(self, name: &str) -> String {
        if is_plain_word(name) && !reserved::is_reserved_anywhere(name) {
            return name.to_owned();
        }

        // Quotes keep the case, and the column is to look like its unquoted neighbours.
        let name = match self.rules.naming.case {
            NameCase::Upper => name.to_uppercase(),
            NameCase::Lower | NameCase::Ignored => name.to_owned(),
        };
        self.quoted(&name)
    }

    /// How to write the name that a table or a schema has in the catalog: in lower case where that
    /// finds it, and in quotes only where nothing else does.
    pub fn stored_name(self, name: &str) -> String {
        let rules = self.rules;
        for word in [name.to_lowercase(), name.to_owned()] {
            let is_plain =
                is_plain_word(word.trim_start_matches(['#', '_'])) && !rules.is_reserved(&word);
            if is_plain && rules.same_table_name(&rules.fold(&word), name) {
                return word;
            }
        }
        self.quoted(name)
    }

    fn quoted(self, name: &str) -> String {
        let (open, close) = self.rules.writing.name_quotes;
        let escaped = name.replace(close, &format!("{close}{close}"));
        format!("{open}{escaped}{close}")
    }

    pub fn literal(self, value: &Value) -> String {
        match value {
            Value::Bool(flag) => self.flag(*flag).to_owned(),
            _ if self.rules.syntax.backslash_escapes => value.literal().replace('\\', "\\\\"),
            _ => value.literal(),
        }
    }

    pub fn flag(self, is_set: bool) -> &'static str {
        match (self.flags_are_numbers(), is_set) {
            (true, true) => "1",
            (true, false) => "0",
            (false, true) => "TRUE",
            (false, false) => "FALSE",
        }
    }

    /// A value as a table of this dialect holds it, where a flag may be 1 or 0.
    pub fn stored_value(self, value: &Value) -> Value {
        match value {
            Value::Bool(flag) if self.flags_are_numbers() => i32::from(*flag).into(),
            _ => value.clone(),
        }
    }

    /// Whether a flag has no literals of its own, and is written as 1 or 0.
    pub fn flags_are_numbers(self) -> bool {
        self.rules.writing.flag.is_number()
    }

    pub fn flag_type(self) -> String {
        self.type_name(self.rules.writing.flag)
    }

    pub fn timestamp_type(self) -> &'static str {
        self.rules.writing.timestamp
    }

    /// With no `length`, one that is long enough for a lesson's values.
    pub fn text_type(self, length: Option<u32>) -> String {
        match length.or(self.rules.writing.usual_text_length) {
            Some(length) => format!("VARCHAR({length})"),
            None => "VARCHAR".to_owned(),
        }
    }

    /// Whether the length of a [`Self::text_type`] is in bytes, and not in characters.
    pub fn counts_text_in_bytes(self) -> bool {
        self.rules.text.encoding != Encoding::Characters
    }

    pub fn type_name(self, ty: Type) -> String {
        ty.name(self.rules)
    }

    /// The type of a column in which a change of letter case counts as a change.
    pub fn case_sensitive_type(self, ty: Type) -> String {
        let name = self.type_name(ty);
        match self.rules.writing.exact_collation {
            Some(collation) if ty.is_text() => format!("{name} COLLATE {collation}"),
            _ => name,
        }
    }

    /// What follows the type of a column that numbers its rows. It may read from `sequence`, which
    /// [`Self::create_sequence`] makes.
    pub fn identity(self, sequence: &str) -> String {
        match self.rules.writing.surrogate_keys {
            SurrogateKeys::Identity(clause) => clause.to_owned(),
            SurrogateKeys::Sequence => format!("DEFAULT nextval('{sequence}')"),
        }
    }

    /// The statement that must come before a table with an [`Self::identity`], if any.
    pub fn create_sequence(self, sequence: &str) -> Option<String> {
        match self.rules.writing.surrogate_keys {
            SurrogateKeys::Identity(_) => None,
            SurrogateKeys::Sequence => Some(format!("CREATE SEQUENCE {sequence};")),
        }
    }

    /// `numbers_by_hand` is whether one of the columns is an identity.
    pub fn insert(self, table: &str, columns: &str, rows: &str, numbers_by_hand: bool) -> String {
        let insert =
            |clause: &str| format!("INSERT INTO {table} ({columns}){clause} VALUES {rows};");
        if numbers_by_hand && self.rules.has(features::EXEC) {
            let switch = format!("SET IDENTITY_INSERT {table}");
            return format!("{switch} ON; {} {switch} OFF;", insert(""));
        }
        if numbers_by_hand && self.rules.has(features::OVERRIDING) {
            return insert(" OVERRIDING SYSTEM VALUE");
        }
        insert("")
    }

    /// Where a CREATE TABLE that names no schema puts its table.
    pub fn default_schema(self) -> String {
        self.rules.naming.default_schema.to_lowercase()
    }

    /// Opens a transaction that any error undoes whole.
    pub fn begin(self) -> &'static str {
        self.rules.writing.begin
    }

    /// The clock's date at the statement that holds this expression.
    pub fn current_date(self) -> &'static str {
        self.rules.writing.current_date
    }

    /// The date of a load that has begun with [`Self::read_clock`].
    pub fn today(self) -> &'static str {
        match self.rules.writing.today {
            Today::Clock => self.current_date(),
            Today::Variable { name, .. } => name,
        }
    }

    /// The statement that must come before [`Self::today`], if any.
    pub fn read_clock(self) -> Option<&'static str> {
        match self.rules.writing.today {
            Today::Clock => None,
            Today::Variable { assignment, .. } => Some(assignment),
        }
    }

    /// `date` is an expression.
    pub fn day_before(self, date: &str) -> String {
        self.rules.writing.day_before.replace("{}", date)
    }

    /// The expression `time`, moved on in the largest unit that fits.
    pub fn later(self, time: &str, microseconds: i64) -> String {
        let writing = &self.rules.writing;
        let (unit, length) = match microseconds {
            0 => return time.to_owned(),
            _ if microseconds % MICROS_PER_DAY == 0 => ("day", MICROS_PER_DAY),
            _ if microseconds % 1_000_000 == 0 => ("second", 1_000_000),
            _ if microseconds % 1_000 == 0 && writing.counts_milliseconds => ("millisecond", 1_000),
            _ => ("microsecond", 1),
        };
        let count = (microseconds / length).to_string();
        let form = writing.later.replace("{unit}", unit);
        form.replace("{count}", &count).replace("{time}", time)
    }

    /// `digits` is an expression that gives a number or a text such as 20260315.
    pub fn date_of_digits(self, digits: &str) -> String {
        self.rules.writing.date_of_digits.replace("{}", digits)
    }

    /// The condition that two expressions differ, with NULL as a value.
    pub fn differs(self, left: &str, right: &str) -> String {
        let [before, between, after] = self.rules.writing.differs;
        format!("{before}{left}{between}{right}{after}")
    }

    /// How the SET of an [`UpdateFrom`] names a column that both its tables have.
    pub fn updated_column(self, name: &str) -> String {
        match self.rules.writing.joined_update {
            JoinedUpdate::JoinBeforeSet => format!("d.{name}"),
            JoinedUpdate::SourceInFrom | JoinedUpdate::BothInFrom => name.to_owned(),
        }
    }

    pub fn update_from(self, update: &UpdateFrom) -> String {
        let UpdateFrom {
            target,
            source,
            on,
            set,
            condition,
        } = update;

        match self.rules.writing.joined_update {
            JoinedUpdate::SourceInFrom => format!(
                "UPDATE {target} AS d\n\
                 SET {set}\n\
                 FROM {source} AS s\n\
                 WHERE {on}\n  AND {condition};"
            ),
            JoinedUpdate::JoinBeforeSet => format!(
                "UPDATE {target} AS d\n\
                 JOIN {source} AS s ON {on}\n\
                 SET {set}\n\
                 WHERE {condition};"
            ),
            JoinedUpdate::BothInFrom => format!(
                "UPDATE d\n\
                 SET {set}\n\
                 FROM {target} AS d\n\
                 JOIN {source} AS s ON {on}\n\
                 WHERE {condition};"
            ),
        }
    }
}

fn is_plain_word(name: &str) -> bool {
    let starts_with_letter = name.starts_with(|first: char| first.is_ascii_alphabetic());
    let is_word_part = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    starts_with_letter && name.chars().all(is_word_part)
}

#[cfg(test)]
mod tests {
    use chrono::NaiveDateTime;

    use super::*;
    use crate::sql::{Database, Options, Session};

    #[test]
    fn a_table_is_shown_under_a_name_that_finds_it() {
        let cases = [
            (Dialect::MySql, ["Foo", "foo", "`order`"]),
            (Dialect::Postgres, ["\"Foo\"", "foo", "\"a.b\""]),
            (Dialect::Snowflake, ["\"foo\"", "foo", "\"Foo\""]),
            (Dialect::Tsql, ["foo", "[a b]", "[order]"]),
        ];

        for (dialect, mut names) in cases {
            let database = Database::new(dialect);
            let mut session = Session::new(database, NaiveDateTime::default(), Options::default());
            for name in names {
                session
                    .execute(&format!("CREATE TABLE {name} (n INT)"))
                    .unwrap();
            }

            let objects = session.database().overview(NaiveDateTime::default());
            let mut shown: Vec<&str> = objects.iter().map(|it| it.spelling.as_str()).collect();
            shown.sort_unstable();
            names.sort_unstable();
            assert_eq!(shown, names, "{dialect}");
        }
    }

    #[test]
    fn each_dialect_reads_back_what_is_written_for_it() {
        let text = Value::from(r"C:\new's");

        for dialect in Dialect::ALL {
            let writer = Writer::new(dialect);
            let (odd_name, reserved_name) = (writer.name("a]\"b"), writer.name("order"));
            let sql = format!(
                "CREATE TABLE t ({odd_name} {}, {reserved_name} {});
                 INSERT INTO t VALUES ({}, {});
                 DELETE FROM t WHERE {reserved_name} = {};",
                writer.text_type(None),
                writer.flag_type(),
                writer.literal(&text),
                writer.flag(true),
                writer.flag(false),
            );

            let database = Database::new(dialect);
            let mut session = Session::new(database, NaiveDateTime::default(), Options::default());
            session.execute(&sql).unwrap();

            let rows = session.database().table("t").unwrap().to_rows();
            assert_eq!(rows[0][0], text, "{dialect}");
        }
    }
}
