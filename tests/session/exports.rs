use latentable::report::{Block, SectionId};
use latentable::session::ExportKind;
use serde_json::json;

use crate::common::*;

#[test]
fn the_rows_keep_their_order_and_every_one_is_accounted_for() {
    let rows: String = (1..=30)
        .map(|id| {
            format!(
                "{id},{},{}\n",
                if id == 2 { String::new() } else { format!("{}.{id}", 9 * (id % 2)) },
                if id == 3 { "b" } else { "=a" }
            )
        })
        .collect();
    let settings = json!({
        "analysis": "classes", "numeric": ["x"], "classes": [2], "covariance": ["EEI"], "names": { "2 EEI": ["+low", "high"] },
        "filters": [{ "column": "g", "keep": ["=a"] }],
    });
    let csv = export(&run(&format!("id,x,g\n{rows}"), settings), ExportKind::Rows);
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(lines.len(), 31);
    assert_eq!(
        lines[..5],
        [
            "\u{feff}id,x,g,Class,P(+low),P(high),Left out because",
            "1,9.1,'=a,high,0.000000,1.000000,",
            "2,,'=a,,,,no item is answered",
            "3,9.3,b,,,,filtered out",
            "4,0.4,'=a,'+low,1.000000,0.000000,",
        ]
    );
}

#[test]
fn draws_have_the_layout_of_r_posterior() {
    let csv = export(&run("60,40\n40,60", json!({ "analysis": "crosstab", "draws": 100 })), ExportKind::Draws);
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with(r#".chain,.iteration,.draw,"probability[1,1]","probability[1,2]""#));
    let last: Vec<f64> = lines[100].split(',').map(|value| value.parse().unwrap()).collect();
    assert_eq!(last[..3], [4.0, 25.0, 100.0]);
    assert!(
        (last[3..7].iter().sum::<f64>() - 1.0).abs() < 1e-6
            && (last[7] - (last[3] * last[6] - last[4] * last[5])).abs() < 1e-6
    );
}

#[test]
fn no_label_can_leave_its_string_in_the_r_script() {
    let script =
        export(&run(",\"\"\"); q(\"\"\",日\\\na,6,4\nb,4,6", json!({ "analysis": "crosstab" })), ExportKind::Script);
    assert!(script.contains(r#"c("\"); q(\"", "\U{65e5}\\")"#), "{script}");
}

#[test]
fn users_text_is_neutralised_and_our_numbers_are_not() {
    let session = run(",\"x;=1+1\",\"-2.4 [-8.9, +4.8]\"\na,30,70\nb,60,40", json!({ "analysis": "crosstab" }));
    let Some(Block::Table { table }) = section(&session, SectionId::Cells).into_iter().next() else {
        panic!("no cells")
    };
    assert_says(&String::from_utf8(table.csv()).unwrap(), &["a,x;'=1+1,30,", "a,\"'-2.4 [-8.9, +4.8]\",70,"]);
    let Some(Block::Figure { chart, .. }) = section(&session, SectionId::Ranking).pop() else { panic!("no gaps") };
    let gaps = chart.table("");
    assert!(
        gaps.tsv().contains("\t-7.") && !gaps.tsv().contains("\t'") && !gaps.html().contains(">'-7."),
        "{}",
        gaps.tsv()
    );
}
