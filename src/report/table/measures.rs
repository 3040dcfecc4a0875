//! How strong the association is, over the whole table.

use super::Writer;
use crate::crosstab::Measure;
use crate::report::document::{Block, Column, Table, Tone};
use crate::report::format::{self, fixed, interval};
use crate::report::{glossary, tr};

impl Writer<'_> {
    pub(super) fn measures(self) -> Vec<Block> {
        let (findings, l) = (&self.crosstab.findings, self.l);
        let (measures, three) = (findings.measures(), |value| fixed(value, 3));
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
                table.push(vec![
                    term.name(l).into(),
                    three(observed),
                    three(posterior.median),
                    interval(posterior.lower, posterior.upper, three),
                    term.help(l).into(),
                ]);
            }
        }
        table.push(vec![
            glossary::STRENGTH.name(l).into(),
            three(findings.table.strength()),
            format::NONE.into(),
            format::NONE.into(),
            glossary::STRENGTH.help(l).into(),
        ]);
        let size = tr!(
            l,
            "The headline's word goes by the effect size, here {}. {}",
            "見出しの強さの表現は、効果量（この表では{}）によります。{}",
            fixed(findings.table.effect_size(), 2),
            glossary::EFFECT_SIZE.help(l)
        );
        table.note = measures.gamma.is_none().then(|| {
            tr!(
                l,
                "For gamma and tau-b, mark both sides as ordered under “What was read”.",
                "ガンマとτbを見るには、「読み取った内容」で行と列の両方を順序ありにしてください。"
            )
        });
        [table.into()].into_iter().chain(findings.verdict.associated.then(|| Block::note(Tone::Info, size))).collect()
    }
}
