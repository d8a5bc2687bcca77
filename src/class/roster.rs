//! Which parcels are one learner's.
//!
//! Two files with one name may be a learner's second export, or come from a namesake. To take two
//! learners for one would give each the other's marks, while one learner in two rows is plain to
//! see. So files are joined only where nothing speaks against it, and a note always says which way
//! it went.

use std::collections::BTreeMap;

use super::parcel::{Parcel, Work};
use super::sender::name_key;
use crate::msg;
use crate::protocol::ClassNoteKind;

pub struct Person {
    pub name: String,
    /// Never empty.
    pub parcels: Vec<Parcel>,
}

/// By name.
pub fn people(parcels: Vec<Parcel>) -> Vec<Person> {
    let mut by_origin: BTreeMap<String, Vec<Parcel>> = BTreeMap::new();
    for parcel in parcels {
        let origin = parcel.sender.origin.clone();
        by_origin.entry(origin).or_default().push(parcel);
    }

    let mut by_name: BTreeMap<String, Vec<Person>> = BTreeMap::new();
    for parcels in by_origin.into_values() {
        let person = Person::of(parcels);
        let namesakes = by_name.entry(name_key(&person.name)).or_default();
        match namesakes.iter_mut().find(|other| other.may_be(&person)) {
            Some(same) => same.take_in(person),
            None => namesakes.push(person),
        }
    }

    let mut people = Vec::new();
    for mut namesakes in by_name.into_values() {
        if namesakes.len() > 1 {
            for person in &mut namesakes {
                person.set_apart();
            }
        }
        people.extend(namesakes);
    }
    people.sort_by_cached_key(|person| person.name.to_lowercase());
    people
}

impl Person {
    fn of(parcels: Vec<Parcel>) -> Self {
        let best_named = parcels.iter().min_by_key(|it| it.sender.is_name_rough);
        Self {
            name: best_named.unwrap_or(&parcels[0]).sender.name.clone(),
            parcels,
        }
    }

    fn work(&self) -> impl Iterator<Item = &Work> {
        self.parcels.iter().flat_map(|parcel| &parcel.work)
    }

    fn may_be(&self, other: &Self) -> bool {
        if self.has_other_account_than(other) {
            return false;
        }

        let mut is_at_odds = false;
        for theirs in other.work() {
            let ours: Vec<&Work> = self
                .work()
                .filter(|it| it.lesson == theirs.lesson)
                .collect();
            // No two browsers begin a lesson in the same millisecond.
            if theirs.begun_at.is_some() && ours.iter().any(|it| it.begun_at == theirs.begun_at) {
                return true;
            }
            let is_copy =
                |it: &&Work| it.content == theirs.content && it.begun_at == theirs.begun_at;
            is_at_odds |= !ours.is_empty() && !ours.iter().any(is_copy);
        }
        !is_at_odds
    }

    fn has_other_account_than(&self, other: &Self) -> bool {
        let Some(theirs) = &other.parcels[0].sender.account else {
            return false;
        };
        let mut accounts = self
            .parcels
            .iter()
            .filter_map(|it| it.sender.account.as_ref());
        accounts.any(|ours| ours.download == theirs.download && ours.number != theirs.number)
    }

    fn take_in(&mut self, mut other: Self) {
        let joined = msg!(
            "class-files-joined",
            name = &self.name,
            other = &self.parcels[0].file
        );
        other.parcels[0]
            .notes
            .push((ClassNoteKind::Learners, joined));
        self.parcels.append(&mut other.parcels);
    }

    fn set_apart(&mut self) {
        let first = &mut self.parcels[0];
        let apart = msg!("class-namesakes", name = &self.name);
        first.notes.push((ClassNoteKind::Learners, apart));

        let mark = match &first.sender.account {
            Some(account) => &account.number,
            None => &first.sender.origin,
        };
        self.name = format!("{} ({mark})", self.name);
    }
}
