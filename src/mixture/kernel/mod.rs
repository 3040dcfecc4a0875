//! What item families and membership models are built from, and what the pass asks of them.

mod exp;
mod identification;
mod joins;
mod joint;
mod lanes;
mod parameters;
mod roots;
mod tables;

pub use identification::is_identified;
pub(super) use joint::with_vectors;
pub use joint::{GROUP, Joint, Kernel, MOST_STATES, Update, exponent_of, load, power_of_two, total};
pub use lanes::{
    Column, LANES, ZEROS, add_to_chunk, chunk, chunks, column_of, padded, set_chunk, set_vector, vector, vectors,
};
pub use parameters::{Parameters, Sparse, permute_rows, simplex_directions};
pub use roots::{FLOOR, Simplex, floored, is_boundary, project, update_root};
pub use tables::{Lookups, level_ranges, lookups};
