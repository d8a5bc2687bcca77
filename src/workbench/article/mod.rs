//! The blocks of SQL in someone's page, which share a warehouse.
//!
//! No tables are kept. To run a block is to run all those above it again, as they now read, so a
//! second click gives the same result. That list of texts is the block's [`Plan`]. An outcome is
//! kept with the plan that gave it, and is stale whenever the block's plan is another.

mod faults;
mod marks;

use std::sync::Arc;

use serde::Deserialize;

pub use self::faults::Fault;
use self::marks::Marks;
use super::draft::{Draft, DraftSetup};
use super::screen::{Marker, MarkerKind};
use super::storage::Storage;
use crate::dialect::Dialect;
use crate::message::Message;
use crate::protocol::{Answer, BlocksRun, ErrorReport, Files, RunBlocks, SqlBlock};

/// A block as the page has it. As `BlockSetup` in `www/article/page.ts`.
#[derive(Debug, Clone, Deserialize)]
pub struct BlockSetup {
    /// It stays the same while the block does, whatever comes and goes around it.
    pub id: u32,
    /// What the reader knows it by. A hidden setup block has none.
    pub number: Option<usize>,
    /// Names its draft.
    pub scope: String,
    pub text: String,
    pub marks: Vec<String>,
}

#[derive(Debug)]
pub struct Article {
    dialect: Dialect,
    /// The time at which the first block runs.
    start: String,
    blocks: Vec<Block>,
}

#[derive(Debug)]
pub struct Block {
    setup: BlockSetup,
    marks: Marks,
    pub draft: Draft,
    /// The plan that the engine is working on.
    running: Option<Plan>,
    outcome: Option<Arc<Outcome>>,
}

/// What tells the reader which block is meant, and leads them there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BlockName {
    pub id: u32,
    pub number: Option<usize>,
    pub is_edited: bool,
}

/// All that decides what a block gives.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    pub dialect: Dialect,
    pub request: RunBlocks,
    /// One for each block of the request.
    names: Vec<BlockName>,
    /// The blocks that would be in it, were they rightly marked.
    refused: Vec<(BlockName, Message)>,
}

#[derive(Debug)]
pub struct Outcome {
    pub plan: Plan,
    /// `None` if the block was not run.
    pub run: Option<Arc<BlocksRun>>,
    pub own_faults: Vec<Fault>,
    /// The first of each block above. Those that may explain its own come first, then those of edited
    /// blocks.
    pub faults_above: Vec<Fault>,
    /// Whether the first of those may explain its own.
    pub may_be_caused_above: bool,
}

impl Article {
    pub fn new(dialect: Dialect, start: String) -> Self {
        Self {
            dialect,
            start,
            blocks: Vec::new(),
        }
    }

