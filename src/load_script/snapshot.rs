//! The same load as a dbt snapshot, in YAML.

use super::LoadScript;
use crate::scd::{Missing, ScdType};

impl LoadScript<'_> {
    /// dbt has only Type 2, so there is a snapshot only if every attribute is of that type.
    pub fn snapshot(&self) -> Option<String> {
        let mut other_types = self.dimension.attributes(|ty| ty != ScdType::Two);
        if other_types.next().is_some() || !self.has_only_plain_names() {
            return None;
        }

        let subject = self.subject;
        let schema = self.writer().default_schema();
        let keys = self.keys().join(", ");
        let attributes = self.dimension.attributes(|_| true);
        let checked: Vec<String> = attributes.map(|source| self.source_name(source)).collect();
        let checked = checked.join(", ");
        let hard_deletes = match self.dimension.missing {
            Missing::Close => "invalidate",
            Missing::Marker => "new_record",
            Missing::Keep => "ignore",
            Missing::Flag => return None,
        };

        Some(format!(
            "\
sources:
  - name: staging
    schema: {schema}  # where the CREATE TABLE put it
    tables:
      - name: staging_{subject}

snapshots:
  - name: {subject}_snapshot
    relation: source('staging', 'staging_{subject}')
    config:
      unique_key: [{keys}]
      strategy: check
      check_cols: [{checked}]
      hard_deletes: {hard_deletes}
"
        ))
    }

    /// dbt puts these names into its SQL without quotes.
    fn has_only_plain_names(&self) -> bool {
        let is_plain = |name: &str| self.writer().name(name) == name;
        let columns = &self.dimension.columns;
        is_plain(self.subject) && columns.iter().all(|column| is_plain(&column.name))
    }
}
