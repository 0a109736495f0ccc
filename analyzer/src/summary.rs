//! The verdict in plain words.

use crate::prelude::*;
use crate::report::{Finding, Report, Severity, Summary, Verdict};
use crate::rules;
use crate::targets::{Target, TargetSet};
use crate::text::quote::{count, series};

pub fn of(report: &Report, chosen: TargetSet) -> Summary {
    let total = |severity| {
        report.findings.iter().filter(|found| found.severity == severity).map(|found| 1 + found.unlisted).sum()
    };
    let [lies, doubts] = about_hints(report);
    let mut summary = Summary {
        sentences: [lies, about_targets(report, chosen), doubts].concat(),
        errors: total(Severity::Error),
        warnings: total(Severity::Warning),
        notes: total(Severity::Note),
        dismissed: report.dismissed.iter().map(|dismissed| 1 + dismissed.finding.unlisted).sum(),
    };
    if summary.sentences.is_empty() {
        let is_empty = report.servers.iter().all(|server| server.tools.is_empty());
        summary.sentences.push(match (summary.errors, summary.warnings) {
            (0, _) if is_empty => "The list has no tools.".into(),
            (0, 0) if report.complete => "Nothing here needs changing.".into(),
            (0, 0) => "Nothing in the part that was read needs changing.".into(),
            (0, _) => format!("No hint contradicts its tool. Look first at: {}.", first_concern(report)),
            (errors, _) => {
                format!("The list has {} to mend. Look first at: {}.", count(errors, "error"), first_concern(report))
            }
        });
    }
    summary
}

/// The title of the rule that the views show first.
fn first_concern(report: &Report) -> String {
    let gravest = report.findings.chunk_by(|a, b| a.severity == b.severity).next().unwrap_or(&[]);
    let raised: HashSet<_> = gravest.iter().map(|finding| &*finding.rule).collect();
    let title = rules::ALL.iter().find(|rule| raised.contains(rule.id)).map_or("", |rule| rule.title);
    let (initial, rest) = title.split_at_checked(1).unwrap_or_default();
    initial.to_ascii_lowercase() + rest
}

/// About the hints that switch a prompt off wrongly, and about those that only leave one on. Two sentences at most.
fn about_hints(report: &Report) -> [Vec<String>; 2] {
    let raised = |rule: &'static str| {
        let counts = move |found: &&Finding| {
            found.severity > Severity::Note && found.rule.strip_prefix("annotations/") == Some(rule)
        };
        report.findings.iter().filter(counts).filter_map(|found| report.tool_of(found))
    };
    let (mut deleting, mut writing, mut understated) = (0, 0, 0);
    for tool in raised("read-only-but-writes").chain(raised("non-destructive-but-destroys")) {
        match (tool.runs_unasked.is_empty(), tool.effect.kind.can_destroy()) {
            (false, true) => deleting += 1,
            (false, false) => writing += 1,
            (true, _) => understated += 1,
        }
    }
    let sentences = [
        (deleting, "can delete data without asking", "can delete data without asking"),
        (writing, "can change data without asking", "can change data without asking"),
        (understated, "can destroy data but is marked as harmless", "can destroy data but are marked as harmless"),
        (
            raised("read-marked-as-write").count(),
            "only reads but is marked as writing",
            "only read but are marked as writing",
        ),
        (
            raised("missing").count(),
            "does not say whether it is safe to run",
            "do not say whether they are safe to run",
        ),
    ];
    let say = |(tools, one, many): (usize, &str, &str)| {
        format!("{} {}.", count(tools, "tool"), if tools == 1 { one } else { many })
    };
    let mut lies: Vec<_> = sentences.into_iter().filter(|(tools, ..)| *tools > 0).take(2).map(say).collect();
    let doubts = lies.split_off([deleting, writing, understated].iter().filter(|tools| **tools > 0).count().min(2));
    [lies, doubts]
}

fn about_targets(report: &Report, chosen: TargetSet) -> Vec<String> {
    let say = |verdict, one: &str, many: &str| {
        let with_verdict = |target: &Target| *target != Target::Mcp && report.verdicts.get(*target) == verdict;
        let mut targets: Vec<_> = chosen.iter().filter(with_verdict).collect();
        crate::sort::by_rank(&mut targets, |target| (target.kind() != crate::targets::Kind::Client).into());
        let names = series(targets.iter().map(|target| target.name()), 3);
        (!targets.is_empty()).then(|| format!("{names} {}.", if targets.len() == 1 { one } else { many }))
    };
    let refusals = say(Verdict::Rejected, "refuses this list", "refuse this list");
    refusals.into_iter().chain(say(Verdict::ToolsDropped, "leaves tools out", "leave tools out")).collect()
}

impl Report {
    /// "5 tools: 2 errors, 1 warning, 0 notes."
    #[doc(hidden)]
    pub fn totals(&self) -> String {
        let summary = &self.summary;
        let tools = count(self.servers.iter().map(|server| server.tools.len()).sum(), "tool");
        let found = [(summary.errors, "error"), (summary.warnings, "warning"), (summary.notes, "note")]
            .map(|(total, noun)| count(total, noun));
        let dismissed =
            if summary.dismissed > 0 { format!(", {} dismissed", summary.dismissed) } else { String::new() };
        format!("{tools}: {}{dismissed}.", found.join(", "))
    }
}
