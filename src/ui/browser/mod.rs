//! The interface's dealings with the browser: the engine in its worker, the storage, the course's
//! files and the page around the mount. All of it goes through the [`Host`] that `www/host.ts`
//! makes. There is no markup here, and nothing that knows which view is on show.

pub mod carried;
mod course;
pub mod engine;
mod env;
mod host;
pub mod journals;
mod languages;
mod options;
mod progress;
pub mod transfer;

pub use self::env::{Env, use_env};
pub use self::host::{Editor, File, Host, js_function};
pub use self::options::{Element, Options};
