//! The worker that makes the report. It leaves out all that only some views need, to keep the first load small.

use toolvet_analyzer::{Options, check, check_all};
use toolvet_protocol::{Checked, reply, serve};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: &[u8], texts: Vec<String>, settings: &str) -> Vec<u8> {
    serve(request, texts, settings, |(), inputs, options| reply(check_all(inputs, options).map(Checked::new)))
}

/// Checks a list for nobody, in about a hundredth of a second. Browsers optimise only the code that has run often.
#[wasm_bindgen]
pub fn rehearse() -> Vec<u8> {
    let tools = include_str!("rehearsal.json").trim().trim_matches(['[', ']']);
    let list = ["[", &[tools; 40].join(","), "]"].concat();
    reply(check(&list, &Options::default()).map(Checked::new))
}
