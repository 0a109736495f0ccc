//! Where lists come from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toolvet_analyzer::Input;
use toolvet_analyzer::limits::MAX_BYTES;
use toolvet_analyzer::read::{self, Encoding};

#[derive(clap::Args)]
pub struct Sources {
    /// Files that hold a tools/list, in any form that people paste; `-` is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

impl Sources {
    /// `labels` name the inputs in order.
    pub fn load(&self, labels: &[String]) -> Result<Vec<Input<'static>>> {
        ensure!(self.files.iter().filter(|file| is_stdin(file)).count() < 2, "standard input can be read only once");
        let mut inputs = self.files.iter().map(|file| input_from(file)).collect::<Result<Vec<_>>>()?;
        ensure!(!inputs.is_empty(), "name a file to read, or `-` for standard input");
        ensure!(labels.len() <= inputs.len(), "there are more server names than inputs");
        inputs.iter_mut().zip(labels).for_each(|(input, label)| input.label = Some(label.clone()));
        Ok(inputs)
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn input_from(path: &Path) -> Result<Input<'static>> {
    let name = (!is_stdin(path)).then(|| path.display().to_string());
    Ok(Input { name, label: None, text: read_file(path)?.0.into() })
}

/// Reads one byte past the limit at most, so that an endless input is refused at once.
pub fn read_file(path: &Path) -> Result<(String, Encoding)> {
    let limit = MAX_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    let read = if is_stdin(path) {
        io::stdin().lock().take(limit).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| {
            bytes.reserve_exact(file.metadata()?.len().min(limit) as usize + 1);
            file.take(limit).read_to_end(&mut bytes)
        })
    };
    let name = || if is_stdin(path) { "standard input".into() } else { path.display().to_string() };
    read.with_context(|| format!("cannot read {}", name()))?;
    read::decode(bytes).with_context(name)
}
