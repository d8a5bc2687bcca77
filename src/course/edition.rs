//! Tells two lessons with one id apart.
//!
//! Two teachers may give their exercises the same id, and one teacher may mend a typo after handing
//! one out. So an edition stands for what is checked, and not for the words around it. Links and
//! exports hold editions, so how one is made must not change.

use super::{Lesson, Oracle};
use crate::protocol::Bundle;
use crate::stored::fingerprint;

/// The keys of `exercise.toml` that don't change which answers are right.
const INCIDENTAL_KEYS: [&str; 4] = ["days", "dialects", "equivalent", "hide_solution"];

impl Bundle {
    /// A fingerprint of the id, the tables and the rules, and of whatever else says what is right.
    pub fn edition(&self) -> String {
        let toml = self.files.get("exercise.toml").map_or("", String::as_str);
        let mut rules: serde_json::Map<_, _> = toml::from_str(toml).unwrap_or_default();
        rules.retain(|key, _| !INCIDENTAL_KEYS.contains(&key.as_str()));

        let mut rules = serde_json::Value::from(rules);
        rules.sort_all_objects();

        let mut checked = format!("{} {rules}", self.id);
        checked += self.files.get("tables.sql").map_or("", String::as_str);
        match self.lesson() {
            Ok(Lesson::Exercise(exercise)) if exercise.oracle == Oracle::Solution => {
                checked += &serde_json::json!(exercise.solutions.values().next()).to_string();
            }
            Ok(Lesson::Quiz(texts)) => {
                for question in texts.values().take(1).flat_map(|text| &text.questions) {
                    let right = question.choices.iter().position(|choice| choice.is_right);
                    checked += &format!(" {}", right.unwrap_or_default());
                }
            }
            _ => {}
        }
        fingerprint(&checked)
    }
}
