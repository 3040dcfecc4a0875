//! Whether a column is categories, measurements, or no item at all.

use super::column::{Coded, Spread, Values};
use super::levels::Draft;
use super::text::{is_date, is_sentence, width};
use super::words::Statistic;
use super::{Kind, Unfit, words};

/// A 0-10 rating and one code besides.
const MOST_NUMERIC_LEVELS: usize = 12;
const MOST_PROPOSED_LEVELS: usize = 200;

/// What the rest of the table says about a column.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub is_first: bool,
    pub is_alone: bool,
    /// With a count column, an answer that only one row has is no sign of an identifier.
    pub aggregated: bool,
    pub from_survey_service: bool,
}

pub(super) fn guess(draft: &Draft, context: Context) -> Result<Kind, Unfit> {
    if words::metadata_name(&draft.name).is_some_and(|own| own || context.from_survey_service) {
        return Err(Unfit::Metadata);
    }
    if context.aggregated && words::statistic(&draft.name) == Some(Statistic::Share) {
        return Err(Unfit::Share);
    }
    let texts = draft.texts();
    let most =
        |test: &dyn Fn(&str) -> bool| texts.iter().take(50).filter(|text| test(text)).count() * 2 > texts.len().min(50);
    if draft.declared.date || most(&is_date) {
        return Err(Unfit::Date);
    }
    let text_kind = || {
        if most(&|text| text.contains(' ') || width(text) > 14 && !text.is_ascii()) {
            Unfit::FreeText
        } else {
            Unfit::Identifier
        }
    };
    let spread = draft.values.spread();
    let coded = match &draft.values {
        Values::Text { .. } => return Err(text_kind()),
        Values::Numbers { .. } if is_numeric_identifier(draft, &spread, context) => return Err(Unfit::Identifier),
        Values::Numbers { .. } => return Ok(Kind::Numeric),
        Values::Coded(coded) if coded.levels.is_empty() => return Err(Unfit::Empty),
        Values::Coded(coded) => coded,
    };
    let (levels, filled) = (coded.levels.len(), coded.tally.iter().sum::<usize>());
    let labelled = draft.declared.value_labels.len() * 2 > levels && most(&|text| !super::number::is_number(text));
    if labelled {
        return Ok(Kind::Categorical);
    }
    if spread.count == filled && is_numeric_identifier(draft, &spread, context) {
        return Err(Unfit::Identifier);
    }
    if spread.count * 3 >= filled * 2 && are_measurements(coded, &spread, context) {
        return Ok(Kind::Numeric);
    }
    let mostly_once = !context.aggregated && levels * 2 > filled;
    let (has_text, sentences) = (spread.count < filled, most(&is_sentence));
    let named_comment =
        words::is_comment_name(&draft.name) || draft.question.as_deref().is_some_and(words::is_comment_name);
    let comments = named_comment && (mostly_once || sentences || levels > 10);
    let remarks = sentences && mostly_once && (filled * 2 < coded.codes.len() || levels >= 6);
    if has_text && (comments || remarks) {
        return Err(Unfit::FreeText);
    }
    let named = words::is_identifier_name(&draft.name, context.is_first) && !context.aggregated && !context.is_alone;
    let identifiers = named && (mostly_once && levels > 2 || levels > 20);
    let one_a_row = has_text && mostly_once && (levels > 15 || levels == filled && levels >= 8);
    if identifiers || one_a_row || most(&is_address) || levels > MOST_PROPOSED_LEVELS {
        return Err(text_kind());
    }
    Ok(Kind::Categorical)
}

fn is_address(text: &str) -> bool {
    text.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.')) || text.starts_with("http")
}

/// Answer codes are whole and few, and either lie close together or each come many times.
fn are_measurements(coded: &Coded, spread: &Spread, context: Context) -> bool {
    let levels = coded.levels.iter().filter(|level| level.number.is_some()).count();
    let scattered = spread.max - spread.min > 10.0 && levels * 2 > spread.count && levels > 2 && !context.aggregated;
    coded.levels.len() - levels <= 20 && (!spread.whole || levels > MOST_NUMERIC_LEVELS || scattered)
}

/// Whole numbers under the name of an identifier; or all different, and either serial or too long to measure anything.
fn is_numeric_identifier(draft: &Draft, spread: &Spread, context: Context) -> bool {
    if context.is_alone || !spread.whole || spread.count < 2 {
        return false;
    }
    let (distinct, many) = match &draft.values {
        Values::Coded(coded) => (coded.levels.len() == spread.count, coded.levels.len() > 20),
        values => {
            let numbers = values.numbers();
            let mut seen = foldhash::HashSet::default();
            (numbers.iter().filter(|value| !value.is_nan()).take(5000).all(|value| seen.insert(value.to_bits())), true)
        }
    };
    if words::is_identifier_name(&draft.name, context.is_first) {
        return distinct || many || draft.name.eq_ignore_ascii_case("id");
    }
    let range = spread.max - spread.min + 1.0;
    let enough = if context.aggregated {
        usize::MAX
    } else if context.is_first {
        8
    } else {
        20
    };
    let serial = spread.count >= enough && range <= 1.1 * spread.count as f64;
    let long =
        spread.count >= 10 && spread.min >= if context.is_first { 1e5 } else { 1e9 } && spread.max < 10.0 * spread.min;
    distinct && (serial || long && context.is_first || long && range < spread.min / 100.0)
}
