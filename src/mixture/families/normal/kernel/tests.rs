//! The normal kernel against the textbook formulas, one pattern at a time, for any responsibilities.

use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;

use super::NormalKernel;
use crate::mixture::families::normal::estimates::free_directions;
use crate::mixture::families::normal::layout::Layout;
use crate::mixture::kernel::{Joint, Kernel, Update, ZEROS};
use crate::mixture::sample::{Sample, Scale, Schema, Weights};
use crate::mixture::settings::{Covariance, ModelChoice};
use crate::mixture::spec::Spec;
use crate::stats::{Random, Seed};

const STRUCTURES: [Covariance; 6] =
    [Covariance::Eii, Covariance::Vii, Covariance::Eei, Covariance::Vvi, Covariance::Eee, Covariance::Vvv];
/// In units of a class's own sds.
const TOLERANCE: f64 = 1e-11;

#[derive(Clone, Debug)]
struct Shape {
    seed: u32,
    patterns: usize,
    dimensions: usize,
    classes: usize,
    covariance: Covariance,
    blank_chance: f64,
    /// Whether the blanks fall in a few sets of items, as when whole sections are skipped, and so form long runs.
    has_sections: bool,
    /// About the sd within a class. The means lie between -1 and 1.
    spread: f64,
    has_weights: bool,
    prior: f64,
}

struct Case {
    layout: Layout,
    sample: Sample,
    theta: Vec<f64>,
    /// Pattern by pattern and class by class, weight x responsibility.
    weights: DMatrix<f64>,
}

struct Outcome {
    /// Pattern by pattern and class by class.
    ln_densities: DMatrix<f64>,
    step: Vec<f64>,
    gradient: Vec<f64>,
}

fn random_theta(layout: &Layout, spread: f64, random: &mut Random) -> Vec<f64> {
    let dimensions = layout.dimensions();
    let mut theta: Vec<f64> = (0..layout.covariances().start).map(|_| random.random_range(-1.0..1.0)).collect();
    for _ in 0..layout.classes {
        let root = DMatrix::from_fn(dimensions, dimensions, |_, _| random.random_range(-1.0..1.0));
        let matrix =
            (root.tr_mul(&root) / dimensions as f64 + DMatrix::identity(dimensions, dimensions) / 2.0) * spread.powi(2);
        theta.extend(if layout.covariance.is_full() { matrix.data.as_vec().clone() } else { diagonal(&matrix) });
    }
    layout.constrain(&mut theta[layout.covariances()], &vec![1.0; layout.classes]);
    theta
}

fn diagonal(matrix: &DMatrix<f64>) -> Vec<f64> {
    matrix.diagonal().data.into()
}

impl Case {
    /// The block is not the sample's first numeric item, which has blanks of its own.
    fn new(shape: &Shape) -> Self {
        let (mut random, items) = (Seed::new(shape.seed).random(), 1..shape.dimensions + 1);
        let scale = |item| Scale { centre: 0.0, sd: 1.0 + item as f64 / 50.0, step: 1e-12, range: (-9.0, 9.0) };
        let mut sample = Sample::empty(Schema { scales: (0..items.end).map(scale).collect(), ..Schema::default() });
        let choice = ModelChoice { classes: shape.classes, covariance: Some(shape.covariance), styles: None };
        let spec = Spec { prior: shape.prior * shape.spread.powi(2), ..Spec::new(choice, Vec::new(), false) };
        let layout = Layout::new(&items, &spec, &sample.schema);
        let theta = random_theta(&layout, shape.spread, &mut random);
        for pattern in 0..shape.patterns {
            // The first item names the pattern's class.
            let class = pattern % shape.classes;
            sample.values.push(if class == 0 && shape.blank_chance > 0.0 { f64::NAN } else { class as f64 });
            let mut blanks =
                Seed::new(if shape.has_sections { random.random_range(0..3) } else { random.random() }).random();
            for mean in layout.means_of(&theta, class) {
                let value = mean + shape.spread * random.random_range(-1.5..2.0);
                sample.values.push(if blanks.random_bool(shape.blank_chance) { f64::NAN } else { value });
            }
            sample.weights.push(Weights::new(1.0, if shape.has_weights { random.random_range(0.1..3.0) } else { 1.0 }));
        }
        let sample = sample.merged().0;
        let mut weights = DMatrix::zeros(sample.len(), shape.classes);
        for (pattern, mut row) in weights.row_iter_mut().enumerate() {
            row.iter_mut().for_each(|weight| *weight = random.random::<f64>() * shape.spread.powi(2));
            row[sample.values_of(pattern)[0] as usize] += 1.0;
            row *= sample.weights[pattern].weight / row.sum();
        }
        Case { layout, sample, theta, weights }
    }

