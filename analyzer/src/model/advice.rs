//! What the hint rules tell an author: the consequence of the declared hints, and the ones to set instead.

use super::{Hint, Tool};
use crate::json::{Operation, Value};
use crate::prelude::*;
use crate::report::{Confidence, EffectKind, Severity};
use crate::text::quote;

impl Tool<'_> {
    /// The inferred effect, unless it is only a guess.
    pub fn likely_effect(&self) -> EffectKind {
        if self.effect.confidence > Confidence::Low { self.effect.kind } else { EffectKind::Unknown }
    }

    /// The words behind the inference, in quotes.
    pub(crate) fn grounds(&self) -> String {
        let last = self.effect.evidence.last().map_or("", |words| words.text());
        if last == self.name { "going by its name".into() } else { quote::short(last) }
    }

    /// `plain` if name and description agree, and less as the evidence weakens.
    pub(crate) fn graded(&self, plain: Severity) -> Severity {
        match self.effect.confidence {
            Confidence::High => plain,
            Confidence::Medium => plain.min(Severity::Warning),
            Confidence::Low => Severity::Note,
        }
    }

    /// "VS Code and Codex run it without asking.", if any client does.
    pub(crate) fn unasked(&self) -> Option<String> {
        let clients = self.hints.runs_unasked();
        let verb = if clients.len() == 1 { "runs" } else { "run" };
        let names = quote::series(clients.iter().map(|client| client.name()), 4);
        (!clients.is_empty()).then(|| format!("{names} {verb} it without asking."))
    }

    /// The two safety hints that fit the inferred effect.
    pub(crate) fn fitting_hints(&self) -> [(Hint, bool); 2] {
        let kind = self.effect.kind;
        let only_adds = kind == EffectKind::Add && !self.is_irreversible_send();
        [(Hint::ReadOnly, kind == EffectKind::Read), (Hint::Destructive, kind != EffectKind::Read && !only_adds)]
    }

    pub(crate) fn is_irreversible_send(&self) -> bool {
        use crate::effect::lexicon::Act;
        self.effect.kind == EffectKind::Add
            && self.effect.verb.is_some_and(|verb| matches!(verb.act, Act::Send | Act::Pay))
    }

    /// Whether declaring this would switch off a prompt that the tool needs. No fix may do that.
    pub(crate) fn is_false_promise(&self, hint: Hint, value: bool) -> bool {
        match hint {
            Hint::ReadOnly => value && self.effect.kind.writes(),
            Hint::Destructive => !value && (self.effect.kind.can_destroy() || self.is_irreversible_send()),
            Hint::Idempotent | Hint::OpenWorld => false,
        }
    }

    pub(crate) fn set_annotations(
        &self,
        members: impl IntoIterator<Item = (&'static str, Value<'static>)>,
    ) -> Vec<Operation> {
        if self.annotations().is_some_and(Value::is_object) {
            return members
                .into_iter()
                .map(|(key, value)| Operation::add(["/annotations/", key].concat(), value))
                .collect();
        }
        let mut annotations = Value::object([]);
        members.into_iter().for_each(|(key, value)| annotations.set(key, value));
        vec![Operation::add("/annotations", annotations)]
    }
}
