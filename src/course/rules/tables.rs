//! What the dimensions and the tables that an answer writes to must hold.

use super::naming;
use crate::course::design_words::{of_column, of_missing_keys, overview};
use crate::course::{Arrival, Exercise, Holds, LessonKind, Oracle, Source, Target, ValueType};
use crate::dialect::Dialect;
use crate::message::Message;
use crate::msg;
use crate::protocol::{ColumnUse, DesignedColumn, Ends, Missing};
use crate::scd::{Grain, Role};
use crate::sql::Writer;

pub fn rules(exercise: &Exercise, dialect: Dialect) -> Vec<Message> {
    let mut rules = Vec::new();
    for part in exercise.all_parts() {
        if let Some(target) = &part.dimension {
            let dimension = Dimension {
                exercise,
                source: &part.source,
                target,
            };
            rules.extend(dimension.rules());
        }
    }
    if exercise.lesson_tables().is_some() {
        return rules;
    }

    rules.extend(of_other_tables(exercise));
    let dimensions = exercise.dimensions().map(|target| &target.table);
    let mut fields = dimensions.chain(&exercise.tables).flat_map(|it| &it.fields);
    if Writer::new(dialect).flags_are_numbers() && fields.any(|it| it.ty == ValueType::Flag) {
        rules.push(msg!("rules-flags-are-numbers"));
    }
    rules
}

fn of_other_tables(exercise: &Exercise) -> Vec<Message> {
    let mut rules = Vec::new();
    for table in exercise.tables.iter().filter(|it| !exercise.only_reads(it)) {
        let fields = || table.fields.iter();
        let mut own = Vec::new();
        if table.arrival == Arrival::Never {
            own.push(msg!("rules-filled-table"));
        } else {
            let blank = fields().filter(|it| it.blank && !it.identity);
            own.extend(naming(msg!("rules-blank"), blank.map(|it| &it.name)));
        }
        let numbered = fields().filter(|it| it.identity).map(|it| &it.name);
        own.extend(naming(msg!("rules-identity"), numbered));

        rules.extend(own.into_iter().map(|it| it.with("table", &table.name)));
    }
    rules
}

struct Dimension<'e> {
    exercise: &'e Exercise,
    source: &'e Source,
    target: &'e Target,
}

