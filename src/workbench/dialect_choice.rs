//! Which dialect a workbench opens in. Each has a draft of its own, so opening in another would
//! look like lost work.

use std::collections::BTreeMap;

use super::storage::Storage;
use crate::dialect::Dialect;
use crate::protocol::Answer;
use crate::stored::{self, draft_key};

/// The dialect that was last chosen anywhere.
const ANYWHERE_KEY: &str = "dialect";

/// The dialects that one workbench can be in.
#[derive(Debug, Clone)]
pub struct DialectChoice {
    /// Whose drafts these are.
    pub owner: String,
    /// The dialects on offer, the author's favourite first.
    pub offered: Vec<Dialect>,
    pub starters: BTreeMap<Dialect, Answer>,
    /// Those of the starters in each language.
    pub starter_prints: Vec<String>,
    /// What the page that embeds it asks for. A learner who has moved on from that is not sent
    /// back to it.
    pub suggested: Option<Dialect>,
}

impl DialectChoice {
    /// The dialect to open in. `asked` is what the learner has just chosen, or has in the address.
    pub fn pick(&self, asked: Option<Dialect>, storage: &Storage) -> Dialect {
        let with_draft = self.with_draft(storage);
        let anywhere = Self::last_chosen(storage);

        // The first of these that is on offer.
        let wishes = [
            asked,
            storage.load(&self.key()),
            self.suggested,
            anywhere.filter(|dialect| with_draft.contains(dialect)),
            with_draft.first().copied(),
            anywhere,
            self.offered.first().copied(),
        ];
        wishes
            .into_iter()
            .flatten()
            .find(|dialect| self.offered.contains(dialect))
            .unwrap_or_default()
    }

    /// The dialect for a link to another workbench on the same tables. A learner who came with one
    /// that is not on offer here gets it back, unless they have chosen another since.
    pub fn to_hand_on(&self, asked: Option<Dialect>, open: Dialect) -> Dialect {
        asked
            .filter(|dialect| !self.offered.contains(dialect))
            .unwrap_or(open)
    }

    pub fn starter(&self, dialect: Dialect) -> Answer {
        match self.starters.get(&dialect) {
            Some(starter) => starter.clone(),
            None => Answer::Sql(String::new()),
        }
    }

    /// The dialect that was last chosen anywhere.
    pub fn last_chosen(storage: &Storage) -> Option<Dialect> {
        storage.load(ANYWHERE_KEY)
    }

    /// The learner has worked in this dialect here.
    pub fn note_use(&self, dialect: Dialect, storage: &Storage) {
        if self.offered.len() > 1 && storage.load(&self.key()) != Some(dialect) {
            storage.save(&self.key(), &dialect);
        }
    }

    /// The learner has chosen this dialect, for here and for the lessons that they have not yet
    /// begun.
    pub fn note_choice(&self, dialect: Dialect, storage: &Storage) {
        self.note_use(dialect, storage);
        storage.save(ANYWHERE_KEY, &dialect);
    }

    /// The dialects in which the learner has a draft that is not just the starter.
    pub fn with_draft(&self, storage: &Storage) -> Vec<Dialect> {
        let mut dialects = Vec::new();
        for dialect in &self.offered {
            let text = storage.read(&draft_key(&self.owner, *dialect));
            let Some(Ok(draft)) = text.as_deref().map(stored::decode::<Answer>) else {
                continue;
            };
            let print = stored::starter_print(*dialect, &draft);
            if self.starters.get(dialect) != Some(&draft) && !self.starter_prints.contains(&print) {
                dialects.push(*dialect);
            }
        }
        dialects
    }

    /// Where the dialect last used here is stored. Two embeds of one exercise that suggest
    /// different dialects each remember their own.
    fn key(&self) -> String {
        format!(
            "dialect/{}/{}",
            self.owner,
            self.suggested.map_or("any", Dialect::id)
        )
    }
}
