import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { UsageError } from "@coursewright/contracts";

export interface NatsServer {
  url: string;
  /** Resolves when the server is gone, for whatever reason. */
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

/** A child outlives its parent's `kill -9`. This shell ends the server when the pipe from the parent closes. */
const TIED_TO_PARENT = `exec 3<&0; nats-server -c "$1" & server=$!; (read _ <&3; kill -9 $server) >/dev/null 2>&1 & wait $server`;

/** Starts an empty JetStream server on loopback, behind a token. Whatever `folder` held is removed. */
export async function startNatsServer(folder: string, reuseUrl?: string): Promise<NatsServer> {
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const reused = reuseUrl === undefined ? undefined : new URL(reuseUrl);
  const token = reused?.username ?? `t${randomBytes(24).toString("hex")}`;
  const config = [
    `host: 127.0.0.1, port: ${reused?.port ?? -1}`,
    `authorization { token: "${token}" }`,
    `jetstream { store_dir: "store-${randomBytes(4).toString("hex")}" }`,
  ];
  await writeFile(join(folder, "nats.conf"), config.join("\n"), { mode: 0o600 });
  return runNatsServer(folder, token);
}

/** Starts the server that `folder` was set up for, with what it has stored. */
export async function runNatsServer(folder: string, token: string): Promise<NatsServer> {
  const child = spawn("sh", ["-c", TIED_TO_PARENT, "sh", "nats.conf"], {
    cwd: folder,
    env: { PATH: process.env.PATH },
    stdio: ["pipe", "ignore", "pipe"],
    // In its own process group, so that Ctrl-C leaves it up while the services finish.
    detached: true,
  });
  const exited = once(child, "exit");
  const stop = async (): Promise<void> => {
    child.stdin.destroy();
    await exited;
  };

  let address: string | undefined;
  let last = "";
  for await (const line of createInterface({ input: child.stderr })) {
    last = line;
    address ??= /Listening for client connections on (\S+)/.exec(line)?.[1];
    if (address && line.includes("Server is ready")) {
      setImmediate(() => child.stderr.resume());
      return { url: `nats://${token}@${address}`, exited, stop };
    }
  }
  await stop();
  if (child.exitCode === 127)
    throw new UsageError("nats-server is not installed. Install it, or start with ./learn, which does.");
  throw new Error(`nats-server did not start: ${last}`);
}
