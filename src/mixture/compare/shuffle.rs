//! Whether a column is related to the classes at all: each level's mean class probabilities,
//! against what levels of the same sizes get when the column is shuffled.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_distr::{Distribution, StandardNormal};

use super::crossing::Crossing;
use crate::crosstab::NullStatistics;
use crate::stats::{Random, Seed};

/// The size of the systematic sample from which the shuffled levels draw their cases.
const POOL: usize = 8192;
/// A level's mean is normal enough once it has this many cases from every class, or this many in all.
const NORMAL_CLASS_CASES: f64 = 30.0;
const NORMAL_CASES: f64 = 2000.0;

pub struct Shuffled {
    /// The Mahalanobis statistic of the levels' means.
    pub statistic: f64,
    /// Class by class, each level's standardised mean.
    pub scores: Vec<f64>,
    pub null: NullStatistics,
}

struct Dealer {
    /// Each level's effective number of cases.
    sizes: Vec<f64>,
    /// Case by case, the class probabilities minus their means.
    pool: Vec<f64>,
    /// Of one case's probabilities: the covariance's Cholesky factor, its inverse and the sds.
    factor: DMatrix<f64>,
    whitener: DMatrix<f64>,
    sds: Vec<f64>,
    normal_from: f64,
}

pub fn shuffle(crossing: &Crossing, posteriors: &[f64], classes: usize, shuffles: usize, seed: Seed) -> Shuffled {
    let levels = crossing.axis.labels.len();
    let (mut weights, mut squares) = (vec![0.0; levels], vec![0.0; levels]);
    for unit in &crossing.units {
        weights[unit.level as usize] += unit.weights.weight;
        squares[unit.level as usize] += unit.weights.squares;
    }
    let (sums, total) = (crossing.sums(posteriors, classes, |weights| weights.weight), weights.iter().sum::<f64>());
    let shares: Vec<f64> = sums.chunks(levels).map(|sums| sums.iter().sum::<f64>() / total).collect();
    // The probabilities sum to 1, so their covariance is singular; the ridge touches only that empty direction.
    let mut covariance = DMatrix::from_diagonal_element(classes, classes, 1e-10);
    let (mut pool, mut passed, mut centred) = (Vec::new(), 0.5, DVector::zeros(classes));
    for unit in &crossing.units {
        let probabilities = posteriors[unit.pattern as usize * classes..].iter().zip(&shares);
        centred.iter_mut().zip(probabilities).for_each(|(centred, (p, share))| *centred = p - share);
        covariance.ger(unit.weights.weight / total, &centred, &centred, 1.0);
        passed += unit.weights.weight / total * POOL as f64;
        (pool.len() / classes..passed as usize).for_each(|_| pool.extend(centred.iter()));
    }
    let sds = covariance.diagonal().iter().map(|variance: &f64| variance.sqrt()).collect();
    let factor = nalgebra::Cholesky::new_unchecked(covariance).unpack();
    let dealer = Dealer {
        sizes: weights.iter().zip(&squares).map(|(weight, squares)| weight * weight / squares).collect(),
        pool,
        whitener: factor.solve_lower_triangular_unchecked(&DMatrix::identity(classes, classes)),
        factor,
        sds,
        normal_from: (NORMAL_CLASS_CASES / shares.iter().copied().fold(1.0, f64::min)).min(NORMAL_CASES),
    };
    let (statistic, scores) = dealer.measure(DMatrix::from_fn(classes, levels, |class, level| {
        sums[class * levels + level] / weights[level] - shares[class]
    }));
    let (mut random, mut null) = (seed.random(), NullStatistics::default());
    for _ in 0..shuffles {
        let (statistic, scores) = dealer.measure(dealer.deal(&mut random));
        null.whole.push(statistic);
        null.largest.push(scores.iter().fold(0.0, |largest: f64, score| largest.max(score.abs())));
    }
    Shuffled { statistic, scores, null }
}

impl Dealer {
    /// The mean probabilities of levels that hold random cases.
    fn deal(&self, random: &mut Random) -> DMatrix<f64> {
        let classes = self.sds.len();
        let mut means = DMatrix::zeros(classes, self.sizes.len());
        for (mut mean, &size) in means.column_iter_mut().zip(&self.sizes) {
            if size >= self.normal_from {
                mean.gemv(
                    1.0 / size.sqrt(),
                    &self.factor,
                    &DVector::<f64>::from_fn(classes, |_, _| StandardNormal.sample(random)),
                    0.0,
                );
                continue;
            }
            let cases = size.round().max(1.0);
            for _ in 0..cases as usize {
                let case = &self.pool[random.random_range(0..self.pool.len() / classes) * classes..];
                mean.iter_mut().zip(case).for_each(|(sum, centred)| *sum += centred);
            }
            mean /= (cases * size).sqrt();
        }
        means
    }

    /// The Mahalanobis statistic and the scores of the levels' means, about the mean of all of them.
    fn measure(&self, mut means: DMatrix<f64>) -> (f64, Vec<f64>) {
        let total: f64 = self.sizes.iter().sum();
        let mut scores = Vec::with_capacity(means.len());
        for (mut class, sd) in means.row_iter_mut().zip(&self.sds) {
            let centre = class.iter().zip(&self.sizes).map(|(mean, size)| mean * size).sum::<f64>() / total;
            class.add_scalar_mut(-centre);
            scores.extend(
                class.iter().zip(&self.sizes).map(|(mean, size)| mean / (sd * (1.0 / size - 1.0 / total).sqrt())),
            );
        }
        (
            means
                .column_iter()
                .zip(self.sizes.iter().copied())
                .map(|(mean, size): (_, f64)| size * (&self.whitener * mean).norm_squared())
                .sum(),
            scores,
        )
    }
}
