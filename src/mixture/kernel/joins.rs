//! A sample laid out for the kernels.

use std::ops::Range;

use crate::mixture::sample::{BLANK, Sample};

/// The most patterns in a block, so that a block's class probabilities stay in the nearest cache.
pub const BLOCK: usize = 128;

#[derive(Clone, Debug)]
pub struct Packed {
    pub blocks: Vec<Block>,
    pub weights: Vec<f64>,
    /// The items that each look-up joins.
    pub joins: Vec<Range<usize>>,
    /// An item's levels, and one more if anyone left it blank.
    pub radices: Vec<usize>,
    /// Pattern by pattern, the combination of answers in each join; its first item is the most significant digit.
    pub combinations: Vec<u8>,
    /// Each level's share of its item's answers.
    pub margins: Vec<f64>,
    /// Item by item, with 0 for missing and eight more zeros at the end.
    pub columns: Vec<Vec<f64>>,
}

/// Neighbouring patterns that lack the same numeric items.
#[derive(Clone, Debug)]
pub struct Block {
    pub patterns: Range<usize>,
    pub missing: Vec<usize>,
    pub has_one_weight: bool,
}

impl Packed {
    pub fn new(sample: &Sample) -> Self {
        let frame = &sample.frame;
        let weights: Vec<f64> = sample.masses.iter().map(|mass| mass.weight).collect();
        let mut answers = vec![[0.0; 256]; frame.items()];
        for (pattern, weight) in weights.iter().enumerate() {
            answers
                .iter_mut()
                .zip(sample.codes_of(pattern))
                .for_each(|(answers, &code)| answers[code as usize] += weight);
        }
        let (mut radices, mut margins) = (Vec::new(), Vec::new());
        for (answers, &levels) in answers.iter().zip(&frame.levels) {
            radices.push(levels + usize::from(answers[BLANK as usize] > 0.0));
            let answered = answers[..levels].iter().sum::<f64>().max(f64::MIN_POSITIVE);
            margins.extend(answers[..levels].iter().map(|count| count / answered));
        }
        // Each pass builds and unfolds every table, so few patterns call for small tables.
        let joins = join(&radices, (sample.len() / 6).min(256));
        let mut combinations = Vec::with_capacity(sample.len() * joins.len());
        for pattern in 0..sample.len() {
            let codes = sample.codes_of(pattern);
            let digit =
                |index: usize, item: usize| index * radices[item] + (codes[item] as usize).min(radices[item] - 1);
            combinations.extend(joins.iter().map(|items| items.clone().fold(0, digit) as u8));
        }
        let column = |item| {
            let values = sample.values.iter().skip(item).step_by(frame.dimensions());
            values.map(|&value: &f64| if value.is_nan() { 0.0 } else { value }).chain([0.0; 8]).collect()
        };
        let columns = (0..frame.dimensions()).map(column).collect();
        Packed { blocks: blocks(sample, &weights), weights, joins, radices, combinations, margins, columns }
    }
}

/// The fewest joins of at most `most` combinations, with tables as small as that number allows.
fn join(radices: &[usize], most: usize) -> Vec<Range<usize>> {
    let within = |limit: usize| {
        let (mut joins, mut combinations) = (Vec::<Range<usize>>::new(), 1);
        for (item, &radix) in radices.iter().enumerate() {
            combinations *= radix;
            match joins.last_mut() {
                Some(last) if combinations <= limit => last.end += 1,
                _ => {
                    joins.push(item..item + 1);
                    combinations = radix;
                }
            }
        }
        joins
    };
    let fewest = within(most).len();
    within((0..most).collect::<Vec<_>>().partition_point(|&limit| within(limit).len() > fewest))
}

fn blocks(sample: &Sample, weights: &[f64]) -> Vec<Block> {
    let gaps = |pattern: usize| sample.values_of(pattern).iter().map(|value| value.is_nan());
    let mut blocks = Vec::new();
    let mut start = 0;
    while start < sample.len() {
        let end =
            (start..sample.len()).take(BLOCK).take_while(|&pattern| gaps(pattern).eq(gaps(start))).count() + start;
        let missing = gaps(start).enumerate().filter_map(|(item, is_gap)| is_gap.then_some(item)).collect();
        let has_one_weight = weights[start..end].iter().all(|&weight| weight == weights[start]);
        blocks.push(Block { patterns: start..end, missing, has_one_weight });
        start = end;
    }
    blocks
}
