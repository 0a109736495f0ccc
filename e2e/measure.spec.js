// The trial engine, through `toolvet measure` and a scripted model.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { test as base, expect } from "@playwright/test";
import { call, example, measure, readJson, say, scriptedModel } from "./support/scripted-model.js";
import { scratch } from "./support/tools.js";

const LIST = example("strict");
const REQUESTS = example("strict.requests");
const { requests } = readJson(REQUESTS);
const NAMES = readJson(LIST).tools.map((tool) => tool.name);
const ARGUMENTS = {
  create_note: { title: "a", body: "b" },
  get_note: { id: "n1" },
  search_notes: { query: "a" },
  update_note: { id: "n1", body: "b" },
  delete_note: { id: "n1" },
};
const ONCE = ["--orders", "1"];
const SERIAL = [...ONCE, "--concurrency", "1"];

const meant = (chat) => requests.find((request) => request.text === chat.text).expect[0];
const pick = (name) => (name ? call(name, ARGUMENTS[name]) : say("No tool does that."));
const right = (chat) => pick(meant(chat));
const shownNames = (chat) => chat.body.tools.map((tool) => tool.function.name);
const misses = ({ cells, labels }) =>
  cells
    .filter((cell) => cell.meant !== cell.picked)
    .map((cell) => [labels[cell.meant], labels[cell.picked], cell.requests.length]);

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  start: async ({}, use) => {
    const started = [];
    await use(async (script, pages) => {
      const model = await scriptedModel(script, pages);
      started.push(model);
      model.run = (args, variables) => measure(model.url, ["--model", "scripted", ...args], variables);
      model.ask = (args = [], variables = {}) => model.run([LIST, "--requests", REQUESTS, ...args], variables);
      model.json = async (args = []) => parsed(await model.ask([...args, "--format", "json"]));
      return model;
    });
    for (const model of started) model.close();
  },
});

