import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { HomeDeleted, inHome } from "../local/home.ts";
import { runningServer, type ServerFile, settingsDigest } from "../local/server-file.ts";
import { currentEnv } from "../local/settings.ts";
import { warn } from "../terminal/print.ts";
import { type Address, Gateway } from "./gateway.ts";
import { askToStop, ensureServer } from "./local-server.ts";
import { remoteAddress } from "./remote-address.ts";

export { remoteAddress };

/**
 * Reaches the server at `LEARN_URL`, or the local one. A command that may lead to model calls asks for
 * `currentSettings`, and a background server that started with others is then replaced.
 */
export async function connect({ currentSettings = false } = {}): Promise<Gateway> {
  const env = await currentEnv();
  const remote = remoteAddress(env);
  if (remote) return new Gateway(remote, () => sleep(1000, remote));

  let server = await ensureServer();
  for (let tries = 0; currentSettings && tries < 3 && (await isOutdated(server, env)); tries++) {
    if (!server.background) {
      warn("learn serve is running with other settings than this command has. Restart it to use these.");
      break;
    }
    askToStop(server);
    server = await ensureServer(server.instance);
  }
  return new Gateway(server, findAgain);
}

/** A server that vanishes is often being replaced, and whoever replaces it has the newer settings. */
async function findAgain(): Promise<Address> {
  for (let looks = 0; looks < 30; looks++) {
    await sleep(100);
    const server = await runningServer();
    if (server) return server;
  }
  // The lock file outlives any server, so the course went with the home, and a new server would not know it.
  if (!existsSync(inHome("lock"))) throw new HomeDeleted();
  return ensureServer();
}

async function isOutdated(server: ServerFile, env: NodeJS.ProcessEnv): Promise<boolean> {
  const settings = await settingsDigest(env);
  if (Object.entries(settings).some(([name, digest]) => server.settings[name] !== digest)) return true;
  if (Object.keys(server.settings).every((name) => name in settings)) return false;
  // This shell only lacks a setting, such as the key that a build from another shell is using.
  return !(await new Gateway(server, findAgain).courses()).some(({ status }) => status === "building");
}
