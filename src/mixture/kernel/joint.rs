//! P(pattern, state) for a batch of patterns, and the kernels that each contribute one factor to it.
//!
//! A state is one value of the latent variable, such as a class.

use wide::{f64x2, f64x8};

use crate::mixture::sample::{BATCH, Batch};

/// Log densities are computed for a chunk of this many patterns at a time.
pub const LANES: usize = 8;
pub const CHUNKS: usize = BATCH / LANES;
/// The lowest log density relative to the likeliest state. It keeps later products off the slow subnormal numbers.
const LOWEST_LN_RATIO: f64 = -300.0;

/// One factor of P(pattern, state). Its `theta` is its own part of the parameter vector.
pub trait Kernel {
    /// Takes new parameters and clears the sums; false if they describe no distribution.
    fn load(&mut self, theta: &[f64]) -> bool;

    /// Whether `multiply` adds to [`Joint::ln_densities`]. A factor with no lower bound must, or it could underflow.
    fn is_logarithmic(&self) -> bool {
        false
    }

    /// The E step: puts its factor into `joint`.
    fn multiply(&mut self, batch: &Batch, joint: &mut Joint);

    /// Adds a batch to the sums, once `joint` holds weight x P(state | pattern).
    fn accumulate(&mut self, batch: &Batch, joint: &mut Joint);

    /// The M step, from the sums of all batches.
    fn update(&mut self, theta: &[f64], update: Update);
}

/// Where a kernel writes its part of an evaluation.
pub struct Update<'a> {
    /// The expected number of cases in each state.
    pub sizes: &'a [f64],
    /// The EM update minus the parameters.
    pub step: &'a mut [f64],
    pub gradient: &'a mut [f64],
    /// The kernel adds the log of its prior to this.
    pub objective: &'a mut f64,
}

/// Evaluates `$body` with the constant `$V`, a number of two-lane vectors that holds so many states.
/// Few sizes are compiled, to keep the module small.
macro_rules! with_vectors {
    ($states:expr, $V:ident => $body:expr) => {
        match usize::div_ceil($states, 2) {
            1 => with_vectors!(@ 1, $V => $body),
            2 => with_vectors!(@ 2, $V => $body),
            3 => with_vectors!(@ 3, $V => $body),
            4 => with_vectors!(@ 4, $V => $body),
            5 | 6 => with_vectors!(@ 6, $V => $body),
            _ => with_vectors!(@ 10, $V => $body),
        }
    };
    (@ $vectors:literal, $V:ident => $body:expr) => {{
        const $V: usize = $vectors;
        $body
    }};
}
pub(in crate::mixture) use with_vectors;

type Normaliser = fn(&mut Joint, &[f64], &mut [f64; BATCH], &mut [f64]);

pub struct Joint {
    /// Pattern by pattern, with the states along the vector lanes.
    pub values: Vec<f64>,
    /// The number of states, padded with zeros to whole vectors.
    pub stride: usize,
    /// The log of the factor that was taken out of each pattern's values, to keep them in range.
    pub ln_scales: [f64; BATCH],
    /// State by state and chunk by chunk, the sum of the logarithmic kernels' factors.
    pub ln_densities: Vec<[f64x8; CHUNKS]>,
    normalise: Normaliser,
}

impl Joint {
    pub fn new(states: usize) -> Self {
        let (stride, normalise) = with_vectors!(states, V => (2 * V, normalise::<V> as Normaliser));
        let ln_densities = vec![[f64x8::ZERO; CHUNKS]; states];
        Joint { values: vec![0.0; BATCH * stride], stride, ln_scales: [0.0; BATCH], ln_densities, normalise }
    }

    pub fn rows<const V: usize>(&mut self, count: usize) -> &mut [[[f64; 2]; V]] {
        &mut self.values.as_chunks_mut::<2>().0.as_chunks_mut::<V>().0[..count]
    }

    /// Copies one state's value for each pattern to the start of `column`.
    #[inline]
    pub fn copy_state(&self, state: usize, patterns: usize, column: &mut [f64; BATCH]) {
        let rows = self.values.chunks_exact(self.stride).take(patterns);
        column.iter_mut().zip(rows).for_each(|(value, row)| *value = row[state]);
    }

    /// Multiplies the values by exp(`ln_densities`), with each pattern's largest taken out, and clears `ln_densities`.
    pub fn apply_densities(&mut self, patterns: usize) {
        let rows = &mut self.values[..patterns * self.stride];
        for (chunk, rows) in rows.chunks_mut(LANES * self.stride).enumerate() {
            let top = self.ln_densities.iter().fold(f64x8::splat(f64::MIN), |top, state| top.fast_max(state[chunk]));
            for (index, state) in self.ln_densities.iter_mut().enumerate() {
                let ln_ratios = std::mem::replace(&mut state[chunk], f64x8::ZERO) - top;
                let densities = ln_ratios.fast_max(f64x8::splat(LOWEST_LN_RATIO)).exp().to_array();
                rows.chunks_exact_mut(self.stride).zip(densities).for_each(|(row, density)| row[index] *= density);
            }
            let ln_scales = self.ln_scales[chunk * LANES..].iter_mut().take(rows.len() / self.stride);
            ln_scales.zip(top.to_array()).for_each(|(ln_scale, top)| *ln_scale += top);
        }
    }

    /// Turns the values into weight x P(state | pattern). It writes each pattern's sum, and adds to the states' sizes.
    pub fn normalise(&mut self, weights: &[f64], sums: &mut [f64; BATCH], sizes: &mut [f64]) {
        (self.normalise)(self, weights, sums, sizes);
    }
}

pub(super) fn load<const V: usize>(row: &[[f64; 2]; V]) -> [f64x2; V] {
    std::array::from_fn(|v| f64x2::from_array(row[v]))
}

pub(super) fn total<const V: usize>(row: &[f64x2; V]) -> f64 {
    let [first, second] = row[1..].iter().fold(row[0], |sum, &vector| sum + vector).to_array();
    first + second
}

fn normalise<const V: usize>(joint: &mut Joint, weights: &[f64], sums: &mut [f64; BATCH], sizes: &mut [f64]) {
    let mut batch_sizes = [f64x2::ZERO; V];
    for ((row, weight), sum) in joint.rows::<V>(weights.len()).iter_mut().zip(weights).zip(sums) {
        let vectors = load(row);
        *sum = total(&vectors);
        let scale = f64x2::splat(weight / *sum);
        for v in 0..V {
            let posterior = vectors[v] * scale;
            batch_sizes[v] += posterior;
            row[v] = posterior.to_array();
        }
    }
    sizes.iter_mut().enumerate().for_each(|(state, size)| *size += batch_sizes[state / 2].to_array()[state % 2]);
}
