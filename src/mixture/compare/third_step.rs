//! Covariates that predict membership without changing the classes (Vermunt 2010).
//!
//! It is the ordinary model with one item, the assigned class, whose error rates are known.

use crate::data::Records;
use crate::mixture::em::{Effort, Pass, climb};
use crate::mixture::information::Uncertainty;
use crate::mixture::{
    ClassError, ClassNotice, ClassSettings, Fitted, Frame, Model, ModelChoice, Regression, Sample, covariates,
};
use crate::stats::largest;

impl Fitted<'_> {
    /// `settings` says which numbers are only codes. The errors take the classes as known.
    pub fn third_step(
        self,
        records: &Records,
        names: &[String],
        settings: &ClassSettings,
    ) -> Result<(Regression, Option<ClassNotice>), ClassError> {
        let (overlap, classes) = (self.overlap_with(records, names)?, self.class_count());
        let (errors, _) = self.assignment_errors()?;
        let covariates = covariates::choose(records, names, settings, &self.classes.items, &overlap.rows)?;
        let values = covariates
            .iter()
            .map(|covariate| covariate.values(records, &mut Vec::new()))
            .collect::<Result<Vec<_>, _>>()?;
        let (design, groups) = covariates::design(&covariates, &values, &overlap.rows);
        covariates::check_rank(&covariates, &design)?;

        let posteriors = self.posteriors();
        let mut cases = Sample::empty(Frame { levels: vec![classes], design, ..Frame::default() });
        cases.codes = overlap
            .patterns
            .iter()
            .map(|&pattern| largest(&posteriors[pattern as usize * classes..][..classes]) as u8)
            .collect();
        (cases.groups, cases.masses) = (groups, overlap.masses);
        let (sample, _) = cases.merged();
        let layout = Model { items_are_known: true, ..Model::new(ModelChoice { classes, covariance: None }) }
            .layout(&sample.frame);
        let mut theta = vec![0.0; layout.membership.len()];
        theta.extend(errors.iter().map(|probability| probability.sqrt()));
        let effort = Effort { plain_steps: 3, most_steps: 2000, tolerance: 1e-8 };
        let theta = climb(&mut Pass::new(&sample, layout.clone()), theta, effort).theta;
        let uncertainty = Uncertainty::new(&sample, layout.clone(), &theta, self.classes.is_weighted).ok();
        Ok((Regression::new(&sample, &layout, &theta, covariates, uncertainty), overlap.notice))
    }
}
