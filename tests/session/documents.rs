//! What the document says where the obvious wording would mislead.

use latentable::chart::{Drawing, Theme, guess_width};
use latentable::report::{Block, Chart, Language, SectionId};
use serde_json::json;

use crate::common::*;

fn table(text: &str) -> String {
    report(text, json!({ "analysis": "crosstab" }))
}

#[test]
fn no_evidence_is_never_called_independence() {
    let report = table(&"10,10,10,10,10\n".repeat(5));
    assert_says(&report, &["no clear evidence", "its interval is no evidence of an association"]);
    assert!(!report.contains("are independent"));
}

#[test]
fn the_size_of_an_effect_comes_before_its_bayes_factor() {
    let report = table("5000,100\n100,5000");
    assert!(report.find("strong association").unwrap() < report.find("10^2,6").unwrap());
}

#[test]
fn thin_and_one_sided_tables_are_explained() {
    assert_says(&table("0,1\n1,98"), &["too few cases"]);
    assert_says(&table("80,20"), &["at least two levels", ">80</td>"]);
}

#[test]
fn a_bayes_factor_that_disagrees_is_explained() {
    // Two correlated ratings of 11 and 7 levels, at their expected counts.
    let count = |i: f64, j: f64| {
        (50.0
            * (-0.5 * ((i - 7.0) / 1.8).powi(2) - 0.5 * ((j - 4.5) / 1.1).powi(2) + 0.2 * (i - 7.0) * (j - 4.5)).exp())
        .round()
    };
    let row = |i: u8| {
        format!("{i},{}\n", (0..7_u8).map(|j| count(i.into(), j.into()).to_string()).collect::<Vec<_>>().join(","))
    };
    let report = table(&format!(",0,1,2,3,4,5,6\n{}", (0..11).map(row).collect::<String>()));
    assert_says(&report, &["There is a ", "Bayes factor leans the other way"]);
}

#[test]
fn doubtful_fits_say_so() {
    let tied = format!("a,b,c,d\n{}", "1,1,0,0\n0,0,1,1\n1,0,1,0\n0,1,0,1\n".repeat(25));
    assert_says(
        &report(&tied, json!({ "analysis": "classes", "classes": [2] })),
        &["Different solutions fit equally well", "cannot be relied on", "a: 1"],
    );
    assert_says(
        &report(&tied, json!({ "analysis": "classes", "classes": [3] })),
        &["Not identified", "sound enough to recommend"],
    );
    let collapsed = format!("x\n{}4\n5\n6\n7\n8", "1\n".repeat(10));
    assert_says(
        &report(&collapsed, json!({ "analysis": "classes", "numeric": ["x"], "classes": [1, 2], "covariance": ["V"] })),
        &["collapsed", "recommended"],
    );
}

#[test]
fn a_chart_has_its_values_as_a_table_and_on_hover() {
    let session = run(",x,y\na,60,40\nb,40,60", json!({ "analysis": "crosstab" }));
    let Some(Block::Figure { chart, .. }) =
        blocks(&session, Language::En).into_iter().find(|block| matches!(block, Block::Figure { .. }))
    else {
        panic!("no chart")
    };
    assert_eq!(chart.table("").rows[0].cells, ["a", "60 ▲", "40 ▼"]);
    let drawing = Drawing::new(&chart, 360.0, Theme::Light, &guess_width);
    assert!(
        drawing.region_at(350.0, drawing.height - 10.0).unwrap().hint.starts_with("b × y\n60 cases, 50.0 expected")
    );
}

#[test]
fn an_ab_test_leads_with_its_rates() {
    assert_says(
        &table(",Yes,No\nA,120,1880\nB,190,1810"),
        &["weak association", "“Yes” is 9.5% in “B” against 6.0% in “A”"],
    );
    assert_says(&table(",Yes,No\nA,120,1880\nB,147,1853"), &["no clear evidence", "It is borderline"]);
}

