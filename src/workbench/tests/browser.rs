//! A browser for the tests. Its tabs share one storage, and hear of each other's writes only when a
//! test says so.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::tab::Tab;
use crate::api::{Attached, Engine};
use crate::course::Course;
use crate::dialect::Dialect;
use crate::message::{Language, Message};
use crate::protocol::{
    Action, Answer, Bundle, ErrorReport, Files, Request, Response, WorkspaceAction, WorkspaceView,
};
use crate::stored;
use crate::workbench::{
    Browser, DraftSetup, Journal, Mode, START_TIME, SaveOutcome, Storage, Workbench, Workspace,
};

pub const STARTER: &str = "-- starter";

/// What all the tabs have in common.
#[derive(Default)]
pub struct Shared {
    entries: RefCell<BTreeMap<String, String>>,
    pub warnings: RefCell<Vec<String>>,
    pub is_full: Cell<bool>,
    time: Cell<u64>,
    /// Its revision and its text.
    journal: RefCell<Option<(u32, String)>>,
    /// The text of each workspace that the stored journal names, by its id.
    stored_workspaces: RefCell<BTreeMap<String, String>>,
}

#[derive(Clone, Default)]
pub struct FakeBrowser(pub Rc<Shared>);

impl Browser for FakeBrowser {
    fn read(&self, key: &str) -> Option<String> {
        self.0.entries.borrow().get(key).cloned()
    }

    fn write(&self, key: &str, text: &str) -> bool {
        if self.0.is_full.get() {
            return false;
        }
        let mut entries = self.0.entries.borrow_mut();
        entries.insert(key.to_owned(), text.to_owned());
        true
    }

    fn remove(&self, key: &str) {
        self.0.entries.borrow_mut().remove(key);
    }

    fn keys(&self) -> Vec<String> {
        self.0.entries.borrow().keys().cloned().collect()
    }

    fn now(&self) -> u64 {
        self.0.time.set(self.0.time.get() + 1);
        self.0.time.get()
    }

    fn warn(&self, message: Message) {
        self.0.warnings.borrow_mut().push(message.id.into_owned());
    }
}

impl FakeBrowser {
    pub fn storage(&self) -> Storage {
        Storage::new(self.clone())
    }

    pub fn journal(&self) -> Journal {
        let Some((revision, text)) = self.0.journal.borrow().clone() else {
            return Journal::default();
        };
        let mut journal = Journal::decode(&text).unwrap();
        journal.revision = revision;
        journal
    }

    /// `texts` holds the workspaces that the tab has at hand, by their ids.
    pub fn save_journal(&self, journal: &Journal, texts: &BTreeMap<String, String>) -> SaveOutcome {
        if self.journal().revision != journal.revision {
            return SaveOutcome::Conflict;
        }
        let saved = (journal.revision + 1, stored::encode(journal));
        self.0.journal.replace(Some(saved));

        let mut workspaces = self.0.stored_workspaces.borrow_mut();
        workspaces.extend(texts.clone());
        workspaces.retain(|id, _| journal.workspaces().contains_key(id.as_str()));
        SaveOutcome::Saved
    }

    pub fn workspace_text(&self, workspace: &Workspace) -> String {
        self.0.stored_workspaces.borrow()[&workspace.id].clone()
    }

    /// The names of the tables in a stored workspace.
    pub fn tables_in(&self, workspace: Option<&Workspace>) -> BTreeSet<String> {
        let text = workspace.map(|workspace| self.workspace_text(workspace));
        let action = WorkspaceAction::Show {
            now: START_TIME.to_owned(),
        };
        let (view, _) = serve(None, action, text).expect("a stored workspace does not open");
        table_names(&view)
    }

    pub fn current_tables(&self) -> BTreeSet<String> {
        self.tables_in(self.journal().current().state.workspace.as_ref())
    }

    /// The sandbox's SQL, in the tab with this id.
    pub fn sandbox(&self, tab: &str) -> Tab {
        self.sandbox_with(tab, setup(":sql", sql(STARTER)))
    }

    pub fn sandbox_with(&self, tab: &str, setup: DraftSetup) -> Tab {
        let tab = tab.to_owned();
        self.open(Mode::Sandbox { tab }, setup, None)
    }

    /// One of the built-in exercises.
    pub fn exercise(&self, id: &str) -> Tab {
        self.exercise_with(setup(id, sql(STARTER)))
    }

    pub fn exercise_with(&self, setup: DraftSetup) -> Tab {
        let bundle = Course::built_in().unwrap().bundle(&setup.owner);
        self.open(Mode::Exercise, setup, Some(bundle))
    }

    pub fn open(&self, mode: Mode, setup: DraftSetup, bundle: Option<Bundle>) -> Tab {
        let storage = self.storage();
        let command = matches!(setup.starter, Answer::Project(_)).then(|| "dbt build".to_owned());
        let workbench = Workbench::new(mode, setup, command, &storage);

        let mut tab = Tab::new(self.clone(), storage, workbench, bundle);
        tab.settle();
        tab
    }
}

pub fn sql(text: &str) -> Answer {
    Answer::Sql(text.to_owned())
}

pub fn project(texts_by_path: &[(&str, &str)]) -> Answer {
    let mut files = Files::new();
    for (path, text) in texts_by_path {
        files.insert((*path).to_owned(), (*text).to_owned());
    }
    Answer::Project(files)
}

pub fn setup(owner: &str, starter: Answer) -> DraftSetup {
    DraftSetup {
        owner: owner.to_owned(),
        dialect: Dialect::Snowflake,
        starter,
        given: Files::new(),
        link: None,
        starter_prints: Vec::new(),
    }
}

pub fn table_names(view: &WorkspaceView) -> BTreeSet<String> {
    view.tables
        .iter()
        .map(|grid| grid.name.to_lowercase())
        .collect()
}

/// Gives the reply, and the new workspace if there is one.
pub fn serve<A: Action>(
    bundle: Option<Bundle>,
    action: A,
    workspace: Option<String>,
) -> Result<(A::Reply, Option<String>), ErrorReport> {
    serve_as(Dialect::Snowflake, bundle, action, workspace)
}

pub fn serve_as<A: Action>(
    dialect: Dialect,
    bundle: Option<Bundle>,
    action: A,
    workspace: Option<String>,
) -> Result<(A::Reply, Option<String>), ErrorReport> {
    let request = Request {
        dialect,
        language: Language::En,
        bundle,
        action: action.into(),
        ticket: 0,
    };
    let attached = Attached {
        workspace,
        ..Attached::default()
    };
    answer::<A>(request, attached)
}

/// For an action that needs neither an exercise nor a workspace.
pub fn serve_in<A: Action>(dialect: Dialect, action: A) -> Result<A::Reply, ErrorReport> {
    Ok(serve_as(dialect, None, action, None)?.0)
}

pub fn answer<A: Action>(
    request: Request,
    attached: Attached,
) -> Result<(A::Reply, Option<String>), ErrorReport> {
    let Response::Answered { reply, workspace } = Engine::default().serve(request, attached) else {
        panic!("the tests have the whole engine");
    };
    Ok((A::read_reply(&reply).unwrap()?, workspace))
}
