//! Counts or records, and what is and is not a count.

use latentable::data::{Kind, LeftOut, ReadError, Shape};
use latentable::report::Worded;
use serde_json::json;

use crate::support::*;

fn reference(path: &str) -> String {
    String::from_utf8(fixture(&format!("reference/{path}.csv"))).unwrap()
}

#[test]
fn reference_tables_are_counts_without_a_question() {
    for (name, cases) in
        [("tea", 8.0), ("haireye", 592.0), ("occupational_status", 3498.0), ("jobsat", 96.0), ("housetasks", 1744.0)]
    {
        let text = reference(&format!("tables/{name}"));
        assert_eq!(counts(&text).counts.iter().sum::<f64>(), cases, "{name}");
        assert_eq!(doubts(&text), [""; 0], "{name}");
    }
    assert!(counts(&reference("tables/jobsat")).rows.ordered);
    assert!(!counts(&reference("tables/haireye")).rows.ordered);
}

#[test]
fn reference_records_propose_their_items() {
    let cases = [
        ("election", 1785, 13, 0),
        ("gss82", 1202, 4, 0),
        ("carcinoma", 118, 7, 0),
        ("faithful", 272, 0, 2),
        ("iris", 150, 0, 4),
        ("cheating", 319, 5, 0),
        ("values", 216, 4, 0),
    ];
    for (name, rows, categorical, numeric) in cases {
        let text = reference(&format!("mixtures/{name}"));
        let records = records(&text);
        let proposed = records.proposed_items();
        assert_eq!((records.len(), proposed.0.len(), proposed.1.len()), (rows, categorical, numeric), "{name}");
        assert_eq!(doubts(&text), [""; 0], "{name}");
    }
}

#[test]
fn small_grids_of_numbers_are_counts() {
    let cases: [(&str, usize, &[f64]); 9] = [
        ("60,40\n40,60", 2, &[60.0, 40.0, 40.0, 60.0]),
        ("60 40\n40 60", 2, &[60.0, 40.0, 40.0, 60.0]),
        ("25,25\n25,25", 2, &[25.0; 4]),
        ("0,1\n1,98", 2, &[0.0, 1.0, 1.0, 98.0]),
        ("8,2\n2,8\n0,0", 3, &[8.0, 2.0, 2.0, 8.0, 0.0, 0.0]),
        ("8,2,10\n2,8,10\n10,10,20", 2, &[8.0, 2.0, 2.0, 8.0]),
        ("8.9,2.9\n2.9,8.9", 2, &[8.9, 2.9, 2.9, 8.9]),
        ("80,20", 1, &[80.0, 20.0]),
        ("3000000000,1000000000\n1000000000,3000000000", 2, &[3e9, 1e9, 1e9, 3e9]),
    ];
    for (text, rows, wanted) in cases {
        let table = counts(text);
        assert_eq!((table.rows.labels.len(), &table.counts[..], table.rows.ordered), (rows, wanted, false), "{text}");
        assert_eq!(doubts(text), [""; 0], "{text}");
    }
    let tens = "10,10,10,10,10\n".repeat(5);
    assert_eq!((counts(&tens).counts, doubts(&tens)), (vec![10.0; 25], vec![]));
    assert_eq!(counts("Yes,No\n80,20").columns.labels, ["Yes", "No"]);
    assert_eq!(counts("Walk,41,27\nBus,9,64").counts, [41.0, 27.0, 9.0, 64.0]);
}

#[test]
fn large_tables_are_counts() {
    let line = |label: String, cell: &dyn Fn(usize) -> String| {
        label + &(0..200).map(|at| format!(",{}", cell(at))).collect::<String>()
    };
    let text = table(&line(String::new(), &|at| format!("c{at}")), 200, |row| {
        line(format!("r{row}"), &|at| ((row * at) % 3).to_string())
    });
    assert_eq!((counts(&text).counts.len(), doubts(&text)), (40_000, vec![]));
}

#[test]
fn answer_codes_are_records() {
    assert_eq!(records("1,,1\n2,1,\n2,2,2\n,2,1").len(), 4);
    assert_eq!(records("1,,\n2,1,1\n2,2,2\n,2,1").len(), 4);
    assert_eq!(records("a,b,c\n1,,1\n2,1,\n2,2,2\n,2,1").len(), 4);
    assert_eq!(records(&("1,1,1,1\n".repeat(20) + &"2,2,2,2\n".repeat(20))).len(), 40);
    assert_eq!(records(&"yes,no\nno,no\nyes,yes\n".repeat(5)).len(), 15);
    let wide = |row: usize| (0..2500).map(|item| ((row * item / 7) % 2).to_string()).collect::<Vec<_>>().join(",");
    let records = records(&(0..40).map(wide).collect::<Vec<_>>().join("\n"));
    assert_eq!((records.len(), records.variables().len()), (40, 2500));
}

