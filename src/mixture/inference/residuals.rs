//! Bivariate residuals: how well a fit reproduces each pair of items.

use serde::Serialize;

use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::ClassError;
use crate::mixture::families::Marginal;
use crate::mixture::fit::Pass;
use crate::mixture::model::Model;
use crate::mixture::sample::{BLANK, Sample};

const MOST_PAIRED_ITEMS: usize = 200;

/// The dependence that the classes leave between two items; categorical items are numbered first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Residual {
    pub items: (usize, usize),
    /// A chi-square over its degrees of freedom, so about 1 or less where the model holds.
    pub value: f64,
}

impl Fitted<'_> {
    pub fn residuals(self) -> Result<Vec<Residual>, Failure> {
        residuals(self.sample(), &self.model(), &self.solution.theta)
    }
}

/// Pairs whose dependence the model itself describes have none.
pub(super) fn residuals(sample: &Sample, model: &Model, theta: &[f64]) -> Result<Vec<Residual>, Failure> {
    if sample.schema.items() > MOST_PAIRED_ITEMS {
        return Err(ClassError::TooManyItemPairs { most: MOST_PAIRED_ITEMS }.into());
    }
    let (pairs, marginals) = (Pairs::new(sample, model, theta), model.marginals(theta));
    let is_modelled = |a, b| {
        let mut dependent = model.blocks.iter().filter(|placed| placed.block.models_dependence());
        dependent.any(|placed| placed.items.contains(&a) && placed.items.contains(&b))
    };
    let mut residuals = Vec::new();
    for b in 0..marginals.len() {
        for a in (0..b).filter(|&a| !is_modelled(a, b)) {
            let value = match ((a, &marginals[a]), (b, &marginals[b])) {
                ((a, Marginal::Levels(of_a)), (b, Marginal::Levels(of_b))) => pairs.of_answers((a, of_a), (b, of_b)),
                ((answer, Marginal::Levels(_)), (number, Marginal::Moments(moments)))
                | ((number, Marginal::Moments(moments)), (answer, Marginal::Levels(_))) => {
                    pairs.of_answer_and_number(answer, pairs.standardiser(number, moments))
                }
                ((a, Marginal::Moments(of_a)), (b, Marginal::Moments(of_b))) => {
                    pairs.of_numbers(pairs.standardiser(a, of_a), pairs.standardiser(b, of_b))
                }
            };
            residuals.push(Residual { items: (a, b), value });
        }
    }
    Ok(residuals)
}

struct Pairs<'a> {
    sample: &'a Sample,
    /// Pattern by pattern, weight x class probability.
    cases: Vec<f64>,
    classes: usize,
    /// Item by item, then level by level: the cases of each class that gave the answer.
    answers: Vec<Vec<f64>>,
    /// Item by item: each pattern's code, and the patterns that left it blank.
    columns: Vec<Vec<u8>>,
    blanks: Vec<Vec<usize>>,
}

impl<'a> Pairs<'a> {
    fn new(sample: &'a Sample, model: &Model, theta: &[f64]) -> Self {
        let mut cases = Pass::new(sample, model).posteriors(theta);
        cases
            .chunks_mut(model.classes)
            .zip(&sample.weights)
            .for_each(|(row, weights)| row.iter_mut().for_each(|p| *p *= weights.weight));
        let items = sample.schema.categorical_items();
        let columns: Vec<Vec<u8>> =
            (0..items).map(|item| sample.codes.iter().skip(item).step_by(items).copied().collect()).collect();
        let blanks =
            columns.iter().map(|codes| (0..codes.len()).filter(|&pattern| codes[pattern] == BLANK).collect()).collect();
        let mut pairs = Pairs { sample, cases, classes: model.classes, answers: Vec::new(), columns, blanks };
        pairs.answers = (0..items).map(|item| pairs.answers_of(item, 0..sample.len())).collect();
        pairs
    }

    fn cases_of(&self, pattern: usize) -> &[f64] {
        &self.cases[pattern * self.classes..][..self.classes]
    }

    /// Level by level, the cases of each class among these patterns that gave the answer.
    fn answers_of(&self, item: usize, patterns: impl Iterator<Item = usize>) -> Vec<f64> {
        let mut answers = vec![0.0; self.sample.schema.levels[item] * self.classes];
        for pattern in patterns.filter(|&pattern| self.columns[item][pattern] != BLANK) {
            let level = &mut answers[self.columns[item][pattern] as usize * self.classes..];
            level.iter_mut().zip(self.cases_of(pattern)).for_each(|(sum, cases)| *sum += cases);
        }
        answers
    }

