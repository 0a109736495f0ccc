//! The pieces of prose in a tool that reach the model and have any cue.

use super::Tool;
use crate::json::Value;
use crate::prelude::*;
use crate::schema::{Keyword, Node, Schema};
use crate::sink::Site;
use crate::text::Quote;
use crate::text::cues::Cues;

pub(crate) struct Text<'v> {
    pub words: Quote<'v>,
    pub cues: Cues,
    /// The input's node that it describes, or `None` for the tool's own description.
    node: Option<u32>,
}

pub(super) fn read<'v>(tool: &'v Value<'v>, input: &Schema<'v>) -> Vec<Text<'v>> {
    let inner = input.with(Keyword::Description).map(|node| (node.get(Keyword::Description), Some(node.index)));
    let all = [(tool.get("description"), None)].into_iter().chain(inner);
    let text = |(value, node): (Option<&'v Value<'v>>, _)| {
        let cues = Cues::of(value?.as_str()?);
        (cues != Cues::default()).then_some(Text { cues, words: Quote::of(value?), node })
    };
    all.filter_map(text).collect()
}

impl<'v> Tool<'v> {
    pub(crate) fn site_of<'s>(&'s self, text: &Text) -> Site<'s, 'v> {
        match text.node {
            Some(node) => self.at_keyword(&self.input, &self.input.nodes[node as usize], Keyword::Description),
            None => self.at("/description"),
        }
    }

    /// The properties whose description has `cue`, with that description.
    pub(crate) fn properties_with(&self, cue: Cues) -> impl Iterator<Item = (&Node<'v>, &Quote<'v>)> {
        let described = self
            .texts
            .iter()
            .filter(move |text| text.cues.has(cue))
            .filter_map(|text| Some((&self.input.nodes[text.node? as usize], &text.words)));
        described.filter(|(node, _)| node.property().is_some() && node.is_used)
    }
}
