//! State that outlives a mount. To change the language, the host unmounts the view and mounts
//! another, which takes over what the learner had in hand.

use std::any::Any;
use std::cell::RefCell;

use leptos::prelude::{ArcRwSignal, RwSignal};

use super::env::Env;

struct Entry {
    root_id: u32,
    value: Box<dyn Any>,
}

thread_local! {
    /// At most one value of each type for each shadow root.
    static ENTRIES: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
}

/// What an earlier mount in this root has left.
pub fn find<T: Clone + 'static>(env: Env) -> Option<T> {
    let root_id = env.options().root_id;
    ENTRIES.with_borrow(|entries| {
        let entry = entries.iter().find(|entry| entry.holds::<T>(root_id))?;
        entry.value.downcast_ref().cloned()
    })
}

/// A signal that the next mount in this root finds as it is left. It is told by its value's type.
pub fn signal<T: Default + Send + Sync + 'static>(env: Env) -> RwSignal<T> {
    let signal: ArcRwSignal<T> = find(env).unwrap_or_default();
    carry(env, signal.clone());
    signal.into()
}

/// Leaves `value` for the next mount in this root. It should be a shared handle, so that the next
/// one finds it with all the changes made meanwhile.
pub fn carry<T: 'static>(env: Env, value: T) {
    let root_id = env.options().root_id;
    ENTRIES.with_borrow_mut(|entries| {
        entries.retain(|entry| !entry.holds::<T>(root_id));
        entries.push(Entry {
            root_id,
            value: Box::new(value),
        });
    });
}

impl Entry {
    fn holds<T: 'static>(&self, root_id: u32) -> bool {
        self.root_id == root_id && self.value.is::<T>()
    }
}
