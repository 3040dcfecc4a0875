//! Summarising a table's cells, in runs that any number of workers can take.

use std::ops::Range;

use super::{Cell, Findings, Progress};
use crate::stats::{Job, Work};

/// The draws of one task: some tens of milliseconds, long beside a message and short beside a cancel.
const DRAWS_A_TASK: usize = 400_000;

impl Work for Findings {
    type Task = Range<usize>;
    /// The number of the first cell, and the cells.
    type Outcome = (usize, Vec<Cell>);

    fn run(&self, cells: Range<usize>) -> Self::Outcome {
        (cells.start, self.summarise(cells))
    }
}

/// The job.
pub struct Summarising {
    waiting: Vec<Range<usize>>,
    done: Vec<(usize, Vec<Cell>)>,
    tasks: usize,
}

impl Summarising {
    pub fn new(findings: &Findings) -> Self {
        let (cells, run) = (findings.table.counts.len(), DRAWS_A_TASK.div_ceil(findings.posterior.draws()));
        let waiting: Vec<_> = (0..cells).step_by(run).rev().map(|first| first..cells.min(first + run)).collect();
        Summarising { tasks: waiting.len(), waiting, done: Vec::new() }
    }

    /// Gives the findings their cells if all are done, and says whether it did.
    pub fn complete(&mut self, findings: &mut Findings) -> bool {
        if self.done.len() < self.tasks {
            return false;
        }
        self.done.sort_unstable_by_key(|(first, _)| *first);
        findings.take_cells(self.done.drain(..).flat_map(|(_, cells)| cells).collect());
        true
    }

    /// Completes the findings on this thread.
    pub(crate) fn run_here(findings: &mut Findings, progress: Progress) {
        let mut job = Summarising::new(findings);
        while let Some(task) = job.next_task(findings) {
            job.accept(findings, findings.run(task));
            progress(job.progress());
        }
        job.complete(findings);
    }
}

impl Job<Findings> for Summarising {
    fn next_task(&mut self, _: &Findings) -> Option<Range<usize>> {
        self.waiting.pop()
    }

    fn accept(&mut self, _: &Findings, outcome: (usize, Vec<Cell>)) {
        self.done.push(outcome);
    }

    fn progress(&self) -> f64 {
        self.done.len() as f64 / self.tasks as f64
    }
}
