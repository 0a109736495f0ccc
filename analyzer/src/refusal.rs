use core::fmt;

use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::report::Span;

/// Why no report could be made: what the text is instead, and what to do about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Refusal {
    /// A stable name for the reason, such as `invalid-json`.
    pub code: String,
    pub message: String,
    pub span: Option<Span>,
    /// The name of the input that was refused, if it has one.
    pub source: Option<String>,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into(), span: None, source: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.source {
            Some(source) => write!(out, "{source}: {}", self.message),
            None => out.write_str(&self.message),
        }
    }
}

impl core::error::Error for Refusal {}
