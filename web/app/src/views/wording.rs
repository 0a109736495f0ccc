//! Lookalike pairs, a map of the server, a score, and the study's figures.

use std::sync::Arc;

use leptos::prelude::*;
use toolvet_analyzer::insight::score::{DIMENSIONS, Score};
use toolvet_analyzer::insight::wording::{LIMIT_OF_WORDING, MapRow, Overview, Pair, Side};
use toolvet_analyzer::study::baselines::{Bar, CREDIT, Chart};
use toolvet_analyzer::text::quote::{code, series, tenths};
use toolvet_parts::{all, bar, block, button, live, long_table, meter, paged, select, text};
use toolvet_protocol::Question;

use super::Memory;
use crate::state::{App, Outcome};

#[derive(Clone)]
struct Wording {
    app: App,
    outcome: Arc<Outcome>,
    server: usize,
    overview: Arc<Overview>,
}

pub fn view(app: App, memory: Memory, outcome: &Arc<Outcome>) -> AnyView {
    let (servers, outcome) = (outcome.checked.report.servers.len(), outcome.clone());
    let names = (0..servers).map(|server| outcome.server_name(server)).collect();
    let picker = (servers > 1)
        .then(|| bar([select("Server", names, memory.server.get(), move |server| memory.server.set(server))]));
    let body = live(move || {
        let (server, outcome) = (memory.server.get().min(servers - 1), outcome.clone());
        let draw = move |overview| {
            Wording { app, outcome: outcome.clone(), server, overview: Arc::new(overview) }.sections(memory)
        };
        untrack(|| app.answered("wording", Question::Overview { server }, draw))
    });
    all(picker.into_iter().chain([body]))
}

impl Wording {
    fn sections(self, memory: Memory) -> AnyView {
        let section = |title, starts_open, draw: fn(&Self) -> AnyView| {
            let view = self.clone();
            memory.folds.titled(title, starts_open, move || block("inset", [draw(&view)]))
        };
        all([
            section("Tools that look alike", true, Self::pairs),
            section("Estimated Glama score", true, |view| {
                all(view.overview.score.as_ref().map(|score| view.score(score)))
            }),
            section("Against 4,749 servers", true, Self::study),
            section("Map of the server", false, Self::map),
            section("Figures for each tool", false, Self::figures),
        ])
    }

    fn chip(&self, server: usize, tool: usize, class: &'static str) -> AnyView {
        let (app, document, span) =
            (self.app, self.outcome.document(server), self.outcome.checked.report.servers[server].tools[tool].span);
        button(&self.outcome.tool_name(server, tool), class, move || app.reveal(document, span))
    }

    fn pairs(&self) -> AnyView {
        let view = self.clone();
        let side = move |view: &Self, side: &Side| {
            let piece = |(words, is_own): &(String, Option<bool>)| match is_own {
                Some(true) => view! { <mark>{words.clone()}</mark> }.into_any(),
                Some(false) => view! { <u>{words.clone()}</u> }.into_any(),
                None => words.clone().into_any(),
            };
            block("", [view.chip(side.server, side.tool, "place"), block("", side.pieces.iter().map(piece))])
        };
        let pair = move |index: usize| {
            let Pair { verdict, sides } = &view.overview.pairs[index];
            block("card", [text("strong", verdict), block("pair", sides.iter().map(|one| side(&view, one)))])
        };
        let total = self.overview.pairs.len();
        let key = if total == 0 {
            "No two tools are alike in both wording and input."
        } else {
            "Shared words are underlined, and a tool's own words are highlighted."
        };
        all([text("", key), paged(total, 3, pair), text("faint", LIMIT_OF_WORDING)])
    }