    fn run(&self, kernel: &mut NormalKernel, is_total_only: bool) -> Outcome {
        let (mut joint, mut ln_densities) = (Joint::new(self.layout.classes), self.weights.clone());
        joint.is_total_only = is_total_only;
        assert!(kernel.load(&self.theta));
        for batch in &self.sample.batches().batches {
            joint.ln_densities.fill(ZEROS);
            kernel.multiply(batch, &mut joint);
            for (row, pattern) in batch.patterns.clone().enumerate() {
                for class in 0..self.layout.classes {
                    ln_densities[(pattern, class)] = joint.ln_densities[class][row];
                    joint.values[row * joint.stride + class] = self.weights[(pattern, class)];
                }
            }
            kernel.accumulate(batch, &mut joint);
        }
        let (mut step, mut gradient) = (vec![f64::NAN; self.theta.len()], vec![f64::NAN; self.theta.len()]);
        let sizes = self.weights.row_sum();
        let update = Update { sizes: sizes.as_slice(), step: &mut step, gradient: &mut gradient, objective: &mut 0.0 };
        kernel.update(&self.theta, update);
        Outcome { ln_densities, step, gradient }
    }

    /// Every pattern gets its own inverse of S_oo. The gradient is that of unconstrained covariances.
    fn plain(&self) -> Outcome {
        let (layout, dimensions) = (&self.layout, self.layout.dimensions());
        let identity = DMatrix::<f64>::identity(dimensions, dimensions);
        let (mut ln_densities, mut scatters, mut sizes) = (self.weights.clone(), Vec::new(), Vec::new());
        let (mut step, mut gradient) = (Vec::new(), Vec::new());
        let mut covariance_gradients = Vec::new();
        for class in 0..layout.classes {
            let (means, covariance) =
                (layout.means_of(&self.theta, class), layout.covariance_matrix(&self.theta, class));
            let precision = covariance.clone().try_inverse().unwrap();
            let (mut sum, mut scatter) = (DVector::zeros(dimensions), &identity * layout.prior);
            let mut of_mean = DVector::zeros(dimensions);
            let mut of_covariance = (&precision * &precision - &precision) * layout.prior / 2.0;
            for (pattern, &weight) in self.weights.column(class).iter().enumerate() {
                let values = &self.sample.values_of(pattern)[layout.columns.clone()];
                let seen: Vec<usize> = (0..dimensions).filter(|&item| !values[item].is_nan()).collect();
                let centred = DVector::from_iterator(seen.len(), seen.iter().map(|&item| values[item] - means[item]));
                let factor = covariance.select_rows(&seen).select_columns(&seen).cholesky().unwrap();
                let embed = identity.select_columns(&seen);
                let (score, inverse) = (&embed * factor.solve(&centred), &embed * factor.inverse() * embed.transpose());
                let constant = factor.ln_determinant() + seen.len() as f64 * std::f64::consts::TAU.ln();
                ln_densities[(pattern, class)] = -0.5 * (score.dot(&(&embed * &centred)) + constant);
                let expected = &covariance * &score;
                scatter +=
                    (&expected * expected.transpose() + &covariance - &covariance * &inverse * &covariance) * weight;
                sum += expected * weight;
                of_covariance += (&score * score.transpose() - inverse) * weight / 2.0;
                of_mean += score * weight;
            }
            let size = self.weights.column(class).sum();
            scatters.push(scatter - &sum * sum.transpose() / size);
            sizes.push(size + layout.prior);
            step.extend((sum / size).iter());
            gradient.extend(of_mean.iter());
            covariance_gradients.push(of_covariance);
        }
        let stored = |matrix: &DMatrix<f64>| match layout.covariance.is_full() {
            true => matrix.data.as_vec().clone(),
            false => diagonal(matrix),
        };
        let mut covariances: Vec<f64> = scatters.iter().flat_map(stored).collect();
        layout.constrain(&mut covariances, &sizes);
        step.extend(covariances.iter().zip(&self.theta[layout.covariances()]).map(|(new, old)| new - old));
        gradient.extend(covariance_gradients.iter().flat_map(stored));
        Outcome { ln_densities, step, gradient }
    }
}

