//! The decisions that reading took. One that can go either way is reported whichever way it went, with
//! `applied`, so that it can be changed again.

use strum::IntoStaticStr;

use super::{Decimal, ReadSettings, Shape};

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "camelCase")]
pub enum ReadNotice {
    Encoding {
        name: String,
    },
    SheetChosen {
        name: String,
        others: Vec<String>,
    },
    TitleSkipped {
        rows: usize,
        first: String,
    },
    NotesSkipped {
        rows: usize,
        first: String,
        applied: bool,
    },
    NoHeader,
    HeaderRows {
        rows: usize,
    },
    DecimalMark {
        mark: Decimal,
        example: String,
        sure: bool,
    },
    ShapeGuessed {
        shape: Shape,
        sure: bool,
    },
    RowsPadded {
        rows: usize,
        first: usize,
    },
    LabelsNumbered {
        rows: usize,
        columns: usize,
    },
    /// The labels of the rows and columns that are totals.
    Totals {
        labels: Vec<String>,
        applied: bool,
        sure: bool,
    },
    TotalsDiffer {
        label: String,
    },
    EqualsSum {
        label: String,
    },
    EmptyAsZero {
        cells: usize,
        sure: bool,
    },
    PartOfWhole {
        part: String,
        whole: String,
        applied: bool,
    },
    PercentagesIgnored,
    /// Stars, arrows or letters after the counts.
    FlagsIgnored {
        example: String,
    },
    /// `sign` is the text that suggests money or measurements in place of counts.
    MayBeAmounts {
        sign: String,
    },
    /// Rows or columns such as expected counts and means.
    StatisticsIgnored {
        names: Vec<String>,
    },
    /// Percentages were multiplied by the row or column `base`. It is sure if their rounding hides no case.
    CountsFromShares {
        base: String,
        are_marked: bool,
        sure: bool,
    },
    RemarksIgnored {
        columns: Vec<String>,
    },
    /// Nested labels became one. `headings` are the rows that only headed others.
    LabelsJoined {
        example: String,
        headings: Vec<String>,
    },
    /// Two labels over one column of counts became the two sides.
    Unstacked,
    /// Groups of rows or of columns, each with its labels, that seem to hold the same cases.
    RepeatedCases {
        groups: Vec<(String, Vec<String>)>,
        in_rows: bool,
    },
    UnansweredLevel {
        label: String,
        in_rows: bool,
        applied: bool,
    },
    Renamed {
        names: Vec<String>,
    },
    BlankRows {
        rows: usize,
    },
    RepeatedHeader {
        rows: usize,
    },
    ColumnsIgnored {
        reason: Unfit,
        columns: Vec<String>,
    },
    MissingMarkers {
        markers: Vec<String>,
        columns: Vec<String>,
        applied: bool,
    },
    MarkerIsAnswer {
        columns: Vec<String>,
        applied: bool,
    },
    SuspectedCodes {
        codes: Vec<(String, Vec<f64>)>,
        applied: bool,
    },
    TextAmongNumbers {
        texts: Vec<(String, Vec<String>)>,
        applied: bool,
    },
    SpellingsMerged {
        columns: Vec<String>,
        applied: bool,
    },
    ValueLabels,
    TickBoxes {
        columns: Vec<String>,
        applied: bool,
    },
    MultiSelect {
        column: String,
        split_at: String,
        applied: bool,
    },
    CountColumn {
        column: String,
        applied: bool,
        sure: bool,
    },
    PossibleWeight {
        column: String,
        applied: bool,
    },
    RowsLeftOut {
        filtered: usize,
        without_weight: usize,
    },
}

/// Why a column is no item for an analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    Identifier,
    Date,
    FreeText,
    Metadata,
    /// Percentages beside a column of frequencies.
    Share,
    Empty,
}

impl ReadNotice {
    /// Whether a wrong guess here would change the answer, and the user has not yet settled it.
    pub fn is_doubt(&self, settings: &ReadSettings) -> bool {
        use ReadNotice::*;
        let open = match self {
            DecimalMark { sure, .. }
            | ShapeGuessed { sure, .. }
            | Totals { sure, .. }
            | CountsFromShares { sure, .. }
            | EmptyAsZero { sure, .. }
            | CountColumn { sure, .. } => !sure,
            UnansweredLevel { applied, .. }
            | PartOfWhole { applied, .. }
            | MarkerIsAnswer { applied, .. }
            | SuspectedCodes { applied, .. }
            | TextAmongNumbers { applied, .. }
            | TickBoxes { applied, .. }
            | MultiSelect { applied, .. }
            | PossibleWeight { applied, .. } => !applied,
            TotalsDiffer { .. } => settings.totals.is_none(),
            RepeatedCases { in_rows: true, .. } => settings.row_levels.leave_out.is_empty(),
            RepeatedCases { .. } => settings.column_levels.leave_out.is_empty(),
            RowsPadded { .. } => !settings.pad_rows,
            MayBeAmounts { .. } => true,
            _ => false,
        };
        open && !settings.answered.contains(&self.key())
    }

    /// Adds one column's notice to those of the others, as part of a like one if there is one.
    pub(super) fn add_to(mut self, notices: &mut Vec<ReadNotice>) {
        use ReadNotice::*;
        for known in notices.iter_mut() {
            match (known, &mut self) {
                (ValueLabels, ValueLabels) => {}
                (DecimalMark { mark: a, sure, .. }, DecimalMark { mark: b, sure: also, .. })
                    if a == b && sure == also => {}
                (ColumnsIgnored { reason: a, columns }, ColumnsIgnored { reason: b, columns: more }) if a == b => {
                    columns.append(more)
                }
                (MarkerIsAnswer { columns, applied: a }, MarkerIsAnswer { columns: more, applied: b })
                | (SpellingsMerged { columns, applied: a }, SpellingsMerged { columns: more, applied: b })
                | (TickBoxes { columns, applied: a }, TickBoxes { columns: more, applied: b })
                    if a == b =>
                {
                    columns.append(more)
                }
                (SuspectedCodes { codes, applied: a }, SuspectedCodes { codes: more, applied: b }) if a == b => {
                    codes.append(more)
                }
                (TextAmongNumbers { texts, applied: a }, TextAmongNumbers { texts: more, applied: b }) if a == b => {
                    texts.append(more)
                }
                (
                    MissingMarkers { markers, columns, applied: a },
                    MissingMarkers { markers: others, columns: more, applied: b },
                ) if a == b => {
                    columns.append(more);
                    others.retain(|marker| !markers.contains(marker));
                    markers.append(others);
                }
                _ => continue,
            }
            return;
        }
        notices.push(self);
    }

    /// What `answered` holds for this notice: its code, and its subject if it can come more than once.
    pub fn key(&self) -> String {
        use ReadNotice::*;
        let code: &str = self.into();
        match self {
            MultiSelect { column, .. } | PossibleWeight { column, .. } => format!("{code}:{column}"),
            UnansweredLevel { in_rows, .. } | RepeatedCases { in_rows, .. } => {
                format!("{code}:{}", if *in_rows { "rows" } else { "columns" })
            }
            _ => code.into(),
        }
    }
}
