use latentable::crosstab::{Crosstab, TableSettings, tabulate};
use latentable::data::{self, Axis, Content, CountTable, Dataset, Records, Source};
use latentable::failure::Failure;
use latentable::mixture::{Bootstrapped, Classes, Comparison, Fitted};
use latentable::stats::{Sampling, run_here};
use serde_json::{Value, from_value, json};

pub fn fixture(path: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/reference/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn reference(path: &str) -> Value {
    serde_json::from_str(&fixture(path)).unwrap()
}

/// Every number in a nested array, in order, with NaN for null.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(values) => values.iter().flat_map(numbers).collect(),
        _ => vec![value.as_f64().unwrap_or(f64::NAN)],
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64, what: &str) {
    assert!((found - expected).abs() <= tolerance, "{what}: found {found}, expected {expected} within {tolerance}");
}

/// Compares with the numbers of a reference, passing over its nulls.
#[track_caller]
pub fn assert_all_near(
    found: impl IntoIterator<Item = f64>,
    expected: &Value,
    tolerance: impl Fn(f64) -> f64,
    what: &str,
) {
    let (found, expected): (Vec<f64>, _) = (found.into_iter().collect(), numbers(expected));
    assert_eq!(found.len(), expected.len(), "{what}");
    assert!(expected.iter().any(|value| !value.is_nan()), "{what}: nothing to compare");
    for (index, (found, expected)) in found.into_iter().zip(expected).enumerate().filter(|(_, pair)| !pair.1.is_nan()) {
        assert_near(found, expected, tolerance(expected), &format!("{what}[{index}]"));
    }
}

/// Rows as the tables of faults write them: `/` between rows, `_` for a blank, and `x10` after a row to repeat it.
pub fn rows(text: &str) -> String {
    let row = |row: &str| {
        let (row, times) =
            row.trim().rsplit_once(" x").map_or((row.trim(), 1), |(row, times)| (row, times.parse().unwrap()));
        format!("{}\n", row.replace('_', "")).repeat(times)
    };
    text.split(" / ").map(row).collect()
}

pub fn dataset(text: &str, reading: Value) -> Dataset {
    data::read(&Source::from_text(text.into()), &from_value(reading).unwrap()).unwrap()
}

pub fn records_with(text: &str, reading: Value) -> Records {
    match dataset(text, reading).content {
        Content::Records(records) => records,
        Content::Counts(_) => panic!("read as counts"),
    }
}

pub fn records(text: &str) -> Records {
    records_with(text, json!({}))
}

pub fn seeded(seed: u32) -> Sampling {
    Sampling::new(seed, 0.9, 4000).unwrap()
}

pub fn counts(width: usize, counts: Vec<f64>) -> CountTable {
    let axis = |levels: usize| Axis {
        name: None,
        labels: (1..=levels).map(|level| level.to_string()).collect(),
        ordered: true,
    };
    CountTable { rows: axis(counts.len() / width), columns: axis(width), counts }
}

pub fn analyse(counts: &CountTable, settings: Value, sampling: Sampling) -> Crosstab {
    Crosstab::new(&counts.clone().into(), &from_value(settings).unwrap(), sampling, &mut |_| ()).unwrap()
}

/// `settings` serves both the reading and the table.
pub fn crosstab(text: &str, settings: Value) -> Result<Crosstab, Failure> {
    let table: TableSettings = from_value(settings.clone()).unwrap();
    Crosstab::new(&tabulate(&dataset(text, settings), &table)?, &table, Sampling::default(), &mut |_| ())
}

pub fn fit(records: &Records, settings: Value) -> Classes {
    Classes::fit(records, &from_value(settings).unwrap(), Sampling::default()).unwrap()
}

pub fn bootstrap(fitted: Fitted, replicates: usize) -> Bootstrapped {
    let (work, mut job) = fitted.bootstrap(replicates).unwrap();
    run_here(&work, &mut job);
    job.result
}

pub fn compare(fitted: Fitted, records: &Records, column: &str) -> Comparison {
    let (work, mut job) = fitted.compare(records, column).unwrap();
    run_here(&work, &mut job);
    job.result.unwrap()
}

/// Prints a simulated rate, and checks it against its pass mark.
#[track_caller]
pub fn assert_rate(what: &str, hits: usize, trials: usize, (lowest, highest): (f64, f64)) {
    let rate = hits as f64 / trials as f64;
    println!("{what}: {:.1}% of {trials}", 100.0 * rate);
    assert!((lowest..=highest).contains(&rate), "{what}: {rate} is outside {lowest} to {highest}");
}

/// `VERDICT_RUNS` replaces the number of runs that a routine test can afford.
pub fn verdict_runs(routine: u32) -> u32 {
    std::env::var("VERDICT_RUNS").map_or(routine, |runs| runs.parse().unwrap())
}
