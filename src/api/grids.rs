//! The actions whose whole reply is grids: more of one that was handed out, and the SCD types side
//! by side.

use super::{Call, Result, Serve};
use crate::extracts;
use crate::protocol::{CompareTypes, ComparedType, Grid, GridCsv, GridPage};

impl Serve for GridPage {
    fn serve(self, call: &mut Call) -> Result<Option<Grid>> {
        let listing = call.grids.get(self.handle);
        Ok(listing.map(|listing| listing.page(self.offset)))
    }
}

impl Serve for GridCsv {
    fn serve(self, call: &mut Call) -> Result<Option<String>> {
        let listing = call.grids.get(self.handle);
        Ok(listing.map(|listing| listing.csv()))
    }
}

impl Serve for CompareTypes {
    fn serve(self, call: &mut Call) -> Result<Vec<ComparedType>> {
        let tables = extracts::compare_types(&self.extracts)?;

        let mut presenter = call.presenter();
        let types = tables.iter().map(|(table, revenue)| ComparedType {
            dimension: presenter.dimension(table),
            revenue: presenter.revenue(revenue),
        });
        Ok(types.collect())
    }
}
