//! The Lab view and its worker: a program of its own, so that it adds nothing to the first load.

mod audit;
mod host;
mod results;
mod runner;
mod trials;
mod worker;

use toolvet_parts::all;
use wasm_bindgen::prelude::*;

use crate::host::{Host, Lab};

/// Returns the function by which the page tells the Lab about each new report.
#[wasm_bindgen]
pub fn mount(parent: web_sys::HtmlElement, host: Host) -> JsValue {
    let lab = Lab::new(host);
    leptos::mount::mount_to(parent, move || all([audit::view(lab), audit::tokens(lab), trials::view(lab)])).forget();
    Closure::<dyn Fn(Vec<u8>, Vec<u32>, String)>::new(move |request: Vec<u8>, documents, settings| {
        lab.update(&request, documents, settings)
    })
    .into_js_value()
}
