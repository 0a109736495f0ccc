use crate::rules::prelude::*;
use crate::text::cues::Cues;

rule! {
    /// The description calls the parameter required, without a condition, but `required` does not list it. Clients and
    /// strict modes go by the schema.
    "parameters/required-in-prose", "Required only in prose", on Tool,
    help: "Add it to `required`, or say under which condition it is needed.",
    fails: [
        "{name: 'a', inputSchema: {type: 'object', properties: {id: {description: 'The id of the note \
         (required).'}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {id: {description: 'Required. The id of the \
         note.'}}}}",
    ],
    passes: [
        "{name: 'a', inputSchema: {type: 'object', properties: {id: {description: 'The id of the note \
         (required).'}}, required: ['id']}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {id: {description: 'Required when deleting.'}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {id: {description: 'Not required.'}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {id: {description: 'Required.'}, noteId: \
         {description: 'An alias for id.'}}}}",
    ],
}

fn check(tool: &Tool, out: &mut Sink) {
    let schema = &tool.input;
    for (node, text) in tool
        .properties_with(Cues::REQUIRED)
        .filter(|(node, _)| !schema.is_required(node) && !node.has(Keyword::Default) && !tool.is_abridged)
    {
        let lower = text.source.to_ascii_lowercase();
        let is_flat_claim = |clause: &str| {
            ["required", "mandatory", "this is required", "this parameter is required", "this field is required"]
                .contains(&clause.trim_matches([' ', '*']))
        };
        let is_conditional = [" if ", " when ", " unless ", " for action", "only ", "alias", "instead"]
            .iter()
            .any(|word| lower.contains(word));
        let Some(parent) = schema
            .parent(node)
            .filter(|_| !is_conditional && lower.split(['.', '(', ')', '[', ']', '\n']).any(is_flat_claim))
        else {
            continue;
        };
        // Either of the two will do, which `required` cannot say.
        let is_alias = |sibling: &Node| {
            let text = sibling.text(Keyword::Description).unwrap_or("");
            text.contains("lias") && node.name().is_some_and(|name| text.contains(name))
        };
        if schema.under(parent, Keyword::Properties).take(64).any(is_alias) {
            continue;
        }
        let patch = |_: &str| {
            let (list, name) =
                (tool.at_keyword(schema, parent, Keyword::Required).pointer(), node.name().unwrap_or("").to_string());
            vec![if parent.get(Keyword::Required).is_some_and(Value::is_array) {
                Operation::add(list + "/-", name)
            } else {
                Operation::add(list, Value::array([name]))
            }]
        };
        out.warn(
            tool.at_node(schema, node),
            format!("{} is described as required, but the schema makes it optional.", schema.label(node)),
        )
        .quoting([text])
        .suggest("Add it to `required`", patch);
    }
}
