//! What a tool's parameters give away.

use super::Cue;
use super::lexicon::{Act, Weight};
use crate::json::Value;
use crate::prelude::*;
use crate::schema::{Keyword, Node, Schema, Types};
use crate::text::Quote;
use crate::text::identifier;
use crate::text::words::Words;

const SELECTORS: [&str; 8] = ["action", "operation", "op", "method", "command", "subcommand", "verb", "mode"];
const PROGRAMS: [&str; 9] =
    ["sql", "command", "commands", "cmd", "script", "code", "statement", "cypher", "statements"];
const DESTINATIONS: [&str; 8] = ["local", "output", "out", "save", "dest", "destination", "download", "export"];
const PLACES: [&str; 7] = ["path", "file", "filename", "filepath", "dir", "directory", "folder"];

#[derive(Default)]
pub struct Parameters<'v> {
    /// The values of an `action` enum that are verbs.
    pub actions: Vec<Cue<'v>>,
    /// The selector is a top-level `action`, `method` or the like.
    pub has_action: bool,
    pub overwrite_flag: Option<Quote<'v>>,
    /// A string that takes SQL, a command or code.
    pub program: Option<Quote<'v>>,
    /// A path that output is written to.
    pub destination: Option<Quote<'v>>,
    /// Some parameter picks out a stored thing.
    pub has_handle: bool,
    pub all_numeric: bool,
}

pub fn read<'v>(schema: &Schema<'v>, words: &Words) -> Parameters<'v> {
    let mut found = Parameters { all_numeric: schema.parameters().nth(1).is_some(), ..Parameters::default() };
    for (name, node) in schema.parameters() {
        let quote = || Some(Quote::at(name, node.label));
        let types = schema.effective_types(node);
        let (mut is_place, mut is_destination, mut last) = (false, false, "");
        for word in identifier::words(name) {
            let among = |list: &[&str]| list.iter().any(|listed| listed.eq_ignore_ascii_case(word));
            is_place |= among(&PLACES);
            is_destination |= among(&DESTINATIONS);
            found.has_handle |= among(&["id", "ids", "key", "name", "uuid", "url"]);
            if among(&["overwrite", "clobber"])
                && !name.starts_with("no")
                && !types.has(Types::ARRAY.with(Types::OBJECT))
            {
                found.overwrite_flag = quote();
            }
            last = word;
        }
        found.has_handle |= is_place;
        found.all_numeric &= types.has(Types::NUMBER.with(Types::INTEGER)) && name.len() <= 7;
        if is_place && is_destination && types.has(Types::STRING) {
            found.destination = quote();
        }
        let is_closed = schema.effective(node, Keyword::Enum).is_some();
        if !is_closed && types.has(Types::STRING.with(Types::ARRAY)) && takes_program(name, last, node) {
            found.program = quote();
        }
    }
    // Deeper down, an `action` or `method` is a field of some record.
    let is_shallow =
        |node: &Node<'v>| schema.lineage(node).take(8).filter(|above| above.property().is_some()).count() <= 2;
    for node in
        schema.nodes.iter().filter(|node| node.property().is_some_and(is_selector) && node.is_used && is_shallow(node))
    {
        if let Some(name) = node.property().filter(|_| node.is_top_level()) {
            found.has_action |= name != "mode";
        }
        found.actions.extend(actions(schema, node, words));
    }
    found
}

fn is_selector(name: &str) -> bool {
    SELECTORS.iter().any(|selector| selector.eq_ignore_ascii_case(name))
        || name == "http_method"
        || name == "httpMethod"
}

fn takes_program(name: &str, last_word: &str, node: &Node) -> bool {
    let mentions = |marks: &[&str]| {
        node.text(Keyword::Description).is_some_and(|text| marks.iter().any(|mark| text.contains(mark)))
    };
    if last_word.eq_ignore_ascii_case("code") {
        // Most codes are postal or stock codes.
        return mentions(&["execute", "to run", "Python", "JavaScript"]);
    }
    PROGRAMS.iter().any(|program| program.eq_ignore_ascii_case(last_word))
        || (name == "query" && mentions(&["SQL", "Cypher", "GraphQL"]))
}

/// A free-form `action` often lists its values in its description.
fn actions_in_prose<'v>(description: &'v Value<'v>, words: &Words) -> Vec<Cue<'v>> {
    let source = Quote::of(description);
    let parts = identifier::parts(source.source).take(60);
    let cue = |part: core::ops::Range<usize>| {
        let verb = words.lexicon.base_verb(&source.source[part.clone()]).filter(|verb| verb.weight == Weight::Sure)?;
        Some(Cue { verb, words: source.part(part) })
    };
    parts.filter_map(cue).collect()
}

fn actions<'v>(schema: &Schema<'v>, selector: &Node<'v>, words: &Words) -> Vec<Cue<'v>> {
    let listed = schema.effective(selector, Keyword::Enum).map_or(&[][..], |values| values.items());
    let is_filter = selector.text(Keyword::Description).is_some_and(|text| text.contains("ilter"));
    if listed.is_empty() && selector.property() == Some("action") && !is_filter {
        return selector.get(Keyword::Description).map(|text| actions_in_prose(text, words)).unwrap_or_default();
    }
    let values = listed.iter().take(200).chain(selector.get(Keyword::Const)).filter(|_| !is_filter);
    values
        .filter_map(|value| {
            let verbs = identifier::words(value.as_str()?).take(6).filter_map(|word| words.lexicon.base_verb(word));
            let verbs: Vec<_> = verbs.collect();
            let verb =
                *verbs.iter().find(|verb| verb.weight > Weight::Weak || verb.lemma == "mark").or(verbs.first())?;
            // A firewall's "drop" and a layout's "clear" are data.
            (verb.act != Act::Destroy || verb.weight > Weight::Weak).then(|| Cue { verb, words: Quote::of(value) })
        })
        .collect()
}
