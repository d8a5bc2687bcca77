//! Puts an exercise together from its `exercise.toml` and its other files, and refuses settings
//! that contradict each other.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::answers::{self, AnswerForm};
use super::format::{ExerciseFile, StatedKey};
use super::parts::Part;
use super::report::take_report;
use super::{Result, TomlFile, days, is_of_solution, parts, promises, take_texts};
use crate::course::{
    Exercise, Extreme, Field, Files, History, LessonKind, LessonTables, Oracle, Parts, Source,
    Target, Text,
};
use crate::dialect::Dialect;
use crate::message::LanguageTag;
use crate::msg;
use crate::scd::{Ends, Grain, Key};

pub fn read(id: &str, toml: TomlFile, files: &mut Files) -> Result<Exercise> {
    let written: ExerciseFile = toml.parse()?;
    let kind = *written.kind.get_ref();
    let paths: Vec<String> = files.keys().cloned().collect();
    let (parts, own_tables) = read_tables(toml, &written, files)?;
    let first = &parts[0];

    let oracle = read_oracle(toml, &written, first.dimension.as_ref())?;
    for part in &parts {
        check_kind(toml, &written, &part.source, &part.example)?;
        check_fractions(toml, &written, part.dimension.as_ref())?;
    }
    let stated_keys = read_stated_keys(toml, &written, &first.source, &first.example)?;

    let dialects = match &written.dialects {
        Some(dialects) if !dialects.is_empty() => dialects.clone(),
        _ => Dialect::USUAL.into(),
    };
    let form = match written.command {
        Some(_) => AnswerForm::Project,
        None => AnswerForm::Script,
    };
    let stated_dates = written.stated_dates.iter().map(|date| toml.time(date));

    let texts = take_texts(files)?;
    let starters = answers::take_answers(files, "starter", &dialects, form)?;
    let mut solutions = BTreeMap::new();
    if !written.hide_solution || paths.iter().any(|path| is_of_solution(path)) {
        solutions = answers::take_answers(files, "solution", &dialects, form)?;
    }
    let mut observations = Vec::new();
    for entry in &written.observe {
        let mut observation = entry.get_ref().clone();
        observation.line = toml.line_of(entry);
        word_like_text(&mut observation.says, &texts);
        observations.push(observation);
    }
    let mut report = take_report(files)?;
    if let Some(report) = &mut report {
        word_like_text(&mut report.title, &texts);
    }

    let shared = Exercise {
        id: id.to_owned(),
        kind,
        texts,
        starters,
        solutions,
        hides_solution: written.hide_solution,
        paths,
        wrong: answers::take_wrong_answers(files, dialects[0], form)?,
        equivalent: written.equivalent.clone(),
        case_sensitive: written.case_sensitive && own_tables.is_none(),
        report,
        own_tables,
        setup: answers::take_scripts(files, "setup", &dialects),
        project: answers::take_folder(files, "project"),
        command: written.command.clone(),
        dialects,
        source: first.source.clone(),
        dimension: None,
        tables: Vec::new(),
        parts: Parts::default(),
        example: History::default(),
        oracle,
        observations,
        stated_keys,
        stated_dates: stated_dates.collect::<Result<_>>()?,
        may_have: written
            .may_have
            .iter()
            .map(|extreme| *extreme.get_ref())
            .collect(),
        reruns: written.reruns && kind == LessonKind::Load,
        atomic: written.atomic || first.is_atomic,
        ordered: written.ordered,
    };

    let parts = parts.into_iter().map(|part| Exercise {
        source: part.source,
        dimension: part.dimension,
        tables: part.tables,
        parts: part.place,
        example: part.example,
        ..shared.clone()
    });
    let exercise = Exercise::of_parts(parts.collect());
    if exercise.solutions.is_empty() && exercise.needs_solution() {
        return Err(answers::missing("solution", form));
    }
    promises::check_example(toml, &written, &exercise)?;
    Ok(exercise)
}

