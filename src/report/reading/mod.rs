//! What was read, in words: the command's description, the page's preview, and reading's notices and errors.

mod choices;
mod describe;
mod errors;
mod notices;
mod preview;
mod remedies;

pub use choices::{Choice, Decision};
pub use describe::{LevelCount, describe};
pub use preview::{ColumnPreview, Preview, SidePreview, preview};
pub use remedies::refusal;

/// With commas between thousands, as both languages write them, and at most two decimals.
fn amount(value: f64) -> String {
    let text = format!("{value:.2}");
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let groups: Vec<_> = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{}.{fraction}", groups.join(",")).trim_end_matches('0').trim_end_matches('.').into()
}

/// "1 row" or "3 rows".
fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", amount(count as f64), if count == 1 { "" } else { "s" })
}

/// The start of a user's text that may be very long.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
