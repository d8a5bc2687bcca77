//! Small components that several views use. They get what they show as props, and know nothing of
//! the page or the workbench that they are in.

mod buttons;
mod checkbox;
mod grid;
mod loaded;
mod onward;
mod panels;
mod select;
mod text;
mod tick;
mod timeline;

pub use self::buttons::{Button, ExportButton, FileButton, Toggle};
pub use self::checkbox::Checkbox;
pub use self::grid::GridTable;
pub use self::loaded::Loaded;
pub use self::onward::{Onward, Sequel};
pub use self::panels::{Alert, Fold, Notice, VerdictLine, VerdictStatus};
pub use self::select::{Select, SelectOption};
pub use self::text::{Authored, Code, Copyable, Prose};
pub use self::tick::Tick;
