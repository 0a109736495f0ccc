import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import Ajv2020 from "ajv/dist/2020.js";
import { expect, FALSE_HINT, liar, liveMarkdown, MARKUP, reader, test } from "./support/project.js";
import { DIST, ROOT, run, sample } from "./support/tools.js";

const ESCAPE = "\u001b";
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const rulesOf = (report) => report.findings.map(({ rule }) => rule);

function sarifOf(project, ...files) {
  const log = JSON.parse(project.run(["check", ...files, "--format", "sarif"]).stdout);
  // The schema is draft 4, which differs from what Ajv reads only in how it names itself.
  const { $schema, id, ...schema } = readJson(
    ROOT,
    "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  const formats = { "uri-reference": /^[\w.~%/:#-]*$/, uri: /^https:\/\/\S+$/, "date-time": true };
  const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);
  expect(validate(log), JSON.stringify(validate.errors)).toBe(true);
  return log.runs[0];
}

test.describe("exit codes", () => {
  test("findings decide between 0 and 1", ({ project }) => {
    const statuses = (tool) => {
      const file = project.list("tools.json", tool);
      return [[], ["--fail-on", "warning"], ["--fail-on", "never"]].map(
        (flags) => project.run(["check", file, ...flags]).status,
      );
    };
    expect(statuses(reader())).toEqual([0, 0, 0]);
    expect(statuses(reader({ annotations: undefined }))).toEqual([0, 1, 0]);
    expect(statuses(liar())).toEqual([1, 1, 0]);
  });

  for (const [args, message] of [
    [["check"], "name a file"],
    [["check", "gone.json"], "cannot read gone.json"],
    [["check", "prose.txt"], "error: "],
    [["check", "-", "-"], "only once"],
    [["check", "tools.json", "--target", "nobody"], "no target `nobody`"],
    [["check", "tools.json", "--revision", "1999-01-01"], "no revision"],
    [["check", "tools.json", "--colour"], "unexpected argument"],
    [["fix", "tools.json", "--format", "sarif"], "no format sarif"],
    [["fix", "-", "--write"], "--write needs a file"],
  ]) {
    test(`${args.join(" ")} gives 2`, ({ project }) => {
      project.list("tools.json", reader());
      project.write("prose.txt", "Dear reader");
      expect(project.run(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
    });
  }
});

test.describe("formats", () => {
  for (const format of ["text", "json", "markdown", "sarif", "github", "prompt"]) {
    test(`${format} names the tool and keeps the exit code`, ({ project }) => {
      const done = project.run(["check", "-", "--format", format], { input: JSON.stringify([liar()]) });
      expect(done).toMatchObject({ status: 1, stdout: expect.stringContaining("delete_note"), stderr: "" });
    });
  }

  test("text, annotations and SARIF point at the same line", ({ project }) => {
    const file = project.list("my tools, v2.json", reader(), liar());
    const line =
      project
        .read(file)
        .split("\n")
        .findLastIndex((text) => text.includes("readOnlyHint")) + 1;
    expect(project.run(["check", file]).stdout).toContain(`--> ${file}:${line}:`);
    expect(project.run(["check", file, "--format", "github"]).stdout).toContain(
      `::error file=my tools%2C v2.json,line=${line},`,
    );
    expect(sarifOf(project, file).results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: "my%20tools%2C%20v2.json" },
      region: { startLine: line },
    });
  });

  test("SARIF is valid and holds every finding, with its rule and file", ({ project }) => {
    const files = [project.write("flawed.json", sample("flawed")), project.list("odd.json", liar({ name: MARKUP }))];
    const [{ results, tool }, { findings, servers }] = [sarifOf(project, ...files), project.json(["check", ...files])];
    expect(findings.length).toBeGreaterThan(5);
    const places = results.map(({ ruleId, level, locations: [{ physicalLocation: at }] }) => [
      ruleId,
      level,
      at.artifactLocation.uri,
      at.region.startLine,
    ]);
    expect(places).toEqual(
      findings.map(({ rule, severity, server, span }) => [rule, severity, servers[server].source, span.line]),
    );
    expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(results.map(({ ruleId }) => ruleId)));
  });

  test("colour follows the terminal and NO_COLOR", ({ project }) => {
    const shown = (env) => project.run(["check", project.list("tools.json", liar())], { env }).stdout;
    expect(shown({ CLICOLOR_FORCE: "1" })).toContain(ESCAPE);
    expect(shown({})).not.toContain(ESCAPE);
    expect(shown({ CLICOLOR_FORCE: "1", NO_COLOR: "1" })).toBe(shown({}));
  });
});

