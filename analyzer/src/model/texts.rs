//! Every piece of prose in a tool that reaches the model.

use super::Tool;
use crate::prelude::*;
use crate::schema::{Keyword, Node, Schema};
use crate::sink::Site;
use crate::text::cues::Cues;
use crate::text::quote::Quote;

pub struct Text<'v> {
    pub words: Quote<'v>,
    pub cues: Cues,
    /// The input's node that it describes, or `None` for the tool's own description.
    node: Option<u32>,
}

pub(super) fn read<'v>(tool: &'v crate::json::Value<'v>, input: &Schema<'v>) -> Vec<Text<'v>> {
    let inner = input.with(Keyword::Description).map(|node| (node.get(Keyword::Description), Some(node.index)));
    let all = [(tool.get("description"), None)].into_iter().chain(inner);
    let mut texts = Vec::with_capacity(input.nodes.len());
    texts.extend(
        all.filter_map(|(value, node)| Some(Text { cues: Cues::of(value?.as_str()?), words: Quote::of(value?), node })),
    );
    texts
}

impl<'v> Tool<'v> {
    pub fn site_of<'s>(&'s self, text: &Text) -> Site<'s, 'v> {
        match text.node {
            Some(node) => self.at_keyword(&self.input, &self.input.nodes[node as usize], Keyword::Description),
            None => self.at("/description"),
        }
    }

    /// The properties whose description has `cue`, with that description.
    pub fn properties_with(&self, cue: Cues) -> impl Iterator<Item = (&Node<'v>, &Quote<'v>)> {
        let described = self
            .texts
            .iter()
            .filter(move |text| text.cues.has(cue))
            .filter_map(|text| Some((&self.input.nodes[text.node? as usize], &text.words)));
        described.filter(|(node, _)| node.property().is_some() && node.is_used)
    }
}
