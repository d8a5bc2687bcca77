//! The engine as the page and the npm package see it: a request goes in, and a response comes out.
//!
//! This folder only dispatches. It reads a request's arguments, calls the module that does the
//! work, and has `present` draw the result. It knows nothing of JavaScript, which is `wasm`'s job.
//!
//! To add an action, give it a type and a row in `protocol/request.rs`, implement [`Serve`] for it,
//! and add the arm that the compiler then asks for in [`Call::dispatch`].

mod article;
#[cfg(feature = "audit")]
mod audit;
#[cfg(feature = "whole")]
mod authoring;
mod check;
#[cfg(feature = "class")]
mod class;
#[cfg(feature = "csv")]
mod csv;
mod error;
mod example;
mod goal;
mod grids;
mod help;
#[cfg(feature = "lessons")]
mod lessons;
#[cfg(feature = "lessons")]
mod outline;
#[cfg(feature = "lessons")]
mod pack;
mod replay;
#[cfg(feature = "review")]
mod review;
mod run;
mod text_block;
#[cfg(feature = "dbt")]
mod warehouse;
mod workspace;

use serde::Serialize;

use self::error::{Result, Unserved};
use self::goal::Trail;
#[cfg(feature = "dbt")]
pub use self::warehouse::Warehouse;
use crate::course::{Exercise, Lesson};
use crate::dialect::Dialect;
use crate::message::Phrases;
use crate::msg;
use crate::present::{GridStore, Presenter};
use crate::protocol::{Action, AnyAction, Bundle, ErrorReport, Request, Response};
use crate::sql::{Database, unless_part_is_missed};

/// All that lasts beyond a request: the rows of the grids that were handed out, and any file that
/// has yet to be taken.
#[derive(Default)]
pub struct Engine {
    grids: GridStore,
    made_file: Option<Vec<u8>>,
}

/// What comes with a request.
#[derive(Default)]
pub struct Attached<'a> {
    pub workspace: Option<String>,
    pub files: Vec<Vec<u8>>,
    /// Told how many of a check's histories have been run, and how many there are.
    pub progress: Option<&'a dyn Fn(usize, usize)>,
}

impl Engine {
    pub fn serve(&mut self, request: Request, attached: Attached) -> Response {
        let phrases = Phrases::of_engine(request.language);

        let served = unless_part_is_missed(|| self.try_serve(request, attached, &phrases));
        match served.unwrap_or(Err(Unserved::NeedsWholeEngine)) {
            Ok(response) => response,
            Err(Unserved::NeedsWholeEngine) => Response::NeedsWholeEngine,
            Err(Unserved::Error(error)) => Response::Answered {
                reply: reply_json::<()>(Err(error.report(&phrases))),
                workspace: None,
            },
        }
    }

    /// The file that the last request made, such as a zip. JSON is no way to carry one.
    pub fn take_file(&mut self) -> Option<Vec<u8>> {
        self.made_file.take()
    }

    fn try_serve(
        &mut self,
        request: Request,
        mut attached: Attached,
        phrases: &Phrases,
    ) -> Result<Response> {
        let lesson = request.bundle.as_ref().map(read_lesson).transpose()?;
        let exercise = lesson.as_ref().and_then(Lesson::as_exercise);
        if exercise.is_some_and(Exercise::is_dbt) {
            require_dbt()?;
        }

        self.grids.start_request(request.ticket);
        let mut call = Call {
            dialect: request.dialect,
            #[cfg(feature = "lessons")]
            bundle: request.bundle.as_ref(),
            exercise,
            trail: Trail::take_from(&mut attached.workspace),
            attached,
            phrases,
            grids: &mut self.grids,
            #[cfg(feature = "lessons")]
            made_file: &mut self.made_file,
            new_database: None,
        };
        let reply = call.dispatch(request.action)?;

        Ok(Response::Answered {
            reply,
            workspace: call.new_workspace(),
        })
    }
}

/// How the engine carries out an action.
trait Serve: Action {
    fn serve(self, call: &mut Call) -> Result<Self::Reply>;
}

/// One request while it is served.
struct Call<'a> {
    dialect: Dialect,
    #[cfg(feature = "lessons")]
    bundle: Option<&'a Bundle>,
    exercise: Option<&'a Exercise>,
    /// The learner's way through the example, if the workspace is of that.
    trail: Option<Trail>,
    attached: Attached<'a>,
    phrases: &'a Phrases,
    grids: &'a mut GridStore,
    #[cfg(feature = "lessons")]
    made_file: &'a mut Option<Vec<u8>>,
    /// Set by an action that makes a new workspace.
    new_database: Option<Database>,
}

