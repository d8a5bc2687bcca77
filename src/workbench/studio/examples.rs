//! SQL to start from: a load in each dialect, which is the review's example mended, and a query.

use crate::dialect::Dialect;
use crate::workbench::Storage;
use crate::workbench::review::{Script, Scripts, Work, example_in};

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../../../www/samples/studio/", $name, ".sql"))
    };
}

/// Each with the id of its dialect.
const SOLUTIONS: &[(&str, &str)] = &[
    ("snowflake", sample!("snowflake")),
    ("tsql", sample!("tsql")),
    ("postgres", sample!("postgres")),
    ("duckdb", sample!("duckdb")),
    ("mysql", sample!("mysql")),
];

#[derive(Debug, Clone, Copy)]
pub enum Sample {
    Load(Dialect),
    /// It runs in every dialect.
    Query,
}

impl Sample {
    /// Whether the scripts are just this example's.
    pub fn is_in(self, work: &Work) -> bool {
        self.scripts().is_some_and(|Scripts { tables, load }| {
            work.text(Script::Tables) == tables && work.text(Script::Load) == load
        })
    }

    /// `work` should be blank.
    pub fn put_in(self, work: &mut Work, storage: &Storage) {
        let Some(Scripts { tables, load }) = self.scripts() else {
            return;
        };
        if let Self::Load(dialect) = self {
            work.set_dialect(dialect, storage);
        }
        work.edit(Script::Tables, tables, storage);
        work.edit(Script::Load, load, storage);
    }

    fn scripts(self) -> Option<Scripts> {
        let Self::Load(dialect) = self else {
            return Some(Scripts {
                tables: sample!("query.tables").to_owned(),
                load: sample!("query").to_owned(),
            });
        };

        let (_, solution) = SOLUTIONS.iter().find(|(id, _)| *id == dialect.id())?;
        Some(Scripts {
            load: (*solution).to_owned(),
            ..example_in(dialect)?
        })
    }
}
