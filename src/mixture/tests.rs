//! The kernels against the plain formulas, on random samples and models.

use nalgebra::DVector;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

use super::{Effort, Pass, climb, random_start};
use crate::mixture::model::{Layout, project};
use crate::mixture::sample::{BLANK, Mass};
use crate::mixture::simulate::simulate;
use crate::mixture::{Covariance, Frame, Model, ModelChoice, Sample};
use crate::stats::Seed;

fn random_sample(seed: u32, levels: Vec<usize>, dimensions: usize, patterns: usize, has_covariate: bool) -> Sample {
    let mut random = Seed::new(seed).random();
    let design = (0..5 * usize::from(has_covariate)).map(|group| vec![1.0, group as f64 - 2.0]).collect();
    let scales = (0..dimensions).map(|item| 1.0 + item as f64).collect();
    let mut sample = Sample::empty(Frame { levels: levels.clone(), scales, steps: vec![1e-6; dimensions], design });
    for _ in 0..patterns {
        let shared: f64 = random.random_range(-1.0..1.0);
        sample.codes.extend(
            levels
                .iter()
                .map(|&levels| if random.random_bool(0.1) { BLANK } else { random.random_range(0..levels) as u8 }),
        );
        sample.values.extend(
            (0..dimensions)
                .map(|_| if random.random_bool(0.15) { f64::NAN } else { shared + random.random_range(-1.0..1.0) }),
        );
        sample.groups.extend(has_covariate.then(|| random.random_range(0..5_u32)));
        sample.masses.push(Mass::new(if seed.is_multiple_of(2) { 1.0 } else { random.random_range(1..4).into() }, 1.0));
    }
    sample.merged().0
}

fn plain_log_likelihood(sample: &Sample, layout: &Layout, theta: &[f64]) -> f64 {
    let (first_levels, mut priors) = (sample.frame.first_levels(), vec![0.0; layout.classes]);
    let mut of_pattern = |pattern: usize| {
        layout.priors(
            theta,
            sample.groups.get(pattern).map_or(&[], |&group| &sample.frame.design[group as usize]),
            &mut priors,
        );
        let values = sample.values_of(pattern);
        let seen: Vec<usize> = (0..values.len()).filter(|&item| !values[item].is_nan()).collect();
        let ln_joint = |class: usize| {
            let answers = sample.codes_of(pattern).iter().zip(&first_levels).filter(|(code, _)| **code != BLANK);
            let categorical: f64 = answers
                .map(|(&code, first)| {
                    theta[layout.probability_at(first + code as usize, class)].powi(2).max(1e-12).ln()
                })
                .sum();
            let covariance = layout.covariance_matrix(theta, class).select_rows(&seen).select_columns(&seen);
            let centred = DVector::from_iterator(
                seen.len(),
                seen.iter().map(|&item| values[item] - theta[layout.mean_at(class, item)]),
            );
            let distance = centred.dot(&(covariance.clone().try_inverse().unwrap() * &centred));
            priors[class].ln() + categorical
                - 0.5 * (distance + covariance.determinant().ln() + seen.len() as f64 * std::f64::consts::TAU.ln())
        };
        let joint: Vec<f64> = (0..layout.classes).map(ln_joint).collect();
        let top = joint.iter().copied().fold(f64::MIN, f64::max);
        top + joint.iter().map(|value| (value - top).exp()).sum::<f64>().ln()
    };
    (0..sample.len()).map(|pattern| sample.masses[pattern].weight * of_pattern(pattern)).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_pass_gives_the_plain_likelihood_and_its_gradient(
        seed in 0..1000_u32,
        levels in prop_oneof![prop::collection::vec(2..7_usize, 0..6), prop::collection::vec(2..4_usize, 20..110)],
        dimensions in 0..4_usize,
        classes in prop_oneof![1..5_usize, 5..15_usize],
        covariance in prop::sample::select(vec![Covariance::Eii, Covariance::Vii, Covariance::Eei, Covariance::Vvi, Covariance::Eee, Covariance::Vvv]),
        has_covariate: bool,
        has_prior: bool,
    ) {
        prop_assume!(levels.len() + dimensions > 0);
        let sample = random_sample(seed, levels, dimensions, 300, has_covariate);
        let model = Model { prior: f64::from(has_prior), ..Model::new(ModelChoice { classes, covariance: Some(covariance) }) };
        let (layout, mut random) = (model.layout(&sample.frame), Seed::new(seed).random());
        let mut pass = Pass::new(&sample, layout.clone());
        // One step gives the covariances their correlations.
        let theta = climb(&mut pass, random_start(&sample, &layout, &mut random), Effort { plain_steps: 1, most_steps: 1, tolerance: 0.0 }).theta;
        let mut slope = pass.flat_slope();
        prop_assert!(pass.evaluate(&theta, &mut slope));
        let plain = plain_log_likelihood(&sample, &layout, &theta);
        prop_assert!((slope.log_likelihood - plain).abs() < 1e-10 * plain.abs(), "{} against {plain}", slope.log_likelihood);

        let mut objective_at = |length: f64| {
            let (mut moved, mut there): (Vec<f64>, _) = (theta.iter().zip(&slope.step).map(|(x, step)| x + length * step).collect(), pass.flat_slope());
            project(&mut moved, &layout.simplices());
            pass.evaluate(&moved, &mut there).then_some(there.objective)
        };
        let numeric = (objective_at(1e-4).unwrap() - objective_at(-1e-4).unwrap()) / 2e-4;
        let analytic: f64 = slope.gradient.iter().zip(&slope.step).map(|(gradient, step)| gradient * step).sum();
        prop_assert!((numeric - analytic).abs() < 1e-5 * (1.0 + analytic.abs()), "{numeric} against {analytic}");
        prop_assert!(has_covariate || objective_at(1.0).is_none_or(|after| after >= slope.objective - 1e-8), "an EM step never falls");
    }
}

#[test]
fn simulated_cases_keep_the_blanks() {
    let sample = random_sample(1, vec![2, 3], 2, 200, true);
    let (layout, mut random) = (
        Model::new(ModelChoice { classes: 2, covariance: Some(Covariance::Vvv) }).layout(&sample.frame),
        Seed::new(1).random(),
    );
    let blanks = |sample: &Sample| {
        let mut cases = std::collections::BTreeMap::new();
        for pattern in 0..sample.len() {
            let gaps = sample
                .codes_of(pattern)
                .iter()
                .map(|&code| code == BLANK)
                .chain(sample.values_of(pattern).iter().map(|value| value.is_nan()));
            *cases.entry((gaps.collect::<Vec<_>>(), sample.groups[pattern])).or_insert(0.0) +=
                sample.masses[pattern].cases;
        }
        cases
    };
    assert_eq!(
        blanks(&simulate(&sample, &layout, &random_start(&sample, &layout, &mut random), &mut random)),
        blanks(&sample)
    );
}
