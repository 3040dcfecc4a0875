use latentable::crosstab::{CellChoice, ContrastChoice, Crosstab, Fixed, Table, ln_bayes_factor};
use latentable::stats::{Level, Sampling, Summary};
use serde_json::{Value, json};

use crate::common::*;

const DRAWS: usize = 20_000;

fn tables() -> Value {
    reference("tables/tables.json")
}

fn analysed(case: &Value, settings: Value) -> Crosstab {
    let table = counts(case["counts"][0].as_array().unwrap().len(), numbers(&case["counts"]));
    analyse(&table, settings, Sampling::new(1, 0.9, DRAWS).unwrap())
}

/// To Monte Carlo error: a mean has an error of 0.007 sd here, and a tail quantile about 0.02 sd.
#[track_caller]
fn assert_summaries(found: &[Summary], expected: &Value, whole_steps: f64, what: &str) {
    let sds = numbers(&expected["sd"]);
    type Field = (&'static str, fn(&Summary) -> f64, f64);
    let fields: [Field; 6] = [
        ("mean", |s| s.mean, 0.04),
        ("median", |s| s.median, 0.05),
        ("sd", |s| s.sd, 0.04),
        ("mad", |s| s.mad, 0.05),
        ("q5", |s| s.lower, 0.11),
        ("q95", |s| s.upper, 0.13),
    ];
    for (key, field, in_sds) in fields.into_iter().filter(|(key, ..)| !expected[key].is_null()) {
        let step = if ["mean", "sd"].contains(&key) { 0.0 } else { whole_steps };
        assert_eq!(found.len(), sds.len());
        for (cell, value) in numbers(&expected[key]).into_iter().enumerate() {
            assert_near(field(&found[cell]), value, in_sds * sds[cell] + step, &format!("{what} {key}[{cell}]"));
        }
    }
}

#[test]
fn probabilities_and_gaps_match_the_exact_posterior() {
    for (name, case) in tables()["datasets"].as_object().unwrap() {
        let cells = analysed(case, json!({ "prior": 1 })).findings.cells;
        assert_summaries(
            &cells.iter().map(|cell| cell.probability).collect::<Vec<_>>(),
            &case["theta_exact"],
            0.0,
            name,
        );
        assert_summaries(
            &cells.iter().map(|cell| cell.gap).collect::<Vec<_>>(),
            &case["coherent_diff"]["sampled"],
            0.0,
            name,
        );
        assert_all_near(
            cells.iter().map(|cell| cell.positive),
            &case["coherent_diff"]["exact"]["p_positive"],
            |_| 0.015,
            name,
        );
        let separate = analysed(case, json!({ "prior": 1, "margins": "separate" })).findings.cells;
        assert_summaries(
            &separate.iter().map(|cell| cell.gap).collect::<Vec<_>>(),
            &case["separate_diff_exact"],
            0.0,
            name,
        );
    }
}

#[test]
fn both_models_of_the_article_match_stan() {
    let case = &tables()["datasets"]["housetasks"];
    let (analysis, first, second) =
        (analysed(case, json!({ "margins": "separate" })), &case["stan"]["model1"], &case["stan"]["model2"]);
    assert_eq!(analysis.prior.pseudo_counts, vec![1.0; 52], "the default prior is the article's on its data");
    let findings = &analysis.findings;
    assert_summaries(&findings.cells.iter().map(|cell| cell.gap).collect::<Vec<_>>(), &first["diff"], 0.0, "diff");
    assert_summaries(&findings.row_margins(), &first["theta_r"], 0.0, "rows");
    assert_summaries(&findings.column_margins(), &first["theta_c"], 0.0, "columns");
    let predicted: Vec<Summary> = (0..52).map(|cell| Summary::of(&analysis.predicted(cell), findings.level)).collect();
    assert_summaries(&predicted, &first["X_est"], 1.5, "predicted");
    let sides = analysis.side_by_side(&(0..52).collect::<Vec<_>>());
    assert_summaries(
        &sides.iter().map(|side| side.row_probability).collect::<Vec<_>>(),
        &second["theta_r"],
        0.0,
        "within rows",
    );
    assert_summaries(
        &sides.iter().map(|side| side.rows_fixed).collect::<Vec<_>>(),
        &second["X_r_est"],
        1.5,
        "rows fixed",
    );
    assert_summaries(&sides.iter().map(|side| side.difference).collect::<Vec<_>>(), &second["diff"], 1.5, "difference");
    let within: Vec<Summary> =
        analysed(case, json!({ "fixed": "rows" })).findings.cells.iter().map(|cell| cell.probability).collect();
    assert_summaries(&within, &second["theta_r"], 0.0, "the rows-fixed design");
}

#[test]
fn bayes_factors_match_the_bayesfactor_package() {
    let (all, mut exact_sums) = (tables(), 0);
    for (name, case) in all["datasets"].as_object().unwrap().iter().chain(all["extra_bf_cases"].as_object().unwrap()) {
        // Empty rows are left out here, and kept there.
        if name == "zero_row" {
            continue;
        }
        let table = Table::new(
            &counts(case["counts"][0].as_array().unwrap().len(), numbers(&case["counts"])).into(),
            &mut Vec::new(),
        )
        .unwrap();
        for (key, a) in [("a1", 1.0), ("a2", 2.0)] {
            for (design, fixed) in [
                ("poisson", Fixed::None),
                ("jointMulti", Fixed::Total),
                ("indepMulti_rows", Fixed::Rows),
                ("indepMulti_cols", Fixed::Columns),
            ] {
                assert_all_near(ln_bayes_factor(&table, fixed, a), &case["log_bf10"][key][design], |_| 1e-8, name);
            }
            if let Ok(value) = ln_bayes_factor(&table, Fixed::Both, a) {
                assert_all_near([value], &case["hypergeom_derived"][key], |_| 1e-8, name);
                exact_sums += 1;
            } else {
                assert!(
                    ["haireye", "housetasks", "occupational_status"].contains(&name.as_str()),
                    "{name} is small enough to sum"
                );
            }
        }
    }
    assert_eq!(exact_sums, 12);
}

#[test]
fn classical_statistics_and_measures_match_r() {
    for (name, case) in tables()["datasets"].as_object().unwrap() {
        let analysis = analysed(case, json!({}));
        let (found, table, measures) = (&analysis.classical, &analysis.findings.table, analysis.findings.measures());
        let values = [
            ("X2", found.chi_square),
            ("G2", found.g_square),
            ("df", found.df as f64),
            ("log_p_X2", found.log_p),
            ("log_p_G2", found.g_square_log_p),
            ("cramers_v", found.cramers_v),
            ("cramers_v", measures.cramers_v.observed),
            ("gamma", measures.gamma.unwrap().observed),
            ("tau_b", measures.tau_b.unwrap().observed),
        ];
        for (key, value) in values {
            assert_all_near([value], &case["classical"][key], |_| 1e-8, &format!("{name} {key}"));
        }
        assert_all_near(table.adjusted_residuals(), &case["classical"]["adjusted_residuals"], |_| 1e-9, name);
        let gamma = measures.gamma.unwrap();
        assert!(!gamma.posterior.excludes(gamma.observed), "{name}");
    }
    let tea = &tables()["datasets"]["tea"];
    assert_all_near(
        analysed(tea, json!({})).classical.fisher_log_p.map(f64::exp),
        &tea["classical"]["fisher_p"],
        |_| 1e-12,
        "Fisher",
    );
}

#[test]
fn fixed_columns_are_fixed_rows_transposed() {
    let text = fixture("tables/haireye.csv");
    let (rows, columns) = (
        crosstab(&text, json!({ "fixed": "rows" })).unwrap(),
        crosstab(&text, json!({ "fixed": "columns", "transpose": true })).unwrap(),
    );
    assert_near(rows.ln_bayes_factor.unwrap(), columns.ln_bayes_factor.unwrap(), 1e-9, "Bayes factor");
    for (index, cell) in rows.findings.cells.iter().enumerate() {
        assert_near(
            columns.findings.cells[index % 4 * 4 + index / 4].gap.mean,
            cell.gap.mean,
            0.1 * cell.gap.sd,
            "gap",
        );
    }
    assert_near(rows.findings.cells[..4].iter().map(|cell| cell.probability.mean).sum(), 1.0, 1e-12, "a row sums to 1");
}

#[test]
fn poisson_predictions_have_the_negative_binomial_variance() {
    let analysis = crosstab(&rows("600,400 / 400,600"), json!({ "fixed": "none" })).unwrap();
    let predicted = Summary::of(&analysis.predicted(0), Level::new(0.9).unwrap());
    assert_near(predicted.mean, 600.0, 2.0, "mean");
    assert_near(predicted.sd, 1200_f64.sqrt(), 1.5, "sd");
}

#[test]
fn a_contrast_matches_two_betas_and_woolfs_interval() {
    let analysis = crosstab(&rows("600,400 / 400,600"), json!({})).unwrap();
    let contrast = analysis.contrast(&ContrastChoice::default()).unwrap();
    assert_near(contrast.difference.mean, 200.0 / 1002.0, 0.002, "difference");
    assert_near(contrast.ratio.median, 1.5, 0.01, "ratio");
    assert_near(
        contrast.odds_ratio.upper.ln(),
        2.25_f64.ln() + 1.645 * (2.0 / 600.0 + 2.0 / 400.0_f64).sqrt(),
        0.015,
        "odds ratio",
    );
    assert_eq!((contrast.higher, contrast.groups[0].highest), (1.0, 1.0));

    let level =
        crosstab(&rows("30,70 / 30,70 / 30,70"), json!({})).unwrap().contrast(&ContrastChoice::default()).unwrap();
    assert_all_near(
        level.groups.iter().map(|group| group.highest),
        &json!([0.333, 0.333, 0.333]),
        |_| 0.03,
        "equal rows",
    );

    let size = analysis.findings.cells[0].gap.median;
    let detail = analysis
        .findings
        .detail(&CellChoice { row: Some("1".into()), column: Some("1".into()), size: Some(size) })
        .unwrap();
    assert_eq!((detail.above, detail.below), (0.5, 0.0));
}

/// The values are from `svychisq` in R's survey 4.1.1, with `svydesign(~1, weights = ...)`.
#[test]
fn weighted_tests_match_rao_and_scott() {
    let cases = [
        ("weighted_chisq.csv", ["g", "q1", "w"], [4.391_266_578_89, 1.0, 599.0, 0.036_542_658_85]),
        (
            "weighted.csv",
            ["Region", "Satisfaction", "wt"],
            [2.792_906_308, 8.992_932_77, 8_084.646_56, 0.002_862_482_886],
        ),
    ];
    for (file, [rows, columns, weight], expected) in cases {
        let settings = json!({ "rows": rows, "columns": columns, "weight": weight });
        let classical = crosstab(&fixture(&format!("../faults/{file}")), settings).unwrap().classical;
        let test = classical.rao_scott.unwrap();
        let found = [test.f, test.df[0], test.df[1], classical.log_p.exp()];
        assert_all_near(found, &json!(expected), |value| 1e-8 * value, file);
    }
}
