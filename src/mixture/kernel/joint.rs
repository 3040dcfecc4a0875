//! P(pattern, state) for a batch of patterns, and the kernels that each contribute one factor to it.
//!
//! A state is one value of the latent variable, such as a class.

use std::ops::Range;

use wide::{f64x2, f64x4, f64x8};

use super::exp::exp_of_ratios;
use super::lanes::{Column, LANES, ZEROS, chunk, chunks, set_chunk, set_vector, vector, vectors};
use crate::mixture::sample::{BATCH, Batch};

/// The most states that `with_vectors` holds.
pub const MOST_STATES: usize = 20;
/// Where patterns differ too much to share the vector lanes, a group of this many states shares them.
pub const GROUP: usize = 4;
/// For each pattern of a batch, a number for each state of a group.
type GroupColumn = [f64x4; BATCH];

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
    /// Columns that any method may overwrite.
    room: [Column; 2],
    group_room: GroupColumn,
    normalise: Normaliser,
}

impl Joint {
    pub fn new(states: usize) -> Self {
        let (stride, normalise) = with_vectors!(states, V => (2 * V, normalise::<V> as Normaliser));
        let (values, ln_densities) = (vec![0.0; BATCH * stride], vec![ZEROS; states]);
        Joint {
            values,
            stride,
            ln_scales: [0.0; BATCH],
            ln_densities,
            is_total_only: false,
            room: [ZEROS; 2],
            group_room: [f64x4::ZERO; BATCH],
            normalise,
        }
    }

    pub fn rows<const V: usize>(&mut self, count: usize) -> &mut [[[f64; 2]; V]] {
        &mut self.values.as_chunks_mut::<2>().0.as_chunks_mut::<V>().0[..count]
    }

    /// Copies the values into one column for each state, with zeros up to the end of the last chunk.
    pub fn copy_states(&mut self, patterns: usize, columns: &mut [Column]) {
        let (rows, width) = (self.values.as_chunks::<2>().0, self.stride / 2);
        for (pair, columns) in columns.chunks_mut(2).enumerate() {
            let (first, second) = columns.split_first_mut().expect("a chunk is not empty");
            let second = second.first_mut().unwrap_or(&mut self.room[0]);
            for (index, rows) in vectors(patterns).zip(rows.chunks_exact(2 * width)) {
                let states = f64x2::transpose([rows[pair], rows[width + pair]].map(f64x2::from_array));
                set_vector(first, index, states[0]);
                set_vector(second, index, states[1]);
            }
        }
        columns.iter_mut().for_each(|column| column[patterns..patterns.next_multiple_of(LANES)].fill(0.0));
    }

    /// The values of a group of states, with 0 beyond the last state. Only `rows` of the result are filled.
    pub fn group(&mut self, group: usize, rows: Range<usize>) -> &GroupColumn {
        let sources = self.values[rows.start * self.stride..].chunks_exact(self.stride);
        for (values, row) in self.group_room[rows].iter_mut().zip(sources) {
            let row = &row[group * GROUP..];
            *values = f64x4::from_array(row.first_chunk().copied().unwrap_or([row[0], row[1], 0.0, 0.0]));
        }
        &self.group_room
    }

    /// Adds to the log densities of a group of states what `write` puts in `rows`, which it finds at 0.
    #[inline(always)]
    pub fn add_to_group(&mut self, group: usize, rows: Range<usize>, write: impl FnOnce(&mut GroupColumn)) {
        self.group_room[rows.clone()].fill(f64x4::ZERO);
        write(&mut self.group_room);
        for (lane, state) in self.ln_densities[group * GROUP..].iter_mut().take(GROUP).enumerate() {
            let added = self.group_room[rows.clone()].iter().map(|added| added.as_array()[lane]);
            state[rows.clone()].iter_mut().zip(added).for_each(|(ln_density, added)| *ln_density += added);
        }
    }

    /// Multiplies the values by exp(`ln_densities`), with each pattern's largest taken out, and clears `ln_densities`.
    pub fn apply_densities(&mut self, patterns: usize) {
        let [tops, room] = &mut self.room;
        for index in chunks(patterns) {
            let of_states = self.ln_densities.iter().map(|state| chunk(state, index));
            set_chunk(tops, index, of_states.fold(f64x8::splat(f64::MIN), f64x8::fast_max));
        }
        self.ln_scales[..patterns].iter_mut().zip(&*tops).for_each(|(ln_scale, top)| *ln_scale += top);
        self.ln_densities.iter_mut().for_each(|state| exp_of_ratios(state, tops, patterns, room));
        let (rows, width) = (self.values.as_chunks_mut::<2>().0, self.stride / 2);
        for (pair, states) in self.ln_densities.chunks(2).enumerate() {
            let (first, second) = (&states[0], states.get(1).unwrap_or(&ZEROS));
            for (index, rows) in vectors(patterns).zip(rows.chunks_exact_mut(2 * width)) {
                let densities = f64x2::transpose([vector(first, index), vector(second, index)]);
                for (at, densities) in [pair, width + pair].into_iter().zip(densities) {
                    rows[at] = (f64x2::from_array(rows[at]) * densities).to_array();
                }
            }
        }
        self.ln_densities.as_flattened_mut().fill(0.0);
    }

    /// Turns the values into weight x P(state | pattern). It writes each pattern's sum, and adds to the states' sizes.
    pub fn normalise(&mut self, weights: &[f64], sums: &mut [f64; BATCH], sizes: &mut [f64]) {
        (self.normalise)(self, weights, sums, sizes);
    }
}

pub fn load<const V: usize>(row: &[[f64; 2]; V]) -> [f64x2; V] {
    std::array::from_fn(|v| f64x2::from_array(row[v]))
}

pub fn total<const V: usize>(row: &[f64x2; V]) -> f64 {
    let [first, second] = row[1..].iter().fold(row[0], |sum, &vector| sum + vector).to_array();
    first + second
}

/// The whole part of a positive number's logarithm to base 2.
pub fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52) as i32 - 1023
}

/// In both lanes; 0 under the range of f64.
pub fn power_of_two(exponent: i32) -> f64x2 {
    f64x2::splat(f64::from_bits(((exponent + 1023).max(0) as u64) << 52))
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
