//! Markdown as HTML that is safe to show, and the code blocks and images in it.

use std::borrow::Cow;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::Text;
use super::images::Gallery;
use crate::protocol::is_image;

/// How the address of a link may start.
const SAFE_STARTS: [&str; 4] = ["https://", "http://", "?", "#"];
/// In bytes. So much of a line is searched for the end of an image.
const LONGEST_IMAGE_MARKUP: usize = 1000;

/// HTML of our own, to stand in for pieces of a text. With `None`, a piece is shown as written.
pub trait Trusted {
    /// For a line that is a comment or a tag.
    fn line(&self, _line: &str) -> Option<String> {
        None
    }

    /// For a fenced block, with the words after its fence.
    fn code_block(&self, _label: &str, _code: &str) -> Option<String> {
        None
    }
}

impl Trusted for () {}

pub fn html(markdown: &str, gallery: &mut Gallery) -> String {
    html_with(markdown, gallery, &())
}

/// A lesson is untrusted text: its own HTML is shown as written, an image is carried in the page so
/// that nothing is fetched, and a link can only lead to a web page. An image that the gallery
/// refuses leaves its description.
pub fn html_with(markdown: &str, gallery: &mut Gallery, trusted: &dyn Trusted) -> String {
    let markdown = with_image_names_bracketed(markdown);

    let mut events = Vec::new();
    // For each image that is open, whether it is shown. One may stand in another's description.
    let mut are_shown = Vec::new();
    let mut unread = parser(&markdown);
    while let Some(mut event) = unread.next() {
        if let Some(own) = own_html(&event, &mut unread, trusted) {
            events.push(Event::Html(own.into()));
            continue;
        }

        let is_kept = match &mut event {
            Event::Start(Tag::Image { dest_url, .. }) => {
                let source = gallery.show(dest_url).ok();
                let is_shown = source.is_some();
                *dest_url = source.unwrap_or_default().into();
                are_shown.push(is_shown);
                is_shown
            }
            Event::End(TagEnd::Image) => are_shown.pop() == Some(true),
            _ => true,
        };
        if is_kept {
            events.push(made_safe(event));
        }
    }

    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

/// What we write for this event. The start of a block of code takes the rest of the block with it.
fn own_html(event: &Event, unread: &mut Parser, trusted: &dyn Trusted) -> Option<String> {
    let label = match event {
        Event::Html(line) => return trusted.line(line),
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => &**label,
        Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => "",
        _ => return None,
    };
    let code = code_of_block(unread);

    // A block that scrolls sideways must be within reach of the keyboard.
    let plain = || {
        format!(
            "<pre tabindex=\"0\"><code>{}</code></pre>\n",
            escaped(&code)
        )
    };
    Some(trusted.code_block(label, &code).unwrap_or_else(plain))
}

/// Reads up to the end of the block that has just started.
fn code_of_block<'m>(mut events: impl Iterator<Item = Event<'m>>) -> String {
    let mut code = String::new();
    while let Some(Event::Text(text)) = events.next() {
        code.push_str(&text);
    }
    code
}

/// For the inside of an element, and not for an attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// Its lines such as `[docs]: https://…`, each as a paragraph.
pub fn link_definitions(markdown: &str) -> String {
    let parser = parser(markdown);
    let definitions = parser.reference_definitions().iter();
    definitions
        .map(|(_, link)| format!("{}\n\n", &markdown[link.span.clone()]))
        .collect()
}

/// The same with no paragraph around it, for a label.
pub fn inline_html(markdown: &str, gallery: &mut Gallery) -> String {
    let html = html(markdown, gallery);
    html.replace("<p>", "")
        .replace("</p>", "")
        .trim()
        .to_owned()
}

fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

fn made_safe(mut event: Event) -> Event {
    if let Event::Start(Tag::Link { dest_url, .. }) = &mut event
        && !SAFE_STARTS.iter().any(|start| dest_url.starts_with(start))
    {
        *dest_url = "#".into();
    }

    match event {
        Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
        other => other,
    }
}

