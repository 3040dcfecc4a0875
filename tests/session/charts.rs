//! Where a chart's labels stand, and that they can be read and told apart.

use latentable::chart::{Drawing, Theme, guess_width};
use latentable::report::figure::{Axis, Dot, Dots, Grid, Ink, Mosaic, Stack, Stacks, Tile};
use latentable::report::{Block, Chart, Language, SectionId};
use serde_json::json;

use crate::common::*;

const WIDTHS: [f64; 2] = [340.0, 760.0];
const AGREE: [&str; 7] = [
    "Strongly disagree",
    "Disagree",
    "Somewhat disagree",
    "Neither agree nor disagree",
    "Somewhat agree",
    "Agree",
    "Strongly agree",
];

struct Text {
    text: String,
    x: f64,
    y: f64,
    is_turned: bool,
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

fn pixels(units: &str) -> f64 {
    units.parse::<f64>().unwrap() / latentable::chart::SUBPIXELS
}

/// In the order in which they are drawn.
fn texts(drawing: &Drawing) -> Vec<Text> {
    let text = |element: &str| {
        let (tag, rest) = element.split_once('>').unwrap();
        let (x, y) = (pixels(attribute(tag, "x")), pixels(attribute(tag, "y")));
        Text { text: rest.split('<').next().unwrap().trim().into(), x, y, is_turned: tag.contains("rotate(") }
    };
    drawing.svg().split("<text").skip(1).map(text).collect()
}

/// Whether the label is there in full, on however many lines.
fn shows(drawing: &Drawing, label: &str) -> bool {
    let all: String = texts(drawing).iter().map(|text| text.text.replace(' ', "")).collect();
    all.contains(&label.replace(' ', ""))
}

fn draw(chart: &Chart, width: f64) -> Drawing {
    Drawing::new(chart, width, Theme::Light, &guess_width)
}

fn grid(rows: &[&str], columns: &[&str]) -> Grid {
    let tile = |cell: usize| Tile { hint: (cell % columns.len()).to_string(), ..Tile::default() };
    let [rows, labels] = [rows, columns].map(|side| side.iter().map(|label| label.to_string()).collect::<Vec<_>>());
    let tiles = (0..rows.len() * labels.len()).map(tile).collect();
    Grid { sides: Default::default(), rows, headings: Vec::new(), columns: labels, tiles, keys: Vec::new() }
}

fn mosaic(rows: &[&str], columns: &[&str]) -> Chart {
    let sizes = (0..rows.len() * columns.len()).map(|cell| (1 + cell * cell % 11) as f64).collect();
    Chart::Mosaic(Mosaic { grid: grid(rows, columns), sizes })
}

fn dots(labels: &[&str]) -> Dots {
    let dot = |row: usize| Dot { ink: Ink::Text, value: row as f64, interval: None, text: Default::default() };
    let rows = labels.iter().enumerate().map(|(row, label)| (label.to_string(), vec![dot(row)])).collect();
    Dots { axis: Axis::default(), rows, headings: Vec::new(), keys: Vec::new(), joined: false }
}

/// Every kind of chart that has the labels, once for each place where it can have them.
fn charts_with(labels: &[&str]) -> Vec<Chart> {
    let owned: Vec<String> = labels.iter().map(|label| label.to_string()).collect();
    let stack = |name: &str, levels: &[String], panels: usize| Stack {
        name: name.into(),
        levels: levels.iter().map(|level| (Ink::Muted, level.clone())).collect(),
        shares: vec![vec![1.0 / levels.len() as f64; levels.len()]; panels],
    };
    let (two, one) = (["x", "y"], vec!["x".to_string()]);
    vec![
        Chart::Grid(grid(labels, &two)),
        Chart::Grid(grid(&two, labels)),
        mosaic(labels, &two),
        mosaic(&two, labels),
        Chart::Dots(dots(labels)),
        Chart::Stacks(Stacks { panels: one.clone(), items: labels.iter().map(|name| stack(name, &one, 1)).collect() }),
        Chart::Stacks(Stacks { panels: one.clone(), items: vec![stack("x", &owned, 1)] }),
        Chart::Stacks(Stacks { panels: owned.clone(), items: vec![stack("x", &one, owned.len())] }),
    ]
}

#[test]
fn a_line_leads_from_each_heading_of_a_mosaic_to_its_tile() {
    let rows = "high,1,0,1,7,14,12,1\nmiddle,9,27,60,93,46,8,2\nlow,20,30,9,3,1,0,0";
    assert_headings_lead_to_high(&format!(",c1,c2,c3,c4,c5,c6,c7\n{rows}"));
    // A top row of two cases is too thin to tell the columns by.
    assert_headings_lead_to_high(&format!(",c1,c2,c3,c4,c5,c6,c7\ntop,1,0,0,0,0,0,1\n{rows}"));
}

fn assert_headings_lead_to_high(text: &str) {
    let blocks = blocks(&run(text, json!({ "analysis": "crosstab" })), Language::En);
    let chart = blocks.iter().find_map(|block| match block {
        Block::Figure { chart: chart @ Chart::Mosaic(_), .. } => Some(chart),
        _ => None,
    });
    for width in WIDTHS {
        let drawing = draw(chart.unwrap(), width);
        let (texts, svg) = (texts(&drawing), drawing.svg());
        let find = |label: &str| texts.iter().find(|text| text.text == label).expect(label);
        let ends = |line: &str| {
            let xs: Vec<f64> =
                attribute(line, "points").split_whitespace().map(|at| pixels(at.split(',').next().unwrap())).collect();
            let bottom = pixels(attribute(line, "points").trim().rsplit(',').next().unwrap());
            (xs[0], (xs[xs.len() - 1], bottom))
        };
        let leaders: Vec<_> = svg.split("<polyline").skip(1).map(ends).collect();
        for label in (1..=7).map(|column| format!("c{column}")) {
            let x = find(&label).x;
            let (_, (x, y)) = leaders.iter().find(|(start, _)| (start - x).abs() < 1.0).expect("a line from it");
            let hint = &drawing.region_at(*x, y + 1.0).unwrap().hint;
            assert!(hint.starts_with(&format!("high × {label}\n")), "{label} points at {hint} at {width} px");
        }
    }
}

#[test]
fn the_labels_of_an_agreement_scale_are_whole_in_every_chart() {
    let japanese =
        ["まったくそう思わない", "あまりそう思わない", "どちらともいえない", "ややそう思う", "とてもそう思う"];
    for labels in [&AGREE[..], &japanese] {
        for (kind, chart) in charts_with(labels).iter().enumerate() {
            for width in WIDTHS {
                let drawing = draw(chart, width);
                assert!(!drawing.svg().contains('…'), "chart {kind} at {width} px");
                assert!(labels.iter().all(|label| shows(&drawing, label)), "chart {kind} at {width} px");
            }
        }
    }
}

#[test]
fn labels_that_must_be_cut_keep_the_words_in_which_they_differ() {
    let (subjects, padding) = (["price", "delivery", "quality", "support"], "on the whole and all in all ".repeat(20));
    let questions = subjects.map(|subject| format!("How good, {padding}is the {subject} {padding}in your view?"));
    for (kind, chart) in charts_with(&questions.each_ref().map(String::as_str)).iter().enumerate() {
        for width in WIDTHS {
            let drawing = draw(chart, width);
            assert!(subjects.iter().all(|subject| shows(&drawing, subject)), "chart {kind} at {width} px");
        }
    }
}

#[test]
fn vertical_japanese_is_stacked_upright() {
    let labels: Vec<String> =
        "甲乙丙丁戊己庚辛壬癸".chars().map(|letter| format!("{letter}の温泉や露天風呂")).collect();
    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    for chart in [Chart::Grid(grid(&["x", "y"], &labels)), mosaic(&["x", "y"], &labels)] {
        let texts = texts(&draw(&chart, 340.0));
        assert!(texts.iter().all(|text| !text.is_turned));
        let first = &texts[..labels[0].chars().count()];
        assert_eq!(first.iter().map(|text| text.text.as_str()).collect::<String>(), labels[0]);
        assert!(first.windows(2).all(|pair| pair[0].x == pair[1].x && pair[1].y >= pair[0].y + 12.0));
    }
}

#[test]
fn narrow_columns_and_thin_rows_keep_their_labels() {
    let columns: Vec<String> = ('A'..='T').map(|letter| format!("Brand {letter}")).collect();
    let (rows, columns) = (["North", "South", "West"], columns.iter().map(String::as_str).collect::<Vec<_>>());
    let sizes = [vec![500.0; 20], vec![1.0; 40]].concat();
    for chart in [Chart::Grid(grid(&rows, &columns)), Chart::Mosaic(Mosaic { grid: grid(&rows, &columns), sizes })] {
        let drawing = draw(&chart, 340.0);
        assert!(rows.iter().chain(&columns).all(|label| shows(&drawing, label)));
    }
}

#[test]
fn the_parts_of_a_high_chart_have_every_row_once_with_its_heading_and_one_axis() {
    let labels: Vec<String> = (0..90).map(|row| format!("row {row}")).collect();
    let headings = vec![(0, "First question".into()), (50, "Second question".into())];
    let chart = Chart::Dots(Dots { headings, ..dots(&labels.iter().map(String::as_str).collect::<Vec<_>>()) });
    let parts = Drawing::in_parts(&chart, 720.0, 900.0, &guess_width);
    assert!(parts.len() == 3 && parts.iter().all(|part| part.height <= 900.0));
    let those = |part: &Drawing, is_wanted: fn(&str) -> bool| -> Vec<String> {
        texts(part).into_iter().map(|text| text.text).filter(|text| is_wanted(text)).collect()
    };
    assert_eq!(parts.iter().flat_map(|part| those(part, |text| text.starts_with("row"))).collect::<Vec<_>>(), labels);
    let headings: Vec<_> = parts.iter().map(|part| those(part, |text| text.ends_with("question")).join(", ")).collect();
    assert_eq!(headings, ["First question", "First question, Second question", "Second question"]);
    let ticks: Vec<_> = parts.iter().map(|part| those(part, |text| text.parse::<f64>().is_ok())).collect();
    assert!(ticks[0].len() > 2 && ticks.iter().all(|own| *own == ticks[0]));
}

#[test]
fn a_heat_map_has_each_question_in_full_over_its_answers() {
    let questions = ["a baby", "unruly children", "a large dog"]
        .map(|what| format!("In general is it rude to knowingly bring {what} along with you on a plane?"));
    let rows =
        ["no,no,no\n", "very,very,very\n", "a little,no,a little\n", "very,a little,no\n"].map(|row| row.repeat(30));
    let text = format!("{}\n{}", questions.join(","), rows.concat());
    let session = run(&text, json!({ "analysis": "classes", "classes": [2], "profile": "heat" }));
    let chart = section(&session, SectionId::Profiles).into_iter().find_map(|block| match block {
        Block::Figure { chart: chart @ Chart::Grid(_), .. } => Some(chart),
        _ => None,
    });
    let chart = chart.unwrap();
    for width in WIDTHS {
        assert!(questions.iter().all(|question| shows(&draw(&chart, width), question)), "at {width}");
    }
    assert!(format!("{:?}", chart.table("")).contains(&format!("{}: very", questions[1])));
}
