//! Suspects among the conditions of any query or write.

use super::Case;
use crate::diagnosis::Diagnosis;
use crate::msg;
use crate::sql::Writer;
use crate::sql::mend::slips::{all_at_once, end_of_name};
use crate::sql::mend::{Piece, Suspect, Words};

/// `valid_to = NULL`
pub fn compared_with_null(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        if let Some((left, right)) = words.sides(condition, "= == <> !=")
            && right.first == right.last
            && words.is(right.first, "NULL")
        {
            // One of the two is as false as the comparison was, and changes nothing.
            for test in ["IS", "IS NOT"] {
                let edit = words.replace((left.last + 1).into(), test);
                suspects.push(words.suspect(condition, msg!("hint-compared-with-null"), &[edit]));
            }
        }
    }
    suspects
}

/// `customer_id = customer_id` or `s.city <> s.city`
pub fn compared_with_itself(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        let sides = words.sides(condition, "= <> !=");
        let Some((left, right)) = sides.or_else(|| sides_of_distinct(words, condition)) else {
            continue;
        };
        if words.is_column(left) && words.text(left).eq_ignore_ascii_case(words.text(right)) {
            let opposite = if words.is(left.last + 1, "=") {
                "1 = 0"
            } else {
                "1 = 1"
            };
            let edit = words.replace(condition, opposite);
            suspects.push(words.suspect(condition, msg!("hint-compared-with-itself"), &[edit]));
        }
    }
    suspects
}

fn sides_of_distinct(words: &Words, condition: Piece) -> Option<(Piece, Piece)> {
    let (left, rest) = words.sides(condition, "IS")?;
    let right = Piece::new(rest.first + 2, rest.last);
    words
        .sees(rest.first, "DISTINCT FROM")
        .then_some((left, right))
}

/// `a AND b OR c`
pub fn or_without_brackets(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for list in words.condition_lists() {
        let groups = words.split(list, "OR");
        let [head, .., tail] = groups[..] else {
            continue;
        };
        let (head, tail) = (words.split(head, "AND"), words.split(tail, "AND"));
        let (Some(first), Some(last)) = (head.last(), tail.first()) else {
            continue;
        };

        // With ANDs on both sides of an OR, it may well be meant as it is read.
        if (head.len() > 1) != (tail.len() > 1) {
            let choices = Piece::new(first.first, last.last);
            let edits = [
                words.before(choices.first, "("),
                words.after(choices.last, ")"),
            ];
            suspects.push(words.suspect(choices, msg!("hint-or-without-brackets"), &edits));
        }
    }
    suspects
}

/// `LEFT JOIN dim AS d ON … WHERE d.valid_from <= o.order_date`
pub fn filter_after_left_join(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for join in words.find("JOIN") {
        let table = words.clause(join);
        let on = words.clause(table.last + 1);
        let rest = Piece::new(on.last + 1, words.statement(join).last);
        let Some(&keyword) = words.find_outermost(rest, "WHERE").first() else {
            continue;
        };
        if !words.is(join - 1, "LEFT OUTER") || !words.is(table.last + 1, "ON") {
            continue;
        }

        // The table's last word is its alias, or else its name.
        let names = format!("{} {}", words.word(table.last), case.validity_columns());
        let mut filters = words.split(words.clause(keyword), "AND");
        filters.retain(|filter| {
            let finds_unmatched = words.sees(filter.last - 1, "IS NULL")
                && !words.mentions(*filter, &case.validity_columns());
            words.mentions(*filter, &names) && !finds_unmatched
        });

        let mut moved = String::new();
        let mut edits = Vec::new();
        for filter in &filters {
            moved += &format!(" AND ({})", words.text(*filter));
            edits.push(words.replace(*filter, "1 = 1"));
        }
        edits.insert(0, words.after(on.last, &moved));
        suspects.extend(all_at_once(
            words,
            &filters,
            &edits,
            msg!("hint-filter-after-left-join"),
        ));
    }
    suspects
}

/// A JOIN that is to keep the rows with no match.
pub fn inner_join(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for join in words.find("JOIN") {
        if !words.is(join - 1, "LEFT RIGHT FULL OUTER CROSS") {
            let keywords = Piece::new(join - usize::from(words.is(join - 1, "INNER")), join);
            let place = Piece::new(keywords.first, end_of_name(words, join + 1));
            let edit = words.replace(keywords, "LEFT JOIN");
            suspects.push(words.suspect(place, msg!("hint-inner-join"), &[edit]));
        }
    }
    suspects
}

/// `id NOT IN (SELECT …)`. The mended condition differs from it only where it is unknown.
pub fn not_in_with_null(Case { words, .. }: &Case) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        if let Some((left, list)) = words.sides(condition, "IN")
            && words.is(left.last, "NOT")
        {
            let test = words.text(condition);
            let mended = format!("CASE WHEN NOT ({test}) THEN 1 ELSE 0 END = 0");
            let edit = words.replace(condition, &mended);
            let place = Piece::new(left.last, list.first - 1);
            suspects.push(words.suspect(place, msg!("hint-not-in-with-null"), &[edit]));
        }
    }
    suspects
}

