//! What `web/glue/api.ts` wraps.

use serde::Serialize;
use toolvet_analyzer::{Input, Options, Refusal, check_all, json};
use wasm_bindgen::prelude::*;

/// An empty name stands for none. `options` is JSON, so that a misspelt option is noticed.
#[wasm_bindgen]
pub fn check(names: Vec<String>, texts: Vec<String>, options: &str) -> Result<JsValue, JsValue> {
    let input = |(name, text): (String, String)| Input {
        name: Some(name).filter(|name| !name.is_empty()),
        label: None,
        text: text.into(),
    };
    let inputs: Vec<_> = names.into_iter().zip(texts).map(input).collect();
    let report = Options::from_json(options).and_then(|options| check_all(&inputs, &options));
    plain(&report.map_err(|refusal| thrown(&refusal))?)
}

/// One string crosses into JavaScript much faster than each field would.
fn plain(value: &impl Serialize) -> Result<JsValue, JsValue> {
    let mut text = String::new();
    json::write(value, &mut text).map_err(JsError::from)?;
    js_sys::JSON::parse(&text)
}

fn thrown(refusal: &Refusal) -> JsValue {
    let details = plain(refusal).unwrap_or_default();
    js_sys::Object::assign(&js_sys::Error::new(&refusal.message), details.unchecked_ref()).into()
}