impl<'a> Call<'a> {
    /// Gives the JSON of the reply.
    fn dispatch(&mut self, action: AnyAction) -> Result<String> {
        match action {
            AnyAction::WorkspaceAction(action) => self.reply_to(action),
            AnyAction::Check(action) => self.reply_to(action),
            AnyAction::GridPage(action) => self.reply_to(action),
            AnyAction::GridCsv(action) => self.reply_to(action),
            AnyAction::CompareTypes(action) => self.reply_to(action),
            AnyAction::RunBlocks(action) => self.reply_to(action),
            AnyAction::RunTextBlock(action) => self.reply_to(action),

            #[cfg(feature = "audit")]
            AnyAction::Audit(action) => self.reply_to(action),
            #[cfg(feature = "audit")]
            AnyAction::ListTables(action) => self.reply_to(action),
            #[cfg(not(feature = "audit"))]
            AnyAction::Audit(_) | AnyAction::ListTables(_) => Err(Unserved::NeedsWholeEngine),

            #[cfg(feature = "class")]
            AnyAction::OpenHandIns(action) => self.reply_to(action),
            #[cfg(feature = "class")]
            AnyAction::MakeGradebook(action) => self.reply_to(action),
            #[cfg(feature = "class")]
            AnyAction::GradeAnswer(action) => self.reply_to(action),
            #[cfg(not(feature = "class"))]
            AnyAction::OpenHandIns(_) | AnyAction::MakeGradebook(_) | AnyAction::GradeAnswer(_) => {
                Err(Unserved::NeedsWholeEngine)
            }

            #[cfg(feature = "csv")]
            AnyAction::PreviewCsv(action) => self.reply_to(action),
            #[cfg(feature = "csv")]
            AnyAction::BuildDimension(action) => self.reply_to(action),
            #[cfg(not(feature = "csv"))]
            AnyAction::PreviewCsv(_) | AnyAction::BuildDimension(_) => {
                Err(Unserved::NeedsWholeEngine)
            }

            #[cfg(feature = "lessons")]
            AnyAction::RenderLesson(action) => self.reply_to(action),
            #[cfg(feature = "lessons")]
            AnyAction::OutlineLesson(action) => self.reply_to(action),
            #[cfg(feature = "lessons")]
            AnyAction::PublishCourse(action) => self.reply_to(action),
            #[cfg(feature = "lessons")]
            AnyAction::VerifyLesson(action) => self.reply_to(action),
            #[cfg(not(feature = "lessons"))]
            AnyAction::VerifyLesson(_) => Err(Unserved::NeedsWholeEngine),
            #[cfg(not(feature = "lessons"))]
            AnyAction::RenderLesson(_)
            | AnyAction::OutlineLesson(_)
            | AnyAction::PublishCourse(_) => Err(Unserved::NeedsWholeEngine),

            #[cfg(feature = "lessons")]
            AnyAction::PackLessons(action) => self.reply_to(action),
            #[cfg(feature = "lessons")]
            AnyAction::LinkLesson(action) => self.reply_to(action),
            #[cfg(feature = "lessons")]
            AnyAction::ReadLink(action) => self.reply_to(action),
            #[cfg(feature = "lessons")]
            AnyAction::OpenLessons(action) => self.reply_to(action),
            #[cfg(not(feature = "lessons"))]
            AnyAction::PackLessons(_)
            | AnyAction::LinkLesson(_)
            | AnyAction::ReadLink(_)
            | AnyAction::OpenLessons(_) => Err(Unserved::NeedsWholeEngine),

            #[cfg(feature = "review")]
            AnyAction::Review(action) => self.reply_to(action),
            #[cfg(feature = "review")]
            AnyAction::ReviewStep(action) => self.reply_to(action),
            #[cfg(not(feature = "review"))]
            AnyAction::Review(_) | AnyAction::ReviewStep(_) => Err(Unserved::NeedsWholeEngine),

            #[cfg(feature = "whole")]
            AnyAction::MakeLesson(action) => self.reply_to(action),
            #[cfg(not(feature = "whole"))]
            AnyAction::MakeLesson(_) => Err(Unserved::NeedsWholeEngine),
        }
    }

    fn reply_to(&mut self, action: impl Serve) -> Result<String> {
        let reply = action.serve(self)?;
        Ok(reply_json(Ok(reply)))
    }

    /// For an action that makes no sense without one.
    fn required_exercise(&self) -> Result<&'a Exercise> {
        self.exercise.ok_or_else(|| msg!("no-exercise").into())
    }

    /// The tables of the attached workspace, or none if there is no workspace.
    fn database(&self) -> Result<Database> {
        match &self.attached.workspace {
            Some(text) => Ok(Database::open(text)?),
            None => Ok(Database::new(self.dialect)),
        }
    }

    fn new_workspace(&self) -> Option<String> {
        let tables = self.new_database.as_ref()?.save();
        Some(match &self.trail {
            Some(trail) => trail.put_before(&tables),
            None => tables,
        })
    }

    /// A request that only read gives no new workspace, so the page has nothing to store and
    /// nothing to undo. In an exercise, even such a run is on the trail.
    fn keep_if_changed(&mut self, before: &Database, after: Database) {
        if self.trail.is_some() || !after.same_contents(before) {
            self.new_database = Some(after);
        }
    }

    fn presenter(&mut self) -> Presenter<'_> {
        Presenter {
            phrases: self.phrases,
            exercise: self.exercise,
            grids: self.grids,
        }
    }
}

/// Only an engine that reads TOML can say what is wrong with a lesson, and on which line.
fn read_lesson(bundle: &Bundle) -> Result<Lesson> {
    match bundle.lesson() {
        Err(_) if !cfg!(feature = "lessons") => Err(Unserved::NeedsWholeEngine),
        read => Ok(read?),
    }
}

fn require_dbt() -> Result<()> {
    if cfg!(feature = "dbt") {
        Ok(())
    } else {
        Err(Unserved::NeedsWholeEngine)
    }
}

fn reply_json<T: Serialize>(reply: std::result::Result<T, ErrorReport>) -> String {
    serde_json::to_string(&reply).expect("the protocol's maps all have text for keys")
}
