//! Small draws from the seeded generator.

use crate::random::Rng;

/// One of some choices, which must not be empty. Listing one twice makes it twice as likely.
pub fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

pub fn one_in(rng: &mut Rng, times: u8) -> bool {
    rng.u8(..times) == 0
}
