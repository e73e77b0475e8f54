import { execFile, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, globSync, realpathSync } from "node:fs";
import { chown, mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export interface PostgresServer {
  url: string;
  /** Ends it as a crash would, and starts it again on the same data. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

const NOBODY = 65_534;
/** Ends the server when the pipe from the test closes, so that a killed test leaves none behind. */
const TIED_TO_PARENT = `exec 3<&0; "$@" & server=$!; (read _ <&3; kill -QUIT $server) >/dev/null 2>&1 & wait $server`;

/** Starts an empty Postgres server in a temporary folder, on a free loopback port, behind a password. */
export async function startPostgres(): Promise<PostgresServer> {
  const programs = findPrograms();
  const folder = await mkdtemp(join(tmpdir(), "coursewright-postgres-"));
  const password = randomBytes(16).toString("hex");
  await writeFile(join(folder, "password"), password, { mode: 0o644 });
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) await chown(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: "C" } };

  const setUp = "-D data -U learn --pwfile password -A scram-sha-256 -E UTF8 --no-sync".split(" ");
  await promisify(execFile)(join(programs, "initdb"), setUp, options);
  const port = await freePort();
  const serve = `-D data -h 127.0.0.1 -p ${port} -c unix_socket_directories= -c fsync=off`.split(" ");
  /** Resolves once it is ready, with the way to end it. */
  async function start(): Promise<() => Promise<unknown>> {
    const child = spawn("sh", ["-c", TIED_TO_PARENT, "sh", join(programs, "postgres"), ...serve], {
      ...options,
      stdio: ["pipe", "ignore", "pipe"],
    });
    const exited = once(child, "exit");
    const said: string[] = [];
    for await (const line of createInterface({ input: child.stderr })) {
      said.push(line);
      if (!line.includes("ready to accept connections")) continue;
      setImmediate(() => child.stderr.resume());
      return () => {
        child.stdin.destroy();
        return exited;
      };
    }
    child.stdin.destroy();
    await rm(folder, { recursive: true, force: true });
    throw new Error(`Postgres did not start:\n${said.join("\n")}`);
  }
  let end = await start();
  return {
    url: `postgres://learn:${password}@127.0.0.1:${port}/postgres`,
    async restart() {
      await end();
      end = await start();
    },
    stop: () => end().then(() => rm(folder, { recursive: true, force: true })),
  };
}

function findPrograms(): string {
  const debian = globSync("/usr/lib/postgresql/*/bin").sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  const initdb = [...(process.env.PATH ?? "").split(delimiter), ...debian]
    .map((folder) => join(folder, "initdb"))
    .find((path) => existsSync(path));
  if (!initdb) throw new Error("These tests need a Postgres server. Install one, and put its initdb on PATH.");
  return dirname(realpathSync(initdb));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
