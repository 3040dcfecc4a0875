//! What item families and membership models are built from, and what the pass asks of them.

mod exp;
mod joins;
mod joint;
mod lanes;
mod parameters;
mod roots;
mod tables;

pub(super) use joint::with_vectors;
pub use joint::{GROUP, Joint, Kernel, Update};
pub use lanes::{
    Column, LANES, ZEROS, add_to_chunk, chunk, chunks, column_of, padded, set_chunk, set_vector, vector, vectors,
};
pub use parameters::{Parameters, Sparse, permute_rows};
pub use roots::{FLOOR, Simplex, floored, is_boundary, project, update_root};
pub use tables::{Tables, table_kernel};
