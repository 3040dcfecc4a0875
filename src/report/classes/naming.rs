//! Names that were given to the classes of an earlier fit, and which of the present classes they belong to.

use serde_json::json;

use super::{Writer, numbered};
use crate::mixture::{Estimates, Trait};
use crate::report::document::{Block, Change, Tone};
use crate::report::tr;
use crate::stats::descending;
use crate::study::Mark;

/// Enough to know a class by, after some of its items have gone or been recoded.
const MARKS: usize = 8;

impl Writer<'_> {
    pub(super) fn marks(self, estimates: &Estimates, class: usize) -> Vec<Mark> {
        let items = &self.study.classes.items;
        let mark = |Trait { item, level, in_class, overall }| {
            let answer = level.map_or(String::new(), |level| items.categorical[item].labels[level].clone());
            Mark(items.names()[item].into(), answer, in_class > overall)
        };
        estimates.traits(class).into_iter().take(MARKS).map(mark).collect()
    }

    /// How far the class leans the way of the mark, in sds; 0 if the model no longer has that item or answer.
    fn lean(self, estimates: &Estimates, class: usize, Mark(name, answer, is_up): &Mark) -> f64 {
        let items = &self.study.classes.items;
        let lean =
            items.names().iter().position(|item| item == name).and_then(|item| match items.categorical.get(item) {
                Some(described) => Some(
                    estimates.excess(class, item, Some(described.labels.iter().position(|label| label == answer)?)).0,
                ),
                None => answer.is_empty().then(|| estimates.excess(class, item, None).0),
            });
        lean.unwrap_or(0.0) * if *is_up { 1.0 } else { -1.0 }
    }

    /// The names in the order of the present classes. The closest pair of a name and a class is matched first.
    fn matched(self, names: &[String], marks: &[Vec<Mark>]) -> Vec<String> {
        let (estimates, count) = (self.fitted.point_estimates(), self.fitted.class_count());
        let likeness = |pair: usize| -> f64 {
            marks.get(pair / count).into_iter().flatten().map(|mark| self.lean(&estimates, pair % count, mark)).sum()
        };
        let (mut matched, mut is_placed) = (vec![None; count], vec![false; count]);
        for pair in descending(&(0..count * count).map(likeness).collect::<Vec<_>>()) {
            let (earlier, class) = (pair / count, pair % count);
            if !is_placed[earlier] && matched[class].is_none() {
                (is_placed[earlier], matched[class]) = (true, Some(names.get(earlier).cloned().unwrap_or_default()));
            }
        }
        matched.into_iter().flatten().collect()
    }

    /// They wait until the user says that they still apply.
    pub(super) fn offer_of_earlier_names(self) -> Vec<Block> {
        let (view, key, l) = (&self.study.view, self.fitted.fit.choice.key(), self.l);
        let Some(names) = view.names.get(&key).filter(|_| view.names_of(self.fitted).is_empty()) else {
            return Vec::new();
        };
        let names = self.matched(names, view.named_marks.get(&key).map_or(&[], Vec::as_slice));
        let pair = |(class, name): (usize, &String)| tr!(l, "{} for {}", "{1}に{0}", l.quote(name), numbered(class, l));
        let pairs: Vec<String> = names.iter().enumerate().filter(|(_, name)| !name.is_empty()).map(pair).collect();
        let text = tr!(
            l,
            "The classes have changed since you named them. The closest match is {}. Check that the names still fit.",
            "名前をつけたあとで、クラスが変わりました。最も近い対応は、{}です。名前が合っているか確認してください。",
            pairs.join(l.pick(", ", "、"))
        );
        let (mut view, estimates) = (view.clone(), self.fitted.point_estimates());
        view.named_marks.insert(key.clone(), (0..names.len()).map(|class| self.marks(&estimates, class)).collect());
        view.named_fits.insert(key.clone(), self.fitted.solution.log_likelihood);
        view.names.insert(key, names);
        let settings = json!({ "names": view.names, "namedFits": view.named_fits, "namedMarks": view.named_marks });
        let change = Change::new(l.pick("Use these names again", "この名前をもう一度使う"), settings, false);
        if pairs.is_empty() { Vec::new() } else { vec![Block::note(Tone::Warning, text), Block::buttons(vec![change])] }
    }
}
