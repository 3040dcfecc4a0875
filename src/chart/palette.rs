//! One colour-blind-safe palette, after Okabe and Ito's, for light and dark pages.

use plotters::style::{Color, RGBAColor, RGBColor};

use crate::report::figure::Ink;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

const fn hex(rgb: u32) -> RGBAColor {
    RGBAColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 1.0)
}

impl Theme {
    fn either(self, light: u32, dark: u32) -> RGBAColor {
        hex(if self == Theme::Light { light } else { dark })
    }

    /// The same as the page's cards.
    pub(super) fn background(self) -> RGBAColor {
        self.either(0xffffff, 0x1b1f27)
    }

    pub(super) fn label(self) -> RGBAColor {
        self.either(0x566070, 0xa3adbd)
    }

    pub(super) fn rule(self) -> RGBAColor {
        self.either(0xe4e7ec, 0x323947)
    }

    pub(super) fn colour(self, ink: Ink) -> RGBAColor {
        const LIGHT: [u32; 8] = [0x0072b2, 0xd55e00, 0x009e73, 0xb8609a, 0xc98a00, 0x3f9fd6, 0x5b4ab5, 0x6b6b6b];
        const DARK: [u32; 8] = [0x56b4e9, 0xf5904a, 0x35c9a0, 0xe094c0, 0xe6c54a, 0x9bd7f5, 0xa79cf0, 0xb8b8b8];
        match ink {
            Ink::Series(series) => self.either(LIGHT[series % 8], DARK[series % 8]),
            Ink::Muted => self.either(0x8c95a3, 0x7c8698),
            Ink::Text => self.either(0x1a2230, 0xe8ebf0),
            Ink::Shade(shade) => {
                let (blank, full) = (
                    self.either(0xf2f4f7, 0x252b36),
                    if shade > 0.0 { self.either(0xc24e00, 0xf08a3c) } else { self.either(0x0a66a8, 0x4aa8e8) },
                );
                let mix = |from: u8, to: u8| {
                    (f64::from(from) + shade.abs().min(1.0) * (f64::from(to) - f64::from(from))).round() as u8
                };
                RGBColor(mix(blank.0, full.0), mix(blank.1, full.1), mix(blank.2, full.2)).to_rgba()
            }
        }
    }
}

/// Black or white, whichever reads better on `fill`.
pub(super) fn text_on(fill: RGBAColor) -> RGBAColor {
    let linear = |channel: u8| (f64::from(channel) / 255.0).powf(2.2);
    let luminance = 0.2126 * linear(fill.0) + 0.7152 * linear(fill.1) + 0.0722 * linear(fill.2);
    hex(if luminance > 0.25 { 0x10151d } else { 0xffffff })
}

/// As CSS, for the page's own marks that go with a series of a chart.
pub fn series_colour(series: usize) -> String {
    let [light, dark] = [Theme::Light, Theme::Dark].map(|theme| {
        let (red, green, blue) = theme.colour(Ink::Series(series)).rgb();
        format!("rgb({red} {green} {blue})")
    });
    format!("light-dark({light}, {dark})")
}
