import { once } from "node:events";
import { chmod, copyFile, mkdtemp, rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";

const LOADER = "reach-stand-ins.mts";

/** Makes the folder that stand-ins.yml mounts, by which these loopback URLs work in the containers too. */
export async function shareLoopback(urls: string[]): Promise<{ folder: string; close(): Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), "coursewright-stand-ins-"));
  await chmod(folder, 0o755);
  await copyFile(join(import.meta.dirname, LOADER), join(folder, LOADER));
  await chmod(join(folder, LOADER), 0o644);
  const servers = urls.map((url) => {
    const { port } = new URL(url);
    return createServer((client) => pipeline(client, connect(Number(port), "127.0.0.1"), client, () => {})).listen({
      path: join(folder, `${port}.sock`),
      readableAll: true,
      writableAll: true,
    });
  });
  await Promise.all(servers.map((server) => once(server, "listening")));
  return {
    folder,
    async close() {
      for (const server of servers) server.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
