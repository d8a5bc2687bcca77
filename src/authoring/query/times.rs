//! The dates around which a query's hidden histories gather, and the day on which it runs.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

use super::Study;
use crate::course::read_time;
use crate::protocol::LoadDesign;
use crate::review::lesson::{FactsEntry, time_in};
use crate::value::Value;

/// Outside these, a date stands for "always" or "never".
const REAL_YEARS: std::ops::Range<i32> = 1971..2090;
const MOST_DATES: usize = 6;
const YEAR_WORDS: [&str; 4] = ["year", "yy", "yyyy", "date_part"];

impl Study<'_> {
    /// Shortly after all that the samples and the solution speak of.
    pub(super) fn today(&self) -> NaiveDateTime {
        let rows = self.tables().iter().flat_map(|own| own.table.rows.iter());
        let sampled = rows.flat_map(|row| row.cells.iter().filter_map(time_in));
        let times = sampled.chain(self.dates_in_solution()).filter(is_real);

        let latest = times
            .max()
            .unwrap_or_else(|| self.given.subject.first_day());
        latest.date().and_time(NaiveTime::MIN) + TimeDelta::days(10) + TimeDelta::hours(9)
    }

    pub(super) fn stated_dates(&self, design: &LoadDesign, facts: &[FactsEntry]) -> Vec<String> {
        let mut dates = self.dates_in_solution();

        // An inclusive end falls on such a time only if the next version starts one step later.
        if let Some(micros) = design.end_step.filter(|_| !design.whole_days) {
            let step = TimeDelta::microseconds(micros.into());
            dates = dates
                .iter()
                .flat_map(|time| [*time, *time + step])
                .collect();
        }

        // Where a calendar table lists the facts' dates, it is the versions that must come to them.
        for entry in facts {
            let table = self.given.subject.table(&entry.table);
            let (Some(table), Some(date)) = (table, &entry.date) else {
                continue;
            };
            let mut others = self.tables().iter().filter(|it| it.path != table.path);
            let is_listed = others.any(|other| {
                let is_calendar = other
                    .table
                    .rows
                    .first()
                    .and_then(|it| time_in(&it.cells[0]));
                let refers = self.given.subject.database.refers(&table.path, &other.path);
                is_calendar.is_some() && (refers || other.column_names()[0] == *date)
            });
            let column = table.column_names().iter().position(|it| it == date);
            if let Some(column) = column.filter(|_| is_listed) {
                let cells = table.table.rows.iter().map(|row| &row.cells[column]);
                dates.extend(cells.filter_map(time_in).take(2));
            }
        }

        let mut spelled = Vec::new();
        for time in dates {
            let text = time.to_string().trim_end_matches(" 00:00:00").to_owned();
            if !spelled.contains(&text) && spelled.len() < MOST_DATES {
                spelled.push(text);
            }
        }
        spelled
    }

    fn dates_in_solution(&self) -> Vec<NaiveDateTime> {
        let speaks_of_years = YEAR_WORDS.iter().any(|word| self.mentions.has(word));

        let mut dates = Vec::new();
        for literal in self.mentions.literals() {
            match literal.parse::<i32>() {
                Ok(year) if speaks_of_years && REAL_YEARS.contains(&year) => {
                    let new_years = [year, year + 1].map(|it| NaiveDate::from_yo_opt(it, 1));
                    dates.extend(new_years.into_iter().flatten().map(NaiveDateTime::from));
                }
                Ok(number) => dates.extend(time_in(&Value::from(number))),
                Err(_) => dates.extend(read_time(literal).or(read_time(&format!("{literal}-01")))),
            }
        }
        dates.retain(is_real);
        dates
    }
}

fn is_real(time: &NaiveDateTime) -> bool {
    REAL_YEARS.contains(&time.year())
}
