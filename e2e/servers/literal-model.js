// An OpenAI-compatible endpoint whose model calls the first tool that the request names. It wants the key in KEY.

import { createServer } from "node:http";

const server = createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString();
  if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();
  if (request.headers.authorization !== `Bearer ${process.env.KEY}`) return response.writeHead(401).end("wrong key");
  const { messages, tools } = JSON.parse(body);
  const name = messages
    .at(-1)
    .content.split(" ")
    .find((word) => tools.some((tool) => tool.function.name === word));
  const calls = name && [{ id: "1", type: "function", function: { name, arguments: "{}" } }];
  const choice = {
    message: { role: "assistant", content: "", tool_calls: calls },
    finish_reason: name ? "tool_calls" : "stop",
  };
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices: [choice] }));
});
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