#[test]
fn a_split_that_undoes_or_reverses_an_association_is_said_first() {
    let split = |counts: [u32; 8]| {
        let row = |at: usize| {
            format!(
                "{},{},{},{}\n",
                ["small", "large"][at / 4],
                ["open", "keyhole"][at / 2 % 2],
                ["cured", "not"][at % 2],
                counts[at]
            )
        };
        let text = format!("stone,surgery,result,n\n{}", (0..8).map(row).collect::<String>());
        report(&text, json!({ "analysis": "crosstab", "rows": "surgery", "columns": "result", "split": "stone" }))
    };
    // Charig and others' kidney stones, at ten times their number.
    assert_says(
        &split([810, 60, 2340, 360, 1920, 710, 550, 250]),
        &[
            "runs the other way in “small” (86.7% against 93.1%) and “large” (68.8% against 73.0%)",
            "repeated within each level",
        ],
    );
    assert_says(&split([90, 10, 900, 100, 500, 500, 50, 50]), &["in none of the 2 groups"]);
    assert_says(&split([90, 10, 50, 50, 90, 10, 50, 50]), &["both groups show an association too"]);
}

#[test]
fn a_scan_says_how_strong_each_association_is_and_what_it_passed_over() {
    let row = |at: usize| {
        format!(
            "a{},b{},c{},{at}.5\n",
            at % 2,
            (at % 2) * usize::from(at % 10 < 9),
            usize::from(at % 50 == 2 || at % 4 < 2)
        )
    };
    let text = format!("a,b,c,x\n{}", (0..40_000).map(row).collect::<String>());
    let report = report(&text, json!({ "analysis": "crosstab", "scan": true }));
    assert_says(&report, &[">strong</td>", ">slight</td>", "not compared: “x”", "Holm's adjustment"]);
}

#[test]
fn two_answers_give_each_finding_once() {
    let report = table("plan\\churned,No,Yes\nBasic,5597,1917\nFree,9364,4946\nPro,6920,1356");
    assert_says(
        &report,
        &["In “Free”, “churned” is “Yes” in 35% of cases", "In “Pro”, “churned” is “Yes” in 16% of cases"],
    );
    assert_eq!(report.matches("% of cases, against").count(), 2);
}

#[test]
fn the_chart_of_gaps_has_the_largest_ones() {
    let session = run(&fixture("reference/tables/occupational_status.csv"), json!({ "analysis": "crosstab" }));
    let charts = blocks(&session, Language::En).into_iter().filter_map(|block| match block {
        Block::Figure { title, chart, .. } if title.contains("largest gaps") => Some(chart.table("")),
        _ => None,
    });
    let shown: Vec<String> = charts.flat_map(|table| table.rows).map(|row| row.cells[0].clone()).collect();
    assert!(shown.len() == 20 && shown[0].ends_with("6 × column 6"), "{shown:?}");
}

#[test]
fn em_is_replayed_from_a_poor_guess_to_the_fit() {
    let faithful = fixture("reference/mixtures/faithful.csv");
    let curves = |step: usize, section: SectionId| {
        let session = run(
            &faithful,
            json!({ "analysis": "classes", "numeric": ["waiting"], "classes": [2], "covariance": ["V"], "step": step }),
        );
        let blocks = session.document(Language::En).unwrap().section(section);
        let Some(Block::Figure { chart: Chart::Plot(plot), .. }) =
            blocks.into_iter().find(|block| matches!(block, Block::Figure { .. }))
        else {
            panic!("no curves")
        };
        let peak =
            |class: usize| plot.layers[1 + class].points.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0;
        [peak(0), peak(1)]
    };
    let fitted = curves(0, SectionId::Profiles);
    let distances = [0, 2, 10, 50]
        .map(|step| curves(step, SectionId::Search))
        .map(|[a, b]| (a - fitted[0]).abs() + (b - fitted[1]).abs());
    assert!(distances[0] > 5.0 && distances.is_sorted_by(|a, b| a > b) && distances[3] < 0.01, "{distances:?}");
}

#[test]
fn a_split_owns_up_to_the_cases_that_it_leaves_out() {
    let text = "s,a,b,n\ng1,x,p,50\ng1,x,q,50\ng1,y,p,50\ng1,y,q,50\ng2,x,p,50\ng2,x,q,50\ng2,y,p,50\ng2,y,q,50\ng3,x,p,9\n,x,p,200\n,y,q,200";
    let report = report(text, json!({ "analysis": "crosstab", "rows": "a", "columns": "b", "split": "s" }));
    assert_says(&report, &["could not be analysed: 1", "leave out 400 cases with no “s”"]);
    assert!(!report.contains("accounts for it"));
}

