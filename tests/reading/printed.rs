//! What R, pandas and other consoles print, against the cases that it was made from.

use std::collections::BTreeMap;

use latentable::data::{Content, ReadError, Records};
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::*;

type Tally = BTreeMap<Vec<String>, f64>;

fn printed(name: &str) -> String {
    String::from_utf8(fixture(&format!("printed/{name}"))).unwrap()
}

/// The number of cases with each combination of labels.
fn tally(records: &Records, columns: &[&str]) -> Tally {
    let columns: Vec<_> = columns.iter().map(|name| records.categories(name).unwrap()).collect();
    let mut tally = Tally::new();
    for row in 0..records.len() {
        let labels = columns.iter().map(|column| column.labels[column.codes[row] as usize].clone());
        *tally.entry(labels.collect()).or_default() += records.frequency(row);
    }
    tally
}

#[test]
fn printed_tables_hold_the_counts_of_their_cases() {
    let cases = records(&printed("cases.csv"));
    let files: [(&[&str], &str); 5] = [
        (
            &["age", "ans"],
            "r_ftable_plain r_tibble_wide r_data_table_wide r_tabyl r_kable_rst r_reprex pandas_pivot pandas_size pandas_value_counts",
        ),
        (&["sex", "ans"], "r_tibble r_data_table"),
        (&["age", "job"], "r_wrapped r_wrapped_named r_wrapped_matrix pandas_wrapped"),
        (&["sex", "age", "ans"], "r_ftable r_ftable_columns r_slices pandas_nested_rows"),
        (&["age", "sex", "ans"], "pandas_nested_columns"),
    ];
    for (columns, name) in files.iter().flat_map(|(columns, names)| names.split(' ').map(move |name| (columns, name))) {
        let text = printed(&format!("{name}.txt"));
        let trimmed = text.lines().map(str::trim_end).collect::<Vec<_>>().join("\r\n");
        for text in [format!("> print(x)\n{text}> "), text, trimmed] {
            let found = match try_read(&text).unwrap().content {
                Content::Records(records) => tally(&records, columns),
                Content::Counts(table) => {
                    let cells = table.rows.labels.iter().flat_map(|row| {
                        let labels = move |column: &String| {
                            row.split(" - ").chain(column.split(" - ")).map(String::from).collect()
                        };
                        table.columns.labels.iter().map(labels)
                    });
                    cells.zip(table.counts.iter().copied()).collect()
                }
            };
            assert_eq!((found, doubts(&text)), (tally(&cases, columns), vec![]), "{text}");
        }
    }
    let table = counts(&printed("r_slices.txt"));
    assert_eq!((table.rows.name.unwrap(), table.columns.name.unwrap()), ("sex - age".into(), "ans".into()));
}

#[test]
fn lists_of_numbers_are_one_column() {
    let wanted = records(&printed("cases.csv")).numbers("x").unwrap()[..60].to_vec();
    let line = |divider: &str| wanted.iter().map(f64::to_string).collect::<Vec<_>>().join(divider);
    let files = ["r_vector.txt", "numpy_vector.txt", "python_list.txt"].map(printed);
    let typed = [line(", "), line(","), line("\t"), line(" ").replace('.', ","), format!("c({})", line(", "))];
    for text in files.iter().chain(&typed) {
        assert_eq!(records(text).numbers("V1").unwrap(), wanted, "{text}");
    }
    assert_eq!(records(&format!("height\t{}", line("\t"))).numbers("height").unwrap(), wanted);
    assert_eq!(counts(&printed("numpy_matrix.txt")).counts, counts(&printed("r_reprex.txt")).counts);
    assert_eq!(counts("[1]\t12\t30\n[2]\t25\t14").rows.labels, ["[1]", "[2]"]);
}

#[test]
fn tables_in_boxes_and_in_japanese_are_read() {
    let texts = [
        ". tab a b\n\n           |           b\n         a |        no   not sure |     Total\n-----------+----------------------+----------\n     Age 1 |        12         30 |        42\n     Age 2 |        25         14 |        39\n-----------+----------------------+----------\n     Total |        37         44 |        81\n\n          Pearson chi2(1) =  10.2885   Pr = 0.001",
        "shape: (2, 3)\n┌─────┬─────┬─────┐\n│ a   ┆ no  ┆ yes │\n│ --- ┆ --- ┆ --- │\n│ str ┆ u32 ┆ u32 │\n╞═════╪═════╪═════╡\n│ x   ┆ 12  ┆ 30  │\n│ y   ┆ 25  ┆ 14  │\n└─────┴─────┴─────┘",
        // pandas counts each character as one column, and R pads its corner by bytes.
        "回答          とても満足  不満\n地域                   \nEast coast     12  30\nWest coast     25  14",
        "            回答\n満足度    とても満足 不満\n  Very well          12   30\n  Not well           25   14",
        "       q 2015 2016\nx               \nAge 18     12   30\nAge 30     25   14",
    ];
    for text in texts {
        let table = counts(text);
        assert_eq!((table.counts, doubts(text)), (vec![12.0, 30.0, 25.0, 14.0], vec![]), "{text}");
        assert!(!table.rows.labels[0].contains(" - "), "{text}");
    }
}

