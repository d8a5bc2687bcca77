//! The form for CSV files.

use std::sync::Arc;

use super::browser::answer;
use crate::api::{Attached, Warehouse};
use crate::dialect::Dialect;
use crate::message::Language;
use crate::protocol::{
    BuildDimension, BuiltDimension, CellType, CsvControl, DateOrder, ErrorReport, Files, Grid,
    Preview, PreviewColumn, Request,
};
use crate::workbench::{ColumnUse, FileId, ImportForm};

fn form(names: &[&str]) -> ImportForm {
    let mut files = Vec::new();
    for (index, name) in names.iter().enumerate() {
        files.push((FileId(index as u32), (*name).to_owned()));
    }
    ImportForm::of_files(files)
}

fn column(name: &str, cell_type: CellType) -> PreviewColumn {
    PreviewColumn {
        name: name.to_owned(),
        cell_type,
    }
}

fn preview(form: &mut ImportForm) {
    let columns = vec![
        column("id", CellType::Integer),
        column("zip", CellType::Text),
    ];
    preview_of(form, columns);
}

fn preview_of(form: &mut ImportForm, columns: Vec<PreviewColumn>) {
    let preview = Preview {
        encodings: Vec::new(),
        separator: ',',
        columns,
        untyped: Vec::new(),
        grid: Grid::default(),
    };
    form.previewed(form.preview_request().unwrap(), Ok(Arc::new(preview)));
}

#[test]
fn a_files_date_is_read_from_its_name_only_where_it_is_plain() {
    let cases = [
        ("shops_2026-03-05.csv", "2026-03-05"),
        ("Shops 2026_3_5 (1).csv", "2026-03-05"),
        ("v2_20260305_120000.csv", "2026-03-05"),
        ("shops_05-03-2026.csv", ""),
        ("shops_05-03-2026_10-11.csv", ""),
        ("shops_05032026.csv", ""),
        ("shops_2026-02-30.csv", ""),
    ];
    for (name, date) in cases {
        assert_eq!(form(&[name]).files[0].date, date, "{name}");
    }
}

#[test]
fn the_last_file_is_the_latest_with_its_own_encoding_and_the_types_on_show() {
    let mut form = form(&["a.csv", "b.csv"]);
    form.files[0].date = "2026-02-01".to_owned();
    form.files[0].encoding = Some("windows-1252".to_owned());
    preview(&mut form);
    assert_eq!(form.last_file().unwrap_err().id, "last-file-undated");
    assert_eq!(form.load(), None);
    form.files[1].date = "2026-02-01".to_owned();
    assert_eq!(form.last_file().unwrap_err().id, "last-file-tied");

    form.files[1].date = "2026-01-01".to_owned();
    form.table = " Shops ".to_owned();
    let load = form.load().unwrap();
    assert_eq!(load.files[load.position], FileId(0));
    assert_eq!(load.table.as_str(), "shops");
    assert_eq!(load.encodings, [Some("windows-1252".to_owned()), None]);
    assert_eq!(load.settings.types["zip"], CellType::Text);
}

#[test]
fn a_column_with_no_values_is_loaded_with_no_type_unless_one_is_chosen() {
    let mut form = form(&["shops.csv"]);
    let columns = vec![column("closed", CellType::Text)];
    let untyped = vec!["closed".to_owned()];
    let empty = Preview {
        encodings: Vec::new(),
        separator: ',',
        columns,
        untyped,
        grid: Grid::default(),
    };
    form.previewed(form.preview_request().unwrap(), Ok(Arc::new(empty.clone())));
    assert!(form.load().unwrap().settings.types.is_empty());

    form.set_type("closed", Some(CellType::Text));
    form.previewed(form.preview_request().unwrap(), Ok(Arc::new(empty)));
    assert_eq!(
        form.load().unwrap().settings.types["closed"],
        CellType::Text
    );
}

#[test]
fn any_change_of_the_form_takes_the_built_dimension_away() {
    let changes: [fn(&mut ImportForm); 7] = [
        |form| form.table.push('s'),
        |form| form.closes_missing = true,
        |form| form.set_use("zip", ColumnUse::ScdType(1)),
        |form| form.set_type("id", Some(CellType::Text)),
        |form| form.settings.dates = Some(DateOrder::DayFirst),
        |form| form.files[0].date = "2026-01-02".to_owned(),
        |form| form.files[0].encoding = Some("utf-8".to_owned()),
    ];
    for change in changes {
        let mut form = form(&["shops_2026-01-01.csv"]);
        preview(&mut form);
        let built = BuiltDimension {
            grid: Grid::default(),
            scripts: Vec::new(),
            snapshot: None,
        };
        form.was_built(form.build_request(Dialect::Snowflake), Ok(Arc::new(built)));
        assert!(form.built(Dialect::Snowflake).is_some());
        assert!(form.is_built_for_other_than(Dialect::Postgres));
        assert!(!form.is_built_for_other_than(Dialect::Snowflake));

        change(&mut form);
        assert!(form.built(Dialect::Snowflake).is_none());
        assert!(!form.is_built_for_other_than(Dialect::Postgres));
    }
}

