//! A spec built for a sample's columns: its membership model and item blocks, and where each one's parameters lie in
//! the flat vector `theta` that EM moves. The membership model's come first.

use std::ops::Range;

use super::families::{self, Block, Marginal};
use super::kernel::{Parameters, Simplex, Sparse, project};
use super::membership::{self, MembershipModel};
use super::sample::{Sample, Schema};
use super::spec::Spec;
use crate::stats::Random;

pub struct Model {
    pub classes: usize,
    pub membership: Box<dyn MembershipModel>,
    pub blocks: Vec<PlacedBlock>,
}

pub struct PlacedBlock {
    pub block: Box<dyn Block>,
    pub items: Range<usize>,
    /// Its part of `theta`.
    pub places: Range<usize>,
    is_fixed: bool,
}

impl Model {
    pub fn new(spec: &Spec, schema: &Schema) -> Self {
        let membership = membership::build(spec, schema);
        let (mut blocks, mut next) = (Vec::new(), membership.stored());
        for wanted in &spec.blocks {
            let block = families::of(wanted.family).block(&wanted.items, spec, schema);
            let places = next..next + block.stored();
            next = places.end;
            blocks.push(PlacedBlock { block, items: wanted.items.clone(), places, is_fixed: wanted.is_fixed });
        }
        Model { classes: spec.classes, membership, blocks }
    }

    /// The number of values of the latent variable, over which the pass sums.
    pub fn states(&self) -> usize {
        self.classes
    }

    pub fn membership_places(&self) -> Range<usize> {
        0..self.membership.stored()
    }

    /// The membership model and then each block, with its places and whether it is fixed.
    pub fn parts(&self) -> impl Iterator<Item = (&dyn Parameters, Range<usize>, bool)> {
        let blocks = self
            .blocks
            .iter()
            .map(|placed| (&*placed.block as &dyn Parameters, placed.places.clone(), placed.is_fixed));
        [(&*self.membership as &dyn Parameters, self.membership_places(), false)].into_iter().chain(blocks)
    }

    fn free_parts(&self) -> impl Iterator<Item = (&dyn Parameters, Range<usize>)> {
        self.parts().filter_map(|(part, places, is_fixed)| (!is_fixed).then_some((part, places)))
    }

    /// Each block with its own part of `theta`.
    pub fn blocks_at<'a>(&'a self, theta: &'a [f64]) -> impl Iterator<Item = (&'a dyn Block, &'a [f64])> {
        self.blocks.iter().map(|placed| (&*placed.block, &theta[placed.places.clone()]))
    }

    /// The length of `theta`.
    pub fn stored(&self) -> usize {
        self.parts().map(|(_, places, _)| places.len()).sum()
    }

    /// The number of free parameters.
    pub fn parameters(&self) -> usize {
        self.free_parts().map(|(part, _)| part.free()).sum()
    }

    /// About how long one step of EM takes on so many patterns, in nanoseconds. The search measures its work by this,
    /// since a clock would make results differ between machines.
    pub fn pass_cost(&self, patterns: usize) -> f64 {
        const PER_PATTERN: f64 = 8.0;
        const PER_PARAMETER: f64 = 40.0;
        let of_block = |placed: &PlacedBlock| placed.block.pattern_cost() * patterns as f64 + placed.block.fixed_cost();
        self.blocks.iter().map(of_block).sum::<f64>()
            + PER_PATTERN * patterns as f64
            + PER_PARAMETER * self.stored() as f64
    }

    pub fn simplices(&self) -> Vec<Simplex> {
        let mut simplices = Vec::new();
        for (part, places) in self.free_parts() {
            simplices.extend(part.simplices().into_iter().map(|simplex| simplex.shifted(places.start)));
        }
        simplices
    }

    /// The places of the free parameters that are square roots.
    pub fn roots(&self) -> Vec<usize> {
        self.free_parts().flat_map(|(part, places)| part.roots().into_iter().map(move |at| places.start + at)).collect()
    }

    /// One move for each free parameter that is not at a boundary.
    pub fn free_directions(&self, theta: &[f64]) -> Vec<Sparse> {
        let mut directions = Vec::new();
        for (part, places) in self.free_parts() {
            for direction in part.free_directions(&theta[places.clone()]) {
                directions.push(direction.into_iter().map(|(at, speed)| (places.start + at, speed)).collect());
            }
        }
        directions
    }

    pub fn random_start(&self, sample: &Sample, random: &mut Random) -> Vec<f64> {
        let mut theta: Vec<f64> = self.parts().flat_map(|(part, ..)| part.start(sample, random)).collect();
        project(&mut theta, &self.simplices());
        theta
    }

    /// The same solution with `order[k]` as its class k.
    pub fn permute(&self, theta: &[f64], order: &[usize]) -> Vec<f64> {
        self.parts().flat_map(|(part, places, _)| part.permute(&theta[places], order)).collect()
    }

    /// The class probabilities before any answer is seen, for covariates `design`.
    pub fn priors(&self, theta: &[f64], design: &[f64], priors: &mut [f64]) {
        self.membership.priors(&theta[self.membership_places()], design, priors);
    }

    /// Every item's distribution in each class.
    pub fn marginals(&self, theta: &[f64]) -> Vec<Marginal> {
        self.blocks_at(theta).flat_map(|(block, theta)| block.marginals(theta)).collect()
    }

    /// Whether different parameters give different distributions. Covariates are not counted, although they can
    /// identify a model that its items alone do not.
    pub fn is_identified(&self, sample: &Sample) -> bool {
        let blocks = || self.blocks.iter().map(|placed| &placed.block);
        // Numeric blocks come last and answer at once, so asking them first can save a rank computation.
        blocks().all(|block| block.is_estimable(sample)) && blocks().rev().any(|block| block.identifies_classes(sample))
    }

    /// What the pass's log-likelihood exceeds the one in the items' own units by.
    pub fn ln_jacobian(&self, sample: &Sample) -> f64 {
        self.blocks.iter().map(|placed| placed.block.ln_jacobian(sample)).sum()
    }
}
