//! R's strings, vectors and comments. Users' text reaches a script only through these.

use unicode_width::UnicodeWidthStr;

use crate::chart::wrapped;

const COMMENT_WIDTH: f64 = 110.0;
const VALUES_A_LINE: usize = 12;

/// An R string in ASCII, so that no label can end it or depend on the reader's locale.
pub fn quoted(text: &str) -> String {
    let letter = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        ' '..='~' => letter.into(),
        _ => format!("\\U{{{:x}}}", u32::from(letter).max(1)),
    };
    format!("\"{}\"", text.chars().map(letter).collect::<String>())
}

pub fn vector(values: impl IntoIterator<Item = impl ToString>) -> String {
    let values: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    format!("c({})", values.chunks(VALUES_A_LINE).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n  "))
}

pub fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    vector(texts.into_iter().map(|text| quoted(text.as_ref())))
}

/// Whole lines that each start with `#`. Whatever R or an editor could take for the end of a line becomes a space.
pub fn comment(text: &str) -> String {
    let text = text.replace(char::is_whitespace, " ");
    let lines = wrapped(&text, COMMENT_WIDTH, usize::MAX, &|line| line.width() as f64);
    lines.iter().map(|line| format!("# {line}\n")).collect()
}
