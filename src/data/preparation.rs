//! What was done to the data before an analysis. A share link holds the prepared data, so it carries these too.
//!
//! Links store these types as JSON: add to them, and never rename or remove a name.

use serde::{Deserialize, Serialize};

use super::{Code, Content, Dataset, Filter, LevelSettings};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Step {
    Filtered(Filter),
    /// In the column with this title, these codes or answers were taken as missing.
    Missing {
        column: String,
        codes: Vec<String>,
    },
    /// Levels were renamed or merged: from which label to which.
    Recoded {
        target: Target,
        labels: Vec<(String, String)>,
    },
    /// Levels of a table of counts were left out.
    LeftOut {
        target: Target,
        labels: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Target {
    /// A column of records, by its title.
    Column(String),
    Rows,
    Columns,
}

impl Dataset {
    /// The steps that bear on these columns of records, or on a table of counts, after those of an earlier sender.
    pub fn preparation(&self, columns: &[&str]) -> Vec<Step> {
        let (settings, mut steps) = (&self.settings, self.history.steps.clone());
        let Content::Records(records) = &self.content else {
            for (levels, target) in [(&settings.row_levels, Target::Rows), (&settings.column_levels, Target::Columns)] {
                steps.extend(recoded(levels, target.clone()));
                steps.extend(
                    (!levels.leave_out.is_empty()).then(|| Step::LeftOut { target, labels: levels.leave_out.clone() }),
                );
            }
            return steps;
        };
        let has_condition = |filter: &&Filter| filter.keep.is_some() || filter.min.is_some() || filter.max.is_some();
        steps.extend(settings.filters.iter().filter(has_condition).cloned().map(Step::Filtered));
        for &name in columns {
            let (own, title) = (settings.variables.get(name).cloned().unwrap_or_default(), records.title(name));
            let missing = settings.missing.iter().chain(&own.missing).map(Code::to_string);
            let codes: Vec<String> = missing.chain(own.levels.leave_out.clone()).collect();
            steps.extend(recoded(&own.levels, Target::Column(title.into())));
            steps.extend((!codes.is_empty()).then(|| Step::Missing { column: title.into(), codes }));
        }
        steps
    }
}

fn recoded(levels: &LevelSettings, target: Target) -> Option<Step> {
    let changed = levels.merge.clone().into_iter().filter(|(from, to)| from != to && !to.is_empty());
    Some(changed.collect::<Vec<_>>()).filter(|labels| !labels.is_empty()).map(|labels| Step::Recoded { target, labels })
}

/// What the sender of a link knew of its data, and the data no longer show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct History {
    pub steps: Vec<Step>,
    /// For a table of counts that was made from records: the cases with a blank on either side.
    pub blank_cases: f64,
    /// For one that was made with survey weights.
    pub weighting: Option<Weighting>,
}

/// What lies behind each cell of a table of weighted counts, row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weighting {
    pub cases: Vec<f64>,
    /// The sum of the squared weights, on the scale of the counts.
    pub squares: Vec<f64>,
}
