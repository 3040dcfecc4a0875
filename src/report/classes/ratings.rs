//! What is said of ordinal items: that they were taken as ratings, and where a class stands on one.

use super::Writer;
use crate::mixture::{Estimates, Trait};
use crate::report::document::{Block, Change, Point};
use crate::report::format::{fixed, plural};
use crate::report::{Entry, tr};
use crate::study::Edit;

/// Where a class stands on a rating.
pub(super) struct Standing {
    pub own: Entry,
    pub all: Entry,
    is_up: bool,
    /// The end of the scale that it leans to, quoted, unless the numbers say it all.
    pub end: Option<String>,
}

/// Numbers that begin the labels are the points of a scale if they span no more than this. Wider ones begin bands, of ages or incomes.
const WIDEST_SCALE: f64 = 10.0;

/// The points of a scale whose answers are numbers, or begin with their number.
pub(super) fn own_numbers(labels: &[String]) -> Option<Vec<f64>> {
    let leading = |label: &String| label.split([' ', '.', ':', ')']).next()?.parse::<i32>().ok().map(f64::from);
    let bare: Option<Vec<f64>> = labels.iter().map(|label| label.parse().ok()).collect();
    let is_scale = |numbers: &Vec<f64>| (numbers[numbers.len() - 1] - numbers[0]).abs() <= WIDEST_SCALE;
    bare.or_else(|| labels.iter().map(leading).collect::<Option<_>>().filter(is_scale))
}

impl Writer<'_> {
    /// Says how the ratings were modelled; or, if they were taken as nominal, offers to model them.
    pub(super) fn ratings(self) -> Vec<Block> {
        let (classes, l) = (&self.study.classes, self.l);
        let count = classes.items.categorical.iter().filter(|item| item.is_rating()).count();
        if count == 0 {
            if self.study.settings.finds_ratings() || !classes.has_nominal_ratings(self.records) {
                return Vec::new();
            }
            let text = l.pick(
                "Some items look like ratings, but the order of their answers was not used. The classes may then only separate people who use the ends of the scale from those who do not.",
                "評定尺度らしい項目がありますが、回答の順序は使っていません。この場合、尺度の両端をよく使う人と使わない人が分かれただけのクラスになることがあります。",
            );
            let repair =
                Change::new(l.pick("Treat them as ratings", "評定尺度として扱う"), [Edit::Ratings(true)], false);
            return vec![Block::paragraph(text), Block::buttons(vec![repair])];
        }
        let mut text = tr!(
            l,
            "{} treated as ratings.",
            "{}を評定尺度として扱いました。",
            l.pick(&(plural(count, "item") + if count == 1 { " was" } else { " were" }), &format!("{count}項目"))
        );
        if self.fitted.fit.choice.styles > Some(1) {
            text += l.pick(
                " How much each person uses the ends of the scale is allowed for, apart from the classes.",
                "尺度の両端をどれだけ使うかの個人差は、クラスとは切り離してあります。",
            );
        }
        vec![Block::paragraph(text)]
    }

    /// A class's and everyone's mean on a rating: in the answers' own numbers if they have them, and otherwise as
    /// scores from 1.
    pub(super) fn standing(
        self,
        estimates: &Estimates,
        class: usize,
        Trait { item, in_class, overall, .. }: Trait,
    ) -> Standing {
        let labels = &self.study.classes.items.categorical[item].labels;
        let numbers = own_numbers(labels);
        let [own, all] = numbers.as_ref().map_or([in_class, overall], |numbers| {
            let mean = |share: &dyn Fn(usize) -> f64| {
                numbers.iter().enumerate().map(|(level, number)| number * share(level)).sum()
            };
            [
                mean(&|level| estimates.probabilities[item][class][level].value),
                mean(&|level| estimates.overall(item, Some(level))),
            ]
        });
        let end = &labels[if in_class > overall { labels.len() - 1 } else { 0 }];
        let speaks_for_itself = numbers.is_some() && end.parse::<f64>().is_ok();
        Standing {
            own: fixed(own, 1),
            all: fixed(all, 1),
            is_up: own > all,
            end: (!speaks_for_itself).then(|| self.l.quote(end)),
        }
    }

    pub(super) fn standing_on_card(self, title: &str, Standing { own, all, is_up, end }: Standing) -> Point {
        let text = match end {
            None => tr!(self.l, "{title}: {own} against {all}\u{a0}overall", "{title}: 平均 {own}（全体 {all}）"),
            Some(end) => tr!(
                self.l,
                "{title}: towards {end}, {own} against {all}\u{a0}overall",
                "{title}:{end}寄り、平均 {own}（全体 {all}）"
            ),
        };
        Point { up: is_up, text }
    }

    /// The model of the ordinal items, for the methods.
    pub(super) fn ordinal_methods(self) -> Option<String> {
        let (styles, l) = (self.fitted.fit.choice.styles?, self.l);
        let mut text = tr!(
            l,
            "Ordinal items had adjacent-category logits, with one slope for each class.",
            "順序項目には、クラスごとに1つの傾きをもつ隣接カテゴリロジットを用いた。"
        );
        if styles > 1 {
            text += &tr!(
                l,
                " A second latent variable of {styles} response styles, independent of class, allowed for the use of the scale's extremes.",
                "極端反応傾向は、クラスと独立な{styles}種類の回答スタイルからなる第2の潜在変数で調整した。"
            );
        }
        Some(text)
    }
}
