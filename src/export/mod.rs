//! What users take away. Their text stays text in all of it.

mod columns;
mod csv;
mod html;
mod project;
mod script;

pub use csv::{draws_csv, rows_csv};
pub use html::{ReportOptions, report_html};
pub use project::{MOST_LINK_LETTERS, Project, ProjectError};
pub use script::{class_script, has_class_script, table_script};
