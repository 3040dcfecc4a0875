//! The document of a class analysis.

mod answer;
mod assignment;
mod bootstrap;
mod compare;
mod counts;
mod covariates;
mod densities;
mod estimates;
mod fit_tests;
mod messages;
mod methods;
mod models;
mod naming;
mod odds;
mod profiles;
mod ratings;
mod residuals;
mod results;
mod search;
mod shapes;
mod traits;
mod trust;
mod valleys;
mod verdict;

pub use naming::{class_names, given_names};
use shapes::spread_name;
pub use shapes::{ClassShape, shapes};

use super::document::{Block, Document, Heading, SectionId};
use super::{Language, tr};
use crate::data::{Records, Step};
use crate::mixture::{Estimates, Fitted, ModelChoice};
use crate::study::{ClassStudy, Settings};

pub struct ClassDocument<'a> {
    pub study: &'a ClassStudy,
    pub records: &'a Records,
    pub settings: &'a Settings,
    /// What was done to the data that the analysis uses.
    pub preparation: Vec<Step>,
    pub language: Language,
}

/// The document of the model on view.
#[derive(Clone, Copy)]
struct Writer<'a> {
    study: &'a ClassStudy,
    records: &'a Records,
    settings: &'a Settings,
    preparation: &'a [Step],
    fitted: Fitted<'a>,
    names: &'a [String],
    l: Language,
}

/// The list with `name` put in or taken out.
fn toggled(list: &[String], name: &String) -> Vec<String> {
    let others = list.iter().filter(|&other| other != name).cloned();
    others.chain((!list.contains(name)).then(|| name.clone())).collect()
}

fn model_name(model: ModelChoice, dimensions: usize, l: Language) -> String {
    let classes = if model.classes == 1 {
        tr!(l, "1 class", "1クラス")
    } else {
        tr!(l, "{} classes", "{}クラス", model.classes)
    };
    match variant_name(model, dimensions, l) {
        Some(variant) => tr!(l, "{classes} ({variant})", "{classes}（{variant}）"),
        None => classes,
    }
}

/// What tells a model from others with as many classes.
fn variant_name(model: ModelChoice, dimensions: usize, l: Language) -> Option<String> {
    let spread = model.covariance.map(|covariance| spread_name(covariance, dimensions, l).to_string());
    let styles = model
        .styles
        .filter(|&styles| styles > 1)
        .map(|styles| tr!(l, "{styles} answering styles", "回答スタイル{styles}種"));
    spread.into_iter().chain(styles).reduce(|spread, styles| tr!(l, "{spread}; {styles}", "{spread}・{styles}"))
}

impl Document for ClassDocument<'_> {
    fn outline(&self) -> Vec<Heading> {
        use SectionId::*;
        let (l, requests) = (self.language, &self.study.requests);
        // During the search only the first sections are shown, so that the rest appear below what is being read.
        let chosen = self.study.chosen().ok().filter(|_| self.study.has_answer());
        let has_fit = chosen.is_some() && self.study.classes.is_complete();
        let has_classes = chosen.is_some_and(|fitted| fitted.class_count() > 1);
        let can_relate = has_fit && has_classes && self.records.variables().len() > 1;
        let has_covariates = !(requests.predictors.is_empty() && self.study.settings.covariates.is_empty());
        let (search, can_replay) =
            (l.pick("How EM found it", "EMアルゴリズムの経過"), chosen.is_some_and(Fitted::can_replay));
        Heading::those_shown(&[
            (Answer, l.pick("The answer", "結果"), false, self.study.has_answer()),
            (Profiles, l.pick("What the classes look like", "クラスのプロフィール"), false, chosen.is_some()),
            (Search, search, true, has_classes && can_replay),
            (Models, l.pick("How many classes?", "クラス数の比較"), false, true),
            (Trust, l.pick("Can I trust this fit?", "この結果は信頼できるか"), false, has_fit),
            (
                Compare,
                l.pick("Who is in each class?", "各クラスはどんな人か"),
                requests.compared_columns().is_empty(),
                can_relate,
            ),
            (Covariates, l.pick("What predicts membership?", "所属を予測する要因"), !has_covariates, can_relate),
            (Rows, l.pick("Each row's class", "各行のクラス"), true, has_fit),
            (Estimates, l.pick("Estimates and intervals", "推定値と信頼区間"), true, has_fit),
            (
                Residuals,
                l.pick("Pairs of items", "項目間に残る関連"),
                true,
                has_fit && self.study.classes.items.names().len() > 1,
            ),
            (Bootstrap, l.pick("Bootstrap tests", "ブートストラップ検定"), requests.bootstrap.is_none(), has_fit),
            (Search, search, true, has_fit && has_classes && !can_replay),
            (Methods, l.pick("Methods and results, for a paper", "論文用の方法と結果"), true, has_fit),
        ])
    }

    fn section(&self, id: SectionId) -> Vec<Block> {
        let (study, l) = (self.study, self.language);
        let fitted = match (study.chosen(), id) {
            (_, SectionId::Models) => return models::section(study, l),
            (Err(error), _) => return vec![Block::obstacle(&error, l)],
            (Ok(fitted), _) => fitted,
        };
        let names = &class_names(&self.settings.view, fitted, l);
        let writer = Writer {
            study,
            records: self.records,
            settings: self.settings,
            preparation: &self.preparation,
            fitted,
            names,
            l,
        };
        match id {
            SectionId::Answer => writer.answer(),
            SectionId::Profiles => writer.profiles(),
            SectionId::Trust => writer.trust(),
            SectionId::Compare => writer.compare(),
            SectionId::Covariates => writer.covariates(),
            SectionId::Rows => writer.assignment(),
            SectionId::Estimates => writer.estimates(),
            SectionId::Residuals => writer.residuals(),
            SectionId::Bootstrap => writer.bootstrap(),
            SectionId::Search => writer.search(),
            SectionId::Methods => [writer.methods(), writer.results()].map(Block::paragraph).into(),
            _ => Vec::new(),
        }
    }
}

impl Writer<'_> {
    /// The titles of some columns, quoted.
    fn titles(self, names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        self.l.quote_all(names.into_iter().map(|name| self.records.title(name.as_ref()).to_string()))
    }

    /// The items' titles, categorical ones first.
    fn item_titles(self) -> Vec<String> {
        self.study.classes.items.names().into_iter().map(|name| self.records.title(name).into()).collect()
    }

    /// With errors where they are quick to get. Slower ones wait for the section of estimates.
    fn quick_estimates(self) -> Estimates {
        if self.fitted.has_quick_errors() {
            self.study.estimates(self.fitted).clone()
        } else {
            self.fitted.point_estimates()
        }
    }
}
