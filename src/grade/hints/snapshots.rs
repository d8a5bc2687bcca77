//! Suspects among the settings of a dbt snapshot. Its author writes no load, so a diagnosis that asks
//! about one leads nowhere.

use super::Hint;
use super::proof::{Proof, Prover};
use crate::course::{Answer, Exercise};
use crate::dbt::WrittenSetting;
use crate::grade::task::versioned_columns;
use crate::message::Message;
use crate::msg;
use crate::protocol::Files;

/// A setting that may be wrong, and what it and others would then be. An empty value takes one out.
struct Guess {
    message: Message,
    settings: Vec<(&'static str, String)>,
}

pub fn wrong_setting(exercise: &Exercise, files: &Files, prover: &Prover) -> Option<Hint> {
    // With two wrong settings, no one guess solves it. And one that only mends may do so by luck.
    for proof in [Proof::Solves, Proof::Mends] {
        for (path, text) in files {
            for guess in guesses(exercise, text) {
                let Some(mended_text) = with_settings(text, &guess.settings) else {
                    continue;
                };
                let mut mended = files.clone();
                mended.insert(path.clone(), mended_text);

                if prover.proves(proof, &Answer::Project(mended)) {
                    let setting = WrittenSetting::find(text, guess.settings[0].0);
                    return Some(Hint {
                        message: guess.message,
                        file: Some(path.clone()),
                        span: setting.map(|it| it.span()).unwrap_or_default(),
                    });
                }
            }
        }
    }
    None
}

fn guesses(exercise: &Exercise, text: &str) -> Vec<Guess> {
    let source = &exercise.source;
    let quoted = |column: usize| format!("'{}'", source.table.fields[column].name);
    let list = |columns: Vec<usize>| {
        let names: Vec<String> = columns.into_iter().map(quoted).collect();
        format!("[{}]", names.join(", "))
    };
    let says = |key: &str, word: &str| {
        WrittenSetting::find(text, key).is_some_and(|setting| setting.written().contains(word))
    };

    let mut guesses = Vec::new();
    let mut guess = |message: Message, settings: &[(&'static str, &str)]| {
        let settings = settings
            .iter()
            .map(|(key, value)| (*key, value.to_string()));
        guesses.push(Guess {
            message,
            settings: settings.collect(),
        });
    };

    let mut key: Vec<usize> = (0..source.table.fields.len()).collect();
    key.retain(|column| source.table.fields[*column].key);
    guess(msg!("hint-dbt-unique-key"), &[("unique_key", &list(key))]);

    for other in ["'invalidate'", "'new_record'", "'ignore'"] {
        let message = if says("hard_deletes", "new_record") {
            msg!("hint-dbt-new-record")
        } else if says("hard_deletes", "invalidate") {
            msg!("hint-dbt-invalidate")
        } else {
            msg!("hint-dbt-deletes-ignored")
        };
        guess(message, &[("hard_deletes", other)]);
    }

    if let Some(stamp) = source.stamp.map(quoted) {
        if says("strategy", "check") {
            let settings = [
                ("strategy", "'timestamp'"),
                ("updated_at", &stamp),
                ("check_cols", ""),
            ];
            guess(msg!("hint-dbt-check"), &settings);
        }
        guess(msg!("hint-dbt-updated-at"), &[("updated_at", &stamp)]);
    }

    let tracked = list(versioned_columns(exercise));
    if says("strategy", "timestamp") {
        let settings = [
            ("strategy", "'check'"),
            ("check_cols", &tracked),
            ("updated_at", ""),
        ];
        guess(msg!("hint-dbt-timestamp"), &settings);
    } else {
        guess(msg!("hint-dbt-check-cols"), &[("check_cols", &tracked)]);
    }
    guesses
}

/// `None` for a file that configures no snapshot. A new setting goes after the strategy.
fn with_settings(text: &str, settings: &[(&str, String)]) -> Option<String> {
    let mut text = text.to_owned();
    for (key, value) in settings {
        let strategy = WrittenSetting::find(&text, "strategy")?;
        let mut written = Vec::new();
        if !value.is_empty() {
            written.push(strategy.spell(key, value));
        }

        text = match WrittenSetting::find(&text, key) {
            Some(setting) => setting.replaced_by(&written),
            None => {
                written.insert(0, strategy.written().to_owned());
                strategy.replaced_by(&written)
            }
        };
    }
    Some(text)
}
