//! One tab of the tests' browser. It does for a workbench what `ui::workbench::effects` does in the
//! page, but an effect ends only when a test says so. That is how two tabs are made to race.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::browser::{FakeBrowser, serve_as, table_names};
use crate::dialect::Dialect;
use crate::protocol::{Answer, Bundle, Check, ErrorReport, Grid, WorkspaceAction};
use crate::workbench::{Job, SideEffect, Storage, ViewReply, Workbench, Workspace};

pub struct Tab {
    browser: FakeBrowser,
    pub storage: Storage,
    pub workbench: Workbench,
    bundle: Option<Bundle>,
    /// The workspaces at hand, by their ids.
    texts: BTreeMap<String, String>,
    /// The one that is under way.
    pub effect: Option<SideEffect>,
}

impl Tab {
    pub fn new(
        browser: FakeBrowser,
        storage: Storage,
        workbench: Workbench,
        bundle: Option<Bundle>,
    ) -> Self {
        Self {
            browser,
            storage,
            workbench,
            bundle,
            texts: BTreeMap::new(),
            effect: None,
        }
    }

    pub fn type_text(&mut self, text: &str) {
        self.workbench.draft.edit(text.to_owned(), &self.storage);
    }

    pub fn text(&self) -> &str {
        self.workbench.draft.text()
    }

    pub fn earlier_answers(&self) -> Vec<Answer> {
        let history = self.workbench.draft.earlier_texts(&self.storage);
        history.into_iter().map(|earlier| earlier.answer).collect()
    }

    /// The effect that was under way ends with the old mount.
    pub fn change_language(&mut self) {
        let setup = self.workbench.draft.setup().clone();
        self.workbench.resume(setup, &self.storage);
        self.effect = None;
    }

    pub fn run(&mut self, text: &str) {
        self.type_text(text);
        self.workbench.run();
        self.settle();
    }

    pub fn press(&mut self, job: Job) {
        self.workbench.start(job);
        self.settle();
    }

    /// The browser tells this tab of what the others have written.
    pub fn hear(&mut self) {
        self.workbench.draft.follow(&self.storage);
        self.workbench.journal_changed();
    }

    pub fn shown_tables(&self) -> BTreeSet<String> {
        match self.workbench.screen.tables() {
            Some(view) => table_names(view),
            None => BTreeSet::new(),
        }
    }

    /// The rows of a table on the screen, each with commas between its cells.
    pub fn rows(&self, table: &str) -> Vec<String> {
        let mut grids = self.workbench.screen.tables().unwrap().tables.iter();
        let grid = grids.find(|grid| grid.name.eq_ignore_ascii_case(table));
        spell_rows(grid.unwrap())
    }

    /// The rows that the last query gave.
    pub fn result(&self) -> Vec<String> {
        let output = self.workbench.screen.output().unwrap();
        spell_rows(output.results.last().unwrap())
    }

    /// Does every effect, until the workbench has none left.
    pub fn settle(&mut self) {
        while self.begin_effect() {
            self.finish_effect();
        }
    }

    /// Gives whether an effect is under way.
    pub fn begin_effect(&mut self) -> bool {
        if self.effect.is_none() {
            let in_use = self.workbench.workspaces_in_use();
            self.texts.retain(|id, _| in_use.contains(id.as_str()));
            self.effect = self.workbench.next_effect();
        }
        self.effect.is_some()
    }

    pub fn stop(&mut self) {
        self.workbench.stop();
        if let Some(SideEffect::Ask(_)) = self.effect {
            self.effect = self.workbench.answered(Err(ErrorReport::default()), 0);
        }
    }

    pub fn finish_effect(&mut self) {
        match self.effect.take() {
            None => {}
            Some(SideEffect::Ask(request)) => {
                let outcome = self.ask(request.action, request.workspace);
                self.effect = self.workbench.answered(outcome, self.storage.now());
            }
            Some(SideEffect::Check(answer) | SideEffect::Reword(answer)) => {
                let check = Check { answer, seed: 0 };
                let (judgement, _) =
                    serve_as(self.dialect(), self.bundle.clone(), check, None).unwrap();
                self.workbench.judged(Ok(Arc::new(judgement)));
            }
            Some(SideEffect::ReadJournal) => self.workbench.journal_read(self.browser.journal()),
            Some(SideEffect::SaveJournal(journal)) => {
                let outcome = self.browser.save_journal(&journal, &self.texts);
                self.workbench.journal_saved(outcome);
            }
        }
    }

    fn dialect(&self) -> Dialect {
        self.workbench.draft.setup().dialect
    }

    fn ask(
        &mut self,
        action: WorkspaceAction,
        workspace: Option<Workspace>,
    ) -> Result<ViewReply, ErrorReport> {
        let text = workspace.map(|workspace| self.text_of(&workspace));
        let (view, new_text) = serve_as(self.dialect(), self.bundle.clone(), action, text)?;

        let workspace = new_text.map(|text| self.name_workspace(text));
        Ok(ViewReply {
            view: Arc::new(view),
            workspace,
        })
    }

    /// One that is not at hand is read from the stored journal, and is at hand from then on.
    fn text_of(&mut self, workspace: &Workspace) -> String {
        if let Some(text) = self.texts.get(&workspace.id) {
            return text.clone();
        }
        let text = self.browser.workspace_text(workspace);
        self.texts.insert(workspace.id.clone(), text.clone());
        text
    }

    fn name_workspace(&mut self, text: String) -> Workspace {
        let workspace = Workspace {
            id: self.storage.now().to_string(),
            bytes: text.len(),
        };
        self.texts.insert(workspace.id.clone(), text);
        workspace
    }
}

fn spell_rows(grid: &Grid) -> Vec<String> {
    let mut rows = Vec::new();
    for row in &grid.rows {
        let cells: Vec<&str> = row
            .cells
            .iter()
            .map(|cell| cell.as_deref().unwrap_or("NULL"))
            .collect();
        rows.push(cells.join(","));
    }
    rows
}
