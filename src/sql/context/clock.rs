//! A connection's clock. It never looks at the real time, so a script always gives the same result.
//!
//! The first statement that reads it gets the time that was set, and each later one gets a tick
//! more:
//!
//! ```text
//! DELETE FROM staging;                     does not read it
//! UPDATE dim SET valid_to = GETDATE();     09:00:00.000
//! INSERT INTO dim … GETDATE();             09:00:00.010
//! WAITFOR DELAY '00:01';
//! SELECT GETDATE();                        09:01:00.020
//! ```
//!
//! Only a reading makes it tick. So a load that reads the time once gets the set time exactly,
//! however many statements come first, and a load that reads it twice gets two times, as it would
//! in a warehouse.
//!
//! PostgreSQL's `clock_timestamp()` is always a little later than its `now()`. Here it is too,
//! except as the very first reading in a transaction that never reads `now()`, where nothing can
//! show the difference.

use std::cell::Cell;

use chrono::{Datelike, NaiveDateTime, TimeDelta};

use crate::sql::error::{Result, unsupported};

/// Long enough to show in T-SQL's DATETIME, which counts in three-hundredths of a second.
const TICK: TimeDelta = TimeDelta::milliseconds(10);

/// Long enough to show in a time of whole seconds, such as MySQL's NOW().
const SLOW_TICK: TimeDelta = TimeDelta::seconds(1);

/// How long after the start of its transaction and of its command `clock_timestamp()` is read, at
/// the least.
const LEAD: TimeDelta = TimeDelta::milliseconds(1);

/// Functions read and wait while a statement runs, when they have only a shared reference. Hence
/// the cells.
#[derive(Clone)]
pub struct Clock {
    now: Cell<NaiveDateTime>,
    first_reading: Cell<FirstReading>,
    was_read: Cell<bool>,
    was_consulted: Cell<bool>,
    has_waited: Cell<bool>,
    is_still: bool,
    is_slow: bool,
    /// Whether later statements count as part of the present one.
    pub is_held: bool,
    /// What every statement is told in place of its start, after MySQL's `SET timestamp`.
    pub pinned: Option<NaiveDateTime>,
    statement_start: NaiveDateTime,
    command_start: NaiveDateTime,
    transaction_start: Option<NaiveDateTime>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum FirstReading {
    ToCome,
    /// It was of the instant, and gave this time with no lead.
    Instant(NaiveDateTime),
    /// The same, and then its transaction or command was seen to start at that very time.
    Tied,
    /// It was of another kind, or must have a lead like any other.
    Ordinary,
}

/// Which moment a function of the clock gives.
#[derive(Debug, Clone, Copy)]
pub enum Reading {
    /// The very moment, which is later than the start of the transaction.
    Instant,
    /// The start of the innermost statement.
    Statement,
    /// The start of the top-level statement, such as a CALL.
    Command,
    /// The start of the open transaction, or else of the statement.
    Transaction,
}

impl Clock {
    pub fn new(now: NaiveDateTime) -> Self {
        Self {
            now: Cell::new(now),
            first_reading: Cell::new(FirstReading::ToCome),
            was_read: Cell::new(false),
            was_consulted: Cell::new(false),
            has_waited: Cell::new(false),
            is_still: false,
            is_slow: false,
            is_held: false,
            pinned: None,
            statement_start: now,
            command_start: now,
            transaction_start: None,
        }
    }

    /// A clock that neither ticks nor waits.
    pub fn still(now: NaiveDateTime) -> Self {
        Self {
            is_still: true,
            ..Self::new(now)
        }
    }

    /// The clock of a busy server, on which a statement takes a whole second.
    pub fn slow(now: NaiveDateTime) -> Self {
        Self {
            is_slow: true,
            ..Self::new(now)
        }
    }

    /// The time reached, for the engine's own use. It does not count as a reading.
    pub fn now(&self) -> NaiveDateTime {
        self.now.get()
    }

    /// The time for a script that will not see the fraction of a second. It does not count as a
    /// reading either, except on a slow clock, whose tick it would see.
    pub fn peek(&self, reading: Reading) -> NaiveDateTime {
        self.was_consulted.set(true);
        if self.is_slow {
            self.was_read.set(true);
        }
        match reading {
            Reading::Instant => self.now(),
            Reading::Statement => self.pinned.unwrap_or(self.statement_start),
            Reading::Command => self.command_start,
            Reading::Transaction => self.transaction_start.unwrap_or(self.statement_start),
        }
    }

