//! Plain EM on one numeric item, a step at a time, for those who want to watch it.

use super::plots::Component;
use crate::mixture::analysis::Fitted;
use crate::mixture::families::Marginal;
use crate::mixture::fit::{Limits, Pass, Run, maximise};
use crate::mixture::membership::share_parameters;

/// A chart cannot show the difference that more cases would make.
const MOST_CASES: usize = 4096;

impl Fitted<'_> {
    pub fn can_replay(self) -> bool {
        self.replay_start().is_some()
    }

    /// Equal shares and the family's poor guess, if it has one and the model has no other column.
    fn replay_start(self) -> Option<Vec<f64>> {
        let (schema, model) = (&self.sample().schema, self.model());
        if schema.items() > 1 || !schema.design.is_empty() {
            return None;
        }
        let (block, fitted) = model.blocks_at(&self.solution.theta).next()?;
        let shares = vec![1.0 / model.classes as f64; model.classes];
        Some([share_parameters(&shares), block.replay_start(fitted)?].concat())
    }

    /// The classes after so many steps from a poor guess; none unless [`Fitted::can_replay`].
    /// Also the log-likelihood at each step, unless it was run on a part of the cases.
    pub fn replay(self, steps: usize) -> (Vec<Component>, Option<Vec<f64>>) {
        let Some(start) = self.replay_start() else { return (Vec::new(), None) };
        let (model, sample) = (self.model(), self.sample());
        let thinned = (sample.len() > MOST_CASES).then(|| sample.thinned(MOST_CASES));
        let limits = Limits { plain_steps: steps, most_steps: steps, tolerance: 0.0 };
        let Run { theta, trace, .. } =
            maximise(&mut Pass::new(thinned.as_ref().unwrap_or(sample), &model), start, limits);

        let (mut shares, mut components) = (vec![0.0; model.classes], Vec::new());
        model.priors(&theta, &[], &mut shares);
        if let ([Marginal::Moments(moments)], [scale]) = (&model.marginals(&theta)[..], &sample.schema.scales[..]) {
            for (share, &(mean, sd)) in shares.into_iter().zip(moments) {
                components.push(Component { share, mean: scale.restore(mean), sd: scale.sd * sd });
            }
        }
        let ln_jacobian = model.ln_jacobian(sample);
        (components, thinned.is_none().then(|| trace.iter().map(|value| value - ln_jacobian).collect()))
    }
}
