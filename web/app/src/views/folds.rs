use leptos::prelude::*;
use toolvet_parts::{all, live};

/// The sections that the user has folded or unfolded.
#[derive(Clone, Copy, Default)]
pub struct Folds(RwSignal<Vec<(String, bool)>>);

impl Folds {
    /// A section whose body is only built while it is open.
    pub fn section(
        self,
        key: &str,
        starts_open: bool,
        title: AnyView,
        body: impl Fn() -> AnyView + Send + 'static,
    ) -> AnyView {
        self.draw(key.into(), starts_open, title, Box::new(body))
    }

    pub fn titled(self, title: &str, starts_open: bool, body: impl Fn() -> AnyView + Send + 'static) -> AnyView {
        self.section(title, starts_open, title.to_string().into_any(), body)
    }

    fn draw(self, key: String, starts_open: bool, title: AnyView, body: Box<dyn Fn() -> AnyView + Send>) -> AnyView {
        let remembered =
            self.0.with_untracked(|toggled| toggled.iter().rev().find(|entry| entry.0 == key).map(|entry| entry.1));
        let is_open = RwSignal::new(remembered.unwrap_or(starts_open));
        let flip = move |_| {
            is_open.update(|open| *open = !*open);
            self.0.update(|toggled| toggled.push((key.clone(), is_open.get_untracked())));
        };
        view! {
            <section class="fold">
                <h3><button type="button" aria-expanded=move || is_open.get().to_string() on:click=flip>{title}</button></h3>
                <div>{live(move || all(is_open.get().then(|| untrack(&body))))}</div>
            </section>
        }
        .into_any()
    }
}
