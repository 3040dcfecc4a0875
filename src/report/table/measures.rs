//! How strong the association is, over the whole table.

use super::Writer;
use super::answer::ends;
use crate::crosstab::Measure;
use crate::report::document::{Block, Column, Table, Tone};
use crate::report::format::{self, fixed, interval, precision};
use crate::report::{entries, glossary, tr};

impl Writer<'_> {
    pub(super) fn measures(self) -> Vec<Block> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let (measures, none) = (findings.measures(), format::NONE);
        let titles = [l.pick("Observed", "観測値"), l.pick("Posterior median", "事後中央値")].map(Column::number);
        let columns = [
            vec![Column::text("")],
            titles.into(),
            vec![glossary::credible(findings.level, l), Column::text(l.pick("Meaning", "意味"))],
        ]
        .concat();
        let mut table = Table::new(l.pick("Measures of association", "関連の指標"), columns);
        for (term, measure) in [
            (glossary::CRAMERS_V, Some(measures.cramers_v)),
            (glossary::GAMMA, measures.gamma),
            (glossary::TAU_B, measures.tau_b),
        ] {
            if let Some(Measure { observed, posterior }) = measure {
                let digits = precision(posterior.lower, posterior.upper).max(3);
                let format = |value| fixed(value, digits);
                let range = interval(posterior.lower, posterior.upper, format);
                table.push(entries![term.name(l), format(observed), format(posterior.median), range, term.help(l)]);
            }
        }
        let strength = fixed(findings.table.strength(), 3);
        table.push(entries![glossary::STRENGTH.name(l), strength, none, none, glossary::STRENGTH.help(l)]);
        let size = tr!(
            l,
            "The headline's word goes by the effect size, here {}. {}",
            "見出しの強さの表現は、効果量（この表では{}）によります。{}",
            fixed(findings.basis.effect_size(), 2),
            glossary::EFFECT_SIZE.help(l)
        );
        let [[low_row, high_row], [low_column, high_column]] = ends(findings, l);
        table.note = Some(match measures.gamma {
            Some(_) => tr!(
                l,
                "For gamma and tau-b the rows rise from {low_row} to {high_row}, and the columns from {low_column} to {high_column}.",
                "ガンマとτbでは、行は{low_row}から{high_row}へ、列は{low_column}から{high_column}へ高くなるものとしています。"
            ),
            None => tr!(
                l,
                "For gamma and tau-b, mark both sides as ordered under “What was read”.",
                "ガンマとτbを見るには、「読み取った内容」で行と列の両方を順序ありにしてください。"
            ),
        });
        [table.into()].into_iter().chain(findings.verdict.associated.then(|| Block::note(Tone::Info, size))).collect()
    }
}
