//! Rank-normalised split R-hat and effective sample sizes (Vehtari, Gelman, Simpson, Carpenter and Bürkner 2021).

use serde::Serialize;

use super::{Summariser, descending, mean, normal_quantile};

pub const CHAINS: usize = 4;

/// Each is `None` where the draws that it rests on are constant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Convergence {
    pub rhat: Option<f64>,
    pub ess_bulk: Option<f64>,
    pub ess_tail: Option<f64>,
}

impl Convergence {
    /// `draws` holds four chains of one length, one after another.
    pub fn of(draws: &[f64]) -> Self {
        let mut summariser = Summariser::default();
        let mut ordered = summariser.rank(draws);
        let halves = split(draws);
        let transformed = |f: &dyn Fn(f64) -> f64| halves.iter().map(|&x| f(x)).collect::<Vec<_>>();
        let median = ordered.quantile(0.5);
        let bulk = Halves::new(normal_scores(&halves));
        let folded = Halves::new(normal_scores(&transformed(&|x| (x - median).abs())));
        let [low, high] = [0.05, 0.95].map(|probability| {
            let cut = ordered.quantile(probability);
            Halves::new(transformed(&|x| f64::from(x <= cut))).map(|chains| chains.ess())
        });
        Convergence {
            rhat: bulk.as_ref().zip(folded).map(|(bulk, folded)| bulk.rhat().max(folded.rhat())),
            ess_bulk: bulk.map(|chains| chains.ess()),
            ess_tail: low.zip(high).map(|(low, high)| low.min(high)),
        }
    }
}

/// Each chain's two halves; an odd chain loses its middle draw.
fn split(draws: &[f64]) -> Vec<f64> {
    let length = draws.len() / CHAINS;
    draws
        .chunks(length)
        .flat_map(|chain| [&chain[..length / 2], &chain[length - length / 2..]])
        .flatten()
        .copied()
        .collect()
}

/// The normal quantile of (rank - 3/8) / (S + 1/4), with ties at their average rank.
fn normal_scores(draws: &[f64]) -> Vec<f64> {
    let mut scores = vec![0.0; draws.len()];
    let mut left = draws.len() as f64;
    for ties in descending(draws).chunk_by(|&a, &b| draws[a] == draws[b]) {
        let rank = left - (ties.len() - 1) as f64 / 2.0;
        let score = normal_quantile((rank - 0.375) / (draws.len() as f64 + 0.25));
        ties.iter().for_each(|&draw| scores[draw] = score);
        left -= ties.len() as f64;
    }
    scores
}

/// Eight half-chains, each centred on its own mean.
struct Halves {
    centred: Vec<f64>,
    length: usize,
    /// The variance of the halves' means.
    between: f64,
}

impl Halves {
    fn new(mut draws: Vec<f64>) -> Option<Self> {
        if draws.iter().all(|&x| x == draws[0]) {
            return None;
        }
        let (length, grand_mean) = (draws.len() / (2 * CHAINS), mean(&draws));
        let mut between = 0.0;
        for half in draws.chunks_mut(length) {
            let centre = mean(half);
            half.iter_mut().for_each(|x| *x -= centre);
            between += (centre - grand_mean).powi(2) / (2 * CHAINS - 1) as f64;
        }
        Some(Halves { centred: draws, length, between })
    }

    fn autocovariance(&self, lag: usize) -> f64 {
        let products = |half: &[f64]| half.iter().zip(&half[lag..]).map(|(a, b)| a * b).sum::<f64>();
        self.centred.chunks(self.length).map(products).sum::<f64>() / self.centred.len() as f64
    }

    /// The mean variance within a half, and the pooled estimate of the posterior variance.
    fn variances(&self) -> (f64, f64) {
        let (biased, n) = (self.autocovariance(0), self.length as f64);
        (biased * n / (n - 1.0), biased + self.between)
    }

    fn rhat(&self) -> f64 {
        let (within, pooled) = self.variances();
        (pooled / within).sqrt()
    }

    /// Sums pairs of autocorrelations while they stay positive, each at most the last (Geyer's sequence).
    fn ess(&self) -> f64 {
        let (within, pooled) = self.variances();
        let correlation = |lag| if lag == 0 { 1.0 } else { 1.0 - (within - self.autocovariance(lag)) / pooled };
        let (mut lag, mut time, mut ceiling) = (0, -1.0, f64::INFINITY);
        loop {
            let even = correlation(lag);
            let pair = even + correlation(lag + 1);
            if pair <= 0.0 || lag + 5 >= self.length {
                time += if pair >= 0.0 { even } else { even.max(0.0) };
                break;
            }
            ceiling = ceiling.min(pair);
            time += 2.0 * ceiling;
            lag += 2;
        }
        let draws = self.centred.len() as f64;
        draws / time.max(1.0 / draws.log10())
    }
}
