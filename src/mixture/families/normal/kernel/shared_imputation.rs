//! Missing values under a shared full covariance, for the [`Linear`](super::linear::Linear) form.
//!
//! Let x have 0 for missing, b = P mean, and h = (b - P x)_m. A class's conditional mean of the missing items is then
//! y = C h, and putting it in their place takes h'y off the quadratic form. Only b differs between the classes.

use wide::f64x4;

use super::classes::{Classes, interleave};
use super::conditional::{Conditional, Conditionals, dot, room_for, unrolled};
use super::form::View;
use super::moments::Moments;
use crate::mixture::families::normal::columns::{Blanks, Run};
use crate::mixture::kernel::{GROUP, Joint};
use crate::mixture::sample::BATCH;

/// Each vector has a group of classes along its lanes.
pub(super) struct SharedImputation {
    dimensions: usize,
    groups: usize,
    /// The same in every lane.
    conditionals: Conditionals,
    /// Group by group and item by item: b, and the weighted sum of y.
    slopes: Vec<f64x4>,
    sums: Vec<f64x4>,
    /// The lower triangle of the weighted sum of y y' + C, over all groups.
    scatter: Vec<f64x4>,
    /// Row by row: the weighted sum of y x' over all classes, and the batch's x. A row has `width` sets of four items.
    crossed: Vec<[f64; 4]>,
    rows: Vec<[f64; 4]>,
    width: usize,
    /// The batch's y, group by group and blank by blank.
    imputed: Vec<f64x4>,
    /// Blank by blank: P x in the E step, and then the weighted sum of y over the classes.
    of_blanks: Vec<f64>,
    room: Vec<f64x4>,
}

impl SharedImputation {
    pub fn new(dimensions: usize) -> Self {
        let width = dimensions.div_ceil(4);
        SharedImputation {
            width,
            dimensions,
            groups: 0,
            conditionals: Conditionals::default(),
            slopes: Vec::new(),
            sums: Vec::new(),
            crossed: vec![[0.0; 4]; dimensions * width],
            scatter: vec![f64x4::ZERO; dimensions * dimensions],
            rows: vec![[0.0; 4]; BATCH * width],
            imputed: Vec::new(),
            of_blanks: Vec::new(),
            room: vec![f64x4::ZERO; room_for(dimensions)],
        }
    }

    /// `slopes` has b, class by class.
    pub fn load(&mut self, classes: &Classes, slopes: &[f64]) {
        self.groups = classes.groups();
        self.conditionals.load(classes, 0);
        self.slopes.clear();
        for group in 0..self.groups {
            let slopes = classes.members(group).map(|class| &slopes[class * self.dimensions..]);
            interleave(&mut self.slopes, slopes, self.dimensions);
        }
        self.sums.clear();
        self.sums.resize(self.slopes.len(), f64x4::ZERO);
        self.crossed.fill([0.0; 4]);
        self.scatter.fill(f64x4::ZERO);
    }

    /// Copies the batch's x into rows, and finds (P x)_m.
    fn multiply_by_precision(&mut self, classes: &Classes, view: &View) {
        for row in view.blanks.span() {
            let values = self.rows[row * self.width..].as_flattened_mut().iter_mut().zip(view.row(row));
            values.for_each(|(value, &given)| *value = if given.is_nan() { 0.0 } else { given });
        }
        let precisions = &classes.precision(0).matrix;
        let product = |(item, row): (usize, usize)| {
            let terms = self.rows[row * self.width..][..self.width].iter().zip(precisions.row(item).as_chunks().0);
            terms.fold(f64x4::ZERO, |sum, (&x, &p)| sum + f64x4::from_array(x) * f64x4::from_array(p)).reduce_add()
        };
        self.of_blanks.clear();
        self.of_blanks.extend(view.blanks.cells().map(product));
    }

