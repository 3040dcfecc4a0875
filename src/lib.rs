pub mod crosstab;
pub mod data;
pub mod report;
pub mod stats;
