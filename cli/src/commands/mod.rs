mod check;
mod rules;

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
    Check(check::Check),
    Rules(rules::Rules),
}

impl Command {
    pub fn run(self, format: Format) -> Result<Status> {
        match self {
            Self::Check(command) => command.run(format),
            Self::Rules(command) => command.run(format),
        }
    }
}