    pub fn read(&self, reading: Reading) -> NaiveDateTime {
        self.was_read.set(true);

        if !self.is_still {
            match reading {
                Reading::Instant => self.note_reading_of_instant(),
                _ => self.note_reading_of_start(self.peek(reading)),
            }
        }
        self.peek(reading)
    }

    /// The start of the statement, whatever has been pinned.
    pub fn read_unpinned(&self) -> NaiveDateTime {
        self.read(Reading::Statement);
        self.statement_start
    }

    fn note_reading_of_instant(&self) {
        let now = self.now();
        match self.first_reading.get() {
            FirstReading::ToCome => self.first_reading.set(FirstReading::Instant(now)),
            // These are the other rows of the statement that read first.
            FirstReading::Instant(first) if first == now => {}
            _ => {
                let latest_start = self.command_start.max(self.peek(Reading::Transaction));
                self.move_to(latest_start + LEAD);
            }
        }
    }

    fn note_reading_of_start(&self, start: NaiveDateTime) {
        match self.first_reading.get() {
            FirstReading::ToCome => self.first_reading.set(FirstReading::Ordinary),
            FirstReading::Instant(first) if first == start => {
                self.first_reading.set(FirstReading::Tied);
            }
            _ => {}
        }
    }

    pub fn awaits_first_reading(&self) -> bool {
        self.first_reading.get() == FirstReading::ToCome
    }

    /// Whether the script has seen `clock_timestamp()` equal `now()`, as it never would in
    /// PostgreSQL.
    pub fn has_tied(&self) -> bool {
        self.first_reading.get() == FirstReading::Tied
    }

    /// Keeps the set time for the start of the transaction, even if the instant is read first.
    pub fn rule_out_tie(&mut self) {
        self.first_reading.set(FirstReading::Ordinary);
    }

    /// Whether any result so far may depend on the time or the date.
    pub fn was_consulted(&self) -> bool {
        self.was_consulted.get()
    }

    /// When a statement would start that came next.
    pub fn next_start(&self) -> NaiveDateTime {
        if self.was_read.get() && !self.is_still {
            self.now() + if self.is_slow { SLOW_TICK } else { TICK }
        } else {
            self.now()
        }
    }

    pub fn start_statement(&mut self) {
        if self.is_held {
            return;
        }
        self.statement_start = self.next_start();
        self.now.set(self.statement_start);
        self.was_read.set(false);
    }

    pub fn start_command(&mut self) {
        self.start_statement();
        self.command_start = self.statement_start;
    }

    pub fn start_transaction(&mut self) {
        self.transaction_start = Some(self.statement_start);
    }

    pub fn end_transaction(&mut self) {
        self.transaction_start = None;
    }

    /// Moves on to `time`, unless that is past.
    pub fn move_to(&self, time: NaiveDateTime) {
        if !self.is_still {
            self.now.set(self.now().max(time));
        }
    }

    /// Takes over the readings and waits of a copy of this clock, which has been in use instead.
    pub fn keep_up_with(&self, copy: &Self) {
        self.now.set(copy.now.get());
        self.first_reading.set(copy.first_reading.get());
        self.was_read.set(copy.was_read.get());
        self.was_consulted.set(copy.was_consulted.get());
        self.has_waited.set(copy.has_waited.get());
    }

    pub fn wait_until(&self, time: NaiveDateTime) -> Result<()> {
        if time.year() > 9999 {
            return Err(unsupported("waiting past the year 9999"));
        }
        self.move_to(time);
        self.has_waited.set(true);
        Ok(())
    }

    pub fn wait_for(&self, delay: TimeDelta) -> Result<()> {
        let end = self.now().checked_add_signed(delay.max(TimeDelta::zero()));
        self.wait_until(end.unwrap_or(NaiveDateTime::MAX))
    }

    /// Whether the script has waited since this was last asked.
    pub fn take_has_waited(&mut self) -> bool {
        self.has_waited.take()
    }
}
