//! Every column that is not an item, ranked by how strongly it differs between the classes.

use super::shuffle::shuffle;
use crate::crosstab::{Scanned, scaled_chi_square_ln_p};
use crate::data::{Kind, Records};
use crate::mixture::analysis::Fitted;

impl Fitted<'_> {
    /// Columns that cannot be compared, such as constants and the items, are passed over.
    pub fn overview(self, records: &Records) -> Vec<Scanned> {
        let (classes, sampling, posteriors) = (self.class_count(), self.classes.sampling, self.item_posteriors());
        let against = |name: &str| {
            let crossing = self.crossing(records, name).ok()?;
            let shuffled = shuffle(&crossing, &posteriors, classes, 399, sampling.seed.named("overview").named(name));
            let (n, levels): (f64, _) =
                (crossing.units.iter().map(|unit| unit.weights.weight).sum(), crossing.axis.labels.len());
            // As Cramér's V, less what noise alone would give.
            let excess = (shuffled.statistic - ((classes - 1) * (levels - 1)) as f64).max(0.0);
            let strength = (excess / n / (classes.min(levels) - 1) as f64).sqrt().min(1.0);
            Some(Scanned::unadjusted(
                name,
                n,
                [strength, (excess / n).sqrt()],
                scaled_chi_square_ln_p(shuffled.statistic, &shuffled.null.whole),
            ))
        };
        let usable = records.variables().iter().filter(|variable| variable.kind != Kind::Ignored);
        Scanned::rank(usable.filter_map(|variable| against(&variable.name)).collect(), sampling.level)
    }
}
