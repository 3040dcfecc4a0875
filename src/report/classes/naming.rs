//! What the classes are called.

use super::Writer;
use crate::mixture::Fitted;
use crate::report::document::{Block, Change, Tone};
use crate::report::{Language, tr};
use crate::study::{Edit, GivenNames, ViewSettings, marks};

/// What each class is called everywhere: the user's name for it, or its number. No two are called the same.
pub fn class_names(view: &ViewSettings, fitted: Fitted, l: Language) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (class, given) in view.names_of(fitted).names.into_iter().enumerate() {
        let mut name = if given.is_empty() { numbered(class, l) } else { given };
        while names.contains(&name) {
            name = format!("{name} ({})", class + 1);
        }
        names.push(name);
    }
    names
}

pub(super) fn numbered(class: usize, l: Language) -> String {
    tr!(l, "Class {}", "クラス{}", class + 1)
}

impl Writer<'_> {
    /// Says where names have come from another fit, with a button that confirms them.
    pub(super) fn carried_names(self) -> Vec<Block> {
        let (GivenNames { names, are_carried, unmatched }, l) = (self.settings.view.names_of(self.fitted), self.l);
        let has_names = names.iter().any(|name| !name.is_empty());
        if !are_carried || (!has_names && unmatched.is_empty()) {
            return Vec::new();
        }
        let mut text =
            tr!(l, "The classes have changed since you named them.", "名前をつけたあとで、クラスが変わりました。");
        if has_names {
            text += l.pick(
                " Each name went to the class most like the one that had it: check that it still fits.",
                "それぞれの名前を最も似たクラスに引き継いだので、合っているか確認してください。",
            );
        }
        if !unmatched.is_empty() {
            text += &tr!(l, " No class is now like {}.", "{}に似たクラスはなくなりました。", l.quote_all(&unmatched));
        }
        let (mut view, key, estimates) =
            (self.settings.view.clone(), self.fitted.fit.choice.key(), self.fitted.point_estimates());
        let marks = (0..names.len()).map(|class| marks(self.fitted, &estimates, class)).collect();
        view.named_marks.insert(key.clone(), marks);
        view.named_fits.insert(key.clone(), self.fitted.solution.log_likelihood);
        view.names.insert(key, names);
        let settings = [Edit::Names(view.names), Edit::NamedFits(view.named_fits), Edit::NamedMarks(view.named_marks)];
        let change = Change::new(l.pick("Keep the names as shown", "この名前で確定する"), settings, false);
        vec![Block::note(Tone::Warning, text), Block::buttons(vec![change])]
    }
}
