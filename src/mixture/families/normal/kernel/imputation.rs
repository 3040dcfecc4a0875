//! Missing values under full covariances, for [`Centred`](super::centred::Centred) columns.
//!
//! A missing value is replaced by its conditional mean, which leaves the quadratic form of the observed items
//! unchanged. Its conditional covariance then corrects the determinant and the scatter.

use wide::f64x4;

use super::classes::{Classes, interleave};
use super::conditional::{Conditional, Conditionals, dot, room_for, unrolled};
use super::form::View;
use super::moments::Moments;
use crate::mixture::families::normal::columns::{Blanks, Run};
use crate::mixture::kernel::{Column, GROUP, Joint};

/// The work of one group of classes, which lie along the vector lanes.
#[derive(Clone, Default)]
pub(super) struct Imputation {
    group: usize,
    means: Vec<f64x4>,
    conditionals: Conditionals,
    /// The lower triangle of the weighted sum of the conditional covariances.
    scatter: Vec<f64x4>,
    room: Vec<f64x4>,
}

impl Imputation {
    pub fn load(&mut self, classes: &Classes, group: usize) {
        let dimensions = classes.layout.dimensions();
        self.group = group;
        self.means.clear();
        interleave(&mut self.means, classes.members(group).map(|class| classes.mean(class)), dimensions);
        self.conditionals.load(classes, group);
        self.scatter.clear();
        self.scatter.resize(dimensions * dimensions, f64x4::ZERO);
        self.room.resize(room_for(dimensions), f64x4::ZERO);
    }

    /// Writes x_m - mean_m = -C P_mo (x_o - mean_o) into the group's centred columns, and corrects its log densities.
    pub fn impute(&mut self, view: &View, columns: &mut [Column], joint: &mut Joint) {
        let (dimensions, room) = (self.means.len(), &mut self.room[..]);
        self.conditionals.condition(view.blanks, room);
        joint.add_to_group(self.group, view.blanks.span(), |ln_gains| {
        for (Run { rows, missing }, Conditional { covariance, ln_gain }) in self.conditionals.of(view.blanks) {
            unrolled!(missing, room => {
                let size = missing.len();
                let (products, covariance) = (&mut room[..size], &covariance[..size * size]);
                for row in rows {
                    products.fill(f64x4::ZERO);
                    for ((&value, &mean), precisions) in view.row(row).iter().zip(&self.means).zip(self.conditionals.rows()) {
                        let value = f64x4::splat(value);
                        let centred = (value - mean) & value.simd_eq(value);
                        (0..size).for_each(|a| products[a] += precisions[missing[a]] * centred);
                    }
                    for (a, &item) in missing.iter().enumerate() {
                        let imputed = -dot(&covariance[a * size..], products);
                        for (lane, value) in imputed.to_array().into_iter().enumerate() {
                            if let Some(column) = columns.get_mut(lane * dimensions + item) {
                                column[row] = value;
                            }
                        }
                    }
                    ln_gains[row] = ln_gain;
                }
            });
        }
        });
    }

    pub fn accumulate(&mut self, blanks: &Blanks, joint: &mut Joint) {
        let dimensions = self.means.len();
        let weights = joint.group(self.group, blanks.span());
        for (Run { rows, missing }, Conditional { covariance, .. }) in self.conditionals.of(blanks) {
            let of_run: f64x4 = weights[rows].iter().sum();
            for (a, &item) in missing.iter().enumerate() {
                for (&other, &entry) in missing[..=a].iter().zip(&covariance[a * missing.len()..]) {
                    self.scatter[item * dimensions + other] += of_run * entry;
                }
            }
        }
    }

    pub fn finish(&self, classes: &Classes, moments: &mut Moments) {
        for (lane, class) in (self.group * GROUP..classes.layout.classes).take(GROUP).enumerate() {
            let scatter = moments.of_class(classes.layout, class).1;
            scatter.iter_mut().zip(&self.scatter).for_each(|(entry, added)| *entry += added.as_array()[lane]);
        }
    }
}
