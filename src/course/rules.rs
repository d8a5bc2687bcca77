//! The rules that an exercise checks, in words. They are told from the exercise itself whenever a
//! page is made, so a text that asks for them can't disagree with the check.

use super::design_words::{of_column, of_fixed_column, of_missing_keys, overview};
use super::{Arrival, Exercise, Extreme, Field, Holds, LessonKind, Source, TableSpec, Target};
use crate::message::Message;
use crate::msg;
use crate::protocol::{ColumnUse, Ends, Missing};
use crate::scd::{Grain, Role};

impl Exercise {
    pub fn rules(&self) -> Vec<Message> {
        let mut rules = Vec::new();
        for target in self.dimensions() {
            rules.extend(self.rules_of_dimension(target));
        }
        for source in self.sources() {
            if !source.table.name.is_empty() {
                rules.extend(rules_of_source(source));
            }
        }
        rules.extend(self.rules_of_other_tables());
        rules.extend(self.rules_of_values());
        rules.extend(self.rules_of_runs());

        match self.lesson_tables() {
            Some(tables) => tables.spelled(&rules),
            None => rules,
        }
    }

    fn rules_of_dimension(&self, target: &Target) -> Vec<Message> {
        let design = &*target.design;
        let is_loaded = self.kind != LessonKind::Query && !design.source.is_empty();

        let mut rules = Vec::new();
        if !is_loaded {
            let columns = design.key.join(", ");
            let message = msg!("rules-dimension", table = &design.dimension);
            rules.push(message.with("columns", columns));
        } else {
            rules.extend(overview(design));
        }
        for column in &design.columns {
            // To a query, a column that is not checked is only one that it has no use for.
            if self.kind != LessonKind::Query || column.role != ColumnUse::Free {
                rules.push(of_column(design, column, &column.name));
            }
        }
        if let Some(table) = &design.current_table {
            for column in &design.current_columns {
                let name = format!("{table}.{}", column.name);
                rules.push(of_column(design, column, &name));
            }
        }

        rules.extend(rules_of_times(target, is_loaded));
        rules.extend(self.rules_of_missing_keys(target, is_loaded));
        for row in &target.standing {
            let mut cells = Vec::new();
            for (column, cell) in target.model.columns.iter().zip(row) {
                if !matches!(column.role, Role::Free | Role::Hash) {
                    cells.push(format!("{} = {}", column.name, cell.literal()));
                }
            }
            let message = match is_loaded {
                true => msg!("rules-standing-kept"),
                false => msg!("rules-standing"),
            };
            rules.push(message.with("columns", cells.join(", ")));
        }
        rules
    }

    fn rules_of_missing_keys(&self, target: &Target, is_loaded: bool) -> Vec<Message> {
        let design = &*target.design;
        if !is_loaded {
            return vec![match design.missing {
                Missing::Keep => msg!("rules-no-gaps"),
                Missing::Close => msg!("rules-gaps"),
                Missing::Flag | Missing::Marker => msg!("rules-deleted-keys"),
            }];
        }

        let mut sources = self.sources().into_iter();
        let may_go = sources.any(|source| {
            let has_absences = source.holds == Holds::Extract && source.absences;
            source.table.name == design.source && (has_absences || source.deleted.is_some())
        });
        if !may_go {
            return Vec::new();
        }

        let mut rules = vec![of_missing_keys(design)];
        if design.missing == Missing::Close && target.model.has(Role::ValidTo) {
            rules.push(msg!("rules-end-of-missing"));
        }
        rules
    }

    fn rules_of_other_tables(&self) -> Vec<Message> {
        if let Some(tables) = self.lesson_tables() {
            return tables.rules_of_facts();
        }

        let mut rules = Vec::new();
        for table in &self.tables {
            let message = match table.arrival {
                Arrival::Never => msg!("rules-filled-table"),
                _ if !self.kind.repeats() => continue,
                Arrival::Added => msg!("rules-added-rows"),
                Arrival::Replaced => msg!("rules-replaced-rows"),
            };
            rules.push(message.with("table", &table.name));
        }
        for table in self.all_parts().iter().flat_map(|part| &part.tables) {
            let referring: Vec<&Field> = table.fields.iter().filter(|it| it.refers).collect();
            let message = match referring.first() {
                None => continue,
                Some(first) if first.known => msg!("rules-known-keys"),
                Some(_) => msg!("rules-any-keys"),
            };
            let names: Vec<&str> = referring.iter().map(|it| it.name.as_str()).collect();
            let message = message.with("table", &table.name);
            rules.push(message.with("columns", names.join(", ")));
        }
        rules
    }

