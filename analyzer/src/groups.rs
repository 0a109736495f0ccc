//! Findings in the order and grouping that every view shows them.

use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::report::{Report, Severity};
use crate::{rules, sort};

/// One rule's findings of one severity.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Group {
    pub rule: String,
    pub title: String,
    /// Advice that holds for all its findings.
    pub help: String,
    pub severity: Severity,
    /// Indexes into the report's findings. One edit mends all those of an inner list.
    pub causes: Vec<Vec<usize>>,
    pub places: usize,
}

/// Gravest first, and then in the registry's order, which puts safety before style.
pub fn of(report: &Report) -> Vec<Group> {
    let mut groups = Vec::<Group>::new();
    let (mut by_rule, mut by_cause) = (HashMap::new(), HashMap::new());
    for (index, finding) in report.findings.iter().enumerate() {
        let at = *by_rule.entry((&*finding.rule, finding.severity as u8)).or_insert_with(|| {
            let (title, help) =
                rules::find(&finding.rule).map(|rule| (rule.title.into(), rule.help.into())).unwrap_or_default();
            groups.push(Group {
                rule: finding.rule.to_string(),
                title,
                help,
                severity: finding.severity,
                causes: Vec::new(),
                places: 0,
            });
            groups.len() - 1
        });
        let group = &mut groups[at];
        let cause = *by_cause.entry((at, &*finding.cause)).or_insert_with(|| {
            group.causes.push(Vec::new());
            group.causes.len() - 1
        });
        group.causes[cause].push(index);
        group.places += 1 + finding.unlisted;
    }
    groups.iter_mut().for_each(|group| sort::by_rank(&mut group.causes, |places| u64::MAX - places.len() as u64));
    let registered = |group: &Group| rules::ALL.iter().position(|rule| rule.id == group.rule).unwrap_or(0) as u64;
    sort::by_rank(&mut groups, |group| (2 - group.severity as u64) << 32 | registered(group));
    groups
}
