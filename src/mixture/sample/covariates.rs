//! Columns that predict membership, as the rows of a design matrix.

use nalgebra::DVector;

use super::columns::{CategoricalItem, NumericItem, Scale, labels_in, levels_by_label};
use super::trend::items_follow;
use crate::data::{Kind, Records};
use crate::failure::Failure;
use crate::mixture::error::ClassError;
use crate::mixture::settings::ClassSettings;

const MOST_TERMS: usize = 60;
/// A level with fewer cases may well have none in some class, and then has no finite odds.
pub const FEW_CASES: f64 = 30.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Covariate {
    pub name: String,
    pub coding: Coding,
    /// The cases at each level, if it has levels.
    pub level_cases: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Coding {
    /// One slope, on the standardised value.
    Number(Scale),
    /// One term for each level but the first.
    Levels(Vec<String>),
}

impl Covariate {
    fn number(records: &Records, name: &str, rows: &[u32]) -> Result<Self, Failure> {
        let scale = Scale::of(records, name, rows)?.ok_or_else(|| ClassError::ConstantColumn { name: name.into() })?;
        Ok(Covariate { name: name.into(), coding: Coding::Number(scale), level_cases: Vec::new() })
    }

    /// The others are compared with the first level that is not rare, so that one rare level cannot spoil all the odds.
    fn levels(records: &Records, name: &str, rows: &[u32]) -> Result<Self, Failure> {
        let categories = records.categories(name)?;
        let mut cases = vec![0.0; categories.labels.len()];
        for row in rows.iter().map(|&row| row as usize) {
            cases[usize::from(categories.codes[row])] += records.frequency(row);
        }
        let (mut labels, mut level_cases): (Vec<String>, Vec<f64>) =
            categories.labels.into_iter().zip(cases).filter(|&(_, cases)| cases > 0.0).unzip();
        if labels.len() < 2 {
            return Err(ClassError::ConstantColumn { name: name.into() }.into());
        }
        let base = level_cases.iter().position(|&cases| cases >= FEW_CASES).unwrap_or(0);
        labels[..=base].rotate_right(1);
        level_cases[..=base].rotate_right(1);
        Ok(Covariate { name: name.into(), coding: Coding::Levels(labels), level_cases })
    }

    pub fn terms(&self) -> usize {
        match &self.coding {
            Coding::Number(_) => 1,
            Coding::Levels(labels) => labels.len() - 1,
        }
    }

    /// Each row's number or level, with NaN for a blank or an unseen level.
    pub(in crate::mixture) fn values(&self, records: &Records, unseen: &mut Vec<String>) -> Result<Vec<f64>, Failure> {
        Ok(match &self.coding {
            Coding::Number(_) => records.numbers(&self.name)?.into_owned(),
            Coding::Levels(labels) => {
                let (categories, levels) = levels_by_label(records, &self.name, labels, unseen)?;
                categories
                    .codes
                    .iter()
                    .map(|&code| levels.get(code as usize).copied().flatten().map_or(f64::NAN, f64::from))
                    .collect()
            }
        })
    }

    pub(in crate::mixture) fn extend_design(&self, value: f64, design: &mut Vec<f64>) {
        match &self.coding {
            Coding::Number(scale) => design.push(scale.standardise(value)),
            Coding::Levels(labels) => design.extend((1..labels.len()).map(|level| f64::from(level as f64 == value))),
        }
    }
}

/// The distinct rows of the design, in an order of their own, and which of them each of `rows` has.
pub fn design_rows(covariates: &[Covariate], values: &[Vec<f64>], rows: &[u32]) -> (Vec<Vec<f64>>, Vec<u32>) {
    if covariates.is_empty() {
        return (Vec::new(), Vec::new());
    }
    let of = |&place: &usize| values.iter().map(move |column| column[rows[place] as usize]);
    let mut order: Vec<usize> = (0..rows.len()).collect();
    order.sort_unstable_by(|a, b| of(a).partial_cmp(of(b)).expect("rows that lack a covariate were left out"));
    let (mut design, mut groups) = (Vec::new(), vec![0; rows.len()]);
    for equal in order.chunk_by(|a, b| of(a).eq(of(b))) {
        equal.iter().for_each(|&place| groups[place] = design.len() as u32);
        let mut row = vec![1.0];
        covariates.iter().zip(of(&equal[0])).for_each(|(covariate, value)| covariate.extend_design(value, &mut row));
        design.push(row);
    }
    (design, groups)
}

/// Whether a column gets one slope. A few whole numbers may be only codes, so they need a reason to get one.
fn has_slope(
    records: &Records,
    name: &str,
    settings: &ClassSettings,
    items: (&[CategoricalItem], &[NumericItem]),
    rows: &[u32],
) -> Result<bool, Failure> {
    let (variable, is_listed) = (records.variable(name)?, |list: &[String]| list.iter().any(|listed| listed == name));
    let has_two_values = labels_in(records, name, rows).is_ok_and(|labels| labels.len() == 2);
    if has_two_values || is_listed(&settings.factors) {
        return Ok(false);
    }
    if variable.kind == Kind::Numeric {
        return Ok(true);
    }
    if !variable.has_number_labels() || records.numbers(name).is_err() {
        return Ok(false);
    }
    match is_listed(&settings.slopes).then_some(true).or(variable.stated_order) {
        Some(is_scale) => Ok(is_scale),
        None => items_follow(records, name, items, rows),
    }
}

/// The covariates `names` of a model of `items`. Each of `rows` has a value in all of them.
pub fn choose_covariates(
    records: &Records,
    names: &[String],
    settings: &ClassSettings,
    items: (&[CategoricalItem], &[NumericItem]),
    rows: &[u32],
) -> Result<Vec<Covariate>, Failure> {
    let covariate = |name: &String| match has_slope(records, name, settings, items, rows)? {
        true => Covariate::number(records, name, rows),
        false => Covariate::levels(records, name, rows),
    };
    let covariates = names.iter().map(covariate).collect::<Result<Vec<_>, _>>()?;
    if covariates.iter().map(Covariate::terms).sum::<usize>() > MOST_TERMS {
        return Err(ClassError::TooManyTerms { most: MOST_TERMS }.into());
    }
    Ok(covariates)
}

/// Names the first covariate that the ones before it already determine, by Gram-Schmidt.
pub fn check_rank(covariates: &[Covariate], design: &[Vec<f64>]) -> Result<(), Failure> {
    let column = |term: usize| DVector::from_iterator(design.len(), design.iter().map(|row| row[term])).normalize();
    let mut basis = Vec::from_iter((!covariates.is_empty()).then(|| column(0)));
    for covariate in covariates {
        for _ in 0..covariate.terms() {
            let mut residual = column(basis.len());
            basis.iter().for_each(|earlier| residual.axpy(-earlier.dot(&residual), earlier, 1.0));
            if residual.norm() < 1e-4 {
                return Err(ClassError::CollinearCovariate { name: covariate.name.clone() }.into());
            }
            basis.push(residual.normalize());
        }
    }
    Ok(())
}
