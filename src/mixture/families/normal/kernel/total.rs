//! The whole sample's scatter about 0, with 0 for missing.

use std::sync::{Arc, OnceLock};

use super::matrix::mirror;
use super::products::{add_scatter, add_squares};
use crate::mixture::families::normal::columns::Columns;
use crate::mixture::families::normal::layout::Layout;
use crate::mixture::kernel::ZEROS;
use crate::mixture::sample::Sample;

pub(super) struct Total {
    pub weight: f64,
    /// The weighted sum of x x', stored as a covariance is.
    pub scatter: Vec<f64>,
    /// Its diagonal, divided by the weight.
    pub mean_squares: Vec<f64>,
}

impl Total {
    /// A sample works it out at most once for the diagonal structures, and once for the full ones.
    pub fn of(layout: &Layout, sample: &Sample, columns: &Columns) -> Arc<Self> {
        let totals = sample.packed(&layout.columns, <[OnceLock<Arc<Total>>; 2]>::default);
        let total = &totals[usize::from(layout.covariance.is_full())];
        total.get_or_init(|| Arc::new(Total::new(layout, sample, columns))).clone()
    }

    fn new(layout: &Layout, sample: &Sample, columns: &Columns) -> Self {
        let (batches, dimensions, is_full) = (sample.batches(), layout.dimensions(), layout.covariance.is_full());
        let (mut sums, mut scatter) = (vec![0.0; dimensions], vec![0.0; layout.covariance_size]);
        for batch in &batches.batches {
            let (patterns, mut weights) = (batch.patterns.len(), ZEROS);
            weights[..patterns].copy_from_slice(&batches.weights[batch.patterns.clone()]);
            let add = if is_full { add_scatter } else { add_squares };
            add(&weights, &columns.of_batch(batch), patterns, &mut sums, &mut scatter);
        }
        if is_full {
            mirror(&mut scatter, dimensions, dimensions);
        }
        let weight = sample.n();
        let mean_squares = scatter.iter().step_by(layout.diagonal_spacing()).map(|square| square / weight).collect();
        Total { weight, scatter, mean_squares }
    }
}
