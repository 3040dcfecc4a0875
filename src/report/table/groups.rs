//! The table within each group of a third column.

use super::FindingsView;
use super::answer::headline;
use crate::report::document::{Block, Tone};
use crate::report::format::fixed;
use crate::report::{Language, Worded};
use crate::study::TableStudy;

pub(super) fn section(study: &TableStudy, l: Language) -> Vec<Block> {
    let name = study.settings.split.as_deref().unwrap_or_default();
    let mut blocks = vec![Block::paragraph(l.pick(
        "Each group is analysed on its own, so one of many can stand out by chance.",
        "グループごとに別々に分析しています。グループが多いと、偶然どれかが目立つこともあります。",
    ))];
    if study.crosstab.as_ref().is_ok_and(|whole| whole.prior.is_in_force() && whole.prior.per_cell.is_none()) {
        let text = l.pick(
            "The prior's table is for all the cases together, so the groups do without it.",
            "事前分布の表は全体についてのものなので、グループごとの分析には使っていません。",
        );
        blocks.push(Block::note(Tone::Info, text));
    }
    for (label, crosstab) in &study.groups {
        let title = format!("{name}: {label}");
        match crosstab {
            Ok(crosstab) => {
                let findings = &crosstab.findings;
                let title = format!("{title} (n = {})", fixed(crosstab.cases, 0));
                blocks.push(Block::Headline { text: format!("{label}: {}", headline(findings, l)) });
                blocks.push(FindingsView::of_table(findings, l).shaded(title, false));
            }
            Err(error) => blocks.push(Block::Note { tone: Tone::Warning, title: Some(title), text: error.text(l) }),
        }
    }
    blocks
}
