//! Setting up trials: the requests, the model and the run.

use leptos::prelude::*;
use toolvet_lab::trials::{Run, requests};
use toolvet_parts::{all, bar, block, button, file_button, live, select, settled, text, text_area, text_of};
use web_sys::{File, FileList};

use crate::host::Lab;
use crate::results;
use crate::runner::Runner;

const SUITABLE_MODEL: &str = "https://huggingface.co/Qwen/Qwen2.5-1.5B-Instruct-GGUF";

fn file_job<F: Future<Output = Result<String, String>> + 'static>(
    runner: Runner,
    label: &'static str,
    job: impl Fn(File) -> F + 'static,
) -> AnyView {
    file_button(label, false, move |files: Option<FileList>| {
        files.and_then(|files| files.get(0)).into_iter().for_each(|file| runner.start(job(file)))
    })
}

pub fn view(lab: Lab) -> AnyView {
    let runner = Runner::new(lab);
    let status = live(move || text("strong", &runner.status.get()));
    let controls = live(move || match (runner.is_busy.get(), runner.model.with(Option::is_some)) {
        (true, _) => button("Stop", "", move || runner.is_cancelled.set(true)),
        (false, true) => {
            let run = runner
                .run
                .with(Option::is_some)
                .then(|| button("Run", "primary", move || runner.start(runner.complete(runner.run))));
            all([button("Prepare and time a run", "", move || runner.start(runner.prepare()))].into_iter().chain(run))
        }
        (false, false) => all([]),
    });
    let orders =
        select("Orders of the list", (1..=5).map(|orders| format!("Orders: {orders}")).collect(), 2, move |index| {
            runner.orders.set(index + 1)
        });
    let open_run = file_job(runner, "Open a run file", move |file| async move {
        let run = Run::from_file(&text_of(&file).await?)?;
        if runner.requests.with_untracked(|typed| typed.trim().is_empty()) {
            runner.requests.set(requests::to_file(&run.requests));
        }
        runner.run.set(Some(run));
        runner.rerun.set(None);
        Ok(format!("{} is open.", file.name()))
    });
    let advice = view! {
        <p class="faint">
            "It runs in this tab, from a GGUF file of up to 2 GB on your disk, such as "
            <a href=SUITABLE_MODEL target="_blank" rel="noreferrer">"Qwen2.5 1.5B Instruct"</a>
            ". A tiny model's mistakes say little about your list; " <code>"toolvet measure"</code> " reaches larger ones."
        </p>
    };
    let setup = [
        text("heading", "Trials with a model"),
        text("faint", "A model sees your whole list and one request at a time, and picks a tool. Nothing is executed."),
        request_editor(runner),
        text("strong", "2. Model"),
        advice.into_any(),
        bar([file_job(runner, "Choose a GGUF file", move |file| runner.load_model(file)), orders, open_run]),
        bar([controls, view! { <div role="status">{status}</div> }.into_any()]),
    ];
    all([block("card", setup), live(move || all(runner.run.get().map(|run| untrack(|| results::view(runner, run)))))])
}

fn request_editor(runner: Runner) -> AnyView {
    let copy_prompt = move || {
        runner.start(async move {
            settled(runner.lab.host().copy(&requests::prompt_for_assistant(&runner.subject().await?))).await?;
            Ok("The prompt is copied. It holds your list, so mind where you paste it. Then paste the answer above."
                .into())
        });
    };
    let import = file_job(runner, "Import", move |file| async move {
        runner.requests.set(text_of(&file).await?);
        Ok(format!("{} is imported.", file.name()))
    });
    let save = move || {
        runner.start(async move {
            runner.lab.host().download(
                "requests.json",
                &requests::to_file(&requests::read(&runner.requests.get_untracked(), &runner.subject().await?)?),
            );
            Ok("The requests are saved.".into())
        });
    };
    let write = live(move || {
        all(runner
            .model
            .with(Option::is_some)
            .then(|| button("Let the model write them", "", move || runner.start(runner.write_requests()))))
    });
    all([
        text("strong", "1. Requests"),
        text_area(
            "One on each line, as “tool_name: what a user asks” or “none: …”. Or paste an assistant's answer.",
            5,
            runner.requests,
        ),
        bar([button("Copy a prompt for any assistant", "", copy_prompt), import, button("Save", "", save), write]),
    ])
}
