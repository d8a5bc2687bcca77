//! An SVG that can run no script, however it is opened.
//!
//! A browser runs none in an `<img>`, but it does once a reader opens that image in a tab. So the
//! author's drawing is an image inside a drawing of ours, which has nothing else:
//!
//! ```text
//! <svg width="300" height="100" viewBox="0 0 300 100"><image href="data:…" …/></svg>
//! ```

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::protocol::SVG_TYPE;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// How many pixels each unit has.
const UNITS: [(&str, f64); 9] = [
    ("", 1.0),
    ("px", 1.0),
    ("pt", 96.0 / 72.0),
    ("pc", 16.0),
    ("in", 96.0),
    ("cm", 96.0 / 2.54),
    ("mm", 96.0 / 25.4),
    ("em", 16.0),
    ("ex", 8.0),
];

/// A data URL for the drawing whose own is `source`. `None` if a browser would not draw it.
pub fn framed(bytes: &[u8], source: &str) -> Option<String> {
    // Without its zeros, UTF-16 is near enough for finding a size.
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    if !text.contains(NAMESPACE) {
        return None;
    }
    let size = size_attributes(root_tag(&text)?);

    let before = format!("<svg xmlns='{NAMESPACE}'{size}><image width='100%' height='100%' href='");
    let [before, after] =
        [&*before, "'/></svg>"].map(|it| utf8_percent_encode(it, NON_ALPHANUMERIC));
    Some(format!("data:{SVG_TYPE},{before}{source}{after}"))
}

/// What stands between `<svg` and `>`.
fn root_tag(text: &str) -> Option<&str> {
    // A comment before it may well have markup in it.
    let outside_comments = text.split("-->").map(|it| it.split("<!--").next());
    let (_, rest) = outside_comments
        .flatten()
        .find_map(|it| it.split_once("<svg"))?;
    rest.split('>').next()
}

/// Those that give our drawing the size of the author's. They hold only numbers that we wrote.
fn size_attributes(tag: &str) -> String {
    let width = attribute(tag, "width").and_then(pixels);
    let height = attribute(tag, "height").and_then(pixels);

    let mut attributes = String::new();
    for (name, length) in [("width", width), ("height", height)] {
        if let Some(length) = length {
            attributes += &format!(" {name}='{length}'");
        }
    }
    if let Some((width, height)) = width.zip(height).or_else(|| view_size(tag)) {
        attributes += &format!(" viewBox='0 0 {width} {height}'");
    }
    attributes
}

fn view_size(tag: &str) -> Option<(f64, f64)> {
    let numbers = attribute(tag, "viewBox")?.replace(',', " ");
    let mut numbers = numbers.split_whitespace().skip(2).map(pixels);
    Some((numbers.next()??, numbers.next()??))
}

fn attribute<'t>(tag: &'t str, name: &str) -> Option<&'t str> {
    let mut rest = tag;
    loop {
        let (own_name, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let quote = after.chars().next().filter(|it| ['"', '\''].contains(it))?;
        let (value, following) = after[1..].split_once(quote)?;
        if own_name.trim() == name {
            return Some(value);
        }
        rest = following;
    }
}

/// A percentage has none.
fn pixels(length: &str) -> Option<f64> {
    UNITS.iter().find_map(|(unit, scale)| {
        let number: f64 = length.trim().strip_suffix(unit)?.parse().ok()?;
        (number.is_finite() && number > 0.0).then_some(number * scale)
    })
}

#[cfg(test)]
mod tests {
    use super::{root_tag, size_attributes};

    #[test]
    fn the_frame_has_the_size_of_the_drawing() {
        for (drawing, size) in [
            (
                "<!-- <svg width='1'> --><svg stroke-width=\"3\"\n width = '2in' height='30px'>",
                " width='192' height='30' viewBox='0 0 192 30'",
            ),
            (
                "<svg width='100%' viewBox='-8,-8, 400 50.5'>",
                " viewBox='0 0 400 50.5'",
            ),
            ("<svg width=\"1' onload='a()\">", ""),
        ] {
            assert_eq!(size_attributes(root_tag(drawing).unwrap()), size);
        }
    }
}
