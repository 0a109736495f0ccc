//! Infers what a tool does from its name, title, description and parameters. Hints are never consulted.

mod cjk;
mod claims;
mod clause;
pub mod lexicon;
mod name;
mod parameters;
mod passage;
mod weigh;

pub use passage::Passage;
pub use weigh::infer;

use lexicon::Verb;

use crate::prelude::*;
use crate::report::{Confidence, EffectKind};
use crate::text::Quote;

/// A verb, and where the tool uses it.
#[derive(Clone, Debug)]
pub struct Cue<'v> {
    pub verb: Verb,
    pub words: Quote<'v>,
}

#[derive(Clone, Debug, Default)]
pub struct Inference<'v> {
    pub kind: EffectKind,
    pub confidence: Confidence,
    pub evidence: Vec<Quote<'v>>,
    /// The verb that settled it.
    pub verb: Option<Verb>,
    /// A reading and a deleting action of one dispatcher.
    pub mixed_actions: Option<[Quote<'v>; 2]>,
}

#[cfg(test)]
mod tests;
