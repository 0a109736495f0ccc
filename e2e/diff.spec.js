import { expect, FALSE_HINT, liar, liveMarkdown, MARKUP, reader, test } from "./support/project.js";
import { sample } from "./support/tools.js";

const [BREAKS, SAFE] = [true, false];
const text = (rest) => ({ type: "string", ...rest });
const number = (rest) => ({ type: "number", ...rest });
const object = (properties, ...required) => ({ type: "object", properties, required });

function diff(project, before, after, format = "json") {
  return project.run([
    "diff",
    project.list("old.json", ...before),
    project.list("new.json", ...after),
    "--format",
    format,
  ]);
}

/** Findings are left out of `expected`, because they follow the rules and not the comparison. */
function expectChanges(project, before, after, ...expected) {
  const { status, stdout } = diff(project, before, after);
  const changes = JSON.parse(stdout).changes.filter(({ kind }) => !kind.startsWith("finding-"));
  expect(changes.map(({ kind, breaking }) => [kind, breaking])).toEqual(expected);
  expect(status).toBe(expected.some(([, breaking]) => breaking) ? 1 : 0);
}

const other = reader({
  name: "list_folders",
  description: "Returns the names of all folders.",
  inputSchema: object({}),
});
const writer = reader({ annotations: { readOnlyHint: false, openWorldHint: false } });
const withOutput = reader({ outputSchema: object({ title: text() }) });

for (const [name, before, after, ...expected] of [
  ["a new tool", [reader()], [reader(), other], ["tool-added", SAFE]],
  ["a removed tool", [reader(), other], [reader()], ["tool-removed", BREAKS]],
  ["a renamed tool", [reader()], [reader({ name: "read_note" })], ["tool-renamed", BREAKS]],
  ["a replaced tool", [reader()], [other], ["tool-removed", BREAKS], ["tool-added", SAFE]],
  ["a new order of tools", [reader(), other], [other, reader()]],
  ["a reworded description", [reader()], [reader({ description: "Returns one note." })], ["description-changed", SAFE]],
  ["no longer read-only", [reader()], [writer], ["no-longer-read-only", BREAKS]],
  ["newly read-only", [writer], [reader()], ["hint-changed", SAFE]],
  ["a root that comes to state its type", [reader({ inputSchema: {} })], [reader({ inputSchema: { type: "object" } })]],
  ["a new output schema", [reader()], [withOutput], ["output-added", SAFE]],
  ["a removed output schema", [withOutput], [reader()], ["output-removed", BREAKS]],
]) {
  test(name, ({ project }) => expectChanges(project, before, after, ...expected));
}

const PLACES = {
  inline: (schema) => object({ value: schema }),
  referred: (schema) => ({ ...object({ value: { $ref: "#/$defs/value" } }), $defs: { value: schema } }),
  listed: (schema) => ({
    ...object({ value: { type: "array", items: { $ref: "#/definitions/value" } } }),
    definitions: { value: schema },
  }),
  nullable: (schema) => ({
    ...object({ value: { anyOf: [{ $ref: "#/$defs/value" }, { type: "null" }] } }),
    $defs: { value: schema },
  }),
};

