//! Reading, through its public interface.

mod choices;
mod columns;
mod files;
mod layouts;
mod printed;
mod published;
mod refusals;
mod resavings;
mod round_trips;
mod samples;
mod saved;
mod shapes;
mod support;
