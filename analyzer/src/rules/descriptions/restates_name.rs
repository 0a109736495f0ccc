use crate::rules::prelude::*;

rule! {
    /// Every word of the description is already in the name, so the model learns nothing from it. It is a warning where
    /// the description is the name itself, or where no parameter's description explains the tool either. Otherwise the
    /// tool is terse but may be clear, and it is a note.
    "descriptions/restates-name", "Description that only repeats the name", on Tool,
    help: "Add what it returns, when to use it, and anything that cannot be undone.",
    fails: ["{name: 'get_user', description: 'Retrieves a user.'}"],
    passes: ["{name: 'get_user', description: 'Returns the email address and teams of one user.'}"],
}

fn check(tool: &Tool, out: &mut Sink) {
    let is_short = (1..12).contains(&tool.wording.description_tokens().len());
    if is_short && tool.wording.stems(out.words).iter().all(|stem| tool.purpose.name.contains(stem)) {
        let message = format!(
            "The description of {} ({}) adds nothing to its name.",
            tool.label(),
            quote::short(tool.description.trim())
        );
        let is_explained =
            tool.input.with(Keyword::Description).any(|node| !node.is_root()) && tool.description.trim() != tool.name;
        out.raise(if is_explained { Severity::Note } else { Severity::Warning }, tool.at("/description"), message);
    }
}
