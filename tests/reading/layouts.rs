//! Separators, printed tables, titles, headers and notes.

use latentable::data::{LeftOut, Source};
use serde_json::json;

use crate::support::*;

#[test]
fn printed_tables_keep_the_spaces_in_their_labels() {
    let texts = [
        "            Very good Not good\nBus or tram        12        3\nCar              1200       45",
        "answer       Very good  Not good\nmode                            \nBus or tram         12         3\nCar               1200        45",
        "             answer\nmode          Very good Not good\n  Bus or tram        12        3\n  Car              1200       45",
        "Mode          Very good   Not good\nBus or tram   12          3\nCar           1,200       45",
        "+-------------+-----------+----------+\n| mode        | Very good | Not good |\n+=============+===========+==========+\n| Bus or tram |        12 |        3 |\n| Car         |      1200 |       45 |\n+-------------+-----------+----------+",
        "mode | Very good | Not good\n--- | --- | ---\n**Bus or tram** | 12 | 3\nCar | 1200 | 45",
        "Very good\tNot good\nBus or tram\t12\t3\nCar\t1200\t45",
        "sep=;\n;Very good;Not good\nBus or tram;12;3\nCar;1200;45",
        "mode, \"Very good\", \"Not good\"\n\"Bus or tram\", 12, 3\nCar, 1200, 45",
        ",,,,\n,Travel,,,\n,,,,\n,,Very good,Not good,\n,Bus or tram,12,3,\n,Car,1200,45,\n,,,,\n,Source: survey,,,",
    ];
    for text in texts {
        let table = counts(text);
        assert_eq!(table.rows.labels, ["Bus or tram", "Car"], "{text}");
        assert_eq!(table.columns.labels, ["Very good", "Not good"], "{text}");
        assert_eq!(table.counts, [12.0, 3.0, 1200.0, 45.0], "{text}");
    }
    for text in &texts[1..3] {
        let table = counts(text);
        assert_eq!(
            (table.rows.name.as_deref(), table.columns.name.as_deref()),
            (Some("mode"), Some("answer")),
            "{text}"
        );
    }
}

#[test]
fn numbers_can_be_labels() {
    let texts = [
        "   \n     1  2\n  1 30 12\n  2 14 50",
        "rating,1,2\n1,30,12\n2,14,50",
        "Count of id\tColumn Labels\t\t\nRow Labels\t1\t2\tGrand Total\n1\t30\t12\t42\n2\t14\t50\t64\nGrand Total\t44\t62\t106",
        "Count of id\tColumn Labels\t\nRow Labels\t1\t2\n1\t30\t12\n2\t14\t50",
    ];
    for text in texts {
        let table = counts(text);
        assert_eq!(
            (table.counts, table.columns.labels),
            (vec![30.0, 12.0, 14.0, 50.0], vec!["1".into(), "2".into()]),
            "{text}"
        );
    }
    assert_eq!(counts("Region,2019,2024\nNorth,30,12\nSouth,14,50").columns.labels, ["2019", "2024"]);
}

#[test]
fn a_printed_data_frame_is_records() {
    let text = "> head(d)\n  length    sex mass\n1    5.1   male   30\n2    4.9 female   41\n3    4.7 female   38\n> ";
    assert_eq!(records(text).numbers("mass").unwrap()[..], [30.0, 41.0, 38.0]);
}

#[test]
fn other_printed_forms() {
    let frame = records(
        "      sex     answer    x\n0  female  very good  1.5\n1    male      so so  2.5\n2    male  very good  0.5",
    );
    assert_eq!(frame.categories("answer").unwrap().labels, ["so so", "very good"]);
    let tibble = "# A tibble: 3 × 3\n  sex    answer     n\n  <chr>  <chr>  <int>\n1 female bad       10\n2 female good      20\n3 male   bad        5";
    assert_eq!(records(tibble).cases(), 35.0);
    for text in [
        "     [,1] [,2]\n[1,]   12   30\n[2,]   25   14",
        "性別　はい　いいえ\n男性　１２人　３０人\n女性　２５人　１４人",
        ",a,b\n,-,-\nx,12,30\ny,25,14",
    ] {
        assert_eq!(counts(text).counts, [12.0, 30.0, 25.0, 14.0], "{text}");
    }
    let nested = counts("wave,1,1,2,2\nanswer,no,yes,no,yes\nsex,,,,\nf,10,20,30,40\nm,15,25,35,45");
    assert_eq!((nested.columns.labels[3].as_str(), nested.rows.labels.len()), ("2 - yes", 2));
}

#[test]
fn one_column_stays_one_column() {
    let cases = [
        table("answer", 12, |row| ["Strongly agree", "Somewhat agree"][row % 2].into()),
        table("Your answer", 12, |row| ["Strongly agree", "Somewhat agree"][row % 2].into()),
        table("answer", 12, |row| ["1 Very well", "2 Quite well"][row % 2].into()),
        table("answer", 12, |row| ["red;green", "red", "blue", "blue;green"][row % 4].into()),
        table("length", 12, |row| format!("{row},5")),
        table("Lengths of fish\n\nlength", 12, |row| format!("{row}.5")),
    ];
    for text in cases {
        let records = records(&text);
        assert_eq!((records.len(), records.variables().len()), (12, 1), "{text}");
    }
    assert_eq!(records("length\n1,5\n2,25\n3,5").numbers("length").unwrap()[..], [1.5, 2.25, 3.5]);
}

