//! The first screen of a class analysis: the verdict, and what sets each class apart.

use super::models::opening;
use super::naming::numbered;
use super::profiles::yes_level;
use super::verdict::with_counter;
use super::{Writer, model_name};
use crate::mixture::{Estimates, Family, Fitted, MOST_CLASSES, ModelChoice, Trait};
use crate::report::document::{Block, Card, Change, Control, ControlStyle, Point, Tone};
use crate::report::format::{amount, decimals, fixed, percent};
use crate::report::tr;
use crate::study::Edit;

impl Writer<'_> {
    pub(super) fn answer(self) -> Vec<Block> {
        let (classes, l, count) = (&self.study.classes, self.l, self.fitted.class_count());
        let (cases, is_recommended) = (amount(classes.cases), classes.recommended() == Some(self.fitted.index));
        let (more, is_close) = (self.offer_of_more(), self.runner_up().is_some_and(|next| self.is_close_behind(next)));
        let may_be_more = !more.is_empty() && classes.choices().any(|choice| choice.classes < count) && !is_close;
        let verdict = self.verdict_on_view();
        let text = match verdict {
            Some(verdict) => self.verdict_headline(verdict, may_be_more),
            None if is_recommended && count == 1 => tr!(
                l,
                "So far, the {cases} cases show no sign of hidden groups.",
                "いまのところ、{cases}件のデータに隠れたグループは見られません。"
            ),
            None if is_recommended => tr!(
                l,
                "So far, the {cases} cases are best described by {} classes.",
                "いまのところ、{cases}件のデータは{}のクラスで最もよく説明できます。",
                with_counter(count, l)
            ),
            None => tr!(
                l,
                "The {cases} cases as {}.",
                "{cases}件のデータを{}に分けた結果です。",
                model_name(self.fitted.fit.choice, classes.items.count(Family::Normal), l)
            ),
        };
        let mut blocks = vec![Block::Headline { text }];
        blocks.extend(verdict.and_then(|verdict| self.verdict_reason(verdict)).map(Block::paragraph));
        blocks.push(Block::paragraph(self.reason()));
        blocks.extend(self.class_switch().into_iter().chain(more));
        if !self.fitted.fit.is_sound() || self.fitted.solution.is_tied {
            blocks.push(Block::note(
                Tone::Warning,
                l.pick(
                    "These classes cannot be relied on: see “Can I trust this fit?” below.",
                    "このクラス分けは信頼できません。下の「この結果は信頼できるか」を見てください。",
                ),
            ));
        }
        blocks.extend(self.carried_names());
        if count > 1 {
            let estimates = self.fitted.point_estimates();
            let cards = (0..count).map(|class| self.card(&estimates, class)).collect();
            blocks.push(Block::Classes { naming: self.naming(&estimates), cards });
            blocks.extend(self.base_of_figures().map(Block::paragraph));
        }
        blocks.extend(self.ratings());
        blocks.extend(verdict.and_then(|verdict| self.verdict_figure(verdict)));
        blocks.extend(classes.notices.iter().map(|notice| Block::notice(notice, l)));
        blocks
    }

    /// The best sound model with another number of classes than the one on view.
    fn runner_up(&self) -> Option<Fitted<'_>> {
        let is_rival = |other: &Fitted| other.fit.is_sound() && other.class_count() != self.fitted.class_count();
        self.study
            .classes
            .solved()
            .filter(is_rival)
            .min_by(|a, b| a.solution.criteria.bic.total_cmp(&b.solution.criteria.bic))
    }

    fn is_close_behind(self, other: Fitted) -> bool {
        other.solution.criteria.bic - self.fitted.solution.criteria.bic < 6.0
    }

    /// Why the recommended model is recommended.
    fn reason(self) -> String {
        let (classes, l) = (&self.study.classes, self.l);
        let name = |fitted: Fitted| model_name(fitted.fit.choice, classes.items.count(Family::Normal), l);
        if !classes.is_complete() {
            return tr!(
                l,
                "The search has not finished, so the classes and their figures may still change.",
                "探索が終わっていないため、クラスや数値はまだ変わることがあります。"
            );
        }
        let Some(best) = classes.recommended().and_then(|index| classes.fitted(index)) else {
            return tr!(
                l,
                "None of the models tried is sound enough to recommend.",
                "試したモデルの中に、推奨できるものはありません。"
            );
        };
        if best.index != self.fitted.index {
            return tr!(
                l,
                "You chose this model. The recommended one has {}.",
                "選択中のモデルを表示しています。推奨モデルは{}です。",
                name(best)
            );
        }
        let Some(next) = self.runner_up() else {
            return tr!(
                l,
                "No sound model with another number of classes was there to compare it with.",
                "比較できる他のクラス数の適切なモデルはありません。"
            );
        };
        let (tried, is_close) = (classes.fits.len(), self.is_close_behind(next));
        let closeness = match is_close {
            true => l.pick("is close behind, so look at both", "との差は小さいので、両方を見比べてください"),
            false => l.pick("is clearly worse", "は明らかに劣ります"),
        };
        tr!(
            l,
            "Of the {tried} class models tried, the one below best balances fit and simplicity. The runner-up, with {}, {closeness}.",
            "試した{tried}個のクラスモデルのうち、当てはまりと単純さのバランスが最もよいものを下に示します。次点の{}{closeness}。",
            name(next)
        )
    }

    /// The best model for each number of classes, with a star on the recommended one.
    fn class_switch(self) -> Option<Block> {
        let classes = &self.study.classes;
        let option = |count: usize| {
            let best = classes.chosen(Some(ModelChoice::of(count))).ok()?;
            let recommended = classes
                .recommended()
                .and_then(|index| classes.fitted(index))
                .filter(|best| best.class_count() == count);
            let label = format!("{count}{}", recommended.map_or("", |_| " ★"));
            Some(opening(self.study, recommended.unwrap_or(best).fit, label, count == self.fitted.class_count()))
        };
        let options: Vec<Change> = (1..=MOST_CLASSES).filter_map(option).collect();
        (options.len() > 1).then(|| {
            Block::controls(vec![Control::new(self.l.pick("Classes", "クラス数"), ControlStyle::Switch, options)])
        })
    }

    /// Where the best model is the largest tried, a larger one may be better still.
    fn offer_of_more(self) -> Vec<Block> {
        let (classes, l, count) = (&self.study.classes, self.l, self.fitted.class_count());
        let mut tried: Vec<usize> = classes.choices().map(|choice| choice.classes).collect();
        tried.dedup();
        if classes.recommended() != Some(self.fitted.index)
            || tried.iter().any(|&other| other > count)
            || count == MOST_CLASSES
        {
            return Vec::new();
        }
        let most = (count + 3).min(MOST_CLASSES);
        tried.extend(count + 1..=most);
        let change =
            Change::new(tr!(l, "Try up to {most} classes", "{most}クラスまで試す"), [Edit::Classes(tried)], false);
        vec![
            Block::note(
                Tone::Info,
                l.pick(
                    "This is the largest number of classes tried, so more might fit better.",
                    "試した中で最大のクラス数です。さらに増やすと、もっとよく当てはまるかもしれません。",
                ),
            ),
            Block::buttons(vec![change]),
        ]
    }

    pub(super) fn share(self, class: usize) -> String {
        let share = self.fitted.solution.shares[class];
        percent(share, usize::from(share < 0.01)).shown
    }

    /// Says whom the classes' figures are about, where skipped items make that matter.
    pub(super) fn base_of_figures(self) -> Option<String> {
        let text = self.l.pick(
            "Each figure is among those who answered the item, and a class's is the model's estimate.",
            "数値はその項目に回答した人の中でのもので、クラスの値はモデルによる推定値です。",
        );
        (self.study.classes.missing_share() >= 0.01).then(|| text.into())
    }

    /// What sets the class apart most. "18% ticked it" is clearer than "82% gave 0".
    pub(super) fn traits(self, estimates: &Estimates, class: usize) -> impl Iterator<Item = Trait> {
        let items = &self.study.classes.items.categorical;
        let as_yes = move |found: Trait| match items.get(found.item).and_then(yes_level) {
            Some(yes) => estimates.excess(class, found.item, Some(yes)).1,
            None => found,
        };
        estimates.traits(class).into_iter().map(as_yes)
    }

    fn card(self, estimates: &Estimates, class: usize) -> Card {
        let (items, l, titles) = (&self.study.classes.items, self.l, self.item_titles());
        let point = |found @ Trait { item, level, in_class, overall }| {
            let text = match level {
                Some(level) => {
                    let (answer, own, all) =
                        (&items.categorical[item].labels[level], percent(in_class, 0), percent(overall, 0));
                    tr!(
                        l,
                        "{} “{answer}” {own} (all:\u{a0}{all})",
                        "{}:「{answer}」が{own}（全体 {all}）",
                        titles[item]
                    )
                }
                None if item < items.categorical.len() => {
                    return self.standing_on_card(&titles[item], self.standing(estimates, class, found));
                }
                None => {
                    let number = item - items.categorical.len();
                    let digits = decimals(items.numeric[number].scale.sd, 3);
                    let sd = fixed(estimates.variances[number][class].value.sqrt(), digits);
                    tr!(
                        l,
                        "{}: mean {} (all:\u{a0}{}), sd\u{a0}{sd}",
                        "{}: 平均 {}（全体 {}）、標準偏差 {sd}",
                        titles[item],
                        fixed(in_class, digits),
                        fixed(overall, digits)
                    )
                }
            };
            Point { up: in_class > overall, text }
        };
        let traits: Vec<Point> = self.traits(estimates, class).take(4).map(point).collect();
        Card {
            number: numbered(class, l),
            share: self.share(class),
            remark: traits.is_empty().then(|| {
                l.pick("Close to the overall average on every item.", "どの項目も全体の平均に近いクラスです。").into()
            }),
            traits,
        }
    }
}
