//! The report of one type in "Compare the types".

use super::Presenter;
use super::listing::Listing;
use crate::extracts::Revenue;
use crate::msg;
use crate::protocol::{Grid, Mark};

impl Presenter<'_> {
    /// A figure is marked if it is not the last of its row, which is the true one.
    pub fn revenue(&mut self, revenue: &Revenue) -> Grid {
        let mut columns = vec![self.phrases.say(&msg!("revenue-city"))];
        for column in &revenue.grouped_by {
            columns.push(self.phrases.say(&msg!("revenue-by", column = column)));
        }
        columns.push(self.phrases.say(&msg!("revenue-true")));

        let mut true_rows = revenue.rows.clone();
        for row in &mut true_rows {
            let true_figure = row[row.len() - 1].clone();
            row[1..].fill(true_figure);
        }

        let title = self.phrases.say(&msg!("revenue-title"));
        let mut listing = Listing::of_rows(&title, &columns, &true_rows, &revenue.rows);
        for row in listing.rows.iter_mut().filter(|row| row.mark != Mark::Same) {
            row.mark = Mark::Differs;
        }
        self.grids.keep(listing)
    }
}
