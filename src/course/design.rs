//! Makes the model of a dimension from a design, which names its columns and conventions in words.
//! A lesson and a review both come through here.
//!
//! Any column may be left free, and the rest is still judged. So a design is refused only where
//! nothing could be made of it.

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};

use super::{CurrentTable, Field, TableSpec, Target, ValueType, read_time};
use crate::message::Message;
use crate::msg;
use crate::protocol::{ColumnUse, DesignedColumn, LoadDesign};
use crate::scd::{Column, Dimension, Grain, Missing, Part, Role, ScdType, Storage};
use crate::value::Value;

type Result<T> = std::result::Result<T, Message>;

impl Target {
    /// Columns are matched by name, and one that the design does not list is free. `current` is the
    /// design's current table.
    pub fn designed(
        design: &LoadDesign,
        source: &TableSpec,
        table: TableSpec,
        current: Option<TableSpec>,
    ) -> Result<Self> {
        if design.dated_by_source && design.stamp.is_none() {
            return Err(msg!("model-needs-stamp"));
        }
        if design.superseded_only && current.is_none() {
            return Err(msg!("model-needs-current-table"));
        }

        let mut model = model_of(design, &design.columns, source, &table)?;
        if design.superseded_only {
            model.part = Part::Superseded;
        }
        // A row that can say that it is gone is not removed.
        if model.missing == Missing::Close && !model.has_versions() && model.marks_deleted() {
            model.missing = Missing::Flag;
        }

        let current = match current {
            Some(table) => Some(current_table(design, source, table)?),
            None => None,
        };
        Ok(Self {
            #[cfg(feature = "lessons")]
            design: as_modelled(design, source, &table, &model, current.as_ref()).into(),
            table,
            model,
            dated_by_source: design.dated_by_source,
            made_by_answer: false,
            standing: Vec::new(),
            current,
        })
    }
}

/// The design with what its tables and its model have settled. A lesson's names no tables.
#[cfg(feature = "lessons")]
fn as_modelled(
    design: &LoadDesign,
    source: &TableSpec,
    table: &TableSpec,
    model: &Dimension,
    current: Option<&CurrentTable>,
) -> LoadDesign {
    let key = design.columns.iter().filter(|it| it.role == ColumnUse::Key);
    LoadDesign {
        source: source.name.clone(),
        dimension: table.name.clone(),
        current_table: current.map(|current| current.table.name.clone()),
        key: key.map(|column| column.name.clone()).collect(),
        missing: model.missing,
        whole_days: model.grain == Grain::Day,
        ..design.clone()
    }
}

fn current_table(
    design: &LoadDesign,
    source: &TableSpec,
    table: TableSpec,
) -> Result<CurrentTable> {
    let mut model = model_of(design, &design.current_columns, source, &table)?;
    model.part = Part::Latest;

    // With one row for each key, to follow changes is to overwrite.
    for column in &mut model.columns {
        if let Role::Attribute(source, ScdType::Two | ScdType::Six | ScdType::OneCurrent) =
            column.role
        {
            column.role = Role::Attribute(source, ScdType::One);
        }
    }
    Ok(CurrentTable { table, model })
}

fn model_of(
    design: &LoadDesign,
    listed: &[DesignedColumn],
    source: &TableSpec,
    table: &TableSpec,
) -> Result<Dimension> {
    for entry in listed {
        position_in(table, &entry.name)?;
    }

    let mut model = Dimension {
        ends: design.ends,
        end_step: design
            .end_step
            .map(|micros| TimeDelta::microseconds(micros.into())),
        missing: design.missing,
        ..Dimension::default()
    };
    for field in &table.fields {
        let is_its_entry = |entry: &&DesignedColumn| entry.name.eq_ignore_ascii_case(&field.name);
        let Some(entry) = listed.iter().find(is_its_entry) else {
            model.columns.push(Column::new(&field.name, Role::Free));
            continue;
        };
        model.columns.push(column_of(entry, field, listed, source)?);
        if entry.role == ColumnUse::VersionNumber {
            model.first_number = entry.first;
        }
    }

    let mut roles = model.columns.iter().map(|column| column.role);
    if !roles.any(|role| matches!(role, Role::BusinessKey(_))) {
        return Err(msg!("model-needs-key", table = &table.name));
    }

    model.grain = grain_of(&model, design);
    if let Some(text) = &design.first_start {
        model.first_start = Some(read_first_start(text)?);
    }
    if let (Some(text), Some(end)) = (&design.open_end, model.position(Role::ValidTo)) {
        model.open_end = read_cell(text, &model.columns[end], &table.fields[end])?;
    }
    Ok(model)
}

