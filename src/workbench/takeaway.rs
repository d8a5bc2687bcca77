//! What the author has chosen about taking exercises away, and the requests that follow from it.

use crate::protocol::{Bundle, LinkLesson, PackLessons, ZipForm};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Choices {
    pub hides_solutions: bool,
    /// Whether a zip has all the exercises, and not only the one on show.
    pub takes_all: bool,
    /// The name of the course that they then make.
    pub title: String,
}

impl Choices {
    /// Whether a zip will hold several of `count` exercises.
    pub fn makes_course(&self, count: usize) -> bool {
        self.takes_all && count > 1
    }

    /// `current` is the place of the exercise on show. The site's files are still to be added.
    pub fn zip(&self, form: ZipForm, lessons: &[Bundle], current: usize) -> Option<PackLessons> {
        // The field for the name is out of sight for one exercise, and so has no say.
        let (lessons, title) = if self.makes_course(lessons.len()) {
            (lessons.to_vec(), self.title.clone())
        } else {
            (vec![lessons.get(current)?.clone()], String::new())
        };

        Some(PackLessons {
            lessons,
            title,
            form,
            hides_solutions: self.hides_solutions,
            site_paths: Vec::new(),
        })
    }

    /// A link always carries one exercise.
    pub fn link(&self, lessons: &[Bundle], current: usize) -> Option<LinkLesson> {
        Some(LinkLesson {
            bundle: lessons.get(current)?.clone(),
            hides_solution: self.hides_solutions,
        })
    }
}

/// Whether an address leads each reader to their own computer, and so is of no use to a class.
pub fn is_local(address: &str) -> bool {
    let host_and_port = address.split('/').nth(2).unwrap_or_default();
    let host = host_and_port.split(':').next().unwrap_or_default();

    host_and_port.starts_with("[::1]")
        || host.rsplit('.').next() == Some("localhost")
        || (host.parse())
            .is_ok_and(|ip: std::net::Ipv4Addr| ip.is_loopback() || ip.is_unspecified())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lessons(ids: &[&str]) -> Vec<Bundle> {
        let lesson = |id: &&str| Bundle {
            id: (*id).to_owned(),
            files: Default::default(),
        };
        ids.iter().map(lesson).collect()
    }

    #[test]
    fn only_a_zip_of_several_exercises_has_the_name_of_a_course() {
        let mut choices = Choices {
            takes_all: true,
            title: "Week 3".to_owned(),
            ..Choices::default()
        };
        let zipped = |choices: &Choices, ids: &[&str], current| {
            let request = choices.zip(ZipForm::Site, &lessons(ids), current).unwrap();
            (request.lessons, request.title)
        };

        let both = (lessons(&["a", "b"]), "Week 3".to_owned());
        assert_eq!(zipped(&choices, &["a", "b"], 1), both);
        assert_eq!(
            zipped(&choices, &["a"], 0),
            (lessons(&["a"]), String::new())
        );
        assert_eq!(choices.link(&both.0, 1).unwrap().bundle.id, "b");

        choices.takes_all = false;
        let second = (lessons(&["b"]), String::new());
        assert_eq!(zipped(&choices, &["a", "b"], 1), second);
    }

    #[test]
    fn an_address_on_this_computer_is_told_from_a_public_one() {
        for local in ["localhost:8080", "127.0.0.1", "[::1]:80", "scd.localhost"] {
            assert!(is_local(&format!("http://{local}/index.html")), "{local}");
        }
        for public in ["example.com/localhost", "127.example.com", "localhost.org"] {
            assert!(!is_local(&format!("https://{public}/")), "{public}");
        }
    }
}
