//! Layout. Views are assembled from these few functions, because each new `view!` type adds to the download.

use leptos::prelude::*;

use crate::{all, prose};

pub fn block(class: &'static str, children: impl IntoIterator<Item = AnyView>) -> AnyView {
    fn draw(class: &'static str, children: AnyView) -> AnyView {
        view! { <div class=class>{children}</div> }.into_any()
    }
    draw(class, all(children))
}

/// Controls in a row.
pub fn bar(children: impl IntoIterator<Item = AnyView>) -> AnyView {
    block("bar", children)
}

/// A paragraph in which backticks mark code. The class `heading` makes it one.
pub fn text(class: &'static str, words: &str) -> AnyView {
    if class == "heading" {
        view! { <h3>{prose(words)}</h3> }.into_any()
    } else {
        view! { <p class=class>{prose(words)}</p> }.into_any()
    }
}

/// A bar of some length from 0 to 100. The figure that it stands for is always written beside it.
pub fn meter(class: &'static str, length: usize) -> AnyView {
    view! { <span class=class style=format!("width: {length}%")></span> }.into_any()
}

/// A short table that scrolls sideways if it must.
pub fn table(label: &'static str, head: &[&str], rows: Vec<Vec<AnyView>>) -> AnyView {
    let heading = |title: &&str| view! { <th scope="col">{title.to_string()}</th> }.into_any();
    let row = |cells: Vec<AnyView>| {
        view! { <tr>{all(cells.into_iter().map(|cell| view! { <td>{cell}</td> }.into_any()))}</tr> }.into_any()
    };
    view! {
        <div class="frame plain" role="region" aria-label=label tabindex="0">
            <table><thead><tr>{all(head.iter().map(heading))}</tr></thead><tbody>{all(rows.into_iter().map(row))}</tbody></table>
        </div>
    }
    .into_any()
}
