//! The document of a cross table.

mod answer;
mod closer;
mod customary;
mod details;
mod findings;
mod groups;
mod measures;
mod messages;
mod methods;
mod rates;
mod scan;
mod split;

pub(super) use findings::FindingsView;
pub(super) use scan::scan_table;

use super::Language;
use super::document::{Block, Document, Heading, SectionId};
use crate::crosstab::Crosstab;
use crate::data::Step;
use crate::study::{Settings, TableStudy};

pub struct TableDocument<'a> {
    pub study: &'a TableStudy,
    pub settings: &'a Settings,
    /// What was done to the data that the table is made from.
    pub preparation: Vec<Step>,
    pub language: Language,
}

/// A document whose table could be analysed.
#[derive(Clone, Copy)]
struct Writer<'a> {
    study: &'a TableStudy,
    preparation: &'a [Step],
    settings: &'a Settings,
    crosstab: &'a Crosstab,
    view: FindingsView<'a>,
    l: Language,
}

impl Document for TableDocument<'_> {
    fn outline(&self) -> Vec<Heading> {
        use SectionId::*;
        let (l, is_analysed) = (self.language, self.study.crosstab.is_ok());
        let by_columns = self.study.crosstab.as_ref().is_ok_and(|crosstab| crosstab.findings.groups_are_columns());
        let compare = if by_columns {
            l.pick("Compare columns", "列どうしを比べる")
        } else {
            l.pick("Compare rows", "行どうしを比べる")
        };
        let sections = [
            (Answer, l.pick("The answer", "結果"), false, true),
            (Scan, l.pick("Against every other column", "他のすべての列との関連"), false, self.study.settings.scan),
            (Groups, l.pick("Within each group", "グループごとの結果"), false, !self.study.groups.is_empty()),
            (Ranking, l.pick("How far each cell is from expected", "期待度数との差"), false, is_analysed),
            (Cell, l.pick("One cell, closely", "セルを詳しく見る"), true, is_analysed),
            (Contrast, compare, self.study.tabulated.counts.counts.len() > 4, is_analysed),
            (Mosaic, l.pick("Mosaic", "モザイク図"), true, is_analysed),
            (Cells, l.pick("All cells and margins", "全セルと周辺確率"), true, is_analysed),
            (Measures, l.pick("Strength of association", "関連の強さ"), true, is_analysed),
            (
                Classical,
                l.pick("Percentages, classical tests and Bayes factor", "構成比・検定・ベイズファクター"),
                true,
                is_analysed,
            ),
            (Predicted, l.pick("Predicted counts", "予測度数"), true, is_analysed),
            (Summary, l.pick("Full posterior summary", "事後分布の要約"), true, is_analysed),
            (Methods, l.pick("Methods", "分析方法"), true, is_analysed),
        ];
        Heading::those_shown(&sections)
    }

    fn section(&self, id: SectionId) -> Vec<Block> {
        let (study, l) = (self.study, self.language);
        let crosstab = match (&study.crosstab, id) {
            (_, SectionId::Scan) => return scan::section(study, l),
            (_, SectionId::Groups) => return groups::section(study, l),
            (Err(error), _) => {
                return vec![Block::obstacle(error, l), customary::counts(&study.tabulated.counts, l).into()];
            }
            (Ok(crosstab), _) => crosstab,
        };
        let writer = Writer {
            study,
            preparation: &self.preparation,
            settings: self.settings,
            crosstab,
            view: FindingsView::of_table(&crosstab.findings, l),
            l,
        };
        match id {
            SectionId::Answer => writer.answer(),
            SectionId::Ranking => vec![writer.view.ranking()],
            SectionId::Cell => writer.cell(),
            SectionId::Contrast => writer.contrast(),
            SectionId::Mosaic => vec![writer.view.mosaic()],
            SectionId::Cells => vec![writer.view.cell_table().into(), writer.sensitivity(), writer.margins().into()],
            SectionId::Measures => writer.measures(),
            SectionId::Classical => writer.classical(),
            SectionId::Predicted => writer.predicted(),
            SectionId::Summary => writer.summary(),
            SectionId::Methods => writer.methods(),
            _ => Vec::new(),
        }
    }
}
