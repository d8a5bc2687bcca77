//! The dialects and their names. The interface needs these and has no SQL engine, so what each
//! dialect does is elsewhere: in `sql::dialect`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// In the order in which they are offered. A variant in lower case is its id in stored data.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    VariantArray,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Dialect {
    #[default]
    Snowflake,
    Tsql,
    Postgres,
    Duckdb,
    MySql,
}

struct Names {
    id: &'static str,
    title: &'static str,
    /// What people may type in place of the id.
    aliases: &'static [&'static str],
}

impl Dialect {
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// Those of an exercise that lists none. One solution can serve them all, where MySQL nearly
    /// always needs its own.
    pub const USUAL: [Self; 4] = [Self::Snowflake, Self::Tsql, Self::Postgres, Self::Duckdb];

    fn names(self) -> Names {
        match self {
            Self::Snowflake => Names {
                id: "snowflake",
                title: "Snowflake",
                aliases: &[],
            },
            Self::Tsql => Names {
                id: "tsql",
                title: "T-SQL",
                aliases: &["t-sql", "sqlserver"],
            },
            Self::Postgres => Names {
                id: "postgres",
                title: "PostgreSQL",
                aliases: &["postgresql"],
            },
            Self::Duckdb => Names {
                id: "duckdb",
                title: "DuckDB",
                aliases: &[],
            },
            Self::MySql => Names {
                id: "mysql",
                title: "MySQL",
                aliases: &[],
            },
        }
    }

    /// The name in URLs, options and file names.
    pub fn id(self) -> &'static str {
        self.names().id
    }

    /// The name in sentences and on buttons.
    pub fn title(self) -> &'static str {
        self.names().title
    }

    /// All the ids, as a sentence lists them.
    pub fn choices() -> String {
        let [others @ .., last] = Self::ALL.map(Self::id);
        format!("{} or {last}", others.join(", "))
    }

    /// Whether it can run SQL on a schedule. Elsewhere, only a trigger or a temporal table keeps
    /// history by itself.
    pub fn has_tasks(self) -> bool {
        match self {
            Self::Snowflake => true,
            Self::Tsql | Self::Postgres | Self::Duckdb | Self::MySql => false,
        }
    }

    /// Whether dbt projects can be run in it.
    pub fn has_dbt(self) -> bool {
        match self {
            Self::Snowflake | Self::Postgres | Self::Duckdb => true,
            Self::Tsql | Self::MySql => false,
        }
    }
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let wanted = name.to_ascii_lowercase();
        for dialect in Self::ALL {
            let Names { id, aliases, .. } = dialect.names();
            if wanted == id || aliases.contains(&wanted.as_str()) {
                return Ok(dialect);
            }
        }

        let choices = Self::choices();
        Err(format!("\"{name}\" is not a dialect: expected {choices}"))
    }
}

impl TryFrom<String> for Dialect {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_in_any_case_and_as_the_vendors_spell_it() {
        let names = [
            ("Snowflake", Dialect::Snowflake),
            ("T-SQL", Dialect::Tsql),
            ("SqlServer", Dialect::Tsql),
            ("PostgreSQL", Dialect::Postgres),
            ("DUCKDB", Dialect::Duckdb),
            ("MySQL", Dialect::MySql),
        ];
        for (name, dialect) in names {
            assert_eq!(name.parse(), Ok(dialect));
            assert_eq!(
                serde_json::from_value::<Dialect>(name.into()).unwrap(),
                dialect
            );
        }
    }

    #[test]
    fn a_dialect_is_stored_as_its_id() {
        for dialect in Dialect::ALL {
            assert_eq!(serde_json::to_value(dialect).unwrap(), dialect.id());
        }
    }

    #[test]
    fn another_name_is_refused_with_the_right_ones() {
        let error = serde_json::from_value::<Dialect>("oracle".into())
            .unwrap_err()
            .to_string();
        assert_eq!(
            error,
            "\"oracle\" is not a dialect: expected snowflake, tsql, postgres, duckdb or mysql"
        );
    }
}
