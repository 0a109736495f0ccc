//! Runs every rule on everything.

use super::{ALL, Check, Rule};
use crate::analysis::Analysis;
use crate::model::{Server, Tool};
use crate::prelude::*;
use crate::report::Finding;
use crate::sink::Sink;
use crate::targets::{Ledger, TargetSet};
use crate::{Options, parallel};

/// A rule, and whether the settings switch it off.
type Setting = (&'static Rule, bool);

/// The findings come tool by tool, and then those of the rules that see whole lists.
pub(crate) fn run(analysis: &Analysis, options: &Options, chosen: TargetSet) -> (Vec<Finding>, Ledger) {
    let rules: Vec<Setting> = ALL.iter().map(|rule| (*rule, options.off.iter().any(|id| id == rule.id))).collect();
    let servers = &analysis.servers;
    let mut tools: Vec<_> = analysis.tools().collect();
    let (on_lists, mut parts) = parallel::join(
        || on_lists(servers, &rules, Sink::new(analysis, chosen)),
        || {
            parallel::in_stretches(&mut tools, &|tools| {
                on_tools(tools, &rules, Sink::new(analysis, chosen).expecting(tools.len()))
            })
        },
    );
    parts.push(on_lists);
    let total: usize = parts.iter().map(|(findings, _)| findings.len()).sum();
    let (mut findings, mut ledger) = parts.remove(0);
    findings.reserve_exact(total - findings.len());
    for (mut more, verdicts) in parts {
        findings.append(&mut more);
        ledger.absorb(&verdicts);
    }
    (findings, ledger)
}

fn on_tools<'a, 'v>(
    tools: &[(&'a Server<'v>, &'a Tool<'v>)],
    rules: &[Setting],
    mut sink: Sink<'a, 'v>,
) -> (Vec<Finding>, Ledger) {
    for &(server, tool) in tools {
        for &(rule, is_off) in rules {
            if let Check::Tool(check) = rule.check {
                check(tool, sink.begin(rule, is_off, server));
            }
        }
    }
    sink.finish()
}

fn on_lists<'a, 'v>(servers: &'a [Server<'v>], rules: &[Setting], mut sink: Sink<'a, 'v>) -> (Vec<Finding>, Ledger) {
    for server in servers {
        for &(rule, is_off) in rules {
            match rule.check {
                Check::Server(check) => check(server, sink.begin(rule, is_off, server)),
                Check::Together(check) if server.index == 0 => check(servers, sink.begin(rule, is_off, server)),
                _ => {}
            }
        }
    }
    sink.finish()
}
