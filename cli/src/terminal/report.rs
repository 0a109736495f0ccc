use annotate_snippets::{AnnotationKind, Group as Block, Level, Origin, Renderer, Snippet};
use toolvet_analyzer::groups::{self, Group};
use toolvet_analyzer::report::{Finding, Severity, Span};
use toolvet_analyzer::text::quote::{count, series};
use toolvet_analyzer::{Input, Report};

use super::snippet::Lines;
use super::{BOLD, DIM, GREEN, RED, YELLOW, inert};

/// Without `--verbose`, how many causes of a rule and tools of a cause are spelt out.
const CAUSES_SHOWN: usize = 3;
const TOOLS_SHOWN: usize = 6;

pub fn report(report: &Report, inputs: &[Input], verbose: bool) -> String {
    let printer = Printer { report, lines: inputs.iter().map(|input| Lines::of(&input.text)).collect(), verbose };
    let groups = groups::of(report);
    let mut out: String = groups.iter().filter(|group| verbose || group.severity > Severity::Note).map(|group| printer.group(group)).collect();
    for notice in &report.notices {
        out += &format!("{BOLD}notice{BOLD:#}: {}\n\n", inert(&notice.message));
    }
    out + &printer.summary()
}

struct Printer<'a> {
    report: &'a Report,
    lines: Vec<Lines<'a>>,
    verbose: bool,
}

impl Printer<'_> {
    fn group(&self, group: &Group) -> String {
        let (shown, rest) = group.causes.split_at(if self.verbose { group.causes.len() } else { group.causes.len().min(CAUSES_SHOWN) });
        let mut out: String = shown.iter().map(|places| self.cause(places) + "\n\n").collect();
        if !rest.is_empty() {
            let places: Vec<_> = rest.concat();
            out += &format!("{DIM}… and {} more of {}{}{DIM:#}\n\n", places.len(), group.rule, self.tools(&places, ", on "));
        }
        out
    }

    /// The names of the tools of some findings, after `lead`.
    fn tools(&self, places: &[usize], lead: &str) -> String {
        let tools = places.iter().filter_map(|&index| self.report.tool_of(&self.report.findings[index]));
        let mut names: Vec<_> = tools.map(|tool| &*tool.name).collect();
        names.dedup();
        let listed = series(names.iter().map(|name| toolvet_analyzer::text::quote::clipped(name, 64)), if self.verbose { usize::MAX } else { TOOLS_SHOWN });
        if names.is_empty() { String::new() } else { [lead, &inert(&listed)].concat() }
    }

    fn cause(&self, places: &[usize]) -> String {
        let finding = &self.report.findings[places[0]];
        let server = &self.report.servers[finding.server];
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            _ => Level::NOTE,
        };
        let origin = Origin::path(inert(server.source.as_deref().unwrap_or("<stdin>")));
        let mut block = Block::with_title(level.primary_title(inert(&finding.message)).id(&*finding.rule))
            .element(origin.line(finding.span.line as usize).char_column(finding.span.column as usize));
        // A CI log is no place to repeat a credential.
        for (span, kind) in marks(finding).into_iter().filter(|_| finding.rule != "safety/exposed-secret") {
            if let Some(excerpt) = self.lines[server.input].excerpt(span) {
                block = block.element(Snippet::source(excerpt.text).line_start(excerpt.line).annotation(kind.span(excerpt.mark)));
            }
        }
        let total: usize = places.iter().map(|&index| 1 + self.report.findings[index].unlisted).sum();
        if total > 1 {
            block = block.element(Level::NOTE.message(format!("in {}{}", count(total, "place"), self.tools(places, ": "))));
        }
        for source in finding.sources.iter().filter_map(|&index| self.report.sources.get(index)).filter(|_| self.verbose) {
            let ground = format!("{}: {}, {}, {}", source.target.name(), source.strength.label(), source.date, source.url);
            block = block.element(Level::NOTE.message(ground));
        }
        Renderer::styled().term_width(200).render(&[block.element(Level::HELP.message(inert(&finding.help)))])
    }

    fn summary(&self) -> String {
        let summary = &self.report.summary;
        let style = if summary.errors > 0 { RED } else if summary.warnings > 0 { YELLOW } else { GREEN };
        let tools = count(self.report.servers.iter().map(|server| server.tools.len()).sum(), "tool");
        let mut totals = [(summary.errors, "error"), (summary.warnings, "warning"), (summary.notes, "note")].map(|(n, noun)| count(n, noun)).join(", ");
        if summary.dismissed > 0 {
            totals += &format!(", {} dismissed", summary.dismissed);
        }
        let hint = if summary.notes > 0 && !self.verbose { " Add --verbose to see notes." } else { "" };
        format!("{style}{}{style:#}\n{tools}: {totals}.{hint}\n", summary.sentences.join(" "))
    }
}

/// The finding's own place and its evidence, in the order of the text.
fn marks(finding: &Finding) -> Vec<(Span, AnnotationKind)> {
    let mut marks: Vec<_> = finding.evidence.iter().take(2).map(|evidence| (evidence.span, AnnotationKind::Context)).collect();
    marks.retain(|(span, _)| span.line != finding.span.line || span.column.abs_diff(finding.span.column) > 30);
    marks.push((finding.span, AnnotationKind::Primary));
    marks.sort_by_key(|mark| mark.0);
    marks
}