#[test]
fn the_climb_on_view_is_the_replayed_run() {
    let settings =
        json!({ "analysis": "classes", "numeric": ["waiting"], "classes": [2], "covariance": ["V"], "step": 5 });
    let session = run(&fixture("reference/mixtures/faithful.csv"), settings);
    let climb = blocks(&session, Language::En).into_iter().find_map(|block| match block {
        Block::Figure { title, chart: Chart::Plot(plot), .. } if title.contains("by iteration") => Some(plot.layers),
        _ => None,
    });
    let [run, step] = &climb.unwrap()[..] else { panic!("the step is not marked") };
    assert_eq!(step.points, [run.points[5]]);
    // mclust's log-likelihood for this model.
    assert!((run.points.last().unwrap().1 + 1034.002).abs() < 0.01, "{:?}", run.points.last());
}

#[test]
fn a_chart_of_answers_names_each_question_once_and_in_full() {
    let question = |item: usize| format!("How often in the last twelve months did you do thing number {item}?");
    let header = (1..=3).map(question).collect::<Vec<_>>().join(",");
    let text = format!(
        "{header}\n{}",
        "Never,Never,Never\nOften,Often,Often\nOften,Rarely,Often\nRarely,Never,Rarely\n".repeat(30)
    );
    let session = run(&text, json!({ "analysis": "classes", "classes": [2] }));
    let section = session.document(Language::En).unwrap().section(SectionId::Profiles);
    let Some(Block::Figure { chart, .. }) = section.last() else { panic!("no chart") };
    let svg = Drawing::titled(chart, ["", ""], 800.0, Theme::Light, &guess_width).svg();
    assert_eq!((svg.matches(&question(2)).count(), svg.contains('…')), (1, false));
    assert_eq!(chart.table("").rows[4].cells[0], format!("{}: Rarely", question(2)));
}

#[test]
fn a_narrow_table_keeps_its_arrows() {
    let session = run(
        ",a,b,c,d,e,f,g\nx,1900,1000,1000,1000,1000,1000,1000\ny,1000,1900,1000,1000,1000,1000,1000",
        json!({ "analysis": "crosstab" }),
    );
    let Some(Block::Figure { chart, .. }) =
        blocks(&session, Language::En).into_iter().find(|block| matches!(block, Block::Figure { .. }))
    else {
        panic!("no chart")
    };
    let arrows =
        |width| Drawing::titled(&chart, ["", ""], width, Theme::Light, &guess_width).svg().matches(['▲', '▼']).count();
    assert_eq!((arrows(330.0), arrows(900.0)), (6, 6));
}

#[test]
fn a_weighted_table_gives_its_real_cases_and_its_questions() {
    let rows = "yes,no,0.5\nno,yes,2\nyes,yes,1\nno,no,0.7\nno,yes,1\n".repeat(40);
    let report = report(
        &format!("q1,q2,w\nDo you smoke?,Do you run?,Weight\n{rows}"),
        json!({ "analysis": "crosstab", "weight": "w" }),
    );
    assert_says(&report, &["between “Do you smoke?” and “Do you run?”", "With 200 cases", "Weighted counts."]);
}

#[test]
fn the_largest_model_tried_is_not_called_the_best_there_is() {
    let election = fixture("reference/mixtures/election.csv");
    let items: Vec<&str> = election.split([',', '\n']).take(12).collect();
    let report = report(&election, json!({ "analysis": "classes", "categorical": items, "classes": [1, 2] }));
    assert_says(&report, &["at least 2 classes to describe"]);
}

#[test]
fn at_least_so_many_groups_is_not_said_beside_a_close_runner_up() {
    let noise = "x,x,y\nx,y,x\ny,x,x\nx,y,y\ny,x,y\ny,y,x\n".repeat(5);
    let answer = |times: usize| {
        let text = format!("a,b,c\n{noise}{}", "x,x,x\ny,y,y\n".repeat(times));
        words(&run(&text, json!({ "analysis": "classes", "classes": [1, 2] })), SectionId::Answer)
    };
    let close: Vec<String> =
        (10..30).map(answer).filter(|text| text.contains("with 1 class, is close behind")).collect();
    assert!(!close.is_empty());
    assert!(close.iter().all(|text| text.contains("best described by 2")), "{close:?}");
    assert_says(&answer(40), &["at least 2 classes to describe"]);
}
