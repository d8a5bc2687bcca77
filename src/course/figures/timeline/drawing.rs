//! A timeline as SVG. Widths are in percent and heights in pixels, so it fits any column, and its
//! text keeps its size.

use super::{Bar, Ends, Lane, Timeline};
use crate::course::figures::axis::{LABELS_HEIGHT, Time};
use crate::course::figures::words::Reader;

const TITLE_HEIGHT: u32 = 24;
const POINTS_HEIGHT: u32 = 34;
const BAR_HEIGHT: u32 = 24;
const ROW_HEIGHT: u32 = BAR_HEIGHT + 6;
/// What a row needs more, for the dots under its bar.
const DOTS_HEIGHT: u32 = 6;

/// Where the parts of a lane are, in pixels from the figure's top.
struct Placed<'l> {
    lane: &'l Lane,
    top: u32,
    /// The middle of its points' dots.
    dots: u32,
    /// The top of each bar.
    bars: Vec<u32>,
    bottom: u32,
}

impl Timeline {
    pub(super) fn svg(&self, reader: &Reader) -> String {
        let mut lanes = Vec::new();
        let mut bottom = 0;
        for lane in &self.lanes {
            let placed = self.place(lane, bottom);
            bottom = placed.bottom;
            lanes.push(placed);
        }

        // What comes later is drawn over what came before.
        let mut svg = self.axis.svg(bottom);
        for pair in lanes.windows(2) {
            if pair[0].lane.meets_next {
                svg += &self.joins(&pair[0], &pair[1]);
            }
        }
        for placed in &lanes {
            svg += &self.lane(placed, reader);
        }

        let height = bottom + LABELS_HEIGHT;
        format!(
            r#"<svg class="lanes" width="100%" height="{height}" aria-hidden="true">{svg}</svg>"#
        )
    }

    /// Each bar goes in the first row that is free from its start on.
    fn place<'l>(&self, lane: &'l Lane, top: u32) -> Placed<'l> {
        let mut first_row = top + TITLE_HEIGHT;
        if !lane.points.is_empty() {
            first_row += POINTS_HEIGHT;
        }
        let row_height = ROW_HEIGHT + if lane.shows_ends { DOTS_HEIGHT } else { 0 };

        let mut row_ends: Vec<f64> = Vec::new();
        let mut bars = Vec::new();
        for bar in &lane.bars {
            let (start, end) = self.extent(bar, lane);
            let free_row = row_ends.iter().position(|taken| *taken <= start);
            let row = match free_row {
                Some(row) if !lane.shows_ends => row,
                _ => {
                    row_ends.push(0.0);
                    row_ends.len() - 1
                }
            };
            row_ends[row] = end;
            bars.push(first_row + row as u32 * row_height);
        }

        Placed {
            lane,
            top,
            dots: first_row - 12,
            bars,
            bottom: first_row + row_ends.len() as u32 * row_height,
        }
    }

    /// Where a bar starts and ends, in percent.
    fn extent(&self, bar: &Bar, lane: &Lane) -> (f64, f64) {
        let end = match (bar.to, lane.ends) {
            (None, _) => 100.0,
            (Some(end), Ends::HalfOpen) => self.axis.slot(end).start,
            (Some(end), Ends::Inclusive) => self.axis.slot(end).end,
        };
        (self.axis.slot(bar.from).start, end)
    }

    /// A line from each point down to the last bar that it meets, or through the lane if it meets
    /// none.
    fn joins(&self, points: &Placed, bars: &Placed) -> String {
        let mut svg = String::new();
        for point in &points.lane.points {
            let placed_bars = bars.lane.bars.iter().zip(&bars.bars);
            let met = placed_bars.filter(|(bar, _)| bars.lane.holds(bar, point.at));
            let (class, end) = match met.map(|(_, top)| *top).max() {
                Some(top) => ("join", top),
                None => ("join lost", bars.bottom),
            };

            let (x, start) = (self.axis.slot(point.at).middle(), points.dots);
            svg += &format!(
                r#"<line class="{class}" x1="{x:.1}%" x2="{x:.1}%" y1="{start}" y2="{end}"/>"#
            );
        }
        svg
    }

    fn lane(&self, placed: &Placed, reader: &Reader) -> String {
        let lane = placed.lane;
        let (title, y) = (reader.html(&lane.label), placed.top + 17);
        let mut svg = format!(r#"<text class="lane" x="2" y="{y}">{title}</text>"#);

        for (bar, &top) in lane.bars.iter().zip(&placed.bars) {
            svg += &self.bar(bar, lane, top, reader);
        }
        for point in &lane.points {
            let (x, y) = (self.axis.slot(point.at).middle(), placed.dots - 10);
            let label = reader.html(&point.label);
            svg += &format!(r#"<text class="point" x="{x:.1}%" y="{y}">{label}</text>"#);
            svg += &self.dot(point.at, placed.dots, "dot");
        }
        svg
    }

    fn bar(&self, bar: &Bar, lane: &Lane, top: u32, reader: &Reader) -> String {
        let (start, end) = self.extent(bar, lane);
        let (width, look) = (end - start, <&str>::from(bar.look));
        let place =
            format!(r#"x="{start:.1}%" y="{top}" width="{width:.1}%" height="{BAR_HEIGHT}""#);

        // The inner drawing cuts off a label that is longer than its bar.
        let label = reader.html(&bar.label);
        let arrow = match bar.to {
            None => r#"<text class="on" x="100%" dx="-4" y="16">→</text>"#,
            Some(_) => "",
        };
        let mut svg = format!(r#"<rect class="span {look}" {place} rx="5"/>"#);
        svg += &format!(r#"<svg {place}><text x="4" y="16">{label}</text>{arrow}</svg>"#);

        if lane.shows_ends {
            let y = top + BAR_HEIGHT;
            svg += &self.dot(bar.from, y, "dot");
            if let Some(end) = bar.to {
                let is_held = lane.holds(bar, end);
                svg += &self.dot(end, y, if is_held { "dot" } else { "dot hollow" });
            }
        }
        svg
    }

    fn dot(&self, time: Time, y: u32, class: &str) -> String {
        let x = self.axis.slot(time).middle();
        format!(r#"<circle class="{class}" cx="{x:.1}%" cy="{y}" r="5"/>"#)
    }
}
