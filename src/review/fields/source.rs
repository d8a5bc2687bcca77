//! The source of a review: what each of its columns may hold, given the design and the columns that
//! the load copies it to.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::column::OwnColumn;
use super::constraints::UserTable;
use super::place::Place;
use super::rows::TiedColumns;
use super::{Filled, original_of, spec_of};
use crate::course::{
    Arrival, Field, Holds, KeyList, KeyRules, OwnSource, RowRules, Source, ValueType, read_time,
};
use crate::message::Message;
use crate::msg;
use crate::protocol::{ColumnUse, LoadDesign};
use crate::scd::Key;
use crate::value::Value;

/// A stamp that is later than any natural date.
const ANY_STAMP: &str = "2026-06-01";

pub struct SourceMaker<'a> {
    table: Rc<UserTable>,
    filled: &'a [Filled<'a>],
    design: &'a LoadDesign,
    /// The source and the tables that the load fills.
    loaded: Vec<Rc<UserTable>>,
    /// The natural values of the columns so far.
    used: BTreeSet<Value>,
    assumptions: Vec<Message>,
}

impl<'a> SourceMaker<'a> {
    pub fn new(table: Rc<UserTable>, filled: &'a [Filled<'a>], design: &'a LoadDesign) -> Self {
        let mut loaded = vec![table.clone()];
        loaded.extend(filled.iter().map(|filled| filled.table.clone()));
        Self {
            table,
            filled,
            design,
            loaded,
            used: BTreeSet::new(),
            assumptions: Vec::new(),
        }
    }

    /// Gives the source, and what had to be assumed of it.
    pub fn make(mut self) -> Result<(Source, Vec<Message>), Message> {
        let design = self.design;
        let position_of = |name: &Option<String>| self.table.position(name.as_ref()?);
        let (stamp, deleted) = (position_of(&design.stamp), position_of(&design.deleted));

        let mut fields = Vec::new();
        for position in 0..self.table.stored.columns.len() {
            fields.push(if Some(position) == stamp {
                self.change_field(position, ValueType::Timestamp)
            } else if Some(position) == deleted {
                self.change_field(position, ValueType::Flag)
            } else {
                self.field(position)?
            });
        }
        self.mark_unique_columns(&mut fields);
        let row_rules = self.row_rules(&mut fields)?;

        let source = Source {
            keys: self.keys(&fields)?,
            duplicates: design.tries.duplicates && self.may_have_duplicates(&fields, stamp),
            late: design.tries.late_rows && self.may_be_late(stamp),
            table: spec_of(&self.table, fields, Arrival::Replaced),
            holds: Holds::Extract,
            stamp,
            deleted,
            absences: true,
            live: false,
            bulk: false,
            own: Some(OwnSource {
                database: self.table.database.clone(),
                twice_a_day: design.tries.twice_a_day,
                row_rules,
            }),
        };
        Ok((source, self.assumptions))
    }

    /// The stamp or the deleted flag, whose values a history sets by itself.
    fn change_field(&self, position: usize, ty: ValueType) -> Field {
        let mut place = Place::new(&self.table, position, &self.loaded);
        place.checks.clear();
        let mut column = OwnColumn::new(place, Vec::new());
        if !(column.ty.is_time() && ty.is_time()) {
            column.ty = ty;
        }
        Field {
            not_null: true,
            blank: false,
            ..column.into_bare_field()
        }
    }

    /// A part of the key, or an attribute.
    fn field(&mut self, position: usize) -> Result<Field, Message> {
        let own = Place::new(&self.table, position, &self.loaded);
        let (name, full_name) = (own.column().name.to_lowercase(), own.full_name());
        let type_name = own.ty().name(self.table.database.rules());
        let is_computed = own.column().computed.is_some();
        let is_key = self.key_position(&name).is_some();

        let (copies, needs_value) = self.copies(&own, is_key);
        let is_copied = !copies.is_empty();
        let mut column = OwnColumn::new(own, copies);
        if column.ty == ValueType::Int && self.is_written_as_yes_or_no(&name) {
            column.ty = ValueType::Flag;
        }
        let fixed = self.design.fixed.iter().find(|fixed| fixed.name == name);
        let fixed = fixed.map(|fixed| {
            fixed
                .value
                .as_ref()
                .map_or(Value::Null, |text| column.read(text))
        });

        let mut field = column.into_field(is_key, &mut self.used);
        field.not_null |= needs_value;
        if field.identity && (is_key || is_copied) {
            // The model must know its values, so the history gives them.
            (field.identity, field.blank, field.unique) = (false, false, !is_key);
        }

        if let Some(value) = fixed {
            hold_at(&mut field, value);
        } else if field.identity || (is_computed && !is_key) {
            hold_at(&mut field, Value::Null);
        } else if field.values.is_empty() && field.not_null {
            return Err(msg!("fields-no-value", column = full_name));
        } else if field.values.is_empty() || field.ty == ValueType::Other {
            let value = field.values.pop().unwrap_or_default();
            hold_at(&mut field, value);
            if is_copied {
                self.assume(msg!("fields-held", column = full_name, kind = type_name));
            }
        }
        Ok(field)
    }

    /// The columns that a column's values go to, and whether one of those has no room for its NULL.
    fn copies(&mut self, own: &Place, is_key: bool) -> (Vec<Place>, bool) {
        let mut copies = Vec::new();
        let mut needs_value = false;

        let name = own.column().name.to_lowercase();
        for filled in self.filled {
            for (position, designed) in filled.copies_of(&name) {
                let mut copy = Place::new(&filled.table, position, &self.loaded);
                if !designed.cleaned.is_empty() {
                    // These are about the value once it is cleaned.
                    copy.checks.clear();
                }

                let (column, copy_name) = (own.full_name(), copy.full_name());
                if copy.is_narrower_than(own) {
                    self.assume(msg!("fields-narrower", column = &column, copy = &copy_name));
                }
                let refuses_null = copy.column().not_null && designed.if_null.is_none();
                if refuses_null && !own.column().not_null && !is_key {
                    self.assume(msg!("fields-not-null", column = column, copy = copy_name));
                    needs_value = true;
                }
                copies.push(copy);
            }
        }
        (copies, needs_value)
    }

    /// Whether the load takes a column for a flag, which it spells in its own way.
    fn is_written_as_yes_or_no(&self, name: &str) -> bool {
        let mut columns = self.filled.iter().flat_map(|filled| filled.columns);
        columns.any(|column| column.values.is_some() && original_of(column) == Some(name))
    }

    /// Where the dimension has this column of the source, if it is a part of the key.
    fn key_position(&self, name: &str) -> Option<usize> {
        let mut copies = self.filled[0].copies_of(name);
        let (position, _) = copies.find(|(_, column)| column.role == ColumnUse::Key)?;
        Some(position)
    }

    /// A UNIQUE that the key does not settle is kept by giving each key its own values in one of
    /// its columns.
    fn mark_unique_columns(&self, fields: &mut [Field]) {
        let mut sets = self.table.unique_columns();
        for filled in self.filled {
            for set in filled.table.unique_columns() {
                // One with a surrogate key in it is kept whatever the source holds.
                if !set.iter().any(|&column| filled.is_surrogate_key(column)) {
                    let originals = set.iter().filter_map(|&copy| filled.original(copy, fields));
                    sets.push(originals.collect());
                }
            }
        }

        for set in sets {
            let has_whole_key = (0..fields.len()).all(|at| !fields[at].key || set.contains(&at));
            let attributes = set
                .iter()
                .filter(|&&at| !fields[at].key && !fields[at].blank);
            let roomiest =
                attributes.max_by_key(|&&at| (!fields[at].closed, fields[at].values.len()));
            if let Some(&column) = roomiest.filter(|_| !has_whole_key) {
                fields[column].unique = fields[column].values.len() > 1;
            }
        }
    }

    fn row_rules(&self, fields: &mut [Field]) -> Result<Option<RowRules>, Message> {
        let Some(tied) = TiedColumns::of(&self.table, fields, self.filled, &self.loaded) else {
            return Ok(None);
        };
        if !tied.find_usual_row(fields, &read_time(ANY_STAMP).into()) {
            return Err(self.no_row());
        }
        Ok(Some(tied.into_rules()))
    }

    fn keys(&self, fields: &[Field]) -> Result<KeyList, Message> {
        let parts: Vec<&Field> = fields.iter().filter(|field| field.key).collect();
        let positions = parts
            .iter()
            .filter_map(|part| self.key_position(&part.name));
        let positions: Vec<usize> = positions.collect();

        let mut taken: Vec<Key> = Vec::new();
        for row in self.filled[0].table.stored.rows.iter() {
            let cells = parts.iter().zip(&positions);
            taken.push(
                cells
                    .map(|(part, &at)| part.read_back(&row.cells[at]))
                    .collect(),
            );
        }

        // Two keys that the load's own cleaning makes one would be a duplicate.
        let mut designed = self.design.columns.iter();
        let is_cleaned =
            designed.any(|column| column.role == ColumnUse::Key && !column.cleaned.is_empty());
        let heeds_case = |part: &&Field| match &part.declared {
            Some(declared) if matches!(part.ty, ValueType::Text(_)) => {
                declared.likeness(&"a".into()) != declared.likeness(&"A".into())
            }
            _ => true,
        };

        let keys = KeyList::new(&KeyRules {
            parts: &parts,
            familiar: &[],
            taken: &taken,
            case_counts: !is_cleaned && parts.iter().all(heeds_case),
        });
        if parts.is_empty() || keys.count().is_none() {
            return Err(self.no_row());
        }
        Ok(keys)
    }

    /// A row that comes twice breaks any UNIQUE that has no counter in it.
    fn may_have_duplicates(&mut self, fields: &[Field], stamp: Option<usize>) -> bool {
        let sets = self.table.unique_columns();
        let has_counter = |set: &Vec<usize>| set.iter().any(|&column| fields[column].identity);
        let may_have = sets.iter().all(has_counter);
        if !may_have {
            self.assume(msg!("fields-no-duplicates", table = &self.table.path));
        } else if stamp.is_none() {
            self.assume(msg!("fields-exact-duplicates", table = &self.table.path));
        }
        may_have
    }

    fn may_be_late(&mut self, stamp: Option<usize>) -> bool {
        if stamp.is_none() {
            self.assume(msg!("fields-no-late-rows", table = &self.table.path));
        }
        stamp.is_some()
    }

    fn assume(&mut self, message: Message) {
        self.assumptions.push(message);
    }

    fn no_row(&self) -> Message {
        msg!("fields-no-row", table = &self.table.path)
    }
}

fn hold_at(field: &mut Field, value: Value) {
    field.not_null = !value.is_null();
    field.values = vec![value];
    field.closed = true;
    field.unique = false;
}
