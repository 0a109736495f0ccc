//! Answers what the views ask for. The page loads it when one of them is first opened.

use toolvet_analyzer::insight::{spending, wording};
use toolvet_analyzer::{Options, Refusal, checklist, diff, explain, export, fix, preview};
use toolvet_protocol::{Question, reply, serve};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: &[u8], texts: Vec<String>, settings: &str) -> Vec<u8> {
    serve(request, texts, settings, |question, inputs, options| match (question, inputs) {
        (Question::Preview { target, server, tool }, _) => {
            reply(preview::preview(inputs, options, target, Some((server, tool))))
        }
        (Question::Checklist(directory), _) => reply(checklist::checklist(inputs, options, directory)),
        (Question::Explain(message), _) => reply(explain::explain(inputs, options, &message)),
        (Question::Overview { server }, _) => reply(wording::overview(inputs, options, server)),
        (Question::Spending, _) => reply(spending::spending(inputs, options)),
        (Question::Fix(selection), _) => reply(fix::fix(inputs, options, &selection)),
        (Question::Export(kind), _) => reply(export::export(inputs, options, kind)),
        (Question::Settings(text), _) => reply(Options::from_json(&text).map(|options| options.to_json())),
        (Question::Diff, [old, new]) => reply(diff::diff(old, new, options)),
        (Question::Convert, [only]) => reply(fix::convert(&only.text)),
        (Question::Diff | Question::Convert, _) => reply(Err::<(), _>(Refusal::new("empty", "A list is missing."))),
    })
}
