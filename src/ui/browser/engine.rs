//! Requests to the engine in its worker.
//!
//! A reply holds only the first page of each grid. The worker keeps the rest, but it may be stopped
//! or run short of room. So a request is remembered for as long as anything holds its reply, and is
//! made again when its rows are gone:
//!
//! ```text
//! Run, with ticket 7             → a grid of 120 rows, with the first 50
//! Stop                             the worker is killed
//! page 2 of ticket 7's grid      → nothing
//! Run, with ticket 7, once more  → the new worker has the same grid under the same handle
//! page 2 of ticket 7's grid      → rows 51 to 100
//! ```

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use js_sys::{Array, JsString};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::env::{CheckProgress, Env};
use super::host::{File, js_function};
use crate::dialect::Dialect;
use crate::msg;
use crate::protocol::{
    Action, AnyAction, Bundle, ErrorReport, Grid, GridCsv, GridPage, Handle, Request, WorkerFailure,
};
use crate::workbench::FileId;

/// What goes to the engine beside an action.
#[derive(Default)]
pub struct Attached {
    pub dialect: Dialect,
    pub bundle: Option<Bundle>,
    /// It stays a JavaScript string, which only the worker needs to read.
    pub workspace: Option<JsString>,
    pub files: Vec<FileId>,
}

pub struct Reply<T> {
    /// The rest of its grids' rows can be had for as long as this is held.
    pub content: Arc<T>,
    /// The new workspace, if the action made one.
    pub workspace: Option<JsString>,
    /// The file, if the action made one.
    pub file: Option<File>,
}

/// A request as the worker takes it.
struct Call {
    ticket: u32,
    request: String,
    workspace: Option<JsString>,
    files: Array,
}

/// A reply as the worker gives it.
struct RawReply {
    json: String,
    workspace: Option<JsString>,
    file: Option<File>,
}

struct Remembered {
    call: Rc<Call>,
    reply: Weak<dyn Any>,
}

// These outlive a mount, as the replies and the files that a view carries over do.
thread_local! {
    static LAST_TICKET: Cell<u32> = const { Cell::new(0) };
    static CALLS: RefCell<Vec<Remembered>> = const { RefCell::new(Vec::new()) };
    static FILES: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) };
}

/// Sends an action to the engine, and gives its reply.
pub async fn ask<A: Action>(
    env: Env,
    action: A,
    attached: Attached,
) -> Result<Reply<A::Reply>, ErrorReport> {
    let call = Call::new(env, action.into(), attached);
    let raw = call.send(env).await?;
    let content = Arc::new(raw.read::<A>(env)?);

    let reply: Weak<A::Reply> = Arc::downgrade(&content);
    remember(call, reply);
    Ok(Reply {
        content,
        workspace: raw.workspace,
        file: raw.file,
    })
}

pub async fn page_of_grid(env: Env, handle: Handle, offset: usize) -> Result<Grid, ErrorReport> {
    ask_of_grid(env, handle, GridPage { handle, offset }).await
}

pub async fn csv_of_grid(env: Env, handle: Handle) -> Result<String, ErrorReport> {
    ask_of_grid(env, handle, GridCsv { handle }).await
}

/// Gives the id by which a request can name the file. A [`File`] only points at bytes on the
/// learner's disk, so keeping every one costs nothing.
pub fn keep_file(file: File) -> FileId {
    FILES.with_borrow_mut(|files| {
        files.push(file);
        FileId(files.len() as u32 - 1)
    })
}

/// Asks for rows that the worker keeps. If it has lost them, the request that made them is sent
/// again first.
async fn ask_of_grid<A, T>(env: Env, handle: Handle, action: A) -> Result<T, ErrorReport>
where
    A: Action<Reply = Option<T>>,
{
    let call = Call::new(env, action.into(), Attached::default());
    if let Some(rows) = call.send(env).await?.read::<A>(env)? {
        return Ok(rows);
    }

    if let Some(origin) = call_that_made(handle) {
        origin.send(env).await?;
    }
    let rows = call.send(env).await?.read::<A>(env)?;
    rows.ok_or_else(|| env.error(&msg!("rows-gone")))
}

impl Call {
    fn new(env: Env, action: AnyAction, attached: Attached) -> Self {
        let ticket = LAST_TICKET.get() + 1;
        LAST_TICKET.set(ticket);

        let request = Request {
            dialect: attached.dialect,
            language: env.language(),
            bundle: attached.bundle,
            action,
            ticket,
        };
        let files = Array::new();
        for FileId(index) in attached.files {
            FILES.with_borrow(|kept| files.push(&kept[index as usize]));
        }

        Self {
            ticket,
            request: serde_json::to_string(&request).unwrap_or_default(),
            workspace: attached.workspace,
            files,
        }
    }

    async fn send(&self, env: Env) -> Result<RawReply, ErrorReport> {
        let on_progress = Closure::<dyn Fn(usize, usize)>::new(move |done, total| {
            env.check_progress.set(Some(CheckProgress { done, total }));
        });
        let promise = env.host().call(
            &self.request,
            self.workspace.as_ref(),
            &self.files,
            &js_function(on_progress),
        );
        let outcome = JsFuture::from(promise).await;
        env.check_progress.set(None);

        match outcome {
            Ok(parts) => {
                let parts: Array = parts.unchecked_into();
                let file = parts.get(2);
                Ok(RawReply {
                    json: parts.get(0).as_string().unwrap_or_default(),
                    workspace: parts.get(1).dyn_into().ok(),
                    file: (!file.is_undefined()).then(|| file.unchecked_into()),
                })
            }
            Err(json) => {
                let failure = WorkerFailure::from_json(&json.as_string().unwrap_or_default());
                Err(env.error(&failure.message()))
            }
        }
    }
}

impl RawReply {
    fn read<A: Action>(&self, env: Env) -> Result<A::Reply, ErrorReport> {
        match A::read_reply(&self.json) {
            Ok(outcome) => outcome,
            Err(_) => Err(env.error(&WorkerFailure::Crashed.message())),
        }
    }
}

/// Keeps the call for as long as its reply is held, and forgets those whose replies no longer are.
fn remember(call: Call, reply: Weak<dyn Any>) {
    CALLS.with_borrow_mut(|calls| {
        calls.retain(|earlier| earlier.reply.strong_count() > 0);
        calls.push(Remembered {
            call: Rc::new(call),
            reply,
        });
    });
}

fn call_that_made(handle: Handle) -> Option<Rc<Call>> {
    CALLS.with_borrow(|calls| {
        let mut calls = calls.iter().map(|remembered| &remembered.call);
        calls.find(|call| call.ticket == handle.ticket).cloned()
    })
}
