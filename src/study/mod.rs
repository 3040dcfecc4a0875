//! One settings value, and the analysis that it asks for with all its optional parts.

mod classes;
mod hosting;
mod results;
mod settings;
mod table;

pub use classes::{ClassStudy, Compared, Scope};
pub use hosting::{Phase, Workload};
pub use settings::{Analysis, ProfileView, Settings, SettingsError, ViewSettings};
pub use table::TableStudy;
