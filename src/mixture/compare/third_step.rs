//! Covariates that predict membership without changing the classes (Vermunt 2010).
//!
//! It is the ordinary model with one item, the assigned class, whose error rates are known.

use crate::data::Records;
use crate::failure::Failure;
use crate::mixture::analysis::Fitted;
use crate::mixture::error::ClassNotice;
use crate::mixture::families::known_item;
use crate::mixture::fit::{Limits, Pass, maximise};
use crate::mixture::inference::{Regression, Uncertainty};
use crate::mixture::model::Model;
use crate::mixture::sample::{Sample, Schema, check_rank, choose_covariates, design_rows};
use crate::mixture::settings::{ClassSettings, ModelChoice};
use crate::mixture::spec::Spec;
use crate::stats::largest;

/// Only the coefficients are free, so one run from 0 is enough.
const LIMITS: Limits = Limits { plain_steps: 3, most_steps: 2000, tolerance: 1e-8 };

impl Fitted<'_> {
    /// `settings` says which numbers are only codes. The errors take the classes as known.
    pub fn third_step(
        self,
        records: &Records,
        names: &[String],
        settings: &ClassSettings,
    ) -> Result<(Regression, Option<ClassNotice>), Failure> {
        let (overlap, classes) = (self.overlap_with(records, names)?, self.class_count());
        let (errors, _) = self.assignment_errors()?;
        let items = &self.classes.items;
        let covariates =
            choose_covariates(records, names, settings, (&items.categorical, &items.numeric), &overlap.rows)?;
        let values = covariates
            .iter()
            .map(|covariate| covariate.values(records, &mut Vec::new()))
            .collect::<Result<Vec<_>, _>>()?;
        let (design, groups) = design_rows(&covariates, &values, &overlap.rows);
        check_rank(&covariates, &design)?;

        let posteriors = self.posteriors();
        let mut cases = Sample::empty(Schema { levels: vec![classes], design, ..Schema::default() });
        cases.codes = overlap
            .patterns
            .iter()
            .map(|&pattern| largest(&posteriors[pattern as usize * classes..][..classes]) as u8)
            .collect();
        (cases.groups, cases.weights) = (groups, overlap.weights);
        let (sample, _) = cases.merged();
        let (block, known) = known_item(errors.as_slice());
        let spec = Spec::new(ModelChoice::of(classes), vec![block], true);
        let model = Model::new(&spec, &sample.schema);
        let start = [vec![0.0; model.membership.stored()], known].concat();
        let theta = maximise(&mut Pass::new(&sample, &model), start, LIMITS).theta;
        let uncertainty = Uncertainty::new(&sample, &model, &theta, self.classes.is_weighted).ok();
        Ok((Regression::new(&sample, &model, &theta, covariates, uncertainty), overlap.notice))
    }
}
