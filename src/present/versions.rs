//! Reads a listing's rows as versions, by its exercise's model or as an audit would, and gives it a
//! timeline. That only ever draws a picture: nothing is graded by it.

use chrono::NaiveDateTime;

use super::listing::Listing;
use super::timeline::{Legend, Picture};
use crate::audit::time::{self, ALWAYS, OPEN};
use crate::audit::{Checks, History, Judged, Table, Version, design_to_draw};
use crate::message::Message;
use crate::protocol::{Mark, Validity};
use crate::scd::{Column, Dimension, Ends, Key, Role};
use crate::sorting::Arrange;

use crate::value::Value;

impl Listing {
    /// Sorts a dimension's rows by key and start and, if it has periods, adds a timeline. With no
    /// `model`, the rows must show that it is a dimension. If only its names do, this says why it
    /// has no timeline.
    pub(super) fn add_timeline(
        &mut self,
        model: Option<&Dimension>,
        now: NaiveDateTime,
        extra_stops: &[time::Time],
    ) -> Option<Message> {
        let Some(model) = model else {
            return self.add_inferred_timeline(now, extra_stops).err();
        };

        self.mark_validity_by_name(model);
        let dimension = self.in_own_columns(model);
        self.rows.arrange_by(|row| {
            let (start, _) = dimension.period(&row.cells);
            (dimension.key_of(&row.cells), start)
        });
        if dimension.has_period() {
            let rows: Vec<&[Value]> = self.present_rows().collect();
            let keys = judge_by_model(&dimension, &rows);
            self.draw(&Legend::of_model(&dimension), &keys, now, extra_stops);
        }
        None
    }

    pub(super) fn mark_validity_by_name(&mut self, model: &Dimension) {
        let own = self.in_own_columns(model);
        let roles = [Role::ValidFrom, Role::ValidTo, Role::CurrentFlag];
        self.mark_validity(roles.map(|role| own.position(role)));
    }

    /// `positions` are those of the start, the end and the current flag.
    fn mark_validity(&mut self, positions: [Option<usize>; 3]) {
        let kinds = [Validity::From, Validity::To, Validity::Flag];
        for (position, kind) in positions.into_iter().zip(kinds) {
            if let Some(position) = position {
                self.head.columns[position].validity = Some(kind);
            }
        }
    }

    fn add_inferred_timeline(
        &mut self,
        now: NaiveDateTime,
        extra_stops: &[time::Time],
    ) -> Result<(), Message> {
        let names: Vec<String> = self.head.columns.iter().map(|it| it.name.clone()).collect();
        let table = Table::new(&names, self.present_rows().collect());
        let Some(design) = design_to_draw(&table)? else {
            return Ok(());
        };

        let key_of =
            |cells: &[Value]| -> Key { design.key.iter().map(|it| cells[*it].clone()).collect() };
        let mut keys = design.judge(&table);
        keys.arrange_by(|key| key_of(table.rows[key.versions[0].row]));
        self.draw(&Legend::of_design(&design), &keys, now, extra_stops);

        let flag = design.flag.as_ref().map(|flag| flag.column);
        self.mark_validity([design.from, design.end.map(|end| end.column), flag]);

        self.rows.arrange_by(|row| {
            let start = design.from.and_then(|from| time::of_cell(&row.cells[from]));
            (key_of(&row.cells), start)
        });
        Ok(())
    }

    /// The versions' rows are positions among the rows that are present.
    fn draw(
        &mut self,
        legend: &Legend,
        keys: &[Judged],
        now: NaiveDateTime,
        extra_stops: &[time::Time],
    ) {
        let rows: Vec<&[Value]> = self.present_rows().collect();
        let picture = Picture::new(legend, &rows, keys, now, extra_stops);
        let timeline = picture.timeline();

        let mut periods = vec![None; rows.len()];
        for key in keys {
            for (position, version) in key.versions.iter().enumerate() {
                periods[version.row] = Some(picture.period(&key.versions, position));
            }
        }

        self.stops = picture.stops;
        self.head.timeline = timeline;
        let present = self.rows.iter_mut().filter(|row| row.mark != Mark::Deleted);
        for (row, period) in present.zip(periods) {
            row.period = period;
        }
    }

    /// A learner may have added, dropped or moved columns, so the roles are matched by name.
    fn in_own_columns(&self, model: &Dimension) -> Dimension {
        let mut columns = Vec::new();
        for column in &self.head.columns {
            let modelled = model
                .columns
                .iter()
                .find(|modelled| modelled.name.eq_ignore_ascii_case(&column.name));
            columns.push(match modelled {
                Some(modelled) => Column {
                    name: column.name.clone(),
                    ..modelled.clone()
                },
                None => Column::new(&column.name, Role::Free),
            });
        }
        Dimension {
            columns,
            ..model.clone()
        }
    }
}

/// `rows` are in the order of their keys. Whether a version was called for is the grader's question, so none is
/// marked as repeated.
fn judge_by_model(dimension: &Dimension, rows: &[&[Value]]) -> Vec<Judged> {
    let mut by_key: Vec<Vec<Version>> = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        if row == 0 || dimension.key_of(cells) != dimension.key_of(rows[row - 1]) {
            by_key.push(Vec::new());
        }

        let (from, until) = dimension.period(cells);
        let last = by_key.len() - 1;
        by_key[last].push(Version {
            from: from.map_or(ALWAYS, time::of_moment),
            until: until.map_or(OPEN, time::of_moment),
            order: 0,
            row,
            is_flagged: dimension.flag_disagrees(cells) == until.is_some(),
            is_deleted: dimension.is_deleted(cells),
            is_placeholder: false,
        });
    }

    let checks = Checks {
        has_starts: true,
        has_ends: true,
        has_flag: dimension.has(Role::CurrentFlag),
        is_inclusive: dimension.ends == Ends::Inclusive,
        allows_gaps: false,
        compared: Vec::new(),
    };
    let judge = |versions| checks.judge(History::new(versions), rows);
    by_key.into_iter().map(judge).collect()
}