#[test]
fn a_print_out_that_leaves_something_out_is_refused() {
    assert_eq!(try_read(&printed("r_tibble_abridged.txt")).unwrap_err(), ReadError::Abridged { row: 14 });
    for text in [
        "        a     n\n    <int> <int>\n 1:     1     5\n---            \n99:     2     7",
        "   a  b\nx 12 30\ny 25 14\n [ reached 'max' / getOption(\"max.print\") -- omitted 8 rows ]",
        "array([0.5, 1.5, 2.5, ..., 7.5, 8.5, 9.5])",
        "┌─────┬─────┐\n│ a   ┆ n   │\n╞═════╪═════╡\n│ x   ┆ 12  │\n│ …   ┆ …   │\n│ y   ┆ 25  │\n└─────┴─────┘",
    ] {
        assert!(matches!(try_read(text), Err(ReadError::Abridged { .. })), "{text}");
    }
}

#[test]
fn two_printed_tables_are_not_taken_for_one_that_wraps() {
    let narrow = "   \n     1  2\n  x 12 30\n  y 25 14\n   \n     3  4\n  x  5  6\n  y  7  8";
    assert_eq!(try_read(narrow).unwrap_err(), ReadError::SecondTable { row: 5 });
    assert_eq!(as_counts(read_with(narrow, json!({ "lastRow": 4 }))).counts, [12.0, 30.0, 25.0, 14.0]);
    assert_eq!(as_counts(read_with(narrow, json!({ "firstRow": 5 }))).counts, [5.0, 6.0, 7.0, 8.0]);
    let wide = printed("r_wrapped_matrix.txt").replace("        Manufacturing", "> other\n        Manufacturing");
    assert_eq!(try_read(&wide).unwrap_err(), ReadError::SecondTable { row: 5 });
}

const LABELS: [&str; 10] =
    ["Age 18", "Age 30", "East coast", "West coast", "7", "2015", "a", "Not at all sure", "Manufacturing", "65+"];

/// As R prints a table: each column as wide as it needs, and as many as fit in 80.
fn as_r_prints(rows: &[&str], columns: &[&str], counts: &[u32]) -> String {
    let stub = rows.iter().map(|row| row.len() + 2).max().unwrap();
    let (mut text, mut lines) = (String::new(), Vec::<String>::new());
    for (at, name) in columns.iter().enumerate() {
        let numbers = counts.iter().skip(at).step_by(columns.len()).take(rows.len()).map(u32::to_string);
        let cells: Vec<String> = [name.to_string()].into_iter().chain(numbers).collect();
        let width = cells.iter().map(String::len).max().unwrap() + 1;
        if lines.first().is_none_or(|line| line.len() + width > 80) {
            text.extend(lines.iter().map(|line| format!("{line}\n")));
            text += &format!("{:stub$}answer\n", "");
            let labels = rows.iter().map(|row| format!("  {row}"));
            lines = ["q".into()].into_iter().chain(labels).map(|label| format!("{label:stub$}")).collect();
        }
        lines.iter_mut().zip(cells).for_each(|(line, cell)| *line += &format!("{cell:>width$}"));
    }
    text + &lines.join("\n")
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn generated_print_outs_come_back(
        rows in subsequence(&LABELS[..], 2..8).prop_shuffle(),
        columns in subsequence(&LABELS[..], 2..=10).prop_shuffle(),
        numbers in prop::collection::vec(prop_oneof![0..10u32, 0..100_000u32], 80),
    ) {
        let text = as_r_prints(&rows, &columns, &numbers);
        let table = as_counts(read_with(&text, json!({ "totals": false })));
        let wanted: Vec<f64> = numbers[..rows.len() * columns.len()].iter().map(|&count| count.into()).collect();
        prop_assert!(table.rows.labels == rows && table.columns.labels == columns && table.counts == wanted, "{text}");
    }
}

#[test]
fn typed_labels_may_have_several_words() {
    for (text, labels) in [
        ("Week 1  30  20\nWeek 2  15  25", ["Week 1", "Week 2"]),
        ("Place Died Lived\nWard 1 30 20\nWard 2 15 25\nTotal 45 45", ["Ward 1", "Ward 2"]),
        ("Group A 30 20\nGroup B 15 25", ["Group A", "Group B"]),
        ("Yes No\nNew York 30 20\nBoston 15 25", ["New York", "Boston"]),
        ("Age Yes No\nUnder 30 30 20\n30 and over 15 25", ["Under 30", "30 and over"]),
        ("Age Yes No\nUnder 30 30 20\n30+ 15 25", ["Under 30", "30+"]),
    ] {
        let table = counts(text);
        assert_eq!((table.rows.labels, table.counts), (labels.map(String::from).into(), vec![30.0, 20.0, 15.0, 25.0]));
    }
    assert!(try_read("Yes No Not sure\nYoung men 30 70 5\nWomen 45 55 8").is_err());
    assert!(try_read("Yes No\nNew York 30 20\nBoston 15\nSalem 4 9").is_err());
}
