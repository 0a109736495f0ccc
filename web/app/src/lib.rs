//! The page, and its compact form for the widget. It shows what the worker says, and judges nothing itself.

mod asking;
mod checking;
mod host;
mod opening;
mod panes;
mod state;
mod views;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start(host: host::Host) {
    leptos::mount::mount_to_body(move || {
        let app = state::App::new(host);
        app.keep_checking();
        view! { <main class="workbench"><h1 class="unseen">"toolvet"</h1> {panes::input(app)} {panes::report(app)} {panes::toast(app)}</main> }
    });
}
