//! The `scd` command: `cli`, on a thread with a large stack.

use std::process::ExitCode;

/// Enough for the deepest nesting that the limits allow.
const STACK_BYTES: usize = 256 << 20;

fn main() -> ExitCode {
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(scd_playground::cli::main);
    worker
        .ok()
        .and_then(|worker| worker.join().ok())
        .map_or(ExitCode::FAILURE, ExitCode::from)
}
