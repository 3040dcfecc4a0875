//! What the classes are called.

use unicode_normalization::UnicodeNormalization;

use super::Writer;
use crate::mixture::{Estimates, Fitted};
use crate::report::document::{Block, Change, Naming, Tone};
use crate::report::{Language, tr};
use crate::study::{Edit, GivenNames, ViewSettings, marks};

/// What each class is called everywhere: the user's name for it, or its number. No two are called the same.
pub fn class_names(view: &ViewSettings, fitted: Fitted, l: Language) -> Vec<String> {
    let or_number = |(class, name): (usize, String)| if name.is_empty() { numbered(class, l) } else { name };
    given_names(view, fitted, l).into_iter().enumerate().map(or_number).collect()
}

/// The same with nothing for a class that has no name.
pub fn given_names(view: &ViewSettings, fitted: Fitted, l: Language) -> Vec<String> {
    let mut names = vec![String::new(); fitted.class_count()];
    for (class, wanted) in view.names_of(fitted).names.iter().enumerate() {
        names[class] = distinct(wanted, class, &names, l);
    }
    names
}

pub(super) fn numbered(class: usize, l: Language) -> String {
    tr!(l, "Class {}", "クラス{}", class + 1)
}

/// Adds a number to a name that another class has, whatever its case and width. Another class's own number is taken
/// too, since that class gets it back when its name is cleared.
fn distinct(wanted: &str, class: usize, names: &[String], l: Language) -> String {
    let folded = |name: &str| name.nfkc().collect::<String>().to_lowercase();
    let others = (0..names.len()).filter(|&other| other != class);
    let taken: Vec<String> = others.flat_map(|other| [folded(&names[other]), folded(&numbered(other, l))]).collect();
    let (mut name, mut number) = (wanted.trim().to_string(), 1);
    while !name.is_empty() && taken.contains(&folded(&name)) {
        number += 1;
        name = format!("{} ({number})", wanted.trim());
    }
    name
}

impl Naming {
    /// The classes' names under these settings, which may hold a name that was typed after the cards were written.
    pub fn names(&self, view: &ViewSettings) -> Vec<String> {
        let typed = view.names.get(&self.key).filter(|_| view.named_fits.get(&self.key) == Some(&self.fit));
        let name = |class: usize| typed.unwrap_or(&self.names).get(class).cloned().unwrap_or_default();
        (0..self.names.len()).map(name).collect()
    }

    /// The change that gives one class a name and keeps the others'. Its label is the name that the class gets.
    pub fn rename(&self, view: &ViewSettings, class: usize, wanted: &str, l: Language) -> Change {
        let mut names = self.names(view);
        names[class] = distinct(wanted, class, &names, l);
        Change::new(names[class].clone(), self.edits(view, names), false)
    }

    fn edits(&self, view: &ViewSettings, names: Vec<String>) -> [Edit; 3] {
        let mut view = view.clone();
        view.names.insert(self.key.clone(), names);
        view.named_fits.insert(self.key.clone(), self.fit);
        view.named_marks.insert(self.key.clone(), self.marks.clone());
        [Edit::Names(view.names), Edit::NamedFits(view.named_fits), Edit::NamedMarks(view.named_marks)]
    }
}

impl Writer<'_> {
    pub(super) fn naming(self, estimates: &Estimates) -> Naming {
        let fitted = self.fitted;
        Naming {
            key: fitted.fit.choice.key(),
            fit: fitted.solution.log_likelihood,
            names: given_names(&self.settings.view, fitted, self.l),
            marks: (0..fitted.class_count()).map(|class| marks(fitted, estimates, class)).collect(),
        }
    }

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
        let edits = self.naming(&self.fitted.point_estimates()).edits(&self.settings.view, names);
        let change = Change::new(l.pick("Keep the names as shown", "この名前で確定する"), edits, false);
        vec![Block::note(Tone::Warning, text), Block::buttons(vec![change])]
    }
}
