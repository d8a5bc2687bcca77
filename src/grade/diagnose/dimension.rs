//! Explains a wrong dimension by one of its keys: first by which rows it has, and failing that by
//! its first wrong cell.

use chrono::TimeDelta;

use super::cells::WrongCell;
use super::key_evidence::KeyEvidence;
use super::{Evidence, as_tuple, missed_change, rows};
use crate::diagnosis::Diagnosis;
use crate::grade::{Difference, Explanation};
use crate::message::Message;
use crate::msg;
use crate::scd::{Grain, Missing, Role, Row, ScdType};
use crate::sql::Writer;
use crate::value::Value;

const MOST_VALUES_SHOWN: usize = 5;

pub fn diagnose(evidence: &Evidence, difference: &Difference) -> Option<Explanation> {
    let key = KeyEvidence::new(evidence, difference)?;
    if let Some(explanation) = super::conventions::diagnose(evidence, &key, &difference.name) {
        return Some(explanation);
    }

    let (diagnosis, cell) = match (rows::diagnose(&key), WrongCell::first_of(&key)) {
        (Some(diagnosis), _) => (diagnosis, None),
        (None, Some(cell)) => (cell.diagnose(), Some(cell)),
        (None, None) => (Diagnosis::ExtraVersion, None),
    };
    let wording = Wording {
        key: &key,
        cell: cell.as_ref(),
        difference,
        writer: evidence.checker.fixture().writer(),
    };
    Some(wording.explain(diagnosis))
}

/// What a second run did to the first key that it changed. The sentence still lacks `$diagnosis`.
pub fn effect_of_rerun(evidence: &Evidence, difference: &Difference) -> Option<Explanation> {
    if evidence.exercise().dimension.as_ref()?.table.name != difference.name {
        return None;
    }
    let key = KeyEvidence::new(evidence, difference)?;

    let (sentence, cell) = if key.actual.len() == key.expected.len() {
        (msg!("with-rerun-cell"), Some(WrongCell::first_of(&key)?))
    } else {
        (msg!("with-rerun-rows"), None)
    };
    let wording = Wording {
        key: &key,
        cell: cell.as_ref(),
        difference,
        writer: evidence.checker.fixture().writer(),
    };
    Some(wording.fill_in(Explanation::worded(Diagnosis::RerunChangesData, sentence)))
}

/// Chooses the sentence for a diagnosis, and fills it in.
struct Wording<'a> {
    key: &'a KeyEvidence<'a>,
    /// If the diagnosis is of a cell.
    cell: Option<&'a WrongCell<'a>>,
    difference: &'a Difference,
    writer: Writer,
}

