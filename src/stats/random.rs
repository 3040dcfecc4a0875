//! Seeded streams, and the draws whose cost must not grow with the counts.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::{Binomial, Distribution, Exp1, Open01, StandardNormal};
use serde::{Deserialize, Serialize};

pub type Random = Xoshiro256PlusPlus;

/// A place in a tree of independent streams, so that no draw depends on what was drawn elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(u64);

impl Seed {
    pub fn new(seed: u32) -> Self {
        Seed(0).at(seed as usize)
    }

    pub fn at(self, index: usize) -> Self {
        let mut mixer = Random::seed_from_u64(self.0.wrapping_add(index as u64));
        Seed(mixer.next_u64())
    }

    pub fn named(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |seed, byte| seed.at(byte.into()))
    }

    pub fn random(self) -> Random {
        Random::seed_from_u64(self.0)
    }
}

/// Gamma draws stay above e^-230, so that products and ratios of three of them are finite and positive.
pub(super) const SMALLEST_LN_GAMMA: f64 = -230.0;

/// Draws from Gamma(shape, 1). A shape under 1 is drawn in logs: ln G(a) = ln G(a + 1) - Exp(1) / a.
pub fn fill_gamma(random: &mut Random, shape: f64, draws: &mut [f64]) {
    assert!(shape > 0.0 && shape.is_finite(), "shapes are finite and positive");
    let boosted = if shape < 1.0 { shape + 1.0 } else { shape };
    if boosted == 1.0 {
        draws.fill_with(|| Exp1.sample(random));
    } else {
        marsaglia_tsang(random, boosted, draws);
    }
    if shape < 1.0 {
        for draw in draws {
            let exponential: f64 = Exp1.sample(random);
            *draw *= (-exponential / shape).max(SMALLEST_LN_GAMMA).exp();
        }
    }
}

/// Marsaglia and Tsang's method for a shape over 1. With d = shape - 1/3, a normal x and t = x / sqrt(9d), the draw
/// d (1 + t)³ is accepted with probability exp(x²/2 + d (1 - (1 + t)³ + 3 ln(1 + t))).
///
/// That exponent is -3d times the integral of s³ / (1 + s) from 0 to t, so the probability is at least
/// 1 - x⁴ / (108 d min(1, 1 + t)). This bound tightens as the shape grows, and spares nearly all the logarithms.
/// The draws are those of `rand_distr`, whose one bound for all shapes leaves 8% of them to the logarithms.
#[inline(never)]
fn marsaglia_tsang(random: &mut Random, shape: f64, draws: &mut [f64]) {
    let d = shape - 1.0 / 3.0;
    let (c, bound) = (1.0 / (9.0 * d).sqrt(), 1.0 / (108.0 * d));
    // A copy can stay in registers.
    let mut stream = random.clone();
    for draw in draws {
        *draw = loop {
            let x: f64 = StandardNormal.sample(&mut stream);
            let t = c * x;
            let root = 1.0 + t;
            if root <= 0.0 {
                continue;
            }
            let uniform: f64 = Open01.sample(&mut stream);
            let (cube, square, at_most_one) = (root * root * root, x * x, 1.0 + 0.5 * (t - t.abs()));
            if (1.0 - uniform) * at_most_one > bound * square * square
                || uniform.ln() < 0.5 * square + d * (1.0 - cube + cube.ln())
            {
                break cube * d;
            }
        };
    }
    *random = stream;
}

pub fn gamma(random: &mut Random, shape: f64) -> f64 {
    let mut draw = [0.0];
    fill_gamma(random, shape, &mut draw);
    draw[0]
}

/// Successes in `trials`, rounded to a whole number of trials.
pub fn binomial(random: &mut Random, trials: f64, probability: f64) -> f64 {
    Binomial::new(trials.round() as u64, probability.clamp(0.0, 1.0)).map_or(0.0, |law| law.sample(random) as f64)
}

/// An index drawn in proportion to `weights`.
pub fn pick(random: &mut Random, weights: &[f64]) -> usize {
    let mut left = random.random::<f64>() * weights.iter().sum::<f64>();
    let mut index = 0;
    for weight in &weights[..weights.len() - 1] {
        left -= weight;
        index += usize::from(left >= 0.0);
    }
    index
}

/// Marked cases among `drawn` taken from `total`, of which `marked` are marked; all are whole numbers.
///
/// Exact for a variance up to 10, and beyond it a rounded normal with the right three moments.
/// `rand_distr`'s sampler takes time in proportion to the counts to set up.
pub fn hypergeometric(random: &mut Random, total: f64, marked: f64, drawn: f64) -> f64 {
    let (lowest, highest) = ((drawn + marked - total).max(0.0), drawn.min(marked));
    if lowest >= highest {
        return lowest;
    }
    let (marked_share, drawn_share) = (marked / total, drawn / total);
    let mean = drawn * marked_share;
    let variance = mean * (1.0 - marked_share) * (total - drawn) / (total - 1.0);
    if variance > 10.0 {
        let z: f64 = StandardNormal.sample(random);
        let skew = (1.0 - 2.0 * marked_share) * (1.0 - 2.0 * drawn_share) * (z * z - 1.0) / 6.0;
        // Rounding adds 1/12 to the variance.
        return (mean + z * (variance - 1.0 / 12.0).sqrt() + skew + 0.5).floor().clamp(lowest, highest);
    }
    let reach = (3.0 + 5.0 * variance.sqrt()).ceil();
    let first = (mean.floor() - reach).max(lowest);
    let values = ((mean.ceil() + reach).min(highest) - first) as usize + 1;
    let mut weights = [1.0; 41];
    for step in 1..values {
        let x = first + step as f64;
        let ratio = (marked - x + 1.0) * (drawn - x + 1.0) / (x * (total - marked - drawn + x));
        weights[step] = weights[step - 1] * ratio;
    }
    first + pick(random, &weights[..values]) as f64
}
