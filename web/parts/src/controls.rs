//! Form controls. Their handlers are boxed, so that each is compiled once however often it is used.

use leptos::prelude::*;
use web_sys::{FileList, HtmlInputElement};

type Getter<T> = Box<dyn Fn() -> T + Send + Sync>;

pub fn button(label: &str, class: &'static str, on_click: impl Fn() + 'static) -> AnyView {
    fn draw(label: String, class: &'static str, on_click: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" class=class on:click=move |_| on_click()>{label}</button> }.into_any()
    }
    draw(label.into(), class, Box::new(on_click))
}

/// A button that stays pressed.
pub fn toggle(
    label: impl Fn() -> String + Send + Sync + 'static,
    is_on: impl Fn() -> bool + Send + Sync + 'static,
    on_click: impl Fn() + 'static,
) -> AnyView {
    fn draw(label: Getter<String>, is_on: Getter<bool>, on_click: Box<dyn Fn()>) -> AnyView {
        view! { <button type="button" aria-pressed=move || is_on().to_string() on:click=move |_| on_click()>{label}</button> }.into_any()
    }
    draw(Box::new(label), Box::new(is_on), Box::new(on_click))
}

pub fn file_button(label: &'static str, multiple: bool, on_pick: impl Fn(Option<FileList>) + 'static) -> AnyView {
    let pick = move |event: leptos::ev::Event| {
        let input: HtmlInputElement = event_target(&event);
        on_pick(input.files());
        // Otherwise the same file could not be chosen twice.
        input.set_value("");
    };
    view! { <label class="button">{label} <input type="file" multiple=multiple on:change=pick /></label> }.into_any()
}

/// `label` is also the placeholder.
pub fn text_field(
    label: &'static str,
    kind: &'static str,
    value: impl Fn() -> String + Send + Sync + 'static,
    on_input: impl Fn(String) + 'static,
) -> AnyView {
    fn draw(label: &'static str, kind: &'static str, value: Getter<String>, on_input: Box<dyn Fn(String)>) -> AnyView {
        let changed = move |event: leptos::ev::Event| on_input(event_target_value(&event));
        view! { <input type=kind aria-label=label placeholder=label spellcheck="false" prop:value=value on:input=changed /> }.into_any()
    }
    draw(label, kind, Box::new(value), Box::new(on_input))
}

pub fn select(
    label: &'static str,
    choices: Vec<String>,
    chosen: usize,
    on_choose: impl Fn(usize) + 'static,
) -> AnyView {
    fn draw(label: &'static str, choices: Vec<String>, chosen: usize, on_choose: Box<dyn Fn(usize)>) -> AnyView {
        let option = |(index, choice): (usize, String)| view! { <option value=index.to_string() selected=index == chosen>{choice}</option> };
        let changed = move |event: leptos::ev::Event| on_choose(event_target_value(&event).parse().unwrap_or(0));
        view! { <select aria-label=label on:change=changed>{choices.into_iter().enumerate().map(option).collect_view()}</select> }.into_any()
    }
    draw(label, choices, chosen, Box::new(on_choose))
}

pub fn checkbox(
    label: AnyView,
    is_on: impl Fn() -> bool + Send + Sync + 'static,
    on_change: impl Fn(bool) + 'static,
) -> AnyView {
    fn draw(label: AnyView, is_on: Getter<bool>, on_change: Box<dyn Fn(bool)>) -> AnyView {
        let changed = move |event: leptos::ev::Event| on_change(event_target_checked(&event));
        view! { <label class="check"><input type="checkbox" prop:checked=is_on on:change=changed /> {label}</label> }
            .into_any()
    }
    draw(label, Box::new(is_on), Box::new(on_change))
}

/// `label` is also the placeholder.
pub fn text_area(label: &'static str, rows: u8, text: RwSignal<String>) -> AnyView {
    let changed = move |event: leptos::ev::Event| text.set(event_target_value(&event));
    view! { <textarea aria-label=label placeholder=label rows=rows.to_string() spellcheck="false" prop:value=move || text.get() on:input=changed></textarea> }.into_any()
}
