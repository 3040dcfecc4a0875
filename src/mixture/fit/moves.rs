//! New starts made from a solution, by changing which cases belong to some of its classes.
//!
//! A local maximum usually has most classes right, and one in the wrong place. Moving that class finds the better
//! maximum far sooner than a random start does. A move edits the posteriors, so it serves every item family.

use std::ops::Range;

use rand::RngExt;

use crate::mixture::sample::Sample;
use crate::stats::{Random, descending, normalise, pick};

/// The share of each case that is spread over all classes afterwards, so that no probability starts at 0.
const BLUR: Range<f64> = 0.001..0.1;
/// The most cases that are gathered, as a multiple of the average class.
const LARGEST_GATHERED: f64 = 1.5;
/// The share of the cases that a shuffle sends to a random class.
const SHUFFLED: Range<f64> = 0.1..0.7;

#[derive(Clone, Copy)]
enum Move {
    /// A class is given up, and made again around a random case.
    Gather,
    /// A class is given up, and another is split in two.
    Split,
    /// Two classes are merged, and split another way.
    Redivide,
    Shuffle,
}

/// Gathering is tried most, since the maxima that random starts miss tend to have a small, tight class.
const MOVES: [Move; 7] =
    [Move::Gather, Move::Gather, Move::Gather, Move::Gather, Move::Split, Move::Redivide, Move::Shuffle];

/// Pattern by pattern, the probability of each class.
pub(super) struct Partition<'a> {
    sample: &'a Sample,
    classes: usize,
    pub posteriors: Vec<f64>,
}

impl<'a> Partition<'a> {
    pub fn new(sample: &'a Sample, posteriors: Vec<f64>) -> Self {
        Partition { sample, classes: posteriors.len() / sample.len(), posteriors }
    }

    /// Makes one move at random.
    pub fn disturb(&mut self, random: &mut Random) {
        // Small classes are the likeliest to be in the wrong place.
        let chances: Vec<f64> = self.sizes().iter().map(|size| (size + 1.0).sqrt().recip()).collect();
        let moved = pick(random, &chances);
        match MOVES[random.random_range(0..MOVES.len())] {
            Move::Gather => {
                self.dissolve(moved);
                self.gather(moved, random);
            }
            Move::Split => {
                self.dissolve(moved);
                self.split(pick(random, &self.sizes()), moved, random);
            }
            Move::Redivide => {
                let neighbour = self.merge_with_neighbour(moved, random);
                self.split(neighbour, moved, random);
            }
            Move::Shuffle => self.shuffle(random),
        }
        self.blur(log_uniform(BLUR, random));
    }

    fn weights(&self) -> &'a [f64] {
        &self.sample.batches().weights
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut [f64]> {
        self.posteriors.chunks_mut(self.classes)
    }

    /// The sum over the cases of `factor` times each class's probability.
    fn totals(&self, factor: impl Fn(&[f64]) -> f64) -> Vec<f64> {
        let mut totals = vec![0.0; self.classes];
        for (row, weight) in self.posteriors.chunks(self.classes).zip(self.weights()) {
            let weight = weight * factor(row);
            totals.iter_mut().zip(row).for_each(|(total, probability)| *total += weight * probability);
        }
        totals
    }

    fn sizes(&self) -> Vec<f64> {
        self.totals(|_| 1.0)
    }

    /// Empties a class. Its cases go to the others, in proportion to how well those fit them.
    fn dissolve(&mut self, class: usize) {
        for row in self.rows() {
            row.iter_mut().for_each(|probability| *probability += f64::MIN_POSITIVE);
            row[class] = 0.0;
            normalise(row);
        }
    }

    /// Empties a class into one that it overlaps, and returns that one.
    fn merge_with_neighbour(&mut self, class: usize, random: &mut Random) -> usize {
        let mut overlaps = self.totals(|row| row[class] + 1e-12);
        overlaps[class] = 0.0;
        let neighbour = pick(random, &overlaps);
        self.rows().for_each(|row| row[neighbour] += std::mem::take(&mut row[class]));
        neighbour
    }

    /// Draws two members of a class. The members that are nearer to the first go to the empty class.
    fn split(&mut self, class: usize, empty: usize, random: &mut Random) {
        let weights = self.weights();
        let members: Vec<f64> = self.rows().zip(weights).map(|(row, weight)| row[class] * weight).collect();
        let [first, second] = [(); 2].map(|()| nearness(self.sample, pick(random, &members), random));
        for (pattern, row) in self.rows().enumerate() {
            if first[pattern] > second[pattern] {
                row.swap(class, empty);
            }
        }
    }

    /// Fills the empty class with the cases nearest to a random one, from the fewest that make a class upwards.
    fn gather(&mut self, empty: usize, random: &mut Random) {
        let (weights, classes) = (self.weights(), self.classes);
        let fewest = self.sample.schema.numeric_items() as f64 + 2.0;
        let mut room = log_uniform(fewest..LARGEST_GATHERED * self.sample.n() / classes as f64, random);
        for pattern in descending(&nearness(self.sample, pick(random, weights), random)) {
            let (row, taken) =
                (&mut self.posteriors[pattern * classes..][..classes], (room / weights[pattern]).min(1.0));
            row.iter_mut().for_each(|probability| *probability *= 1.0 - taken);
            row[empty] = taken;
            room -= weights[pattern];
            if room <= 0.0 {
                break;
            }
        }
    }

    /// Sends some of the cases to a random class, which shakes all the classes a little.
    fn shuffle(&mut self, random: &mut Random) {
        let (sizes, share) = (self.sizes(), random.random_range(SHUFFLED));
        for row in self.rows() {
            if random.random_bool(share) {
                row.fill(0.0);
                row[pick(random, &sizes)] = 1.0;
            }
        }
    }

    fn blur(&mut self, share: f64) {
        // An empty class gets a little of every case.
        let mut shares: Vec<f64> = self.sizes().iter().map(|size| size + 1e-3).collect();
        normalise(&mut shares);
        for row in self.rows() {
            row.iter_mut().zip(&shares).for_each(|(probability, class_share)| *probability += share * class_share);
        }
    }
}

fn log_uniform(range: Range<f64>, random: &mut Random) -> f64 {
    range.start * (range.end / range.start).powf(random.random())
}

/// Minus each pattern's distance from one, with ties broken at random. An answer that differs counts 1. A number counts
/// half its squared difference in sds, which is 1 on average, and so does a blank.
fn nearness(sample: &Sample, anchor: usize, random: &mut Random) -> Vec<f64> {
    let (codes, values) = (sample.codes_of(anchor), sample.values_of(anchor));
    let of_pattern = |pattern: usize| {
        let answers = sample.codes_of(pattern).iter().zip(codes).filter(|(own, other)| own != other).count();
        let halves = sample.values_of(pattern).iter().zip(values).map(|(own, other)| (own - other).powi(2) / 2.0);
        let numbers: f64 = halves.map(|half| if half.is_nan() { 1.0 } else { half }).sum();
        1e-9 * random.random::<f64>() - answers as f64 - numbers
    };
    (0..sample.len()).map(of_pattern).collect()
}
