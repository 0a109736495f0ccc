//! Fixes: offered, previewed as a diff, and applied.

use std::sync::Arc;

use leptos::prelude::*;
use toolvet_analyzer::Refusal;
use toolvet_analyzer::fix::{Fixed, Selection};
use toolvet_analyzer::text::quote::{code, count};
use toolvet_parts::{all, bar, block, button, paged, text};
use toolvet_protocol::{Question, decode};

use super::preview::side_by_side;
use crate::state::{App, Outcome};

pub fn offer(outcome: &Outcome, proposed: RwSignal<Option<Selection>>) -> AnyView {
    let fixes = || {
        outcome
            .checked
            .briefs
            .iter()
            .filter(|finding| finding.is_fixed_in_bulk)
            .filter_map(|finding| finding.is_fix_safe)
    };
    let (safe, total) = (fixes().filter(|is_safe| *is_safe).count(), fixes().count());
    let offer = |label: String, selection: Selection| button(&label, "", move || proposed.set(Some(selection.clone())));
    let safe_ones = (safe > 0).then(|| offer(format!("Review safe fixes ({safe})"), Selection::Safe));
    bar(safe_ones
        .into_iter()
        .chain((total > safe).then(|| offer(format!("Review all fixes ({total})"), Selection::SafeAndSuggested))))
}

pub fn preview(app: App, selection: Selection, proposed: RwSignal<Option<Selection>>) -> AnyView {
    let back = move || button("Back to the findings", "", move || proposed.set(None));
    let draw = move |reply: &[u8]| {
        Ok(match decode::<Result<Fixed, Refusal>>(reply)? {
            Ok(fixed) => changes(app, Arc::new(fixed), back()),
            Err(refusal) => {
                let offer =
                    (refusal.code == "not-json").then(|| button("Convert to JSON", "primary", move || convert(app)));
                all([text("", &refusal.message), bar(offer.into_iter().chain([back()]))])
            }
        })
    };
    app.answered_about(app.documents(false), "fix", Question::Fix(selection), Box::new(draw))
}

pub fn convert(app: App) {
    let (shown, edits) = (app.shown.get_untracked(), app.edits.get_untracked());
    app.with_text(vec![shown as u32], Question::Convert, move |json| {
        if (shown, edits) == (app.shown.get_untracked(), app.edits.get_untracked()) {
            app.replace_text(&json.into(), "The paste was converted to JSON.");
        }
    });
}

fn changes(app: App, fixed: Arc<Fixed>, back: AnyView) -> AnyView {
    let (total, shared) = (fixed.edits.iter().map(|edit| edit.titles.len()).sum(), fixed.clone());
    let apply = move || {
        for (document, new_text) in app
            .documents(false)
            .into_iter()
            .zip(&shared.texts)
            .filter_map(|(document, text)| Some((document, text.as_ref()?)))
        {
            app.show(document as usize);
            app.replace_text(
                &new_text.into(),
                &format!("Applied {}. Make the same change in your server's code.", count(total, "edit")),
            );
        }
    };
    let (edits, needs_judgement) = (fixed.edits.len(), fixed.edits.iter().any(|edit| !edit.reasons.is_empty()));
    let edit = move |index: usize| {
        let edit = &fixed.edits[index];
        let title = format!("{}: {}", edit.tool.as_deref().map_or("The list".into(), code), edit.titles.join("; "));
        block(
            "card",
            [
                text("strong", &title),
                all(edit.reasons.iter().map(|reason| text("help", reason))),
                side_by_side(edit.rows.clone(), true),
            ],
        )
    };
    let caution = "A suggested fix rests on the tool's wording. Check it against what the tool really does.";
    let caution = all(needs_judgement.then(|| text("faint", caution)));
    all([
        bar([button(&format!("Apply {}", count(total, "edit")), "primary", apply), back]),
        bar([text("faint", "Take them to your code first:")].into_iter().chain(super::share::copy_buttons(app))),
        caution,
        paged(edits, 10, edit),
    ])
}
