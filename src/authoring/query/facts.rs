//! Which tables hold facts of the dimension, and by which columns.

use super::Study;
use super::dimension::Sampled;
use crate::audit::time;
use crate::authoring::Result;
use crate::msg;
use crate::protocol::ColumnUse;
use crate::review::lesson::{FactsEntry, time_in};
use crate::review::subject::OwnTable;
use crate::sql::{ConstraintRule, Type};
use crate::value::Value;

/// Many tables have a column of this name, so it says nothing of what another holds.
const COMMON_KEY: &str = "id";

impl Study<'_> {
    pub(super) fn find_facts(&self, dimension: &Sampled) -> Result<Vec<FactsEntry>> {
        let mut facts = Vec::new();
        let mut made_up = vec![dimension.table];
        for table in self.tables() {
            if table.path != dimension.table.path
                && let Some(entry) = self.as_facts(table, dimension)?
            {
                facts.push(entry);
                made_up.push(table);
            }
        }

        for table in &made_up {
            let mut columns = table.table.columns.iter();
            if let Some(column) = columns.find(|it| it.computed.is_some()) {
                let column = format!("{}.{}", table.name, column.name.to_lowercase());
                let message = msg!("make-computed-column", column = column);
                return Err(self.order.unsupported(message));
            }
        }
        for (table, entry) in made_up[1..].iter().zip(&facts) {
            self.refuse_children_of(table, entry)?;
        }
        Ok(facts)
    }

    fn as_facts(&self, table: &OwnTable, dimension: &Sampled) -> Result<Option<FactsEntry>> {
        let mut entry = FactsEntry {
            table: table.name.clone(),
            date: self.date_of(table),
            ..FactsEntry::default()
        };
        for column in &dimension.design.columns {
            match column.role {
                ColumnUse::Key => entry
                    .key
                    .extend(self.holder(table, dimension, &column.name)?),
                ColumnUse::SurrogateKey => {
                    entry.surrogate_key = self.holder(table, dimension, &column.name)?;
                }
                _ => {}
            }
        }

        let holds_version = |name: &String| entry.surrogate_key.as_ref() == Some(name);
        if entry.key.len() != dimension.design.key.len() || entry.key.iter().any(holds_version) {
            entry.key.clear();
        }
        if entry.key.is_empty() && entry.surrogate_key.is_none() {
            return Ok(None);
        }

        let has_outer_join = ["left", "right", "full"].iter().any(|side| {
            self.mentions.has_words(&[side, "join"]) || self.mentions.has_words(&[side, "outer"])
        });
        entry.orphans = has_outer_join || has_orphan(table, &entry, dimension);
        Ok(Some(entry))
    }

    /// The column of a table that holds the values of one of the dimension's. A foreign key says so
    /// best, then the same name, then a join of the solution.
    fn holder(
        &self,
        table: &OwnTable,
        dimension: &Sampled,
        column: &str,
    ) -> Result<Option<String>> {
        let own = table.column_names();
        let mut holders = self.foreign_keys(table, dimension.table, column);
        if holders.is_empty() && column != COMMON_KEY && own.iter().any(|it| it == column) {
            holders.push(column.to_owned());
        }

        if holders.is_empty() {
            let equated = self.mentions.equated_with(column);
            let of_dimension = dimension.table.column_names();
            holders = own.clone();
            holders.retain(|it| equated.contains(&it.as_str()) && !of_dimension.contains(it));
        }
        if column == COMMON_KEY && holders.len() > 1 {
            // Of `customer_id` and `product_id`, it is the one that is named after the dimension.
            let stem = |name: &str| name.split('_').next().unwrap_or_default().to_owned();
            holders.retain(|name| dimension.table.name.contains(&stem(name)));
        }

        if holders.len() > 1 {
            let message = msg!("make-several-references", columns = holders.join(", "));
            return Err(self.order.unsupported(message.with("table", &table.name)));
        }
        Ok(holders.pop())
    }

    fn foreign_keys(&self, table: &OwnTable, parent: &OwnTable, column: &str) -> Vec<String> {
        let parent_key = self.given.subject.database.key(&parent.path);

        let mut holders = Vec::new();
        for constraint in table.table.constraints.iter() {
            if let ConstraintRule::References {
                columns,
                parent,
                parent_columns,
                ..
            } = &constraint.rule
                && *parent == parent_key
            {
                let mut pairs = columns.iter().zip(parent_columns);
                let pair = pairs.find(|(_, referred)| referred.to_lowercase() == column);
                holders.extend(pair.map(|(own, _)| own.to_lowercase()));
            }
        }
        holders
    }

    /// Its first column of dates, of those that the solution names if there are any.
    fn date_of(&self, table: &OwnTable) -> Option<String> {
        let rows = &table.table.rows;
        let mut dates = Vec::new();
        for (position, name) in table.column_names().into_iter().enumerate() {
            let has_dates = || {
                rows.iter()
                    .all(|row| time_in(&row.cells[position]).is_some())
            };
            let ty = table.table.columns[position].ty;
            if matches!(ty, Type::Date | Type::Timestamp(_)) || (!rows.is_empty() && has_dates()) {
                dates.push(name);
            }
        }
        dates.sort_by_key(|name| !self.mentions.has(name));
        dates.into_iter().next()
    }

    /// The rows of such a table would refer to sample facts, which no hidden history has.
    fn refuse_children_of(&self, facts: &OwnTable, entry: &FactsEntry) -> Result<()> {
        let number = &facts.column_names()[0];
        let has_own_number = number != COMMON_KEY
            && !repeats_first_column(facts)
            && !entry
                .key
                .iter()
                .chain(&entry.surrogate_key)
                .chain(&entry.date)
                .any(|it| it == number);

        for table in self.tables() {
            let is_joined = self.mentions.has(&table.name) && self.mentions.has(&facts.name);
            let refers = self.given.subject.database.refers(&table.path, &facts.path)
                || (has_own_number && table.column_names().contains(number));
            if table.path != facts.path && is_joined && refers {
                let message = msg!("make-facts-of-facts", table = &table.name);
                return Err(self.order.unsupported(message.with("facts", &facts.name)));
            }
        }
        Ok(())
    }
}

