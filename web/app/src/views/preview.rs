//! What the model sees: a definition beside what one target hands on.

use leptos::prelude::*;
use toolvet_analyzer::json::alignment::Row;
use toolvet_analyzer::preview::Preview;
use toolvet_analyzer::report::Target;
use toolvet_analyzer::text::quote::{code, count};
use toolvet_parts::{all, block, paged, text};
use toolvet_protocol::Question;

use super::findings::sources;
use super::targets::badge;
use crate::state::{App, Outcome};

pub fn view(app: App, outcome: &Outcome, (server, tool): (usize, usize), target: Target) -> AnyView {
    let title = format!("What the model sees of {} through {}", code(&outcome.tool_name(server, tool)), target.name());
    let draw = move |preview: Preview| {
        let Some(handed) = preview.tools.first() else { return all([]) };
        let alike = preview.findings.chunk_by(|a, b| a.rule == b.rule);
        let rules: Vec<_> =
            alike.map(|alike| (alike[0].message.clone(), alike[0].sources.clone(), alike.len() - 1)).collect();
        let total = rules.len();
        let reason = move |index: usize| {
            let (message, cited, more) = &rules[index];
            let more =
                (*more > 0).then(|| text("faint", &format!("The same holds in {}.", count(*more, "more place"))));
            block("", [text("", message), all(more), sources(&preview.sources, cited)])
        };
        let reasons = paged(total, 6, reason);
        let heads =
            block("sides heads", [text("faint", "You send"), text("faint", &format!("{} hands on", target.name()))]);
        let definition = match handed.rows.iter().any(Row::is_changed) {
            true => all([heads, side_by_side(handed.rows.clone(), false)]),
            false => text("faint", "The definition is handed on unchanged."),
        };
        let remark = all(handed.remark.as_deref().map(|remark| text("", remark)));
        all([block("bar", [badge(handed.verdict)]), reasons, remark, definition])
    };
    block("card", [text("heading", &title), app.answered("preview", Question::Preview { target, server, tool }, draw)])
}

/// `with_pointers` is for rows that come without their unchanged surroundings.
pub fn side_by_side(rows: Vec<Row>, with_pointers: bool) -> AnyView {
    let total = rows.len();
    let row = move |index: usize| {
        let row = &rows[index];
        let shared = match (&row.before, &row.after) {
            (Some(before), Some(after)) if before != after => {
                let common = before
                    .floor_char_boundary(before.bytes().zip(after.bytes()).take_while(|(old, new)| old == new).count());
                before[..common].rfind(' ').map_or(0, |space| space + 1)
            }
            (Some(same), Some(_)) => same.len(),
            _ => 0,
        };
        let side = |line: &Option<String>, is_old: bool| {
            let (kept, rest) = line.as_deref().and_then(|line| line.split_at_checked(shared)).unwrap_or_default();
            let changed = (!rest.is_empty()).then(|| match is_old {
                true => view! { <del>{rest.to_string()}</del> }.into_any(),
                false => view! { <ins>{rest.to_string()}</ins> }.into_any(),
            });
            let indent = if with_pointers { row.depth.saturating_sub(rows[0].depth) } else { row.depth };
            view! { <div style=format!("--indent: {indent}")>{all([kept.to_string().into_any()].into_iter().chain(changed))}</div> }.into_any()
        };
        let place = row.pointer.as_deref().filter(|_| with_pointers).map(|pointer| text("pointer", pointer));
        all(place.into_iter().chain([block(
            if row.is_changed() { "sides" } else { "sides same" },
            [side(&row.before, true), side(&row.after, false)],
        )]))
    };
    block("aligned", [paged(total, if with_pointers { 8 } else { 80 }, row)])
}
