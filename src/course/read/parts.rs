//! The sources, dimensions and other tables of an `exercise.toml`, and which belongs to which.
//!
//! ```text
//! [[sources]]                      [[dimensions]]                 a column of [[tables]]
//! table = "stg_products"    ◀──    source = "stg_products"        refers = "known-key"
//!                           ◀──────────────────────────────────   source = "stg_products"
//! ```
//!
//! Where there is only one source, nothing needs to name it.

use super::dimension::{self, DimensionEntry};
use super::format::{ExerciseFile, FieldEntry, SourceEntry};
use super::promises::read_unique;
use super::spanned::Spanned;
use super::{Result, TomlFile, days, tables};
use crate::course::{History, Holds, LessonKind, Parts, Reference, Source, TableSpec, Target};
use crate::msg;
use crate::sql::OnDemand;

/// What one part has that the others have not.
pub struct Part {
    pub source: Source,
    pub dimension: Option<Target>,
    pub tables: Vec<TableSpec>,
    pub example: History,
    pub place: Parts,
    /// Whether its own design asks that no commit show half a load.
    pub is_atomic: bool,
}

/// One part for each dimension, and then one for each source that has none.
pub fn read(toml: TomlFile, written: &ExerciseFile) -> Result<Vec<Part>> {
    let reader = Reader::new(toml, written)?;
    let mut sources = reader.read_sources()?;
    let mut other_tables = Vec::new();
    for entry in &written.tables {
        let mut table = tables::read_table(toml, entry)?;
        table.unique = read_unique(toml, &entry.unique, &table)?;
        other_tables.push(table);
    }
    reader.check_names()?;

    // A dimension's columns take their natural values from its source's, so it is read last.
    let example = reader.read_example(&sources, &other_tables)?;
    for (position, source) in sources.iter_mut().enumerate() {
        let own_example = example_of(position, &example);
        tables::learn_values(&own_example, &mut source.table, &mut other_tables);
        source.keys = tables::learn_keys(&own_example, source, written.case_sensitive);
    }

    let mut targets = Vec::new();
    for spanned in &reader.dimensions {
        let entry = spanned.get_ref();
        let position = reader.source_named(&entry.source, &entry.table)?;
        let mut target = dimension::read(toml, spanned, &sources[position])?;
        target.table.unique = read_unique(toml, &entry.unique, &target.table)?;
        if example.past > 0 && target.holds_more_than_the_model_knows() {
            return Err(toml.error(spanned, msg!("lesson-no-past")));
        }
        targets.push((position, Some(target)));
    }
    for position in 0..sources.len() {
        if !targets.iter().any(|(used, _)| *used == position) {
            targets.push((position, None));
        }
    }

    let mut parts = Vec::new();
    for (position, dimension) in targets {
        let references = reader.references_of(position, &sources)?;
        parts.push(Part {
            source: sources[position].clone(),
            dimension,
            tables: reader.tables_as_seen_by(position, &sources, &other_tables)?,
            example: example_of(position, &example),
            place: Parts::of_source(position, references),
            is_atomic: false,
        });
    }
    Ok(parts)
}

struct Reader<'a> {
    toml: TomlFile<'a>,
    written: &'a ExerciseFile,
    /// Never empty.
    sources: Vec<&'a Spanned<SourceEntry>>,
    dimensions: Vec<&'a Spanned<DimensionEntry>>,
}

impl<'a> Reader<'a> {
    fn new(toml: TomlFile<'a>, written: &'a ExerciseFile) -> Result<Self> {
        if let (Some(_), Some(second)) = (&written.source, written.sources.first()) {
            return Err(toml.error(second, msg!("lesson-one-or-list", name = "source")));
        }
        if let (Some(_), Some(second)) = (&written.dimension, written.dimensions.first()) {
            return Err(toml.error(second, msg!("lesson-one-or-list", name = "dimension")));
        }

        let sources: Vec<_> = written.source.iter().chain(&written.sources).collect();
        if sources.is_empty() {
            return Err(toml.error(&written.kind, msg!("lesson-no-source")));
        }
        let has_several_parts = sources.len() > 1 || written.dimensions.len() > 1;
        if has_several_parts && let Err(error) = OnDemand::SeveralParts.require() {
            return Err(toml.error(&written.kind, error.message.clone()));
        }
        if has_several_parts && *written.kind.get_ref() == LessonKind::Change {
            return Err(toml.error(&written.kind, msg!("lesson-change-sources")));
        }
        Ok(Self {
            toml,
            written,
            sources,
            dimensions: written
                .dimension
                .iter()
                .chain(&written.dimensions)
                .collect(),
        })
    }

