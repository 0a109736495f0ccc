//! Standard output.

use std::io::{self, BufWriter, ErrorKind, Write};

use anyhow::{Result, bail};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Prints `value` as JSON, or else the text that `describe` makes, for a command with no other formats.
pub fn show<T: Serialize>(format: Format, value: &T, describe: impl FnOnce(&T) -> String) -> Result<()> {
    match format {
        Format::Text => styled(&describe(value)),
        Format::Json => json(value),
    }
}

pub fn json(value: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let written = serde_json::to_writer(&mut out, value).map_err(io::Error::from);
    unless_closed(written.and_then(|()| out.write_all(b"\n")).and_then(|()| out.flush()))
}

pub fn plain(text: &str) -> Result<()> {
    unless_closed(io::stdout().lock().write_all(text.as_bytes()))
}

/// Colours are removed where the terminal or `NO_COLOR` asks for that.
pub fn styled(text: &str) -> Result<()> {
    unless_closed(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// A reader such as `head` may stop early, which must not change the exit code.
fn unless_closed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => bail!("cannot write the output: {error}"),
        _ => Ok(()),
    }
}
