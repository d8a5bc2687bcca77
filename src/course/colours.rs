//! A block of SQL as HTML, in the colours of the editor.

use super::lexemes::{Piece, pieces_of};
use super::markdown::escaped;
use crate::dialect::Dialect;

/// Words that are seldom names. A word that is missing here only goes without its colour.
const KEYWORDS: &str = "ADD AFTER ALL ALTER AND APPLY AS ASC BEFORE BEGIN BETWEEN BY CALL CASE CAST \
    CATCH CHECK COLUMN COMMIT CONFLICT CONSTRAINT CREATE CROSS DECLARE DEFAULT DELETE DELIMITER DESC \
    DISTINCT DO DROP DUPLICATE EACH ELSE END EXCEPT EXEC EXECUTE EXISTS FOR FOREIGN FROM FULL \
    FUNCTION GO GROUP HAVING IDENTITY IF IN INDEX INNER INSERT INTERSECT INTERVAL INTO IS JOIN KEY \
    LEFT LIKE LIMIT MATCHED MERGE NOT OF ON OR ORDER OUTER OUTPUT OVER PARTITION PRIMARY PROCEDURE \
    QUALIFY REFERENCES REPLACE RESUME RETURN RETURNING RETURNS RIGHT ROLLBACK ROW SELECT SET START \
    STREAM SUSPEND TABLE TASK TEMP TEMPORARY THEN THROW TOP TRANSACTION TRIGGER TRUNCATE TRY UNION \
    UNIQUE UPDATE USING VALUES VIEW WHEN WHERE WHILE WITH";
const CONSTANTS: [&str; 3] = ["NULL", "TRUE", "FALSE"];

pub fn coloured(sql: &str, dialect: Dialect) -> String {
    let mut html = String::new();
    let mut copied = 0;
    for (piece, range) in pieces_of(sql, dialect) {
        let text = &sql[range.clone()];
        if let Some(colour) = colour_of(piece, text) {
            html += &escaped(&sql[copied..range.start]);
            html += &format!("<span class=\"token-{colour}\">{}</span>", escaped(text));
            copied = range.end;
        }
    }
    html + &escaped(&sql[copied..])
}

fn colour_of(piece: Piece, text: &str) -> Option<&'static str> {
    let is_text = |word: &str| word.eq_ignore_ascii_case(text);

    if piece != Piece::Lexeme {
        Some("comment")
    } else if text.ends_with('\'') {
        Some("string")
    } else if text.starts_with(|first: char| first.is_ascii_digit())
        || CONSTANTS.into_iter().any(is_text)
    {
        Some("number")
    } else if KEYWORDS.split(' ').any(is_text) {
        Some("keyword")
    } else {
        None
    }
}
