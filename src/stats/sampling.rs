//! The settings that every analysis takes, in a form that cannot be invalid.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{CHAINS, Seed, normal_quantile};

/// A number outside the range that its setting allows.
#[derive(Clone, Debug, PartialEq)]
pub struct SettingError {
    pub key: &'static str,
    pub value: f64,
    pub allowed: RangeInclusive<f64>,
}

impl SettingError {
    pub fn check(key: &'static str, value: f64, allowed: RangeInclusive<f64>) -> Result<f64, SettingError> {
        if allowed.contains(&value) { Ok(value) } else { Err(SettingError { key, value, allowed }) }
    }

    pub fn check_count(key: &'static str, value: usize, allowed: RangeInclusive<usize>) -> Result<usize, SettingError> {
        Self::check(key, value as f64, *allowed.start() as f64..=*allowed.end() as f64).map(|_| value)
    }
}

/// The probability that a central interval holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level(f64);

impl Level {
    pub fn new(level: f64) -> Result<Self, SettingError> {
        SettingError::check("level", level, 0.5..=0.999).map(Level)
    }

    pub fn value(self) -> f64 {
        self.0
    }

    /// The probability beyond either end.
    pub fn tail(self) -> f64 {
        (1.0 - self.0) / 2.0
    }

    /// Half the width of a normal interval, in standard errors.
    pub fn z(self) -> f64 {
        -normal_quantile(self.tail())
    }

    /// Whether a Monte Carlo p-value is at most one tail, with room for the rounding in 1 - level.
    pub fn is_beyond(self, p: f64) -> bool {
        p <= self.tail() + 1e-12
    }

    /// How many null statistics to simulate: `wanted`, or enough that five of them lie in the tail.
    pub fn simulations(self, wanted: usize) -> usize {
        wanted.max((5.0 / self.tail()).round() as usize - 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    pub seed: Seed,
    pub level: Level,
    draws: usize,
}

impl Sampling {
    pub const DEFAULT_SEED: u32 = 1;
    pub const DEFAULT_LEVEL: f64 = 0.9;
    pub const DEFAULT_DRAWS: usize = 4000;

    pub fn new(seed: u32, level: f64, draws: usize) -> Result<Self, SettingError> {
        let draws = SettingError::check_count("draws", draws, 100..=1_000_000)?.next_multiple_of(CHAINS);
        Ok(Sampling { seed: Seed::new(seed), level: Level::new(level)?, draws })
    }

    /// A multiple of the number of chains.
    pub fn draws(self) -> usize {
        self.draws
    }

    pub fn with_seed(self, seed: Seed) -> Self {
        Sampling { seed, ..self }
    }
}

impl Default for Sampling {
    fn default() -> Self {
        Sampling { seed: Seed::new(Self::DEFAULT_SEED), level: Level(Self::DEFAULT_LEVEL), draws: Self::DEFAULT_DRAWS }
    }
}
