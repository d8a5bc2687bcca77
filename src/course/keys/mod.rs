//! The business keys that hidden histories use. A scenario numbers its keys from 1, and this list
//! says what each number stands for:
//!
//! ```text
//! plain        1 ('A101', 'FR')    2 ('A102', 'DE')    3 …
//! lookalikes   131 ('A', 'BC')     132 ('AB', 'C')     133 …
//! ```
//!
//! The shrinker renumbers keys from 1. So a lookalike is left in a counterexample only if the
//! answer is right on plain keys.

mod lookalikes;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::{Field, ValueType, numbered};
use crate::scd::Key;
use crate::value::Value;

/// More than the largest scenario has.
const PLAIN_KEYS: usize = 130;
/// How many ways of combining the parts' values are tried, for parts that have few.
const MOST_SHIFTS: usize = 12;

/// By default each number is its own key, as befits a lesson's one INT column.
#[derive(Debug, Clone, Default)]
pub struct KeyList {
    /// The key of number 1 comes first.
    keys: Vec<Key>,
    plain_count: usize,
    /// By the text that keys share if they are to count as one.
    numbers: BTreeMap<Vec<String>, i32>,
    lookalikes: Vec<[i32; 2]>,
    case_counts: bool,
    taken: Vec<Key>,
}

/// What a list of keys is made from.
pub struct KeyRules<'a> {
    pub parts: &'a [&'a Field],
    /// The keys to start with, which the learner knows.
    pub familiar: &'a [Key],
    /// Keys never to make, such as an unknown member's.
    pub taken: &'a [Key],
    /// Whether two keys may differ in letter case alone.
    pub case_counts: bool,
}

impl KeyList {
    pub fn new(rules: &KeyRules) -> Self {
        let mut list = Self::default();
        if let [part] = rules.parts
            && part.ty == ValueType::Int
            && part.declared.is_none()
        {
            return list;
        }
        list.case_counts = rules.case_counts;
        list.taken = rules.taken.to_vec();

        for key in rules.familiar {
            list.add(key.clone(), rules);
        }
        list.add_plain_keys(rules);
        list.plain_count = list.keys.len();

        let Some(usual) = list.keys.first().cloned() else {
            return list;
        };
        for [first, second] in lookalikes::pairs(rules, &usual) {
            if let (Some(first), Some(second)) = (list.add(first, rules), list.add(second, rules))
                && first != second
                && !list.lookalikes.contains(&[first, second])
            {
                list.lookalikes.push([first, second]);
            }
        }
        list
    }

    /// A list by the same rules that has these keys first.
    pub fn starting_with(&self, parts: &[&Field], familiar: &[Key]) -> Self {
        Self::new(&KeyRules {
            parts,
            familiar,
            taken: &self.taken,
            case_counts: self.case_counts,
        })
    }

    /// How many keys there are. `None` if any number is one.
    pub fn count(&self) -> Option<usize> {
        Some(self.keys.len()).filter(|&count| count > 0)
    }

    pub fn has(&self, id: i32) -> bool {
        self.count().is_none_or(|count| id as usize <= count)
    }

    pub fn key(&self, id: i32) -> Key {
        match self.keys.get((id as usize).wrapping_sub(1)) {
            Some(key) => key.clone(),
            None => vec![id.into()],
        }
    }

    pub fn id(&self, key: &[Value]) -> Option<i32> {
        if self.keys.is_empty() {
            return key.first()?.as_int()?.try_into().ok();
        }
        self.numbers.get(&spelling(key, self.case_counts)).copied()
    }

    /// Whether a key was not made to be taken for another.
    pub fn is_plain(&self, id: i32) -> bool {
        self.keys.is_empty() || id as usize <= self.plain_count
    }

    /// Pairs of keys that a careless join takes for one.
    pub fn lookalikes(&self) -> &[[i32; 2]] {
        &self.lookalikes
    }

    /// They differ in every part, for as long as the parts have values left.
    fn add_plain_keys(&mut self, rules: &KeyRules) {
        for shift in 0..MOST_SHIFTS {
            for nth in 0..PLAIN_KEYS {
                if self.keys.len() >= PLAIN_KEYS {
                    return;
                }
                let parts = rules.parts.iter().enumerate();
                let key = parts.map(|(place, part)| numbered(part, nth + place * shift));
                self.add(key.collect(), rules);
            }
        }
    }

    /// Gives the key's number, which it may have already. `None` if it is ruled out.
    fn add(&mut self, key: Key, rules: &KeyRules) -> Option<i32> {
        let in_any_case = spelling(&key, false);
        let is_like = |taken: &Key| spelling(taken, false) == in_any_case;
        if key.iter().any(Value::is_null) || rules.taken.iter().any(is_like) {
            return None;
        }
        if let Some(id) = self.id(&key).filter(|_| !self.keys.is_empty()) {
            return Some(id);
        }

        let id = self.keys.len() as i32 + 1;
        self.numbers.insert(spelling(&key, self.case_counts), id);
        self.keys.push(key);
        Some(id)
    }
}

fn spelling(key: &[Value], case_counts: bool) -> Vec<String> {
    let parts = key.iter().map(Value::to_string);
    if case_counts {
        parts.collect()
    } else {
        parts.map(|part| part.to_lowercase()).collect()
    }
}