#[test]
fn named_cases_with_measurements_are_records() {
    let short = records("id,x\n1,0.1\n2,\n3,9.8\n4,0.2\n5,9.9");
    assert_eq!((short.proposed_items().1, short.numbers("x").unwrap()[1].is_nan()), (vec!["x".into()], true));
    assert_eq!(
        records(&table(",murder,assault", 50, |row| format!("State {row},{row}.5,{}", 100 + 7 * row))).len(),
        50
    );
    assert_eq!(
        records(&table("\"\",\"a\",\"b\"", 30, |row| format!("\"{}\",{},{}", row + 1, row % 2, row % 3)))
            .proposed_items()
            .0,
        ["a", "b"]
    );
    assert_eq!(records(&table("subject,a,b", 8, |row| format!("S{row},{},{}", 20 + row % 2, 30 + row % 3))).len(), 8);
}

#[test]
fn one_column_keeps_its_blank_lines() {
    let records = records("x\n1.5\n\n2.5\n\n\n");
    assert_eq!((records.len(), records.left_out(1), records.variables()[0].summary.missing), (3, None, 1.0));
    assert_eq!(crate::support::records("1\n2\n3\n11\n12\n13").variables()[0].kind, Kind::Numeric);
}

#[test]
fn a_count_column_is_found_by_its_name_and_its_distinct_patterns() {
    for text in [
        "a,b,c,n\n1,1,1,30\n2,2,2,10\n1,2,1,5",
        "answer,count\nyes,30\nno,15",
        "sex,smokes,Freq\nf,no,20\nf,yes,5\nm,no,20\nm,yes,0",
    ] {
        let dataset = try_read(text).unwrap();
        assert_eq!((dataset.shape(), dataset.cases(), doubts(text)), (Shape::Frequencies, 45.0, vec![]), "{text}");
    }
    let insects = table("count,spray", 20, |row| format!("{},{}", row + 3, ["A", "B"][row % 2]));
    assert_eq!((try_read(&insects).unwrap().cases(), doubts(&insects)), (20.0, vec!["countColumn"]));
    let rating = table("sex,frequency", 20, |row| format!("{},{}", ["f", "m"][row % 2], row % 5));
    assert_eq!((try_read(&rating).unwrap().cases(), doubts(&rating)), (20.0, vec![]));

    let named = as_records(read_with("1,1,1,30\n2,2,2,0\n1,2,1,5", json!({ "count": "V4" })));
    assert_eq!((named.frequency(0), named.left_out(1)), (30.0, Some(LeftOut::ZeroCount)));
    assert_eq!(named.categories("V1").unwrap().labels, ["1"]);
}

#[test]
fn totals_go_wherever_they_stand() {
    let texts = [
        ",全体,a,b\n全体,50,20,30\nx,15,5,10\ny,35,15,20",
        ",a,b,Sum\nx,5,10,15\ny,15,20,35",
        ",a,b\nx,5,10\ny,15,20\n,20,30",
        ",a,b,N\nx,5,10,15\ny,15,20,35",
        ",a,b,Yhteensä\nx,5,10,15\ny,15,20,35\nYhteensä,20,30,50",
        ",a,%,b,%\nx,5,33.3,10,66.7\ny,15,42.9,20,57.1",
        "\t\tAnswer\t\tTotal\n\t\ta\tb\t\nDose\tx\t5\t10\t15\n\ty\t15\t20\t35\nTotal\t\t20\t30\t50",
    ];
    for text in texts {
        let table = counts(text);
        assert_eq!(
            (table.rows.labels, table.columns.labels),
            (vec!["x".into(), "y".into()], vec!["a".into(), "b".into()]),
            "{text}"
        );
        assert_eq!(table.counts, [5.0, 10.0, 15.0, 20.0], "{text}");
    }
    let nested = ",a,b\nx,1,2\ny,3,4\nEast Total,4,6\nz,5,7\nw,1,1\nWest Total,6,8\nGrand Total,10,14";
    assert_eq!(counts(nested).rows.labels, ["x", "y", "z", "w"]);
    assert_eq!(counts(",a,b\nNone,5,10\nSome,15,20\nAll,3,4").rows.labels.len(), 3);
    assert_eq!(doubts(",a,b\nx,5,10\ny,15,20\nTotal,21,30"), ["totalsDiffer"]);
    assert_eq!(as_counts(choose("8,2,10\n2,8,10\n10,10,20", "totals")).counts.len(), 9);
}

#[test]
fn successes_out_of_trials_are_asked_about() {
    for text in ["variant,visitors,conversions\nA,1000,50\nB,1010,70", ",Total,cured\nA,1000,50\nB,1010,70"] {
        assert_eq!(doubts(text), ["partOfWhole"], "{text}");
        assert_eq!(as_counts(choose(text, "partOfWhole")).counts, [950.0, 50.0, 940.0, 70.0], "{text}");
    }
}