    fn read_sources(&self) -> Result<Vec<Source>> {
        let mut sources = Vec::new();
        for spanned in &self.sources {
            let entry = spanned.get_ref();
            let has_two_names = entry.table.is_some() && entry.name.is_some();
            if has_two_names || (self.sources.len() > 1 && name_of(entry).is_none()) {
                return Err(self.toml.error(spanned, msg!("lesson-source-name")));
            }
            // A stream goes stale in the long pauses that other sources' histories have.
            if entry.live != self.sources[0].get_ref().live {
                return Err(self.toml.error(spanned, msg!("lesson-sources-live")));
            }
            // Two rows that swap their values would collide half way.
            if let (true, Some(columns)) = (entry.live, entry.unique.first()) {
                return Err(self.toml.error(columns, msg!("lesson-unique-live")));
            }

            let mut source = tables::read_source(self.toml, spanned)?;
            source.table.unique = read_unique(self.toml, &entry.unique, &source.table)?;
            sources.push(source);
        }
        Ok(sources)
    }

    /// No two tables have one name.
    fn check_names(&self) -> Result<()> {
        let mut names = Vec::new();
        for source in &self.sources {
            names.extend(name_of(source.get_ref()));
        }
        names.extend(self.dimensions.iter().map(|entry| &entry.get_ref().table));
        names.extend(self.written.tables.iter().map(|entry| &entry.table));

        for (index, name) in names.iter().enumerate() {
            if names[..index].iter().any(|other| is_same_name(other, name)) {
                let message = msg!("lesson-name-twice", name = name.get_ref());
                return Err(self.toml.error(name, message));
            }
        }
        Ok(())
    }

    /// The position of the source that a dimension or a column belongs to.
    fn source_named(
        &self,
        name: &Option<Spanned<String>>,
        owner: &Spanned<String>,
    ) -> Result<usize> {
        let Some(name) = name else {
            if self.sources.len() > 1 {
                let message = msg!("lesson-which-source", name = owner.get_ref());
                return Err(self.toml.error(owner, message));
            }
            return Ok(0);
        };

        let has_name = |source: &&Spanned<SourceEntry>| {
            name_of(source.get_ref()).is_some_and(|own| is_same_name(own, name))
        };
        let unknown = || msg!("lesson-unknown-source", name = name.get_ref());
        let position = self.sources.iter().position(has_name);
        position.ok_or_else(|| self.toml.error(name, unknown()))
    }

    /// A day names a source as it names any table, so the sources are read as more tables.
    fn read_example(&self, sources: &[Source], other_tables: &[TableSpec]) -> Result<History> {
        let (toml, entries) = (self.toml, &self.written.days);
        if self.written.sources.is_empty() {
            return days::read(toml, entries, &sources[0].table, other_tables);
        }

        let mut all_tables = other_tables.to_vec();
        for (source, entry) in sources.iter().zip(&self.sources) {
            let mut table = source.table.clone();
            if let Some(name) = name_of(entry.get_ref()) {
                table.name = name.get_ref().clone();
            }
            all_tables.push(table);
        }
        let mut example = days::read(toml, entries, &sources[0].table, &all_tables)?;

        let mut day_before = vec![Vec::new(); sources.len()];
        for (day, entry) in example.days.iter_mut().zip(entries.get_ref()) {
            day.sources = day.others.split_off(other_tables.len());

            for (position, source) in sources.iter().enumerate() {
                let name = &all_tables[other_tables.len() + position].name;
                let mut names = entry.tables.keys();
                let is_given = names.any(|given| given.get_ref().eq_ignore_ascii_case(name));

                match &entry.rows {
                    Some(rows) if is_given || sources.len() > 1 => {
                        return Err(toml.error(rows, msg!("lesson-rows-of-which")));
                    }
                    Some(_) => day.sources[position] = day.rows.clone(),
                    None if is_given || source.holds == Holds::Changes => {}
                    None => day.sources[position] = day_before[position].clone(),
                }
            }
            day_before = day.sources.clone();
        }
        Ok(example)
    }

