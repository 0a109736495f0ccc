//! The Lab's work that is too slow for the main thread.

use serde::{Deserialize, Serialize};
use toolvet_analyzer::Refusal;
use toolvet_analyzer::fix::{Selection, fix};
use toolvet_lab::trials::Subject;
use toolvet_lab::{audit, tokens};
use toolvet_protocol::{reply, serve};
use wasm_bindgen::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
pub enum Question {
    Audit,
    TryArguments {
        tool: usize,
        arguments: String,
    },
    Tokens,
    Subject,
    /// Answered with each input's new text, if it changes.
    Describe(Vec<(usize, String)>),
}

/// Answers hold arbitrary JSON, which the binary format cannot carry.
fn as_json(answer: Result<impl Serialize, Refusal>) -> Vec<u8> {
    reply(answer.map(|value| serde_json::to_string(&value).unwrap_or_default()))
}

#[wasm_bindgen]
pub fn answer(request: &[u8], texts: Vec<String>, settings: &str) -> Vec<u8> {
    serve(request, texts, settings, |question, inputs, options| match question {
        Question::Audit => as_json(audit::audit(inputs, options)),
        Question::TryArguments { tool, arguments } => as_json(audit::try_arguments(inputs, options, tool, &arguments)),
        Question::Tokens => as_json(tokens::count(inputs, options)),
        Question::Subject => as_json(Subject::read(inputs, options)),
        Question::Describe(rewrites) => {
            as_json(fix(inputs, options, &Selection::Descriptions(rewrites)).map(|fixed| fixed.texts))
        }
    })
}
