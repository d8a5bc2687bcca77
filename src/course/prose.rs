//! A part of a text as the HTML that the page shows. All that is not Markdown is made here, and
//! none of it holds an author's own markup:
//!
//! ```text
//! <div data-in="tsql mysql">     a section, which the page's styles hide in other dialects
//! <details class="small-print">  the rules, folded
//! <div class="runnable">         a block of SQL, to which the page adds a Run button
//! ```

use super::blocks::Fence;
use super::colours::coloured;
use super::figures::Figures;
use super::images::Gallery;
use super::markdown::{Trusted, escaped, html, html_with, link_definitions};
use super::sections::{is_section_line, sections_of};
use super::text::Insertion;
use super::{Exercise, Files, QUIZ_TIME, read_time};
use crate::dialect::Dialect;
use crate::message::{Language, LanguageTag, Phrases};
use crate::msg;
use crate::sql::{Database, Options, Script, Session};

/// Writes the parts of one text.
pub struct ProseWriter<'l> {
    /// A quiz has none.
    pub exercise: Option<&'l Exercise>,
    pub language: &'l LanguageTag,
    pub gallery: Gallery<'l>,
    pub figures: Figures,
}

impl ProseWriter<'_> {
    pub fn part(&mut self, markdown: &str) -> String {
        // Each stretch is read alone, and a link may be defined in another.
        let links = link_definitions(markdown);

        let mut html = String::new();
        let mut rest = markdown.to_owned();
        while let Some(exercise) = self.exercise
            && let Some(cut) = CutAtRules::new(&rest)
        {
            html += &self.sections(&cut.before, &links);
            html += &self.folded_rules(exercise, &cut.own_rules, &links);
            rest = cut.after;
        }
        html + &self.sections(&rest, &links)
    }

    fn folded_rules(&mut self, exercise: &Exercise, own_rules: &str, links: &str) -> String {
        let language = self.language.spoken();
        let summary = escaped(&Phrases::of_engine(language).say(&msg!("rules-summary")));
        let own = self.sections(own_rules, links);
        let told = self.sections(&exercise.rules_as_markdown(language), "");
        format!(
            "<details class=\"small-print\"><summary lang=\"{language}\" dir=\"ltr\">{summary}</summary>\n\
             {own}<div lang=\"{language}\" dir=\"ltr\">\n{told}</div></details>\n"
        )
    }

    fn sections(&mut self, markdown: &str, links: &str) -> String {
        let offered = self.exercise.map_or(&[][..], |it| &it.dialects);

        let mut html = String::new();
        for section in sections_of(markdown) {
            let mut dialects = offered.to_vec();
            if let Some(named) = &section.dialects {
                dialects.retain(|dialect| named.contains(dialect));
            }
            if section.markdown.trim().is_empty() || (dialects.is_empty() && !offered.is_empty()) {
                continue;
            }

            let markdown = match self.exercise {
                Some(exercise) => exercise.expanded(&section.markdown),
                None => section.markdown,
            };
            let markup = Markup {
                dialects: &dialects,
                figures: &self.figures,
                language: self.language,
            };
            let inner = html_with(&format!("{links}{markdown}"), &mut self.gallery, &markup);

            if dialects == offered {
                html += &inner;
            } else {
                let ids = Vec::from_iter(dialects.iter().map(|it| it.id())).join(" ");
                html += &format!("<div data-in=\"{ids}\">\n{inner}</div>\n");
            }
        }
        html
    }
}

impl Exercise {
    /// Unfolded, for its author.
    pub fn rules_as_html(&self, language: Language) -> String {
        let in_first_dialect = Self {
            dialects: self.dialects[..1].to_vec(),
            ..self.clone()
        };
        let markdown = in_first_dialect.rules_as_markdown(language);
        let sections = sections_of(&markdown).into_iter();
        let markdown: String = sections.map(|section| section.markdown).collect();
        html(&markdown, &mut Gallery::new(&Files::new()))
    }
}

/// What we write ourselves in one section.
struct Markup<'m> {
    /// Those of its readers. A quiz has none.
    dialects: &'m [Dialect],
    figures: &'m Figures,
    language: &'m LanguageTag,
}

