//! One E step and M step: the likelihood at some parameters, and where EM would go from them.

use wide::f64x2;

use super::categorical::Categorical;
use super::membership::Membership;
use super::normal::Normal;
use super::packed::{BLOCK, Block};
use crate::mixture::model::{FLOOR, Layout};
use crate::mixture::sample::Sample;

/// The objective at one point, and the way up from it.
#[derive(Clone, Debug)]
pub struct Slope {
    /// The log-likelihood plus the log of the prior, if there is one.
    pub objective: f64,
    pub log_likelihood: f64,
    /// The EM update minus the parameters.
    pub step: Vec<f64>,
    pub gradient: Vec<f64>,
    /// The expected number of cases in each class.
    pub sizes: Vec<f64>,
}

/// One block's P(pattern, class), pattern by pattern with the classes along the vector lanes.
pub(super) struct Joint {
    pub values: Vec<f64>,
    /// The classes, padded with zeros to whole vectors.
    pub stride: usize,
    /// The log of the factor that was taken out of each pattern's values, to keep them in range.
    pub ln_scales: [f64; BLOCK],
}

impl Joint {
    pub fn rows<const V: usize>(&mut self, count: usize) -> &mut [[[f64; 2]; V]] {
        &mut self.values.as_chunks_mut::<2>().0.as_chunks_mut::<V>().0[..count]
    }
}

/// A factor of P(pattern, class).
pub(super) trait Family {
    /// Takes new parameters and clears the sums; false if they describe no distribution.
    fn load(&mut self, theta: &[f64]) -> bool;

    fn multiply(&mut self, block: &Block, joint: &mut Joint);

    /// Adds a block to the sums, once `joint` holds weight x P(class | pattern).
    fn accumulate(&mut self, block: &Block, joint: &mut Joint);

    /// Writes its part of the step and the gradient, and adds its log prior to the objective.
    fn update(&mut self, theta: &[f64], slope: &mut Slope);
}

/// Turns a block's joint probabilities into weighted posteriors; it writes each pattern's sum and adds to the class sizes.
type Normaliser = fn(&mut Joint, &[f64], &mut [f64; BLOCK], &mut [f64]);

pub struct Pass<'a> {
    pub layout: Layout<'a>,
    sample: &'a Sample,
    families: Vec<Box<dyn Family + 'a>>,
    normalise: Normaliser,
    joint: Joint,
}

impl<'a> Pass<'a> {
    pub fn new(sample: &'a Sample, layout: Layout<'a>) -> Self {
        match layout.classes.div_ceil(2) {
            1 => Self::with_vectors::<1>(sample, layout),
            2 => Self::with_vectors::<2>(sample, layout),
            3 => Self::with_vectors::<3>(sample, layout),
            4 => Self::with_vectors::<4>(sample, layout),
            5 | 6 => Self::with_vectors::<6>(sample, layout),
            _ => Self::with_vectors::<10>(sample, layout),
        }
    }

    fn with_vectors<const V: usize>(sample: &'a Sample, layout: Layout<'a>) -> Self {
        let mut families: Vec<Box<dyn Family>> = vec![Box::new(Membership::<V>::new(sample, layout.clone()))];
        if sample.frame.dimensions() > 0 {
            families.push(Box::new(Normal::new(sample.packed(), layout.clone())));
        }
        if sample.frame.items() > 0 {
            families.push(Box::new(Categorical::<V>::new(sample.packed(), layout.clone())));
        }
        let joint = Joint { values: vec![0.0; BLOCK * 2 * V], stride: 2 * V, ln_scales: [0.0; BLOCK] };
        Pass { layout, sample, families, normalise: normalise::<V>, joint }
    }

    pub fn flat_slope(&self) -> Slope {
        let zeros = vec![0.0; self.layout.len()];
        Slope {
            objective: 0.0,
            log_likelihood: 0.0,
            step: zeros.clone(),
            gradient: zeros,
            sizes: vec![0.0; self.layout.classes],
        }
    }

    /// Fills `slope`; false if `theta` describes no distribution.
    pub fn evaluate(&mut self, theta: &[f64], slope: &mut Slope) -> bool {
        self.evaluate_weighted(theta, None, slope)
    }

    /// As `evaluate`, with other weights for the patterns.
    pub fn evaluate_weighted(&mut self, theta: &[f64], weights: Option<&[f64]>, slope: &mut Slope) -> bool {
        if !self.load(theta) {
            return false;
        }
        let (packed, mut sums) = (self.sample.packed(), [1.0; BLOCK]);
        slope.log_likelihood = 0.0;
        slope.sizes.fill(0.0);
        for block in &packed.blocks {
            let has_one_weight = block.has_one_weight && weights.is_none();
            let weights = &weights.unwrap_or(&packed.weights)[block.patterns.clone()];
            self.expect(block, weights, &mut sums, &mut slope.sizes);
            let padded = weights.len().next_multiple_of(4);
            sums[weights.len()..padded].fill(1.0);
            let (sums, ln_scales) = (&sums[..padded], &self.joint.ln_scales[..padded]);
            slope.log_likelihood += if has_one_weight {
                weights[0] * ln_product(sums, ln_scales)
            } else {
                weighted_ln(sums, ln_scales, weights)
            };
            self.families.iter_mut().for_each(|family| family.accumulate(block, &mut self.joint));
        }
        slope.objective = slope.log_likelihood;
        self.families.iter_mut().for_each(|family| family.update(theta, slope));
        slope.objective.is_finite()
    }