fn column_of(
    entry: &DesignedColumn,
    field: &Field,
    listed: &[DesignedColumn],
    source: &TableSpec,
) -> Result<Column> {
    let mut column = Column::new(&field.name, role_of(entry, listed, source)?);
    if column.role == Role::ChangeDate {
        column.follows = changes_dated_by(entry, listed, source)?;
        if column.follows.is_empty() {
            column.role = Role::Free;
        }
    }
    if column.role.is_free() {
        return Ok(column);
    }

    column.storage = storage_of(column.role, field)?;
    column.cleaned = entry.cleaned.clone();
    column.starts_filled = entry.starts_filled;
    if let Some(text) = &entry.if_null {
        column.if_null = read_cell(text, &column, field)?;
    }
    column.flag_values = flag_values(entry, &column, field)?;
    Ok(column)
}

fn role_of(entry: &DesignedColumn, listed: &[DesignedColumn], source: &TableSpec) -> Result<Role> {
    let copied = || position_in(source, source_name(entry));
    let attribute = |scd_type| Ok(Role::Attribute(copied()?, scd_type));
    let is_beside = |role| {
        let mut others = listed.iter();
        others.any(|other| other.role == role && have_one_source(entry, other))
    };

    match entry.role {
        ColumnUse::Key => Ok(Role::BusinessKey(copied()?)),
        ColumnUse::Type0 => attribute(ScdType::Zero),
        ColumnUse::Type1 if is_beside(ColumnUse::Previous) => attribute(ScdType::Three),
        ColumnUse::Type1 => attribute(ScdType::One),
        ColumnUse::Type1Current => attribute(ScdType::OneCurrent),
        ColumnUse::Type2 if is_beside(ColumnUse::Current) => attribute(ScdType::Six),
        ColumnUse::Type2 => attribute(ScdType::Two),
        ColumnUse::Untracked => attribute(ScdType::Untracked),
        ColumnUse::Previous => Ok(Role::Previous(copied()?)),
        ColumnUse::Current => Ok(Role::Current(copied()?)),
        ColumnUse::SurrogateKey => Ok(Role::SurrogateKey),
        ColumnUse::ValidFrom => Ok(Role::ValidFrom),
        ColumnUse::ValidTo => Ok(Role::ValidTo),
        ColumnUse::CurrentFlag => Ok(Role::CurrentFlag),
        ColumnUse::VersionNumber => Ok(Role::VersionNumber),
        ColumnUse::Hash => Ok(Role::Hash),
        ColumnUse::DeletedFlag => Ok(Role::DeletedFlag),
        ColumnUse::DeletedAt => Ok(Role::DeletedAt),
        ColumnUse::ChangeDate => Ok(Role::ChangeDate),
        ColumnUse::Free => Ok(Role::Free),
    }
}

/// The column that a change date names, or else all whose previous values are kept.
fn changes_dated_by(
    entry: &DesignedColumn,
    listed: &[DesignedColumn],
    source: &TableSpec,
) -> Result<Vec<usize>> {
    if let Some(name) = &entry.of {
        return Ok(vec![position_in(source, name)?]);
    }

    let mut followed = Vec::new();
    for other in listed {
        // A previous value that has been set free still stands beside its attribute.
        let is_its_attribute =
            |third: &DesignedColumn| third.role != ColumnUse::Free && have_one_source(other, third);
        let is_set_free = other.role == ColumnUse::Free
            && other.of.is_some()
            && listed.iter().any(is_its_attribute);
        if other.role == ColumnUse::Previous || is_set_free {
            followed.push(position_in(source, source_name(other))?);
        }
    }
    Ok(followed)
}

