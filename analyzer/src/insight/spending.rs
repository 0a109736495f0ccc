//! Where the tokens go, and how the totals stand against each client's limits.

use serde::{Deserialize, Serialize};

use crate::analysis::analyse;
use crate::model::Tool;
use crate::prelude::*;
use crate::report::Target;
use crate::targets::{Construct, TargetSet, tables};
use crate::{Input, Options, Refusal, cost};

#[derive(Debug, Serialize, Deserialize)]
pub struct Spending {
    pub total: usize,
    /// Dearest first.
    pub tools: Vec<ToolCost>,
    /// Each cause of waste, with its tokens.
    pub waste: Vec<(String, usize)>,
    /// Each target's limit on the number of tools, with any doubt about it.
    pub limits: Vec<(Target, usize, String)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ToolCost {
    pub server: usize,
    pub tool: usize,
    pub tokens: usize,
    pub description: usize,
    pub wasted: usize,
}

pub fn spending(inputs: &[Input], options: &Options) -> Result<Spending, Refusal> {
    let chosen = options.chosen_targets()?.with(TargetSet::defaults());
    analyse(inputs, options, |analysis| {
        let (mut tools, mut waste) = (Vec::new(), [0; 3]);
        for server in &analysis.servers {
            waste[2] += cost::boilerplate(server).iter().map(cost::Boilerplate::wasted_bytes).sum::<usize>();
            for tool in &server.tools {
                let [unused, artefacts] = wasted_bytes(tool);
                (waste[0], waste[1]) = (waste[0] + unused, waste[1] + artefacts);
                let (description, wasted) =
                    (cost::estimate(tool.description.len()), cost::estimate(unused + artefacts));
                tools.push(ToolCost {
                    server: server.index,
                    tool: tool.index,
                    tokens: tool.tokens,
                    description,
                    wasted,
                });
            }
        }
        crate::sort::by_rank(&mut tools, |tool| u64::MAX - tool.tokens as u64);
        let causes =
            ["Definitions that nothing references", "Generator artefacts", "Sentences repeated from tool to tool"];
        let counted = TargetSet::all()
            .iter()
            .filter(|target| chosen.has(*target) || target.kind() == crate::targets::Kind::Client);
        let rows = counted.flat_map(|target| {
            tables::rows(target).filter(|row| row.construct == Construct::ToolCount).map(move |row| (target, row))
        });
        Ok(Spending {
            total: tools.iter().map(|tool| tool.tokens).sum(),
            tools,
            waste: causes
                .into_iter()
                .zip(waste)
                .filter(|(_, bytes)| *bytes > 0)
                .map(|(cause, bytes)| (cause.into(), cost::estimate(bytes)))
                .collect(),
            limits: rows.map(|(target, row)| (target, row.limit, row.strength.label().into())).collect(),
        })
    })
}

fn wasted_bytes(tool: &Tool) -> [usize; 2] {
    let unused = cost::unused_definitions(&tool.input).map(cost::definition_size).sum();
    [unused, cost::artefacts(&tool.input).map(|(_, member)| member.size()).sum()]
}
