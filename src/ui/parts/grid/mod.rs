//! A table with its marks, a page at a time.

mod paging;
mod row;

use leptos::prelude::*;

use self::paging::{Pager, Paging};
use self::row::{Row, column_class, mark_name};
use super::timeline::{AsOf, TimelineChart};
use super::{Alert, Button};
use crate::msg;
use crate::protocol::{Grid, GridColumn, GridKind, MarkCount};
use crate::ui::browser::use_env;

/// A table with its caption, and its pager and timeline if it needs them.
#[component]
pub fn GridTable(
    /// A table or a result, with its first page of rows.
    grid: Grid,
    /// Whether it is part of an explanation. Its name is then a caption and not a table's, and it
    /// has no slider and no download.
    #[prop(optional)]
    is_illustration: bool,
    /// The address of the table's audit, if it is to be offered.
    #[prop(optional_no_strip)]
    audit_address: Option<String>,
) -> impl IntoView {
    let env = use_env();
    let row_count = grid.row_count();
    let shown_name = grid.shown_name();
    let paging = Paging::new(env, grid.handle, grid.rows, grid.note);
    let as_of = AsOf::default();

    let (name, caption) = if grid.name.is_empty() {
        ("result".to_owned(), env.t("result"))
    } else if is_illustration {
        (grid.name.to_lowercase(), grid.name)
    } else {
        (grid.name.to_lowercase(), shown_name)
    };

    let file_name = format!("{name}.csv");
    let download = move || paging.download(file_name.clone());
    let download_button = (!is_illustration && !grid.columns.is_empty()).then(
        || view! { <Button label=env.t("download") class="small quiet" on_click=download /> },
    );
    let audit_link = audit_address.map(|address| {
        view! {
            <a class="button small quiet" href=address>
                {env.t("audit-table")}
                <span class="unseen">{format!(" {caption}")}</span>
            </a>
        }
    });
    let pager = (grid.total > Grid::PAGE).then(|| view! { <Pager paging total=grid.total /> });
    let timeline = grid
        .timeline
        .map(|timeline| view! { <TimelineChart timeline as_of has_slider=!is_illustration /> });

    view! {
        <figure class="grid" data-table=name>
            <figcaption>
                <strong>{caption.clone()}</strong>
                <KindTag kind=grid.kind />
                <span class="muted">{env.say(&msg!("rows", count = row_count))}</span>
                <MarkCounts counts=grid.counts />
                <span class="grow"></span>
                {audit_link}
                {download_button}
            </figcaption>
            <ShowLet some=paging.error let:message>
                <Alert message />
            </ShowLet>
            <div class="scroll" tabindex="0" role="group" aria-label=caption>
                <Table columns=grid.columns paging as_of />
            </div>
            {pager}
            {timeline}
            {grid.timeline_note.map(|note| view! { <p class="muted">{note}</p> })}
        </figure>
    }
}

/// Says what the grid is of, unless that is a plain table or a result.
#[component]
fn KindTag(
    /// What the grid holds the rows of.
    kind: GridKind,
) -> impl IntoView {
    let env = use_env();
    let text = match kind {
        GridKind::Result | GridKind::Table | GridKind::Goal => return None,
        GridKind::View => env.t("kind-view"),
        GridKind::Stream => env.t("kind-stream"),
        GridKind::StartedTask => env.t("kind-started-task"),
        GridKind::SuspendedTask => env.t("kind-suspended-task"),
    };
    Some(view! { <span class="tag">{text}</span> })
}

/// Tags such as "2 inserted".
#[component]
fn MarkCounts(
    /// How many rows have each mark, over all the pages.
    counts: Vec<MarkCount>,
) -> impl IntoView {
    let env = use_env();
    let tags = counts.into_iter().map(|MarkCount { mark, count }| {
        let name = mark_name(mark);
        let text = env.say(&msg!(format!("count-{name}"), count = count));
        view! { <span class=format!("tag {name}")>{text}</span> }
    });
    tags.collect_view()
}

/// The headings, and the rows of the page on show.
#[component]
fn Table(
    /// In the order of the cells.
    columns: Vec<GridColumn>,
    /// The page on show.
    paging: Paging,
    /// The moment that the slider picks.
    as_of: AsOf,
) -> impl IntoView {
    let env = use_env();
    let headings = columns
        .iter()
        .map(|column| {
            view! {
                <th scope="col" class=column_class(column) data-type=column.type_name.clone()>
                    {column.name.to_lowercase()}
                </th>
            }
        })
        .collect_view();

    // On a phone a row is a grid, whose validity columns share a second line.
    let first_line = columns.iter().filter(|column| column.validity.is_none());
    let tracks = format!("max-content repeat({}, auto)", first_line.count());

    let columns = StoredValue::new(columns);
    let rows = move || {
        let rows = paging.rows().into_iter();
        rows.map(|row| view! { <Row row columns as_of /> })
            .collect_view()
    };

    view! {
        <table style:grid-template-columns=tracks>
            <thead>
                <tr>
                    <th scope="col" class="sign">
                        <span class="unseen">{env.t("mark")}</span>
                    </th>
                    {headings}
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
    }
}
