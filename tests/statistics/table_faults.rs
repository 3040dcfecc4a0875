//! Small inputs that other tools get wrong.

use latentable::crosstab::{Crosstab, TableError, TableNotice, TableSettings, scan, tabulate, tabulate_groups};
use latentable::data::{self, ReadSettings, Source};
use latentable::report::{Language, Worded};
use latentable::stats::{Sampling, Seed, pick};
use serde_json::{from_value, json};

use crate::common::*;

fn of(text: &str) -> Crosstab {
    crosstab(&rows(text), json!({})).unwrap()
}

fn standing_out(analysis: &Crosstab) -> usize {
    analysis.findings.cells.iter().filter(|cell| cell.stands_out).count()
}

#[test]
fn a_sixty_forty_split_stands_out() {
    let first = of("60,40 / 40,60").findings.cells[0];
    assert_near(first.gap.mean, 0.049, 0.001, "mean");
    assert_near(first.gap.sd, 0.017, 0.001, "sd");
    assert!(first.stands_out);
}

#[test]
fn an_even_table_has_nothing_to_show() {
    let analysis = of("25,25 / 25,25");
    assert_eq!((standing_out(&analysis), analysis.findings.verdict.associated), (0, false));
    analysis.findings.cells.iter().for_each(|cell| assert_near(cell.positive, 0.5, 0.03, "direction"));
}

#[test]
fn an_empty_thin_cell_has_no_lift_and_a_wide_interval() {
    let analysis = of("0,1 / 1,98");
    let empty = analysis.findings.cells[0];
    assert_eq!((standing_out(&analysis), empty.lift, empty.excludes_zero), (0, None, false));
    assert_near(empty.probability.upper, 1.0 - 0.05_f64.powf(0.01), 1e-12, "upper bound");
}

#[test]
fn an_empty_row_is_left_out_with_a_notice() {
    let analysis = of("8,2 / 2,8 / 0,0");
    assert_eq!(analysis.findings.cells, of("8,2 / 2,8").findings.cells);
    assert_near(analysis.ln_bayes_factor.unwrap().exp(), 22.7, 0.05, "Bayes factor");
    assert_eq!(analysis.notices, [TableNotice::EmptyLevels { name: None, labels: vec!["3".into()] }]);
}

#[test]
fn unlabelled_sums_on_both_axes_are_totals_unless_that_is_undone() {
    let text = rows("8,2,10 / 2,8,10 / 10,10,20");
    assert_eq!(crosstab(&text, json!({})).unwrap().findings.table.counts, [8.0, 2.0, 2.0, 8.0]);
    assert!(dataset(&text, json!({})).notices.iter().any(|notice| notice.code().to_lowercase().contains("total")));
    assert_eq!(crosstab(&text, json!({ "totals": false })).unwrap().findings.table.counts.len(), 9);
}

#[test]
fn fractional_counts_are_used_as_they_are() {
    let tabulated = tabulate(&dataset(&rows("8.9,2.9 / 2.9,8.9"), json!({})), &TableSettings::default()).unwrap();
    assert_eq!(tabulated.notices(), [TableNotice::FractionalCounts]);
    assert_eq!(of("8.9,2.9 / 2.9,8.9").findings.table.counts, [8.9, 2.9, 2.9, 8.9]);
}

#[test]
fn one_row_is_read_but_cannot_be_analysed() {
    assert!(matches!(
        crosstab("80,20", json!({})).err().unwrap().cause(),
        Some(TableError::NeedsTwoLevels { rows: 1, columns: 2 })
    ));
}

#[test]
fn billions_give_finite_results_under_every_design() {
    for fixed in ["total", "rows", "columns", "both", "none"] {
        let analysis =
            crosstab(&rows("3000000000,1000000000 / 1000000000,3000000000"), json!({ "fixed": fixed })).unwrap();
        assert_eq!(standing_out(&analysis), 4);
        assert_near(analysis.findings.cells[0].lift.unwrap().median, 1.5, 1e-4, "lift");
        assert_near(analysis.predicted(0)[0], 3e9, 1e6, "predicted");
        assert!(analysis.classical.log_p.is_finite());
        assert_eq!(
            analysis.ln_bayes_factor.is_some_and(f64::is_finite),
            !analysis.notices.contains(&TableNotice::BayesFactorTooLarge)
        );
    }
}

#[test]
fn a_huge_bayes_factor_stays_in_logs() {
    assert_near(of("5000,100 / 100,5000").ln_bayes_factor.unwrap() / std::f64::consts::LN_10, 2640.0, 5.0, "log10");
}

#[test]
fn cramers_v_excludes_zero_without_being_evidence() {
    let findings = analyse(&counts(5, vec![10.0; 25]), json!({}), Sampling::default()).findings;
    assert!(findings.measures().cramers_v.posterior.excludes(0.0));
    assert_eq!((findings.verdict.associated, findings.table.strength()), (false, 0.0));
}

#[test]
fn dashes_on_the_diagonal_are_not_silently_zeros() {
    let error = data::read(&Source::from_text(rows(",a,b,c / a,-,5,3 / b,4,-,6 / c,2,7,-")), &ReadSettings::default())
        .unwrap_err();
    assert!(error.text(Language::En).contains("diagonal"));
}