impl Wording<'_> {
    fn explain(&self, diagnosis: Diagnosis) -> Explanation {
        self.fill_in(match self.special_sentence(diagnosis) {
            Some(sentence) => Explanation::worded(diagnosis, sentence),
            None => Explanation::new(diagnosis),
        })
    }

    /// Gives every variable that a sentence about a dimension may use. The top of `grade.ftl` has
    /// phrases that are made of them, such as `the-change` and `the-cell`.
    fn fill_in(&self, explanation: Explanation) -> Explanation {
        let key = self.key;
        let column = self.column_of_change();
        let explanation = explanation
            .with("who", self.who())
            .with("table", &self.difference.name)
            .with("column", &key.field(column).name)
            .with("old", literal_in(key.old.as_ref(), column))
            .with("new", literal_in(key.new.as_ref(), column))
            .with("was", self.attributes_of(key.old.as_ref()))
            .with("is", self.attributes_of(key.new.as_ref()))
            .with("wanted", key.expected.len())
            .with("got", key.actual.len())
            .with("open", key.count_open(&key.actual))
            .with("current", self.test_of_current_rows())
            .with(
                "null",
                key.first_null_column().map_or("", |it| &key.field(it).name),
            )
            .with("flag", self.name_of(Role::CurrentFlag))
            .with("end", self.name_of(Role::ValidTo))
            .with("kind", self.kind_of_table())
            .with("version", self.cell.map_or(1, |cell| cell.row + 1))
            .with("versions", self.cell.map_or(1, |_| key.actual.len()));

        let Some(cell) = self.cell else {
            return explanation
                .with("cell", "")
                .with("expected", "")
                .with("actual", "");
        };
        explanation
            .with("cell", &self.difference.columns[cell.column])
            .with(
                "expected",
                self.writer.stored_value(cell.expected).literal(),
            )
            .with("actual", self.writer.stored_value(cell.actual).literal())
    }

    /// Beside a history table there is a current one, which may well have the change.
    fn kind_of_table(&self) -> &'static str {
        match &self.key.exercise.dimension {
            Some(target) if target.current.is_some() => "history",
            _ => "dimension",
        }
    }

    /// For the cases of which a diagnosis's own sentence would say something false.
    fn special_sentence(&self, diagnosis: Diagnosis) -> Option<Message> {
        let key = self.key;
        match diagnosis {
            _ if self.is_missed_only_in_part(diagnosis) => Some(msg!("diagnosis-missed-in-part")),
            Diagnosis::WrongDuplicateKept if self.cell.is_none() => {
                Some(msg!("diagnosis-latest-duplicate-missed"))
            }
            Diagnosis::DuplicatesNotResolved
                if key.model.has_versions() && key.count_open(&key.actual) <= 1 =>
            {
                Some(msg!("diagnosis-version-of-passing-row"))
            }
            Diagnosis::EndDateConvention if key.model.grain == Grain::Second => {
                Some(msg!("diagnosis-end-time-convention"))
            }
            Diagnosis::NewCustomerForgotten if self.is_more_than_a_new_key() => {
                Some(msg!("diagnosis-new-customer-sometimes"))
            }
            Diagnosis::NoCurrentRow if key.actual.len() > key.before.len() => {
                Some(msg!("diagnosis-new-row-not-current"))
            }
            Diagnosis::NoCurrentRow if key.expected.len() == key.before.len() => {
                Some(msg!("diagnosis-should-stay-open"))
            }
            Diagnosis::TwoCurrentRows if key.actual.len() == key.before.len() => {
                Some(msg!("diagnosis-two-left-open"))
            }
            Diagnosis::UnknownRow
                if key.before.is_empty() && key.new.is_some() && key.old.is_none() =>
            {
                Some(msg!("diagnosis-row-not-asked-for"))
            }
            Diagnosis::HistoryLost if self.is_overwritten_in_place() => {
                Some(msg!("diagnosis-overwritten-in-place"))
            }
            Diagnosis::HistoryLost if key.is_untouched() => {
                Some(msg!("diagnosis-version-not-made"))
            }
            Diagnosis::ExtraVersion if key.old.is_some() && key.new.is_none() => {
                Some(msg!("diagnosis-row-added-for-delete"))
            }
            Diagnosis::FlagDisagrees if key.is_untouched() && key.model.has(Role::ValidTo) => {
                Some(msg!("diagnosis-flag-still-disagrees"))
            }
            Diagnosis::FlagDisagrees => self.explain_unknown_flag().or_else(|| {
                let has_no_end = !key.model.has(Role::ValidTo);
                has_no_end.then(|| msg!("diagnosis-flag-wrong"))
            }),
            Diagnosis::DeleteMissed
                if !key.model.has_versions() && key.model.missing == Missing::Close =>
            {
                Some(msg!("diagnosis-row-not-deleted"))
            }
            Diagnosis::WrongValue if self.cell.is_some_and(WrongCell::is_ignored_and_was_set) => {
                Some(msg!("diagnosis-ignored-column-changed"))
            }
            Diagnosis::WrongValue if self.cell.is_some_and(WrongCell::differs_in_case_alone) => {
                Some(msg!("diagnosis-wrong-case"))
            }
            Diagnosis::WrongValue if !self.cell?.belongs_in_another_column() => {
                Some(msg!("diagnosis-other-value"))
            }
            Diagnosis::MissedReturn if !key.model.has_versions() => {
                Some(msg!("diagnosis-missed-return-in-place"))
            }
            Diagnosis::MissedNullChange if self.is_overwritten_with_null() => {
                Some(msg!("diagnosis-null-not-written"))
            }
            Diagnosis::ComparedBeforeCleaning => {
                let (source, stored) = key.first_cleaned_value()?;
                Some(msg!(
                    diagnosis.sentence_id(),
                    source = &key.field(source).name,
                    raw = literal_in(key.new.as_ref(), source),
                    stored = stored.literal(),
                ))
            }
            _ => None,
        }
    }

    /// Whether a change that should make a version has taken the old value's place.
    fn is_overwritten_in_place(&self) -> bool {
        let (key, changed) = (self.key, self.column_of_change());
        let (Some(old), Some(new)) = (&key.old, &key.new) else {
            return false;
        };
        let mut columns = key.model.columns.iter();
        let Some(position) = columns.position(|column| {
            matches!(column.role, Role::Attribute(source, scd_type)
                if source == changed && scd_type.makes_versions())
        }) else {
            return false;
        };

        let count = |rows: &[Row], values: &Row| {
            let cell = key.model.columns[position].written(&values[changed]);
            rows.iter().filter(|row| row[position] == cell).count()
        };
        key.actual.len() == key.before.len()
            && count(&key.actual, old) < count(&key.before, old)
            && count(&key.actual, new) > count(&key.before, new)
    }

    /// There the value may be compared well, and then lost to a COALESCE.
    fn is_overwritten_with_null(&self) -> bool {
        let (key, changed) = (self.key, self.column_of_change());
        let mut versioned = key.model.attributes(ScdType::makes_versions);
        key.new.as_ref().is_some_and(|new| new[changed].is_null())
            && !versioned.any(|column| column == changed)
    }

    /// For a flag that was set, but to neither of its two values, as 'n' is for 'N'.
    fn explain_unknown_flag(&self) -> Option<Message> {
        let position = self.key.model.position(Role::CurrentFlag)?;
        let (yes, no) = self.key.model.columns[position].flag_values.as_ref()?;

        let mut written = self.key.actual.iter().map(|row| &row[position]);
        let unknown = written.find(|cell| !cell.is_null() && *cell != yes && *cell != no)?;
        Some(msg!(
            "diagnosis-flag-unknown",
            written = unknown.literal(),
            yes = yes.literal(),
            no = no.literal(),
        ))
    }

    /// How a query would pick them, such as `status = 'ACTIVE'` or `valid_to IS NULL`.
    fn test_of_current_rows(&self) -> String {
        let model = self.key.model;
        let (role, value) = match model.position(Role::CurrentFlag) {
            Some(flag) if !model.has(Role::ValidTo) => {
                (Role::CurrentFlag, model.columns[flag].flag(true))
            }
            _ => (Role::ValidTo, model.open_end.clone()),
        };

        let name = self.name_of(role);
        match self.writer.stored_value(&value) {
            Value::Null => format!("{name} IS NULL"),
            value => format!("{name} = {}", value.literal()),
        }
    }

    /// Empty if the dimension has no such column.
    fn name_of(&self, role: Role) -> &str {
        let model = self.key.model;
        model
            .position(role)
            .map_or("", |column| &model.columns[column].name)
    }

    /// A change can be written to its own column and still be missed in one that follows it.
    fn is_missed_only_in_part(&self, diagnosis: Diagnosis) -> bool {
        let key = self.key;
        let (Some(new), Some(_)) = (&key.new, self.cell) else {
            return false;
        };
        if missed_change::by_its_values(key) != Some(diagnosis) {
            return false;
        }

        let changed = self.column_of_change();
        for (position, column) in key.model.columns.iter().enumerate() {
            if let Role::Attribute(source, _) = column.role
                && source == changed
                && key
                    .actual
                    .iter()
                    .any(|row| row[position] == column.written(&new[changed]))
            {
                return true;
            }
        }
        false
    }

    /// Whether shrinking has left something besides the new key, so that the answer does add new
    /// keys in simpler cases.
    fn is_more_than_a_new_key(&self) -> bool {
        let key = self.key;
        let mut events = key.scenario.iter().flat_map(|scenario| &scenario.events);
        key.has_other_keys()
            || key.has_several_rows_today()
            || key.first_null_column().is_some()
            || events.any(|event| event.age > TimeDelta::days(1))
    }

    /// The source's column to speak of: the one that the wrong cell follows if it has changed, or
    /// else one that has changed, a versioned one first, or else the first that is NULL.
    fn column_of_change(&self) -> usize {
        let changed = &self.key.changed;
        if let Some(followed) = self.cell.and_then(WrongCell::source_column)
            && changed.contains(&followed)
        {
            return followed;
        }
        let tracked = self.key.model.attributes(ScdType::makes_versions);
        let mut tracked = tracked.filter(|column| changed.contains(column));
        match tracked.next().or(changed.first().copied()) {
            Some(first) => first,
            None => self.key.first_null_column().unwrap_or(0),
        }
    }

    /// "Marc (customer_id 1)", or just "sku 'A1', market 'FR'".
    fn who(&self) -> String {
        let key = self.key.model.name_key(&self.key.key);
        match self.name() {
            Some(name) => format!("{name} ({key})"),
            None => key,
        }
    }

    /// The key's first attribute, if that is one of the lesson's own texts and so reads as a name.
    fn name(&self) -> Option<&str> {
        let key = self.key;
        let column = *key.exercise.source.attributes().first()?;
        let value = &key.old.as_ref().or(key.new.as_ref())?[column];
        if key.exercise.source.own.is_some() || !key.field(column).values.contains(value) {
            return None;
        }
        value.as_text()
    }

    fn attributes_of(&self, row: Option<&Row>) -> String {
        // A wide row would hide the few values that matter.
        let mut columns = self.key.exercise.source.attributes();
        if columns.len() > MOST_VALUES_SHOWN {
            columns.clone_from(&self.key.changed);
        }
        match row {
            Some(row) => as_tuple(columns.into_iter().map(|column| &row[column])),
            None => as_tuple([]),
        }
    }
}

fn literal_in(row: Option<&Row>, column: usize) -> String {
    row.map(|row| row[column].literal()).unwrap_or_default()
}
