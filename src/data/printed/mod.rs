//! Tables meant for the eye: Markdown, and what R, pandas and their like print. All are rewritten as separated text.
//!
//! `lines` takes away the frame. `panels` finds the parts that a console printed one under another, `division` the
//! cells of each part, with `alignment` and `columns` if a program aligned it and `typed` if a person did.
//! `lists` reads vectors and arrays.

mod alignment;
mod columns;
mod division;
mod lines;
mod lists;
mod panels;
mod typed;

pub(super) use lines::{first_omission, has_columns_between_bars, without_frame};

use super::number::is_number;
use super::text::trim;
use super::words::is_value;
use division::Panel;

/// The text with tabs between its cells, and the rows at which further tables start. Lines around a table stay whole.
pub(super) fn with_tabs(text: &str) -> (String, Vec<usize>) {
    let text = lines::without_bars(text);
    let lines = lines::of(&text);
    if let Some(list) = lists::with_tabs(&lines) {
        return (list, Vec::new());
    }
    let Some(tables) = panels::tables(&lines).or_else(|| Some(vec![Panel::of(&lines)?])) else {
        return (lines.join("\n"), Vec::new());
    };
    let (mut plain, mut starts, mut row) = (String::with_capacity(text.len()), Vec::new(), 1);
    for table in tables {
        starts.extend((row > 1).then_some(row));
        row += table.lines.len();
        table.lines.iter().for_each(|line| plain.extend([line, "\n"]));
    }
    (plain, starts)
}

/// Whether it is a list of numbers, whose commas divide no columns.
pub(super) fn is_list(sample: &str) -> bool {
    lists::with_tabs(&lines::of(sample)).is_some()
}

/// The share of lines that spaces divide evenly; 0 if they may as well be answers of several words.
pub(super) fn evenness(sample: &str) -> f64 {
    let sample = lines::without_bars(sample);
    let mut lines = lines::of(&sample);
    lines.retain(|line| line.len() < 1 << 17);
    if panels::has_several(&lines) {
        return 1.0;
    }
    let Some(panel) = Panel::of(&lines) else { return 0.0 };
    lines.retain(|line| !trim(line).is_empty());
    let (rows, suited) = (panel.rows().map(|row| row.split('\t').collect()).collect::<Vec<Vec<&str>>>(), panel.suited);
    let share = |test: &dyn Fn(&&Vec<&str>) -> bool| rows.iter().filter(test).count() as f64 / rows.len().max(1) as f64;
    let two_values = share(&|row| row.iter().filter(|cell| is_value(cell)).count() >= 2) >= 0.5;
    let laid_out = lines.iter().filter(|line| line.trim_end().contains("  ") || line.contains("\" ")).count();
    let every_line = suited == lines.len()
        && (suited >= 5 && panel.cells >= 3 || share(&|row| row.iter().any(|cell| is_number(cell))) >= 0.5);
    let table_lines = lines.iter().filter(|line| !lines::is_aside(line)).count().max(1);
    let evenness = suited as f64 / table_lines as f64;
    let counts_alone = lines.len() == 1 && rows.iter().flatten().all(|cell| is_number(cell));
    // Answers such as `18 to 29` have the same word in the middle.
    let middle =
        |row: &Vec<&str>| row.get(1).filter(|word| row.len() > 2 && !is_value(word)).map(|word| word.to_string());
    let are_phrases = laid_out == 0
        && rows.len() > 2
        && rows.iter().all(|row| middle(row).is_some() && middle(row) == middle(&rows[0]));
    let divided = !are_phrases && (suited >= 2 || counts_alone) && (two_values || laid_out * 2 > suited || every_line);
    if divided && evenness >= 0.5 { evenness } else { 0.0 }
}
