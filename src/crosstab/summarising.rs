//! Summarising a table's cells, in runs that any number of workers can take.

use std::ops::Range;

use super::{Cell, Findings, Progress};
use crate::stats::{Job, Work};

/// About this share of the time goes on the margins of a table that is drawn whole, before its cells are summarised.
pub(super) const PREPARING: f64 = 0.35;
/// The draws of one task: some milliseconds, long beside a message and short beside a cancel.
const DRAWS_A_TASK: usize = 400_000;

impl Findings {
    fn cells_a_task(&self) -> usize {
        DRAWS_A_TASK.div_ceil(self.posterior.draws())
    }
}

impl Work for Findings {
    /// The number of a strip, or else of a run of cells.
    type Task = usize;
    /// Cells with their numbers.
    type Outcome = Vec<(usize, Cell)>;

    fn run(&self, task: usize) -> Self::Outcome {
        match &self.strips {
            Some(strips) => {
                let strip = strips.draw(task, self);
                self.summarise(strip.source(), strip.cells.iter().copied())
            }
            None => {
                let cells = (0..self.table.counts.len()).skip(task * self.cells_a_task()).take(self.cells_a_task());
                self.summarise(self.source(), cells.map(|cell| (cell, cell)))
            }
        }
    }
}

/// The job.
pub struct Summarising {
    waiting: Range<usize>,
    done: Vec<(usize, Cell)>,
    cells: usize,
    /// The share of the whole analysis that was done before the job began.
    prepared: f64,
}

impl Summarising {
    pub fn new(findings: &Findings) -> Self {
        let cells = findings.table.counts.len();
        let (tasks, prepared) = match &findings.strips {
            Some(strips) => (strips.count(), 0.0),
            None => (cells.div_ceil(findings.cells_a_task()), PREPARING),
        };
        Summarising { waiting: 0..tasks, done: Vec::new(), cells, prepared }
    }

    /// Gives the findings their cells if all are done, and says whether it did.
    pub fn complete(&mut self, findings: &mut Findings) -> bool {
        if self.done.len() < self.cells {
            return false;
        }
        self.done.sort_unstable_by_key(|(number, _)| *number);
        findings.take_cells(self.done.drain(..).map(|(_, cell)| cell).collect());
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
    fn next_task(&mut self, _: &Findings) -> Option<usize> {
        self.waiting.next()
    }

    fn accept(&mut self, _: &Findings, outcome: Vec<(usize, Cell)>) {
        self.done.extend(outcome);
    }

    fn progress(&self) -> f64 {
        self.prepared + (1.0 - self.prepared) * self.done.len() as f64 / self.cells as f64
    }
}
