use super::{Code, Comments};
use crate::dialect::Dialect;
use crate::message::Language;

const ENTRIES: &str = r#"
["One."]
fr = "Un."
["Two lines that go together."]
fr = "Deux lignes."
["Long."]
fr = "Une phrase qui est bien trop longue pour tenir sur une seule ligne de ce fichier : elle continue."
["Risky."]
fr = "Fin $$ {{ x }} #}"
"#;

fn in_french(path: &str, text: &str, dialect: Dialect) -> String {
    let comments = Comments::read(String::new(), ENTRIES).unwrap();
    let code = Code {
        path,
        text,
        dialect,
    };
    comments.in_code(code, &Language::Fr.into())
}

/// Each `@` is a comment that must be translated.
fn check(path: &str, pattern: &str, dialect: Dialect) {
    let translated = in_french(path, &pattern.replace('@', "One."), dialect);
    assert_eq!(translated, pattern.replace('@', "Un."));
}

#[test]
fn only_what_the_dialect_takes_for_a_comment_is_translated() {
    for (dialect, pattern) in [
        (
            Dialect::Postgres,
            "-- @\nSELECT 'é\n-- One.\n', 1 -- @\n-- Other.",
        ),
        (
            Dialect::Postgres,
            "SELECT $$\n-- One.\n$$ /*\n-- One.\n*/ -- @",
        ),
        (
            Dialect::Postgres,
            "DO $b$\n  -- @\nBEGIN SELECT '\n-- One.\n'; END $b$",
        ),
        (Dialect::Snowflake, "SELECT 'a\\'\n-- One.\n' -- @"),
        (Dialect::Tsql, "SELECT 'a\\' -- @\nINTO #One.\nGO\n-- @"),
        (
            Dialect::MySql,
            "# @\nDELIMITER //\n-- @\nSELECT 1 //\nDELIMITER ;\n-- @",
        ),
    ] {
        check("", pattern, dialect);
    }
}

#[test]
fn a_dbt_project_has_comments_of_sql_jinja_and_yaml() {
    let model = "{#- @ -#}\n{{ config(a='\n-- One.\n') }}\nselect 1 {# @ #} -- @\n";
    check("models/a.sql", model, Dialect::Duckdb);

    let yaml = "# @\na: Marc's # @\nb: \"x\n  # One.\n  \"\nc: |\n  # One.\nd: 1 # @\n";
    check("a.yml", yaml, Dialect::Duckdb);
    check("seeds/a.csv", "# One.\n", Dialect::Duckdb);
}

#[test]
fn lines_are_joined_as_the_entries_need_and_wrapped_again() {
    let sql =
        "  -- Two lines that\n  -- go together.\n  -- Other.\n  -- One.\n\n  -- Long.\nSELECT 1";
    assert_eq!(
        in_french("", sql, Dialect::Postgres),
        "  -- Deux lignes.\n  -- Other.\n  -- Un.\n\n  \
         -- Une phrase qui est bien trop longue pour tenir sur une seule ligne de ce\n  \
         -- fichier : elle continue.\nSELECT 1"
    );
}

#[test]
fn a_translation_that_would_change_the_code_is_not_used() {
    check("", "DO $$\n-- Risky.\nBEGIN END $$", Dialect::Postgres);
    check(
        "a.sql",
        "{# Risky. #}\n-- Risky.\nselect 1",
        Dialect::Postgres,
    );
}
