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
            "The headline's word goes by the effect size w, here {}: weak from 0.1, moderate from 0.3 and strong from 0.5. w is the strength times √(levels of the shorter side - 1), or for a 2×2 what its odds ratio implies, if that is more.",
            "見出しの強さの表現は効果量w（この表では{}）によります。0.1以上が弱い、0.3以上が中程度、0.5以上が強い関連です。wは「関連の強さ」に√(少ないほうの水準数 - 1)をかけた値です（2×2表では、オッズ比から換算した値のほうが大きければそちら）。",
            fixed(findings.table.effect_size(), 2)
        );
        table.note = measures.gamma.is_none().then(|| {
            tr!(
                l,
                "For gamma and tau-b, mark both sides as ordered under “What was read”.",
                "ガンマとτbを見るには、「読み取った内容」で行と列の両方を順序ありにしてください。"
            )
        });
        vec![table.into(), Block::note(Tone::Info, size)]
    }
}
