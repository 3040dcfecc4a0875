//! The direction that best separates two sets of classes, and each case's place along it.

use nalgebra::{DMatrix, DVector};

use super::points::Point;

/// A case is left out of a pair, or of a side, that it is less likely than this to belong to.
pub const LEAST_MEMBERSHIP: f64 = 1e-3;
/// A case is placed if the items that it has carry this share of the direction. Others would pile up in the middle.
const LEAST_ANSWERED: f64 = 0.75;

/// A point with its probability of being on each side of a pair.
pub struct Member<'a> {
    pub point: &'a Point,
    pub sides: [f64; 2],
    /// Its probability of being on either, once the classes that do not count are shared out.
    pub membership: f64,
    /// Its likeliest class in the pair.
    pub class: usize,
}

impl Member<'_> {
    pub fn weight_on(&self, side: usize) -> f64 {
        self.sides[side] * self.point.weights.weight
    }
}

/// Each member's place along the direction, or NaN. With many items and few cases, some direction parts any two sets
/// of them. So each half of the members is placed along the direction that the other half gives.
pub fn places(members: &[Member], items: usize) -> Vec<f64> {
    if items == 1 {
        return members.iter().map(|member| member.point.coordinates[0]).collect();
    }
    let half = |first: usize| members.iter().skip(first).step_by(2).collect::<Vec<_>>();
    let directions = [1, 0].map(|other| Discriminant::new(&half(other), items));
    let place = |(index, member): (usize, &Member)| {
        directions[index % 2].as_ref().map_or(f64::NAN, |direction| direction.place(member.point))
    };
    members.iter().enumerate().map(place).collect()
}

pub struct Moments {
    pub mean: f64,
    pub variance: f64,
}

impl Moments {
    /// Of values with their weights, passing over blanks.
    pub fn of(values: impl Iterator<Item = (f64, f64)> + Clone) -> Moments {
        let values = values.filter(|(value, _)| !value.is_nan());
        let total: f64 = values.clone().map(|(_, weight)| weight).sum();
        let mean = values.clone().map(|(value, weight)| weight * value).sum::<f64>() / total;
        Moments { mean, variance: values.map(|(value, weight)| weight * (value - mean).powi(2)).sum::<f64>() / total }
    }
}

/// Fisher's linear discriminant: the inverse of the pooled covariance, times the difference of the means.
struct Discriminant {
    midpoint: DVector<f64>,
    /// Scaled so that the means are 1 apart.
    coefficients: DVector<f64>,
    /// Each item's share of that distance.
    importance: DVector<f64>,
}

impl Discriminant {
    /// `None` if no item tells the sides apart.
    fn new(members: &[&Member], items: usize) -> Option<Discriminant> {
        let mean = |side: usize, item: usize| {
            Moments::of(members.iter().map(|member| (member.point.coordinates[item], member.weight_on(side)))).mean
        };
        let means = [0, 1].map(|side| DVector::from_fn(items, |item, _| mean(side, item)));
        let difference = (&means[1] - &means[0]).map(zero_if_blank);
        // The lower triangle of the sums of products about each side's mean.
        let (mut products, mut deviation) = (DMatrix::<f64>::zeros(items, items), DVector::zeros(items));
        for (side, mean) in means.iter().enumerate() {
            for member in members.iter().filter(|member| member.sides[side] >= LEAST_MEMBERSHIP) {
                (0..items)
                    .for_each(|item| deviation[item] = zero_if_blank(member.point.coordinates[item] - mean[item]));
                products.syger(member.weight_on(side), &deviation, &deviation, 1.0);
            }
        }
        // A ridge of one uncorrelated case for each item keeps the inverse steady where cases are few.
        let ridge = 1.0 + items as f64 / members.len() as f64;
        products.set_diagonal(&products.diagonal().map(|squares| if squares > 0.0 { squares * ridge } else { 1.0 }));
        let direction = products.cholesky()?.solve(&difference);
        let (distance, parts) = (direction.dot(&difference), direction.component_mul(&difference).abs());
        (distance > 0.0).then(|| Discriminant {
            midpoint: (&means[0] + &means[1]) / 2.0,
            coefficients: direction / distance,
            importance: &parts / parts.sum(),
        })
    }

    /// A blank counts as the midpoint, so that it favours neither side.
    fn place(&self, point: &Point) -> f64 {
        let (mut place, mut answered) = (0.5, 0.0);
        for (item, coordinate) in point.coordinates.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
            place += self.coefficients[item] * zero_if_blank(coordinate - self.midpoint[item]);
            answered += self.importance[item];
        }
        if answered >= LEAST_ANSWERED { place } else { f64::NAN }
    }
}

fn zero_if_blank(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value }
}
