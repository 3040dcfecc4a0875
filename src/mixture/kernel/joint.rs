//! P(pattern, state) for a batch of patterns, and the kernels that each contribute one factor to it.
//!
//! A state is one value of the latent variable, such as a class.

use wide::{f64x2, f64x4, f64x8};

use super::lanes::{Column, LANES, ZEROS, chunk, chunks, exp, set_chunk};
use crate::mixture::sample::{BATCH, Batch};

/// Where patterns differ too much to share the vector lanes, a group of this many states shares them.
pub const GROUP: usize = 4;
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
    /// State by state, the sum of the logarithmic kernels' factors.
    pub ln_densities: Vec<Column>,
    /// Whether the patterns have the sample's own weights, and only the sum of their log-likelihoods is wanted.
    /// A kernel may then replace a log factor that all states share by its weighted mean over the sample.
    pub is_total_only: bool,
    normalise: Normaliser,
}

impl Joint {
    pub fn new(states: usize) -> Self {
        let (stride, normalise) = with_vectors!(states, V => (2 * V, normalise::<V> as Normaliser));
        let (values, ln_densities) = (vec![0.0; BATCH * stride], vec![ZEROS; states]);
        Joint { values, stride, ln_scales: [0.0; BATCH], ln_densities, is_total_only: false, normalise }
    }

    pub fn rows<const V: usize>(&mut self, count: usize) -> &mut [[[f64; 2]; V]] {
        &mut self.values.as_chunks_mut::<2>().0.as_chunks_mut::<V>().0[..count]
    }

    /// Copies the values into one column for each state, with zeros up to the end of the last chunk.
    pub fn copy_states(&self, patterns: usize, columns: &mut [Column]) {
        let (vectors, width) = (self.values.as_chunks::<2>().0, self.stride / 2);
        for (pair, columns) in columns.chunks_mut(2).enumerate() {
            for index in chunks(patterns) {
                let rows = &vectors[index * LANES * width + pair..];
                let rows: [[f64; 2]; LANES] = std::array::from_fn(|lane| rows[lane * width]);
                set_chunk(&mut columns[0], index, f64x8::from_array(rows.map(|row| row[0])));
                if let Some(second) = columns.get_mut(1) {
                    set_chunk(second, index, f64x8::from_array(rows.map(|row| row[1])));
                }
            }
        }
        columns.iter_mut().for_each(|column| column[patterns..patterns.next_multiple_of(LANES)].fill(0.0));
    }

    /// One pattern's values in a group of states, with 0 beyond the last state.
    #[inline(always)]
    pub fn group(&self, row: usize, group: usize) -> f64x4 {
        let values = &self.values[row * self.stride + group * GROUP..];
        if (group + 1) * GROUP <= self.stride {
            f64x4::from_array(*values.first_chunk().expect("the group is within the row"))
        } else {
            f64x4::from_array([values[0], values[1], 0.0, 0.0])
        }
    }

    /// Adds to one pattern's log densities in a group of states.
    #[inline(always)]
    pub fn add_to_group(&mut self, row: usize, group: usize, ln_densities: f64x4) {
        for (state, ln_density) in self.ln_densities[group * GROUP..].iter_mut().zip(ln_densities.to_array()) {
            state[row] += ln_density;
        }
    }

    /// Multiplies the values by exp(`ln_densities`), with each pattern's largest taken out, and clears `ln_densities`.
    pub fn apply_densities(&mut self, patterns: usize) {
        let mut tops = ZEROS;
        for index in chunks(patterns) {
            let of_states = self.ln_densities.iter().map(|state| chunk(state, index));
            set_chunk(&mut tops, index, of_states.fold(f64x8::splat(f64::MIN), f64x8::fast_max));
        }
        self.ln_scales[..patterns].iter_mut().zip(&tops).for_each(|(ln_scale, top)| *ln_scale += top);
        for state in &mut self.ln_densities {
            for index in chunks(patterns) {
                let ln_ratios = chunk(state, index) - chunk(&tops, index);
                set_chunk(state, index, exp(ln_ratios.fast_max(f64x8::splat(LOWEST_LN_RATIO))));
            }
        }
        let (vectors, width) = (self.values.as_chunks_mut::<2>().0, self.stride / 2);
        for (pair, states) in self.ln_densities.chunks(2).enumerate() {
            let (first, second) = (&states[0], states.get(1).unwrap_or(&ZEROS));
            for index in chunks(patterns) {
                let rows = &mut vectors[index * LANES * width + pair..];
                let (first, second) = (chunk(first, index).to_array(), chunk(second, index).to_array());
                for lane in 0..LANES {
                    let row = &mut rows[lane * width];
                    *row = (f64x2::from_array(*row) * f64x2::from_array([first[lane], second[lane]])).to_array();
                }
            }
        }
        self.ln_densities.fill(ZEROS);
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
