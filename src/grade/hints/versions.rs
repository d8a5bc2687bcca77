//! Suspects that pick the wrong versions of a dimension.

use super::Case;
use crate::course::{LessonKind, ValueType};
use crate::message::Message;
use crate::msg;
use crate::scd::{Dimension, Ends, Role};
use crate::sql::Writer;
use crate::sql::mend::{Piece, Suspect};

impl Case<'_> {
    pub(super) fn model(&self) -> Option<&Dimension> {
        Some(&self.exercise.dimension.as_ref()?.model)
    }

    /// Empty if the dimension has no such column.
    pub(super) fn name_of(&self, role: Role) -> &str {
        let mut columns = self.model().into_iter().flat_map(|model| &model.columns);
        columns
            .find(|column| column.role == role)
            .map_or("", |column| &column.name)
    }

    /// As a script's words have it.
    pub(super) fn word_of(&self, role: Role) -> String {
        self.name_of(role).to_ascii_uppercase()
    }

    /// The words of the columns that say when a version held.
    pub(super) fn validity_columns(&self) -> String {
        let roles = [Role::ValidFrom, Role::ValidTo, Role::CurrentFlag];
        roles.map(|role| self.word_of(role)).join(" ")
    }

    /// The dates on which the task may want a version: those of its facts, and those that it states.
    fn dates_asked_about(&self) -> Vec<String> {
        let mut dates = Vec::new();
        for table in &self.exercise.tables {
            for field in &table.fields {
                if matches!(field.ty, ValueType::Date | ValueType::Timestamp) && !field.blank {
                    dates.push(field.name.clone());
                }
            }
        }
        if self.exercise.kind == LessonKind::Query {
            for time in &self.exercise.stated_dates {
                dates.push(format!("'{}'", time.date()));
            }
        }
        dates
    }

    /// Those that may want the version of such a date: a query's, and any other that names the facts.
    fn statements_about_dates(&self) -> Vec<Piece> {
        if self.dates_asked_about().is_empty() {
            return Vec::new();
        }
        let mut facts = String::new();
        for table in &self.exercise.tables {
            facts = format!("{facts} {}", table.name.to_ascii_uppercase());
        }

        let mut statements = self.statements();
        if self.exercise.kind != LessonKind::Query {
            statements.retain(|it| self.words.mentions(*it, &facts));
        }
        statements
    }

    /// The two conditions under which a version held on a date.
    fn held_on(&self, date: &str) -> [String; 2] {
        let (start, end) = (self.name_of(Role::ValidFrom), self.name_of(Role::ValidTo));
        let before = match self.model().map(|model| model.ends) {
            Some(Ends::Inclusive) => "<=",
            _ => "<",
        };
        [
            format!("{start} <= {date}"),
            format!("({date} {before} {end} OR {end} IS NULL)"),
        ]
    }

    /// Whether a piece is just the column where a version ends.
    fn is_end(&self, piece: Piece) -> bool {
        self.words.is_column(piece) && self.words.is(piece.last, &self.word_of(Role::ValidTo))
    }

    /// For `x BETWEEN a AND b`, its three parts.
    fn between(&self, condition: Piece) -> Option<[Piece; 3]> {
        let (value, bounds) = self.words.sides(condition, "BETWEEN")?;
        let (lower, upper) = self.words.sides(bounds, "AND")?;
        Some([value, lower, upper])
    }
}

/// `order_date < valid_to` or `order_date BETWEEN valid_from AND valid_to`
pub fn open_end(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        let upper_bounds = [
            words.sides(condition, "< <=").map(|(_, right)| right),
            words.sides(condition, "> >=").map(|(left, _)| left),
            case.between(condition).map(|[_, _, upper]| upper),
        ];
        for end in upper_bounds.into_iter().flatten() {
            if case.is_end(end) {
                let end = words.text(end);
                let mended = format!("({} OR {end} IS NULL)", words.text(condition));
                let edit = words.replace(condition, &mended);
                suspects.push(words.suspect(condition, msg!("hint-open-end", end = end), &[edit]));
            }
        }
    }
    suspects
}

