//! The sizes past which input is refused. Within them, reading fits in wasm32's memory.

pub const MOST_BYTES: usize = 500_000_000;
pub const MOST_ROWS: usize = 10_000_000;
pub const MOST_COLUMNS: usize = 20_000;
pub const MOST_CELLS: usize = 150_000_000;
/// Of one column of records, and of one side of a table of counts.
pub const MOST_LEVELS: usize = 1_000;
