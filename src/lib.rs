//! Bayesian cross tables, latent classes and normal mixtures, from a table as people paste it.
//!
//! ```
//! use latentable::crosstab::{Crosstab, TableSettings, tabulate};
//! use latentable::data::{ReadSettings, Source, read};
//! use latentable::stats::Sampling;
//!
//! # fn main() -> Result<(), latentable::session::Failure> {
//! let dataset = read(&Source::from_text(",Tea,Coffee\nMorning,40,60\nEvening,60,40".into()), &ReadSettings::default())?;
//! let settings = TableSettings::default();
//! let table = Crosstab::new(&tabulate(&dataset, &settings)?, &settings, Sampling::default(), &mut |_| ())?;
//! assert!(table.findings.cells[0].stands_out);
//! # Ok(())
//! # }
//! ```
//!
//! Each module uses only those before it: [`failure`], [`data`] and [`stats`], [`crosstab`], [`mixture`], [`study`],
//! [`report`], [`chart`], [`export`], [`session`].

pub mod chart;
pub mod crosstab;
pub mod data;
pub mod export;
pub mod failure;
mod language;
pub mod mixture;
pub mod report;
pub mod session;
pub mod stats;
pub mod study;
#[cfg(target_arch = "wasm32")]
mod wasm;
