//! The picture of a table's versions, with its faulty keys first.
//!
//! Every moment at which a version starts or ends is a stop, and stops are evenly spaced. A bar
//! goes from one stop to another, and takes a second track where it overlaps the one before:
//!
//! ```text
//! id  city   valid_from  valid_to      stops:  Jan 1    Feb 1    Mar 1    today
//! 1   Paris  Jan 1       Mar 1         track 0 [ Paris ─────────)
//! 1   Lyon   Feb 1       NULL          track 1          [ Lyon ────────────────▶
//! ```

use std::ops::Range;

use chrono::NaiveDateTime;

use crate::audit::time::{self, ALWAYS, DAY, OPEN, Time};
use crate::audit::{Design, Fault, Judged, Version};
use crate::protocol::{Bar, FaultKind, Lane, Period, PeriodDefect, Timeline};
use crate::scd::{Dimension, Ends, Role};
use crate::sorting::Arrange;
use crate::value::Value;

const MOST_LANES: usize = 8;
const MOST_BARS: usize = 30;
/// How many columns a bar's label shows.
const MOST_LABEL_COLUMNS: usize = 3;
/// In characters.
const LONGEST_LABEL: usize = 40;
const SECOND: Time = DAY / 86_400;

/// What the picture needs to know of a table's columns.
pub struct Legend {
    key: Vec<usize>,
    attributes: Vec<usize>,
    /// The attributes whose changes make versions.
    tracked: Vec<usize>,
    /// If not, each version ends as the next starts.
    has_ends: bool,
    /// How long before the next start the table writes an end.
    tick: Time,
}

impl Legend {
    pub fn of_design(design: &Design) -> Self {
        Self {
            key: design.key.clone(),
            attributes: design.attributes.clone(),
            tracked: design.attributes.clone(),
            has_ends: design.end.is_some(),
            tick: design.end.map_or(0, |end| time::tick(end.ends)),
        }
    }

    pub fn of_model(dimension: &Dimension) -> Self {
        let columns_that = |is_wanted: fn(Role) -> bool| {
            let positions = 0..dimension.columns.len();
            positions
                .filter(|&column| is_wanted(dimension.columns[column].role))
                .collect()
        };
        Self {
            key: columns_that(|role| matches!(role, Role::BusinessKey(_))),
            attributes: columns_that(|role| matches!(role, Role::Attribute(..))),
            tracked: columns_that(Role::makes_versions),
            has_ends: true,
            tick: match dimension.ends {
                Ends::HalfOpen => 0,
                Ends::Inclusive => dimension.tick().num_microseconds().unwrap_or_default(),
            },
        }
    }

    fn dates(&self, from: Time, until: Time) -> String {
        let spell = |time: Time, tick: Time| match time {
            ALWAYS | OPEN => "…".to_owned(),
            _ => time::spelled(time - tick),
        };
        [spell(from, 0), spell(until, self.tick)].join(" → ")
    }
}

/// As many keys as there is room for, placed among the stops.
pub struct Picture<'p> {
    legend: &'p Legend,
    rows: &'p [&'p [Value]],
    /// The faulty ones first.
    keys: Vec<&'p Judged>,
    today: Time,
    /// In order.
    pub stops: Vec<Time>,
}

