//! The text of a made lesson, and its starter. Both are for the teacher to rewrite. The rules and
//! the tables are only asked for, so they follow later edits of the other files.

use crate::course::code_span;
use crate::message::{Message, Phrases};
use crate::msg;

pub fn of_load(source: &str, dimension: &str, phrases: &Phrases) -> String {
    let title = msg!("make-title-load", dimension = dimension);
    let task = msg!(
        "make-task-load",
        source = code_span(source),
        dimension = code_span(dimension)
    );
    text(&title, &phrases.say(&task), phrases)
}

/// `question` is in the teacher's own words, and `order` is the solution's, if it counts.
pub fn of_query(
    dimension: &str,
    question: Option<&str>,
    order: Option<&str>,
    phrases: &Phrases,
) -> String {
    let mut paragraphs: Vec<String> = question.map(str::to_owned).into_iter().collect();
    paragraphs.push(phrases.say(&msg!("make-task-query")));
    paragraphs.push("<!-- result -->".to_owned());
    if let Some(order) = order {
        paragraphs.push(phrases.say(&msg!("make-task-order", order = code_span(order))));
    }

    let title = msg!("make-title-query", dimension = dimension);
    text(&title, &paragraphs.join("\n\n"), phrases)
}

fn text(title: &Message, task: &str, phrases: &Phrases) -> String {
    let title = phrases.say(title);
    let tables = phrases.say(&msg!("make-text-tables"));
    format!(
        "# {title}\n\n{tables}\n\n<!-- tables -->\n\n<!-- task -->\n\n{task}\n\n<!-- rules -->\n"
    )
}

/// It runs, shows the rows to work from, and fails.
pub fn starter(comment: &Message, table: &str, phrases: &Phrases) -> String {
    format!("-- {}\n\nSELECT * FROM {table};\n", phrases.say(comment))
}

/// The comment that a script starts with, which in a query often is its question.
pub fn opening_comment(sql: &str) -> Option<String> {
    let sql = sql.trim_start();
    let lines: Vec<&str> = match sql.strip_prefix("/*") {
        Some(rest) => rest.split("*/").next()?.lines().collect(),
        None => {
            let comments = sql.lines().map_while(|line| line.trim().strip_prefix("--"));
            comments.collect()
        }
    };

    let lines = lines
        .iter()
        .map(|it| it.trim_matches([' ', '\t', '*', '-']));
    let is_prose = |line: &&str| {
        line.contains(char::is_whitespace) && !line.to_lowercase().starts_with("dialect")
    };
    let prose: Vec<&str> = lines.filter(is_prose).collect();
    (!prose.is_empty()).then(|| prose.join("\n"))
}
