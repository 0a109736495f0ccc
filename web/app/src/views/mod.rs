//! The ways of looking at a report.

mod findings;
mod hints;

use std::sync::Arc;

use leptos::prelude::*;

use crate::state::{App, Outcome};

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Findings,
    Hints,
}

/// What the user has opened, typed or chosen in the views. It outlives each report, so that an edit loses none of it.
#[derive(Clone, Copy)]
pub struct Memory {
    findings: findings::Memory,
    hints: hints::Memory,
}

impl Memory {
    pub fn new() -> Self {
        Self { findings: Default::default(), hints: Default::default() }
    }
}

impl View {
    pub const ALL: [Self; 2] = [Self::Findings, Self::Hints];

    pub fn title(self) -> &'static str {
        match self {
            Self::Findings => "Findings",
            Self::Hints => "Hints",
        }
    }

    pub fn draw(self, app: App, memory: Memory, outcome: &Arc<Outcome>) -> AnyView {
        untrack(|| match self {
            Self::Findings => findings::view(app, memory.findings, outcome),
            Self::Hints => hints::view(app, memory.hints, outcome),
        })
    }
}
