use leptos::prelude::*;

use crate::state::App;
use toolvet_parts::{button, prose};

/// Each way of getting a list: a heading and a command.
const RECIPES: &str = include_str!("../../../../static/recipes.txt");

pub fn welcome(app: App) -> AnyView {
    let samples = view! {
        <div class="actions">
            {button("Try a flawed server", "primary", move || app.open_sample("flawed"))}
            {button("See it repaired", "", move || app.open_sample("repaired"))}
        </div>
    };
    let lead = prose(
        "Paste your MCP server's `tools/list` to learn which hints lie, which clients refuse it, and which tools a model will confuse.",
    );
    view! {
        <div class="welcome">
            <h2>"What will clients make of your tools?"</h2>
            <p class="lead">{lead}</p>
            {(!app.is_read_only).then_some(samples)}
            {(!app.is_widget).then(|| how_to_get_it(app))}
        </div>
    }
    .into_any()
}

pub fn how_to_get_it(app: App) -> AnyView {
    let recipe = |recipe: &'static str| {
        let (heading, command) = recipe.trim().split_once('\n')?;
        let copy = button("Copy", "quiet", move || app.copy(command.into(), "The command is copied."));
        Some(view! { <div class="recipe"><h4>{prose(heading)}</h4> {copy} <pre tabindex="0">{command}</pre></div> })
    };
    view! {
        <h3>"How do I get my tools/list?"</h3>
        {RECIPES.split("\n\n").filter_map(recipe).collect_view()}
        <p class="faint">"Logs, " <code>"curl"</code> " output and Python or Node dumps work too. A registry's copy usually lacks the hints."</p>
    }
    .into_any()
}