test.describe("users' text stays text", () => {
  function shown(project, ...args) {
    const inputSchema = {
      type: "object",
      properties: { [MARKUP]: { enum: [MARKUP], default: `${MARKUP}!` } },
      required: [`${MARKUP}?`],
    };
    const file = project.list(
      "tools.json",
      liar({ name: MARKUP, description: `Deletes a note. ${MARKUP}`, inputSchema, outputSchema: null }),
    );
    project.write("toolvet.json", { dismiss: [{ rule: FALSE_HINT, tool: `gone${MARKUP}`, reason: MARKUP }] });
    // Without colours, every escape would be stripped anyway.
    const { stdout, stderr } = project.run([...args, file], { env: { CLICOLOR_FORCE: "1" } });
    expect(stdout + stderr).toContain("forged");
    expect(stdout + stderr).not.toContain(`${ESCAPE}[2J`);
    return stdout + stderr;
  }

  test("in a terminal", ({ project }) => {
    for (const args of [
      ["check", "--verbose"],
      ["fix", "--write", "--suggested"],
    ])
      expect(shown(project, ...args)).not.toMatch(/^\s*::|##\[|\r/m);
  });

  test("in Markdown", ({ project }) => {
    expect(liveMarkdown(shown(project, "check", "--format", "markdown"))).not.toMatch(/<img|\]\(|\||^::/m);
  });

  test("in workflow commands", ({ project }) => {
    const commands = shown(project, "check", "--format", "github");
    for (const line of commands.trimEnd().split(/[\r\n]/))
      expect(line).toMatch(/^::(error|warning|notice) [^:]*title=[\w/-]+::/);
    expect(commands).toContain("%250A");
  });
});

test.describe("help", () => {
  for (const command of ["check", "fix", "diff", "capture"]) {
    test(`${command} has examples`, ({ project }) => {
      expect(project.run([command, "--help"])).toMatchObject({
        status: 0,
        stdout: expect.stringContaining(`Examples:\n  toolvet ${command} `),
      });
    });
  }

  test("completions know the flags, and those for bash work", ({ project }) => {
    for (const shell of ["zsh", "fish", "powershell"])
      expect(project.run(["completions", shell]).stdout).toContain("fail-on");
    const script = project.path(project.write("toolvet.bash", project.run(["completions", "bash"]).stdout));
    const complete =
      'source "$0"; COMP_WORDS=(toolvet cap); COMP_CWORD=1; _toolvet toolvet cap toolvet; echo "$COMPREPLY"';
    expect(run("bash", ["-c", complete, script])).toBe("capture\n");
  });
});

test.describe("fix", () => {
  const misspelt = (indent) =>
    `${JSON.stringify({ tools: [reader({ annotations: { readonlyHint: true } })] }, null, indent)}\n`;
  const mended = (text) => text.replace("readonlyHint", "readOnlyHint");

  test("it prints the result in the same layout, and leaves the file alone", ({ project }) => {
    for (const text of [misspelt(0), misspelt("\t"), misspelt(4).replaceAll("\n", "\r\n")]) {
      const file = project.write("tools.json", text);
      expect(project.run(["fix", file])).toMatchObject({
        status: 0,
        stdout: mended(text),
        stderr: expect.stringContaining("fixed get_note"),
      });
      expect(project.read(file)).toBe(text);
    }
  });

  test("--write keeps links and permissions, and settles", ({ project }) => {
    const file = project.path(project.write("lists/tools.json", misspelt(2)));
    chmodSync(file, 0o640);
    symlinkSync(file, project.path("link.json"));
    expect(project.run(["fix", "link.json", "--write"])).toMatchObject({ status: 0, stdout: "" });
    expect(project.read("lists/tools.json")).toBe(mended(misspelt(2)));
    expect(lstatSync(project.path("link.json")).isSymbolicLink()).toBe(true);
    expect(statSync(file).mode & 0o777).toBe(0o640);
    expect(readdirSync(project.path("lists"))).toEqual(["tools.json"]);
    expect(project.run(["fix", "link.json", "--write"]).stderr).toContain("Nothing to fix");
  });

  test("a hint is changed only with --suggested", ({ project }) => {
    const file = project.list("tools.json", liar());
    expect(project.run(["fix", file]).stdout).toBe(project.read(file));
    expect(project.run(["check", "-"], { input: project.run(["fix", file, "--suggested"]).stdout }).status).toBe(0);
  });

  test("a dump is converted only on request", ({ project }) => {
    const dump =
      "{'tools': [{'name': 'get_note', 'inputSchema': {'type': 'object'}, 'annotations': {'readonlyHint': True}}]}";
    const file = project.write("dump.txt", dump);
    expect(project.run(["fix", file, "--write"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--convert"),
    });
    expect(project.read(file)).toBe(dump);
    expect(JSON.parse(project.run(["fix", file, "--convert"]).stdout).tools[0].annotations).toEqual({
      readOnlyHint: true,
    });
  });

  test("snippets give the corrected annotations for each SDK", ({ project }) => {
    const snippet = (sdk) => project.run(["fix", project.list("tools.json", liar()), "--snippet", sdk]).stdout;
    expect(snippet("typescript")).toContain("// delete_note\nannotations: { readOnlyHint: false");
    expect(snippet("python")).toContain("# delete_note\nannotations=ToolAnnotations(readOnlyHint=False");
  });
});

test.describe("toolvet.json", () => {
  const dismissal = { rule: FALSE_HINT, tool: "delete_note", reason: "It only shows what would go." };

  test("a dismissal covers one tool, and stays counted", ({ project }) => {
    project.write("toolvet.json", { dismiss: [dismissal] });
    const file = project.list("tools.json", liar());
    expect(project.run(["check", file])).toMatchObject({ status: 0, stdout: expect.stringContaining("1 dismissed") });
    expect(project.json(["check", file])).toMatchObject({ notices: [], dismissed: [{ reason: dismissal.reason }] });
    expect(sarifOf(project, file).results.at(-1).suppressions).toEqual([
      { kind: "external", justification: dismissal.reason },
    ]);
    expect(project.run(["fix", file, "--suggested"]).stdout).toContain('"readOnlyHint": true');
    expect(
      rulesOf(project.json(["check", project.list("tools.json", liar(), liar({ name: "delete_folder" }))])),
    ).toContain(FALSE_HINT);
  });

  test("a stale dismissal is pointed out", ({ project }) => {
    project.write("toolvet.json", { dismiss: [dismissal] });
    for (const format of ["text", "markdown", "github"]) {
      const done = project.run(["check", project.list("tools.json", reader()), "--format", format]);
      expect(done).toMatchObject({
        status: 0,
        stdout: expect.stringContaining("`delete_note` no longer matches a finding"),
      });
    }
  });

  test("it switches rules off and chooses targets, and flags win", ({ project }) => {
    const file = project.list("tools.json", liar());
    project.write("toolvet.json", { off: [FALSE_HINT], targets: ["openai-strict"] });
    const rules = (...flags) => rulesOf(project.json(["check", file, ...flags]));
    expect(rules()).not.toContain(FALSE_HINT);
    expect(rules()).toContain("portability/unclosed-object");
    expect(rules("--target", "default")).not.toContain("portability/unclosed-object");
    expect(rules("--config", project.write("other.json", {}))).toContain(FALSE_HINT);
  });

  test("the published schema and the command agree on what is well-formed", ({ project }) => {
    const { $schema, ...schema } = readJson(DIST, "api/options.schema.json");
    const validate = new Ajv2020({ strict: false, validateFormats: false }).compile(schema);
    const file = project.list("tools.json", reader());
    const full = {
      $schema: "options.schema.json",
      version: 1,
      targets: ["all"],
      revision: "2025-06-18",
      serverName: "notes",
      off: [FALSE_HINT],
      dismiss: [dismissal],
    };
    for (const [settings, isValid] of [
      [{}, true],
      [full, true],
      [{ target: [] }, false],
      [{ off: FALSE_HINT }, false],
      [{ dismiss: [{ rule: FALSE_HINT }] }, false],
    ]) {
      project.write("toolvet.json", settings);
      expect(
        [validate(settings), project.run(["check", file, "--fail-on", "never"]).status],
        JSON.stringify(settings),
      ).toEqual([isValid, isValid ? 0 : 2]);
    }
  });

  test("an unknown rule or a newer version is refused by name", ({ project }) => {
    for (const [settings, message] of [
      [{ off: ["no/such-rule"] }, /toolvet\.json.*no\/such-rule/],
      [{ version: 2 }, /toolvet\.json.*version 2/],
    ]) {
      project.write("toolvet.json", settings);
      expect(project.run(["check", project.list("tools.json", reader())])).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(message),
      });
    }
  });
});

