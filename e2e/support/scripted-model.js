// A model server on loopback whose answers a test dictates, and `toolvet measure` run beside it.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { ROOT, TOOLVET } from "./tools.js";

export const example = (name) => join(ROOT, `lab/examples/${name}.json`);
export const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

export function completion(message, { promptTokens = 100_000, finish = "stop" } = {}) {
  return { body: { choices: [{ message, finish_reason: finish }], usage: { prompt_tokens: promptTokens } } };
}
export const say = (content, options) => completion({ content }, options);
export const call = (name, args = {}, options = {}) =>
  completion({ content: null, tool_calls: [{ function: { name, arguments: JSON.stringify(args) } }] }, options);

/**
 * `script` gets each chat as `{ text, body, path, headers, index }` and returns `{ status, headers, body }`,
 * or nothing to drop the connection. `pages` are the bodies of other paths, such as `/props`.
 */
export async function scriptedModel(script, pages = {}) {
  const model = { url: "", chats: [], mostInFlight: 0, close: () => server.close().closeAllConnections() };
  let inFlight = 0;
  const server = createServer(async (request, response) => {
    const sent = Buffer.concat(await request.toArray()).toString();
    const { url: path, headers } = request;
    if (!["/v1/chat/completions", "/api/chat"].includes(path)) {
      return response.writeHead(pages[path] ? 200 : 404).end(JSON.stringify(pages[path] ?? {}));
    }
    const body = JSON.parse(sent);
    const chat = { text: body.messages.at(-1).content, body, path, headers, index: model.chats.length };
    model.chats.push(chat);
    model.mostInFlight = Math.max(model.mostInFlight, ++inFlight);
    const reply = await script(chat);
    inFlight--;
    if (!reply) return response.destroy();
    response.writeHead(reply.status ?? 200, reply.headers).end(JSON.stringify(reply.body ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}

/** Not synchronous, since the scripted model answers from this process. The promise has the process as `child`. */
export function measure(endpoint, args, variables = {}) {
  const env = { ...process.env, TOOLVET_API_KEY: "", OPENAI_API_KEY: "", ...variables };
  let child;
  const done = new Promise((resolve) => {
    child = execFile(TOOLVET, ["measure", "--endpoint", endpoint, ...args], { env }, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
    child.stdin.end();
  });
  return Object.assign(done, { child });
}
