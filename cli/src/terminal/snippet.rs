//! The lines of a paste around a finding, cut to a width that a terminal can show.

use std::ops::Range;

use toolvet_analyzer::report::Span;
use toolvet_analyzer::text::quote;

/// How many characters are kept on either side of a mark in a long line.
const CONTEXT: usize = 36;
const LONGEST_MARK: usize = 72;

pub struct Lines<'a>(Vec<&'a str>);

/// One line, or the part of it that matters.
pub struct Excerpt {
    pub line: usize,
    pub text: String,
    pub mark: Range<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a str) -> Self {
        Self(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).collect())
    }

    pub fn excerpt(&self, span: Span) -> Option<Excerpt> {
        let line = *self.0.get((span.line as usize).checked_sub(1)?)?;
        let start = offset_of(line, span.column.saturating_sub(1));
        let units = if span.end_line == span.line { span.end_column.saturating_sub(span.column) } else { u32::MAX };
        let end = start + offset_of(&line[start..], units.min(LONGEST_MARK as u32));
        let before = line[..start].trim_start();
        let kept = before.char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at);
        let mut text = [if kept > 0 { "…" } else { "" }, &quote::clipped(&before[kept..], usize::MAX)].concat();
        let mark_start = text.len();
        text += &quote::clipped(&line[start..end], usize::MAX);
        let mark = mark_start..text.len();
        text += &quote::clipped(&line[end..], CONTEXT);
        Some(Excerpt { line: span.line as usize, text: text.replace("##[", "##("), mark })
    }
}

fn offset_of(line: &str, units: u32) -> usize {
    if line.as_bytes().get(..units as usize).is_some_and(<[u8]>::is_ascii) {
        return units as usize;
    }
    let mut seen = 0;
    let is_past = |character: char| {
        seen += character.len_utf16();
        seen > units as usize
    };
    line.find(is_past).unwrap_or(line.len())
}