impl Trusted for Markup<'_> {
    fn line(&self, line: &str) -> Option<String> {
        match Insertion::in_line(line)? {
            Insertion::Figure(name) => self.figures.html(&name, self.language),
            _ => None,
        }
    }

    fn code_block(&self, label: &str, code: &str) -> Option<String> {
        if label.split_whitespace().next() != Some("sql") {
            return None;
        }
        let fence = Fence::read(label);
        let readers = self.dialects.first().copied();
        let dialect = fence
            .and_then(|it| it.dialect)
            .or(readers)
            .unwrap_or_default();

        let html = coloured(code, dialect);
        let block = format!("<pre tabindex=\"0\"><code>{html}</code></pre>\n");
        match fence.and_then(|fence| self.how_to_run(fence, code)) {
            Some(attributes) => Some(format!(
                "<div class=\"runnable\"{attributes}>{block}</div>\n"
            )),
            None => Some(block),
        }
    }
}

impl Markup<'_> {
    /// The attributes that tell the page. `None` if the block gets no Run button.
    fn how_to_run(&self, fence: Fence, sql: &str) -> Option<String> {
        let Some(&first) = self.dialects.first() else {
            let dialect = dialect_that_needs_no_tables(fence, sql)?;
            return Some(format!(" data-dialect=\"{dialect}\""));
        };

        // A hint's block is often a piece of a statement, and need not be fenced as one.
        let script = Script::parse(sql, fence.dialect.unwrap_or(first));
        if script.is_empty() || (script.syntax_error().is_some() && !fence.is_meant_to_fail) {
            return None;
        }

        let mut attributes = String::new();
        if let Some(dialect) = fence.dialect {
            attributes += &format!(" data-dialect=\"{dialect}\"");
        }
        if fence.is_meant_to_fail {
            attributes += " data-fails";
        }
        Some(attributes)
    }
}

/// A quiz has no tables and no dialect, so only a block that makes its own tables can run, in the
/// dialect that its fence names or else in the first that takes it.
fn dialect_that_needs_no_tables(fence: Fence, sql: &str) -> Option<Dialect> {
    let now = read_time(QUIZ_TIME)?;
    let runs_in = |dialect: &Dialect| {
        let script = Script::parse(sql, *dialect);
        if script.is_empty() || script.syntax_error().is_some() {
            return false;
        }
        let reports = Session::new(Database::new(*dialect), now, Options::default()).run(&script);
        reports.iter().all(|report| report.error.is_none())
    };

    let is_allowed = |dialect: &Dialect| fence.dialect.is_none_or(|named| named == *dialect);
    Dialect::ALL.into_iter().filter(is_allowed).find(runs_in)
}

/// A part, cut around its first `<!-- rules -->`.
struct CutAtRules {
    before: String,
    /// The list that follows the line, which is folded too.
    own_rules: String,
    after: String,
}

impl CutAtRules {
    fn new(markdown: &str) -> Option<Self> {
        let lines: Vec<&str> = markdown.lines().collect();
        let is_of_rules = |line: &&str| matches!(Insertion::in_line(line), Some(Insertion::Rules));
        let (before, rest) = lines.split_at(lines.iter().position(is_of_rules)?);
        let (own_rules, after) = rest[1..].split_at(length_of_list(&rest[1..]));

        // What follows the list is still in the section that the list ended in.
        let section = own_rules.iter().rfind(|line| is_section_line(line));
        Some(Self {
            before: before.join("\n"),
            own_rules: own_rules.join("\n"),
            after: format!("{}\n{}", section.unwrap_or(&""), after.join("\n")),
        })
    }
}

/// How many of the first lines belong to a list.
fn length_of_list(lines: &[&str]) -> usize {
    let mut length = 0;
    for (index, line) in lines.iter().enumerate() {
        if line.trim().is_empty() || is_section_line(line) {
            continue;
        }
        let is_item = ["- ", "* ", "+ "].iter().any(|mark| line.starts_with(mark));
        let goes_on = length > 0 && (length == index || line.starts_with("  "));
        if !(is_item || goes_on) || Insertion::in_line(line).is_some() {
            break;
        }
        length = index + 1;
    }
    length
}