#[test]
fn titles_notes_and_totals_around_records_are_not_cases() {
    let row = |row: usize| format!("{},{},{}.5", ["a", "b"][row % 2], ["x", "y", "z"][row % 3], row % 40);
    for rows in [20, 3000] {
        let body = table("group,kind,size", rows, row);
        let surroundings = [
            ("Survey of sizes\n", ""),
            ("Survey of sizes, 2025\n", ""),
            ("Sizes, by group, by kind\n\n", ""),
            ("Exported:,2025-01-05,\nBy:,admin,\n,,\n", ""),
            ("# made by a script\n", "\nNote: sizes in cm, rounded\n"),
            ("", ",,\nGenerated by the survey tool,,\n,,\n"),
            ("", "Total,,410\n"),
        ];
        for (above, below) in surroundings {
            let records = records(&format!("{above}{body}{below}"));
            assert_eq!((names(&records), records.len()), (vec!["group", "kind", "size"], rows), "{above}…{below}");
        }
        assert_eq!(records(&format!("{body}a,,\n")).len(), rows + 1);
    }
}

#[test]
fn empty_rows_and_repeated_headers_keep_their_places() {
    let text = "a,b\nx,1\n\ny,2\na,b\n\"x\",\" 2\"\n";
    let records = records(text);
    let reasons: Vec<_> = (0..records.len()).map(|row| records.left_out(row)).collect();
    assert_eq!(reasons, [None, Some(LeftOut::Blank), None, Some(LeftOut::RepeatedHeader), None]);
    let mut rows = Vec::new();
    records.original_rows(&Source::from_text(text.into()), |cells| rows.push(cells.join("|")));
    assert_eq!(rows, ["a|b", "x|1", "|", "y|2", "a|b", "x| 2"]);
}

#[test]
fn a_second_header_of_questions_gives_labels() {
    let records = records(&table("Q1,Q2\nHow old are you?,Do you smoke?", 20, |row| {
        format!("{},{}", 20 + row % 17, ["yes", "no"][row % 2])
    }));
    assert_eq!((records.len(), records.variables()[1].label.as_deref()), (20, Some("Do you smoke?")));
}

#[test]
fn a_clipboard_s_own_quotation_marks_swallow_nothing() {
    let records = records("size\tsaid\n5\" screen\t\"Fine\n7\" screen\t\"Good\" enough\n5\" screen\tno\n");
    assert_eq!(records.categories("said").unwrap().labels, ["\"Fine", "\"Good\" enough", "no"]);
}

#[test]
fn the_layout_can_be_set() {
    let text = "x;y\n1;2\nname;score\nb;3\nb;4\nc;9";
    let records = as_records(read_with(text, json!({ "firstRow": 3, "lastRow": 5, "separator": "semicolon" })));
    assert_eq!(records.numbers("score").unwrap()[..], [3.0, 4.0]);
    assert_eq!(as_counts(choose("7,3,9\n5,20,30\n2,40,50", "labelsNumbered")).counts, [20.0, 30.0, 40.0, 50.0]);
}

#[test]
fn a_last_record_with_one_answer_is_no_note() {
    let text = table("age,a,b", 2000, |row| format!("{},{},x", ["18 to 29", "30 to 64"][row % 2], row % 3));
    assert_eq!(records(&format!("{text}65 or older,,\n")).len(), 2001);
}

#[test]
fn typed_labels_may_hold_signs_commas_and_numbers() {
    for text in [
        "Income     Yes   No\n< $50k      12   30\n> $50k      25   14",
        "Kind       Yes   No\nMain        12   30\nOther ...   25   14",
        "             \n               0  1\n  (10.4,18.2] 12 30\n  (18.2,26.1] 25 14",
        "am                 0   1\nmpg                     \n(10.376, 18.233]  12  30\n(18.233, 26.067]  25  14",
    ] {
        assert_eq!(counts(text).counts, [12.0, 30.0, 25.0, 14.0], "{text}");
    }
    assert_eq!(counts("Place    Yes    No\nNorth   1 200   300\nSouth   2 500   140").counts[0], 1200.0);
    assert_eq!(records(&table("Age", 12, |row| ["18 to 29", "30 to 49"][row % 2].into())).variables().len(), 1);
    assert_eq!(records(&["1,200", "950"].repeat(6).join(", ")).numbers("V1").unwrap()[..2], [1200.0, 950.0]);
    assert_eq!(records("| a | b |\n|---|---|\n| ++ | - |\n| -- | + |\n| ++ | + |").len(), 3);
}

#[test]
fn the_head_of_a_data_frame_is_not_silently_counts() {
    for text in [
        "  speed dist\n1     4    2\n2     4   10\n3     7    4\n4     7   22",
        "           mpg cyl  hp\nMazda     21.0   6 110\nDatsun    22.8   4  93\nHornet    21.4   6 110",
        ",sr,pop15\nAustralia,11.43,29.35\nAustria,12.07,23.32\nBelgium,13.17,23.80",
        "選手,身長,体重\n佐藤,172,65\n鈴木,168,70\n高橋,180,77",
        "\n 4  6  8 \n11  7 14 ",
    ] {
        assert_eq!(doubts(text), ["shapeGuessed"], "{text}");
    }
}
