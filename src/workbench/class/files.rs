//! The files that a teacher has given, and what the engine found in each.

use crate::protocol::{HandIn, HandedIn};
use crate::workbench::FileId;

pub struct ChosenFile {
    pub id: FileId,
    /// With the folders that it came in.
    pub path: String,
    /// Why it is not to be read at all.
    pub refusal: Option<String>,
}

#[derive(Debug, Default)]
pub struct ClassFiles {
    given: Vec<Given>,
    is_sample: bool,
}

#[derive(Debug)]
struct Given {
    id: FileId,
    path: String,
    /// A zip gives several. `None` until it has been opened.
    hand_ins: Option<Vec<HandIn>>,
    can_be_opened: bool,
    /// Whether it says in an earlier language why something can't be graded.
    needs_rewording: bool,
}

/// One line of the list from which files are removed.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ListedFile {
    id: u32,
    pub path: String,
    /// Whether it is in the zip that is listed above it.
    pub is_inside: bool,
}

impl ClassFiles {
    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    pub fn is_sample(&self) -> bool {
        self.is_sample
    }

    /// Whether some answer came as plain SQL, which does not say its dialect.
    pub fn has_plain_answers(&self) -> bool {
        self.all_hand_ins()
            .any(|hand_in| matches!(hand_in.content, HandedIn::Text(_)))
    }

    pub fn list(&self) -> Vec<ListedFile> {
        let mut list = Vec::new();
        for given in &self.given {
            let line = |path: &str| ListedFile {
                id: given.id.0,
                path: path.to_owned(),
                is_inside: path != given.path,
            };
            list.push(line(&given.path));

            for hand_in in given.hand_ins.iter().flatten() {
                let inner = line(&hand_in.path);
                if inner.is_inside {
                    list.push(inner);
                }
            }
        }
        list
    }

    /// How many have been opened, and of how many.
    pub(super) fn progress(&self) -> (usize, usize) {
        let opened = self.given.iter().filter(|given| given.hand_ins.is_some());
        (opened.count(), self.given.len())
    }

    pub(super) fn hand_ins(&self) -> Vec<HandIn> {
        self.all_hand_ins().cloned().collect()
    }

    pub(super) fn next_to_open(&self) -> Option<(FileId, String)> {
        let mut files = self.given.iter();
        let next = files.find(|given| given.hand_ins.is_none() || given.needs_rewording)?;
        Some((next.id, next.path.clone()))
    }

    /// The sample makes way, so that its learners never end up in a real gradebook.
    pub(super) fn add(&mut self, files: Vec<ChosenFile>) {
        if self.is_sample {
            *self = Self::default();
        }

        for file in files {
            self.given.push(Given {
                id: file.id,
                can_be_opened: file.refusal.is_none(),
                hand_ins: file.refusal.map(|why| unreadable(&file.path, why)),
                path: file.path,
                needs_rewording: false,
            });
        }
    }

    pub(super) fn show_sample(&mut self, hand_ins: Vec<HandIn>) {
        self.is_sample = true;
        self.given.clear();

        for (number, hand_in) in (0..).zip(hand_ins) {
            self.given.push(Given {
                // It is never opened, so this need name no file.
                id: FileId(number),
                path: hand_in.path.clone(),
                hand_ins: Some(vec![hand_in]),
                can_be_opened: false,
                needs_rewording: false,
            });
        }
    }

    pub(super) fn remove(&mut self, file: &ListedFile) {
        let Some(position) = self.position(FileId(file.id)) else {
            return;
        };
        if !file.is_inside {
            self.given.remove(position);
        } else if let Some(hand_ins) = &mut self.given[position].hand_ins {
            hand_ins.retain(|hand_in| hand_in.path != file.path);
        }
    }

    pub(super) fn opened(&mut self, file: FileId, hand_ins: Vec<HandIn>) {
        let Some(position) = self.position(file) else {
            return;
        };
        if self.given[position].needs_rewording {
            self.given[position].take_wording(&hand_ins);
        }
        if self.given[position].hand_ins.is_some() {
            return;
        }

        // A teacher drops the same folder again when late work has been added to it.
        let mut earlier = self
            .given
            .iter()
            .filter_map(|given| given.hand_ins.as_ref());
        if earlier.any(|earlier| *earlier == hand_ins) {
            self.given.remove(position);
        } else {
            self.given[position].hand_ins = Some(hand_ins);
        }
    }

    pub(super) fn failed(&mut self, file: FileId, why: String) {
        let Some(position) = self.position(file) else {
            return;
        };
        let given = &mut self.given[position];
        given.needs_rewording = false;
        if given.hand_ins.is_none() {
            given.hand_ins = Some(unreadable(&given.path, why));
        }
    }

    /// Has the engine say again, in another language, why files can't be graded.
    pub(super) fn reword(&mut self) {
        for given in &mut self.given {
            let has_reasons = given.hand_ins.iter().flatten().any(is_a_reason);
            given.needs_rewording = has_reasons && given.can_be_opened;
        }
    }

    fn all_hand_ins(&self) -> impl Iterator<Item = &HandIn> {
        self.given
            .iter()
            .flat_map(|given| &given.hand_ins)
            .flatten()
    }

    fn position(&self, file: FileId) -> Option<usize> {
        self.given.iter().position(|given| given.id == file)
    }
}

impl Given {
    /// Only the reasons are taken, so that what was removed from a zip stays removed.
    fn take_wording(&mut self, again: &[HandIn]) {
        self.needs_rewording = false;

        for reworded in again.iter().filter(|it| is_a_reason(it)) {
            let mut reasons = self.hand_ins.iter_mut().flatten();
            if let Some(old) = reasons.find(|old| is_a_reason(old) && old.path == reworded.path) {
                *old = reworded.clone();
            }
        }
    }
}

fn is_a_reason(hand_in: &HandIn) -> bool {
    matches!(
        hand_in.content,
        HandedIn::Unreadable(_) | HandedIn::Other(_)
    )
}

fn unreadable(path: &str, why: String) -> Vec<HandIn> {
    vec![HandIn {
        path: path.to_owned(),
        content: HandedIn::Unreadable(why),
    }]
}
