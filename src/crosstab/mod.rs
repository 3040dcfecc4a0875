//! Bayesian analysis of a two-way table: which cells stand out, and how sure that is.

mod analysis;
mod bayes_factor;
mod cells;
mod classical;
mod contrast;
mod error;
mod independence;
mod measures;
mod posterior;
mod prediction;
mod prior;
mod scan;
mod settings;
mod table;
mod tabulate;
mod weighting;

pub use analysis::{Crosstab, Progress};
pub use bayes_factor::ln_bayes_factor;
pub use cells::{Cell, CellDetail, Findings, Lift};
pub use classical::Classical;
pub use contrast::Contrast;
pub use error::{TableError, TableNotice};
pub(crate) use independence::NullStatistics;
pub use independence::{Verdict, scaled_chi_square_ln_p};
pub use measures::{Measure, Measures};
pub use posterior::Posterior;
pub use prediction::{Described, Prediction};
pub use prior::Prior;
pub use scan::{Scanned, scan};
pub use settings::{CellChoice, ContrastChoice, Fixed, Margins, PriorChoice, TableSettings};
pub use table::{MOST_LEVELS, Table};
pub use tabulate::{Tabulated, tabulate, tabulate_groups};
pub use weighting::DesignEffects;