#[test]
fn a_preview_of_other_settings_counts_for_nothing() {
    let mut form = form(&["shops.csv"]);
    preview(&mut form);
    let overtaken = form.preview_request().unwrap();
    form.settings.separator = Some(';');
    form.previewed(overtaken, Err(ErrorReport::default()));
    assert!(form.preview().is_none() && form.load().is_none());
}

#[test]
fn a_column_that_an_error_blames_has_a_control_before_any_preview_has_worked() {
    let mut form = form(&["shops.csv"]);
    let error = ErrorReport {
        control: Some(CsvControl::ColumnType("since".to_owned())),
        ..ErrorReport::default()
    };
    form.previewed(form.preview_request().unwrap(), Err(error));
    assert_eq!(form.columns_with_controls(), ["since"]);
    form.set_type("since", Some(CellType::Text));
    assert_eq!(form.columns_with_controls(), ["since"]);
}

fn file_names(form: &ImportForm) -> Vec<&str> {
    form.files.iter().map(|file| file.name.as_str()).collect()
}

#[test]
fn extracts_that_come_one_at_a_time_add_up_and_keep_the_settings() {
    let mut form = form(&["shops_2026-02-01.csv"]);
    preview(&mut form);
    form.set_use("zip", ColumnUse::ScdType(1));

    form.choose(vec![(FileId(1), "shops_2026-01-01.csv".to_owned())]);
    form.choose(vec![(FileId(2), "shops_2026-02-01.csv".to_owned())]);
    assert_eq!(form.file_ids(), [FileId(1), FileId(2)]);

    // Another name is told by its columns.
    form.choose(vec![(FileId(3), "march_2026-03-01.csv".to_owned())]);
    preview(&mut form);
    assert_eq!(form.file_ids(), [FileId(1), FileId(2), FileId(3)]);
    assert_eq!(form.table, "shops");
    assert_eq!(form.use_of("zip"), ColumnUse::ScdType(1));

    form.remove_file(FileId(2));
    assert_eq!(form.file_ids(), [FileId(1), FileId(3)]);
}

#[test]
fn a_file_of_another_table_starts_a_fresh_form() {
    let mut loaded = form(&["shops.csv"]);
    preview(&mut loaded);
    loaded.was_loaded = true;
    loaded.choose(vec![(FileId(1), "depots.csv".to_owned())]);
    preview(&mut loaded);
    assert_eq!(file_names(&loaded), ["depots.csv"]);

    loaded.choose(vec![(FileId(2), "orders.csv".to_owned())]);
    preview_of(&mut loaded, vec![column("amount", CellType::Decimal)]);
    assert_eq!(file_names(&loaded), ["orders.csv"]);
}

#[test]
fn the_generated_snapshot_reads_the_table_that_the_generated_create_makes() {
    let mut form = form(&["shops_2026-01-01.csv"]);
    preview(&mut form);

    for dialect in Dialect::ALL.into_iter().filter(|it| it.has_dbt()) {
        let request = Request {
            dialect,
            language: Language::En,
            bundle: None,
            action: form.build_request(dialect).action.into(),
            ticket: 0,
        };
        let attached = Attached {
            files: vec![b"id,zip\n1,75011\n".to_vec()],
            ..Attached::default()
        };
        let (built, _) = answer::<BuildDimension>(request, attached).unwrap();
        let scripts = built.scripts.iter().find(|it| it.dialect == dialect);
        let create = &scripts.unwrap().create;

        let mut warehouse = Warehouse::open(Some(dialect), Language::En, None).unwrap();
        let fill = format!("{create} INSERT INTO staging_shops VALUES (1, '75011');");
        warehouse.run(&fill, None).unwrap();
        let project = Files::from([("snapshots/shops.yml".to_owned(), built.snapshot.unwrap())]);
        warehouse.dbt(&project, "dbt snapshot", None).unwrap();

        let read = warehouse.run("SELECT zip FROM dev.shops_snapshot", None);
        assert_eq!(read.unwrap()[0].rows, [[Some("75011".into())]], "{dialect}");
    }
}
