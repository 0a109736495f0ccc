use std::sync::Arc;

use leptos::prelude::*;

/// Enough rows to fill the tallest frame, with some to spare above and below.
const DRAWN: usize = 26;
const SPARE: usize = 3;

type Cells = Arc<dyn Fn(usize) -> AnyView + Send + Sync>;

/// A table that draws only the rows near its scroll position. Every row is `height` pixels high.
pub fn long_table(
    label: &'static str,
    class: &'static str,
    height: usize,
    head: AnyView,
    rows: Signal<Vec<usize>>,
    cells: Cells,
) -> AnyView {
    let scrolled = RwSignal::new(0);
    let window = Memo::new(move |_| {
        let total = rows.with(Vec::len);
        let first = (scrolled.get() / height).saturating_sub(SPARE).min(total.saturating_sub(DRAWN));
        (first, total.min(first + DRAWN), total)
    });
    let drawn = move || {
        rows.with(|rows| rows.iter().copied().enumerate().take(window.get().1).skip(window.get().0).collect::<Vec<_>>())
    };
    let row = move |(place, item): (usize, usize)| {
        view! { <tr aria-rowindex=(place + 2).to_string() style:height=format!("{height}px")>{cells(item)}</tr> }
    };
    let spacer = move |rows: fn((usize, usize, usize)) -> usize| {
        view! { <tr aria-hidden="true" class="spacer" style:height=move || format!("{}px", rows(window.get()) * height)></tr> }
    };
    let on_scroll =
        move |event: leptos::ev::Event| scrolled.set(event_target::<web_sys::Element>(&event).scroll_top() as usize);
    view! {
        <div class="frame" role="region" aria-label=label tabindex="0" on:scroll=on_scroll>
            <table class=class aria-rowcount=move || (window.get().2 + 1).to_string()>
                <thead><tr aria-rowindex="1">{head}</tr></thead>
                <tbody>
                    {spacer(|(first, ..)| first)}
                    <For each=drawn key=|entry| *entry children=row />
                    {spacer(|(_, end, total)| total - end)}
                </tbody>
            </table>
            {move || (window.get().2 == 0).then(|| view! { <p class="nothing">"No tool to show."</p> })}
        </div>
    }
    .into_any()
}
