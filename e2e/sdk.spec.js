// Holds the sdk-ts-1 verdict to the real client, on seeded mutations of valid lists.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { expect, test } from "@playwright/test";
import { loadApi } from "./support/tools.js";

const CASES = Number(process.env.TOOLVET_SDK_CASES ?? 5000);

const schema = () => ({
  type: "object",
  properties: {
    id: { type: "string", pattern: "^[a-z]+\\d{1,3}$", format: "uuid", minLength: 1 },
    tags: { type: "array", items: { enum: ["a", "b"] }, uniqueItems: true },
    place: { $ref: "#/$defs/place" },
    either: { anyOf: [{ type: "number", exclusiveMinimum: 0 }, { type: "null" }] },
  },
  required: ["id"],
  additionalProperties: false,
  $defs: { place: { type: "object", properties: { city: { type: "string" } } }, unused: { type: "string" } },
});

const result = () => ({
  tools: [
    {
      name: "note_get",
      title: "Read a note",
      description: "Returns a note.",
      inputSchema: { type: "object", properties: { id: { type: "string" } }, required: ["id"] },
      outputSchema: schema(),
      annotations: { title: "Read", readOnlyHint: true },
      icons: [{ src: "https://example.com/a.png", mimeType: "image/png", sizes: ["48x48"], theme: "dark" }],
      execution: { taskSupport: "optional" },
      _meta: { ui: {} },
    },
  ],
  nextCursor: "2",
  _meta: {},
});

const KEYS =
  `type properties required items enum const pattern format minimum maxLength nullable id $ref $schema not if then else
  anyOf oneOf allOf additionalProperties additionalItems patternProperties propertyNames contains dependencies prefixItems
  $comment default title destructiveHint progressToken`.split(/\s+/);
const VALUES = [
  null,
  true,
  false,
  0,
  1.5,
  "",
  "true",
  "object",
  "string",
  "int",
  "#",
  "#/$defs/unused",
  "#/$defs/gone",
  "https://example.com/s",
  [],
  {},
  ["string", "null"],
  [1],
  [{}],
  [{ type: "int" }],
  { type: "int" },
  { a: { type: "int" } },
  { "(": { type: "string" } },
  { type: "string" },
  { a: null },
];
const PATTERN_PARTS =
  String.raw`a 1 . ^ $ | * + ? ( ) (?: (?= (?<! (?<n> (?P<n> [ ] [^ - { } {2} {2,1} {1,} \d \w \b \- \_ \. \/ \1 \k<n>
  \p{L} \p{Han} \p{Script=Han} \u00e9 \u{1F600} \x4 \0 \Z [a-z] [z-a] [\w-.] (a)`.split(/\s+/);

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function containers(value) {
  return value instanceof Object ? [value, ...Object.values(value).flatMap(containers)] : [];
}

function mutate(list, random) {
  const pick = (choices) => choices[random(choices.length)];
  const holder = pick(containers(list));
  const isNew = !Array.isArray(holder) && random(2) === 0;
  const key = (isNew ? undefined : pick(Object.keys(holder))) ?? (Array.isArray(holder) ? 0 : pick(KEYS));
  const kind = random(8);
  if (kind === 0 && !Array.isArray(holder) && key !== "tools") delete holder[key];
  else if (kind === 1 && !Array.isArray(holder))
    holder.pattern = Array.from({ length: 1 + random(3) }, () => pick(PATTERN_PARTS)).join("");
  else holder[key] = structuredClone(pick(VALUES));
}

async function isAccepted(list) {
  const hello = {
    protocolVersion: "2025-11-25",
    capabilities: { tools: {} },
    serverInfo: { name: "stub", version: "1" },
  };
  const transport = {
    async start() {},
    async close() {},
    async send({ id, method }) {
      if (id !== undefined) transport.onmessage({ jsonrpc: "2.0", id, result: method === "initialize" ? hello : list });
    },
  };
  const client = new Client({ name: "toolvet-tests", version: "1" });
  await client.connect(transport);
  // The client ignores a message that is malformed as a whole, and then times out.
  return client.listTools({}, { timeout: 5 }).then(
    () => true,
    () => false,
  );
}

test("sdk-ts-1 agrees with the real TypeScript client", async () => {
  test.setTimeout(600_000);
  const { check } = await loadApi();
  const [random, disagreements, counts] = [seeded(1), [], { true: 0, false: 0 }];
  // Ajv warns about each unknown format.
  console.warn = () => {};
  for (let index = 0; index < CASES; index++) {
    const list = result();
    for (let changes = 1 + random(2); changes > 0; changes--) mutate(list, random);
    const text = JSON.stringify({ jsonrpc: "2.0", id: 1, result: list });
    const accepted = await isAccepted(list);
    counts[accepted]++;
    if (accepted === (check(text, { revision: "2025-11-25" }).verdicts["sdk-ts-1"] === "rejected"))
      disagreements.push(`${accepted}: ${text}`);
  }
  expect(disagreements).toEqual([]);
  expect(Math.min(counts.true, counts.false)).toBeGreaterThan(CASES / 5);
});
