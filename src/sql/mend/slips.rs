//! Slips of the pen that beginners make. Some of them run without an error in a forgiving dialect,
//! so the grader looks for those too.

use super::{Edit, Piece, Suspect, Words};
use crate::message::Message;
use crate::msg;
use crate::sql::error::{Code, Error};

/// A misspelt one of these is taken for an alias, so the error comes a word later.
const KEYWORDS: &str = "FROM WHERE SET VALUES JOIN GROUP ORDER HAVING UNION AND INTO BETWEEN NULL";

/// The likeliest first.
pub fn behind(error: &Error, words: &Words) -> Vec<Suspect> {
    let mut suspects = and_in_set(words);
    suspects.extend(bare_dates(words));
    suspects.extend(missing_go(words));
    if error.argument("value").eq_ignore_ascii_case("'NULL'") {
        suspects.extend(quoted_null(words));
    }

    if matches!(error.code(), Some(Code::Syntax | Code::SyntaxEndsEarly)) {
        suspects.extend(begin_of_block(words));
    }

    let Some(at) = words.at(error.span) else {
        return suspects;
    };
    let help = error.help.as_ref().map_or("", |help| &help.id);
    match error.code() {
        Some(Code::Syntax | Code::SyntaxEndsEarly | Code::SyntaxOther)
            if help != "syntax-semicolon" =>
        {
            suspects.extend(punctuation(words, at));
        }
        Some(Code::UnknownObject) => suspects.extend(name_of_earlier_with(words, at)),
        Some(Code::UnknownVariable) => suspects.extend(variable_of_earlier_batch(words, at)),
        Some(Code::UnknownColumn) if help.is_empty() => {
            suspects.extend(alias_in_where(words, at).or_else(|| bare_text(words, at)));
        }
        Some(Code::AlreadyExists) => suspects.extend(table_of_earlier_run(words, at)),
        _ => {}
    }
    suspects
}

/// One suspect for several places with the same slip, of which the first is shown.
pub fn all_at_once(
    words: &Words,
    places: &[Piece],
    edits: &[Edit],
    message: Message,
) -> Vec<Suspect> {
    match places.first() {
        Some(first) => vec![words.suspect(*first, message, edits)],
        None => Vec::new(),
    }
}

/// `SET a = 1 AND b = 2`
pub fn and_in_set(words: &Words) -> Vec<Suspect> {
    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for set in words.find("SET") {
        for part in words.split(words.clause(set), "AND").into_iter().skip(1) {
            if words
                .sides(part, "=")
                .is_some_and(|(left, _)| words.is_column(left))
            {
                let and = Piece::from(part.first - 1);
                places.push(and);
                edits.push(words.replace(and, ","));
            }
        }
    }
    all_at_once(words, &places, &edits, msg!("slip-and-in-set"))
}

/// `2026-03-15` or `15/03/2026`
pub fn bare_dates(words: &Words) -> Vec<Suspect> {
    let has_digits = |at: usize, fewest: usize, most: usize| {
        let word = words.word(at);
        (fewest..=most).contains(&word.len()) && word.bytes().all(|it| it.is_ascii_digit())
    };

    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for sign in words.find("- /") {
        let (first, middle, last) = (sign - 1, sign + 1, sign + 3);
        let (year, day) = match has_digits(first, 4, 4) {
            true => (first, last),
            false => (last, first),
        };
        let is_date = has_digits(year, 4, 4) && has_digits(middle, 1, 2) && has_digits(day, 1, 2);
        if is_date && words.word(sign + 2) == words.word(sign) {
            let [year, month, day] = [year, middle, day].map(|at| words.word(at));
            let place = Piece::new(first, last);
            places.push(place);
            edits.push(words.replace(place, &format!("'{year}-{month}-{day}'")));
        }
    }
    let text = places.first().map_or("", |place| words.text(*place));
    all_at_once(words, &places, &edits, msg!("slip-bare-date", text = text))
}