fn repeats_first_column(table: &OwnTable) -> bool {
    let mut cells: Vec<&Value> = table.table.rows.iter().map(|row| &row.cells[0]).collect();
    cells.sort();
    cells.windows(2).any(|pair| pair[0] == pair[1])
}

/// Whether a sample fact has no version on its date, or has that of the unknown member.
fn has_orphan(table: &OwnTable, entry: &FactsEntry, dimension: &Sampled) -> bool {
    let names = table.column_names();
    let position = |name: &String| names.iter().position(|own| own == name);
    let key: Vec<usize> = entry.key.iter().filter_map(position).collect();
    let date = entry.date.as_ref().and_then(position);

    if let Some(column) = entry.surrogate_key.as_ref().and_then(position) {
        let mut keys = table
            .table
            .rows
            .iter()
            .map(|row| row.cells[column].as_int());
        return keys.any(|key| key.is_some_and(|number| number <= 0));
    }

    let is_same = |one: &Value, other: &Value| one.to_string().trim_end() == other.to_string();
    let has_version = |cells: &[Value]| {
        let time = date.and_then(|at| time_in(&cells[at])).map(time::of_moment);
        dimension.versions.iter().any(|(parts, from, until)| {
            let mut pairs = key.iter().zip(parts);
            pairs.all(|(at, part)| is_same(&cells[*at], part))
                && time.is_none_or(|time| (*from..*until).contains(&time))
        })
    };
    !dimension.versions.is_empty() && !table.table.rows.iter().all(|row| has_version(&row.cells))
}
