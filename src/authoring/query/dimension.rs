//! Which table is the dimension, and how it keeps its versions. An audit of the sample rows finds
//! the key, the dates and the flag.

use strum::IntoEnumIterator;

use super::Study;
use crate::audit::time::{self, ALWAYS, DAY, Time};
use crate::audit::{self, Findings, Version};
use crate::authoring::Result;
use crate::course::{Field, ValueType};
use crate::message::Message;
use crate::msg;
use crate::protocol::{
    AuditChoices, AuditEnds, ColumnUse, Convention, DesignedColumn, Ends, LoadDesign, Missing,
};
use crate::review::subject::{MADE_AT, OwnTable};
use crate::review::{DesignFile, Report, ask};
use crate::scd::Key;
use crate::value::Value;

pub struct Sampled<'t> {
    pub table: &'t OwnTable,
    pub design: LoadDesign,
    /// Each sample version's key, its start, and the time when it no longer holds.
    pub versions: Vec<(Key, Time, Time)>,
}

/// A table's versions, or what must be settled to know them.
type Reading<'t> = std::result::Result<Sampled<'t>, Message>;

impl Study<'_> {
    pub(super) fn find_dimension(&self) -> Result<Sampled<'_>> {
        let (order, request) = (self.order, &self.order.request.review);
        let file = request.design_file.as_deref().map(DesignFile::read);
        let file = file.transpose().map_err(|error| order.refusal(error))?;
        let stated = request.design.clone();
        let stated = stated.or(file.as_ref().map(DesignFile::design));
        let stated = self.given.validated(&stated.unwrap_or_default());
        let stated = stated.map_err(|error| order.refusal(error))?;

        let mut sampled = self.read_dimension(&stated)?;
        let mut design = match (&request.design, &request.conventions, &file) {
            (Some(_), Some(some), _) => sampled.design.with(some, &stated),
            (Some(_), None, _) if !stated.columns.is_empty() => {
                let all: Vec<Convention> = Convention::iter().collect();
                sampled.design.with(&all, &stated)
            }
            (None, _, Some(file)) => file.over(sampled.design),
            _ => sampled.design,
        };
        for column in &stated.columns {
            design.columns.retain(|found| found.name != column.name);
            let of = column.of.clone().filter(|of| *of != column.name);
            design.columns.push(DesignedColumn {
                of,
                ..column.clone()
            });
        }
        sampled.design = self
            .given
            .validated(&design)
            .map_err(|it| order.refusal(it))?;

        // Hidden histories give such a column one value, so nothing about it could be checked.
        let is_unknown = |column: &&DesignedColumn| {
            matches!(column.role, ColumnUse::Free | ColumnUse::Hash)
                && self.mentions.has(&column.name)
                && !stated.columns.iter().any(|it| it.name == column.name)
        };
        if let Some(column) = sampled.design.columns.iter().find(is_unknown) {
            let text = msg!("make-which-role", column = &column.name);
            let mut attribute = sampled.design.clone();
            for own in attribute
                .columns
                .iter_mut()
                .filter(|it| it.name == column.name)
            {
                own.role = ColumnUse::Type2;
            }
            let label = msg!("make-role-attribute", column = &column.name);
            return Err(Box::new(Report {
                design: Some(sampled.design.clone()),
                ..ask(&text, vec![(label, attribute)], order.phrases)
            }));
        }
        Ok(sampled)
    }

    fn read_dimension(&self, stated: &LoadDesign) -> Result<Sampled<'_>> {
        let question = |text: &Message| Box::new(ask(text, Vec::new(), self.order.phrases));

        if let Some(table) = self.given.subject.table(&stated.dimension) {
            return match self.read_samples(table, &stated.key) {
                Some(Ok(sampled)) => Ok(sampled),
                _ if stated.columns.len() == table.table.columns.len() => Ok(Sampled {
                    table,
                    design: stated.clone(),
                    versions: Vec::new(),
                }),
                Some(Err(text)) => Err(question(&text)),
                None => Err(question(&msg!("make-no-versions", table = &table.name))),
            };
        }

        // A query on a view may name no table.
        let mut tables: Vec<&OwnTable> = self.tables().iter().collect();
        tables.sort_by_key(|table| !self.mentions.has(&table.name));

        let mut found = Vec::new();
        let mut doubts = Vec::new();
        for table in tables {
            match self.read_samples(table, &stated.key) {
                Some(Ok(sampled)) => found.push(sampled),
                Some(Err(text)) => doubts.push(text),
                None => {}
            }
        }

        // Orders have a key and a date too, so a table with no more is the last resort.
        found.sort_by_key(|sampled| !marks_current(&sampled.design));
        if let [first, second, ..] = found.as_slice()
            && marks_current(&second.design)
            && self.mentions.has(&second.table.name)
        {
            let tables = format!("{}, {}", first.table.name, second.table.name);
            let message = msg!("make-several-dimensions", tables = tables);
            return Err(self.order.unsupported(message));
        }
        match (found.into_iter().next(), doubts.first()) {
            (Some(sampled), None) => Ok(sampled),
            (Some(sampled), _) if marks_current(&sampled.design) => Ok(sampled),
            (_, Some(text)) => Err(question(text)),
            (None, None) => Err(question(&msg!("make-no-dimension"))),
        }
    }

    /// `None` if its rows are not versions.
    fn read_samples<'t>(&self, table: &'t OwnTable, key: &[String]) -> Option<Reading<'t>> {
        let database = &self.given.subject.database;
        let source = audit::Source::of_table(database, &table.path, MADE_AT).ok()?;
        let choices = AuditChoices {
            key: key.to_vec(),
            allow_gaps: true,
            ..AuditChoices::default()
        };
        let findings = Findings::new(&source, &choices).ok()?;
        let fields = self.given.spec_of(table).ok()?.fields;
        let samples = Samples {
            table,
            findings: &findings,
            fields: &fields,
        };

        let is_marked = findings.design.end.is_some() || findings.design.flag.is_some();
        match samples.read() {
            Err(_) if !is_marked => None,
            reading => Some(reading),
        }
    }
}

