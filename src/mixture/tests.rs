//! The kernels against the plain formulas, on random samples and models.

use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

use super::fit::{Evaluation, Limits, Pass, maximise};
use super::inference::{Scores, simulate};
use super::kernel::project;
use super::model::Model;
use super::sample::{BLANK, Sample, Scale, Schema, Weights};
use super::settings::{Covariance, Family, ModelChoice};
use super::spec::{BlockSpec, Spec};
use crate::stats::Seed;

fn random_sample(seed: u32, levels: Vec<usize>, dimensions: usize, patterns: usize, has_covariate: bool) -> Sample {
    let mut random = Seed::new(seed).random();
    let design = (0..5 * usize::from(has_covariate)).map(|group| vec![1.0, group as f64 - 2.0]).collect();
    let scales = (0..dimensions)
        .map(|item| Scale { centre: 0.0, sd: 1.0 + item as f64, step: 1e-6, range: (-9.0, 9.0) })
        .collect();
    let mut sample = Sample::empty(Schema { levels: levels.clone(), scales, design });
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
        sample
            .weights
            .push(Weights::new(if seed.is_multiple_of(2) { 1.0 } else { random.random_range(1..4).into() }, 1.0));
    }
    sample.merged().0
}

fn spec_of(sample: &Sample, classes: usize, covariance: Covariance) -> Spec {
    let (categorical, all) = (sample.schema.categorical_items(), sample.schema.items());
    let mut blocks = vec![
        BlockSpec { family: Family::Nominal, items: 0..categorical, is_fixed: false },
        BlockSpec { family: Family::Normal, items: categorical..all, is_fixed: false },
    ];
    blocks.retain(|block| !block.items.is_empty());
    Spec::new(
        ModelChoice { classes, covariance: Some(covariance), styles: None },
        blocks,
        !sample.schema.design.is_empty(),
    )
}

/// A random start after one EM step, which gives the covariances their correlations.
fn random_point(sample: &Sample, model: &Model, seed: u32) -> Vec<f64> {
    let start = model.random_start(sample, &mut Seed::new(seed).random());
    maximise(&mut Pass::new(sample, model), start, Limits { plain_steps: 1, most_steps: 1, tolerance: 0.0 }).theta
}

fn plain_log_likelihood(sample: &Sample, model: &Model, is_full: bool, theta: &[f64]) -> f64 {
    let (classes, dimensions, levels) = (model.classes, sample.schema.numeric_items(), &sample.schema.levels);
    let first_levels: Vec<usize> = (0..levels.len()).map(|item| levels[..item].iter().sum()).collect();
    let (roots, normals) = theta[model.membership.stored()..].split_at(classes * levels.iter().sum::<usize>());
    let (means, covariances) = normals.split_at(classes * dimensions);
    let covariance_of = |class: usize| match is_full {
        true => DMatrix::from_row_slice(
            dimensions,
            dimensions,
            &covariances[class * dimensions.pow(2)..][..dimensions.pow(2)],
        ),
        false => DMatrix::from_diagonal(&DVector::from_row_slice(&covariances[class * dimensions..][..dimensions])),
    };
    let mut priors = vec![0.0; classes];
    let mut of_pattern = |pattern: usize| {
        model.priors(theta, sample.design_of(pattern), &mut priors);
        let values = sample.values_of(pattern);
        let seen: Vec<usize> = (0..values.len()).filter(|&item| !values[item].is_nan()).collect();
        let ln_joint = |class: usize| {
            let answers = sample.codes_of(pattern).iter().zip(&first_levels).filter(|(code, _)| **code != BLANK);
            let categorical: f64 = answers
                .map(|(&code, first)| roots[(first + code as usize) * classes + class].powi(2).max(1e-12).ln())
                .sum();
            let covariance = covariance_of(class).select_rows(&seen).select_columns(&seen);
            let centred = DVector::from_iterator(
                seen.len(),
                seen.iter().map(|&item| values[item] - means[class * dimensions + item]),
            );
            let distance = centred.dot(&(covariance.clone().try_inverse().unwrap() * &centred));
            priors[class].ln() + categorical
                - 0.5 * (distance + covariance.determinant().ln() + seen.len() as f64 * std::f64::consts::TAU.ln())
        };
        let joint: Vec<f64> = (0..classes).map(ln_joint).collect();
        let top = joint.iter().copied().fold(f64::MIN, f64::max);
        top + joint.iter().map(|value| (value - top).exp()).sum::<f64>().ln()
    };
    (0..sample.len()).map(|pattern| sample.weights[pattern].weight * of_pattern(pattern)).sum()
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
        let model = Model::new(&Spec { prior: f64::from(has_prior), ..spec_of(&sample, classes, covariance) }, &sample.schema);
        let (mut pass, theta) = (Pass::new(&sample, &model), random_point(&sample, &model, seed));
        let mut here = Evaluation::zeros(&model);
        prop_assert!(pass.evaluate(&theta, &mut here));
        let plain = plain_log_likelihood(&sample, &model, covariance.is_full(), &theta);
        prop_assert!((here.log_likelihood - plain).abs() < 1e-10 * plain.abs(), "{} against {plain}", here.log_likelihood);

        let mut objective_at = |length: f64| {
            let (mut moved, mut there): (Vec<f64>, _) = (theta.iter().zip(&here.step).map(|(x, step)| x + length * step).collect(), Evaluation::zeros(&model));
            project(&mut moved, &model.simplices());
            pass.evaluate(&moved, &mut there).then_some(there.objective)
        };
        let numeric = (objective_at(1e-4).unwrap() - objective_at(-1e-4).unwrap()) / 2e-4;
        let analytic: f64 = here.gradient.iter().zip(&here.step).map(|(gradient, step)| gradient * step).sum();
        prop_assert!((numeric - analytic).abs() < 1e-5 * (1.0 + analytic.abs()), "{numeric} against {analytic}");
        prop_assert!(has_covariate || objective_at(1.0).is_none_or(|after| after >= here.objective - 1e-8), "an EM step never falls");
    }
}

