//! Hartigan's dip against reference values and identities, and the level of its test.

use latentable::mixture::Dip;
use latentable::stats::Seed;
use rand::RngExt;

use crate::common::*;

fn dip(values: &[f64]) -> Dip {
    Dip::test(values.iter().map(|&value| (value, 1.0)).collect(), values.len() as f64)
}

/// Irregular values, of which every third is shifted.
fn irregular(n: u32, shift: f64) -> Vec<f64> {
    let value = |i: f64| (i * i).sin() + 0.7 * i.sin() + if i % 3.0 == 0.0 { shift } else { 0.0 };
    (1..=n).map(f64::from).map(value).collect()
}

/// The references are from Python's diptest 0.12.
#[test]
fn the_dip_and_its_p_value_match_diptest() {
    for (n, shift, statistic, p) in [
        (7, 2.6, 0.1412109478692833, 0.140),
        (30, 0.0, 0.05163064326093862, 0.801),
        (30, 2.6, 0.07226214842625439, 0.233),
        (200, 0.0, 0.01794886469670514, 0.964),
        (200, 2.6, 0.013927222709383963, 0.995),
        (1500, 0.0, 0.014487984230445648, 0.0356),
        (1500, 2.6, 0.010532122636848574, 0.340),
    ] {
        let found = dip(&irregular(n, shift));
        assert_near(found.statistic, statistic, 1e-12, "dip");
        assert_near(found.p, p, 0.15 * p, "p");
    }
}

#[test]
fn the_dip_has_its_known_bounds() {
    assert_near(dip(&(0..50).map(f64::from).collect::<Vec<_>>()).statistic, 0.01, 1e-12, "even steps");
    assert_near(Dip::test(vec![(0.0, 5.0), (1.0, 5.0)], 10.0).statistic, 0.25, 1e-12, "two equal spikes");
    assert_near(Dip::test(vec![(0.0, 9.0), (1.0, 1.0)], 10.0).statistic, 0.05, 1e-12, "two unequal spikes");
    assert_eq!([dip(&[]), dip(&[3.0; 20])], [Dip { statistic: 0.0, p: 1.0, valley: None }; 2]);
}

#[test]
fn the_valley_is_between_the_modes() {
    for shift in [-9.0, 9.0] {
        assert_near(dip(&irregular(300, shift)).valley.unwrap(), shift / 2.0, 1.0, "valley");
    }
}

#[test]
fn the_dip_ignores_units_and_direction_and_takes_weights_as_copies() {
    let values = irregular(90, 3.0);
    let reflected: Vec<f64> = values.iter().map(|value| 7.0 - 1000.0 * value).collect();
    assert_near(dip(&reflected).statistic, dip(&values).statistic, 1e-12, "reflected");
    let weighted: Vec<(f64, f64)> = values.iter().copied().zip([1.0, 2.0, 4.0, 1.0].into_iter().cycle()).collect();
    let copies = |&(value, times): &(f64, f64)| (0..times as u32).map(move |copy| value + 1e-11 * f64::from(copy));
    let copied: Vec<f64> = weighted.iter().flat_map(copies).collect();
    assert_near(Dip::test(weighted, 90.0).statistic, dip(&copied).statistic, 1e-8, "weighted");
}

#[test]
fn the_dip_test_holds_its_level_in_a_simulation() {
    const RUNS: usize = 4000;
    for (n, heavy) in [(15, 1.0), (80, 1.0), (1000, 1.0), (600, 5.0)] {
        let mut random = Seed::new(n).named("dip").random();
        let is_rejected = |_: &usize| {
            let values: Vec<(f64, f64)> =
                (0..n).map(|case| (random.random(), if case % 10 == 0 { heavy } else { 1.0 })).collect();
            let sum = |power| values.iter().map(|(_, weight): &(f64, f64)| weight.powi(power)).sum::<f64>();
            let effective = sum(1).powi(2) / sum(2);
            Dip::test(values, effective).p <= 0.02
        };
        let what = format!("dip rejections at 2%, n = {n}, a tenth weighted {heavy}");
        assert_rate(&what, (0..RUNS).filter(is_rejected).count(), RUNS, (0.012, 0.03));
    }
}