    /// The other tables, in which only the columns that hold keys of one source refer.
    fn tables_as_seen_by(
        &self,
        source: usize,
        sources: &[Source],
        other_tables: &[TableSpec],
    ) -> Result<Vec<TableSpec>> {
        let mut seen = other_tables.to_vec();
        for (table, entry) in seen.iter_mut().zip(&self.written.tables) {
            let own_columns = self.columns_referring_to(source, sources, &entry.columns)?;
            for (column, field) in table.fields.iter_mut().enumerate() {
                if !own_columns.contains(&column) {
                    field.refers = false;
                    field.known = false;
                }
            }
        }
        Ok(seen)
    }

    fn references_of(&self, source: usize, sources: &[Source]) -> Result<Vec<Reference>> {
        let entries = &self.sources[source].get_ref().columns;
        let fields = &sources[source].table.fields;
        let attributes = sources[source].attributes();

        // On a column of the only source, `refers` is accepted and means nothing.
        let mut references = Vec::new();
        if sources.len() == 1 {
            return Ok(references);
        }
        for (owner, owner_source) in sources.iter().enumerate() {
            let columns = self.columns_referring_to(owner, sources, entries)?;
            for &column in &columns {
                if owner == source || !attributes.contains(&column) {
                    let name = &entries[column].name;
                    let message = msg!("lesson-source-refers", name = name.get_ref());
                    return Err(self.toml.error(name, message));
                }
            }
            for columns in columns.chunks(owner_source.key_fields().len()) {
                references.push(Reference {
                    source: owner,
                    columns: columns.to_vec(),
                    known: fields[columns[0]].known,
                });
            }
        }
        Ok(references)
    }

    /// The positions of the columns that hold keys of a source. They must hold whole keys.
    fn columns_referring_to(
        &self,
        source: usize,
        sources: &[Source],
        entries: &[FieldEntry],
    ) -> Result<Vec<usize>> {
        let mut columns = Vec::new();
        for (column, entry) in entries.iter().enumerate() {
            if let (None, Some(name)) = (entry.refers, &entry.source) {
                return Err(self.toml.error(name, msg!("lesson-source-without-refers")));
            }
            if entry.refers.is_some() && self.source_named(&entry.source, &entry.name)? == source {
                columns.push(column);
            }
        }

        let key = sources[source].key_fields();
        if let Some(&last) = columns.last()
            && !columns.len().is_multiple_of(key.len())
        {
            let names: Vec<&str> = key.iter().map(|field| field.name.as_str()).collect();
            let message = msg!("lesson-whole-key", columns = names.join(", "));
            return Err(self.toml.error(&entries[last].name, message));
        }

        for (&column, part) in columns.iter().zip(key.iter().cycle()) {
            let FieldEntry { name, ty, .. } = &entries[column];
            if *ty != part.ty && sources[source].keys.count().is_some() {
                let message = msg!("lesson-key-type", name = name.get_ref(), part = &part.name);
                return Err(self.toml.error(name, message));
            }
        }
        Ok(columns)
    }
}

/// What the rest of the file calls a source.
fn name_of(entry: &SourceEntry) -> Option<&Spanned<String>> {
    entry.table.as_ref().or(entry.name.as_ref())
}

fn is_same_name(a: &Spanned<String>, b: &Spanned<String>) -> bool {
    a.get_ref().eq_ignore_ascii_case(b.get_ref())
}

/// The example, with the rows of one source as each day's `rows`.
fn example_of(source: usize, example: &History) -> History {
    let mut own = example.clone();
    for day in &mut own.days {
        if let Some(rows) = day.sources.get(source) {
            day.rows = rows.clone();
        }
    }
    own
}
