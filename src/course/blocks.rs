//! The blocks of SQL in a text, and what the words after a fence say of one.
//!
//! ```text
//! sql             runs, in the reader's dialect
//! sql postgres    runs, in that dialect for every reader
//! sql fails       runs, and is meant to end in an error
//! sql fragment    is only shown, as is a block with any other word
//! ```

use super::Text;
use super::markdown::code_blocks;
use super::sections::sections_of;
use crate::dialect::Dialect;

/// What the fence of a block that runs says.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Fence {
    pub dialect: Option<Dialect>,
    pub is_meant_to_fail: bool,
}

impl Fence {
    /// `None` if such a block is not run.
    pub fn read(label: &str) -> Option<Self> {
        let mut words = label.split_whitespace();
        if words.next() != Some("sql") {
            return None;
        }

        let mut fence = Self::default();
        for word in words {
            match word.parse() {
                Ok(dialect) => fence.dialect = Some(dialect),
                Err(_) if word == "fails" => fence.is_meant_to_fail = true,
                Err(_) if fence.dialect.is_some() && word != "fragment" => {}
                Err(_) => return None,
            }
        }
        Some(fence)
    }
}

/// A block that runs.
pub struct Example {
    pub fence: Fence,
    pub sql: String,
    /// The line of its fence in the file.
    pub line: u32,
    /// The dialects of its section. With none, every reader sees it.
    pub shown_in: Option<Vec<Dialect>>,
    /// Whether it is in a hint or a question, where an author may have left out the tables.
    pub is_aside: bool,
}

impl Text {
    pub fn examples(&self) -> Vec<Example> {
        let mut examples = Vec::new();
        for part in &self.parts {
            for section in sections_of(&part.markdown) {
                let first_line = part.line + 1 + section.lines_before;
                for block in code_blocks(&section.markdown, first_line) {
                    examples.extend(Fence::read(&block.label).map(|fence| Example {
                        fence,
                        sql: block.code,
                        line: block.line,
                        shown_in: section.dialects.clone(),
                        is_aside: part.is_aside(),
                    }));
                }
            }
        }
        examples
    }
}