    /// Finds y, and corrects the log densities.
    pub fn impute(&mut self, classes: &Classes, view: &View, joint: &mut Joint) {
        let blanks = view.blanks;
        self.multiply_by_precision(classes, view);
        let room = &mut self.room[..];
        self.conditionals.condition(blanks, room);
        self.imputed.resize(self.imputed.len().max(self.of_blanks.len() * self.groups), f64x4::ZERO);
        for (group, slopes) in self.slopes.chunks(self.dimensions).enumerate() {
            let (mut products, mut imputed) = (&self.of_blanks[..], &mut self.imputed[group * self.of_blanks.len()..]);
            joint.add_to_group(group, blanks.span(), |ln_gains| {
                for (Run { rows, missing }, Conditional { covariance, ln_gain }) in self.conditionals.of(blanks) {
                    unrolled!(missing, room => {
                        let size = missing.len();
                        let (h, covariance) = (&mut room[..size], &covariance[..size * size]);
                        for ln_gain_of_row in &mut ln_gains[rows] {
                            let products = products.split_off(..size).expect("every blank has a product");
                            let y = imputed.split_off_mut(..size).expect("there is room for every blank");
                            (0..size).for_each(|a| h[a] = slopes[missing[a]] - products[a]);
                            (0..size).for_each(|a| y[a] = dot(&covariance[a * size..], h));
                            *ln_gain_of_row = dot(y, h) * 0.5 + ln_gain;
                        }
                    });
                }
            });
        }
    }

    pub fn accumulate(&mut self, blanks: &Blanks, joint: &mut Joint) {
        let (dimensions, room, mut imputed) = (self.dimensions, &mut self.room[..], &self.imputed[..]);
        self.of_blanks.fill(0.0);
        for (group, sums) in self.sums.chunks_mut(dimensions).enumerate() {
            let weights = joint.group(group, blanks.span());
            let mut over_classes = &mut self.of_blanks[..];
            for (Run { rows, missing }, Conditional { covariance, .. }) in self.conditionals.of(blanks) {
                unrolled!(missing, room => {
                    let size = missing.len();
                    room[..room_for(size)].fill(f64x4::ZERO);
                    let (mut run_weights, (run_sums, run_products)) = (f64x4::ZERO, room.split_at_mut(size));
                    for &weights in &weights[rows] {
                        let y = imputed.split_off(..size).expect("every blank was imputed");
                        let over_classes = over_classes.split_off_mut(..size).expect("every blank has a sum");
                        run_weights += weights;
                        for a in 0..size {
                            let weighted = weights * y[a];
                            run_sums[a] += weighted;
                            over_classes[a] += weighted.reduce_add();
                            (0..a + 1).for_each(|b| run_products[a * size + b] += weighted * y[b]);
                        }
                    }
                    for (a, &item) in missing.iter().enumerate() {
                        sums[item] += run_sums[a];
                        for b in 0..a + 1 {
                            let added = run_products[a * size + b] + run_weights * covariance[a * size + b];
                            self.scatter[item * dimensions + missing[b]] += added;
                        }
                    }
                });
            }
        }
        for ((item, row), &sum) in blanks.cells().zip(&self.of_blanks) {
            let values = &self.rows[row * self.width..][..self.width];
            for (crossed, &x) in self.crossed[item * self.width..].iter_mut().zip(values) {
                *crossed = (f64x4::from_array(*crossed) + f64x4::from_array(x) * sum).to_array();
            }
        }
    }

    /// Adds the missing values' part to the moments about 0.
    pub fn finish(&self, moments: &mut Moments) {
        let dimensions = self.dimensions;
        for (class, sums) in moments.sums.chunks_mut(dimensions).enumerate() {
            let added = &self.sums[class / GROUP * dimensions..];
            sums.iter_mut().zip(added).for_each(|(sum, added)| *sum += added.as_array()[class % GROUP]);
        }
        let entry = |a: usize, b: usize| self.crossed[a * self.width..].as_flattened()[b];
        for a in 0..dimensions {
            for b in 0..=a {
                let crossed = entry(a, b) + entry(b, a);
                moments.scatters[a * dimensions + b] += crossed + self.scatter[a * dimensions + b].reduce_add();
            }
        }
    }
}
