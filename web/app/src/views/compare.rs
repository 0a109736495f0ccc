//! What changed since an earlier release.

use leptos::prelude::*;
use toolvet_analyzer::diff::Diff;
use toolvet_analyzer::text::quote::code;
use toolvet_parts::{all, bar, block, button, paged, text};
use toolvet_protocol::{ListName, Question};

use crate::asking::opened;
use crate::state::App;

pub fn view(app: App) -> AnyView {
    let open = move || match app.lists.with_untracked(|lists| lists.iter().position(|list| list.earlier)) {
        Some(earlier) => app.show(earlier),
        None => app.add_list(ListName { earlier: true, ..ListName::default() }),
    };
    let (current, shown) = (app.documents(false), app.shown.get() as u32);
    let newer = if current.contains(&shown) { Some(&shown) } else { current.first() };
    let Some((&old, &new)) = app.documents(true).first().zip(newer) else {
        let invitation = "Paste or open the list of an earlier release, and see what this one changes and whether that breaks callers.";
        if app.lists.with_untracked(|lists| lists.get(shown as usize).is_some_and(|list| list.earlier)) {
            return text("lead", "Now paste the earlier release into the editor, or open its file.");
        }
        return all([text("lead", invitation), bar([button("Add the earlier release", "primary", open)])]);
    };
    app.answered_about(vec![old, new], "diff", Question::Diff, Box::new(|reply| opened(reply).map(changes)))
}

fn changes(diff: Diff) -> AnyView {
    let (summary, total) = (text("figure", &diff.summary()), diff.changes.len());
    let notices = all(diff.notices.iter().map(|notice| text("faint", &notice.message)));
    let row = move |index: usize| {
        let change = &diff.changes[index];
        let badge =
            if change.breaking { text("badge rejected", "✕ breaks") } else { text("badge unknown", change.label()) };
        block(
            "item",
            [
                badge,
                text("", &format!("{}: {}", change.tool.as_deref().map_or("The list".into(), code), change.message)),
            ],
        )
    };
    all([summary, notices, paged(total, 30, row)])
}
