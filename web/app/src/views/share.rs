//! Exports, links, the draft and the settings file.

use leptos::prelude::*;
use leptos::task::spawn_local;
use toolvet_analyzer::export::Export;
use toolvet_analyzer::text::quote::code;
use toolvet_parts::{all, bar, block, button, checkbox, file_button, live, paged, settled, text, text_of};
use toolvet_protocol::Question;

use super::fixing;
use crate::state::App;

const LONG_LINK: usize = 4000;

pub fn view(app: App) -> AnyView {
    let save = move |(label, kind, file): (&str, _, &'static str)| {
        button(label, "", move || export(app, kind, Box::new(move |made| app.host().download(file, &made))))
    };
    let files = [
        ("JSON", Export::Json, "toolvet-report.json"),
        ("Markdown", Export::Markdown, "toolvet-report.md"),
        ("SARIF", Export::Sarif, "toolvet-report.sarif"),
        ("GitHub annotations", Export::GitHub, "toolvet-annotations.txt"),
    ];
    let keep = checkbox(
        "Keep the draft in this browser after the tab closes".to_string().into_any(),
        move || app.keep_draft.get(),
        move |is_on| app.keep_draft.set(is_on),
    );
    let card = |title, about, controls: Vec<AnyView>| {
        block("card", [text("heading", title), text("faint", about), bar(controls)])
    };
    all([
        live(move || set_aside(app)),
        card("Take it to your code", "The list is generated, so that is where the fixes belong.", copy_buttons(app)),
        card("Save the report", "The files are made in your browser.", files.map(save).into()),
        card(
            "Share a link",
            "The link holds the whole list, so anyone who has the link can read it. No server stores it.",
            vec![button("Copy a link", "", move || share(app))],
        ),
        card(
            "Your draft",
            "A reload keeps it. Without a tick below, nothing stays once the tab closes.",
            vec![keep, button("Convert to JSON", "", move || fixing::convert(app))],
        ),
        block("card", [text("heading", "Settings"), settings(app)]),
    ])
}

fn export(app: App, kind: Export, use_it: Box<dyn FnOnce(String)>) {
    app.with_text(app.documents(false), Question::Export(kind), use_it);
}

pub fn copy_buttons(app: App) -> Vec<AnyView> {
    let copy = move |made: String| match made.trim().contains('\n') {
        true => app.copy(made, "Copied."),
        false => app.say("There is nothing to copy. If you have applied the fixes here, undo that first."),
    };
    let kinds = [
        ("Copy as a prompt", Export::Prompt),
        ("Copy hints for TypeScript", Export::TypeScript),
        ("Copy hints for Python", Export::Python),
    ];
    kinds.map(|(label, kind)| button(label, "", move || export(app, kind, Box::new(copy)))).into()
}

fn share(app: App) {
    spawn_local(async move {
        match settled(app.host().share_link()).await {
            Ok(link) => {
                let link = link.as_string().unwrap_or_default();
                let done = match link.len() {
                    0..LONG_LINK => "The link is copied. Anyone who has it can read the list.",
                    _ => {
                        "The link is copied. Anyone who has it can read the list. It is long, and chat apps may cut it."
                    }
                };
                app.copy(link, done)
            }
            Err(reason) => app.say(reason),
        }
    });
}

fn settings(app: App) -> AnyView {
    let save = move || {
        let mut options = app.options.get_untracked();
        options.server_name = app
            .lists
            .with_untracked(|lists| Some(lists[0].label.clone()).filter(|label| !label.is_empty()))
            .or(options.server_name);
        let json = js_sys::JSON::stringify(&crate::state::to_js(&options)).map(String::from).unwrap_or_default();
        app.with_text(Vec::new(), Question::Settings(json), move |file| app.host().download("toolvet.json", &file));
    };
    let adopt = move |json: String| {
        app.options.set(
            js_sys::JSON::parse(&json)
                .ok()
                .and_then(|parsed| serde_wasm_bindgen::from_value(parsed).ok())
                .unwrap_or_default(),
        );
        app.say("The settings are loaded.");
    };
    let load = move |files: Option<web_sys::FileList>| {
        let Some(file) = files.and_then(|files| files.get(0)) else { return };
        spawn_local(async move {
            text_of(&file).await.map_or_else(
                |reason| app.say(reason),
                |json| app.with_text(Vec::new(), Question::Settings(json), adopt),
            )
        });
    };
    let about = text(
        "faint",
        "Targets, dismissals and rules that are off live in `toolvet.json`, which the command line reads too.",
    );
    all([about, bar([button("Save toolvet.json", "", save), file_button("Load toolvet.json", false, load)])])
}

fn set_aside(app: App) -> AnyView {
    let options = app.options.get();
    let rules = options.off.len();
    let total = rules + options.dismiss.len();
    let items = paged(total, 10, move |index| {
        let words = match index.checked_sub(rules).map(|index| &options.dismiss[index]) {
            Some(dismissal) => format!(
                "{} on {}: {}",
                code(&dismissal.rule),
                dismissal.tool.as_deref().map_or("the list".into(), code),
                dismissal.reason
            ),
            None => format!("{} is off", code(&options.off[index])),
        };
        let restore = move || match index.checked_sub(rules) {
            Some(at) => app.options.update(|options| drop(options.dismiss.remove(at))),
            None => app.options.update(|options| drop(options.off.remove(index))),
        };
        block("item", [button("Restore", "quiet", restore), text("", &words)])
    });
    all((total > 0).then(|| block("card", [text("heading", "Set aside"), items])))
}
