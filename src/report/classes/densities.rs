//! Normal items: their means, a histogram with the fitted curves, and a scatter with ellipses.

use std::f64::consts::TAU;

use super::Writer;
use crate::mixture::{Component, Estimates, Family, NumericItem};
use crate::report::document::{Block, Change, Control, ControlStyle};
use crate::report::figure::{Axis, Chart, Ink, Layer, Plot, Shape};
use crate::report::format::{decimals, fixed, percent};
use crate::report::tr;
use crate::stats::{Estimate, extent};
use crate::study::Edit;

/// A normal class's part of the mixture's density.
fn density(&Component { share, mean, sd }: &Component, x: f64) -> f64 {
    share * (-0.5 * ((x - mean) / sd).powi(2)).exp() / (sd * TAU.sqrt())
}

impl<'a> Writer<'a> {
    /// They come first among the numeric items, so they have the same places in both lists.
    pub(super) fn normal_items(self) -> &'a [NumericItem] {
        let items = &self.study.classes.items;
        &items.numeric[..items.count(Family::Normal)]
    }

    pub(super) fn densities(self, estimates: &Estimates) -> Vec<Block> {
        let (items, l) = (self.normal_items(), self.l);
        match items.len() {
            0 => return Vec::new(),
            1 => return vec![self.fitted_curves(estimates, 0)],
            _ => {}
        }
        let plotted = |axis: usize| {
            self.settings.view.plotted.get(axis).and_then(|name| items.iter().position(|item| item.name == *name))
        };
        let x = plotted(0).unwrap_or(0);
        let y = plotted(1).filter(|&y| y != x).unwrap_or(usize::from(x == 0));
        let select = |label, chosen: usize, pair: &dyn Fn(usize) -> [usize; 2]| {
            let option = |item: usize| {
                Change::new(
                    self.records.title(&items[item].name),
                    [Edit::Plotted(pair(item).map(|item| items[item].name.clone()).into())],
                    item == chosen,
                )
            };
            Control::new(label, ControlStyle::Select, (0..items.len()).map(option).collect())
        };
        let across = select(l.pick("Across", "横軸"), x, &|item| [item, if item == y { x } else { y }]);
        let up = select(l.pick("Up", "縦軸"), y, &|item| [if item == x { y } else { x }, item]);
        let mut blocks =
            vec![Block::controls(vec![across, up]), self.scatter(estimates, x, y), self.fitted_curves(estimates, x)];
        blocks.extend((items.len() > 2).then(|| self.mean_dots(estimates)));
        blocks
    }

    fn mean_dots(self, estimates: &Estimates) -> Block {
        let row = |(item, means): (&NumericItem, &Vec<Estimate>)| {
            let standard = |x| item.scale.standardise(x);
            let mean = |mean: &Estimate| Estimate {
                value: standard(mean.value),
                se: None,
                interval: mean.interval.map(|(low, high)| (standard(low), standard(high))),
            };
            (self.records.title(&item.name).into(), means.iter().map(mean).collect())
        };
        let (rows, l) = (self.normal_items().iter().zip(&estimates.means).map(row).collect(), self.l);
        let axis =
            Axis::titled(l.pick("Standard deviations from the overall mean", "全体平均からの差（標準偏差単位）"))
                .marking(0.0);
        self.class_dots(
            l.pick("Means by class", "クラス別の平均"),
            l.pick("Each item is standardised.", "各項目は標準化しています。"),
            axis,
            rows,
            Vec::new(),
            &|x| fixed(x, 2),
        )
    }

    fn fitted_curves(self, estimates: &Estimates, item: usize) -> Block {
        let (l, title) = (self.l, self.records.title(&self.study.classes.items.numeric[item].name));
        let caption = l.pick(
            "Each class is one normal curve, and together they should follow the bars.",
            "各クラスは1つの正規分布です。その合計がヒストグラムに沿っていれば、よく当てはまっています。",
        );
        let chart = self.histogram(item, &estimates.components(item));
        Block::figure(tr!(l, "{title} and the fitted curves", "{title}の分布と当てはめた曲線"), caption, chart)
    }

    pub(super) fn histogram(self, item: usize, components: &[Component]) -> Chart {
        const POINTS: usize = 120;
        let (bars, l, title) =
            (self.fitted.histogram(item), self.l, self.records.title(&self.study.classes.items.numeric[item].name));
        let (low, high) = (bars.start - bars.width, bars.start + bars.width * (bars.densities.len() + 1) as f64);
        // Further points around each mean, so that a narrow class keeps its peak.
        let near_means = components
            .iter()
            .flat_map(|component| (-8..=8).map(move |step| component.mean + f64::from(step) * component.sd / 2.0));
        let mut xs: Vec<f64> = (0..=POINTS)
            .map(|step| low + (high - low) * step as f64 / POINTS as f64)
            .chain(near_means.filter(|x| (low..high).contains(x)))
            .collect();
        xs.sort_by(f64::total_cmp);
        let curve = |height: &dyn Fn(f64) -> f64| xs.iter().map(|&x| (x, height(x))).collect::<Vec<_>>();
        let tops = bars
            .densities
            .iter()
            .enumerate()
            .map(|(bar, &density)| (bars.start + (bar as f64 + 0.5) * bars.width, density))
            .collect();
        let mut layers = vec![Layer::new(
            Some(l.pick("Data", "データ").into()),
            Ink::Muted,
            Shape::Bars { width: bars.width },
            tops,
        )];
        for (class, (name, component)) in self.names.iter().zip(components).enumerate() {
            let digits = decimals(self.study.classes.items.numeric[item].scale.sd, 3);
            let (share, mean, sd) =
                (percent(component.share, 0), fixed(component.mean, digits), fixed(component.sd, digits));
            let name =
                tr!(l, "{name} ({share}, mean {mean}, sd {sd})", "{name}（{share}、平均 {mean}、標準偏差 {sd}）");
            layers.push(Layer::new(Some(name), Ink::Series(class), Shape::Area, curve(&|x| density(component, x))));
        }
        let sum = curve(&|x| components.iter().map(|component| density(component, x)).sum());
        layers.push(Layer::new(Some(l.pick("All classes", "全クラスの合計").into()), Ink::Text, Shape::Line, sum));
        let (x, y) = (Axis::titled(title), Axis::titled(l.pick("Density", "密度")).including(&[0.0]));
        Chart::Plot(Plot { x, y, layers })
    }

    fn scatter(self, estimates: &Estimates, x: usize, y: usize) -> Block {
        let ((points, square), l) = (self.fitted.scatter(x, y), self.l);
        let fullest = extent(points.iter().map(|point| point.cases)).1;
        let (mut layers, mut ellipses) = (Vec::new(), Vec::new());
        for (class, name) in self.names_with_shares().into_iter().enumerate() {
            let own = points.iter().filter(|point| point.class == class);
            let opacities = || own.clone().map(|point| 0.15 + 0.75 * (point.cases / fullest).sqrt()).collect();
            let shape = square.map_or(Shape::Markers, |size| Shape::Squares { size, opacities: opacities() });
            layers.push(Layer::new(Some(name), Ink::Series(class), shape, own.map(|point| point.at).collect()));
            // A bivariate normal has 90% of its mass within sqrt(-2 ln 0.1) standard deviations.
            let phase = estimates.correlations.get(class).map_or(0.0, |correlations| correlations[x][y]).acos();
            let reach = |item: usize, angle: f64| {
                estimates.means[item][class].value + 2.146 * estimates.variances[item][class].value.sqrt() * angle.cos()
            };
            let outline = (0..=72)
                .map(|step| f64::from(step) * TAU / 72.0)
                .map(|angle| (reach(x, angle), reach(y, angle + phase)));
            ellipses.push(Layer::new(None, Ink::Series(class), Shape::Guide, outline.collect()));
        }
        let [across, up] = [x, y].map(|item| self.records.title(&self.study.classes.items.numeric[item].name));
        let caption = match square {
            None => l.pick("Cases are marked by their likeliest class. Each ellipse holds 90% of its class.", "点は最も可能性の高いクラスで描き分けています。楕円は各クラスの90%を含む範囲です。"),
            Some(_) => l.pick("Darker squares hold more cases, coloured by their commonest class. Each ellipse holds 90% of its class.", "濃いマスほどケースが多く、色はそのマスで最も多いクラスです。楕円は各クラスの90%を含む範囲です。"),
        };
        Block::figure(
            format!("{across} × {up}"),
            caption,
            Chart::Plot(Plot { x: Axis::titled(across), y: Axis::titled(up), layers: [layers, ellipses].concat() }),
        )
    }
}
