//! Layers that terminals, logs and documents put around a list. Each peeler returns `None` if its layer is absent.

use super::excerpt::Excerpt;
use crate::prelude::*;

pub type Peeler = fn(&str) -> Option<Excerpt>;

/// Stacks of layers, outermost first, in the order they are tried.
pub const STACKS: [&[Peeler]; 8] = [
    &[terminal_noise, event_stream],
    &[terminal_noise, line_prefixes, event_stream],
    &[truncation_mark],
    &[html_entities],
    &[curly_quotes],
    &[stray_escapes],
    &[chunk_sizes, event_stream],
    &[terminal_noise, hard_wraps, event_stream],
];

/// Copies `text`, asking `swap` at each byte in `starts` for a length to remove and what to put there.
fn replacing(text: &str, starts: &[u8], swap: impl Fn(&str) -> Option<(usize, &str)>) -> Option<Excerpt> {
    let (mut excerpt, mut copied) = (Excerpt::default(), 0);
    for (at, _) in text.bytes().enumerate().filter(|(_, byte)| starts.contains(byte)) {
        if let Some((length, replacement)) = (at >= copied).then(|| swap(&text[at..])).flatten() {
            excerpt.copy(text, copied..at);
            excerpt.push(replacement, at, length);
            copied = at + length;
        }
    }
    (copied > 0).then(|| {
        excerpt.copy(text, copied..text.len());
        excerpt
    })
}

