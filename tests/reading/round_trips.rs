//! Generated tables come back as they were written, and extracts as they were taken.

use latentable::data::{Axis, Content, CountTable, Kind, MISSING, ReadSettings, Records, Source, read};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::json;

use crate::resavings::write;
use crate::samples::{expected, sample};
use crate::support::*;

const LABELS: [&str; 16] = [
    "North",
    "Rent, private",
    "5\" screen",
    "a;b",
    "=1+1",
    "<b>x</b>",
    "朝食",
    "ドラッグストア",
    "18-29",
    "65+",
    "None",
    "Größe",
    "two\nlines",
    "it's",
    "Bus or tram",
    "x|y",
];

fn labels(most: usize) -> impl Strategy<Value = Vec<String>> {
    subsequence(LABELS.map(String::from).to_vec(), 2..=most).prop_shuffle()
}

fn dialect() -> impl Strategy<Value = (u8, &'static str, bool)> {
    (select(&b",\t;"[..]), select(&["\n", "\r\n"][..]), any::<bool>())
}

fn count_table() -> impl Strategy<Value = CountTable> {
    (labels(8), labels(8)).prop_flat_map(|(rows, columns)| {
        prop::collection::vec((0u32..5000).prop_map(f64::from), rows.len() * columns.len()).prop_map(move |counts| {
            let axis = |labels: &Vec<String>| Axis { name: None, labels: labels.clone(), ordered: false };
            CountTable { rows: axis(&rows), columns: axis(&columns), counts }
        })
    })
}

/// The cells of a column of answers or of measurements, some of them blank.
fn column(rows: usize) -> impl Strategy<Value = Vec<String>> {
    let cells = move |cell: BoxedStrategy<String>| {
        prop::collection::vec(prop_oneof![9 => cell, 1 => Just(String::new())], rows)
    };
    prop_oneof![
        labels(4).prop_flat_map(move |labels| cells(select(labels).boxed())),
        cells((1..6u8).prop_map(|code| code.to_string()).boxed()),
        cells((-1e4..1e4).prop_map(|value: f64| value.to_string()).boxed()),
    ]
}

/// Each row in use as the labels of these columns and its weight, with its total frequency.
fn patterns(records: &Records, columns: &[&str]) -> std::collections::BTreeMap<String, f64> {
    let mut patterns = std::collections::BTreeMap::new();
    let columns: Vec<_> =
        columns.iter().map(|name| (records.categories(name).unwrap(), records.numbers(name).ok())).collect();
    for row in (0..records.len()).filter(|&row| records.left_out(row).is_none()) {
        let cells: Vec<_> = columns
            .iter()
            .map(|(categories, numbers)| (categories.codes[row], numbers.as_ref().map(|numbers| numbers[row])))
            .collect();
        *patterns.entry(format!("{cells:?} {}", records.weight(row))).or_default() += records.frequency(row);
    }
    patterns
}

fn stored(source: &Source) -> Source {
    serde_json::from_str(&serde_json::to_string(source).unwrap()).unwrap()
}

fn check_extract(source: &Source, settings: &ReadSettings) {
    let Ok(dataset) = read(source, settings) else { return };
    let records = match &dataset.content {
        Content::Counts(table) => {
            return assert_eq!(
                as_counts(read(&stored(&Source::from_counts(table, Default::default())), &ReadSettings::default())),
                *table
            );
        }
        Content::Records(records) => records,
    };
    let items = records.variables().iter().filter(|variable| variable.kind != Kind::Ignored);
    let columns: Vec<&str> = items.clone().map(|variable| variable.name.as_str()).collect();
    let (extract, settings) = records.extract(&columns, Vec::new()).unwrap();
    let again = as_records(read(&stored(&extract), &settings));
    assert_eq!(again.variables().len(), columns.len() + 1 + usize::from(records.is_weighted()));
    for (before, after) in items.zip(again.variables()) {
        assert_eq!(
            (&before.name, &before.label, before.kind, before.ordered),
            (&after.name, &after.label, after.kind, after.ordered)
        );
        assert_eq!(records.categories(&before.name).unwrap().labels, again.categories(&before.name).unwrap().labels);
    }
    let wanted = patterns(records, &columns);
    assert_eq!((again.len(), patterns(&again, &columns)), (wanted.len(), wanted));
}

fn for_all<S: Strategy>(inputs: S, check: impl Fn(S::Value)) {
    let config =
        ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    TestRunner::new(config)
        .run(&inputs, |input| {
            check(input);
            Ok(())
        })
        .unwrap();
}

#[test]
fn tables_of_counts() {
    let inputs = (count_table(), dialect(), select(&["", "Group"][..]), any::<bool>());
    for_all(inputs, |(table, (separator, line_end, quoted), corner, totals)| {
        let line = |label: &str, counts: &[f64]| {
            let sum = totals.then(|| counts.iter().sum());
            std::iter::once(label.to_string())
                .chain(counts.iter().copied().chain(sum).map(|count| count.to_string()))
                .collect()
        };
        let mut rows = vec![[&[corner.to_string()], &table.columns.labels[..]].concat()];
        rows.extend(
            table
                .rows
                .labels
                .iter()
                .zip(table.counts.chunks(table.columns.labels.len()))
                .map(|(label, counts)| line(label, counts)),
        );
        if totals {
            rows[0].push("Total".into());
            rows.push(line("Total", &table.column_sums()));
        }
        let found = counts(&write(&rows, separator, line_end, quoted));
        assert_eq!(
            (found.rows.labels, found.columns.labels, found.counts),
            (table.rows.labels, table.columns.labels, table.counts)
        );
    });
}

