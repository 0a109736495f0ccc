//! A run's results: the confusion matrix, each tool's figures, and rewrites of a confused pair.

use std::sync::Arc;

use leptos::prelude::*;
use toolvet_analyzer::text::quote::{clipped, code};
use toolvet_lab::trials::results::{CAVEAT, Results, percent};
use toolvet_lab::trials::rewrite::{self, Rewrite};
use toolvet_lab::trials::statistics::Share;
use toolvet_lab::trials::{Run, markdown};
use toolvet_parts::{all, bar, block, button, live, long_table, paged, select, text, text_area};

use crate::runner::Runner;
use crate::worker::Question;

pub fn view(runner: Runner, run: Run) -> AnyView {
    let run = Arc::new(run);
    let results = match run.results() {
        Ok(results) => Arc::new(results),
        Err(reason) => return block("card", [text("", &reason)]),
    };
    let save = |label, file: &'static str, contents: String| {
        button(label, "", move || runner.lab.host().download(file, &contents))
    };
    let files = bar([
        save("Save the run", "run.json", run.to_file()),
        save("Save as Markdown", "trials.md", markdown::report(&run, &results)),
    ]);
    let opening = [
        text("heading", "Results"),
        text("figure", &results.headline()),
        text("", CAVEAT),
        text("faint", &run.method()),
    ];
    let sentences = all(results.sentences().iter().map(|sentence| text("", sentence)));
    all([
        block("card", opening.into_iter().chain([sentences, heat_map(run.clone(), results), files])),
        rewrites(runner, run),
    ])
}

fn heat_map(run: Arc<Run>, results: Arc<Results>) -> AnyView {
    let opened = RwSignal::new(None::<usize>);
    let columns: Vec<_> =
        (0..results.labels.len()).filter(|&picked| results.cells.iter().any(|cell| cell.picked == picked)).collect();
    let titles = ["Recall", "Precision"].into_iter().chain(columns.iter().map(|&picked| &*results.labels[picked]));
    let head = titles.map(|title| view! { <th scope="col"><span>{clipped(title, 40)}</span></th> }.into_any());
    let head = all([view! { <th scope="col">"Meant, and picked"</th> }.into_any()].into_iter().chain(head));
    let rows = results.cells.chunk_by(|a, b| a.meant == b.meant).map(|row| row[0].meant).collect();
    let shared = results.clone();
    let row = move |meant: usize| {
        let total: usize = shared.cells.iter().filter(|cell| cell.meant == meant).map(|cell| cell.requests.len()).sum();
        let cell = |&picked: &usize| {
            let index = shared.cells.iter().position(|cell| (cell.meant, cell.picked) == (meant, picked))?;
            let (trials, class) =
                (shared.cells[index].requests.len(), if meant == picked { "heat ok" } else { "heat rejected" });
            let label = format!("{trials} meant for {} went to {}", shared.labels[meant], shared.labels[picked]);
            let heat = format!("--heat: {}%", 10 + 40 * trials / total);
            Some(view! { <button type="button" class=class style=heat aria-label=label on:click=move |_| opened.set(Some(index))>{trials}</button> }.into_any())
        };
        let figures = shared
            .tools
            .get(meant)
            .map(|tool| [Share::describe(tool.recall), percent(tool.precision)])
            .unwrap_or_default();
        let cells = figures
            .map(|figure| text("faint", &figure))
            .into_iter()
            .chain(columns.iter().map(|picked| all(cell(picked))));
        all([view! { <th scope="row">{shared.labels[meant].clone()}</th> }.into_any()]
            .into_iter()
            .chain(cells.map(|cell| view! { <td>{cell}</td> }.into_any())))
    };
    let requests = live(move || {
        let Some(cell) = opened.get().map(|index| &results.cells[index]) else {
            return text("faint", "Choose a cell to read its requests.");
        };
        let (run, mut requests) = (run.clone(), cell.requests.clone());
        requests.dedup();
        let title =
            format!("Meant for {}, went to {}", code(&results.labels[cell.meant]), code(&results.labels[cell.picked]));
        all([
            text("strong", &title),
            paged(requests.len(), 10, move |at| text("request", &run.requests[requests[at]].text)),
        ])
    });
    all([long_table("Confusion matrix", "matrix", 32, head, Signal::stored(rows), Arc::new(row)), requests])
}

