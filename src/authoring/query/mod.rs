//! The draft of an exercise whose answer is a query.
//!
//! No experiment can tell how a dimension is kept from a query on it, so that is read from its
//! sample rows. Hidden histories have NULLs, gaps and facts with no version only where the samples
//! do, or where the solution plainly cares.

mod dimension;
mod facts;
mod soundness;
mod times;

use self::dimension::Sampled;
use super::text;
use super::{Draft, Order, Result};
use crate::msg;
use crate::protocol::{ColumnUse, DesignSentence, ReviewVerdict, TableNames};
use crate::review::design_file::write::{comment, list, setting};
use crate::review::lesson::{FactsEntry, GivenTables, Mentions};
use crate::review::subject::{LOAD_FILE, OwnTable};
use crate::review::{Report, Spellings, write_in_lesson};
use crate::sql::{LocatedError, Options, Session};

/// The tables and the solution, as far as they have been understood.
struct Study<'a> {
    order: &'a Order<'a>,
    given: GivenTables,
    mentions: Mentions,
}

pub fn draft(order: &Order) -> Result<Draft> {
    let request = &order.request.review;
    let given = GivenTables::new(order.dialect, &request.tables);
    let study = Study {
        order,
        given: given.map_err(|error| order.refusal(error))?,
        mentions: Mentions::new(&request.load, order.dialect),
    };

    // A form offers its choices from these, after a question too.
    let tables = study.tables().iter().map(|table| TableNames {
        name: table.name.clone(),
        columns: table.column_names(),
    });
    let mut drafted = study.draft();
    match &mut drafted {
        Ok(draft) => draft.report.tables = tables.collect(),
        Err(report) => report.tables = tables.collect(),
    }
    drafted
}

