//! How much a row or a pattern counts: its frequency and its survey weights.

use serde::{Deserialize, Serialize};

use crate::data::Records;
use crate::failure::Failure;
use crate::mixture::error::ClassError;
use crate::stats::kish_scale;

const MOST_CASES: f64 = 1e12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    pub cases: f64,
    /// The sum of its cases' weights, and of their squares.
    pub weight: f64,
    pub squares: f64,
}

impl Weights {
    pub fn new(cases: f64, weight_each: f64) -> Self {
        Weights { cases, weight: cases * weight_each, squares: cases * weight_each * weight_each }
    }
}

impl std::ops::AddAssign for Weights {
    fn add_assign(&mut self, other: Weights) {
        *self = Weights {
            cases: self.cases + other.cases,
            weight: self.weight + other.weight,
            squares: self.squares + other.squares,
        };
    }
}

/// The rows' frequencies, with their survey weights scaled to Kish's effective n.
pub fn row_weights(records: &Records, rows: &[u32]) -> Result<Vec<Weights>, Failure> {
    let cases = rows.iter().map(|&row| (records.frequency(row as usize), records.weight(row as usize)));
    if cases.clone().map(|(frequency, _)| frequency).sum::<f64>() > MOST_CASES {
        return Err(ClassError::TooManyCases { most: MOST_CASES }.into());
    }
    let (sum, squares) = cases.clone().fold((0.0, 0.0), |(sum, squares), (f, w)| (sum + f * w, squares + f * w * w));
    let scale = kish_scale(sum, squares);
    Ok(cases.map(|(frequency, weight)| Weights::new(frequency, weight * scale)).collect())
}
