//! The classes against columns that were not used to find them.
//!
//! Tabulating each case's likeliest class weakens every association, so each method here allows
//! for the uncertainty of membership.

mod crossing;
mod gibbs;
mod group;
mod means;
mod overview;
mod shuffle;
mod third_step;

pub use gibbs::{Chains, Comparison, Mixing};
pub use means::ClassMeans;

use super::items::{masses, rows_with};
use super::sample::Mass;
use super::{ClassError, ClassNotice, Fitted, Place};
use crate::data::Records;

/// The fitted rows that have a value in some other columns.
struct Overlap {
    rows: Vec<u32>,
    patterns: Vec<u32>,
    masses: Vec<Mass>,
    /// How many cases lack a value, if any do.
    notice: Option<ClassNotice>,
}

impl Fitted<'_> {
    fn overlap_with(self, records: &Records, columns: &[String]) -> Result<Overlap, ClassError> {
        let items = self.classes.items.names();
        if let Some(name) = columns.iter().find(|name| items.contains(&name.as_str())) {
            return Err(ClassError::ColumnIsItem { name: name.clone() });
        }
        if self.class_count() < 2 {
            return Err(ClassError::NeedsTwoClasses);
        }
        let fitted = |row: u32| match self.classes.places[row as usize] {
            Place::Pattern(pattern) => Some((row, pattern)),
            _ => None,
        };
        let (rows, patterns): (Vec<u32>, Vec<u32>) =
            rows_with(records, columns)?.into_iter().filter_map(fitted).unzip();
        if rows.is_empty() {
            return Err(ClassError::NoRows);
        }
        let masses = masses(records, &rows)?;
        let cases = self.classes.cases - masses.iter().map(|mass| mass.cases).sum::<f64>();
        let notice = (cases > 1e-6).then(|| ClassNotice::RowsLackColumn { names: columns.to_vec(), cases });
        Ok(Overlap { rows, patterns, masses, notice })
    }
}
