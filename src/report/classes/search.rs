//! How the fit was found: the climb, the maxima that the starts reached, and how classes split as K grows.

use super::{Writer, class_names};
use crate::mixture::Fitted;
use crate::report::document::{Block, Change, Control, ControlStyle};
use crate::report::figure::{Axis, Chart, Dot, Dots, Flow, Ink, Layer, Plot, Shape};
use crate::report::format::{amount, fixed, plural};
use crate::report::{glossary, tr};
use crate::study::Edit;

const LAST_STEP: usize = 50;

impl Writer<'_> {
    pub(super) fn search(self) -> Vec<Block> {
        let (solution, l) = (self.fitted.solution, self.l);
        let text = l.pick(
            "EM (expectation–maximisation) starts from a random guess and repeats two steps: it works out each case's class probabilities, and then estimates the classes again from them. The fit can only rise, but it can end on a lower peak, so the search tries many starts.",
            "EMアルゴリズムはランダムな初期値から始め、「各ケースの所属確率を求める」と「その確率でクラスを推定し直す」を繰り返します。当てはまりは必ず上がりますが、低い山で止まることもあるため、多くの初期値を試します。",
        );
        let replayed = self.fitted.can_replay().then(|| self.fitted.replay(LAST_STEP).1).flatten();
        let trace = replayed.as_ref().unwrap_or(&solution.trace);
        let points: Vec<_> = trace.iter().enumerate().map(|(step, &value)| (step as f64, value)).collect();
        let on_view = points[self.settings.view.step.min(points.len() - 1)];
        let shape = if trace.len() <= 60 { Shape::MarkedLine } else { Shape::Line };
        let mut climb = Plot {
            x: Axis::titled(l.pick("Iteration", "反復回数")).whole(),
            y: Axis::titled(glossary::LOG_LIKELIHOOD.name(l)),
            layers: vec![Layer::new(None, Ink::Series(0), shape, points)],
        };
        let mut climb_caption = l.pick(
            "The winning run, with EM accelerated. On large data, only its finish on all the rows is shown.",
            "最良の解に達した計算の経過です（加速したEM）。大きなデータでは、全行での仕上げの部分だけを示します。",
        );
        if replayed.is_some() {
            let name = l.pick("The step shown above", "上の図の時点").into();
            climb.layers.push(Layer::new(Some(name), Ink::Text, Shape::MarkedLine, vec![on_view]));
            climb_caption = l.pick(
                "The same run. Each step fits at least as well as the last.",
                "上と同じ計算の経過です。当てはまりは反復のたびに上がります。",
            );
        }

        let maximum = |(rank, &(value, starts)): (usize, &(f64, usize))| {
            let dot = Dot {
                ink: if rank == 0 { Ink::Series(0) } else { Ink::Muted },
                value: starts as f64,
                interval: Some((0.0, starts as f64)),
                text: amount(starts as f64),
            };
            (fixed(value, 3).shown, vec![dot])
        };
        let axis = Axis::titled(l.pick("Searches", "探索の数")).whole().including(&[0.0]);
        let maxima = Dots::new(axis, solution.maxima.iter().take(12).enumerate().map(maximum).collect(), Vec::new());
        let mut caption =
            tr!(l, "The log-likelihood of each peak, best first.", "到達した山の対数尤度を、よい順に示します。");
        if let collapsed @ 1.. = self.fitted.fit.degenerate_starts {
            caption += &tr!(
                l,
                " Starts that collapsed and were set aside: {collapsed}.",
                "退化した{collapsed}通りは除いています。"
            );
        }
        let mut blocks = vec![Block::paragraph(text)];
        blocks.extend(self.fitted.can_replay().then(|| self.replay()).into_iter().flatten());
        blocks.extend([
            Block::figure(
                l.pick("Log-likelihood by iteration", "反復ごとの対数尤度"),
                climb_caption,
                Chart::Plot(climb),
            ),
            match solution.maxima[..] {
                [(_, starts)] => Block::paragraph(tr!(
                    l,
                    "All {starts} finished searches ended at this same fit.",
                    "最後まで計算した{starts}回の探索は、すべてこの解に達しました。"
                )),
                _ => Block::figure(
                    l.pick("Where the searches ended", "探索がたどり着いた解"),
                    caption,
                    Chart::Dots(maxima),
                ),
            },
        ]);
        blocks.extend(self.splits());
        blocks
    }

    fn replay(self) -> [Block; 2] {
        const STEPS: [usize; 8] = [0, 1, 2, 3, 5, 10, 20, LAST_STEP];
        let (l, shown) = (self.l, self.settings.view.step.min(LAST_STEP));
        let option = |step: usize| Change::new(step.to_string(), [Edit::Step(step)], step == shown);
        let control =
            Control::new(l.pick("Steps of EM", "EMの反復回数"), ControlStyle::Switch, STEPS.map(option).into());
        let title = match shown {
            0 => tr!(l, "The curves at a first guess", "初期値での曲線"),
            _ => tr!(
                l,
                "The curves after {}",
                "{}反復したあとの曲線",
                l.pick(&plural(shown, "step"), &format!("{shown}回"))
            ),
        };
        let caption = l.pick(
            "One run of plain EM from a poor guess. At each step the cases are shared out by the heights of the curves, and each curve moves to the mean of its share. The spreads are then measured again.",
            "わざと外した初期値から、通常のEMを1回実行した様子です。各反復で、曲線の高さに応じてケースを各クラスに分け、各曲線をその平均へ動かして、散らばりを求め直します。",
        );
        [Block::controls(vec![control]), Block::figure(title, caption, self.histogram(0, &self.fitted.replay(shown).0))]
    }

    fn splits(self) -> Option<Block> {
        let (l, choice) = (self.l, self.fitted.fit.choice);
        let mut fits: Vec<Fitted> =
            self.study.classes.solved().filter(|other| other.fit.choice.is_like(choice)).collect();
        fits.sort_by_key(|fitted| fitted.class_count());
        let flow = Flow {
            stages: fits.iter().map(|fitted| format!("K = {}", fitted.class_count())).collect(),
            names: fits.iter().map(|&fitted| class_names(&self.settings.view, fitted, l)).collect(),
            on_view: fits.iter().position(|fitted| fitted.index == self.fitted.index).unwrap_or(0),
            passages: fits.windows(2).map(|pair| pair[0].overlap(pair[1])).collect(),
        };
        let mut caption = tr!(
            l,
            "Bands follow the cases from their class in one model to their class in the next.",
            "帯は、あるモデルのクラスから次のモデルのクラスへのケースの移動を表します。"
        );
        let rough = fits.iter().filter(|fitted| fitted.fit.is_rough()).map(|fitted| fitted.class_count().to_string());
        if let rough @ [_, ..] = &rough.collect::<Vec<_>>()[..] {
            caption += &tr!(l, " The fit is only rough at K = {}.", "K = {}は概算です。", l.list(rough));
        }
        (fits.len() > 1).then(|| {
            Block::figure(
                l.pick("How the classes split as there are more", "クラス数を増やしたときの分かれ方"),
                caption,
                Chart::Flow(flow),
            )
        })
    }
}
