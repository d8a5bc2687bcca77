//! Answers that come as files of their own. Their paths say whose they are, and what for:
//!
//! ```text
//! ada/type2-load.sql    ada/type2-load.tsql.sql    ada/dbt-check/snapshots/customers.yml
//! type2-load/ada.sql    ada_type2-load.sql         ada.sql, if only one exercise was set
//! ```

use std::collections::BTreeMap;

use super::hand_ins::has_ending;
use super::lessons::Lessons;
use super::parcel::{Content, Parcel, Work};
use super::sender::{Layout, Place, Sender, nearest_named, split_dialect, stem};
use crate::course::{Answer, Exercise, Files};
use crate::dialect::Dialect;
use crate::msg;
use crate::protocol::ClassNoteKind;

/// What a dbt project has at its top, and what dbt itself makes there.
const PROJECT_PARTS: [&str; 6] = [
    "dbt_project.yml",
    "snapshots",
    "models",
    "macros",
    "seeds",
    "tests",
];
const GENERATED_FOLDERS: [&str; 3] = ["target", "logs", "dbt_packages"];

/// The files so far.
pub struct LooseFiles<'a> {
    lessons: &'a Lessons<'a>,
    layout: &'a Layout<'a>,
    /// The teacher's word for those that don't name theirs.
    dialect: Option<Dialect>,
    parcels: Vec<Parcel>,
    /// By the path of each one's folder.
    projects: BTreeMap<&'a str, Project<'a>>,
}

struct Project<'a> {
    exercise: &'a Exercise,
    sender: Sender,
    files: Files,
}

impl<'a> LooseFiles<'a> {
    pub fn new(lessons: &'a Lessons<'a>, layout: &'a Layout<'a>, dialect: Option<Dialect>) -> Self {
        Self {
            lessons,
            layout,
            dialect,
            parcels: Vec::new(),
            projects: BTreeMap::new(),
        }
    }

    /// Gives false for a file that is no answer, nor a part of one.
    pub fn add(&mut self, path: &'a str, text: &str) -> bool {
        let place = Place::of(path);
        for depth in 1..place.steps.len() {
            let name = place.steps[depth].name;
            let is_generated = GENERATED_FOLDERS.contains(&name);
            if !is_generated && !PROJECT_PARTS.contains(&name) {
                continue;
            }

            let folder = Place {
                steps: place.steps[..depth].to_vec(),
                lms_sender: place.lms_sender.clone(),
            };
            let (Some(id), sender) = self.address_of(&folder) else {
                continue;
            };
            match self.exercise(id) {
                _ if self.lessons.get(id).is_none() => {
                    self.add_without_lesson(path, sender, id, text)
                }
                Some(exercise) if exercise.is_dbt() && is_generated => return false,
                Some(exercise) if exercise.is_dbt() => {
                    let root = place.steps[depth - 1].path;
                    let project = self.projects.entry(root).or_insert(Project {
                        exercise,
                        sender,
                        files: Files::new(),
                    });
                    let inner_path = &path[root.len() + 1..];
                    project.files.insert(inner_path.to_owned(), text.to_owned());
                }
                _ => continue,
            }
            return true;
        }
        self.add_script(path, &place, text)
    }

    pub fn into_parcels(mut self) -> Vec<Parcel> {
        for (root, project) in std::mem::take(&mut self.projects) {
            let answer = Answer::Project(project.files);
            let mut parcel = Parcel::new(root, project.sender);
            parcel.work = self.in_each_dialect(project.exercise, &answer, None);
            self.parcels.push(parcel);
        }
        self.parcels
    }

    fn add_script(&mut self, path: &str, place: &Place, text: &str) -> bool {
        let is_script = has_ending(path, ".sql") || has_ending(path, ".txt");
        let (id, sender) = self.address_of(place);
        let exercise = id.and_then(|id| self.exercise(id));

        let why = match (id, exercise) {
            (_, Some(exercise)) if exercise.is_dbt() && !has_ending(path, ".csv") => {
                msg!("class-not-in-project", exercise = &exercise.id)
            }
            _ if !is_script => return false,
            (_, Some(exercise)) => {
                let answer = Answer::Sql(text.to_owned());
                let mut parcel = Parcel::new(path, sender);
                parcel.work = self.in_each_dialect(exercise, &answer, own_dialect(path, text));
                self.parcels.push(parcel);
                return true;
            }
            (Some(id), None) if self.lessons.get(id).is_none() => {
                self.add_without_lesson(path, sender, id, text);
                return true;
            }
            _ => msg!("class-no-exercise-named"),
        };
        let kind = ClassNoteKind::UnknownExercise;
        self.parcels.push(Parcel::ungraded(path, sender, kind, why));
        true
    }

