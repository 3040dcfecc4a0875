//! Finds the rows of a list of frequencies that are sums of others, as SQL's ROLLUP and pandas's margins add them.

use foldhash::HashMap;

use super::column::{Coded, MISSING, Values};
use super::frequencies::pattern_hash;
use super::levels::Draft;
use super::number::is_share;
use super::{Kind, LeftOut, ReadNotice, ReadSettings, text, words};

/// How far a line that is called a total may be from the sum, for rounding or for cases of no known level.
const SLACK: f64 = 0.1;
/// What summing fractions in another order leaves.
const DUST: f64 = 1e-9;

/// A column's level that stands for all the others.
struct Margin {
    draft: usize,
    code: u16,
    /// The rows at that level, each with whether other rows add up to it.
    rows: Vec<(usize, bool)>,
    is_exact: bool,
    /// Whether the sums are too many or too plainly named to be chance.
    is_evident: bool,
}

/// Leaves them out, with their levels.
#[inline(never)]
pub(super) fn remove(
    drafts: &mut [Draft],
    count: &str,
    left_out: &mut [Option<LeftOut>],
    settings: &ReadSettings,
    notices: &mut Vec<ReadNotice>,
) {
    let margins = find(drafts, count, left_out);
    let applied = settings.totals != Some(false);
    let mut labels = Vec::new();
    for margin in &margins {
        let Draft { name, values: Values::Coded(coded), .. } = &mut drafts[margin.draft] else { continue };
        let level = coded.levels.get(usize::from(margin.code)).map_or("(blank)", |level| &level.label);
        labels.push(format!("{name}: {level}"));
        if applied {
            margin.rows.iter().for_each(|&(row, _)| left_out[row] = Some(LeftOut::Total));
            coded.retain(&|index, _| index != usize::from(margin.code));
        }
    }
    if !labels.is_empty() {
        let sure = settings.totals.is_some()
            || margins.iter().all(|margin| margin.is_exact) && margins.iter().any(|margin| margin.is_evident);
        notices.push(ReadNotice::Totals { labels, applied, sure });
    }
}

fn find(drafts: &[Draft], count: &str, left_out: &[Option<LeftOut>]) -> Vec<Margin> {
    let Some(counts) = drafts.iter().find(|draft| draft.name == count) else { return Vec::new() };
    let counts = counts.values.numbers();
    let keys = (0..).zip(drafts).filter_map(|(at, draft)| Some((at, key(draft, count)?))).collect();
    let rows = (0..counts.len()).filter(|&row| left_out[row].is_none() && !counts[row].is_nan()).collect();
    let list = List { counts: &counts, keys, rows };
    let Some(&largest) = list.rows.iter().max_by(|&&a, &&b| counts[a].total_cmp(&counts[b])) else { return Vec::new() };
    let mut margins: Vec<Margin> = list.keys.iter().filter_map(|key| list.margin(key, largest)).collect();
    // A row may be the sum along another column, as a grand total is.
    let mut is_sum = vec![false; counts.len()];
    margins.iter().flat_map(|margin| &margin.rows).for_each(|&(row, adds_up)| is_sum[row] |= adds_up);
    margins.retain(|margin| margin.rows.iter().all(|&(row, _)| is_sum[row]));
    margins
}

struct List<'a> {
    counts: &'a [f64],
    /// The columns that tell the patterns apart, each with its place among the drafts.
    keys: Vec<(usize, &'a Coded)>,
    /// Those that have a count.
    rows: Vec<usize>,
}

impl List<'_> {
    /// The level that is named as a total, or else the blank, if each of its rows is the sum of those that agree with it.
    fn margin(&self, &(draft, coded): &(usize, &Coded), largest: usize) -> Option<Margin> {
        let named = coded.levels.iter().position(|level| is_whole_of_others(&level.label));
        let code = named.map_or(MISSING, |index| index as u16);
        // A sum is no less than its parts, which rules out nearly every column at once.
        (coded.codes[largest] == code).then_some(())?;
        let (own, others): (Vec<usize>, Vec<usize>) = self.rows.iter().partition(|&&row| coded.codes[row] == code);
        // pandas leaves the inner labels of a total blank.
        let is_summed_over = |&&(at, other): &&(usize, &Coded)| {
            at == draft || named.is_some() && own.iter().all(|&row| other.codes[row] == MISSING)
        };
        let shared: Vec<&[u16]> =
            self.keys.iter().filter(|key| !is_summed_over(key)).map(|key| &key.1.codes[..]).collect();
        let group = |row: usize| pattern_hash(&shared, row);
        let mut parts: HashMap<u64, (f64, usize)> = own.iter().map(|&row| (group(row), (0.0, 0))).collect();
        for row in others {
            parts.entry(group(row)).and_modify(|(sum, terms)| (*sum, *terms) = (*sum + self.counts[row], *terms + 1));
        }

        let sums: Vec<(f64, (f64, usize))> = own.iter().map(|&row| (self.counts[row], parts[&group(row)])).collect();
        let is_within =
            |slack: f64| sums.iter().all(|&(total, (sum, terms))| terms == 0 || (total - sum).abs() <= slack * total);
        let of_several = sums.iter().filter(|(_, (_, terms))| *terms > 1).count();
        let label = named.map_or("", |index| &coded.levels[index].label);
        let is_plain = words::is_plain_total(label) || words::among("all|overall|全体", &text::key(label));
        // `All` may be an answer, but `Total` seldom is, so it also goes where some of its parts are not listed.
        let has_more = words::is_plain_total(label) && sums.iter().all(|&(total, (sum, _))| total >= sum);
        (of_several > 0 && (has_more || is_within(if is_plain { SLACK } else { DUST }))).then_some(())?;
        let (is_exact, is_evident) = (is_within(DUST), is_plain || of_several > 1);
        let rows = own.into_iter().zip(sums).map(|(row, (_, (_, terms)))| (row, terms > 0)).collect();
        Some(Margin { draft, code, rows, is_exact, is_evident })
    }
}

fn is_whole_of_others(label: &str) -> bool {
    words::is_plain_total(label) || words::may_be_whole(label)
}

/// The column's levels, if it tells patterns apart.
fn key<'a>(draft: &'a Draft, count: &str) -> Option<&'a Coded> {
    let Values::Coded(coded) = &draft.values else { return None };
    let is_other = draft.name == count
        || draft.name == super::assemble::ROW_NAMES
        || draft.chosen.kind == Some(Kind::Ignored)
        || words::statistic(&draft.name).is_some()
        || coded.levels.iter().any(|level| is_share(&level.label));
    (!is_other).then_some(coded)
}
