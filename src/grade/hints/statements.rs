//! Suspects outside conditions: statements' lists, the texts that they quote, and what they did.

use super::Case;
use crate::course::{Answer, LessonKind};
use crate::diagnosis::Diagnosis;
use crate::msg;
use crate::span::Span;
use crate::sql::Database;
use crate::sql::mend::slips::{all_at_once, end_of_name};
use crate::sql::mend::{Piece, Suspect, Words};

/// `SET city = 'Lyon', previous_city = city`. Turning the list round changes nothing in a dialect
/// that reads all the old values first.
pub fn read_after_assignment(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for keyword in words.find("SET UPDATE") {
        let list = words.clause(keyword);
        let assignments = words.split(list, ",");
        let backwards: Vec<&str> = assignments.iter().rev().map(|it| words.text(*it)).collect();

        let mut assigned = String::new();
        for assignment in &assignments {
            let Some((column, value)) = words.sides(*assignment, "=") else {
                continue;
            };
            let is_own = |at: usize| {
                !words.is(at - 1, ".") || words.word(at - 2) == words.word(column.first)
            };
            if let Some(read) = value
                .positions()
                .find(|at| words.is(*at, &assigned) && is_own(*at))
            {
                let message = msg!(
                    "hint-read-after-assignment",
                    column = words.text(read.into())
                );
                let edit = words.replace(list, &backwards.join(", "));
                suspects.push(words.suspect(*assignment, message, &[edit]));
                break;
            }
            assigned = format!("{assigned} {}", words.word(column.last));
        }
    }
    suspects
}

/// `'lyon'` or `'Lyons'`, where the data has `'Lyon'`.
pub fn misspelt_text(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let known = texts_of_task(case);
    let (mut places, mut edits, mut meant_first) = (Vec::new(), Vec::new(), None);
    for at in words.all().positions() {
        let written = words.text(at.into());
        if !written.starts_with('\'') || known.iter().any(|text| text == written) {
            continue;
        }
        if let Some(meant) = known.iter().find(|text| is_slip_for(written, text)) {
            places.push(at.into());
            edits.push(words.replace(at.into(), meant));
            meant_first = meant_first.or(Some(meant.as_str()));
        }
    }
    let message = msg!("hint-misspelt-text", text = meant_first.unwrap_or_default());
    all_at_once(words, &places, &edits, message)
}

/// Those of the example and the solution, in quotes. A counterexample's may be odd on purpose.
fn texts_of_task(case: &Case) -> Vec<String> {
    let mut texts = Vec::new();
    if let Some(Answer::Sql(sql)) = case.exercise.solutions.get(&case.dialect) {
        let solution = Words::of(sql, case.dialect);
        for at in solution.all().positions() {
            texts.push(solution.text(at.into()).to_owned());
        }
    }
    for value in case
        .exercise
        .example
        .days
        .iter()
        .flat_map(|day| &day.rows)
        .flatten()
    {
        texts.push(value.literal());
    }

    // A date is no word, and is one digit away from the next.
    texts.retain(|text| text.starts_with('\'') && text.contains(char::is_alphabetic));
    texts
}

/// Both are in quotes. A short text is one letter away from too many others.
fn is_slip_for(written: &str, meant: &str) -> bool {
    let most_edits = usize::from(meant.len() >= "'four'".len());
    strsim::damerau_levenshtein(&written.to_lowercase(), &meant.to_lowercase()) <= most_edits
}

/// `SELECT name city`
pub fn column_read_as_alias(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for select in words.find("SELECT") {
        for item in words.split(words.clause(select), ",") {
            let column = Piece::new(item.first, item.last - 1);
            let has_alias = words.is_name(item.last) && words.is_column(column);
            if has_alias && case.diagnosis == Diagnosis::WrongColumns {
                let message = msg!("hint-column-as-alias", name = words.text(item.last.into()));
                suspects.push(words.suspect(item, message, &[words.before(item.last, ",")]));
            }
        }
    }
    suspects
}