fn rewrites(runner: Runner, run: Arc<Run>) -> AnyView {
    let (pairs, chosen) = (run.confused_pairs(), RwSignal::new(0));
    if pairs.is_empty() {
        return all([]);
    }
    let names = pairs.iter().map(|pair| pair.map(|tool| &*run.subject.tools[tool].name).join(" and ")).collect();
    let picker = bar([select("Confused pair", names, 0, move |index| chosen.set(index))]);
    let before = run.clone();
    let editor = live(move || {
        let pair = pairs[chosen.get()];
        untrack(|| pair_editor(runner, run.clone(), pair))
    });
    let verdict = live(move || {
        all(runner
            .rerun
            .get()
            .filter(|after| after.pending().len() < after.size())
            .map(|after| comparison(runner, &before, &after)))
    });
    block("card", [text("heading", "Test a rewrite"), picker, editor, verdict])
}

fn pair_editor(runner: Runner, run: Arc<Run>, pair: [usize; 2]) -> AnyView {
    let drafts = pair.map(|tool| RwSignal::new(run.subject.tools[tool].description.clone()));
    let fields = all([0, 1].map(|side| {
        all([
            text("", &code(&run.subject.tools[pair[side]].name)),
            text_area(["First description", "Second description"][side], 3, drafts[side]),
        ])
    }));
    let prompt = run.proposal_prompt(pair);
    let propose = move || {
        let prompt = prompt.clone();
        runner.start(async move {
            runner.status.set("Asking for new wording…".into());
            let proposed = rewrite::read_proposal(pair, &runner.chat(&prompt).await?)?;
            drafts.iter().zip(proposed).for_each(|(draft, (_, wording))| drop(draft.try_set(wording)));
            Ok("The model has proposed wording. It is not proven until it is tested.".into())
        });
    };
    let test = move || {
        let planned = run.rewritten(&[0, 1].map(|side| (pair[side], drafts[side].get_untracked())));
        runner.start(async move {
            let planned = planned?;
            if runner
                .rerun
                .with_untracked(|rerun| rerun.as_ref().is_none_or(|rerun| rerun.list_hash != planned.list_hash))
            {
                runner.rerun.set(Some(planned));
            }
            runner.complete(runner.rerun).await
        });
    };
    all([
        fields,
        bar([button("Let the model propose", "", propose), button("Run the same requests again", "primary", test)]),
    ])
}

fn comparison(runner: Runner, before: &Run, after: &Run) -> AnyView {
    let compared = match rewrite::compare(before, after) {
        Ok(compared) => compared,
        Err(reason) => return text("", &reason),
    };
    let changed =
        after.subject.tools.iter().zip(&before.subject.tools).enumerate().filter(|(_, (new, old))| new != old);
    let (rewrites, hash): (Vec<Rewrite>, _) =
        (changed.map(|(index, (new, _))| (index, new.description.clone())).collect(), before.list_hash.clone());
    let apply = move || runner.start(apply(runner, rewrites.clone(), hash.clone()));
    let offer = compared.is_proven.then(|| bar([button("Apply this proven rewrite", "primary", apply)]));
    all(compared.sentences().iter().map(|sentence| text("strong", sentence)).chain(offer))
}

async fn apply(runner: Runner, rewrites: Vec<Rewrite>, tested: String) -> Result<String, String> {
    if runner.subject().await?.hash() != tested {
        return Err("The list in the editor is not the one that was tested.".into());
    }
    let texts: Vec<Option<String>> = runner.lab.ask("describe", Question::Describe(rewrites)).await?;
    let documents = runner.lab.lists.get_untracked().map(|lists| lists.documents).unwrap_or_default();
    documents
        .into_iter()
        .zip(texts)
        .for_each(|(document, text)| text.into_iter().for_each(|text| runner.lab.host().replace(document, &text)));
    Ok("The new descriptions are in the editor. Make the same change in your server's code.".into())
}
