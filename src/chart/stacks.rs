//! Stacked bars: items down, classes across.

use plotters::style::text_anchor::HPos;

use super::drawing::{Area, Mark, Sheet};
use super::palette::text_on;
use crate::report::figure::Stacks;
use crate::report::format::percent;

impl Sheet<'_> {
    pub fn stacks(&mut self, Stacks { panels, items }: &Stacks) {
        let labels = self.row_labels(items.iter().map(|item| &item.name), 0.28, 8);
        let (left, panel_width) = (labels.left, (self.width() - labels.left) / panels.len() as f64);
        let mut rows = 0..items.len();
        // Neighbouring items with the same answers share a legend.
        for (group, alike) in items.chunk_by(|a, b| a.levels == b.levels).enumerate() {
            self.take(4.0);
            self.legend(&alike[0].levels[..alike[0].levels.len().min(24)], false);
            if group == 0 {
                self.column_labels(panels, left, panel_width);
            }
            for (item, index) in alike.iter().zip(&mut rows) {
                let height = labels.height(index).max(26.0);
                let row = Area { left, top: self.take(height), width: panel_width, height };
                self.row_label(&labels.lines[index], row);
                for (panel, (name, shares)) in panels.iter().zip(&item.shares).enumerate() {
                    let mut area = Area {
                        left: left + panel as f64 * panel_width + 0.04 * panel_width,
                        top: row.centre().1 - 10.0,
                        width: 0.0,
                        height: 20.0,
                    };
                    for ((ink, level), &share) in item.levels.iter().zip(shares).filter(|(_, share)| **share > 0.002) {
                        (area.left, area.width) = (area.right(), share * 0.92 * panel_width);
                        self.add(Mark::Rectangle(area.inset(1.0)), self.theme.colour(*ink));
                        if area.width > 32.0 {
                            self.write(
                                &percent(share, 0).shown,
                                area.centre(),
                                HPos::Center,
                                text_on(self.theme.colour(*ink)),
                            );
                        }
                        self.hover(area, format!("{name}\n{}: {level}\n{}", item.name, percent(share, 1)));
                    }
                }
            }
        }
    }
}
