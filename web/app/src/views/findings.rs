//! Findings by rule, and within a rule by cause.

use std::sync::Arc;

use leptos::prelude::*;
use toolvet_analyzer::report::{Finding, Report, Severity};
use toolvet_analyzer::text::quote::count;

use crate::parts::{button, paged, prose, severity_mark};
use crate::state::{App, Outcome};

/// How many groups start unfolded.
const UNFOLDED: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Memory {
    /// The groups that the user has folded or unfolded, by rule and severity.
    toggled: RwSignal<Vec<(String, bool)>>,
}

pub fn view(app: App, memory: Memory, outcome: &Arc<Outcome>) -> AnyView {
    let groups = &outcome.checked.groups;
    let loud = groups.iter().take_while(|group| group.severity > Severity::Note).count();
    let unfolded = if app.is_widget { 1 } else { UNFOLDED };
    let draw = |index| group(app, memory, outcome, index, index < loud.min(unfolded));
    let notes = (loud < groups.len()).then(|| {
        let (shared, total) = (outcome.clone(), groups.len());
        let title = view! { {severity_mark(Severity::Note)} <span class="title">{count(outcome.checked.report.summary.notes, "note")}</span> };
        memory.fold("notes".into(), false, title.into_any(), move || {
            (loud..total).map(|index| group(app, memory, &shared, index, false)).collect_view().into_any()
        })
    });
    let nothing = (loud == 0).then(|| view! { <p class="nothing">"No errors and no warnings."</p> });
    view! { {nothing} {(0..loud).map(draw).collect_view()} {notes} }.into_any()
}

impl Memory {
    /// A section whose body is only built while it is open.
    pub fn fold(self, key: String, starts_open: bool, title: AnyView, body: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
        let remembered = self.toggled.with_untracked(|all| all.iter().rev().find(|entry| entry.0 == key).map(|entry| entry.1));
        let is_open = RwSignal::new(remembered.unwrap_or(starts_open));
        let flip = move |_| {
            is_open.update(|open| *open = !*open);
            self.toggled.update(|all| all.push((key.clone(), is_open.get_untracked())));
        };
        let body: Box<dyn Fn() -> Option<AnyView> + Send + Sync> = Box::new(move || is_open.get().then(|| untrack(&body)));
        view! {
            <section class="fold">
                <h3><button type="button" aria-expanded=move || is_open.get().to_string() on:click=flip>{title}</button></h3>
                <div>{body}</div>
            </section>
        }
        .into_any()
    }
}

fn group(app: App, memory: Memory, outcome: &Arc<Outcome>, index: usize, starts_open: bool) -> AnyView {
    let group = &outcome.checked.groups[index];
    let title = view! { {severity_mark(group.severity)} <span class="title">{group.title.clone()}</span> <span class="count">{group.places}</span> };
    let (outcome, rule, causes) = (outcome.clone(), group.rule.clone(), group.causes.len());
    memory.fold([&rule, group.severity.as_str()].concat(), starts_open, title.into_any(), move || {
        let outcome = outcome.clone();
        view! {
            {paged(causes, 3, move |at| cause(app, &outcome, index, at))}
            <p class="rule"><a href=format!("rules/{rule}.html") target="_blank">{rule.clone()}</a></p>
        }
        .into_any()
    })
}

fn cause(app: App, outcome: &Arc<Outcome>, group: usize, at: usize) -> AnyView {
    let places = &outcome.checked.groups[group].causes[at];
    let first = outcome.finding(places[0]);
    let (shared, places) = (outcome.clone(), places.clone());
    let unlisted: usize = places.iter().map(|&index| outcome.finding(index).unlisted).sum();
    let help = if places.len() > 1 { outcome.checked.groups[group].help.clone() } else { first.help.to_string() };
    view! {
        <article class="cause">
            <p>{prose(&first.message)}</p>
            <p class="help">{prose(&help)}</p>
            <div class="places">
                {paged(places.len(), 8, move |at| place(app, &shared, places[at]))}
                {(unlisted > 0).then(|| format!("and {unlisted} more on the same tools"))}
            </div>
            {sources(&outcome.checked.report, first)}
        </article>
    }
    .into_any()
}

fn place(app: App, outcome: &Outcome, index: usize) -> AnyView {
    let Finding { server, tool, span, .. } = *outcome.finding(index);
    let name = tool.map_or_else(|| "the list".into(), |tool| outcome.tool_name(server, tool));
    let document = outcome.document(server);
    button(&format!("{name} · line {}", span.line), "place", move || app.reveal(document, span))
}

pub fn sources(report: &Report, finding: &Finding) -> Option<AnyView> {
    let line = |source: &toolvet_analyzer::report::Source| {
        let ground = match source.url.starts_with("https://") {
            true => view! { <a href=source.url.to_string() target="_blank" rel="noreferrer">{source.strength.label()}</a> }.into_any(),
            false => format!("{}, {}", source.strength.label(), source.url).into_any(),
        };
        view! { <li>{format!("{}: {} (", source.target.name(), source.outcome.label())} {ground} {format!(", {})", source.date)}</li> }
    };
    let lines = finding.sources.iter().filter_map(|&index| report.sources.get(index)).map(line).collect_view();
    (!finding.sources.is_empty()).then(|| view! { <ul class="sources">{lines}</ul> }.into_any())
}
