use leptos::html::Div;
use leptos::prelude::*;
use toolvet_protocol::ListName;
use wasm_bindgen::closure::Closure;

use crate::state::App;
use toolvet_parts::{all, button, file_button, live, text, text_field, toggle};

const MOST_LISTS: usize = 50;

pub fn input(app: App) -> AnyView {
    let holder = NodeRef::<Div>::new();
    holder.on_load(move |holder| {
        let on_edit = Closure::<dyn Fn()>::new(move || {
            app.toast.set(None);
            app.edits.update(|edits| *edits += 1);
        });
        let explain = Closure::<dyn Fn(usize) -> String>::new(move |finding| app.explain(finding));
        app.editor().attach(&holder, &on_edit.into_js_value(), &explain.into_js_value());
    });
    let on_drop = move |event: leptos::ev::DragEvent| {
        let files = event.data_transfer().and_then(|data| data.files()).filter(|files| files.length() > 0);
        if files.is_some() {
            event.prevent_default();
        }
        app.open_files(files.filter(|_| !app.is_read_only));
    };
    let _ = window_event_listener(leptos::ev::dragover, |event| event.prevent_default());
    let _ = window_event_listener(leptos::ev::drop, on_drop);
    view! {
        <section class="input" aria-label="Input">
            {(!app.is_widget).then(|| toolbar(app))}
            <div class="editor" node_ref=holder></div>
        </section>
    }
    .into_any()
}

fn toolbar(app: App) -> AnyView {
    let count = Memo::new(move |_| app.lists.with(Vec::len));
    let tab = move |index: usize| {
        let title =
            move || app.lists.with(|lists| lists.get(index).map(|list| title_of(list, index)).unwrap_or_default());
        toggle(title, move || app.shown.get() == index, move || app.show(index))
    };
    let tabs = move || {
        let close = button("Remove this list", "quiet", move || app.close_list());
        (count.get() > 1)
            .then(|| view! { <div class="bar lists">{(0..count.get()).map(tab).collect_view()} {close}</div> })
    };
    let label =
        move || app.lists.with(|lists| lists.get(app.shown.get()).map(|list| list.label.clone()).unwrap_or_default());
    let rename = move |label| app.lists.update(|lists| lists[app.shown.get_untracked()].label = label);
    let add = move || match count.get_untracked() {
        MOST_LISTS.. => app.say(format!("The page holds {MOST_LISTS} lists at most. The command line takes more.")),
        _ => app.add_list(ListName::default()),
    };
    view! {
        <div class="bar">
            {file_button("Open file", true, move |files| app.open_files(files))}
            {button("Add a server", "", add)}
            {text_field("Server name", "text", label, rename)}
        </div>
        {tabs}
        {live(move || all((!app.is_draft_saved.get()).then(|| text("notice", "The browser cannot store this draft, so a reload would lose it."))))}
    }
    .into_any()
}

fn title_of(list: &ListName, index: usize) -> String {
    let given = [&list.label, &list.file].into_iter().find(|name| !name.is_empty());
    if list.earlier {
        "Earlier release".into()
    } else {
        given.cloned().unwrap_or_else(|| format!("Server {}", index + 1))
    }
}
