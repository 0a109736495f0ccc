// Runs the step of action.yml as a runner would, in a repository of its own.

import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, FALSE_HINT, liar, liveMarkdown, MARKUP, reader, serverCommand, test } from "./support/project.js";
import { ROOT, run, TOOLVET } from "./support/tools.js";

const MANIFEST = readFileSync(join(ROOT, "action.yml"), "utf8");
const STEP = MANIFEST.match(/^ +run: (.*)$/m)[1];
const DEFAULTS = Object.fromEntries(
  [...MANIFEST.matchAll(/^ {2}([\w-]+):\n {4}description: .*\n(?: {4}default: "?(\w*))?/gm)].map(([, name, value]) => [
    name,
    value ?? "",
  ]),
);
const VARIABLES = [...MANIFEST.matchAll(/(INPUT_\w+): \$\{\{ inputs\.([\w-]+) \}\}/g)];

function act(project, inputs, { env, folder = "." } = {}) {
  const given = { ...DEFAULTS, binary: TOOLVET, ...inputs };
  const variables = Object.fromEntries(VARIABLES.map(([, variable, name]) => [variable, given[name]]));
  const runner = { GITHUB_ACTION_PATH: ROOT, GITHUB_STEP_SUMMARY: project.path(project.write("summary.md", "")) };
  const options = {
    cwd: project.path(folder),
    encoding: "utf8",
    env: { ...project.env, ...runner, ...variables, ...env },
  };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", STEP], options);
  return { status, log: stdout + stderr, summary: project.read("summary.md") };
}

const git = (project, ...args) =>
  run("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...args], {
    cwd: project.folder,
  }).trim();

function commit(project, ...tools) {
  git(project, "init", "--quiet");
  git(project, "add", project.list("tools.json", ...tools));
  git(project, "commit", "--quiet", "--message", "Release");
  return git(project, "rev-parse", "HEAD");
}