/// `CREATE PROCEDURE p AS BEGIN … END; EXEC p`
pub fn missing_go(words: &Words) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for procedure in words.find("PROCEDURE PROC") {
        let name = words.word(end_of_name(words, procedure + 1));
        let rest = procedure..=words.all().last;
        for at in rest.take_while(|at| !words.is(*at, "GO")) {
            if words.is(at, "EXEC EXECUTE") && words.word(end_of_name(words, at + 1)) == name {
                let call = Piece::new(at, end_of_name(words, at + 1));
                let edit = words.before(at, "\nGO\n");
                suspects.push(words.suspect(call, msg!("slip-missing-go"), &[edit]));
            }
        }
    }
    suspects
}

/// `BEGIN; UPDATE …; COMMIT;`, where a lone BEGIN opens a block.
fn begin_of_block(words: &Words) -> Option<Suspect> {
    let commit = *words.find("COMMIT").first()?;
    let begin = words.find("BEGIN").into_iter().rfind(|at| *at < commit)?;
    let edit = words.after(begin, "TRANSACTION");
    (!words.mentions(Piece::new(1, commit), "TRAN TRANSACTION"))
        .then(|| words.suspect(begin.into(), msg!("slip-begin-of-block"), &[edit]))
}

/// The last part of a name that may have dots.
pub fn end_of_name(words: &Words, first: usize) -> usize {
    let mut last = first;
    while words.is(last + 1, ".") {
        last += 2;
    }
    last
}

fn quoted_null(words: &Words) -> Vec<Suspect> {
    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for at in words.find("'NULL'") {
        places.push(at.into());
        edits.push(words.replace(at.into(), "NULL"));
    }
    all_at_once(words, &places, &edits, msg!("slip-quoted-null"))
}

/// What may be missing or too much, near the word at which the parser gave up.
fn punctuation(words: &Words, at: usize) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    let mut replace = |place: usize, text: &str, message: Message| {
        let edit = words.replace(place.into(), text);
        suspects.push(words.suspect(place.into(), message, &[edit]));
    };

    for near in at.saturating_sub(2).max(1)..=(at + 1).min(words.all().last) {
        let word = words.word(near);
        if word == ";" {
            replace(near, "", msg!("slip-early-semicolon"));
        } else if word == "," && words.is(near + 1, "FROM WHERE GROUP ORDER SELECT ) ;") {
            replace(near, "", msg!("slip-extra-comma"));
        } else if word == "," && is_in_clause(words, near, "WHERE ON") {
            replace(near, "AND", msg!("slip-missing-and"));
        } else if word == "SET" && is_after_own_clause(words, near) {
            let comma = if words.is(near - 1, ",") { "" } else { "," };
            replace(near, comma, msg!("slip-second-set"));
        } else if word == "WITH" && words.is(near - 1, ") ,") {
            let comma = if words.is(near - 1, ",") { "" } else { "," };
            replace(near, comma, msg!("slip-second-with"));
        } else if word == "WHERE" && is_after_own_clause(words, near) {
            let and = if words.is(near - 1, "AND OR") {
                ""
            } else {
                "AND"
            };
            replace(near, and, msg!("slip-second-where"));
        } else if let Some(keyword) = keyword_like(word) {
            replace(near, keyword, msg!("did-you-mean", name = keyword));
        }
    }

    let (missing, message) = match is_in_clause(words, at, "WHERE ON") {
        true => ("AND", msg!("slip-missing-and")),
        false => (",", msg!("slip-missing-comma")),
    };
    suspects.push(words.suspect(at.into(), message, &[words.before(at, missing)]));
    suspects.extend(missing_semicolons(words));
    suspects
}

fn is_in_clause(words: &Words, at: usize, keywords: &str) -> bool {
    let mut clauses = words.find(keywords).into_iter();
    clauses.any(|keyword| words.clause(keyword).positions().contains(&at))
}

/// Whether a keyword ends a clause that began with the same keyword.
fn is_after_own_clause(words: &Words, at: usize) -> bool {
    is_in_clause(words, at - 1, words.word(at))
}

