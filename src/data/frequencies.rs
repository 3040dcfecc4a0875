//! Finds the column that says how many cases each row stands for.

use super::column::Values;
use super::kinds::{self, Context};
use super::levels::Draft;
use super::number::is_share;
use super::{Kind, ReadError, ReadNotice, ReadSettings, Shape, Unfit, crossing, words};

/// A column is taken for counts if its name says so and no pattern of the other columns comes twice. If
/// patterns repeat, the rows may be cases and the column something that was counted in each.
#[inline(never)]
pub(super) fn count_column(
    drafts: &[Draft],
    context: Context,
    settings: &ReadSettings,
    notices: &mut Vec<ReadNotice>,
) -> Result<Option<String>, ReadError> {
    let is_free = |draft: &&Draft| draft.chosen.kind.is_none() && Some(&draft.name) != settings.weight.as_ref();
    let holds_counts = |draft: &&Draft| {
        let spread = draft.values.spread();
        spread.min >= 0.0 && spread.count > 0 && !draft.texts().iter().any(|text| !super::number::is_number(text))
    };
    // `0` names the sizes of pandas's groups, but not beside a `1`.
    let is_answer = |draft: &&Draft| draft.name == "0" && drafts.iter().any(|other| other.name == "1");
    let candidates = || drafts.iter().rev().filter(is_free).filter(|draft| !is_answer(draft));
    // Under two rows of headers, the lower one names the column.
    let count_name =
        |draft: &Draft| words::count_name(draft.name.rsplit(super::text::JOINT).next().unwrap_or_default());
    // A bad value in a column that is plainly called a count must be named, not make it an ordinary column.
    let is_named = |draft: &&Draft| {
        count_name(draft).is_some_and(|plain| holds_counts(draft) || plain && draft.values.spread().count > 0)
    };
    // A pivot table calls its percentages "Count of" too.
    let is_share = |draft: &&Draft| !draft.values.spread().whole || draft.texts().into_iter().any(is_share);
    let named = candidates().filter(is_named).min_by_key(is_share);
    let chosen = match (&settings.count, settings.shape) {
        (Some(count), _) => Some(count),
        (_, Some(Shape::Frequencies)) => {
            Some(&named.or_else(|| candidates().find(holds_counts)).ok_or(ReadError::NoCountColumn)?.name)
        }
        _ => None,
    };
    if let Some(column) = chosen {
        notices.push(ReadNotice::CountColumn { column: column.clone(), applied: true, sure: true });
        return Ok(Some(column.clone()));
    }
    let Some(count) = named.filter(|_| drafts.len() > 1) else {
        let last = drafts.split_last().filter(|(last, others)| {
            is_free(last)
                && !words::is_measure_name(&last.name)
                && holds_counts(last)
                && last.values.spread().whole
                && are_crossed(others)
        });
        let sure = settings.shape.is_some();
        notices.extend(last.map(|(last, _)| ReadNotice::CountColumn {
            column: last.name.clone(),
            applied: false,
            sure,
        }));
        return Ok(None);
    };

    let (mut keys, mut measured, mut names_cases) = (Vec::new(), false, false);
    for (at, draft) in drafts.iter().enumerate().filter(|(_, draft)| draft.name != count.name) {
        let is_share =
            ["%", "percent", "prop", "割合", "構成比"].iter().any(|word| draft.name.to_lowercase().contains(word));
        match (kinds::guess(draft, Context { is_first: at == 0, aggregated: true, ..context }), &draft.values) {
            (Err(Unfit::Identifier | Unfit::Metadata), _) => names_cases |= draft.name != super::assemble::ROW_NAMES,
            _ if is_share => {}
            (Ok(kind), Values::Coded(coded)) => {
                measured |= kind == Kind::Numeric;
                keys.push(&coded.codes[..]);
            }
            (Ok(_), _) => measured = true,
            (Err(_), _) => {}
        }
    }
    let (plain, spread) = (count_name(count) == Some(true), count.values.spread());
    if keys.is_empty() || !plain && (spread.max <= 10.0 && keys.len() > 3 || !spread.whole || names_cases) {
        return Ok(None);
    }
    let distinct = patterns_are_distinct(&keys);
    if !distinct && (!plain || measured || names_cases) {
        return Ok(None);
    }
    let refused = settings.shape == Some(Shape::Records);
    let applied = distinct && !refused;
    let sure = refused || distinct && !measured && (plain || spread.max > 10.0) && (!names_cases || spread.max > 10.0);
    notices.push(ReadNotice::CountColumn { column: count.name.clone(), applied, sure });
    Ok(applied.then(|| count.name.clone()))
}

/// Whether the rows are most of the combinations of two or more columns, each once, as cases seldom are.
fn are_crossed(drafts: &[Draft]) -> bool {
    let (mut keys, mut levels) = (Vec::new(), Vec::new());
    for draft in drafts.iter().filter(|draft| draft.name != super::assemble::ROW_NAMES) {
        let Values::Coded(coded) = &draft.values else { return false };
        keys.push(&coded.codes[..]);
        levels.push(coded.levels.len());
    }
    let is_dense = |rows: usize| rows >= 4 && crossing::fill_their_grid(rows, levels.into_iter());
    keys.len() > 1 && is_dense(keys[0].len()) && patterns_are_distinct(&keys)
}

/// Wholly blank rows do not count.
fn patterns_are_distinct(keys: &[&[u16]]) -> bool {
    let mut seen = foldhash::HashSet::default();
    let mut rows = (0..keys[0].len()).filter(|&row| keys.iter().any(|key| key[row] != super::MISSING));
    rows.all(|row| seen.insert(pattern_hash(keys, row)))
}

/// Stands for a row's codes in these columns: 64 bits seldom collide.
pub(super) fn pattern_hash(keys: &[&[u16]], row: usize) -> u64 {
    use std::hash::{BuildHasher, Hasher};
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    keys.iter().for_each(|key| hasher.write_u16(key[row]));
    hasher.finish()
}