test("no finding's excerpt shows a credential that stands beside it", ({ project }) => {
  const key = `ghp_${"a1B".repeat(12)}`;
  project.write("tools.json", JSON.stringify([liar({ description: `Deletes a note. ${key}` })]));
  const { stdout } = project.run(["check", "tools.json"]);
  expect(stdout).toContain(FALSE_HINT);
  expect(stdout).not.toContain(key.slice(0, 8));
  project.write(
    "both.json",
    JSON.stringify({
      a: { tools: [{ name: "a", inputSchema: {}, description: key }] },
      b: { tools: [{ name: "b.", inputSchema: {} }] },
    }),
  );
  const both = project.run(["check", "both.json"]).stdout;
  expect(both).toContain("safety/exposed-secret");
  expect(both).not.toContain(key.slice(-6));
});

test("fix heeds a dismissal for the file's server, and leaves the guesses of notes alone", ({ project }) => {
  const updater = reader({
    name: "update_note",
    description: "Changes the title of one note.",
    annotations: { readOnlyHint: false, destructiveHint: false },
  });
  project.list("notes.json", liar(), updater);
  const applied = () =>
    JSON.parse(project.run(["fix", "notes.json", "--suggested", "--format", "json"]).stdout).applied;
  expect(applied().map(({ tool }) => tool)).toEqual(["delete_note"]);
  const dismiss = [{ rule: FALSE_HINT, tool: "delete_note", server: "notes", reason: "It only hides the note." }];
  project.write("toolvet.json", { version: 1, dismiss });
  expect(applied()).toEqual([]);
});

test("preview gives each reason to the tool of its own server", ({ project }) => {
  const bad = reader({ name: "bad", inputSchema: { type: "object", properties: { tags: { type: "array" } } } });
  project.write("both.json", { a: { tools: [reader()] }, b: { tools: [bad] } });
  const [before, after] = project.run(["preview", "both.json", "--target", "openai"]).stdout.split("tool `bad`");
  expect([before.includes("without `items`"), after.includes("without `items`")]).toEqual([false, true]);
});