const SCHEMA_CHANGES = {
  inputSchema: [
    ["a parameter becomes required", object({ a: text() }), object({ a: text() }, "a"), ["newly-required", BREAKS]],
    ["a parameter becomes optional", object({ a: text() }, "a"), object({ a: text() }), ["no-longer-required", SAFE]],
    ["a new required parameter", object({}), object({ a: text() }, "a"), ["newly-required", BREAKS]],
    ["a new optional parameter", object({}), object({ a: text() }), ["property-added", SAFE]],
    ["a removed parameter", object({ a: text() }), object({}), ["property-removed", BREAKS]],
    [
      "a list of types becomes the same union",
      { type: ["string", "number"], maxLength: 9, minimum: 1, description: "A size.", default: 2 },
      { anyOf: [text({ maxLength: 9 }), number({ minimum: 1 })], description: "A size.", default: 2 },
    ],
    [
      "a union becomes a tighter list of types",
      { anyOf: [text({ maxLength: 9 }), number({ minimum: 1 })] },
      { type: ["string", "number"], maxLength: 5, minimum: 1 },
      ["bound-tightened", BREAKS],
    ],
    [
      "a type becomes a union with another default",
      text({ default: "a" }),
      { anyOf: [text(), number({ minimum: 1 })], default: "b" },
      ["default-changed", BREAKS],
      ["type-changed", SAFE],
    ],
    ["a lower maximum", number({ maximum: 9 }), number({ maximum: 5 }), ["bound-tightened", BREAKS]],
    ["a higher maximum", number({ maximum: 5 }), number({ maximum: 9 }), ["bound-loosened", SAFE]],
    [
      "a minimum becomes exclusive",
      number({ minimum: 0 }),
      number({ exclusiveMinimum: 0 }),
      ["bound-tightened", BREAKS],
    ],
    ["a new least length", text(), text({ minLength: 1 }), ["bound-tightened", BREAKS]],
    ["a dropped greatest length", text({ maxLength: 5 }), text(), ["bound-loosened", SAFE]],
    ["an enum loses a value", text({ enum: ["a", "b"] }), text({ enum: ["a"] }), ["enum-tightened", BREAKS]],
    ["an enum gains a value", text({ enum: ["a"] }), text({ enum: ["a", "b"] }), ["enum-loosened", SAFE]],
    ["a new enum", text(), text({ enum: ["a"] }), ["enum-tightened", BREAKS]],
    ["another type", text(), number(), ["type-changed", BREAKS]],
    ["a narrower type", number(), { type: "integer" }, ["type-changed", BREAKS]],
    ["a wider type", { type: "integer" }, number(), ["type-changed", SAFE]],
    [
      "a union loses a branch",
      { anyOf: [text(), number(), { type: "boolean" }] },
      { anyOf: [number(), text()] },
      ["type-changed", BREAKS],
    ],
    ["a type becomes a union", text(), { anyOf: [text(), number()] }, ["type-changed", SAFE]],
    ["a union becomes a type", { anyOf: [text(), number()] }, text(), ["type-changed", BREAKS]],
    ["a type joins a union with a bound", text(), { anyOf: [text(), number({ minimum: 0 })] }, ["type-changed", SAFE]],
    ["a list of types is spelt as a union", { type: ["string", "number"] }, { anyOf: [text(), number()] }],
    [
      "an optional type gains a branch",
      { anyOf: [text(), { type: "null" }] },
      { anyOf: [text(), number(), { type: "null" }] },
      ["type-changed", SAFE],
    ],
    ["another default", number({ default: 1 }), number({ default: 2 }), ["default-changed", BREAKS]],
    ["a new pattern", text(), text({ pattern: "^a" }), ["constraint-changed", BREAKS]],
    ["a closed object", object({}), { ...object({}), additionalProperties: false }, ["constraint-changed", BREAKS]],
    [
      "a reworded parameter",
      text({ description: "Old." }),
      text({ description: "New." }),
      ["description-changed", SAFE],
    ],
    [
      "a new order",
      object({ a: text({ enum: ["x", "y"] }), b: text() }, "a", "b"),
      object({ b: text(), a: text({ enum: ["y", "x"] }) }, "b", "a"),
    ],
  ],
  outputSchema: [
    ["a removed member", object({ a: text() }), object({}), ["property-removed", BREAKS]],
    ["a new member", object({}), object({ a: text() }, "a"), ["property-added", SAFE]],
    ["a member becomes optional", object({ a: text() }, "a"), object({ a: text() }), ["no-longer-required", BREAKS]],
    ["another type", text(), number(), ["type-changed", BREAKS]],
    ["an enum gains a value", text({ enum: ["a"] }), text({ enum: ["a", "b"] }), ["enum-loosened", BREAKS]],
    ["an enum loses a value", text({ enum: ["a", "b"] }), text({ enum: ["a"] }), ["enum-tightened", SAFE]],
  ],
};

for (const [member, cases] of Object.entries(SCHEMA_CHANGES)) {
  for (const [name, before, after, ...expected] of cases) {
    test(`${member}: ${name}`, async ({ project }) => {
      for (const [place, put] of Object.entries(PLACES)) {
        await test.step(place, () =>
          expectChanges(project, [reader({ [member]: put(before) })], [reader({ [member]: put(after) })], ...expected),
        );
      }
    });
  }
}

test("moving a schema behind $ref changes nothing", ({ project }) => {
  const schema = object({ a: number({ maximum: 5 }) }, "a");
  expectChanges(
    project,
    [reader({ inputSchema: PLACES.inline(schema) })],
    [reader({ inputSchema: PLACES.referred(schema) })],
  );
});

test("a change in a recursive schema is told once", ({ project }) => {
  const tree = (maximum) =>
    reader({ inputSchema: PLACES.referred(object({ size: number({ maximum }), child: { $ref: "#/$defs/value" } })) });
  expectChanges(project, [tree(9)], [tree(5)], ["bound-tightened", BREAKS]);
});

test("findings gained and lost are told, and break nobody", ({ project }) => {
  const honest = liar({ annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false } });
  for (const [before, after, kind] of [
    [honest, liar(), "finding-gained"],
    [liar(), honest, "finding-lost"],
  ]) {
    const { changes } = JSON.parse(diff(project, [before], [after]).stdout);
    expect(changes).toContainEqual(
      expect.objectContaining({
        kind,
        breaking: false,
        tool: "delete_note",
        message: expect.stringContaining(FALSE_HINT),
      }),
    );
  }
});

test("a list equals itself in another layout", ({ project }) => {
  const input = JSON.stringify(JSON.parse(sample("flawed")));
  expect(project.run(["diff", project.write("old.json", sample("flawed")), "-"], { input })).toMatchObject({
    status: 0,
    stdout: "Nothing changed.\n",
  });
});

test("one page of several does not show that a tool is gone", ({ project }) => {
  const page = project.write("page.json", { tools: [reader()], nextCursor: "2" });
  expect(project.json(["diff", project.list("old.json", reader(), other), page])).toMatchObject({
    changes: [],
    notices: [{ code: "incomplete" }],
  });
});

test("each format says what breaks, and names stay text", ({ project }) => {
  const shown = (format) => diff(project, [reader(), { ...other, name: MARKUP }], [reader()], format).stdout;
  expect(shown("text")).toMatch(/^breaking +x.*forged.*The tool was removed\.$/m);
  expect(shown("text")).not.toContain("\u001b");
  expect(shown("github")).toMatch(/^::error title=Breaking change::x.*forged.*\n$/);
  expect(liveMarkdown(shown("markdown"))).toMatch(/^\| \*\*yes\*\* \|[^|<[\n]*\| The tool was removed\. \|$/m);
});

test("it takes exactly two lists", ({ project }) => {
  expect(project.run(["diff", project.list("old.json", reader())])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("two lists"),
  });
});
