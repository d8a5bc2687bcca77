//! What the names of columns promise about a version's dates.

use super::{Choice, Given};
use crate::audit::design::Design;
use crate::audit::table::Table;
use crate::audit::{names, time};
use crate::message::Message;
use crate::msg;
use crate::value::Value;

pub fn is_named_start(table: &Table, column: usize) -> bool {
    let says_start = table.is_named(column, names::START)
        || table.name_ends_in(column, names::START_AS_LAST_WORD);
    says_start && !table.is_named(column, names::END)
}

/// Whether two columns are named as only a version's dates are.
pub fn are_dates_promised(table: &Table) -> bool {
    has_period_named(table, names::VALIDITY)
}

/// Whether rows have both a valid time and a recorded time.
pub fn is_bitemporal(table: &Table) -> bool {
    let ends = table.columns().filter(|&it| table.is_named(it, names::END));
    ends.count() > 1 && are_dates_promised(table) && has_period_named(table, names::RECORDING)
}

/// Whether a start and an end both have a word of this list in their names.
fn has_period_named(table: &Table, list: &str) -> bool {
    let mut dates: Vec<usize> = table.columns().collect();
    dates.retain(|&column| table.is_named(column, list));
    dates.iter().any(|&column| is_named_start(table, column))
        && dates.iter().any(|&it| table.is_named(it, names::END))
}

/// To go on without dates that we could not read would pass a dimension unchecked.
pub fn refuse_unread_dates(table: &Table, given: &Given, design: &Design) -> Result<(), Message> {
    let lacks_start = design.from.is_none() && given.from != Choice::Absent;
    let lacks_end = design.end.is_none() && given.to != Choice::Absent;
    let has_start = table.columns().any(|column| is_named_start(table, column));
    let has_end = table.columns().any(|it| table.is_named(it, names::END));

    for column in table.columns() {
        let is_given = [given.from, given.to].contains(&Choice::Column(column));
        let is_missed = (lacks_start && is_named_start(table, column))
            || (lacks_end && table.is_named(column, names::END));
        let is_sure = (has_start && has_end) || table.is_named(column, names::VALIDITY);
        let may_be_date = !design.is_structural(column) && is_missed && is_sure;
        if !is_given && !may_be_date {
            continue;
        }

        let mut cells = table.rows.iter().map(|row| &row[column]);
        let is_unread = |cell: &&Value| !cell.is_null() && time::of_cell(cell).is_none();
        if let Some(cell) = cells.find(is_unread) {
            let (column, text) = (&table.names[column], cell.to_string());
            return Err(msg!("audit-not-dates", column = column, text = text));
        }
    }

    if let Choice::Column(to) = given.to
        && design.end.is_none()
    {
        return Err(msg!("audit-which-start", column = &table.names[to]));
    }
    Ok(())
}
