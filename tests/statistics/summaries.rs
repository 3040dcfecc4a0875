use latentable::stats::{Convergence, Level, Seed, Summary, fill_gamma, holm, hypergeometric, mean};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::common::*;

fn assert_matches_posterior(draws: &[f64], expected: &Value, what: &str) {
    let (summary, convergence) = (Summary::of(draws, Level::new(0.9).unwrap()), Convergence::of(draws));
    let found = json!({
        "mean": summary.mean, "median": summary.median, "sd": summary.sd, "mad": summary.mad, "q5": summary.lower,
        "q95": summary.upper, "rhat": convergence.rhat, "ess_bulk": convergence.ess_bulk, "ess_tail": convergence.ess_tail,
    });
    for (key, value) in found.as_object().unwrap() {
        assert_eq!(value.is_null(), expected[key].is_null(), "{what} {key}");
        assert_near(
            value.as_f64().unwrap_or(0.0),
            expected[key].as_f64().unwrap_or(0.0),
            1e-7,
            &format!("{what} {key}"),
        );
    }
}

#[test]
fn summaries_and_convergence_match_r_posterior() {
    let (expected, text) = (reference("tables/diagnostics.json"), fixture("tables/diagnostics_draws.csv"));
    let column = |index: usize| {
        text.lines().skip(1).map(|line| line.split(',').nth(index).unwrap().parse().unwrap()).collect::<Vec<f64>>()
    };
    for (index, name) in ["iid", "autocorrelated", "shifted", "ties"].into_iter().enumerate() {
        let draws = column(index + 2);
        assert_matches_posterior(&draws, &expected["variables"][name], name);
        let odd: Vec<f64> = draws.chunks(500).flat_map(|chain| chain[..499].to_vec()).collect();
        assert_matches_posterior(&odd, &expected["first_499_draws"][name], name);
    }
    assert_matches_posterior(&[3.0; 2000], &expected["edge_cases"]["constant_3"], "constant");
    let capped: Vec<f64> = column(5).iter().map(|x| x.min(1.0)).collect();
    assert_matches_posterior(&capped, &expected["edge_cases"]["ties_capped_at_1"], "capped");
}

#[test]
fn hypergeometric_draws_have_the_right_moments_at_any_size() {
    let mut random = Seed::new(3).random();
    for (total, marked, drawn) in
        [(8.0, 4.0, 4.0), (200.0, 12.0, 150.0), (500.0, 100.0, 90.0), (1e12, 3e11, 5.0), (8e9, 4e9, 3e9)]
    {
        let draws: Vec<f64> = (0..40_000).map(|_| hypergeometric(&mut random, total, marked, drawn)).collect();
        let expected: f64 = drawn * marked / total;
        let sd = (expected * (1.0 - marked / total) * (total - drawn) / (total - 1.0)).sqrt();
        let summary = Summary::of(&draws, Level::new(0.9).unwrap());
        assert_near(summary.mean, expected, 0.02 * sd, "mean");
        assert_near(summary.sd, sd, 0.015 * sd, "sd");
    }
}

#[test]
fn tiny_gamma_shapes_are_never_zero() {
    let mut draws = vec![0.0; 400_000];
    fill_gamma(&mut Seed::new(1).random(), 0.001, &mut draws);
    assert!(draws.iter().all(|&draw| draw > 0.0));
    assert_near(mean(&draws), 0.001, 0.0002, "mean");
}

#[test]
fn holm_matches_r() {
    // p.adjust(c(0.01, 0.04, 0.03, 0.005), "holm")
    let adjusted = holm(&[0.01_f64, 0.04, 0.03, 0.005].map(f64::ln));
    assert_all_near(adjusted.iter().map(|p| p.exp()), &json!([0.03, 0.06, 0.06, 0.02]), |_| 1e-12, "holm");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn order_statistics_equal_those_of_a_sort(roots in prop::collection::vec(-9..9, 1..300), power in 1..9) {
        let draws: Vec<f64> = roots.iter().map(|&root| f64::from(root).powi(power)).collect();
        let quantile = |mut values: Vec<f64>, p: f64| {
            values.sort_by(f64::total_cmp);
            let position = p * (values.len() - 1) as f64;
            values[position as usize] + position.fract() * (values[position.ceil() as usize] - values[position as usize])
        };
        let (summary, median) = (Summary::of(&draws, Level::new(0.5).unwrap()), quantile(draws.clone(), 0.5));
        prop_assert_eq!((summary.lower, summary.median, summary.upper), (quantile(draws.clone(), 0.25), median, quantile(draws.clone(), 0.75)));
        prop_assert_eq!(summary.mad, 1.4826 * quantile(draws.iter().map(|x| (x - median).abs()).collect(), 0.5));
    }
}
