//! The item families. Each has a folder, which owns its parameters and every operation on them.
//!
//! To add one, implement [`ItemFamily`] and [`Block`] in a new folder, name it in [`Family`], and list it in [`of`].

mod count;
mod interface;
mod nominal;
mod normal;
mod ordinal;

pub use interface::{Block, DeltaMethod, Errors, ItemEstimates, ItemFamily, Marginal, Tolerance};
pub use nominal::known_item;

use crate::mixture::settings::Family;

pub fn of(family: Family) -> &'static dyn ItemFamily {
    match family {
        Family::Nominal => &nominal::Nominal,
        Family::Ordinal => &ordinal::Ordinal,
        Family::Normal => &normal::Normal,
        Family::Count => &count::Count,
    }
}
