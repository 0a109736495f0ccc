//! Measures what the analyzer can only predict. It does no I/O: callers carry prompts to a model and replies back.
//!
//! Nothing here is a stable interface. The formats of its files are, and `docs/formats.md` describes them.

#![doc(hidden)]

pub mod audit;
pub mod tokens;
pub mod trials;
mod validator;
