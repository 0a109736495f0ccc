//! Where the tokens go.

use std::sync::Arc;

use toolvet_analyzer::insight::spending::Spending;
use toolvet_analyzer::text::quote::{count, thousands};
use toolvet_parts::{all, block, button, meter, paged, table, text};
use toolvet_protocol::Question;

use leptos::prelude::*;

use crate::state::{App, Outcome};

pub fn view(app: App, outcome: &Arc<Outcome>) -> AnyView {
    let outcome = outcome.clone();
    app.answered("cost", Question::Spending, move |spending: Spending| {
        let (total, tools) = (spending.total, spending.tools.len());
        let plain = |words: &str| text("", words);
        let waste = |(cause, tokens): &(String, usize)| {
            vec![plain(cause), plain(&thousands(*tokens)), plain(&format!("{}%", tokens * 100 / total.max(1)))]
        };
        let limits = spending.limits.iter().map(|(target, limit, ground)| {
            let state = if tools > *limit {
                format!("✕ {} over", tools - limit)
            } else {
                format!("✓ room for {} more", limit - tools)
            };
            vec![plain(target.name()), plain(&thousands(*limit)), plain(&state), text("faint", ground)]
        });
        all([
            text("figure", &format!("About {} tokens", thousands(total))),
            text(
                "faint",
                &format!(
                    "for {}, on every request of a client that loads them up front. The Lab has exact counts.",
                    count(tools, "tool")
                ),
            ),
            if spending.waste.is_empty() {
                plain("No waste was found.")
            } else {
                table("Waste", &["Waste", "Tokens", "Share"], spending.waste.iter().map(waste).collect())
            },
            text("heading", "Dearest tools"),
            block("bar", [text("key ours", "Description"), text("key theirs", "Schema"), text("key waste", "Waste")]),
            chart(app, outcome.clone(), spending.tools),
            text("heading", "Limits on the number of tools"),
            table("Limits on the number of tools", &["Target", "Limit", "These lists", "Evidence"], limits.collect()),
        ])
    })
}

fn chart(app: App, outcome: Arc<Outcome>, tools: Vec<toolvet_analyzer::insight::spending::ToolCost>) -> AnyView {
    let (dearest, total) = (tools.first().map_or(1, |tool| tool.tokens.max(1)), tools.len());
    let row = move |index: usize| {
        let cost = &tools[index];
        let (document, span) =
            (outcome.document(cost.server), outcome.checked.report.servers[cost.server].tools[cost.tool].span);
        let parts = [
            ("ours", cost.description),
            ("theirs", cost.tokens.saturating_sub(cost.description + cost.wasted)),
            ("waste", cost.wasted),
        ];
        let name = button(&outcome.tool_name(cost.server, cost.tool), "place", move || app.reveal(document, span));
        block(
            "spent",
            [
                name,
                block("stack", parts.map(|(class, tokens)| meter(class, tokens * 100 / dearest))),
                text("", &thousands(cost.tokens)),
            ],
        )
    };
    block("chart", [paged(total, 12, row)])
}
