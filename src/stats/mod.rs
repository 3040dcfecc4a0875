//! What both analyses share: seeded streams, summaries of draws, convergence checks and tail areas.

mod convergence;
mod gamma_lanes;
mod job;
mod lanes;
mod random;
mod sampling;
mod summary;
mod tails;

pub use convergence::{CHAINS, Convergence};
pub use gamma_lanes::fill_gamma_in_lanes;
pub use job::{Job, Work, run_here, run_watched};
pub use random::{Random, Seed, binomial, fill_gamma, gamma, hypergeometric, pick};
pub use sampling::{Level, Sampling, SettingError};
pub use summary::{Estimate, Summariser, Summary, density, mean};
pub use tails::{holm, ln_chi_square_tail, ln_f_tail, monte_carlo_p, normal_quantile};

/// x ln(x / y), which is 0 at x = 0.
pub fn x_ln_ratio(x: f64, y: f64) -> f64 {
    if x > 0.0 { x * (x / y).ln() } else { 0.0 }
}

/// The factor that makes survey weights sum to Kish's effective n, which is (sum of w)² / sum of w².
pub fn kish_scale(sum: f64, sum_of_squares: f64) -> f64 {
    if sum_of_squares > 0.0 { sum / sum_of_squares } else { 1.0 }
}

/// The indices of `keys`, largest key first; equal keys keep their order.
pub fn descending(keys: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_unstable_by(|&a, &b| keys[b].total_cmp(&keys[a]).then(a.cmp(&b)));
    order
}

/// The index of the first largest value.
pub fn largest(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}

/// The smallest and the largest value.
pub fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), x| (low.min(x), high.max(x)))
}

/// Scales the values to sum to 1, and returns their former sum.
pub fn normalise(values: &mut [f64]) -> f64 {
    let sum: f64 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
    sum
}
