pub mod crosstab;
pub mod data;
pub mod mixture;
pub mod report;
pub mod stats;
