//! The author's choices, and the one zip or link that is being made.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::site_files::site_files;
use crate::protocol::{Bundle, ErrorReport, LessonLink, LinkLesson, PackLessons, Packed, ZipForm};
use crate::ui::browser::engine::{self, Attached};
use crate::ui::browser::{Env, carried};
use crate::workbench::takeaway::Choices;

#[derive(Clone, Copy)]
pub struct TakeAwayState {
    pub env: Env,
    pub lessons: Signal<Vec<Bundle>>,
    current: Signal<usize>,
    pub choices: RwSignal<Choices>,
    status: RwSignal<Status>,
    /// The exercise on show, and whether it was to be hidden, when a button was last pressed.
    asked: RwSignal<Option<LinkLesson>>,
}

#[derive(Clone, PartialEq)]
pub enum Status {
    Idle,
    Working,
    Failed(String),
    Downloaded(Packed),
    Linked(Linked),
}

#[derive(Clone, PartialEq)]
pub struct Linked {
    pub address: String,
    pub notes: Vec<String>,
    /// Whether it was asked for as embed code.
    pub is_embed: bool,
}

impl TakeAwayState {
    /// The choices last as long as the page, so that a solution once hidden stays so.
    pub fn new(env: Env, lessons: Signal<Vec<Bundle>>, current: Signal<usize>) -> Self {
        let choices: ArcRwSignal<Choices> = carried::find(env).unwrap_or_default();
        carried::carry(env, choices.clone());

        Self {
            env,
            lessons,
            current,
            choices: choices.into(),
            status: RwSignal::new(Status::Idle),
            asked: RwSignal::new(None),
        }
    }

    /// What was made before an edit is not shown after it, lest an old link be sent as the new one.
    pub fn status(self) -> Status {
        match self.status.get() {
            Status::Idle => Status::Idle,
            Status::Working => Status::Working,
            _ if self.asked.get() != self.link_request() => Status::Idle,
            finished => finished,
        }
    }

    pub fn download(self, form: ZipForm) {
        let choices = self.choices.get();
        if let Some(request) = choices.zip(form, &self.lessons.get(), self.current.get()) {
            self.start(download(self.env, request));
        }
    }

    pub fn link(self, is_embed: bool) {
        if let Some(request) = self.link_request() {
            self.start(link(self.env, request, is_embed));
        }
    }

    fn link_request(self) -> Option<LinkLesson> {
        let choices = self.choices.get();
        choices.link(&self.lessons.get(), self.current.get())
    }

    fn start(self, work: impl Future<Output = Result<Status, ErrorReport>> + 'static) {
        self.asked.set(self.link_request());
        self.status.set(Status::Working);

        spawn_local(async move {
            let status = (work.await).unwrap_or_else(|error| Status::Failed(error.message));
            // The author may have gone to another part of the studio meanwhile.
            self.status.try_set(status);
        });
    }
}

async fn download(env: Env, mut request: PackLessons) -> Result<Status, ErrorReport> {
    let mut attached = Attached::default();
    if request.form != ZipForm::Folder {
        (request.site_paths, attached.files) = site_files(env).await?.into_iter().unzip();
    }

    let reply = engine::ask(env, request, attached).await?;
    if let Some(zip) = &reply.file {
        env.host().download_file(&reply.content.text, zip);
    }
    Ok(Status::Downloaded(Packed::clone(&reply.content)))
}

async fn link(env: Env, request: LinkLesson, is_embed: bool) -> Result<Status, ErrorReport> {
    let reply = engine::ask(env, request, Attached::default()).await?;
    let page = format!("index.html?{}{}", LessonLink::QUERY, reply.content.text);

    Ok(Status::Linked(Linked {
        address: env.host().address(&page, None),
        notes: reply.content.notes.clone(),
        is_embed,
    }))
}
