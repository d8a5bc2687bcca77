//! All the rows of a grid with their marks, from which a page at a time is spelt out.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::marks::{self, MarkedRow};
use crate::audit::time::Time;
use crate::csv;
use crate::protocol::{
    CellDifference, CellType, Grid, GridColumn, GridKind, GridRow, Handle, Mark, MarkCount,
};
use crate::sql::{Column, Row, Rules, Table};
use crate::value::Value;

/// In characters. The CSV of a grid has the whole of each cell.
const LONGEST_CELL: usize = 500;
/// How many rows are looked at to tell whether a column with no type holds numbers.
const SAMPLED_ROWS: usize = 100;

pub struct Listing {
    /// What every page has: all but the rows.
    pub(super) head: Grid,
    pub(super) rows: Vec<MarkedRow>,
    /// The moments of its timeline, if it has one.
    pub(super) stops: Vec<Time>,
}

impl Listing {
    /// With no table `before`, no row is marked.
    pub(super) fn of_table(
        name: &str,
        kind: GridKind,
        before: Option<&Table>,
        table: &Table,
        rules: &Rules,
    ) -> Self {
        let old_rows = match before {
            Some(before) => rows_in_shape_of(table, before, rules),
            None => table.rows.clone(),
        };
        let describe = |column: &Column| GridColumn {
            name: column.name.clone(),
            type_name: rules.shown_type_name(column.ty),
            is_number: column.ty.is_number(),
            cell_type: CellType::kept_by(column, rules),
            validity: None,
        };

        let columns = table.columns.iter().map(describe).collect();
        let mut rows = marks::between(&old_rows, &table.rows);
        if table.columns.iter().any(|column| column.ty.is_nested()) {
            let shown = |cells: &[Value]| {
                let cells = table.columns.iter().zip(cells);
                cells
                    .map(|(column, cell)| column.shown(cell, rules))
                    .collect()
            };
            for row in &mut rows {
                row.cells = shown(&row.cells);
                row.partner = row.partner.as_deref().map(shown);
            }
        }
        Self::new(name, kind, columns, rows)
    }

    /// For rows that were never in a database.
    pub(super) fn of_rows(
        name: &str,
        column_names: &[String],
        before: &[Vec<Value>],
        rows: &[Vec<Value>],
    ) -> Self {
        let mut columns = Vec::new();
        for (index, name) in column_names.iter().enumerate() {
            let mut sample = rows.iter().take(SAMPLED_ROWS);
            columns.push(GridColumn {
                name: name.clone(),
                type_name: String::new(),
                is_number: sample.any(|row| row[index].as_float().is_some()),
                cell_type: None,
                validity: None,
            });
        }

        let marked = marks::between(&numbered(before, 0), &numbered(rows, 0));
        Self::new(name, GridKind::Table, columns, marked)
    }

    /// For two lists of rows of which neither was made from the other, so that a row's position
    /// says nothing of its partner.
    pub(super) fn against(
        name: &str,
        column_names: &[String],
        other: &[Vec<Value>],
        rows: &[Vec<Value>],
    ) -> Self {
        Self {
            rows: marks::between(&numbered(other, 0), &numbered(rows, other.len() as u64)),
            ..Self::of_rows(name, column_names, &[], rows)
        }
    }

    /// For rows that are compared with nothing.
    #[cfg(feature = "audit")]
    pub(super) fn unmarked(name: &str, column_names: &[String], rows: Vec<Vec<Value>>) -> Self {
        let unmarked = |cells: Vec<Value>| MarkedRow {
            mark: Mark::Same,
            cells: cells.into(),
            partner: None,
            period: None,
        };
        Self {
            rows: rows.into_iter().map(unmarked).collect(),
            ..Self::of_rows(name, column_names, &[], &[])
        }
    }

    fn new(name: &str, kind: GridKind, columns: Vec<GridColumn>, rows: Vec<MarkedRow>) -> Self {
        let head = Grid {
            name: name.to_owned(),
            kind,
            columns,
            ..Grid::default()
        };
        Self {
            head,
            rows,
            stops: Vec::new(),
        }
    }

    /// Settles the order of the rows, and counts them.
    pub(super) fn finish(&mut self, handle: Handle) {
        // In a table of several pages, what changed should be on the first.
        if self.rows.len() > Grid::PAGE {
            self.rows.sort_by_key(|row| row.mark == Mark::Same);
        }

        let mut counts = BTreeMap::new();
        for row in &self.rows {
            if row.mark != Mark::Same {
                *counts.entry(row.mark).or_default() += 1;
            }
        }
        for (mark, count) in counts {
            self.head.counts.push(MarkCount { mark, count });
        }
        self.head.total = self.rows.len();
        self.head.handle = handle;
    }

    pub fn page(&self, offset: usize) -> Grid {
        let rows = self.rows.iter().skip(offset).take(Grid::PAGE);
        Grid {
            rows: rows.map(|row| self.spell_row(row)).collect(),
            offset,
            ..self.head.clone()
        }
    }

    pub fn csv(&self) -> String {
        let names = self.head.columns.iter().map(|column| column.name.as_str());
        csv::write(names, self.present_rows())
    }

    /// The cells of the rows that are in the table, and not only shown as deleted from it.
    pub(super) fn present_rows(&self) -> impl Iterator<Item = &[Value]> {
        self.rows
            .iter()
            .filter(|row| row.mark != Mark::Deleted)
            .map(|row| &*row.cells)
    }

    fn spell_row(&self, row: &MarkedRow) -> GridRow {
        let mut differences = Vec::new();
        let partner = row.partner.as_deref().unwrap_or_default();
        for (column, (other, own)) in partner.iter().zip(row.cells.iter()).enumerate() {
            if other != own {
                let other = spell_cell(other);
                differences.push(CellDifference { column, other });
            }
        }

        GridRow {
            mark: row.mark,
            cells: row.cells.iter().map(spell_cell).collect(),
            differences,
            period: row.period,
        }
    }
}

/// After ALTER TABLE, the old rows are compared in the columns that the table has, with NULL in any
/// that were added.
fn rows_in_shape_of(table: &Table, old: &Table, rules: &Rules) -> Rc<Vec<Row>> {
    let old_positions: Vec<Option<usize>> = table
        .columns
        .iter()
        .map(|column| old.position(rules, &column.name).ok())
        .collect();

    let same_positions = (0..old.columns.len()).map(Some);
    if old_positions.iter().copied().eq(same_positions) {
        return old.rows.clone();
    }

    let mut rows = Vec::new();
    for row in old.rows.iter() {
        let cells = old_positions.iter().map(|position| match position {
            Some(position) => row.cells[*position].clone(),
            None => Value::Null,
        });
        rows.push(Row {
            id: row.id,
            cells: cells.collect(),
        });
    }
    Rc::new(rows)
}

/// Gives the rows ids in their order.
fn numbered(rows: &[Vec<Value>], first_id: u64) -> Vec<Row> {
    let with_id = |(id, cells): (_, &Vec<Value>)| Row {
        id,
        cells: cells.as_slice().into(),
    };
    (first_id..).zip(rows).map(with_id).collect()
}

fn spell_cell(value: &Value) -> Option<String> {
    if value.is_null() {
        return None;
    }
    let mut text = value.to_string();
    if let Some((end, _)) = text.char_indices().nth(LONGEST_CELL) {
        text.truncate(end);
        text.push('…');
    }
    Some(text)
}
