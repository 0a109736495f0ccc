use super::site::fingerprint;
use crate::json::{Extent, Operation, Patch, Value};
use crate::model::{Hint, Tool};
use crate::position::Positions;
use crate::prelude::*;
use crate::report::{Evidence, Finding, Fix, Related, Severity, Target};
use crate::text::{Quote, quote};

/// A finding that its rule may still add to. If none was raised, every method does nothing.
pub struct Draft<'d> {
    pub(super) finding: Option<&'d mut Finding>,
    pub(super) positions: &'d Positions<'d>,
    pub(super) fixable: bool,
}

pub fn evidence(words: &Quote, positions: &Positions) -> Evidence {
    Evidence { text: quote::clipped(words.text(), 120), span: positions.span(words.locate(positions.text)) }
}

pub(super) fn cause(rule: &str, identity: u64) -> String {
    let mut cause = String::with_capacity(rule.len() + 13);
    cause.push_str(rule);
    cause.push('#');
    cause.extend(
        (0..12).filter_map(|digit| char::from_digit(((identity >> 12 ^ identity) >> (4 * digit)) as u32 & 15, 16)),
    );
    cause
}

impl Draft<'_> {
    pub(super) fn edit(mut self, change: impl FnOnce(&mut Finding)) -> Self {
        if let Some(finding) = &mut self.finding {
            change(finding);
        }
        self
    }

    /// Replaces the rule's general advice.
    pub fn help(self, help: impl Into<Cow<'static, str>>) -> Self {
        self.edit(|finding| finding.help = help.into())
    }

    pub fn quoting<'q>(self, quotes: impl IntoIterator<Item = &'q Quote<'q>>) -> Self {
        let positions = self.positions;
        self.edit(|finding| finding.evidence.extend(quotes.into_iter().map(|words| evidence(words, positions))))
    }

    pub fn spanning(self, extent: Extent) -> Self {
        let positions = self.positions;
        self.edit(|finding| finding.span = positions.span(extent))
    }

    /// Groups it with the rule's other findings that have the same `key`.
    pub fn shared(self, key: &str) -> Self {
        self.edit(|finding| finding.cause = cause(&finding.rule, fingerprint(0, key)))
    }

    pub fn concerning(self, targets: Vec<Target>) -> Self {
        self.edit(|finding| finding.targets = targets)
    }

    pub fn at_most(self, severity: Severity) -> Self {
        self.edit(|finding| finding.severity = finding.severity.min(severity))
    }

    /// Other tools that take part, as (server, tool) indexes.
    pub fn related(self, tools: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.edit(|finding| finding.related.extend(tools.into_iter().map(|(server, tool)| Related { server, tool })))
    }

    /// A fix that keeps the meaning. `patch` gets the finding's pointer, and may offer nothing.
    pub fn safe_fix(self, title: impl Into<Cow<'static, str>>, patch: impl FnOnce(&str) -> Vec<Operation>) -> Self {
        self.fix(title.into(), true, patch)
    }

    /// A fix that needs the author's judgement.
    pub fn suggest(self, title: impl Into<Cow<'static, str>>, patch: impl FnOnce(&str) -> Vec<Operation>) -> Self {
        self.fix(title.into(), false, patch)
    }

    fn fix(self, title: Cow<'static, str>, safe: bool, patch: impl FnOnce(&str) -> Vec<Operation>) -> Self {
        let fixable = self.fixable;
        self.edit(|finding| {
            let operations = if fixable { patch(&finding.pointer) } else { Vec::new() };
            if !operations.is_empty() && finding.fix.is_none() {
                finding.fix = Some(Fix { title, safe, patch: Patch(operations) });
            }
        })
    }

    /// Offers to move the finding's member to where `hint` belongs, if its `value` would be sound there.
    pub fn hint_move(self, tool: &Tool, hint: Hint, value: &Value) -> Self {
        if self.finding.is_none() {
            return self;
        }
        let is_free =
            tool.annotations().is_none_or(|annotations| annotations.is_object() && !annotations.has(hint.key()));
        if !is_free || value.as_bool().is_none_or(|flag| tool.is_false_promise(hint, flag)) {
            return self;
        }
        self.safe_fix(format!("Make it `annotations.{}`", hint.key()), |from| {
            let container = tool.annotations().is_none().then(|| Operation::add("/annotations", Value::object([])));
            container.into_iter().chain([Operation::rename(from, hint.pointer())]).collect()
        })
    }

    /// Suggests the hints that `tool` lacks of `hints`, and says so in the advice.
    pub fn suggest_hints(self, tool: &Tool, hints: &[(Hint, bool)]) -> Self {
        let lacking = || hints.iter().filter(|(hint, value)| tool.hints.get(*hint) != Some(*value));
        let spell =
            |(hint, value): &(Hint, bool)| ["`", hint.key(), if *value { ": true`" } else { ": false`" }].concat();
        let title = ["Set ", &quote::series(lacking().map(spell), 4)].concat();
        self.edit(|finding| finding.help = [&title, ". ", &finding.help].concat().into())
            .suggest(title, |_| tool.set_annotations(lacking().map(|(hint, value)| (hint.key(), (*value).into()))))
    }
}
