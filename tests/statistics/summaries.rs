use latentable::stats::{
    Convergence, Level, Seed, Summary, fill_gamma, fill_gamma_in_lanes, holm, hypergeometric, mean,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand_distr::{Distribution, Gamma};
use serde_json::{Value, json};
use statrs::function::erf::erfc;
use statrs::function::gamma::gamma_lr;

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
    for fill in [fill_gamma, fill_gamma_in_lanes] {
        let mut draws = vec![0.0; 400_000];
        fill(&mut Seed::new(1).random(), 0.001, &mut draws);
        assert!(draws.iter().all(|&draw| draw > 0.0));
        assert_near(mean(&draws), 0.001, 0.0002, "mean");
        fill(&mut Seed::new(1).random(), 1e-30, &mut draws);
        assert!(draws.iter().all(|&draw| draw > 1e-110 && draw < 1e-80));
    }
}

/// Stored projects reproduce their numbers only while this holds.
#[test]
fn plain_gamma_draws_are_those_of_rand_distr() {
    for shape in [1.0, 1.0001, 1.5, 4.0, 30.0, 1e4, 1e8] {
        let mut draws = vec![0.0; 200_000];
        fill_gamma(&mut Seed::new(1).random(), shape, &mut draws);
        let expected = Gamma::new(shape, 1.0).unwrap().sample_iter(Seed::new(1).random());
        assert!(draws.iter().zip(expected).all(|(&draw, expected)| draw == expected), "shape {shape}");
    }
}

#[test]
fn gamma_draws_in_lanes_are_independent_and_have_the_right_distribution() {
    for (run, shape) in [0.01_f64, 0.1, 0.5, 0.999, 1.0, 1.3, 3.0, 10.0, 400.0, 1e13].into_iter().enumerate() {
        let mut draws = vec![0.0; 1_000_000];
        // In runs that are no multiple of the lanes, each from a stream of its own as a table's cells are.
        for (cell, draws) in draws.chunks_mut(1001).enumerate() {
            fill_gamma_in_lanes(&mut Seed::new(run as u32).at(cell).random(), shape, draws);
        }
        let below = |&x: &f64| match shape {
            1e9.. => erfc((shape - x) / (2.0 * shape).sqrt()) / 2.0,
            _ if x < 1e-12 => x.powf(shape) / statrs::function::gamma::gamma(shape + 1.0),
            _ => gamma_lr(shape, x),
        };
        let (uniforms, n): (Vec<f64>, _) = (draws.iter().map(below).collect(), draws.len() as f64);
        // The lowest draws of a tiny shape are raised to a floor.
        let cuts = [1e-4, 1e-3, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 0.999, 0.9999];
        for cut in cuts.into_iter().filter(|&cut| cut > (-200.0 * shape).exp()) {
            let share = uniforms.iter().filter(|&&uniform| uniform < cut).count() as f64 / n;
            assert_near(share, cut, 4.0 * (cut * (1.0 - cut) / n).sqrt(), &format!("shape {shape}"));
        }
        // Lag 8 pairs the sine and the cosine of one angle, which would show in the distances from the middle.
        let middle = |of: fn(f64) -> f64| uniforms.iter().map(|uniform| of(uniform - 0.5)).collect::<Vec<_>>();
        for values in [middle(|x| x), middle(f64::abs)] {
            let centre = mean(&values);
            let covariance =
                |lag: usize| values.iter().zip(&values[lag..]).map(|(a, b)| (a - centre) * (b - centre)).sum::<f64>();
            for lag in [1, 4, 8, 128] {
                assert_near(covariance(lag) / covariance(0), 0.0, 4.0 / n.sqrt(), &format!("shape {shape}, lag {lag}"));
            }
        }
    }
}

#[test]
fn order_statistics_are_exact_over_any_range() {
    let mut skewed = vec![0.0; 4001];
    fill_gamma(&mut Seed::new(1).random(), 0.01, &mut skewed);
    let changes: [fn(f64) -> f64; 5] = [|x| x, |x| -x, |x| x - 0.01, |x| 1e300 * x, |x| 1e9 + x];
    for change in changes {
        let mut draws: Vec<f64> = skewed.iter().map(|&x| change(x)).collect();
        let summary = Summary::of(&draws, Level::new(0.5).unwrap());
        draws.sort_by(f64::total_cmp);
        assert_eq!([summary.lower, summary.median, summary.upper], [draws[1000], draws[2000], draws[3000]]);
        let mut distances: Vec<f64> = draws.iter().map(|x| (x - summary.median).abs()).collect();
        distances.sort_by(f64::total_cmp);
        assert_eq!(summary.mad, 1.4826 * distances[2000]);
    }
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
