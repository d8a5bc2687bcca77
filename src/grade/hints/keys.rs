//! Suspects that match rows by the wrong key, or by none.

use super::Case;
use super::versions::narrowed;
use crate::course::LessonKind;
use crate::diagnosis::Diagnosis;
use crate::msg;
use crate::scd::Role;
use crate::sql::mend::slips::{all_at_once, end_of_name};
use crate::sql::mend::{Piece, Suspect};

/// `ON d.customer_id = o.customer_id`, where the facts hold the key of their version.
pub fn joined_by_business_key(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let (business, surrogate) = (Role::BusinessKey(0), case.name_of(Role::SurrogateKey));
    let mut suspects = Vec::new();
    for condition in words.conditions() {
        if let Some((left, right)) = words.sides(condition, "=")
            && words.mentions(condition, &case.word_of(business))
            && case.exercise.kind == LessonKind::Query
            && !surrogate.is_empty()
        {
            let edits = [left, right].map(|side| words.replace(side.last.into(), surrogate));
            let message = msg!(
                "hint-business-key",
                business = case.name_of(business),
                surrogate = surrogate
            );
            suspects.push(words.suspect(condition, message, &edits));
        }
    }
    suspects
}

/// `SET customer_key = customer_id`
pub fn business_key_as_surrogate(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let (business, surrogate) = (Role::BusinessKey(0), Role::SurrogateKey);
    let mut suspects = Vec::new();
    for set in words.find("SET") {
        for assignment in words.split(words.clause(set), ",") {
            if let Some((column, value)) = words.sides(assignment, "=")
                && words.is(column.last, &case.word_of(surrogate))
                && words.is(value.last, &case.word_of(business))
                && words.is_column(value)
            {
                let message = msg!(
                    "hint-business-key",
                    business = case.name_of(business),
                    surrogate = case.name_of(surrogate)
                );
                suspects.push(words.suspect(assignment, message, &[words.replace(value, "-1")]));
            }
        }
    }
    suspects
}

/// `WHERE d.name = s.name`, in a statement that matches nothing by the key.
pub fn matched_by_attribute(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let key = case.name_of(Role::BusinessKey(0));
    let key_words = format!("{} USING", case.word_of(Role::BusinessKey(0)));

    let mut suspects = Vec::new();
    for statement in case.statements() {
        let matches_by_key = |at: usize| words.is(at, &key_words) && words.is(at + 1, "= (");
        if key.is_empty() || statement.positions().any(matches_by_key) {
            continue;
        }

        let (mut places, mut edits) = (Vec::new(), Vec::new());
        for condition in words.conditions() {
            if let Some((left, right)) = words.sides(condition, "=")
                && statement.positions().contains(&condition.first)
                && words.word(left.last) == words.word(right.last)
            {
                places.push(condition);
                edits.push(words.replace(left.last.into(), key));
                edits.push(words.replace(right.last.into(), key));
            }
        }
        let message = msg!("hint-matched-by-attribute", key = key);
        suspects.extend(all_at_once(words, &places, &edits, message));
    }
    suspects
}

/// `LEAD(valid_from) OVER (ORDER BY valid_from)`
pub fn window_without_partition(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let key = case.name_of(Role::BusinessKey(0));
    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for over in words.find("OVER") {
        if words.sees(over + 1, "( ORDER") {
            places.push(Piece::new(over, words.closer(over + 1)));
            edits.push(words.after(over + 1, &format!("PARTITION BY {key}")));
        }
    }
    all_at_once(words, &places, &edits, msg!("hint-no-partition", key = key))
}

/// An UPDATE that never names the key: it has no WHERE, goes by a name, or reads another table with
/// no join.
pub fn update_without_key(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let key = case.name_of(Role::BusinessKey(0));
    let mut suspects = Vec::new();
    for update in words.find("UPDATE") {
        let (target, statement) = (words.clause(update), words.statement(update));
        let rest = Piece::new(update, statement.last);
        if !words.is(update - 1, ";") || words.mentions(rest, &case.word_of(Role::BusinessKey(0))) {
            continue;
        }

        // A table's last word is its alias, or else its name.
        let alias = |table: Piece| words.text(table.last.into());
        let mut froms = words.find_outermost(rest, "FROM").into_iter();
        let source = froms.find(|from| !words.is(from - 1, "DISTINCT"));
        let (test, message) = match (source, &case.exercise.stated_keys[..]) {
            (Some(from), _) => (
                format!(
                    "{}.{key} = {}.{key}",
                    alias(target),
                    alias(words.clause(from))
                ),
                msg!("hint-tables-not-joined", key = key),
            ),
            (None, [stated]) if case.diagnosis == Diagnosis::OtherRowChanged => (
                format!("{key} = {}", stated[0].literal()),
                msg!("hint-not-by-key", key = key),
            ),
            _ => continue,
        };

        suspects.push(match words.find_outermost(rest, "WHERE").first() {
            Some(keyword) => narrowed(case, *keyword, &test, message),
            None => {
                let edit = words.after(statement.last, &format!("WHERE {test}"));
                words.suspect(Piece::new(update, target.last), message, &[edit])
            }
        });
    }
    suspects
}

/// `UPDATE dim SET … FROM dim AS d`, which in T-SQL is one table, and elsewhere is two.
pub fn target_named_twice(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for update in words.find("UPDATE") {
        let target = end_of_name(words, update + 1);
        let rest = Piece::new(target + 1, words.statement(update).last);
        let Some(&keyword) = words.find_outermost(rest, "WHERE").first() else {
            continue;
        };

        for again in words.find_outermost(Piece::new(rest.first, keyword), words.word(target)) {
            let alias = again + 1 + usize::from(words.is(again + 1, "AS"));
            let (table, alias) = (words.text(target.into()), words.text(alias.into()));
            let mut same_row = Vec::new();
            for column in case.model().iter().flat_map(|model| &model.columns) {
                if matches!(column.role, Role::BusinessKey(_) | Role::ValidFrom) {
                    same_row.push(format!("{table}.{0} = {alias}.{0}", column.name));
                }
            }

            let message = msg!("hint-target-named-twice", table = table);
            let mut suspect = narrowed(case, keyword, &same_row.join(" AND "), message);
            suspect.span = words.span(again.into());
            suspects.push(suspect);
        }
    }
    suspects
}
