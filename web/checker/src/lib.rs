//! The worker that makes the report. It leaves out all that only some views need, to keep the first load small.

use toolvet_analyzer::{check_all, groups};
use toolvet_protocol::{Checked, reply, serve};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: &[u8], texts: Vec<String>, settings: &str) -> Vec<u8> {
    serve(request, texts, settings, |(), inputs, options| {
        reply(check_all(inputs, options).map(|report| Checked { groups: groups::of(&report), report }))
    })
}
