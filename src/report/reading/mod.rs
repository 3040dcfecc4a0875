//! What was read, in words: the page's preview, and reading's notices and errors.

mod choices;
mod errors;
mod notices;
mod preview;
mod remedies;

pub use choices::{Choice, Decision};
pub use preview::{ColumnPreview, LevelCount, Preview, SidePreview, preview};
pub use remedies::refusal;

use super::format::{amount, plural};

/// The start of a user's text that may be very long.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
