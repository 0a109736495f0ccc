// The official server's own HTTP entry point. It would listen on every interface, so it is moved to a free local port.

import { Server } from "node:net";

const { listen } = Server.prototype;
Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => process.stdout.write(`${this.address().port}\n`));
};
// Its log would come before the port.
console.log = () => {};

await import("@modelcontextprotocol/server-everything/dist/transports/streamableHttp.js");