fn swapping(text: &str, pairs: &[(&str, &'static str)]) -> Option<Excerpt> {
    let starts: Vec<u8> = pairs.iter().filter_map(|(from, _)| from.bytes().next()).collect();
    replacing(text, &starts, |rest| {
        pairs.iter().find(|(from, _)| rest.starts_with(from)).map(|(from, to)| (from.len(), *to))
    })
}

/// Copies each line, with its ending, from the offset that `keep_from` gives.
fn trimming_lines(text: &str, mut keep_from: impl FnMut(&str) -> usize) -> Excerpt {
    let (mut excerpt, mut start) = (Excerpt::default(), 0);
    while start < text.len() {
        let rest = &text[start..];
        let end = rest.find(['\n', '\r']).map_or(rest.len(), |at| at + 1 + usize::from(rest[at..].starts_with("\r\n")));
        excerpt.copy(text, start + keep_from(&rest[..end])..start + end);
        start += end;
    }
    excerpt
}

/// Colour codes, and the `{ [512 bytes data]` that `curl -v` writes into the middle of a body.
fn terminal_noise(text: &str) -> Option<Excerpt> {
    replacing(text, b"\x1b{}", |rest| {
        let after = match rest.strip_prefix("\x1b[") {
            Some(code) => {
                code.trim_start_matches(|c| matches!(c, '0'..='?')).strip_prefix(|c: char| c.is_ascii_alphabetic())?
            }
            None => {
                let count = rest[1..].strip_prefix(" [")?.trim_start_matches(|c: char| c.is_ascii_digit());
                let line_end = count.strip_prefix(" bytes data]")?;
                line_end.strip_prefix('\r').unwrap_or(line_end).strip_prefix('\n')?
            }
        };
        Some((rest.len() - after.len(), ""))
    })
}

/// Server-Sent Events: `data` lines join, and other fields and comments may stand between them.
fn event_stream(text: &str) -> Option<Excerpt> {
    memchr::memmem::find(text.as_bytes(), b"data:")?;
    let mut has_data = false;
    let excerpt = trimming_lines(text, |line| {
        let field = line.trim_start_matches('\u{feff}');
        if let Some(data) = field.strip_prefix("data:") {
            has_data = true;
            return line.len() - data.len();
        }
        let is_other_field = [":", "event:", "id:", "retry:"].iter().any(|name| field.starts_with(name));
        if is_other_field || field.trim_end() == "data" { line.len() } else { 0 }
    });
    has_data.then_some(excerpt)
}

/// Timestamps, levels, quote marks and line numbers at the start of each line.
fn line_prefixes(text: &str) -> Option<Excerpt> {
    let excerpt = trimming_lines(text, |line| {
        let mut rest = line;
        while let Some(after) = strip_prefix_word(rest, rest.len() == line.len()) {
            rest = after;
        }
        line.len() - rest.len()
    });
    (excerpt.text.len() < text.len()).then_some(excerpt)
}

fn strip_prefix_word(line: &str, first: bool) -> Option<&str> {
    const MARKS: [&str; 13] =
        [">", ">>", ">>>", "<", "|", "│", "+", "INFO", "DEBUG", "WARN", "TRACE", "stdout", "stderr"];
    let start = line.trim_start_matches(' ');
    let is_label = |c: char| c.is_ascii_alphanumeric() || "-_:.,+/ ".contains(c);
    let end = match start.strip_prefix('[') {
        Some(inner) if inner.starts_with(char::is_alphanumeric) => inner.find(|c| !is_label(c))? + 2,
        _ => start.find([' ', '\t', '\n', '\r'])?,
    };
    let (word, after) = start.split_at_checked(end)?;
    let numeric = word.starts_with(|c: char| c.is_ascii_digit()) && word.chars().all(is_label) && !word.ends_with(',');
    let is_prefix = MARKS.contains(&word.trim_end_matches(':'))
        || (word.starts_with('[') && word.ends_with(']') && word.len() > 2 && after.starts_with(' '))
        || (numeric && (word.contains(':') || word.matches('-').count() == 2 || (first && after.starts_with('\t'))))
        || (first && !word.is_empty() && word.chars().all(is_label) && after.trim_start_matches(' ').starts_with("| "));
    is_prefix.then(|| after.strip_prefix([' ', '\t']).unwrap_or(after))
}

/// Client logs cut the middle out of a long message and write `[1234 chars truncated]`.
fn truncation_mark(text: &str) -> Option<Excerpt> {
    let before = &text[..text.find(" chars truncated]").or_else(|| text.find(" characters truncated]"))?];
    let mut excerpt = Excerpt::default();
    excerpt.copy(text, 0..before.rfind('[')?);
    Some(excerpt)
}

fn html_entities(text: &str) -> Option<Excerpt> {
    let quotes = [("&quot;", "\""), ("&#34;", "\""), ("&#39;", "'"), ("&#x27;", "'")];
    swapping(text, &[quotes, [("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&"), ("&nbsp;", " ")]].concat())
}

/// For a string that opens with a straight quote and closes with a curly one.
fn curly_quotes(text: &str) -> Option<Excerpt> {
    swapping(text, &[("“", "\""), ("”", "\""), ("‘", "'"), ("’", "'")])
}

/// The inside of a JSON string without its quotes, Markdown's escapes, and a spreadsheet's doubled quotes.
fn stray_escapes(text: &str) -> Option<Excerpt> {
    if text.contains("\\\"name\\\"") {
        swapping(text, &[("\\\\", "\\"), ("\\\"", "\""), ("\\n", "\n"), ("\\r", "\r"), ("\\t", "\t")])
    } else if text.contains("\"\"name\"\"") {
        swapping(text, &[("\"\"", "\"")])
    } else if text.contains("\\[") {
        swapping(text, &[("\\\\", "\\"), ("\\_", "_"), ("\\[", "["), ("\\]", "]"), ("\\*", "*"), ("\\#", "#")])
    } else {
        None
    }
}

/// The size lines of HTTP's chunked encoding, as `curl --raw` shows them.
fn chunk_sizes(text: &str) -> Option<Excerpt> {
    replacing(text, b"\r", |rest| {
        let size = rest.strip_prefix("\r\n")?.strip_prefix(|c: char| c.is_ascii_hexdigit())?;
        let after = size.trim_start_matches(|c: char| c.is_ascii_hexdigit()).strip_prefix("\r\n")?;
        Some((rest.len() - after.len(), ""))
    })
}

/// A terminal breaks a long line at its own width.
fn hard_wraps(text: &str) -> Option<Excerpt> {
    let widths = || text.lines().map(|line| line.chars().count());
    let width = widths().max().filter(|&width| width >= 40)?;
    if widths().filter(|&other| other == width).count() < 2 {
        return None;
    }
    let (mut excerpt, mut start) = (Excerpt::default(), 0);
    for line in text.split_inclusive('\n') {
        let content = line.trim_end_matches(['\r', '\n']);
        let length = content.chars().count();
        excerpt.copy(text, start..start + if length + 1 >= width { content.len() } else { line.len() });
        if length + 1 == width {
            // Terminals leave out a space that falls in the last column.
            excerpt.push(" ", start + content.len(), line.len() - content.len());
        }
        start += line.len();
    }
    Some(excerpt)
}
