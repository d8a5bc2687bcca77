//! Random numbers that depend on their seed alone, so that the page and both kinds of `scd` try an
//! answer on the same histories.
//!
//! fastrand draws a `usize` from 32 bits in wasm and from 64 elsewhere, and its `choice` and
//! `shuffle` are built on that. Here they always take 64.

use std::ops::RangeBounds;

pub struct Rng(fastrand::Rng);

impl Rng {
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn bool(&mut self) -> bool {
        self.0.bool()
    }

    pub fn u8(&mut self, range: impl RangeBounds<u8>) -> u8 {
        self.0.u8(range)
    }

    pub fn u32(&mut self, range: impl RangeBounds<u32>) -> u32 {
        self.0.u32(range)
    }

    pub fn i32(&mut self, range: impl RangeBounds<i32>) -> i32 {
        self.0.i32(range)
    }

    pub fn i64(&mut self, range: impl RangeBounds<i64>) -> i64 {
        self.0.i64(range)
    }

    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let widen = |bound: &usize| *bound as u64;
        let wide = (range.start_bound().map(widen), range.end_bound().map(widen));
        self.0.u64(wide) as usize
    }

    /// `None` if there is nothing to choose from.
    pub fn choice<Items>(&mut self, items: Items) -> Option<Items::Item>
    where
        Items: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let mut items = items.into_iter();
        if items.len() == 0 {
            return None;
        }
        let position = self.usize(..items.len());
        items.nth(position)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.usize(..=last));
        }
    }
}
