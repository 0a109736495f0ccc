//! What the model sees: a definition beside what one target hands on.

use leptos::prelude::*;
use toolvet_analyzer::json::alignment::Row;
use toolvet_analyzer::preview::Preview;
use toolvet_analyzer::report::{Finding, Target};
use toolvet_analyzer::text::quote::code;
use toolvet_parts::{all, block, paged, text};
use toolvet_protocol::Question;

use super::findings::sources;
use super::targets::badge;
use crate::state::{App, Outcome};

const ROWS_AT_FIRST: usize = 80;

pub fn view(app: App, outcome: &Outcome, (server, tool): (usize, usize), target: Target) -> AnyView {
    let title = format!("What the model sees of {} through {}", code(&outcome.tool_name(server, tool)), target.name());
    let draw = move |preview: Preview| {
        let Some(handed) = preview.tools.first() else { return all([]) };
        let reason = |finding: &Finding| block("", [text("", &finding.message), sources(&preview.sources, finding)]);
        let reasons =
            preview.findings.iter().take(12).map(reason).chain(handed.remark.as_deref().map(|remark| text("", remark)));
        let more = preview
            .findings
            .len()
            .checked_sub(13)
            .map(|more| text("faint", &format!("and {} more among the findings", more + 1)));
        let heads =
            block("sides heads", [text("faint", "You send"), text("faint", &format!("{} hands on", target.name()))]);
        all([block("bar", [badge(handed.verdict)])]
            .into_iter()
            .chain(reasons)
            .chain(more)
            .chain([heads, side_by_side(handed.rows.clone(), false)]))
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
            let indent = if with_pointers { 0 } else { row.depth };
            view! { <div style=format!("padding-left: {}ch", 1 + 2 * indent)>{all([kept.to_string().into_any()].into_iter().chain(changed))}</div> }.into_any()
        };
        let place = row.pointer.as_deref().filter(|_| with_pointers).map(|pointer| text("pointer", pointer));
        all(place.into_iter().chain([block("sides", [side(&row.before, true), side(&row.after, false)])]))
    };
    block("aligned", [paged(total, ROWS_AT_FIRST, row)])
}
