//! The Wording view of one server: lookalike pairs, a map of its tools, the study's figures and a score.

use serde::{Deserialize, Serialize};

use super::score::{self, Score};
use crate::analysis::{Analysis, analyse};
use crate::collisions::{self, Likeness};
use crate::model::{Server, Tool};
use crate::prelude::*;
use crate::report::EffectKind;
use crate::study::baselines::Chart;
use crate::text::quote;
use crate::text::tokens::Token;
use crate::{Input, Options, Refusal, study};

pub const LIMIT_OF_WORDING: &str = "Wording cannot show every collision. Two tools can fit one request while \
    sharing hardly a word, as an analyze_job_description and a score_resume would. Only a trial with a model finds those.";
const SHOWN_WORDS: usize = 80;

#[derive(Debug, Serialize, Deserialize)]
pub struct Overview {
    pub pairs: Vec<Pair>,
    pub map: Vec<MapRow>,
    pub charts: Vec<Chart>,
    pub domain_words: Vec<String>,
    /// The study's clusters: a stem, and the tools that share it.
    pub clusters: Vec<(String, Vec<String>)>,
    pub tools: Vec<ToolFigures>,
    pub score: Option<Score>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Pair {
    pub verdict: String,
    pub sides: [Side; 2],
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Side {
    pub server: usize,
    pub tool: usize,
    /// The description in pieces. A word is `Some(true)` if the other tool lacks it.
    pub pieces: Vec<(String, Option<bool>)>,
}

/// The tools that act on one thing: those that read, add, change and destroy it, and the rest.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct MapRow {
    pub subject: String,
    /// Each tool's index, and whether it has a lookalike.
    pub cells: [Vec<(usize, bool)>; 5],
}

/// The study's figures for one tool, as text: its three shares, leaves, depth and decision depth.
pub type ToolFigures = [String; 6];

pub fn overview(inputs: &[Input], options: &Options, server: usize) -> Result<Overview, Refusal> {
    analyse(inputs, options, |analysis| {
        let server = &analysis.servers[server.min(analysis.servers.len() - 1)];
        let report = analysis.report(&options.only_for("mcp"))?;
        let findings: Vec<_> = report.findings.iter().filter(|finding| finding.server == server.index).collect();
        let study = study::of(server);
        let mut found: Vec<_> =
            analysis.collisions().iter().filter(|pair| [pair.first.0, pair.second.0].contains(&server.index)).collect();
        crate::sort::by_rank(&mut found, |pair| 2 - pair.likeness as u64);
        let percent =
            |share: Option<f64>| share.map_or("–".into(), |share| format!("{}%", (share * 100.0 + 0.5) as u32));
        let if_readable = |share: Option<f64>| percent(share.filter(|_| study.server.measurable));
        let figures = |study::ToolMetrics { shares, shape, .. }: &study::ToolMetrics| {
            let [leaves, depth, decisions] =
                [shape.leaves, shape.depth, shape.decision_depth].map(|number| number.to_string());
            [
                if_readable(shares.distinctive_share),
                if_readable(shares.domain_stripped_share),
                percent(shares.name_share),
                leaves,
                depth,
                decisions,
            ]
        };
        let clusters = study.clusters.iter().filter(|_| study.server.measurable);
        Ok(Overview {
            pairs: found.iter().map(|collision| pair(analysis, collision)).collect(),
            map: map(analysis, server),
            charts: study.charts(),
            tools: study.tools.iter().map(figures).collect(),
            clusters: clusters.map(|cluster| (cluster.stem.clone(), cluster.tools.clone())).collect(),
            domain_words: study.server.domain_stems.clone(),
            score: score::estimate(server, &findings, &analysis.words),
        })
    })
}

fn pair(analysis: &Analysis, collision: &collisions::Collision) -> Pair {
    let tool = |(server, tool): (usize, usize)| &analysis.servers[server].tools[tool];
    let side = |(server, index), other: &Tool| {
        let own = tool((server, index));
        let senses = |tool: &Tool, token: &Token| analysis.words.sense(token.word, tool.wording.language());
        let theirs: HashSet<_> =
            other.wording.description_tokens().iter().take(1000).filter_map(|token| senses(other, token)).collect();
        let (mut pieces, mut at) = (Vec::new(), 0);
        // The pairs of a script without spaces overlap.
        for token in own.wording.description_tokens().iter().take(SHOWN_WORDS) {
            let range = token.range().start.max(at)..token.range().end;
            pieces.push((quote::clipped(&own.description[at..range.start], 20), None));
            pieces.push((
                quote::clipped(&own.description[range.clone()], 60),
                senses(own, token).map(|sense| !theirs.contains(&sense)),
            ));
            at = range.end;
        }
        pieces.push((quote::clipped(&own.description[at..], 2), None));
        Side { server, tool: index, pieces }
    };
    let verdict = match collision.likeness {
        Likeness::Same => "Nothing tells them apart",
        Likeness::Close => "Alike, with a few words of their own",
        Likeness::Apart => "Alike, but told apart by their output, their direction or a pointer to each other",
    };
    Pair {
        verdict: verdict.into(),
        sides: [side(collision.first, tool(collision.second)), side(collision.second, tool(collision.first))],
    }
}

fn map(analysis: &Analysis, server: &Server) -> Vec<MapRow> {
    let words = &analysis.words;
    let brand = collisions::brand(server);
    let confusable = analysis.collisions().iter().filter(|pair| pair.is_confusable());
    let colliding: HashSet<_> = confusable.flat_map(|pair| [pair.first, pair.second]).collect();
    let (mut rows, mut by_subject) = (Vec::<MapRow>::new(), HashMap::new());
    for tool in &server.tools {
        let is_verb =
            |token: &Token| {
                words[token.word].meaning.verb.zip(tool.effect.verb).is_some_and(|(own, settled)| {
                    own.act == settled.act && own.form == crate::effect::lexicon::Form::Base
                })
            };
        let nouns = tool.wording.name_tokens().iter().filter(|token| !is_verb(token));
        let nouns: Vec<_> =
            nouns.filter_map(|token| Some((words.sense(token.word, tool.wording.language())?, token))).collect();
        let subject = nouns.iter().find(|(sense, _)| !brand.contains(sense)).or(nouns.last());
        let row = *by_subject.entry(subject.map(|(sense, _)| *sense)).or_insert_with(|| {
            rows.push(MapRow {
                subject: subject.map_or("other".into(), |(_, token)| quote::clipped(&words[token.word].text, 30)),
                ..MapRow::default()
            });
            rows.len() - 1
        });
        let column = [EffectKind::Read, EffectKind::Add, EffectKind::Modify, EffectKind::Destroy]
            .iter()
            .position(|kind| *kind == tool.effect.kind);
        rows[row].cells[column.unwrap_or(4)].push((tool.index, colliding.contains(&(server.index, tool.index))));
    }
    crate::sort::by_rank(&mut rows, |row| u64::MAX - row.cells.iter().map(Vec::len).sum::<usize>() as u64);
    rows
}