function parsed({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

function written(name, contents) {
  const file = join(scratch(), name);
  writeFileSync(file, typeof contents === "string" ? contents : JSON.stringify(contents));
  return file;
}

test("a model that is always right scores 100, with an interval counted per request", async ({ start }) => {
  const model = await start(right);
  const done = await model.ask(["--format", "json"]);
  const { run, results } = parsed(done);
  expect(done.stderr.split("\n")[0]).toContain(`6 tools to ${model.url}`);
  expect(run).toMatchObject({ version: 1, model: "scripted", mode: "native", seed: 1 });
  expect(run.listHash).toMatch(/^[0-9a-f]{16}$/);
  expect(results).toMatchObject({ score: 100, stability: 1, validArguments: 1, answered: 42, misses: [] });
  expect(results.accuracy.requests).toBe(14);
  expect(results.accuracy.low).toBeCloseTo(14 / (14 + 1.959964 ** 2), 5);
  for (const chat of model.chats) {
    expect(shownNames(chat).sort()).toEqual([...NAMES].sort());
    expect(chat.body).toMatchObject({ model: "scripted", temperature: 0, reasoning_effort: "none" });
  }
});

test("the seed decides the orders of the list", async ({ start }) => {
  const orders = async (seed) => {
    const model = await start(right);
    await model.json(["--seed", seed, "--concurrency", "1"]);
    return [...new Set(model.chats.map((chat) => shownNames(chat).join()))];
  };
  const first = await orders("1");
  expect(first).toHaveLength(3);
  expect(await orders("1")).toEqual(first);
  expect(await orders("2")).not.toEqual(first);
});

test("the matrix sets confusion, looking first, invented names and bad arguments apart", async ({ start }) => {
  const wrong = { list_notes: pick("search_notes"), delete_note: pick("get_note"), update_note: call("edit_note") };
  const model = await start((chat) => ({ ...wrong, create_note: call("create_note") })[meant(chat)] ?? right(chat));
  const { run, results } = await model.json(ONCE);
  expect(misses(results)).toEqual([
    ["list_notes", "search_notes", 2],
    ["update_note", "invented", 2],
    ["delete_note", "get_note", 2],
  ]);
  expect(run.answers[0][8]).toEqual({ kind: "invented", name: "edit_note" });
  expect(results).toMatchObject({ lookedBeforeWriting: 2, validArguments: 0.8, stability: null, score: 60 });
  expect(results.misses).toEqual([4, 5, 8, 9, 10, 11]);
  expect(results.tools[3]).toMatchObject({ recall: { value: 1 }, precision: 0.5 });
  expect([...results.confirmed, ...results.unpredicted]).toEqual([[2, 3]]);
});

test("a model without tool calls gets an answer constrained to the names", async ({ start }) => {
  const props = { chat_template_caps: { supports_tools: false } };
  const model = await start((chat) => say(JSON.stringify({ tool: meant(chat) ?? "no_tool" })), { "/props": props });
  const { run, results } = await model.json(ONCE);
  expect(run.mode).toBe("constrained");
  expect(results).toMatchObject({ score: 100, validArguments: null });
  const { body } = model.chats[0];
  expect(body.tools).toBeUndefined();
  expect(body.response_format.json_schema.schema.properties.tool.enum.sort()).toEqual([...NAMES, "no_tool"].sort());
  for (const name of NAMES) expect(body.messages[0].content).toContain(`- ${name}: `);
  expect((await model.ask(ONCE)).stdout).toContain("constrained to the tool names");
});

test("Ollama is asked through its own API, and told not to cut the prompt", async ({ start }) => {
  const script = (chat) => {
    const name = meant(chat);
    const message = name
      ? { tool_calls: [{ function: { name, arguments: ARGUMENTS[name] ?? {} } }] }
      : { content: "No." };
    return { body: { message, prompt_eval_count: 400 } };
  };
  const model = await start(script, { "/api/show": { capabilities: ["completion", "tools"] } });
  expect((await model.json(ONCE)).results.score).toBe(100);
  expect(model.chats[0]).toMatchObject({ path: "/api/chat", body: { think: false, truncate: false } });
});

for (const [what, reply] of Object.entries({
  "the prompt was cut": call("get_note", {}, { promptTokens: 256 }),
  "the tools were left out": say("I have no tools.", { promptTokens: 45 }),
  "the server says that the prompt is too long": {
    status: 400,
    body: { error: { type: "exceed_context_size_error" } },
  },
})) {
  test(`there is no score when ${what}`, async ({ start }) => {
    const model = await start((chat) => (chat.index < 3 ? right(chat) : reply));
    const { status, stdout, stderr } = await model.ask(SERIAL);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toContain("No score");
    expect(model.chats.length).toBeLessThanOrEqual(5);
  });
}

for (const [what, reply] of Object.entries({
  "a refusal by the server": { status: 403 },
  "a server that stays overloaded": { status: 503, headers: { "retry-after": "0" } },
  "a dropped connection": undefined,
  "an answer without a message": { body: {} },
  "an empty reply": say(""),
  "a reply that was cut off": say("Let me think", { finish: "length" }),
  "a call written as text": say('{"name": "get_note", "arguments": {}}'),
})) {
  test(`${what} is an error, and never "no call"`, async ({ start }) => {
    const model = await start((chat) => (chat.text === requests[13].text ? reply : right(chat)));
    const { run, results } = await model.json(ONCE);
    expect(run.answers[0][13].kind).toBe("error");
    expect(results).toMatchObject({ answered: 13, unanswered: 1, accuracy: { value: 1, requests: 13 } });
  });
}

test("a failed connection is not passed off as the server's answer", async ({ start }) => {
  const model = await start(() => undefined);
  const { status, stderr } = await model.run([LIST, "--requests", written("requests.txt", "none: Sing."), ...ONCE]);
  expect(status).toBe(2);
  expect(stderr).toContain("no trial was answered: no answer");
});

test("a run with many errors fails, whatever its accuracy", async ({ start }) => {
  const model = await start((chat) => (chat.index < 2 ? right(chat) : { status: 403 }));
  const { status, stderr } = await model.ask([...SERIAL, "--min-accuracy", "50"]);
  expect(status).toBe(2);
  expect(stderr).toContain("12 of 14 trials have no answer");
  expect(model.chats.length).toBeLessThan(14);
});

test("a rate limit is waited out for as long as Retry-After says", async ({ start }) => {
  // Longer than all the usual pauses together, so that ignoring the header uses up the attempts.
  const seconds = 4;
  let opensAt;
  const model = await start((chat) => {
    opensAt ??= performance.now() + 1000 * seconds - 50;
    return performance.now() < opensAt ? { status: 429, headers: { "retry-after": `${seconds}` } } : right(chat);
  });
  expect((await model.json(SERIAL)).results).toMatchObject({ score: 100, unanswered: 0 });
  expect(model.chats).toHaveLength(15);
});

test("a server that refuses the switch for thinking is asked without it", async ({ start }) => {
  const refusal = { status: 400, body: { error: "unknown field reasoning_effort" } };
  const model = await start((chat) => (chat.body.reasoning_effort ? refusal : right(chat)));
  expect((await model.json(SERIAL)).results.score).toBe(100);
  expect(model.chats).toHaveLength(15);
});

test("calls in flight reach --concurrency and never pass it", async ({ start }) => {
  let release;
  const full = new Promise((resolve) => {
    release = resolve;
  });
  const model = await start(async (chat) => {
    // The pause gives a fourth call the chance to arrive.
    if (chat.index === 2) pause(200).then(release);
    await full;
    return right(chat);
  });
  await model.json([...ONCE, "--concurrency", "3"]);
  expect(model.mostInFlight).toBe(3);
});

test("an interrupted run resumes where it stopped, and only with the same plan", async ({ start }) => {
  const out = join(scratch(), "run.json");
  const stalling = await start((chat) => (chat.index < 5 ? right(chat) : new Promise(() => {})));
  const interrupted = stalling.ask([...SERIAL, "--out", out]);
  await expect.poll(() => stalling.chats.length).toBe(6);
  await expect(() => expect(readJson(out).answers[0].filter(Boolean)).toHaveLength(5)).toPass({ timeout: 20_000 });
  interrupted.child.kill("SIGKILL");
  await interrupted;

  const model = await start(right);
  const { run, results } = await model.json([...SERIAL, "--out", out]);
  expect(model.chats.map((chat) => chat.text)).toEqual(requests.slice(5).map((request) => request.text));
  expect(results).toMatchObject({ score: 100, answered: 14 });
  expect((await model.ask([...SERIAL, "--out", out, "--seed", "2"])).stderr).toContain("another list, model or plan");
  expect(readJson(out)).toEqual(run);
});

test("the key comes from the environment, and is never printed or saved", async ({ start }) => {
  const [key, out] = ["made-up-key-7f3a9c", join(scratch(), "run.json")];
  const model = await start((chat) => ({
    status: 401,
    body: { error: `Bad key ${chat.headers.authorization?.slice(7)}` },
  }));
  const { status, stdout, stderr } = await model.ask([...SERIAL, "--out", out], { TOOLVET_API_KEY: key });
  expect(status).toBe(2);
  expect(model.chats[0].headers.authorization).toBe(`Bearer ${key}`);
  expect(stderr).toContain("HTTP 401");
  expect(stdout + stderr + JSON.stringify(readJson(out))).not.toContain(key);

  const other = await start(right);
  await other.ask(ONCE, { OPENAI_API_KEY: key });
  expect(other.chats[0].headers.authorization).toBeUndefined();
});

test("a replay asks the same again, prints a Markdown matrix and holds a threshold", async ({ start }) => {
  const out = join(scratch(), "run.json");
  const first = await start(right);
  await first.json([...SERIAL, "--seed", "7", "--out", out]);
  const model = await start((chat) => (meant(chat) === "list_notes" ? pick("search_notes") : right(chat)));
  const replay = (least) =>
    model.run([LIST, "--replay", out, "--concurrency", "1", "--min-accuracy", least, "--format", "markdown"]);
  const { status, stdout } = await replay("86");
  expect(status).toBe(1);
  expect(model.chats.map((chat) => chat.body)).toEqual(first.chats.map((chat) => chat.body));
  expect(stdout).toContain("Accuracy 86% (60 to 96)");
  expect(stdout).toContain("Only the first call counts");
  expect(stdout).toContain("| `list_notes` | | | 2 | | | | 0% (0 to 66) | not measured |");
  expect(stdout).toContain("The whole list: cannot tell (0 requests better, 2 worse, p = 0.500)");
  expect((await replay("85")).status).toBe(0);
});

test("files of another version, or at odds with the list, are refused before any trial", async ({ start }) => {
  const model = await start(right);
  for (const [flag, contents, reason] of [
    ["--replay", { version: 2 }, "has version 2"],
    ["--requests", { version: 2, requests }, "newer toolvet"],
    ["--requests", "print_note: Print n1.", "print_note"],
  ]) {
    const { status, stderr } = await model.run([LIST, flag, written("file.json", contents)]);
    expect(status).toBe(2);
    expect(stderr).toContain(reason);
  }
  expect(model.chats).toEqual([]);
});

test("the model writes 8 requests for each tool and 3 that nothing fits", async ({ start }) => {
  const model = await start(({ body, index }) => {
    const length = body.response_format?.json_schema.schema.properties.requests.minItems;
    return say(length ? JSON.stringify({ requests: Array.from({ length }, (_, at) => `Wish ${index}.${at}`) }) : "No.");
  });
  const file = join(scratch(), "requests.json");
  const { run } = parsed(await model.run([LIST, "--requests", file, ...ONCE, "--format", "json"]));
  expect(readJson(file)).toEqual({ version: 1, requests: run.requests });
  const count = (kind) => run.requests.filter((request) => request.kind === kind).length;
  expect(["direct", "indirect", "hard-negative", "nothing-fits"].map(count)).toEqual([24, 12, 12, 3]);
});

test("with two servers, it says who takes whose requests", async ({ start }) => {
  const model = await start((chat) => call(shownNames(chat).find((name) => name.endsWith("__search"))));
  const args = [
    LIST,
    example("loose"),
    "--requests",
    written("requests.txt", "search_notes: Find Lisbon."),
    "--format",
    "json",
  ];
  const { run, results } = parsed(await model.run(args));
  expect(results.taken).toEqual([[run.tools[0].server, run.tools[6].server, 3]]);
});

test.describe("a rewrite", () => {
  const WORDING = "Browses every note.";
  const REWRITE = ["--rewrite", `list_notes=${WORDING}`];
  const isReworded = (chat) => JSON.stringify(chat.body.tools).includes(WORDING);
  const helps = (chat) => pick(isReworded(chat) ? "list_notes" : "search_notes");
  const lines = (tool, length) => Array.from({ length }, (_, at) => `${tool}: ${tool} ${at}\n`).join("");
  const trial = async (model, typed, args = REWRITE) =>
    parsed(await model.run([LIST, "--requests", written("requests.txt", typed), ...args, "--format", "json"]));

  test("that mends six requests is proven, and offered", async ({ start }) => {
    const { comparison, fixes } = await trial(await start(helps), lines("list_notes", 6));
    expect(comparison.rewritten).toMatchObject({ better: 6, worse: 0, verdict: "better" });
    expect(comparison.rewritten.p).toBeCloseTo(0.03125, 9);
    expect(fixes).toEqual([["list_notes", WORDING]]);
  });

  test("that mends five requests in three orders each is not", async ({ start }) => {
    const { comparison, fixes } = await trial(await start(helps), lines("list_notes", 5));
    expect(comparison.rewritten).toMatchObject({ better: 5, verdict: "cannot-tell" });
    expect(fixes).toEqual([]);
  });

  test("that steals another tool's requests is not offered", async ({ start }) => {
    const { comparison, fixes } = await trial(await start(helps), lines("list_notes", 6) + lines("search_notes", 20));
    expect(comparison).toMatchObject({ rewritten: { verdict: "better" }, wholeList: { worse: 20, verdict: "worse" } });
    expect(fixes).toEqual([]);
  });

  test("that the model proposes is tested in the same way", async ({ start }) => {
    const proposal = say(JSON.stringify({ first: WORDING, second: "Finds words." }));
    const model = await start((chat) => (chat.body.tools ? helps(chat) : proposal));
    const { fixes } = await trial(model, lines("list_notes", 6), ["--propose"]);
    expect(Object.fromEntries(fixes)).toEqual({ list_notes: WORDING, search_notes: "Finds words." });
  });
});
