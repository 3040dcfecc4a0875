//! How well a fit reproduces the data: over whole patterns, and for each pair of items.

use serde::Serialize;

use super::em::Pass;
use super::fit::posteriors;
use super::model::Layout;
use super::sample::BLANK;
use super::{ClassError, Fitted, Sample};
use crate::stats::{ln_chi_square_tail, x_ln_ratio};

const MOST_PAIRED_ITEMS: usize = 200;

/// From the complete rows, with the expected counts scaled to their number, as in poLCA.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Goodness {
    pub g_square: f64,
    pub chi_square: f64,
    /// cells - 1 - parameters.
    pub df: f64,
    pub complete_cases: f64,
    /// For G², where it is near chi-square: no missing answers, and five cases for each cell.
    pub log_p: Option<f64>,
}

/// The dependence that the classes leave between two items; categorical items are numbered first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Residual {
    pub items: (usize, usize),
    /// A chi-square over its degrees of freedom, so about 1 or less where the model holds.
    pub value: f64,
}

impl Fitted<'_> {
    /// `None` with numeric items, covariates or survey weights, and without complete rows.
    pub fn goodness(self) -> Option<Goodness> {
        goodness(self.sample(), self.layout(), &self.solution.theta).filter(|_| !self.classes.is_weighted)
    }

    pub fn residuals(self) -> Result<Vec<Residual>, ClassError> {
        residuals(self.sample(), &self.layout(), &self.solution.theta)
    }
}

pub(super) fn goodness(sample: &Sample, layout: Layout, theta: &[f64]) -> Option<Goodness> {
    let cells: f64 = sample.frame.levels.iter().map(|&levels| levels as f64).product();
    if sample.frame.dimensions() > 0 || !sample.frame.design.is_empty() || cells > 1e100 {
        return None;
    }
    let (df, mut complete, mut pattern) = (cells - 1.0 - layout.parameters() as f64, Vec::new(), 0);
    Pass::new(sample, layout).visit(theta, &mut |ln_probability, _| {
        if !sample.codes_of(pattern).contains(&BLANK) {
            complete.push((sample.masses[pattern].weight, ln_probability.exp().max(1e-250)));
        }
        pattern += 1;
    });
    let n: f64 = complete.iter().map(|(count, _)| count).sum();
    let g_square = (2.0 * complete.iter().map(|&(count, p)| x_ln_ratio(count, n * p)).sum::<f64>()).max(0.0);
    let chi_square = (complete.iter().map(|&(count, p)| count * count / (n * p)).sum::<f64>() - n).max(0.0);
    let is_chi_square = complete.len() == sample.len() && df > 0.0 && n >= 5.0 * cells;
    (n > 0.0).then(|| Goodness {
        g_square,
        chi_square,
        df,
        complete_cases: n,
        log_p: is_chi_square.then(|| ln_chi_square_tail(g_square, df)),
    })
}

/// Pairs whose dependence the model itself describes, as under a full covariance, have none.
pub(super) fn residuals(sample: &Sample, layout: &Layout, theta: &[f64]) -> Result<Vec<Residual>, ClassError> {
    let (items, dimensions) = (sample.frame.items(), sample.frame.dimensions());
    if items + dimensions > MOST_PAIRED_ITEMS {
        return Err(ClassError::TooManyItemPairs { most: MOST_PAIRED_ITEMS });
    }
    let pairs = Pairs::new(sample, layout, theta);
    let mut residuals = Vec::new();
    for (a, b) in (0..items + dimensions).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let value = match (a.checked_sub(items), b.checked_sub(items)) {
            (None, None) => pairs.of_answers(a, b),
            (None, Some(b)) => pairs.of_answer_and_number(a, b),
            (Some(a), Some(b)) if !layout.covariance.is_full() => pairs.of_numbers(a, b),
            _ => continue,
        };
        residuals.push(Residual { items: (a, b), value });
    }
    Ok(residuals)
}

struct Pairs<'a> {
    sample: &'a Sample,
    layout: &'a Layout<'a>,
    theta: &'a [f64],
    first_levels: Vec<usize>,
    /// Pattern by pattern, weight x class probability.
    cases: Vec<f64>,
    sizes: Vec<f64>,
    /// Item by item: each pattern's code, and the patterns that left it blank.
    columns: Vec<Vec<u8>>,
    blanks: Vec<Vec<usize>>,
}

