//! The ways to answer a doubt or undo a decision, each as the whole new settings.

use serde::Serialize;
use tsify::Tsify;

use crate::data::{Code, Decimal, Kind, LevelSettings, ReadNotice, ReadSettings, Shape, Unfit, VariableSettings};
use crate::report::tr;
use crate::report::{Language, Worded};

/// A notice or an error, with what the user can do about it.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Decision {
    pub code: String,
    pub message: String,
    /// Whether to ask before running an analysis.
    pub doubt: bool,
    /// The first changes the reading. A doubt's last choice confirms it as it is.
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Choice {
    pub label: String,
    pub settings: ReadSettings,
}

/// Gathers choices that each change the same settings.
pub(super) struct Offer<'a> {
    pub settings: &'a ReadSettings,
    pub language: Language,
    pub choices: Vec<Choice>,
}

impl Offer<'_> {
    pub fn add(&mut self, english: &str, japanese: &str, change: &dyn Fn(&mut ReadSettings)) {
        self.add_labelled(self.language.pick(english, japanese).into(), change);
    }

    fn add_labelled(&mut self, label: String, change: &dyn Fn(&mut ReadSettings)) {
        let mut settings = self.settings.clone();
        change(&mut settings);
        settings.variables.retain(|_, chosen| *chosen != VariableSettings::default());
        self.choices.push(Choice { label, settings });
    }

    /// The opposite of what holds now: `on` if it is not applied, `off` if it is.
    fn toggle(&mut self, applied: bool, on: [&str; 2], off: [&str; 2], set: &dyn Fn(&mut ReadSettings, bool)) {
        let [english, japanese] = if applied { off } else { on };
        self.add(english, japanese, &|settings| set(settings, !applied));
    }

    fn for_columns(
        &mut self,
        [english, japanese]: [&str; 2],
        columns: &[String],
        change: &dyn Fn(&mut VariableSettings),
    ) {
        self.add(english, japanese, &|settings| columns.iter().for_each(|name| change(variable(settings, name))));
    }

    fn toggle_missing(&mut self, applied: bool, codes: &[(&String, Vec<Code>)]) {
        self.toggle(applied, AS_MISSING, AS_ANSWERS, &|settings, on| {
            for (column, codes) in codes {
                let is_other = |known: &Code| codes.iter().all(|code| code.to_string() != known.to_string());
                if !on {
                    settings.missing.retain(is_other);
                }
                let missing = &mut variable(settings, column).missing;
                missing.retain(is_other);
                missing.extend(codes.iter().filter(|_| on).cloned());
            }
        });
    }

    pub fn sheets(&mut self, names: &[String]) {
        for name in names {
            let quoted = self.language.quote(name);
            // Every other choice was about the old sheet.
            self.add_labelled(tr!(self.language, "Read sheet {quoted}", "シート{quoted}を読む"), &|settings| {
                *settings = ReadSettings { sheet: Some(name.clone()), ..ReadSettings::default() };
            });
        }
    }

    pub fn shape(&mut self, shape: Shape) {
        let [english, japanese] = match shape {
            Shape::Counts => ["Read as a table of counts", "分割表として読む"],
            _ => ["Read as one row a case", "1行1ケースのデータとして読む"],
        };
        self.add(english, japanese, &|settings| settings.shape = Some(shape));
    }

    fn for_notice(&mut self, notice: &ReadNotice) {
        use ReadNotice::*;
        match notice {
            SheetChosen { others, .. } => self.sheets(others),
            TitleSkipped { .. } => {
                self.add("Start at the first row", "1行目から読む", &|settings| settings.first_row = Some(1))
            }
            NotesSkipped { applied, .. } => {
                let (on, off) = (["Skip them", "読み飛ばす"], ["Read them as data", "データとして読む"]);
                self.toggle(*applied, on, off, &|settings, on| settings.keep_notes = !on);
            }
            NoHeader => self
                .add("The first row is a header", "先頭行は見出し", &|settings| settings.header_rows = Some(1)),
            LabelsNumbered { .. } => {
                self.add("The first row and column are labels", "先頭の行と列は見出し", &|settings| {
                    (settings.header_rows, settings.row_labels) = (Some(1), Some(true));
                })
            }
            HeaderRows { .. } => self.add("Only the first is a header", "見出しは1行だけ", &|settings| {
                settings.header_rows = Some(1)
            }),
            DecimalMark { mark, .. } => {
                let comma = ["The comma is the decimal mark", "カンマが小数点"];
                self.toggle(
                    *mark == Decimal::Comma,
                    comma,
                    ["The point is the decimal mark", "ピリオドが小数点"],
                    &|settings, on| {
                        settings.decimal = Some(if on { Decimal::Comma } else { Decimal::Point });
                    },
                );
            }
            ShapeGuessed { shape, .. } => {
                self.shape(if *shape == Shape::Counts { Shape::Records } else { Shape::Counts })
            }
            Totals { applied, .. } => {
                self.toggle(*applied, LEAVE_OUT, KEEP_AS_DATA, &|settings, on| settings.totals = Some(on));
            }
            TotalsDiffer { .. } if self.settings.totals != Some(false) => {
                self.add(KEEP_AS_DATA[0], KEEP_AS_DATA[1], &|settings| settings.totals = Some(false));
            }
            LabelsJoined { headings, .. } if !headings.is_empty() => {
                self.add(KEEP_AS_DATA[0], KEEP_AS_DATA[1], &|settings| settings.totals = Some(false));
            }
            CountsFromShares { are_marked: false, .. } => {
                self.add("They are counts already", "もとから度数である", &|settings| {
                    settings.shape = Some(Shape::Counts)
                })
            }
            StatisticsIgnored { .. } => {
                self.add(KEEP_AS_DATA[0], KEEP_AS_DATA[1], &|settings| settings.totals = Some(false));
            }
            LabelsJoined { .. }
            | RemarksIgnored { .. }
            | CountsFromShares { .. }
            | FlagsIgnored { .. }
            | MayBeAmounts { .. } => self.shape(Shape::Records),
            RepeatedCases { groups, in_rows } => {
                for (name, _) in groups.iter().take(12) {
                    let others =
                        groups.iter().filter(|(other, _)| other != name).flat_map(|(_, labels)| labels.clone());
                    let quoted = self.language.quote(name);
                    self.add_labelled(tr!(self.language, "Use only {quoted}", "{quoted}だけ使う"), &|settings| {
                        side(settings, *in_rows).leave_out = others.clone().collect();
                    });
                }
            }
            PartOfWhole { applied, .. } => {
                let (on, off) =
                    (["It does: subtract", "含まれているので引く"], ["They are different cases", "別々のケースである"]);
                self.toggle(*applied, on, off, &|settings, on| settings.subtract_part = on);
            }
            EqualsSum { .. } => {
                self.add("It is a total", "合計として除く", &|settings| settings.totals = Some(true))
            }
            UnansweredLevel { label, in_rows, applied } => {
                self.toggle(*applied, LEAVE_OUT, KEEP_AS_DATA, &|settings, on| {
                    let side = side(settings, *in_rows);
                    side.leave_out.retain(|other| other != label);
                    side.leave_out.extend(on.then(|| label.clone()));
                })
            }
            ColumnsIgnored { reason, columns } if *reason != Unfit::Empty => {
                self.for_columns(["Use as categories", "カテゴリとして使う"], columns, &|chosen| {
                    chosen.kind = Some(Kind::Categorical)
                });
            }
            MissingMarkers { columns, applied, .. } => {
                self.for_columns(if *applied { AS_ANSWERS } else { AS_MISSING }, columns, &|chosen| {
                    chosen.keep_markers = *applied
                });
            }
            MarkerIsAnswer { columns, applied } => {
                self.toggle_missing(
                    *applied,
                    &columns.iter().map(|name| (name, vec![Code::Text("NA".into())])).collect::<Vec<_>>(),
                );
            }
            SuspectedCodes { codes, applied } => {
                let codes = codes.iter().map(|(name, codes)| (name, codes.iter().copied().map(Code::Number).collect()));
                self.toggle_missing(*applied, &codes.collect::<Vec<_>>());
            }
            TextAmongNumbers { texts, applied } => {
                let codes = texts.iter().map(|(name, texts)| (name, texts.iter().cloned().map(Code::Text).collect()));
                self.toggle_missing(*applied, &codes.collect::<Vec<_>>());
            }
            SpellingsMerged { applied, .. } => {
                let (on, off) = (["Merge them", "まとめる"], ["Keep them apart", "別の回答として扱う"]);
                self.toggle(*applied, on, off, &|settings, on| settings.keep_spellings = !on);
            }
            TickBoxes { columns, applied } => {
                let label = if *applied {
                    ["A blank is missing", "空欄は欠損"]
                } else {
                    ["A blank is not ticked", "空欄は「選択なし」"]
                };
                self.for_columns(label, columns, &|chosen| chosen.tick_box = !applied);
            }
            MultiSelect { column, split_at, applied } => {
                let (on, off) =
                    (["Split into yes/no items", "選択肢ごとの列に分ける"], ["Keep as one column", "1列のままにする"]);
                self.toggle(*applied, on, off, &|settings, on| {
                    variable(settings, column).split_at = on.then(|| split_at.clone())
                });
            }
            CountColumn { column, applied, .. } => {
                let (on, off) = (["Use as the number of cases", "度数として使う"], ONE_CASE);
                self.toggle(*applied, on, off, &|settings, on| {
                    (settings.count, settings.shape) = (on.then(|| column.clone()), (!on).then_some(Shape::Records));
                });
            }
            PossibleWeight { column, applied } => {
                let (on, off) = (["Apply the weight", "ウェイトをかける"], UNWEIGHTED);
                self.toggle(*applied, on, off, &|settings, on| settings.weight = on.then(|| column.clone()));
                self.add("It is a measurement", "測定値として使う", &|settings| {
                    settings.weight = None;
                    variable(settings, column).kind = Some(Kind::Numeric);
                });
            }
            RowsLeftOut { filtered: 1.., .. } => {
                self.add("Remove the filters", "絞り込みを解除する", &|settings| settings.filters.clear())
            }
            _ => {}
        }
    }
}