#[test]
fn simulated_cases_keep_the_blanks() {
    let sample = random_sample(1, vec![2, 3], 2, 200, true);
    let model = Model::new(&spec_of(&sample, 2, Covariance::Vvv), &sample.schema);
    let blanks = |sample: &Sample| {
        let mut cases = std::collections::BTreeMap::new();
        for pattern in 0..sample.len() {
            let gaps = sample.blanks_of(pattern);
            *cases.entry((gaps.collect::<Vec<_>>(), sample.groups[pattern])).or_insert(0.0) +=
                sample.weights[pattern].cases;
        }
        cases
    };
    let simulated = simulate(&sample, &model, &random_point(&sample, &model, 1), &mut Seed::new(2).random());
    assert_eq!(blanks(&simulated), blanks(&sample));
}

#[test]
fn the_scores_of_the_patterns_sum_to_the_gradient() {
    let sample = random_sample(3, vec![2, 4, 3], 2, 200, true);
    let model = Model::new(&spec_of(&sample, 3, Covariance::Eee), &sample.schema);
    let theta = random_point(&sample, &model, 3);
    let mut scores = Scores::new(&sample, &model, &theta);
    let gradient = scores.gradient(&theta, None).unwrap();
    assert_eq!(gradient.len(), model.parameters());
    for (direction, expected) in gradient.iter().enumerate() {
        let sum: f64 =
            scores.by_pattern(direction).iter().zip(&sample.weights).map(|(score, own)| score * own.weight).sum();
        assert!((sum - expected).abs() < 1e-2, "direction {direction}: {sum} against {expected}");
    }
    assert!(gradient.amax() > 1.0, "the point is far from a maximum");
}

