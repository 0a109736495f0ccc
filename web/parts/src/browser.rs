use js_sys::Promise;
use toolvet_analyzer::limits::MAX_BYTES;
use toolvet_analyzer::read;
use wasm_bindgen::prelude::*;
use web_sys::File;

/// Waits for a promise, and turns its rejection into words.
pub async fn settled(promise: Promise) -> Result<JsValue, String> {
    wasm_bindgen_futures::JsFuture::from(promise).await.map_err(|error| {
        let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
        message.or(error.as_string()).unwrap_or_default()
    })
}

pub async fn text_of(file: &File) -> Result<String, String> {
    let name = file.name();
    if file.size() > MAX_BYTES as f64 {
        return Err(format!("{name} is larger than the limit of {} MiB.", MAX_BYTES >> 20));
    }
    let buffer = settled(file.array_buffer()).await.map_err(|reason| format!("{name} could not be read: {reason}"))?;
    read::decode(js_sys::Uint8Array::new(&buffer).to_vec())
        .map(|(text, _)| text)
        .map_err(|refusal| format!("{name}: {refusal}"))
}
