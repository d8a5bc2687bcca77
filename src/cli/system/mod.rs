//! All that the command asks of the operating system, in two forms with the same functions:
//! `native` for the program that Cargo builds, and `node` for the wasm that the npm package runs.
//!
//! Each function is one step, and decides nothing. What is made of the steps, such as replacing a
//! file or walking a folder, is written once, in `files`, `output` and `workspace`.
//!
//! In wasm, `std::fs` and `Path::exists` compile, and then find no file. `tests/architecture.rs`
//! keeps them out of the rest of the command.

#[cfg(feature = "cli")]
mod native;
#[cfg(not(feature = "cli"))]
mod node;

#[cfg(feature = "cli")]
pub use self::native::*;
#[cfg(not(feature = "cli"))]
pub use self::node::*;

#[derive(Clone, Copy)]
pub enum Stream {
    Output = 1,
    Errors = 2,
}

/// What a path leads to, behind any symbolic links.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub is_file: bool,
    pub is_folder: bool,
    pub is_read_only: bool,
    /// In bytes.
    pub size: u64,
}
