//! The fitted rows that can be compared by some other columns.

use crate::data::Records;
use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::{ClassError, ClassNotice};
use crate::mixture::items::Place;
use crate::mixture::sample::{Weights, row_weights, rows_with};

/// The fitted rows that have a value in some other columns.
pub(super) struct Overlap {
    pub rows: Vec<u32>,
    pub patterns: Vec<u32>,
    pub weights: Vec<Weights>,
    /// How many cases lack a value, if any do.
    pub notice: Option<ClassNotice>,
}

impl Fitted<'_> {
    pub(super) fn overlap_with(self, records: &Records, columns: &[String]) -> Result<Overlap, Failure> {
        let items = self.classes.items.names();
        if let Some(name) = columns.iter().find(|name| items.contains(&name.as_str())) {
            return Err(ClassError::ColumnIsItem { name: name.clone() }.into());
        }
        if self.class_count() < 2 {
            return Err(ClassError::NeedsTwoClasses.into());
        }
        let fitted = |row: u32| match self.classes.places[row as usize] {
            Place::Pattern(pattern) => Some((row, pattern)),
            _ => None,
        };
        let (rows, patterns): (Vec<u32>, Vec<u32>) =
            rows_with(records, columns)?.into_iter().filter_map(fitted).unzip();
        if rows.is_empty() {
            return Err(ClassError::NoRows.into());
        }
        let weights = row_weights(records, &rows)?;
        let cases = self.classes.cases - weights.iter().map(|weights| weights.cases).sum::<f64>();
        let notice = (cases > 1e-6).then(|| ClassNotice::RowsLackColumn { names: columns.to_vec(), cases });
        Ok(Overlap { rows, patterns, weights, notice })
    }
}