/// BETWEEN, where a version ends on the day when the next starts.
pub fn between_half_open(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        if let Some(parts) = case.between(condition)
            && words.mentions(parts[2], &case.word_of(Role::ValidTo))
        {
            let [value, lower, upper] = parts.map(|part| words.text(part));
            let mended = format!("({value} >= {lower} AND {value} < {upper})");
            let message = msg!("hint-between", end = case.name_of(Role::ValidTo));
            suspects.push(words.suspect(condition, message, &[words.replace(condition, &mended)]));
        }
    }
    suspects
}

/// `ON d.customer_id = o.customer_id AND d.is_current`
pub fn current_for_a_date(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        let tests_flag = !words
            .find_outermost(condition, &case.word_of(Role::CurrentFlag))
            .is_empty();
        let tests_end = words
            .sides(condition, "IS")
            .is_some_and(|(left, right)| case.is_end(left) && words.is(right.first, "NULL"));
        if words.is_choice(condition) || !(tests_flag || tests_end) {
            continue;
        }

        for date in case.dates_asked_about() {
            let edit = words.replace(condition, &case.held_on(&date).join(" AND "));
            let message = msg!("hint-current-for-a-date", date = date);
            suspects.push(words.suspect(condition, message, &[edit]));
        }
    }
    suspects
}

/// A join on the key alone, or one that tests only one end of a version.
pub fn dates_not_tested(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for statement in case.statements_about_dates() {
        for date in case.dates_asked_about() {
            let (mut columns, mut tests) = (Vec::new(), Vec::new());
            for (role, test) in [Role::ValidFrom, Role::ValidTo]
                .into_iter()
                .zip(case.held_on(&date))
            {
                let word = case.word_of(role);
                if !word.is_empty() && !words.mentions(statement, &word) {
                    columns.push(case.name_of(role));
                    tests.push(test);
                }
            }

            for keyword in statement.positions() {
                if words.is(keyword, "ON WHERE") && !tests.is_empty() {
                    let message = msg!(
                        "hint-dates-not-tested",
                        columns = columns.join(", "),
                        date = &date
                    );
                    suspects.push(narrowed(case, keyword, &tests.join(" AND "), message));
                }
            }
        }
    }
    suspects
}

/// `FROM customers`, where the database keeps that table's history.
pub fn history_not_read(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let source = case.exercise.source.table.name.to_ascii_uppercase();
    let mut suspects = Vec::new();
    for table in words.find(&source) {
        if words.is(table - 1, "FROM .") && !words.find("SYSTEM_VERSIONING").is_empty() {
            let edit = words.after(table, "FOR SYSTEM_TIME ALL");
            suspects.push(words.suspect(table.into(), msg!("hint-history-not-read"), &[edit]));
        }
    }
    suspects
}

/// A step of a load that finds a key's rows by the key alone.
pub fn closed_versions_too(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let Some(model) = case.model().filter(|model| model.has(Role::ValidTo)) else {
        return Vec::new();
    };
    let end = case.name_of(Role::ValidTo);
    let is_open = match model.open_end.is_null() {
        true => format!("{end} IS NULL"),
        false => format!(
            "{end} = {}",
            Writer::new(case.dialect).literal(&model.open_end)
        ),
    };

    let mut suspects = Vec::new();
    // Where the task asks about a date, the current version may be the right one by luck.
    let about_dates = case.statements_about_dates();
    for keyword in words.find("ON WHERE") {
        let is_about_date = about_dates
            .iter()
            .any(|it| it.positions().contains(&keyword));
        if !is_about_date && !words.mentions(words.clause(keyword), &case.validity_columns()) {
            suspects.push(narrowed(
                case,
                keyword,
                &is_open,
                msg!("hint-closed-versions-too"),
            ));
        }
    }
    suspects
}

/// An ON or a WHERE that would be mended by one more test.
pub(super) fn narrowed(case: &Case, keyword: usize, test: &str, message: Message) -> Suspect {
    let words = &case.words;
    let clause = words.clause(keyword);
    let edits = [
        words.after(keyword, "("),
        words.after(clause.last, &format!(") AND {test}")),
    ];
    words.suspect(Piece::new(keyword, clause.last), message, &edits)
}