fn check(shape: &Shape) {
    let case = Case::new(shape);
    let (plain, layout, n) = (case.plain(), &case.layout, case.sample.n());
    let near = |what: &str, found: f64, expected: f64, unit: f64| {
        let is_near = (found - expected).abs() <= TOLERANCE * (unit + expected.abs());
        assert!(is_near, "{what}: {found} against {expected} in {shape:?}");
    };
    let mut kernel = NormalKernel::new(layout, &case.sample);
    for is_total_only in [true, false, true] {
        // Neither an earlier pass nor a collapsed covariance may leave anything behind.
        assert!(!kernel.load(&vec![-1.0; case.theta.len()]));
        let found = case.run(&mut kernel, is_total_only);
        let mut total_shift = 0.0;
        for pattern in 0..case.sample.len() {
            let (found, expected) = (found.ln_densities.row(pattern), plain.ln_densities.row(pattern));
            let shift = if is_total_only { found.max() - expected.max() } else { 0.0 };
            total_shift += shift * case.sample.weights[pattern].weight;
            for class in 0..layout.classes {
                near("log density", found[class] - shift, expected[class], layout.dimensions() as f64);
            }
        }
        near("total", total_shift, 0.0, n * layout.dimensions() as f64);
        for (at, (&found, &expected)) in found.step.iter().zip(&plain.step).enumerate() {
            near("step", found, expected, shape.spread.powi(if at < layout.covariances().start { 1 } else { 2 }));
        }
        for direction in free_directions(layout, &case.theta) {
            let along = |gradient: &[f64]| direction.iter().map(|&(at, speed)| gradient[at] * speed).sum();
            near("gradient", along(&found.gradient), along(&plain.gradient), n);
        }
    }
}

fn shapes() -> impl Strategy<Value = Shape> {
    let sizes = (prop_oneof![20..40_usize, 120..300_usize], 1..13_usize, prop_oneof![1..7_usize, 7..15_usize]);
    let blank_chances = prop::sample::select(vec![0.0, 0.0, 0.02, 0.2, 0.7]);
    let spreads = prop::sample::select(vec![1.0, 1.0, 0.12, 1e-3, 1e-9]);
    (0..1000_u32, sizes, prop::sample::select(&STRUCTURES[..]), blank_chances, spreads, any::<(bool, bool, bool)>())
        .prop_map(
            |(
                seed,
                (patterns, dimensions, classes),
                covariance,
                blank_chance,
                spread,
                (has_sections, has_weights, has_prior),
            )| {
                let prior = f64::from(has_prior);
                Shape {
                    seed,
                    patterns,
                    dimensions,
                    classes,
                    covariance,
                    blank_chance,
                    has_sections,
                    spread,
                    has_weights,
                    prior,
                }
            },
        )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_kernel_gives_the_plain_densities_step_and_gradient(shape in shapes()) {
        check(&shape);
    }
}

#[test]
fn the_kernel_gives_the_same_with_many_items() {
    for covariance in STRUCTURES {
        for (dimensions, blank_chance, has_sections) in
            [(16, 0.0, false), (33, 0.0, false), (25, 0.1, false), (24, 0.8, false), (24, 0.5, true)]
        {
            let (patterns, classes, spread) = (130, 5, 1.0);
            let (seed, has_weights, prior) = (1, true, 1.0);
            check(&Shape {
                seed,
                patterns,
                dimensions,
                classes,
                covariance,
                blank_chance,
                has_sections,
                spread,
                has_weights,
                prior,
            });
        }
    }
}
