//! Text for people at a terminal.

mod report;
mod snippet;

pub use report::report;

use anstyle::{AnsiColor, Style};
use toolvet_analyzer::text::quote;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();

/// Users' text on one line, with nothing in it that a terminal or a CI runner would obey.
pub fn inert(text: &str) -> String {
    quote::clipped(text, usize::MAX).replace("##[", "## [")
}

pub fn print_error(error: &anyhow::Error) {
    anstream::eprintln!("{RED}error{RED:#}: {}", inert(&format!("{error:#}")));
}
