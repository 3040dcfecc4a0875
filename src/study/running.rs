//! A study's running job, as bytes for a host that only carries tasks to its workers and back.

use std::sync::atomic::{AtomicU32, Ordering};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::Tsify;

use crate::data::Dataset;
use crate::stats::{Job, Work, run_watched};

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("jobs are plain data")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the host hands on what this build wrote")
}

/// Work that a pool's workers can be sent. `jobs.rs` gives each kind its name.
pub(super) trait Hosted: Work + Serialize {
    const PHASE: &str;
}

/// What a job has brought its study so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Delivery {
    Nothing,
    /// Something to show, with more to come.
    Some,
    All,
}

/// One kind of job of a study `S`.
pub(super) trait StudyJob<S> {
    type Work: Hosted;

    /// The work and the planner of its tasks. The work may be the study's own.
    fn parts<'a>(&'a mut self, study: &'a S) -> (&'a Self::Work, &'a mut dyn Job<Self::Work>);

    /// Hands the study whatever has been finished.
    fn deliver(&mut self, study: &mut S) -> Delivery;
}

/// Is told a job's phase and the share of it that is done.
pub type Watcher<'a> = &'a dyn Fn(&str, f64);

#[derive(Clone, Copy)]
pub(super) enum Advance<'a> {
    /// By one task that a worker ran.
    Outcome(&'a [u8]),
    /// By running every task on this thread.
    ToEnd(Watcher<'a>),
}

/// A [`StudyJob`] of any kind.
trait AnyJob<S> {
    fn workload(&mut self, study: &S) -> Vec<u8>;
    fn next_task(&mut self, study: &S) -> Option<Vec<u8>>;
    fn advance(&mut self, study: &mut S, by: Advance) -> (Delivery, f64);
}

impl<S, J: StudyJob<S>> AnyJob<S> for J {
    fn workload(&mut self, study: &S) -> Vec<u8> {
        encode(&(J::Work::PHASE, self.parts(study).0))
    }

    fn next_task(&mut self, study: &S) -> Option<Vec<u8>> {
        let (work, job) = self.parts(study);
        job.next_task(work).map(|task| encode(&task))
    }

    fn advance(&mut self, study: &mut S, by: Advance) -> (Delivery, f64) {
        let (work, job) = self.parts(study);
        match by {
            Advance::Outcome(bytes) => job.accept(work, decode(bytes)),
            Advance::ToEnd(watcher) => run_watched(work, job, &|done| watcher(J::Work::PHASE, done)),
        }
        let done = job.progress();
        (self.deliver(study), done)
    }
}

/// What a job is for. A study that plans the same again lets the running job go on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Subject {
    /// The index of the fit, for a job on one.
    pub fit: Option<usize>,
    pub column: Option<String>,
    pub replicates: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct JobState {
    /// Differs for every job, so that a host can tell when its workers hold the wrong one.
    pub number: u32,
    #[tsify(type = "Phase")]
    pub phase: &'static str,
    /// From 0 to 1.
    pub done: f64,
    pub subject: Subject,
}

pub(super) struct Running<S> {
    pub state: JobState,
    job: Box<dyn AnyJob<S>>,
}

impl<S> Running<S> {
    pub fn new<J: StudyJob<S> + 'static>(job: J, subject: Subject) -> Self {
        static JOBS_BEGUN: AtomicU32 = AtomicU32::new(0);
        let number = JOBS_BEGUN.fetch_add(1, Ordering::Relaxed);
        Running { state: JobState { number, phase: J::Work::PHASE, done: 0.0, subject }, job: Box::new(job) }
    }
}

/// An analysis whose long parts are jobs, run one after another.
pub(super) trait Study: Sized {
    fn running(&mut self) -> &mut Option<Running<Self>>;

    /// Begins the next job that the settings call for, unless it is the one that is running.
    fn plan(&mut self, dataset: &Dataset);

    /// Calls `act` with the running job and the rest of the study.
    fn with_job<T>(&mut self, act: impl FnOnce(&mut Running<Self>, &mut Self) -> T) -> Option<T> {
        let mut running = self.running().take()?;
        let result = act(&mut running, self);
        *self.running() = Some(running);
        Some(result)
    }

    /// `None` if no job is running, and otherwise whether there is something new to show.
    fn advance(&mut self, dataset: &Dataset, by: Advance) -> Option<bool> {
        let delivery = self.with_job(|running, study| {
            let delivery;
            (delivery, running.state.done) = running.job.advance(study, by);
            delivery
        })?;
        if delivery == Delivery::All {
            *self.running() = None;
            self.plan(dataset);
        }
        Some(delivery != Delivery::Nothing)
    }
}

/// A study's jobs as its host sees them.
pub trait Jobs {
    fn state(&mut self) -> Option<JobState>;
    /// What each worker needs, for [`Workload::new`](super::Workload::new).
    fn workload(&mut self) -> Option<Vec<u8>>;
    fn next_task(&mut self) -> Option<Vec<u8>>;
    /// Takes a task's outcome, and says whether there is something new to show.
    fn accept(&mut self, dataset: &Dataset, outcome: &[u8]) -> bool;
    /// Runs every job on this thread.
    fn finish(&mut self, dataset: &Dataset, watcher: Watcher);
    /// Forgets the running job, as when its workers were ended. What has finished stays.
    fn abandon(&mut self);
}

impl<S: Study> Jobs for S {
    fn state(&mut self) -> Option<JobState> {
        self.running().as_ref().map(|running| running.state.clone())
    }

    fn workload(&mut self) -> Option<Vec<u8>> {
        self.with_job(|running, study| running.job.workload(study))
    }

    fn next_task(&mut self) -> Option<Vec<u8>> {
        self.with_job(|running, study| running.job.next_task(study)).flatten()
    }

    fn accept(&mut self, dataset: &Dataset, outcome: &[u8]) -> bool {
        self.advance(dataset, Advance::Outcome(outcome)) == Some(true)
    }

    fn finish(&mut self, dataset: &Dataset, watcher: Watcher) {
        while self.advance(dataset, Advance::ToEnd(watcher)).is_some() {}
    }

    fn abandon(&mut self) {
        *self.running() = None;
    }
}
