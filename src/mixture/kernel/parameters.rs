//! One part of a model's parameter vector: that of the membership model, or of a block of items.

use super::joint::Kernel;
use super::roots::{Simplex, is_boundary};
use crate::mixture::sample::Sample;
use crate::stats::{Random, largest};

/// A linear function of the parameters, or a move in them: places and their coefficients.
pub type Sparse = Vec<(usize, f64)>;

/// Every `theta` here is the part's own slice of the vector, and every place counts from the start of that slice.
pub trait Parameters {
    /// The number of values stored.
    fn stored(&self) -> usize;

    /// The number of free parameters.
    fn free(&self) -> usize;

    /// Random starting values. The caller rescales the simplices.
    fn start(&self, sample: &Sample, random: &mut Random) -> Vec<f64>;

    fn kernel<'a>(&'a self, sample: &'a Sample) -> Box<dyn Kernel + 'a>;

    /// The same solution with `order[k]` as its class k.
    fn permute(&self, theta: &[f64], order: &[usize]) -> Vec<f64>;

    /// The sets of roots whose squares must sum to 1.
    fn simplices(&self) -> Vec<Simplex> {
        Vec::new()
    }

    /// The places that hold square roots. EM can stall where one of them is next to 0.
    fn roots(&self) -> Vec<usize> {
        self.simplices().iter().flat_map(Simplex::places).collect()
    }

    /// One move for each free parameter that is not at a boundary, for the information matrix.
    fn free_directions(&self, theta: &[f64]) -> Vec<Sparse> {
        simplex_directions(&self.simplices(), theta)
    }
}

/// Each root that is not at a boundary moves against the largest one of its simplex.
pub fn simplex_directions(simplices: &[Simplex], theta: &[f64]) -> Vec<Sparse> {
    let mut directions = Vec::new();
    for simplex in simplices {
        let mut places: Vec<usize> =
            simplex.places().filter(|&at| theta[at].abs() > 0.5 || !is_boundary(theta[at].powi(2))).collect();
        let anchor = places.remove(largest(&places.iter().map(|&at| theta[at].abs()).collect::<Vec<_>>()));
        directions.extend(places.into_iter().map(|at| vec![(at, 1.0), (anchor, -theta[at] / theta[anchor])]));
    }
    directions
}

/// [`Parameters::permute`] for values that are stored in rows, with one for each class in a row.
pub fn permute_rows(theta: &[f64], order: &[usize]) -> Vec<f64> {
    theta.chunks(order.len()).flat_map(|row| order.iter().map(|&class| row[class])).collect()
}
