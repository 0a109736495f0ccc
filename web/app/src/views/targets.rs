//! Choosing targets and the protocol revision.

use leptos::prelude::*;
use toolvet_analyzer::Revision;
use toolvet_analyzer::report::{Target, Verdict};
use toolvet_analyzer::targets::{Kind, TargetSet};
use toolvet_parts::{all, bar, block, button, checkbox, live, select, text};

use super::folds::Folds;
use crate::state::App;

pub const SIGNS: [(Verdict, &str); 6] = [
    (Verdict::Ok, "✓"),
    (Verdict::Changed, "≈"),
    (Verdict::Unknown, "?"),
    (Verdict::AtRisk, "!"),
    (Verdict::ToolsDropped, "−"),
    (Verdict::Rejected, "✕"),
];

pub fn sign(verdict: Verdict) -> &'static str {
    SIGNS.iter().find(|entry| entry.0 == verdict).map_or("", |entry| entry.1)
}

pub fn badge(verdict: Verdict) -> AnyView {
    view! { <span class=format!("badge {}", verdict.as_str())>{format!("{} {}", sign(verdict), verdict.as_str())}</span> }.into_any()
}

pub fn chosen(app: App) -> TargetSet {
    app.options.with(|options| options.chosen_targets().unwrap_or_default())
}

pub fn picker(app: App, folds: Folds) -> AnyView {
    let title = live(move || {
        format!("Targets: {} of {} chosen", chosen(app).iter().count(), TargetSet::all().iter().count()).into_any()
    });
    folds.section("targets", false, title, move || {
        let group = |kind: Kind| {
            let targets = TargetSet::all().iter().filter(move |target| target.kind() == kind);
            block("", [text("faint", kind.heading())].into_iter().chain(targets.map(|target| choice(app, target))))
        };
        let revisions =
            ["Revision as pasted"].into_iter().chain(Revision::ALL.map(Revision::date)).map(String::from).collect();
        let current = app.options.with(|options| {
            Revision::ALL.iter().position(|revision| options.revision.as_deref() == Some(revision.date()))
        });
        let choose = move |index: usize| {
            app.options.update(|options| {
                options.revision = index.checked_sub(1).map(|index| Revision::ALL[index].date().into())
            })
        };
        let reset = button("Use the default targets", "", move || app.options.update(|options| options.targets = None));
        block(
            "inset",
            [
                block("choices", Kind::ALL.map(group)),
                bar([select("Protocol revision", revisions, current.map_or(0, |index| index + 1), choose), reset]),
            ],
        )
    })
}

fn choice(app: App, target: Target) -> AnyView {
    let verdict =
        live(move || all(app.outcome.get().map(|outcome| badge(outcome.checked.report.verdicts.get(target)))));
    let change = move |is_on: bool| {
        let others = untrack(|| chosen(app));
        let ids = TargetSet::all()
            .iter()
            .filter(|other| if *other == target { is_on } else { others.has(*other) })
            .map(|target| target.id().into());
        app.options.update(|options| options.targets = Some(ids.collect()));
    };
    checkbox(all([target.name().to_string().into_any(), verdict]), move || chosen(app).has(target), change)
}
