//! Where rules put what they find.

mod draft;
mod site;

pub use draft::{Draft, evidence};
pub use site::Site;

use crate::analysis::Analysis;
use crate::model::Server;
use crate::prelude::*;
use crate::report::{Finding, Severity, Source};
use crate::rules::{self, Rule};
use crate::targets::{Construct, Impact, Ledger, Row, Table, TargetSet};
use crate::text::words::Words;

/// Past this many findings of one rule on one tool, more are counted but not listed.
const LISTED_PER_TOOL: usize = 100;

pub struct Sink<'a, 'v> {
    pub server: &'a Server<'v>,
    pub words: &'a Words,
    rule: &'static Rule,
    is_off: bool,
    chosen: TargetSet,
    table: Table,
    ledger: Ledger,
    findings: Vec<Finding>,
    /// The tool of the rule's latest findings, and how many there are in a row.
    streak: (Option<usize>, usize),
}

impl<'a, 'v> Sink<'a, 'v> {
    /// `analysis` has at least one server.
    pub fn new(analysis: &'a Analysis<'v>, chosen: TargetSet) -> Self {
        Self {
            server: &analysis.servers[0],
            words: &analysis.words,
            rule: rules::ALL[0],
            is_off: false,
            chosen,
            table: Table::new(),
            ledger: Ledger::new(&analysis.servers),
            findings: Vec::new(),
            streak: (None, 0),
        }
    }

    /// A rule that is off still runs, because verdicts must stay true.
    pub fn begin(&mut self, rule: &'static Rule, is_off: bool, server: &'a Server<'v>) -> &mut Self {
        (self.rule, self.is_off, self.server, self.streak) = (rule, is_off, server, (None, 0));
        self
    }

    pub fn finish(self) -> (Vec<Finding>, Vec<Source>, Ledger) {
        (self.findings, self.table.into_sources(), self.ledger)
    }

    pub fn chosen(&self) -> TargetSet {
        self.chosen
    }

    pub fn note(&mut self, site: Site, message: impl Into<String>) -> Draft<'_> {
        self.raise(Severity::Note, site, message)
    }

    pub fn warn(&mut self, site: Site, message: impl Into<String>) -> Draft<'_> {
        self.raise(Severity::Warning, site, message)
    }

    pub fn raise(&mut self, severity: Severity, site: Site, message: impl Into<String>) -> Draft<'_> {
        self.push(severity, site, |_| message.into())
    }

    /// Records what targets do with `construct`, and raises a finding if a chosen one minds it.
    /// `fact` says what is in the list; what follows from it comes from the tables.
    pub fn vendor(&mut self, construct: Construct, site: Site, fact: impl FnOnce() -> String) -> Draft<'_> {
        self.vendor_if(construct, site, |_| true, |_| fact())
    }

    /// As [`Self::vendor`], for the rows that `applies` picks by their limits or lists.
    pub fn vendor_if(
        &mut self,
        construct: Construct,
        site: Site,
        applies: impl FnMut(&Row) -> bool,
        fact: impl FnOnce(&Impact) -> String,
    ) -> Draft<'_> {
        let impact = self.consult(construct, site, applies);
        match impact.severity() {
            Some(severity) => self.push_impact(severity, site, &impact, fact),
            None => self.nothing(),
        }
    }

    /// Raises a finding whatever the targets, and names those that mind `construct`.
    pub fn general(&mut self, severity: Severity, construct: Construct, site: Site, fact: impl FnOnce() -> String) -> Draft<'_> {
        let impact = self.consult(construct, site, |_| true);
        self.push_impact(impact.severity().map_or(severity, |theirs| theirs.max(severity)), site, &impact, |_| fact())
    }

    /// As [`Self::general`], for what breaks a MUST of the protocol.
    pub fn breach(&mut self, construct: Construct, site: Site, fact: impl FnOnce() -> String) -> Draft<'_> {
        if !site.is_blind() {
            self.ledger.record_breach(self.server, site.tool());
        }
        self.general(Severity::Error, construct, site, fact)
    }

    /// Records the verdicts that `construct` leads to, without raising a finding.
    pub fn consult(&mut self, construct: Construct, site: Site, mut applies: impl FnMut(&Row) -> bool) -> Impact {
        debug_assert!(self.rule.constructs.contains(&construct), "{} does not declare {construct:?}", self.rule.id);
        let mut impact = Impact::default();
        if site.is_blind() {
            return impact;
        }
        for entry in self.table.rows(construct, self.server.revision).filter(|entry| applies(entry.row)) {
            self.ledger.record(self.server, site.tool(), entry);
            if self.chosen.has(entry.target) {
                impact.add(*entry);
            }
        }
        impact
    }

    fn push_impact(&mut self, severity: Severity, site: Site, impact: &Impact, fact: impl FnOnce(&Impact) -> String) -> Draft<'_> {
        let sources = if self.is_off { Vec::new() } else { self.table.cite(impact) };
        let message = |table: &mut Table| fact(impact) + table.consequence(impact);
        self.push(severity, site, message).edit(|finding| (finding.targets, finding.sources) = (impact.targets(), sources))
    }

    fn nothing(&self) -> Draft<'_> {
        Draft { finding: None, positions: self.server.positions, fixable: false }
    }

    fn push(&mut self, severity: Severity, site: Site, message: impl FnOnce(&mut Table) -> String) -> Draft<'_> {
        if self.is_off || site.is_blind() {
            return self.nothing();
        }
        let tool = site.tool().map(|tool| tool.index);
        self.streak = (tool, if self.streak.0 == tool { self.streak.1 + 1 } else { 1 });
        if let Some(last) = self.findings.last_mut().filter(|last| self.streak.1 > LISTED_PER_TOOL && last.severity == severity) {
            last.unlisted += 1;
            return self.nothing();
        }
        let positions = self.server.positions;
        self.findings.push(Finding {
            rule: self.rule.id.into(),
            severity,
            cause: draft::cause(self.rule.id, site.identity().wrapping_add((self.server.index as u64) << 20)),
            server: self.server.index,
            tool,
            pointer: site.pointer(),
            span: positions.span(site.extent().unwrap_or(self.server.listing.start)),
            message: message(&mut self.table),
            help: self.rule.help.into(),
            evidence: Vec::new(),
            targets: Vec::new(),
            sources: Vec::new(),
            related: Vec::new(),
            fix: None,
            unlisted: 0,
        });
        let fixable = site.is_addressable() && !site.tool().is_some_and(|tool| tool.is_abridged);
        Draft { finding: self.findings.last_mut(), positions, fixable }
    }
}