#[test]
fn rows_of_records() {
    let columns = select(&[20usize, 45, 400][..]).prop_flat_map(|rows| prop::collection::vec(column(rows), 2..6));
    for_all((columns, dialect()), |(columns, (separator, line_end, quoted))| {
        let mut rows = vec![(0..columns.len()).map(|place| format!("Question {place}")).collect::<Vec<_>>()];
        let written = |cell: &String| {
            if separator == b';' && cell.parse::<f64>().is_ok() { cell.replace('.', ",") } else { cell.clone() }
        };
        rows.extend((0..columns[0].len()).map(|row| columns.iter().map(|column| written(&column[row])).collect()));
        while rows.pop_if(|row| row.iter().all(String::is_empty)).is_some() {}
        let source = Source::from_text(write(&rows, separator, line_end, quoted));
        let records = as_records(read(&source, &ReadSettings::default()));
        assert_eq!(records.len() + 1, rows.len());
        for (name, cells) in rows[0].iter().zip(&columns) {
            let found = records.categories(name).unwrap();
            let found: Vec<&str> = found
                .codes
                .iter()
                .map(|&code| if code == MISSING { "" } else { &found.labels[code as usize] })
                .collect();
            assert_eq!(found, &cells[..records.len()]);
        }
        let mut original = Vec::new();
        records.original_rows(&source, |cells| {
            original.push(cells.iter().map(|cell| cell.to_string()).collect::<Vec<_>>())
        });
        assert_eq!(original, rows);
        check_extract(&source, &ReadSettings::default());
    });
}

#[test]
fn extracts_of_the_samples_read_back_exactly() {
    for file in expected().keys() {
        check_extract(&sample(file), &ReadSettings::default());
    }
    let filters = json!([{ "column": "voted", "keep": ["Yes"] }]);
    check_extract(&sample("r15_survey_weight.csv"), &settings(json!({ "weight": "weight", "filters": filters })));
}

#[test]
fn an_extract_holds_nothing_but_the_chosen_columns_of_the_rows_in_use() {
    let extract = |text: &str| {
        let dataset = read_with(text, json!({ "filters": [{ "column": "count", "keep": ["a", "b"] }] })).unwrap();
        serde_json::to_value(dataset.records().unwrap().extract(&["count"], Vec::new()).unwrap()).unwrap()
    };
    let found = extract("mail,count\nx@example.org,b\ny@example.org,a\nz@example.org,b\nw@example.org,secret");
    assert_eq!(found, extract("mail,count\nq,a\nr,b\ns,b"));
    assert_eq!(found[0]["text"], "count,count_\na,1\nb,2\n");
}

/// Links and project files that are already out there hold these forms.
#[test]
fn stored_sources_open() {
    let open = |json| read(&serde_json::from_value(json).unwrap(), &ReadSettings::default());
    assert_eq!(as_counts(open(json!({ "text": "60,40\n40,60" }))).counts, [60.0, 40.0, 40.0, 60.0]);

    let variables = json!([{ "label": "Smokes?", "valueLabels": [["1", "yes"], ["2", "no"]], "missing": ["9"] }]);
    let labelled = as_records(open(json!({ "text": "q\n2\n9\n1\n", "declared": { "variables": variables } })));
    assert_eq!(labelled.categories("q").unwrap().labels, ["yes", "no"]);

    let variables = json!([{ "type": "categorical", "levels": [{ "label": "NA" }, { "label": "low", "number": 1 }] }, { "type": "ignored" }]);
    let extract = as_records(open(json!({ "text": "q,count\nNA,2\nlow,3\n", "exact": { "records": variables } })));
    assert_eq!((extract.categories("q").unwrap().labels, extract.cases()), (vec!["NA".into(), "low".into()], 5.0));

    let side = json!({ "name": null, "labels": ["a", "Total"], "ordered": false });
    let table = |counts| {
        open(json!({ "text": "", "exact": { "counts": { "rows": side, "columns": side, "counts": counts } } }))
    };
    assert_eq!(as_counts(table(json!([1, 1, 1, 1]))).counts.len(), 4);
    assert_eq!(table(json!([1, 1, 1])).unwrap_err(), latentable::data::ReadError::DamagedSource);
}

#[test]
fn long_runs_of_rows_that_could_be_the_foot_keep_their_places() {
    let run = (
        select(&["x,1.5,\"a, b\"", "y,-2.25,c", ",,", "", "a lone long answer,,", "kind,size,said"][..]),
        1..3000usize,
    );
    let config =
        ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    let check = |runs: Vec<(&str, usize)>| {
        let lines = [("x,3.5,c", 200)].into_iter().chain(runs).chain([("y,4.5,c", 1)]);
        let lines: Vec<&str> = lines.flat_map(|(line, times)| std::iter::repeat_n(line, times)).collect();
        let records = records(&format!("kind,size,said\n{}\n{}Note: made up", lines.join("\n"), ",,\n".repeat(9000)));
        let (sizes, said) = (records.numbers("size").unwrap(), records.categories("said").unwrap());
        assert_eq!(records.len(), lines.len());
        for (row, line) in lines.iter().enumerate() {
            let size = line.split(',').nth(1).and_then(|size| size.parse().ok());
            assert_eq!(Some(sizes[row]).filter(|size| !size.is_nan()), size);
            assert_eq!(said.codes[row] != MISSING, size.is_some());
            assert_eq!(records.left_out(row).is_none(), size.is_some() || line.starts_with('a'));
        }
        Ok(())
    };
    TestRunner::new(config).run(&prop::collection::vec(run, 1..8), check).unwrap();
}
