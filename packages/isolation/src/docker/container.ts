import { type Duplex, PassThrough } from "node:stream";
import { finished } from "node:stream/promises";
import type Docker from "dockerode";
import { hasStatus } from "./connect.ts";

export const LABEL = "coursewright.sandbox";
const NEVER_STARTED_SECONDS = 60;

export interface Execution {
  stdin: Duplex;
  stdout: PassThrough;
  stderr: PassThrough;
  /** The exit status, or undefined if the command was abandoned. */
  ended: Promise<number | undefined>;
  /** Stops listening. Only removing the container ends the command. */
  abandon(): void;
}

export interface Container {
  /** With no `input`, its standard input stays open. */
  exec(options: Pick<Docker.ExecCreateOptions, "Cmd" | "User" | "Env">, input?: Buffer): Promise<Execution>;
  /** Processes and threads, or 0 if the engine cannot say. */
  tasks(): Promise<number>;
  remove(): Promise<void>;
}

async function exec(
  container: Docker.Container,
  options: Docker.ExecCreateOptions,
  input?: Buffer,
): Promise<Execution> {
  const command = await container.exec({ ...options, AttachStdin: true, AttachStdout: true, AttachStderr: true });
  const stream: Duplex = await command.start({ hijack: true, stdin: true });
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  let abandoned = false;
  container.modem.demuxStream(stream, stdout, stderr);
  stream.on("error", () => {});
  if (input) stream.end(input);

  async function waitForEnd(): Promise<number | undefined> {
    await finished(stream, { writable: false }).catch(() => {});
    stream.destroy();
    await Promise.all([finished(stdout.end()), finished(stderr.end())]);
    return abandoned ? undefined : ((await command.inspect()).ExitCode ?? undefined);
  }
  function abandon(): void {
    abandoned = true;
    stream.destroy();
  }
  return { stdin: stream, stdout, stderr, ended: waitForEnd(), abandon };
}

async function remove(container: Docker.Container): Promise<void> {
  try {
    await container.remove({ force: true, v: true });
  } catch (error) {
    if (hasStatus(error, 409)) await container.wait({ condition: "removed" }).catch(() => {});
    else if (!hasStatus(error, 404)) throw error;
  }
}

/** Its first process reads a connection that this process holds, so the engine removes it if this process dies. */
export async function startContainer(client: Docker, image: string, host: Docker.HostConfig): Promise<Container> {
  const container = await client.createContainer({
    Image: image,
    Entrypoint: ["cat"],
    Cmd: [],
    User: "65534:65534",
    WorkingDir: "/",
    Hostname: "sandbox",
    Labels: { [LABEL]: String(process.pid) },
    Healthcheck: { Test: ["NONE"] },
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    HostConfig: {
      AutoRemove: true,
      Init: true,
      CapDrop: ["ALL"],
      SecurityOpt: ["no-new-privileges"],
      LogConfig: { Type: "none", Config: {} },
      ...host,
    },
  });
  let lifeline: Duplex | undefined;
  const close = (): Promise<void> => remove(container).finally(() => lifeline?.destroy());
  try {
    lifeline = (await container.attach({ hijack: true, stream: true, stdin: true, stdout: true })) as Duplex;
    lifeline.on("error", () => {}).resume();
    await container.start();
  } catch (error) {
    await close().catch(() => {});
    throw error;
  }
  return {
    exec: (options, input) => exec(container, options, input),
    tasks: () =>
      container.stats({ stream: false, "one-shot": true }).then(
        (stats) => stats.pids_stats?.current ?? 0,
        () => 0,
      ),
    remove: close,
  };
}

/** A caller that dies between creating a container and starting it leaves one that the engine never removes. */
export async function sweepContainers(client: Docker, now = Date.now()): Promise<void> {
  const filters = { label: [LABEL], status: ["created", "exited", "dead"] };
  for (const { Id, Created } of await client.listContainers({ all: true, filters })) {
    if (now / 1000 - Created > NEVER_STARTED_SECONDS) await remove(client.getContainer(Id));
  }
}