/// A request names only the language of the interface. But a page's bundle has just the text that is
/// being read, so that tells which of an author's sentences to use in any other language.
fn word_like_text(says: &mut BTreeMap<LanguageTag, String>, texts: &BTreeMap<LanguageTag, Text>) {
    if let (1, Some(language)) = (texts.len(), texts.keys().next())
        && !says.keys().all(LanguageTag::is_spoken)
        && let Some(nearest) = language.nearest(says.keys()).cloned()
    {
        says.retain(|own, _| *own == nearest);
    }
}

type Tables = (Vec<Part>, Option<Rc<dyn LessonTables>>);

#[cfg_attr(not(feature = "lessons"), allow(unused_variables))]
fn read_tables(toml: TomlFile, written: &ExerciseFile, files: &mut Files) -> Result<Tables> {
    #[cfg(feature = "lessons")]
    if let Some((part, tables)) = super::own_tables::read(toml, written, files)? {
        return Ok((vec![part], Some(tables)));
    }
    Ok((parts::read(toml, written)?, None))
}

/// The SCD model is the default wherever it can say what is expected: where the answer loads or
/// changes a dimension.
fn read_oracle(toml: TomlFile, written: &ExerciseFile, target: Option<&Target>) -> Result<Oracle> {
    let is_free_form = matches!(
        written.kind.get_ref(),
        LessonKind::Query | LessonKind::Script
    );
    let can_be_modelled = target.is_some() && !is_free_form;

    match written.expect {
        Some(Oracle::Model) if !can_be_modelled => {
            Err(toml.error(&written.kind, msg!("lesson-kind")))
        }
        Some(oracle) => Ok(oracle),
        None if can_be_modelled => Ok(Oracle::Model),
        None => Ok(Oracle::Solution),
    }
}

/// An answer that works every day needs a table to read. One that runs once has just one day.
fn check_kind(
    toml: TomlFile,
    written: &ExerciseFile,
    source: &Source,
    example: &History,
) -> Result<()> {
    let is_sound = if written.kind.get_ref().repeats() {
        !source.table.name.is_empty()
    } else {
        example.loads().len() == 1
    };

    if !is_sound {
        return Err(toml.error(&written.kind, msg!("lesson-kind")));
    }
    Ok(())
}

/// A task can state a key's values only if the last day of the past has that key.
fn read_stated_keys(
    toml: TomlFile,
    written: &ExerciseFile,
    source: &Source,
    example: &History,
) -> Result<Vec<Key>> {
    let last_past_rows = match example.days[..example.past].last() {
        Some(day) => day.rows.as_slice(),
        None => &[],
    };

    let mut keys = Vec::new();
    for stated in &written.stated_keys {
        let key: Key = match stated.get_ref() {
            StatedKey::Number(number) => vec![(*number).into()],
            StatedKey::Cells(cells) => {
                let parts: Vec<Field> = source.key_fields().into_iter().cloned().collect();
                days::read_row(cells, &parts).map_err(|message| toml.error(stated, message))?
            }
        };
        if !last_past_rows.iter().any(|row| source.key_of(row) == key) {
            return Err(toml.error(stated, msg!("lesson-stated-key")));
        }
        keys.push(key);
    }
    Ok(keys)
}

/// Where a version ends a second before the next, a fraction of a second would fall between them.
fn check_fractions(toml: TomlFile, written: &ExerciseFile, target: Option<&Target>) -> Result<()> {
    let Some(Target { model, .. }) = target else {
        return Ok(());
    };
    let ends_a_second_early = model.ends == Ends::Inclusive && model.grain == Grain::Second;

    for extreme in &written.may_have {
        if ends_a_second_early && *extreme.get_ref() == Extreme::Fractions {
            return Err(toml.error(extreme, msg!("lesson-fractions")));
        }
    }
    Ok(())
}