impl<'p> Picture<'p> {
    pub fn new(
        legend: &'p Legend,
        rows: &'p [&'p [Value]],
        keys: &'p [Judged],
        now: NaiveDateTime,
        extra_stops: &[Time],
    ) -> Self {
        let (mut keys, sound): (Vec<_>, Vec<_>) = keys.iter().partition(|key| key.is_faulty());
        keys.extend(sound);

        let mut stops = extra_stops.to_vec();
        let mut has_times_of_day = false;
        for key in keys.iter().take(MOST_LANES) {
            for version in &key.versions[shown_versions(key)] {
                has_times_of_day |= version.from != ALWAYS && version.from % DAY != 0;
                stops.extend([version.from, version.until]);
            }
        }

        let now = time::of_moment(now);
        let today = if has_times_of_day {
            now
        } else {
            now - now.rem_euclid(DAY)
        };
        stops.push(today);
        stops.retain(|stop| ![ALWAYS, OPEN].contains(stop));
        stops.arrange();
        stops.dedup();
        if keys.iter().take(MOST_LANES).all(|key| is_coarse(key)) {
            stops = without_near_stops(&stops, extra_stops);
        }

        Self {
            legend,
            rows,
            keys,
            today,
            stops,
        }
    }

    /// `None` for an empty table.
    pub fn timeline(&self) -> Option<Timeline> {
        if self.keys.is_empty() {
            return None;
        }

        let (shown, hidden) = self.keys.split_at(self.keys.len().min(MOST_LANES));
        let lane = |key: &&Judged| Lane {
            label: self.lane_label(&key.versions),
            bars: self.bars(key),
        };
        Some(Timeline {
            stops: self.stops.iter().map(|stop| time::spelled(*stop)).collect(),
            today: self.stop_at(self.today),
            lanes: shown.iter().map(lane).collect(),
            hidden_lanes: hidden.len(),
            hidden_faulty_lanes: hidden.iter().filter(|key| key.is_faulty()).count(),
        })
    }

    /// Of the version at this position among one key's.
    pub fn period(&self, versions: &[Version], position: usize) -> Period {
        Period {
            from: self.stop_at(versions[position].from),
            until: self.stop_at(self.until(versions, position)),
        }
    }

    fn until(&self, versions: &[Version], position: usize) -> Time {
        match versions.get(position + 1) {
            Some(next) if !self.legend.has_ends => next.from,
            _ => versions[position].until,
        }
    }

    /// The first stop that is not before `time`.
    fn stop_at(&self, time: Time) -> usize {
        self.stops.partition_point(|stop| *stop < time)
    }

    fn bars(&self, key: &Judged) -> Vec<Bar> {
        let labelled = self.labelled_columns(&key.versions);

        let mut bars = Vec::new();
        let mut tracks = Tracks::default();
        for position in shown_versions(key) {
            // A version that ends before it starts is drawn forward, and gets a defect.
            let Period { from, until } = self.period(&key.versions, position);
            let period = Period {
                from: from.min(until),
                until: from.max(until),
            };

            let Version { row, from, .. } = key.versions[position];
            let until = self.until(&key.versions, position);
            let ends_gap = |fault: &Fault| fault.kind == FaultKind::Gap && fault.rows[1] == row;
            if key.faults.iter().any(ends_gap) {
                bars.extend(tracks.gap_before(period).map(|gap| self.gap_bar(gap)));
            }
            bars.push(Bar {
                period,
                is_open: until == OPEN,
                dates: self.legend.dates(from, until),
                label: bar_label(self.rows[row], &labelled),
                defect: defect_of(row, &key.faults),
                track: tracks.place(period),
            });
        }
        bars
    }

    fn gap_bar(&self, period: Period) -> Bar {
        let time = |stop: usize| self.stops.get(stop).copied().unwrap_or(OPEN);
        Bar {
            period,
            is_open: false,
            dates: self.legend.dates(time(period.from), time(period.until)),
            label: String::new(),
            defect: Some(PeriodDefect::Gap),
            track: 0,
        }
    }

    /// The positions of the columns whose changes make versions.
    fn labelled_columns(&self, versions: &[Version]) -> Vec<usize> {
        let Legend {
            attributes,
            tracked,
            ..
        } = self.legend;
        let first = self.rows[versions[0].row];
        let never_changes = |column: usize| {
            versions
                .iter()
                .all(|it| self.rows[it.row][column] == first[column])
        };

        // The first attribute is usually a name, which the lane's label has already.
        let repeats_lane =
            |column| column == attributes[0] && attributes.len() > 1 && never_changes(column);
        let mut labelled = tracked.clone();
        labelled.retain(|&column| !repeats_lane(column));

        if labelled.len() > MOST_LABEL_COLUMNS {
            labelled.arrange_by(|&column| never_changes(column));
            labelled.truncate(MOST_LABEL_COLUMNS);
            labelled.arrange();
        }
        labelled
    }

    /// The key, and the latest value of the first attribute if that is text: `1 Marc`.
    fn lane_label(&self, versions: &[Version]) -> String {
        let latest = self.rows[versions[versions.len() - 1].row];
        let key = self.legend.key.iter();

        let mut words: Vec<String> = key.map(|&column| latest[column].to_string()).collect();
        if let Some(&first_attribute) = self.legend.attributes.first()
            && let Some(name) = latest[first_attribute].as_text()
        {
            words.push(name.to_owned());
        }
        shortened(&words.join(" "))
    }
}

