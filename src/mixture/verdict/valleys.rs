//! Joins classes, nearest first, until a valley lies between every two sets of them.

use super::dip::Dip;
use super::histogram::Projection;
use super::pair::{Classified, Pair, SMALLEST_GROUP, VALLEY_LEVEL};
use super::points::Points;
use crate::mixture::sample::Sample;

/// A dip at this level is too weak for a valley, and too strong to say that there is none.
const DOUBTFUL_LEVEL: f64 = 0.1;
/// With fewer cases the dip often misses even the valley between equal groups that are `WIDE_SEPARATION` apart.
const FEWEST_CASES_FOR_NO_VALLEY: f64 = 150.0;
/// In sds. The halves of a flat distribution are 3.5 apart, so classes that are further apart are more than slices.
const WIDE_SEPARATION: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Valleys {
    /// The classes of each group, in order. Those under [`SMALLEST_GROUP`] are in none.
    pub members: Vec<Vec<usize>>,
    /// The test that decides: of the two nearest groups, or of the last join if one is left.
    pub dip: Dip,
    /// Whether that test found no valley, but there may be groups all the same.
    pub is_doubtful: bool,
    /// Whether it met a valley inside a class or a set of joined classes.
    pub has_inner_valley: bool,
    /// The numeric items that were put on the log scale.
    pub log_items: Vec<usize>,
    /// The cases of that test. With one item, those of every group.
    pub projection: Projection,
}

impl Valleys {
    /// `None` unless two classes are large enough to count.
    pub(super) fn find(sample: &Sample, shares: &[f64], posteriors: &[f64]) -> Option<Valleys> {
        let counted: Vec<usize> = (0..shares.len()).filter(|&class| shares[class] >= SMALLEST_GROUP).collect();
        let posteriors = posteriors.chunks(shares.len()).collect();
        let classified = Classified { points: Points::new(sample), posteriors, counted };
        let (members, deciding) = join(&classified)?;
        let (dip, is_doubtful, columns) = (deciding.dip, is_doubtful(&deciding), &classified.points.columns);
        let has_inner_valley = deciding.has_inner_valley;
        let shown = match &members[..] {
            [first, others @ ..] if columns.len() == 1 && others.len() > 1 => {
                Pair::new(&classified, [first.clone(), others.concat()])
            }
            _ => deciding,
        };
        let log_items = (0..columns.len()).filter(|&item| columns[item].is_log).collect();
        Some(Valleys {
            members,
            dip,
            is_doubtful,
            has_inner_valley,
            log_items,
            projection: Projection::new(shown, columns),
        })
    }
}

/// The groups, and the pair that decides. A joined set is tested afresh, with all its cases, against each other set.
fn join(classified: &Classified) -> Option<(Vec<Vec<usize>>, Pair)> {
    let (mut groups, mut pairs, mut last_join) = (Vec::<Vec<usize>>::new(), Vec::new(), None);
    let mut waiting: Vec<Vec<usize>> = classified.counted.iter().map(|&class| vec![class]).collect();
    loop {
        for group in waiting {
            pairs.extend(groups.iter().map(|other| Pair::new(classified, [other.clone(), group.clone()])));
            groups.push(group);
        }
        pairs.sort_by(|a, b| a.separation.total_cmp(&b.separation));
        let Some(nearest) = pairs.iter().position(|pair| !pair.has_valley(VALLEY_LEVEL)) else { break };
        let joined = pairs.remove(nearest);
        groups.retain(|group| !joined.sides.contains(group));
        pairs.retain(|pair| pair.sides.iter().all(|side| groups.contains(side)));
        let mut group = joined.sides.concat();
        group.sort_unstable();
        (waiting, last_join) = (vec![group], Some(joined));
    }
    groups.sort();
    Some((groups, pairs.into_iter().next().or(last_join)?))
}

fn is_doubtful(pair: &Pair) -> bool {
    let is_suggestive = pair.has_valley(DOUBTFUL_LEVEL) || pair.has_inner_valley || pair.separation >= WIDE_SEPARATION;
    !pair.has_valley(VALLEY_LEVEL) && (is_suggestive || pair.n < FEWEST_CASES_FOR_NO_VALLEY)
}