    /// Takes the page's blocks as they now are. Those that it already had keep their outcomes.
    pub fn set_blocks(&mut self, setups: Vec<BlockSetup>, storage: &Storage) {
        let mut known = std::mem::take(&mut self.blocks);
        for setup in setups {
            let block = match known.iter().position(|block| block.id() == setup.id) {
                Some(position) => Block {
                    setup,
                    ..known.swap_remove(position)
                },
                None => Block::open(setup, self.dialect, storage),
            };
            self.blocks.push(block);
        }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn block(&self, id: u32) -> Option<&Block> {
        self.blocks.iter().find(|block| block.id() == id)
    }

    pub fn block_mut(&mut self, id: u32) -> Option<&mut Block> {
        self.blocks.iter_mut().find(|block| block.id() == id)
    }

    /// Gives what to ask the engine, whose reply goes to [`Self::finish`]. `None` if there is
    /// nothing to ask.
    pub fn start_run(&mut self, id: u32) -> Option<Plan> {
        let plan = self.plan(id)?;
        let block = self.block_mut(id)?;

        if let Some(reason) = block.marks.refusal.clone() {
            let fault = Fault::of_refusal(block.name(), reason);
            block.outcome = Some(Arc::new(Outcome::of_no_run(plan, fault)));
            return None;
        }
        if block.running.as_ref() == Some(&plan) {
            return None;
        }
        block.running = Some(plan.clone());
        Some(plan)
    }

    pub fn finish(&mut self, id: u32, plan: Plan, reply: Result<Arc<BlocksRun>, ErrorReport>) {
        let Some(block) = self.block_mut(id) else {
            return;
        };
        // The reader has edited and run it again since.
        if block.running.as_ref() != Some(&plan) {
            return;
        }

        let outcome = match reply {
            Ok(run) => Outcome::of_run(id, plan, run),
            Err(error) => {
                let fault = Fault {
                    block: None,
                    error,
                    reason: None,
                    is_rolled_back: false,
                };
                Outcome::of_no_run(plan, fault)
            }
        };
        block.running = None;
        block.outcome = Some(Arc::new(outcome));
    }

    /// Whether the block's outcome is of texts that have changed since.
    pub fn is_stale(&self, id: u32) -> bool {
        let Some(outcome) = self.block(id).and_then(Block::outcome) else {
            return false;
        };
        self.plan(id).as_ref() != Some(&outcome.plan)
    }

    /// What the block's editor should underline. The run of any block may have found it.
    pub fn marker(&self, id: u32) -> Option<Marker> {
        for block in &self.blocks {
            let Some(outcome) = block.outcome() else {
                continue;
            };
            let mut faults = outcome.own_faults.iter().chain(&outcome.faults_above);
            if let Some(fault) = faults.find(|fault| fault.is_in(id))
                && !self.is_stale(block.id())
            {
                return Some(Marker {
                    kind: MarkerKind::Error,
                    file: None,
                    span: fault.error.span,
                });
            }
        }
        None
    }

    /// The block, after those above it that are in its dialect and its warehouse.
    fn plan(&self, id: u32) -> Option<Plan> {
        let last = self.blocks.iter().position(|block| block.id() == id)?;
        let is_new = |block: &Block| block.marks.is_new;
        let first = self.blocks[..=last].iter().rposition(is_new).unwrap_or(0);

        let mut plan = Plan {
            dialect: self.blocks[last].dialect(),
            request: RunBlocks {
                blocks: Vec::new(),
                now: self.start.clone(),
            },
            names: Vec::new(),
            refused: Vec::new(),
        };
        for block in &self.blocks[first..=last] {
            if let Some(reason) = &block.marks.refusal {
                plan.refused.push((block.name(), reason.clone()));
            } else if block.dialect() == plan.dialect {
                plan.names.push(block.name());
                plan.request.blocks.push(SqlBlock {
                    sql: block.draft.text().to_owned(),
                    is_next_day: block.marks.is_next_day,
                });
            }
        }
        Some(plan)
    }
}

impl Block {
    fn open(setup: BlockSetup, usual_dialect: Dialect, storage: &Storage) -> Self {
        let marks = Marks::read(&setup.marks);
        let draft = DraftSetup {
            owner: format!(":block@{}", setup.scope),
            dialect: marks.dialect.unwrap_or(usual_dialect),
            starter: Answer::Sql(setup.text.clone()),
            given: Files::new(),
            link: None,
            starter_prints: Vec::new(),
        };

        Self {
            setup,
            marks,
            draft: Draft::open(draft, storage),
            running: None,
            outcome: None,
        }
    }

    pub fn id(&self) -> u32 {
        self.setup.id
    }

    pub fn name(&self) -> BlockName {
        BlockName {
            id: self.setup.id,
            number: self.setup.number,
            is_edited: self.is_edited(),
        }
    }

    pub fn dialect(&self) -> Dialect {
        self.draft.setup().dialect
    }

    pub fn is_edited(&self) -> bool {
        self.draft.text() != self.setup.text
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn outcome(&self) -> Option<&Arc<Outcome>> {
        self.outcome.as_ref()
    }
}

impl Plan {
    /// Empty for a block that is not run.
    fn text_of(&self, id: u32) -> &str {
        let index = self.names.iter().position(|name| name.id == id);
        index.map_or("", |index| &self.request.blocks[index].sql)
    }

    /// The blocks before the last that are not as their author wrote them.
    pub fn edited_above(&self) -> Vec<BlockName> {
        let above = &self.names[..self.names.len().saturating_sub(1)];
        let edited = above.iter().filter(|name| name.is_edited);
        edited.copied().collect()
    }
}

impl Outcome {
    fn of_no_run(plan: Plan, fault: Fault) -> Self {
        Self {
            plan,
            run: None,
            own_faults: vec![fault],
            faults_above: Vec::new(),
            may_be_caused_above: false,
        }
    }

    fn of_run(id: u32, plan: Plan, run: Arc<BlocksRun>) -> Self {
        let mut own_faults = Vec::new();
        let mut faults_above: Vec<Fault> = Vec::new();

        for (block, reason) in &plan.refused {
            faults_above.push(Fault::of_refusal(*block, reason.clone()));
        }
        for error in &run.errors {
            let fault = Fault::of_error(error, &plan);
            if fault.is_in(id) {
                own_faults.push(fault);
            } else if faults_above.iter().all(|other| other.block != fault.block) {
                faults_above.push(fault);
            }
        }

        let may_explain = |fault: &Fault| own_faults.iter().any(|own| fault.may_cause(own, &plan));
        let is_edited = |fault: &Fault| fault.block.is_some_and(|block| block.is_edited);
        faults_above.sort_by_key(|fault| (!may_explain(fault), !is_edited(fault)));
        let may_be_caused_above = faults_above.first().is_some_and(may_explain);

        Self {
            plan,
            run: Some(run),
            own_faults,
            faults_above,
            may_be_caused_above,
        }
    }
}
