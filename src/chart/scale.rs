//! Numeric axes.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Sheet};
use super::text::LINE;
use crate::report::figure::{Axis, Ink};
use crate::report::format::{decimals, fixed};
use crate::stats::extent;

pub(super) struct Scale<'a> {
    pub axis: &'a Axis,
    range: (f64, f64),
    /// The pixels of the range's two ends.
    pub pixels: (f64, f64),
}

impl<'a> Scale<'a> {
    /// A range that holds `values` with a margin, except at an end that the axis asks for.
    pub fn new(axis: &'a Axis, values: impl IntoIterator<Item = f64>, pixels: (f64, f64)) -> Self {
        let all = values.into_iter().chain(axis.includes.iter().copied()).chain(axis.reference);
        let (low, high) =
            Some(extent(all.filter(|value| value.is_finite()))).filter(|(low, high)| low <= high).unwrap_or((0.0, 1.0));
        let margin =
            if high - low > 1e-12 * high.abs().max(1e-90) { 0.04 * (high - low) } else { (0.05 * high.abs()).max(0.5) };
        let widened = |end: f64, by: f64| if axis.includes.contains(&end) && low < high { end } else { end + by };
        Scale { axis, range: (widened(low, -margin), widened(high, margin)), pixels }
    }

    pub fn at(&self, value: f64) -> f64 {
        self.pixels.0 + (value - self.range.0) / (self.range.1 - self.range.0) * (self.pixels.1 - self.pixels.0)
    }

    pub fn length(&self, size: f64) -> f64 {
        (self.at(size + self.range.0) - self.pixels.0).abs()
    }

    /// Round values with their labels, at most `most` of them.
    pub fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        if !self.axis.is_log {
            return self.even_ticks(self.range, most);
        }
        self.log_ticks(most).unwrap_or_else(|| {
            let ticks = self.even_ticks((10_f64.powf(self.range.0), 10_f64.powf(self.range.1)), most);
            ticks.into_iter().filter(|(value, _)| *value > 0.0).map(|(value, label)| (value.log10(), label)).collect()
        })
    }

    /// At 1, 2 and 5 times the powers of ten, or at fewer where those are too many. `None` if the range is too narrow.
    fn log_ticks(&self, most: usize) -> Option<Vec<(f64, String)>> {
        const FEWEST: usize = 3;
        let within = |multiples: &[f64]| -> Vec<f64> {
            let powers = self.range.0.floor() as i32..=self.range.1.floor() as i32;
            let values = powers.flat_map(|power| multiples.iter().map(move |times| times * 10_f64.powi(power)));
            values.filter(|value| (self.range.0..=self.range.1).contains(&value.log10())).collect()
        };
        let (choices, most) = ([within(&[1.0, 2.0, 5.0]), within(&[1.0, 3.0]), within(&[1.0])], most.max(FEWEST));
        let values = choices.iter().find(|values| values.len() <= most).unwrap_or(&choices[2]);
        let tick = |&value: &f64| (value.log10(), fixed(value, decimals(1.0001 * value, 1)).shown);
        (choices[0].len() >= FEWEST)
            .then(|| values.iter().step_by(values.len().div_ceil(most).max(1)).map(tick).collect())
    }

    fn even_ticks(&self, (low, high): (f64, f64), most: usize) -> Vec<(f64, String)> {
        let mut values = RangedCoordf64::from(low..high).key_points(most.max(3));
        values.retain(|value| !self.axis.is_whole || (value - value.round()).abs() < 1e-9);
        let (unit, sign) = if self.axis.is_percent { (100.0, "%") } else { (1.0, "") };
        let step = if let [first, second, ..] = values[..] { second - first } else { 1.0 };
        values
            .into_iter()
            .map(|value| (value, fixed(value * unit, decimals(1.0001 * step * unit, 1)).shown + sign))
            .collect()
    }
}

impl Sheet<'_> {
    /// Takes a band under `frame` for the ticks and the title.
    pub fn horizontal_axis(&mut self, scale: &Scale, frame: Area, has_grid: bool) {
        let widest = self.widest(scale.ticks(10).iter().map(|(_, label)| label));
        let top = self.take(26.0);
        for (value, label) in scale.ticks(((frame.width / (widest + 14.0)) as usize).min(10)) {
            let (x, half) = (scale.at(value), (self.measure)(&label) / 2.0);
            self.line(
                vec![(x, if has_grid { frame.top } else { frame.bottom() }), (x, frame.bottom() + 4.0)],
                1.0,
                self.theme.rule(),
            );
            self.label(&label, (x.min(self.width() - half), top + 14.0), HPos::Center);
        }
        self.line(
            vec![(frame.left, frame.bottom()), (frame.right(), frame.bottom())],
            1.0,
            self.theme.colour(Ink::Muted),
        );
        if let Some(x) = scale.axis.reference.map(|value| scale.at(value)) {
            self.line(vec![(x, frame.top), (x, frame.bottom())], 1.0, self.theme.label());
        }
        let title = self.wrapped(&scale.axis.title, self.width() - 2.0, 3);
        let height = LINE * title.len() as f64;
        let x = frame.centre().0.min(self.width() - self.widest(&title) / 2.0 - 1.0);
        let middle = self.take(height + 3.0) + height / 2.0;
        self.write_lines(&title, (x, middle), HPos::Center, self.theme.label());
    }
}
