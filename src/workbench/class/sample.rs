//! A small class to try, made of the built-in lessons' own right and wrong answers.

use std::collections::BTreeMap;

use crate::protocol::{HandIn, HandedIn};
use crate::stored::{Progress, draft_key, encode, progress_key};
use crate::workbench::hand_in::file_name;

pub const LESSONS: [&str; 2] = ["type1-load", "type2-load"];

macro_rules! answer {
    ($path:literal) => {
        Some(include_str!(concat!("../../../lessons/", $path, ".sql")))
    };
}

struct SampleLearner {
    name: &'static str,
    /// By its id, as in an export.
    dialect: &'static str,
    /// For each of [`LESSONS`].
    answers: [Option<&'static str>; 2],
    /// Of the last of them.
    saw_solution: bool,
}

const CLASS: [SampleLearner; 5] = [
    SampleLearner {
        name: "Ada Okafor",
        dialect: "snowflake",
        answers: [
            answer!("type1-load/solution"),
            answer!("type2-load/solution"),
        ],
        saw_solution: false,
    },
    SampleLearner {
        name: "Bruno Lima",
        dialect: "postgres",
        answers: [
            answer!("type1-load/wrong/missed-null-change"),
            answer!("type2-load/wrong/missed-null-change"),
        ],
        saw_solution: false,
    },
    SampleLearner {
        name: "Chloé Martin",
        dialect: "tsql",
        answers: [
            answer!("type1-load/solution.tsql"),
            answer!("type2-load/solution.tsql"),
        ],
        saw_solution: true,
    },
    SampleLearner {
        name: "Daria Volkova",
        dialect: "snowflake",
        answers: [
            answer!("type1-load/wrong/missed-null-change"),
            answer!("type2-load/wrong/end-date-convention"),
        ],
        saw_solution: false,
    },
    SampleLearner {
        name: "Emil Sato",
        dialect: "duckdb",
        answers: [answer!("type1-load/wrong/new-customer-forgotten"), None],
        saw_solution: false,
    },
];

pub fn hand_ins() -> Vec<HandIn> {
    CLASS.iter().map(SampleLearner::hand_in).collect()
}

impl SampleLearner {
    fn hand_in(&self) -> HandIn {
        let dialect = self.dialect.parse().unwrap_or_default();
        let mut entries = BTreeMap::new();
        for (lesson, answer) in LESSONS.into_iter().zip(self.answers) {
            if let Some(sql) = answer {
                entries.insert(draft_key(lesson, dialect), encode(&sql));
            }
        }
        let progress = Progress {
            saw_solution: self.saw_solution,
            solved: None,
        };
        entries.insert(progress_key(LESSONS[1]), encode(&progress));

        HandIn {
            path: file_name(self.name),
            content: HandedIn::Export {
                name: Some(self.name.to_owned()),
                exported_at: None,
                entries,
            },
        }
    }
}
