import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";

// Loaded into each service. A socket here named PORT.sock leads to a stand-in on the test's loopback, and this puts it
// on the same port of the container's. Any other Node process in the container leaves the ports alone.
if (process.argv[1]?.endsWith("main.ts")) {
  for (const name of readdirSync(import.meta.dirname).filter((each) => each.endsWith(".sock"))) {
    createServer((client) => pipeline(client, connect(join(import.meta.dirname, name)), client, () => {}))
      .listen(Number.parseInt(name, 10), "127.0.0.1")
      .unref();
  }
}
