//! The ways of looking at a report.

mod clients;
mod compare;
mod cost;
mod findings;
mod fixing;
mod folds;
mod hints;
mod lab;
mod preview;
mod share;
mod targets;
mod wording;

use std::sync::Arc;

use leptos::prelude::*;
use toolvet_parts::{all, block, live};

use crate::state::{App, Outcome};

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Findings,
    Hints,
    Clients,
    Wording,
    Cost,
    Compare,
    Lab,
    Share,
}

/// What the user has opened, typed or chosen in the views. It outlives each report, so that an edit loses none of it.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    folds: folds::Folds,
    hints: hints::Memory,
    clients: clients::Memory,
    /// The server that the Wording view shows.
    server: RwSignal<usize>,
}

impl View {
    pub const ALL: [Self; 8] =
        [Self::Findings, Self::Hints, Self::Clients, Self::Wording, Self::Cost, Self::Compare, Self::Lab, Self::Share];

    pub fn title(self) -> &'static str {
        ["Findings", "Hints", "Clients", "Wording", "Cost", "Compare", "Lab", "Share"][self as usize]
    }

    pub fn draw(self, app: App, memory: Memory, outcome: &Arc<Outcome>) -> AnyView {
        untrack(|| match self {
            Self::Findings => findings::view(app, memory.folds, outcome),
            Self::Hints => hints::view(app, memory.hints, outcome),
            Self::Clients => clients::view(app, memory, outcome),
            Self::Wording => wording::view(app, memory, outcome),
            Self::Cost => cost::view(app, outcome),
            Self::Compare => compare::view(app),
            Self::Lab | Self::Share => all([]),
        })
    }
}

/// The parts that are not drawn afresh for each report: controls that start a new check, and the Lab with its runs.
pub fn lasting(app: App, memory: Memory) -> AnyView {
    let shown = Memo::new(move |_| {
        app.outcome.with(|outcome| outcome.as_deref().is_some_and(Outcome::has_content)).then(|| app.view.get())
    });
    let controls = live(move || match shown.get() {
        Some(View::Clients) => block("lasting", [untrack(|| targets::picker(app, memory.folds))]),
        Some(View::Share) => block("lasting", [untrack(|| share::view(app))]),
        _ => all([]),
    });
    all([controls, lab::view(app, shown)])
}