    fn rules_of_values(&self) -> Vec<Message> {
        let sources = self.sources();
        let mut nullable = Vec::new();
        for source in &sources {
            nullable.extend(nullable_columns(&source.table));
        }
        for table in self.tables.iter().filter(|it| it.arrival != Arrival::Never) {
            let names = nullable_columns(table).into_iter();
            nullable.extend(names.map(|name| format!("{}.{name}", table.name)));
        }

        let mut rules = Vec::new();
        if !nullable.is_empty() {
            rules.push(msg!("rules-nulls", columns = nullable.join(", ")));
        }
        for target in self.dimensions() {
            rules.extend(target.design.fixed.iter().map(of_fixed_column));
        }

        let fields = sources.iter().flat_map(|source| &source.table.fields);
        let is_any_text = |field: &&Field| field.ty.longest_text().is_some() && !field.closed;
        let texts: Vec<&Field> = fields.filter(|it| !it.key).filter(is_any_text).collect();
        if !texts.is_empty() {
            rules.push(msg!("rules-text"));
            let heeds_case = |field: &&Field| match &field.declared {
                Some(declared) => declared.likeness(&"a".into()) != declared.likeness(&"A".into()),
                None => self.case_sensitive,
            };
            if texts.iter().any(heeds_case) {
                rules.push(msg!("rules-case-counts"));
            }
        }
        rules.extend(self.may_have.iter().map(of_extreme));
        if let Some(tables) = self.lesson_tables() {
            rules.extend(tables.rules_of_limits(self));
        }
        rules
    }

    fn rules_of_runs(&self) -> Vec<Message> {
        let mut rules = vec![match (&self.command, self.kind) {
            (Some(command), _) => msg!("rules-dbt", command = command),
            (None, LessonKind::Load) => msg!("rules-load"),
            (None, LessonKind::Pipeline) => msg!("rules-pipeline"),
            (None, LessonKind::Change | LessonKind::Script) => msg!("rules-script"),
            (None, LessonKind::Query) if self.ordered => msg!("rules-ordered-query"),
            (None, LessonKind::Query) => msg!("rules-query"),
        }];

        let own_source = self.source.own.as_ref();
        if own_source.is_some_and(|own| own.twice_a_day) {
            rules.push(msg!("rules-twice-a-day"));
        }
        if self.reruns {
            rules.push(msg!("rules-rerun"));
        }
        if self.atomic {
            rules.push(msg!("rules-atomic"));
        }
        if own_source.is_some() {
            rules.push(msg!("rules-definitions"));
        } else if self.lesson_tables().is_none() {
            rules.push(msg!("rules-leave-alone"));
        }
        rules
    }
}

/// What the sentences about the columns leave open of a version's start and end.
fn rules_of_times(target: &Target, is_loaded: bool) -> Vec<Message> {
    let model = &target.model;
    let mut rules = Vec::new();

    let step = model.tick();
    if model.has(Role::ValidTo) && model.ends == Ends::Inclusive && step.num_days() == 0 {
        let seconds = step.as_seconds_f64().to_string();
        rules.push(msg!("rules-end-step", seconds = seconds));
    }
    if is_loaded && model.has_period() && model.grain == Grain::Second && !target.dated_by_source {
        rules.push(msg!("rules-one-clock"));
    }
    rules
}

fn rules_of_source(source: &Source) -> Vec<Message> {
    let table = &source.table;
    let mut rules = vec![match source.holds {
        Holds::Extract if source.live => msg!("rules-live"),
        Holds::Extract => msg!("rules-extract"),
        Holds::Changes => msg!("rules-changes"),
        Holds::Log => msg!("rules-log"),
    }];
    if source.duplicates {
        rules.push(msg!("rules-duplicates"));
    } else if source.holds != Holds::Log {
        rules.push(msg!("rules-no-duplicates"));
    }
    if source.late {
        rules.push(msg!("rules-late"));
    }
    let about_table = |rule: Message| rule.with("table", &table.name);
    let mut rules: Vec<Message> = rules.into_iter().map(about_table).collect();

    let full_name = |column: usize| format!("{}.{}", table.name, table.fields[column].name);
    if let Some(stamp) = source.stamp {
        rules.push(msg!("design-stamp", column = full_name(stamp)));
    }
    if let Some(deleted) = source.deleted {
        rules.push(msg!("design-deletion", column = full_name(deleted)));
    }
    rules
}

fn nullable_columns(table: &TableSpec) -> Vec<String> {
    let fields = table.fields.iter();
    let nullable = fields.filter(|field| !field.not_null && !field.blank);
    nullable.map(|field| field.name.clone()).collect()
}

fn of_extreme(extreme: &Extreme) -> Message {
    match extreme {
        Extreme::Fractions => msg!("rules-fractions"),
        Extreme::LongText => msg!("rules-long-text"),
        Extreme::PaddedText => msg!("rules-padded-text"),
        Extreme::LargeNumbers => msg!("rules-large-numbers"),
        Extreme::FarDates => msg!("rules-far-dates"),
        Extreme::UnorderedKeys => msg!("rules-unordered-keys"),
    }
}
