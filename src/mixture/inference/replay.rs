//! Plain EM on one numeric item, a step at a time, for those who want to watch it.

use super::em::{Climb, Effort, Pass, climb};
use super::{Bell, Fitted};
use crate::stats::descending;

/// A chart cannot show the difference that more cases would make.
const MOST_CASES: usize = 4096;

impl Fitted<'_> {
    pub fn can_replay(self) -> bool {
        let items = &self.classes.items;
        items.numeric.len() == 1 && items.categorical.is_empty() && items.covariates.is_empty()
    }

    /// The classes after so many steps from a poor guess: equal and narrow, and crowded towards the low end.
    /// Also the log-likelihood at each step, unless it was run on a part of the cases.
    pub fn replay(self, steps: usize) -> (Vec<Bell>, Option<Vec<f64>>) {
        let (layout, scale, count) = (self.layout(), self.classes.items.numeric[0].scale, self.class_count());
        let [low, high] = [scale.range.0, scale.range.1].map(|end| scale.standardise(end).clamp(-2.5, 2.5));
        let mut theta = vec![(count as f64).sqrt().recip(); layout.len()];
        // In the order of the fitted means, so that each class keeps its number.
        let means: Vec<f64> = (0..count).map(|class| -self.solution.theta[layout.mean_at(class, 0)]).collect();
        for (rank, class) in descending(&means).into_iter().enumerate() {
            theta[layout.mean_at(class, 0)] = low + 0.7 * (high - low) * (rank as f64 + 0.5) / count as f64;
            theta[layout.variance_at(class, 0)] = (count as f64).powi(-2).max(layout.frame.steps[0].powi(2));
        }
        let thinned = (self.sample().len() > MOST_CASES).then(|| self.sample().thinned(MOST_CASES));
        let mut pass = Pass::new(thinned.as_ref().unwrap_or(self.sample()), layout.clone());
        let mut run =
            |theta, steps| climb(&mut pass, theta, Effort { plain_steps: steps, most_steps: steps, tolerance: 0.0 });
        let Climb { theta, trace, .. } = run(theta, steps);
        let units = run(self.solution.theta.clone(), 0).log_likelihood - self.solution.log_likelihood;
        let bell = |class: usize| Bell {
            share: theta[class].powi(2),
            mean: scale.restore(theta[layout.mean_at(class, 0)]),
            sd: scale.sd * theta[layout.variance_at(class, 0)].sqrt(),
        };
        ((0..count).map(bell).collect(), thinned.is_none().then(|| trace.iter().map(|value| value - units).collect()))
    }
}
