use crate::rules::prelude::*;
use crate::text::tokens::Gap;

rule! {
    /// The description speaks of a parameter that the schema does not have. The model will send it, and the server will
    /// ignore or refuse it.
    "descriptions/unknown-parameter", "Mention of a parameter that does not exist", on Tool,
    help: "Correct the name, or add the parameter to the schema.",
    fails: [
        "{name: 'note_list', description: 'Lists notes. Set the `max_results` parameter to get fewer.', \
         inputSchema: {type: 'object', properties: {limit: {}}}}",
    ],
    passes: [
        "{name: 'note_list', description: 'Lists notes. Set the `limit` parameter to get fewer.', inputSchema: \
         {type: 'object', properties: {limit: {}}}}",
        "{name: 'note_list', description: 'Lists notes. There is no `page` parameter.', inputSchema: {type: \
         'object', properties: {limit: {}}}}",
    ],
}

fn check(tool: &Tool, out: &mut Sink) {
    let (text, tokens) = (tool.wording.description(out.words), tool.wording.description_tokens());
    let is_open = || {
        tool.input.nodes.iter().any(|node| {
            node.is_bare_object()
                || node.get(Keyword::AdditionalProperties).is_some_and(|others| others.as_bool() != Some(false))
        })
    };
    let mentions = (1..tokens.len()).filter(|&at| {
        tokens[at - 1].is_code
            && tokens[at].gap <= Gap::Space
            && text.is_any(&tokens[at], &["parameter", "param", "argument"])
    });
    for at in mentions.take(20) {
        let name = text.quote(&tokens[at - 1], &tokens[at - 1]);
        let is_declared =
            tool.input.nodes.iter().any(|node| node.name().is_some_and(|declared| declared.ends_with(name.text())));
        // "Pass it as the `id` parameter of note_get" is about another tool.
        let is_elsewhere = tokens[at + 1..]
            .iter()
            .take(4)
            .take_while(|next| next.gap < Gap::Sentence)
            .any(|next| next.is_code || text.word(next) == "tool");
        let is_elsewhere = is_elsewhere || tokens[..at - 1].iter().rev().take(2).any(|before| before.is_code);
        if !is_declared && !is_elsewhere && !text.is_negated(tokens, at - 1) && !tool.is_abridged && !is_open() {
            let message = format!(
                "The description of {} mentions the parameter {}, which its schema lacks.",
                tool.label(),
                quote::code(name.text())
            );
            out.warn(tool.at("/description"), message).quoting([&name]);
        }
    }
}
