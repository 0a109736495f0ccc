use crate::rules::prelude::*;

rule! {
    /// A required parameter chooses what the tool does, and takes any string. Models invent actions, and a client
    /// cannot tell a harmless one from a destructive one. Beside a `service` that the caller picks, the actions depend on
    /// it and cannot be listed, so it is a note.
    "parameters/free-form-action", "Free-form action", on Tool,
    help: "List the actions in `enum`, or make each a tool of its own.",
    fails: [
        "{name: 'a', inputSchema: {type: 'object', properties: {action: {type: 'string'}, id: {}}, required: ['action']}}",
    ],
    passes: [
        "{name: 'a', inputSchema: {type: 'object', properties: {action: {enum: ['start', 'stop']}, id: {}}, required: \
         ['action']}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {action: {type: 'string', description: 'What to do, \
         in natural language.'}}, required: ['action']}}",
    ],
}

fn check(tool: &Tool, out: &mut Sink) {
    let schema = &tool.input;
    // A lone `action` is an instruction in prose, and that of a new record is data.
    if schema.parameters().nth(1).is_none() || tool.effect.verb.is_some_and(|verb| verb.lemma == "create") {
        return;
    }
    for (_, node) in schema
        .parameters()
        .filter(|(name, node)| ["action", "operation", "op"].contains(name) && schema.is_required(node))
    {
        let is_prose = node
            .text(Keyword::Description)
            .is_some_and(|text| text.contains("language") || text.contains("instruction"));
        if schema.effective_types(node).has(Types::STRING) && !schema.is_closed(node) && !is_prose {
            let depends_on_service = schema.parameters().any(|(name, _)| ["service", "api"].contains(&name));
            out.raise(
                if depends_on_service { Severity::Note } else { Severity::Warning },
                tool.at_node(schema, node),
                format!("{} chooses what {} does, and takes any string.", schema.label(node), tool.label()),
            );
        }
    }
}
