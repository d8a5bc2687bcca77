//! An error with the lines that it is about, as a compiler shows it.

use std::ops::Range;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource};

use super::output;
use crate::span::{Position, Span};
use crate::sql::Error;

/// In bytes. Beside a longer line, such as a whole script on one, only the place is given.
const LONGEST_QUOTED_LINE: usize = 500;

/// `source` is the text of the file that the error's span counts in.
pub fn underlined(error: &Error, message: &str, file_name: &str, source: &str) -> String {
    underlined_at(error.span, message, file_name, source)
}

pub fn underlined_at(span: Span, message: &str, file_name: &str, source: &str) -> String {
    let mut diagnostic = MietteDiagnostic::new(message);
    if span.is_known() {
        let Position { line, column } = span.start;
        if can_quote_around(line, source) {
            let underline = LabeledSpan::underline(bytes_on_first_line(span, source));
            diagnostic = diagnostic.with_label(underline);
        } else {
            diagnostic.message = format!("{file_name}:{line}:{column}: {message}");
        }
    }

    let source = NamedSource::new(file_name, source.to_owned());
    let report = miette::Report::new(diagnostic).with_source_code(source);
    render(&report).unwrap_or_else(|| format!("{message}\n"))
}

/// The line is quoted with the one before it and the one after.
fn can_quote_around(line: u32, source: &str) -> bool {
    let mut quoted = source.lines().skip(line.saturating_sub(2) as usize).take(3);
    quoted.all(|line| line.len() < LONGEST_QUOTED_LINE)
}

fn bytes_on_first_line(span: Span, source: &str) -> Range<usize> {
    let start = span.start.offset(source);
    let line_end = match source[start..].find('\n') {
        Some(length) => start + length,
        None => source.len(),
    };
    start..span.end.offset(source).clamp(start, line_end)
}

fn render(report: &miette::Report) -> Option<String> {
    let theme = if output::warns_on_terminal() {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);

    let mut text = String::new();
    handler.render_report(&mut text, report.as_ref()).ok()?;
    Some(text)
}
