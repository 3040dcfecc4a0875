//! The ordinal kernel against the plain formula, beside nominal items, on random samples and parameters.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

use super::layout::Layout;
use crate::mixture::fit::{Evaluation, Pass};
use crate::mixture::kernel::project;
use crate::mixture::model::Model;
use crate::mixture::sample::{BLANK, Sample, Schema, Weights};
use crate::mixture::settings::{Family, ModelChoice};
use crate::mixture::spec::{BlockSpec, Spec};
use crate::stats::{Random, Seed};

fn random_sample(levels: Vec<usize>, random: &mut Random) -> Sample {
    let mut cases = Sample::empty(Schema { levels: levels.clone(), ..Schema::default() });
    for _ in 0..150 {
        for &count in &levels {
            cases.codes.push(if random.random_bool(0.1) { BLANK } else { random.random_range(0..count) as u8 });
        }
        cases.weights.push(Weights::new(random.random_range(1..3).into(), 1.0));
    }
    cases.merged().0
}

/// P(a pattern's ordinal answers | class).
fn plain_likelihood(layout: &Layout, theta: &[f64], codes: &[u8], class: usize) -> f64 {
    let mut likelihood = 0.0;
    for style in 0..layout.styles {
        for point in layout.points.iter().skip(class).step_by(layout.classes) {
            let mut product = theta[layout.pulls().end + style].powi(2) * point.weight;
            for (item, &code) in codes.iter().enumerate().filter(|(_, code)| **code != BLANK) {
                let (levels, middle) = (&layout.levels[item], (layout.levels[item].len() - 1) as f64 / 2.0);
                let slope: f64 =
                    point.terms.iter().map(|(at, value)| theta[layout.slopes(item).start + at] * value).sum();
                let odds = |level: usize| {
                    let from_middle = level as f64 - middle;
                    let pull = theta[layout.pulls().start + style] * from_middle.abs();
                    (theta[levels.start + level] + slope * from_middle / middle + pull).exp()
                };
                product *= odds(code as usize) / (0..levels.len()).map(odds).sum::<f64>();
            }
            likelihood += product;
        }
    }
    likelihood
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_pass_gives_the_plain_likelihood_and_its_gradient(
        seed in 0..1000_u32,
        levels in prop_oneof![prop::collection::vec(2..7_usize, 1..6), prop::collection::vec(2..6_usize, 24..60)],
        (classes, traits) in prop_oneof![(1..10_usize, Just(0)), (Just(1), 1..3_usize)],
        styles in 1..4_usize,
        has_prior: bool,
    ) {
        let mut random = Seed::new(seed).random();
        // The first item is nominal, with three levels.
        let sample = random_sample([vec![3], levels].concat(), &mut random);
        let blocks = [(Family::Nominal, 0..1), (Family::Ordinal, 1..sample.schema.items())]
            .map(|(family, items)| BlockSpec { family, items, is_fixed: false });
        let choice = ModelChoice { styles: Some(styles), ..ModelChoice::of(classes) };
        let spec = Spec { traits, prior: f64::from(has_prior), ..Spec::new(choice, blocks.to_vec(), false) };
        let (model, layout) = (Model::new(&spec, &sample.schema), Layout::new(&blocks[1].items, &spec, &sample.schema));
        let (theta, mut pass, mut here) = (model.random_start(&sample, &mut random), Pass::new(&sample, &model), Evaluation::zeros(&model));
        prop_assert!(pass.evaluate(&theta, &mut here));

        let of_pattern = |pattern: usize| {
            let codes = sample.codes_of(pattern);
            let in_class = |class: usize| {
                let nominal = if codes[0] == BLANK { 1.0 } else { theta[classes * (1 + codes[0] as usize) + class].powi(2) };
                theta[class].powi(2) * nominal * plain_likelihood(&layout, &theta[4 * classes..], &codes[1..], class)
            };
            sample.weights[pattern].weight * (0..classes).map(in_class).sum::<f64>().ln()
        };
        let plain: f64 = (0..sample.len()).map(of_pattern).sum();
        prop_assert!((here.log_likelihood - plain).abs() < 1e-10 * plain.abs(), "{} against {plain}", here.log_likelihood);

        let direction: Vec<f64> = theta.iter().map(|_| random.random_range(-1.0..1.0)).collect();
        let mut objective_at = |length: f64| {
            let mut moved: Vec<f64> = theta.iter().zip(&direction).map(|(x, step)| x + length * step).collect();
            project(&mut moved, &model.simplices());
            let mut there = Evaluation::zeros(&model);
            assert!(pass.evaluate(&moved, &mut there));
            there.objective
        };
        let numeric = (objective_at(1e-5) - objective_at(-1e-5)) / 2e-5;
        let analytic: f64 = here.gradient.iter().zip(&direction).map(|(gradient, step)| gradient * step).sum();
        prop_assert!((numeric - analytic).abs() < 1e-4 * (1.0 + analytic.abs()), "{numeric} against {analytic}");
    }
}
