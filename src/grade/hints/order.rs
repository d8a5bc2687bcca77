//! Suspects that are right in themselves, and run at the wrong moment.

use super::Case;
use crate::msg;
use crate::sql::mend::{Piece, Suspect};

/// Two writes in a row that would be right the other way round.
pub fn swapped(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    for pair in writes(case).windows(2) {
        let (earlier, later) = (pair[0], pair[1]);
        let edits = [
            words.replace(earlier, words.text(later)),
            words.replace(later, words.text(earlier)),
        ];
        let message = msg!(
            "hint-wrong-order",
            earlier = words.word(earlier.first),
            later = words.word(later.first),
        );
        suspects.push(words.suspect(later.first.into(), message, &edits));
    }
    suspects
}

/// A write that would be right as the last, as when facts get their keys before the versions exist.
pub fn too_early(case: &Case) -> Vec<Suspect> {
    let words = &case.words;
    let mut suspects = Vec::new();
    if let [earlier @ .., _, last] = &writes(case)[..] {
        for write in earlier {
            let edits = [
                words.replace(*write, "SELECT 1"),
                words.after(last.last, &format!("; {}", words.text(*write))),
            ];
            suspects.push(words.suspect(write.first.into(), msg!("hint-too-early"), &edits));
        }
    }
    suspects
}

fn writes(case: &Case) -> Vec<Piece> {
    let mut statements = case.statements();
    statements.retain(|it| case.words.is(it.first, "INSERT UPDATE DELETE MERGE WITH"));
    statements
}
