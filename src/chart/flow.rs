//! Classes in stages, with bands for the cases that pass between them.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Mark, Sheet};
use super::palette::text_on;
use super::text::LINE;
use crate::report::figure::{Flow, Ink};
use crate::report::format::percent;
use crate::stats::descending;

const HEIGHT: f64 = 260.0;
const GAP: f64 = 5.0;
const BAR: f64 = 20.0;

impl Sheet<'_> {
    pub fn flow(&mut self, Flow { stages, names, on_view, passages }: &Flow) {
        let key = |(class, name)| (Ink::Series(class), format!("{}, {}: {name}", stages[*on_view], class + 1));
        self.legend(&names[*on_view].iter().enumerate().map(key).collect::<Vec<_>>(), false);
        let mut shares: Vec<Vec<f64>> = vec![passages[0].iter().map(|from| from.iter().sum()).collect()];
        shares.extend(
            passages
                .iter()
                .map(|passage| (0..passage[0].len()).map(|to| passage.iter().map(|from| from[to]).sum()).collect()),
        );
        let most_gaps = GAP * shares.iter().map(Vec::len).max().unwrap_or(1) as f64;
        let (header, top, step) =
            (self.take(LINE + 6.0), self.take(HEIGHT + most_gaps), (self.width() - BAR - 20.0) / passages.len() as f64);
        let mut bars: Vec<Vec<Area>> = Vec::new();
        for (stage, shares) in shares.iter().enumerate() {
            // Each class stands level with where its cases come from, so that few bands cross.
            let origin = |class: usize| {
                let sources = bars.last().into_iter().flatten().zip(&passages[stage.saturating_sub(1)]);
                -sources.map(|(bar, parts)| bar.centre().1 * parts[class]).sum::<f64>() / shares[class].max(1e-12)
            };
            let mut next = top + (most_gaps - GAP * shares.len() as f64) / 2.0;
            let mut own = vec![Area { left: 10.0 + stage as f64 * step, top, width: BAR, height: 0.0 }; shares.len()];
            for class in descending(&(0..shares.len()).map(origin).collect::<Vec<_>>()) {
                (own[class].top, own[class].height) = (next, shares[class] * HEIGHT);
                next += own[class].height + GAP;
            }
            bars.push(own);
        }
        let downwards = |bars: &[Area]| descending(&bars.iter().map(|bar| -bar.top).collect::<Vec<_>>());
        for (passage, pair) in passages.iter().zip(bars.windows(2)) {
            let mut arrivals: Vec<f64> = pair[1].iter().map(|bar| bar.top).collect();
            for from in downwards(&pair[0]) {
                let mut departure = pair[0][from].top;
                for to in downwards(&pair[1]).into_iter().filter(|&to| passage[from][to] > 0.0) {
                    let (arrival, part) = (&mut arrivals[to], passage[from][to]);
                    let edge = |t: f64, offset: f64| {
                        (
                            pair[0][from].right() + t * (step - BAR),
                            departure + offset + (*arrival - departure) * t * t * (3.0 - 2.0 * t),
                        )
                    };
                    let along = (0..=16).map(|point| f64::from(point) / 16.0);
                    let outline = along
                        .clone()
                        .map(|t| edge(t, 0.0))
                        .chain(along.rev().map(|t| edge(t, part * HEIGHT)))
                        .collect();
                    self.add(Mark::Polygon(outline), self.theme.colour(Ink::Series(from)).mix(0.25));
                    (departure, *arrival) = (departure + part * HEIGHT, *arrival + part * HEIGHT);
                }
            }
        }
        for (((stage, names), bars), shares) in stages.iter().zip(names).zip(&bars).zip(&shares) {
            self.label(
                if step > 44.0 { stage } else { stage.trim_start_matches(['K', '=', ' ']) },
                (bars[0].centre().0, header + LINE / 2.0),
                HPos::Center,
            );
            for (class, (&bar, &share)) in bars.iter().zip(shares).enumerate() {
                let fill = self.theme.colour(Ink::Series(class));
                self.add(Mark::Rectangle(bar), fill);
                if bar.height >= LINE - 2.0 {
                    self.write(&(class + 1).to_string(), bar.centre(), HPos::Center, text_on(fill));
                }
                self.hover(bar, format!("{stage}: {}\n{}", names[class], percent(share, 1)));
            }
        }
    }
}
