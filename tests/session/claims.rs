//! What is claimed about the same things does not depend on how their table is written.

use std::collections::BTreeSet;

use latentable::crosstab::{Crosstab, Findings, TableSettings, reversal};
use latentable::data::{Axis, CountTable};
use latentable::stats::Sampling;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const ROWS: [[&str; 5]; 3] = [
    ["1", "2", "3", "4", "10"],
    ["Never", "Rarely", "Sometimes", "Often", "Always"],
    ["North", "South", "East", "West", "Centre"],
];
const COLUMNS: [[&str; 5]; 2] =
    [["Poor", "Fair", "Good", "Very good", "Excellent"], ["tea", "coffee", "juice", "milk", "soda"]];

/// A table, and other orders for its rows and its columns.
fn tables() -> impl Strategy<Value = (CountTable, Vec<usize>, Vec<usize>)> {
    let counts = prop::collection::vec(select(vec![0.0, 1.0, 2.0, 5.0, 9.0, 14.0, 20.0, 35.0]), 25);
    (2..=5_usize, 2..=5_usize, 0..ROWS.len(), 0..COLUMNS.len(), counts, -0.4..0.4_f64).prop_flat_map(
        |(height, width, rows, columns, counts, tilt)| {
            let axis = |labels: &[&str], ordered| Axis {
                name: None,
                labels: labels.iter().map(|&label| label.into()).collect(),
                ordered,
            };
            let count =
                |cell: usize| (counts[cell] * (tilt * (cell / width * (cell % width)) as f64 / 2.0).exp()).round();
            let table = CountTable {
                rows: axis(&ROWS[rows][..height], rows < 2),
                columns: axis(&COLUMNS[columns][..width], columns < 1),
                counts: (0..height * width).map(count).collect(),
            };
            let shuffled = |levels: usize| Just((0..levels).collect::<Vec<_>>()).prop_shuffle();
            (Just(table), shuffled(height), shuffled(width))
        },
    )
}

fn rearranged(table: &CountTable, rows: &[usize], columns: &[usize], is_swapped: bool) -> CountTable {
    let axis = |axis: &Axis, order: &[usize]| Axis {
        labels: order.iter().map(|&level| axis.labels[level].clone()).collect(),
        ..axis.clone()
    };
    let count = |i: usize, j: usize| table.counts[i * columns.len() + j];
    let (down, across) = (axis(&table.rows, rows), axis(&table.columns, columns));
    if is_swapped {
        let counts = columns.iter().flat_map(|&j| rows.iter().map(move |&i| count(i, j))).collect();
        CountTable { rows: across, columns: down, counts }
    } else {
        let counts = rows.iter().flat_map(|&i| columns.iter().map(move |&j| count(i, j))).collect();
        CountTable { rows: down, columns: across, counts }
    }
}

fn findings(table: &CountTable) -> Option<Findings> {
    let sampling = Sampling::new(1, 0.9, 400).unwrap();
    Some(Crosstab::new(&table.clone().into(), &TableSettings::default(), sampling, &mut |_| ()).ok()?.findings)
}

/// A cell by its two labels, whichever is the row, and whether it is high.
type Claim = (BTreeSet<String>, bool);

fn claim(findings: &Findings, cell: usize) -> Claim {
    let (row, column) = findings.table.labels(cell);
    ([row.into(), column.into()].into(), findings.cells[cell].gap.mean > 0.0)
}

fn standing_out(findings: &Findings) -> BTreeSet<Claim> {
    (0..findings.cells.len())
        .filter(|&cell| findings.cells[cell].stands_out)
        .map(|cell| claim(findings, cell))
        .collect()
}

/// A 2x2 is worded by its rates, and has no list.
fn listed(findings: &Findings) -> Vec<Claim> {
    findings.clearest().into_iter().filter(|_| findings.cells.len() > 4).map(|cell| claim(findings, cell)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn reordering_levels_or_swapping_sides_changes_no_claim((table, rows, columns) in tables(), is_swapped: bool) {
        let Some(first) = findings(&table) else { return Ok(()) };
        let second = findings(&rearranged(&table, &rows, &columns, is_swapped)).unwrap();
        prop_assert_eq!((first.verdict.associated, first.verdict.p, first.rises), (second.verdict.associated, second.verdict.p, second.rises));
        prop_assert!((first.basis.effect_size() - second.basis.effect_size()).abs() < 1e-9);
        prop_assert_eq!(standing_out(&first), standing_out(&second));
        prop_assert_eq!(listed(&first), listed(&second));
    }

    #[test]
    fn the_list_is_of_cells_that_the_chart_marks_and_is_never_empty_beside_them((table, ..) in tables()) {
        let Some(found) = findings(&table).filter(|found| found.cells.len() > 4) else { return Ok(()) };
        prop_assert_eq!(listed(&found).is_empty(), standing_out(&found).is_empty());
        prop_assert!(listed(&found).iter().all(|claim| standing_out(&found).contains(claim)));
        prop_assert!(found.verdict.associated || standing_out(&found).is_empty());
        for cell in found.clearest() {
            let rates = found.rates(cell);
            prop_assert_eq!(rates.within > rates.overall, claim(&found, cell).1);
        }
        if let Some(rises) = found.rises {
            prop_assert!(found.measures().gamma.is_some_and(|gamma| (gamma.observed > 0.0) == rises));
        }
    }

    #[test]
    fn scaling_the_counts_reverses_no_claim((table, ..) in tables(), factor in select(vec![2.0, 10.0, 1e5])) {
        let Some(small) = findings(&table) else { return Ok(()) };
        let large = findings(&CountTable { counts: table.counts.iter().map(|count| count * factor).collect(), ..table }).unwrap();
        prop_assert!(small.trend() * large.trend() >= 0);
        prop_assert!(standing_out(&small).into_iter().all(|(cell, is_up)| !standing_out(&large).contains(&(cell, !is_up))));
    }

    #[test]
    fn a_reversal_does_not_depend_on_the_arrangement(counts in prop::collection::vec(1..120_u8, 8), is_swapped: bool) {
        let axis = |labels: [&str; 2]| Axis { name: None, labels: labels.map(String::from).into(), ordered: false };
        let table = |counts: Vec<f64>| CountTable { rows: axis(["drug", "placebo"]), columns: axis(["cured", "ill"]), counts };
        let groups = [0, 4].map(|first| table(counts[first..][..4].iter().map(|&count| count.into()).collect()));
        let whole = table(groups[0].counts.iter().zip(&groups[1].counts).map(|(a, b)| a + b).collect());
        let judged = |arrange: &dyn Fn(&CountTable) -> CountTable| {
            let [whole, mild, severe] = [&whole, &groups[0], &groups[1]].map(|table| findings(&arrange(table)).unwrap());
            reversal(&whole, &[("mild", &mild), ("severe", &severe)]).map(|found| (found.kind, found.clear))
        };
        prop_assert_eq!(judged(&Clone::clone), judged(&|table| rearranged(table, &[1, 0], &[0, 1], is_swapped)));
    }
}
