//! Small pieces that the page and its Lab share.

mod blocks;
mod browser;
mod controls;
mod table;

pub use blocks::{bar, block, meter, table, text};
pub use browser::{settled, text_of};
pub use controls::{button, checkbox, file_button, select, text_area, text_field, toggle};
pub use table::long_table;

use std::sync::Arc;

use leptos::prelude::*;
use toolvet_analyzer::report::Severity;

/// Text in which backticks mark code. It only ever becomes text nodes.
pub fn prose(text: &str) -> AnyView {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_string().into_any(),
        _ => view! { <code>{piece.to_string()}</code> }.into_any(),
    };
    text.split('`').enumerate().map(piece).collect_view().into_any()
}

/// Each severity has a shape of its own, so that colour never carries it alone.
pub fn severity_mark(severity: Severity) -> AnyView {
    view! { <span class=format!("severity {}", severity.as_str()) role="img" aria-label=severity.as_str()></span> }
        .into_any()
}

/// The first `step` of `total` items, and a button for more.
pub fn paged(total: usize, step: usize, item: impl Fn(usize) -> AnyView + Send + Sync + 'static) -> AnyView {
    fn draw(total: usize, step: usize, item: Arc<dyn Fn(usize) -> AnyView + Send + Sync>) -> AnyView {
        const LATER_STEP: usize = 25;
        let shown = RwSignal::new(total.min(step));
        let more = move || {
            let left = total - shown.get();
            let extend = move || shown.update(|shown| *shown = total.min(*shown + LATER_STEP));
            (left > 0).then(|| button(&format!("Show more ({left} left)"), "quiet more", extend))
        };
        view! { <For each=move || 0..shown.get() key=|index| *index children=move |index| item(index) /> {more} }
            .into_any()
    }
    draw(total, step, Arc::new(item))
}

/// What `draw` gives, drawn again whenever a signal that it reads changes.
pub fn live(draw: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let boxed: Box<dyn Fn() -> AnyView + Send> = Box::new(draw);
    boxed.into_any()
}

pub fn all(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    views.into_iter().collect::<Vec<_>>().into_any()
}
