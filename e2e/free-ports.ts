import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Loopback ports in a row, below those that the system hands out, so that none is taken while its server is down. */
export async function freePorts(count: number): Promise<number[]> {
  const first = randomInt(20_000, 30_000);
  const ports = Array.from({ length: count }, (_, index) => first + index);
  const servers = ports.map((port) => createServer().listen(port, "127.0.0.1"));
  const tries = await Promise.allSettled(servers.map((server) => once(server, "listening")));
  await Promise.all(servers.map((server) => new Promise((closed) => server.close(closed))));
  return tries.some(({ status }) => status === "rejected") ? freePorts(count) : ports;
}
