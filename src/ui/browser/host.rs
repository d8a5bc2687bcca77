//! What `www/host.ts` and `www/editor.ts` do for the interface. Only their signatures are here.
//!
//! Once a mount is gone, none of its promises settles and none of its callbacks is called. So a
//! task that waits for the host never wakes to find its signals disposed of.

use js_sys::{Array, Function, JsString, Map, Promise};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    /// Another host, with a worker of its own. Its entries are in memory, where they are shared by
    /// those of the same name, and it hands a [`Host::navigate`] to `on_navigate`.
    #[wasm_bindgen(method)]
    pub fn apart(this: &Host, name: &str, on_navigate: &Function) -> Host;
    #[wasm_bindgen(method)]
    pub fn dispose(this: &Host);

    /// Gives the file's text, or rejects with the id of a sentence.
    #[wasm_bindgen(method, js_name = fetchText)]
    pub fn fetch_text(this: &Host, path: &str) -> Promise;
    /// The same for its bytes, which it gives as a [`File`] with no name.
    #[wasm_bindgen(method, js_name = fetchBlob)]
    pub fn fetch_blob(this: &Host, path: &str) -> Promise;

    // The engine.

    /// Gives the reply's JSON, any new workspace and any file that was made, or rejects with the
    /// JSON of a `WorkerFailure`.
    #[wasm_bindgen(method)]
    pub fn call(
        this: &Host,
        request: &str,
        workspace: Option<&JsString>,
        files: &Array,
        on_progress: &Function,
    ) -> Promise;
    /// A hint before the first call, which spares the download of the small engine.
    #[wasm_bindgen(method, js_name = needWholeEngine)]
    pub fn need_whole_engine(this: &Host);
    /// Starts its download, for a view whose first call comes only once the user has given it work.
    #[wasm_bindgen(method, js_name = fetchWholeEngine)]
    pub fn fetch_whole_engine(this: &Host);
    /// Calls back with whether a call has been waiting a while for that download.
    #[wasm_bindgen(method, js_name = watchWholeEngine)]
    pub fn watch_whole_engine(this: &Host, on_change: &Function);
    /// Kills the worker. The calls that wait for it are rejected.
    #[wasm_bindgen(method)]
    pub fn stop(this: &Host);

    /// Puts an editor into `parent`.
    #[wasm_bindgen(method)]
    pub fn editor(
        this: &Host,
        parent: &web_sys::Element,
        label: &str,
        on_change: &Function,
        on_run: &Function,
    ) -> Editor;

    // The small entries.

    #[wasm_bindgen(method)]
    pub fn read(this: &Host, key: &str) -> Option<String>;
    /// Gives whether it will outlive the page.
    #[wasm_bindgen(method)]
    pub fn write(this: &Host, key: &str, text: &str) -> bool;
    #[wasm_bindgen(method)]
    pub fn remove(this: &Host, key: &str);
    #[wasm_bindgen(method)]
    pub fn keys(this: &Host) -> Vec<String>;
    #[wasm_bindgen(method, js_name = canStore)]
    pub fn can_store(this: &Host) -> bool;
    /// Calls back with each key that another tab writes, or another element of this page.
    #[wasm_bindgen(method)]
    pub fn watch(this: &Host, on_write: &Function);
    /// Calls every such watcher of this page with every key, as after an import.
    #[wasm_bindgen(method, js_name = announceEntries)]
    pub fn announce_entries(this: &Host);

    // The sandbox's journals.

    /// Gives a [`StoredJournal`].
    #[wasm_bindgen(method, js_name = readJournal)]
    pub fn read_journal(this: &Host, name: &str) -> Promise;
    /// Gives its text, or `undefined`.
    #[wasm_bindgen(method, js_name = readWorkspace)]
    pub fn read_workspace(this: &Host, name: &str, id: &str) -> Promise;
    /// `save` is the JSON of a `JournalSave` in `www/journals.ts`, and `texts` holds the workspaces
    /// at hand by their ids. Gives `saved`, `in-memory` or `conflict`.
    #[wasm_bindgen(method, js_name = saveJournal)]
    pub fn save_journal(this: &Host, name: &str, save: &str, texts: &Map) -> Promise;
    /// Calls back when another tab has saved that journal.
    #[wasm_bindgen(method, js_name = watchJournal)]
    pub fn watch_journal(this: &Host, name: &str, on_save: &Function);
    /// The same for as long as the tab is open, through reloads too.
    #[wasm_bindgen(method, js_name = tabId)]
    pub fn tab_id(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = newId)]
    pub fn new_id(this: &Host) -> String;

    // The LMS.

    /// In a SCORM package, the JSON of what the LMS has on record.
    #[wasm_bindgen(method, js_name = lmsRecord)]
    pub fn lms_record(this: &Host) -> Option<String>;
    #[wasm_bindgen(method, js_name = watchLms)]
    pub fn watch_lms(this: &Host, on_change: &Function);

    // The page around the mount.

    #[wasm_bindgen(method)]
    pub fn report(this: &Host, exercise: &str, verdict: &str, saw_solution: bool);
    /// `?a=b` goes to another view, and `&a=b` changes one parameter of this one. Both remount.
    #[wasm_bindgen(method)]
    pub fn navigate(this: &Host, query: &str);
    /// The full address of a path on the site, with an answer to share in its fragment.
    #[wasm_bindgen(method)]
    pub fn address(this: &Host, path: &str, shared: Option<String>) -> String;
    /// Takes the answer of a share link out of the address.
    #[wasm_bindgen(method, js_name = forgetShared)]
    pub fn forget_shared(this: &Host);
    #[wasm_bindgen(method, js_name = setTitle)]
    pub fn set_title(this: &Host, title: &str);
    #[wasm_bindgen(method, js_name = switchTheme)]
    pub fn switch_theme(this: &Host);
    /// Brings a result into sight, and gives it the focus if the control that had it is gone.
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Host, element: &web_sys::Element);
    /// Brings the verdict into sight, and as much as fits of what to do next.
    #[wasm_bindgen(method, js_name = revealVerdict)]
    pub fn reveal_verdict(this: &Host);
    /// Calls back with a list of languages when the network is found to be down and the course is at
    /// hand in only those, and with nothing when it is up again.
    #[wasm_bindgen(method, js_name = watchOffline)]
    pub fn watch_offline(this: &Host, on_change: &Function);
    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, text: &str);
    #[wasm_bindgen(method, js_name = download)]
    pub fn download_file(this: &Host, name: &str, file: &File);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str) -> Promise;
    /// The files of an input's change event, or of a drop.
    #[wasm_bindgen(method, js_name = filesOf)]
    pub fn files_of(this: &Host, event: &web_sys::Event) -> Vec<File>;
    /// The same with those inside dropped folders, whose names are their paths.
    #[wasm_bindgen(method, js_name = filesInFolders)]
    pub fn files_in_folders(this: &Host, event: &web_sys::Event) -> Promise;
    #[wasm_bindgen(method, js_name = textOf)]
    pub fn text_of(this: &Host, file: &File) -> Promise;
    /// Gives a `Uint8Array`.
    #[wasm_bindgen(method, js_name = bytesOf)]
    pub fn bytes_of(this: &Host, file: &File) -> Promise;
    /// A real time, given in milliseconds since 1970, as the learner's language and time zone write
    /// it.
    #[wasm_bindgen(method, js_name = formatTime)]
    pub fn format_time(this: &Host, time: f64, language: &str) -> String;
    /// A language as its speakers call it.
    #[wasm_bindgen(method, js_name = languageName)]
    pub fn language_name(this: &Host, tag: &str) -> String;

    pub type StoredJournal;

    #[wasm_bindgen(method, getter)]
    pub fn revision(this: &StoredJournal) -> u32;
    /// `None` if it has never been saved.
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &StoredJournal) -> Option<String>;

    #[derive(Clone)]
    pub type File;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &File) -> String;
    /// In bytes.
    #[wasm_bindgen(method, getter)]
    pub fn size(this: &File) -> f64;
    /// Empty unless it was chosen with its folder.
    #[wasm_bindgen(method, getter, js_name = webkitRelativePath)]
    fn path_in_folder(this: &File) -> Option<String>;

    #[derive(Clone)]
    pub type Editor;

    /// `mode` is a dialect, or the ending of a file that is not SQL. Each `file` has an undo
    /// history of its own.
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, file: &str, text: &str, mode: &str);
    /// `tables` is JSON: the column names of each table.
    #[wasm_bindgen(method)]
    pub fn complete(this: &Editor, tables: &str);
    /// Underlines an error, or shades a step, from a line and column to another.
    #[wasm_bindgen(method)]
    pub fn mark(this: &Editor, kind: &str, span: &[u32]);
    #[wasm_bindgen(method)]
    pub fn unmark(this: &Editor);
}

impl File {
    /// With the folders that it was chosen or dropped in.
    pub fn path(&self) -> String {
        match self.path_in_folder() {
            Some(path) if !path.is_empty() => path,
            _ => self.name(),
        }
    }
}

/// A Rust closure as a function that JavaScript owns.
pub fn js_function<T: ?Sized + wasm_bindgen::closure::WasmClosure>(
    closure: Closure<T>,
) -> Function {
    closure.into_js_value().unchecked_into()
}
