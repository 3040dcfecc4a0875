//! A small table as people type it: labels of any number of words, and then so many numbers.

use crate::data::number::{has_decimals, is_number};
use crate::data::text::all_distinct;
use crate::data::words::{among, is_plain_total};

/// The most rows that anyone types.
const MOST_ROWS: usize = 30;

#[derive(Clone, Copy)]
pub(super) struct Typed {
    numbers: usize,
    /// Whether all the labels start with one word, as `Week 1` and `Week 2` do, which is then no column of its own.
    pub has_stem: bool,
}

impl Typed {
    /// From the words of each line, of which only the first may be a header.
    pub fn find<'a>(lines: impl Iterator<Item = Vec<&'a str>>) -> Option<Typed> {
        // With a header and a total, one line more shows that there are too many.
        let lines: Vec<_> = lines.take(MOST_ROWS + 3).collect();
        let header = lines.first().filter(|line| last_numbers(line) == 0);
        let end = lines.len() - usize::from(lines.len() > 3 && is_plain_total(lines[lines.len() - 1].first()?));
        let rows @ [first, _, ..] = &lines[usize::from(header.is_some())..end] else { return None };
        let is_even = Some(rows).filter(|rows| rows.len() <= MOST_ROWS)?.iter().all(|row| row.len() == first.len());
        let is_stemmed = |row: &Vec<&str>| {
            matches!(row[..], [stem, own, ..] if stem == first[0] && !is_number(stem) && !has_decimals(own))
                && last_numbers(row) + 2 >= row.len()
        };
        let typed = match is_even {
            true => rows.iter().all(is_stemmed).then(|| Typed { numbers: first.len() - 2, has_stem: true })?,
            false => {
                let tried = rows.iter().map(|row| Typed { numbers: last_numbers(row), has_stem: false });
                tried.min_by_key(|typed| (rows.iter().filter(|row| !typed.suits(row)).count(), typed.numbers))?
            }
        };
        let labels: Vec<String> = rows.iter().map(|row| typed.divide(row).0.join(" ")).collect();
        let fits = header
            .is_none_or(|words| words.len() == typed.numbers || words.len() == typed.numbers + 1 && are_apart(words));
        (typed.numbers > 1 && fits && (header.is_some() || typed.suits(first)) && all_distinct(&labels))
            .then_some(typed)
    }

    /// A number too many is an error, unless it ends a label such as `Under 30`.
    pub fn suits(self, row: &[&str]) -> bool {
        let is_bound = |word: &str| among("under|over|below|above|to|than", &word.to_lowercase());
        row.len() > self.numbers
            && match (last_numbers(row).checked_sub(self.numbers), self.divide(row).0) {
                (Some(0), _) => true,
                (Some(1), [.., word, _]) => self.has_stem || is_bound(word),
                _ => false,
            }
    }

    fn divide<'w, 'a>(self, words: &'w [&'a str]) -> (&'w [&'a str], &'w [&'a str]) {
        words.split_at(words.len().saturating_sub(self.numbers))
    }

    pub fn with_tabs(self, words: &[&str]) -> String {
        let (label, cells) = self.divide(words);
        format!("{}\t{}", label.join(" "), cells.join("\t"))
    }
}

/// Whether each word is a name of its own, so that the first is the corner: not so in `Yes No Not sure`.
fn are_apart(words: &[&str]) -> bool {
    let starts_phrase = |word: &str| among("not|very|strongly|somewhat|slightly|neither|don't", &word.to_lowercase());
    !words.iter().any(|word| word.starts_with(char::is_lowercase) || starts_phrase(word))
}

fn last_numbers(words: &[&str]) -> usize {
    words.iter().rev().take_while(|word| is_number(word)).count()
}
