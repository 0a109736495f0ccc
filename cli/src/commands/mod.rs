mod audit;
mod capture;
mod check;
mod diff;
mod explain;
mod fix;
mod measure;
mod preview;
mod rules;
mod study;

use anyhow::{Result, ensure};
use clap::CommandFactory;

use crate::output::{self, Format};

pub enum Status {
    Fine,
    /// Exit code 1.
    Failed,
}

impl Status {
    /// A result for only some of the servers must not pass for a whole one.
    fn unless_some_failed(self, all_answered: bool) -> Result<Self> {
        ensure!(all_answered, "not every server answered, so this covers only the others");
        Ok(self)
    }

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
    Fix(fix::Args),
    Diff(diff::Args),
    Capture(capture::Args),
    Audit(audit::Args),
    Measure(measure::Args),
    /// Print the completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self, format: Format) -> Result<Status> {
        match self {
            Self::Check(command) => command.run(format),
            Self::Preview(command) => command.run(format),
            Self::Explain(command) => command.run(format),
            Self::Study(command) => command.run(format),
            Self::Rules(command) => command.run(format),
            Self::Fix(command) => command.run(format),
            Self::Diff(command) => command.run(format),
            Self::Capture(command) => command.run(format),
            Self::Audit(command) => command.run(format),
            Self::Measure(command) => command.run(format),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut crate::Cli::command(), "toolvet", &mut script);
                let script = String::from_utf8_lossy(&script);
                output::show(format, &script, ToString::to_string).map(|()| Status::Fine)
            }
        }
    }
}
