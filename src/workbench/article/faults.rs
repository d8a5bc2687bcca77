//! What went wrong in a run, and in which block.

use super::{BlockName, Plan};
use crate::message::Message;
use crate::msg;
use crate::protocol::{BlockError, ErrorReport, ReportedKind};

#[derive(Debug, Clone)]
pub struct Fault {
    /// With none, it arose while tasks ran between two blocks.
    pub block: Option<BlockName>,
    pub error: ErrorReport,
    /// What to say in place of the error's own message.
    pub reason: Option<Message>,
    pub is_rolled_back: bool,
}

impl Fault {
    pub(super) fn of_error(found: &BlockError, plan: &Plan) -> Self {
        let mut fault = Self {
            block: found.block.map(|index| plan.names[index]),
            error: found.error.clone(),
            reason: None,
            is_rolled_back: found.is_rolled_back,
        };

        // A dbt model is no mistake, although the warehouse calls it a syntax error.
        if let (Some(index), Some(span)) = (found.block, found.error.span)
            && let Some(line) = line_of(&plan.request.blocks[index].sql, span.start.line)
            && has_jinja(line)
        {
            fault.error.kind = Some(ReportedKind::Unsupported);
            fault.reason = Some(msg!("article-jinja"));
        }
        fault
    }

    /// For a block that was not given to the engine.
    pub(super) fn of_refusal(block: BlockName, reason: Message) -> Self {
        Self {
            block: Some(block),
            error: ErrorReport::default(),
            reason: Some(reason),
            is_rolled_back: false,
        }
    }

    /// Whether its block is of a kind that can't be run here at all.
    pub fn is_skip(&self) -> bool {
        self.reason.is_some()
    }

    /// Whether this fault of a block above could be why `later` arose: the reader has edited that
    /// block, or it names what the later error points at.
    pub(super) fn may_cause(&self, later: &Self, plan: &Plan) -> bool {
        let (Some(block), Some(later_block)) = (self.block, later.block) else {
            return false;
        };
        let pointed_at = later
            .error
            .span
            .unwrap_or_default()
            .text(plan.text_of(later_block.id));
        let last_name = words(pointed_at).last().unwrap_or_default();

        let mut own_words = words(plan.text_of(block.id));
        block.is_edited || own_words.any(|word| word.eq_ignore_ascii_case(last_name))
    }

    pub fn is_in(&self, id: u32) -> bool {
        self.block.is_some_and(|block| block.id == id)
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

fn line_of(text: &str, number: u32) -> Option<&str> {
    text.lines().nth(number.checked_sub(1)? as usize)
}

/// Braces in quotes are data, as in PostgreSQL's `'{{1,2},{3,4}}'`.
fn has_jinja(line: &str) -> bool {
    let code = line.split("--").next().unwrap_or_default();
    let mut unquoted = code.split('\'').step_by(2);
    unquoted.any(|part| ["{{", "{%", "{#"].iter().any(|sign| part.contains(sign)))
}
