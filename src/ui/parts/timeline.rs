//! A bar for each version, and a slider that picks a moment.
//!
//! Time is drawn as stops of equal width, one for each moment at which something changes, so that
//! a version of one day can be seen beside one of years:
//!
//! ```text
//! Marc   [ Paris                 ][ Lyon      …
//! Sophie             [ Bordeaux               …
//!        2020-01-01  2024-01-01   2024-01-02
//!        stop 0      stop 1       stop 2
//! ```

use leptos::prelude::*;

use crate::msg;
use crate::protocol::{Bar, Lane, Period, PeriodDefect, Timeline};
use crate::ui::browser::use_env;

const TRACK_PIXELS: usize = 26;
/// With more stops than this, only some get their date under the bars.
const MOST_DATES: usize = 5;

/// The stop that the slider is on, once it has been touched.
#[derive(Clone, Copy, Default)]
pub struct AsOf(RwSignal<Option<usize>>);

impl AsOf {
    /// The `data-holds` of a row or a bar, by which the style sheet lights it up or dims it.
    pub fn holds(self, period: Period) -> Option<String> {
        let stop = self.0.get()?;
        Some((period.from..period.until).contains(&stop).to_string())
    }
}

/// The date of each stop.
#[derive(Clone, Copy)]
struct Stops(StoredValue<Vec<String>>);

impl Stops {
    fn count(self) -> usize {
        self.0.read_value().len()
    }

    fn date(self, stop: usize) -> String {
        self.0.read_value().get(stop).cloned().unwrap_or_default()
    }

    /// The width of so many stops, as a share of the whole.
    fn width(self, stops: usize) -> String {
        format!("{:.2}%", stops as f32 * 100.0 / self.count() as f32)
    }
}

/// The chart under a table whose rows are versions.
#[component]
pub fn TimelineChart(
    /// The versions of a table's rows.
    timeline: Timeline,
    /// Shared with that table, whose rows light up with their bars.
    as_of: AsOf,
    /// Whether the learner can pick a moment.
    has_slider: bool,
) -> impl IntoView {
    let env = use_env();
    let stops = Stops(StoredValue::new(timeline.stops));

    let lanes = timeline
        .lanes
        .into_iter()
        .map(|lane| view! { <LaneOfBars lane stops as_of /> });
    let hidden_lanes = (timeline.hidden_lanes > 0).then(|| {
        let (count, faulty) = (timeline.hidden_lanes, timeline.hidden_faulty_lanes);
        let text = env.say(&msg!("hidden-lanes", count = count, faulty = faulty));
        view! { <p class="muted">{text}</p> }
    });
    let slider = has_slider.then(|| view! { <Slider stops today=timeline.today as_of /> });

    view! {
        <div class="timeline" role="group" aria-label=env.t("timeline")>
            {lanes.collect_view()}
            <span></span>
            <Dates stops />
            {slider}
        </div>
        {hidden_lanes}
    }
}

/// One line of the chart. Bars that overlap stand on tracks one under the other.
#[component]
fn LaneOfBars(
    /// The versions of one key.
    lane: Lane,
    /// Those of the whole timeline.
    stops: Stops,
    /// The moment that the slider picks.
    as_of: AsOf,
) -> impl IntoView {
    let last_track = lane.bars.iter().map(|bar| bar.track).max().unwrap_or(0);
    let height = format!("{}px", (last_track + 1) * TRACK_PIXELS);
    let bars = lane
        .bars
        .into_iter()
        .map(|bar| view! { <VersionBar bar stops as_of /> });

    view! {
        <span class="who" title=lane.label.clone()>
            {lane.label.clone()}
        </span>
        <ol class="bars" style:height=height>
            {bars.collect_view()}
        </ol>
    }
}

/// One bar, placed by its stops.
#[component]
fn VersionBar(
    /// A version, or a gap between two.
    bar: Bar,
    /// Those of the whole timeline.
    stops: Stops,
    /// The moment that the slider picks.
    as_of: AsOf,
) -> impl IntoView {
    let env = use_env();
    let period = bar.period;
    let Period { from, until } = period;
    let dates = format!("({})", bar.dates);

    let class = match bar.defect {
        None => "bar",
        Some(PeriodDefect::Gap) => "bar gap",
        Some(_) => "bar flawed",
    };
    let text = match bar.defect {
        None => bar.label,
        Some(defect) => format!("⚠ {} {}", env.t(defect_id(defect)), bar.label),
    };
    let title = format!("{text} {dates}");

    view! {
        <li
            class=class
            class:open=bar.is_open
            data-holds=move || as_of.holds(period)
            title=title
            style:left=stops.width(from)
            style:width=stops.width(until - from)
            style:top=format!("{}px", bar.track * TRACK_PIXELS)
        >
            {text}
            <span class="unseen">{format!(" {dates}")}</span>
        </li>
    }
}

/// The dates under the bars. Screen readers skip them, since each bar says its own.
#[component]
fn Dates(
    /// Those of the whole timeline.
    stops: Stops,
) -> impl IntoView {
    let stops_per_date = stops.count().div_ceil(MOST_DATES);
    let dates = (0..stops.count()).step_by(stops_per_date).map(|stop| {
        let room = stops_per_date.min(stops.count() - stop);
        view! {
            <span style:left=stops.width(stop) style:width=stops.width(room)>
                {stops.date(stop)}
            </span>
        }
    });

    view! {
        <div class="dates" aria-hidden="true">
            {dates.collect_view()}
        </div>
    }
}

/// Picks a moment, at which the rows and bars that hold light up.
#[component]
fn Slider(
    /// Those of the whole timeline.
    stops: Stops,
    /// The stop that it starts on.
    today: usize,
    /// The moment that the slider picks.
    as_of: AsOf,
) -> impl IntoView {
    let env = use_env();
    let last_stop = stops.count() - 1;
    let stop = move || as_of.0.get().unwrap_or(today).min(last_stop);
    let moment = move || env.say(&msg!("as-of", date = stops.date(stop())));
    let pick = move |event: web_sys::Event| as_of.0.set(event_target_value(&event).parse().ok());

    // The thumb is 16 pixels wide, and its middle is on the line where a stop begins.
    let width = format!("calc({} + 16px)", stops.width(last_stop));

    view! {
        // The slider goes under the bars, so the column of labels gets an empty cell.
        <span></span>
        <label class="slider" class:unseen=last_stop == 0>
            <input
                type="range"
                style:width=width
                max=last_stop
                prop:value=move || stop().to_string()
                aria-valuetext=moment
                on:input=pick
                on:focus=move |event| pick(event.into())
            />
            <span>{moment}</span>
        </label>
    }
}

fn defect_id(defect: PeriodDefect) -> &'static str {
    match defect {
        PeriodDefect::Gap => "flaw-gap",
        PeriodDefect::Overlap => "flaw-overlap",
        PeriodDefect::TwoCurrent => "flaw-two-current",
        PeriodDefect::Backward => "flaw-backward",
        PeriodDefect::FlagDisagrees => "flaw-flag",
        PeriodDefect::Repeated => "flaw-repeated",
    }
}
