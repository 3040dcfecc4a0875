//! One settings value, and the analysis that it asks for with all its optional parts.

mod classes;
mod defaults;
mod edit;
mod jobs;
mod naming;
mod results;
mod running;
mod settings;
mod table;

pub use classes::{ClassStudy, Compared, Scope};
pub use defaults::Defaults;
pub use edit::Edit;
pub use jobs::{Phase, Workload};
pub use naming::{GivenNames, Mark, marks};
pub use results::{ClassResult, Description, TableResult};
pub use running::{JobState, Jobs, Watcher};
pub use settings::{Analysis, Columns, ProfileView, Requests, Settings, SettingsError, ViewSettings};
pub use table::TableStudy;
