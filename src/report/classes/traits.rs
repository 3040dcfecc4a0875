//! The verdict on ordered and binary items, in words and in a picture: the classes against their rivals with traits.

use super::{Writer, model_name};
use crate::mixture::{ModelChoice, Rival, VerdictKind};
use crate::report::document::Block;
use crate::report::figure::{Axis, Chart, Dot, Dots, Ink};
use crate::report::format::{fixed, plural};
use crate::report::tr;

fn best(rivals: &[Rival]) -> &Rival {
    rivals.iter().min_by(|a, b| a.bic.total_cmp(&b.bic)).expect("a verdict by traits has a rival")
}

impl Writer<'_> {
    /// A trait, for a reader with no statistics.
    fn scales(self, rival: &Rival) -> String {
        match rival.skewed {
            true => tr!(self.l, "1 lopsided sliding scale", "1本の偏った連続的なものさし"),
            false => self
                .l
                .pick(&plural(rival.dimensions, "sliding scale"), &format!("{}本の連続的なものさし", rival.dimensions))
                .into(),
        }
    }

    /// The same for a paper.
    fn dimensions(self, rival: &Rival) -> String {
        let shape =
            if rival.skewed { self.l.pick("log-normal", "対数正規") } else { self.l.pick("normal", "正規") };
        let dimensions = rival.dimensions;
        self.l.pick(&plural(dimensions, &format!("{shape} dimension")), &format!("{shape}{dimensions}次元")).into()
    }

    pub(super) fn traits_reason(self, kind: VerdictKind, rivals: &[Rival]) -> String {
        let (l, scales) = (self.l, self.scales(best(rivals)));
        match kind {
            VerdictKind::Groups => tr!(
                l,
                "Separate groups explain the answers clearly better than differences of degree do.",
                "回答は、程度の違いと考えるよりも、別々のグループがあると考えるほうが明らかによく説明できます。"
            ),
            VerdictKind::Continuum => tr!(
                l,
                "Placing each case on just {scales} already explains the answers clearly better than these classes do.",
                "回答は、これらのクラスに分けるよりも、{scales}の上の位置と考えるだけで、明らかによく説明できます。"
            ),
            VerdictKind::One | VerdictKind::Unclear => tr!(
                l,
                "It is unclear whether they are separate groups: placing each case on {scales} explains the answers about as well.",
                "別々のグループかどうかは判断できません。{scales}の上の位置と考えても、回答は同じくらいよく説明できます。"
            ),
        }
    }

    pub(super) fn traits_figure(self, rivals: &[Rival]) -> Block {
        let (l, bic) = (self.l, self.fitted.solution.criteria.bic);
        let lowest = bic.min(best(rivals).bic);
        let row = |label: String, series: usize, bic: f64| {
            let behind = bic - lowest;
            let text = if behind == 0.0 { l.pick("best", "最良").into() } else { fixed(behind, 0) };
            (label, vec![Dot { ink: Ink::Series(series), value: behind, interval: Some((0.0, behind)), text }])
        };
        let mut rows = vec![row(model_name(ModelChoice::of(self.fitted.class_count()), 0, l), 0, bic)];
        rows.extend(rivals.iter().map(|rival| row(self.scales(rival), 1, rival.bic)));
        let axis = Axis::titled(l.pick("Behind the best, in BIC", "最良のモデルとのBICの差"));
        let caption = tr!(
            l,
            "The shorter the line, the better that explanation of the answers. A gap under {} settles nothing.",
            "線が短いほど、回答をよく説明しています。差が{}未満なら優劣はつきません。",
            Rival::DECISIVE
        );
        let chart = Chart::Dots(Dots::new(axis.including(&[0.0, Rival::DECISIVE]), rows, Vec::new()));
        Block::figure(l.pick("Groups, or differences of degree?", "グループか、程度の違いか"), caption, chart)
    }

    pub(super) fn traits_method(self, rivals: &[Rival]) -> String {
        let (l, dimensions) = (self.l, rivals.iter().map(|rival| self.dimensions(rival)).collect::<Vec<_>>());
        let styles = if rivals[0].styles > 1 {
            l.pick(" and the same response styles", "同じ回答スタイルと")
        } else {
            ""
        };
        tr!(
            l,
            "To tell groups from a continuum, we compared its BIC with that of the generalised partial credit model with continuous traits ({}){styles}, integrated on a grid.",
            "集団か連続体かを判断するため、{styles}連続的な特性（{}）をもつ一般化部分採点モデルを格子上の数値積分で推定し、BICを比較した。",
            dimensions.join(l.pick(", ", "、"))
        )
    }

    pub(super) fn traits_result(self, kind: VerdictKind, rivals: &[Rival]) -> String {
        let (l, rival) = (self.l, best(rivals));
        let (own, other) = (fixed(self.fitted.solution.criteria.bic, 1), fixed(rival.bic, 1));
        let conclusion = match kind {
            VerdictKind::Groups => l.pick("which supports separate groups", "別々の集団の存在が支持された"),
            VerdictKind::Continuum => l.pick(
                "so we treat the classes as slices of a continuum",
                "クラスは連続的な分布の便宜的な区分として扱った",
            ),
            VerdictKind::One | VerdictKind::Unclear => {
                l.pick("too close to tell groups from a continuum", "集団か連続体かは判断できなかった")
            }
        };
        tr!(
            l,
            "BIC was {own} for the classes and {other} for the best trait model ({}), {conclusion}.",
            "BICはクラスのモデルで{own}、最良の特性モデル（{}）で{other}であり、{conclusion}。",
            self.dimensions(rival)
        )
    }
}
