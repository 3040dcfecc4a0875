//! How rows are assigned to classes, and how often that is right.

use super::Writer;
use crate::report::document::{Block, Column, Table};
use crate::report::format::{fixed, optional, percent};
use crate::report::{entries, glossary};

impl Writer<'_> {
    pub(super) fn assignment(self) -> Vec<Block> {
        let (solution, l) = (self.fitted.solution, self.l);
        let columns = vec![
            Column::text(l.pick("Class", "クラス")),
            glossary::SHARE.column(l),
            Column::number(l.pick("Cases assigned", "割り当て件数")),
            glossary::AVERAGE_POSTERIOR.column(l),
        ];
        let mut sizes = Table::new(l.pick("Assigned classes", "クラスへの割り当て"), columns);
        for (class, certainty) in solution.average_posteriors().into_iter().enumerate() {
            let assigned = solution.classification.iter().map(|row| row[class]).sum::<f64>() * self.study.classes.cases
                / self.study.classes.n();
            sizes.push(entries![
                &self.names[class],
                percent(solution.shares[class], 1),
                fixed(assigned, 0),
                optional(certainty, |p| percent(p, 0)),
            ]);
        }
        let errors = solution.assigned_given_true();
        let corner = l.pick("True class \\ assigned to", "真のクラス ＼ 割り当て先");
        let table =
            Table::matrix(l.pick("Classification table", "分類表"), corner, self.names, self.names, &|i, j| {
                percent(errors[i][j], 1)
            });
        let text = l.pick(
            "Each row gets a probability for every class, and is assigned to the likeliest. To relate the classes to other columns use “Who is in each class?”: tabulating the assigned class understates every difference.",
            "各行についてクラスごとの所属確率を求め、最も高いクラスに割り当てます。割り当てたクラスをそのまま集計すると差が小さく出るため、他の列との関係は「各クラスはどんな人か」で調べてください。",
        );
        vec![Block::paragraph(text), sizes.into(), table.into()]
    }
}
