//! What the covariance structures are called.

use serde::Serialize;
use tsify::Tsify;

use crate::mixture::Covariance;
use crate::report::{Language, tr};

/// A structure that the user can choose.
#[derive(Serialize, Tsify)]
pub struct ClassShape {
    pub code: Covariance,
    pub label: String,
}

/// Those that differ for so many numeric items, each with its name and mclust's code.
pub fn shapes(dimensions: usize, l: Language) -> Vec<ClassShape> {
    use Covariance::*;
    let shape = |&code: &Covariance| {
        let (mut name, letters) = (spread_name(code, dimensions, l).to_string(), <&str>::from(code));
        if let Some(first) = name.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        let letters = if dimensions == 1 { &letters[..1] } else { letters };
        ClassShape { code, label: tr!(l, "{name} ({letters})", "{name}（{letters}）") }
    };
    if dimensions == 1 { &[Eei, Vvi][..] } else { &[Eii, Vii, Eei, Vvi, Eee, Vvv] }.iter().map(shape).collect()
}

/// A covariance structure in plain words. With one numeric item there is only a spread.
pub(super) fn spread_name(covariance: Covariance, dimensions: usize, l: Language) -> &'static str {
    match (covariance, dimensions) {
        (_, 1) if covariance.is_shared() => l.pick("same spread", "等分散"),
        (_, 1) => l.pick("own spread", "クラス別分散"),
        (Covariance::Eii, _) => l.pick("round, same size", "球形・等分散"),
        (Covariance::Vii, _) => l.pick("round, own size", "球形・クラス別分散"),
        (Covariance::Eei, _) => l.pick("same spread, uncorrelated", "等分散・無相関"),
        (Covariance::Vvi, _) => l.pick("own spread, uncorrelated", "クラス別分散・無相関"),
        (Covariance::Eee, _) => l.pick("same spread and correlation", "等分散・共通の相関"),
        (Covariance::Vvv, _) => l.pick("own spread and correlation", "クラス別の分散と相関"),
    }
}
