//! The covariance of the estimates, from the observed information.
//!
//! The information is the change of the EM pass's own gradient along each free direction, so every
//! item family has errors without formulas of its own.

use nalgebra::{DMatrix, DVector};

use super::em::Pass;
use super::estimates::is_boundary;
use super::model::{Layout, project};
use super::{ClassError, Sample};
use crate::stats::largest;

const MOST_PARAMETERS: usize = 1000;
const NUDGE: f64 = 1e-6;
/// A standardised log odds beyond this is on its way to infinity: a covariate separates the classes.
pub const SEPARATED: f64 = 10.0;

/// A linear function of the parameter vector, or a move in it: places and their coefficients.
pub type Sparse = Vec<(usize, f64)>;

#[derive(Clone, Debug)]
pub struct Uncertainty {
    /// For each place in the parameter vector, the free directions that move it, and how fast.
    movers: Vec<Sparse>,
    covariance: DMatrix<f64>,
}

impl Uncertainty {
    /// With survey weights it is the sandwich: inverse information x sum of w² score score' x inverse information.
    pub fn new(sample: &Sample, layout: Layout, theta: &[f64], is_weighted: bool) -> Result<Self, ClassError> {
        if layout.parameters() > MOST_PARAMETERS {
            return Err(ClassError::TooManyParameters { most: MOST_PARAMETERS });
        }
        let (directions, simplices) = (free_directions(&layout, theta), layout.simplices());
        let mut pass = Pass::new(sample, layout.clone());
        let nudged = |direction: &Sparse| {
            let mut theta = theta.to_vec();
            direction.iter().for_each(|&(at, speed)| theta[at] += NUDGE * speed);
            project(&mut theta, &simplices);
            theta
        };
        let mut slope = pass.flat_slope();
        let mut gradient = |pass: &mut Pass, theta: &[f64], weights: Option<&[f64]>| {
            let along = |direction: &Sparse, gradient: &[f64]| {
                direction.iter().map(|&(at, speed)| gradient[at] * speed).sum::<f64>()
            };
            pass.evaluate_weighted(theta, weights, &mut slope).then_some(()).ok_or(ClassError::SingularInformation)?;
            Ok::<_, ClassError>(DVector::from_iterator(
                directions.len(),
                directions.iter().map(|direction| along(direction, &slope.gradient)),
            ))
        };
        let here = gradient(&mut pass, theta, None)?;
        let (mut information, mut meat) =
            (DMatrix::zeros(here.len(), here.len()), DMatrix::zeros(here.len(), here.len()));
        let ln_likelihoods = if is_weighted { by_pattern(&mut pass, theta) } else { Vec::new() };
        for (column, direction) in directions.iter().enumerate() {
            let there = nudged(direction);
            information.set_column(column, &((&here - gradient(&mut pass, &there, None)?) / NUDGE));
            if is_weighted {
                // The gradient is linear in the weights, and a pattern's change in log-likelihood is its score.
                let changes =
                    by_pattern(&mut pass, &there).into_iter().zip(&ln_likelihoods).map(|(there, here)| there - here);
                let weights: Vec<f64> = sample
                    .masses
                    .iter()
                    .zip(changes)
                    .map(|(mass, change)| mass.weight + mass.squares * change)
                    .collect();
                meat.set_column(column, &((gradient(&mut pass, theta, Some(&weights))? - &here) / NUDGE));
            }
        }
        let mut information = (&information + information.transpose()) / 2.0;
        if layout.terms > 0
            && theta[layout.membership.clone()].iter().any(|coefficient| coefficient.abs() > SEPARATED / 2.0)
        {
            // Separation leaves a flat direction. A slight ridge keeps the other parameters' errors.
            layout.membership.clone().for_each(|at| information[(at, at)] += 1e-6 * sample.n());
        }
        let inverse = information.cholesky().ok_or(ClassError::SingularInformation)?.inverse();
        let mut movers = vec![Sparse::new(); theta.len()];
        for (index, direction) in directions.iter().enumerate() {
            direction.iter().for_each(|&(at, speed)| movers[at].push((index, speed)));
        }
        Ok(Uncertainty { movers, covariance: if is_weighted { &inverse * meat * &inverse } else { inverse } })
    }

    /// The delta method.
    pub fn variance(&self, derivatives: &[(usize, f64)]) -> f64 {
        let along = |&(at, derivative): &(usize, f64)| {
            self.movers[at].iter().map(move |&(direction, speed)| (direction, derivative * speed))
        };
        let free: Sparse = derivatives.iter().flat_map(along).collect();
        free.iter().map(|&(a, x)| free.iter().map(|&(b, y)| x * self.covariance[(a, b)] * y).sum::<f64>()).sum()
    }
}

fn by_pattern(pass: &mut Pass, theta: &[f64]) -> Vec<f64> {
    let mut ln_likelihoods = Vec::new();
    pass.visit(theta, &mut |ln_likelihood, _| ln_likelihoods.push(ln_likelihood));
    ln_likelihoods
}

/// One move for each free parameter, the covariates' coefficients first. Probabilities at 0 are held there.
fn free_directions(layout: &Layout, theta: &[f64]) -> Vec<Sparse> {
    let mut directions: Vec<Sparse> =
        layout.membership.clone().filter(|_| layout.terms > 0).map(|at| vec![(at, 1.0)]).collect();
    for simplex in layout.simplices() {
        let mut places: Vec<usize> =
            simplex.filter(|&at| theta[at].abs() > 0.5 || !is_boundary(theta[at].powi(2))).collect();
        let anchor = places.remove(largest(&places.iter().map(|&at| theta[at].abs()).collect::<Vec<_>>()));
        directions.extend(places.into_iter().map(|at| vec![(at, 1.0), (anchor, -theta[at] / theta[anchor])]));
    }
    let (dimensions, sd) = (layout.frame.dimensions(), |class, item| theta[layout.variance_at(class, item)].sqrt());
    for class in (0..layout.classes).filter(|_| dimensions > 0) {
        directions.extend((0..dimensions).map(|item| vec![(layout.mean_at(class, item), sd(class, item))]));
        let sharers = match (layout.covariance.is_shared(), class) {
            (false, _) => class..class + 1,
            (true, 0) => 0..layout.classes,
            (true, _) => continue,
        };
        let entries = |pairs: &[(usize, usize)]| -> Sparse {
            let entry = |class, &(a, b): &(usize, usize)| {
                Some((layout.covariance_at(class, a, b)?, sd(class, a) * sd(class, b)))
            };
            sharers.clone().flat_map(|class| pairs.iter().filter_map(move |pair| entry(class, pair))).collect()
        };
        if layout.covariance.is_spherical() {
            directions.push(entries(&(0..dimensions).map(|item| (item, item)).collect::<Vec<_>>()));
            continue;
        }
        for a in 0..dimensions {
            directions.push(entries(&[(a, a)]));
            directions.extend((0..a).filter(|_| layout.covariance.is_full()).map(|b| entries(&[(a, b), (b, a)])));
        }
    }
    directions
}
