//! What the DDL says about several of a source's columns together: a CHECK such as `starts <= ends`, a
//! foreign key of two parts, or a computed column.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::Filled;
use super::constraints::{Lookup, UserTable, columns_in};
use super::place::Place;
use crate::course::{Field, RowRules, fits, numbered};
use crate::protocol::ColumnUse;
use crate::random::Rng;
use crate::scd::Row;
use crate::value::Value;

/// How many ways to combine the columns' values are tried, to find a row that is taken.
const MOST_TRIES: usize = 300;

pub struct TiedColumns {
    table: Rc<UserTable>,
    fields: Vec<Field>,
    /// Those that any of the rules reads.
    columns: BTreeSet<usize>,
    computed: Vec<usize>,
    lookups: Vec<Lookup>,
    checks_on_copies: Vec<CheckOnCopies>,
    /// Gives a 1 and the computed cells, and no row if a CHECK is broken.
    query: String,
    /// The computed cells, by the values of `columns`.
    results: RefCell<BTreeMap<Row, Option<Row>>>,
}

/// A CHECK of the dimension that reads nothing but copies of the source's columns.
struct CheckOnCopies {
    table: Rc<UserTable>,
    /// Each column that it reads, with the position of its original.
    copies: Vec<(Place, usize)>,
    condition: String,
}

impl TiedColumns {
    /// `None` if the DDL ties no columns together.
    pub fn of(
        table: &Rc<UserTable>,
        fields: &[Field],
        filled: &[Filled],
        loaded: &[Rc<UserTable>],
    ) -> Option<Self> {
        let mut columns = BTreeSet::new();

        let mut outputs = "1".to_owned();
        let mut computed = Vec::new();
        for (position, column) in table.stored.columns.iter().enumerate() {
            if let Some(expression) = &column.computed {
                outputs += &format!(", {}", expression.text);
                columns.extend(columns_in(&expression.text, &table.stored));
                computed.push(position);
            }
        }

        let mut conditions = "1 = 1".to_owned();
        for condition in table.conditions() {
            let read = columns_in(condition, &table.stored);
            if read.len() > 1 {
                conditions += &format!(" AND CASE WHEN NOT ({condition}) THEN 0 ELSE 1 END = 1");
                columns.extend(read);
            }
        }

        let rules = table
            .stored
            .constraints
            .iter()
            .map(|constraint| &constraint.rule);
        let mut lookups: Vec<Lookup> = rules
            .filter_map(|rule| table.lookup(rule, loaded))
            .collect();
        lookups.retain(|lookup| lookup.columns.len() > 1);
        columns.extend(lookups.iter().flat_map(|lookup| &lookup.columns));

        let mut checks_on_copies = Vec::new();
        for filled in filled {
            for condition in filled.table.conditions() {
                checks_on_copies.extend(CheckOnCopies::new(filled, condition, fields));
            }
        }
        for check in &checks_on_copies {
            columns.extend(check.copies.iter().map(|(_, original)| original));
        }

        if columns.is_empty() && computed.is_empty() {
            return None;
        }
        Some(Self {
            table: table.clone(),
            fields: fields.to_vec(),
            columns,
            computed,
            lookups,
            checks_on_copies,
            query: format!("SELECT {outputs} FROM {} WHERE {conditions}", table.path),
            results: RefCell::default(),
        })
    }

    pub fn into_rules(self) -> RowRules {
        Rc::new(move |row| self.completed(row))
    }

    /// Reorders the fields' values until their first ones make a row that is taken. Says whether it
    /// found one. `now` stands in for the stamp.
    pub fn find_usual_row(&self, fields: &mut [Field], now: &Value) -> bool {
        let columns: Vec<usize> = self.columns.iter().copied().collect();
        let mut rng = Rng::with_seed(0);

        for _ in 0..MOST_TRIES {
            let first_of = |field: &Field| match field.values.first() {
                None if field.ty.is_time() => now.clone(),
                _ => numbered(field, 0),
            };
            if self
                .completed(&fields.iter().map(first_of).collect())
                .is_some()
            {
                return true;
            }

            let (Some(&one), Some(&other)) = (rng.choice(&columns), rng.choice(&columns)) else {
                break;
            };
            if one != other && can_trade_values(&fields[one], &fields[other]) {
                let values = std::mem::take(&mut fields[one].values);
                fields[one].values = std::mem::replace(&mut fields[other].values, values);
            } else if !fields[one].values.is_empty() {
                fields[one].values.rotate_left(1);
            }
        }
        false
    }

    fn completed(&self, row: &Row) -> Option<Row> {
        let read = self.columns.iter().map(|&column| row[column].clone());
        let mut results = self.results.borrow_mut();
        let cells = results
            .entry(read.collect())
            .or_insert_with(|| self.computed_cells(row));

        let mut row = row.clone();
        for (&position, cell) in self.computed.iter().zip(cells.as_ref()?) {
            row[position] = self.fields[position].read_back(cell);
        }
        Some(row)
    }

    fn computed_cells(&self, row: &Row) -> Option<Row> {
        let has_parents = self.lookups.iter().all(|lookup| self.is_found(row, lookup));
        if !has_parents || !self.checks_on_copies.iter().all(|check| check.takes(row)) {
            return None;
        }

        let mut stored = Row::new();
        for (field, value) in self.fields.iter().zip(row) {
            stored.push(field.declared.as_ref()?.stored(value));
        }
        let result = self.table.query_with(stored, &self.query)?.pop()?;

        // The expression's type need not be its column's.
        let mut cells = Row::new();
        for (&position, value) in self.computed.iter().zip(&result[1..]) {
            let field = &self.fields[position];
            let value = field.read_back(&field.declared.as_ref()?.stored(value));
            if !value.is_null() && !field.declared.as_ref()?.holds(&value) {
                return None;
            }
            cells.push(value);
        }
        Some(cells)
    }

    /// A foreign key with a NULL in it refers to nothing, and is always taken.
    fn is_found(&self, row: &Row, lookup: &Lookup) -> bool {
        let is_match = |key: &Row| {
            let mut parts = lookup.columns.iter().zip(key);
            parts.all(|(&column, cell)| self.fields[column].read_back(cell) == row[column])
        };
        lookup.columns.iter().any(|&column| row[column].is_null())
            || lookup.keys.iter().any(is_match)
    }
}

impl CheckOnCopies {
    /// `None` if it reads one column, which is that column's own business, or any that the load
    /// makes.
    fn new(filled: &Filled, condition: &str, fields: &[Field]) -> Option<Self> {
        let mut copies = Vec::new();
        for position in columns_in(condition, &filled.table.stored) {
            if filled.role(position) == ColumnUse::Previous {
                return None;
            }
            let original = filled.original(position, fields)?;
            copies.push((Place::new(&filled.table, position, &[]), original));
        }

        (copies.len() > 1).then(|| Self {
            table: filled.table.clone(),
            copies,
            condition: condition.to_owned(),
        })
    }

    fn takes(&self, row: &Row) -> bool {
        let mut copied = vec![Value::Null; self.table.stored.columns.len()];
        for (place, original) in &self.copies {
            copied[place.position] = place.stored(&row[*original]).unwrap_or_default();
        }
        self.table.is_met(&self.condition, &self.table.path, copied)
    }
}

/// As a price and a cost must, if the first of the two columns is to be the greater.
fn can_trade_values(one: &Field, other: &Field) -> bool {
    let takes_all = |field: &Field, values: &[Value]| {
        !field.closed && !values.is_empty() && values.iter().all(|value| fits(field, value))
    };
    one.ty == other.ty && takes_all(one, &other.values) && takes_all(other, &one.values)
}
