//! Holds the built-in lessons' texts to more than `scd verify` asks of a teacher's.

use scd_playground::course::{Course, Exercise, Lesson, lines_of_code};
use scd_playground::dialect::Dialect;
use scd_playground::fixture::Fixture;
use scd_playground::message::Language;
use scd_playground::protocol::{Bundle, comment_in};

use crate::common;

/// In English, for a reader of one dialect, without tables and code.
const MOST_WORDS_IN_A_TASK: usize = 130;

/// Fails with all that `complain` finds in any lesson.
fn proofread(complain: impl Fn(&Bundle, &Lesson) -> Vec<String>) {
    let course = Course::built_in().unwrap();
    let mut complaints = Vec::new();
    for id in course.ids() {
        let bundle = course.bundle(id);
        for complaint in complain(&bundle, &bundle.lesson().unwrap()) {
            complaints.push(format!("lessons/{id}: {complaint}"));
        }
    }
    common::assert_none(complaints);
}

fn proofread_exercises(complain: impl Fn(&Bundle, &Exercise) -> Vec<String>) {
    proofread(|bundle, lesson| match lesson.as_exercise() {
        Some(exercise) => complain(bundle, exercise),
        None => Vec::new(),
    });
}

fn file_in(bundle: &Bundle, language: Language) -> &str {
    &bundle.files[&format!("{language}.md")]
}

#[test]
fn every_comment_is_translated() {
    proofread_exercises(|bundle, exercise| {
        let comments = bundle.comments().unwrap();
        let mut complaints = Vec::new();
        for language in Language::ALL.into_iter().filter(|it| *it != Language::En) {
            for comment in comments.untranslated(exercise, &language.into()) {
                complaints.push(format!("comments.toml lacks {language} for: {comment}"));
            }
        }
        for error in comments.errors(Some(exercise)) {
            complaints.push(format!(
                "comments.toml:{}: {}",
                error.line, error.message.id
            ));
        }
        complaints
    });
}

#[test]
fn every_language_has_the_same_blocks_markers_and_figures() {
    proofread(|bundle, _| {
        let english = skeleton_of(file_in(bundle, Language::En));
        let mut complaints = Vec::new();
        for language in Language::ALL {
            let own = skeleton_of(file_in(bundle, language));
            if let Some(at) =
                (0..english.len().max(own.len())).find(|at| own.get(*at) != english.get(*at))
            {
                let (found, wanted) = (own.get(at), english.get(at));
                complaints.push(format!("{language}.md has {found:?}, and en.md {wanted:?}"));
            }
        }
        complaints
    });
}

/// The lines that are not to be translated: markers, fences, and code without its comments.
fn skeleton_of(markdown: &str) -> Vec<String> {
    let mut skeleton = Vec::new();
    let mut lines = markdown.lines();
    while let Some(line) = lines.next() {
        skeleton.extend(comment_in(line));
        let Some(label) = line.trim().strip_prefix("```") else {
            continue;
        };

        let code = lines.by_ref().take_while(|line| line.trim() != "```");
        let code = Vec::from_iter(code).join("\n");
        skeleton.push(label.to_owned());
        match label.split(' ').next() {
            Some("yaml") => skeleton.extend(lines_of_code("a.yml", &code, Dialect::Postgres)),
            Some("sql" | "jinja") => {
                skeleton.extend(lines_of_code("a.sql", &code, Dialect::Postgres));
            }
            _ => {}
        }
    }
    skeleton
}

#[test]
fn every_task_is_short_and_ends_in_its_rules() {
    proofread_exercises(|_, exercise| {
        let mut complaints = Vec::new();
        for text in exercise.texts.values() {
            let Some((task, own_rules)) = text.task.split_once("<!-- rules -->") else {
                complaints.push(format!("the task in {} has no rules", text.file));
                continue;
            };
            let is_folded = |line: &str| line.is_empty() || line.starts_with(['-', ' ', '<']);
            if !own_rules.lines().all(is_folded) {
                complaints.push(format!("only a list may follow the rules in {}", text.file));
            }

            let lengths = exercise.dialects.iter().map(|it| words_for(*it, task));
            let words = lengths.max().unwrap();
            if text.file == "en.md" && words > MOST_WORDS_IN_A_TASK {
                complaints.push(format!("the task has {words} words"));
            }
        }
        complaints
    });
}

fn words_for(dialect: Dialect, markdown: &str) -> usize {
    let (mut is_shown, mut is_code) = (true, false);
    let mut words = 0;
    for line in markdown.lines() {
        if let Some(comment) = comment_in(line) {
            is_shown = !comment.starts_with("in ")
                || comment == "in all"
                || comment.contains(dialect.id());
        } else if line.starts_with("```") {
            is_code = !is_code;
        } else if is_shown && !is_code && !line.starts_with('|') {
            words += line.split_whitespace().filter(|word| *word != "-").count();
        }
    }
    words
}

#[test]
fn every_link_leads_to_a_lesson() {
    let course = Course::built_in().unwrap();
    proofread(|bundle, _| {
        let mut complaints = Vec::new();
        for language in Language::ALL {
            for rest in file_in(bundle, language).split("?exercise=").skip(1) {
                let target = rest.split([')', '&', '#']).next().unwrap();
                if !course.ids().any(|id| id == target) {
                    complaints.push(format!("{language}.md links to {target}"));
                }
            }
        }
        complaints
    });
}

/// A teacher's may run in the first dialect alone, and a hint's not at all.
#[test]
fn every_block_runs_in_every_dialect_in_which_it_is_shown() {
    proofread_exercises(|_, exercise| {
        let examples = exercise.texts[&Language::En.into()].examples();
        let mut complaints = Vec::new();
        for &dialect in &exercise.dialects {
            let fixture = Fixture::new(exercise, dialect).unwrap();
            for example in &examples {
                let is_shown = example.shown_in.iter().all(|it| it.contains(&dialect));
                if !is_shown || example.fence.dialect.is_some_and(|it| it != dialect) {
                    continue;
                }
                let is_meant_to_fail = example.fence.is_meant_to_fail;
                let block = fixture.run_block(&example.sql, is_meant_to_fail).unwrap();
                if block.run.error.is_some() != is_meant_to_fail {
                    complaints.push(format!("en.md:{} in {dialect}", example.line));
                }
            }
        }
        complaints
    });
}
