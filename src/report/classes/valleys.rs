//! The picture behind a verdict on numeric items: the cases along the separating direction, with or without a valley.

use super::Writer;
use crate::mixture::{Valleys, VerdictKind};
use crate::report::document::Block;
use crate::report::figure::{Axis, Chart, Ink, Layer, Plot, Shape};
use crate::report::tr;

impl Writer<'_> {
    pub(super) fn valleys_figure(self, kind: VerdictKind, valleys: &Valleys) -> Option<Block> {
        let (l, projection, items) = (self.l, &valleys.projection, &self.fitted.classes.items.numeric);
        let layer = |(class, name): (usize, &String)| {
            let bars = projection.bars.iter().filter(|bar| bar.class == class);
            let tops: Vec<(f64, f64)> = bars.map(|bar| (bar.centre, bar.share)).collect();
            let shape = Shape::Bars { width: projection.width };
            (!tops.is_empty()).then(|| Layer::new(Some(name.clone()), Ink::Series(class), shape, tops))
        };
        let layers: Vec<Layer> = self.names.iter().enumerate().filter_map(layer).collect();
        let (first, last) = (projection.bars.first()?, projection.bars.last()?);
        let x = match &items[..] {
            [item] if valleys.log_items.is_empty() => Axis::titled(self.records.title(&item.name)),
            [item] => Axis::titled(tr!(l, "{} (log scale)", "{}（対数目盛）", self.records.title(&item.name))).log(),
            _ => {
                let [from, to] = projection.sides.each_ref().map(|side| self.class_list(side));
                Axis::titled(tr!(
                    l,
                    "The numeric items as one score: 0 is typical of {from}, and 1 of {to}",
                    "数値項目をまとめた得点（0は{from}、1は{to}の平均）"
                ))
            }
        };
        let x = x.including(&[first.centre - projection.width, last.centre + projection.width]);
        let y = Axis::titled(l.pick("Share of cases", "ケースの割合")).percent().including(&[0.0]);
        let title = match (kind, valleys.members.len()) {
            (VerdictKind::Groups, 2) => l.pick("The valley between the groups", "グループの間の谷"),
            (VerdictKind::Groups, _) if items.len() == 1 => {
                l.pick("The valleys between the groups", "グループの間の谷")
            }
            (VerdictKind::Groups, _) => {
                l.pick("The valley between the two nearest groups", "最も近い2グループの間の谷")
            }
            _ => l.pick("No clear valley between the classes", "クラスの間にはっきりした谷はありません"),
        };
        let mut caption = tr!(
            l,
            "Separate groups show as humps with a valley between them. Each bar has the colour of its commonest class.",
            "別々のグループは、谷をはさんだ山として現れます。棒の色は、そこで最も多いクラスです。"
        );
        if projection.is_trimmed {
            caption += l.pick(" A few cases lie beyond the ends.", "少数のケースは図の範囲外にあります。");
        }
        Some(Block::figure(title, caption, Chart::Plot(Plot { x, y, layers })))
    }
}
