//! Where a normal block's parameters lie: the means class by class, and then the covariances class by class.
//! All are in standard units, and a covariance that the classes share is repeated.

use std::ops::Range;

use nalgebra::DMatrix;

use crate::mixture::sample::Schema;
use crate::mixture::settings::Covariance;
use crate::mixture::spec::Spec;

pub(super) struct Layout {
    /// Its places among a pattern's values.
    pub columns: Range<usize>,
    pub classes: usize,
    pub covariance: Covariance,
    /// The values stored for a class: a whole matrix, or its diagonal.
    pub covariance_size: usize,
    /// Each item's sd, by which its values were divided.
    pub sds: Vec<f64>,
    /// Each item's smallest step between distinct values, in sds.
    pub steps: Vec<f64>,
    /// The number of pseudo-cases in each class.
    pub prior: f64,
}

impl Layout {
    pub fn new(items: &Range<usize>, spec: &Spec, schema: &Schema) -> Self {
        let (columns, covariance) =
            (schema.numeric_columns(items), spec.equalities.covariance.unwrap_or(Covariance::Vvi));
        let scales = &schema.scales[columns.clone()];
        Layout {
            columns,
            classes: spec.classes,
            covariance,
            covariance_size: if covariance.is_full() { items.len() * items.len() } else { items.len() },
            sds: scales.iter().map(|scale| scale.sd).collect(),
            steps: scales.iter().map(|scale| scale.step / scale.sd).collect(),
            prior: spec.prior_per_class(),
        }
    }

    pub fn dimensions(&self) -> usize {
        self.columns.len()
    }

    pub fn covariances(&self) -> Range<usize> {
        let start = self.classes * self.dimensions();
        start..start + self.classes * self.covariance_size
    }

    /// How many different covariances there are. They are those of the first so many classes.
    pub fn distinct_covariances(&self) -> usize {
        if self.covariance.is_shared() { 1 } else { self.classes }
    }

    /// Which of the distinct covariances a class has.
    pub fn covariance_index(&self, class: usize) -> usize {
        if self.covariance.is_shared() { 0 } else { class }
    }

    pub fn mean_at(&self, class: usize, item: usize) -> usize {
        class * self.dimensions() + item
    }

    /// `None` for a covariance that the structure holds at 0.
    pub fn covariance_at(&self, class: usize, a: usize, b: usize) -> Option<usize> {
        let within = if self.covariance.is_full() { Some(a * self.dimensions() + b) } else { (a == b).then_some(a) };
        within.map(|within| self.covariances().start + class * self.covariance_size + within)
    }

    pub fn variance_at(&self, class: usize, item: usize) -> usize {
        self.covariance_at(class, item, item).expect("every structure stores its diagonal")
    }

    /// How far apart a covariance's variances are stored.
    pub fn diagonal_spacing(&self) -> usize {
        if self.covariance.is_full() { self.dimensions() + 1 } else { 1 }
    }

    pub fn means_of<'t>(&self, theta: &'t [f64], class: usize) -> &'t [f64] {
        &theta[self.mean_at(class, 0)..][..self.dimensions()]
    }

    /// A class's covariance, as it is stored.
    pub fn covariance_of<'t>(&self, theta: &'t [f64], class: usize) -> &'t [f64] {
        &theta[self.variance_at(class, 0)..][..self.covariance_size]
    }

    pub fn covariance_matrix(&self, theta: &[f64], class: usize) -> DMatrix<f64> {
        let dimensions = self.dimensions();
        DMatrix::from_fn(dimensions, dimensions, |a, b| self.covariance_at(class, a, b).map_or(0.0, |at| theta[at]))
    }

    /// Turns each class's scatter matrix into the covariance of this structure that fits it best.
    /// A shared structure also takes one pooled scatter, with the total size.
    pub fn constrain(&self, scatters: &mut [f64], sizes: &[f64]) {
        let size = self.covariance_size;
        if self.covariance.is_shared() && sizes.len() > 1 {
            let total: f64 = sizes.iter().sum();
            for entry in 0..size {
                let pooled = scatters.iter().skip(entry).step_by(size).sum::<f64>() / total;
                scatters.iter_mut().skip(entry).step_by(size).for_each(|value| *value = pooled);
            }
        } else {
            scatters
                .chunks_mut(size)
                .zip(sizes)
                .for_each(|(scatter, n)| scatter.iter_mut().for_each(|value| *value /= n));
        }
        if self.covariance.is_spherical() {
            // One variance in the items' own units.
            let sds = &self.sds;
            for variances in scatters.chunks_mut(size) {
                let common =
                    variances.iter().zip(sds).map(|(variance, sd)| variance * sd * sd).sum::<f64>() / size as f64;
                variances.iter_mut().zip(sds).for_each(|(variance, sd)| *variance = common / (sd * sd));
            }
        }
    }
}
