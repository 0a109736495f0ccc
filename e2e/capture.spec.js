import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, reader, serverCommand, serverPath, test } from "./support/project.js";
import { listOf, official, TOOLVET } from "./support/tools.js";

const SECRET = "open-sesame-4711";
const PAGES = ["first", "second", "third"];
const namesIn = (messages) => messages.flatMap(({ result }) => result.tools ?? []).map(({ name }) => name);
const namesOf = (server) => server.tools.map(({ name }) => name);
const failure = (message) => ({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
const entry = (behaviour, rest) => ({ command: "node", args: [serverPath("scripted"), behaviour], ...rest });

/** A dead process may stay listed until it is collected. */
const isRunning = ({ pid }) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

async function expectAllGone(project) {
  expect(project.journal("pid")).toHaveLength(2);
  await expect.poll(() => project.journal("pid").filter(isRunning)).toEqual([]);
}

const TRANSPORTS = {
  stdio: (_, name, ...args) => ["--cmd", serverCommand(name, ...args)],
  HTTP: async (project, name, ...args) => ["--url", `${await project.listen(name, [...args, "http"])}/mcp`],
};

test("server-everything gives the official client's list over both transports", async ({ project }) => {
  const { tools } = await listOf("everything");
  expect(tools.length).toBeGreaterThan(5);
  for (const source of [
    ["--cmd", `node "${official("everything")}"`],
    ["--url", `${await project.listen("everything-http")}/mcp`],
  ]) {
    const [hello, page] = project.json(["capture", ...source]);
    expect(hello.result.serverInfo.name).toBe("mcp-servers/everything");
    expect(page.result.tools).toEqual(tools);
  }
});

for (const [transport, sourceOf] of Object.entries(TRANSPORTS)) {
  test.describe(transport, () => {
    test("a 2026-07-28 server is found out and checked as one", async ({ project }) => {
      const source = await sourceOf(project, "stateless");
      expect(namesIn(project.json(["capture", ...source]))).toEqual(["get_time"]);
      expect(namesIn(project.json(["capture", ...source, "--revision", "2026-07-28"]))).toEqual(["get_time"]);
      expect(project.json(["check", ...source])).toMatchObject({
        complete: true,
        servers: [{ name: "stateless", revision: "2026-07-28" }],
      });
      expect(project.run(["capture", ...source, "--revision", "2025-06-18"])).toMatchObject(
        failure(/refused initialize/),
      );
    });

    test("pages are followed, and no tool is called", async ({ project }) => {
      expect(namesIn(project.json(["capture", ...(await sourceOf(project, "scripted", "pages"))]))).toEqual(PAGES);
      const methods = project.journal("method").map(({ method }) => method);
      expect(methods.filter((method) => method !== "DELETE")).toEqual([
        "initialize",
        "notifications/initialized",
        ...PAGES.map(() => "tools/list"),
      ]);
    });

    test("faults are kept as they were sent", async ({ project }) => {
      const faulty =
        '{"tools": [{"name":"a", "name":"\\u0062","title":null,"inputSchema":{"maximum":1.50e2},"annotations":{"readOnlyHint":"true"}}]}';
      project.env.LIST = project.path(project.write("faulty.json", faulty));
      const { stdout } = project.run(["capture", ...(await sourceOf(project, "scripted", "file"))]);
      expect(stdout).toContain(faulty);
      const rules = project.json(["check", "-"], { input: stdout }).findings.map(({ rule }) => rule);
      expect(rules).toEqual(
        expect.arrayContaining([
          "conformance/duplicate-key",
          "conformance/null-member",
          "annotations/non-boolean-hint",
        ]),
      );
    });

    test("check and diff take the same source", async ({ project }) => {
      const source = await sourceOf(project, "scripted", "pages");
      const report = project.json(["check", ...source]);
      expect([report.complete, ...report.servers.map(namesOf)]).toEqual([true, PAGES]);
      const saved = project.write("saved.json", project.run(["capture", ...source]).stdout);
      expect(project.json(["diff", saved, ...source]).changes).toEqual([]);
      expect(project.json(["diff", project.list("old.json", reader()), ...source]).changes[0]).toMatchObject({
        kind: "tool-removed",
        tool: "get_note",
      });
    });

    for (const [behaviour, message] of [
      ["die", /(stopped before it answered|no answer to) tools\/list/],
      ["log", /not JSON-RPC: Listing tools/],
      ["loop", /repeats a cursor/],
      ["refuse", /refused tools\/list: not with/],
    ]) {
      test(`the fault “${behaviour}” gets a clear error`, async ({ project }) => {
        expect(project.run(["capture", ...(await sourceOf(project, "scripted", behaviour))])).toMatchObject(
          failure(message),
        );
      });
    }

    test("a server that hangs is given up on", async ({ project }) => {
      const source = await sourceOf(project, "scripted", "hang");
      expect(project.run(["capture", ...source, "--timeout", "1"])).toMatchObject(
        failure(/did not answer .*--timeout|no answer to .*timeout/),
      );
    });
  });
}

test("a program that is missing or dies is named, with its last words", ({ project }) => {
  expect(project.run(["capture", "--cmd", "./absent"])).toMatchObject(failure(/cannot start \.\/absent/));
  expect(project.run(["capture", "--cmd", serverCommand("scripted", "die")])).toMatchObject(
    failure(/last words: out of luck/),
  );
  expect(project.run(["capture"])).toMatchObject(failure(/name a server/));
});

for (const behaviour of ["pages", "die", "log"]) {
  test(`no process is left after “${behaviour}”`, async ({ project }) => {
    project.run(["capture", "--cmd", serverCommand("scripted", behaviour)], { env: { HELPER: "1" } });
    await expectAllGone(project);
  });
}

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`no process is left after ${signal}`, async ({ project }) => {
    const capture = spawn(TOOLVET, ["capture", "--cmd", serverCommand("scripted", "hang")], {
      env: { ...project.env, HELPER: "1" },
    });
    await expect.poll(() => project.journal("method")).toContainEqual({ method: "tools/list" });
    expect(project.journal("pid").filter(isRunning)).toHaveLength(2);
    capture.kill(signal);
    await once(capture, "exit");
    await expectAllGone(project);
  });
}