/// `d.city <> s.city` or `d.city = s.city`. A column may be compared in several statements, which
/// must be mended together.
pub fn blind_to_null(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    // An = that meets a NULL is more often a join on the wrong column.
    let operators = match case.diagnosis {
        Diagnosis::NullSeenAsChange | Diagnosis::MissedNullChange => "= <> !=",
        _ => "<> !=",
    };
    let mut comparisons = Vec::new();
    for condition in words.conditions() {
        let sides = words.sides(condition, operators);
        comparisons.extend(
            sides.filter(|(left, right)| words.is_column(*left) && words.is_column(*right)),
        );
    }

    let mut suspects = Vec::new();
    let mut tried = Vec::new();
    for (column, _) in &comparisons {
        let name = words.word(column.last);
        if tried.contains(&name) {
            continue;
        }
        tried.push(name);

        let (mut places, mut edits) = (Vec::new(), Vec::new());
        for (left, right) in comparisons
            .iter()
            .filter(|(left, _)| words.is(left.last, name))
        {
            let differs = Writer::new(case.dialect).differs(words.text(*left), words.text(*right));
            let not = if words.is(left.last + 1, "=") {
                "NOT"
            } else {
                ""
            };
            let comparison = Piece::new(left.first, right.last);
            places.push(comparison);
            edits.push(words.replace(comparison, &format!("({not} ({differs}))")));
        }
        suspects.extend(all_at_once(
            words,
            &places,
            &edits,
            msg!("hint-blind-to-null"),
        ));
    }
    suspects
}

/// `d.name <=> s.name OR d.city <=> s.city`
pub fn same_for_different(Case { words, .. }: &Case) -> Vec<Suspect> {
    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for condition in words.conditions() {
        let is_same = match words.sides(condition, "= <=>") {
            Some((left, right)) => {
                left.first == condition.first && words.word(left.last) == words.word(right.last)
            }
            None => condition
                .positions()
                .any(|at| words.sees(at, "IS NOT DISTINCT")),
        };
        if is_same && words.is_choice(condition) {
            places.push(condition);
            edits.push(words.replace(condition, &format!("NOT ({})", words.text(condition))));
        }
    }
    all_at_once(words, &places, &edits, msg!("hint-same-for-different"))
}

/// `d.name <> s.name AND d.city <> s.city`
pub fn all_must_differ(Case { words, .. }: &Case) -> Vec<Suspect> {
    let is_difference = |condition: &Piece| {
        let sides = words.sides(*condition, "<> !=");
        let sides = sides.or_else(|| sides_of_distinct(words, *condition));
        sides.is_some_and(|(left, right)| words.word(left.last) == words.word(right.last))
    };

    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for list in words.condition_lists() {
        let conditions = words.split(list, "AND");
        for run in conditions.split(|condition| !is_difference(condition)) {
            if let [first, .., last] = run {
                let texts: Vec<&str> = run.iter().map(|it| words.text(*it)).collect();
                let any = format!("({})", texts.join(" OR "));
                places.push((first.last + 1).into());
                edits.push(words.replace(Piece::new(first.first, last.last), &any));
            }
        }
    }
    all_at_once(words, &places, &edits, msg!("hint-all-must-differ"))
}

/// One operator that is a day off, or the opposite of what is meant.
pub fn wrong_operator(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        let mut guess = |operator: Piece, other: &str, message| {
            suspects.push(words.suspect(condition, message, &[words.replace(operator, other)]));
        };

        for at in words.find_outermost(condition, "< <= > >= = <> != IS EXISTS IN") {
            let (other_edge, opposite) = match words.word(at) {
                "<" => ("<=", ">"),
                "<=" => ("<", ">="),
                ">" => (">=", "<"),
                ">=" => (">", "<="),
                "=" => ("", "<>"),
                "IS" => ("", "IS NOT"),
                "EXISTS" => ("", "NOT EXISTS"),
                "IN" => ("", "NOT IN"),
                _ => ("", "="),
            };
            match other_edge {
                "" => {}
                "<" | ">" => guess(at.into(), other_edge, msg!("hint-edge-included")),
                _ => guess(at.into(), other_edge, msg!("hint-edge-excluded")),
            }

            let message = msg!("hint-opposite");
            if words.sees(at, "IS NOT") {
                guess((at + 1).into(), "", message);
            } else if words.is(at - 1, "NOT") {
                guess((at - 1).into(), "", message);
            } else {
                guess(at.into(), opposite, message);
            }
        }
    }
    suspects
}

pub fn needless_condition(case: &Case) -> Vec<Suspect> {
    // Without its test for a change, a load that overwrites is right however wrong the test was.
    if !matches!(
        case.diagnosis,
        Diagnosis::RowsDropped | Diagnosis::WrongValues | Diagnosis::FlagDisagrees
    ) {
        return Vec::new();
    }

    let words = &case.words;
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        if !words.is_choice(condition) {
            let edit = words.replace(condition, "1 = 1");
            suspects.push(words.suspect(condition, msg!("hint-needless-condition"), &[edit]));
        }
    }
    suspects
}
