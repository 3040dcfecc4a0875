//! A closer look that the user directs: at one cell, or at two rows.

use super::Writer;
use super::rates::rate_digits;
use crate::crosstab::{CellChoice, Contrast, ContrastChoice, TableError};
use crate::report::document::{Block, Change, Column, Control, ControlStyle, Table};
use crate::report::figure::{Axis, Chart, Dot, Dots, Ink, Layer, Plot, Shape};
use crate::report::format::{self, amount, chance, chance_in_words, interval, percent, points, ratio};
use crate::report::{Entry, entries, glossary, tr};
use crate::stats::Summary;
use crate::study::Edit;

fn select(label: &str, levels: &[String], chosen: &str, change: &dyn Fn(&str) -> Edit) -> Control {
    Control::new(
        label,
        ControlStyle::Select,
        levels.iter().map(|level| Change::new(level, [change(level)], level == chosen)).collect(),
    )
}

impl Writer<'_> {
    pub(super) fn cell(self) -> Vec<Block> {
        let (findings, l, choice) = (&self.crosstab.findings, self.l, &self.settings.requests.cell);
        // A cell that was chosen in another table gives way to the default one.
        let detail = match findings.detail(choice) {
            Err(error) if matches!(error.cause(), Some(TableError::UnknownLevel { .. })) => {
                findings.detail(&CellChoice { size: choice.size, ..CellChoice::default() })
            }
            detail => detail,
        };
        let detail = match detail {
            Ok(detail) => detail,
            Err(error) => return vec![Block::obstacle(&error, l)],
        };
        let (table, cell, digits) = (&findings.table, findings.cells[detail.cell], self.view.decimals(detail.cell));
        let ((row, column), [rows, columns]) =
            (table.labels(detail.cell), [0, 1].map(|side| self.view.cell_columns().swap_remove(side).title));
        let controls = vec![
            select(&rows, &table.rows.labels, row, &|row| Edit::cell((row, column))),
            select(&columns, &table.columns.labels, column, &|column| Edit::cell((row, column))),
        ];
        let (name, count, expected, lift) = (
            self.view.name(detail.cell),
            amount(findings.basis.counts[detail.cell]),
            self.view.expected(detail.cell),
            self.view.lift(detail.cell),
        );
        let prior = if self.view.has_prior() { l.pick(" with the prior", "事前分布込みで") } else { "" };
        let mut blocks = vec![
            Block::controls(controls),
            Block::paragraph(tr!(
                l,
                "{name} has {count} cases{prior} where {expected} would be expected. Lift: {lift}.",
                "{name}は{prior}{count}件で、期待度数は{expected}件です。リフト: {lift}。"
            )),
        ];
        if cell.lift.is_none() || (cell.positive == 0.5 && table.counts.contains(&0.0)) {
            blocks.push(Block::paragraph(l.pick(
                "There are too few cases to say whether it is really more or less common than expected.",
                "ケースが少なく、本当に期待度数より多いのか少ないのかは判断できません。",
            )));
            return blocks;
        }
        let is_up = cell.positive >= 0.5;
        let (way, size) =
            (if is_up { l.pick("more", "多い") } else { l.pick("less", "少ない") }, amount(100.0 * detail.size));
        let (sure, large) = if is_up { (cell.positive, detail.above) } else { (1.0 - cell.positive, detail.below) };
        blocks.push(Block::paragraph(tr!(
            l,
            "The probability that it is really {way} common than expected is {}. The probability that the gap, in percentage points, is over {size} is {}.",
            "本当に期待度数より{way}確率は{}、その差が{size}ポイントを超える確率は{}です。",
            chance_in_words(sure, l),
            chance_in_words(large, l)
        )));
        let curve: Vec<(f64, f64)> =
            detail.gap_density.iter().map(|&(gap, density)| (100.0 * gap, density / 100.0)).collect();
        let inside = curve
            .iter()
            .copied()
            .filter(|(gap, _)| (cell.gap.lower..=cell.gap.upper).contains(&(gap / 100.0)))
            .collect();
        let range = format!(
            "{} {}",
            glossary::credible(findings.level, l).title,
            interval(cell.gap.lower, cell.gap.upper, |x| points(x, digits))
        );
        let plot = Plot {
            x: Axis::titled(glossary::GAP.name(l)).marking(0.0),
            y: Axis::titled(l.pick("Density", "密度")).including(&[0.0]),
            layers: vec![
                Layer::new(Some(range), Ink::Series(0), Shape::Area, inside),
                Layer::new(None, Ink::Series(0), Shape::Line, curve),
            ],
        };
        blocks.push(Block::figure(
            tr!(l, "Posterior of the gap: {name}", "乖離の事後分布: {name}"),
            glossary::GAP.help(l),
            Chart::Plot(plot),
        ));
        blocks
    }

    pub(super) fn contrast(self) -> Vec<Block> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let contrast = self
            .crosstab
            .contrast(&self.settings.requests.contrast)
            .or_else(|_| self.crosstab.contrast(&ContrastChoice::default()));
        let Ok(contrast) = contrast else { return Vec::new() };
        let rest = l.pick("all the others", "その他すべて");
        let (group, other, outcome) = (
            l.quote(&contrast.group),
            contrast.against.as_ref().map_or(rest.into(), |label| l.quote(label)),
            l.quote(&contrast.outcome),
        );
        let digits = rate_digits(&contrast);
        let (rate, other_rate, higher) = (
            percent(contrast.rate.mean, digits),
            percent(contrast.other_rate.mean, digits),
            chance_in_words(contrast.higher, l),
        );
        let text = tr!(
            l,
            "In {group}, {outcome} is an estimated {rate}, against {other_rate} in {other}. The probability that {group} is the higher is {higher}.",
            "{outcome}の割合は、{group}で{rate}、{other}で{other_rate}と推定されます。{group}のほうが高い確率は{higher}です。"
        );
        let range = glossary::credible(findings.level, l);
        let columns = vec![
            Column::text(""),
            Column::number(l.pick("Estimate", "推定値")),
            range.clone(),
            Column::text(l.pick("Meaning", "意味")),
        ];
        let mut sizes = Table::new(tr!(l, "{group} against {other}", "{group}と{other}の比較"), columns);
        let mut add = |term: glossary::Term, summary: Summary, format: &dyn Fn(f64) -> Entry| {
            sizes.push(entries![
                term.name(l),
                format(summary.median),
                interval(summary.lower, summary.upper, format),
                term.help(l),
            ]);
        };
        add(glossary::DIFFERENCE, contrast.difference, &|x| points(x, digits));
        add(glossary::RATIO, contrast.ratio, &ratio(contrast.ratio.lower, contrast.ratio.upper));
        add(glossary::ODDS_RATIO, contrast.odds_ratio, &ratio(contrast.odds_ratio.lower, contrast.odds_ratio.upper));

        let title = tr!(l, "The share of {outcome} in each", "それぞれにおける{outcome}の割合");
        let (mut rates, mut rows) = (
            Table::new(
                &title,
                vec![Column::text(""), Column::number(l.pick("Share", "割合")), range, glossary::HIGHEST.column(l)],
            ),
            Vec::new(),
        );
        for each in &contrast.groups {
            let (value, range) =
                (percent(each.rate.mean, digits), interval(each.rate.lower, each.rate.upper, |x| percent(x, digits)));
            let ink = if each.label == contrast.group { Ink::Series(0) } else { Ink::Muted };
            rows.push((
                each.label.clone(),
                vec![Dot {
                    ink,
                    value: each.rate.mean,
                    interval: Some((each.rate.lower, each.rate.upper)),
                    text: value.clone() + " " + range.clone(),
                }],
            ));
            rates.push(entries![&each.label, value, range, chance(each.highest)]).marked = each.label == contrast.group;
        }
        let chart =
            Chart::Dots(Dots::new(Axis::titled(&contrast.outcome).percent().including(&[0.0]), rows, Vec::new()));
        let caption = tr!(l, "Lines are {} credible intervals.", "線は{}信用区間です。", format::level(findings.level));
        vec![
            self.contrast_controls(&contrast, rest),
            Block::paragraph(text),
            sizes.into(),
            Block::figure(title, caption, chart),
            rates.into(),
        ]
    }

    fn contrast_controls(self, contrast: &Contrast, rest: &str) -> Block {
        let ([mut groups, mut outcomes], l) = (self.crosstab.findings.groups_and_outcomes(), self.l);
        if !groups.labels.contains(&contrast.group) {
            (groups, outcomes) = (outcomes, groups);
        }
        let Contrast { group, against, outcome, .. } = contrast;
        let change = |group: &str, against: Option<&str>, outcome: &str| {
            Edit::Contrast(ContrastChoice {
                group: Some(group.into()),
                against: against.map(String::from),
                outcome: Some(outcome.into()),
            })
        };
        let others: Vec<String> = groups.labels.iter().filter(|&label| label != group).cloned().collect();
        let mut second =
            select(l.pick("with", "比べる相手"), &others, against.as_deref().unwrap_or_default(), &|other| {
                change(group, Some(other), outcome)
            });
        second.options.splice(
            0..0,
            (others.len() > 1).then(|| Change::new(rest, [change(group, None, outcome)], against.is_none())),
        );
        Block::controls(vec![
            select(l.pick("Compare", "対象"), &groups.labels, group, &|group| {
                change(group, against.as_deref(), outcome)
            }),
            second,
            select(l.pick("on", "比べる回答"), &outcomes.labels, outcome, &|outcome| {
                change(group, against.as_deref(), outcome)
            }),
        ])
    }
}