#[test]
fn empty_cells_are_not_silently_zeros() {
    for text in ["-,5,3\n4,-,6\n2,7,-", ",a,b,c\na,-,5,3\nb,4,-,6\nc,2,7,-", ",a,b,c\na,,5,3\nb,4,,6\nc,2,7,"] {
        assert_eq!(try_read(text).unwrap_err(), ReadError::EmptyDiagonal, "{text}");
        assert_eq!(as_counts(read_with(text, json!({ "emptyAsZero": true }))).counts[..2], [0.0, 5.0]);
    }
    assert_eq!(doubts(",a,b\nx,5,\ny,15,20"), ["emptyAsZero"]);
}

#[test]
fn remarks_beside_counts_are_left_out() {
    for text in [
        ",a,b,Remarks\nx,5,10,pilot only\ny,15,20,all sites",
        ",a,b,Source\nx,5,10,\ny,15,20,\"estimated, see text\"",
        "group\t備考\tはい\tいいえ\nx\t速報値\t5\t10\ny\t\t15\t20",
        ",a,b,Total,Site\nx,5,10,15,north\ny,15,20,35,south\nTotal,20,30,50,both",
        ",a,b,Notes\nx,5,10\ny,15,20,late",
    ] {
        let table = counts(text);
        assert_eq!((table.counts, table.rows.labels), (vec![5.0, 10.0, 15.0, 20.0], vec!["x".into(), "y".into()]));
        assert_eq!(doubts(text), [""; 0], "{text}");
        assert!(try_read(text).unwrap().notices.iter().any(|notice| notice.code() == "remarksIgnored"), "{text}");
    }
}

#[test]
fn nested_labels_are_joined() {
    let evident = [
        "sex,age,Yes,No\nf,young,1,22\n,old,3,44\nm,young,5,66\n,old,7,88",
        "Count of id\t\tAnswer\t\t\nsex\tage\ta\tb\tGrand Total\nf\tyoung\t1\t22\t23\n\told\t3\t44\t47\nf Total\t\t4\t66\t70\n\
         m\tyoung\t5\t66\t71\n\told\t7\t88\t95\nm Total\t\t12\t154\t166\nGrand Total\t\t16\t220\t236",
        "Count of id\tColumn Labels\t\t\nRow Labels\ta\tb\tGrand Total\nf\t4\t66\t70\nyoung\t1\t22\t23\nold\t3\t44\t47\n\
         m\t12\t154\t166\nyoung\t5\t66\t71\nold\t7\t88\t95\nGrand Total\t16\t220\t236",
        "sex,age,a,b\nf,,4,66\n,young,1,22\n,old,3,44\nm,,12,154\n,young,5,66\n,old,7,88\nGrand Total,,16,220",
        "sex,age,a,b\nf,総数,4,66\n,young,1,22\n,old,3,44\nm,All ages,12,154\n〃,young,5,66\n〃,old,7,88",
        ",a,b\nf,,\n  young,1,22\n  old,3,44\nm,,\n  young,5,66\n  old,7,88",
        ",,a,b\nf,young,1,22\n,old,3,44\n,Total,4,66\nm,young,5,66\n,old,7,88\n,Total,12,154\nTotal,young,6,88\n,old,10,132\n,Total,16,220",
    ];
    let repeated = "sex,age,a,b\nf,young,1,22\nf,old,3,44\nm,young,5,66\nm,old,7,88";
    for text in evident.into_iter().chain([repeated]) {
        let table = counts(text);
        assert_eq!(table.rows.labels, ["f - young", "f - old", "m - young", "m - old"], "{text}");
        assert_eq!(table.counts, [1.0, 22.0, 3.0, 44.0, 5.0, 66.0, 7.0, 88.0], "{text}");
        assert_eq!(doubts(text), ["shapeGuessed"][..usize::from(text == repeated)], "{text}");
    }
    assert_eq!(counts("sex,grade,Yes,No\nf,1,1,22\n,2,3,44\nm,1,5,66\n,2,7,88").rows.labels[3], "m - 2");
    assert_eq!(as_counts(choose(evident[2], "labelsJoined")).rows.labels.len(), 7);
    let deep = ",a,b\nE,9,9\nf,4,5\ny,1,2\no,3,3\nm,5,4\ny,5,4\nW,8,13\nf,8,13\ny,2,6\no,6,7\nTotal,17,22";
    assert_eq!(counts(deep).rows.labels, ["E - f - y", "E - f - o", "E - m - y", "W - f - y", "W - f - o"]);
}

