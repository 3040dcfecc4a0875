//! What the groups of a third column add to the answer, which is about all the cases together.

use super::Writer;
use crate::crosstab::{Rates, Reversal, ReversalKind};
use crate::report::document::{Block, Tone};
use crate::report::format::{decimals, percent};
use crate::report::messages::cases;
use crate::report::tr;

impl Writer<'_> {
    fn split_name(self) -> Option<String> {
        self.study.settings.split.as_deref().map(|name| self.l.quote(name))
    }

    pub(super) fn reversal_headline(self) -> Option<String> {
        let (Reversal { kind, clear, .. }, name, l) = (self.study.reversal.as_ref()?, self.split_name()?, self.l);
        Some(match (kind, clear) {
            (ReversalKind::Reversed, true) => tr!(
                l,
                "But split by {name}, the difference reverses.",
                "ただし、{name}で分けると差の向きが逆転します。"
            ),
            (ReversalKind::Reversed, false) => tr!(
                l,
                "But split by {name}, the difference may reverse.",
                "ただし、{name}で分けると差の向きが逆転する可能性があります。"
            ),
            (ReversalKind::Opposed, true) => tr!(
                l,
                "But split by {name}, the groups go opposite ways.",
                "ただし、{name}で分けると、グループによって向きが逆です。"
            ),
            (ReversalKind::Opposed, false) => tr!(
                l,
                "But split by {name}, the groups may go opposite ways.",
                "ただし、{name}で分けると、グループによって向きが逆の可能性があります。"
            ),
        })
    }

    /// The rates of all the cases, and those of each group by whether they run the same way.
    fn reversed_rates(self, Reversal { cell, groups, clear, kind }: &Reversal) -> String {
        let (whole, l) = (self.crosstab.findings.rates(*cell), self.l);
        let difference = |rates: &Rates| rates.within - rates.elsewhere;
        let both = |rates: &Rates| {
            let digits = decimals(100.0 * difference(rates).abs(), 1).clamp(1, 4);
            [rates.within, rates.elsewhere].map(|rate| percent(rate, digits))
        };
        let [high, low] = both(&whole);
        let ([group, outcome], other) = (self.view.group_and_outcome(*cell), self.view.other_groups(*cell));
        let mut text = tr!(
            l,
            "Over all the cases, {outcome} is {high} in {group} against {low} in {other}.",
            "全体では、{outcome}の割合は{group}で{high}、{other}で{low}です。"
        );
        let way = if difference(&whole) < 0.0 { -1.0 } else { 1.0 };
        let (contrary, others): (Vec<_>, Vec<_>) = groups.iter().partition(|(_, rates)| way * difference(rates) < 0.0);
        let listed = |groups: &[&(String, Rates)]| {
            let with_rates = |(label, rates): &&(String, Rates)| {
                let [own, other] = both(rates);
                tr!(l, "{} ({own} against {other})", "{}（{own} 対 {other}）", l.quote(label))
            };
            l.list(&groups.iter().map(with_rates).collect::<Vec<_>>())
        };
        if high.shown == low.shown && *kind == ReversalKind::Opposed {
            // The whole has no direction for a group to run against.
            let (up, down): (Vec<_>, Vec<_>) = groups.iter().partition(|(_, rates)| difference(rates) > 0.0);
            let (up, down) = (listed(&up), listed(&down));
            text += &tr!(
                l,
                " It is higher in {group} within {up}, but not within {down}.",
                "{up}では{group}のほうが高く、{down}ではそうではありません。"
            );
        } else {
            text += &tr!(l, " It runs the other way in {}.", "{}では向きが逆になります。", listed(&contrary));
            if !others.is_empty() {
                text += &tr!(l, " It does not in {}.", "{}では逆になりません。", listed(&others));
            }
        }
        text + match clear {
            true => l.pick(
                " The figure for all the cases misleads: see the groups' tables below.",
                "全体の数字だけでは誤解を招きます。下のグループごとの表を見てください。",
            ),
            false => l.pick(
                " The evidence within the groups is thin, so this could be chance.",
                "グループ内の証拠は弱く、偶然の可能性もあります。",
            ),
        }
    }

    pub(super) fn split_finding(self) -> Option<Block> {
        let (whole, name, l) = (&self.crosstab.findings, self.split_name()?, self.l);
        let groups =
            self.study.groups.iter().filter_map(|(label, group)| Some((label, &group.as_ref().ok()?.findings)));
        let (all, clear) = (groups.clone().count(), groups.filter(|(_, group)| group.verdict.associated));
        let (shown, failed, blank) = (clear.clone().count(), self.study.groups.len() - all, self.study.ungrouped);
        let clear = l.quote_all(clear.map(|group| group.0));
        let (tone, mut text) = match (whole.verdict.associated, shown) {
            _ if all < 2 => return None,
            _ if let Some(reversal) = &self.study.reversal => (Tone::Warning, self.reversed_rates(reversal)),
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
        if self.study.reversal.is_none() && !whole.verdict.associated && (1..all).contains(&shown) {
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
