//! Whether the categorical items, taken as nominal, are enough to identify a number of classes.
//!
//! The test is the rank of the map from parameters to cell probabilities at a random interior
//! point. Degrees of freedom do not decide it: four binary items with three classes have one, and fail.

use nalgebra::DMatrix;
use rand::RngExt;

use crate::mixture::sample::{BLANK, Sample};
use crate::stats::{Seed, descending, normalise};

/// The largest Jacobian whose rank is computed, in cells x parameters².
const MOST_WORK: f64 = 2e9;
/// The most different sets of answered items that are looked at.
const MOST_FORMS: usize = 32;

pub fn is_identified(sample: &Sample, classes: usize) -> bool {
    let (levels, forms) = (&sample.schema.levels, forms(sample));
    if classes == 1
        || forms.iter().any(|form| meets_kruskal(form.iter().map(|&item| levels[item] as f64).collect(), classes))
    {
        return true;
    }
    let parameters = classes * (1 + levels.iter().map(|levels| levels - 1).sum::<usize>()) - 1;
    let cells: f64 = forms.iter().map(|form| form.iter().map(|&item| levels[item] as f64).product::<f64>()).sum();
    // Two items make a matrix, whose factors can always be rotated.
    if levels.len() < 3 || parameters as f64 > cells - 1.0 {
        return false;
    }
    // A model too large for the rank test passes on its count of parameters. The models known to pass the count and
    // fail the rank test are small, or have one item with far more levels than the rest.
    cells * (parameters as f64).powi(2) > MOST_WORK || rank(levels, classes, &forms) > parameters
}

/// The sets of items that were answered together, as on the forms of a split questionnaire. Where
/// someone answered everything, or the blanks are scattered, it is the one set of all items.
fn forms(sample: &Sample) -> Vec<Vec<usize>> {
    let (items, mut forms) = (0..sample.schema.categorical_items(), Vec::new());
    for pattern in 0..sample.len() {
        let form: Vec<usize> = items.clone().filter(|&item| sample.codes_of(pattern)[item] != BLANK).collect();
        if form.len() == items.len() || forms.len() == MOST_FORMS {
            return vec![items.collect()];
        }
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    forms
}

/// Kruskal's condition on a split of the items in three (Allman, Matias and Rhodes 2009).
fn meets_kruskal(levels: Vec<f64>, classes: usize) -> bool {
    let mut parts = [1; 3];
    for item in descending(&levels) {
        parts.sort_unstable();
        parts[0] = (parts[0] * levels[item] as usize).min(classes);
    }
    parts.iter().sum::<usize>() >= 2 * classes + 2
}

/// The rank of the derivatives of every form's cell probabilities. The shares' total is left free, which adds 1.
fn rank(levels: &[usize], classes: usize, forms: &[Vec<usize>]) -> usize {
    let mut cells: Vec<Vec<Option<usize>>> = Vec::new();
    for form in forms {
        for mut number in 0..form.iter().map(|&item| levels[item]).product() {
            let mut answers = vec![None; levels.len()];
            form.iter()
                .for_each(|&item| (answers[item], number) = (Some(number % levels[item]), number / levels[item]));
            cells.push(answers);
        }
    }
    let mut random = Seed::new(0).named("identification").random();
    let mut simplex = |&levels: &usize| {
        let mut probabilities: Vec<f64> = (0..levels).map(|_| random.random_range(0.05..1.0)).collect();
        normalise(&mut probabilities);
        probabilities
    };
    let mut columns = Vec::new();
    for _ in 0..classes {
        let probabilities: Vec<Vec<f64>> = levels.iter().map(&mut simplex).collect();
        let of_cell = |answers: &Vec<Option<usize>>| {
            answers.iter().zip(&probabilities).filter_map(|(answer, item)| Some(item[(*answer)?])).product()
        };
        let class: Vec<f64> = cells.iter().map(of_cell).collect();
        columns.extend_from_slice(&class);
        for (item, probabilities) in probabilities.iter().enumerate() {
            for (level, p) in probabilities.iter().enumerate().skip(1) {
                // By the level's logit.
                let score =
                    |answers: &[Option<usize>]| answers[item].map_or(0.0, |answer| f64::from(answer == level) - p);
                columns.extend(cells.iter().zip(&class).map(|(answers, probability)| probability * score(answers)));
            }
        }
    }
    let pivots = DMatrix::from_vec(cells.len(), columns.len() / cells.len(), columns).full_piv_lu().u().map(f64::abs);
    (0..pivots.nrows()).filter(|&at| pivots[(at, at)] > 1e-12 * pivots[(0, 0)]).count()
}
