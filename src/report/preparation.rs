//! What was done to the data before an analysis, for its methods paragraph.

use super::{Language, tr};
use crate::data::{Filter, Step, Target};

/// The filters come first. Columns with the same missing codes share a sentence.
pub fn sentences(steps: &[Step], l: Language) -> Vec<String> {
    let (mut conditions, mut changes, mut coded) = (Vec::new(), Vec::new(), Vec::<(&Vec<String>, Vec<&String>)>::new());
    for step in steps {
        match step {
            Step::Filtered(filter) => conditions.push(condition(filter, l)),
            Step::Missing { column, codes } => match coded.iter_mut().find(|(known, _)| *known == codes) {
                Some((_, columns)) => columns.push(column),
                None => coded.push((codes, vec![column])),
            },
            Step::Recoded { target, labels } => {
                let pair = |(from, to): &(String, String)| tr!(l, "{} as {}", "{}を{}", l.quote(from), l.quote(to));
                let (target, pairs) =
                    (name(target, l), labels.iter().map(pair).collect::<Vec<_>>().join(l.pick(", ", "に、")));
                changes.push(tr!(l, "In {target} we recoded {pairs}.", "{target}では、{pairs}に再コードした。"));
            }
            Step::LeftOut { target, labels } => {
                let (target, labels) = (name(target, l), l.quote_all(labels));
                changes.push(tr!(l, "From {target} we left out {labels}.", "{target}のうち{labels}は除いた。"));
            }
        }
    }
    let filtered = (!conditions.is_empty()).then(|| {
        let conditions = conditions.join(l.pick("; and ", "、かつ"));
        tr!(l, "We kept only the cases where {conditions}.", "分析対象は、{conditions}のケースに限った。")
    });
    let missing = coded.into_iter().map(|(codes, columns)| {
        let (codes, columns) = (l.quote_all(codes), l.quote_all(columns));
        tr!(l, "We treated {codes} as missing in {columns}.", "{columns}の{codes}は欠損として扱った。")
    });
    filtered.into_iter().chain(changes).chain(missing).collect()
}

fn name(target: &Target, l: Language) -> String {
    match target {
        Target::Column(title) => l.quote(title),
        Target::Rows => tr!(l, "the rows", "行"),
        Target::Columns => tr!(l, "the columns", "列"),
    }
}

fn condition(Filter { column, keep, min, max }: &Filter, l: Language) -> String {
    let kept = keep.as_ref().map(|codes| codes.iter().map(|code| l.quote(&code.to_string())).collect::<Vec<_>>());
    let parts = [
        kept.map(|labels| labels.join(l.pick(" or ", "または"))),
        min.map(|min| tr!(l, "at least {min}", "{min}以上")),
        max.map(|max| tr!(l, "at most {max}", "{max}以下")),
    ];
    let parts = parts.into_iter().flatten().collect::<Vec<_>>().join(l.pick(" and ", ""));
    tr!(l, "{} was {parts}", "{}が{parts}", l.quote(column))
}
