//! Assembles `dist/`. Everything that must match within a release lives in `assets/<build>/`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;
use xshell::{Shell, cmd};

use crate::toolchain::{self, NPX};
use crate::{announce, npm_package, pages};

pub const TRUNK_OUTPUT: &str = "target/trunk";
const STAGE: &str = "target/assets";
/// Each with its place among the assets.
const WASM_CRATES: [(&str, &str); 4] =
    [("app", "app"), ("checker", "checker"), ("engine", "engine"), ("lab-page", "lab/lab-page")];
const WLLAMA_FILES: [(&str, &str); 3] = [
    ("wllama/esm/wasm/wllama.wasm", "wllama.wasm"),
    ("wllama-compat/wasm/wllama.wasm", "compat.wasm"),
    ("wllama-compat/wasm/wllama.js", "compat.js"),
];

pub fn build(sh: &Shell) -> Result<()> {
    toolchain::prepare(sh)?;
    announce("Compiling to WebAssembly");
    // Trunk runs offline, so that it uses the pinned tools.
    cmd!(sh, "cargo fetch --locked").quiet().run()?;
    // Trunk reads NO_COLOR as a flag, and refuses the usual `1`.
    cmd!(sh, "trunk build").env_remove("NO_COLOR").env("CARGO_ENCODED_RUSTFLAGS", wasm_flags(sh)).run()?;
    announce("Assembling dist/");
    sh.remove_path(STAGE)?;
    sh.remove_path("dist")?;
    stage_assets(sh)?;
    let mut pages = pages::all(sh)?;
    let build = build_id(sh, &pages)?;
    let assets = format!("assets/{build}");
    copy_folder(sh, STAGE, &format!("dist/{assets}"))?;
    for (path, html) in &mut pages {
        let root = "../".repeat(path.matches('/').count());
        sh.write_file(
            format!("dist/{path}"),
            html.replace("%ASSETS%", &format!("{root}{assets}")).replace("%ROOT%", &format!("./{root}")),
        )?;
    }
    bundle(sh, &["web/glue/widget.ts", "--outfile=dist/widget.js"])?;
    // The Lab is large, so it is kept for offline use only once it has been opened.
    let precached: Vec<_> =
        files_in(sh, "dist").into_iter().filter(|file| !file.starts_with(&format!("{assets}/lab/"))).collect();
    let files = serde_json::to_string(&precached)?;
    let constants = [format!("--define:BUILD=\"{build}\""), format!("--define:FILES={files}")];
    bundle(sh, &["web/glue/service-worker.ts", "--outfile=dist/service-worker.js", &constants[0], &constants[1]])?;
    npm_package::build(sh)
}

/// Leptos makes less code with erased types. The remapping keeps the builder's paths out of the published binaries.
fn wasm_flags(sh: &Shell) -> String {
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let remapped =
        home.into_iter().chain([sh.current_dir()]).map(|path| format!("--remap-path-prefix={}=.", path.display()));
    remapped
        .chain(["--cfg=erase_components".into(), "-Ctarget-feature=+simd128".into()])
        .collect::<Vec<_>>()
        .join("\x1f")
}

fn stage_assets(sh: &Shell) -> Result<()> {
    let into_stage = format!("--outdir={STAGE}");
    bundle(sh, &["web/glue/boot.ts", "web/glue/copy-buttons.ts", "--format=esm", "--splitting", &into_stage])?;
    bundle(
        sh,
        &[
            "web/glue/checker-worker.ts",
            "web/glue/engine-worker.ts",
            "--log-override:empty-import-meta=silent",
            &into_stage,
        ],
    )?;
    bundle(sh, &["static/styles/site.css", &into_stage])?;
    let into_lab = format!("--outdir={STAGE}/lab");
    bundle(sh, &["web/glue/lab.ts", "--format=esm", "--splitting", &into_lab])?;
    bundle(sh, &["web/glue/lab-page-worker.ts", "--log-override:empty-import-meta=silent", &into_lab])?;
    for (from, to) in WLLAMA_FILES {
        sh.copy_file(format!("node_modules/@wllama/{from}"), format!("{STAGE}/lab/{to}"))?;
    }
    for (name, place) in WASM_CRATES {
        sh.copy_file(format!("{TRUNK_OUTPUT}/toolvet-{name}_bg.wasm"), format!("{STAGE}/{place}.wasm"))?;
    }
    sh.copy_file("static/icon.svg", STAGE)?;
    copy_folder(sh, "static/samples", &format!("{STAGE}/samples"))
}

pub fn bundle(sh: &Shell, arguments: &[&str]) -> Result<()> {
    let aliases = WASM_CRATES.map(|(name, _)| format!("--alias:toolvet-{name}=./{TRUNK_OUTPUT}/toolvet-{name}.js"));
    Ok(cmd!(sh, "{NPX} esbuild --bundle --minify --target=es2022 --log-level=warning {aliases...} {arguments...}")
        .quiet()
        .run()?)
}

fn build_id(sh: &Shell, pages: &[(String, String)]) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    pages.hash(&mut hasher);
    for file in files_in(sh, STAGE) {
        (sh.read_binary_file(Path::new(STAGE).join(&file))?, file).hash(&mut hasher);
    }
    Ok(format!("{:016x}", hasher.finish()))
}

/// Relative to `folder`, sorted, with forward slashes.
fn files_in(sh: &Shell, folder: &str) -> Vec<String> {
    let root = sh.current_dir().join(folder);
    let files =
        WalkDir::new(&root).sort_by_file_name().into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| Some(entry.path().strip_prefix(&root).ok()?.to_str()?.replace('\\', "/"))).collect()
}

fn copy_folder(sh: &Shell, from: &str, to: &str) -> Result<()> {
    for file in files_in(sh, from) {
        sh.write_file(Path::new(to).join(&file), sh.read_binary_file(Path::new(from).join(&file))?)?;
    }
    Ok(())
}
