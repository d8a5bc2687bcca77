//! The files of the site that this page is on, from which the engine packs another.

use std::cell::RefCell;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

use crate::msg;
use crate::protocol::{ErrorReport, SITE_LIST};
use crate::ui::browser::{Env, engine};
use crate::workbench::FileId;

type SiteFiles = Vec<(String, FileId)>;

thread_local! {
    /// They are many megabytes, and are the same for every zip.
    static FETCHED: RefCell<Option<SiteFiles>> = const { RefCell::new(None) };
}

/// Each with its path.
pub async fn site_files(env: Env) -> Result<SiteFiles, ErrorReport> {
    if let Some(files) = FETCHED.with_borrow(Clone::clone) {
        return Ok(files);
    }

    let list = env.fetch_text(SITE_LIST).await?;
    let Ok(paths) = serde_json::from_str::<Vec<String>>(&list) else {
        return Err(env.error(&msg!("not-found", path = SITE_LIST)));
    };

    // All the downloads start before any is waited for.
    let start = |path: &String| JsFuture::from(env.host().fetch_blob(path));
    let downloads: Vec<JsFuture> = paths.iter().map(start).collect();

    let mut files = SiteFiles::new();
    for (path, download) in paths.into_iter().zip(downloads) {
        let file = download.await.map_err(|why| env.fetch_error(&why, &path))?;
        files.push((path, engine::keep_file(file.unchecked_into())));
    }
    FETCHED.set(Some(files.clone()));
    Ok(files)
}
