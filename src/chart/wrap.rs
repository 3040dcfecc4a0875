//! Breaks text into lines, and cuts it short only where the lines run out.

use std::collections::HashMap;

use unicode_width::UnicodeWidthChar;

/// The width of a text, in CSS pixels.
pub type Measure<'a> = &'a dyn Fn(&str) -> f64;

/// The lines of one text.
pub type Lines = Vec<String>;

/// No line holds more letters than this, so no more need measuring.
const MOST_LETTERS: usize = 400;

/// Whether it is a full-width letter, as in Japanese.
pub(super) fn is_wide(letter: char) -> bool {
    letter.width() == Some(2)
}

/// Japanese has no spaces. It breaks between any two letters, but keeps punctuation, small kana and a number's unit
/// with what they belong to.
fn can_break(before: char, after: char) -> bool {
    let is_bound = "（「『【".contains(before)
        || "、。，．・：）」』】？！ー～〜ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.)".contains(after)
        || before.is_numeric();
    let ends_part = "-/_".contains(before) && after.is_alphabetic();
    before == ' ' || after == ' ' || ends_part || ((is_wide(before) || is_wide(after)) && !is_bound)
}

/// The places at which a line may end.
fn breaks(text: &str) -> impl Iterator<Item = usize> {
    let pairs = text.chars().zip(text.char_indices().skip(1));
    pairs.filter(|&(before, (_, after))| can_break(before, after)).map(|(_, (at, _))| at)
}

/// The pieces that are best kept on one line.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    breaks(text).chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end)..end])
}

/// The longest start of `text` that fits, and at least one letter.
fn fitting<'t>(text: &'t str, width: f64, measure: Measure) -> &'t str {
    let ends: Vec<usize> = text.char_indices().take(MOST_LETTERS).map(|(at, letter)| at + letter.len_utf8()).collect();
    let fits = ends.partition_point(|&end| measure(&text[..end]) <= width);
    &text[..ends.get(fits.max(1) - 1).copied().unwrap_or(0)]
}

/// Cut in the middle, since questions of one battery share their start and differ at their end.
fn shortened(text: &str, width: f64, measure: Measure) -> String {
    if measure(text) <= width {
        return text.into();
    }
    let (reversed, room) = (text.chars().rev().collect::<String>(), width - measure("…"));
    let end: String = fitting(&reversed, room / 2.0, measure).chars().rev().collect();
    format!("{}…{end}", fitting(text, room - measure(&end), measure))
}

/// At least one line. Control characters, line breaks among them, become spaces.
pub fn wrapped(text: &str, width: f64, most_lines: usize, measure: Measure) -> Lines {
    let (mut lines, text) = (Vec::new(), text.replace(char::is_control, " "));
    let mut rest = text.trim();
    while lines.len() + 1 < most_lines && measure(rest) > width {
        let start = fitting(rest, width, measure);
        if start.len() == rest.len() {
            break;
        }
        // A space is the best place, unless it would leave the line half empty.
        let space = start.rfind(' ').filter(|&at| at >= start.len() / 2 && start.contains(is_wide));
        let end = space.or(breaks(rest).take_while(|&at| at <= start.len()).last()).unwrap_or(start.len());
        lines.push(rest[..end].trim_end().into());
        rest = rest[end..].trim_start();
    }
    lines.push(shortened(rest, width, measure));
    lines
}

/// Wraps labels so that different ones never read the same. `wrap` is given a label's index and the text to show.
pub(super) fn distinct(labels: &[&str], wrap: &dyn Fn(usize, &str) -> Lines) -> Vec<Lines> {
    let mut shown: Vec<Lines> = labels.iter().enumerate().map(|(index, label)| wrap(index, label)).collect();
    for group in confused(labels, &shown) {
        let texts: Vec<&str> = group.iter().map(|&index| labels[index]).collect();
        for (&index, text) in group.iter().zip(without_shared_words(&texts)) {
            shown[index] = wrap(index, &text);
        }
    }
    // Where even that is cut off, their positions tell them apart.
    for index in confused(labels, &shown).concat() {
        shown[index] = wrap(index, &format!("{}. {}", index + 1, labels[index]));
    }
    shown
}

/// The groups of labels that differ but are shown alike.
fn confused(labels: &[&str], shown: &[Lines]) -> Vec<Vec<usize>> {
    let mut groups: HashMap<&Lines, Vec<usize>> = HashMap::new();
    for (index, lines) in shown.iter().enumerate() {
        groups.entry(lines).or_default().push(index);
    }
    groups.into_values().filter(|group| group.iter().any(|&index| labels[index] != labels[group[0]])).collect()
}

/// Puts an ellipsis for the words that all the texts start with, and for those that they end with.
fn without_shared_words(texts: &[&str]) -> Vec<String> {
    let split: Vec<Vec<&str>> = texts.iter().map(|text| words(text).collect()).collect();
    let (first, spare) = (&split[0], split.iter().map(Vec::len).min().unwrap_or(1) - 1);
    let leading = (0..spare).take_while(|&at| split.iter().all(|words| words[at] == first[at])).count();
    let is_shared = |back: &usize| split.iter().all(|words| words[words.len() - back] == first[first.len() - back]);
    let trailing = (1..=spare - leading).take_while(is_shared).count();
    let [before, after] = [leading, trailing].map(|count| if count > 0 { "…" } else { "" });
    split.iter().map(|words| format!("{before}{}{after}", words[leading..words.len() - trailing].concat())).collect()
}
