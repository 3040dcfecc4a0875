//! P(class) before the answers are seen: one set of shares, or a multinomial logit on covariates.

mod interface;
mod logit;
mod shares;

pub use interface::MembershipModel;
pub use logit::{SEPARATED, softmax};
pub use shares::share_parameters;

use crate::mixture::sample::Schema;
use crate::mixture::spec::{MembershipSpec, Spec};

pub fn build(spec: &Spec, schema: &Schema) -> Box<dyn MembershipModel> {
    match spec.membership {
        MembershipSpec::Shares => Box::new(shares::Shares::new(spec)),
        MembershipSpec::Logit => Box::new(logit::Logit::new(spec, schema)),
    }
}