pub fn union_drops_rows(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for union in words.find("UNION") {
        if !words.is(union + 1, "ALL") {
            let edit = words.after(union, "ALL");
            suspects.push(words.suspect(union.into(), msg!("hint-union"), &[edit]));
        }
    }
    suspects
}

/// `INSERT … SELECT customer_id FROM orders`. With a join, DISTINCT would only hide the fault.
pub fn equal_rows_inserted(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for insert in words.find("INSERT") {
        let rest = Piece::new(insert, words.statement(insert).last);
        if let [select] = words.find_outermost(rest, "SELECT")[..]
            && words
                .find_outermost(rest, "JOIN ,")
                .iter()
                .all(|at| *at <= words.clause(select).last)
        {
            let edit = words.after(select, "DISTINCT");
            suspects.push(words.suspect(select.into(), msg!("hint-equal-rows"), &[edit]));
        }
    }
    suspects
}

/// `SELECT DISTINCT`, in an answer that has nothing else to choose among a key's rows with.
pub fn distinct_for_latest(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let may_choose = !words
        .find("OVER MAX MAX_BY ARG_MAX ORDER < > <= >=")
        .is_empty();
    let mut suspects = Vec::new();
    for select in words.find("SELECT") {
        if words.is(select + 1, "DISTINCT")
            && case.diagnosis == Diagnosis::DuplicatesNotResolved
            && !may_choose
        {
            suspects.push(words.suspect((select + 1).into(), msg!("hint-distinct"), &[]));
        }
    }
    suspects
}

/// `ROW_NUMBER() OVER (… ORDER BY updated_at)`, where the first row is to be the latest.
pub fn sorted_backwards(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for order in words.find("ORDER") {
        for key in words.split(words.clause(order + 1), ",") {
            let (message, edit) = match words.word(key.last) {
                "DESC" => (msg!("hint-sorted-down"), words.replace(key.last.into(), "")),
                "ASC" => (
                    msg!("hint-sorted-up"),
                    words.replace(key.last.into(), "DESC"),
                ),
                _ => (msg!("hint-sorted-up"), words.after(key.last, "DESC")),
            };
            suspects.push(words.suspect(key, message, &[edit]));
        }
    }
    suspects
}

/// The source's rows are sorted out into a work table, and a later statement reads the source again.
pub fn work_table_unused(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let makes_table = |statement: &Piece| {
        words.is(statement.first, "CREATE SELECT") && words.mentions(*statement, "TABLE INTO")
    };
    let Some(maker) = case.statements().into_iter().find(makes_table) else {
        return Vec::new();
    };
    let keyword = maker.positions().find(|at| words.is(*at, "TABLE INTO"));
    let table = keyword.map_or("", |at| words.text((at + 1).into()));

    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for at in words.find(&case.exercise.source.table.name.to_ascii_uppercase()) {
        if at > maker.last {
            places.push(at.into());
            edits.push(words.replace(at.into(), table));
        }
    }
    let message = msg!("hint-work-table-unused", table = table);
    all_at_once(words, &places, &edits, message)
}

/// With DESC, the fault is likelier to be that.
pub fn lag_for_lead(Case { words, .. }: &Case) -> Vec<Suspect> {
    let (mut places, mut edits) = (Vec::new(), Vec::new());
    if words.find("DESC").is_empty() {
        for at in words.find("LAG LEAD") {
            let other = if words.is(at, "LAG") { "LEAD" } else { "LAG" };
            places.push(at.into());
            edits.push(words.replace(at.into(), other));
        }
    }
    all_at_once(words, &places, &edits, msg!("hint-lag-or-lead"))
}

/// A transaction that commits whatever did not fail. Where there is no such setting, the edit is an
/// error and proves nothing.
pub fn goes_on_after_error(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for begin in words.find("BEGIN") {
        if words.is(begin + 1, "TRAN TRANSACTION") && words.find("XACT_ABORT").is_empty() {
            let edit = words.before(begin, "SET XACT_ABORT ON;");
            let place = Piece::new(begin, begin + 1);
            suspects.push(words.suspect(place, msg!("hint-goes-on-after-error"), &[edit]));
        }
    }
    suspects
}

