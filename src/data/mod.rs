//! Reads a table as people bring it, into a [`Dataset`].
//!
//! The stages, each of which reports what it decided and obeys the settings that overrule it:
//!
//! 1. Cells: `separator`, `printed`, `cells`.
//! 2. The table's region: `region`, `header`, `tiers`.
//! 3. Its shape: `shape`, by the labels that it would have as counts (`stub`, `crossing`, `outline`), and without
//!    their `flags` or what stands `beside` them.
//! 4. For counts: `counts`, `bases`, `totals`, `nesting`, `amounts`.
//! 5. For records (`assemble`): one pass into compact columns (`scan`, `block`, `builder`); their answers (`levels`,
//!    `order`); their types and doubts (`frequencies`, `subtotals`, `variables`, `kinds`, `suspects`); the user's changes
//!    (`recode`); and the rows in use (`select`).
//!
//! Rows to be classified go through none of these: `new_rows` reads them by each column's `coding`.
//!
//! The stages are `#[inline(never)]`: as one huge function they hold up the JIT compiler's work on the statistics.

mod amounts;
mod assemble;
mod bases;
mod beside;
mod block;
mod builder;
mod cells;
mod coding;
mod column;
mod counts;
mod crossing;
mod dataset;
mod declared;
mod digits;
mod error;
mod exact;
mod flags;
mod frequencies;
mod header;
mod kinds;
mod levels;
pub mod limits;
mod meaning;
mod nesting;
mod new_rows;
mod notice;
mod number;
mod order;
mod outline;
mod preparation;
mod printed;
mod rates;
mod read;
mod recall;
mod recode;
mod records;
mod region;
mod scales;
mod scan;
mod select;
mod separator;
mod settings;
mod shape;
mod source;
mod stub;
mod subtotals;
mod suspects;
mod text;
mod tiers;
mod totals;
mod variables;
mod words;

pub use column::MISSING;
pub use dataset::{Axis, Content, CountTable, Dataset, Layout};
pub use error::{Cell, Limit, ReadError};
pub use new_rows::{NewRows, Wanted};
pub use notice::{ReadNotice, Unfit};
pub use order::points_before_others;
pub use preparation::{History, Step, Target, Weighting};
pub use read::{read, read_for};
pub use records::{Categories, LeftOut, Records, Summary, Variable};
pub use settings::{Code, Decimal, Filter, Kind, LevelSettings, ReadSettings, Separator, Shape, VariableSettings};
pub use source::{Opened, Source};
pub use words::reply;