#[test]
fn other_weights_give_the_pass_of_a_sample_that_has_them() {
    for covariance in [Covariance::Eei, Covariance::Vvi, Covariance::Eee, Covariance::Vvv] {
        let sample = random_sample(5, vec![3], 4, 300, false);
        let model = Model::new(&spec_of(&sample, 3, covariance), &sample.schema);
        let theta = random_point(&sample, &model, 5);
        let weights: Vec<f64> = (0..sample.len()).map(|pattern| 0.5 + (pattern % 7) as f64).collect();
        let mut reweighted = Sample::empty(sample.schema.clone());
        (reweighted.codes, reweighted.values) = (sample.codes.clone(), sample.values.clone());
        reweighted.weights = weights.iter().map(|&weight| Weights::new(1.0, weight)).collect();

        let (mut pass, mut found) = (Pass::new(&sample, &model), Evaluation::zeros(&model));
        let mut expected = found.clone();
        assert!(pass.evaluate(&theta, &mut found));
        let log_likelihoods = pass.log_likelihoods(&theta);
        assert!(pass.evaluate(&theta, &mut found) && pass.evaluate_weighted(&theta, Some(&weights), &mut found));
        assert!(Pass::new(&reweighted, &model).evaluate(&theta, &mut expected));
        let by_pattern: f64 = log_likelihoods.iter().zip(&weights).map(|(own, weight)| own * weight).sum();
        assert!((by_pattern - expected.log_likelihood).abs() < 1e-9);
        assert!((found.objective - expected.objective).abs() < 1e-9);
        assert!(found.gradient.iter().zip(&expected.gradient).all(|(a, b)| (a - b).abs() < 1e-9));
    }
}

#[test]
fn counts_with_scattered_blanks_give_the_plain_likelihood_and_step() {
    const MEAN: f64 = 4.0;
    let (items, classes, mut random) = (4, 3, Seed::new(1).random());
    let scales = vec![Scale { centre: MEAN, sd: 1.0, step: 1.0, range: (0.0, 8.0) }; items];
    let mut cases = Sample::empty(Schema { scales, ..Schema::default() });
    for _ in 0..400 {
        let value = |_| if random.random_bool(0.3) { f64::NAN } else { f64::from(random.random_range(0..9)) - MEAN };
        cases.values.extend((0..items).map(value));
        cases.weights.push(Weights::new(1.0, 1.0));
    }
    let sample = cases.merged().0;
    let blocks = vec![BlockSpec { family: Family::Count, items: 0..items, is_fixed: false }];
    let model = Model::new(&Spec::new(ModelChoice::of(classes), blocks, false), &sample.schema);
    let (theta, mut found) = (random_point(&sample, &model, 1), Evaluation::zeros(&model));
    assert!(Pass::new(&sample, &model).evaluate(&theta, &mut found));

    let at = |item: usize, class: usize| classes + item * classes + class;
    let (mut log_likelihood, mut totals, mut sizes) = (0.0, vec![0.0; theta.len()], vec![0.0; theta.len()]);
    for (pattern, own) in sample.weights.iter().enumerate() {
        let counts =
            || sample.values_of(pattern).iter().map(|value| value + MEAN).zip(0..).filter(|(y, _)| !y.is_nan());
        let joint = |class: usize| {
            let poisson = |(y, item): (f64, usize)| {
                let rate = MEAN * theta[at(item, class)].powi(2);
                (1..=y as u32).map(|factor| rate / f64::from(factor)).product::<f64>() * (-rate).exp()
            };
            theta[class].powi(2) * counts().map(poisson).product::<f64>()
        };
        let likelihood: f64 = (0..classes).map(joint).sum();
        log_likelihood += own.weight * likelihood.ln();
        for class in 0..classes {
            for (y, item) in counts() {
                sizes[at(item, class)] += own.weight * joint(class) / likelihood;
                totals[at(item, class)] += own.weight * joint(class) / likelihood * y;
            }
        }
    }
    assert!((found.log_likelihood - log_likelihood).abs() < 1e-9);
    for at in classes..theta.len() {
        assert!((MEAN * (theta[at] + found.step[at]).powi(2) - totals[at] / sizes[at]).abs() < 1e-12);
    }
}

#[test]
fn the_order_of_the_rows_does_not_change_the_patterns() {
    let sample = random_sample(1, vec![3], 6, 500, false);
    let mut reversed = Sample::empty(sample.schema.clone());
    for pattern in (0..sample.len()).rev() {
        reversed.codes.extend(sample.codes_of(pattern));
        reversed.values.extend(sample.values_of(pattern));
        reversed.weights.push(sample.weights[pattern]);
    }
    assert!(reversed.merged().1.into_iter().rev().eq(0..sample.len() as u32));
}
