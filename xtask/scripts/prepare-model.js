// Puts a small real model and llama.cpp's server into .tools, for `cargo xtask test --models`.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct";
const PACKAGES = ["gguf==0.19.0", "numpy", "huggingface_hub"];
const TOOLS = fileURLToPath(new URL("../../.tools", import.meta.url));
const IS_WINDOWS = process.platform === "win32";

export const MODEL = join(TOOLS, "models", "SmolLM2-135M-Instruct-Q8_0.gguf");

/** @type {(command: string, ...args: string[]) => unknown} */
const run = (command, ...args) => execFileSync(command, args, { stdio: "inherit" });
/** @param {string} command */
const isInstalled = (command) => !spawnSync(command, ["--version"]).error;

export function llamaServer() {
  return ["llama-server", join(TOOLS, "llama", IS_WINDOWS ? "Library/bin" : "bin", "llama-server")].find(isInstalled);
}

function installServer() {
  if (!isInstalled("micromamba")) throw new Error("Put llama.cpp's llama-server, or micromamba, on the PATH.");
  run(
    "micromamba",
    "create",
    "--yes",
    "--prefix",
    join(TOOLS, "llama"),
    "--channel",
    "conda-forge",
    "llama.cpp=*=cpu*",
  );
}

function convertModel() {
  const environment = join(TOOLS, "python");
  const python = join(environment, IS_WINDOWS ? "Scripts/python.exe" : "bin/python");
  if (!existsSync(python)) run(IS_WINDOWS ? "python" : "python3", "-m", "venv", environment);
  run(python, "-m", "pip", "install", "--quiet", ...PACKAGES);
  mkdirSync(dirname(MODEL), { recursive: true });
  run(python, fileURLToPath(new URL("convert-model.py", import.meta.url)), REPOSITORY, MODEL);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (!llamaServer()) installServer();
  if (!existsSync(MODEL)) convertModel();
  console.log(`The model is ${MODEL}`);
}
