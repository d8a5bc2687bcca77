//! Every table, view, stream and task of a workspace, as grids.

use chrono::NaiveDateTime;

use super::Presenter;
use super::listing::Listing;
use crate::course::{Exercise, Holds, Source};
use crate::msg;
use crate::protocol::{Grid, GridKind, WorkspaceView};
use crate::sorting::Arrange;
use crate::sql::{Database, Overview, Rules, Shown, Table};

impl Presenter<'_> {
    /// The objects of `after`, with marks on the rows that are not as they were `before`.
    pub fn tables(
        &mut self,
        before: &Database,
        after: &Database,
        now: NaiveDateTime,
    ) -> WorkspaceView {
        self.marked_against(&before.overview(now), after, now)
    }

    /// The same, when a day's rows have come. A source of changes gets no marks: today's events are
    /// not yesterday's edited, and a key with no event has not been deleted.
    pub fn arrival(
        &mut self,
        before: &Database,
        after: &Database,
        now: NaiveDateTime,
    ) -> WorkspaceView {
        let holds_changes = |object: &Overview| {
            let source = self.source(&object.name);
            source.is_some_and(|source| source.holds == Holds::Changes)
        };

        let mut old_objects = before.overview(now);
        old_objects.retain(|object| !holds_changes(object));
        for object in after.overview(now) {
            if holds_changes(&object) {
                old_objects.push(object);
            }
        }
        self.marked_against(&old_objects, after, now)
    }

    fn marked_against(
        &mut self,
        old_objects: &[Overview],
        after: &Database,
        now: NaiveDateTime,
    ) -> WorkspaceView {
        let mut tables = Vec::new();
        for object in after.overview(now) {
            let old_object = old_objects.iter().find(|old| old.name == object.name);
            let old_table = old_object.and_then(|old| old.rows.as_deref().ok());
            tables.push(self.grid_of_object(object, old_table, after.rules(), now));
        }

        // The dimensions come first, then their sources, then whatever else has changed.
        tables.arrange_by(|grid| {
            let is_unchanged = grid.counts.is_empty();
            (
                self.target(&grid.name).is_none(),
                self.source(&grid.name).is_none(),
                is_unchanged,
            )
        });
        WorkspaceView {
            now: now.to_string(),
            tables,
            ..WorkspaceView::default()
        }
    }

    /// Only the objects of `after` that are not as they were `before`, and the names of those that
    /// are gone.
    pub fn changes(
        &mut self,
        before: &Database,
        after: &Database,
        now: NaiveDateTime,
    ) -> (Vec<Grid>, Vec<String>) {
        let mut old_objects = before.overview(now);

        let mut grids = Vec::new();
        for object in after.overview(now) {
            let position = old_objects
                .iter()
                .position(|old| old.name == object.name && old.is_temporary == object.is_temporary);
            let old_object = position.map(|position| old_objects.remove(position));
            if old_object
                .as_ref()
                .is_some_and(|old| looks_the_same(old, &object))
            {
                continue;
            }

            let old_table = old_object.as_ref().and_then(|old| old.rows.as_deref().ok());
            grids.push(self.grid_of_object(object, old_table, after.rules(), now));
        }

        let gone = old_objects.into_iter().map(|old| old.spelling);
        (grids, gone.collect())
    }

    fn grid_of_object(
        &mut self,
        object: Overview,
        old_table: Option<&Table>,
        rules: &Rules,
        now: NaiveDateTime,
    ) -> Grid {
        let kind = grid_kind(object.shown);
        let table = match object.rows {
            Ok(table) => table,
            Err(error) => {
                return Grid {
                    name: object.name,
                    spelling: Some(object.spelling),
                    kind,
                    note: Some(error.say(self.phrases)),
                    ..Grid::default()
                };
            }
        };

        // Only a table's rows are marked. In one that was just created, all are inserted.
        let no_table = Table::default();
        let before = match kind {
            GridKind::Table => Some(old_table.unwrap_or(&no_table)),
            _ => None,
        };
        let mut listing = Listing::of_table(&object.name, kind, before, &table, rules);
        listing.head.spelling = Some(object.spelling);

        if matches!(kind, GridKind::Table | GridKind::View) {
            let model = self.target(&object.name).map(|target| &target.model);
            if let Some(reason) = listing.add_timeline(model, now, &self.stated_dates()) {
                let note = msg!("no-timeline", reason = reason);
                listing.head.timeline_note = Some(self.phrases.say(&note));
            }
        }
        self.grids.keep(listing)
    }

    fn source(&self, name: &str) -> Option<&Source> {
        let mut sources = self.exercise.into_iter().flat_map(Exercise::sources);
        sources.find(|source| source.table.name.eq_ignore_ascii_case(name))
    }
}

fn looks_the_same(old: &Overview, new: &Overview) -> bool {
    let (Ok(old_table), Ok(new_table)) = (&old.rows, &new.rows) else {
        return old.rows.is_err() && new.rows.is_err();
    };
    let mut columns = old_table.columns.iter().zip(new_table.columns.iter());
    let mut rows = old_table.rows.iter().zip(new_table.rows.iter());

    old.shown == new.shown
        && old_table.columns.len() == new_table.columns.len()
        && old_table.rows.len() == new_table.rows.len()
        && columns.all(|(old, new)| old.name == new.name && old.ty == new.ty)
        && rows.all(|(old, new)| old.cells == new.cells)
}

fn grid_kind(shown: Shown) -> GridKind {
    match shown {
        Shown::Table => GridKind::Table,
        Shown::View => GridKind::View,
        Shown::Stream => GridKind::Stream,
        Shown::Task { resumed: true } => GridKind::StartedTask,
        Shown::Task { resumed: false } => GridKind::SuspendedTask,
    }
}
