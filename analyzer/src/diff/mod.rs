//! What changed between two releases of a list, and whether it breaks callers.

mod schemas;
mod unions;

use serde::{Deserialize, Serialize};

use crate::analysis::analyse;
use crate::json::Layout;
use crate::model::{Hint, Tool};
use crate::prelude::*;
use crate::report::{Notice, Report, Severity};
use crate::text::quote;
use crate::{Input, Options, Refusal};

#[derive(Debug, Serialize, Deserialize)]
pub struct Diff {
    pub version: u32,
    /// Breaking ones first.
    pub changes: Vec<Change>,
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub breaking: bool,
    pub kind: Cow<'static, str>,
    /// The tool's new name, or its old one if it was removed. Null for a finding about the whole list.
    pub tool: Option<String>,
    /// Inside the new tool, or the old one for what was removed.
    pub pointer: String,
    pub message: String,
}

impl Change {
    pub fn label(&self) -> &'static str {
        match self.kind.starts_with("finding-") {
            _ if self.breaking => "breaking",
            true => "finding",
            false => "no break",
        }
    }
}

impl Diff {
    pub fn summary(&self) -> String {
        match (self.changes.len(), self.changes.iter().filter(|change| change.breaking).count()) {
            (0, _) => "Nothing changed.".into(),
            (all, 0) => format!("{}, and none breaks callers.", quote::count(all, "change")),
            (all, breaking) => format!(
                "{}, of which {breaking} break{} callers.",
                quote::count(all, "change"),
                if breaking == 1 { "s" } else { "" }
            ),
        }
    }
}

/// Collects the changes to one tool.
struct Log<'c> {
    changes: &'c mut Vec<Change>,
    tool: &'c str,
}

impl Log<'_> {
    fn add(&mut self, breaking: bool, kind: &'static str, pointer: impl Into<String>, message: String) {
        self.changes.push(Change {
            breaking,
            kind: kind.into(),
            tool: Some(quote::clipped(self.tool, 256)),
            pointer: pointer.into(),
            message,
        });
    }
}

pub fn diff(old: &Input, new: &Input, options: &Options) -> Result<Diff, Refusal> {
    analyse(core::slice::from_ref(old), options, |before| {
        analyse(core::slice::from_ref(new), options, |after| {
            let reports = [before.report(options)?, after.report(options)?];
            let [old_tools, new_tools] = [&before.servers, &after.servers]
                .map(|servers| servers.iter().flat_map(|server| &server.tools).collect::<Vec<_>>());
            let (mut changes, mut renamed) = (Vec::new(), HashMap::new());
            for pair in paired(&old_tools, &new_tools) {
                let mut log = Log { changes: &mut changes, tool: pair[1].or(pair[0]).map_or("", |tool| tool.name) };
                match pair {
                    [Some(old), Some(new)] => {
                        renamed.insert(old.name, new.name);
                        compare(old, new, &mut log);
                    }
                    [Some(_), None] if reports[1].complete => {
                        log.add(true, "tool-removed", "", "The tool was removed.".into())
                    }
                    [None, Some(_)] if reports[0].complete => {
                        log.add(false, "tool-added", "", "The tool is new.".into())
                    }
                    _ => {}
                }
            }
            let is_whole = reports.iter().all(|report| report.complete);
            if is_whole {
                changes.extend(findings_changed(&reports, &renamed));
            }
            crate::sort::by_rank(&mut changes, |change| (!change.breaking).into());
            let message =
                "One of the lists is incomplete, so only the tools that both show in full were compared.".into();
            Ok(Diff {
                version: 1,
                changes,
                notices: Vec::from_iter((!is_whole).then(|| Notice { code: "incomplete".into(), message })),
            })
        })
    })
}

