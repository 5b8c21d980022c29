// Runs @modelcontextprotocol/server-everything, unchanged, on a free loopback port.
// By itself it would listen on every interface, at a fixed port.
import { Server } from "node:http";

const listen = Server.prototype.listen;
Server.prototype.listen = function () {
  return listen.call(this, 0, "127.0.0.1", () => console.error(`url=http://127.0.0.1:${this.address().port}/`));
};

await import("@modelcontextprotocol/server-everything/dist/transports/streamableHttp.js");
