//! Classes in stages, with bands for the cases that pass between them.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Mark, Sheet};
use super::palette::text_on;
use super::text::LINE;
use crate::report::figure::{Flow, Ink};
use crate::report::format::percent;

const HEIGHT: f64 = 260.0;
const GAP: f64 = 5.0;
const BAR: f64 = 20.0;

impl Sheet<'_> {
    pub fn flow(&mut self, Flow { stages, passages }: &Flow) {
        let mut shares: Vec<Vec<f64>> = vec![passages[0].iter().map(|from| from.iter().sum()).collect()];
        shares.extend(
            passages
                .iter()
                .map(|passage| (0..passage[0].len()).map(|to| passage.iter().map(|from| from[to]).sum()).collect()),
        );
        let most_gaps = GAP * shares.iter().map(Vec::len).max().unwrap_or(1) as f64;
        let (header, top, step) =
            (self.take(LINE + 6.0), self.take(HEIGHT + most_gaps), (self.width() - BAR - 20.0) / passages.len() as f64);
        let bars = |(stage, shares): (usize, &Vec<f64>)| {
            let mut next = top + (most_gaps - GAP * shares.len() as f64) / 2.0;
            let bar = |share: &f64| {
                next += share * HEIGHT + GAP;
                Area {
                    left: 10.0 + stage as f64 * step,
                    top: next - share * HEIGHT - GAP,
                    width: BAR,
                    height: share * HEIGHT,
                }
            };
            shares.iter().map(bar).collect::<Vec<_>>()
        };
        let bars: Vec<Vec<Area>> = shares.iter().enumerate().map(bars).collect();
        for (passage, pair) in passages.iter().zip(bars.windows(2)) {
            let mut arrivals: Vec<f64> = pair[1].iter().map(|bar| bar.top).collect();
            for (from, parts) in passage.iter().enumerate() {
                let mut departure = pair[0][from].top;
                for (arrival, part) in arrivals.iter_mut().zip(parts).filter(|(_, part)| **part > 0.0) {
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
        for ((stage, bars), shares) in stages.iter().zip(&bars).zip(&shares) {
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
                self.hover(bar, format!("{stage} #{}\n{}", class + 1, percent(share, 1)));
            }
        }
    }
}
