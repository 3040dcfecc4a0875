//! Columns that predict membership, as the rows of a design matrix.

use nalgebra::DVector;

use super::ClassError;
use super::items::{Scale, levels_by_label};
use crate::data::{Kind, MISSING, Records};

const MOST_TERMS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Covariate {
    pub name: String,
    pub coding: Coding,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Coding {
    /// One slope, on the standardised value.
    Number(Scale),
    /// One term for each level but the first.
    Levels(Vec<String>),
}

impl Covariate {
    /// Numeric codes such as a 1 to 7 scale get one slope, as in poLCA.
    fn new(records: &Records, name: &str, as_levels: bool, rows: &[u32]) -> Result<Self, ClassError> {
        let constant = || ClassError::ConstantColumn { name: name.into() };
        let coding = if Self::is_number(records, name, as_levels)? {
            Coding::Number(Scale::of(records, name, rows)?.ok_or_else(constant)?)
        } else {
            let labels = super::items::labels_in(records, name, rows)?;
            (labels.len() > 1).then_some(Coding::Levels(labels)).ok_or_else(constant)?
        };
        Ok(Covariate { name: name.into(), coding })
    }

    fn is_number(records: &Records, name: &str, as_levels: bool) -> Result<bool, ClassError> {
        let variable = records.variable(name)?;
        let has_number_labels = || variable.summary.levels.iter().all(|(label, _)| label.parse::<f64>().is_ok());
        Ok(!as_levels && (variable.kind == Kind::Numeric || (has_number_labels() && records.numbers(name).is_ok())))
    }

    /// Which rows have a value.
    pub(super) fn presence(records: &Records, name: &str) -> Result<Vec<bool>, ClassError> {
        Ok(match records.numbers(name) {
            Ok(numbers) => numbers.iter().map(|number| !number.is_nan()).collect(),
            Err(_) => records.categories(name)?.codes.iter().map(|&code| code != MISSING).collect(),
        })
    }

    pub fn terms(&self) -> usize {
        match &self.coding {
            Coding::Number(_) => 1,
            Coding::Levels(labels) => labels.len() - 1,
        }
    }

    /// Each row's number or level, with NaN for a blank or an unseen level.
    pub(super) fn values(&self, records: &Records, unseen: &mut Vec<String>) -> Result<Vec<f64>, ClassError> {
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

    pub(super) fn extend_design(&self, value: f64, design: &mut Vec<f64>) {
        match &self.coding {
            Coding::Number(scale) => design.push(scale.standardise(value)),
            Coding::Levels(labels) => design.extend((1..labels.len()).map(|level| f64::from(level as f64 == value))),
        }
    }
}

/// The distinct rows of the design, in an order of their own, and which of them each of `rows` has.
pub(super) fn design(covariates: &[Covariate], values: &[Vec<f64>], rows: &[u32]) -> (Vec<Vec<f64>>, Vec<u32>) {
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

/// The covariates `names` as `rows` have them. Those in `factors` get a term for each level even if they are numbers.
pub(super) fn choose(
    records: &Records,
    names: &[String],
    factors: &[String],
    rows: &[u32],
) -> Result<Vec<Covariate>, ClassError> {
    let covariates = names.iter().map(|name| Covariate::new(records, name, factors.contains(name), rows));
    let covariates = covariates.collect::<Result<Vec<_>, _>>()?;
    if covariates.iter().map(Covariate::terms).sum::<usize>() > MOST_TERMS {
        return Err(ClassError::TooManyTerms { most: MOST_TERMS });
    }
    Ok(covariates)
}

/// Names the first covariate that the ones before it already determine, by Gram-Schmidt.
pub(super) fn check_rank(covariates: &[Covariate], design: &[Vec<f64>]) -> Result<(), ClassError> {
    let column = |term: usize| DVector::from_iterator(design.len(), design.iter().map(|row| row[term])).normalize();
    let mut basis = Vec::from_iter((!covariates.is_empty()).then(|| column(0)));
    for covariate in covariates {
        for _ in 0..covariate.terms() {
            let mut residual = column(basis.len());
            basis.iter().for_each(|earlier| residual.axpy(-earlier.dot(&residual), earlier, 1.0));
            if residual.norm() < 1e-4 {
                return Err(ClassError::CollinearCovariate { name: covariate.name.clone() });
            }
            basis.push(residual.normalize());
        }
    }
    Ok(())
}
