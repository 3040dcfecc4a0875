//! Signs that a table laid out like counts holds money or measurements, of which an analysis would be far too sure.

use super::number::CURRENCIES;
use super::region::Region;
use super::stub::Stub;
use super::text::key;
use super::{CountTable, shape, words};

/// The text that suggests it.
pub(super) fn sign(region: &Region, stub: &Stub, table: &CountTable) -> Option<String> {
    let mut cells = stub.rows.iter().flat_map(|(row, _)| row.pick(&stub.counts));
    let is_of_cases = |name: &str| {
        words::among("responses|respondents|people|persons|students|patients|votes", &key(name))
            || words::count_name(name).is_some()
            || words::weight_name(name).is_some()
            || words::is_trials_name(name)
    };
    let caption =
        region.caption.as_deref().filter(|caption| !words::summed(caption).is_some_and(|name| is_of_cases(&name)));
    let names: Vec<&str> = table.columns.labels.iter().map(String::as_str).collect();
    let by_name = || {
        let measures = names.iter().copied().filter(|name| is_measure(name));
        // Among many answers, one such as `Price` is a reason for a choice.
        let measure = measures.clone().next().filter(|_| 2 * measures.count() >= names.len());
        measure.or(table.rows.name.as_deref().filter(|name| names_individuals(name) && table.rows.labels.len() > 3))
    };
    let sign = cells.find(|cell| cell.contains(CURRENCIES)).or(caption);
    sign.or_else(|| by_name().filter(|_| !shape::are_answers(&names))).map(String::from)
}

/// By its name, or by a unit in brackets.
fn is_measure(name: &str) -> bool {
    let (stem, unit) = name.split_once(['(', '（', '[']).unwrap_or((name, ""));
    let sizes = "population|area|revenue|sales|profit|income|cost|salary|budget|gdp|人口|面積|売上|売上高|利益|金額";
    let units =
        "mm|cm|km|km2|km²|m2|m²|ha|g|mg|kg|lb|lbs|ml|ms|sec|min|years|kcal|usd|eur|円|千円|万円|千人|万人|歳|点|分";
    words::is_measure_name(stem)
        || words::among(sizes, &key(stem))
        || words::among(units, &key(unit))
        || unit.starts_with(CURRENCIES) && !unit.contains(|c: char| c.is_ascii_digit())
}

fn names_individuals(name: &str) -> bool {
    words::among("student|pupil|player|employee|生徒|生徒名|選手|選手名|社員|社員名", &key(name))
}
