//! SCD Playground. `docs/architecture.md` has the map of these modules.
//!
//! They are listed from the bottom up: a group uses only those before it. `Cargo.toml` says what
//! each feature is for.

// Plain data, which the engine and the interface share.
pub mod diagnosis;
pub mod dialect;
pub mod message;
pub mod protocol;
#[cfg(feature = "engine")]
mod random;
#[cfg(feature = "engine")]
mod sorting;
pub mod span;
pub mod stored;

// The warehouse, and the model of what a dimension should hold.
#[cfg(feature = "engine")]
pub mod scd;
#[cfg(feature = "engine")]
pub mod sql;
#[cfg(feature = "engine")]
pub mod value;

// What is read from files, and written to them.
#[cfg(feature = "engine")]
pub mod course;
#[cfg(feature = "engine")]
pub mod csv;
#[cfg(feature = "dbt")]
pub mod dbt;
#[cfg(feature = "engine")]
pub mod load_script;

// What is wrong in a dimension, told from its rows alone.
#[cfg(feature = "engine")]
pub mod audit;

// Filling tables, running an answer on them, and judging it.
#[cfg(feature = "engine")]
pub mod extracts;
#[cfg(feature = "engine")]
pub mod fixture;
#[cfg(feature = "engine")]
pub mod grade;
#[cfg(feature = "engine")]
pub mod program;
#[cfg(feature = "review")]
pub mod review;

// Lessons as they are handed out.
#[cfg(feature = "lessons")]
pub mod pack;

// Making a lesson of a teacher's own SQL.
#[cfg(feature = "whole")]
pub mod authoring;

// What a class hands in, as a gradebook.
#[cfg(feature = "class")]
pub mod class;

// The ways in to the engine.
#[cfg(feature = "engine")]
pub mod api;
#[cfg(feature = "command")]
pub mod cli;
#[cfg(feature = "engine")]
pub mod present;
#[cfg(feature = "wasm")]
mod wasm;

// The page, which knows the engine only through `protocol`.
#[cfg(feature = "ui")]
pub mod ui;
#[cfg(any(feature = "ui", test))]
pub mod workbench;

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};

    Config {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    }
}
