//! The data as a fit sees them: coded columns, covariates and weights, merged into distinct patterns.

mod batches;
mod columns;
mod covariates;
mod patterns;
mod ratings;
mod trend;
mod weights;

pub use batches::{BATCH, Batch};
pub use columns::{CategoricalItem, NumericItem, Scale, labels_in, levels_by_label, rows_with};
pub use covariates::{Coding, Covariate, FEW_CASES, check_rank, choose_covariates, design_rows};
pub use patterns::{BLANK, Sample, Schema};
pub use ratings::{find_ratings, on_its_scale};
pub use weights::{Weights, row_weights};