/// Whether nothing in a key's history turns on less than a second.
fn is_coarse(key: &Judged) -> bool {
    let mut bounds = Vec::new();
    for version in &key.versions {
        bounds.extend([version.from, version.until]);
    }
    let is_apart = |pair: &[Time]| pair[0] == pair[1] || pair[1].abs_diff(pair[0]) >= SECOND as u64;
    !key.is_faulty() && bounds.windows(2).all(is_apart)
}

/// The statements of one load read the clock a moment apart, and each reading would be drawn as
/// wide as a day. So the last of them stands for all, except those that must be `kept`.
fn without_near_stops(stops: &[Time], kept: &[Time]) -> Vec<Time> {
    let mut apart: Vec<Time> = Vec::new();
    for &stop in stops.iter().rev() {
        let is_near = apart.last().is_some_and(|next| next - stop < SECOND);
        if !is_near || kept.contains(&stop) {
            apart.push(stop);
        }
    }
    apart.reverse();
    apart
}

/// The positions of the versions that a lane has room for: the oldest, or those around its first
/// fault.
fn shown_versions(key: &Judged) -> Range<usize> {
    let count = key.versions.len();
    let faulty_row = key.faults.first().map(|fault| fault.rows[0]);
    let faulty = key
        .versions
        .iter()
        .position(|it| Some(it.row) == faulty_row);

    let end = count.min(MOST_BARS.max(faulty.unwrap_or(0) + MOST_BARS / 2));
    end.saturating_sub(MOST_BARS)..end
}

/// The tracks of one lane.
#[derive(Default)]
struct Tracks {
    /// For each, the stop at which its last bar ends.
    ends: Vec<usize>,
}

impl Tracks {
    /// The time before `period` that no version covers.
    fn gap_before(&self, period: Period) -> Option<Period> {
        let covered_until = *self.ends.iter().max()?;
        (covered_until < period.from).then_some(Period {
            from: covered_until,
            until: period.from,
        })
    }

    /// Puts a bar on the first track that is free by its start, and says which that is.
    fn place(&mut self, period: Period) -> usize {
        // A version that lasts no time gets a track of its own, where it can be seen.
        let lasts = period.from < period.until;
        if lasts && let Some(track) = self.ends.iter().position(|end| *end <= period.from) {
            self.ends[track] = period.until;
            return track;
        }

        self.ends.push(period.until);
        self.ends.len() - 1
    }
}

/// The first fault that this row has a part in. A gap is a bar of its own.
fn defect_of(row: usize, faults: &[Fault]) -> Option<PeriodDefect> {
    let mut own = faults.iter().filter(|fault| fault.rows.contains(&row));
    own.find_map(|fault| match fault.kind {
        FaultKind::Gap => None,
        FaultKind::Overlap => Some(PeriodDefect::Overlap),
        FaultKind::SeveralCurrent => Some(PeriodDefect::TwoCurrent),
        FaultKind::Backward => Some(PeriodDefect::Backward),
        FaultKind::FlagMismatch => Some(PeriodDefect::FlagDisagrees),
        FaultKind::RepeatedVersion => Some(PeriodDefect::Repeated),
    })
}

fn bar_label(version: &[Value], columns: &[usize]) -> String {
    let cells: Vec<String> = columns
        .iter()
        .map(|&column| shortened(&version[column].to_string()))
        .collect();
    cells.join(" · ")
}

fn shortened(text: &str) -> String {
    text.chars().take(LONGEST_LABEL).collect()
}
