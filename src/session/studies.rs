//! The analyses of one kind that a session holds: the one on view, and some earlier ones that are quick to go back to.

use std::collections::VecDeque;

use crate::study::{ClassStudy, Jobs, TableStudy};

const MOST_EARLIER: usize = 8;
/// About as many bytes as the earlier ones may take together.
const MOST_BYTES: usize = 100_000_000;

pub(super) trait Held: Jobs {
    /// Roughly what it takes.
    fn bytes(&self) -> usize;
}

impl Held for TableStudy {
    fn bytes(&self) -> usize {
        let counts = &self.tabulated.counts;
        let margins = 8 * self.sampling.draws() * (counts.rows.labels.len() + counts.columns.labels.len());
        (margins + 300 * counts.counts.len()) * (1 + self.groups.len())
    }
}

impl Held for ClassStudy {
    fn bytes(&self) -> usize {
        self.classes.places.len() * (64 + 16 * self.classes.items.names().len())
    }
}

pub(super) struct Studies<S> {
    pub on_view: Option<S>,
    /// The latest first.
    earlier: VecDeque<S>,
}

impl<S> Default for Studies<S> {
    fn default() -> Self {
        Studies { on_view: None, earlier: VecDeque::new() }
    }
}

impl<S: Held> Studies<S> {
    /// Takes out the study that passes the first test that any passes. None is on view afterwards.
    pub fn take(&mut self, tests: &[&dyn Fn(&S) -> bool]) -> Option<S> {
        if let Some(study) = self.on_view.take() {
            self.earlier.push_front(study);
        }
        let place = tests.iter().find_map(|test| self.earlier.iter().position(test));
        let taken = place.and_then(|place| self.earlier.remove(place));

        // Only the study on view has workers.
        let mut bytes = 0;
        self.earlier.truncate(MOST_EARLIER);
        self.earlier.retain_mut(|study| {
            study.abandon();
            bytes += study.bytes();
            bytes <= MOST_BYTES
        });
        taken
    }
}