    /// It is never graded as it is here: either its lesson is then fetched, or that was not set.
    fn add_without_lesson(&mut self, path: &str, sender: Sender, id: &str, text: &str) {
        let content = Content::Answer(Dialect::ALL[0], Answer::Sql(text.to_owned()));
        let mut parcel = Parcel::new(path, sender);
        parcel.work.push(Work::new(id, content));
        self.parcels.push(parcel);
    }

    fn exercise(&self, id: &str) -> Option<&'a Exercise> {
        self.lessons.get(id)?.lesson.as_exercise()
    }

    /// An answer that may be in any dialect is tried in all, and so gets the best.
    fn in_each_dialect(
        &self,
        exercise: &Exercise,
        answer: &Answer,
        own: Option<Dialect>,
    ) -> Vec<Work> {
        let given = self.dialect.filter(|it| exercise.dialects.contains(it));
        let dialects = match own.or(given) {
            Some(dialect) => vec![dialect],
            None => exercise.dialects.clone(),
        };
        let work_in = |dialect| Work::new(&exercise.id, Content::Answer(dialect, answer.clone()));
        dialects.into_iter().map(work_in).collect()
    }

    /// The lesson that a file or a project's folder is for, and whose it is.
    pub fn address_of(&self, place: &Place) -> (Option<&'a str>, Sender) {
        let (own, folders) = place.steps.split_last().expect("a path has a name");
        let mut others = folders.to_vec();
        others.retain(|folder| self.lesson_called(folder.name).is_none());
        let holder = nearest_named(&others);
        let learners_folder = holder.filter(|folder| !self.layout.holds_all(*folder));

        let (id, by_path) = if let Some((id, rest)) = self.lesson_within(stem(own.name)) {
            let by_path = match (learners_folder, holder) {
                (None, _) if rest.chars().any(char::is_alphabetic) => {
                    Sender::named(&rest, own.path)
                }
                (_, Some(folder)) => Sender::named(folder.name, folder.path),
                _ => Sender::named(own.name, own.path),
            };
            (Some(id), by_path)
        } else {
            let of_folder = folders
                .iter()
                .rev()
                .find_map(|it| self.lesson_called(it.name));
            let is_alone = folders.last().is_some_and(|it| self.layout.holds_one(*it));
            // A learner's folder with several files has work on more than the one that was set.
            let is_whole_hand_in =
                is_alone || learners_folder.is_none() || place.lms_sender.is_some();
            let id = of_folder.or(self.lessons.only_one().filter(|_| is_whole_hand_in));

            // In `ada/type2-load/answer.sql`, and for `ada/notes.txt`, the folder says whose it is.
            let by_path = match learners_folder {
                Some(folder) if id.is_none() || is_alone => Sender::named(folder.name, folder.path),
                _ => self.layout.sender_of_file(place),
            };
            (id, by_path)
        };
        (id, place.lms_sender.clone().unwrap_or(by_path))
    }

    fn lesson_called(&self, name: &str) -> Option<&'a str> {
        let (id, rest) = self.lesson_within(name.strip_suffix(".zip").unwrap_or(name))?;
        rest.is_empty().then_some(id)
    }

    /// The longest id whose words are among those of a name, and the name's other words.
    fn lesson_within(&self, name: &str) -> Option<(&'a str, String)> {
        let own_words = words(name);
        let mut best: Option<(&str, String)> = None;
        for id in self.lessons.ids() {
            let wanted = words(id);
            let is_id = |some: &[&str]| {
                let mut pairs = some.iter().zip(&wanted);
                pairs.all(|(own, wanted)| own.eq_ignore_ascii_case(wanted))
            };
            if !wanted.is_empty()
                && let Some(start) = own_words.windows(wanted.len()).position(is_id)
                && best
                    .as_ref()
                    .is_none_or(|(other, _)| other.len() < id.len())
            {
                let mut rest = [&own_words[..start], &own_words[start + wanted.len()..]].concat();
                rest.retain(|word| word.parse::<Dialect>().is_err());
                best = Some((id.as_str(), rest.join(" ")));
            }
        }
        best
    }
}

fn words(name: &str) -> Vec<&str> {
    let words = name.split(['-', '_', ' ', '.']);
    words.filter(|word| !word.is_empty()).collect()
}

/// As in `type2-load.tsql.sql`, or on a first line `-- dialect: tsql`.
fn own_dialect(path: &str, text: &str) -> Option<Dialect> {
    let (_, in_name) = split_dialect(stem(path));
    let on_line = || {
        text.lines()
            .next()?
            .strip_prefix("-- dialect:")?
            .trim()
            .parse()
            .ok()
    };
    in_name.or_else(on_line)
}
