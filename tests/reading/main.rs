//! Reading, through its public interface.

mod samples;
mod support;
