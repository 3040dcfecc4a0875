//! P(class) before the answers are seen: one set of shares, or a multinomial logit on covariates.

use nalgebra::{DMatrix, DVector};

use super::packed::Block;
use super::pass::{Family, Joint, Slope, floored, update_root};
use crate::mixture::model::Layout;
use crate::mixture::sample::Sample;

pub(super) struct Membership<'a, const V: usize> {
    layout: Layout<'a>,
    groups: &'a [u32],
    /// For each row of the design, or once without covariates.
    priors: Vec<[[f64; 2]; V]>,
    /// The expected cases of each class, for each row of the design.
    counts: Vec<[[f64; 2]; V]>,
}

impl<'a, const V: usize> Membership<'a, V> {
    pub fn new(sample: &'a Sample, layout: Layout<'a>) -> Self {
        let zeros = vec![[[0.0; 2]; V]; if layout.terms > 0 { sample.frame.design.len() } else { 1 }];
        Membership { layout, groups: &sample.groups, priors: zeros.clone(), counts: zeros }
    }
}

impl<const V: usize> Family for Membership<'_, V> {
    fn load(&mut self, theta: &[f64]) -> bool {
        for (group, priors) in self.priors.iter_mut().enumerate() {
            self.layout.priors(
                theta,
                self.layout.frame.design.get(group).map_or(&[], Vec::as_slice),
                priors.as_flattened_mut(),
            );
        }
        self.counts.fill([[0.0; 2]; V]);
        true
    }

    fn multiply(&mut self, block: &Block, joint: &mut Joint) {
        let rows = joint.rows::<V>(block.patterns.len());
        if self.layout.terms == 0 {
            rows.fill(self.priors[0]);
        } else {
            rows.iter_mut()
                .zip(&self.groups[block.patterns.clone()])
                .for_each(|(row, &group)| *row = self.priors[group as usize]);
        }
    }

    fn accumulate(&mut self, block: &Block, joint: &mut Joint) {
        if self.layout.terms > 0 {
            for (row, &group) in joint.rows::<V>(block.patterns.len()).iter().zip(&self.groups[block.patterns.clone()])
            {
                let counts = self.counts[group as usize].as_flattened_mut();
                counts.iter_mut().zip(row.as_flattened()).for_each(|(count, posterior)| *count += posterior);
            }
        }
    }

    fn update(&mut self, theta: &[f64], slope: &mut Slope) {
        if self.layout.terms == 0 {
            update_shares(&self.layout, theta, slope);
        } else {
            update_logit(
                &self.layout,
                self.priors.as_flattened().as_flattened(),
                self.counts.as_flattened().as_flattened(),
                slope,
            );
        }
    }
}

fn update_shares(layout: &Layout, theta: &[f64], slope: &mut Slope) {
    let pseudo_count = layout.model.prior / layout.classes as f64;
    let total = slope.sizes.iter().sum::<f64>() + layout.model.prior;
    for class in layout.membership.clone() {
        (slope.step[class], slope.gradient[class]) =
            update_root(theta[class], slope.sizes[class] + pseudo_count, total);
        slope.objective += pseudo_count * floored(theta[class]).ln();
    }
}

/// One Newton step of the multinomial logit on the expected counts.
fn update_logit(layout: &Layout, priors: &[f64], counts: &[f64], slope: &mut Slope) {
    const LONGEST_STEP: f64 = 2.0;
    let (classes, terms, size) = (layout.classes, layout.terms, layout.membership.len());
    let (stride, n) = (priors.len() / layout.frame.design.len(), slope.sizes.iter().sum::<f64>());
    // The ridge keeps the step finite where a covariate separates the classes.
    let (mut gradient, mut information) = (DVector::zeros(size), DMatrix::from_diagonal_element(size, size, 1e-10 * n));
    for ((design, priors), counts) in layout.frame.design.iter().zip(priors.chunks(stride)).zip(counts.chunks(stride)) {
        let cases: f64 = counts.iter().sum();
        let pseudo_count = layout.model.prior / classes as f64 * cases / n;
        let total = cases + pseudo_count * classes as f64;
        if pseudo_count > 0.0 {
            slope.objective += pseudo_count * priors[..classes].iter().map(|prior| prior.ln()).sum::<f64>();
        }
        for a in 1..classes {
            for (term, x) in design.iter().enumerate() {
                let at = (a - 1) * terms + term;
                gradient[at] += x * (counts[a] + pseudo_count - total * priors[a]);
                // Cholesky reads the lower triangle alone.
                let column = &mut information.as_mut_slice()[at * size..][..size];
                for (b, entries) in (1..).zip(column.chunks_mut(terms)).skip(a - 1) {
                    let factor = x * total * priors[a] * (f64::from(a == b) - priors[b]);
                    entries.iter_mut().zip(design).for_each(|(entry, other)| *entry += factor * other);
                }
            }
        }
    }
    let step = information.cholesky().map_or_else(|| &gradient / n, |factor| factor.solve(&gradient));
    let shrink = LONGEST_STEP / step.amax().max(LONGEST_STEP);
    for at in 0..size {
        (slope.step[at], slope.gradient[at]) = (step[at] * shrink, gradient[at]);
    }
}
