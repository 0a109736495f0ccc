use crate::preview::codex;
use crate::rules::prelude::*;

rule! {
    /// Above its budget, Codex removes parts of an input schema until it fits: first every description, then
    /// definitions, deep objects and unions. The size is that of the compact JSON without the keywords that Codex drops
    /// anyway.
    "cost/schema-too-large", "Schema that Codex trims", on Tool,
    help: "Shorten or split the schema, or move the most important guidance into the tool's description, which is \
           kept.",
    constructs: [SchemaSize],
    fails: [
        "{name: 'a', inputSchema: {type: 'object', properties: {<<100|p#: {type: 'string', description: 'Something \
         that takes room.'}, >>}}}",
    ],
    passes: [
        "{name: 'a', inputSchema: {type: 'object', properties: {<<10|p#: {type: 'string', description: 'Something \
         that takes room.'}, >>}}}",
    ],
}

/// A schema that takes less of the paste than this is under any budget.
const ALWAYS_SAFE: u32 = 2000;

fn check(tool: &Tool, out: &mut Sink) {
    if tool.input.root().is_some_and(|root| root.value.extent.end - root.value.extent.start > ALWAYS_SAFE) {
        let size = codex::size(&tool.input);
        let fact = || format!("The input schema of {} has {} bytes", tool.label(), quote::thousands(size));
        out.over_limit(Construct::SchemaSize, tool.at("/inputSchema"), size, fact);
    }
}

#[test]
fn the_shortcut_hides_no_row() {
    assert!(crate::targets::rows_of(Construct::SchemaSize).all(|row| row.limit >= 2 * ALWAYS_SAFE as usize));
}
