//! The table within each group of a third column.

use super::answer::headline;
use super::{FindingsView, Writer};
use crate::report::document::{Block, Tone};
use crate::report::format::fixed;
use crate::report::messages::cases;
use crate::report::{Language, Worded, tr};
use crate::study::TableStudy;

pub(super) fn section(study: &TableStudy, l: Language) -> Vec<Block> {
    let name = study.settings.split.as_deref().unwrap_or_default();
    let mut blocks = vec![Block::paragraph(l.pick(
        "Each group is analysed on its own, so one of many can stand out by chance.",
        "グループごとに別々に分析しています。グループが多いと、偶然どれかが目立つこともあります。",
    ))];
    for (label, crosstab) in &study.groups {
        let title = format!("{name}: {label}");
        match crosstab {
            Ok(crosstab) => {
                let findings = &crosstab.findings;
                let title = format!("{title} (n = {})", fixed(findings.table.total, 0));
                blocks.push(Block::Headline { text: format!("{label}: {}", headline(findings, None, l)) });
                blocks.push(FindingsView::of_table(findings, l).shaded(title, false));
            }
            Err(error) => blocks.push(Block::Note { tone: Tone::Warning, title: Some(title), text: error.text(l) }),
        }
    }
    blocks
}

impl Writer<'_> {
    /// What the groups add to the headline, which is about all cases together.
    pub(super) fn split_finding(self) -> Option<Block> {
        let (whole, l) = (&self.crosstab.findings, self.l);
        let name = l.quote(self.study.settings.split.as_deref()?);
        let groups =
            self.study.groups.iter().filter_map(|(label, group)| Some((label, &group.as_ref().ok()?.findings)));
        let (all, clear) = (groups.clone().count(), groups.filter(|(_, group)| group.verdict.associated));
        // A reversal is a strong claim, so it must hold with Bonferroni's allowance for the number of groups.
        let contrary = clear.clone().filter(|(_, group)| {
            whole.verdict.associated
                && group.level.is_beyond(group.verdict.p * all as f64)
                && group.table.is_contrary_to(&whole.table)
        });
        let (shown, failed, blank) = (clear.clone().count(), self.study.groups.len() - all, self.study.ungrouped);
        let [clear, contrary] = [l.quote_all(clear.map(|group| group.0)), l.quote_all(contrary.map(|group| group.0))];
        let (tone, mut text) = match (whole.verdict.associated, shown) {
            _ if all < 2 => return None,
            _ if !contrary.is_empty() => (
                Tone::Warning,
                tr!(
                    l,
                    "Split by {name}, it runs the other way in {contrary}. Go by the tables of the groups, below.",
                    "{name}で分けると、{contrary}では関連の向きが逆になります。下のグループごとの表で判断してください。"
                ),
            ),
            (true, 0) if failed > 0 || blank > 0.01 * whole.table.total => (
                Tone::Warning,
                tr!(
                    l,
                    "Split by {name}, it shows in none of the {all} groups.",
                    "{name}で分けると、{all}グループのどれにも関連は見られません。"
                ),
            ),
            (true, 0) => (
                Tone::Warning,
                tr!(
                    l,
                    "Split by {name}, it shows in none of the {all} groups: either {name} accounts for it, or the groups are too small.",
                    "{name}で分けると、{all}グループのどれにも関連は見られません。{name}による見かけの関連か、グループの件数が足りないかのどちらかです。"
                ),
            ),
            (false, 0) => (
                Tone::Info,
                tr!(
                    l,
                    "Split by {name}, no group shows one either.",
                    "{name}で分けても、関連の見られるグループはありません。"
                ),
            ),
            (true, 2) if all == 2 => (
                Tone::Info,
                tr!(
                    l,
                    "Split by {name}, both groups show an association too.",
                    "{name}で分けても、どちらのグループでも関連が見られます。"
                ),
            ),
            (true, _) if shown == all => (
                Tone::Info,
                tr!(
                    l,
                    "Split by {name}, all {all} groups show an association too.",
                    "{name}で分けても、{all}グループすべてで関連が見られます。"
                ),
            ),
            _ => (
                Tone::Info,
                tr!(
                    l,
                    "Split by {name}, there is an association in {shown} of the {all} groups: {clear}.",
                    "{name}で分けると、{all}グループのうち{shown}グループ（{clear}）で関連が見られます。"
                ),
            ),
        };
        if !whole.verdict.associated && (1..all).contains(&shown) {
            text += l
                .pick(" Among several groups, that can be chance.", "グループが複数あるため、偶然の可能性もあります。");
        }
        if failed > 0 {
            text += &tr!(
                l,
                " Further groups that could not be analysed: {failed}.",
                "ほかに、分析できなかったグループが{failed}個あります。"
            );
        }
        if blank > 0.0 {
            text += &tr!(
                l,
                " The groups leave out {} with no {name}.",
                "{name}が空欄の{}は、どのグループにも含まれません。",
                cases(blank, l)
            );
        }
        Some(Block::note(tone, text))
    }
}
