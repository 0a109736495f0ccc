//! `cargo xtask`: builds, serves, tests and measures toolvet, given only rustup and Node.

mod checks;
mod dist;
mod generated;
mod npm_package;
mod pages;
mod toolchain;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Build the site and serve it on this machine
    Serve {
        /// If it is taken, a free one is used
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Run every check: formatting, lints, types, Rust tests and browser tests
    Test,
    /// Write the site, the widget and the npm tarball to dist/
    Dist,
    /// Rewrite the docs that are made from the rule registry and the vendor tables
    Docs,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(".")));
    match task {
        Task::Serve { port } => {
            dist::build(&sh)?;
            let port = port.to_string();
            Ok(cmd!(sh, "node xtask/scripts/serve.js dist {port}").quiet().run()?)
        }
        Task::Test => checks::run(&sh),
        Task::Dist => dist::build(&sh),
        Task::Docs => generated::write(&sh),
    }
}

fn announce(step: &str) {
    eprintln!("\n==> {step}");
}