/// By name, and what is left by an equal description or an equal, non-trivial input.
fn paired<'t, 'v>(old: &[&'t Tool<'v>], new: &[&'t Tool<'v>]) -> Vec<[Option<&'t Tool<'v>>; 2]> {
    let keys: [fn(&Tool) -> Option<String>; 3] = [
        |tool| Some(tool.name.into()),
        |tool| Some(tool.description.trim().into()).filter(|text: &String| !text.is_empty()),
        |tool| {
            tool.input
                .parameters()
                .nth(1)
                .and(tool.input.root())
                .map(|root| format!("{:?}{}", tool.effect.kind, root.value.print(Layout::Canonical)))
        },
    ];
    let (mut partners, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for key in keys {
        let mut waiting = HashMap::<_, Vec<_>>::new();
        for (index, tool) in old.iter().enumerate().rev().filter(|(index, _)| !is_taken[*index]) {
            key(tool).into_iter().for_each(|key| waiting.entry(key).or_default().push(index));
        }
        for (partner, tool) in partners.iter_mut().zip(new).filter(|(partner, _)| partner.is_none()) {
            *partner = key(tool).and_then(|key| waiting.get_mut(&key)?.pop());
            partner.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    let removed = old.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(tool, _)| [Some(*tool), None]);
    removed
        .chain(partners.into_iter().zip(new).map(|(partner, tool)| [partner.map(|index| old[index]), Some(*tool)]))
        .collect()
}

fn compare<'v>(old: &Tool<'v>, new: &Tool<'v>, log: &mut Log) {
    if old.name != new.name {
        log.add(
            true,
            "tool-renamed",
            "/name",
            format!("It was called {}. Calls and approvals under that name no longer apply.", old.label()),
        );
    }
    if old.is_abridged || new.is_abridged {
        return;
    }
    if old.description != new.description {
        log.add(
            false,
            "description-changed",
            "/description",
            "The description was reworded, which can change when a model picks the tool.".into(),
        );
    }
    for hint in Hint::ALL {
        let [was, is] = [old, new].map(|tool| tool.hints.get(hint).unwrap_or(hint.default_value()));
        if hint == Hint::ReadOnly && was && !is {
            log.add(
                true,
                "no-longer-read-only",
                hint.pointer(),
                "It is no longer read-only, and users may have approved it for good while it was.".into(),
            );
        } else if was != is {
            let [was, is] = [(old, was), (new, is)].map(|(tool, value)| {
                if tool.hints.get(hint).is_some() { value.to_string() } else { format!("unset ({value} by default)") }
            });
            log.add(false, "hint-changed", hint.pointer(), format!("`{}` changed from {was} to {is}.", hint.key()));
        }
    }
    schemas::compare(&old.input, &new.input, log);
    match (old.output.root(), new.output.root()) {
        (Some(_), None) => log.add(true, "output-removed", "/outputSchema", "The output schema was removed.".into()),
        (None, Some(_)) => log.add(false, "output-added", "/outputSchema", "It now has an output schema.".into()),
        _ => schemas::compare(&old.output, &new.output, log),
    }
}

fn findings_changed(reports: &[Report; 2], renamed: &HashMap<&str, &str>) -> Vec<Change> {
    let [before, after] = [0, 1].map(|side| {
        let loud = reports[side].findings.iter().filter(|finding| finding.severity > Severity::Note);
        let keyed = loud.map(|finding| {
            let name = reports[side].tool_of(finding).map(|tool| &*tool.name);
            (
                (
                    &*finding.rule,
                    name.map(|name| renamed.get(name).filter(|_| side == 0).unwrap_or(&name).to_string()),
                    &*finding.pointer,
                ),
                finding,
            )
        });
        keyed.collect::<Vec<_>>()
    });
    let mut changes = Vec::new();
    for (ours, theirs, kind, word) in
        [(&after, &before, "finding-gained", "New"), (&before, &after, "finding-lost", "Mended")]
    {
        let known: HashSet<_> = theirs.iter().map(|(key, _)| key).collect();
        changes.extend(ours.iter().filter(|(key, _)| !known.contains(key)).map(|((rule, tool, pointer), finding)| {
            Change {
                breaking: false,
                kind: kind.into(),
                tool: tool.clone(),
                pointer: pointer.to_string(),
                message: format!("{word} {} `{rule}`: {}", finding.severity.as_str(), finding.message),
            }
        }));
    }
    changes
}
