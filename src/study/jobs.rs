//! Every kind of work that a pool's workers can be sent. A new job needs its line here, and a [`StudyJob`](super::running::StudyJob)
//! beside the study that plans it.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::running::{Hosted, decode, encode};
use crate::crosstab::Findings;
use crate::mixture::{Bootstrap, GibbsSampler, Subsamples};

macro_rules! jobs {
    ($($phase:ident = $name:literal: $work:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
        pub enum Phase {
            $(#[serde(rename = $name)] $phase,)*
        }

        $(impl Hosted for $work {
            const PHASE: &str = $name;
        })*

        impl Workload {
            pub fn new(bytes: &[u8]) -> Self {
                match decode::<String>(bytes).as_str() {
                    $($name => Workload::of::<$work>(bytes),)*
                    _ => unreachable!("the host hands on what this build wrote"),
                }
            }
        }
    };
}

jobs! {
    Cells = "cells": Findings,
    Search = "search": Subsamples,
    Bootstrap = "bootstrap": Bootstrap,
    Compare = "compare": GibbsSampler,
}

/// A worker's side of a job.
pub struct Workload(Box<RunTask>);

type RunTask = dyn Fn(&[u8]) -> Vec<u8>;

impl Workload {
    fn of<W: Hosted + DeserializeOwned + 'static>(bytes: &[u8]) -> Workload {
        let (_, work): (String, W) = decode(bytes);
        Workload(Box::new(move |task| encode(&work.run(decode(task)))))
    }

    pub fn run(&self, task: &[u8]) -> Vec<u8> {
        self.0(task)
    }
}
