//! Whether a valley lies between two sets of classes.

use super::dip::Dip;
use super::discriminant::{LEAST_MEMBERSHIP, Member, Moments, places};
use super::points::Points;
use crate::stats::{kish_scale, largest};

/// The level of each dip test. It is under the usual 5% because several pairs are tested.
pub const VALLEY_LEVEL: f64 = 0.02;
/// A class or a mode with a smaller share of the cases is no group: outliers and popular values make such ones.
pub const SMALLEST_GROUP: f64 = 0.03;
/// A valley is between the sides if each has this share of its cases on its own side of it, and inside one otherwise.
const LEAST_ON_OWN_SIDE: f64 = 2.0 / 3.0;
/// Classes that do not count give their cases to the others, or their removal would leave a valley. A case whose
/// probability for all the others is far under this is an outlier, and goes to none.
const OUTLIER_PROBABILITY: f64 = 1e-6;

/// The points, with the fit's probabilities for their patterns.
pub struct Classified<'a> {
    pub points: Points,
    pub posteriors: Vec<&'a [f64]>,
    /// The classes that are large enough to count.
    pub counted: Vec<usize>,
}

/// A case along the direction.
#[derive(Clone, Copy)]
pub struct Placed {
    pub at: f64,
    pub weight: f64,
    /// The square of its weight, for Kish's effective n.
    square: f64,
    /// Its weight on each side.
    sides: [f64; 2],
    /// Its likeliest class in the pair.
    pub class: usize,
}

pub struct Pair {
    /// The classes on each side.
    pub sides: [Vec<usize>; 2],
    /// With one item, in its coordinate. With several, the sides' centres are near 0 and 1.
    pub cases: Vec<Placed>,
    /// Kish's effective number of those cases.
    pub n: f64,
    /// The distance between the sides' centres, in their root mean square sd.
    pub separation: f64,
    /// Without the cases beyond any valley that is inside a side.
    pub dip: Dip,
    pub has_inner_valley: bool,
    /// The share of all cases that a second mode holds above the valley.
    excess_mass: f64,
}

impl Pair {
    pub fn new(classified: &Classified, sides: [Vec<usize>; 2]) -> Pair {
        let members = classified.members(&sides);
        let place = |(member, at): (&Member, f64)| Placed {
            at,
            weight: member.membership * member.point.weights.weight,
            square: member.membership.powi(2) * member.point.weights.squares,
            sides: [0, 1].map(|side| member.weight_on(side)),
            class: member.class,
        };
        let places = places(&members, classified.points.columns.len());
        let mut cases: Vec<Placed> = members.iter().zip(places).map(place).collect();
        let share =
            total_weight(&cases) / classified.points.points.iter().map(|point| point.weights.weight).sum::<f64>();
        cases.retain(|case| case.at.is_finite());
        let share_per_weight = share / total_weight(&cases);

        let [first, second] = [0, 1].map(|side| Moments::of(cases.iter().map(|case| (case.at, case.sides[side]))));
        // It is NaN, and so 0, if a side has no case that could be placed.
        let separation = ((second.mean - first.mean).abs() / first.variance.midpoint(second.variance).sqrt()).max(0.0);
        let (lower, upper) = if first.mean <= second.mean { (0, 1) } else { (1, 0) };

        let (mut tested, mut has_inner_valley) = (cases.clone(), false);
        let (dip, excess_mass) = loop {
            let dip = Dip::test(tested.iter().map(|case| (case.at, case.weight)).collect(), effective_n(&tested));
            let excess_mass = 2.0 * dip.statistic * total_weight(&tested) * share_per_weight;
            let before = tested.len();
            match dip.valley.filter(|_| is_valley(dip, excess_mass, VALLEY_LEVEL)) {
                Some(valley) if share_below(&cases, lower, valley) < LEAST_ON_OWN_SIDE => {
                    tested.retain(|case| case.at > valley);
                }
                Some(valley) if 1.0 - share_below(&cases, upper, valley) < LEAST_ON_OWN_SIDE => {
                    tested.retain(|case| case.at < valley);
                }
                _ => {}
            }
            if tested.len() == before {
                break (dip, excess_mass);
            }
            has_inner_valley = true;
        };
        Pair { sides, n: effective_n(&cases), cases, separation, dip, has_inner_valley, excess_mass }
    }

    pub fn has_valley(&self, level: f64) -> bool {
        is_valley(self.dip, self.excess_mass, level)
    }
}

fn is_valley(dip: Dip, excess_mass: f64, level: f64) -> bool {
    dip.p <= level && excess_mass >= SMALLEST_GROUP
}

pub fn total_weight(cases: &[Placed]) -> f64 {
    cases.iter().map(|case| case.weight).sum()
}

fn effective_n(cases: &[Placed]) -> f64 {
    let total = total_weight(cases);
    total * kish_scale(total, cases.iter().map(|case| case.square).sum())
}

/// The share of one side's cases that are below `limit`.
fn share_below(cases: &[Placed], side: usize, limit: f64) -> f64 {
    Moments::of(cases.iter().map(|case| (f64::from(case.at < limit), case.sides[side]))).mean
}

impl Classified<'_> {
    fn members(&self, sides: &[Vec<usize>; 2]) -> Vec<Member<'_>> {
        let (both, mut members) = (sides.concat(), Vec::new());
        for point in &self.points.points {
            let posterior = self.posteriors[point.pattern];
            let sum = |classes: &[usize]| classes.iter().map(|&class| posterior[class]).sum::<f64>();
            let membership = sum(&both) / sum(&self.counted).max(OUTLIER_PROBABILITY);
            if membership >= LEAST_MEMBERSHIP && point.weights.weight > 0.0 {
                let class = both[largest(&both.iter().map(|&class| posterior[class]).collect::<Vec<_>>())];
                members.push(Member { point, sides: [sum(&sides[0]), sum(&sides[1])], membership, class });
            }
        }
        members
    }
}
