//! Missing values under full covariances, for [`Centred`](super::centred::Centred) columns.
//!
//! A missing value is replaced by its conditional mean, which leaves the quadratic form of the observed items
//! unchanged. Its conditional covariance then corrects the determinant and the scatter.

use wide::{f64x4, f64x8};

use super::classes::{Classes, interleave};
use super::conditional::{Conditional, Conditionals, dot, room_for, unrolled};
use super::form::View;
use super::moments::Moments;
use crate::mixture::families::normal::columns::{Blanks, Run};
use crate::mixture::kernel::{Column, GROUP, Joint, LANES};

/// The work of one group of classes, which lie along the vector lanes.
#[derive(Clone, Default)]
pub(super) struct Imputation {
    group: usize,
    means: Vec<f64x4>,
    conditionals: Conditionals,
    /// The lower triangle of the weighted sum of the conditional covariances.
    scatter: Vec<f64x4>,
    /// Room for a run's observed items, and for its arithmetic.
    observed: Vec<usize>,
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
        self.conditionals.condition(view.blanks, &mut self.room);
        let Imputation { means, conditionals, room, observed, .. } = self;
        joint.add_to_group(self.group, view.blanks.span(), |ln_gains| {
            for (run, Conditional { covariance, ln_gain }) in conditionals.of(view.blanks) {
                ln_gains[run.rows.clone()].fill(ln_gain);
                let regression = Regression { run, means, conditionals, covariance };
                // The slopes cost about as much as one row for each missing item.
                if regression.run.rows.len() >= LANES.max(regression.run.missing.len()) {
                    regression.impute_by_chunks(columns, observed, room);
                } else {
                    regression.impute_by_rows(view, columns, room);
                }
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

/// The regression of a run's missing items on its others.
struct Regression<'a> {
    run: Run<'a>,
    means: &'a [f64x4],
    conditionals: &'a Conditionals,
    covariance: &'a [f64x4],
}

impl Regression<'_> {
    /// For a short run: each row multiplies by P_mo and then by C, with the classes along the lanes.
    fn impute_by_rows(&self, view: &View, columns: &mut [Column], room: &mut [f64x4]) {
        let (missing, dimensions) = (self.run.missing, self.means.len());
        unrolled!(missing, room => {
            let size = missing.len();
            let (products, covariance) = (&mut room[..size], &self.covariance[..size * size]);
            for row in self.run.rows.clone() {
                products.fill(f64x4::ZERO);
                let items = view.row(row).iter().zip(self.means).zip(self.conditionals.rows());
                for ((&value, &mean), precisions) in items {
                    // NaN is not equal to itself, so the mask makes a missing item 0.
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
            }
        });
    }

    /// For a run of a chunk or more: the slopes -C P_mo are found once, and applied with the rows along the lanes.
    fn impute_by_chunks(&self, columns: &mut [Column], observed: &mut Vec<usize>, room: &mut [f64x4]) {
        let (Run { rows, missing }, dimensions) = (&self.run, self.means.len());
        observed.clear();
        observed.extend((0..dimensions).filter(|item| !missing.contains(item)));
        let slopes = &mut room[..observed.len()];
        for (&item, covariances) in missing.iter().zip(self.covariance.chunks(missing.len())) {
            slopes.fill(f64x4::ZERO);
            for (&other, &covariance) in missing.iter().zip(covariances) {
                let precisions = self.conditionals.row(other);
                slopes.iter_mut().zip(&*observed).for_each(|(slope, &seen)| *slope -= covariance * precisions[seen]);
            }
            for (lane, columns) in columns.chunks_exact_mut(dimensions).enumerate().take(GROUP) {
                // The last chunk ends with the run, and may repeat some rows.
                for first in rows.clone().step_by(LANES).map(|first| first.min(rows.end - LANES)) {
                    let mut imputed = f64x8::ZERO;
                    for (slope, &seen) in slopes.iter().zip(&*observed) {
                        let values = columns[seen][first..].first_chunk().expect("the chunk is within the run");
                        imputed += f64x8::from_array(*values) * slope.as_array()[lane];
                    }
                    columns[item][first..][..LANES].copy_from_slice(imputed.as_array());
                }
            }
        }
    }
}
