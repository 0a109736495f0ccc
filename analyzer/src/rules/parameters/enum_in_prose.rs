use crate::rules::prelude::*;
use crate::text::cues::{Cues, SET_OPENERS};

rule! {
    /// The description lists the allowed values, but the schema takes any string. With an `enum` the model cannot
    /// invent a value, and a client can refuse one before the call.
    "parameters/enum-in-prose", "Allowed values only in prose", on Tool,
    help: "Put the values in `enum`.",
    fails: [
        "{name: 'a', inputSchema: {type: 'object', properties: {sort: {type: 'string', description: \"One of \
         'newest' or 'oldest'.\"}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {b: {type: 'string', description: 'Valid values: \
         red, green, blue'}}}}",
    ],
    passes: [
        "{name: 'a', inputSchema: {type: 'object', properties: {sort: {type: 'string', enum: ['newest', \
         'oldest']}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {b: {type: 'string', description: 'One of many \
         colours, e.g. red, green'}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {b: {type: 'string', description: 'Either a name or \
         an id.'}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {b: {type: 'string', description: 'Comma-separated. \
         Allowed values: a, b'}}}}",
        "{name: 'a', inputSchema: {type: 'object', properties: {value: {enum: ['page', 'file']}, field: {type: \
         'string', description: 'Only `kind`, which filters by type (either `page` or `file`)'}}}}",
    ],
}

const OPEN_ENDED: [&str; 13] = [
    "e.g",
    "example",
    "such as",
    "etc",
    "like ",
    "including",
    "...",
    "comma",
    "separated",
    "multiple",
    "or a ",
    "or an",
    "other",
];

fn check(tool: &Tool, out: &mut Sink) {
    let schema = &tool.input;
    for (node, text) in tool.properties_with(Cues::CLOSED_SET).filter(|(_, text)| text.source.len() < 600) {
        if schema.effective_types(node).without(Types::NULL) != Types::STRING || schema.is_closed(node) {
            continue;
        }
        let lower = text.source.to_ascii_lowercase();
        let after = |opener: &&'static str| Some((*opener, lower.find(opener)? + opener.len()));
        let Some(values) =
            SET_OPENERS.iter().filter_map(after).find_map(|(opener, at)| listed(&text.source[at..], opener))
        else {
            continue;
        };
        if OPEN_ENDED.iter().any(|mark| lower.contains(mark)) || belong_to_sibling(schema, node, &values, &lower) {
            continue;
        }
        let message = format!(
            "{} takes any string, but its description allows only {}.",
            schema.label(node),
            quote::series(values.iter().map(|value| quote::code(value)), 6)
        );
        let draft = out.warn(tool.at_node(schema, node), message).quoting([text]);
        if node.types == Types::STRING
            && node
                .get(Keyword::Default)
                .is_none_or(|default| default.as_str().is_some_and(|default| values.contains(&default)))
        {
            draft.suggest("Add the `enum`", |path| {
                vec![Operation::add([path, "/enum"].concat(), Value::array(values.iter().map(ToString::to_string)))]
            });
        }
    }
}

/// Whether a sibling's `enum` has these very values, while the description also speaks of values that are not among them.
fn belong_to_sibling(schema: &Schema, node: &Node, values: &[&str], description: &str) -> bool {
    let has_them = |sibling: &Node| {
        let listed = sibling.list(Keyword::Enum);
        listed.len() == values.len() && listed.iter().all(|value| value.as_str().is_some_and(|it| values.contains(&it)))
    };
    let is_another = |quoted: &str| !values.iter().any(|value| value.eq_ignore_ascii_case(quoted));
    description.split('`').skip(1).step_by(2).any(is_another)
        && schema.parent(node).is_some_and(|parent| schema.under(parent, Keyword::Properties).take(64).any(has_them))
}

/// The values that follow an opener, if all of the rest of the sentence is a list of them.
fn listed<'t>(rest: &'t str, opener: &str) -> Option<Vec<&'t str>> {
    let has_colon = rest.trim_start().starts_with(':');
    let rest = rest.trim_start_matches([' ', ':', '[', '(']);
    let rest = rest.strip_prefix("are ").unwrap_or(rest);
    let sentence = rest.split(['\n', ']']).next()?.split(". ").next()?.trim_end_matches(['.', ' ']);
    // Remarks in brackets may stand between the values.
    let outside_brackets = sentence
        .split('(')
        .enumerate()
        .filter_map(|(index, piece)| if index == 0 { piece.split(')').next() } else { piece.split(')').nth(1) });
    let entries = outside_brackets
        .flat_map(|piece| piece.split([',', '|']))
        .flat_map(|entry| entry.split(" or "))
        .flat_map(|entry| entry.split(" and "));
    let (mut values, mut all_quoted) = (Vec::new(), true);
    for entry in entries.map(|entry| entry.trim().trim_start_matches("or ")).filter(|entry| !entry.is_empty()) {
        let value = entry.trim_matches(['\'', '"', '`', '‘', '’', '“', '”']);
        let is_quoted = value.len() + 2 <= entry.len();
        let value = value.trim_end_matches('.');
        let is_plain = !value.is_empty()
            && value.chars().all(|character| {
                character.is_alphanumeric() || "_-./:+".contains(character) || (is_quoted && character == ' ')
            });
        all_quoted &= is_quoted;
        values.push(is_plain.then_some(value).filter(|value| !values.contains(value))?);
    }
    let may_be_bare = has_colon || opener.ends_with("values") || opener == "one of";
    (values.len() > 1 && (all_quoted || may_be_bare)).then_some(values)
}