const AS_MISSING: [&str; 2] = ["Treat as missing", "欠損として扱う"];
const AS_ANSWERS: [&str; 2] = ["Keep as answers", "回答として残す"];
const UNWEIGHTED: [&str; 2] = ["Do not weight", "ウェイトをかけない"];
const ONE_CASE: [&str; 2] = ["Each row is one case", "1行を1ケースとする"];
const LEAVE_OUT: [&str; 2] = ["Leave out", "除く"];
const KEEP_AS_DATA: [&str; 2] = ["Keep as data", "データとして残す"];

pub(super) fn variable<'a>(settings: &'a mut ReadSettings, name: &str) -> &'a mut VariableSettings {
    settings.variables.entry(name.into()).or_default()
}

fn side(settings: &mut ReadSettings, in_rows: bool) -> &mut LevelSettings {
    if in_rows { &mut settings.row_levels } else { &mut settings.column_levels }
}

/// The answer to a doubt that changes nothing.
fn as_read(notice: &ReadNotice) -> [&'static str; 2] {
    use ReadNotice::*;
    match notice {
        PossibleWeight { .. } => UNWEIGHTED,
        SuspectedCodes { .. } | MarkerIsAnswer { .. } => AS_ANSWERS,
        CountColumn { applied: false, .. } => ONE_CASE,
        RepeatedCases { .. } => ["They are different cases", "別々のケースである"],
        UnansweredLevel { .. } => KEEP_AS_DATA,
        CountsFromShares { .. } => ["Use these counts", "この度数を使う"],
        MayBeAmounts { .. } => ["They are counts", "人数や件数である"],
        EmptyAsZero { .. } => ["They are 0", "0件である"],
        _ => ["Keep as read", "このままにする"],
    }
}

pub(super) fn decision(notice: &ReadNotice, settings: &ReadSettings, language: Language) -> Decision {
    let doubt = notice.is_doubt(settings);
    let mut offer = Offer { settings, language, choices: Vec::new() };
    offer.for_notice(notice);
    if doubt {
        let [english, japanese] = as_read(notice);
        offer.add(english, japanese, &|_| {});
        offer.choices.iter_mut().for_each(|choice| _ = choice.settings.answered.insert(notice.key()));
    }
    Decision { code: notice.code().into(), message: notice.text(language), doubt, choices: offer.choices }
}
