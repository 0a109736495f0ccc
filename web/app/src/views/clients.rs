//! The matrix of targets against tools, with the directories' checklists and a way to trace an error.

use std::sync::Arc;

use leptos::prelude::*;
use toolvet_analyzer::checklist::{Checklist, Item};
use toolvet_analyzer::explain::{Explanation, Match};
use toolvet_analyzer::report::Target;
use toolvet_analyzer::sort;
use toolvet_analyzer::text::quote::{code, series};
use toolvet_parts::{all, block, button, live, long_table, text, text_area};
use toolvet_protocol::{Brief, Question};

use super::targets::{SIGNS, badge, chosen, sign};
use super::{findings, preview};
use crate::state::{App, Outcome};

#[derive(Clone, Copy, Default)]
pub struct Memory {
    /// A row of [`Outcome::tools`], and a column.
    cell: RwSignal<Option<(usize, Target)>>,
    error: RwSignal<String>,
}

pub fn view(app: App, memory: super::Memory, outcome: &Arc<Outcome>) -> AnyView {
    let (own, folds, shared) = (memory.clients, memory.folds, outcome.clone());
    let (mut targets, tools): (Vec<_>, _) = (chosen(app).iter().collect(), outcome.tools());
    sort::by_rank(&mut targets, |&target| u64::MAX - outcome.checked.report.verdicts.get(target) as u64);
    let verdict =
        |row: usize, target| outcome.checked.report.servers[tools[row].0].tools[tools[row].1].verdicts.get(target);
    let worst =
        |row: usize| targets.iter().rev().map(|&target| (verdict(row, target), target)).max_by_key(|cell| cell.0);
    let mut rows: Vec<_> = (0..tools.len()).collect();
    sort::by_rank(&mut rows, |&row| u64::MAX - worst(row).map_or(0, |cell| cell.0 as u64));
    let gravest = rows.first().and_then(|&row| Some((row, worst(row)?.1)));
    let detail = live(move || {
        let cell = own.cell.get().filter(|(row, _)| *row < tools.len()).or(gravest);
        all(cell.map(|(row, target)| untrack(|| preview::view(app, &shared, tools[row], target))))
    });
    let checklist = |directory: Target, topic| {
        folds.titled(&format!("Checklist for {}", directory.name()), false, move || {
            app.answered(topic, Question::Checklist(directory), checklist)
        })
    };
    let shared = outcome.clone();
    all([
        matrix(own, outcome, targets, rows),
        block("bar legend", SIGNS.map(|(verdict, _)| badge(verdict))),
        detail,
        folds.titled("Explain an error", false, move || explainer(app, own.error, shared.clone())),
        checklist(Target::AnthropicDirectory, "anthropic"),
        checklist(Target::OpenAiDirectory, "openai"),
    ])
}

fn matrix(memory: Memory, outcome: &Arc<Outcome>, targets: Vec<Target>, rows: Vec<usize>) -> AnyView {
    let heading = |target: &Target| {
        let verdict = outcome.checked.report.verdicts.get(*target);
        let whole = view! { <b class=verdict.as_str() role="img" aria-label=verdict.as_str()>{sign(verdict)}</b> };
        view! { <th scope="col"><span>{target.name()}</span> {whole}</th> }.into_any()
    };
    let head =
        all([view! { <th scope="col">"Whole list"</th> }.into_any()].into_iter().chain(targets.iter().map(heading)));
    let (outcome, tools) = (outcome.clone(), outcome.tools());
    let cells = move |row: usize| {
        let (server, tool) = tools[row];
        let (name, verdicts) =
            (outcome.tool_name(server, tool), &outcome.checked.report.servers[server].tools[tool].verdicts);
        let cell = |&target: &Target| {
            let verdict = verdicts.get(target);
            let label = format!("{name} on {}: {}", target.name(), verdict.as_str());
            let is_open = move || (memory.cell.get() == Some((row, target))).to_string();
            let choose = move |_| memory.cell.set(Some((row, target)));
            view! { <td><button type="button" class=verdict.as_str() aria-label=label aria-pressed=is_open on:click=choose>{sign(verdict)}</button></td> }.into_any()
        };
        all([view! { <th scope="row">{name.clone()}</th> }.into_any()].into_iter().chain(targets.iter().map(cell)))
    };
    long_table("Verdict of each target on each tool", "matrix", 32, head, Signal::stored(rows), Arc::new(cells))
}

fn checklist(list: Checklist) -> AnyView {
    let item = |item: &Item| {
        let tools = if item.tools.is_empty() {
            String::new()
        } else {
            format!(": {}", series(item.tools.iter().map(|name| code(name)), 6))
        };
        block("item", [badge(item.verdict()), text("", &(item.fault.clone() + &tools))])
    };
    block("inset", [text("strong", &list.verdict())].into_iter().chain(list.items.iter().map(item)))
}

fn explainer(app: App, error: RwSignal<String>, outcome: Arc<Outcome>) -> AnyView {
    let answer = live(move || {
        let (message, outcome) = (error.get(), outcome.clone());
        let draw = move |explanation: Explanation| {
            let one = |Match { finding, .. }: &Match| {
                let field = block(
                    "places",
                    [findings::place(app, &outcome, &Brief::of(finding)), text("", &code(&finding.pointer))],
                );
                block("card", [field, text("", &finding.message), text("help", &finding.help)])
            };
            all([text("strong", &explanation.summary)].into_iter().chain(explanation.matches.iter().map(one)))
        };
        all((!message.trim().is_empty()).then(|| untrack(|| app.answered("explain", Question::Explain(message), draw))))
    });
    let example = "tools.47.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level";
    let offer = button("Try an example", "quiet", move || error.set(example.into()));
    block("inset", [text_area("Paste a provider's or SDK's error message", 3, error), block("bar", [offer]), answer])
}