fn marks_current(design: &LoadDesign) -> bool {
    let mut roles = design.columns.iter().map(|column| column.role);
    roles.any(|role| matches!(role, ColumnUse::ValidTo | ColumnUse::CurrentFlag))
}

struct Samples<'a, 't> {
    table: &'t OwnTable,
    findings: &'a Findings<'a>,
    fields: &'a [Field],
}

impl<'t> Samples<'_, 't> {
    fn read(&self) -> Reading<'t> {
        let name = &self.table.name;
        let audited = &self.findings.design;
        if let Some(fault) = self.findings.keys.iter().flat_map(|it| &it.faults).next() {
            let key: Vec<String> = self
                .key_of(fault.rows[0])
                .iter()
                .map(Value::literal)
                .collect();
            let message = msg!("make-faulty-samples", table = name, key = key.join(", "));
            return Err(message.with("fault", fault.kind.id()));
        }
        if self.histories().all(|versions| versions.len() < 2) {
            return Err(msg!("make-no-versions", table = name));
        }

        let mut design = LoadDesign {
            dimension: name.clone(),
            key: audited
                .key
                .iter()
                .map(|at| self.fields[*at].name.clone())
                .collect(),
            missing: self.missing(),
            ..LoadDesign::default()
        };
        for position in 0..self.fields.len() {
            design.columns.push(self.column(position));
        }
        self.add_times(&mut design)?;

        let period = |it: &Version| (self.key_of(it.row), it.from, it.until);
        Ok(Sampled {
            table: self.table,
            design,
            versions: self.histories().flatten().map(period).collect(),
        })
    }

    fn add_times(&self, design: &mut LoadDesign) -> std::result::Result<(), Message> {
        let audited = &self.findings.design;
        if audited.from.is_some() {
            design.whole_days = self.histories().flatten().all(|it| it.from % DAY == 0);

            // Keys that all start on an ordinary date only came with the first load.
            let starts: Vec<Time> = self.histories().map(|versions| versions[0].from).collect();
            if starts.iter().all(|start| *start == starts[0])
                && (ALWAYS + 1..=0).contains(&starts[0])
            {
                design.first_start = Some(time::spelled(starts[0]));
            }
        }

        let Some(end) = audited.end else {
            return Ok(());
        };
        if end.ends != AuditEnds::HalfOpen {
            design.ends = Ends::Inclusive;
            design.end_step = u32::try_from(time::tick(end.ends)).ok();
        }

        let open = self.histories().flatten().filter(|it| it.is_open());
        let mut open_ends: Vec<Value> = open.map(|it| self.cell(it.row, end.column)).collect();
        open_ends.dedup();
        match open_ends.as_slice() {
            [only] => design.open_end = (!only.is_null()).then(|| only.to_string()),
            _ => {
                return Err(msg!(
                    "make-which-open-end",
                    column = &self.fields[end.column].name
                ));
            }
        }
        Ok(())
    }

    fn missing(&self) -> Missing {
        let has_ends = self.findings.design.end.is_some();
        let mut missing = Missing::Keep;
        for versions in self.histories() {
            let last = versions[versions.len() - 1];
            let has_gap = has_ends && versions.windows(2).any(|it| it[0].until < it[1].from);
            if has_gap || !last.is_current() {
                return Missing::Close;
            }
            if last.is_deleted {
                // A marker repeats the version before it, or is empty.
                let repeats = |column: &usize| {
                    let cell = self.cell(last.row, *column);
                    let before = versions.iter().nth_back(1);
                    before.is_some_and(|it| cell.is_null() || cell == self.cell(it.row, *column))
                };
                let is_marker = self.findings.design.attributes.iter().all(repeats);
                missing = if is_marker {
                    Missing::Marker
                } else {
                    Missing::Flag
                };
            }
        }
        missing
    }

    fn column(&self, position: usize) -> DesignedColumn {
        let audited = &self.findings.design;
        let mut column = DesignedColumn {
            name: self.fields[position].name.clone(),
            ..DesignedColumn::default()
        };

        let markers = [
            (&audited.flag, ColumnUse::CurrentFlag),
            (&audited.deleted, ColumnUse::DeletedFlag),
        ];
        for (marker, role) in markers {
            if let Some(marker) = marker.as_ref().filter(|it| it.column == position) {
                column.role = role;
                column.values = self.flag_values(position, &marker.value);
                return column;
            }
        }

        column.role = if audited.key.contains(&position) {
            ColumnUse::Key
        } else if audited.from == Some(position) {
            ColumnUse::ValidFrom
        } else if audited.end.is_some_and(|end| end.column == position) {
            ColumnUse::ValidTo
        } else if let Some(first) = self.first_version_number(position) {
            column.first = Some(first).filter(|first| *first != 1);
            ColumnUse::VersionNumber
        } else if self.is_surrogate_key(position) {
            ColumnUse::SurrogateKey
        } else if let Some(original) = self.original_of_latest(position) {
            column.of = Some(self.fields[original].name.clone());
            ColumnUse::Current
        } else if audited.attributes.contains(&position) {
            ColumnUse::Type2
        } else {
            ColumnUse::Free
        };
        column
    }

    /// `None` for true and false.
    fn flag_values(&self, column: usize, yes: &Value) -> Option<(String, String)> {
        let yes = self.fields[column].read_back(yes);
        let mut cells = (0..self.findings.table.rows.len()).map(|row| self.cell(row, column));
        let no = cells.find(|cell| *cell != yes)?;
        (yes != Value::Bool(true) || no.is_null()).then(|| (yes.to_string(), no.to_string()))
    }

    fn first_version_number(&self, column: usize) -> Option<i32> {
        [1, 0].into_iter().find(|&first| {
            self.histories().all(|versions| {
                let mut numbered = (first..).zip(versions);
                numbered.all(|(number, it)| self.cell(it.row, column) == Value::from(number))
            })
        })
    }

    /// The table numbers it or has it for its key, or else it comes first and never repeats.
    fn is_surrogate_key(&self, column: usize) -> bool {
        let stored = &self.table.table;
        let declared = stored.columns.iter().position(|it| {
            it.identity.is_some() || stored.primary_key() == Some(std::slice::from_ref(&it.name))
        });
        if let Some(declared) = declared {
            return column == declared;
        }

        let mut cells: Vec<&Value> = stored.rows.iter().map(|row| &row.cells[column]).collect();
        cells.sort();
        cells.dedup();
        let is_attribute = self.findings.design.attributes.contains(&column);
        let is_number = self.fields[column].ty == ValueType::Int;
        column == 0 && cells.len() == stored.rows.len() && (is_number || !is_attribute)
    }

    /// The column whose latest value this one has on every version, as in Type 6.
    fn original_of_latest(&self, column: usize) -> Option<usize> {
        let mut attributes = self.findings.design.attributes.iter().copied();
        attributes.find(|&original| {
            let follows = |versions: &[Version]| {
                let latest = self.cell(versions[versions.len() - 1].row, original);
                versions
                    .iter()
                    .all(|it| self.cell(it.row, column) == latest)
            };
            let differs = |it: &Version| self.cell(it.row, column) != self.cell(it.row, original);
            self.histories().all(follows) && self.histories().flatten().any(differs)
        })
    }

    /// The versions of each key but an unknown member, the oldest first.
    fn histories(&self) -> impl Iterator<Item = &[Version]> {
        let keys = self.findings.keys.iter().map(|key| key.versions.as_slice());
        let is_standing = |version: &Version| {
            self.table
                .is_standing(self.findings.table.rows[version.row])
        };
        keys.filter(move |versions| !matches!(versions, [only] if is_standing(only)))
    }

    fn key_of(&self, row: usize) -> Key {
        let key = self.findings.design.key.iter();
        key.map(|column| self.cell(row, *column)).collect()
    }

    fn cell(&self, row: usize, column: usize) -> Value {
        self.fields[column].read_back(&self.findings.table.rows[row][column])
    }
}
