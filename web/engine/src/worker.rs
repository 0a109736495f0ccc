//! Answers the page. Nothing is kept between requests, so a worker can be replaced at any moment.

use serde::Serialize;
use toolvet_analyzer::{Input, Options, Refusal, check_all, groups};
use toolvet_protocol::{Checked, ListName, Question, Request, decode, encode};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: &[u8], texts: Vec<String>, settings: &str) -> Vec<u8> {
    dispatch(request, texts, settings).unwrap_or_else(|refusal| encode(&Err::<(), _>(refusal)))
}

fn dispatch(request: &[u8], texts: Vec<String>, settings: &str) -> Result<Vec<u8>, Refusal> {
    let Request { lists, question } = decode(request)?;
    let options = Options::from_json(settings)?;
    let filled = |text: String| Some(text).filter(|text| !text.is_empty());
    let input = |(ListName { label, file, .. }, text): (_, String)| Input { name: filled(file), label: filled(label), text: text.into() };
    let inputs: Vec<_> = lists.into_iter().zip(texts).map(input).collect();
    Ok(match question {
        Question::Check => {
            let report = check_all(&inputs, &options)?;
            reply(Checked { groups: groups::of(&report), report })
        }
    })
}

fn reply(value: impl Serialize) -> Vec<u8> {
    encode(&Ok::<_, Refusal>(value))
}
