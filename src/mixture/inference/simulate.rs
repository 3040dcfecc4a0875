//! New cases from a fitted model.

use nalgebra::DVector;
use rand_distr::{Distribution, StandardNormal};

use super::model::Layout;
use super::sample::{BLANK, Mass, Sample};
use crate::stats::{Random, pick};

/// One new case for each case of `like`, with its covariates and with blanks where it has them.
pub(super) fn simulate(like: &Sample, layout: &Layout, theta: &[f64], random: &mut Random) -> Sample {
    let (frame, first_levels) = (&like.frame, like.frame.first_levels());
    let profiles: Vec<Vec<f64>> = (0..layout.classes).map(|class| layout.profile(theta, class)).collect();
    let factor = |class| {
        layout
            .covariance_matrix(theta, class)
            .cholesky()
            .expect("a sound fit's covariances are positive definite")
            .unpack()
    };
    let factors: Vec<_> = (0..layout.classes).map(factor).collect();
    let (mut cases, mut priors) = (Sample::empty(frame.clone()), vec![0.0; layout.classes]);
    for (pattern, mass) in like.masses.iter().enumerate() {
        let group = like.groups.get(pattern);
        layout.priors(theta, group.map_or(&[], |&group| &frame.design[group as usize]), &mut priors);
        for _ in 0..mass.cases as usize {
            let class = pick(random, &priors);
            for ((&code, &first), &levels) in like.codes_of(pattern).iter().zip(&first_levels).zip(&frame.levels) {
                cases.codes.push(if code == BLANK {
                    BLANK
                } else {
                    pick(random, &profiles[class][first..][..levels]) as u8
                });
            }
            let noise = DVector::<f64>::from_fn(frame.dimensions(), |_, _| StandardNormal.sample(random));
            for (item, value) in like.values_of(pattern).iter().enumerate() {
                let drawn = theta[layout.mean_at(class, item)] + factors[class].row(item).tr_dot(&noise);
                cases.values.push(if value.is_nan() { f64::NAN } else { drawn });
            }
            cases.groups.extend(group);
            cases.masses.push(Mass::new(1.0, 1.0));
        }
    }
    cases.merged().0
}
