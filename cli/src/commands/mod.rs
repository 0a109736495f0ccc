mod check;
mod explain;
mod preview;
mod rules;
mod study;

use anyhow::Result;

use crate::output::Format;

pub enum Status {
    Fine,
    /// Exit code 1.
    Failed,
}

impl Status {
    fn failed_if(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Fine }
    }
}

#[derive(clap::Subcommand)]
pub enum Command {
    Check(check::Args),
    Study(study::Args),
    Preview(preview::Args),
    Explain(explain::Args),
    Rules(rules::Args),
}

impl Command {
    pub fn run(self, format: Format) -> Result<Status> {
        match self {
            Self::Check(command) => command.run(format),
            Self::Preview(command) => command.run(format),
            Self::Explain(command) => command.run(format),
            Self::Study(command) => command.run(format),
            Self::Rules(command) => command.run(format),
        }
    }
}
