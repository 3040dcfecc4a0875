//! Rao and Scott's second-order correction of the chi-square test for survey weights, as in R's `svychisq`.
//!
//! Under independence X² is a sum of chi-squares, weighted by the eigenvalues of H diag(d) H. There d holds the
//! cells' design effects, and H takes out what the margins explain. The test needs only that matrix's trace and
//! the trace of its square, which come from matrices as small as the margins.

use nalgebra::{Cholesky, DMatrix};
use serde::Serialize;

use super::Table;
use crate::data::Weighting;
use crate::stats::{extent, ln_f_tail};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct RaoScott {
    pub f: f64,
    pub df: [f64; 2],
    /// The uncorrected X² of the weighted counts.
    pub pearson: f64,
    /// What a chi-square of the weighted counts comes to on average under independence.
    #[serde(skip)]
    pub(super) trace: f64,
}

impl RaoScott {
    /// `weighting` is for the table's own cells. Without it, and for an empty cell, the levels' design effects stand in.
    pub(super) fn new(table: &Table, weighting: Option<&Weighting>, pearson: f64) -> Self {
        let cases = weighting.map_or(table.total, |weighting| weighting.cases.iter().sum()).max(2.0);
        let cell = |cell: usize| match (table.counts[cell], weighting) {
            (0.0, _) => (table.expected(cell), table.effect(cell)),
            (count, None) => (count, table.effect(cell)),
            (count, Some(weighting)) => (count, weighting.squares[cell] / count),
        };
        let (sizes, mut effects): (Vec<f64>, Vec<f64>) = (0..table.counts.len()).map(cell).unzip();
        effects.iter_mut().for_each(|effect| *effect = (*effect * cases / (cases - 1.0)).max(1e-12));

        let moments = |power: i32| {
            margin_products(table, sizes.iter().zip(&effects).map(|(size, effect)| size * effect.powi(power)))
        };
        let margins = Cholesky::new_unchecked(moments(0));
        let (once, twice) = (margins.solve(&moments(1)), margins.solve(&moments(2)));
        let trace = effects.iter().sum::<f64>() - once.trace();
        let trace_of_square = effects.iter().map(|effect| effect * effect).sum::<f64>() - 2.0 * twice.trace()
            + once.dot(&once.transpose());

        // The bounds hold in exact arithmetic. They matter where one count is a billion times another.
        let (df, (least, most)) = (table.degrees_of_freedom() as f64, extent(effects));
        let trace = trace.max(df * least).min(df * most);
        let numerator_df = (trace * trace / trace_of_square).max(1.0).min(df);
        RaoScott { f: pearson / trace, df: [numerator_df, numerator_df * (cases - 1.0)], pearson, trace }
    }

    /// ln p of a chi-square statistic of the weighted counts.
    pub(super) fn ln_p(&self, statistic: f64) -> f64 {
        ln_f_tail(statistic / self.trace, self.df)
    }
}

/// X' diag(values) X, where X marks each cell's row and its column, but for the last column.
fn margin_products(table: &Table, values: impl Iterator<Item = f64>) -> DMatrix<f64> {
    let size = table.height() + table.width();
    let mut products = DMatrix::zeros(size, size);
    for (cell, value) in values.enumerate() {
        let (row, column) = (table.place(cell).0, table.height() + table.place(cell).1);
        for place in [(row, row), (column, column), (row, column), (column, row)] {
            products[place] += value;
        }
    }
    products.resize(size - 1, size - 1, 0.0)
}
