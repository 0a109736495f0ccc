//! The two halves of the screen.

mod input;
mod report;
mod welcome;

pub use input::input;
pub use report::report;

use leptos::prelude::*;

use crate::state::App;
use toolvet_parts::{button, prose};

pub fn toast(app: App) -> AnyView {
    let content = move || {
        let toast = app.toast.get()?;
        let undo = toast.undo.map(|undo| {
            button("Undo", "", move || {
                app.toast.set(None);
                undo();
            })
        });
        Some(
            view! { <div class="toast"><span>{prose(&toast.text)}</span> {undo} {button("Close", "quiet", move || app.toast.set(None))}</div> },
        )
    };
    view! { <div role="status">{content}</div> }.into_any()
}