impl Study<'_> {
    fn draft(&self) -> Result<Draft> {
        let (order, request) = (self.order, &self.order.request.review);
        let has_rows_on_samples = self.run_on_samples()?;
        let dimension = self.find_dimension()?;
        let facts = self.find_facts(&dimension)?;

        let spellings = Spellings::new(&self.given.subject, &dimension.design.dimension);
        let name = spellings.in_text(&dimension.table.name);
        let path = spellings.in_text(&dimension.table.path);
        let question = text::opening_comment(&request.load);
        let bundle_with = |sorting: Option<&str>, plain: &[String]| {
            order.bundle(
                self.toml(&dimension, &facts, sorting.is_some(), plain),
                request.tables.clone(),
                text::starter(&msg!("make-starter-query"), &path, order.phrases),
                text::of_query(&name, question.as_deref(), sorting, order.phrases),
            )
        };

        let mut notes = Vec::new();
        if question.is_none() {
            notes.push(msg!("make-no-question"));
        }
        if !has_rows_on_samples {
            notes.push(msg!("make-empty-result"));
        }
        let exercise_with = |plain: &[String]| order.read(&bundle_with(None, plain));
        let plain = soundness::plain_columns(order, exercise_with)?;
        if !plain.is_empty() {
            let columns = spellings.in_text(&plain.join(", "));
            notes.push(msg!("make-plain-columns", columns = columns));
        }
        let exercise = exercise_with(&plain)?;
        let sorting = soundness::require(order, &exercise, &mut notes)?;
        let bundle = bundle_with(sorting.as_deref(), &plain);

        let as_sentence = |rule| DesignSentence {
            column: None,
            text: order.phrases.say(&rule),
            is_surprising: false,
        };
        let rules = order.read(&bundle)?.rules().into_iter();
        let message = order.phrases.say(&msg!("make-query-passed"));
        let report = Report {
            description: rules.map(as_sentence).collect(),
            design: Some(dimension.design),
            ..Report::new(ReviewVerdict::Pass, message)
        };
        Ok(Draft {
            bundle,
            report,
            notes,
        })
    }

    /// Gives whether the solution finds any row.
    fn run_on_samples(&self) -> Result<bool> {
        let subject = &self.given.subject;
        let in_solution = |error| {
            let file = Some(LOAD_FILE.to_owned());
            self.order.refusal(LocatedError { error, file })
        };

        let installed =
            subject.as_one_run(&self.order.request.review.load, subject.database.clone());
        let installed = installed.map_err(|located| in_solution(located.error))?;
        let mut session = Session::new(installed.database, self.today(), Options::default());
        let reports = session.run(&installed.script);
        if let Some(error) = reports.iter().find_map(|report| report.error.clone()) {
            return Err(in_solution(error));
        }

        let result = reports.iter().rev().find_map(|report| report.rows());
        Ok(result.is_some_and(|(_, rows)| !rows.is_empty()))
    }

    fn tables(&self) -> &[OwnTable] {
        &self.given.subject.tables
    }

    fn toml(
        &self,
        dimension: &Sampled,
        facts: &[FactsEntry],
        is_ordered: bool,
        plain: &[String],
    ) -> String {
        let phrases = self.order.phrases;
        let mut toml = self.order.toml_head("query");
        toml += &format!("ordered = {is_ordered}\n");

        let dates = self.stated_dates(&dimension.design, facts);
        toml += &comment(msg!("make-toml-dates"), phrases);
        toml += &format!(
            "stated_dates = {}\n",
            list(dates.iter().map(String::as_str))
        );

        let nullable = self.nullable_columns(dimension, facts);
        toml += &comment(msg!("make-toml-nulls"), phrases);
        toml += &format!(
            "may_be_null = {}\n",
            list(nullable.iter().map(String::as_str))
        );
        toml += &comment(msg!("make-toml-plain"), phrases);
        toml += &format!(
            "plain_columns = {}\n",
            list(plain.iter().map(String::as_str))
        );

        toml += "\n";
        toml += &comment(msg!("make-toml-design"), phrases);
        toml += &write_in_lesson(&dimension.design, phrases);

        for entry in facts {
            toml += "\n[[facts]]\n";
            toml += &setting("table", &entry.table);
            if !entry.key.is_empty() {
                toml += &format!("key = {}\n", list(entry.key.iter().map(String::as_str)));
            }
            for (key, column) in [
                ("surrogate_key", &entry.surrogate_key),
                ("date", &entry.date),
            ] {
                if let Some(column) = column {
                    toml += &setting(key, column);
                }
            }
            toml += &comment(msg!("make-toml-orphans"), phrases);
            toml += &format!("orphans = {}\n", entry.orphans);
        }

        toml += "\n[[days]]\n";
        toml += &comment(msg!("make-toml-today"), phrases);
        toml + &setting("at", &self.today().to_string())
    }

    /// Teachers seldom write NOT NULL, so its absence alone is no sign that NULLs are meant.
    fn nullable_columns(&self, dimension: &Sampled, facts: &[FactsEntry]) -> Vec<String> {
        let mut nullable = Vec::new();
        let mut consider = |table: &OwnTable, name: &str, is_key: bool| {
            let Some(position) = table.column_names().iter().position(|it| it == name) else {
                return;
            };
            let rows = table.table.rows.iter().map(|row| &row.cells);
            let mut samples = rows.filter(|cells| !table.is_standing(cells));
            let is_meant = samples.any(|cells| cells[position].is_null())
                || (!is_key && self.minds_null_in(name));
            if is_meant && !table.table.columns[position].not_null {
                nullable.push(format!("{}.{name}", table.name));
            }
        };

        for column in &dimension.design.columns {
            if column.role.is_copy() && column.role != ColumnUse::Key && column.of.is_none() {
                consider(dimension.table, &column.name, false);
            }
        }
        for entry in facts {
            let Some(table) = self.given.subject.table(&entry.table) else {
                continue;
            };
            // After an outer join, a test of a key for NULL is about the join.
            for (position, name) in table.column_names().iter().enumerate() {
                let refers = entry.key.contains(name) || entry.surrogate_key.as_ref() == Some(name);
                consider(table, name, refers || position == 0);
            }
        }
        nullable
    }

    fn minds_null_in(&self, column: &str) -> bool {
        const FILLERS: [&str; 4] = ["coalesce", "isnull", "ifnull", "nvl"];
        let mentions = &self.mentions;
        mentions.has_words(&[column, "is"])
            || mentions.has_words(&[column, "<=>"])
            || mentions.is_first_argument(column, &FILLERS)
    }
}