/// To Markdown, `![a](my star.png)` is plain text, but its author means `![a](<my star.png>)`.
fn with_image_names_bracketed(markdown: &str) -> Cow<'_, str> {
    if !markdown.contains("![") {
        return markdown.into();
    }

    let mut mended = String::new();
    let mut copied = 0;
    let mut is_in_code = false;
    for (event, range) in parser(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(TagEnd::CodeBlock) => is_in_code = false,
            Event::Text(_) if !is_in_code && range.start >= copied => {
                let (before, rest) = markdown.split_at(range.start);
                if !before.ends_with('\\')
                    && let Some((opening, name)) = image_at_start_of(rest)
                {
                    mended += &format!("{}{opening}](<{name}>", &before[copied..]);
                    copied = range.start + opening.len() + "](".len() + name.len();
                }
            }
            _ => {}
        }
    }
    (mended + &markdown[copied..]).into()
}

/// `![a` and `star (1).png`, of `![a](star (1).png) and so on`.
fn image_at_start_of(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with("![") {
        return None;
    }
    let near = &text[..text.floor_char_boundary(LONGEST_IMAGE_MARKUP)];
    let (opening, rest) = near.lines().next()?.split_once("](")?;
    if opening.contains(']') {
        return None;
    }

    // A title in quotes may follow the name.
    let ends = rest.match_indices([')', ' ']);
    let name = ends
        .map(|(end, _)| &rest[..end])
        .find(|name| is_image(name))?;
    Some((opening, name))
}

/// A fenced block of a text.
pub struct CodeBlock {
    /// The words after its fence.
    pub label: String,
    pub code: String,
    /// The line of its fence in the file.
    pub line: u32,
}

impl Text {
    /// The address of each image as it is written, with its line in the file.
    pub(super) fn images(&self) -> Vec<(String, u32)> {
        let mut images = Vec::new();
        for part in &self.parts {
            let markdown = with_image_names_bracketed(&part.markdown);
            for (event, line) in events_with_lines(&markdown, part.line + 1) {
                if let Event::Start(Tag::Image { dest_url, .. }) = event {
                    images.push((dest_url.into_string(), line));
                }
            }
        }
        images
    }
}

/// Its fenced blocks. `first_line` is that of the Markdown in its file.
pub fn code_blocks(markdown: &str, first_line: u32) -> Vec<CodeBlock> {
    let mut blocks = Vec::new();
    let mut events = events_with_lines(markdown, first_line);
    while let Some((event, line)) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) = event {
            let label = label.into_string();
            let code = code_of_block(events.by_ref().map(|(event, _)| event));
            blocks.push(CodeBlock { label, code, line });
        }
    }
    blocks
}

pub(super) fn has_code_block(markdown: &str) -> bool {
    parser(markdown).any(|event| matches!(event, Event::Start(Tag::CodeBlock(_))))
}

fn events_with_lines(markdown: &str, first_line: u32) -> impl Iterator<Item = (Event<'_>, u32)> {
    let line_ends: Vec<usize> = markdown.match_indices('\n').map(|(end, _)| end).collect();
    parser(markdown)
        .into_offset_iter()
        .map(move |(event, range)| {
            let lines_before = line_ends.partition_point(|end| *end < range.start);
            (event, first_line + lines_before as u32)
        })
}

#[cfg(test)]
mod tests {
    use super::{Gallery, html, with_image_names_bracketed};
    use crate::protocol::Files;

    #[test]
    fn a_lesson_cannot_bring_markup_scripts_or_requests() {
        let html = html(
            "<img src=x onerror=a()> [go](javascript:a()) ![seen](https://example.com/i.png)",
            &mut Gallery::new(&Files::new()),
        );
        assert_eq!(
            html,
            "<p>&lt;img src=x onerror=a()&gt; <a href=\"#\">go</a> seen</p>\n"
        );
    }

    #[test]
    fn the_name_of_an_image_may_have_spaces_except_in_code() {
        assert_eq!(
            with_image_names_bracketed("A ![é](a b (1).PNG) and ![](c d.svg \"Title\")."),
            "A ![é](<a b (1).PNG>) and ![](<c d.svg> \"Title\")."
        );
        for text in [
            "`![a](b c.png)`",
            "```\n![a](b c.png)\n```",
            "\\![a](b c.png)",
            "![a](<b c.png>)",
        ] {
            assert_eq!(with_image_names_bracketed(text), text);
        }
    }
}