#[test]
fn blocks_that_count_the_same_cases_are_asked_about() {
    for text in [
        ",a,b\nSex,,\nf,4,66\nm,12,154\nAge,,\nyoung,6,88\nold,10,132",
        ",,a,b\nSex,f,4,66\n,m,12,154\nAge,young,6,88\n,old,10,132",
    ] {
        assert_eq!(doubts(text), ["repeatedCases"], "{text}");
        assert_eq!(as_counts(choose(text, "repeatedCases")).counts, [4.0, 66.0, 12.0, 154.0], "{text}");
    }
}

#[test]
fn two_labels_over_one_column_of_counts_are_a_cross_table() {
    for text in [
        "sex\tage\tCount of id\nf\t18 - 29\t1\n\told\t22\nf Total\t\t23\nm\t18 - 29\t3\n\told\t44\nm Total\t\t47\nGrand Total\t\t70",
        "Row Labels\tCount of id\nf\t23\n18 - 29\t1\nold\t22\nm\t47\n18 - 29\t3\nold\t44\nGrand Total\t70",
        "sex,age,Freq\nf,18 - 29,1\nf,old,22\nf,Total,23\nm,18 - 29,3\nm,old,44\nm,Total,47",
    ] {
        let table = counts(text);
        assert_eq!(
            (table.columns.labels, table.counts),
            (vec!["18 - 29".into(), "old".into()], vec![1.0, 22.0, 3.0, 44.0]),
            "{text}"
        );
        assert_eq!(doubts(text), [""; 0], "{text}");
    }
    assert_eq!(records(",cyl,am,Freq\n1,4,0,3\n2,6,0,4\n3,4,1,8\n4,6,1,13").cases(), 28.0);
}

#[test]
fn records_are_not_summed_for_having_remarks_blanks_or_groups() {
    let stores = table("store,age,sex,score", 30, |row| {
        format!("s{row},{},{},{}", 20 + row * 7 % 40, ["f", "m", ""][row % 2 + usize::from(row == 5)], 50 + row)
    });
    let pupils = "クラス,氏名,国語,数学\nA組,佐藤,72,80\n,鈴木,65,58\nB組,田中,90,71\n,山本,55,62";
    let plants = "Treatment,Plant,Height,Mass\nwet,a,12.5,3.1\n,b,14.1,3.3\ndry,a,9.5,2.1\n,b,8.2,2.0";
    let dogs = "Dog,Age,Weight,Notes\nRex,3,25,\nBo,7,31,limps\nMax,2,12,";
    assert_eq!([&stores, pupils, plants, dogs].map(|text| records(text).len()), [30, 4, 4, 3]);
    assert_eq!([&stores, pupils, plants].map(doubts), [[""; 0]; 3]);
}

#[test]
fn words_that_may_be_labels_or_answers_are_asked_about() {
    let (last, described) = ("a,b,group\n5,10,x\n15,20,y", "code,city,a,b\nTK,Tokyo,5,10\nOS,Osaka,15,20");
    assert_eq!([doubts(last), doubts(described)], [["shapeGuessed"]; 2]);
    assert_eq!(as_counts(choose(last, "shapeGuessed")).rows.labels, ["x", "y"]);
    assert_eq!(as_counts(choose(described, "shapeGuessed")).counts, [5.0, 10.0, 15.0, 20.0]);
    assert_eq!(counts("地域コード,地域,男,女\n13,東京,5,10\n27,大阪,15,20").rows.labels, ["東京", "大阪"]);
    let people = table("sex,town,age,income", 40, |row| {
        format!("{},t{},{},{}", ["f", "m"][row % 2], row % 7, 20 + row, 300 + row * 7 % 50)
    });
    let named =
        table("name,sex,age,height", 8, |row| format!("p{row},{},{},{}", ["f", "m"][row % 2], 20 + row * 3, 160 + row));
    assert_eq!(
        (records(&people).len(), doubts(&people), records(&named).len(), doubts(&named)),
        (40, vec![], 8, vec![])
    );
}

#[test]
fn frequencies_that_are_absent_or_unnamed_are_asked_about() {
    let with = |name: &str, count: &str| format!("sex,smokes,{name}\nf,no,20\nf,yes,{count}\nm,no,20\nm,yes,5");
    let unknown = ReadError::UnknownCount { column: "Freq".into(), row: 3, value: "n/a".into() };
    assert_eq!(try_read(&with("Freq", "n/a")).unwrap_err(), unknown);
    assert_eq!(read_with(&with("Freq", "n/a"), json!({ "emptyAsZero": true })).unwrap().cases(), 45.0);
    assert_eq!(doubts(&with("Freq", "")), ["emptyAsZero"]);
    assert_eq!(doubts(&with("people", "7")), ["countColumn"]);
    assert_eq!(choose(&with("people", "7"), "countColumn").unwrap().cases(), 52.0);
}
