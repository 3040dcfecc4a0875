//! All that the page's "what was read" view shows. Its cost does not depend on the number of rows.

use serde::Serialize;
use tsify::Tsify;

use super::{Decision, amount, choices, plural};
use crate::data::{Axis, Content, CountTable, Dataset, Kind, Records, Separator, Shape, Source, Variable};
use crate::report::Language;
use crate::report::tr;
use crate::study::{Analysis, Settings};

/// The levels listed for one column, and the rows and columns shown of a table of counts.
const MOST_LEVELS_SHOWN: usize = 200;
const MOST_SHOWN: usize = 30;

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    pub summary: String,
    pub shape: Shape,
    pub cases: f64,
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub separator: Separator,
    /// The first rows of the input as written, of unequal lengths. `top[0]` is row 1.
    pub top: Vec<Vec<String>>,
    /// The row at which the table starts, from 1, and how many of its rows are headers.
    pub first_row: usize,
    pub header_rows: usize,
    /// Of a table of counts: the top left of its counts, and its two sides.
    pub counts: Vec<Vec<f64>>,
    pub row_side: Option<SidePreview>,
    pub column_side: Option<SidePreview>,
    /// Of records.
    pub variables: Vec<ColumnPreview>,
    pub count: Option<String>,
    pub weight: Option<String>,
    /// The columns that a cross table and a class analysis would use under these settings.
    pub sides: [Option<String>; 2],
    pub categorical_items: Vec<String>,
    pub numeric_items: Vec<String>,
    /// The doubts come first.
    pub notices: Vec<Decision>,
    /// Whether a doubt is open. A host that can ask does so before it analyses; the command warns instead.
    pub has_doubts: bool,
    /// The analysis that needs no choice: that of a table of counts, or of one column of numbers.
    pub only_analysis: Option<Analysis>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct LevelCount {
    pub label: String,
    pub count: f64,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct SidePreview {
    pub name: Option<String>,
    pub ordered: bool,
    pub levels: Vec<LevelCount>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ColumnPreview {
    pub name: String,
    pub label: Option<String>,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub ordered: bool,
    pub missing: f64,
    /// Of a categorical column. A level that only filtered rows have is listed with 0.
    pub levels: Vec<LevelCount>,
    /// How many there are, listed or not.
    pub level_count: usize,
    pub mean: Option<f64>,
}

pub fn preview(source: &Source, dataset: &Dataset, settings: &Settings, language: Language) -> Preview {
    let decisions = dataset.notices.iter().map(|notice| choices::decision(notice, &settings.reading, language));
    let (mut notices, settled): (Vec<_>, Vec<_>) = decisions.partition(|decision| decision.doubt);
    let has_doubts = !notices.is_empty();
    notices.extend(settled);
    let mut preview = Preview {
        summary: String::new(),
        shape: dataset.shape(),
        cases: dataset.cases(),
        sheets: source.sheets().to_vec(),
        sheet: source.sheet().map(String::from),
        separator: dataset.layout.separator,
        top: dataset.layout.top.clone(),
        first_row: dataset.layout.first_row,
        header_rows: dataset.layout.header_rows,
        counts: Vec::new(),
        row_side: None,
        column_side: None,
        variables: Vec::new(),
        count: None,
        weight: None,
        sides: [None, None],
        categorical_items: Vec::new(),
        numeric_items: Vec::new(),
        notices,
        has_doubts,
        only_analysis: None,
    };
    if let Content::Counts(table) = &dataset.content {
        preview.show_counts(table, language);
    } else if let Some(records) = dataset.records() {
        preview.show_records(records, settings, language);
    }
    preview
}

impl Preview {
    fn show_counts(&mut self, table: &CountTable, language: Language) {
        let (rows, columns, cases) = (table.rows.labels.len(), table.columns.labels.len(), amount(self.cases));
        self.summary = tr!(
            language,
            "Table of counts, {rows} × {columns}, n = {cases}",
            "{rows}行 × {columns}列の分割表（n = {cases}）"
        );
        let side = |axis: &Axis, sums: Vec<f64>| {
            let levels = axis.labels.iter().zip(sums).map(|(label, count)| LevelCount { label: label.clone(), count });
            Some(SidePreview { name: axis.name.clone(), ordered: axis.ordered, levels: levels.collect() })
        };
        self.only_analysis = Some(Analysis::Crosstab);
        self.row_side = side(&table.rows, table.row_sums());
        self.column_side = side(&table.columns, table.column_sums());
        self.counts =
            table.counts.chunks(columns).take(MOST_SHOWN).map(|row| row[..columns.min(MOST_SHOWN)].to_vec()).collect();
    }

    fn show_records(&mut self, records: &Records, settings: &Settings, language: Language) {
        let (rows, columns, cases) = (records.len(), records.variables().len(), amount(self.cases));
        self.summary = match language {
            Language::En => format!("{} of {}", plural(rows, "row"), plural(columns, "column")),
            Language::Ja => format!("{}行 × {}列のデータ", amount(rows as f64), amount(columns as f64)),
        };
        if self.cases != rows as f64 || records.count_column().is_some() {
            self.summary += &tr!(language, ", n = {cases}", "（n = {cases}）");
        }
        self.variables = records.variables().iter().map(column).collect();
        self.count = records.count_column().map(String::from);
        self.weight = records.weight_column().map(String::from);
        self.sides = settings.table.side_names(records).map(|name| name.map(String::from));
        (self.categorical_items, self.numeric_items) = settings.classes.item_names(records);
        let is_one_number = records.variables().len() == 1 && self.numeric_items.len() == 1;
        self.only_analysis = (is_one_number && settings.analysis == Analysis::Describe).then_some(Analysis::Classes);
    }
}

fn column(variable: &Variable) -> ColumnPreview {
    let levels = if variable.kind == Kind::Categorical { &variable.summary.levels[..] } else { &[] };
    let shown = levels.iter().take(MOST_LEVELS_SHOWN);
    ColumnPreview {
        name: variable.name.clone(),
        label: variable.label.clone(),
        kind: variable.kind,
        ordered: variable.ordered,
        missing: variable.summary.missing,
        levels: shown.map(|(label, count)| LevelCount { label: label.clone(), count: *count }).collect(),
        level_count: levels.len(),
        mean: variable.summary.mean,
    }
}
