//! The bad-call audit, and exact token counts.

use std::sync::Arc;

use leptos::prelude::*;
use toolvet_analyzer::sort::by_rank;
use toolvet_analyzer::text::quote::{clipped, code, thousands};
use toolvet_lab::audit::{Audit, CAVEAT, Call, Outcome, ToolAudit};
use toolvet_lab::tokens::{Count, TOKENIZER};
use toolvet_parts::{all, bar, block, button, live, paged, select, table, text, text_area};

use crate::host::Lab;
use crate::worker::Question;

pub fn view(lab: Lab) -> AnyView {
    let chosen = RwSignal::new(0);
    let draw = move |audit: Arc<Audit>| {
        let label = |tool: &ToolAudit| format!("{} ({} let through)", clipped(&tool.name, 60), let_through(tool));
        let mut order: Vec<_> = (0..audit.tools.len()).collect();
        by_rank(&mut order, |&index| u64::MAX - let_through(&audit.tools[index]) as u64);
        let labels = order.iter().map(|&index| label(&audit.tools[index])).collect();
        let picker = select("Tool", labels, chosen.get(), move |index| chosen.set(index));
        let (summary, exported) = (text("figure", &audit.summary()), audit.clone());
        let export = button("Export the calls", "", move || {
            lab.host().download("bad-calls.json", &serde_json::to_string_pretty(&*exported).unwrap_or_default())
        });
        let detail = live(move || {
            let index = order.get(chosen.get()).or(order.first()).copied().unwrap_or(0);
            all(audit.tools.get(index).map(|tool| untrack(|| calls(lab, index, tool))))
        });
        all([summary, bar([picker, export]), detail, text("faint", CAVEAT)])
    };
    block("card", [text("heading", "Bad calls"), lab.answered("audit", Question::Audit, draw)])
}

fn let_through(tool: &ToolAudit) -> usize {
    tool.calls.iter().filter(|call| call.outcome == Outcome::LetThrough).count()
}

fn calls(lab: Lab, index: usize, tool: &ToolAudit) -> AnyView {
    let row = |call: &Call| {
        let (class, sign) =
            [("outcome ok", "✓"), ("outcome at-risk", "!"), ("outcome unknown", "?")][call.outcome as usize];
        vec![
            text("", &call.kind.replace('-', " ")),
            text("arguments", &clipped(&call.arguments.to_string().replace('`', "'"), 160)),
            text(class, &format!("{sign} {}", call.verdict())),
        ]
    };
    let arguments = RwSignal::new(tool.valid_call.as_ref().map_or("{}".into(), ToString::to_string));
    let verdict = live(move || {
        let draw = |faults: Arc<Vec<String>>| {
            if faults.is_empty() {
                text("outcome ok", "✓ The schema accepts these arguments.")
            } else {
                all(faults.iter().map(|fault| text("", fault)))
            }
        };
        lab.answered("try", Question::TryArguments { tool: index, arguments: arguments.get() }, draw)
    });
    let remark = tool.remark.as_deref().map(|remark| text("", remark));
    let listed = (!tool.calls.is_empty())
        .then(|| table("Bad calls", &["Mistake", "Arguments", "The schema"], tool.calls.iter().map(row).collect()));
    all(remark.into_iter().chain(listed).chain([
        text("strong", "Try your own"),
        text_area("Arguments, as JSON", 2, arguments),
        verdict,
    ]))
}

pub fn tokens(lab: Lab) -> AnyView {
    let draw = |counts: Arc<Vec<Count>>| {
        let total = |part: fn(&Count) -> usize| thousands(counts.iter().map(part).sum());
        let headline = text(
            "figure",
            &format!("{} tokens, estimated at {}", total(|count| count.exact), total(|count| count.estimated)),
        );
        let tools = counts.len();
        let line = move |index: usize| {
            text(
                "",
                &format!(
                    "{} {}, estimated at {}",
                    code(&counts[index].name),
                    counts[index].exact,
                    counts[index].estimated
                ),
            )
        };
        all([headline, text("faint", &format!("By {TOKENIZER}.")), paged(tools, 3, line)])
    };
    block("card", [text("heading", "Exact tokens"), lab.answered("tokens", Question::Tokens, draw)])
}
