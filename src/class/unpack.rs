//! Turns hand-ins into parcels that hold only what is to be graded, with a note on all the rest.

use std::collections::{BTreeMap, BTreeSet};

use super::export::{progress_in_export, work_in_export};
use super::lessons::Lessons;
use super::loose::LooseFiles;
use super::parcel::Parcel;
use super::plain_name;
use super::sender::{Layout, Place, name_key};
use crate::message::Message;
use crate::msg;
use crate::protocol::{ClassNoteKind, HandIn, HandedIn, MakeGradebook, is_clutter};

pub struct Unpacked<'a> {
    pub parcels: Vec<Parcel>,
    /// The files that are nobody's answer, each with the reason.
    pub strays: Vec<(&'a str, Message)>,
}

pub fn unpack<'a>(request: &'a MakeGradebook, lessons: &Lessons) -> Unpacked<'a> {
    let hand_ins = without_repeats(&request.hand_ins);
    let with_work = hand_ins
        .iter()
        .filter(|(it, _)| !matches!(it.content, HandedIn::Other(_)));
    let layout = Layout::of(with_work.map(|(hand_in, _)| hand_in.path.as_str()));
    let mut loose = LooseFiles::new(lessons, &layout, request.dialect);

    let (mut parcels, mut strays) = (Vec::new(), Vec::new());
    for &(HandIn { path, content }, number) in &hand_ins {
        let place = Place::of(path);
        let mut sender = layout.sender_of_file(&place);
        // Files that are dropped one by one may all be `scd-progress.json`.
        if number > 1 && sender.account.is_none() {
            sender.origin += &format!(" #{number}");
        }

        match content {
            HandedIn::Export {
                name,
                exported_at,
                entries,
            } => {
                let mut parcel = Parcel::new(path, sender);
                sign(&mut parcel, name.as_deref().unwrap_or_default());
                parcel.exported_at = *exported_at;
                parcel.work = work_in_export(entries);
                parcel.progress = progress_in_export(entries);
                parcels.push(parcel);
            }
            HandedIn::Text(text) => {
                if !loose.add(path, text) {
                    strays.push((path.as_str(), msg!("class-not-an-answer")));
                }
            }
            HandedIn::Unreadable(why) => {
                let (_, by_path) = loose.address_of(&place);
                let sender = if path.ends_with(".sql") {
                    by_path
                } else {
                    sender
                };
                let kind = ClassNoteKind::Unreadable;
                parcels.push(Parcel::ungraded(path, sender, kind, as_worded(why)));
            }
            // A learner who hands in a PDF has handed something in.
            HandedIn::Other(why) if sender.account.is_some() && !is_clutter(path) => {
                let kind = ClassNoteKind::Skipped;
                parcels.push(Parcel::ungraded(path, sender, kind, as_worded(why)));
            }
            HandedIn::Other(why) => strays.push((path.as_str(), as_worded(why))),
        }
    }
    parcels.extend(loose.into_parcels());

    for parcel in &mut parcels {
        keep_attempts(parcel, lessons);
    }
    Unpacked { parcels, strays }
}

/// The page may be given a file twice, and two files with one path. Those are numbered from 1.
fn without_repeats(hand_ins: &[HandIn]) -> Vec<(&HandIn, usize)> {
    let mut by_path: BTreeMap<&str, Vec<&HandIn>> = BTreeMap::new();
    for hand_in in hand_ins {
        let same_path = by_path.entry(&hand_in.path).or_default();
        if !same_path.contains(&hand_in) {
            same_path.push(hand_in);
        }
    }
    let groups = by_path.into_values();
    groups
        .flat_map(|group| group.into_iter().zip(1..))
        .collect()
}

/// A learner may type any name, so Moodle's goes before it, with a note if they differ.
fn sign(parcel: &mut Parcel, typed: &str) {
    let (typed, sender) = (plain_name(typed), &mut parcel.sender);
    if typed.is_empty() {
        return;
    }
    if sender.is_name_rough {
        sender.name = typed;
        sender.is_name_rough = false;
    } else if name_key(&typed) != name_key(&sender.name) {
        let message = msg!("class-other-name", typed = typed, name = &sender.name);
        parcel.notes.push((ClassNoteKind::Learners, message));
    }
}

/// Leaves only the attempts at lessons that were set, and notes any others.
fn keep_attempts(parcel: &mut Parcel, lessons: &Lessons) {
    use ClassNoteKind::{Skipped, UnknownExercise};
    parcel.work.retain(|work| lessons.is_attempt(work));

    let (mut unknown, mut not_set) = (BTreeSet::new(), BTreeSet::new());
    for work in &parcel.work {
        if !lessons.is_in_course(&work.lesson) {
            unknown.insert(work.lesson.as_str());
        } else if !lessons.is_set(&work.lesson) {
            not_set.insert(work.lesson.as_str());
        }
    }

    let mut without_answer = BTreeSet::new();
    for (id, progress) in &parcel.progress {
        let has_work = parcel.work.iter().any(|work| work.lesson == *id);
        if progress.solved.is_some() && lessons.is_set(id) && !has_work {
            without_answer.insert(id.as_str());
        }
    }

    parcel.to_look_at |= !unknown.is_empty();
    for (kind, message, ids) in [
        (UnknownExercise, msg!("class-unknown-exercises"), unknown),
        (Skipped, msg!("class-not-set"), not_set),
        (Skipped, msg!("class-solved-without-answer"), without_answer),
    ] {
        if !ids.is_empty() {
            let ids = Vec::from_iter(ids).join(", ");
            parcel.notes.push((kind, message.with("exercises", ids)));
        }
    }
    parcel.work.retain(|work| lessons.is_set(&work.lesson));
}

fn as_worded(text: &str) -> Message {
    msg!("class-worded", text = text)
}
