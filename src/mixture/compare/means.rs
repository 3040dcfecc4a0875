//! Class means of a numeric column, corrected for misclassification (Bolck, Croon and Hagenaars 2004).

use nalgebra::{DMatrix, DVector};
use serde::Serialize;

use crate::data::Records;
use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::{ClassError, ClassNotice};
use crate::mixture::sample::Scale;
use crate::stats::{Estimate, Level, largest, ln_chi_square_tail};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ClassMeans {
    pub column: String,
    pub n: f64,
    pub means: Vec<Estimate>,
    /// `None` where the correction makes a variance negative.
    pub sds: Vec<Option<f64>>,
    pub differences: Vec<Difference>,
    /// Of the Wald test that all the means are equal.
    pub log_p: Option<f64>,
    #[serde(skip)]
    pub notices: Vec<ClassNotice>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Difference {
    /// The first class's mean minus the second's.
    pub classes: (usize, usize),
    pub estimate: Estimate,
}

impl ClassMeans {
    pub fn differ(&self, level: Level) -> bool {
        self.log_p.is_some_and(|ln_p| ln_p.exp() < 1.0 - level.value())
    }
}

impl Fitted<'_> {
    /// A case assigned to class s counts in class k with weight inverse(D)[s, k], where D is P(assigned | true).
    /// The errors are sandwich errors, which take D as known.
    pub fn class_means(self, records: &Records, name: &str, level: Level) -> Result<ClassMeans, Failure> {
        let (overlap, numbers) = (self.overlap_with(records, &[name.into()])?, records.numbers(name)?);
        let scale =
            Scale::of(records, name, &overlap.rows)?.ok_or_else(|| ClassError::ConstantColumn { name: name.into() })?;
        let (classes, posteriors) = (self.class_count(), self.posteriors());
        let (_, correction) = self.assignment_errors()?;
        // For each assigned class, the sums of w y^p and of w² y^p for p = 0, 1, 2, in standard units.
        let (mut plain, mut squared) = (vec![[0.0; 3]; classes], vec![[0.0; 3]; classes]);
        for ((&row, &pattern), weights) in overlap.rows.iter().zip(&overlap.patterns).zip(&overlap.weights) {
            let (assigned, y) = (
                largest(&posteriors[pattern as usize * classes..][..classes]),
                scale.standardise(numbers[row as usize]),
            );
            for (power, value) in [1.0, y, y * y].into_iter().enumerate() {
                plain[assigned][power] += weights.weight * value;
                squared[assigned][power] += weights.squares * value;
            }
        }
        let moment = |power: usize| correction.tr_mul(&DVector::from_fn(classes, |assigned, _| plain[assigned][power]));
        let sizes = moment(0);
        if sizes.min() < 1.0 {
            return Err(ClassError::ClassesTooBlurred.into());
        }
        let (means, squares) = (moment(1).component_div(&sizes), moment(2).component_div(&sizes));
        let covariance = DMatrix::from_fn(classes, classes, |a, b| {
            let term = |(assigned, sums): (usize, &[f64; 3])| {
                correction[(assigned, a)]
                    * correction[(assigned, b)]
                    * (sums[2] - (means[a] + means[b]) * sums[1] + means[a] * means[b] * sums[0])
            };
            squared.iter().enumerate().map(term).sum::<f64>() / (sizes[a] * sizes[b])
        });
        let between = |a: usize, b: usize, base: usize| {
            covariance[(a, b)] - covariance[(a, base)] - covariance[(b, base)] + covariance[(base, base)]
        };
        let in_units = |value: f64, variance: f64| Estimate::normal(value, variance * scale.sd * scale.sd, level);
        let difference = |(a, b): (usize, usize)| Difference {
            classes: (a, b),
            estimate: in_units((means[a] - means[b]) * scale.sd, between(a, a, b)),
        };
        let gaps = DVector::from_fn(classes - 1, |class, _| means[class + 1] - means[0]);
        let wald = DMatrix::from_fn(classes - 1, classes - 1, |a, b| between(a + 1, b + 1, 0))
            .cholesky()
            .map(|factor| gaps.dot(&factor.solve(&gaps)));
        Ok(ClassMeans {
            column: name.into(),
            n: sizes.sum(),
            means: (0..classes)
                .map(|class| in_units(scale.restore(means[class]), covariance[(class, class)]))
                .collect(),
            sds: (0..classes)
                .map(|class| {
                    Some((squares[class] - means[class].powi(2)).sqrt() * scale.sd).filter(|sd| sd.is_finite())
                })
                .collect(),
            differences: (0..classes).flat_map(|a| (a + 1..classes).map(move |b| (a, b))).map(difference).collect(),
            log_p: wald.map(|wald| ln_chi_square_tail(wald, (classes - 1) as f64)),
            notices: Vec::from_iter(overlap.notice),
        })
    }

    /// P(assigned | true) with the true classes in rows, and its inverse.
    pub(super) fn assignment_errors(self) -> Result<(DMatrix<f64>, DMatrix<f64>), Failure> {
        let errors = DMatrix::from_row_slice(
            self.class_count(),
            self.class_count(),
            &self.solution.assigned_given_true().concat(),
        );
        let inverse = errors.clone().full_piv_lu().try_inverse().filter(|inverse| inverse.amax() < 1e3);
        Ok((errors, inverse.ok_or(ClassError::ClassesTooBlurred)?))
    }
}
