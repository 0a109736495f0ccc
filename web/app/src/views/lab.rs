//! The place of the Lab, which is a program of its own and is loaded when it is first opened.

use js_sys::{Function, Uint8Array, Uint32Array};
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use toolvet_parts::{all, live, settled, text};
use wasm_bindgen::JsValue;

use super::View;
use crate::state::App;

pub fn view(app: App, shown: Memo<Option<View>>) -> AnyView {
    let holder = NodeRef::<Div>::new();
    let (is_requested, tell) = (StoredValue::new(false), RwSignal::new_local(None::<Function>));
    Effect::new(move || {
        let Some(parent) = holder.get().filter(|_| shown.get() == Some(View::Lab)) else { return };
        if let (Some(tell), Some(outcome)) = (tell.get(), app.outcome.get()) {
            let (request, documents) =
                (Uint8Array::from(&app.request((), &outcome.documents)[..]), Uint32Array::from(&outcome.documents[..]));
            let _ = tell.call3(&JsValue::NULL, &request, &documents, &app.settings_json().into());
        } else if !is_requested.get_value() {
            is_requested.set_value(true);
            spawn_local(async move {
                match settled(app.host().open_lab(&parent)).await {
                    Ok(function) => tell.set(Some(function.into())),
                    Err(reason) => app.say(format!(
                        "The Lab could not be loaded: {reason}. It needs the network once; then reload the page."
                    )),
                }
            });
        }
    });
    let waiting = live(move || all(tell.with(Option::is_none).then(|| text("waiting", "Loading the Lab…"))));
    view! { <div class="lasting" hidden=move || shown.get() != Some(View::Lab)>{waiting} <div class="lab" node_ref=holder></div></div> }.into_any()
}
