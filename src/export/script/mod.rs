//! R scripts that repeat the plain fit, with the coded data inside them, for a sceptical reviewer.

mod classes;
mod ordinal;
mod syntax;
mod table;

pub use classes::{class_script, has_class_script};
pub use table::table_script;

use crate::report::{Language, Message, tr};
use syntax::comment;

/// What every script starts with. `doubts` are the open questions about how the data was read.
fn opening(doubts: &[Message], l: Language) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let mut opening = comment(&tr!(
        l,
        "Repeats an analysis by Latentable {version}. This file holds the data that it used.",
        "Latentable {version} の分析をRで再現します。このファイルには分析に使ったデータが含まれています。"
    ));
    for Message { message, .. } in doubts {
        opening += &comment(&tr!(l, "Check how the data was read: {message}", "読み取りを確認してください：{message}"));
    }
    opening + "set.seed(1)\n"
}