test("headers and the session go with each request, and the session is ended", async ({ project }) => {
  const url = `${await project.listen("scripted", ["pages", "http"])}/mcp`;
  project.json(["capture", "--url", url, "--header", `Authorization: Bearer ${SECRET}`, "--revision", "2025-06-18"]);
  const [hello, ...later] = project.journal("headers");
  expect(hello.headers.authorization).toBe(`Bearer ${SECRET}`);
  expect(later.at(-1).method).toBe("DELETE");
  for (const { headers } of later) {
    expect(headers).toMatchObject({
      authorization: `Bearer ${SECRET}`,
      "mcp-session-id": "session-1",
      "mcp-protocol-version": "2025-06-18",
    });
  }
});

test("HTTP failures say what to do, and a redirect is not followed", async ({ project }) => {
  const origin = await project.listen("scripted", ["pages", "http"]);
  for (const [path, message] of [
    ["/locked", /401.*--header/],
    ["/moved", /redirects/],
    ["/", /404.*ends in \/mcp/],
  ]) {
    expect(project.run(["capture", "--url", origin + path])).toMatchObject(failure(message));
  }
  expect(project.journal("path").map(({ path }) => path)).not.toContain("/mcp");
});

test("no secret is printed, even when the server repeats it", async ({ project }) => {
  const url = `${await project.listen("scripted", ["refuse", "http"])}/mcp`;
  for (const [source, env] of [
    [["--cmd", serverCommand("scripted", "die")], { NOTES_TOKEN: SECRET }],
    [["--cmd", serverCommand("scripted", "die", "--api-key", SECRET)]],
    [["--cmd", serverCommand("scripted", "refuse", `--token=${SECRET}`)]],
    [["--url", url, "--header", `Authorization: Bearer ${SECRET}`]],
    [["--url", `${url}?key=${SECRET}`]],
    [
      [
        "--clients",
        project.write("config.json", { mcpServers: { notes: entry("die", { env: { NOTES_TOKEN: SECRET } }) } }),
      ],
    ],
  ]) {
    const { stdout, stderr } = project.run(["capture", ...source], { env });
    expect(stderr).toContain("[hidden]");
    expect(stdout + stderr).not.toContain(SECRET);
  }
});

test("Claude Desktop: every server is captured under its label", ({ project }) => {
  const mcpServers = {
    notes: entry("pages", { env: { NOTES_TOKEN: SECRET } }),
    clock: { command: "node", args: [serverPath("stateless")] },
  };
  const { stdout } = project.run(["capture", "--clients", project.write("claude_desktop_config.json", { mcpServers })]);
  expect(project.journal("token")).toMatchObject([{ token: SECRET }]);
  expect(stdout).not.toContain(SECRET);
  const { servers } = project.json(["check", "-"], { input: stdout });
  expect(Object.keys(JSON.parse(stdout))).toEqual(["notes", "clock"]);
  expect(servers.map(namesOf)).toEqual([PAGES, ["get_time"]]);
});

test("Cursor: variables are filled in, and a disabled server is left alone", async ({ project }) => {
  const remote = {
    url: `${await project.listen("scripted", ["pages", "http"])}/mcp`,
    headers: { Authorization: `Bearer \${env:REMOTE_TOKEN}` },
  };
  const config = project.write(".cursor/mcp.json", { mcpServers: { remote, off: entry("die", { disabled: true }) } });
  expect(project.json(["check", "--clients", config], { env: { REMOTE_TOKEN: SECRET } }).servers).toMatchObject([
    { name: "remote" },
  ]);
  expect(project.journal("headers")[0].headers.authorization).toBe(`Bearer ${SECRET}`);
  expect(project.journal("pid")).toEqual([]);
  expect(project.run(["check", "--clients", config])).toMatchObject(failure(/REMOTE_TOKEN\} is not set/));
});

test("VS Code: comments and envFile are read, and one failure does not hide the rest", ({ project }) => {
  project.write("app/.env", `# For the notes server\nNOTES_TOKEN="${SECRET}"\n`);
  const servers = {
    asks: entry("pages", { env: { NOTES_TOKEN: `\${input:token}` } }),
    notes: entry("pages", { type: "stdio", envFile: `\${workspaceFolder}/.env` }),
  };
  const config = project.write("app/.vscode/mcp.json", `{\n// Our servers\n"servers": ${JSON.stringify(servers)},\n}`);
  const { status, stdout, stderr } = project.run(["check", "--clients", config, "--format", "json"]);
  expect(status).toBe(2);
  expect(stderr).toMatch(/asks: .*only the editor can ask/);
  expect(JSON.parse(stdout).servers).toMatchObject([{ name: "notes" }]);
  expect(project.journal("pid")).toMatchObject([{ token: SECRET, folder: project.path("app") }]);
});