fn storage_of(role: Role, field: &Field) -> Result<Storage> {
    let holds_times = matches!(
        role,
        Role::ValidFrom | Role::ValidTo | Role::ChangeDate | Role::DeletedAt
    );
    let is_number = matches!(field.ty, ValueType::Int | ValueType::Decimal(..));

    match field.ty {
        _ if role == Role::VersionNumber && !is_number => {
            Err(msg!("model-needs-number", column = &field.name))
        }
        ValueType::Date => Ok(Storage::Date),
        ValueType::Timestamp => Ok(Storage::Timestamp(rounding_of(field))),
        _ if holds_times && is_number => Ok(Storage::DateNumber),
        _ if holds_times => Err(msg!("model-needs-time", column = &field.name)),
        ValueType::Int => Ok(Storage::Decimal(0)),
        ValueType::Decimal(_, scale) => Ok(Storage::Decimal(scale)),
        ValueType::Float => Ok(Storage::Float),
        _ => Ok(Storage::Exact),
    }
}

/// The shortest step that a user's own column of timestamps holds exactly.
fn rounding_of(field: &Field) -> TimeDelta {
    let Some(declared) = &field.declared else {
        return TimeDelta::zero();
    };
    let steps = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 60_000_000];
    let mut steps = steps.into_iter().map(TimeDelta::microseconds);

    let some_midnight = NaiveDateTime::default() + TimeDelta::days(20_000);
    let is_held = |step: &TimeDelta| {
        let time = Value::from(some_midnight + *step);
        declared.stored(&time) == time
    };
    steps.find(is_held).unwrap_or_default()
}

/// A number says yes and no by 1 and 0, unless the design says otherwise. Text can't be guessed.
fn flag_values(
    entry: &DesignedColumn,
    column: &Column,
    field: &Field,
) -> Result<Option<(Value, Value)>> {
    let is_flag = matches!(column.role, Role::CurrentFlag | Role::DeletedFlag);
    let needs_values = || msg!("model-needs-flag-values", column = &field.name);

    let Some((yes, no)) = &entry.values else {
        return match field.ty {
            ValueType::Int | ValueType::Decimal(..) => Ok(Some((1.into(), 0.into()))),
            ValueType::Flag => Ok(None),
            _ if is_flag => Err(needs_values()),
            _ => Ok(None),
        };
    };
    let yes = read_cell(yes, column, field)?;
    let no = read_cell(no, column, field)?;
    if yes == no {
        return Err(needs_values());
    }
    Ok(Some((yes, no)))
}

/// Versions with no dates are told apart by the time of their load.
fn grain_of(model: &Dimension, design: &LoadDesign) -> Grain {
    let holds_days = |column: &Column| {
        matches!(column.role, Role::ValidFrom | Role::ValidTo)
            && matches!(column.storage, Storage::Date | Storage::DateNumber)
    };
    if design.whole_days || model.columns.iter().any(holds_days) {
        Grain::Day
    } else {
        Grain::Second
    }
}

/// A value as a design spells it, or as a user would for a column of this type.
fn read_cell(text: &str, column: &Column, field: &Field) -> Result<Value> {
    let value = match (field.ty, column.storage, read_moment(text)) {
        (_, Storage::Date | Storage::DateNumber | Storage::Timestamp(_), Some(time)) => {
            Some(column.at(time, Grain::Second))
        }
        (ValueType::Flag, ..) if text == "1" || text == "0" => Some((text == "1").into()),
        (ty, ..) => ty.read(text),
    };
    value.ok_or_else(|| msg!("lesson-cell", text = text, column = &field.name))
}

fn read_first_start(text: &str) -> Result<NaiveDateTime> {
    read_moment(text).ok_or_else(|| msg!("lesson-time", text = text))
}

/// A time, a date as the number 20260315, or one of PostgreSQL's two infinities.
fn read_moment(text: &str) -> Option<NaiveDateTime> {
    match text {
        "infinity" => Some(NaiveDate::MAX.into()),
        "-infinity" => Some(NaiveDate::MIN.into()),
        _ if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            read_time(&format!("{}-{}-{}", &text[..4], &text[4..6], &text[6..]))
        }
        _ => read_time(text),
    }
}

fn source_name(entry: &DesignedColumn) -> &str {
    entry.of.as_ref().unwrap_or(&entry.name)
}

fn have_one_source(a: &DesignedColumn, b: &DesignedColumn) -> bool {
    source_name(a).eq_ignore_ascii_case(source_name(b))
}

fn position_in(table: &TableSpec, name: &str) -> Result<usize> {
    let mut fields = table.fields.iter();
    fields
        .position(|field| field.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| msg!("model-no-column", table = &table.name, column = name))
}
