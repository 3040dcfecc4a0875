//! New cases from a fitted model.

use crate::mixture::model::Model;
use crate::mixture::sample::{Sample, Weights};
use crate::stats::{Random, pick};

/// One new case for each case of `like`, with its covariates and with blanks where it has them.
pub fn simulate(like: &Sample, model: &Model, theta: &[f64], random: &mut Random) -> Sample {
    let simulators: Vec<_> = model.blocks_at(theta).map(|(block, theta)| block.simulator(theta)).collect();
    let (mut cases, mut priors) = (Sample::empty(like.schema.clone()), vec![0.0; model.classes]);
    for (pattern, weights) in like.weights.iter().enumerate() {
        model.priors(theta, like.design_of(pattern), &mut priors);
        let (mut codes, mut values) = (like.codes_of(pattern).to_vec(), like.values_of(pattern).to_vec());
        for _ in 0..weights.cases as usize {
            let class = pick(random, &priors);
            simulators.iter().for_each(|draw| draw(class, random, &mut codes, &mut values));
            cases.codes.extend_from_slice(&codes);
            cases.values.extend_from_slice(&values);
            cases.groups.extend(like.groups.get(pattern));
            cases.weights.push(Weights::new(1.0, 1.0));
        }
    }
    cases.merged().0
}
