use crate::json::Data;
use crate::rules::prelude::*;

rule! {
    /// A hint is not `true` or `false`. The TypeScript SDKs then fail to parse the result, so the client has no tools
    /// at all. The Python SDKs accept `null` and convert values such as `"true"` or `1`.
    "annotations/non-boolean-hint", "Hint that is not a boolean", on Tool,
    help: "Write `true` or `false` without quotes, or leave the hint out.",
    constructs: [NullMember, LooseBoolean, WrongMemberType],
    fails: [
        "{name: 'note_get', annotations: {readOnlyHint: 'true'}}",
        "{name: 'note_get', annotations: {idempotentHint: null}}",
        "{name: 'note_get', annotations: {readOnlyHint: 'maybe'}}",
    ],
    passes: ["{name: 'note_get', annotations: {readOnlyHint: true}}"],
}

fn check(tool: &Tool, out: &mut Sink) {
    for hint in Hint::ALL.into_iter().filter(|hint| tool.hints.get(*hint).is_none()) {
        let Some(value) = tool.annotations().and_then(|annotations| annotations.get(hint.key())) else { continue };
        let meant = as_pydantic_reads(value);
        let construct = match meant {
            _ if value.is_null() => Construct::NullMember,
            Some(_) => Construct::LooseBoolean,
            None => Construct::WrongMemberType,
        };
        let fact = || format!("`{}` is {}, not a boolean.", hint.key(), value.kind());
        let draft =
            out.breach_from(Revision::March2025, &[construct], tool.at(hint.pointer()), fact).shared(value.kind());
        match meant {
            Some(flag) if tool.is_false_promise(hint, flag) => draft,
            Some(flag) => draft.safe_fix("Make it a boolean", |path| vec![Operation::add(path, flag)]),
            None if value.is_null() => draft.safe_fix("Remove the `null`", |path| vec![Operation::remove(path)]),
            None => draft,
        };
    }
}

fn as_pydantic_reads(value: &Value) -> Option<bool> {
    let among = |text: &str, words: [&str; 6]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    match &value.data {
        Data::String(text) if among(text, ["true", "t", "yes", "y", "on", "1"]) => Some(true),
        Data::String(text) if among(text, ["false", "f", "no", "n", "off", "0"]) => Some(false),
        _ => value.as_f64().filter(|number| [0.0, 1.0].contains(number)).map(|number| number == 1.0),
    }
}
