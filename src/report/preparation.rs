//! What was done to the data before an analysis, for its methods paragraph.

use super::{Language, tr};
use crate::data::{Code, Filter, LevelSettings, ReadSettings};

/// The filters, and the missing codes and changed levels of these columns, each given with its title.
pub(super) fn of_records(settings: &ReadSettings, columns: &[(&str, String)], l: Language) -> Vec<String> {
    let conditions: Vec<String> = settings.filters.iter().filter_map(|filter| condition(filter, l)).collect();
    let mut sentences = Vec::new();
    if !conditions.is_empty() {
        let conditions = conditions.join(l.pick("; and ", "、かつ"));
        sentences.push(tr!(
            l,
            "We kept only the cases where {conditions}.",
            "分析対象は、{conditions}のケースに限った。"
        ));
    }
    let mut coded: Vec<(String, Vec<&String>)> = Vec::new();
    for (name, title) in columns {
        let own = settings.variables.get(*name);
        let codes = settings.missing.iter().chain(own.into_iter().flat_map(|own| &own.missing));
        let codes =
            l.quote_all(codes.map(Code::to_string).chain(own.into_iter().flat_map(|own| own.levels.leave_out.clone())));
        match coded.iter_mut().find(|(known, _)| *known == codes) {
            Some((_, titles)) => titles.push(title),
            None => coded.push((codes, vec![title])),
        }
        sentences.extend(own.into_iter().flat_map(|own| merges(&own.levels, &l.quote(title), l)));
    }
    for (codes, titles) in coded.into_iter().filter(|(codes, _)| !codes.is_empty()) {
        sentences.push(tr!(
            l,
            "We treated {codes} as missing in {}.",
            "{}の{codes}は欠損として扱った。",
            l.quote_all(titles)
        ));
    }
    sentences
}

/// The levels of a table of counts that were merged or left out.
pub(super) fn of_counts(settings: &ReadSettings, l: Language) -> Vec<String> {
    let mut sentences = Vec::new();
    for (levels, side) in
        [(&settings.row_levels, l.pick("the rows", "行")), (&settings.column_levels, l.pick("the columns", "列"))]
    {
        sentences.extend(merges(levels, side, l));
        let left_out = Some(l.quote_all(&levels.leave_out)).filter(|labels| !labels.is_empty());
        sentences.extend(
            left_out.map(|labels| tr!(l, "From {side} we left out {labels}.", "{side}のうち{labels}は除いた。")),
        );
    }
    sentences
}

fn condition(Filter { column, keep, min, max }: &Filter, l: Language) -> Option<String> {
    let kept = keep.as_ref().map(|codes| codes.iter().map(|code| l.quote(&code.to_string())).collect::<Vec<_>>());
    let parts = [
        kept.map(|labels| labels.join(l.pick(" or ", "または"))),
        min.map(|min| tr!(l, "at least {min}", "{min}以上")),
        max.map(|max| tr!(l, "at most {max}", "{max}以下")),
    ];
    let parts = parts.into_iter().flatten().collect::<Vec<_>>().join(l.pick(" and ", ""));
    (!parts.is_empty()).then(|| tr!(l, "{} was {parts}", "{}が{parts}", l.quote(column)))
}

fn merges(levels: &LevelSettings, place: &str, l: Language) -> Option<String> {
    let changed = levels.merge.iter().filter(|(from, to)| from != to && !to.is_empty());
    let pairs: Vec<String> =
        changed.map(|(from, to)| tr!(l, "{} as {}", "{}を{}", l.quote(from), l.quote(to))).collect();
    let pairs = Some(pairs.join(l.pick(", ", "に、"))).filter(|pairs| !pairs.is_empty())?;
    Some(tr!(l, "In {place} we recoded {pairs}.", "{place}では、{pairs}に再コードした。"))
}
