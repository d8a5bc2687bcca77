//! `report.toml`: a query over the facts, which shows what an answer does to the figures.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Result, TomlFile};
use crate::course::Files;
use crate::dialect::Dialect;
use crate::message::LanguageTag;

pub const REPORT_FILE: &str = "report.toml";
/// The same as JSON, which only a page's bundle has. The small engine reads it instead.
pub(super) const REPORT_JSON: &str = "report.json";

/// It is only ever shown, and has no part in a verdict.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FactReport {
    pub title: BTreeMap<LanguageTag, String>,
    sql: String,
    /// What takes the place of `sql` in some dialects.
    #[serde(default)]
    dialects: BTreeMap<Dialect, String>,
}

impl FactReport {
    pub fn sql(&self, dialect: Dialect) -> &str {
        self.dialects.get(&dialect).unwrap_or(&self.sql)
    }
}

pub(super) fn take_report(files: &mut Files) -> Result<Option<FactReport>> {
    let json = files.remove(REPORT_JSON).unwrap_or_default();
    let Some(text) = files.remove(REPORT_FILE) else {
        return Ok(None);
    };

    let file = if cfg!(feature = "lessons") {
        TomlFile::new(REPORT_FILE, &text)
    } else {
        TomlFile::new(REPORT_JSON, &json)
    };
    file.deserialize().map(Some)
}
