//! Long work as numbered tasks, which any number of workers can run to the same result.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What every worker holds, and the tasks that it can run on it. An outcome depends on its task alone.
pub trait Work {
    type Task: Serialize + DeserializeOwned;
    type Outcome: Serialize + DeserializeOwned;

    fn run(&self, task: Self::Task) -> Self::Outcome;
}

/// Plans tasks and merges their outcomes, in whatever order those arrive.
pub trait Job<W: Work> {
    /// A task that can run now. `None` with no task outstanding means that the job is done.
    fn next_task(&mut self, work: &W) -> Option<W::Task>;

    fn accept(&mut self, work: &W, outcome: W::Outcome);

    /// The share done, from 0 to 1.
    fn progress(&self) -> f64;
}

/// Runs a job to its end on this thread.
pub fn run_here<W: Work>(work: &W, job: &mut (impl Job<W> + ?Sized)) {
    run_watched(work, job, &|_| ());
}

/// The same, telling `watcher` the share done after each task.
pub fn run_watched<W: Work>(work: &W, job: &mut (impl Job<W> + ?Sized), watcher: &dyn Fn(f64)) {
    while let Some(task) = job.next_task(work) {
        job.accept(work, work.run(task));
        watcher(job.progress());
    }
}
