use crate::rules::prelude::*;
use crate::text::identifier;

rule! {
    /// A property has no description, in itself or behind its `$ref`. It is a warning for a top-level parameter that
    /// nothing else explains. It is a note further down, where its name, an enum, a format or a boolean says much
    /// already, or where the tool's description names the parameter.
    "parameters/undescribed", "Parameter without a description", on Tool,
    help: "Say what it means, in what form or unit, and where the value comes from.",
    fails: [
        "{name: 'a', inputSchema: {type: 'object', properties: {cursor: {type: 'string'}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {to: {description: 'Where to.', properties: {zip: \
         {type: 'string'}}}}}}",
    ],
    passes: [
        "{name: 'a', inputSchema: {type: 'object', properties: {cursor: {type: 'string', description: 'From the \
         previous page.'}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {to: {$ref: '#/$defs/A'}}, $defs: {A: {description: \
         'A postal address.'}}}}",
    ],
}

/// Last words of names that need little explaining, in the singular.
const EVIDENT: [&str; 23] = [
    "id",
    "name",
    "path",
    "url",
    "uri",
    "limit",
    "offset",
    "page",
    "count",
    "size",
    "username",
    "password",
    "hostname",
    "host",
    "port",
    "title",
    "label",
    "description",
    "comment",
    "email",
    "message",
    "keyword",
    "text",
];

/// `file_paths`, `max_results` and `legalBasisExplanation` say what they are.
fn is_evident(name: &str) -> bool {
    let (mut count, mut last) = (0, "");
    identifier::words(name).for_each(|word| (count, last) = (count + 1, word));
    let singular = last.strip_suffix('s').unwrap_or(last);
    count > 2
        || (count == 2 && name.starts_with("max"))
        || EVIDENT.iter().any(|word| word.eq_ignore_ascii_case(singular))
}

fn check(tool: &Tool, out: &mut Sink) {
    let schema = &tool.input;
    let has_text = |node: &Node| node.text(Keyword::Description).is_some_and(|text| !text.trim().is_empty());
    let is_bare = |node: &&Node| {
        node.property().is_some()
            && node.is_used
            && node.value.is_object()
            && !node.has(Keyword::Const)
            && !schema.unwrapped(node).any(has_text)
            && !schema.is_in_condition(node)
            && !(tool.is_abridged && (node.has(Keyword::Ref) || node.value.is_abridged()))
    };
    let (mut loud, mut quiet) = (Vec::new(), Vec::new());
    for node in schema.nodes.iter().filter(is_bare) {
        let speaks_for_itself = || {
            let is_typed = [Keyword::Enum, Keyword::Format, Keyword::Properties]
                .iter()
                .any(|&keyword| schema.effective(node, keyword).is_some());
            is_typed
                || schema
                    .under(node, Keyword::Items)
                    .any(|items| schema.unwrapped(items).any(|inner| has_text(inner) || inner.has(Keyword::Properties)))
                || node.name().is_some_and(is_evident)
                || schema.effective_types(node).has(Types::BOOLEAN)
                || (loud.len() < 200 && node.name().is_some_and(|name| tool.description.contains(name)))
        };
        if node.is_top_level() && !speaks_for_itself() { &mut loud } else { &mut quiet }.push(node);
    }
    for (severity, nodes) in [(Severity::Warning, loud), (Severity::Note, quiet)] {
        let Some(first) = nodes.iter().min_by_key(|node| node.name()) else { continue };
        let names = quote::series(nodes.iter().map(|node| schema.label(node)), 5);
        let message = format!("{names} {} no description.", if nodes.len() == 1 { "has" } else { "have" });
        let places: Vec<_> =
            nodes.iter().skip(1).take(8).map(|node| Quote::at(node.name().unwrap_or(""), node.label)).collect();
        out.raise(severity, tool.at_node(schema, first), message).shared(&names).quoting(&places);
    }
}
