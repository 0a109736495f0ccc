//! Finds or installs the pinned build tools. What can live in the checkout goes to `.tools` and `node_modules`.

use std::env::{self, consts};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::announce;

struct Tool {
    command: &'static str,
    version: &'static str,
    /// The makers' archive, with `{version}` and `{platform}` to fill in.
    archive: &'static str,
    /// The C library of their Linux build.
    libc: &'static str,
    /// The arguments of `cargo install`.
    source: &'static [&'static str],
}

const TOOLS: [Tool; 2] = [
    Tool {
        command: "trunk",
        version: "0.21.14",
        archive: "https://github.com/trunk-rs/trunk/releases/download/v{version}/trunk-{platform}.tar.gz",
        libc: "gnu",
        source: &["trunk", "--locked"],
    },
    Tool {
        command: "wasm-bindgen",
        version: "0.2.130",
        archive: "https://github.com/wasm-bindgen/wasm-bindgen/releases/download/{version}/wasm-bindgen-{version}-{platform}.tar.gz",
        libc: "musl",
        source: &["wasm-bindgen-cli", "--bin", "wasm-bindgen"],
    },
];

pub const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
pub const NPX: &str = if cfg!(windows) { "npx.cmd" } else { "npx" };

pub fn prepare(sh: &Shell) -> Result<()> {
    let own = [".tools/bin", "node_modules/.bin"].map(|folder| sh.current_dir().join(folder));
    let inherited = env::var_os("PATH").unwrap_or_default();
    sh.set_var("PATH", env::join_paths(own.into_iter().chain(env::split_paths(&inherited)))?);
    which::which("node").context("Node 20 or newer is needed; get it from https://nodejs.org")?;
    rust_target(sh, "wasm32-unknown-unknown")?;
    npm_packages(sh)?;
    TOOLS.iter().try_for_each(|tool| tool.ensure(sh))
}

pub fn rust_target(sh: &Shell, target: &str) -> Result<()> {
    if !sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {target}").read()?) {
        announce(&format!("Adding the Rust target {target}"));
        cmd!(sh, "rustup target add {target}").run()?;
    }
    Ok(())
}

pub fn rust_component(sh: &Shell, command: &str, component: &str) -> Result<()> {
    if cmd!(sh, "cargo {command} --version").ignore_stderr().read().is_err() {
        cmd!(sh, "rustup component add {component}").run()?;
    }
    Ok(())
}

/// These include `wasm-opt`, from Binaryen's own package.
fn npm_packages(sh: &Shell) -> Result<()> {
    const INSTALLED_FROM: &str = "node_modules/.installed-lock.json";
    let lock = sh.read_file("package-lock.json")?;
    if sh.read_file(INSTALLED_FROM).ok().as_ref() != Some(&lock) {
        announce("Installing npm packages");
        cmd!(sh, "{NPM} ci --ignore-scripts").run()?;
        sh.write_file(INSTALLED_FROM, lock)?;
    }
    Ok(())
}

impl Tool {
    fn is_ready(&self, sh: &Shell) -> bool {
        let command = self.command;
        cmd!(sh, "{command} --version")
            .ignore_stderr()
            .read()
            .is_ok_and(|said| said.split_whitespace().any(|word| word == self.version))
    }

    fn ensure(&self, sh: &Shell) -> Result<()> {
        let Self { command, version, source, .. } = *self;
        if self.is_ready(sh) {
            return Ok(());
        }
        announce(&format!("Downloading {command} {version}"));
        if self.download(sh).is_err() || !self.is_ready(sh) {
            announce(&format!(
                "No prebuilt {command} could be had. Building it from source, which takes some minutes, once"
            ));
            cmd!(sh, "cargo install {source...} --version {version} --root .tools --force").run()?;
        }
        Ok(())
    }

    fn download(&self, sh: &Shell) -> Result<()> {
        let platform = match (consts::OS, consts::ARCH) {
            ("linux", "x86_64") => format!("x86_64-unknown-linux-{}", self.libc),
            ("linux", arch) => format!("{arch}-unknown-linux-gnu"),
            ("macos", arch) => format!("{arch}-apple-darwin"),
            _ => bail!("no archive is known for this platform"),
        };
        let url = self.archive.replace("{version}", self.version).replace("{platform}", &platform);
        let scratch = sh.create_temp_dir()?;
        let (folder, archive) = (scratch.path(), scratch.path().join("archive.tar.gz"));
        cmd!(sh, "curl --fail --location --progress-bar --connect-timeout 10 --output {archive} {url}").run()?;
        cmd!(sh, "tar -xzf {archive} -C {folder}").run()?;
        let mut entries = walkdir::WalkDir::new(folder).into_iter().flatten();
        let binary = entries
            .find(|entry| entry.file_name() == self.command && entry.file_type().is_file())
            .context("not in the archive")?;
        Ok(sh.copy_file(binary.path(), sh.create_dir(".tools/bin")?)?)
    }
}

/// Sets `TOOLVET_CHROMIUM` for the browser tests, unless Playwright's own build is to be used.
pub fn chromium(sh: &Shell) -> Result<()> {
    const SETTING: &str = "TOOLVET_CHROMIUM";
    if let Some(chosen) = env::var_os(SETTING) {
        which::which(&chosen).with_context(|| format!("{SETTING} names {chosen:?}, which cannot be run"))?;
        return Ok(());
    }
    let names = [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ];
    let found: Option<PathBuf> = names.iter().find_map(|name| which::which(name).ok());
    if let Some(path) = found {
        sh.set_var(SETTING, path);
        return Ok(());
    }
    announce("No Chromium is on PATH. Installing Playwright's into .tools");
    sh.set_var("PLAYWRIGHT_BROWSERS_PATH", sh.current_dir().join(".tools/browsers"));
    cmd!(sh, "{NPX} playwright install chromium").run().with_context(|| {
        format!("Chromium could not be downloaded. Install it (`sudo apt-get install chromium` on Debian), or set {SETTING} to its path")
    })
}
