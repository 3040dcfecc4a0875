//! English and Japanese, written side by side so that a missing translation does not compile.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Ja,
}

impl Language {
    /// One of two fixed texts.
    pub fn pick<'a>(self, english: &'a str, japanese: &'a str) -> &'a str {
        match self {
            Language::En => english,
            Language::Ja => japanese,
        }
    }

    /// A user's label, in the language's quotation marks.
    pub fn quote(self, label: &str) -> String {
        tr!(self, "“{label}”", "「{label}」")
    }

    /// "a, b and c", cut to "a, b, c and 9 more" when long.
    pub fn list(self, parts: &[String]) -> String {
        const MOST_NAMED: usize = 8;
        let join = |parts: &[String]| parts.join(self.pick(", ", "、"));
        match parts {
            [] => String::new(),
            [only] => only.clone(),
            _ if parts.len() > MOST_NAMED => {
                let (named, others) = (join(&parts[..MOST_NAMED - 1]), parts.len() - MOST_NAMED + 1);
                tr!(self, "{named} and {others} more", "{named}ほか{others}件")
            }
            [first @ .., last] => tr!(self, "{} and {last}", "{}、{last}", join(first)),
        }
    }

    /// A list of users' labels, each quoted.
    pub fn quote_all(self, labels: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        self.list(&labels.into_iter().map(|label| self.quote(label.as_ref())).collect::<Vec<_>>())
    }
}

/// `tr!(language, "English {x}", "日本語 {x}")` is `format!` with one template a language.
macro_rules! tr {
    ($language:expr, $english:literal, $japanese:literal $(, $argument:expr)* $(,)?) => {
        match $language {
            $crate::language::Language::En => std::fmt::format(format_args!($english $(, $argument)*)),
            $crate::language::Language::Ja => std::fmt::format(format_args!($japanese $(, $argument)*)),
        }
    };
}
pub(crate) use tr;

/// A notice or an error as users see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Message {
    pub code: String,
    pub message: String,
    /// Whether it is a question about the reading that could change the answer, and that nobody has answered.
    pub doubt: bool,
}

/// A notice or an error, which is data until it is worded.
pub trait Worded {
    /// Stable and camelCase, for programs.
    fn code(&self) -> &'static str;

    fn text(&self, language: Language) -> String;

    /// The same for the page and the report, where settings go by their labels and not by their keys.
    fn on_screen(&self, language: Language) -> String {
        self.text(language)
    }

    fn message(&self, language: Language) -> Message {
        Message { code: self.code().into(), message: self.text(language), doubt: false }
    }
}
