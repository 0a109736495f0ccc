// A server without an SDK, so that it can misbehave: `scripted.js BEHAVIOUR [http]`.
// If JOURNAL names a file, it notes there what it is sent and which processes it has.

import { spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";

const [behaviour, transport] = process.argv.slice(2);
const note = (entry) => process.env.JOURNAL && appendFileSync(process.env.JOURNAL, `${JSON.stringify(entry)}\n`);
const tool = (name) => ({
  name,
  description: `Returns the ${name} page.`,
  inputSchema: { type: "object", properties: {} },
});
const result = (id, value) =>
  `{"jsonrpc":"2.0","id":${id},"result":${typeof value === "string" ? value : JSON.stringify(value)}}`;
const refusal = (id, message) => JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message } });
const CHATTER = '{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"listing"}}';

/** Each gives the lines that answer tools/list. `known` is all that the server was told. */
const BEHAVIOURS = {
  pages({ id, params }) {
    const page = Number(params?.cursor ?? 0);
    const nextCursor = page < 2 ? String(page + 1) : undefined;
    return [CHATTER, result(id, { tools: [tool(["first", "second", "third"][page])], nextCursor })];
  },
  file: ({ id }) => [result(id, readFileSync(process.env.LIST, "utf8").replaceAll("\n", ""))],
  loop: ({ id }) => [result(id, { tools: [tool("first")], nextCursor: "again" })],
  log: ({ id }) => ["Listing tools...", result(id, { tools: [] })],
  refuse: ({ id }, known) => [refusal(id, `not with ${known}`)],
  hang: () => [],
  die(_, known) {
    console.error(`out of luck with ${known}`);
    process.exit(3);
  },
};

function answer(message, known) {
  if (message.method === "tools/list") return BEHAVIOURS[behaviour](message, known);
  if (message.method !== "initialize") return [];
  const { protocolVersion } = message.params;
  return [
    result(message.id, {
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "scripted", version: "1" },
    }),
  ];
}

async function serveHttp(request, response) {
  const body = Buffer.concat(await request.toArray()).toString();
  const message = body ? JSON.parse(body) : {};
  note({ method: message.method ?? request.method, path: request.url, headers: request.headers });
  if (request.url === "/locked") return response.writeHead(401).end();
  if (request.url === "/moved") return response.writeHead(307, { location: "/mcp" }).end();
  if (!request.url.startsWith("/mcp")) return response.writeHead(404).end("Not found");
  if (message.id === undefined) return response.writeHead(202).end();
  response.writeHead(200, { "content-type": "text/event-stream", "mcp-session-id": "session-1" });
  // The stream stays open, as the protocol allows.
  for (const line of answer(message, `${request.url} ${request.headers.authorization}`))
    response.write(`data: ${line}\r\n\r\n`);
}

if (transport === "http") {
  const server = createServer(serveHttp).listen(0, "127.0.0.1", () => console.log(server.address().port));
} else {
  note({ pid: process.pid, folder: process.cwd(), token: process.env.NOTES_TOKEN, key: process.env.INPUT_API_KEY });
  // A helper that would outlive the server, and that keeps the server from ending when its input closes.
  if (process.env.HELPER) note({ pid: spawn("sleep", ["120"], { stdio: "ignore" }).pid });
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    note({ method: message.method });
    for (const reply of answer(message, `${process.argv.slice(3).join(" ")} ${process.env.NOTES_TOKEN}`))
      console.log(reply);
  }
}
