//! The actions that hand lessons out, and open them again.

use super::{Call, Result, Serve};
use crate::course::{Course, Lesson};
use crate::message::Message;
use crate::msg;
use crate::pack;
use crate::protocol::{
    Bundle, LinkLesson, OpenLessons, OpenedLessons, PackLessons, Packed, ReadLink, ZipForm,
};

impl Serve for PackLessons {
    fn serve(mut self, call: &mut Call) -> Result<Packed> {
        let title = self.title.trim();
        let (zip, notes) = if self.form == ZipForm::Folder {
            if self.hides_solutions {
                mark_solutions_hidden(&mut self.lessons);
            }
            (pack::folder_zip(&self.lessons, title)?, Vec::new())
        } else {
            let (course, notes) = ready_course(&self.lessons, title, self.hides_solutions)?;
            let contents = std::mem::take(&mut call.attached.files);
            let built = self.site_paths.into_iter().zip(contents).collect();

            let site = pack::site(built, &course)?;
            match self.form {
                ZipForm::Scorm => (pack::scorm_zip(&course, site)?, notes),
                _ => (pack::zip(&site)?, notes),
            }
        };

        *call.made_file = Some(zip);
        Ok(Packed {
            text: zip_name(&self.lessons, self.form),
            notes: call.say_each(&notes),
        })
    }
}

impl Serve for LinkLesson {
    fn serve(self, call: &mut Call) -> Result<Packed> {
        let id = self.bundle.id.clone();
        let (course, notes) = ready_course(&[self.bundle], "", self.hides_solution)?;

        Ok(Packed {
            text: pack::link(&course.bundle(&id))?,
            notes: call.say_each(&notes),
        })
    }
}

impl Serve for ReadLink {
    fn serve(self, _: &mut Call) -> Result<Bundle> {
        Ok(pack::read_link(&self.0)?)
    }
}

impl Serve for OpenLessons {
    fn serve(self, call: &mut Call) -> Result<OpenedLessons> {
        let opened = match self {
            Self::Files(paths) => {
                let contents = std::mem::take(&mut call.attached.files);
                pack::open(paths.into_iter().zip(contents).collect())?
            }
            Self::Link(text) => pack::open_link(&text)?,
        };

        Ok(OpenedLessons {
            lessons: opened.lessons,
            notes: call.say_each(&opened.notes),
        })
    }
}

impl Call<'_> {
    fn say_each(&self, notes: &[Message]) -> Vec<String> {
        notes.iter().map(|note| self.phrases.say(note)).collect()
    }
}

fn ready_course(
    lessons: &[Bundle],
    title: &str,
    hides_solutions: bool,
) -> Result<(Course, Vec<Message>)> {
    let mut course = pack::course_of(lessons, title)?;
    for lesson in lessons {
        let errors = pack::failing_solutions(lesson).unwrap_or_else(|unreadable| vec![unreadable]);
        if let Some(first) = errors.into_iter().next() {
            return Err(msg!("pack-broken", problem = first.in_words()).into());
        }
    }

    let mut notes = pack::make_ready(&mut course, hides_solutions)?;
    for lesson in lessons {
        if let Lesson::Exercise(exercise) = lesson.lesson()?
            && exercise.hides_solution
            && !hides_solutions
        {
            notes.push(msg!("pack-hidden-anyway", id = &lesson.id));
        }
    }
    Ok((course, notes))
}

/// An author's folder keeps its solutions, and only tells whatever packs it later to hide them.
fn mark_solutions_hidden(lessons: &mut [Bundle]) {
    for lesson in lessons {
        lesson.mark_solution_hidden();
    }
}

fn zip_name(lessons: &[Bundle], form: ZipForm) -> String {
    let name = match lessons {
        [only] => &only.id,
        _ => "course",
    };
    match form {
        ZipForm::Folder => format!("{name}.zip"),
        ZipForm::Site => format!("{name}-site.zip"),
        ZipForm::Scorm => format!("{name}-scorm.zip"),
    }
}