/// A VARCHAR, which some dialects then make short.
pub fn text_with_no_length(Case { words, .. }: &Case) -> Vec<Suspect> {
    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for ty in words.find("VARCHAR NVARCHAR") {
        if !words.is(ty + 1, "(") {
            places.push(ty.into());
            edits.push(words.after(ty, "(400)"));
        }
    }
    all_at_once(words, &places, &edits, msg!("hint-no-length"))
}

/// `customer_id INT PRIMARY KEY`, in a table that is to hold versions.
pub fn unique_business_key(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let dimension = case.exercise.dimension.as_ref();
    let has_versions = dimension.is_some_and(|target| target.model.has_versions());
    let (&[key], true) = (&case.exercise.source.key_fields()[..], has_versions) else {
        return Vec::new();
    };

    let mut suspects = Vec::new();
    for name in words.find(&key.name.to_ascii_uppercase()) {
        let definitions = words.split(words.clause(name - 1), ",");
        let Some(definition) = definitions.first().filter(|_| words.is(name - 1, "( ,")) else {
            continue;
        };
        for at in words.find_outermost(*definition, "PRIMARY UNIQUE") {
            let constraint = Piece::new(at, at + usize::from(words.is(at, "PRIMARY")));
            let message = msg!("hint-unique-business-key", column = &key.name);
            suspects.push(words.suspect(
                constraint,
                message,
                &[words.replace(constraint, "NOT NULL")],
            ));
        }
    }
    suspects
}

pub fn procedure_never_called(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    if case.did_nothing() && words.find("EXEC EXECUTE CALL").is_empty() {
        for procedure in words.find("PROCEDURE PROC") {
            let place = Piece::new(procedure, end_of_name(words, procedure + 1));
            suspects.push(words.suspect(place, msg!("hint-never-called"), &[]));
        }
    }
    suspects
}

/// A script that only reads, or a one-off change whose UPDATE finds no row.
pub fn nothing_written(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let writes =
        words.find("INSERT UPDATE DELETE MERGE REPLACE INTO CREATE ALTER EXEC EXECUTE CALL DO");
    let only_reads = writes.is_empty() && !words.find("SELECT").is_empty();
    if only_reads && case.exercise.kind != LessonKind::Query {
        return vec![Suspect {
            span: Span::default(),
            message: msg!("hint-only-reads"),
            mended: None,
        }];
    }

    let mut suspects = Vec::new();
    for report in case.load.iter().flat_map(|load| &load.run.reports) {
        if let (Some(first), Some(last)) = (words.at(report.span), words.at_end_of(report.span))
            && let [keyword] = words.find_outermost(Piece::new(first, last), "WHERE")[..]
            && case.exercise.kind == LessonKind::Change
            && words.is(first, "UPDATE")
            && report.affected() == 0
            && case.did_nothing()
        {
            let place = Piece::new(keyword, words.clause(keyword).last);
            suspects.push(words.suspect(place, msg!("hint-matches-no-row"), &[]));
        }
    }
    suspects
}

/// The first statement of a second run that changes the table. The run itself is the proof.
pub fn writes_again(case: &Case) -> Vec<Suspect> {
    let (Some(rerun), Some(difference)) = (case.rerun, &case.counterexample.difference) else {
        return Vec::new();
    };
    let words = &case.words;
    let rows_in = |database: &Database| Some(database.table(&difference.name)?.to_rows());

    for report in &rerun.run.reports {
        if let (Some(after), Some(first)) = (&report.after, words.at(report.span))
            && case.diagnosis == Diagnosis::RerunChangesData
            && rows_in(after) != rows_in(&rerun.before)
        {
            let message = msg!("hint-writes-again", table = &difference.name);
            return vec![words.suspect(first.into(), message, &[])];
        }
    }
    Vec::new()
}
