//! The texts of lessons: the format on a small lesson of our own, and then the built-in ones.

mod format;
mod proofreading;
mod rules;
