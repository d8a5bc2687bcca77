//! Revenue by city, as a dimension of each type reports it.
//!
//! Every customer places one order after each load. So if Marc is loaded in Paris and then in Lyon,
//! each city has really sold him 100:
//!
//! ```text
//!          really   Type 0   Type 1   Type 2
//! Paris    100      200      0        100
//! Lyon     100      0        200      100
//! ```

use std::collections::BTreeMap;

use super::{DatedRows, DimensionTable};
use crate::scd::{Role, Row};
use crate::value::Value;

const ORDER_AMOUNT: i32 = 100;

pub struct Revenue {
    /// The columns of the dimension that hold a city. Each gives a column of figures.
    pub grouped_by: Vec<String>,
    /// A city, a figure for each of those, and last what was really sold there.
    pub rows: Vec<Row>,
}

/// `city` is the position of that column in the extracts.
pub(super) fn revenue_by_city(
    table: &DimensionTable,
    extracts: &[DatedRows],
    city: usize,
) -> Revenue {
    let model = &table.model;
    let mut city_columns = Vec::new();
    for (position, column) in model.columns.iter().enumerate() {
        if let Role::Attribute(of, _) | Role::Previous(of) | Role::Current(of) = column.role
            && of == city
        {
            city_columns.push(position);
        }
    }

    let truth = city_columns.len();
    let mut sums: BTreeMap<Value, Vec<i32>> = BTreeMap::new();
    let mut add_order = |city: &Value, figure: usize| {
        sums.entry(city.clone())
            .or_insert_with(|| vec![0; truth + 1])[figure] += ORDER_AMOUNT;
    };
    for extract in extracts {
        // In a type with no versions, a customer's only row holds at any time.
        let versions = model.as_of(&table.rows, extract.time);
        for customer in &extract.rows {
            add_order(&customer[city], truth);

            let key = model.key_in(customer);
            for version in versions.iter().filter(|row| model.key_of(row) == key) {
                for (figure, &column) in city_columns.iter().enumerate() {
                    // One who has never moved has no previous city, and counts where they live.
                    let is_previous = matches!(model.columns[column].role, Role::Previous(_));
                    let has_none = is_previous && version[column].is_null();
                    let column = if has_none { city_columns[0] } else { column };
                    add_order(&version[column], figure);
                }
            }
        }
    }

    let mut rows = Vec::new();
    for (city, figures) in sums {
        let figures = figures.into_iter().map(Value::from);
        rows.push([city].into_iter().chain(figures).collect());
    }
    let name_of = |&column: &usize| model.columns[column].name.clone();
    Revenue {
        grouped_by: city_columns.iter().map(name_of).collect(),
        rows,
    }
}
