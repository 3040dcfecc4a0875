//! Each class's answers, in the kind of chart that suits the items.

use super::Writer;
use super::ratings::own_numbers;
use crate::data::reply;
use crate::mixture::{CategoricalItem, Estimates};
use crate::report::document::{Block, Change, Control, ControlStyle};
use crate::report::figure::{Axis, Chart, Dot, Dots, Grid, Headings, Ink, Stack, Stacks, Tile};
use crate::report::format::{self, fixed, percent, with_interval};
use crate::report::{Entry, tr};
use crate::stats::Estimate;
use crate::study::{Edit, ProfileView};

/// A chart with a row for each of more than these would be too long to draw.
const MOST_ROWS: usize = 150;

/// The affirmative answer of a yes/no item.
pub(super) fn yes_level(item: &CategoricalItem) -> Option<usize> {
    let is_yes = |label: &String| reply(label) == Some(true);
    if item.labels == ["0", "1"] {
        Some(1)
    } else {
        item.labels.iter().position(is_yes).filter(|_| item.labels.len() == 2)
    }
}

impl Writer<'_> {
    pub(super) fn profiles(self) -> Vec<Block> {
        let (items, estimates, l) = (&self.study.classes.items, self.quick_estimates(), self.l);
        let mut blocks = Vec::new();
        if !items.categorical.is_empty() {
            let (views, answers) = (self.profile_views(), self.plotted_answers().len());
            let default = if answers <= 24 {
                views[0]
            } else {
                [ProfileView::Scores, ProfileView::Heat]
                    .into_iter()
                    .find(|view| views.contains(view))
                    .unwrap_or(views[0])
            };
            let shown = self
                .settings
                .view
                .profile
                .filter(|view| views.contains(view))
                .unwrap_or(if items.categorical.len() > 40 { ProfileView::Heat } else { default });
            let option = |&view: &ProfileView| {
                let label = match view {
                    ProfileView::Answers => l.pick("Answers", "回答率"),
                    ProfileView::Scores => l.pick("Mean scores", "平均スコア"),
                    ProfileView::Stacked => l.pick("Stacked bars", "帯グラフ"),
                    ProfileView::Heat => l.pick("Heat map", "ヒートマップ"),
                };
                Change::new(label, [Edit::Profile(view)], view == shown)
            };
            blocks.push(Block::controls(vec![Control::new(
                l.pick("Show as", "表示形式"),
                ControlStyle::Switch,
                views.iter().map(option).collect(),
            )]));
            blocks.push(match shown {
                ProfileView::Answers => self.answer_dots(&estimates),
                ProfileView::Scores => self.score_dots(&estimates),
                ProfileView::Stacked => self.stacks(&estimates),
                ProfileView::Heat => self.heat_map(&estimates),
            });
        }
        blocks.extend(self.densities(&estimates));
        blocks.extend(self.count_dots(&estimates));
        blocks
    }

    fn profile_views(self) -> Vec<ProfileView> {
        let items = &self.study.classes.items.categorical;
        let is_scale = items
            .iter()
            .all(|item| item.ordered && item.labels.len() == items[0].labels.len() && item.labels.len() > 2);
        let views = [
            (ProfileView::Answers, self.plotted_answers().len() <= MOST_ROWS),
            (ProfileView::Scores, is_scale && items.len() <= MOST_ROWS),
            (ProfileView::Stacked, items.len() <= MOST_ROWS),
            (ProfileView::Heat, true),
        ];
        views.into_iter().filter_map(|(view, suits)| suits.then_some(view)).collect()
    }

    /// Each item and level. Of two answers one says it all.
    fn plotted_answers(self) -> Vec<(usize, usize)> {
        let levels = |item: &CategoricalItem| match (yes_level(item), item.labels.len()) {
            (Some(yes), _) => yes..yes + 1,
            (None, 2) => 1..2,
            (None, levels) => 0..levels,
        };
        let items = self.study.classes.items.categorical.iter().enumerate();
        items.flat_map(|(item, described)| levels(described).map(move |level| (item, level))).collect()
    }

    /// One dot a class in each row.
    pub(super) fn class_dots(
        self,
        title: &str,
        caption: &str,
        axis: Axis,
        rows: Vec<(String, Vec<Estimate>)>,
        headings: Headings,
        format: &dyn Fn(f64) -> Entry,
    ) -> Block {
        // A line would suggest an order that the answers of different items do not have.
        let joined = headings.is_empty();
        let has_intervals =
            rows.iter().flat_map(|(_, estimates)| estimates).any(|estimate| estimate.interval.is_some());
        let dot = |(class, estimate): (usize, Estimate)| Dot {
            ink: Ink::Series(class),
            value: estimate.value,
            interval: estimate.interval,
            text: estimate
                .interval
                .map_or_else(|| format(estimate.value), |range| with_interval(estimate.value, range, format)),
        };
        let rows = rows
            .into_iter()
            .map(|(label, estimates)| (label, estimates.into_iter().enumerate().map(dot).collect()))
            .collect();
        let lines = if has_intervals {
            tr!(
                self.l,
                " Horizontal lines are {} confidence intervals.",
                "横線は{}信頼区間です。",
                format::level(self.study.confidence)
            )
        } else {
            String::new()
        };
        let keys =
            self.names_with_shares().into_iter().enumerate().map(|(class, name)| (Ink::Series(class), name)).collect();
        Block::figure(title, format!("{caption}{lines}"), Chart::Dots(Dots { axis, rows, headings, keys, joined }))
    }

    pub(super) fn names_with_shares(self) -> Vec<String> {
        self.names
            .iter()
            .zip(&self.fitted.solution.shares)
            .map(|(name, &share)| format!("{name} ({})", percent(share, 0)))
            .collect()
    }

    /// The labels of the plotted answers. Where a question has several, it stands over them as a heading.
    fn answer_labels(self, answers: &[(usize, usize)]) -> (Vec<String>, Headings) {
        let (items, mut labels, mut headings) = (&self.study.classes.items.categorical, Vec::new(), Vec::new());
        for own in answers.chunk_by(|a, b| a.0 == b.0) {
            let (item, question) = (own[0].0, self.records.title(&items[own[0].0].name));
            headings.extend((answers.len() > items.len()).then(|| (labels.len(), question.into())));
            for &(_, level) in own {
                let answer = &items[item].labels[level];
                labels.push(if headings.is_empty() { format!("{question}: {answer}") } else { answer.clone() });
            }
        }
        (labels, headings)
    }

    fn answer_dots(self, estimates: &Estimates) -> Block {
        let answers = self.plotted_answers();
        let (labels, headings) = self.answer_labels(&answers);
        let by_class =
            |&(item, level): &(usize, usize)| estimates.probabilities[item].iter().map(|class| class[level]).collect();
        let rows = labels.into_iter().zip(answers.iter().map(by_class)).collect();
        let caption = self
            .l
            .pick("The share of each class that gives the answer named.", "各クラスで、その回答をする人の割合です。");
        let axis = Axis::titled(self.l.pick("Share of the class", "クラス内の割合")).percent().including(&[0.0, 1.0]);
        self.class_dots(
            self.l.pick("Answers by class", "クラス別の回答率"),
            caption,
            axis,
            rows,
            headings,
            &|x| percent(x, 0),
        )
    }

    fn score_dots(self, estimates: &Estimates) -> Block {
        let (items, l) = (&self.study.classes.items.categorical, self.l);
        let (labels, points) = (&items[0].labels, items[0].labels.len());
        let share_labels = items.iter().all(|item| item.labels == *labels);
        // A scale that counts up from another number than 1 keeps its own, as on the cards.
        let counts_up = |numbers: &Vec<f64>| share_labels && numbers.windows(2).all(|pair| pair[1] - pair[0] == 1.0);
        let first = own_numbers(labels).filter(counts_up).map_or(1.0, |numbers| numbers[0]);
        let last = first + (points - 1) as f64;
        let caption = match share_labels {
            true => tr!(
                l,
                "Answers are scored from {first} for {} to {last} for {}.",
                "{}を{first}、{}を{last}とした平均です。",
                l.quote(&labels[0]),
                l.quote(&labels[points - 1])
            ),
            false => tr!(
                l,
                "Each item's answers are scored 1 to {last}, in their order.",
                "各項目の回答を順に1〜{last}とした平均です。"
            ),
        };
        let axis = Axis::titled(l.pick("Mean score", "平均スコア")).including(&[first, last]);
        let shifted = |score: &Estimate| Estimate {
            value: score.value + first - 1.0,
            interval: score.interval.map(|(lower, upper)| (lower + first - 1.0, upper + first - 1.0)),
            ..*score
        };
        let scores = estimates.scores.iter().map(|by_class| by_class.iter().map(shifted).collect());
        self.class_dots(
            l.pick("Mean scores by class", "クラス別の平均スコア"),
            &caption,
            axis,
            self.item_titles().into_iter().zip(scores).collect(),
            Vec::new(),
            &|x| fixed(x, 2),
        )
    }

    fn stacks(self, estimates: &Estimates) -> Block {
        let stack = |(item, by_class): (&CategoricalItem, &Vec<Vec<Estimate>>)| {
            let ink = |level: usize| {
                if item.ordered {
                    Ink::Shade(1.8 * level as f64 / (item.labels.len() - 1) as f64 - 0.9)
                } else {
                    Ink::Series(level)
                }
            };
            Stack {
                name: self.records.title(&item.name).into(),
                levels: item.labels.iter().enumerate().map(|(level, label)| (ink(level), label.clone())).collect(),
                shares: by_class.iter().map(|levels| levels.iter().map(|estimate| estimate.value).collect()).collect(),
            }
        };
        let items = self.study.classes.items.categorical.iter().zip(&estimates.probabilities).map(stack).collect();
        let caption = self.l.pick(
            "Each bar is one class's answers to one item, in the order of the legend.",
            "帯は各クラスの回答の内訳で、並び順は凡例と同じです。",
        );
        Block::figure(
            self.l.pick("Answers by class", "クラス別の回答の内訳"),
            caption,
            Chart::Stacks(Stacks { panels: self.names_with_shares(), items }),
        )
    }

    fn heat_map(self, estimates: &Estimates) -> Block {
        let (answers, l, mut tiles) = (self.plotted_answers(), self.l, Vec::new());
        let items = &self.study.classes.items.categorical;
        for (item, level) in &answers {
            let label = format!("{}: {}", self.records.title(&items[*item].name), items[*item].labels[*level]);
            let of = |class: usize| estimates.probabilities[*item][class][*level].value;
            let overall = estimates.overall(*item, Some(*level));
            tiles.extend(self.names.iter().enumerate().map(|(class, name)| Tile {
                shade: (2.0 * (of(class) - overall)).clamp(-1.0, 1.0),
                text: percent(of(class), 0),
                hint: tr!(
                    l,
                    "{name}\n{label}\n{} (all: {})",
                    "{name}\n{label}\n{}（全体 {}）",
                    percent(of(class), 1),
                    percent(overall, 1)
                ),
                ..Tile::default()
            }));
        }
        let keys = vec![
            (Ink::Shade(0.8), l.pick("above overall", "全体より高い").into()),
            (Ink::Shade(-0.8), l.pick("below overall", "全体より低い").into()),
        ];
        let (rows, headings) = self.answer_labels(&answers);
        let grid = Grid { sides: Default::default(), rows, headings, columns: self.names_with_shares(), tiles, keys };
        Block::figure(
            l.pick("Answers by class", "クラス別の回答率"),
            l.pick("The share of each class that gives the answer named.", "各クラスで、その回答をする人の割合です。"),
            Chart::Grid(grid),
        )
    }
}
