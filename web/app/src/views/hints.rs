//! Every tool's declared hints beside what it says it does.

use std::collections::BinaryHeap;
use std::sync::Arc;

use leptos::prelude::*;
use toolvet_analyzer::report::{EffectKind, Hints, Severity, Target, Tool};
use toolvet_analyzer::{Hint, sort};

use crate::state::{App, Outcome};
use toolvet_parts::{button, long_table, select, severity_mark, text_field};

const COLUMNS: [&str; 7] =
    ["Tool", "Says it does", "Read-only", "Destructive", "Idempotent", "Open world", "Asks first"];
const EFFECTS: [EffectKind; 6] = [
    EffectKind::Read,
    EffectKind::Add,
    EffectKind::Modify,
    EffectKind::Destroy,
    EffectKind::Arbitrary,
    EffectKind::Unknown,
];

#[derive(Clone, Copy, Default)]
pub struct Memory {
    search: RwSignal<String>,
    /// All tools, those with findings, those that run unasked, and then one for each effect.
    filter: RwSignal<usize>,
    /// A column, and whether it is reversed. Without one, the gravest findings come first.
    order: RwSignal<Option<(usize, bool)>>,
}

struct Rows {
    outcome: Arc<Outcome>,
    tools: Vec<(usize, usize)>,
    /// Each tool's gravest finding about its hints.
    flags: Vec<Option<Severity>>,
}

impl Rows {
    fn of(outcome: &Arc<Outcome>) -> Self {
        let tools = outcome.tools();
        let mut flags = vec![None; tools.len()];
        let about_hints = outcome.checked.groups.iter().filter(|group| group.rule.starts_with("annotations/"));
        for finding in about_hints.flat_map(|group| group.causes.iter().flatten()).map(|&index| outcome.brief(index)) {
            if let Some(row) = finding.tool.and_then(|tool| tools.binary_search(&(finding.server, tool)).ok()) {
                flags[row] = flags[row].max(Some(finding.severity));
            }
        }
        Self { outcome: outcome.clone(), tools, flags }
    }

    fn tool(&self, row: usize) -> &Tool {
        let (server, tool) = self.tools[row];
        &self.outcome.checked.report.servers[server].tools[tool]
    }

    fn listed(&self, memory: Memory) -> Vec<usize> {
        let (search, filter, order) =
            (memory.search.get().to_ascii_lowercase(), memory.filter.get(), memory.order.get());
        let passes = |row: &usize| match filter {
            0 => true,
            1 => self.flags[*row].is_some(),
            2 => !self.tool(*row).runs_unasked.is_empty(),
            _ => EFFECTS.get(filter - 3) == Some(&self.tool(*row).effect.kind),
        };
        let found = |row: &usize| search.is_empty() || self.tool(*row).name.to_ascii_lowercase().contains(&search);
        let mut rows: Vec<_> = (0..self.tools.len()).filter(passes).filter(found).collect();
        let weight = |row: usize| match order.map(|order| order.0) {
            None => self.flags[row].map_or(0, |severity| severity as u64 + 1),
            Some(1) => self.tool(row).effect.kind as u64,
            Some(column @ 2..6) => {
                self.tool(row).hints.get(Hint::ALL[column - 2]).map_or(0, |flag| u64::from(flag) + 1)
            }
            Some(_) => self.tool(row).runs_unasked.len() as u64,
        };
        if let Some((0, _)) = order {
            // A heap sorts in far less code than a slice does.
            let by_name: BinaryHeap<_> = rows.iter().map(|&row| (&self.tool(row).name, row)).collect();
            rows = by_name.into_sorted_vec().into_iter().map(|(_, row)| row).collect();
        } else {
            sort::by_rank(&mut rows, |&row| u64::MAX - weight(row));
        }
        if order.is_some_and(|order| order.1) {
            rows.reverse();
        }
        rows
    }
}

pub fn view(app: App, memory: Memory, outcome: &Arc<Outcome>) -> AnyView {
    let rows = Arc::new(Rows::of(outcome));
    let listed = Memo::new({
        let rows = rows.clone();
        move |_| rows.listed(memory)
    });
    let filters = ["All tools", "With hint findings", "Run without asking"].map(String::from).into_iter();
    let filters = filters.chain(EFFECTS.map(|effect| format!("Effect: {}", effect.as_str()))).collect();
    let head = (0..COLUMNS.len()).map(|column| heading(memory, column)).collect_view().into_any();
    view! {
        <div class="bar">
            {text_field("Filter by name", "search", move || memory.search.get(), move |text| memory.search.set(text))}
            {select("Show", filters, memory.filter.get_untracked(), move |index| memory.filter.set(index))}
        </div>
        {long_table("Hints of each tool", "hints", 56, head, listed.into(), Arc::new(move |row| cells(app, &rows, row)))}
        <p class="faint">
            "Beside each effect stands how sure the inference is. A value in brackets was not declared, and is the protocol's default. Effects are read from the wording; no tool is called. "
            {Hints::OTHER_CLIENTS}
        </p>
    }
    .into_any()
}

fn heading(memory: Memory, column: usize) -> AnyView {
    let direction = move || {
        memory
            .order
            .get()
            .filter(|order| order.0 == column)
            .map(|order| if order.1 { "descending" } else { "ascending" })
    };
    let sort = move || memory.order.update(|order| *order = Some((column, *order == Some((column, false)))));
    view! { <th scope="col" aria-sort=direction>{button(COLUMNS[column], "sort", sort)}</th> }.into_any()
}

fn cells(app: App, rows: &Rows, row: usize) -> AnyView {
    let (tool, (server, index)) = (rows.tool(row), rows.tools[row]);
    let (document, span, effect) = (rows.outcome.document(server), tool.span, &tool.effect);
    let evidence = effect.evidence.last().map(|evidence| {
        let span = evidence.span;
        button(&evidence.text, "evidence", move || app.reveal(document, span))
    });
    let hint = |hint: Hint| {
        let word = |flag| if flag { "yes" } else { "no" };
        match tool.hints.get(hint) {
            Some(flag) => view! { <td class="declared">{word(flag).to_string()}</td> },
            None => view! { <td class="default">{format!("({})", word(hint.default_value()))}</td> },
        }
    };
    let client = |client: Target| {
        let (class, verb) = if tool.runs_unasked.contains(&client) { ("unasked", "runs it") } else { ("", "asks") };
        view! { <div class=class>{format!("{} {verb}", client.name())}</div> }
    };
    view! {
        <th scope="row">
            <div class="named">
                {rows.flags[row].map(severity_mark)}
                {button(&rows.outcome.tool_name(server, index), "name", move || app.reveal(document, span))}
            </div>
        </th>
        <td>
            <div><b class=format!("effect {}", effect.kind.as_str())>{effect.kind.as_str()}</b>
            <span class="faint">{(effect.kind != EffectKind::Unknown).then(|| format!(" · {}", effect.confidence.as_str()))}</span></div>
            {evidence}
        </td>
        {Hint::ALL.into_iter().map(hint).collect_view()}
        <td class="clients">{Hints::CLIENTS.into_iter().map(client).collect_view()}</td>
    }
    .into_any()
}
