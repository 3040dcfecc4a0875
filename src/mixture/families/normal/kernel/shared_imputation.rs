//! Missing values under a shared full covariance, for the [`Linear`](super::linear::Linear) form.
//!
//! Let x have 0 for missing, b = P mean, and h = (b - P x)_m. A class's conditional mean of the missing items is then
//! y = C h, and putting it in their place takes h'y off the quadratic form. Only b differs between the classes.

use wide::f64x4;

use super::classes::{Classes, interleave};
use super::conditional::{Conditional, Conditionals, dot, unrolled};
use super::matrix::Matrix;
use super::moments::Moments;
use super::view::View;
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
    /// The weighted sums, over all classes, of y x', and of the lower triangle of y y' + C.
    crossed: Matrix,
    scatter: Vec<f64x4>,
    /// The batch's x, row by row.
    rows: Matrix,
    /// The batch's y: row by row, group by group, and missing item by missing item.
    imputed: Vec<f64x4>,
    /// Room for one pattern's (P x)_m, and for a vector for each of its missing items.
    products: Vec<f64>,
    room: Vec<f64x4>,
}

impl SharedImputation {
    pub fn new(dimensions: usize) -> Self {
        SharedImputation {
            dimensions,
            groups: 0,
            conditionals: Conditionals::default(),
            slopes: Vec::new(),
            sums: Vec::new(),
            crossed: Matrix::zeros(dimensions, dimensions),
            scatter: vec![f64x4::ZERO; dimensions * dimensions],
            rows: Matrix::zeros(BATCH, dimensions),
            imputed: Vec::new(),
            products: vec![0.0; dimensions],
            room: vec![f64x4::ZERO; dimensions],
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
        self.crossed.clear();
        self.scatter.fill(f64x4::ZERO);
    }

    /// Finds y, and corrects the log densities.
    pub fn impute(&mut self, classes: &Classes, view: &View, joint: &mut Joint) {
        if view.blanks.is_empty() {
            return;
        }
        self.conditionals.condition(view.blanks);
        self.rows.transpose_from(&view.columns, view.patterns);
        self.imputed.resize(self.imputed.len().max(view.blanks.cells.len() * self.groups), f64x4::ZERO);
        let (precisions, dimensions, mut rest) = (&classes.precision(0).matrix, self.dimensions, &mut self.imputed[..]);
        for (Run { rows, missing }, Conditional { covariance, ln_gain }) in self.conditionals.of(view.blanks) {
            unrolled!(missing => {
                let size = missing.len();
                let (products, h) = (&mut self.products[..size], &mut self.room[..size]);
                let covariance = &covariance[..size * size];
                for row in rows {
                    (0..size).for_each(|a| products[a] = precisions.dot_row(missing[a], &self.rows, row));
                    for group in 0..self.groups {
                        let slopes = &self.slopes[group * dimensions..][..dimensions];
                        let y = rest.split_off_mut(..size).expect("there is room for every blank");
                        (0..size).for_each(|a| h[a] = slopes[missing[a]] - products[a]);
                        (0..size).for_each(|a| y[a] = dot(&covariance[a * size..], h));
                        joint.add_to_group(row, group, dot(y, h) * 0.5 + ln_gain);
                    }
                }
            });
        }
    }

    pub fn accumulate(&mut self, blanks: &Blanks, joint: &Joint) {
        let (dimensions, mut rest) = (self.dimensions, &self.imputed[..]);
        for (Run { rows, missing }, Conditional { covariance, .. }) in self.conditionals.of(blanks) {
            unrolled!(missing => {
                let size = missing.len();
                let (of_row, covariance) = (&mut self.room[..size], &covariance[..size * size]);
                for row in rows {
                    of_row.fill(f64x4::ZERO);
                    for group in 0..self.groups {
                        let (weights, y) = (joint.group(row, group), rest.split_off(..size).expect("it was imputed"));
                        for (a, &item) in missing.iter().enumerate() {
                            let weighted = weights * y[a];
                            of_row[a] += weighted;
                            self.sums[group * dimensions + item] += weighted;
                            for b in 0..=a {
                                let added = weighted * y[b] + weights * covariance[a * size + b];
                                self.scatter[item * dimensions + missing[b]] += added;
                            }
                        }
                    }
                    (0..size).for_each(|a| self.crossed.add_row(missing[a], of_row[a].reduce_add(), &self.rows, row));
                }
            });
        }
    }

    /// Adds the missing values' part to the moments about 0.
    pub fn finish(&self, moments: &mut Moments) {
        let dimensions = self.dimensions;
        for (class, sums) in moments.sums.chunks_mut(dimensions).enumerate() {
            let added = &self.sums[class / GROUP * dimensions..];
            sums.iter_mut().zip(added).for_each(|(sum, added)| *sum += added.as_array()[class % GROUP]);
        }
        for a in 0..dimensions {
            for b in 0..=a {
                let crossed = self.crossed.row(a)[b] + self.crossed.row(b)[a];
                moments.scatters[a * dimensions + b] += crossed + self.scatter[a * dimensions + b].reduce_add();
            }
        }
    }
}
