//! A study's jobs as bytes, for a host that only carries them to its workers and back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{ClassStudy, Compared};
use crate::data::Records;
use crate::mixture::{Bootstrap, Chains, Ladder, Mixing, Replicates, Searches};
use crate::stats::{Job, Work, run_here};

/// Each but the search is for the fit with that index.
pub(super) enum Running {
    Search(Searches),
    Bootstrap(usize, Box<Bootstrap>, Replicates),
    Compare(usize, String, Mixing, Box<Chains>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Search,
    Bootstrap,
    Compare,
}

/// Evaluates `$body` with the running job and its work, whichever kind they are.
macro_rules! with_job {
    ($study:expr, |$work:ident, $job:ident| $body:expr) => {
        match &mut $study.running {
            None => None,
            Some(Running::Search($job)) => Some({
                let $work = &$study.classes.ladder;
                $body
            }),
            Some(Running::Bootstrap(_, work, $job)) => Some({
                let $work = &**work;
                $body
            }),
            Some(Running::Compare(_, _, work, job)) => Some({
                let ($work, $job) = (&*work, &mut **job);
                $body
            }),
        }
    };
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("jobs are plain data")
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the host hands on what this build wrote")
}

impl ClassStudy {
    /// Runs every job on this thread.
    pub fn finish(&mut self, records: &Records) {
        while with_job!(self, |work, job| run_here(work, job)).is_some() {
            self.gather(records);
        }
    }

    /// The running job's number, kind and share done.
    pub fn job(&self) -> Option<(u32, Phase, f64)> {
        Some(match self.running.as_ref()? {
            Running::Search(job) => (self.job_number, Phase::Search, job.progress()),
            Running::Bootstrap(_, _, job) => (self.job_number, Phase::Bootstrap, job.progress()),
            Running::Compare(.., job) => (self.job_number, Phase::Compare, job.progress()),
        })
    }

    /// The column of the comparison that is running.
    pub fn comparing(&self) -> Option<&str> {
        if let Running::Compare(_, column, ..) = self.running.as_ref()? { Some(column) } else { None }
    }

    /// Forgets the running job, as when its workers were ended. Finished fits stay.
    pub fn abandon_job(&mut self) {
        self.running = None;
    }

    /// What each worker needs, for [`Workload::new`].
    pub fn workload(&mut self) -> Option<Vec<u8>> {
        let phase = self.job()?.1;
        with_job!(self, |work, _job| encode(&(phase, work)))
    }

    pub fn next_task(&mut self) -> Option<Vec<u8>> {
        with_job!(self, |work, job| job.next_task(work).map(|task| encode(&task))).flatten()
    }

    /// Takes a task's outcome, and says whether there is something new to show.
    pub fn accept(&mut self, records: &Records, outcome: &[u8]) -> bool {
        with_job!(self, |work, job| job.accept(work, decode(outcome)));
        self.gather(records)
    }

    fn gather(&mut self, records: &Records) -> bool {
        match &mut self.running {
            Some(Running::Search(searches)) => {
                let has_news = self.classes.collect(searches);
                if !self.classes.is_complete() {
                    return has_news;
                }
            }
            Some(Running::Bootstrap(fit, _, job)) if job.is_done() => {
                self.extras[*fit].bootstrap = Some((job.result.requested, Ok(job.result.clone())));
            }
            Some(Running::Compare(fit, column, _, job)) if job.result.is_some() => {
                let result = job.result.take().map(|result| (column.clone(), Ok(Compared::Table(Box::new(result)))));
                self.extras[*fit].compared.extend(result);
            }
            _ => return false,
        }
        self.running = None;
        self.plan(records);
        true
    }
}

/// A worker's side of a job.
pub struct Workload(Box<RunTask>);

type RunTask = dyn Fn(&[u8]) -> Vec<u8>;

impl Workload {
    pub fn new(bytes: &[u8]) -> Self {
        fn of<W: Work + DeserializeOwned + 'static>(bytes: &[u8]) -> Workload {
            let (_, work): (Phase, W) = decode(bytes);
            Workload(Box::new(move |task| encode(&work.run(decode(task)))))
        }
        match decode(bytes) {
            Phase::Search => of::<Ladder>(bytes),
            Phase::Bootstrap => of::<Bootstrap>(bytes),
            Phase::Compare => of::<Mixing>(bytes),
        }
    }

    pub fn run(&self, task: &[u8]) -> Vec<u8> {
        self.0(task)
    }
}