    /// Calls `visit` with each pattern's log-likelihood, in standard units, and its class probabilities.
    pub fn visit(&mut self, theta: &[f64], visit: &mut dyn FnMut(f64, &[f64])) {
        assert!(self.load(theta), "only fitted parameters are visited");
        let (mut sums, mut sizes) = ([1.0; BLOCK], vec![0.0; self.layout.classes]);
        for block in &self.sample.packed().blocks {
            self.expect(block, &[1.0; BLOCK][..block.patterns.len()], &mut sums, &mut sizes);
            for (row, posterior) in self.joint.values.chunks(self.joint.stride).take(block.patterns.len()).enumerate() {
                visit(sums[row].ln() + self.joint.ln_scales[row], &posterior[..sizes.len()]);
            }
        }
    }

    fn load(&mut self, theta: &[f64]) -> bool {
        self.families.iter_mut().all(|family| family.load(theta))
    }

    fn expect(&mut self, block: &Block, weights: &[f64], sums: &mut [f64; BLOCK], sizes: &mut [f64]) {
        self.joint.ln_scales[..weights.len().next_multiple_of(4)].fill(0.0);
        self.families.iter_mut().for_each(|family| family.multiply(block, &mut self.joint));
        (self.normalise)(&mut self.joint, weights, sums, sizes);
    }
}

pub(super) fn load<const V: usize>(row: &[[f64; 2]; V]) -> [f64x2; V] {
    std::array::from_fn(|v| f64x2::from_array(row[v]))
}

pub(super) fn total<const V: usize>(row: &[f64x2; V]) -> f64 {
    let [first, second] = row[1..].iter().fold(row[0], |sum, &vector| sum + vector).to_array();
    first + second
}

fn normalise<const V: usize>(joint: &mut Joint, weights: &[f64], sums: &mut [f64; BLOCK], sizes: &mut [f64]) {
    let mut block_sizes = [f64x2::ZERO; V];
    for ((row, weight), sum) in joint.rows::<V>(weights.len()).iter_mut().zip(weights).zip(sums) {
        let vectors = load(row);
        *sum = total(&vectors);
        let scale = f64x2::splat(weight / *sum);
        for v in 0..V {
            let posterior = vectors[v] * scale;
            block_sizes[v] += posterior;
            row[v] = posterior.to_array();
        }
    }
    sizes.iter_mut().enumerate().for_each(|(class, size)| *size += block_sizes[class / 2].to_array()[class % 2]);
}

/// The sum of ln(sum) + ln_scale with one logarithm: exponents are added, and mantissas multiplied.
fn ln_product(sums: &[f64], ln_scales: &[f64]) -> f64 {
    const MANTISSA: u64 = (1 << 52) - 1;
    let (mut exponents, mut mantissas, mut scales) = ([0; 4], [1.0; 4], [0.0; 4]);
    for (sums, ln_scales) in sums.as_chunks::<4>().0.iter().zip(ln_scales.as_chunks::<4>().0) {
        for lane in 0..4 {
            exponents[lane] += sums[lane].to_bits() >> 52;
            mantissas[lane] *= f64::from_bits(sums[lane].to_bits() & MANTISSA | 1.0_f64.to_bits());
            scales[lane] += ln_scales[lane];
        }
    }
    let exponent = exponents.iter().sum::<u64>() as f64 - (1023 * sums.len()) as f64;
    exponent * std::f64::consts::LN_2 + mantissas.iter().product::<f64>().ln() + scales.iter().sum::<f64>()
}

fn weighted_ln(sums: &[f64], ln_scales: &[f64], weights: &[f64]) -> f64 {
    let pairs = sums.as_chunks::<2>().0.iter().zip(ln_scales.as_chunks::<2>().0).zip(weights.chunks(2));
    let term = |((&sums, &ln_scales), weights): ((&[f64; 2], &[f64; 2]), &[f64])| {
        let weights = f64x2::from_array([weights[0], weights.get(1).copied().unwrap_or(0.0)]);
        weights * (f64x2::from_array(sums).ln() + f64x2::from_array(ln_scales))
    };
    pairs.map(term).fold(f64x2::ZERO, |sum, term| sum + term).reduce_add()
}

/// The step and the gradient of one root u, whose outcome has `count` of `total` expected cases.
/// EM multiplies p = u² by count / (total p).
pub(super) fn update_root(root: f64, count: f64, total: f64) -> (f64, f64) {
    let ratio = if total > 1e-200 { count / (total * floored(root)) } else { 1.0 };
    (root * (ratio.sqrt() - 1.0), 2.0 * total * root * (ratio - 1.0))
}

/// The probability of a root.
pub(super) fn floored(root: f64) -> f64 {
    if root * root > FLOOR { root * root } else { FLOOR }
}
