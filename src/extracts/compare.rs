//! "Compare the types": the same extracts of some customers, kept in each SCD type.

use super::revenue::{Revenue, revenue_by_city};
use super::{DatedRows, DimensionTable, out_of_order, rows_after};
use crate::course::read_clock;
use crate::message::Message;
use crate::protocol::Extract;
use crate::scd::{Dimension, Missing, ScdType};
use crate::value::Value;

const TYPES: [ScdType; 5] = [
    ScdType::Zero,
    ScdType::One,
    ScdType::Two,
    ScdType::Three,
    ScdType::Six,
];

const COLUMNS: [&str; 4] = ["customer_id", "name", "city", "segment"];
const ID: usize = 0;
const NAME: usize = 1;
const CITY: usize = 2;
const SEGMENT: usize = 3;

/// A table for each type, and its report. After more than one extract, each shows what the last one changed.
pub fn compare_types(extracts: &[Extract]) -> Result<Vec<(DimensionTable, Revenue)>, Message> {
    let extracts: Vec<DatedRows> = extracts.iter().map(read).collect::<Result<_, _>>()?;
    for pair in extracts.windows(2) {
        if pair[0].time >= pair[1].time {
            return Err(out_of_order(&pair[0]));
        }
    }

    let mut tables = Vec::new();
    for scd_type in TYPES {
        let name = "dim_customers".to_owned();
        let mut table = DimensionTable::load(name, customers_of_type(scd_type), &extracts);
        if extracts.len() > 1 {
            let all_but_last = &extracts[..extracts.len() - 1];
            table.rows_before = Some(rows_after(&table.model, all_but_last));
        }
        let revenue = revenue_by_city(&table, &extracts, CITY);
        tables.push((table, revenue));
    }
    Ok(tables)
}

/// The city and the segment have this type. The name is overwritten, unless nothing ever is.
fn customers_of_type(scd_type: ScdType) -> Dimension {
    let name_type = match scd_type {
        ScdType::Zero => ScdType::Zero,
        _ => ScdType::One,
    };
    let types = [(NAME, name_type), (CITY, scd_type), (SEGMENT, scd_type)];
    Dimension::standard(&COLUMNS.map(str::to_owned), &[ID], &types, Missing::Keep)
}

/// A blank cell is NULL.
fn read(extract: &Extract) -> Result<DatedRows, Message> {
    let mut rows = Vec::new();
    for (id, cells) in &extract.rows {
        let mut row = vec![Value::from(*id)];
        for cell in cells {
            row.push(match cell.trim() {
                "" => Value::Null,
                text => text.into(),
            });
        }
        rows.push(row);
    }

    let time = read_clock(&extract.date)?;
    Ok(DatedRows { time, rows })
}
