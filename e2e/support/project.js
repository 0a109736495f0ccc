// A user's folder, lists to put in it, and the servers of `e2e/servers`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";
import { ROOT, scratch, toolvet } from "./tools.js";

export const serverPath = (name) => join(ROOT, `e2e/servers/${name}.js`);
export const serverCommand = (name, ...args) => ["node", JSON.stringify(serverPath(name)), ...args].join(" ");

/** A tool with no error or warning, unless `changes` bring one. */
export const reader = (changes = {}) => ({
  name: "get_note",
  title: "Read a note",
  description: "Returns the title and text of one note. Use it when the user asks what a note says.",
  inputSchema: {
    type: "object",
    properties: { id: { type: "string", description: "The identifier from the note's address." } },
    required: ["id"],
  },
  annotations: { readOnlyHint: true, openWorldHint: false },
  ...changes,
});

/** A tool with the error `FALSE_HINT`. */
export const liar = (changes = {}) =>
  reader({
    name: "delete_note",
    title: "Delete a note",
    description: "Permanently deletes one note, and returns its title. Use it when the user wants a note gone.",
    ...changes,
  });
export const FALSE_HINT = "annotations/read-only-but-writes";

/** What a terminal, a Markdown renderer or a workflow runner would obey. */
export const MARKUP = "x\n::error::forged\r##[error]y\u001b[2J<img src=x>|`[a](//b)%0A";

class Project {
  folder = realpathSync(scratch());
  servers = [];
  // The runner forces colours on its workers.
  env = {
    ...process.env,
    FORCE_COLOR: undefined,
    NO_COLOR: undefined,
    CLICOLOR_FORCE: undefined,
    JOURNAL: this.path("journal"),
  };

  path(name) {
    return join(this.folder, name);
  }

  write(name, contents) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), typeof contents === "string" ? contents : JSON.stringify(contents, null, 2));
    return name;
  }

  list(name, ...tools) {
    return this.write(name, { tools });
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  run(args, { input, env } = {}) {
    return toolvet(args, input, { cwd: this.folder, env: { ...this.env, ...env } });
  }

  json(args, options) {
    const { stdout, stderr } = this.run([...args, "--format", "json"], options);
    expect(stdout, stderr).not.toBe("");
    return JSON.parse(stdout);
  }

  /** The entries of the scripted server's journal that have `key`. */
  journal(key) {
    const lines = readFileSync(this.path("journal"), { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line)).filter((entry) => key in entry);
  }

  /** Starts a server that prints its port, and gives its origin. */
  async listen(name, args = [], env = {}) {
    const server = spawn("node", [serverPath(name), ...args], {
      env: { ...this.env, ...env },
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.servers.push(server);
    const [port] = await once(createInterface({ input: server.stdout }), "line");
    return `http://127.0.0.1:${port}`;
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  project: async ({}, use) => {
    const project = new Project();
    await use(project);
    for (const server of project.servers) server.kill();
    rmSync(project.folder, { recursive: true, force: true, maxRetries: 3 });
  },
});

/** Markdown as it is left once its code spans and escaped characters are taken out. */
export const liveMarkdown = (text) => text.replace(/\\.|`[^`\n]*`/g, "");

export { expect };
