use crate::rules::prelude::*;

rule! {
    /// `readOnlyHint` and `destructiveHint` are both true. The protocol says that the second then means nothing, but
    /// clients differ: VS Code runs the tool without a prompt, and Codex asks.
    ///
    /// Some SDKs fill in `destructiveHint: true` unless they are told otherwise.
    "annotations/read-only-and-destructive", "Both read-only and destructive", on Tool,
    help: "A tool that changes nothing cannot destroy anything, so one of the two is wrong.",
    fails: ["{name: 'note_get', annotations: {readOnlyHint: true, destructiveHint: true}}"],
    passes: ["{name: 'note_get', annotations: {readOnlyHint: true, destructiveHint: false}}"],
}

fn check(tool: &Tool, out: &mut Sink) {
    if tool.hints.is_read_only() && tool.hints.destructive_hint == Some(true) {
        let message = format!(
            "{} is marked both read-only and destructive. VS Code runs it without asking, while Codex asks.",
            tool.label()
        );
        let draft = out.warn(tool.at(Hint::Destructive.pointer()), message).quoting(&tool.effect.evidence).shared("");
        if tool.effect.kind.writes() || tool.likely_effect() == EffectKind::Read {
            draft.suggest_hints(tool, &tool.fitting_hints());
        }
    }
}