    fn score(&self, score: &Score) -> AnyView {
        let (grades, own) = &score.tools[score.weakest_tool];
        let grades =
            DIMENSIONS.iter().zip(grades).map(|(name, grade)| format!("{} {grade}", name.to_ascii_lowercase()));
        let weakest = format!("The weakest tool has about {}: {}.", tenths(*own), series(grades, 6));
        let edit = score.best_edit.as_ref().map(|edit| text("", &format!("The edit that gains most: {edit}")));
        let caveat = text(
            "faint",
            "An offline estimate by Glama's formula. Glama grades with a model, and one description has scored from 1.4 to 3.1 there.",
        );
        all([
            text("figure", &score.describe()),
            text("", &weakest),
            block("places", [self.chip(self.server, score.weakest_tool, "place")]),
        ]
        .into_iter()
        .chain(edit)
        .chain([caveat]))
    }

    fn study(&self) -> AnyView {
        let row = |Bar { label, figures: [ours, theirs] }: &Bar| {
            let bars = block("meters", [meter("ours", ours.1.into()), meter("theirs", theirs.1.into())]);
            block("gauge", [text("", label), bars, text("strong", &ours.0), text("faint", &theirs.0)])
        };
        let head = |chart: &Chart| {
            block(
                "gauge",
                [text("strong", &chart.title), block("", []), text("key ours", "Yours"), text("key theirs", "Study")],
            )
        };
        let charts = self
            .overview
            .charts
            .iter()
            .map(|chart| block("chart", [head(chart)].into_iter().chain(chart.bars.iter().map(row))));
        let words = &self.overview.domain_words;
        let domain = (!words.is_empty()).then(|| {
            text(
                "",
                &format!(
                    "Stems of domain words, found in every description: {}.",
                    series(words.iter().map(|word| code(word)), 20)
                ),
            )
        });
        all(charts.chain(domain).chain([text("faint", CREDIT)]))
    }

    fn map(&self) -> AnyView {
        let view = self.clone();
        let row = move |index: usize| {
            let MapRow { subject, cells } = &view.overview.map[index];
            let cell = |tools: &Vec<(usize, bool)>| {
                let (view, tools) = (view.clone(), tools.clone());
                block(
                    "",
                    [paged(tools.len(), 4, move |at| {
                        view.chip(view.server, tools[at].0, if tools[at].1 { "place alike" } else { "place" })
                    })],
                )
            };
            block("map", [text("strong", subject)].into_iter().chain(cells.iter().map(cell)))
        };
        let head = block(
            "map heads",
            ["Subject", "Read", "Add", "Modify", "Destroy", "Other"].map(|title| text("faint", title)),
        );
        all([
            text(
                "faint",
                "Tools by what they act on and what they do. A dashed outline marks one that has a lookalike.",
            ),
            head,
            paged(self.overview.map.len(), 12, row),
        ])
    }

    fn figures(&self) -> AnyView {
        let titles = ["Tool", "Distinctive", "Without domain", "Name share", "Leaves", "Depth", "Decisions", "Score"];
        let head = all(titles.map(|title| view! { <th scope="col">{title}</th> }.into_any()));
        let (view, overview) = (self.clone(), self.overview.clone());
        let cells = move |tool: usize| {
            let score = view.overview.score.iter().map(|score| format!("about {}", tenths(score.tools[tool].1)));
            let figures = view.overview.tools[tool].iter().cloned().chain(score).map(IntoAny::into_any);
            all([view.chip(view.server, tool, "name")]
                .into_iter()
                .chain(figures)
                .map(|cell| view! { <td>{cell}</td> }.into_any()))
        };
        let cluster = move |index: usize| {
            let (stem, tools) = &overview.clusters[index];
            text("", &format!("{}: {}", code(stem), series(tools, 8)))
        };
        let table = long_table(
            "The study's figures for each tool",
            "",
            32,
            head,
            Signal::stored((0..self.overview.tools.len()).collect()),
            Arc::new(cells),
        );
        all([
            table,
            text("strong", "Clusters: stems that some tools share, smallest first"),
            paged(self.overview.clusters.len(), 5, cluster),
        ])
    }
}
