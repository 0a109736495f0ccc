use crate::json::pointer;
use crate::rules::prelude::*;

rule! {
    /// A hint stands on the tool itself, in `_meta`, in `inputSchema` or one level too deep. Clients look only
    /// directly inside `annotations`, so the protocol's default applies.
    "annotations/misplaced-hint", "Hint outside annotations", on Tool,
    help: "Move it directly into the tool's `annotations`.",
    fails: [
        "{name: 'note_get', readOnlyHint: true}",
        "{name: 'note_get', _meta: {readOnlyHint: true}, annotations: {title: 'Get note'}}",
        "{name: 'note_get', inputSchema: {type: 'object', annotations: {readOnlyHint: true}}}",
        "{name: 'note_get', annotation: {readOnlyHint: true}}",
    ],
    passes: [
        "{name: 'note_get', annotations: {readOnlyHint: true}}",
        "{name: 'note_get', inputSchema: {type: 'object', readOnly: true, properties: {readOnlyHint: {type: 'boolean'}}}}",
    ],
}

const WRONG_PLACES: [&[&str]; 9] = [
    &[],
    &["_meta"],
    &["_meta", "annotations"],
    &["inputSchema"],
    &["inputSchema", "annotations"],
    &["annotation"],
    &["hints"],
    &["annotations", "annotations"],
    &["annotations", "hints"],
];

fn check(tool: &Tool, out: &mut Sink) {
    if Hint::ALL.iter().all(|hint| tool.hints.get(*hint).is_some()) {
        return;
    }
    for steps in WRONG_PLACES {
        let Some(holder) = steps.iter().try_fold(tool.json, |value, step| value.get(step)) else { continue };
        let (flags, is_schema) = (holder.members().iter(), steps == ["inputSchema"]);
        // In a schema, `readOnly` is a keyword of its own.
        for member in
            flags.filter(|member| member.value.as_bool().is_some() && (!is_schema || member.key != "readOnly"))
        {
            if let Some(hint) = Hint::resembling(&member.key).filter(|hint| tool.hints.get(*hint).is_none()) {
                let place = &steps.iter().fold(String::new(), |place, step| pointer::join(&place, step));
                let (written, assumed) = (quote::code(&member.key), hint.default_value());
                let message = format!(
                    "{written} is not directly inside `annotations`, so clients ignore it and assume `{}: {assumed}`.",
                    hint.key()
                );
                out.warn(tool.at(&pointer::join(place, &member.key)), message).shared(place).hint_move(
                    tool,
                    hint,
                    &member.value,
                );
            }
        }
    }
}
