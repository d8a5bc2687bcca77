//! Works out a dimension's design from its rows.
//!
//! Under the right key and dates, versions join up: one starts as another ends, and few clash. So
//! we try the candidates and count. Faults are a minority, and do not change which wins.
//!
//! ```text
//! sk  nr  city  d1     d2       key     joins  clashes
//! 1   A   Oslo  Jan 1  Mar 1    sk      0      0
//! 2   B   Oslo  Feb 1  NULL     nr      1      0
//! 3   A   Lima  Mar 1  NULL     city    0      1
//! ```
//!
//! Names decide only between candidates that the rows bear out alike, or where the rows have
//! nothing to say, as after a first load. If neither settles it, the user is asked.

mod bookkeeping;
mod date_names;
mod flag;
mod key;
mod named_key;
mod open_end;
mod period;
mod start;

use self::period::Period;
use super::design::{Design, Marker};
use super::names;
use super::table::Table;
use super::time::{FAR_FUTURE, Time};
use crate::message::Message;
use crate::msg;
use crate::protocol::AuditEnds;
use crate::sorting::Arrange;

/// In a larger table, the search is not worth the wait unless something hints at versions.
const MOST_ROWS_SEARCHED_UNASKED: usize = 2_000;

/// What the user has said.
#[derive(Default)]
pub struct Given {
    pub key: Vec<usize>,
    pub from: Choice,
    pub to: Choice,
    pub flag: Choice,
    /// What the flag holds on a current version, in lower case.
    pub current: Option<String>,
    pub ends: Option<AuditEnds>,
    pub open_from: Option<Time>,
    pub attributes: Option<Vec<usize>>,
    pub allows_gaps: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(not(feature = "audit"), allow(dead_code))]
pub enum Choice {
    #[default]
    Unsaid,
    Absent,
    Column(usize),
}

impl Given {
    /// Whether the column may play the part that `choice` is about.
    fn allows(&self, choice: Choice, column: usize) -> bool {
        let is_taken = self.key.contains(&column)
            || [self.from, self.to, self.flag].contains(&Choice::Column(column));
        choice == Choice::Column(column) || (choice == Choice::Unsaid && !is_taken)
    }
}

/// The error is what the user must settle.
#[cfg_attr(not(feature = "audit"), allow(dead_code))]
pub fn work_out(table: &Table, given: &Given) -> Result<Design, Message> {
    if table.rows.is_empty() {
        return Err(msg!("audit-no-rows"));
    }

    let design = match with_ends(table, given)? {
        Some(design) => design,
        None => match flag::with_one_current_for_each_key(table, given) {
            Some((flag, key)) => without_end(table, given, Some(flag), key),
            None => by_names_alone(table, given)?,
        },
    };
    completed(table, given, design)
}

/// For a table that nobody has called a dimension: its design if it has versions to draw. The
/// error says why one whose names promise versions has no timeline.
pub fn design_to_draw(table: &Table) -> Result<Option<Design>, Message> {
    // Along either of its two times alone, a sound bitemporal table is full of overlaps.
    if date_names::is_bitemporal(table) {
        return Ok(None);
    }

    let any_column = |test: &dyn Fn(usize) -> bool| table.columns().any(test);
    let has_start = any_column(&|column| date_names::is_named_start(table, column));
    let has_end = any_column(&|column| table.is_named(column, names::END));
    let has_far_date = || {
        let mut times = table.columns().filter_map(|column| table.times(column));
        times.any(|times| times.of_row.iter().any(|time| *time >= Some(FAR_FUTURE)))
    };

    let is_small = table.rows.len() <= MOST_ROWS_SEARCHED_UNASKED;
    let has_dates = || any_column(&|column| table.times(column).is_some());
    let is_promised = date_names::are_dates_promised(table);
    let is_worth_trying = has_dates() && (is_small || has_start || has_end || has_far_date());
    if table.rows.is_empty() || !(is_promised || is_worth_trying) {
        return Ok(None);
    }

    // A start alone is what any source with a date has, so it takes an end to be drawn.
    let given = Given::default();
    match with_ends(table, &given) {
        Ok(Some(design)) => completed(table, &given, design).map(Some),
        _ if !is_promised => Ok(None),
        Err(question) => Err(question),
        Ok(None) => {
            date_names::refuse_unread_dates(table, &given, &Design::default())?;
            let end = table.columns().find(|&it| table.is_named(it, names::END));
            let column = &table.names[end.unwrap_or_default()];
            Err(msg!("audit-which-start", column = column))
        }
    }
}

/// Adds all else to the key, the dates and the flag.
fn completed(table: &Table, given: &Given, mut design: Design) -> Result<Design, Message> {
    design.key.arrange();
    design.allows_gaps = given.allows_gaps;
    date_names::refuse_unread_dates(table, given, &design)?;
    bookkeeping::sort_out(table, given, &mut design);
    Ok(design)
}

/// The key, the dates and the flag, from the strongest evidence that there is. `None` if versions
/// have no ends.
fn with_ends(table: &Table, given: &Given) -> Result<Option<Design>, Message> {
    let periods = period::candidates(table, given);
    if let Some((period, key)) = period::joined_up(table, given, &periods) {
        return with_period(table, given, &period, key).map(Some);
    }
    let Some(period) = periods.iter().find(|period| period.is_evident) else {
        return Ok(None);
    };

    // On a table's first day all versions start together, so only its name speaks for the start.
    let is_sure = period.is_given || table.is_named(period.from, names::VALIDITY);
    let flagged = flag::with_one_current_for_each_key(table, given);
    let key = match flagged.filter(|(_, key)| !key.contains(&period.from)) {
        Some((_, key)) if is_sure || start::varies_within(table, &key, period.from) => key,
        Some(_) => return Ok(None),
        None => named_key::find(table, given, Some(period.from), &period.columns())?,
    };
    with_period(table, given, period, key).map(Some)
}

fn with_period(
    table: &Table,
    given: &Given,
    period: &Period,
    key: Vec<usize>,
) -> Result<Design, Message> {
    let mut design = Design {
        key,
        from: Some(period.from),
        end: Some(period.end),
        ..Design::default()
    };
    design.flag = flag::beside_ends(table, given, &design, &period.untils)?;
    Ok(design)
}

fn without_end(table: &Table, given: &Given, flag: Option<Marker>, key: Vec<usize>) -> Design {
    Design {
        from: start::find(table, given, &key, flag.as_ref()),
        key,
        flag,
        ..Design::default()
    }
}

/// Nothing ends a version, and no flag picks one row of each key. Orders and payments look the
/// same, so only a name or the user can say that these rows are versions.
fn by_names_alone(table: &Table, given: &Given) -> Result<Design, Message> {
    let flag = flag::named(table, given)?;
    let start = start::find(table, given, &[], None);
    let key = match (start, &flag) {
        (Some(start), None) => named_key::beside_start(table, given, start)?,
        (_, Some(flag)) => named_key::find(table, given, start, &[flag.column])?,
        (None, None) => {
            date_names::refuse_unread_dates(table, given, &Design::default())?;
            return Err(msg!("audit-no-dimension"));
        }
    };
    Ok(without_end(table, given, flag, key))
}