impl Dimension<'_> {
    /// Whether an answer must do to it what the model does.
    fn is_modelled(&self) -> bool {
        self.exercise.oracle == Oracle::Model
    }

    fn is_loaded(&self) -> bool {
        self.is_modelled() && self.exercise.kind.repeats()
    }

    /// Whether the model filled it, and nothing has touched it since.
    fn is_given(&self) -> bool {
        let exercise = self.exercise;
        !exercise.kind.repeats() && exercise.setup.is_empty() && !self.target.made_by_answer
    }

    fn rules(&self) -> Vec<Message> {
        let design = &*self.target.design;

        let mut rules = Vec::new();
        if self.is_loaded() {
            rules.extend(overview(design));
        } else {
            let message = msg!("rules-dimension", table = &design.dimension);
            rules.push(message.with("columns", design.key.join(", ")));
        }
        if self.target.made_by_answer {
            rules.push(msg!("rules-made-by-answer", table = &design.dimension));
        }

        rules.extend(self.of_columns(&design.columns, ""));
        if let Some(table) = &design.current_table {
            rules.extend(self.of_columns(&design.current_columns, &format!("{table}.")));
        }
        rules.extend(self.of_times());

        if self.is_loaded() {
            rules.extend(self.of_new_keys());
            rules.extend(self.of_order());
            rules.extend(self.of_keys_that_go());
        } else {
            rules.extend(self.of_given_history());
        }
        rules.extend(self.of_standing_rows());
        rules
    }

    /// Columns of which the same is true share a sentence.
    fn of_columns(&self, columns: &[DesignedColumn], prefix: &str) -> Vec<Message> {
        let is_alike = |one: &DesignedColumn, other: &DesignedColumn| {
            self.of_column(one, "") == self.of_column(other, "")
        };

        let mut unsaid: Vec<&DesignedColumn> = columns.iter().collect();
        unsaid.retain(|column| self.is_worth_saying(column));

        let mut rules = Vec::new();
        while let Some(&first) = unsaid.first() {
            let alike = unsaid.extract_if(.., |column| is_alike(first, column));
            let names = Vec::from_iter(alike.map(|it| format!("{prefix}{}", it.name))).join(", ");
            rules.push(self.of_column(first, &names));
        }
        rules
    }

    fn of_column(&self, column: &DesignedColumn, names: &str) -> Message {
        let design = &*self.target.design;
        let rule = of_column(design, column, names);
        let keeps_its_last_value = |other: &DesignedColumn| {
            other.role == ColumnUse::Previous && other.of.as_ref() == Some(&column.name)
        };

        let is_plain_copy = is_copied_as_it_is(column) && column.if_null.is_none();
        match column.role {
            ColumnUse::SurrogateKey if self.is_numbered_by_database() => {
                let note = msg!("rules-database-fills");
                msg!("design-with-note", sentence = rule, note = note)
            }
            // To a design, a column of Type 3 is one of Type 1 that another column follows.
            ColumnUse::Type1
                if is_plain_copy && design.columns.iter().any(keeps_its_last_value) =>
            {
                msg!("design-column", column = names, role = msg!("rules-type3"))
            }
            _ => rule,
        }
    }

    fn is_numbered_by_database(&self) -> bool {
        self.exercise.lesson_tables().is_none() && !self.target.made_by_answer
    }

    fn is_worth_saying(&self, column: &DesignedColumn) -> bool {
        // A script's task says what to do with these, which may be only one step of a load.
        let tells_how_it_was_loaded = self.exercise.kind == LessonKind::Query && self.is_given();

        match column.role {
            ColumnUse::Key => self.is_loaded() && !is_copied_as_it_is(column),
            ColumnUse::SurrogateKey => true,
            ColumnUse::ValidFrom | ColumnUse::ValidTo => self.is_loaded() || !self.has_both_ends(),
            // An observation may well check what the model leaves free.
            ColumnUse::Free => self.is_loaded() && self.exercise.observations.is_empty(),
            ColumnUse::CurrentFlag => self.is_modelled() || self.is_given(),
            _ => self.is_modelled() || tells_how_it_was_loaded,
        }
    }

    fn has_both_ends(&self) -> bool {
        self.target.model.has(Role::ValidFrom) && self.target.model.has(Role::ValidTo)
    }

    /// What the sentences about the columns leave open of a version's start and end.
    fn of_times(&self) -> Vec<Message> {
        let model = &self.target.model;
        let mut rules = Vec::from_iter(self.of_period().filter(|_| !self.is_loaded()));

        let step = model.tick();
        if model.has(Role::ValidTo) && model.ends == Ends::Inclusive && step.num_days() == 0 {
            let seconds = step.as_seconds_f64().to_string();
            rules.push(msg!("rules-end-step", seconds = seconds));
        }

        let is_dated_by_clock = model.grain == Grain::Second && !self.target.dated_by_source;
        if self.is_loaded() && model.has_period() && is_dated_by_clock && !self.exercise.is_dbt() {
            rules.push(msg!("rules-one-clock"));
        }
        rules
    }

    /// How to read the dates of a dimension that is there already.
    fn of_period(&self) -> Option<Message> {
        let design = &*self.target.design;
        let name_of = |role| {
            let column = design.columns.iter().find(|column| column.role == role)?;
            Some(&column.name)
        };

        let message = match design.ends {
            Ends::HalfOpen => msg!("rules-half-open"),
            Ends::Inclusive => msg!("rules-inclusive"),
        };
        let mut message = message
            .with("from", name_of(ColumnUse::ValidFrom)?)
            .with("to", name_of(ColumnUse::ValidTo)?)
            .with("open", design.open_end.as_deref().unwrap_or("NULL"));
        if let Some(start) = &design.first_start {
            let note = msg!("design-first-start", date = start);
            message = msg!("design-with-note", sentence = message, note = note);
        }
        Some(message)
    }

    fn of_new_keys(&self) -> Vec<Message> {
        let starts_empty = |column: &&DesignedColumn| {
            matches!(column.role, ColumnUse::Previous | ColumnUse::ChangeDate)
                && !column.starts_filled
                && column.if_null.is_none()
        };
        let columns = self.target.design.columns.iter().filter(starts_empty);
        let with_nulls = naming(msg!("rules-new-key-nulls"), columns.map(|it| &it.name));
        vec![with_nulls.unwrap_or(msg!("rules-new-key"))]
    }

    /// Which of a key's several rows count.
    fn of_order(&self) -> Vec<Message> {
        let source = self.source;
        let Some(stamp) = source.stamp.map(|column| &source.table.fields[column]) else {
            return Vec::new();
        };

        let mut rules = Vec::new();
        if !self.target.dated_by_source {
            if source.duplicates && !source.late {
                rules.push(msg!("rules-latest-counts", stamp = &stamp.name));
            }
        } else if source.duplicates || source.holds != Holds::Extract {
            rules.push(msg!("rules-in-order", stamp = &stamp.name));
            if self.target.model.grain != Grain::Second && stamp.ty == ValueType::Timestamp {
                rules.push(msg!("rules-last-of-day"));
            }
        }
        rules
    }

    fn of_keys_that_go(&self) -> Vec<Message> {
        let (design, source) = (&*self.target.design, self.source);
        let model = &self.target.model;

        let mut rules = Vec::new();
        if source.holds == Holds::Changes {
            rules.push(msg!("rules-no-row-no-change", table = &design.source));
        }
        if source.holds == Holds::Extract && source.absences {
            rules.push(of_missing_keys(design));
            if design.missing == Missing::Close && model.has(Role::ValidTo) {
                rules.push(msg!("rules-end-of-missing"));
            }
        } else if source.deleted.is_some() {
            rules.push(match design.missing {
                Missing::Flag | Missing::Marker => of_missing_keys(design),
                _ if model.has_versions() => msg!("rules-deletion-closes"),
                _ => msg!("rules-deletion-removes"),
            });
        }
        rules
    }

    fn of_given_history(&self) -> Option<Message> {
        let design = &*self.target.design;
        if self.exercise.kind.repeats() || self.target.made_by_answer {
            return None;
        }
        if self.exercise.example.past == 0 && self.exercise.lesson_tables().is_none() {
            return self
                .is_given()
                .then(|| msg!("rules-starts-empty", table = &design.dimension));
        }

        // The keys that a change is about are as its task says, and the others don't matter.
        if self.exercise.kind == LessonKind::Change || !self.target.model.has_versions() {
            return None;
        }
        match design.missing {
            Missing::Flag | Missing::Marker => Some(msg!("rules-deleted-keys")),
            Missing::Keep if self.source.deleted.is_none() => {
                self.is_given().then(|| msg!("rules-no-gaps"))
            }
            Missing::Keep | Missing::Close => Some(msg!("rules-gaps")),
        }
    }

    fn of_standing_rows(&self) -> Vec<Message> {
        let mut rules = Vec::new();
        for row in &self.target.standing {
            let mut cells = Vec::new();
            for (column, cell) in self.target.model.columns.iter().zip(row) {
                if !matches!(column.role, Role::Free | Role::Hash) {
                    cells.push(format!("{} = {}", column.name, cell.literal()));
                }
            }
            let message = match self.exercise.kind.repeats() {
                true => msg!("rules-standing-kept"),
                false => msg!("rules-standing"),
            };
            rules.push(message.with("columns", cells.join(", ")));
        }
        rules
    }
}

fn is_copied_as_it_is(column: &DesignedColumn) -> bool {
    column.of.iter().all(|of| *of == column.name) && column.cleaned.is_empty()
}