impl<'a> Pairs<'a> {
    fn new(sample: &'a Sample, layout: &'a Layout<'a>, theta: &'a [f64]) -> Self {
        let mut cases = posteriors(sample, layout.model, theta);
        cases
            .chunks_mut(layout.classes)
            .zip(&sample.masses)
            .for_each(|(row, mass)| row.iter_mut().for_each(|p| *p *= mass.weight));
        let sizes = (0..layout.classes).map(|class| cases.iter().skip(class).step_by(layout.classes).sum()).collect();
        let items = sample.frame.items();
        let columns: Vec<Vec<u8>> =
            (0..items).map(|item| sample.codes.iter().skip(item).step_by(items).copied().collect()).collect();
        let blanks =
            columns.iter().map(|codes| (0..codes.len()).filter(|&pattern| codes[pattern] == BLANK).collect()).collect();
        Pairs { sample, layout, theta, first_levels: sample.frame.first_levels(), cases, sizes, columns, blanks }
    }

    fn cases_of(&self, pattern: usize) -> &[f64] {
        &self.cases[pattern * self.sizes.len()..][..self.sizes.len()]
    }

    /// Pearson's X² of the two-way table, among the cases that answered both.
    fn of_answers(&self, a: usize, b: usize) -> f64 {
        let (height, width) = (self.sample.frame.levels[a], self.sample.frame.levels[b]);
        let mut observed = vec![0.0; (height + 1) * (width + 1)];
        for ((&i, &j), weight) in self.columns[a].iter().zip(&self.columns[b]).zip(&self.sample.packed().weights) {
            observed[(i as usize).min(height) * (width + 1) + (j as usize).min(width)] += weight;
        }
        let mut sizes = self.sizes.clone();
        for &pattern in
            self.blanks[a].iter().chain(self.blanks[b].iter().filter(|&&pattern| self.columns[a][pattern] != BLANK))
        {
            sizes.iter_mut().zip(self.cases_of(pattern)).for_each(|(size, cases)| *size -= cases);
        }
        let probability = |item: usize, level, class| {
            self.theta[self.layout.probability_at(self.first_levels[item] + level, class)].powi(2)
        };
        let term = |(i, j): (usize, usize)| {
            let expected: f64 = sizes
                .iter()
                .enumerate()
                .map(|(class, size)| size * probability(a, i, class) * probability(b, j, class))
                .sum();
            (observed[i * (width + 1) + j] - expected).powi(2) / expected.max(1e-6)
        };
        (0..height).flat_map(|i| (0..width).map(move |j| (i, j))).map(term).sum::<f64>()
            / ((height - 1) * (width - 1)) as f64
    }

    /// A value in the sds of one class, for each class; NaN if it is missing.
    fn standardiser(&self, item: usize) -> impl Fn(usize, usize) -> f64 {
        let moments = |class| {
            (
                self.theta[self.layout.mean_at(class, item)],
                self.theta[self.layout.variance_at(class, item)].sqrt().recip(),
            )
        };
        let moments: Vec<(f64, f64)> = (0..self.sizes.len()).map(moments).collect();
        move |pattern, class| (self.sample.values_of(pattern)[item] - moments[class].0) * moments[class].1
    }

    /// The score statistic for a shift of the number's mean with the answer, within classes.
    fn of_answer_and_number(&self, a: usize, b: usize) -> f64 {
        let (z, levels) = (self.standardiser(b), self.sample.frame.levels[a]);
        let mut by_level = vec![(0.0, 0.0); levels];
        for (pattern, &code) in self.columns[a].iter().enumerate() {
            let score: f64 =
                self.cases_of(pattern).iter().enumerate().map(|(class, cases)| cases * z(pattern, class)).sum();
            if let Some((sum, cases)) = by_level.get_mut(code as usize).filter(|_| !score.is_nan()) {
                (*sum, *cases) = (*sum + score, *cases + self.sample.masses[pattern].weight);
            }
        }
        by_level.iter().map(|(sum, cases)| sum * sum / f64::max(*cases, 1e-9)).sum::<f64>() / (levels - 1) as f64
    }

    /// n r², for the correlation r within classes.
    fn of_numbers(&self, a: usize, b: usize) -> f64 {
        let (first, second, mut sum, mut n) = (self.standardiser(a), self.standardiser(b), 0.0, 1e-9);
        for (pattern, mass) in self.sample.masses.iter().enumerate() {
            let score: f64 = self
                .cases_of(pattern)
                .iter()
                .enumerate()
                .map(|(class, cases)| cases * first(pattern, class) * second(pattern, class))
                .sum();
            if !score.is_nan() {
                (sum, n) = (sum + score, n + mass.weight);
            }
        }
        sum * sum / n
    }
}
