//! Categorical columns laid out for look-ups. Neighbouring items are joined, so that their answers make one code.

use std::ops::Range;

use crate::mixture::sample::Sample;

/// A combination of answers is stored in a `u8`.
pub(super) const MOST_COMBINATIONS: usize = 256;
/// Each pass builds and sums every entry of a join's table, which pays only if so many patterns share an entry.
const PATTERNS_PER_ENTRY: usize = 6;

pub(super) struct Joins {
    /// The items that each look-up joins, counted from the first of these columns.
    pub joins: Vec<Range<usize>>,
    /// Each item's levels among the levels of all these items.
    pub levels: Vec<Range<usize>>,
    /// An item's number of levels, and one more if anyone left it blank.
    pub radices: Vec<usize>,
    /// Pattern by pattern, the combination of answers in each join; its first item is the most significant digit.
    combinations: Vec<u8>,
    /// Each level's share of its item's answers.
    pub margins: Vec<f64>,
}

impl Joins {
    pub fn new(sample: &Sample, columns: &Range<usize>) -> Self {
        let codes_of = |pattern: usize| &sample.codes_of(pattern)[columns.clone()];
        let (mut levels, mut radices, mut margins) = (Vec::new(), Vec::new(), Vec::new());
        for margin in &sample.margins()[columns.clone()] {
            levels.push(margins.len()..margins.len() + margin.shares.len());
            radices.push(margin.shares.len() + usize::from(margin.has_blanks));
            margins.extend(&margin.shares);
        }
        let joins = join(&radices, (sample.len() / PATTERNS_PER_ENTRY).min(MOST_COMBINATIONS));
        let mut combinations = Vec::with_capacity(sample.len() * joins.len());
        for pattern in 0..sample.len() {
            let codes = codes_of(pattern);
            let digit =
                |index: usize, item: usize| index * radices[item] + (codes[item] as usize).min(radices[item] - 1);
            combinations.extend(joins.iter().map(|items| items.clone().fold(0, digit) as u8));
        }
        Joins { joins, levels, radices, combinations, margins }
    }

    /// For each of the patterns, its combination in each join.
    #[inline]
    pub fn combinations(&self, patterns: &Range<usize>) -> std::slice::ChunksExact<'_, u8> {
        let joins = self.joins.len();
        self.combinations[patterns.start * joins..patterns.end * joins].chunks_exact(joins)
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