#[test]
fn results_follow_the_prior_and_the_order_of_rows() {
    let text = rows(",x,y / a,8,2 / b,2,8");
    let first = |settings| crosstab(&text, settings).unwrap().findings.cells[0].probability.mean;
    assert_near(first(json!({ "prior": 1 })), 9.0 / 24.0, 0.005, "prior 1");
    assert_near(first(json!({ "prior": 10 })), 18.0 / 60.0, 0.005, "prior 10");
    assert_near(first(json!({ "prior": 1, "rowLevels": { "order": ["b", "a"] } })), 3.0 / 24.0, 0.005, "reordered");
    for prior in
        [json!([[40, 10], [5, 5]]), json!("40,10\n5,5"), json!(",y,x\nb,5,5\na,10,40"), json!(",a,b\nx,40,5\ny,10,5")]
    {
        assert_near(first(json!({ "prior": prior })), 48.0 / 80.0, 0.005, "a table of pseudo-counts");
    }
    assert!(
        matches!(crosstab(&text, json!({ "prior": ",x,y\na,1,1\nc,1,1" })).err().unwrap().cause(), Some(TableError::PriorLacksLevel { label }) if label == "b")
    );
}

#[test]
fn the_scale_of_survey_weights_does_not_matter() {
    let weighted = |factor: f64| {
        let text = rows(&format!(
            "p,q,w / a,x,{} x30 / a,y,{} x10 / b,x,{} x10 / b,y,{} x30",
            factor,
            2.0 * factor,
            0.5 * factor,
            factor
        ));
        crosstab(&text, json!({ "weight": "w" })).unwrap()
    };
    let (plain, scaled) = (weighted(1.0), weighted(1000.0));
    assert_near(plain.findings.table.total, 85.0 * 85.0 / 102.5, 1e-9, "Kish's n");
    plain
        .findings
        .cells
        .iter()
        .zip(&scaled.findings.cells)
        .for_each(|(a, b)| assert_near(a.gap.lower, b.gap.lower, 1e-12, "gap"));
    assert_eq!(plain.findings.verdict.p, scaled.findings.verdict.p);
}

#[test]
fn numbers_sort_as_numbers_and_a_pasted_table_keeps_its_order() {
    let from_records = crosstab(&rows("p,q / 10,x x6 / 2,y x6 / 1,x x6"), json!({})).unwrap().findings.table.rows;
    assert_eq!((from_records.labels, from_records.ordered), (["1", "2", "10"].map(String::from).to_vec(), true));
    assert_eq!(of(",x,y / 低い,3,1 / 普通,2,2 / 高い,1,3").findings.table.rows.labels, ["低い", "普通", "高い"]);
}

#[test]
fn records_can_show_blanks_and_be_split() {
    let data = dataset(&rows("p,q,g / a,x,m x9 / a,y,f x4 / b,x,f x3 / b,y,m x8 / _,y,m x2"), json!({}));
    let table = |settings| tabulate(&data, &from_value(settings).unwrap()).unwrap();
    assert_eq!(table(json!({})).notices(), [TableNotice::BlanksLeftOut { cases: 2.0 }]);
    assert_eq!(table(json!({ "blanks": true })).counts.counts, [9.0, 4.0, 3.0, 8.0, 0.0, 2.0]);
    let groups = tabulate_groups(&data, &from_value(json!({ "split": "g" })).unwrap()).unwrap();
    let groups: Vec<_> = groups.iter().map(|(label, table)| (label.as_str(), table.counts.counts.clone())).collect();
    assert_eq!(groups, [("f", vec![0.0, 4.0, 3.0, 0.0]), ("m", vec![9.0, 0.0, 0.0, 8.0])]);
}

#[test]
fn a_scan_finds_the_one_real_association_among_many() {
    let mut random = Seed::new(5).random();
    let mut text = format!("target,{},real\n", (0..60).map(|noise| format!("q{noise}")).collect::<Vec<_>>().join(","));
    for _ in 0..400 {
        let target = pick(&mut random, &[1.0, 1.0]);
        let noise: Vec<&str> = (0..60).map(|_| ["a", "b", "c"][pick(&mut random, &[4.0, 2.0, 1.0])]).collect();
        text += &format!("{target},{},{}\n", noise.join(","), (target + pick(&mut random, &[2.0, 1.0])) % 2);
    }
    let ranked = scan(&records(&text), &TableSettings::default(), Sampling::default()).unwrap();
    assert_eq!(ranked.len(), 61);
    assert_eq!(
        ranked.iter().filter(|table| table.associated).map(|table| table.column.as_str()).collect::<Vec<_>>(),
        ["real"]
    );
}

#[test]
fn a_fraction_of_a_case_is_no_evidence() {
    for row in ["0.3,0.1", "0.4,0", "1.4,0"] {
        let analysis = of(&format!(",p,q / a,{row} / b,300,700"));
        assert_eq!((analysis.findings.verdict.associated, standing_out(&analysis)), (false, 0), "{row}");
    }
}

#[test]
fn the_cell_beside_an_empty_one_is_as_uncertain() {
    let cells = crosstab(&rows(",p,q / a,3,0 / b,800,200"), json!({ "fixed": "rows" })).unwrap().findings.cells;
    assert_near(cells[0].probability.lower + cells[1].probability.upper, 1.0, 0.001, "complements");
    assert_near(cells[0].positive + cells[1].positive, 1.0, 0.02, "directions");
    assert!(!cells[0].excludes_zero);
}

#[test]
fn a_bad_value_in_a_count_column_is_named() {
    for bad in ["about 1200", "-3"] {
        let text = rows(&format!("sex,smokes,Freq / f,no,{bad} / f,yes,35 / m,no,980 / m,yes,61"));
        assert!(
            data::read(&Source::from_text(text), &ReadSettings::default())
                .unwrap_err()
                .text(Language::En)
                .contains(bad)
        );
    }
}