fn keyword_like(word: &str) -> Option<&'static str> {
    let mut keywords = KEYWORDS.split(' ');
    keywords.find(|keyword| word.len() > 2 && strsim::damerau_levenshtein(word, keyword) == 1)
}

/// The next statement's first word may be read as an alias, and a lone BEGIN as that of a block.
fn missing_semicolons(words: &Words) -> Vec<Suspect> {
    let (mut places, mut edits) = (Vec::new(), Vec::new());
    for at in words.find("INSERT UPDATE DELETE MERGE COMMIT CREATE ALTER") {
        let continues = words.is(at - 1, "; THEN AS DO KEY");
        let follows_with = words.is(at - 1, ")") && words.is(words.statement(at).first, "WITH");
        if words.line(at - 1) < words.line(at) && !continues && !follows_with {
            places.push((at - 1).into());
            edits.push(words.after(at - 1, ";"));
        }
    }
    all_at_once(words, &places, &edits, msg!("slip-missing-semicolon"))
}

/// `WITH latest AS (…) UPDATE …; INSERT … FROM latest`
fn name_of_earlier_with(words: &Words, at: usize) -> Option<Suspect> {
    let mut namesakes = words.find(words.word(at)).into_iter();
    let given = namesakes.find(|name| {
        words.is(name - 1, "WITH RECURSIVE ,")
            && words.sees(name + 1, "AS (")
            && words.closer(name + 2) < at
    })?;
    let message = msg!("slip-with-is-over", line = words.line(given).to_string());
    Some(words.suspect(at.into(), message, &[]))
}

/// `DECLARE @today DATE`, `GO`, and then `@today`
fn variable_of_earlier_batch(words: &Words, at: usize) -> Option<Suspect> {
    let first = *words.find(words.word(at)).first()?;
    let is_forgotten =
        words.is(first - 1, "DECLARE") && words.mentions(Piece::new(first, at), "GO");
    is_forgotten.then(|| words.suspect(at.into(), msg!("slip-variable-is-over"), &[]))
}

/// `CREATE TABLE latest AS …`, in a load that has run before.
fn table_of_earlier_run(words: &Words, at: usize) -> Option<Suspect> {
    let drop = format!("DROP TABLE IF EXISTS {}; CREATE", words.text(at.into()));
    let create = at.checked_sub(2)?;
    let edit = words.replace(create.into(), &drop);
    let is_made_once = words.find(words.word(at)).first() == Some(&at);
    (is_made_once && words.sees(create, "CREATE TABLE") && words.is(at + 1, "AS"))
        .then(|| words.suspect(at.into(), msg!("slip-table-stays"), &[edit]))
}

/// `SELECT a + b AS total FROM t WHERE total > 1`
fn alias_in_where(words: &Words, at: usize) -> Option<Suspect> {
    let select = words
        .find("SELECT")
        .into_iter()
        .rfind(|select| *select < at)?;
    let mut aliases = words.find_outermost(words.clause(select), "AS").into_iter();
    let is_alias = aliases.any(|alias| words.word(alias + 1) == words.word(at));
    let is_blamed = is_alias && is_in_clause(words, at, "WHERE ON");
    is_blamed.then(|| words.suspect(at.into(), msg!("slip-alias-in-where"), &[]))
}

/// `SET city = Lyon`. Nothing can prove that it is meant as text, so its sentence does not say so.
fn bare_text(words: &Words, at: usize) -> Option<Suspect> {
    let mut rows = words.find("VALUES IN").into_iter();
    let is_listed = rows.any(|keyword| words.clause(keyword + 1).positions().contains(&at));
    let is_value = words.is(at - 1, "= <> != THEN ELSE") || is_listed;

    let text = words.text(at.into());
    let is_word = text.chars().all(char::is_alphabetic) && !words.is(at + 1, ".");
    (is_value && is_word)
        .then(|| words.suspect(at.into(), msg!("slip-bare-text", text = text), &[]))
}