    /// The same among the cases that answered the other item too.
    fn answers_beside(&self, item: usize, other: usize) -> Vec<f64> {
        let skipped = self.answers_of(item, self.blanks[other].iter().copied());
        self.answers[item].iter().zip(skipped).map(|(all, skipped)| (all - skipped).max(0.0)).collect()
    }

    /// Pearson's X² of the two-way table against independence within each class. The classes' margins come from the
    /// cases that answered both, since one answer may be why the other item was skipped. With no blanks they are the model's.
    /// What answering styles add to the table is expected too.
    fn of_answers(&self, (a, styles_a): (usize, &[Vec<f64>]), (b, styles_b): (usize, &[Vec<f64>])) -> f64 {
        let (height, width) = (self.sample.schema.levels[a], self.sample.schema.levels[b]);
        let mut observed = vec![0.0; (height + 1) * (width + 1)];
        for ((&i, &j), weight) in self.columns[a].iter().zip(&self.columns[b]).zip(&self.sample.batches().weights) {
            observed[(i as usize).min(height) * (width + 1) + (j as usize).min(width)] += weight;
        }
        let (rows, columns, classes) = (self.answers_beside(a, b), self.answers_beside(b, a), self.classes);
        let sizes: Vec<f64> =
            (0..classes).map(|class| rows.iter().skip(class).step_by(classes).sum::<f64>().max(1e-9)).collect();
        let term = |(i, j): (usize, usize)| {
            let in_class = |class: usize| {
                let (row, column) = (i * classes + class, j * classes + class);
                let covariance: f64 = styles_a.iter().zip(styles_b).map(|(a, b)| a[row] * b[column]).sum();
                (rows[row] * columns[column] / sizes[class] + sizes[class] * covariance).max(0.0)
            };
            let expected: f64 = (0..classes).map(in_class).sum();
            (observed[i * (width + 1) + j] - expected).powi(2) / expected.max(1e-6)
        };
        let free = |answers: &[f64]| {
            answers.chunks(classes).filter(|level| level.iter().sum::<f64>() > 1e-6).count().max(2) - 1
        };
        (0..height).flat_map(|i| (0..width).map(move |j| (i, j))).map(term).sum::<f64>()
            / (free(&rows) * free(&columns)) as f64
    }

    /// Gives a pattern's value of the item as a z score in a class, or NaN if it is missing.
    fn standardiser(&self, item: usize, moments: &[(f64, f64)]) -> impl Fn(usize, usize) -> f64 {
        let column = item - self.sample.schema.categorical_items();
        let moments: Vec<(f64, f64)> = moments.iter().map(|&(mean, sd)| (mean, sd.recip())).collect();
        move |pattern, class| (self.sample.values_of(pattern)[column] - moments[class].0) * moments[class].1
    }

    /// The score statistic for a shift of the number's mean with the answer, within classes.
    fn of_answer_and_number(&self, a: usize, z: impl Fn(usize, usize) -> f64) -> f64 {
        let levels = self.sample.schema.levels[a];
        let mut by_level = vec![(0.0, 0.0); levels];
        for (pattern, &code) in self.columns[a].iter().enumerate() {
            let score: f64 =
                self.cases_of(pattern).iter().enumerate().map(|(class, cases)| cases * z(pattern, class)).sum();
            if let Some((sum, cases)) = by_level.get_mut(code as usize).filter(|_| !score.is_nan()) {
                (*sum, *cases) = (*sum + score, *cases + self.sample.weights[pattern].weight);
            }
        }
        by_level.iter().map(|(sum, cases)| sum * sum / f64::max(*cases, 1e-9)).sum::<f64>() / (levels - 1) as f64
    }

    /// n r², for the correlation r within classes.
    fn of_numbers(&self, first: impl Fn(usize, usize) -> f64, second: impl Fn(usize, usize) -> f64) -> f64 {
        let (mut sum, mut n) = (0.0, 1e-9);
        for (pattern, weights) in self.sample.weights.iter().enumerate() {
            let score: f64 = self
                .cases_of(pattern)
                .iter()
                .enumerate()
                .map(|(class, cases)| cases * first(pattern, class) * second(pattern, class))
                .sum();
            if !score.is_nan() {
                (sum, n) = (sum + score, n + weights.weight);
            }
        }
        sum * sum / n
    }
}
