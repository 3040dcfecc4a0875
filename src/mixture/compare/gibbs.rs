//! The table of classes by a categorical column, sampled together with each case's class.
//!
//! With the item likelihoods fixed, each sweep draws the classes in proportion to
//! P(answers | class) x table[class, level], and then the table from its Dirichlet. With survey weights a cell
//! is drawn from its count over its design effect, and scaled back, as in an observed table.

use serde::{Deserialize, Serialize};

use super::group::Group;
use super::shuffle::shuffle;
use crate::crosstab::{Findings, Fixed, Posterior, Prior, Table, Verdict};
use crate::data::Records;
use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::ClassNotice;
use crate::mixture::settings::MOST_CLASSES;
use crate::stats::{CHAINS, Convergence, Job, Level, Seed, SettingError, Work, gamma};

const WARM_UP: usize = 100;
/// The chains are run again, four times as long, until they are good or this many sweeps go to a draw.
const MOST_THINNING: usize = 16;
const MOST_VALUES: usize = 20_000_000;

/// What the workers hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GibbsSampler {
    classes: usize,
    /// For each level, its units.
    levels: Vec<Group>,
    /// Class by class.
    prior: Vec<f64>,
    start: Vec<f64>,
    effects: Vec<f64>,
    draws_each: usize,
    seed: Seed,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Chain {
    number: usize,
    thinning: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Sampled {
    number: usize,
    /// Cell by cell.
    draws: Vec<Vec<f64>>,
    mean_counts: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Comparison {
    /// Its rows are the classes, and its counts the mean of the sampled ones.
    pub findings: Findings,
    /// The worst over the cells.
    pub convergence: Convergence,
    pub sweeps: usize,
    pub notices: Vec<ClassNotice>,
}

impl Comparison {
    pub fn has_converged(&self) -> bool {
        let Convergence { rhat, ess_bulk, ess_tail } = self.convergence;
        let fewest = (self.findings.posterior.draws() as f64 / 10.0).min(400.0);
        // R-hat is noisier in shorter chains.
        rhat.is_none_or(|rhat| rhat < 1.0 + 4.0 / fewest)
            && [ess_bulk, ess_tail].iter().flatten().all(|&ess| ess >= fewest)
    }
}

/// The job.
pub struct Chains {
    pub result: Option<Comparison>,
    expected: Table,
    notice: Option<ClassNotice>,
    verdict: Verdict,
    level: Level,
    thinning: usize,
    started: usize,
    sampled: Vec<Sampled>,
}

impl Fitted<'_> {
    pub fn compare(self, records: &Records, name: &str) -> Result<(GibbsSampler, Chains), Failure> {
        let (classes, sampling) = (self.class_count(), self.classes.sampling);
        let (crossing, posteriors, seed) =
            (self.crossing(records, name)?, self.item_posteriors(), sampling.seed.named("compare"));
        SettingError::check_count(
            "draws",
            sampling.draws(),
            100..=MOST_VALUES / (classes * crossing.axis.labels.len()),
        )?;
        let shuffled = shuffle(&crossing, &posteriors, classes, sampling.level.simulations(999), seed.named("shuffle"));
        let verdict = Verdict::new(shuffled.statistic, shuffled.scores, &shuffled.null, sampling.level);
        let expected = crossing.expected_table(&posteriors, classes);
        let mut levels = vec![Group::default(); expected.width()];
        for unit in &crossing.units {
            let posterior = &posteriors[unit.pattern as usize * classes..][..classes];
            levels[unit.level as usize].add(
                unit,
                posterior.iter().zip(&self.solution.shares).map(|(p, share)| p / share.max(1e-12)).collect(),
            );
        }
        // A rare level gets one pseudo-case in all. With less, a case or two would look like certainty.
        let prior =
            Prior::default_for(&expected).pseudo_counts.iter().map(|count| count.max(1.0 / classes as f64)).collect();
        let effects = (0..expected.counts.len()).map(|cell| expected.effect(cell)).collect();
        let work = GibbsSampler {
            classes,
            levels,
            prior,
            start: expected.counts.clone(),
            effects,
            draws_each: sampling.draws() / CHAINS,
            seed,
        };
        Ok((
            work,
            Chains {
                result: None,
                expected,
                notice: crossing.notice,
                verdict,
                level: sampling.level,
                thinning: 1,
                started: 0,
                sampled: Vec::new(),
            },
        ))
    }
}

impl Work for GibbsSampler {
    type Task = Chain;
    type Outcome = Sampled;

    /// The levels' columns are independent given the counts, so each runs its whole chain while it is in the cache.
    fn run(&self, Chain { number, thinning }: Chain) -> Sampled {
        let (width, cells) = (self.levels.len(), self.prior.len());
        let mut sampled =
            Sampled { number, draws: vec![Vec::with_capacity(self.draws_each); cells], mean_counts: vec![0.0; cells] };
        let mut random = self.seed.at(number).at(thinning).random();
        for (index, level) in self.levels.iter().enumerate() {
            let cell = |class: usize| class * width + index;
            // Chains start further apart than the posterior is wide, so that R-hat can see a failure to mix.
            let mut column: Vec<f64> =
                (0..self.classes).map(|class| (self.start[cell(class)] + 1.0) * gamma(&mut random, 4.0)).collect();
            for sweep in 0..(WARM_UP + self.draws_each) * thinning {
                let mut counts = [0.0; MOST_CLASSES];
                level.draw_counts(&column, &mut random, &mut counts);
                for (class, weight) in column.iter_mut().enumerate() {
                    let effect = self.effects[cell(class)];
                    *weight = effect * gamma(&mut random, counts[class] / effect + self.prior[cell(class)]);
                    if sweep >= WARM_UP * thinning && sweep % thinning == 0 {
                        sampled.draws[cell(class)].push(*weight);
                        sampled.mean_counts[cell(class)] += counts[class] / self.draws_each as f64;
                    }
                }
            }
        }
        sampled
    }
}

impl Job<GibbsSampler> for Chains {
    fn next_task(&mut self, _: &GibbsSampler) -> Option<Chain> {
        (self.started < CHAINS).then(|| {
            self.started += 1;
            Chain { number: self.started - 1, thinning: self.thinning }
        })
    }

    fn accept(&mut self, work: &GibbsSampler, sampled: Sampled) {
        self.sampled.push(sampled);
        if self.sampled.len() < CHAINS {
            return;
        }
        let comparison = self.summarise(work);
        if comparison.has_converged() || self.thinning >= MOST_THINNING {
            self.result = Some(comparison);
        } else {
            (self.thinning, self.started) = (self.thinning * 4, 0);
        }
    }

    fn progress(&self) -> f64 {
        if self.result.is_some() { 1.0 } else { self.sampled.len() as f64 / CHAINS as f64 }
    }
}

impl Chains {
    fn summarise(&mut self, work: &GibbsSampler) -> Comparison {
        let mut chains = std::mem::take(&mut self.sampled);
        chains.sort_unstable_by_key(|chain| chain.number);
        let cells = 0..work.prior.len();
        let table = self.expected.with_counts(
            cells
                .clone()
                .map(|cell| chains.iter().map(|chain| chain.mean_counts[cell] / CHAINS as f64).sum::<f64>().max(1e-9))
                .collect(),
        );
        let draws =
            cells.clone().map(|cell| chains.iter().flat_map(|chain| &chain.draws[cell]).copied().collect()).collect();
        let posterior = Posterior::sampled(&table, draws, Fixed::Total);
        let checks: Vec<Convergence> =
            cells.map(|cell| Convergence::of(&posterior.cell_draws(&table, cell).gap)).collect();
        let worst =
            |of: fn(&Convergence) -> Option<f64>, pick: fn(f64, f64) -> f64| checks.iter().filter_map(of).reduce(pick);
        let prior = Prior::default_for(&table);
        Comparison {
            findings: Findings::new(table, &prior, posterior, self.verdict.clone(), self.level, &mut |_| ()),
            convergence: Convergence {
                rhat: worst(|check| check.rhat, f64::max),
                ess_bulk: worst(|check| check.ess_bulk, f64::min),
                ess_tail: worst(|check| check.ess_tail, f64::min),
            },
            sweeps: CHAINS * work.draws_each * self.thinning,
            notices: Vec::from_iter(self.notice.clone()),
        }
    }
}