test("every input reaches the script through the environment, and is in the manual", () => {
  expect(STEP).not.toContain("${{");
  expect(VARIABLES.map(([, , name]) => name)).toEqual(Object.keys(DEFAULTS));
  const manual = readFileSync(join(ROOT, "docs/ci.md"), "utf8");
  expect(Object.keys(DEFAULTS).filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});

test("a file gets annotations on its lines, a summary and SARIF", ({ project }) => {
  const file = project.list("lists/my tools.json", liar());
  const { status, log, summary } = act(project, { file, "sarif-file": "out/toolvet.sarif" });
  expect(status).toBe(1);
  expect(log).toMatch(
    new RegExp(`^::error file=lists/my tools.json,line=\\d+,.*title=${FALSE_HINT}::delete_note: `, "m"),
  );
  expect(summary).toContain(FALSE_HINT);
  expect(JSON.parse(project.read("out/toolvet.sarif")).runs[0].results[0].ruleId).toBe(FALSE_HINT);
  expect(act(project, { file, "fail-on": "never" }).status).toBe(0);
  expect(act(project, { file, config: project.write("settings.json", { off: [FALSE_HINT] }) }).log).not.toContain(
    FALSE_HINT,
  );
});

test("a sound list passes, until a stricter target is chosen", ({ project }) => {
  const file = project.list("tools.json", reader());
  expect(act(project, { file })).toEqual({ status: 0, log: "", summary: expect.stringContaining("## toolvet") });
  expect(act(project, { file, targets: "default, openai-strict", "fail-on": "warning" }).status).toBe(1);
});

test("a command is started once, without the model's key", ({ project }) => {
  const env = { LIST: project.list("tools.json", liar()) };
  const { status, log, summary } = act(
    project,
    { command: serverCommand("scripted", "file"), "api-key": "sesame" },
    { env },
  );
  expect(status).toBe(1);
  expect(log).toContain(`::error title=${FALSE_HINT}::`);
  expect(summary).toContain("`delete_note`");
  expect(project.journal("pid").map(({ key }) => key)).toEqual([undefined]);
});

test("without a binary, it builds one in its own checkout", ({ project }) => {
  const cargo = `#!/bin/bash\necho "cargo in $PWD/: $*"\nmkdir -p "\${!#}/release" && ln -s "$BUILT" "\${!#}/release/toolvet"\n`;
  chmodSync(project.path(project.write("bin/cargo", cargo)), 0o755);
  const env = { PATH: `${project.path("bin")}:${process.env.PATH}`, BUILT: TOOLVET, RUNNER_TEMP: project.folder };
  const { status, log } = act(project, { file: project.list("tools.json", reader()), binary: "" }, { env });
  expect(log).toContain(`cargo in ${ROOT}: build --locked --release --package toolvet`);
  expect(status).toBe(0);
});

test("a shallow checkout is compared with its base", ({ project }) => {
  const base = commit(project, reader());
  commit(project, reader({ name: "read_note" }));
  git(project, "clone", "--quiet", "--depth=1", `file://${project.folder}`, "checkout");
  const compare = (inputs) =>
    act(project, { file: "tools.json", compare: "true", base, ...inputs }, { folder: "checkout" });

  const { status, log, summary } = compare();
  expect(status).toBe(1);
  expect(log).toContain("::error title=Breaking change::read_note: ");
  expect(summary).toContain("| **yes** | `read_note` |");
  expect(compare({ "fail-on-breaking": "false" })).toEqual({ status: 0, log: "", summary });
  expect(compare({ base: "HEAD" })).toMatchObject({ status: 0, summary: expect.stringContaining("Nothing changed.") });
  expect(compare({ base: "" })).toMatchObject({ status: 0, summary: expect.stringContaining("this run has no base") });
  expect(compare({ "base-file": "new.json" })).toMatchObject({
    status: 0,
    summary: expect.stringContaining("no such file"),
  });
  expect(compare({ base: "no-such-branch" })).toMatchObject({
    status: 2,
    log: expect.stringContaining("could not be fetched"),
  });
});

test("a command is compared with a committed list", ({ project }) => {
  const base = commit(project, reader());
  const { status, summary } = act(project, {
    command: serverCommand("scripted", "pages"),
    compare: "true",
    base,
    "base-file": "tools.json",
    "fail-on": "never",
  });
  expect(status).toBe(1);
  expect(summary).toContain("| **yes** | `get_note` | The tool was removed. |");
});

test("names and inputs stay text", ({ project }) => {
  const base = commit(project, reader({ name: `old${MARKUP}` }));
  const file = project.list("-$(touch ran) `touch ran`.json", liar({ name: MARKUP }));
  const { status, log, summary } = act(project, {
    file,
    compare: "true",
    base,
    "base-file": "tools.json",
    "server-name": '"; touch ran; "',
  });
  expect(status).toBe(1);
  expect(existsSync(project.path("ran"))).toBe(false);
  expect(log).toContain("forged");
  expect(
    log
      .trimEnd()
      .split(/[\r\n]/)
      .filter((line) => !/^::(error|warning|notice) (file|title)=/.test(line)),
  ).toEqual([]);
  expect(summary).toContain("img");
  expect(liveMarkdown(summary)).not.toMatch(/<img|\]\(|^::/m);
});

for (const [inputs, message] of [
  [{}, "Give either file or command"],
  [{ file: "tools.json", command: "node server.js" }, "Give either file or command"],
  [{ file: "gone.json" }, "cannot read gone.json"],
  [{ file: "tools.json", compare: "yes" }, "compare is true or false"],
  [{ file: "tools.json", trials: "run.json" }, "trials needs endpoint and model"],
  [{ file: "tools.json", "min-accuracy": "80" }, "min-accuracy needs trials"],
  [{ command: "node server.js", compare: "true" }, "base-file"],
  [{ command: "false" }, "The server gave no list"],
]) {
  test(`${JSON.stringify(inputs)} stops with a reason`, ({ project }) => {
    expect(act(project, inputs)).toEqual({
      status: 2,
      log: expect.stringContaining(message),
      summary: expect.stringContaining("toolvet stopped"),
    });
  });
}

test("trials are replayed against a threshold, and the matrix goes in the summary", async ({ project }) => {
  const key = "key-for-the-model";
  const endpoint = await project.listen("literal-model", [], { KEY: key });
  const file = project.list(
    "tools.json",
    reader(),
    reader({ name: "list_folders", description: "Returns the names of all folders." }),
  );
  const requests = project.write(
    "requests.txt",
    "get_note: try get_note\nget_note: again get_note\nlist_folders: try list_folders\nlist_folders: mistake get_note",
  );
  const first = project.run(
    ["measure", file, "--endpoint", endpoint, "--model", "literal", "--requests", requests, "--out", "run.json"],
    { env: { TOOLVET_API_KEY: key } },
  );
  expect(first.status, first.stderr).toBe(0);
  const replay = (inputs) =>
    act(project, { file, trials: "run.json", endpoint, model: "literal", "api-key": key, ...inputs });

  const passed = replay({ "min-accuracy": "70" });
  expect(passed.status, passed.log).toBe(0);
  expect(passed.summary).toContain("| Meant, and picked |");
  expect(passed.summary).toContain("Meant `list_folders`, picked `get_note`");
  expect(passed.log + passed.summary).not.toContain(key);
  expect(replay({ "min-accuracy": "80" })).toMatchObject({
    status: 1,
    log: expect.stringContaining("min-accuracy"),
    summary: expect.stringContaining("| Meant, and picked |"),
  });
  expect(replay({ "api-key": "another-key" }).status).toBe(2);
});
