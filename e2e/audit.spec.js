// The bad-call audit, with Ajv as a second opinion on each call.

import Ajv from "ajv/dist/2020.js";
import { expect, test } from "./support/fixtures.js";
import { example, readJson } from "./support/scripted-model.js";
import { listOf, run, scratch, TOOLVET, toolvet } from "./support/tools.js";

const audit = (list) => JSON.parse(run(TOOLVET, ["audit", "-", "--format", "json"], { input: JSON.stringify(list) }));
const calls = ({ tools }, outcome) =>
  tools.flatMap((tool) =>
    tool.calls.filter((call) => call.outcome === outcome).map((call) => `${tool.name} ${call.kind} ${call.keyword}`),
  );
const lone = (inputSchema) => audit({ tools: [{ name: "get_thing", inputSchema }] }).tools[0];

test("the loose server stops only wrong types, and each gap has its keyword", () => {
  const result = audit(readJson(example("loose")));
  expect(calls(result, "stopped")).toEqual(["notes", "get_notes", "search"].map((name) => `${name} wrong-type type`));
  expect(calls(result, "let-through")).toEqual(
    expect.arrayContaining([
      "notes no-arguments required",
      "notes invented-action enum",
      "notes invented-argument additionalProperties",
      "get_notes out-of-range minimum",
      "get_notes malformed-id pattern",
      "search empty-string minLength",
    ]),
  );
  // Creating a note needs no id, so leaving it out is not bad.
  expect(calls(result, "let-through")).not.toContain("notes missing-field required");
});

test("the strict server lets nothing through, and unknown ids are left to the server", () => {
  const result = audit(readJson(example("strict")));
  expect(calls(result, "let-through")).toEqual([]);
  expect(calls(result, "server-only")).toEqual(
    ["get", "update", "delete"].map((verb) => `${verb}_note unknown-id null`),
  );
  // A call without arguments is a good one for this tool.
  expect(calls(result, "stopped").filter((call) => call.startsWith("list_notes no-arguments"))).toEqual([]);
});

for (const [name, load] of Object.entries({
  loose: () => readJson(example("loose")),
  strict: () => readJson(example("strict")),
  memory: () => listOf("memory"),
  filesystem: () => listOf("filesystem", scratch()),
})) {
  test(`Ajv agrees on every call for the ${name} server`, async () => {
    const list = await load();
    for (const [index, tool] of audit(list).tools.entries()) {
      const { $schema, ...schema } = list.tools[index].inputSchema;
      const accepts = new Ajv({ strict: false }).compile(schema);
      expect(accepts(tool.validCall), tool.name).toBe(true);
      for (const call of tool.calls) {
        expect(accepts(call.arguments), `${tool.name} ${call.kind}`).toBe(call.outcome !== "stopped");
      }
    }
  });
}

test("it says where no valid call can be built", () => {
  const tool = lone({
    type: "object",
    properties: { size: { type: "integer", minimum: 2, maximum: 1 } },
    required: ["size"],
  });
  expect(tool).toMatchObject({ validCall: null, calls: [], remark: expect.stringContaining("No valid call") });
});

test("a pattern that needs backtracking is left out, with a remark", () => {
  const tool = lone({
    type: "object",
    properties: { code: { type: "string", pattern: "^(a+)+\\1$" } },
    required: ["code"],
  });
  expect(tool.validCall).not.toBeNull();
  expect(tool.remark).toContain("backtracking");
});

test("the report has its caveat, and names the tokenizer", () => {
  const { status, stdout } = toolvet(["audit", example("loose")]);
  expect(status).toBe(0);
  expect(stdout).toContain("let through; `enum` would stop it");
  expect(stdout).toContain("never what the server does");
  expect(stdout).toMatch(/\d+ tokens in all by o200k_base, OpenAI's tokenizer/);
});

test("the page gives the same calls and tokens, and validates typed arguments", async ({ page, checker }) => {
  const list = readJson(example("strict"));
  const { tools, tokens } = audit(list);
  await checker.paste(list);
  await checker.view("Lab");
  expect(JSON.parse(await checker.download("Export the calls")).tools).toEqual(tools);
  await expect(page.getByText(`${tokens.reduce((sum, { exact }) => sum + exact, 0)} tokens, estimated`)).toBeVisible();
  await expect(page.getByText("The schema accepts these arguments.")).toBeVisible();
  await page.getByRole("textbox", { name: "Arguments, as JSON" }).fill('{"title": "Milk"}');
  await expect(page.getByText('"body" is a required property')).toBeVisible();
});
